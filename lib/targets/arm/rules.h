/* The rules of ARM: first those that cut a value, then those that place it, then warnings. */
#ifndef CCS_ARM_RULES_H
#define CCS_ARM_RULES_H

#include "cc/rules.h"

/* clang-format off */
#define ARM_RULES(RULE)                                                                            \
    RULE(INTEGER, "integer", "AAPCS32 B.2",                                                        \
         "An integer or pointer travels in core registers, widened to a word if it is narrower.")  \
    RULE(SOFT_FLOAT, "base-standard", "AAPCS32 The Standard Variants",                             \
         "Soft float and variadic functions use the base standard, where floats and vectors "      \
         "travel in core registers.")                                                              \
    RULE(FLOAT, "float", NULL, "A floating-point value travels in a VFP register.")                \
    RULE(SHORT_VECTOR, "short-vector", NULL,                                                       \
         "A vector of 8 or 16 bytes travels in a VFP register.")                                   \
    RULE(HOMOGENEOUS, "homogeneous-aggregate", NULL,                                               \
         "It is homogeneous, so each member needs a VFP register of its own.")                     \
    RULE(COMPOSITE, "composite", "AAPCS32 B.4", "It travels as the words of its memory image.")    \
    RULE(HALF_AGGREGATE, "half-aggregate", "Clang 22",                                             \
         "An aggregate of 16-bit floats is never homogeneous, so it travels as words.")            \
    RULE(COMPLEX_HALF, "complex-half", "GCC 12",                                                   \
         "A complex of 16-bit floats is not homogeneous, so it travels as words.")                 \
    RULE(WHOLE_REGISTER, "whole-register", "GCC 12",                                               \
         "It is homogeneous but aligned to its size, so it is loaded into a VFP register whole.")  \
    RULE(EMPTY, "empty", NULL, "It has no size, so nothing travels.")                              \
    RULE(ALIGNED_EMPTY, "aligned-empty", "GCC 12",                                                 \
         "It has no size, so nothing travels, but its alignment still moves later arguments.")     \
    RULE(ONLY_PADDING, "only-padding", "Clang 22",                                                 \
         "It has no named member with a size, so nothing travels.")                                \
    RULE(BY_LANE, "lane-by-lane", "Clang 22",                                                      \
         "Without NEON each lane of a vector travels as a value of its own.")                      \
    RULE(BY_MEMBER, "member-by-member", "Clang 22",                                                \
         "It is homogeneous but holds an empty array or an odd vector, so each member travels as " \
         "a value of its own.")                                                                    \
    RULE(BY_QUADWORD, "quadword-by-quadword", "Clang 22",                                          \
         "Each 16 bytes of a wide vector travel as a vector of their own.")                        \
    RULE(SPREAD_LANES, "spread-lanes", "Clang 22",                                                 \
         "A vector under 8 bytes is returned with its lanes spread over 8 bytes.")                 \
    RULE(VECTOR_BY_ADDRESS, "vector-by-address", "Clang 22",                                       \
         "A vector over 16 bytes with 16-bit floats or an odd lane count travels by address.")     \
    RULE(MEMORY_RESULT, "memory-result", "AAPCS32 Result Return, A.4",                             \
         "It is a composite over 4 bytes or a vector over 16, so it is returned in memory.")       \
                                                                                                   \
    RULE(VFP_REGISTERS, "vfp-registers", "AAPCS32 C.1.vfp",                                        \
         "It takes the lowest free VFP registers.")                                                \
    RULE(BACK_FILL, "back-fill", "AAPCS32 C.1.vfp",                                                \
         "It back-fills a gap that an earlier argument left.")                                     \
    RULE(VFP_STACK, "vfp-stack", "AAPCS32 C.2.vfp",                                                \
         "It finds no run of VFP registers, so it goes on the stack, and no later argument may "   \
         "use a VFP register.")                                                                    \
    RULE(EVEN_REGISTER, "even-register", "AAPCS32 C.3",                                            \
         "It is aligned to 8, so it starts at an even register.")                                  \
    RULE(CORE_REGISTERS, "core-registers", "AAPCS32 C.4", "It takes the next core registers.")     \
    RULE(SPLIT, "split", "AAPCS32 C.5",                                                            \
         "The stack is still empty, so it starts in core registers and runs on to the stack.")     \
    RULE(STACK, "stack", "AAPCS32 C.6 to C.8",                                                     \
         "It goes on the stack, and no later argument may use a core register.")                   \
    RULE(RESULT_REGISTERS, "result-registers", "AAPCS32 Result Return",                            \
         "It is returned in the first registers of its kind.")                                     \
                                                                                                   \
    RULE(WARN_HALF_RESULT, "half-aggregate-result", "GCC 12",                                      \
         "The compiler's callers and callees disagree on a result of several 16-bit floats; this " \
         "is the document's place.")                                                               \
    RULE(WARN_VARIADIC_NARROW, "variadic-narrow", "GCC 12",                                        \
         "A variadic callee that saves this register reads its other end; this is the "            \
         "document's place.")                                                                      \
    RULE(WARN_UNNAMED_EMPTY, "unnamed-aligned-empty", "GCC 12",                                    \
         "The compiler's callers align this empty operand and its va_arg does not; this is the "   \
         "document's place.")                                                                      \
    RULE(WARN_UNNAMED_VECTOR, "unnamed-small-vector", "Clang 22",                                  \
         "The compiler's va_arg reads the other end of the word; this is the document's place.")   \
    RULE(WARN_UNNAMED_LANES, "unnamed-lanes", "Clang 22",                                          \
         "The compiler's callers pass a word for each lane and its va_arg reads them packed; "     \
         "this is the document's place.")                                                          \
    RULE(WARN_SWAPPED_DOUBLE, "swapped-double", "Clang 22",                                        \
         "Without optimisation the compiler's callers can swap the words of this double; this is " \
         "the document's place.")
/* clang-format on */

FAMILY_RULE_IDENTIFIERS(ARM_RULES);

#endif
