#include "subject.h"

#include <ccstate/ccstate.h>

#include <string.h>

enum { MAX_PIECES = 32 };

static ccs_call call;
static ccs_value values[MAX_ARGS];
static ccs_piece pieces[MAX_PIECES];

static const ccs_type *types[KIND_COUNT];
static const ccs_type *args[MAX_ARGS];

static void find_scalars(const ccs_target *target)
{
    static const ccs_kind scalars[] = {CCS_SCHAR, CCS_SHORT,   CCS_INT,   CCS_UINT,  CCS_LONG,
                                       CCS_LLONG, CCS_POINTER, CCS_FLOAT, CCS_DOUBLE};
    for (size_t i = 0; i < KIND_THREE_FLOATS; i++)
        types[i] = ccs_type_scalar(target, scalars[i]);
}

/* A failure leaves NULL, which analysis refuses. */
static ccs_signature build_signature(ccs_types *set, const struct shape *shape)
{
    const ccs_type *const floats[] = {types[KIND_FLOAT], types[KIND_FLOAT], types[KIND_FLOAT]};
    const ccs_type *const longs[] = {types[KIND_LONG], types[KIND_LONG]};
    const ccs_type *array;
    ccs_type_struct(set, floats, 3, &types[KIND_THREE_FLOATS]);
    ccs_type_struct(set, longs, 2, &types[KIND_TWO_LONGS]);
    ccs_type_array(set, types[KIND_LONG_LONG], 5, &array);
    ccs_type_struct(set, &array, 1, &types[KIND_FIVE_LONG_LONGS]);
    for (size_t i = 0; i < shape->arg_count; i++)
        args[i] = types[shape->args[i]];
    return (ccs_signature){
        .result = types[shape->result], .args = args, .arg_count = shape->arg_count};
}

/* The first argument is named, and the others are promoted operands. */
static void make_variadic(ccs_signature *signature)
{
    signature->flags = CCS_VARIADIC;
    signature->named_count = 1;
    for (size_t i = 1; i < signature->arg_count; i++)
        args[i] = ccs_type_promoted(args[i]);
}

static bool place_whole(const ccs_target *target, const ccs_signature *signature)
{
    return ccs_analyze(target, signature, &call, values, pieces, MAX_PIECES) == CCS_OK;
}

static bool place_stepwise(const ccs_target *target, const ccs_signature *signature)
{
    ccs_state state;
    if (ccs_state_init(&state, target, NULL) ||
        ccs_state_result(&state, signature->result, &call.result, pieces, MAX_PIECES))
        return false;
    for (size_t i = 0; i < signature->arg_count; i++)
        if (ccs_state_argument(&state, args[i], 0, &values[i], pieces, MAX_PIECES))
            return false;
    return ccs_state_summary(&state, &call.summary) == CCS_OK;
}

static bool place_with_new_types(const ccs_target *target, const struct shape *shape)
{
    ccs_types *set;
    if (ccs_types_new(target, NULL, &set))
        return false;
    const ccs_signature signature = build_signature(set, shape);
    const bool is_placed = place_whole(target, &signature);
    ccs_types_free(set);
    return is_placed;
}

static bool make_target(const char *triple)
{
    ccs_target *target;
    const bool is_made = ccs_target_new(triple, NULL, &target) == CCS_OK;
    ccs_target_free(target);
    return is_made;
}

bool place_repeatedly(const char *triple, const struct shape *shape, long times)
{
    ccs_target *target;
    ccs_types *set;
    if (ccs_target_new(triple, NULL, &target) || ccs_types_new(target, NULL, &set))
        return false;
    find_scalars(target);
    ccs_signature signature = build_signature(set, shape);
    if (strcmp(shape->way, "variadic") == 0)
        make_variadic(&signature);
    if (strcmp(shape->way, "stepwise") == 0)
        while (times && place_stepwise(target, &signature))
            times--;
    else if (strcmp(shape->way, "types") == 0)
        while (times && place_with_new_types(target, shape))
            times--;
    else if (strcmp(shape->way, "target") == 0)
        while (times && make_target(triple))
            times--;
    else
        while (times && place_whole(target, &signature))
            times--;
    ccs_types_free(set);
    ccs_target_free(target);
    return !times;
}
