#include "options/target.h"

#include "message.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

const char *compiler_name(ccs_compiler compiler)
{
    return compiler == CCS_COMPILER_CLANG ? "clang" : "gcc";
}

void add_target_flag(struct target_options *options, const char *flag)
{
    options->flags = must_grow(options->flags, &options->flag_capacity, options->flag_count,
                               sizeof *options->flags);
    options->flags[options->flag_count++] = flag;
}

static size_t least(size_t first, size_t second)
{
    return first < second ? first : second;
}

static size_t edit_distance(const char *typed, const char *known)
{
    const size_t length = strlen(known);
    size_t *row = must_allocate(length + 1, sizeof *row);
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (; *typed; typed++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            const size_t replaced = diagonal + (*typed != known[j - 1]);
            diagonal = row[j];
            row[j] = least(replaced, least(row[j], row[j - 1]) + 1);
        }
    }
    const size_t distance = row[length];
    free(row);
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

static ccs_status try_target(const struct target_options *options, size_t flag_count,
                             ccs_target **target)
{
    const ccs_target_options chosen = {.compiler = options->compiler,
                                       .compiler_version = options->compiler_version,
                                       .compiler_flags = options->flags,
                                       .compiler_flag_count = flag_count};
    return ccs_target_new(options->triple, &chosen, target);
}

/* Fedora, SUSE and Gentoo build their compilers for hard float under triples that say gnueabi. */
static void remark_on_float_abi(const struct target_options *options)
{
    for (size_t i = 0; i < options->flag_count; i++)
        if (fnmatch("-m*float*", options->flags[i], 0) == 0)
            return;
    if (fnmatch("armv?hl-*eabi", options->triple, 0) == 0 ||
        fnmatch("arm*-hardfloat-*eabi", options->triple, 0) == 0)
        complain("note: %s is taken as soft float; add -mfloat-abi=hard if its compiler has that "
                 "default",
                 options->triple);
}

int open_target(struct target_options *options, ccs_target **target)
{
    if (!options->triple)
        return usage_error(options->command, "name a target with -t TRIPLE");
    const ccs_status status = try_target(options, options->flag_count, target);
    if (status == CCS_OK) {
        remark_on_float_abi(options);
        return EXIT_OK;
    }

    /* The flag at fault is the one without which, and all that follow it, the error goes. */
    size_t count = options->flag_count;
    for (; count; count--) {
        ccs_target *shorter;
        const ccs_status without = try_target(options, count - 1, &shorter);
        ccs_target_free(shorter);
        if (without != status)
            break;
    }
    if (count)
        complain("%s with %s: %s", options->triple, options->flags[count - 1],
                 ccs_status_message(status));
    else if (status == CCS_ERR_UNKNOWN_TRIPLE)
        refuse_triple(options->triple);
    else if (status == CCS_ERR_UNSUPPORTED)
        complain("%s: %s does not compile for this target", options->triple,
                 compiler_name(options->compiler));
    else
        complain("%s: %s", options->triple, ccs_status_message(status));
    return status == CCS_ERR_UNKNOWN_FLAG ? EXIT_USAGE : EXIT_REFUSED;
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
    free(options->flags);
    word_list_release(&options->preprocessor);
    word_list_release(&options->files);
    word_list_release(&options->system_includes);
}
