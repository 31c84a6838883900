/* A function, and where the library puts its values. */
#ifndef CLI_EXPLAIN_PLACEMENT_H
#define CLI_EXPLAIN_PLACEMENT_H

#include "input/input.h"

#include <ccstate/reason.h>

struct placement {
    const ccs_target *target;
    const struct declarations *declarations;
    const struct c_function *function;
    char *error; /* if it is set, the members below mean nothing */
    ccs_call call;
    ccs_value *args;
    ccs_piece *pieces;
    ccs_reason *reasons; /* of each value, if they were asked for */
};

void place_function(struct placement *placement, const ccs_target *target,
                    const struct declarations *declarations, const struct c_function *function,
                    bool with_reasons);

void placement_release(struct placement *placement);

/* All that is known of an argument or the result. */
struct placed_value {
    const struct placement *placement;
    size_t index;
    bool is_result;
    const struct c_value *source;
    const ccs_type *type;
    const ccs_value *value;
    const ccs_reason *reason; /* or NULL */
};

/* The arguments count from 0, and the result follows them. */
size_t count_values(const struct placement *placement);
struct placed_value value_at(const struct placement *placement, size_t index);

/* The type under any _Atomic and aligned typedef. */
const ccs_type *plain_type(const ccs_type *type);

/* The width of a bit-field, or the size of another member. */
uint64_t field_bits(const ccs_field *field);

/* As the attribute spells it; "default" for the target's own. */
const char *convention_name(ccs_convention convention);

#endif
