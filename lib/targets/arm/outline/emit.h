/* The machine code, text and unwind directives of each step. */
#ifndef CCS_ARM_OUTLINE_EMIT_H
#define CCS_ARM_OUTLINE_EMIT_H

#include "targets/arm/outline/model.h"

/* Whether steps can be generated for blocks with these flags. */
ccs_status ccs__arm_outline_check(const ccs_arm_subtarget *subtarget, uint32_t block_flags);

uint32_t ccs__arm_outline_step_size(const ccs_arm_subtarget *subtarget,
                                    const ccs_arm_outline_step *step);

/* Whether the instruction has an SP offset that can gain `shift`. */
bool ccs__arm_outline_offset_fits(const ccs_arm_instruction *instruction, uint32_t shift);

#endif
