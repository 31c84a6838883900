/* All that AAPCS32 asks about a type's members is whether they are homogeneous. */
#include "targets/arm/family.h"

const void *ccs__arm_shape(const ccs_type *type, struct arena *arena)
{
    struct homogeneous *shape = ccs__arena_take(arena, 1, sizeof *shape);
    if (shape)
        *shape = ccs__find_homogeneous(type);
    return shape;
}
