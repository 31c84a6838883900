/* One round: takes repeats greedily, the largest gain first, and rewrites the items. */
#ifndef CCS_ARM_OUTLINE_SELECT_H
#define CCS_ARM_OUTLINE_SELECT_H

#include "targets/arm/outline/model.h"

/* It adds no body if nothing more can be saved. */
ccs_status ccs__arm_outline_round(struct outliner *outliner);

#endif
