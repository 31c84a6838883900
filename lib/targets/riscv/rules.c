#include "targets/riscv/rules.h"

#include "base/compiler.h"

static const ccs_rule_info rules[] = {RISCV_RULES(RULE_INFO)};

const struct rule_list ccs__riscv_rules = {rules, COUNT_OF(rules)};
