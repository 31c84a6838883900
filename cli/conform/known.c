#include "known.h"

#include <ccstate/reason.h>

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
    excuses->may_crash = true;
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
