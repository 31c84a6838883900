/* The rules of RISC-V: first those that cut a value, then those that place it, then warnings. */
#ifndef CCS_RISCV_RULES_H
#define CCS_RISCV_RULES_H

#include "cc/rules.h"

#define INTEGER_CONVENTION "RISC-V psABI, Integer Calling Convention"
#define FLOAT_CONVENTION "RISC-V psABI, Hardware Floating-Point Calling Convention"

/* clang-format off */
#define RISCV_RULES(RULE)                                                                          \
    RULE(INTEGER, "integer", NULL, "An integer or pointer travels in general registers.")          \
    RULE(FLOAT, "float", FLOAT_CONVENTION,                                                         \
         "It is no wider than the ABI's float registers, so it may take one if it is named.")      \
    RULE(SOFT_FLOAT, "soft-float", INTEGER_CONVENTION,                                             \
         "It fits no float register of the ABI, so it travels as an integer does.")                \
    RULE(REALS, "flattened-reals", FLOAT_CONVENTION,                                               \
         "It flattens to reals alone, at most two, which travel apart.")                           \
    RULE(REAL_AND_INTEGER, "flattened-real-and-integer", FLOAT_CONVENTION,                         \
         "It flattens to one real and one integer, which travel apart.")                           \
    RULE(AGGREGATE, "aggregate", INTEGER_CONVENTION,                                               \
         "It is not flattened and fits two registers, so it travels as it lies in memory.")        \
    RULE(BY_REFERENCE, "by-address", INTEGER_CONVENTION,                                           \
         "It is wider than two registers, so it travels by address.")                              \
    RULE(EMPTY, "empty", INTEGER_CONVENTION, "It has no size, so nothing travels.")                \
    RULE(ONLY_PADDING, "only-padding", "Clang", "It holds only padding, so nothing travels.")      \
    RULE(FILLED_BY_MEMBER, "filled-by-member", "GCC",                                              \
         "One real or complex member fills it, so it travels as that member does.")                \
    RULE(COMPLEX_INTEGER, "flattened-complex-integer", "Clang",                                    \
         "It holds just a complex integer, whose two parts travel apart.")                         \
    RULE(REAL_IN_BIT_FIELD, "real-in-bit-field", "Clang",                                          \
         "Its bit-field is loaded as the declared type, which holds some or all of its real.")     \
                                                                                                   \
    RULE(FLOAT_REGISTERS, "float-registers", FLOAT_CONVENTION,                                     \
         "It takes the next float registers.")                                                     \
    RULE(MEMBER_REGISTERS, "member-registers", FLOAT_CONVENTION,                                   \
         "Each member takes the next register of its kind.")                                       \
    RULE(AS_INTEGERS, "no-register-left", FLOAT_CONVENTION,                                        \
         "The integer convention places it instead.")                                              \
    RULE(GENERAL_REGISTERS, "general-registers", INTEGER_CONVENTION,                               \
         "It takes the next general registers.")                                                   \
    RULE(ALIGNED_PAIR, "even-pair", INTEGER_CONVENTION,                                            \
         "It is variadic and aligned to two registers, so it starts at an even one.")              \
    RULE(SPLIT, "split", INTEGER_CONVENTION,                                                       \
         "Its first half takes the last register, and the rest goes on the stack.")                \
    RULE(STACK, "stack", INTEGER_CONVENTION, "It goes on the stack.")                              \
    RULE(IDLE_WORD, "idle-word", "Clang",                                                          \
         "It ends in a flexible array, so it uses up a register or a slot.")                       \
    RULE(RESULT_REGISTERS, "result-registers", INTEGER_CONVENTION,                                 \
         "It is returned as it would be passed if it were the first argument.")                    \
                                                                                                   \
    RULE(WARN_LOST_MEMBER, "flattened-member-lost", "Clang",                                       \
         "The compiler loads a flattened member from past its place, and may lose it or write "    \
         "beyond the struct.")                                                                     \
    RULE(WARN_UNNAMED_BITINT, "unnamed-bitint", "Clang",                                           \
         "The compiler's callers align it to 16 bytes and its va_arg to 8; this is what its "      \
         "callers do.")                                                                            \
    RULE(WARN_EMPTY_OPERAND, "unnamed-empty-record", NULL,                                         \
         "The compiler's callers give this empty operand room and its va_arg does not; this is "   \
         "what its callers do.")
/* clang-format on */

FAMILY_RULE_IDENTIFIERS(RISCV_RULES);

#endif
