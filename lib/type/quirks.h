/* Quirks: where a compiler departs from an ABI document, or settles what one leaves open. A table
 * row is QUIRK(NAME, VERSIONS...), and a rule asks has_quirk(target, QUIRK_NAME). This table has
 * those that several families share; each family has another in its quirks.h. */
#ifndef CCS_TYPE_QUIRKS_H
#define CCS_TYPE_QUIRKS_H

#include "type/target.h"

enum { EARLIEST = 1, LATEST = UINT8_MAX };

#define GCC(first, last) .gcc = {first, last}
#define CLANG(first, last) .clang = {first, last}
#define ALL_GCC GCC(EARLIEST, LATEST)
#define ALL_CLANG CLANG(EARLIEST, LATEST)

/* clang-format off */
#define COMMON_QUIRKS(QUIRK)                                                                       \
    /* _Atomic makes a type of its own, which is padded to a power of two, has no members and is   \
     * never widened. Otherwise it is a qualifier that can only raise the alignment. */            \
    QUIRK(ATOMIC_IS_DISTINCT, ALL_CLANG)                                                           \
    /* A vector may have any number of lanes, and is padded to a power of two. */                  \
    QUIRK(PADS_ODD_LANES, ALL_CLANG)                                                               \
    /* A bit-field is aligned as its attribute asks before its bits are fitted in a unit. */       \
    QUIRK(ALIGNS_BITS_FIRST, ALL_GCC)                                                              \
    /* Under ms_struct, packing leaves bit-fields aligned, a union's bit-field fills its type and \
     * aligns nothing, and no typedef lowers the alignment of a scalar member. */                  \
    QUIRK(MS_STRUCT_BY_SIZE, ALL_CLANG)                                                            \
    /* A record that holds only padding is not passed, and is no member of an HFA. */              \
    QUIRK(IGNORES_PADDING, ALL_CLANG)                                                              \
    /* A packed bit-field's declared type counts in a record's natural alignment. */               \
    QUIRK(COUNTS_PACKED_BITS, ALL_GCC)                                                             \
    /* An HFA cannot mix __bf16 with the other 16-bit floats. */                                   \
    QUIRK(BFLOAT_IS_DISTINCT, ALL_GCC)                                                             \
    /* An array of _Atomic elements is aligned as one of the plain type. */                        \
    QUIRK(ATOMIC_AFTER_ARRAY, GCC(EARLIEST, 14))                                                   \
    /* A _BitInt fills the first bytes of its storage, which on a big-endian target are not those  \
     * of an integer of that size. */                                                              \
    QUIRK(BITINT_IN_FIRST_BYTES, CLANG(EARLIEST, 18))                                              \
    /* A zero-width bit-field is a member, so that its struct is no HFA. */                        \
    QUIRK(COUNTS_ZERO_WIDTH, GCC(EARLIEST, 11), CLANG(EARLIEST, 14))                               \
    /* An empty member of an HFA reaches the back end. */                                          \
    QUIRK(LOWERS_EMPTY_MEMBERS, CLANG(EARLIEST, 18))
/* clang-format on */

#define QUIRK_IDENTIFIER(name, ...) QUIRK_##name,
#define QUIRK_ROW(name, ...) {__VA_ARGS__},

enum { COMMON_QUIRKS(QUIRK_IDENTIFIER) FIRST_FAMILY_QUIRK };

#define FAMILY_QUIRK_IDENTIFIERS(QUIRKS)                                                           \
    enum { QUIRKS##_BEFORE = FIRST_FAMILY_QUIRK - 1, QUIRKS(QUIRK_IDENTIFIER) QUIRKS##_END };      \
    _Static_assert(QUIRKS##_END <= 64, "a target has one word of quirks")

/* The first and last major versions of each compiler that have it. */
struct quirk {
    uint8_t gcc[2];
    uint8_t clang[2];
};

/* Sets `target->quirks`, from the common table and the family's. */
void ccs__choose_quirks(ccs_target *target, const struct quirk *table, size_t count);

static inline bool has_quirk(const ccs_target *target, unsigned quirk)
{
    return target->quirks >> quirk & 1;
}

#endif
