/* How a family names its registers. */
#ifndef CCS_TARGETS_REGISTERS_H
#define CCS_TARGETS_REGISTERS_H

#include "targets/families.h"
#include "type/target.h"

#include <stdio.h>

/* Each is given a register that the family has, and a zeroed `info`. */
#define DECLARE_DESCRIBE_REGISTER(name)                                                            \
    void ccs__##name##_describe_register(const ccs_target *target, ccs_reg reg, ccs_reg_info *info);
CCS_FAMILIES(DECLARE_DESCRIBE_REGISTER)

/* A class whose registers differ in nothing but their number. */
struct register_series {
    char letter;
    uint8_t size;
    int16_t first_dwarf; /* -1 if DWARF has no numbers for them */
};

static inline void describe_in_series(const struct register_series *series, unsigned number,
                                      ccs_reg_info *info)
{
    snprintf(info->name, sizeof info->name, "%c%u", series->letter, number);
    info->size = series->size;
    info->dwarf = series->first_dwarf < 0 ? -1 : series->first_dwarf + (int32_t)number;
}

static inline void rename_register(ccs_reg_info *info, const char *name)
{
    snprintf(info->name, sizeof info->name, "%s", name);
}

#endif
