/* generate TRIPLE call|entry SHAPE COUNT: makes the machine code of one stub COUNT times. The
 * shapes are those of stub_shapes.h. */
#include <ccstate/ccstate.h>
#include <ccstate/stub.h>

#include <stdlib.h>
#include <string.h>

static void must(ccs_status status)
{
    if (status != CCS_OK)
        exit(EXIT_FAILURE);
}

static const ccs_type *struct_of(ccs_types *types, const ccs_type *member, size_t count)
{
    const ccs_type *const members[] = {member, member, member, member, member};
    const ccs_type *type;
    must(ccs_type_struct(types, members, count, &type));
    return type;
}

int main(int argc, char **argv)
{
    ccs_target *target;
    ccs_types *types;
    must(argc == 5 ? ccs_target_new(argv[1], NULL, &target) : CCS_ERR_INVALID);
    must(ccs_types_new(target, NULL, &types));
#define T(kind) ccs_type_scalar(target, CCS_##kind)
    const ccs_type *const v3 = struct_of(types, T(FLOAT), 3);
    const ccs_type *const shapes[4][14] = {
        {T(INT), T(INT), T(INT)},
        {T(DOUBLE), T(POINTER), T(INT), T(DOUBLE), T(FLOAT), T(LONG), T(DOUBLE)},
        {T(LONG), T(INT), T(LONG), T(POINTER), T(DOUBLE), T(SCHAR), T(SHORT), T(LLONG), T(FLOAT),
         T(INT), T(POINTER), T(UINT), T(LONG)},
        {v3, v3, v3, struct_of(types, T(LONG), 2), struct_of(types, T(LLONG), 5)},
    };
    const ccs_type *const *shape = shapes[(strtoul(argv[3], NULL, 10) - 1) % 4];
    ccs_signature signature = {.result = shape[0], .args = shape + 1};
    while (signature.args[signature.arg_count])
        signature.arg_count++;
    ccs_call call;
    ccs_value args[12];
    ccs_piece pieces[32];
    must(ccs_analyze(target, &signature, &call, args, pieces, 32));

    const bool is_entry = strcmp(argv[2], "entry") == 0;
    for (unsigned long count = strtoul(argv[4], NULL, 10); count > 0; count--) {
        unsigned char bytes[1024];
        ccs_code code = {.bytes = bytes, .bytes_capacity = sizeof bytes};
        must((is_entry ? ccs_stub_entry : ccs_stub_call)(target, &call, NULL, &code, NULL));
    }
    ccs_types_free(types);
    ccs_target_free(target);
    return EXIT_SUCCESS;
}
