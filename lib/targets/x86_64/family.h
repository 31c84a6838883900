/* What x86-64's files share. Its two conventions have nothing in common but the registers. */
#ifndef CCS_X86_64_FAMILY_H
#define CCS_X86_64_FAMILY_H

#include "targets/x86_64/config.h"
#include "targets/x86_64/quirks.h"
#include "targets/x86_64/rules.h"
#include "targets/x86_64/shape.h"

enum { RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15 };
enum { BANK_X87 = FIRST_FAMILY_BANK };

/* The indices of conventions. */
enum { SYSV, MICROSOFT };

static inline bool is_x87(const ccs_type *type)
{
    return is_float(type) && type->info.value_size == X87_SIZE;
}

/* xmm, ymm or zmm. */
static inline ccs_reg_class vector_class(uint32_t size)
{
    return size <= 16 ? CCS_REG_FLOAT : size <= 32 ? CCS_REG_VECTOR : CCS_REG_WIDE_VECTOR;
}

void ccs__x86_64_split_sysv(const ccs_type *type, struct split *split);
void ccs__x86_64_split_win64(const ccs_type *type, struct split *split);
unsigned ccs__x86_64_classify_sysv(const ccs_target *target, bool is_result,
                                   const struct group *group);
unsigned ccs__x86_64_classify_win64(const ccs_target *target, bool is_result,
                                    const struct group *group);
extern const struct abi ccs__x86_64_sysv_abi;
extern const struct abi ccs__x86_64_win64_abi;

#endif
