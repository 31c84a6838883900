/* Sets of registers, and which registers overlap. */
#include "cc/family.h"

bool ccs_reg_next(const ccs_target *target, ccs_reg *reg)
{
    if (!target || !reg)
        return false;
    unsigned number = reg->number + 1U;
    for (unsigned reg_class = reg->reg_class; reg_class < REG_CLASS_COUNT;
         reg_class++, number = 0) {
        if (number < target->family->files[reg_class].count) {
            *reg = (ccs_reg){(uint8_t)reg_class, (uint8_t)number};
            return true;
        }
    }
    *reg = (ccs_reg){0};
    return false;
}

bool ccs_reg_overlaps(const ccs_target *target, ccs_reg first, ccs_reg second)
{
    ccs_regset set = {{0}};
    return ccs_regset_add(target, &set, first) == CCS_OK &&
           ccs_regset_overlaps(target, &set, second);
}

bool ccs_regset_overlaps(const ccs_target *target, const ccs_regset *set, ccs_reg reg)
{
    unsigned bank = 0;
    const uint64_t bits = target && set ? register_bits(target, reg, &bank) : 0;
    return bits && (bits & set->words[bank]);
}

ccs_status ccs_regset_add(const ccs_target *target, ccs_regset *set, ccs_reg reg)
{
    unsigned bank = 0;
    const uint64_t bits = target && set ? register_bits(target, reg, &bank) : 0;
    if (!bits)
        return CCS_ERR_INVALID;
    set->words[bank] |= bits;
    return CCS_OK;
}

size_t ccs_regset_count(const ccs_target *target, const ccs_regset *set, ccs_reg_class reg_class)
{
    size_t count = 0;
    if (target && (unsigned)reg_class < REG_CLASS_COUNT)
        for (uint8_t number = 0; number < target->family->files[reg_class].count; number++)
            count += ccs_regset_overlaps(target, set, (ccs_reg){(uint8_t)reg_class, number});
    return count;
}
