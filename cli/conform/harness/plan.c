#include "plan.h"

#include "conform/cases/bytes.h"
#include "runtime.h"

#include <string.h>

enum {
    GUARD_SIZE = 16, /* after each value */
    STACK_GUARD = 96 /* after the arguments on the stack */
};

static uint32_t scale(const struct plan *plan, bool scalable)
{
    return scalable ? plan->machine->vector_length / 16 : 1;
}

static const char *analyze(struct arena *arena, struct plan *plan)
{
    const ccs_signature *signature = &plan->prototype->signature;
    ccs_value *args = arena_allocate(arena, signature->arg_count, sizeof *args);
    ccs_status status = ccs_analyze(arena->target, signature, &plan->call, args, NULL, 0);
    if (status == CCS_ERR_NO_ROOM) {
        const size_t count = plan->call.piece_count;
        ccs_piece *pieces = arena_allocate(arena, count, sizeof *pieces);
        status = ccs_analyze(arena->target, signature, &plan->call, args, pieces, count);
    }
    if (status == CCS_OK)
        status = ccs_frame_describe(arena->target, plan->call.summary.convention, &plan->frame);
    return status == CCS_OK ? NULL : ccs_status_message(status);
}

static const char *assign_slots(struct arena *arena, struct plan *plan)
{
    static const char too_large[] = "its values take more than 64 KiB, or are aligned above 4 KiB";
    const size_t count = plan->prototype->arg_count;
    plan->slots = arena_allocate(arena, count + 1, sizeof *plan->slots);
    uint64_t end = GUARD_SIZE; /* the caller finds its callee's address at offset 0 */
    for (size_t i = 0; i <= count; i++) {
        const ccs_value *value = i < count ? &plan->call.args[i] : &plan->call.result;
        const ccs_type *type = value_type(plan->prototype, i)->type;
        const ccs_type_info *info = underlying(type);
        const uint64_t size = info->size * scale(plan, info->scalable);
        uint64_t align = value->align > 16 ? value->align : 16;
        align = info->align > align ? info->align : align;
        end = (end + align - 1) / align * align;
        if (align > MAX_ALIGN || end + size > MAX_DATA || plan->call.summary.stack_size > MAX_DATA)
            return too_large;
        if (info->scalable && !size)
            return "the compiler has no scalable vectors";
        plan->slots[i] = (struct slot){.type = type,
                                       .value = value,
                                       .offset = (uint32_t)end,
                                       .size = (uint32_t)size,
                                       .widened = is_integer_kind(info->kind) && size < WIDE_SIZE};
        end += size + GUARD_SIZE;
    }
    plan->crowd_offset = (uint32_t)(end + 7) / 8 * 8;
    plan->data_size = plan->crowd_offset + (plan->prototype->crowded ? 2 * 8 * CROWD_WORDS : 0);
    return NULL;
}

static uint8_t *mark_kept(struct arena *arena, const struct plan *plan, ccs_convention convention)
{
    const struct machine *machine = plan->machine;
    uint8_t *kept = arena_allocate(arena, machine->image_size, 1);
    for (ccs_reg reg = {0}; next_register(machine, &reg);) {
        struct span span = locate_register(machine, reg);
        uint32_t size = 0;
        ccs_preserved_size(machine->target, convention, reg, &size);
        const bool scales = reg.reg_class == CCS_REG_SCALABLE || reg.reg_class == CCS_REG_PREDICATE;
        const bool whole = scales ? size != 0 : size >= span.size;
        if (!whole && !ccs_regset_overlaps(machine->target, &plan->frame.off_limits, reg))
            span = span_bits(machine, span, 0, size);
        memset(kept + span.offset, 0xff, span.size);
    }
    return kept;
}

/* With no `facts`, only counts. */
static size_t list_facts(const struct ctype *type, struct layout_fact *facts, size_t count)
{
    const bool is_record = is_record_kind(type->kind);
    if (type->element && type->kind != CCS_SCALABLE)
        count = list_facts(type->element, facts, count);
    for (size_t i = 0; is_record && i < type->count; i++)
        count = list_facts(type->members[i].type, facts, count);
    const ccs_type_info *info = facts_of(type);
    if (info->kind == CCS_VOID || info->kind == CCS_ARRAY || info->scalable)
        return count;
    for (size_t i = 0; facts && i < count; i++)
        if (facts[i].type == type)
            return count;
    for (size_t i = 0; i < 2 + (is_record ? type->count : 0); i++) {
        struct layout_fact fact = {.kind = i ? FACT_ALIGN : FACT_SIZE, .type = type};
        if (i >= 2) {
            fact.member = i - 2;
            const uint32_t flags = type->members[fact.member].flags;
            if (flags & CCS_FIELD_UNNAMED)
                continue;
            fact.kind = flags & CCS_FIELD_BITS ? FACT_BITS : FACT_OFFSET;
        }
        if (facts)
            facts[count] = fact;
        count++;
    }
    return count;
}

static size_t list_all_facts(const struct prototype *prototype, struct layout_fact *facts)
{
    size_t count = 0;
    for (size_t i = 0; i <= prototype->arg_count; i++)
        count = list_facts(value_type(prototype, i), facts, count);
    return count;
}

const char *make_plan(struct arena *arena, const struct machine *machine,
                      const struct prototype *prototype, struct plan *plan)
{
    *plan = (struct plan){.machine = machine, .prototype = prototype};
    const char *obstacle = analyze(arena, plan);
    if (!obstacle)
        obstacle = assign_slots(arena, plan);
    if (obstacle)
        return obstacle;
    plan->stack_window = plan->call.summary.stack_size + STACK_GUARD;
    plan->stack_align =
        plan->call.summary.stack_align ? plan->call.summary.stack_align : plan->frame.stack_align;
    for (size_t i = 0; i < plan->call.result.piece_count; i++)
        if (plan->call.result.pieces[i].reg.reg_class == CCS_REG_X87)
            plan->x87_results++;
    plan->mask = arena_allocate(arena, plan->data_size, 1);
    for (const struct slot *slot = plan->slots; slot <= plan->slots + prototype->arg_count; slot++)
        mark_value_bits(slot->type, machine->info->big_endian, plan->mask + slot->offset,
                        slot->size);
    plan->kept = mark_kept(arena, plan, plan->call.summary.convention);
    plan->kept_by_caller = mark_kept(arena, plan, CCS_CONV_DEFAULT);
    plan->facts = arena_allocate(arena, list_all_facts(prototype, NULL), sizeof *plan->facts);
    plan->fact_count = list_all_facts(prototype, plan->facts);
    return NULL;
}

struct span locate_piece(const struct plan *plan, const ccs_piece *piece)
{
    const struct machine *machine = plan->machine;
    const uint32_t size = piece->size * scale(plan, piece->scalable);
    if (piece->reg.reg_class != CCS_REG_NONE)
        return span_bits(machine, locate_register(machine, piece->reg), piece->shift, size);
    if (piece->stack_offset + size > plan->stack_window)
        return (struct span){0, 0};
    return (struct span){machine->image_size + piece->stack_offset, size};
}

uint32_t piece_start(const struct plan *plan, const ccs_piece *piece)
{
    return piece->offset * scale(plan, piece->scalable);
}

struct span locate_extension(const struct plan *plan, const ccs_piece *piece, struct span place)
{
    if (!piece->extend || !place.size || piece->extend_to <= place.size)
        return (struct span){0, 0};
    const uint32_t size = piece->extend_to - place.size;
    return (struct span){
        plan->machine->info->big_endian ? place.offset - size : place.offset + place.size, size};
}

uint8_t extension_byte(const struct plan *plan, ccs_extend extend, const uint8_t *bytes,
                       size_t size)
{
    const bool is_negative = bytes[plan->machine->info->big_endian ? 0 : size - 1] & 0x80;
    return extend == CCS_EXTEND_NAN_BOX || (extend == CCS_EXTEND_SIGN && is_negative) ? 0xff : 0;
}

struct span locate_pointer(const struct machine *machine, ccs_reg reg)
{
    return span_bits(machine, locate_register(machine, reg), 0, machine->info->pointer_size);
}
