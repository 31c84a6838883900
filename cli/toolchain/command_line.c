#include "toolchain/command_line.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

bool is_cxx_file(const char *path)
{
    return g_regex_match_simple("\\.([ch](pp|xx|\\+\\+)|cc|hh|[CH](PP)?)$", path, 0, 0);
}

static bool is_source(const char *word)
{
    return g_regex_match_simple("\\.([chiosS]|cc|[ch]pp|[ch]xx|C)$", word, 0, 0);
}

static void anchor_paths(struct word_list *flags, const char *directory)
{
    for (size_t i = 0; i < flags->count; i++) {
        const char *option = option_with_value(flags->items[i]);
        if (!option)
            continue;
        const bool is_separate = strcmp(option, flags->items[i]) == 0 && i + 1 < flags->count;
        const char *word = flags->items[i += is_separate];
        const size_t length = is_separate ? 0 : strlen(option) + (option[1] == '-');
        const char *path = word + MIN(length, strlen(word));
        /* A leading = stands for the sysroot. */
        if (strchr("DU", option[1]) || !*path || *path == '=' || g_path_is_absolute(path))
            continue;
        g_autofree char *absolute = g_build_filename(directory, path, NULL);
        /* A file that is not in the directory is looked for on the include path. */
        const bool is_file = strcmp(option, "-include") == 0 || strcmp(option, "-imacros") == 0;
        if (is_file && !g_file_test(absolute, G_FILE_TEST_EXISTS))
            continue;
        g_autofree char *anchored = g_strdup_printf("%.*s%s", (int)length, word, absolute);
        flags->items[i] = intern_word(anchored);
    }
}

char *read_compiler_command(const struct word_list *words, const char *directory,
                            struct compiler_command *command)
{
    /* These mean something else to a compiler than to us. */
    static const struct cli_option not_ours[] = {
        {"-p", NULL, NULL, .take = NULL},
        {"-e", "SYMBOL", NULL, .separate = true},
        {"-t?* -t --cc --cc=* --compiler --compiler=* --ignore-flag --ignore-flag=*", NULL, NULL,
         INTO(add_words, struct target_options, unknown)},
        {0}};
    static const struct command_syntax syntax = {.groups = {{.options = not_ours},
                                                            {.options = target_option_table},
                                                            {.options = source_option_table}}};

    size_t next = 0;
    for (; next < words->count && !strchr("-@", words->items[next][0]); next++)
        if (!is_source(words->items[next]))
            word_list_add(&command->program, words->items[next]);
    if (!command->program.count)
        return g_strdup("it names no compiler");

    struct word_list flags = {0};
    char *error = NULL;
    for (; !error && next < words->count; next++) {
        /* These may stand between an option and its value too. */
        const char *word = words->items[next];
        if (strcmp(word, "-Xclang") != 0 && strcmp(word, "-Xpreprocessor") != 0)
            error = expand_response_file(word, directory, &flags);
    }
    if (!error)
        error = parse_words(&syntax, &command->options, &flags);
    word_list_release(&flags);
    if (directory)
        anchor_paths(&command->options.preprocessor, directory);
    return error;
}

bool is_triple(const char *text)
{
    ccs_target *target;
    const ccs_status status = ccs_target_new(text, NULL, &target);
    ccs_target_free(target);
    return status != CCS_ERR_UNKNOWN_TRIPLE;
}

static uint32_t leading_number(const char *text)
{
    const guint64 number = g_ascii_strtoull(text, NULL, 10);
    return (uint32_t)MIN(number, UINT32_MAX);
}

/* Reads such as "cc", "clang++-19" and "arm-none-eabi-gcc.exe", to fill what is still unknown.
 * Returns whether it is the name of a native compiler. */
static bool take_name(const char *path, struct target_options *options)
{
    g_autofree char *name = g_path_get_basename(path);
    g_auto(GStrv) parts =
        g_regex_split_simple("^(?:(.+)-)?(gcc|g\\+\\+|clang\\+\\+|clang|cc|c\\+\\+)(?:-([0-9]+)[.0-"
                             "9]*)?(?:-posix|-win32)?(?:\\.exe|\\.cmd)?()$",
                             name, 0, 0);
    if (g_strv_length(parts) < 3)
        return false;
    const char *prefix = parts[1], *driver = parts[2], *version = parts[3] ? parts[3] : "";
    const ccs_compiler compiler = driver[0] == 'g'   ? CCS_COMPILER_GCC
                                  : driver[1] == 'l' ? CCS_COMPILER_CLANG
                                                     : CCS_COMPILER_DEFAULT;
    if (!options->triple && !options->architecture && strchr(prefix, '-'))
        options->triple = intern_word(prefix);
    if (!options->compiler)
        options->compiler = compiler;
    if (!options->compiler_version && compiler && compiler == options->compiler)
        options->compiler_version = leading_number(version);
    if (!options->language && g_str_has_suffix(driver, "++"))
        options->language = "c++";
    return !*prefix;
}

/* The major version after which all the folders in `directory` are named, or 0. */
static uint32_t sole_version(const char *directory)
{
    g_autoptr(GDir) listing = g_dir_open(directory, 0, NULL);
    uint32_t version = 0;
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (version && version != leading_number(name))
            return 0;
        version = leading_number(name);
    }
    return version;
}

/* A Clang in ROOT/bin has ROOT/lib/clang/VERSION. */
static void look_around_clang(const char *path, struct target_options *options)
{
    g_autofree char *versions = g_canonicalize_filename("../../lib/clang", path);
    if (!options->compiler_version)
        options->compiler_version = sole_version(versions);
}

/* A cross GCC in ROOT/bin has ROOT/lib/gcc/TRIPLE/VERSION and ROOT/TRIPLE/include. */
static void look_around_gcc(const char *path, struct target_options *options)
{
    g_autofree char *root = g_canonicalize_filename("../..", path);
    g_autofree char *versions = g_build_filename(root, "lib", "gcc", options->triple, NULL);
    if (!options->compiler_version)
        options->compiler_version = sole_version(versions);

    /* The system's own toolchains are found anyway. */
    g_autofree char *headers = g_build_filename(root, options->triple, "include", NULL);
    g_autofree char *sign = g_build_filename(headers, "stdio.h", NULL);
    if (strcmp(root, "/usr") != 0 && g_file_test(sign, G_FILE_TEST_EXISTS)) {
        word_list_add(&options->preprocessor, "-isystem");
        word_list_add(&options->preprocessor, headers);
    }
}

bool read_compiler_name(struct compiler_command *command, const char *directory)
{
    struct target_options *options = &command->options;
    const struct word_list *program = &command->program;
    const char *name = program->items[program->count - 1];
    if (program->count > 1 && g_str_has_suffix(program->items[program->count - 2], "zig")) {
        options->compiler = CCS_COMPILER_CLANG;
        return true;
    }
    /* Only Clang can be told a target, under whatever name a vendor sells it. */
    if (options->triple)
        options->compiler = CCS_COMPILER_CLANG;
    bool is_native = take_name(name, options);

    /* A name such as cc is often a link to one that says more. */
    g_autofree char *path =
        strchr(name, '/') ? g_canonicalize_filename(name, directory) : g_find_program_in_path(name);
    g_autofree char *real = path ? realpath(path, NULL) : NULL;
    if (real)
        is_native |= take_name(real, options);
    if (real && options->compiler == CCS_COMPILER_CLANG)
        look_around_clang(real, options);
    if (real && options->compiler == CCS_COMPILER_GCC && options->triple &&
        is_triple(options->triple))
        look_around_gcc(real, options);
    return is_native || options->triple || options->architecture;
}

void compiler_command_release(struct compiler_command *command)
{
    word_list_release(&command->program);
    target_options_release(&command->options);
}
