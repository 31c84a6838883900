/* Whether a function may end by jumping to another, and if not, why. */
#ifndef CCSTATE_TAIL_CALL_H
#define CCSTATE_TAIL_CALL_H

#include "call.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum ccs_tail_obstacle {
    CCS_TAIL_ALLOWED = 0,
    CCS_TAIL_RESULT_BUFFER,    /* the callee needs a result buffer that the caller was not given */
    CCS_TAIL_RESULT_PLACE,     /* its result is not where the caller's must be */
    CCS_TAIL_RESULT_EXTENSION, /* or is not widened as the caller's must be */
    CCS_TAIL_STACK,            /* it needs more argument stack than the caller was given */
    CCS_TAIL_ARGUMENT_COPY,    /* `argument` is the address of a copy in the caller's frame */
    CCS_TAIL_SAVED_ARGUMENT,   /* `reg` carries a value, but the caller must preserve it */
    CCS_TAIL_CLOBBER           /* the callee keeps less of `reg` than the caller must */
} ccs_tail_obstacle;

enum {
    /* Each by-address argument outlives the caller's frame, as one that it was given does. */
    CCS_TAIL_COPIES_OUTLIVE = 1 << 0
};

typedef struct ccs_tail_verdict {
    ccs_tail_obstacle obstacle; /* the first that applies, in the order above */
    size_t argument;            /* an index into the callee's arguments */

    /* If the jump is allowed: a register that can hold the callee's address through the epilogue,
     * which is the summary's `callee_address` if it has one. None if all are taken. */
    ccs_reg reg;
    uint64_t reserved[4];
} ccs_tail_verdict;

/* Judges `return callee(...)` in `caller`, or the call as a void caller's last act. Both come from
 * this target. An obstacle is not a failure: the status is CCS_OK. The backend must still know
 * that nothing else in the caller's frame is in use, and that the result needs no conversion. */
CCS_API ccs_status ccs_check_tail_call(const ccs_target *target, const ccs_call *caller,
                                       const ccs_call *callee, uint32_t flags,
                                       ccs_tail_verdict *verdict);

/* A sentence fragment in English for any obstacle. It is static and never NULL. */
CCS_API const char *ccs_tail_obstacle_message(ccs_tail_obstacle obstacle);

#ifdef __cplusplus
}
#endif

#endif
