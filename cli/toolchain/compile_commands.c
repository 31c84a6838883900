#include "toolchain/compile_commands.h"

#include "toolchain/command_line.h"

#include <glib.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

struct database {
    char *path;
    char *directory;
    json_t *entries;
    bool must_tell_target; /* no option does */
};

static const char *text_of(const json_t *entry, const char *key)
{
    return json_string_value(json_object_get(entry, key));
}

static char *load(struct database *database, const char *given)
{
    static const char bom[] = "\xef\xbb\xbf";
    const bool is_directory = g_file_test(given, G_FILE_TEST_IS_DIR);
    database->path = g_build_filename(given, is_directory ? "compile_commands.json" : NULL, NULL);
    g_autofree char *absolute = g_canonicalize_filename(database->path, NULL);
    database->directory = g_path_get_dirname(absolute);
    if (!g_file_test(database->path, G_FILE_TEST_IS_REGULAR))
        return g_strdup("no such file; Meson writes one, and CMake does with "
                        "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
    g_autofree char *text = NULL;
    g_autoptr(GError) error = NULL;
    gsize length;
    if (!g_file_get_contents(database->path, &text, &length, &error))
        return g_strdup(error->message);
    const size_t skipped = g_str_has_prefix(text, bom) ? strlen(bom) : 0;
    json_error_t fault;
    database->entries = json_loadb(text + skipped, length - skipped, 0, &fault);
    if (!database->entries)
        return g_strdup_printf("line %d: %s", fault.line, fault.text);
    if (!json_is_array(database->entries))
        return g_strdup("it is not a list of commands");
    for (size_t i = 0; i < json_array_size(database->entries); i++) {
        const json_t *entry = json_array_get(database->entries, i);
        if (!text_of(entry, "directory") || !text_of(entry, "file"))
            return g_strdup_printf("entry %zu lacks its \"directory\" or its \"file\"", i + 1);
    }
    return NULL;
}

/* Absolute, and through any links if it exists. */
static char *resolve(const char *path, const char *directory)
{
    g_autofree char *absolute = g_canonicalize_filename(path, directory);
    char *real = realpath(absolute, NULL);
    return real ? real : g_steal_pointer(&absolute);
}

static bool is_c_or_cxx(const char *path)
{
    static const char *const suffixes[] = {".c", ".h", ".i", ".cc", ".cpp", ".cxx", ".c++", ".C"};
    for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++)
        if (g_str_has_suffix(path, suffixes[i]))
            return true;
    return false;
}

/* How fit a source's flags are for a file: the more folders they share the better, and a shared
 * name, as of api.h and api.c, counts for more than one folder. 0 is unfit. */
static size_t nearness(const char *source, const char *file, bool wants_cxx)
{
    if (strcmp(source, file) == 0)
        return SIZE_MAX;
    if (!is_c_or_cxx(source))
        return 0;
    size_t folders = 0;
    for (size_t i = 0; source[i] && source[i] == file[i]; i++)
        folders += source[i] == '/';
    const char *source_name = strrchr(source, '/'), *name = strrchr(file, '/');
    const bool shares_name = strncmp(source_name, name, strcspn(name, ".") + 1) == 0;
    const bool shares_language = wants_cxx != g_str_has_suffix(source, ".c");
    return 4 * folders + (shares_name ? 6 : 0) + shares_language;
}

/* `sources` has the path of each entry. Returns its length if no entry is fit. */
static guint nearest_entry(const GPtrArray *sources, const char *file)
{
    g_autofree char *path = resolve(file, NULL);
    const bool wants_cxx = is_cxx_file(path);
    guint best = sources->len;
    size_t best_nearness = 0;
    for (guint i = 0; i < sources->len; i++) {
        const size_t near = nearness(sources->pdata[i], path, wants_cxx);
        if (near > best_nearness) {
            best = i;
            best_nearness = near;
        }
    }
    return best;
}

static char *read_words(const json_t *entry, struct word_list *words)
{
    const json_t *arguments = json_object_get(entry, "arguments");
    if (!json_is_array(arguments))
        return text_of(entry, "command") ? split_command(text_of(entry, "command"), words)
                                         : g_strdup("it has neither \"arguments\" nor \"command\"");
    for (size_t i = 0; i < json_array_size(arguments); i++) {
        const char *word = json_string_value(json_array_get(arguments, i));
        if (!word)
            return g_strdup("an argument is not a string");
        word_list_add(words, word);
    }
    return NULL;
}

static char *read_entry(const struct database *database, const json_t *entry,
                        struct compiler_command *command)
{
    g_autofree char *directory =
        g_canonicalize_filename(text_of(entry, "directory"), database->directory);
    struct word_list words = {0};
    g_autofree char *error = read_words(entry, &words);
    if (!error)
        error = read_compiler_command(&words, directory, command);
    word_list_release(&words);
    if (error)
        return g_strdup_printf("the command for %s: %s", text_of(entry, "file"), error);
    if (!read_compiler_name(command, directory) && database->must_tell_target)
        return g_strdup_printf("the name of %s does not tell its target; add -t TRIPLE, or --cc to "
                               "ask that compiler",
                               command->program.items[command->program.count - 1]);
    if (!command->options.language && is_cxx_file(text_of(entry, "file")))
        command->options.language = "c++";
    /* Such flags as -specs= and -B would have the compiler of --cc run what the file names. */
    word_list_release(&command->options.driver);
    return NULL;
}

static bool same_words(const char **first, size_t first_count, const char **second,
                       size_t second_count)
{
    /* The words are interned. */
    return first_count == second_count &&
           (!first_count ||
            memcmp((const void *)first, (const void *)second, first_count * sizeof *first) == 0);
}

static bool same_options(const struct target_options *first, const struct target_options *second)
{
    return g_strcmp0(first->triple, second->triple) == 0 &&
           g_strcmp0(first->architecture, second->architecture) == 0 &&
           g_strcmp0(first->language, second->language) == 0 &&
           first->compiler == second->compiler &&
           same_words(first->flags, first->flag_count, second->flags, second->flag_count) &&
           same_words(first->unknown.items, first->unknown.count, second->unknown.items,
                      second->unknown.count) &&
           same_words(first->preprocessor.items, first->preprocessor.count,
                      second->preprocessor.items, second->preprocessor.count);
}

/* The inputs are read as one translation unit, so they must all have the same flags. */
static char *choose_command(const struct database *database, const struct word_list *files,
                            struct compiler_command *chosen)
{
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < json_array_size(database->entries); i++) {
        const json_t *entry = json_array_get(database->entries, i);
        g_autofree char *directory =
            g_canonicalize_filename(text_of(entry, "directory"), database->directory);
        g_ptr_array_add(sources, resolve(text_of(entry, "file"), directory));
    }
    char *error = NULL;
    /* With no file, as for -e, a source near the current directory serves. */
    for (size_t i = 0; !error && i < MAX(files->count, 1); i++) {
        const guint index = nearest_entry(sources, files->count ? files->items[i] : "-");
        if (index == sources->len)
            return g_strdup("it compiles no C or C++");
        struct compiler_command other = {0};
        error = read_entry(database, json_array_get(database->entries, index), i ? &other : chosen);
        if (!error && i && !same_options(&chosen->options, &other.options))
            error =
                g_strdup_printf("%s and %s are compiled with different flags; ask about each alone",
                                files->items[0], files->items[i]);
        compiler_command_release(&other);
    }
    return error;
}

char *read_compile_commands(struct target_options *options)
{
    struct database database = {.must_tell_target =
                                    !options->triple && !options->architecture && !options->cc};
    struct compiler_command command = {0};
    g_autofree char *fault = load(&database, options->build_directory);
    if (!fault)
        fault = choose_command(&database, &options->files, &command);
    char *error = fault ? g_strdup_printf("%s: %s", database.path, fault) : NULL;

    struct target_options build = command.options;
    if (options->borrows_build)
        build =
            (struct target_options){.preprocessor = build.preprocessor, .language = build.language};
    if (options->cc) {
        build.compiler = CCS_COMPILER_DEFAULT;
        build.compiler_version = 0;
    }
    if (!error)
        inherit_options(options, &build);
    compiler_command_release(&command);
    json_decref(database.entries);
    g_free(database.path);
    g_free(database.directory);
    return error;
}
