/* The rules of MIPS: first those that cut a value, then those that place it, then warnings. They
 * were measured from the compilers, so they cite those and no document. */
#ifndef CCS_MIPS_RULES_H
#define CCS_MIPS_RULES_H

#include "cc/rules.h"

#define BOTH "GCC 12 and Clang 22"

/* clang-format off */
#define MIPS_RULES(RULE)                                                                           \
    RULE(INTEGER, "integer", BOTH,                                                                 \
         "An integer or pointer travels in general registers, widened to their size.")             \
    RULE(FLOAT, "float", NULL, "It is a floating-point value.")                                    \
    RULE(SOFT_FLOAT, "soft-float", BOTH,                                                           \
         "It fits no float register of the ABI, so it travels as an integer does.")                \
    RULE(QUAD, "quad", BOTH, "It travels as two 8-byte halves.")                                   \
    RULE(BLOCK, "block", BOTH, "It travels as the words of its memory image.")                     \
    RULE(DOUBLE_CHUNKS, "double-chunks", BOTH,                                                     \
         "It is cut every 8 bytes, and a part that is a direct double member counts as a float.")  \
    RULE(COMPLEX_PARTS, "complex-parts", BOTH, "Its real and imaginary parts travel apart.")       \
    RULE(COMPLEX_APART, "complex-parts-apart", "Clang 22",                                         \
         "Each part of the complex takes a general register of its own.")                          \
    RULE(FLOAT_MEMBERS, "float-members", BOTH,                                                     \
         "It has only floating members, at most two, so it is returned member by member.")         \
    RULE(EMPTY, "empty", "Clang 22", "It has no size, so nothing travels.")                        \
    RULE(ALIGNED_EMPTY, "aligned-empty", "GCC 12",                                                 \
         "It has no size, so nothing travels, but it is aligned, and on o32 it ends the leading "  \
         "floats.")                                                                                \
    RULE(EMPTY_RESULT, "empty-result", BOTH, "It has no size, so nothing is returned.")            \
    RULE(MEMORY_RESULT, "memory-result", BOTH,                                                     \
         "It has over 16 bytes, or is a record on o32, so it is returned in memory.")              \
                                                                                                   \
    RULE(LEADING_FLOAT, "leading-float", BOTH,                                                     \
         "It is a leading float, so it takes a float register, and its slot's general registers "  \
         "stay unused.")                                                                           \
    RULE(LATE_FLOAT, "late-float", BOTH,                                                           \
         "It is not one of the two floats that may lead the arguments, so it goes where an "       \
         "integer would.")                                                                         \
    RULE(VARIADIC_FLOAT, "variadic-float", BOTH,                                                   \
         "A variadic operand, and on o32 any argument of a variadic function, takes no float "     \
         "register.")                                                                              \
    RULE(SLOTS, "register-slots", BOTH, "It takes the registers of its position.")                 \
    RULE(EVEN_SLOT, "even-slot", BOTH, "It is aligned to two slots, so it starts at an even one.") \
    RULE(ODD_SLOT, "odd-slot", "Clang 22",                                                         \
         "The compiler pads by a count of its own, so it starts at an odd slot despite its "       \
         "alignment.")                                                                             \
    RULE(LAST_SLOT, "complex-in-last-slot", "GCC 12",                                              \
         "From the last register slot on, a complex travels as plain bytes.")                      \
    RULE(SPLIT, "split", BOTH, "It starts in registers and runs on to the stack.")                 \
    RULE(STACK, "stack", BOTH, "It is past the register slots, so it goes on the stack.")          \
    RULE(RESULT_REGISTERS, "result-registers", BOTH,                                               \
         "It is returned in the first result registers of its kind.")                              \
    RULE(RESULT_STRUCT_QUAD, "result-wrapped-quad", BOTH,                                          \
         "It is returned in two registers in a row, unlike a bare 128-bit float.")                 \
    RULE(RESULT_SOFT_PAIR, "result-soft-pair", NULL,                                               \
         "Soft float keeps the spacing of f0 and f2, so it is returned in v0 and a0.")             \
                                                                                                   \
    RULE(WARN_UNNAMED_ALIGNMENT, "unnamed-alignment", "Clang 22",                                  \
         "The compiler's callers and its va_arg pad this operand differently; this is GCC's "      \
         "place.")                                                                                 \
    RULE(WARN_UNNAMED_COMPLEX, "unnamed-complex", "Clang 22",                                      \
         "The compiler's callers pass the parts apart and its va_arg reads them together; this "   \
         "is GCC's place.")                                                                        \
    RULE(WARN_UNNAMED_VECTOR, "unnamed-small-vector", NULL,                                        \
         "The compiler's callers and its va_arg use opposite ends of the slot; this is where a "   \
         "struct would lie.")                                                                      \
    RULE(WARN_LOST_COMPLEX, "lost-complex", "Clang 22",                                            \
         "The compiler does not pass this complex at all; this is GCC's place.")                   \
    RULE(WARN_MOVED_MEMBER, "moved-member", "Clang 22",                                            \
         "The compiler takes the second member from the wrong offset; this is GCC's place.")       \
    RULE(WARN_UNNAMED_FLOAT, "unnamed-float", NULL,                                                \
         "GCC's callers and its va_arg use opposite ends of the register; this is where va_arg "   \
         "reads.")
/* clang-format on */

FAMILY_RULE_IDENTIFIERS(MIPS_RULES);

#endif
