/* Where one body is the end of another, the longer jumps to the shorter. Then each body that
 * ends in a jump to another is put just before it, if that place is free, and loses the jump. */
#ifndef CCS_ARM_OUTLINE_CHAIN_H
#define CCS_ARM_OUTLINE_CHAIN_H

#include "targets/arm/outline/model.h"

ccs_status ccs__arm_outline_chain(struct outliner *outliner);

#endif
