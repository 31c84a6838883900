#include "cc/registers.h"

#include "targets/mips/config.h"

enum { FIRST_TEMPORARY = 8, FIRST_SAVED = 16 };

static const char *general_name(const ccs_target *target, unsigned number)
{
    static const char names[][5] = {"zero", "at", "v0", "v1", "a0", "a1", "a2", "a3",
                                    "t0",   "t1", "t2", "t3", "t4", "t5", "t6", "t7",
                                    "s0",   "s1", "s2", "s3", "s4", "s5", "s6", "s7",
                                    "t8",   "t9", "k0", "k1", "gp", "sp", "fp", "ra"};
    static const char renamed[][3] = {"a4", "a5", "a6", "a7", "t0", "t1", "t2", "t3"};
    const bool is_renamed =
        mips_config(target)->abi != MIPS_O32 && number >= FIRST_TEMPORARY && number < FIRST_SAVED;
    return is_renamed ? renamed[number - FIRST_TEMPORARY] : names[number];
}

void ccs__mips_describe_register(const ccs_target *target, ccs_reg reg, ccs_reg_info *info)
{
    static const struct register_series series[] = {[CCS_REG_GENERAL] = {'$', 0, 0},
                                                    [CCS_REG_FLOAT] = {'f', 8, 32},
                                                    [CCS_REG_VECTOR] = {'w', 16, 32}};
    describe_in_series(&series[reg.reg_class], reg.number, info);
    if (reg.reg_class == CCS_REG_GENERAL) {
        rename_register(info, general_name(target, reg.number));
        info->size = target->info.register_size;
    }
    const bool is_half_of_pair = reg.number % 2 && mips_config(target)->fp_mode != MIPS_FP64;
    if (reg.reg_class == CCS_REG_FLOAT && (is_half_of_pair || target->info.float_size == 4))
        info->size = 4;
}
