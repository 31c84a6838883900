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

/* Clang 22's GlobalISel, which -O0 uses, aligns a record of one 16-byte member to 16 although it is
 * packed. That moves the later arguments too. */
static bool follows_packed_lone_member(const struct plan *plan, size_t index)
{
    for (size_t i = 0; i <= index && i < plan->prototype->arg_count; i++) {
        const ccs_value *value = plan->slots[i].value;
        if (is_record_kind(kind_of(plan, i)) && value->piece_count == 1 && value->size == 16 &&
            value->pieces->machine_type > CCS_MT_INTEGER && value->pieces->stack_offset % 16)
            return true;
    }
    return false;
}

/* Clang 22 does not round the last aggregate's slot up, and may start the result's buffer in what
 * the callee takes for its own padding. */
static bool ends_in_padded_aggregate(const struct plan *plan)
{
    for (size_t i = 0; i < plan->prototype->arg_count; i++) {
        const ccs_value *value = plan->slots[i].value;
        const ccs_piece *piece = value->pieces;
        if (value->piece_count == 1 && piece->machine_type == CCS_MT_BYTES && piece->size > 8 &&
            piece->size < piece->slot_size &&
            piece->slot_offset + piece->slot_size == plan->call.summary.stack_size)
            return true;
    }
    return false;
}

static const char *find_clang_aapcs64_fault(const struct plan *plan, const struct finding *finding)
{
    const size_t result = plan->prototype->arg_count;
    const bool big_endian = plan->machine->info->big_endian;
    if (!big_endian && finding->trial != TRIAL_LAYOUT &&
        follows_packed_lone_member(plan, finding->value))
        return "packed-lone-member";
    if (finding->trial != TRIAL_CALLER || finding->check != CHECK_PLACE || finding->value != result)
        return NULL;
    if (plan->call.result.pass == CCS_PASS_INDIRECT && ends_in_padded_aggregate(plan))
        return "result-in-padding";
    const bool is_swapped =
        big_endian && kind_of(plan, result) == CCS_ATOMIC && plan->slots[result].size == 16;
    return is_swapped ? "swapped-atomic-result" : NULL;
}

static const char *find_clang_fault(const struct plan *plan, const struct finding *finding)
{
    const ccs_target_info *info = plan->machine->info;
    if (strcmp(info->abi, "o32") == 0 && finding->trial == TRIAL_CALLEE) {
        if (finding->check == CHECK_ADDRESS)
            return "result-address-not-returned";
        if (finding->check == CHECK_PLACE && is_word_after_float_and_double(plan, finding))
            return "word-after-float-and-double";
    }
    return strcmp(info->abi, "aapcs64") == 0 ? find_clang_aapcs64_fault(plan, finding) : NULL;
}

/* GCC 12's va_arg copies such members as ints or __fp16, and alias analysis drops the copy. */
static bool is_copied_as_another_type(const struct plan *plan, size_t index)
{
    if (index < plan->prototype->named_count || index >= plan->prototype->arg_count)
        return false;
    const ccs_kind kind = kind_of(plan, index);
    if ((!is_record_kind(kind) && kind != CCS_COMPLEX) || !plan->slots[index].value->piece_count)
        return false;
    const ccs_piece *piece = plan->slots[index].value->pieces;
    return piece->reg.reg_class == CCS_REG_FLOAT &&
           (piece->machine_type == CCS_MT_VECTOR || piece->size == 2);
}

/* GCC 12 stores what va_arg gives with one sd, into a variable that it aligned to 4. */
static bool has_underaligned_complex_operand(const struct plan *plan)
{
    for (size_t i = plan->prototype->named_count; i < plan->prototype->arg_count; i++)
        if (kind_of(plan, i) == CCS_COMPLEX && plan->slots[i].size == 8 &&
            plan->slots[i].value->align < 4)
            return true;
    return false;
}

/* GCC 12 can read the second register twice when such a record starts at an odd one. */
static bool is_underaligned_pair(const struct plan *plan, size_t index)
{
    if (index >= plan->prototype->named_count || !is_record_kind(kind_of(plan, index)))
        return false;
    const struct slot *slot = &plan->slots[index];
    return slot->size == 16 && underlying(slot->type)->align == 16 && slot->value->align < 16 &&
           slot->value->pieces->reg.reg_class == CCS_REG_GENERAL &&
           slot->value->pieces->reg.number % 2;
}

static const char *find_gcc_fault(const struct plan *plan, const struct finding *finding)
{
    const ccs_target_info *info = plan->machine->info;
    const bool is_misplaced = finding->check == CHECK_PLACE;
    if (finding->trial != TRIAL_CALLEE)
        return NULL;
    if (strcmp(info->family, "aarch64") == 0 && is_misplaced && plan->prototype->variadic &&
        is_copied_as_another_type(plan, finding->value))
        return "aliased-operand";
    if (strcmp(info->family, "mips") != 0 || info->register_size != 8)
        return NULL;
    if (finding->check == CHECK_FINISH && has_underaligned_complex_operand(plan))
        return "misaligned-complex-operand";
    return is_misplaced && is_underaligned_pair(plan, finding->value) ? "underaligned-pair" : NULL;
}

const char *find_fault(const struct plan *plan, const struct finding *finding)
{
    return plan->machine->info->compiler == CCS_COMPILER_GCC ? find_gcc_fault(plan, finding)
                                                             : find_clang_fault(plan, finding);
}
