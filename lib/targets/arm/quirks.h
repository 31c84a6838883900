/* Where GCC and Clang depart from AAPCS32. */
#ifndef CCS_ARM_QUIRKS_H
#define CCS_ARM_QUIRKS_H

#include "cc/split.h"
#include "cc/state.h"

/* clang-format off */
#define ARM_QUIRKS(QUIRK)                                                                          \
    /* Vectors are left to the back end, which legalises them by the registers that it has. */     \
    QUIRK(LEGALISES_VECTORS, ALL_CLANG)                                                            \
    /* A vector under 4 bytes lies at the low end of its register. */                              \
    QUIRK(SMALL_VECTOR_AT_LOW_END, ALL_GCC)                                                        \
    /* An HFA with an integer machine mode is loaded into a VFP register whole, and a complex of   \
     * 16-bit floats is no HFA. */                                                                 \
    QUIRK(HFA_BY_MODE, ALL_GCC)                                                                    \
    /* An HFA is lowered to the back end member by member, and one of 16-bit floats is none. */    \
    QUIRK(LOWERS_HFA, ALL_CLANG)                                                                   \
    /* An empty struct is aligned as an argument. */                                               \
    QUIRK(ALIGNS_EMPTY, ALL_GCC)                                                                   \
    /* An empty C++ class is passed as one byte, whatever its size; before, as nothing. */         \
    QUIRK(PASSES_EMPTY_CLASS, CLANG(20, LATEST))                                                   \
    /* A wide _BitInt aligns the stack, even if it finds registers. */                             \
    QUIRK(BITINT_ALIGNS_STACK, ALL_CLANG)                                                          \
    /* Big-endian: a 16-bit float lies at the end of its stack word, as an integer does. */        \
    QUIRK(HALF_AT_END, ALL_CLANG)                                                                  \
    /* Big-endian: a variadic callee reads the wrong end of a narrow float's register. */          \
    QUIRK(MISREADS_NARROW, ALL_GCC)                                                                \
    /* Big-endian, unoptimised: a double in core registers can have its words swapped. */          \
    QUIRK(SWAPS_DOUBLE, ALL_CLANG)
/* clang-format on */

FAMILY_QUIRK_IDENTIFIERS(ARM_QUIRKS);

/* In a part's `target_flags`. */
enum { MARK_WHOLE_REGISTER = 1 << 0, MARK_NARROW_VARIADIC = 1 << 1, MARK_ALIGNS_STACK = 1 << 2 };

/* Each cuts a value if a quirk decides how, and returns whether one did. */
bool ccs__arm_split_odd_vector(const ccs_type *type, struct split *split);
bool ccs__arm_split_odd_homogeneous(const ccs_type *type, struct split *split);
bool ccs__arm_split_odd_empty(const ccs_type *type, struct split *split);

/* Adds marks and warnings to a value that has been cut. */
void ccs__arm_note_quirks(const ccs_type *type, struct split *split);

/* Puts a group with MARK_WHOLE_REGISTER in the register at `single`, which is the first s register
 * that it has taken. Returns false if none there holds it. */
bool ccs__arm_load_whole(struct state *state, const struct group *group, unsigned single);

/* Clang's front end turns the vectors that it calls illegal into vectors of ints. */
bool ccs__arm_vector_becomes_ints(const ccs_type *type, bool is_result);

#endif
