/* What a family says about its registers. */
#ifndef CCS_CC_FRAME_H
#define CCS_CC_FRAME_H

#include <ccstate/frame.h>

#include "cc/family.h"

struct frame_facts {
    ccs_frame frame;

    /* For each class, the most bytes of a callee-saved register that a call keeps. */
    uint8_t preserved[REG_CLASS_COUNT];
};

/* Fills in zeroed facts, less those that the summary of an empty call gives. `convention` is the
 * one in force. Registers that are callee-saved or off limits may be left in `scratch` too. */
typedef void frame_fn(const ccs_target *target, ccs_convention convention,
                      struct frame_facts *facts);

static inline ccs_reg general_register(unsigned number)
{
    return (ccs_reg){CCS_REG_GENERAL, (uint8_t)number};
}

/* Adds registers `first` to `last`, which the family has. */
static inline void add_registers(const ccs_target *target, ccs_regset *set, ccs_reg_class reg_class,
                                 unsigned first, unsigned last)
{
    for (unsigned number = first; number <= last; number++)
        (void)ccs_regset_add(target, set, (ccs_reg){(uint8_t)reg_class, (uint8_t)number});
}

#endif
