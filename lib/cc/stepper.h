/* What lies inside a public ccs_state. */
#ifndef CCS_CC_STEPPER_H
#define CCS_CC_STEPPER_H

#include "cc/assign.h"

enum stage { STAGE_RESULT, STAGE_NAMED, STAGE_UNNAMED };

/* What a backend's assign function has been called for, while it runs. */
enum placing { PLACING_NOTHING, PLACING_ARGUMENT, PLACING_RESULT };

struct stepper {
    struct state state;
    ccs_regset result_registers;
    ccs_regset named_registers; /* these two only from STAGE_UNNAMED on */
    uint64_t named_stack;
    struct assigners assign;
    ccs_assign_fn *private_argument;
    ccs_assign_fn *private_result;
    void *context;
    enum stage stage;
    enum placing placing;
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

/* A step lies between these two. The second restores `saved` unless all went well. */
ccs_status ccs__begin_step(ccs_state *state, ccs_state *saved, ccs_piece *pieces, size_t capacity);
ccs_status ccs__end_step(ccs_state *state, const ccs_state *saved, ccs_status status);

/* Move the stage on, or refuse a step that comes out of turn. `flags` is 0 or CCS_UNNAMED. */
ccs_status ccs__reach_result(struct stepper *stepper);
ccs_status ccs__reach_argument(struct stepper *stepper, uint32_t flags);

/* Whether a backend's part, or group of parts, makes sense on this target. */
bool ccs__parts_are_valid(const ccs_target *target, const ccs_part *parts, size_t count);

/* Whether the family has the register, and the part fits it. */
bool ccs__register_holds(const ccs_target *target, ccs_reg reg, const ccs_part *part);

/* Places a backend's group by the target's convention, unless that would take a guess. */
ccs_rule ccs__assign_by_default(struct state *state, enum role role, const ccs_part *group,
                                size_t count);

#endif
