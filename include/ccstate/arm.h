/* The ARM subtarget, which every ARM lowering pass takes. */
#ifndef CCSTATE_ARM_H
#define CCSTATE_ARM_H

#include "code.h"
#include "target.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum ccs_arm_isa {
    CCS_ARM_ISA_ARM = 0,
    CCS_ARM_ISA_THUMB1, /* before v6T2, and v6-M and v8-M Baseline */
    CCS_ARM_ISA_THUMB2
} ccs_arm_isa;

typedef enum ccs_arm_arch {
    CCS_ARM_V4T = 40,
    CCS_ARM_V5TE = 50,
    CCS_ARM_V6 = 60,
    CCS_ARM_V6T2 = 62,
    CCS_ARM_V7 = 70,
    CCS_ARM_V8 = 80
} ccs_arm_arch;

typedef enum ccs_arm_profile {
    CCS_ARM_PROFILE_A = 0, /* also the cores from before there were profiles */
    CCS_ARM_PROFILE_R,
    CCS_ARM_PROFILE_M
} ccs_arm_profile;

enum {
    /* Data is big-endian. So are instructions before v6 (BE-32), but not from v6 on (BE-8). */
    CCS_ARM_BIG_ENDIAN = 1 << 0
};

/* Fill it in yourself, or take it from a target. A pass refuses a core that does not exist, such
 * as ARM state on the M profile, with CCS_ERR_INVALID. */
typedef struct ccs_arm_subtarget {
    ccs_arm_isa isa;
    ccs_arm_arch arch;
    ccs_arm_profile profile;
    uint32_t flags;
    uint32_t reserved[4];
} ccs_arm_subtarget;

/* What the triple, -march, -mcpu, -marm and -mthumb chose. CCS_ERR_UNSUPPORTED if the target is
 * not 32-bit ARM. */
CCS_API ccs_status ccs_arm_subtarget_of(const ccs_target *target, ccs_arm_subtarget *subtarget);

#ifdef __cplusplus
}
#endif

#endif
