/* Where does `struct v3 scale(struct v3 v, int n)` put each byte on AArch64? */
#include <ccstate/ccstate.h>
#include <stdio.h>

int main(void)
{
    ccs_target *target = NULL;
    ccs_types *types = NULL;
    ccs_status status = ccs_target_new("aarch64-linux-gnu", NULL, &target);
    if (status == CCS_OK)
        status = ccs_types_new(target, NULL, &types);

    const ccs_type *real = ccs_type_scalar(target, CCS_FLOAT), *v3 = NULL;
    if (status == CCS_OK)
        status = ccs_type_struct(types, (const ccs_type *[]){real, real, real}, 3, &v3);

    const ccs_type *params[] = {v3, ccs_type_scalar(target, CCS_INT)};
    const ccs_signature signature = {.result = v3, .args = params, .arg_count = 2};
    ccs_call call;
    ccs_value args[2];
    ccs_piece pieces[16];
    if (status == CCS_OK)
        status = ccs_analyze(target, &signature, &call, args, pieces, 16);

    for (int i = 0; status == CCS_OK && i < 2; i++) {
        for (unsigned j = 0; j < args[i].piece_count; j++) {
            const ccs_piece *piece = &args[i].pieces[j];
            ccs_reg_info reg;
            const bool in_register = ccs_reg_describe(target, piece->reg, &reg) == CCS_OK;
            printf("argument %d, %u bytes at %u: %s\n", i, piece->size, piece->offset,
                   in_register ? reg.name : "the stack");
        }
    }
    ccs_types_free(types);
    ccs_target_free(target);
    if (status != CCS_OK)
        fprintf(stderr, "%s\n", ccs_status_message(status));
    return status != CCS_OK;
}
