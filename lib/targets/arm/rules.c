#include "targets/arm/rules.h"

#include "base/compiler.h"

static const ccs_rule_info rules[] = {ARM_RULES(RULE_INFO)};

const struct rule_list ccs__arm_rules = {rules, COUNT_OF(rules)};
