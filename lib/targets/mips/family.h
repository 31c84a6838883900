/* What MIPS's files share. Its rules look only at direct members, so its types have no shape. */
#ifndef CCS_MIPS_FAMILY_H
#define CCS_MIPS_FAMILY_H

#include "targets/mips/config.h"
#include "targets/mips/quirks.h"
#include "targets/mips/rules.h"

enum { V0 = 2, A0 = 4, T9 = 25, F12 = 12 };
enum { O32_SLOT = 4, N_SLOT = 8, QUAD = 16 };

/* The indices of conventions. */
enum { STANDARD, O32_VARIADIC_FUNCTION };

static inline uint32_t slot_size(const ccs_type *type)
{
    return type->target->info.register_size;
}

/* Whether a struct's member is a double that fills a slot of n32 or n64. */
bool ccs__mips_is_double_chunk(const ccs_field *field);

void ccs__mips_split(const ccs_type *type, struct split *split);
unsigned ccs__mips_classify(const ccs_target *target, unsigned convention, bool is_result,
                            const struct group *group);
extern const struct abi ccs__mips_o32_abi;
extern const struct abi ccs__mips_n_abi;

#endif
