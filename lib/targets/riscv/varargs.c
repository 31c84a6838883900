/* A RISC-V va_list is a pointer. No operand travels in a float register. */
#include "cc/varargs.h"

#include "targets/riscv/config.h"

static const ccs_va_field pointer32 = {.name = "ap", .kind = CCS_POINTER, .offset = 0, .size = 4};
static const ccs_va_field pointer64 = {.name = "ap", .kind = CCS_POINTER, .offset = 0, .size = 8};

static const struct va_model models[] = {
    {{CCS_POINTER, .size = 4, .align = 4, .fields = &pointer32, .field_count = 1},
     {{CCS_REG_GENERAL, A0}, .count = 8, .slot_size = 4},
     .enter = ccs__va_enter_contiguous,
     .fetch = ccs__va_fetch_contiguous},
    {{CCS_POINTER, .size = 8, .align = 8, .fields = &pointer64, .field_count = 1},
     {{CCS_REG_GENERAL, A0}, .count = 8, .slot_size = 8},
     .enter = ccs__va_enter_contiguous,
     .fetch = ccs__va_fetch_contiguous},
};

const struct va_model *ccs__riscv_va_model(const ccs_target *target)
{
    return &models[xlen(target) == 8];
}
