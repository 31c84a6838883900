/* The rows that fill a struct target_options. */
#include "message.h"
#include "options/ignored_flags.h"
#include "options/target.h"

#include <glib.h>
#include <string.h>

static char *take_compiler(void *field, const struct option_use *use)
{
    struct target_options *options = field;
    g_auto(GStrv) words = g_strsplit_set(use->value, "-.", 3);
    const bool is_gcc = g_strcmp0(words[0], "gcc") == 0;
    guint64 version = 0;
    if ((!is_gcc && g_strcmp0(words[0], "clang") != 0) ||
        (words[1] && !g_ascii_string_to_unsigned(words[1], 10, 1, UINT32_MAX, &version, NULL)))
        return g_strdup_printf("--compiler is gcc or clang, or a version such as gcc-14, not '%s'",
                               use->value);
    options->compiler = is_gcc ? CCS_COMPILER_GCC : CCS_COMPILER_CLANG;
    options->compiler_version = (uint32_t)version;
    return NULL;
}

static char *take_machine_flag(void *options, const struct option_use *use)
{
    if (!changes_no_answer(use->name))
        add_target_flag(options, use->name);
    return NULL;
}

static char *take_architecture(void *field, const struct option_use *use)
{
    const char **architecture = field;
    if (*architecture && strcmp(*architecture, use->value) != 0)
        return g_strdup_printf("-arch names both %s and %s; ask about one at a time", *architecture,
                               use->value);
    *architecture = use->value;
    return NULL;
}

const struct cli_option target_option_table[] = {
    {"-t --target", "TRIPLE", "the target (default: this machine); 'ccstate targets' lists them",
     INTO(set_text, struct target_options, triple)},
    {"-target", "TRIPLE", NULL, INTO(set_text, struct target_options, triple), .separate = true},
    {"-arch", "NAME", NULL, INTO(take_architecture, struct target_options, architecture),
     .separate = true},
    {"--compiler", "NAME",
     "whose behaviour to follow: gcc, clang, or a version such as gcc-14 (default: the platform's "
     "own)",
     .take = take_compiler},
    {"-m* -f* -EB -EL", NULL, "the compiler's target flags, such as -msoft-float or -mabi=n32",
     .take = take_machine_flag, .label = "-m..., -f..., -EB, -EL"},
    {"--ignore-flag", "PATTERN", "pass over the compiler flags that match; repeatable",
     INTO(add_text, struct target_options, passed_over)},
    {0},
};

/* Such as -Wp,-U_FORTIFY_SOURCE,-D_FORTIFY_SOURCE=3 and -Wp,-MMD,main.d. */
static char *take_wrapped_flags(void *field, const struct option_use *use)
{
    struct target_options *options = field;
    g_auto(GStrv) flags = g_strsplit(use->name + strlen("-Wp,"), ",", -1);
    for (char **flag = flags; *flag; flag++) {
        if (g_pattern_match_simple("-D?*", *flag) || g_pattern_match_simple("-U?*", *flag))
            word_list_add(&options->preprocessor, *flag);
        else if (g_pattern_match_simple("-M*D", *flag) && flag[1])
            flag++;
        else
            word_list_add(&options->unknown, use->name);
    }
    return NULL;
}

static char *take_standard(void *preprocessor, const struct option_use *use)
{
    g_autofree char *flag = g_strconcat("-std=", use->value, NULL);
    word_list_add(preprocessor, flag);
    return NULL;
}

static char *take_language(void *field, const struct option_use *use)
{
    static const char *const languages[][2] = {
        {"c", "c"},     {"c-header", "c"},     {"cpp-output", "c"},
        {"c++", "c++"}, {"c++-header", "c++"}, {"c++-cpp-output", "c++"},
        {"none", NULL}};
    for (size_t i = 0; i < G_N_ELEMENTS(languages); i++) {
        if (strcmp(use->value, languages[i][0]) == 0) {
            *(const char **)field = languages[i][1];
            return NULL;
        }
    }
    return g_strdup_printf("-x takes c or c++, not '%s'", use->value);
}

static char *take_name_alone(void *list, const struct option_use *use)
{
    word_list_add(list, use->name);
    return NULL;
}

#define FOR_PREPROCESSOR INTO(add_words, struct target_options, preprocessor)
#define FOR_DRIVER INTO(add_words, struct target_options, driver)

const struct cli_option source_option_table[] = {
    {"--cc", "COMMAND", "take the target, the macros and the headers from this compiler",
     INTO(set_text, struct target_options, cc)},
    {"-p", "DIR", "take the compiler's name and flags from DIR/compile_commands.json",
     INTO(set_text, struct target_options, build_directory), .separate = true},
    {"-x", "c|c++", "the language, where no suffix tells it",
     INTO(take_language, struct target_options, language)},
    {"-I -D -U -F -include -imacros -isystem -iquote -idirafter -iframework -isysroot --sysroot",
     "VALUE",
     "preprocessor flags, as a compiler takes them; its flags for warnings, debugging, "
     "optimisation and output are passed over",
     FOR_PREPROCESSOR,
     .label = "-I DIR, -D NAME, -U NAME, -include FILE, -std=..., --sysroot DIR, ..."},
    {"-std=* -O* -nostdinc -nostdinc++ -nostdlibinc -pthread -ansi -trigraphs -ffreestanding "
     "-fhosted"
     " -fms-extensions -fdeclspec -fblocks -fshort-wchar -fno-short-wchar -fgnu89-inline"
     " -fno-exceptions -fno-rtti -fchar8_t -fno-char8_t -fno-operator-names -fno-asm"
     " -fpic -fPIC -fpie -fPIE -fno-pic -fno-PIC -fno-pie -fno-PIE -ffast-math -fexceptions -frtti "
     "-fstack-protector -fstack-protector-all -fstack-protector-strong -fno-stack-protector "
     "-fopenmp",
     NULL, NULL, FOR_PREPROCESSOR},
    {"--std", "NAME", NULL, INTO(take_standard, struct target_options, preprocessor)},
    {"-Wp,*", NULL, NULL, .take = take_wrapped_flags},
    {"-specs --specs -B --gcc-toolchain -gcc-toolchain --gcc-install-dir -resource-dir", "VALUE",
     NULL, FOR_DRIVER},
    {"-stdlib=* -no-canonical-prefixes --no-default-config", NULL, NULL, FOR_DRIVER},

    /* These change no answer. */
    {"-- -W* -w -g* -v -c -S -E -P -s -r -M -MM -MD -MMD -MP -MG -pipe -pedantic* --pedantic* -pg "
     "--coverage"
     " -save-temps* -Qunused-arguments -nostdlib* -nodefaultlibs -nostartfiles -nolibc -static* "
     "-shared*"
     " -rdynamic -pie -no-pie -rtlib=* --rtlib=* -unwindlib=* --unwindlib=* -emit-llvm",
     NULL, NULL, .take = NULL},
    {"--ld-path=* -fstack-check=no", NULL, NULL, .take = NULL},
    {"-o -l -L -T -z -G -MF -MT -MQ -MJ --param", "VALUE", NULL, .take = NULL},
    {"-u -Xlinker -Xassembler -framework -include-pch -index-store-path -dumpbase -dumpdir"
     " --serialize-diagnostics -meabi",
     "VALUE", NULL, .separate = true},

    /* What these hand on is judged as a flag of its own. */
    {"-Xclang -Xpreprocessor", NULL, NULL, .take = NULL},
    {"-mllvm", "VALUE", NULL, INTO(take_name_alone, struct target_options, unknown),
     .separate = true},

    {"-?*", NULL, NULL, INTO(add_words, struct target_options, unknown)},
    {OPERAND, NULL, NULL, INTO(add_text, struct target_options, files)},
    {0},
};

/* A triple may stand alone. */
static char *take_bare_triple(void *field, const struct option_use *use)
{
    const char **triple = field;
    if (*triple)
        return g_strdup_printf("'%s' is not a target option", use->value);
    *triple = use->value;
    return NULL;
}

int read_other_side(const struct target_options *first, const char *text,
                    struct target_options *other)
{
    static const struct cli_option bare_triple[] = {
        {OPERAND, NULL, NULL, INTO(take_bare_triple, struct target_options, triple)}, {0}};
    static const struct command_syntax syntax = {.groups = {{.options = target_option_table},
                                                            {.options = source_option_table},
                                                            {.options = bare_triple}}};
    *other = (struct target_options){.command = first->command};
    struct word_list words = {0};
    g_autofree char *error = text ? split_command(text, &words) : NULL;
    if (!error)
        error = parse_words(&syntax, other, &words);
    const bool is_empty = text && !words.count;
    word_list_release(&words);
    if (error)
        return usage_error(first->command, "--against: %s", error);
    if (is_empty)
        return usage_error(first->command, "--against needs a target option");
    word_list_release(&other->files);
    word_list_extend(&other->files, &first->files);
    word_list_extend(&other->passed_over, &first->passed_over);

    const struct target_options source_only = {.preprocessor = first->preprocessor,
                                               .language = first->language};
    const bool names_target = other->triple || other->architecture || other->cc;
    inherit_options(other, names_target || other->build_directory ? &source_only : first);
    if (!names_target && !other->build_directory)
        other->cc = first->cc;
    if (!other->build_directory)
        other->build_directory = first->build_directory;
    other->borrows_build = names_target && other->build_directory == first->build_directory;
    return EXIT_OK;
}
