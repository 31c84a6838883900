/* What AAPCS64 asks about a type's members. */
#ifndef CCS_AARCH64_SHAPE_H
#define CCS_AARCH64_SHAPE_H

#include "cc/homogeneous.h"

enum { SCALABLE_MEMBER_LIMIT = 12 };

struct scalable_member {
    uint32_t offset;
    uint32_t size;
    bool is_predicate;
};

struct aarch64_shape {
    struct homogeneous homogeneous;

    /* The members of a Pure Scalable Type; none for any other. A count of one more than
     * SCALABLE_MEMBER_LIMIT stands for any more, and has no list. */
    uint8_t scalable_count;
    struct scalable_member scalable[];
};

static inline const struct aarch64_shape *aarch64_shape(const ccs_type *type)
{
    return type->shape;
}

const void *ccs__aarch64_shape(const ccs_type *type, struct arena *arena);

#endif
