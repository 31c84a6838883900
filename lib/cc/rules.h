/* The rules that every family shares; a family numbers its own after them. Only a rule's name lasts
 * from one release to the next. Each row is RULE(identifier, name, clause, text). */
#ifndef CCS_CC_RULES_H
#define CCS_CC_RULES_H

#include <ccstate/reason.h>

/* clang-format off */
#define COMMON_RULES(RULE)                                                                         \
    RULE(VOID, "void", NULL, "There is no result.")                                                \
    RULE(NONTRIVIAL, "not-trivially-copyable", NULL,                                               \
         "It is non-trivial for the purposes of calls, so it travels by address.")                 \
    RULE(MICROSOFT_OBJECT, "microsoft-class-result", NULL,                                         \
         "It is not like a C struct, so Microsoft's C++ ABI returns it in memory.")                \
    RULE(MICROSOFT_METHOD, "microsoft-method-result", NULL,                                        \
         "It is a member function's result, so Microsoft's C++ ABI returns it in memory.")         \
    RULE(NO_RESULT_REGISTER, "no-result-register", NULL,                                           \
         "It finds no result registers, so the caller passes the address of a buffer.")            \
    RULE(AFTER_THIS, "result-address-after-this", NULL,                                            \
         "The address of its buffer follows `this`, as the second argument.")                      \
    RULE(PART_BY_PART, "part-by-part", NULL,                                                       \
         "Its first parts take the registers that are left, and the rest go on the stack.")        \
    RULE(WARN_UNNAMED_TRANSPARENT, "unnamed-transparent-union", NULL,                              \
         "The compiler's callers pass the first member and its va_arg reads a union; this is "     \
         "the first member's place.")                                                              \
    RULE(WARN_ALIGNED_TYPEDEF, "aligned-typedef", NULL,                                            \
         "The compiler's callees count the alignment that a typedef or _Atomic gives, and its "    \
         "callers do not; this is the plain type's place.")                                        \
    RULE(PRIVATE, "private-convention", NULL, "The backend chose its place.")
/* clang-format on */

#define RULE_IDENTIFIER(identifier, name, clause, text) RULE_##identifier,
#define RULE_INFO(identifier, name, clause, text) {name, text, clause},

enum { RULE_NONE, COMMON_RULES(RULE_IDENTIFIER) FIRST_FAMILY_RULE };

#define FAMILY_RULE_IDENTIFIERS(RULES)                                                             \
    enum { RULES##_BEFORE = FIRST_FAMILY_RULE - 1, RULES(RULE_IDENTIFIER) }

struct rule_list {
    const ccs_rule_info *rules;
    size_t count;
};

#endif
