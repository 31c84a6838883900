#include "subject.h"

#include <ccstate/ccstate.h>

enum { MAX_PIECES = 32 };

static void build_types(const ccs_target *target, ccs_types *set, const ccs_type *types[KIND_COUNT])
{
    static const ccs_kind scalars[] = {CCS_SCHAR, CCS_SHORT,   CCS_INT,   CCS_UINT,  CCS_LONG,
                                       CCS_LLONG, CCS_POINTER, CCS_FLOAT, CCS_DOUBLE};
    for (size_t i = 0; i < KIND_THREE_FLOATS; i++)
        types[i] = ccs_type_scalar(target, scalars[i]);
    const ccs_type *const floats[] = {types[KIND_FLOAT], types[KIND_FLOAT], types[KIND_FLOAT]};
    const ccs_type *const longs[] = {types[KIND_LONG], types[KIND_LONG]};
    const ccs_type *array;
    /* A failure leaves NULL, which ccs_analyze refuses. */
    ccs_type_struct(set, floats, 3, &types[KIND_THREE_FLOATS]);
    ccs_type_struct(set, longs, 2, &types[KIND_TWO_LONGS]);
    ccs_type_array(set, types[KIND_LONG_LONG], 5, &array);
    ccs_type_struct(set, &array, 1, &types[KIND_FIVE_LONG_LONGS]);
}

bool place_repeatedly(const char *triple, const struct shape *shape, long times)
{
    ccs_target *target;
    ccs_types *set;
    if (ccs_target_new(triple, NULL, &target) || ccs_types_new(target, NULL, &set))
        return false;
    const ccs_type *types[KIND_COUNT];
    const ccs_type *args[MAX_ARGS];
    build_types(target, set, types);
    for (size_t i = 0; i < shape->arg_count; i++)
        args[i] = types[shape->args[i]];
    const ccs_signature signature = {
        .result = types[shape->result], .args = args, .arg_count = shape->arg_count};
    ccs_call call;
    ccs_value values[MAX_ARGS];
    ccs_piece pieces[MAX_PIECES];
    for (long i = 0; i < times; i++)
        if (ccs_analyze(target, &signature, &call, values, pieces, MAX_PIECES) != CCS_OK)
            return false;
    ccs_types_free(set);
    ccs_target_free(target);
    return true;
}
