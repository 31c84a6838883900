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
         "No FPU holds it, so it travels in general registers.")                                   \
    RULE(QUAD, "quad", BOTH, "A 128-bit float travels as two 8-byte halves.")                      \
    RULE(BLOCK, "block", BOTH, "It travels as the words of its memory image, whatever its size.")  \
    RULE(DOUBLE_CHUNKS, "double-chunks", BOTH,                                                     \
         "Each 8 bytes that are a direct double member take a float register, and the rest "       \
         "general ones.")                                                                          \
    RULE(COMPLEX_PARTS, "complex-parts", BOTH, "Each part of the complex travels alone.")          \
    RULE(COMPLEX_APART, "complex-parts-apart", "Clang 22",                                         \
         "Each part of the complex takes a general register of its own.")                          \
    RULE(FLOAT_MEMBERS, "float-members", BOTH,                                                     \
         "A struct of one or two direct floating members is returned member by member.")           \
    RULE(EMPTY, "empty", "Clang 22", "It has no size, so nothing travels.")                        \
    RULE(ALIGNED_EMPTY, "aligned-empty", "GCC 12",                                                 \
         "It has no size, so nothing travels, but it is aligned, and on o32 it ends the leading "  \
         "floats.")                                                                                \
    RULE(EMPTY_RESULT, "empty-result", BOTH, "It has no size, so nothing is returned.")            \
    RULE(MEMORY_RESULT, "memory-result", BOTH,                                                     \
         "No register returns over 16 bytes, or a record on o32, so the address of a buffer is "   \
         "the first argument, and comes back in v0.")                                              \
                                                                                                   \
    RULE(LEADING_FLOAT, "leading-float", BOTH,                                                     \
         "It is one of the first two arguments and follows only floats, so it takes a float "      \
         "register, and uses up the general ones of its slot.")                                    \
    RULE(LATE_FLOAT, "late-float", BOTH,                                                           \
         "Only the first two arguments, while all are floats, take float registers, so it goes "   \
         "where an integer would.")                                                                \
    RULE(VARIADIC_FLOAT, "variadic-float", BOTH,                                                   \
         "A variadic operand, and on o32 any argument of a variadic function, takes no float "     \
         "register.")                                                                              \
    RULE(SLOTS, "register-slots", BOTH, "It takes the registers of the next argument slots.")      \
    RULE(EVEN_SLOT, "even-slot", BOTH, "Its alignment makes it skip a slot.")                      \
    RULE(ODD_SLOT, "odd-slot", "Clang 22",                                                         \
         "The compiler pads by a count of its own, so it starts at an odd slot despite its "       \
         "alignment.")                                                                             \
    RULE(LAST_SLOT, "complex-in-last-slot", "GCC 12",                                              \
         "From the last register slot on, a complex travels as plain bytes.")                      \
    RULE(SPLIT, "split", BOTH, "It starts in registers and runs on to the stack.")                 \
    RULE(STACK, "stack", BOTH, "No register slot is left, so it goes on the stack.")               \
    RULE(RESULT_REGISTERS, "result-registers", BOTH,                                               \
         "It is returned from v0 on, or in f0 and f2.")                                            \
    RULE(RESULT_STRUCT_QUAD, "result-wrapped-quad", BOTH,                                          \
         "Inside a struct, a 128-bit float is returned in two registers in a row.")                \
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
         "The compiler takes the second member from the wrong offset; this is GCC's place.")
/* clang-format on */

FAMILY_RULE_IDENTIFIERS(MIPS_RULES);

#endif
