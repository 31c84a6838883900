#include "targets/registers.h"

#include "cc/family.h"

ccs_status ccs_reg_describe(const ccs_target *target, ccs_reg reg, ccs_reg_info *info)
{
#define DESCRIBE(name) ccs__##name##_describe_register,
    static void (*const describe[])(const ccs_target *, ccs_reg,
                                    ccs_reg_info *) = {CCS_FAMILIES(DESCRIBE)};
    unsigned bank;
    if (!target || !info || !register_bits(target, reg, &bank))
        return CCS_ERR_INVALID;
    *info = (ccs_reg_info){0};
    describe[target->family_index](target, reg, info);
    return CCS_OK;
}
