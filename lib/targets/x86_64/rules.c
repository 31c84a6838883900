#include "targets/x86_64/rules.h"

#include "base/compiler.h"

static const ccs_rule_info rules[] = {X86_64_RULES(RULE_INFO)};

const struct rule_list ccs__x86_64_rules = {rules, COUNT_OF(rules)};
