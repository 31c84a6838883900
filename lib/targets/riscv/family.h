/* What RISC-V's files share. */
#ifndef CCS_RISCV_FAMILY_H
#define CCS_RISCV_FAMILY_H

#include "targets/riscv/config.h"
#include "targets/riscv/quirks.h"
#include "targets/riscv/rules.h"
#include "targets/riscv/shape.h"

/* a0 to a7 and fa0 to fa7 have the same numbers. */
enum { ARGUMENTS = 0xff << A0, ODD_ARGUMENTS = 0xaa << A0, RESULTS = 0x3 << A0 };

enum { STACK_ALIGN = 16 };

/* Scalars and aggregates that are wider than 2*XLEN are passed by reference. */
static inline bool is_passed_by_reference(const ccs_target *target, uint64_t size)
{
    return size > 2 * (uint64_t)xlen(target);
}

/* On the stack: the greater of the type's alignment and XLEN, but no more than the stack's. */
static inline uint32_t slot_align(const ccs_target *target, uint32_t align)
{
    return lesser(greater(align, xlen(target)), STACK_ALIGN);
}

void ccs__riscv_split(const ccs_type *type, struct split *split);
void ccs__riscv_split_members(const struct riscv_shape *shape, struct split *split, ccs_rule rule);
unsigned ccs__riscv_classify(const ccs_target *target, unsigned convention, bool is_result,
                             const struct group *group);
extern const struct abi ccs__riscv_abi;

#endif
