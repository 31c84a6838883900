#include "targets/mips/rules.h"

#include "base/compiler.h"

static const ccs_rule_info rules[] = {MIPS_RULES(RULE_INFO)};

const struct rule_list ccs__mips_rules = {rules, COUNT_OF(rules)};
