/* Where GCC and Clang depart from the System V psABI, and from Microsoft's x64 convention. */
#ifndef CCS_X86_64_QUIRKS_H
#define CCS_X86_64_QUIRKS_H

#include "cc/split.h"
#include "cc/state.h"

/* clang-format off */
#define X86_64_QUIRKS(QUIRK)                                                                       \
    /* Types are classified by their machine modes. So a vector of one float has none; a union's   \
     * bit-field, or one that is a whole integer, must be aligned; an array repeats the classes of \
     * its first element; and one of no elements counts if it starts inside an eightbyte. */       \
    QUIRK(CLASSIFIES_BY_MODE, ALL_GCC)                                                             \
    /* A complex of 16-bit floats inside an eightbyte also claims 2 bytes of the next, if its      \
     * record reaches that. An array of them then moves no more of it. */                          \
    QUIRK(COMPLEX_HALF_SPILLS, ALL_GCC)                                                            \
    /* A member is unaligned if it misses its whole type's alignment, and not only a scalar's. */  \
    QUIRK(CHECKS_MEMBER_ALIGNMENT, ALL_CLANG)                                                      \
    /* That alignment is a typedef's, so that a scalar can lie across two eightbytes. */           \
    QUIRK(CHECKS_TYPEDEF_ALIGNMENT, CLANG(EARLIEST, 18))                                           \
    /* va_arg takes from the stack a record of which nothing travels. */                           \
    QUIRK(VA_ARG_COUNTS_EMPTY, CLANG(EARLIEST, 18))                                                \
    /* va_arg takes a value's only register for its first eightbyte, even if that is padding. */   \
    QUIRK(VA_ARG_MISSES_PADDING, CLANG(EARLIEST, 19))                                              \
    /* A zero-width bit-field inside an eightbyte is INTEGER. */                                   \
    QUIRK(ZERO_WIDTH_IS_INTEGER, GCC(EARLIEST, 11))                                                \
    /* A struct with a flexible array member is MEMORY, and on Windows goes by address. */         \
    QUIRK(FLEXIBLE_IS_MEMORY, ALL_CLANG)                                                           \
    /* A struct with no size but a flexible array aligns the stack. */                             \
    QUIRK(FLEXIBLE_ALIGNS_STACK, ALL_GCC)                                                          \
    /* A record that holds only padding takes no stack and no result buffer. */                    \
    QUIRK(PADDING_TAKES_NO_MEMORY, ALL_GCC)                                                        \
    /* A vector that has no class is left to the back end, which returns it in xmm registers. */   \
    QUIRK(LEGALISES_VECTORS, ALL_CLANG)                                                            \
    /* A variadic function takes no ymm or zmm argument, even a named one. */                      \
    QUIRK(VARIADIC_LACKS_WIDE_VECTORS, ALL_CLANG)                                                  \
    /* An SSE eightbyte is passed as the floats that storage.h finds in it. So bytes can be lost,  \
     * and a union that is stored as a __float128 starts in a general register. */                 \
    QUIRK(PASSES_STORED_FLOATS, ALL_CLANG)                                                         \
    /* A _BitInt or a transparent union under 4 bytes is widened, but only in a register. */       \
    QUIRK(WIDENS_IN_REGISTERS, ALL_CLANG)                                                          \
    /* The front end keeps a count of registers, from which the back end can drift. */             \
    QUIRK(COUNTS_APART, ALL_CLANG)                                                                 \
    /* An __int128 that lacks a register is split between r9 and the stack, and aligned to 8. */   \
    QUIRK(SPLITS_INT128, CLANG(EARLIEST, 17))                                                      \
    /* An __int128 that lacks a register uses up r9. */                                            \
    QUIRK(INT128_SKIPS_R9, CLANG(18, 19))                                                          \
    /* An __int128 for which the front end counts two registers is two integers from there on. */  \
    QUIRK(HALVES_INT128, CLANG(EARLIEST, 21))                                                      \
    /* A __float128 has class MEMORY, though alone the back end gives it an xmm register. */       \
    QUIRK(FLOAT128_IS_MEMORY, CLANG(EARLIEST, 17))                                                 \
    /* The back end packs lanes that are 80-bit floats, and gives lanes of 16 bytes a register     \
     * each. */                                                                                    \
    QUIRK(SCATTERS_LONG_LANES, ALL_CLANG)                                                          \
    /* An array of over 16 bytes has no class, so its union can still take a ymm register. */      \
    QUIRK(IGNORES_LONG_ARRAYS, ALL_CLANG)                                                          \
    /* On Windows the back end returns no value in st0, even with sysv_abi. */                     \
    QUIRK(WINDOWS_LACKS_X87_RESULTS, ALL_CLANG)                                                    \
    /* On Windows a caller aligns its stack arguments to 16 at most, unlike a sysv_abi callee. */  \
    QUIRK(WINDOWS_CAPS_STACK_ALIGN, ALL_GCC)                                                       \
    /* va_arg expects by address what the default convention passes so, whatever its function's. */\
    QUIRK(VA_ARG_BY_DEFAULT_ABI, ALL_GCC)                                                          \
    /* Windows: a 16-bit float, and a __float128 result, take an xmm register. */                  \
    QUIRK(ALL_FLOATS_IN_XMM, ALL_CLANG)                                                            \
    /* Windows: a __float128 argument takes no slot, but an xmm register by System V's rules. */   \
    QUIRK(FLOAT128_HAS_NO_SLOT, CLANG(EARLIEST, 20))                                               \
    /* Windows: a _BitInt of 16 bytes is returned in memory, unlike an __int128. */                \
    QUIRK(RETURNS_BITINT_IN_MEMORY, ALL_CLANG)                                                     \
    /* Windows: a named float of a variadic function is also in the general register. */           \
    QUIRK(COPIES_NAMED_FLOATS, ALL_CLANG)
/* clang-format on */

FAMILY_QUIRK_IDENTIFIERS(X86_64_QUIRKS);

/* In a part's `target_flags`. */
enum {
    MARK_MEMORY = 1 << 0,          /* a block of class MEMORY, though it would fit two registers */
    MARK_NO_STACK = 1 << 1,        /* without its registers it is not passed */
    MARK_NARROW_ON_STACK = 1 << 2, /* it is widened only in a register */

    /* The values from which QUIRK_COUNTS_APART can matter. */
    MARK_UNCOUNTED = 1 << 3,
    MARK_COUNTED_AS_SSE = 1 << 4,
    MARK_INT128 = 1 << 5,
    MARKS_OF_MISCOUNTS = MARK_UNCOUNTED | MARK_COUNTED_AS_SSE | MARK_INT128,
    MARK_FLOATS_AS_VECTOR = 1 << 6 /* an eightbyte of it is a vector, which a stack slot widens */
};

static inline bool is_unclassified_float128(const ccs_type *type)
{
    return type->info.kind == CCS_FLOAT128 && has_quirk(type->target, QUIRK_FLOAT128_IS_MEMORY);
}

/* Each cuts a value if a quirk decides how, and returns whether one did. */
bool ccs__x86_64_split_odd_memory(const ccs_type *type, struct split *split);
bool ccs__x86_64_split_odd_win64(const ccs_type *type, struct split *split);

/* Adds marks and warnings to a value that has been cut. */
void ccs__x86_64_note_quirks(const ccs_type *type, struct split *split);
void ccs__x86_64_note_win64_quirks(const ccs_type *type, struct split *split);

/* Places a System V argument that has one of MARKS_OF_MISCOUNTS, or comes after one. */
ccs_rule ccs__x86_64_place_by_own_count(struct state *state, const struct group *group);

/* Places an argument of which nothing travels, though it bears on later ones: one with
 * MARK_NO_STACK, or a struct with no size but a flexible array. */
ccs_rule ccs__x86_64_place_empty(struct state *state, const struct group *group);

/* Whether Clang's front end finds registers for it, which it then counts as taken. */
bool ccs__x86_64_count_in(struct state *state, const struct group *group);

#endif
