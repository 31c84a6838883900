#include "cc/registers.h"

void ccs__aarch64_describe_register(const ccs_target *target, ccs_reg reg, ccs_reg_info *info)
{
    static const struct register_series series[] = {[CCS_REG_GENERAL] = {'x', 8, 0},
                                                    [CCS_REG_FLOAT] = {'v', 16, 64},
                                                    [CCS_REG_SCALABLE] = {'z', 16, 96},
                                                    [CCS_REG_PREDICATE] = {'p', 2, 48}};
    (void)target;
    describe_in_series(&series[reg.reg_class], reg.number, info);
    info->scalable = reg.reg_class == CCS_REG_SCALABLE || reg.reg_class == CCS_REG_PREDICATE;
    if (reg.reg_class == CCS_REG_GENERAL && reg.number == 31)
        rename_register(info, "sp");
}
