/* The names of ARM architectures, processors and FPUs. */
#ifndef CCS_ARM_CORES_H
#define CCS_ARM_CORES_H

#include <ccstate/arm.h>

/* An FPU is a set of these. */
enum {
    FPU_SINGLE = 1 << 0,
    FPU_DOUBLE = 1 << 1,
    FPU_D32 = 1 << 2, /* d16 to d31 */
    FPU_NEON = 1 << 3,
    FPU_MVE = 1 << 4,

    FPU_VFP_D16 = FPU_SINGLE | FPU_DOUBLE,
    FPU_VFP_D32 = FPU_VFP_D16 | FPU_D32,
    FPU_WITH_NEON = FPU_VFP_D32 | FPU_NEON
};

struct core {
    uint8_t arch;    /* a ccs_arm_arch */
    uint8_t profile; /* a ccs_arm_profile */
    bool has_thumb2;
    bool may_have_mve;
    uint8_t fpu;    /* what the compiler takes the name and its extensions to have */
    bool names_fpu; /* an extension gave an FPU or took it away */
};

/* `name` is such as "v7-a+simd", "v7em" or "cortex-m4+nofp". Each returns false for a name that it
 * does not know. */
bool ccs__arm_find_architecture(const char *name, const ccs_target_info *info, struct core *core);
bool ccs__arm_find_processor(const char *name, const ccs_target_info *info, struct core *core);

/* `name` is a value of -mfpu. */
bool ccs__arm_find_fpu(const char *name, uint8_t *fpu);

#endif
