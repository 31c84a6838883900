/* Where GCC and Clang depart from AAPCS64, and from Apple's and Microsoft's documents. */
#ifndef CCS_AARCH64_QUIRKS_H
#define CCS_AARCH64_QUIRKS_H

#include "cc/split.h"
#include "cc/state.h"

/* clang-format off */
#define AARCH64_QUIRKS(QUIRK)                                                                      \
    /* A vector under 8 bytes is an integer, but one of floats gets no register at all. */         \
    QUIRK(SMALL_VECTORS_BY_MODE, ALL_GCC)                                                          \
    /* Otherwise it is passed in an int, and returned with its lanes spread over v0. */            \
    QUIRK(SMALL_VECTORS_IN_WORD, ALL_CLANG)                                                        \
    /* A vector of one long double takes two v registers and uses up only one. */                  \
    QUIRK(SPREADS_QUAD_VECTOR, ALL_GCC)                                                            \
    /* A vector of one __int128 is returned as that integer. */                                    \
    QUIRK(RETURNS_INT128_LANE, ALL_CLANG)                                                          \
    /* A struct that one complex or vector fills goes by that member's machine mode. */            \
    QUIRK(FOLLOWS_FILLER, ALL_GCC)                                                                 \
    /* A vector of one 64-bit integer has that integer's mode. */                                  \
    QUIRK(LACKS_ONE_LANE_MODE, GCC(EARLIEST, 12))                                                  \
    /* An empty C++ class is passed as one byte, whatever its size. */                             \
    QUIRK(EMPTY_CLASS_IS_BYTE, CLANG(EARLIEST, 21))                                                \
    /* Apple: a _BitInt under 16 bits is packed on the stack only if it has 1 or 8. */             \
    QUIRK(ODD_BITINT_IN_WORD, ALL_CLANG)                                                           \
    /* The declared type of a packed bit-field does not align an argument after all. */            \
    QUIRK(IGNORES_PACKED_BITS, GCC(13, LATEST))                                                    \
    /* A _BitInt is aligned to 8 at most, yet one of 16 bytes is passed as an __int128. */        \
    QUIRK(BITINT_IN_WORDS, CLANG(EARLIEST, 18))                                                    \
    /* How a vector of __bf16 travels depends on an extension that a target does not record. */    \
    QUIRK(BFLOAT_LANES_VARY, CLANG(EARLIEST, 18))                                                  \
    /* Each member of an HFA of __bf16 is placed alone. */                                         \
    QUIRK(BFLOAT_MEMBERS_APART, CLANG(EARLIEST, 20))                                               \
    /* On the stack a packed homogeneous aggregate is aligned as its members would be. */          \
    QUIRK(UNPACKS_HOMOGENEOUS, CLANG(EARLIEST, 17))                                                \
    /* A struct of fixed-length SVE types is an ordinary composite. */                             \
    QUIRK(NO_SCALABLE_RECORDS, CLANG(EARLIEST, 19))
/* clang-format on */

FAMILY_QUIRK_IDENTIFIERS(AARCH64_QUIRKS);

/* In a part's `target_flags`. */
enum {
    MARK_NO_REGISTER = 1 << 0,
    MARK_IN_WORD = 1 << 1,       /* it travels inside an int */
    MARK_ADDRESS_FIRST = 1 << 2, /* Windows: the buffer of a C++ result */
    MARK_VA_ARG_AT_END = 1 << 3  /* va_arg looks at the wrong end of the slot */
};

/* Each cuts a value if a quirk decides how, and returns whether one did. */
bool ccs__aarch64_split_odd_vector(const ccs_type *type, struct split *split);
bool ccs__aarch64_split_odd_aggregate(const ccs_type *type, struct split *split);

/* The alignment by which the standard places a composite, as the compiler counts it. */
uint32_t ccs__aarch64_natural_alignment(const ccs_type *type);

/* Adds marks and warnings to a value that has been cut. */
void ccs__aarch64_note_quirks(const ccs_type *type, struct split *split);

ccs_rule ccs__aarch64_place_in_word(struct state *state, const ccs_part *part);

#endif
