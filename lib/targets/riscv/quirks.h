/* Where GCC and Clang depart from the RISC-V psABI, or settle what it leaves open. */
#ifndef CCS_RISCV_QUIRKS_H
#define CCS_RISCV_QUIRKS_H

#include "cc/split.h"
#include "cc/state.h"
#include "targets/riscv/config.h"
#include "targets/riscv/shape.h"

/* clang-format off */
#define RISCV_QUIRKS(QUIRK)                                                                        \
    /* An array of empty structs, or in C one of no elements, keeps its struct from being          \
     * flattened. So does an empty union, where padding is not ignored. */                         \
    QUIRK(EMPTY_ARRAYS_COUNT, ALL_GCC)                                                             \
    /* A struct that has the machine mode of a real or complex number travels as that number. */   \
    QUIRK(FOLLOWS_FLOAT_MODE, ALL_GCC)                                                             \
    /* A typedef or _Atomic changes the alignment of a record argument. */                         \
    QUIRK(HEEDS_RECORD_TYPEDEF, ALL_GCC)                                                           \
    /* An empty argument aligns the stack. */                                                      \
    QUIRK(EMPTY_ALIGNS_STACK, ALL_GCC)                                                             \
    /* Two members are not flattened if a field after a zero-width one completes them. */          \
    QUIRK(ZERO_WIDTH_PARTS_PAIR, ALL_CLANG)                                                        \
    /* A struct of one complex integer is flattened, if a real of that size would be. */           \
    QUIRK(FLATTENS_COMPLEX_INTEGER, ALL_CLANG)                                                     \
    /* A flattened bit-field is loaded as its declared type, and the next member after that. */    \
    QUIRK(LOADS_DECLARED_TYPE, ALL_CLANG)                                                          \
    /* A struct with no size but a flexible array takes a register or a slot, for nothing. */      \
    QUIRK(FLEXIBLE_TAKES_WORD, ALL_CLANG)                                                          \
    /* A _BitInt of two registers is aligned as one integer of that size, but not by va_arg. */    \
    QUIRK(BITINT_AS_WHOLE_INTEGER, ALL_CLANG)                                                      \
    /* A transparent union is returned as its first member, and so widened. */                     \
    QUIRK(TRANSPARENT_RESULTS, ALL_CLANG)                                                          \
    /* A 16-bit float is flattened only as a part of a complex number. */                          \
    QUIRK(HALF_IS_NOT_FLATTENED, CLANG(EARLIEST, 16))                                              \
    /* An array of empty classes is ignored while flattening, and a class of such is not empty. */ \
    QUIRK(FLATTENS_CLASSES_AS_C, CLANG(EARLIEST, 16))                                              \
    /* Flattening skips the base classes, and so loses their members. */                           \
    QUIRK(SKIPS_BASES, CLANG(EARLIEST, 14))                                                        \
    /* A record that holds only padding is not passed, though it has a size. */                    \
    QUIRK(DROPS_SIZED_EMPTY, CLANG(EARLIEST, 18))                                                  \
    /* An integer on the stack is not widened. */                                                  \
    QUIRK(NO_WIDENING_ON_STACK, CLANG(EARLIEST, 15))                                               \
    /* An unsigned _BitInt of 4 bytes is sign-extended from its own last bit. */                   \
    QUIRK(SIGN_EXTENDS_BITINT, CLANG(EARLIEST, 21))
/* clang-format on */

FAMILY_QUIRK_IDENTIFIERS(RISCV_QUIRKS);

/* In a part's `target_flags`. */
enum {
    MARK_INTEGER_PAIR = 1 << 0, /* two integers that are flattened */
    MARK_HIDES_REAL = 1 << 1, /* an integer that holds some of a real; any next part is the rest */
    MARK_IDLE_WORD = 1 << 2,  /* a part of no size that takes a register or a slot */
    MARK_MISCOUNTED = 1 << 3  /* a real that Clang's front end counts among the general registers */
};

void ccs__riscv_align_as_written(const ccs_type *type, struct split *split);
bool ccs__riscv_is_ignored(const ccs_type *type);
bool ccs__riscv_refuses_flattening(const ccs_type *type);

/* How many bytes Clang loads for a flattened member, and from where for the second of two. */
static inline uint32_t loaded_size(const struct flat_member *member)
{
    const uint32_t declared = (uint32_t)member->type->info.size;
    return is_float(member->type) ? declared : lesser(declared, xlen(member->type->target));
}

uint64_t ccs__riscv_loaded_offset(const struct riscv_shape *shape);

/* Changes the parts of a flattened value, or gives some to one that the psABI does not flatten. */
void ccs__riscv_correct_flattening(const ccs_type *type, struct split *split);

/* Adds marks and warnings to a value that is not flattened. */
void ccs__riscv_note_quirks(const ccs_type *type, struct split *split);

/* An argument of no size has a part only if it moves later ones. */
ccs_rule ccs__riscv_place_empty(struct state *state, const struct group *group);

#endif
