#include "targets/aarch64/rules.h"

#include "base/compiler.h"

static const ccs_rule_info rules[] = {AARCH64_RULES(RULE_INFO)};

const struct rule_list ccs__aarch64_rules = {rules, COUNT_OF(rules)};
