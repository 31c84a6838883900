/* The steps around a body and at its sites. The cost table is the sum of their sizes. */
#ifndef CCS_ARM_OUTLINE_FRAME_H
#define CCS_ARM_OUTLINE_FRAME_H

#include "targets/arm/outline/model.h"

uint32_t ccs__arm_outline_call_size(const ccs_arm_subtarget *subtarget,
                                    ccs_arm_outline_variant variant, uint32_t block_flags);

/* What a frame adds to its sequence; less than 0 where a short jump replaces the call. */
int32_t ccs__arm_outline_frame_size(const ccs_arm_subtarget *subtarget, const struct frame *frame);

/* Adds a body for the sequence at `position`. */
ccs_status ccs__arm_outline_add_body(struct outliner *outliner, uint32_t position,
                                     const struct shape *shape, const struct frame *frame,
                                     uint32_t section);
void ccs__arm_outline_release_bodies(const ccs_allocator *allocator, struct body *bodies,
                                     uint32_t count, uint32_t capacity);

/* The items that call body `index` from a site. Returns how many there are. */
unsigned ccs__arm_outline_call(const struct outliner *outliner, uint32_t index,
                               const struct site *site, struct item items[3]);

#endif
