#include "cc/homogeneous.h"

#include "cc/assign.h"

enum { MEMBER_LIMIT = 4 };

static const struct homogeneous mixed = {.base = BASE_MIXED};

static struct homogeneous repeated(struct homogeneous each, uint64_t count)
{
    if (each.count && count > MEMBER_LIMIT / each.count)
        return mixed;
    each.count = (uint8_t)(each.count * count);
    return each;
}

static void add_members(struct homogeneous *all, const struct homogeneous *next, bool overlay)
{
    if (all->base == BASE_NOTHING) {
        *all = *next;
    } else if (next->base != BASE_NOTHING) {
        all->has_complex |= next->has_complex;
        all->has_half_lanes |= next->has_half_lanes;
        all->has_bfloat |= next->has_bfloat && next->base == BASE_VECTOR;
        all->count = (uint8_t)(overlay ? greater(all->count, next->count)
                                       : (uint32_t)all->count + next->count);
        if (all->base != next->base || all->member_size != next->member_size ||
            all->count > MEMBER_LIMIT)
            *all = mixed;
    }
}

static struct homogeneous fundamental_members(const ccs_type *type)
{
    const uint64_t size = type->info.size;
    const bool is_bfloat =
        type->info.kind == CCS_BF16 && has_quirk(type->target, QUIRK_BFLOAT_IS_DISTINCT);
    const bool is_short_vector = type->info.kind == CCS_VECTOR && (size == 8 || size == 16);
    if (!is_float(type) && !is_short_vector)
        return mixed;
    const enum base_type base = is_short_vector ? BASE_VECTOR
                                : is_bfloat     ? BASE_BFLOAT
                                                : BASE_FLOAT;
    return (struct homogeneous){
        .base = (uint8_t)base,
        .member_size = (uint8_t)size,
        .count = 1,
        .has_bfloat = (is_short_vector ? type->info.element : type)->info.kind == CCS_BF16,
        .has_half_lanes = is_float_vector(type) && type->info.element->info.size == 2};
}

/* An empty member is passed over whatever it holds, unless it is an array of no elements. */
static bool is_ignored(const ccs_type *member)
{
    return member->traits.is_empty && has_quirk(member->target, QUIRK_IGNORES_PADDING) &&
           (member->bare->info.kind != CCS_ARRAY || homogeneous_of(member)->base != BASE_MIXED);
}

static bool is_passed_over(const ccs_type *record, const ccs_field *field)
{
    if (is_zero_width(field) && has_quirk(record->target, QUIRK_COUNTS_ZERO_WIDTH))
        return false;
    if (is_zero_width(field))
        return record->info.kind == CCS_STRUCT || has_quirk(record->target, QUIRK_IGNORES_PADDING);
    return is_ignored(field->type);
}

static struct homogeneous record_members(const ccs_type *record)
{
    const uint32_t unlike_c =
        CCS_RECORD_CONSTRUCTOR | CCS_RECORD_DESTRUCTOR | CCS_RECORD_EMPTY_BASE;
    if (record->target->model.microsoft_classes && (record->info.record_flags & unlike_c))
        return mixed;
    struct homogeneous all = {.base = BASE_NOTHING};
    for (uint64_t i = 0; i < record->info.count && all.base != BASE_MIXED; i++) {
        const ccs_field *field = &record->info.fields[i];
        if (!is_passed_over(record, field))
            add_members(&all, homogeneous_of(field->type), record->info.kind == CCS_UNION);
    }
    return record->info.size == (uint64_t)all.count * all.member_size ? all : mixed;
}

static struct homogeneous array_members(const ccs_type *array)
{
    const ccs_type *element = array->info.element;
    if (!array->info.count || array->info.count == CCS_FLEXIBLE)
        return mixed;
    return is_ignored(element) ? (struct homogeneous){.base = BASE_NOTHING}
                               : repeated(*homogeneous_of(element), array->info.count);
}

static bool is_dropped(const ccs_type *record)
{
    for (uint64_t i = 0; i < record->info.count; i++) {
        const ccs_field *field = &record->info.fields[i];
        if (!is_zero_width(field) && !homogeneous_of(field->type)->is_dropped)
            return false;
    }
    return true;
}

/* Clang keeps of a union the most aligned member, or else the first that fills it. */
static enum lowering record_lowering(const ccs_type *record, uint32_t member_size)
{
    uint32_t lowering = LOWERED_PLAINLY;
    bool is_filled = false;
    for (uint64_t i = 0; i < record->info.count; i++) {
        const ccs_type *member = record->info.fields[i].type;
        if (homogeneous_of(member)->is_dropped)
            continue;
        const uint32_t own =
            member->traits.is_empty ? LOWERED_APART : homogeneous_of(member)->lowering;
        const bool fills = member->info.size == record->info.size;
        const uint32_t align = greater(
            member->info.align,
            member->info.size ? 0 : UINT32_C(1) << homogeneous_of(member)->log_unpacked_align);
        if (record->info.kind == CCS_STRUCT || (fills && !is_filled))
            lowering = greater(lowering, own);
        else if (own && align > member_size)
            return LOWERED_WITH_BYTES;
        is_filled |= fills;
    }
    return lowering;
}

static unsigned log_unpacked_align(const ccs_type *type)
{
    if (type->info.kind == CCS_ARRAY)
        return homogeneous_of(type->info.element)->log_unpacked_align;
    if (!is_record(type))
        return highest_bit(type->info.align);
    unsigned most = 0;
    for (uint64_t i = 0; i < type->info.count; i++)
        if (!is_zero_width(&type->info.fields[i]))
            most = greater(most, homogeneous_of(type->info.fields[i].type)->log_unpacked_align);
    return most;
}

struct homogeneous ccs__find_homogeneous(const ccs_type *type)
{
    struct homogeneous members;
    if (is_record(type)) {
        members = record_members(type);
        const bool is_lowered = has_quirk(type->target, QUIRK_IGNORES_PADDING);
        members.lowering =
            (uint8_t)(is_lowered ? record_lowering(type, members.member_size) : LOWERED_PLAINLY);
        members.is_dropped =
            is_dropped(type) && !has_quirk(type->target, QUIRK_LOWERS_EMPTY_MEMBERS);
    } else if (type->info.kind == CCS_ARRAY) {
        members = array_members(type);
        members.lowering = homogeneous_of(type->info.element)->lowering;
        members.is_dropped = false;
    } else if (type->info.kind == CCS_COMPLEX) {
        members = repeated(*homogeneous_of(type->info.element), 2);
        members.has_complex = true;
    } else {
        members = fundamental_members(type);
        if (type->info.kind == CCS_VECTOR && !is_power_of_two(type->info.count))
            members.lowering = LOWERED_APART;
    }
    members.log_unpacked_align = (uint8_t)log_unpacked_align(type);
    return members;
}

void ccs__split_members(struct split *split, const struct homogeneous *members, ccs_rule rule)
{
    const ccs_machine_type type = members->base == BASE_VECTOR ? CCS_MT_VECTOR : CCS_MT_FLOAT;
    ccs__split_evenly(split, type, members->member_size, rule);
    for (uint32_t i = 0; i < split->count; i++)
        split->parts[i].flags |= CCS_PART_MEMBER;
}

void ccs__split_spread_lanes(struct split *split, bool widened, ccs_rule rule)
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

bool ccs__put_spread_lanes(struct state *state, const struct group *lanes, ccs_reg first,
                           uint32_t word)
{
    const ccs_regset before = state->taken;
    const uint32_t room = lane_room(lanes);
    for (uint32_t i = 0; i < lanes->count; i++) {
        const uint32_t at = i * room % word;
        const ccs_reg reg = make_reg(first.reg_class, first.number + i * room / word);
        unsigned bank;
        const uint64_t bits = register_bits(state->target, reg, &bank);
        if (!bits || (bits & before.words[bank]))
            return false;
        take_registers(state, bank, bits);
        put_in_register(state, &lanes->parts[i], reg)->shift =
            (uint16_t)(8 * (state->target->info.big_endian ? word - at - room : at));
    }
    return true;
}
