/* What MIPS's split, assign and target files share. The alternate role is for the named
 * arguments of a variadic function on o32. */
#ifndef CCS_MIPS_FAMILY_H
#define CCS_MIPS_FAMILY_H

#include "cc/split.h"
#include "targets/mips/config.h"
#include "targets/mips/rules.h"

enum { V0 = 2, A0 = 4, T9 = 25, F12 = 12 };

/* In a part's `target_flags`. Clang 22 keeps a byte offset beside the real slot, and the two can
 * drift apart. The first four are for that. */
enum {
    QUIRK_PADS_BY_OFFSET = 1 << 0, /* it skips a slot when the offset, not the slot, is odd */
    QUIRK_NEVER_PADS = 1 << 1,
    QUIRK_ALIGNS_OFFSET = 1 << 2, /* however it pads, the offset is even after it */
    QUIRK_DRIFTS = 1 << 3,        /* it takes two slots and counts as one */

    QUIRK_BYTES_IN_LAST_SLOT = 1 << 4, /* GCC 12: a complex float or double */
    QUIRK_WORD_ON_STACK = 1 << 5,      /* GCC 12 on n32 widens only to 4 bytes there */
    QUIRK_EVERY_OTHER = 1 << 6,        /* GCC 12: soft float members are returned in v0 and a0 */
    QUIRK_ENDS_FLOATS = 1 << 7         /* GCC 12: an empty argument */
};

/* What target.c gathers into the family. */
void ccs__mips_split(const ccs_type *type, enum role role, struct split *split);
ccs_status ccs__mips_begin(struct state *state);
route ccs__mips_route(const ccs_target *target, enum role role, const ccs_part *group,
                      size_t count);
assign_fn ccs__mips_assign_argument;
assign_fn ccs__mips_assign_result;
analyze_fn ccs__mips_analyze_o32;
analyze_fn ccs__mips_analyze_n;

#endif
