/* Random types. */
#ifndef CLI_CONFORM_CASES_DRAW_H
#define CLI_CONFORM_CASES_DRAW_H

#include "dice.h"
#include "feature.h"

struct drawing {
    struct arena *arena;
    struct dice dice;
    feature_set features;
};

static inline bool may_use(const struct drawing *drawing, enum feature feature)
{
    return (drawing->features & FEATURE_BIT(feature)) != 0;
}

/* A type for an argument or a result; never NULL. */
const struct ctype *draw_value(struct drawing *drawing);

#endif
