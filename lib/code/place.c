#include "code/place.h"

#include "base/compiler.h"

bool ccs__place_holds(const ccs_target *target, ccs_place place, uint32_t size)
{
    if (size == 0 || place.reserved)
        return false;
    if (is_on_stack(place))
        return place.reg.number == 0 && (int64_t)place.offset + size <= INT32_MAX;

    ccs_reg_info info;
    if (place.offset < 0 || ccs_reg_describe(target, place.reg, &info) != CCS_OK)
        return false;
    if (place.reg.reg_class == CCS_REG_GENERAL || place.reg.reg_class == CCS_REG_FLOAT)
        return (int64_t)place.offset + size <= info.size;
    return !place.offset && size == info.size;
}

ccs_place ccs__with_span(const ccs_target *target, ccs_place place, uint32_t size)
{
    if (is_on_stack(place))
        return place;
    ccs_regset set = {{0}};
    (void)ccs_regset_add(target, &set, place.reg);

    /* A double on a MIPS FPU of 32-bit registers fills the odd one after its own. */
    const ccs_reg next = {CCS_REG_FLOAT, (uint8_t)(place.reg.number + 1)};
    ccs_reg_info info;
    if (place.reg.reg_class == CCS_REG_FLOAT && ccs_reg_describe(target, next, &info) == CCS_OK &&
        (uint32_t)place.offset + size > info.size)
        (void)ccs_regset_add(target, &set, next);

    unsigned word = 0;
    while (!set.words[word])
        word++;
    const unsigned first = 64 * word + lowest_bit(set.words[word]);
    place.offset |= (int32_t)(first << 16 | count_bits(set.words[word]) << 8);
    return place;
}

bool ccs__register_halves(const ccs_target *target, ccs_reg reg, ccs_reg halves[2])
{
    const bool is_double = reg.reg_class == CCS_REG_DOUBLE;
    if (!is_double && reg.reg_class != CCS_REG_VECTOR)
        return false;

    /* A double is one number, so its low half comes last in big-endian memory. */
    const unsigned swap = is_double && ccs_target_describe(target)->big_endian;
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
    *head = ccs__with_span(target, (ccs_place){.reg = halves[0]}, size);
    *tail = ccs__with_span(target, (ccs_place){.reg = halves[1]}, size);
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
