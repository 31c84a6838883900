#include "describe.h"

static const struct place_name nowhere = {"nowhere", "nowhere"};

struct place_name name_register(const struct machine *machine, ccs_reg reg, uint32_t shift)
{
    struct place_name name = {.kind = reg.reg_class == CCS_REG_GENERAL ? "general" : "float"};
    ccs_reg_info info = {.name = "?"};
    ccs_reg_describe(machine->target, reg, &info);
    if (shift)
        snprintf(name.text, sizeof name.text, "in %s from bit %u", info.name, (unsigned)shift);
    else
        snprintf(name.text, sizeof name.text, "in %s", info.name);
    return name;
}

static struct place_name name_stack(uint32_t offset)
{
    struct place_name name = {.kind = "stack"};
    snprintf(name.text, sizeof name.text, "at sp+%u", (unsigned)offset);
    return name;
}

static struct place_name name_piece(const struct plan *plan, const ccs_piece *piece)
{
    return piece->reg.reg_class == CCS_REG_NONE
               ? name_stack(piece->stack_offset)
               : name_register(plan->machine, piece->reg, piece->shift);
}

struct place_name name_expected(const struct plan *plan, const struct slot *slot, uint32_t byte,
                                struct span *bytes)
{
    *bytes = (struct span){byte, slot->size - byte};
    if (slot->value->pass == CCS_PASS_INDIRECT) {
        struct place_name name = {.kind = "memory"};
        snprintf(name.text, sizeof name.text, "at the address %.30s",
                 name_piece(plan, slot->value->pieces).text);
        return name;
    }
    for (size_t i = 0; i < slot->value->piece_count; i++) {
        const ccs_piece *piece = &slot->value->pieces[i];
        const uint32_t start = piece_start(plan, piece);
        const uint32_t size = piece->scalable ? locate_piece(plan, piece).size : piece->size;
        if (byte < start || byte - start >= size)
            continue;
        const uint32_t rest = slot->size - start < size ? slot->size - start : size;
        if (piece->reg.reg_class == CCS_REG_NONE) {
            *bytes = (struct span){byte, start + rest - byte};
            return name_stack(piece->stack_offset + byte - start);
        }
        *bytes = (struct span){start, rest};
        return name_piece(plan, piece);
    }
    return nowhere;
}

/* How many bytes match from `offset` in the places, going no further than `end`; 0 if so few bits
 * do that it may be chance. */
static uint32_t match_length(const struct search *search, uint32_t offset, uint32_t end)
{
    uint32_t length = 0, bits = 0;
    for (; length < search->size && offset + length < end; length++) {
        unsigned differences = 0;
        for (size_t round = 0; round < ROUNDS; round++)
            differences |= search->places[round][offset + length] ^ search->bytes[round][length];
        if (differences & search->mask[length])
            break;
        for (unsigned mask = search->mask[length]; mask; mask &= mask - 1)
            bits++;
    }
    return bits >= 8 ? length : 0;
}

struct place_name name_found(const struct plan *plan, const struct search *search)
{
    const struct machine *machine = plan->machine;
    struct place_name best = nowhere;
    uint32_t best_score = 0;
    for (ccs_reg reg = {0}; next_register(machine, &reg);) {
        const struct span span = locate_register(machine, reg);
        const bool likely = ccs_regset_overlaps(machine->target, search->likely, reg);
        for (uint32_t skipped = 0; skipped < span.size; skipped++) {
            const uint32_t length =
                match_length(search, span.offset + skipped, span.offset + span.size);
            const uint32_t score = length && likely ? 256 + length : length;
            if (score <= best_score)
                continue;
            const uint32_t below =
                machine->info->big_endian ? span.size - skipped - length : skipped;
            best = name_register(machine, reg, 8 * below);
            best_score = score;
        }
    }
    /* What is in a register may be there on its way to the stack. */
    const uint32_t end = machine->image_size + plan->stack_window;
    for (uint32_t offset = end; offset-- > machine->image_size;) {
        uint32_t length = match_length(search, offset, end);
        length = length < machine->info->register_size ? length : machine->info->register_size;
        if (length && 255 + length >= best_score) {
            best = name_stack(offset - machine->image_size);
            best_score = 255 + length;
        }
    }
    return best;
}

const char *name_type_class(const ccs_type *type)
{
    static const char *const names[] = {"bitint", "complex", "vector", "scalable",
                                        "array",  "struct",  "union",  "atomic"};
    const ccs_kind kind = underlying(type)->kind;
    if (kind >= CCS_BITINT)
        return names[kind - CCS_BITINT];
    return is_float_kind(kind) ? "float" : kind == CCS_POINTER ? "pointer" : "integer";
}
