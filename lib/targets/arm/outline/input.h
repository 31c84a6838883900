/* Checks the caller's blocks and turns them into items, numbering equal instructions alike. */
#ifndef CCS_ARM_OUTLINE_INPUT_H
#define CCS_ARM_OUTLINE_INPUT_H

#include "targets/arm/outline/model.h"

/* Checks the blocks and makes their items. */
ccs_status ccs__arm_outline_read(struct outliner *outliner);

#endif
