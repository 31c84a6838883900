/* Registers and sets of them. */
#ifndef CCSTATE_REGISTER_H
#define CCSTATE_REGISTER_H

#include "target.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum ccs_reg_class {
    CCS_REG_NONE = 0,
    CCS_REG_GENERAL, /* AArch64 x, ARM r, MIPS $, RISC-V x, x86-64 rax to r15 */
    CCS_REG_FLOAT,   /* AArch64 v, ARM s, MIPS f, RISC-V f, x86-64 xmm */
    CCS_REG_DOUBLE,  /* ARM d, which overlays two s */
    CCS_REG_VECTOR, /* ARM q, which overlays two d; MIPS w and x86-64 ymm, which extend f and xmm */
    CCS_REG_SCALABLE,    /* AArch64 z, which extends v */
    CCS_REG_PREDICATE,   /* AArch64 p */
    CCS_REG_WIDE_VECTOR, /* x86-64 zmm, which extends ymm */
    CCS_REG_X87          /* st, numbered from the top of its stack */
} ccs_reg_class;

/* All zero is no register. */
typedef struct ccs_reg {
    uint8_t reg_class; /* a ccs_reg_class */
    uint8_t number;    /* as instructions encode it; AArch64's sp is 31 */
} ccs_reg;

typedef struct ccs_reg_info {
    char name[16]; /* as the ABI calls it, with no $: "x0", "d1", "a4", "sp" */
    uint32_t size; /* if `scalable`, as it is at 128 bits. An even MIPS f holds 8 in any FPU mode */
    int32_t dwarf; /* -1 if it has no number */
    bool scalable;
    uint64_t reserved[2];
} ccs_reg_info;

/* CCS_ERR_INVALID if the family has no such register. Numbers in a class run from 0 with no gap. */
CCS_API ccs_status ccs_reg_describe(const ccs_target *target, ccs_reg reg, ccs_reg_info *info);

/* Steps to the family's next register, by class and then number; start from no register. Returns
 * false, with no register, after the last. */
CCS_API bool ccs_reg_next(const ccs_target *target, ccs_reg *reg);

/* Whether writing one changes the other, as s1 and d0 on ARM. */
CCS_API bool ccs_reg_overlaps(const ccs_target *target, ccs_reg first, ccs_reg second);

/* All zero is the empty set. Sets of one target may be combined word by word. */
typedef struct ccs_regset {
    uint64_t words[4];
} ccs_regset;

/* Whether any of the register is in the set. */
CCS_API bool ccs_regset_overlaps(const ccs_target *target, const ccs_regset *set, ccs_reg reg);

/* CCS_ERR_INVALID if the family has no such register. */
CCS_API ccs_status ccs_regset_add(const ccs_target *target, ccs_regset *set, ccs_reg reg);

/* How many registers of the class ccs_regset_overlaps would accept. */
CCS_API size_t ccs_regset_count(const ccs_target *target, const ccs_regset *set,
                                ccs_reg_class reg_class);

#ifdef __cplusplus
}
#endif

#endif
