/* From a new type to its plans: split, pre-analysis and class. */
#include "cc/plan.h"

#include "cc/preanalysis.h"
#include "cc/split.h"

static bool is_f128(const ccs_type *type)
{
    return is_float(type) && type->info.value_size == 16;
}

static ccs_origin origin_of(const ccs_type *type)
{
    type = unqualified(type);
    if (is_float(type))
        return is_f128(type) ? CCS_ORIGIN_F128 : CCS_ORIGIN_FLOAT;
    if (type->info.kind == CCS_VECTOR || type->info.kind == CCS_SCALABLE)
        return is_float(type->info.element) ? CCS_ORIGIN_FLOAT_VECTOR : CCS_ORIGIN_INTEGER_VECTOR;
    if (type->info.kind == CCS_STRUCT && type->info.count == 1 &&
        is_f128(unqualified(type->info.fields[0].type)))
        return CCS_ORIGIN_F128_STRUCT;
    return CCS_ORIGIN_OTHER;
}

static bool lacks_promotion(ccs_kind kind)
{
    return kind == CCS_FP16 || kind == CCS_FLOAT || kind == CCS_ATOMIC ||
           (kind >= CCS_BOOL && kind <= CCS_USHORT);
}

static void split_type(const ccs_type *type, unsigned convention, enum use use, struct split *split)
{
    const ccs_target *target = type->target;
    const ccs_type *passed = passed_type(type, use >= USE_RESULT);
    const ccs_type *classified = classified_type(passed);
    memset(split, 0, offsetof(struct split, parts));
    split->type = passed;
    split->is_transparent = passed != type;
    split->use = use;
    split->convention = convention;
    split->origin = origin_of(passed);
    split->align = classified->info.align;
    target->family->split(classified, split);

    /* A short union and a short integer lie at opposite ends of a big-endian slot. */
    if (split->is_transparent && use == USE_UNNAMED && target->info.big_endian &&
        type->info.size < target->info.register_size)
        split->warning = RULE_WARN_UNNAMED_TRANSPARENT;
}

static bool is_by_address(const struct split *split)
{
    return split->count && (split->parts->flags & CCS_PART_ADDRESS);
}

static void describe_value(ccs_value *value, const ccs_type *type, const struct split *split)
{
    value->size = type->info.size;
    value->align = type->info.align;
    value->scalable = type->info.scalable;
    value->flags = origin_flags(split->origin, is_result(split), is_unnamed(split));
    value->warning = split->warning;
    if (is_by_address(split)) {
        value->pass = CCS_PASS_INDIRECT;
        if (!is_result(split) && !type->traits.is_nontrivial)
            value->copy = CCS_COPY_CALLER;
    } else if (split->count && split->parts->size) {
        value->pass = CCS_PASS_DIRECT;
    }
}

static void join_parts(ccs_part *parts, const struct split *split, uint32_t flags)
{
    ccs_part *part = parts;
    for (const ccs_part *cut = split->parts; cut != split->parts + split->count; cut++, part++) {
        *part = *cut;
        part->flags |= flags | CCS_PART_JOINED;
    }
    part[-1].flags &= ~(uint32_t)CCS_PART_JOINED;
}

static void repeat_part(ccs_part *parts, const struct split *split, uint32_t flags)
{
    for (uint32_t i = 0; i < split->copies; i++) {
        parts[i] = *split->parts;
        parts[i].offset = i * parts->size;
        parts[i].flags |= flags;
        /* Only the value's first part carries its alignment. */
        parts[i].align = i ? lesser(parts->size, parts->align) : parts->align;
    }
}

static void add_parts(struct plan *plan, ccs_part *parts, const struct split *split)
{
    const ccs_target *target = split->type->target;
    const ccs_value *value = &plan->value;
    const bool is_hidden = is_result(split) && value->pass == CCS_PASS_INDIRECT;
    const uint32_t flags = is_hidden ? CCS_PART_HIDDEN_RESULT : value->flags;
    if (split->copies)
        repeat_part(parts, split, flags);
    else
        join_parts(parts, split, flags);
    const bool is_one_group = split->copies < 2;
    const bool is_whole = is_one_group && value->pass == CCS_PASS_DIRECT;
    /* A hidden result pointer is an argument. */
    ccs__make_group(&plan->group, target, split->convention, is_result(split) && !is_hidden, parts,
                    split->count, is_whole ? value->size : 0);
    if (needs_banned_register(target, &plan->group))
        plan->status = CCS_ERR_UNSUPPORTED;
    if (!is_one_group || is_hidden || plan->status)
        plan->group.form = FORM_NO_GROUP;
}

static size_t size_of_plan(uint32_t part_count)
{
    return sizeof(struct plan) + part_count * sizeof(ccs_part);
}

static bool is_same_value(const ccs_value *first, const ccs_value *second)
{
    return first->size == second->size && first->align == second->align &&
           first->pass == second->pass && first->copy == second->copy &&
           first->scalable == second->scalable && first->flags == second->flags &&
           first->warning == second->warning;
}

/* The rest of a group follows from these. */
static bool is_same_plan(const void *item, const void *key)
{
    const struct plan *first = item, *second = key;
    return is_same_value(&first->value, &second->value) && first->rule == second->rule &&
           first->part_count == second->part_count && first->status == second->status &&
           first->origin == second->origin && first->group.class == second->group.class &&
           first->group.count == second->group.count &&
           !memcmp(first + 1, second + 1, first->part_count * sizeof(ccs_part));
}

/* Gives a new plan up for an equal one, as most records have. NULL without memory. */
static const struct plan *share_plan(struct plan *plan, ccs_types *types)
{
    const uint64_t hash = add_to_hash(plan->value.size << 16 | plan->rule, plan->value.flags);
    struct catalog **link = look_up(&types->plans, hash, plan, is_same_plan);
    if (!*link)
        return add_to_catalog(link, hash, plan, &types->arena) ? plan : NULL;
    give_back(&types->arena, plan, size_of_plan(plan->part_count));
    return (*link)->item;
}

/* NULL without memory. */
static const struct plan *make_plan(const ccs_type *type, const struct split *split,
                                    ccs_types *types)
{
    ccs_status status = split->status;
    if (CCS_UNLIKELY(type->info.size >= STACK_LIMIT) && !status && !is_by_address(split))
        status = CCS_ERR_TOO_LARGE;
    const uint32_t count = status ? 0 : split->copies ? split->copies : split->count;
    struct plan *plan = take_bytes(&types->arena, size_of_plan(count));
    if (!plan)
        return NULL;
    clear_memory(plan, sizeof *plan);
    if (status == CCS_OK)
        describe_value(&plan->value, type, split);
    plan->group.form = FORM_NO_GROUP;
    plan->rule = split->rule;
    plan->status = (uint8_t)status;
    plan->origin = (uint8_t)split->origin;
    plan->part_count = count;
    if (count)
        add_parts(plan, (ccs_part *)(plan + 1), split);
    return is_record(type) ? share_plan(plan, types) : plan;
}

/* Whether the plan that came from `first` also serves for `second`, of another convention. */
static bool can_share(const struct plan *plan, const struct split *first,
                      const struct split *second)
{
    if (first->count != second->count || first->copies != second->copies ||
        first->rule != second->rule || first->warning != second->warning ||
        first->status != second->status || first->origin != second->origin ||
        memcmp(first->parts, second->parts, first->count * sizeof(ccs_part)) != 0)
        return false;
    const ccs_target *target = first->type->target;
    const bool is_returned = is_result(first) && plan->value.pass != CCS_PASS_INDIRECT;
    return !plan->part_count ||
           plan->group.class ==
               target->family->classify(target, second->convention, is_returned, &plan->group);
}

/* The plan of a use that needs no family to judge it; otherwise NULL. */
static const struct plan *plain_plan(const ccs_type *type, enum use use)
{
    static const struct plan bad_type = {.group.form = FORM_NO_GROUP, .status = CCS_ERR_BAD_TYPE};
    static const struct plan not_promoted = {.group.form = FORM_NO_GROUP,
                                             .status = CCS_ERR_NOT_PROMOTED};
    static const struct plan nothing = {
        .value.align = 1, .group.form = FORM_NO_GROUP, .rule = RULE_VOID};
    const ccs_kind kind = type->bare->info.kind;
    if (kind == CCS_VOID)
        return use >= USE_RESULT ? &nothing : &bad_type;
    if (kind == CCS_ARRAY)
        return &bad_type;
    return use == USE_UNNAMED && lacks_promotion(kind) ? &not_promoted : NULL;
}

/* Sets the plan of each convention; returns false without memory. */
static bool plan_use(ccs_type *type, enum use use, ccs_types *types)
{
    const struct plan *plan = plain_plan(type, use), *second_plan = plan;
    if (!plan) {
        struct split split, second;
        split_type(type, 0, use, &split);
        plan = second_plan = make_plan(type, &split, types);
        if (plan && type->target->convention_count > 1) {
            split_type(type, 1, use, &second);
            if (!can_share(plan, &split, &second))
                second_plan = make_plan(type, &second, types);
        }
    }
    type->plans[plan_index(0, use)] = plan;
    type->plans[plan_index(1, use)] = second_plan;
    return second_plan != NULL;
}

/* Returns false without memory. */
static bool find_shape(ccs_type *type, struct arena *arena)
{
    const ccs_target *target = type->target;
    if (!target->family->shape)
        return true;
    const bool is_qualifier = type->info.kind == CCS_ATOMIC && !is_distinct_atomic(type);
    type->shape = is_qualifier || type->info.kind == CCS_ALIGNED
                      ? type->info.element->shape
                      : target->family->shape(type, arena);
    return type->shape != NULL;
}

CCS_FLATTEN ccs_status ccs__classify(ccs_type *type, ccs_types *types)
{
    if (!find_shape(type, &types->arena) || !plan_use(type, USE_NAMED, types) ||
        !plan_use(type, USE_UNNAMED, types) || !plan_use(type, USE_RESULT, types))
        return CCS_ERR_NO_MEMORY;
    if (type->target->model.microsoft_classes && is_record(type->bare))
        return plan_use(type, USE_METHOD_RESULT, types) ? CCS_OK : CCS_ERR_NO_MEMORY;
    for (unsigned i = 0; i < CONVENTION_LIMIT; i++)
        type->plans[plan_index(i, USE_METHOD_RESULT)] = type->plans[plan_index(i, USE_RESULT)];
    return CCS_OK;
}
