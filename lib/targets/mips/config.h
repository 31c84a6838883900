/* What the triple and the flags chose for a MIPS target. */
#ifndef CCS_MIPS_CONFIG_H
#define CCS_MIPS_CONFIG_H

#include "type/target.h"

enum mips_abi { MIPS_O32, MIPS_N32, MIPS_N64 };

/* The width of float registers that o32 code assumes. It moves no value between registers. */
enum mips_fp_mode { MIPS_FP32, MIPS_FPXX, MIPS_FP64 };

struct mips_config {
    uint8_t abi;      /* an enum mips_abi */
    uint8_t fp_mode;  /* an enum mips_fp_mode */
    bool is_mips1;    /* loads have a delay slot, and there is no ldc1 */
    bool is_release6; /* some instructions are gone or encoded anew */
    bool abicalls;    /* t9 holds the callee's address */
};

static inline const struct mips_config *mips_config(const ccs_target *target)
{
    return (const void *)&target->config;
}

static inline bool is_o32(const ccs_target *target)
{
    return target->info.register_size == 4;
}

struct triple;

/* Fills in the target's `info` and `config`. CCS_ERR_UNKNOWN_TRIPLE for another family's triple. */
ccs_status ccs__mips_read_options(ccs_target *target, const struct triple *triple,
                                  const ccs_target_options *options);
extern const char *const ccs__mips_triples[];

#endif
