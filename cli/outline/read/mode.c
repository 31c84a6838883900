#include "outline/read/mode.h"

#include <stdlib.h>
#include <string.h>

/* Build attributes, and their values. */
enum {
    TAG_CPU_ARCH = 6,
    TAG_GOT_USE = 17,
    TAG_OPTIMIZATION_GOALS = 30,
    TAG_BTI_USE = 74,
    TAG_PACRET_USE = 76
};
enum { USES_GOT = 2, FOR_SIZE = 3, FOR_SIZE_ONLY = 4 };
enum {
    ARCH_V4T = 2,
    ARCH_V6T2 = 8,
    ARCH_V7 = 10,
    ARCH_V6M = 11,
    ARCH_V6SM = 12,
    ARCH_V7EM = 13,
    ARCH_V8A = 14,
    ARCH_V8R = 15,
    ARCH_V8M_BASE = 16,
    ARCH_V8M_MAIN = 17,
    ARCH_V81M_MAIN = 21,
    ARCH_V9A = 22
};

struct processor processor_of(const ccs_arm_subtarget *subtarget)
{
    const bool microcontroller = subtarget->profile == CCS_ARM_PROFILE_M;
    if (subtarget->arch >= CCS_ARM_V6T2 && subtarget->isa != CCS_ARM_ISA_THUMB1)
        return (struct processor){true, microcontroller, SET_THUMB2};
    if (!microcontroller)
        return (struct processor){true, false, SET_THUMB1};
    return (struct processor){true, true,
                              subtarget->arch == CCS_ARM_V8 ? SET_V8M_BASELINE : SET_V6M};
}

static struct processor processor_named(const char *option, const char *name,
                                        struct processor fallback)
{
    g_autofree char *flag = g_strdup_printf("%s=%.*s", option, (int)strcspn(name, "+"), name);
    const ccs_target_options options = {.compiler_flags = (const char *const[]){flag},
                                        .compiler_flag_count = 1};
    ccs_target *target;
    ccs_arm_subtarget subtarget;
    const bool known = ccs_target_new("arm-none-eabi", &options, &target) == CCS_OK &&
                       ccs_arm_subtarget_of(target, &subtarget) == CCS_OK;
    ccs_target_free(target);
    return known ? processor_of(&subtarget) : fallback;
}

static struct processor processor_tagged(long arch)
{
    const uint32_t microcontrollers = 1 << ARCH_V7EM | 1 << ARCH_V8M_MAIN | 1 << ARCH_V81M_MAIN;
    const uint32_t others =
        1 << ARCH_V6T2 | 1 << ARCH_V7 | 1 << ARCH_V8A | 1 << ARCH_V8R | 1 << ARCH_V9A;
    if (arch < ARCH_V4T || arch > ARCH_V9A)
        return (struct processor){0};
    if (arch == ARCH_V6M || arch == ARCH_V6SM)
        return (struct processor){true, true, SET_V6M};
    if (arch == ARCH_V8M_BASE)
        return (struct processor){true, true, SET_V8M_BASELINE};
    return (struct processor){true, microcontrollers >> arch & 1,
                              (microcontrollers | others) >> arch & 1 ? SET_THUMB2 : SET_THUMB1};
}

static void follow_attribute(struct program *program, struct mode *mode, const char *operands)
{
    char *end;
    const long tag = strtol(operands, &end, 0);
    const long value = strtol(end + strspn(end, " ,"), NULL, 0);
    if (tag == TAG_CPU_ARCH)
        mode->processor = processor_tagged(value);
    else if (tag == TAG_GOT_USE)
        program->is_position_independent |= value == USES_GOT;
    else if (tag == TAG_OPTIMIZATION_GOALS)
        program->is_for_size = value == FOR_SIZE || value == FOR_SIZE_ONLY;
    else if (tag == TAG_BTI_USE && value)
        program->protection |= CCS_ARM_BLOCK_BTI;
    else if (tag == TAG_PACRET_USE && value)
        program->protection |= CCS_ARM_BLOCK_SIGN;
}

void follow_mode(struct program *program, struct mode *mode, const struct statement *directive)
{
    const char *name = directive->name, *operands = directive->operands;
    if (is_one_of(name, ".thumb .thumb_func .force_thumb .arm")) {
        mode->thumb = strcmp(name, ".arm") != 0;
    } else if (is_one_of(name, ".code")) {
        mode->thumb = strcmp(operands, "16") == 0;
    } else if (is_one_of(name, ".syntax")) {
        mode->unified = strcmp(operands, "unified") == 0;
    } else if (is_one_of(name, ".arch .cpu")) {
        mode->processor = processor_named(name[1] == 'a' ? "-march" : "-mcpu", operands,
                                          program->settings->fallback);
        mode->architecture = intern(program, "%s", operands);
    } else if (is_one_of(name, ".arch_extension")) {
        /* A digest, as the text would grow with each extension. */
        g_autofree char *before =
            g_compute_checksum_for_string(G_CHECKSUM_SHA256, mode->architecture, -1);
        mode->architecture = intern(program, "%s+%s", before, operands);
    } else if (is_one_of(name, ".fpu")) {
        mode->fpu = intern(program, "%s", operands);
    } else if (is_one_of(name, ".cfi_sections")) {
        program->cfi_sections = operands;
    } else if (is_one_of(name, ".eabi_attribute")) {
        follow_attribute(program, mode, operands);
    }
}
