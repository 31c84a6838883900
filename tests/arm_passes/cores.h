/* Every ARM subtarget that the passes tell apart, and buffers for their output. */
#ifndef TESTS_ARM_PASSES_CORES_H
#define TESTS_ARM_PASSES_CORES_H

#include <ccstate/arm.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum core_id {
    ARM_V4T,
    ARM_V5,
    ARM_V6,
    ARM_V6T2,
    ARM_V7,
    ARM_V8,
    THUMB_V4T,
    THUMB_V5,
    THUMB_V6,
    THUMB_V6T2,
    THUMB_V7A,
    THUMB_V7R,
    THUMB_V8A,
    V6M,
    V7M,
    V8M_BASE,
    V8M_MAIN,
    CORE_COUNT
};

#define CORE(set, version, letter)                                                                 \
    {.isa = CCS_ARM_ISA_##set, .arch = CCS_ARM_##version, .profile = CCS_ARM_PROFILE_##letter}

/* The assemblers hold code to the exact architecture, and it runs on the closest CPU that qemu has.
 * qemu-arm 7.2 cannot start an M-profile one. */
static const struct core {
    ccs_arm_subtarget subtarget;
    const char *march;
    const char *qemu_cpu;
} cores[CORE_COUNT] = {
    [ARM_V4T] = {CORE(ARM, V4T, A), "armv4t", "arm926"},
    [ARM_V5] = {CORE(ARM, V5TE, A), "armv5te", "arm926"},
    [ARM_V6] = {CORE(ARM, V6, A), "armv6", "arm1136"},
    [ARM_V6T2] = {CORE(ARM, V6T2, A), "armv6t2", "cortex-a8"},
    [ARM_V7] = {CORE(ARM, V7, A), "armv7-a", "cortex-a8"},
    [ARM_V8] = {CORE(ARM, V8, A), "armv8-a", "max"},
    [THUMB_V4T] = {CORE(THUMB1, V4T, A), "armv4t", "arm926"},
    [THUMB_V5] = {CORE(THUMB1, V5TE, A), "armv5te", "arm926"},
    [THUMB_V6] = {CORE(THUMB1, V6, A), "armv6", "arm1136"},
    [THUMB_V6T2] = {CORE(THUMB2, V6T2, A), "armv6t2", "cortex-a8"},
    [THUMB_V7A] = {CORE(THUMB2, V7, A), "armv7-a", "cortex-a8"},
    [THUMB_V7R] = {CORE(THUMB2, V7, R), "armv7-r", "cortex-r5"},
    [THUMB_V8A] = {CORE(THUMB2, V8, A), "armv8-a", "max"},
    [V6M] = {CORE(THUMB1, V6, M), "armv6-m", "cortex-r5"},
    [V7M] = {CORE(THUMB2, V7, M), "armv7-m", "cortex-r5"},
    [V8M_BASE] = {CORE(THUMB1, V8, M), "armv8-m.base", "max"},
    [V8M_MAIN] = {CORE(THUMB2, V8, M), "armv8-m.main", "max"},
};

static inline const ccs_arm_subtarget *core(enum core_id id)
{
    return &cores[id].subtarget;
}

static inline bool is_thumb(const ccs_arm_subtarget *subtarget)
{
    return subtarget->isa != CCS_ARM_ISA_ARM;
}

static inline unsigned least_size(const ccs_arm_subtarget *subtarget)
{
    return is_thumb(subtarget) ? 2 : 4;
}

static inline bool has_cbz(const ccs_arm_subtarget *subtarget)
{
    return is_thumb(subtarget) && subtarget->arch >= CCS_ARM_V6T2;
}

struct snippet {
    unsigned char bytes[64];
    char text[512];
    ccs_code code;
};

static inline ccs_code *empty(struct snippet *snippet)
{
    snippet->text[0] = '\0';
    snippet->code = (ccs_code){.bytes = snippet->bytes,
                               .bytes_capacity = sizeof snippet->bytes,
                               .text = snippet->text,
                               .text_capacity = sizeof snippet->text};
    return &snippet->code;
}

#endif
