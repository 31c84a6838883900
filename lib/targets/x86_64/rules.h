/* The rules of x86-64: first those that cut a value, then those that place it, then warnings. */
#ifndef CCS_X86_64_RULES_H
#define CCS_X86_64_RULES_H

#include "cc/rules.h"

#define PSABI "x86-64 psABI 3.2.3"
#define MICROSOFT_X64 "Microsoft x64 calling convention"
#define MICROSOFT_ARGUMENTS MICROSOFT_X64 ", Parameter passing"

/* clang-format off */
#define X86_64_RULES(RULE)                                                                         \
    RULE(INTEGER, "integer", NULL, "An integer or pointer travels in general registers.")          \
    RULE(FLOAT, "float", NULL, "A floating-point value travels in an xmm register.")               \
    RULE(VECTOR, "vector", NULL, "It travels whole in one vector register.")                       \
    RULE(X87, "x87", PSABI, "It has the x87 class, which only a result keeps in registers.")       \
    RULE(EIGHTBYTES, "eightbytes", PSABI,                                                          \
         "Each eightbyte that holds an integer has class INTEGER, and any other class SSE.")       \
    RULE(LARGE, "large", PSABI,                                                                    \
         "It has over 16 bytes and fits no vector register, so it has class MEMORY.")              \
    RULE(MEMORY, "memory", PSABI,                                                                  \
         "It has a part that no register takes as it lies, so it has class MEMORY.")               \
    RULE(EMPTY, "empty", NULL, "It has no size, so nothing travels.")                              \
    RULE(ONLY_PADDING, "only-padding", NULL, "It holds only padding, so nothing travels.")         \
    RULE(QUAD_UNION, "quad-union", "Clang",                                                        \
         "It is stored as a __float128, whose low half the compiler passes as an integer.")        \
    RULE(X87_IN_MEMORY, "x87-in-memory", "Clang",                                                  \
         "On Windows the compiler returns nothing on the x87 stack, so it goes in memory.")        \
    RULE(BY_REGISTER_WIDTH, "by-register-width", "Clang",                                          \
         "A vector is returned in as many vector registers as it fills.")                          \
    RULE(AS_INTEGER, "as-integer", MICROSOFT_X64,                                                  \
         "It has the size of an integer, so it travels as one.")                                   \
    RULE(BY_ADDRESS, "by-address", MICROSOFT_X64,                                                  \
         "It does not have 1, 2, 4 or 8 bytes, so it travels by address.")                         \
    RULE(SMALL_BY_ADDRESS, "small-vector-by-address", NULL,                                        \
         "The compiler has no register for this vector, so it travels by address.")                \
    RULE(ONE_LANE, "one-lane", "Clang", "A vector of one lane travels as that lane does.")         \
    RULE(FLEXIBLE, "flexible-array", "Clang",                                                      \
         "It ends in a flexible array, so it travels by address.")                                 \
                                                                                                   \
    RULE(REGISTERS, "next-registers", PSABI, "It takes the next free registers.")                  \
    RULE(STACK, "stack", PSABI, "It is copied to the stack.")                                      \
    RULE(NO_REGISTER_LEFT, "no-register-left", PSABI,                                              \
         "It goes on the stack, and later arguments may still take what is free.")                 \
    RULE(NO_STACK, "padding-takes-no-stack", "GCC",                                                \
         "It holds only padding and finds no register, so nothing travels.")                       \
    RULE(IDLE_SLOT, "idle-slot", "Clang", "It has no size, yet its copy uses up a stack slot.")    \
    RULE(VARIADIC_VECTOR, "variadic-vector-stack", "x86-64 psABI 3.5.7",                           \
         "A variadic function saves only xmm registers, so it goes on the stack.")                 \
    RULE(EIGHTBYTES_APART, "eightbytes-apart", "Clang",                                            \
         "The compiler places each eightbyte alone, on the stack once registers run out.")         \
    RULE(RESULT_REGISTERS, "result-registers", PSABI,                                              \
         "It is returned in the first result registers of its kind.")                              \
    RULE(RESULT_X87, "result-x87", PSABI, "It is returned on top of the x87 stack.")               \
    RULE(SLOT, "register-slot", MICROSOFT_ARGUMENTS,                                               \
         "It takes the register of its position.")                                                 \
    RULE(BOTH_REGISTERS, "variadic-float", MICROSOFT_X64 ", Varargs",                              \
         "In a variadic call it takes both registers of its position.")                            \
    RULE(STACK_SLOT, "stack-slot", MICROSOFT_ARGUMENTS,                                            \
         "It is past the four register slots, so it goes on the stack above the home area.")       \
    RULE(RESULT_SLOT, "result-register", MICROSOFT_X64 ", Return values",                          \
         "It is returned in the result register of its kind.")                                     \
                                                                                                   \
    RULE(WARN_UNNAMED_QUAD_UNION, "unnamed-quad-union", "Clang",                                   \
         "The compiler's va_arg reads two xmm registers; this is where its callers put it.")       \
    RULE(WARN_UNNAMED_MISCOUNT, "unnamed-miscounted", "Clang",                                     \
         "The compiler's callers use other registers for it than its va_arg reads; this is "       \
         "where its callers put it.")                                                              \
    RULE(WARN_LOST_BYTES, "lost-bytes", NULL,                                                      \
         "The compiler may move only the float at the start of an eightbyte, and lose the rest.")  \
    RULE(WARN_OVERALIGNED, "overaligned-argument", "GCC",                                          \
         "A caller with Microsoft's convention aligns it to 16 bytes only; this is where the "     \
         "callee reads it.")                                                                       \
    RULE(WARN_VARIADIC_PADDING, "variadic-padding", NULL,                                          \
         "The compiler's callers and its va_arg disagree on whether it takes a slot; this is "     \
         "what its callers do.")                                                                   \
    RULE(WARN_UNNAMED_VALUE, "unnamed-by-value", "GCC",                                            \
         "The compiler's callers pass the value and its va_arg reads an address; this is what "    \
         "its callers do.")                                                                        \
    RULE(WARN_UNNAMED_ADDRESS, "unnamed-by-address", NULL,                                         \
         "The compiler's callers pass its address and its va_arg may read the value; this is "     \
         "what its callers do.")
/* clang-format on */

FAMILY_RULE_IDENTIFIERS(X86_64_RULES);

#endif
