#include "outline/launcher/launcher.h"

#include "message.h"
#include "outline/files.h"
#include "outline/job.h"
#include "outline/launcher/child.h"
#include "outline/launcher/compile_command.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

struct launch {
    struct compile_command command;
    struct settings settings;
    bool verbose;
    char *assembly, *object; /* temporary files beside the real object */
};

static int run_words(struct word_list words, GString *errors)
{
    const int status = run_child(words.items, NULL, errors);
    word_list_release(&words);
    return status;
}

static struct word_list command_with(const struct compile_command *command, const char *option)
{
    struct word_list words = {0};
    word_list_extend(&words, &command->words);
    word_list_add(&words, option);
    return words;
}

/* With -### both compilers name themselves and their target, and do nothing. */
static const char *ask_compiler(struct compile_command *command)
{
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "LC_ALL", "C", true);
    g_autoptr(GString) answer = g_string_new("\n");
    struct word_list words = command_with(command, "-###");
    const int status = run_child(words.items, environment, answer);
    word_list_release(&words);
    command->is_clang =
        g_regex_match_simple("\n[^\n\"]*clang version ", answer->str, G_REGEX_RAW, 0);
    if (status != 0)
        return "the compiler does not accept it";
    return g_regex_match_simple("\nTarget: (arm(?!64)|thumb)(?![^\n]*(apple|macho|windows))",
                                answer->str, G_REGEX_RAW, 0)
               ? NULL
               : "its target is not 32-bit ARM with ELF";
}

/* NULL if it cannot be made. */
static char *make_temporary(const char *object)
{
    const char *dot = strrchr(object, '.');
    const size_t stem = dot && !strchr(dot, '/') ? (size_t)(dot - object) : strlen(object);
    g_autofree char *path = g_strdup_printf("%.*s.ccstate-XXXXXX", (int)stem, object);
    const int file = g_mkstemp_full(path, O_WRONLY, 0666);
    if (file < 0)
        return NULL;
    close(file);
    return g_steal_pointer(&path);
}

static void remove_temporary(char *path)
{
    if (path)
        unlink(path);
    g_free(path);
}

/* With -ffunction-sections only the source tells whether the programmer put a function `boot` in
 * .text.boot. NULL if it cannot be read. */
static GHashTable *find_named_sections(const struct launch *launch)
{
    g_autoptr(GString) errors = g_string_new(NULL);
    if (run_words(command_to_preprocess(&launch->command, launch->object), errors) != 0)
        return NULL;
    g_autoptr(GString) source = read_whole_file(launch->object, LARGEST_SOURCE);
    if (!source)
        return NULL;
    g_autoptr(GRegex) seam = g_regex_new("\"\\s*\"", G_REGEX_RAW, 0, NULL);
    g_autofree char *joined = g_regex_replace_literal(seam, source->str, -1, 0, "", 0, NULL);
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const char *name = joined; name && (name = strstr(name, "\".text.")); name++)
        g_hash_table_add(names, g_strndup(name + 1, strcspn(name + 1, "\"\n")));
    return names;
}

static bool outline_assembly(const struct launch *launch)
{
    g_autoptr(GHashTable) named =
        launch->command.function_sections ? find_named_sections(launch) : NULL;
    struct settings settings = launch->settings;
    settings.named_sections = named;
    settings.no_function_sections = !named;
    g_autoptr(GString) text = read_whole_file(launch->assembly, LARGEST_SOURCE);
    struct job job = job_new(&settings);
    const bool done = text && add_input(&job, launch->command.source, text) && run_job(&job) &&
                      write_whole_file(launch->assembly, g_ptr_array_index(job.outputs, 0));
    if (done && launch->verbose) {
        explain_frozen(&job, true);
        print_summary(&job, stderr);
    }
    job_release(&job);
    return done;
}

/* Returns a wait status. */
static int build_object(const struct launch *launch)
{
    const struct compile_command *command = &launch->command;
    const int compiled = run_words(command_to_compile(command, launch->assembly), NULL);
    if (compiled != 0)
        return compiled;
    g_autoptr(GString) errors = g_string_new(NULL);
    if (outline_assembly(launch) &&
        run_words(command_to_assemble(command, launch->assembly, launch->object), errors) == 0 &&
        rename(launch->object, command->object) == 0) {
        fputs(errors->str, stderr);
        return 0;
    }
    /* The compiler knows best where bad inline assembly is. Its warnings have been shown. */
    const int status = run_words(command_with(command, "-w"), NULL);
    if (status == 0)
        complain("%s: compiled without outlining, as its assembly was refused\n%s", command->source,
                 g_strchomp(errors->str));
    return status;
}

int launch_compiler(char *const *words, struct settings settings, bool verbose)
{
    struct launch launch = {.settings = settings, .verbose = verbose};
    const char *refusal = read_compile_command(words, &launch.command);
    if (!refusal)
        refusal = ask_compiler(&launch.command);
    if (!refusal) {
        catch_signals();
        launch.assembly = make_temporary(launch.command.object);
        launch.object = make_temporary(launch.command.object);
        if (!launch.assembly || !launch.object)
            refusal = "no file can be made beside its output";
    }
    launch.settings.position_independent = launch.command.position_independent;
    const int status = refusal ? 0 : build_object(&launch);
    remove_temporary(launch.assembly);
    remove_temporary(launch.object);
    compile_command_release(&launch.command);
    if (!refusal)
        return exit_as_child(status);
    if (verbose)
        complain("running the command unchanged: %s", refusal);
    return become((const char *const *)words);
}
