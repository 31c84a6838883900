/* What the triple and the flags chose for an x86-64 target. */
#ifndef CCS_X86_64_CONFIG_H
#define CCS_X86_64_CONFIG_H

#include "type/target.h"

struct x86_64_config {
    uint8_t long_double_bits; /* 64, 80 or 128 */
    bool is_ms_abi;           /* the default convention is Microsoft's */
    bool is_msvc;             /* so are the layout of records and the C++ ABI */
    bool has_ms_bitfields;
    bool has_x87;
    bool has_red_zone;
    bool is_freebsd;
};

static inline const struct x86_64_config *x86_64_config(const ccs_target *target)
{
    return (const void *)&target->config;
}

struct triple;

/* Fills in the target's `info` and `config`. CCS_ERR_UNKNOWN_TRIPLE for another family's triple. */
ccs_status ccs__x86_64_read_options(ccs_target *target, const struct triple *triple,
                                    const ccs_target_options *options);
extern const char *const ccs__x86_64_triples[];

#endif
