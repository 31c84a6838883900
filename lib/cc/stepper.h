/* What lies inside a public ccs_state. */
#ifndef CCS_CC_STEPPER_H
#define CCS_CC_STEPPER_H

#include "cc/place.h"

enum stage { STAGE_RESULT, STAGE_NAMED, STAGE_UNNAMED };

struct stepper {
    struct state state;
    assign_fn *argument; /* the ABI's, or one that calls the backend's */
    assign_fn *result;
    ccs_assign_fn *private_argument;
    ccs_assign_fn *private_result;
    void *context;
    const struct group *offered; /* to the backend's assign function, while that runs */
    bool offered_result;
    enum stage stage;
    ccs_regset result_registers;
    ccs_regset named_registers; /* these two only from STAGE_UNNAMED on */
    uint64_t named_stack;
};

_Static_assert(sizeof(struct stepper) <= sizeof(ccs_state), "the state must fit its public form");

static inline struct stepper *stepper_of(ccs_state *state)
{
    return (struct stepper *)state;
}

static inline const struct stepper *const_stepper_of(const ccs_state *state)
{
    return (const struct stepper *)state;
}

/* Whether ccs_state_init has succeeded on it. */
static inline bool is_ready(const ccs_state *state)
{
    return state && const_stepper_of(state)->state.target;
}

/* What it takes to undo a step. */
struct undo {
    unsigned char state[offsetof(struct state, overflow)];
    enum stage stage;
};

/* A step lies between these two. The second undoes it unless all went well. */

CCS_INLINE ccs_status begin_step(ccs_state *state, struct undo *undo, ccs_piece *pieces,
                                 size_t capacity)
{
    if (CCS_UNLIKELY(!is_ready(state)))
        return CCS_ERR_INVALID;
    struct stepper *stepper = stepper_of(state);
    if (CCS_UNLIKELY(stepper->offered))
        return CCS_ERR_ORDER;
    memcpy(undo->state, &stepper->state, sizeof undo->state);
    undo->stage = stepper->stage;
    return set_output(&stepper->state, pieces, capacity);
}

void ccs__undo_step(struct stepper *stepper, const struct undo *undo);

CCS_INLINE ccs_status end_step(struct stepper *stepper, const struct undo *undo, ccs_status status)
{
    struct state *state = &stepper->state;
    if (status == CCS_OK)
        status = outcome(state);
    if (CCS_UNLIKELY(status != CCS_OK))
        ccs__undo_step(stepper, undo);
    state->value = NULL;
    state->next = state->end = NULL;
    return status;
}

/* Move the stage on, or refuse a step that comes out of turn. */

static inline ccs_status reach_result(struct stepper *stepper)
{
    if (stepper->stage != STAGE_RESULT)
        return CCS_ERR_ORDER;
    stepper->stage = STAGE_NAMED;
    return CCS_OK;
}

static inline ccs_status reach_argument(struct stepper *stepper, uint32_t flags)
{
    if (CCS_LIKELY(!flags)) {
        if (stepper->stage == STAGE_UNNAMED)
            return CCS_ERR_ORDER;
        stepper->stage = STAGE_NAMED;
    } else if (flags != CCS_UNNAMED || !is_variadic(&stepper->state)) {
        return CCS_ERR_INVALID;
    } else if (stepper->stage != STAGE_UNNAMED) {
        stepper->stage = STAGE_UNNAMED;
        stepper->named_registers = stepper->state.taken;
        stepper->named_stack = stepper->state.stack;
    }
    return CCS_OK;
}

/* Whether a backend's part, or group of parts, makes sense on this target. */
bool ccs__parts_are_valid(const ccs_target *target, const ccs_part *parts, size_t count);

/* Whether the family has the register, and the part fits it. */
bool ccs__register_holds(const ccs_target *target, ccs_reg reg, const ccs_part *part);

/* Places a backend's group by the target's convention, unless that would take a guess. */
ccs_rule ccs__assign_by_default(struct state *state, bool is_result, const struct group *group);

#endif
