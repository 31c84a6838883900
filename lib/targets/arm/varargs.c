/* ARM's va_list is a struct of one pointer. Variadic calls always follow the base standard. */
#include "cc/varargs.h"

const struct va_model *ccs__arm_va_model(const ccs_target *target)
{
    static const ccs_va_field pointer = {
        .name = "__ap", .kind = CCS_POINTER, .offset = 0, .size = 4};
    static const struct va_model model = {
        .list = {CCS_STRUCT, .size = 4, .align = 4, .fields = &pointer, .field_count = 1},
        .general = {{CCS_REG_GENERAL, 0}, .count = 4, .slot_size = 4},
        .enter = ccs__va_enter_contiguous,
        .fetch = ccs__va_fetch_contiguous,
    };
    (void)target;
    return &model;
}
