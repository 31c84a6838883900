#include "producer.h"

#include "options/words.h"

#include <stdlib.h>
#include <string.h>

/* "GNU C17 12.2.0 -mabi=lp64 -g", or "Debian clang version 22.1.8" with perhaps a command line. */
struct producer read_producer(const char *text)
{
    static const char clang_mark[] = "clang version ";
    struct producer producer = {.records_flags = strstr(text, " -") != NULL};
    const char *level = g_strrstr(text, " -O"), *version = NULL;
    producer.is_unoptimised = producer.records_flags && (!level || level[strlen(" -O")] == '0');
    if (g_str_has_prefix(text, "GNU ")) {
        producer.compiler = CCS_COMPILER_GCC;
        version = strchr(text + strlen("GNU "), ' ');
    } else if (strstr(text, clang_mark)) {
        producer.compiler = CCS_COMPILER_CLANG;
        version = strstr(text, clang_mark) + strlen(clang_mark);
    }
    if (version)
        producer.version = (uint32_t)MIN(strtoul(version, NULL, 10), UINT16_MAX);
    return producer;
}

static ccs_status make_target(const char *triple, const struct producer *producer,
                              const GPtrArray *flags, ccs_target **target)
{
    const ccs_target_options options = {.compiler = producer->compiler,
                                        .compiler_version = producer->version,
                                        .compiler_flags = (const char *const *)flags->pdata,
                                        .compiler_flag_count = flags->len};
    ccs_target_free(*target);
    return ccs_target_new(triple, &options, target);
}

/* The layouts in DWARF already show what the flags of packing and of signedness did. */
static bool may_matter(const char *flag)
{
    return (g_str_has_prefix(flag, "-m") && !g_str_has_prefix(flag, "-mtune=")) ||
           g_str_has_suffix(flag, "-struct-return") || g_str_has_prefix(flag, "-ffixed-");
}

ccs_status make_producer_target(const char *triple, const char *text, GPtrArray *flags,
                                ccs_target **target)
{
    const struct producer producer = read_producer(text);
    *target = NULL;
    ccs_status status = make_target(triple, &producer, flags, target);
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (char **word = words; *word && status == CCS_OK; word++) {
        const char *flag = may_matter(*word) ? intern_word(*word) : NULL;
        if (!flag || g_ptr_array_find_with_equal_func(flags, flag, g_str_equal, NULL))
            continue;
        g_ptr_array_add(flags, (char *)flag);
        status = make_target(triple, &producer, flags, target);
        if (status == CCS_ERR_UNKNOWN_FLAG || status == CCS_ERR_FLAG_CONFLICT) {
            g_ptr_array_remove_index(flags, flags->len - 1);
            status = make_target(triple, &producer, flags, target);
        }
    }
    return status;
}
