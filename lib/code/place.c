#include "code/place.h"

#include "type/target.h"

bool ccs__span_is_valid(const ccs_target *target, struct span span)
{
    const ccs_reg reg = span.place.reg;
    if (span.size == 0 || span.place.reserved)
        return false;
    if (is_on_stack(span.place))
        return reg.number == 0 && (int64_t)span.place.offset + span.size <= INT32_MAX;

    ccs_reg_info info;
    if (span.place.offset != 0 || ccs_reg_describe(target, reg, &info) != CCS_OK)
        return false;
    if (reg.reg_class == CCS_REG_GENERAL || reg.reg_class == CCS_REG_FLOAT)
        return span.size <= info.size;
    return span.size == info.size;
}

/* A double on a MIPS FPU of 32-bit registers fills the odd one after its own. */
static bool fills_neighbour(const ccs_target *target, struct span span, ccs_reg other)
{
    const ccs_reg reg = span.place.reg;
    ccs_reg_info info;
    return reg.reg_class == CCS_REG_FLOAT && other.reg_class == CCS_REG_FLOAT &&
           other.number == reg.number + 1 && ccs_reg_describe(target, other, &info) == CCS_OK &&
           span.size > info.size;
}

bool ccs__spans_overlap(const ccs_target *target, struct span first, struct span second)
{
    if (is_on_stack(first.place) != is_on_stack(second.place))
        return false;
    if (!is_on_stack(first.place))
        return ccs_reg_overlaps(target, first.place.reg, second.place.reg) ||
               fills_neighbour(target, first, second.place.reg) ||
               fills_neighbour(target, second, first.place.reg);
    return first.place.offset < (int64_t)second.place.offset + second.size &&
           second.place.offset < (int64_t)first.place.offset + first.size;
}

bool ccs__register_halves(const ccs_target *target, ccs_reg reg, ccs_reg halves[2])
{
    const bool is_double = reg.reg_class == CCS_REG_DOUBLE;
    if (!is_double && reg.reg_class != CCS_REG_VECTOR)
        return false;

    /* A double is one number, so its low half comes last in big-endian memory. */
    const unsigned swap = is_double && target->info.big_endian;
    for (unsigned i = 0; i < 2; i++) {
        halves[i].reg_class = is_double ? CCS_REG_FLOAT : CCS_REG_DOUBLE;
        halves[i].number = (uint8_t)(2U * reg.number + (i ^ swap));
        if (!ccs_reg_overlaps(target, reg, halves[i]))
            return false;
    }
    return true;
}

static bool cut_place(const ccs_target *target, ccs_place *head, ccs_place *tail, uint32_t size)
{
    if (is_on_stack(*head)) {
        tail->offset = (int32_t)((int64_t)tail->offset + size);
        return true;
    }
    ccs_reg halves[2];
    if (!ccs__register_halves(target, head->reg, halves))
        return false;
    head->reg = halves[0];
    tail->reg = halves[1];
    return true;
}

bool ccs__cut_move(const ccs_target *target, const ccs_move *move, uint32_t size, ccs_move parts[2])
{
    if (!is_on_stack(move->from) || !is_on_stack(move->to))
        size = move->size / 2;
    if (size == 0 || size >= move->size)
        return false;
    parts[0] = parts[1] = *move;
    parts[0].size = size;
    parts[1].size -= size;
    return cut_place(target, &parts[0].from, &parts[1].from, size) &&
           cut_place(target, &parts[0].to, &parts[1].to, size);
}
