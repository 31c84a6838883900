#include "outline/launcher/compile_command.h"

#include "outline/syntax/source.h"

#include <string.h>

#define OPTIONS_WITH_A_VALUE                                                                       \
    "-o -x -MF -MT -MQ -MJ -I -D -U -A -B -F -G -L -T -e -l -u -z -include -imacros -isystem "     \
    "-idirafter -iquote -iprefix -iwithprefix -iwithprefixbefore -iwithsysroot -isysroot "         \
    "-imultilib -imultiarch -isystem-after -cxx-isystem -include-pch -ivfsoverlay --sysroot "      \
    "-target -arch -Xclang -Xassembler -Xpreprocessor -Xlinker -Xanalyzer -mllvm -meabi "          \
    "-mthread-model --param -specs --specs --config -aux-info -dumpbase -dumpbase-ext -dumpdir "   \
    "-wrapper -resource-dir --serialize-diagnostics"
#define OPTIONS_FOR_OTHER_OUTPUT                                                                   \
    "-E -S -M -MM -fsyntax-only -emit-llvm -emit-ast --analyze --precompile -### --help --version"
#define SOURCE_SUFFIXES ".c .i .cc .cp .cxx .cpp .CPP .c++ .C .ii"
#define SOURCE_LANGUAGES "c c++ cpp-output c++-cpp-output"

/* Which steps get a word. */
enum word_role {
    FOR_NONE = 0,
    FOR_PREPROCESSING = 1,
    FOR_COMPILING = 2,
    FOR_ASSEMBLING = 4,
    FOR_SOURCE = FOR_PREPROCESSING | FOR_COMPILING,
    FOR_ALL = FOR_SOURCE | FOR_ASSEMBLING
};

struct reader {
    struct compile_command *command;
    const char *language, *output;
    bool past_compiler, compiles, link_time;
    const char *refusal;
};

static bool is_source(const char *word, const char *language)
{
    const char *suffix = strrchr(word, '.');
    if (language && strcmp(language, "none") != 0)
        return is_one_of(language, SOURCE_LANGUAGES) && strcmp(word, "-") != 0;
    return suffix && is_one_of(suffix, SOURCE_SUFFIXES);
}

/* The compiler may have launchers of its own before it, as in `ccache gcc`. */
static enum word_role read_operand(struct reader *reader, const char *word)
{
    const bool source = is_source(word, reader->language);
    g_autofree char *program =
        reader->past_compiler || source ? NULL : g_find_program_in_path(word);
    if (program)
        return FOR_ALL;
    if (!source || reader->command->source)
        reader->refusal = "its input is not one C or C++ file";
    reader->command->source = word;
    reader->past_compiler = true;
    return FOR_SOURCE;
}

/* `value` is the next word, for an option that takes it. */
static enum word_role read_option(struct reader *reader, const char *word, const char *value)
{
    struct compile_command *command = reader->command;
    reader->past_compiler = true;
    if (is_one_of(word, "-c")) {
        reader->compiles = true;
        return FOR_NONE;
    }
    if (starts_with(word, "-o") && !starts_with(word, "-obj")) {
        reader->output = value ? value : word + 2;
        return FOR_NONE;
    }
    if (starts_with(word, "-x")) {
        reader->language = value ? value : word + 2;
        return FOR_SOURCE;
    }
    if (is_one_of(word, OPTIONS_FOR_OTHER_OUTPUT) || starts_with(word, "--output"))
        reader->refusal = "it makes no object file";
    else if (starts_with(word, "-MJ"))
        reader->refusal = "-MJ would record another command";
    else if (is_one_of(word, "-flto -fno-lto") || starts_with(word, "-flto="))
        reader->link_time = starts_with(word, "-flto");
    else if (is_one_of(word, "-ffunction-sections -fno-function-sections"))
        command->function_sections = !starts_with(word, "-fno-");
    else if (is_one_of(word, "-fpic -fPIC -mfdpic"))
        command->position_independent = true;
    if (starts_with(word, "-M") || starts_with(word, "-Wp,-M") ||
        starts_with(word, "-save-temps") || is_one_of(word, "--serialize-diagnostics"))
        return FOR_COMPILING;
    return starts_with(word, "-Wp,") ? FOR_SOURCE : FOR_ALL;
}

static void read_words(struct reader *reader)
{
    const struct word_list *words = &reader->command->words;
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        const char *value = is_one_of(word, OPTIONS_WITH_A_VALUE) ? words->items[i + 1] : NULL;
        const enum word_role role = !i                          ? FOR_ALL
                                    : word[0] == '-' && word[1] ? read_option(reader, word, value)
                                                                : read_operand(reader, word);
        g_array_append_val(reader->command->roles, role);
        if (value) {
            g_array_append_val(reader->command->roles, role);
            i++;
        }
    }
}

static char *default_object(const char *source)
{
    g_autofree char *name = g_path_get_basename(source);
    const char *dot = strrchr(name, '.');
    return g_strdup_printf("%.*s.o", (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
}

const char *read_compile_command(char *const *words, struct compile_command *command)
{
    *command = (struct compile_command){.roles = g_array_new(false, false, sizeof(enum word_role))};
    for (; *words; words++) {
        g_autofree char *error = expand_response_file(*words, NULL, &command->words);
        if (error)
            return "a response file cannot be read";
    }
    struct reader reader = {.command = command};
    read_words(&reader);
    if (reader.refusal)
        return reader.refusal;
    if (!reader.compiles || !command->source)
        return "it does not compile one source with -c";
    if (reader.link_time)
        return "with -flto the code is generated at link time";
    command->object = reader.output ? g_strdup(reader.output) : default_object(command->source);
    if (is_one_of(command->object, "- ") || !*command->object ||
        starts_with(command->object, "/dev/") ||
        (g_file_test(command->object, G_FILE_TEST_EXISTS) &&
         !g_file_test(command->object, G_FILE_TEST_IS_REGULAR)))
        return "its output is not a regular file";
    return NULL;
}

void compile_command_release(struct compile_command *command)
{
    word_list_release(&command->words);
    g_array_unref(command->roles);
    g_free(command->object);
}

static struct word_list words_for(const struct compile_command *command, enum word_role step)
{
    struct word_list list = {0};
    for (size_t i = 0; i < command->words.count; i++)
        if (g_array_index(command->roles, enum word_role, i) & step)
            word_list_add(&list, command->words.items[i]);
    return list;
}

static bool has_option(const struct compile_command *command, const char *prefix)
{
    for (size_t i = 0; i < command->words.count; i++)
        if (starts_with(command->words.items[i], prefix))
            return true;
    return false;
}

/* Compilers name the target of a dependency file after their output. GCC's preprocessor, when it is
 * asked directly, names it after the source. */
static bool names_target_after_output(const struct compile_command *command)
{
    const bool asked_directly = has_option(command, "-Wp,-MD") || has_option(command, "-Wp,-MMD");
    return !has_option(command, "-MT") && !has_option(command, "-MQ") &&
           (has_option(command, "-MD") || has_option(command, "-MMD") ||
            (asked_directly && command->is_clang));
}

struct word_list command_to_preprocess(const struct compile_command *command, const char *output)
{
    struct word_list list = words_for(command, FOR_PREPROCESSING);
    const char *const more[] = {"-w", "-E", "-P", "-o", output};
    for (size_t i = 0; i < G_N_ELEMENTS(more); i++)
        word_list_add(&list, more[i]);
    return list;
}

struct word_list command_to_compile(const struct compile_command *command, const char *assembly)
{
    struct word_list list = words_for(command, FOR_COMPILING);
    if (names_target_after_output(command)) {
        word_list_add(&list, "-MQ");
        word_list_add(&list, command->object);
    }
    /* Only with -c does Clang name the .dwo file after its output. */
    if (command->is_clang && has_option(command, "-gsplit-dwarf"))
        word_list_add(&list, "-c");
    word_list_add(&list, "-S");
    word_list_add(&list, "-o");
    word_list_add(&list, assembly);
    return list;
}

struct word_list command_to_assemble(const struct compile_command *command, const char *assembly,
                                     const char *object)
{
    struct word_list list = words_for(command, FOR_ASSEMBLING);
    const char *const more[] = {"-c", "-x", "assembler", assembly, "-o", object};
    if (command->is_clang)
        word_list_add(&list, "-Wno-unused-command-line-argument");
    for (size_t i = 0; i < G_N_ELEMENTS(more); i++)
        word_list_add(&list, more[i]);
    return list;
}
