/* How one type travels in one use and convention, whatever registers are left. */
#ifndef CCS_CC_PLAN_H
#define CCS_CC_PLAN_H

#include "cc/group.h"
#include "type/type.h"

struct plan {
    ccs_value value;     /* with no pieces yet */
    struct group group;  /* the first; of FORM_NO_GROUP unless it is all that there is to place */
    ccs_rule rule;       /* by which it was cut */
    uint8_t status;      /* a ccs_status */
    uint8_t origin;      /* a ccs_origin */
    uint32_t part_count; /* with their pre-analysis flags, from `group.parts` */
};

/* A target's `classify`: gives the type its shape and its plans. */
ccs_status ccs__classify(ccs_type *type, ccs_types *types);

/* What a value travels as: a transparent union is passed as its first member. */
static inline const ccs_type *passed_type(const ccs_type *type, bool is_result)
{
    while ((type->bare->info.record_flags & CCS_RECORD_TRANSPARENT) &&
           (!is_result || type->target->model.transparent_results))
        type = type->bare->info.fields[0].type;
    return type;
}

static inline ccs_status check_type(const ccs_target *target, const ccs_type *type)
{
    if (CCS_UNLIKELY(!type))
        return CCS_ERR_INVALID;
    return CCS_LIKELY(type->target == target) ? CCS_OK : CCS_ERR_WRONG_TARGET;
}

#endif
