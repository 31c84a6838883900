#include "cc/registers.h"

#include "cc/family.h"
#include "targets/families.h"

#define DECLARE(name) describe_register_fn ccs__##name##_describe_register;
CCS_FAMILIES(DECLARE)

ccs_status ccs_reg_describe(const ccs_target *target, ccs_reg reg, ccs_reg_info *info)
{
#define DESCRIBE(name) ccs__##name##_describe_register,
    static describe_register_fn *const describe[] = {CCS_FAMILIES(DESCRIBE)};
    unsigned bank;
    if (!target || !info || !register_bits(target, reg, &bank))
        return CCS_ERR_INVALID;
    *info = (ccs_reg_info){0};
    describe[target->family_index](target, reg, info);
    return CCS_OK;
}
