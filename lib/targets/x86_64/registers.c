/* DWARF numbers are those of the psABI's section 3.6.2. */
#include "cc/registers.h"

#include "targets/x86_64/family.h"

static void describe_general(unsigned number, ccs_reg_info *info)
{
    static const struct {
        char name[4];
        int32_t dwarf;
    } named[] = {{"rax", 0}, {"rcx", 2}, {"rdx", 1}, {"rbx", 3},
                 {"rsp", 7}, {"rbp", 6}, {"rsi", 4}, {"rdi", 5}};
    describe_in_series(&(struct register_series){'r', 8, 0}, number, info);
    if (number < COUNT_OF(named)) {
        rename_register(info, named[number].name);
        info->dwarf = named[number].dwarf;
    }
}

void ccs__x86_64_describe_register(const ccs_target *target, ccs_reg reg, ccs_reg_info *info)
{
    enum { DWARF_XMM0 = 17, DWARF_ST0 = 33, DWARF_XMM16 = 67 };
    (void)target;
    if (reg.reg_class == CCS_REG_GENERAL) {
        describe_general(reg.number, info);
    } else if (reg.reg_class == CCS_REG_X87) {
        snprintf(info->name, sizeof info->name, "st%u", reg.number);
        info->size = X87_SIZE;
        info->dwarf = DWARF_ST0 + reg.number;
    } else {
        const unsigned width = reg.reg_class == CCS_REG_FLOAT    ? 0
                               : reg.reg_class == CCS_REG_VECTOR ? 1
                                                                 : 2;
        snprintf(info->name, sizeof info->name, "%cmm%u", "xyz"[width], reg.number);
        info->size = 16U << width;
        info->dwarf = reg.number < 16 ? DWARF_XMM0 + reg.number : DWARF_XMM16 + reg.number - 16;
    }
}
