#include "cc/split.h"

#include <string.h>

ccs_part *ccs__add_part(struct split *split, ccs_machine_type type, uint32_t offset, uint32_t size)
{
    ccs_part *part = &split->parts[split->count++];
    *part = (ccs_part){
        .offset = offset, .size = size, .machine_type = (uint8_t)type, .align = split->align};
    return part;
}

ccs_part *ccs__split_whole(struct split *split, ccs_machine_type type, ccs_rule rule)
{
    split->rule = rule;
    return ccs__add_part(split, type, 0, (uint32_t)split->type->info.size);
}

CCS_SMALL void ccs__split_evenly(struct split *split, ccs_machine_type type, uint32_t size,
                                 ccs_rule rule)
{
    const uint32_t total = (uint32_t)split->type->info.size;
    split->rule = rule;
    for (uint32_t offset = 0; offset < total; offset += size)
        ccs__add_part(split, type, offset, total < size ? total : size);
}

CCS_SMALL void ccs__split_members(struct split *split, const struct homogeneous *members,
                                  ccs_rule rule)
{
    const ccs_machine_type type = members->base == BASE_VECTOR ? CCS_MT_VECTOR : CCS_MT_FLOAT;
    ccs__split_evenly(split, type, members->member_size, rule);
    for (uint32_t i = 0; i < split->count; i++)
        split->parts[i].flags |= CCS_PART_MEMBER;
}

CCS_SMALL void ccs__split_spread_lanes(struct split *split, bool widened, ccs_rule rule)
{
    const ccs_type *vector = classified_type(split->type);
    const ccs_type *lane = vector->info.element;
    const uint32_t size = (uint32_t)lane->info.size;
    const uint32_t room = widened ? 8 * size / (uint32_t)vector->info.size : size;
    split->rule = rule;
    for (uint32_t i = 0; i < vector->info.count; i++)
        ccs__add_part(split, is_float(lane) ? CCS_MT_FLOAT : CCS_MT_INTEGER, i * size, size)
            ->target_flags = room << LANE_ROOM_SHIFT;
}

ccs_part *ccs__split_address(struct split *split, ccs_rule rule)
{
    split->rule = rule;
    split->align = split->type->target->info.pointer_size;
    ccs_part *part = ccs__add_part(split, CCS_MT_INTEGER, 0, split->align);
    part->flags = CCS_PART_ADDRESS;
    return part;
}

void ccs__extend_part(const struct split *split, ccs_part *part, uint32_t size)
{
    const ccs_type *type = split->type->bare;
    /* Clang 22 widens no _Atomic integer. */
    if (part->size >= size || (type->info.kind == CCS_ATOMIC && follows_clang(type->target)))
        return;
    part->extend = type->info.is_signed ? CCS_EXTEND_SIGN : CCS_EXTEND_ZERO;
    part->extend_to = (uint8_t)size;
}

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

static void split_type(const ccs_type *type, enum role role, struct split *split)
{
    const ccs_kind kind = type->bare->info.kind;
    const ccs_type *passed = type;
    while (!is_result(role) && (passed->bare->info.record_flags & CCS_RECORD_TRANSPARENT))
        passed = passed->bare->info.fields[0].type;
    memset(split, 0, sizeof *split);
    split->type = passed;
    split->origin = origin_of(passed);
    split->align = classified_type(passed)->info.align;

    if (kind == CCS_VOID && is_result(role))
        split->rule = RULE_VOID;
    else if (kind == CCS_VOID || kind == CCS_ARRAY)
        split->status = CCS_ERR_BAD_TYPE;
    else if (role == ROLE_UNNAMED && (kind == CCS_FP16 || kind == CCS_FLOAT || kind == CCS_ATOMIC ||
                                      (kind >= CCS_BOOL && kind <= CCS_USHORT)))
        split->status = CCS_ERR_NOT_PROMOTED;
    else
        type->target->family->split(passed, role, split);

    /* A short union and a short integer lie at opposite ends of a big-endian slot. */
    const ccs_target_info *info = &type->target->info;
    if (role == ROLE_UNNAMED && passed != type && info->big_endian &&
        type->info.size < info->register_size)
        split->warning = RULE_WARN_UNNAMED_TRANSPARENT;
}

static ccs_value describe_value(const ccs_type *type, enum role role, const struct split *split)
{
    ccs_value value = {
        .piece_count = split->count != 0,
        .size = type->info.size,
        .align = type->info.align,
        .scalable = type->info.scalable,
        .flags = origin_flags(split->origin, is_result(role), role == ROLE_UNNAMED),
        .warning = split->warning,
    };
    if (split->count && (split->parts[0].flags & CCS_PART_ADDRESS)) {
        value.pass = CCS_PASS_INDIRECT;
        if (!is_result(role) && !type->shape.is_nontrivial)
            value.copy = CCS_COPY_CALLER;
    } else if (split->count && split->parts[0].size) {
        value.pass = CCS_PASS_DIRECT;
    }
    return value;
}

static void add_parts(struct plan *plan, enum role role, const struct split *split)
{
    for (uint32_t i = 0; i < plan->part_count; i++) {
        ccs_part *part = &plan->parts[i];
        *part = split->parts[split->copies ? 0 : i];
        if (split->copies) {
            part->offset = i * part->size;
            /* Only the value's first part carries its alignment. */
            part->align = i && part->size < part->align ? part->size : part->align;
        } else if (i + 1 < plan->part_count) {
            part->flags |= CCS_PART_JOINED;
        }
        const bool is_hidden = is_result(role) && (part->flags & CCS_PART_ADDRESS);
        part->flags |= is_hidden ? CCS_PART_HIDDEN_RESULT : plan->value.flags;
    }
}

static struct plan *make_plan(const ccs_type *type, enum role role, const struct split *split,
                              struct arena *arena)
{
    const ccs_target *target = type->target;
    ccs_value value = describe_value(type, role, split);
    const bool is_too_large = value.size >= STACK_LIMIT && value.pass != CCS_PASS_INDIRECT;
    const ccs_status status = !split->status && is_too_large ? CCS_ERR_TOO_LARGE : split->status;
    const uint32_t count = status ? 0 : split->copies ? split->copies : split->count;
    struct plan *plan = ccs__arena_take(arena, 1, sizeof *plan + count * sizeof(ccs_part));
    if (!plan)
        return NULL;
    if (status != CCS_OK)
        value.pass = CCS_PASS_IGNORE;
    plan->value = value;
    plan->rule = split->rule;
    plan->status = status;
    plan->origin = split->origin;
    plan->part_count = count;
    plan->group_size = split->copies ? 1 : count;
    add_parts(plan, role, split);

    /* A hidden result pointer is an argument. */
    const bool is_hidden = is_result(role) && value.pass == CCS_PASS_INDIRECT;
    const enum role placed_as = !is_hidden           ? role
                                : is_alternate(role) ? ROLE_NAMED_ALTERNATE
                                                     : ROLE_NAMED;
    plan->route = count ? target->family->route(target, placed_as, plan->parts, plan->group_size)
                        : ROUTE_GENERAL_PATH;
    plan->group_route = count == plan->group_size && !is_hidden ? plan->route : ROUTE_GENERAL_PATH;
    plan->single_route = count == 1 ? plan->group_route : ROUTE_GENERAL_PATH;
    return plan;
}

CCS_SMALL ccs_status ccs__classify(ccs_type *type, struct arena *arena)
{
    for (unsigned index = 0; index < ROLE_COUNT; index++) {
        const enum role role = (enum role)index;
        struct split split;
        split_type(type, role, &split);
        type->plans[role] = make_plan(type, role, &split, arena);
        if (!type->plans[role])
            return CCS_ERR_NO_MEMORY;
    }
    return CCS_OK;
}
