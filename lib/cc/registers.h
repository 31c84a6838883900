/* How a family names its registers. */
#ifndef CCS_CC_REGISTERS_H
#define CCS_CC_REGISTERS_H

#include "type/target.h"

#include <stdio.h>

/* Is given a register that the family has, and a zeroed `info`. */
typedef void describe_register_fn(const ccs_target *target, ccs_reg reg, ccs_reg_info *info);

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
