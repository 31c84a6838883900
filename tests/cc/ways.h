/* What ccs_analyze gives, by the other two ways in. */
#ifndef TESTS_CORE_WAYS_H
#define TESTS_CORE_WAYS_H

#include "core.h"

ccs_status place_stepwise(const ccs_target *target, const ccs_signature *signature,
                          struct placed *placed);

/* A signature's values, split and pre-analysed, and a state on which nothing is placed yet. */
struct lowered_call {
    ccs_state state;
    ccs_lowered result;
    ccs_lowered args[MAX_ARGS];
    size_t arg_count;
    ccs_part parts[MAX_PIECES];
};

/* `in_callee` chooses the forms of pre-analysis. */
ccs_status lower(const ccs_target *target, const ccs_signature *signature, bool in_callee,
                 struct lowered_call *lowered);

ccs_status place_lowered(const struct lowered_call *lowered, struct placed *placed);

#endif
