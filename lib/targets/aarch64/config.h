/* What the triple and the flags chose for an AArch64 target. */
#ifndef CCS_AARCH64_CONFIG_H
#define CCS_AARCH64_CONFIG_H

#include "type/target.h"

static inline bool is_apple(const ccs_target *target)
{
    return target->info.platform == CCS_PLATFORM_APPLE;
}

static inline bool is_windows(const ccs_target *target)
{
    return target->info.platform == CCS_PLATFORM_WINDOWS;
}

struct triple;

/* Fills in the target's `info` and `config`. CCS_ERR_UNKNOWN_TRIPLE for another family's triple. */
ccs_status ccs__aarch64_read_options(ccs_target *target, const struct triple *triple,
                                     const ccs_target_options *options);
extern const char *const ccs__aarch64_triples[];

#endif
