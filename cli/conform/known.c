#include "known.h"

#include <ccstate/reason.h>

#include <string.h>

/* Where caller and callee disagree on one argument, they do on those after it too. */
static void excuse_from(const struct plan *plan, size_t index, const char *name,
                        struct excuses *excuses)
{
    do
        excuses->values[index++] = true;
    while (index < plan->prototype->arg_count);
    /* The script spoils the stack arguments, which may then lie on the caller's own result. */
    excuses->values[plan->prototype->arg_count] |= plan->call.summary.stack_size != 0;
    excuses->name = excuses->name ? excuses->name : name;
    excuses->derailing = true;
}

bool find_excuses(const struct plan *plan, struct excuses *excuses)
{
    for (size_t i = 0; i <= plan->prototype->arg_count; i++) {
        const ccs_rule_info *warning =
            ccs_rule_describe(plan->machine->target, plan->slots[i].value->warning);
        if (warning)
            excuse_from(plan, i, warning->name, excuses);
    }
    return excuses->name != NULL;
}

static ccs_kind kind_of(const struct plan *plan, size_t index)
{
    return underlying(plan->slots[index].type)->kind;
}

/* Clang 22's fast instruction selector, which o32 uses at -O0, forgets that the double skipped a1.
 */
static bool is_word_after_float_and_double(const struct plan *plan, const struct finding *finding)
{
    return plan->prototype->arg_count == 3 && finding->value == 2 && plan->slots[2].size <= 4 &&
           plan->call.args[0].pieces->reg.reg_class == CCS_REG_FLOAT && plan->slots[0].size == 4 &&
           plan->call.args[1].pieces->reg.reg_class == CCS_REG_FLOAT && plan->slots[1].size == 8;
}

const char *find_fault(const struct plan *plan, const struct finding *finding)
{
    const ccs_target_info *info = plan->machine->info;
    const size_t result = plan->prototype->arg_count;
    if (info->compiler != CCS_COMPILER_CLANG)
        return NULL;
    if (strcmp(info->abi, "o32") == 0 && finding->trial == TRIAL_CALLEE) {
        if (finding->check == CHECK_ADDRESS)
            return "result-address-not-returned";
        if (finding->check == CHECK_PLACE && is_word_after_float_and_double(plan, finding))
            return "word-after-float-and-double";
    }
    if (strcmp(info->abi, "aapcs64") == 0 && info->big_endian && finding->trial == TRIAL_CALLER &&
        finding->check == CHECK_PLACE && finding->value == result &&
        kind_of(plan, result) == CCS_ATOMIC && plan->slots[result].size == 16)
        return "swapped-atomic-result";
    return NULL;
}
