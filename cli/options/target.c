#include "options/target.h"

#include "message.h"

#include <fnmatch.h>
#include <glib.h>
#include <string.h>

const char *compiler_name(ccs_compiler compiler)
{
    return compiler == CCS_COMPILER_CLANG ? "clang" : "gcc";
}

void add_target_flag(struct target_options *options, const char *flag)
{
    if (options->flag_count == options->flag_capacity) {
        options->flag_capacity = 2 * options->flag_count + 8;
        options->flags = g_renew(const char *, options->flags, options->flag_capacity);
    }
    options->flags[options->flag_count++] = flag;
}

void drop_target_flags(struct target_options *options, const char *pattern)
{
    size_t kept = 0;
    for (size_t i = 0; i < options->flag_count; i++)
        if (fnmatch(pattern, options->flags[i], 0) != 0)
            options->flags[kept++] = options->flags[i];
    options->flag_count = kept;
}

const char *option_with_value(const char *flag)
{
    static const char *const options[] = {"-I",         "-D",          "-U",        "-F",
                                          "-include",   "-imacros",    "-isystem",  "-iquote",
                                          "-idirafter", "-iframework", "-isysroot", "--sysroot"};
    for (size_t i = 0; i < sizeof options / sizeof *options; i++)
        if (strncmp(flag, options[i], strlen(options[i])) == 0)
            return options[i];
    return NULL;
}

static void prepend(struct word_list *list, const struct word_list *earlier)
{
    struct word_list both = {0};
    word_list_extend(&both, earlier);
    word_list_extend(&both, list);
    word_list_release(list);
    *list = both;
}

/* Of two macros the later counts, but of two directories the earlier. */
static void prepend_preprocessor_flags(struct word_list *flags, const struct word_list *earlier)
{
    struct word_list both = {0}, rest = {0};
    for (size_t i = 0; i < flags->count; i++) {
        const char *flag = flags->items[i], *option = option_with_value(flag);
        const bool is_directory =
            option && strstr("-I -F -isystem -iquote -idirafter -iframework", option);
        struct word_list *list = is_directory ? &both : &rest;
        word_list_add(list, flag);
        if (option && strcmp(option, flag) == 0 && i + 1 < flags->count)
            word_list_add(list, flags->items[++i]);
    }
    word_list_extend(&both, earlier);
    word_list_extend(&both, &rest);
    word_list_release(&rest);
    word_list_release(flags);
    *flags = both;
}

void inherit_options(struct target_options *options, const struct target_options *earlier)
{
    const char **own = options->flags;
    const size_t own_count = options->flag_count;
    options->flags = NULL;
    options->flag_count = options->flag_capacity = 0;
    for (size_t i = 0; i < earlier->flag_count; i++)
        add_target_flag(options, earlier->flags[i]);
    for (size_t i = 0; i < own_count; i++)
        add_target_flag(options, own[i]);
    g_free(own);
    prepend_preprocessor_flags(&options->preprocessor, &earlier->preprocessor);
    prepend(&options->driver, &earlier->driver);
    prepend(&options->unknown, &earlier->unknown);
    options->triple = options->triple ? options->triple : earlier->triple;
    options->architecture = options->architecture ? options->architecture : earlier->architecture;
    options->language = options->language ? options->language : earlier->language;
    if (options->compiler == CCS_COMPILER_DEFAULT) {
        options->compiler = earlier->compiler;
        options->compiler_version = earlier->compiler_version;
    }
}

ccs_status try_target(const struct target_options *options, size_t flag_count, ccs_target **target)
{
    const ccs_target_options chosen = {.compiler = options->compiler,
                                       .compiler_version = options->compiler_version,
                                       .compiler_flags = options->flags,
                                       .compiler_flag_count = flag_count};
    return options->is_host ? ccs_target_new_host(&chosen, target)
                            : ccs_target_new(options->triple, &chosen, target);
}

const char *cause_of_code_flag(const struct target_options *options, uint64_t code_flags)
{
    for (size_t count = options->flag_count; count; count--) {
        ccs_target *shorter;
        const bool is_gone = try_target(options, count - 1, &shorter) == CCS_OK &&
                             !(ccs_target_describe(shorter)->code_flags & code_flags);
        ccs_target_free(shorter);
        if (is_gone)
            return options->flags[count - 1];
    }
    return options->triple;
}

void target_options_release(struct target_options *options)
{
    g_free(options->flags);
    word_list_release(&options->unknown);
    word_list_release(&options->passed_over);
    word_list_release(&options->preprocessor);
    word_list_release(&options->files);
    word_list_release(&options->driver);
    word_list_release(&options->system_includes);
}
