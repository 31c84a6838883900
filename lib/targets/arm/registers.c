#include "cc/registers.h"

void ccs__arm_describe_register(const ccs_target *target, ccs_reg reg, ccs_reg_info *info)
{
    static const struct register_series series[] = {[CCS_REG_GENERAL] = {'r', 4, 0},
                                                    [CCS_REG_FLOAT] = {'s', 4, 64},
                                                    [CCS_REG_DOUBLE] = {'d', 8, 256},
                                                    [CCS_REG_VECTOR] = {'q', 16, -1}};
    static const char special[][3] = {"sp", "lr", "pc"};
    (void)target;
    describe_in_series(&series[reg.reg_class], reg.number, info);
    if (reg.reg_class == CCS_REG_GENERAL && reg.number >= 13)
        rename_register(info, special[reg.number - 13]);
}
