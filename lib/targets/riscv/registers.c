/* The psABI's mnemonics. DWARF numbers the general registers from 0, and the float ones from 32. */
#include "cc/registers.h"

#include "targets/riscv/config.h"

void ccs__riscv_describe_register(const ccs_target *target, ccs_reg reg, ccs_reg_info *info)
{
    static const char names[][32][5] = {
        {"zero", "ra", "sp", "gp", "tp",  "t0",  "t1", "t2", "s0", "s1", "a0",
         "a1",   "a2", "a3", "a4", "a5",  "a6",  "a7", "s2", "s3", "s4", "s5",
         "s6",   "s7", "s8", "s9", "s10", "s11", "t3", "t4", "t5", "t6"},
        {"ft0", "ft1", "ft2", "ft3", "ft4",  "ft5",  "ft6", "ft7", "fs0",  "fs1", "fa0",
         "fa1", "fa2", "fa3", "fa4", "fa5",  "fa6",  "fa7", "fs2", "fs3",  "fs4", "fs5",
         "fs6", "fs7", "fs8", "fs9", "fs10", "fs11", "ft8", "ft9", "ft10", "ft11"}};
    const bool is_float = reg.reg_class == CCS_REG_FLOAT;
    const uint32_t flen = target->info.float_size;
    rename_register(info, names[is_float][reg.number]);
    info->size = !is_float ? xlen(target) : flen ? flen : 4;
    info->dwarf = 32 * is_float + reg.number;
}
