/* Variadic callees, from the va_list of the target's family. */
#include "cc/varargs.h"

#include "cc/family.h"
#include "targets/families.h"
#include "type/target.h"

#define DECLARE(name) va_model_fn ccs__##name##_va_model;
#define LIST(name) ccs__##name##_va_model,
CCS_FAMILIES(DECLARE)
static va_model_fn *const families[] = {CCS_FAMILIES(LIST)};

static const struct va_model *model_of(const ccs_target *target)
{
    return families[target->family_index](target);
}

ccs_status ccs_va_list_describe(const ccs_target *target, ccs_va_list *list)
{
    if (!target || !list)
        return CCS_ERR_INVALID;
    *list = model_of(target)->list;
    return CCS_OK;
}

static ccs_status enter(const ccs_target *target, const ccs_summary *summary,
                        struct va_entry *entry)
{
    if (!target || !summary || !(summary->flags & CCS_VARIADIC))
        return CCS_ERR_INVALID;
    if (summary->named_stack_size > INT32_MAX - target->info.register_size)
        return CCS_ERR_TOO_LARGE;
    /* A function of the other x86-64 convention has a va_list of another type. */
    if (abi_for(target, summary->convention) != target->abi)
        return CCS_ERR_CONVENTION;
    const struct va_model *model = model_of(target);
    *entry = (struct va_entry){0};
    return model->enter(target, model, summary, entry);
}

ccs_status ccs_va_save_area(const ccs_target *target, const ccs_summary *summary, ccs_va_area *area,
                            ccs_va_save *saves, size_t save_capacity)
{
    if (!area || (save_capacity && !saves))
        return CCS_ERR_INVALID;
    struct va_entry entry;
    const ccs_status status = enter(target, summary, &entry);
    if (status != CCS_OK)
        return status;
    *area = entry.area;
    if (area->save_count > save_capacity)
        return CCS_ERR_NO_ROOM;
    for (size_t i = 0; i < area->save_count; i++)
        saves[i] = entry.saves[i];
    return CCS_OK;
}

ccs_status ccs_va_start(const ccs_target *target, const ccs_summary *summary, ccs_va_value *values,
                        size_t value_capacity)
{
    if (value_capacity && !values)
        return CCS_ERR_INVALID;
    struct va_entry entry;
    const ccs_status status = enter(target, summary, &entry);
    if (status != CCS_OK)
        return status;
    const size_t count = model_of(target)->list.field_count;
    if (count > value_capacity)
        return CCS_ERR_NO_ROOM;
    for (size_t i = 0; i < count; i++)
        values[i] = entry.start[i];
    return CCS_OK;
}

ccs_status ccs_va_arg(const ccs_target *target, const ccs_type *type, ccs_va_plan *plan,
                      ccs_va_step *steps, size_t step_capacity)
{
    if (!target || !type || !plan || (step_capacity && !steps))
        return CCS_ERR_INVALID;
    struct va_program program = {0};
    const ccs_status status =
        model_of(target)->fetch(target, &(struct va_operand){.type = type}, &program);
    if (status != CCS_OK)
        return status;
    *plan = program.plan;
    if (plan->step_count > step_capacity)
        return CCS_ERR_NO_ROOM;
    for (size_t i = 0; i < plan->step_count; i++)
        steps[i] = program.steps[i];
    return CCS_OK;
}

static ccs_status fetch(const ccs_target *target, const struct va_operand *operand,
                        ccs_va_plan *plan, ccs_va_instruction *instructions, size_t capacity)
{
    if (!plan || (capacity && !instructions))
        return CCS_ERR_INVALID;
    const struct va_model *model = model_of(target);
    struct va_program program = {0};
    const ccs_status status = model->fetch(target, operand, &program);
    if (status != CCS_OK)
        return status;
    program.is_realigned = operand->type && program.align > operand->type->bare->info.align;
    *plan = program.plan;
    plan->step_count = ccs__va_write_ssa(target, model, &program, instructions, capacity);
    return plan->step_count > capacity ? CCS_ERR_NO_ROOM : CCS_OK;
}

ccs_status ccs_va_fetch(const ccs_target *target, const ccs_type *type, ccs_va_plan *plan,
                        ccs_va_instruction *instructions, size_t capacity)
{
    if (!target || !type)
        return CCS_ERR_INVALID;
    return fetch(target, &(struct va_operand){.type = type}, plan, instructions, capacity);
}

ccs_status ccs_va_fetch_lowered(const ccs_target *target, const ccs_lowered *operand,
                                ccs_va_plan *plan, ccs_va_instruction *instructions,
                                size_t capacity)
{
    if (!target)
        return CCS_ERR_INVALID;
    struct va_operand copy;
    const bool is_contiguous = model_of(target)->list.field_count == 1;
    const ccs_status status = ccs__va_take_lowered(target, operand, is_contiguous, &copy);
    return status == CCS_OK ? fetch(target, &copy, plan, instructions, capacity) : status;
}
