/* What the triple and the flags chose for a RISC-V target. */
#ifndef CCS_RISCV_CONFIG_H
#define CCS_RISCV_CONFIG_H

#include "type/target.h"

/* In bytes, XLEN is the `register_size` of the target's info, and FLEN its `float_size`. */
struct riscv_config {
    uint8_t abi_flen;   /* the widest float that travels in a float register; 0 if none does */
    bool checks_labels; /* the ISA has landing pads and code uses them, so t2 holds their labels */
};

static inline const struct riscv_config *riscv_config(const ccs_target *target)
{
    return (const void *)&target->config;
}

static inline uint32_t xlen(const ccs_target *target)
{
    return target->info.register_size;
}

static inline uint32_t abi_flen(const ccs_target *target)
{
    return riscv_config(target)->abi_flen;
}

/* The numbers of general registers. Float registers 8 to 27 have the same roles as these. */
enum { ZERO, RA, SP, GP, TP, T0, T1, T2, S0, S1, A0, A1, A7 = 17, S2, S11 = 27, T3, T4, T5, T6 };

struct triple;

/* Fills in the target's `info` and `config`. CCS_ERR_UNKNOWN_TRIPLE for another family's triple. */
ccs_status ccs__riscv_read_options(ccs_target *target, const struct triple *triple,
                                   const ccs_target_options *options);
extern const char *const ccs__riscv_triples[];

#endif
