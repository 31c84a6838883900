/* The rules of AArch64: first those that cut a value, then those that place it, then warnings. */
#ifndef CCS_AARCH64_RULES_H
#define CCS_AARCH64_RULES_H

#include "cc/rules.h"

#define APPLE_ARGUMENTS                                                                            \
    "Writing ARM64 code for Apple platforms, Pass arguments to functions correctly"
#define APPLE_VARIADIC "Writing ARM64 code for Apple platforms, variadic functions"
#define WINDOWS_VARIADIC "Windows ARM64 ABI conventions, Addendum: Variadic functions"

/* clang-format off */
#define AARCH64_RULES(RULE)                                                                        \
    RULE(INTEGER, "integer", NULL, "An integer or pointer travels in general registers.")          \
    RULE(FLOAT, "float", NULL, "A floating-point value travels in a v register.")                  \
    RULE(SHORT_VECTOR, "short-vector", NULL,                                                       \
         "A vector of 8 or 16 bytes travels in a v register.")                                     \
    RULE(HOMOGENEOUS, "homogeneous-aggregate", "AAPCS64 B.3",                                      \
         "It is homogeneous, so each member needs a v register of its own.")                       \
    RULE(COMPOSITE, "small-composite", "AAPCS64 B.5",                                              \
         "It is not homogeneous and has at most 16 bytes, so it travels as 8-byte words.")         \
    RULE(BY_ADDRESS, "large-composite", "AAPCS64 B.4",                                             \
         "It is not homogeneous and has over 16 bytes, so it travels by address.")                 \
    RULE(PURE_SCALABLE, "pure-scalable", "AAPCS64 B.1",                                            \
         "It is a pure scalable type, so each vector in it needs a register of its own.")          \
    RULE(SCALABLE_BY_ADDRESS, "scalable-by-address", "AAPCS64 C.8",                                \
         "A scalable value that is unnamed, or finds too few z or p registers, travels by "        \
         "address.")                                                                               \
    RULE(EMPTY, "empty", NULL, "It has no size, so nothing travels.")                              \
    RULE(ONLY_PADDING, "only-padding", "Clang 22",                                                 \
         "It has no named member with a size, so nothing travels.")                                \
    RULE(SMALL_VECTOR, "small-vector", NULL,                                                       \
         "It is no short vector of 8 bytes, so it travels as an integer does.")                    \
    RULE(SMALL_FLOAT_VECTOR, "small-float-vector", "GCC 12",                                       \
         "A vector of floats under 8 bytes gets no register of either kind.")                      \
    RULE(SPREAD_LANES, "spread-lanes", "Clang 22",                                                 \
         "A vector under 8 bytes is returned with its lanes spread over the low half of v0.")      \
    RULE(BY_MEMBER, "member-by-member", "Clang 20",                                                \
         "Each __bf16 of the aggregate is placed as an argument of its own.")                      \
    RULE(FILLED_BY_MEMBER, "filled-by-member", "GCC 12",                                           \
         "One complex or vector member fills it, so it travels as that member does.")              \
    RULE(VARIADIC_AS_INTEGER, "variadic-as-integer", WINDOWS_VARIADIC,                             \
         "It goes to a variadic function, so it travels as an integer does.")                      \
                                                                                                   \
    RULE(FLOAT_REGISTER, "float-register", "AAPCS64 C.1", "It takes the next v register.")         \
    RULE(FLOAT_REGISTERS, "float-registers", "AAPCS64 C.2",                                        \
         "Its members take the next v registers.")                                                 \
    RULE(FLOAT_STACK, "float-stack", "AAPCS64 C.3 to C.6",                                         \
         "It goes on the stack, and no later argument may use a v register.")                      \
    RULE(SCALABLE_REGISTERS, "scalable-registers", "AAPCS64 C.7",                                  \
         "It takes the next scalable registers.")                                                  \
    RULE(GENERAL_REGISTER, "general-register", "AAPCS64 C.9", "It takes the next x register.")     \
    RULE(EVEN_PAIR, "even-pair", "AAPCS64 C.10",                                                   \
         "It is aligned to 16, so it starts at an even register.")                                 \
    RULE(GENERAL_REGISTERS, "general-registers", "AAPCS64 C.11, C.12",                             \
         "It takes the next x registers.")                                                         \
    RULE(GENERAL_STACK, "general-stack", "AAPCS64 C.13 to C.17",                                   \
         "It goes on the stack, and no later argument may use an x register.")                     \
    RULE(PACKED_STACK, "packed-stack", APPLE_ARGUMENTS,                                            \
         "It takes only its own size and alignment on the stack.")                                 \
    RULE(VARIADIC_STACK, "variadic-stack", APPLE_VARIADIC,                                         \
         "It matches `...`, so it goes on the stack, in 8-byte slots.")                            \
    RULE(VARIADIC_SPLIT, "variadic-split", WINDOWS_VARIADIC,                                       \
         "It starts in the last x register and runs on to the stack.")                             \
    RULE(RESULT_REGISTERS, "result-registers", "AAPCS64 Result return",                            \
         "It is returned where it would go as the only argument.")                                 \
    RULE(RESULT_ADDRESS, "result-address", "AAPCS64 Result return",                                \
         "The address of its buffer goes in x8, which no argument uses.")                          \
    RULE(RESULT_ADDRESS_FIRST, "result-address-first",                                             \
         "Windows ARM64 ABI conventions, Return values",                                           \
         "The address of its buffer is the first argument, and comes back in x0.")                 \
                                                                                                   \
    RULE(WARN_SMALL_VECTOR, "unnamed-small-vector", NULL,                                          \
         "The compiler's callers and its va_arg disagree on a vector under 8 bytes; this is the "  \
         "place of a 4-byte composite.")                                                           \
    RULE(WARN_UNNAMED_BITINT, "unnamed-bitint", "Clang 18",                                        \
         "The caller aligns this operand to 16 bytes, and va_arg may look for it at 8.")           \
    RULE(WARN_QUAD_VECTOR, "quad-vector", "GCC 12",                                                \
         "The compiler spreads one long double lane over two v registers, and gives the second "   \
         "to the next argument too; this is the document's place.")                                \
    RULE(WARN_ALIGNED_HOMOGENEOUS, "unnamed-aligned-aggregate", "Clang 22",                        \
         "The compiler's callers and its va_arg align this aggregate differently; this is the "    \
         "document's place.")                                                                      \
    RULE(WARN_WINDOWS_OPERAND, "unnamed-windows-operand", "Clang 22",                              \
         "The compiler's callers and its va_arg disagree on this operand; this is the "            \
         "document's place.")                                                                      \
    RULE(WARN_UNNAMED_PACKED_BITS, "unnamed-packed-bits", "GCC 12",                                \
         "The compiler's va_arg looks for it in an even register and its callers take the next; "  \
         "this is the document's place.")
/* clang-format on */

FAMILY_RULE_IDENTIFIERS(AARCH64_RULES);

#endif
