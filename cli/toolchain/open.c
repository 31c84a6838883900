/* From the options to a target: what they leave open comes from -p, --cc or this machine. */
#include "message.h"
#include "options/target.h"
#include "toolchain/compile_commands.h"
#include "toolchain/compiler.h"

#include <fnmatch.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>

static size_t edit_distance(const char *typed, const char *known)
{
    const size_t length = strlen(known);
    size_t *row = g_new(size_t, length + 1);
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (; *typed; typed++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            const size_t replaced = diagonal + (*typed != known[j - 1]);
            diagonal = row[j];
            const size_t shifted = MIN(row[j], row[j - 1]) + 1;
            row[j] = MIN(replaced, shifted);
        }
    }
    const size_t distance = row[length];
    g_free(row);
    return distance;
}

static void refuse_triple(const char *triple)
{
    enum { SHOWN = 3 };
    const char *nearest[SHOWN] = {0};
    size_t distances[SHOWN] = {0};
    const char *known;
    for (size_t index = 0; (known = ccs_known_triple(index)); index++) {
        const size_t distance = edit_distance(triple, known);
        for (size_t rank = SHOWN; rank--;) {
            if (nearest[rank] && distance >= distances[rank])
                break;
            if (rank + 1 < SHOWN) {
                nearest[rank + 1] = nearest[rank];
                distances[rank + 1] = distances[rank];
            }
            nearest[rank] = known;
            distances[rank] = distance;
        }
    }
    complain("unknown target '%s'; the nearest are %s, %s and %s ('ccstate targets' lists all)",
             triple, nearest[0], nearest[1], nearest[2]);
}

static int refuse_unknown_flag(const struct target_options *options, const char *flag,
                               const char *triple)
{
    return usage_error(options->command,
                       "unknown option '%s'%s%s; if it is a compiler flag that changes no call,"
                       " pass over it with --ignore-flag='%s'",
                       flag, triple ? " for " : "", triple ? triple : "", flag);
}

static bool is_too_old(const struct target_options *options)
{
    struct target_options usual = *options;
    usual.compiler_version = 0;
    ccs_target *target;
    const ccs_status status = try_target(&usual, 0, &target);
    ccs_target_free(target);
    return status == CCS_OK;
}

static int refuse_target(const struct target_options *options, ccs_status status)
{
    /* The flag at fault is the one without which, and all that follow it, the error goes. */
    size_t count = options->flag_count;
    for (; count; count--) {
        ccs_target *shorter;
        const ccs_status without = try_target(options, count - 1, &shorter);
        ccs_target_free(shorter);
        if (without != status)
            break;
    }
    const char *triple = options->triple;
    const bool is_native = count && g_str_has_suffix(options->flags[count - 1], "=native");
    if (count && !is_native && status == CCS_ERR_UNKNOWN_FLAG)
        return refuse_unknown_flag(options, options->flags[count - 1], triple);
    if (is_native)
        complain("only the compiler knows what %s means; name it with --cc",
                 options->flags[count - 1]);
    else if (count)
        complain("%s with %s: %s", triple, options->flags[count - 1], ccs_status_message(status));
    else if (status == CCS_ERR_UNKNOWN_TRIPLE)
        refuse_triple(triple);
    else if (status == CCS_ERR_UNSUPPORTED)
        complain("%s: %s does not compile for this target", triple,
                 compiler_name(options->compiler));
    else if (status == CCS_ERR_FLAG_CONFLICT)
        complain("%s: its float ABI needs an FPU, which -mfpu= or -mcpu= must name", triple);
    else if (is_too_old(options))
        complain("%s-%u is older than any version that is modelled; see ccstate(1)",
                 compiler_name(options->compiler), (unsigned)options->compiler_version);
    else
        complain("%s: %s", triple, ccs_status_message(status));
    return EXIT_REFUSED;
}

/* NULL on a machine that is not modelled. */
static const char *host_triple(void)
{
    ccs_target *host;
    if (ccs_target_new_host(NULL, &host) != CCS_OK)
        return NULL;
    const char *triple = intern_word(ccs_target_describe(host)->triple);
    ccs_target_free(host);
    return triple;
}

static const char *join_triple(const char *architecture, const char *rest)
{
    g_autofree char *triple = g_strconcat(architecture, rest, NULL);
    return intern_word(triple);
}

/* An architecture alone means this machine's system on it. */
static const char *expand_architecture(const char *name)
{
    static const char *const aliases[][2] = {
        {"amd64", "x86_64"},
        {"x64", "x86_64"},
        {"x86-64", "x86_64"},
        {"armel", "arm-linux-gnueabi"},
        {"armhf", "arm-linux-gnueabihf"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(aliases); i++)
        if (strcmp(name, aliases[i][0]) == 0)
            name = aliases[i][1];
    /* On 32-bit ARM only the rest of a triple tells the float ABI. */
    const bool is_arm32 = g_str_has_prefix(name, "thumb") ||
                          (g_str_has_prefix(name, "arm") && !g_str_has_prefix(name, "arm64"));
    if (strchr(name, '-') || is_arm32)
        return name;
    const char *host = host_triple();
    const bool is_linux = !host || strstr(host, "-linux-") || strstr(host, "eabi");
    const char *triple = join_triple(name, is_linux ? "-linux-gnu" : strchr(host, '-'));
    ccs_target *target;
    const ccs_status status = ccs_target_new(triple, NULL, &target);
    ccs_target_free(target);
    return status == CCS_ERR_UNKNOWN_TRIPLE ? name : triple;
}

static void complete_triple(struct target_options *options)
{
    const char *system = options->triple ? strstr(options->triple, "-apple-") : NULL;
    if (options->architecture && (system || !options->triple))
        options->triple = join_triple(options->architecture, system ? system : "-apple-darwin");
    options->is_host = !options->triple || strcmp(options->triple, "native") == 0;
    options->triple = options->is_host ? host_triple() : expand_architecture(options->triple);
}

static bool is_passed_over(const struct target_options *options, const char *flag)
{
    for (size_t i = 0; i < options->passed_over.count; i++)
        if (fnmatch(options->passed_over.items[i], flag, 0) == 0)
            return true;
    return false;
}

static int complete(struct target_options *options)
{
    g_autofree char *error = options->build_directory ? read_compile_commands(options) : NULL;
    if (!error && options->cc) {
        if (options->triple)
            complete_triple(options);
        error = read_compiler(options);
    }
    if (error) {
        complain("%s", error);
        return EXIT_REFUSED;
    }
    for (size_t i = 0; i < options->unknown.count; i++)
        if (!is_passed_over(options, options->unknown.items[i]))
            return refuse_unknown_flag(options, options->unknown.items[i], NULL);
    for (size_t i = 0; i < options->passed_over.count; i++)
        drop_target_flags(options, options->passed_over.items[i]);
    complete_triple(options);
    if (!options->triple)
        return usage_error(options->command,
                           "name a target with -t TRIPLE; this machine is not modelled");
    options->is_complete = true;
    return EXIT_OK;
}

int open_target(struct target_options *options, ccs_target **target)
{
    *target = NULL;
    const int completed = options->is_complete ? EXIT_OK : complete(options);
    if (completed != EXIT_OK)
        return completed;
    const ccs_status status = try_target(options, options->flag_count, target);
    return status == CCS_OK ? EXIT_OK : refuse_target(options, status);
}
