#include "mismatch.h"

#include "message.h"
#include "toolchain/compiler.h"

#include <glib.h>

enum fact { MACHINE, FLOAT_ABI, FLOAT_SIZE, VECTOR_SIZE, SCALABLE_SIZE, CHAR, ENUMS, FACT_COUNT };

static char *describe_size(const char *what, uint32_t size)
{
    return size ? g_strdup_printf("%s of %u bytes", what, (unsigned)size)
                : g_strdup_printf("no %s", what);
}

static char *describe_fact(const ccs_target *target, enum fact fact)
{
    const ccs_target_info *info = ccs_target_describe(target);
    switch (fact) {
    case MACHINE:
        return g_strdup_printf("%s-endian %s%s with %u-byte registers and %u-byte pointers",
                               info->big_endian ? "big" : "little", info->family,
                               info->platform == CCS_PLATFORM_APPLE     ? " for Apple"
                               : info->platform == CCS_PLATFORM_WINDOWS ? " for Windows"
                                                                        : "",
                               (unsigned)info->register_size, (unsigned)info->pointer_size);
    case FLOAT_ABI:
        return g_strdup_printf("the ABI %s with %s float", info->abi,
                               info->hard_float ? "hard" : "soft");
    case FLOAT_SIZE:
        return describe_size("float registers", info->float_size);
    case VECTOR_SIZE:
        return describe_size("vector registers", info->vector_size);
    case SCALABLE_SIZE:
        return describe_size("fixed-length scalable vectors", info->scalable_size);
    case CHAR:
        return g_strdup(info->char_is_signed ? "a signed char" : "an unsigned char");
    default:
        return g_strdup(info->short_enums ? "short enums" : "enums as wide as int");
    }
}

/* Whether one more flag gives the options' target this fact. */
static bool settles(const struct target_options *options, const char *flag, enum fact fact,
                    const char *wanted)
{
    struct target_options changed = {0};
    inherit_options(&changed, options);
    add_target_flag(&changed, flag);
    ccs_target *target;
    g_autofree char *found = try_target(&changed, changed.flag_count, &target) == CCS_OK
                                 ? describe_fact(target, fact)
                                 : NULL;
    ccs_target_free(target);
    target_options_release(&changed);
    return g_strcmp0(found, wanted) == 0;
}

/* One of the compiler's flags if that is enough, and otherwise its triple with them all. */
static char *find_remedy(const struct target_options *options,
                         const struct target_options *compiler, enum fact fact, const char *wanted)
{
    for (size_t i = compiler->flag_count; i--;)
        if (settles(options, compiler->flags[i], fact, wanted))
            return g_strdup(compiler->flags[i]);
    GString *remedy = g_string_new("-t ");
    g_string_append(remedy, compiler->triple);
    for (size_t i = 0; i < compiler->flag_count; i++)
        g_string_append_printf(remedy, " %s", compiler->flags[i]);
    return g_string_free(remedy, false);
}

static void compare_facts(const struct target_options *options, const ccs_target *target,
                          const struct target_options *compiler, const ccs_target *actual)
{
    for (enum fact fact = 0; fact < FACT_COUNT; fact++) {
        g_autofree char *assumed = describe_fact(target, fact),
                        *found = describe_fact(actual, fact);
        if (strcmp(assumed, found) == 0)
            continue;
        g_autofree char *remedy = find_remedy(options, compiler, fact, found);
        complain("warning: the compiler has %s, but the target has %s; give ccstate %s", found,
                 assumed, remedy);
        if (g_str_has_prefix(remedy, "-t ")) /* which settles the rest too */
            return;
    }
}

void warn_of_mismatches(const char *cc, const struct target_options *options,
                        const ccs_target *target)
{
    struct target_options compiler = {0};
    g_autofree char *error = ask_compiler(cc, &compiler);
    ccs_target *actual = NULL;
    if (!error && try_target(&compiler, compiler.flag_count, &actual) == CCS_OK) {
        const ccs_target_info *assumed = ccs_target_describe(target),
                              *found = ccs_target_describe(actual);
        if (compiler.compiler && (found->compiler != assumed->compiler ||
                                  found->compiler_version != assumed->compiler_version))
            complain("warning: the compiler is %s-%u, but %s-%u is followed; give ccstate "
                     "--compiler %s-%u",
                     compiler_name(found->compiler), (unsigned)compiler.compiler_version,
                     compiler_name(assumed->compiler), (unsigned)assumed->compiler_version,
                     compiler_name(found->compiler), (unsigned)compiler.compiler_version);
        compare_facts(options, target, &compiler, actual);
    }
    ccs_target_free(actual);
    target_options_release(&compiler);
}
