/* What the triple and the flags chose for a 32-bit ARM target. */
#ifndef CCS_ARM_CONFIG_H
#define CCS_ARM_CONFIG_H

#include <ccstate/arm.h>

#include "type/target.h"

struct arm_config {
    uint8_t isa;     /* a ccs_arm_isa */
    uint8_t arch;    /* a ccs_arm_arch */
    uint8_t profile; /* a ccs_arm_profile */
    bool has_vfp;    /* float registers may be used: the float ABI is softfp or hard */
    bool has_d32;    /* d16 to d31 exist */
    bool has_neon;
    bool has_mve;
    bool bare_eabi; /* the triple ends in eabi or eabihf, with no gnu, musl or android */
};

static inline const struct arm_config *arm_config(const ccs_target *target)
{
    return (const void *)&target->config;
}

struct triple;

/* Fills in the target's `info` and `config`. CCS_ERR_UNKNOWN_TRIPLE for another family's triple. */
ccs_status ccs__arm_read_options(ccs_target *target, const struct triple *triple,
                                 const ccs_target_options *options);
extern const char *const ccs__arm_triples[];

#endif
