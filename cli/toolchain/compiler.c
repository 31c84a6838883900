#include "toolchain/compiler.h"

#include "toolchain/command_line.h"
#include "toolchain/macros.h"
#include "toolchain/run.h"

#include <glib.h>
#include <string.h>

static bool reads_cxx(const struct target_options *options)
{
    if (options->language)
        return strcmp(options->language, "c++") == 0;
    for (size_t i = 0; i < options->files.count; i++)
        if (is_cxx_file(options->files.items[i]))
            return true;
    return false;
}

/* Macros and directories that the user gave are not the compiler's own, so they stay out. */
static void add_preprocessor_flags(struct word_list *words, const struct word_list *flags,
                                   bool is_cxx)
{
    for (size_t i = 0; i < flags->count; i++) {
        const char *flag = flags->items[i], *option = option_with_value(flag);
        const bool is_separate = option && strcmp(flag, option) == 0 && i + 1 < flags->count;
        const bool is_other_language =
            g_str_has_prefix(flag, "-std=") && is_cxx == !strstr(flag, "++");
        if (option ? g_str_has_suffix(option, "sysroot") : !is_other_language) {
            word_list_add(words, flag);
            if (is_separate)
                word_list_add(words, flags->items[i + 1]);
        }
        i += is_separate;
    }
}

/* `triple` is for a compiler that has many targets; it may be NULL. */
static char *run_preprocessor(const struct word_list *program, const struct target_options *options,
                              const char *triple, struct captured *captured)
{
    struct word_list words = {0};
    word_list_extend(&words, program);
    word_list_extend(&words, &options->driver);
    if (triple) {
        word_list_add(&words, "-target");
        word_list_add(&words, triple);
    }
    if (options->architecture) {
        word_list_add(&words, "-arch");
        word_list_add(&words, options->architecture);
    }
    for (size_t i = 0; i < options->flag_count; i++)
        word_list_add(&words, options->flags[i]);
    const bool is_cxx = reads_cxx(options);
    add_preprocessor_flags(&words, &options->preprocessor, is_cxx);
    const char *const question[] = {"-v", "-dM", "-E", is_cxx ? "-xc++" : "-xc", "-"};
    for (size_t i = 0; i < G_N_ELEMENTS(question); i++)
        word_list_add(&words, question[i]);
    char *error = run_captured(words.items, captured);
    word_list_release(&words);
    return error;
}

static const char *definitions_in(const char *output)
{
    g_autoptr(GString) macros = g_string_new("");
    g_auto(GStrv) lines = g_strsplit_set(output, "\r\n", -1);
    for (char **line = lines; *line; line++)
        if (g_str_has_prefix(*line, "#define "))
            g_string_append_printf(macros, "%s\n", *line);
    return intern_word(macros->str);
}

/* Reads what -v prints, and returns the triple in it, or NULL. */
static const char *read_log(const char *log, struct word_list *includes)
{
    const char *triple = NULL;
    bool in_list = false;
    g_auto(GStrv) lines = g_strsplit(log, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_strchomp(*line);
        if (g_str_has_prefix(*line, "Target: ") && strchr(*line, '-'))
            triple = intern_word(*line + strlen("Target: "));
        if (**line != ' ')
            in_list = g_str_has_prefix(*line, "#include <...>");
        else if (in_list && !g_str_has_suffix(*line, "(framework directory)"))
            word_list_add(includes, *line + 1);
    }
    return triple;
}

static char *ask(const struct compiler_command *command, struct target_options *options)
{
    const char *own_triple = command->options.triple;
    struct captured answer = {0};
    char *error = NULL;
    if (!own_triple && options->triple) {
        /* Only Clang can be told a target, and the flags may make no sense to it until it is. */
        const struct target_options plain = {.driver = options->driver};
        error = run_preprocessor(&command->program, &plain, NULL, &answer);
        own_triple = !error && strstr(answer.output, "#define __clang__ ") ? options->triple : NULL;
        captured_release(&answer);
    }
    if (!error)
        error = run_preprocessor(&command->program, options, own_triple, &answer);
    if (!error) {
        options->macros = definitions_in(answer.output);
        const char *stated = read_log(answer.log, &options->system_includes);
        options->is_host = false;
        error = *options->macros ? read_macros(options->macros, stated, options)
                                 : g_strdup("it prints no macros for -dM -E; is it a C compiler?");
        options->architecture = NULL;
    }
    captured_release(&answer);
    return error;
}

/* Whether the completed options are for the ABI that was asked for. What cannot be made is
 * reported when it is opened. */
static bool has_abi_of(const struct target_options *options, const ccs_target *wanted)
{
    ccs_target *own;
    if (try_target(options, options->flag_count, &own) != CCS_OK)
        return true;
    const ccs_target_info *one = ccs_target_describe(own), *other = ccs_target_describe(wanted);
    const bool agrees = other && strcmp(one->family, other->family) == 0 &&
                        strcmp(one->abi, other->abi) == 0 && one->platform == other->platform &&
                        one->big_endian == other->big_endian;
    ccs_target_free(own);
    return agrees;
}

static bool is_known_to_a_family(const char *flag)
{
    bool is_known = g_regex_match_simple("^-m(arch|cpu|fpu)=", flag, 0, 0);
    struct target_options alone = {.flags = &flag};
    for (size_t i = 0; !is_known && (alone.triple = ccs_known_triple(i)); i++) {
        ccs_target *target;
        is_known = try_target(&alone, 1, &target) != CCS_ERR_UNKNOWN_FLAG;
        ccs_target_free(target);
    }
    return is_known;
}

static bool is_plain_word(const char *word)
{
    return !word || g_regex_match_simple("^[-+=,.\\w]*\\z", word, G_REGEX_RAW, 0);
}

/* A build's flags may come from a stranger, and such as -fplugin= have a compiler run code. */
static void withhold_unknown_flags(struct target_options *options)
{
    size_t kept = 0;
    for (size_t i = 0; i < options->flag_count; i++) {
        const char *flag = options->flags[i];
        if (is_plain_word(flag) && is_known_to_a_family(flag))
            options->flags[kept++] = flag;
        else
            word_list_add(&options->unknown, flag);
    }
    options->flag_count = kept;
}

static char *consult(const struct compiler_command *command, struct target_options *options)
{
    const struct target_options asked = *options;
    inherit_options(options, &command->options);
    for (size_t i = 0; i < options->passed_over.count; i++)
        drop_target_flags(options, options->passed_over.items[i]);
    if (options->build_directory)
        withhold_unknown_flags(options);
    /* Clang takes a path here for that of a file of further flags. */
    if (!is_plain_word(options->triple) || !is_plain_word(options->architecture))
        return g_strdup("the name of the target is not a triple");
    ccs_target *wanted = NULL;
    if (asked.triple && try_target(options, options->flag_count, &wanted) != CCS_OK)
        try_target(options, 0, &wanted);
    char *error = ask(command, options);
    /* A compiler knows best what its own triple means. */
    if (!error && asked.triple && strcmp(asked.triple, options->triple) != 0 &&
        !has_abi_of(options, wanted))
        error = g_strdup_printf("it compiles for %s, not %s", options->triple, asked.triple);
    ccs_target_free(wanted);
    if (asked.compiler && (asked.compiler != options->compiler || asked.compiler_version)) {
        options->compiler = asked.compiler;
        options->compiler_version = asked.compiler_version;
        options->macros = NULL;
    }
    return error;
}

char *read_compiler(struct target_options *options)
{
    struct word_list words = {0};
    struct compiler_command command = {0};
    g_autofree char *error = split_command(options->cc, &words);
    if (!error)
        error = read_compiler_command(&words, NULL, &command);
    if (!error)
        error = consult(&command, options);
    compiler_command_release(&command);
    word_list_release(&words);
    return error ? g_strdup_printf("--cc '%s': %s", options->cc, error) : NULL;
}

char *ask_compiler(const char *cc, struct target_options *options)
{
    options->cc = cc;
    return read_compiler(options);
}
