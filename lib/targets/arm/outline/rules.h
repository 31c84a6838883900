/* Which sequences may become a body, and how each site may call it. */
#ifndef CCS_ARM_OUTLINE_RULES_H
#define CCS_ARM_OUTLINE_RULES_H

#include "targets/arm/outline/model.h"

enum { MOST_FRAMES = 4 };

#define EMPTY_SHAPE ((struct shape){.shiftable = true})

void ccs__arm_outline_extend(struct shape *shape, const struct item *item);

/* The ways to frame a sequence that ends in `last`. Returns how many there are. */
unsigned ccs__arm_outline_frames(const struct outliner *outliner, const struct shape *shape,
                                 const struct item *last, struct frame frames[MOST_FRAMES]);

/* Chooses the cheapest variant for site->position. False if there is none. */
bool ccs__arm_outline_site(const struct outliner *outliner, const struct shape *shape,
                           const struct frame *frame, struct site *site);

/* Whether the site can call a body in another section. */
bool ccs__arm_outline_may_go_far(const struct outliner *outliner, const struct shape *shape,
                                 uint32_t position);

#endif
