/* Where GCC and Clang differ on MIPS. What both do is in split.c and assign.c. */
#ifndef CCS_MIPS_QUIRKS_H
#define CCS_MIPS_QUIRKS_H

#include "cc/split.h"
#include "cc/state.h"

/* clang-format off */
#define MIPS_QUIRKS(QUIRK)                                                                         \
    /* Padding follows a byte offset that is kept beside the real slot, and can drift from it. */  \
    QUIRK(PADS_BY_OFFSET, ALL_CLANG)                                                               \
    /* A record is aligned as its typedef says; for other types only callees heed the typedef. */  \
    QUIRK(HEEDS_TYPEDEF, ALL_GCC)                                                                  \
    /* An empty argument is aligned, and on o32 ends the leading floats. */                        \
    QUIRK(COUNTS_EMPTY, ALL_GCC)                                                                   \
    /* An n32 pointer is not widened, and a _BitInt is extended from its own top bit. */           \
    QUIRK(WIDENS_LESS, ALL_CLANG)                                                                  \
    /* On n32 an integer on the stack is widened only to 4 bytes. */                               \
    QUIRK(WIDENS_TO_WORD_ON_STACK, ALL_GCC)                                                        \
    /* The parts of a small complex never share a register. */                                     \
    QUIRK(COMPLEX_APART, ALL_CLANG)                                                                \
    /* From the last register slot on, a complex float or double is plain bytes. */                \
    QUIRK(COMPLEX_BYTES_IN_LAST_SLOT, ALL_GCC)                                                     \
    /* Short vectors of floats, short vector results and softened members of a result lie at the   \
     * low end of a register. */                                                                   \
    QUIRK(FLOATS_AT_LOW_END, ALL_GCC)                                                              \
    /* The float members of a result are laid out again, without their own attributes. */          \
    QUIRK(RELAYS_RESULT, ALL_CLANG)                                                                \
    /* With soft float, a struct of one f128 is returned as a bare one is. */                      \
    QUIRK(UNWRAPS_SOFT_QUAD, ALL_CLANG)                                                            \
    /* With -msingle-float the leading floats take f12 and f13. */                                 \
    QUIRK(SINGLES_IN_A_ROW, ALL_GCC)                                                               \
    /* A member of no size takes the slot from a double at the same offset. */                     \
    QUIRK(EMPTY_HIDES_DOUBLE, GCC(EARLIEST, 11))
/* clang-format on */

FAMILY_QUIRK_IDENTIFIERS(MIPS_QUIRKS);

/* In a part's `target_flags`. The first four are for QUIRK_PADS_BY_OFFSET. */
enum {
    MARK_PADS_BY_OFFSET = 1 << 0, /* it skips a slot when the offset, not the slot, is odd */
    MARK_NEVER_PADS = 1 << 1,
    MARK_ALIGNS_OFFSET = 1 << 2, /* however it pads, the offset is even after it */
    MARK_DRIFTS = 1 << 3,        /* it takes two slots and counts as one */

    MARK_BYTES_IN_LAST_SLOT = 1 << 4,
    MARK_WORD_ON_STACK = 1 << 5,
    MARK_EVERY_OTHER = 1 << 6, /* soft float members are returned in v0 and a0 */
    MARK_ENDS_FLOATS = 1 << 7
};

/* Sets the alignment of an argument that is still to be cut. */
void ccs__mips_align_as_written(const ccs_type *type, struct split *split);

/* Adds marks and warnings to an argument that has been cut. */
void ccs__mips_note_quirks(const ccs_type *type, struct split *split);

/* Whether the compiler takes the second of a result's two float members from the wrong offset. */
bool ccs__mips_moves_second_member(const ccs_type *type);

#endif
