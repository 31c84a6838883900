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

const struct cli_option target_option_table[] = {
    {"-t --target", "TRIPLE", "the target; 'ccstate targets' lists them",
     INTO(set_text, struct target_options, triple)},
    {"--compiler", "gcc|clang", "whose behaviour to follow (default: the platform's own)",
     .take = take_compiler},
    {"-m* -f* -EB -EL", NULL, "the compiler's target flags, such as -msoft-float or -mabi=n32",
     .take = take_machine_flag, .label = "-m..., -f..., -EB, -EL"},
    {0},
};

/* Such as -Wp,-U_FORTIFY_SOURCE,-D_FORTIFY_SOURCE=3. */
static char *take_wrapped_macros(void *preprocessor, const struct option_use *use)
{
    g_auto(GStrv) flags = g_strsplit(use->name + strlen("-Wp,"), ",", -1);
    for (char **flag = flags; *flag; flag++) {
        if (!g_pattern_match_simple("-D?*", *flag) && !g_pattern_match_simple("-U?*", *flag))
            return g_strdup_printf("unknown option '%s'", use->name);
        word_list_add(preprocessor, *flag);
    }
    return NULL;
}

#define FOR_PREPROCESSOR INTO(add_words, struct target_options, preprocessor)

const struct cli_option source_option_table[] = {
    {"-I -D -U -F -include -imacros -isystem -iquote -idirafter -isysroot --sysroot", "VALUE",
     "preprocessor flags, as a compiler takes them", FOR_PREPROCESSOR,
     .label = "-I DIR, -D NAME, -U NAME, -include FILE, -std=..., --sysroot DIR, ..."},
    {"-std=* -O* -nostdinc -pthread -ansi -ffreestanding -fms-extensions -fdeclspec -fblocks"
     " -fshort-wchar -fno-short-wchar",
     NULL, NULL, FOR_PREPROCESSOR},
    {"-Wp,*", NULL, NULL, INTO(take_wrapped_macros, struct target_options, preprocessor)},
    {"-- -W* -w -g* -pipe -pedantic* -c -MD -MMD -MP -specs=* --specs=* -nostdlib -nostartfiles"
     " -static -shared -pie -no-pie -no-canonical-prefixes",
     NULL, NULL, .take = NULL},
    {"-MF -MT -MQ -G --param", "VALUE", NULL, .take = NULL},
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
    *other = (struct target_options){.command = first->command, .language = first->language};
    word_list_extend(&other->preprocessor, &first->preprocessor);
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
    if (other->triple || other->cc || other->build_directory)
        return EXIT_OK;

    /* The other side's own flags come last, and so win. */
    const size_t own_count = other->flag_count;
    for (size_t i = 0; i < first->flag_count; i++)
        add_target_flag(other, first->flags[i]);
    if (first->flag_count) {
        memmove(other->flags + first->flag_count, other->flags, own_count * sizeof *other->flags);
        memcpy(other->flags, first->flags, first->flag_count * sizeof *other->flags);
    }
    other->triple = first->triple;
    other->cc = first->cc;
    other->build_directory = first->build_directory;
    if (other->compiler == CCS_COMPILER_DEFAULT) {
        other->compiler = first->compiler;
        other->compiler_version = first->compiler_version;
    }
    return EXIT_OK;
}
