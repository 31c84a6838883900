/* A target in words. */
#include "options/target.h"

#include <ccstate/arm.h>

#include <glib.h>
#include <string.h>

static void append_fpu(GString *text, const ccs_target *target)
{
    const ccs_target_info *info = ccs_target_describe(target);
    ccs_arm_subtarget arm;
    const bool is_arm = ccs_arm_subtarget_of(target, &arm) == CCS_OK;
    g_string_append(text, !info->float_size       ? "no FPU"
                          : info->float_size == 4 ? "a single-precision FPU"
                                                  : "a double-precision FPU");
    if (is_arm && info->vector_size)
        g_string_append(text, arm.profile == CCS_ARM_PROFILE_M ? " with MVE" : " with NEON");
    else if (is_arm && info->float_size && arm.profile == CCS_ARM_PROFILE_A)
        g_string_append(text, " without NEON");
    else if (info->vector_size)
        g_string_append_printf(text, " with %u-bit vectors", 8 * (unsigned)info->vector_size);
}

char *target_assumptions(const struct target_options *options, const ccs_target *target)
{
    (void)options;
    const ccs_target_info *info = ccs_target_describe(target);
    GString *text = g_string_new(info->hard_float ? "hard float, " : "soft float, ");
    append_fpu(text, target);
    g_string_append(text, info->short_enums ? ", short enums" : ", 4-byte enums");
    return g_string_free(text, FALSE);
}

char *describe_target(const struct target_options *options, const ccs_target *target)
{
    const ccs_target_info *info = ccs_target_describe(target);
    const char *compiler = info->compiler == CCS_COMPILER_GCC ? "GCC" : "Clang";
    GString *text = g_string_new(options->triple);
    for (size_t i = 0; i < options->flag_count; i++)
        g_string_append_printf(text, " %s", options->flags[i]);
    g_string_append_printf(text, ", following %s %u", compiler, (unsigned)info->compiler_version);
    if (options->compiler_version > info->compiler_version)
        g_string_append_printf(text, ", the newest known, for %s %u", compiler,
                               (unsigned)options->compiler_version);
    g_autofree char *assumptions = target_assumptions(options, target);
    g_string_append_printf(text, " (%s)", assumptions);
    return g_string_free(text, FALSE);
}
