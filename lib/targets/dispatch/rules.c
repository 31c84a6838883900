/* The words for each family's rules. */
#include "cc/rules.h"
#include "code/buffer.h"
#include "targets/families.h"
#include "type/target.h"

#define DECLARE(name) extern const struct rule_list ccs__##name##_rules;
CCS_FAMILIES(DECLARE)

const ccs_rule_info *ccs_rule_describe(const ccs_target *target, ccs_rule rule)
{
#define ADDRESS(name) &ccs__##name##_rules,
    static const struct rule_list *const lists[] = {CCS_FAMILIES(ADDRESS)};
    static const ccs_rule_info common[] = {COMMON_RULES(RULE_INFO)};
    if (!target || rule == RULE_NONE)
        return NULL;
    if (rule <= COUNT_OF(common))
        return &common[rule - 1];
    const struct rule_list *own = lists[target->family_index];
    const size_t index = rule - COUNT_OF(common) - 1;
    return index < own->count ? &own->rules[index] : NULL;
}

static void print_rule(ccs_code *text, const ccs_rule_info *rule)
{
    if (!rule)
        return;
    ccs__code_print(text, "%s%s", text->text_size ? " " : "", rule->text);
    if (rule->clause)
        ccs__code_print(text, " [%s]", rule->clause);
}

ccs_status ccs_reason_text(const ccs_target *target, const ccs_reason *reason, char *text,
                           size_t capacity, size_t *length)
{
    if (!target || !reason || !length || (capacity && !text))
        return CCS_ERR_INVALID;
    const ccs_rule_info *class_rule = ccs_rule_describe(target, reason->class_rule);
    const ccs_rule_info *place_rule = ccs_rule_describe(target, reason->place_rule);
    if ((reason->class_rule && !class_rule) || (reason->place_rule && !place_rule))
        return CCS_ERR_INVALID;
    char nowhere; /* a NULL text would not be measured */
    ccs_code out = {.text = capacity ? text : &nowhere, .text_capacity = capacity};
    print_rule(&out, class_rule);
    if (reason->needed)
        ccs__code_print(&out, " It needs %lu register%s and found %lu free.",
                        (unsigned long)reason->needed, reason->needed == 1 ? "" : "s",
                        (unsigned long)reason->found);
    print_rule(&out, place_rule);
    *length = out.text_size;
    return ccs__code_finish(&out);
}
