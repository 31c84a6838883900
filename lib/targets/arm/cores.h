/* The names of ARM architectures, processors and FPUs. */
#ifndef CCS_ARM_CORES_H
#define CCS_ARM_CORES_H

#include <ccstate/arm.h>

enum fpu { FPU_UNSTATED, FPU_NONE, FPU_SINGLE, FPU_D16, FPU_D32, FPU_NEON, FPU_MVE };

struct core {
    uint8_t arch;    /* a ccs_arm_arch */
    uint8_t profile; /* a ccs_arm_profile */
    bool has_thumb2;
    uint8_t fpu; /* an enum fpu: what the name's extensions ask for */
};

/* `name` is such as "v7-a+simd", "v7em" or "cortex-m4+nofp". Each returns false if it is unknown.
 */
bool ccs__arm_find_architecture(const char *name, struct core *core);
bool ccs__arm_find_processor(const char *name, struct core *core);
bool ccs__arm_find_fpu(const char *name, enum fpu *fpu);

#endif
