/* AArch64's va_lists: the struct of AAPCS64's appendix on variable argument lists, and the plain
 * pointers of Apple and Windows. */
#include "cc/varargs.h"

#include "base/compiler.h"
#include "type/target.h"

enum { STACK, GR_TOP, VR_TOP, GR_OFFS, VR_OFFS };

static const ccs_va_field fields[] = {
    [STACK] = {.name = "__stack", .kind = CCS_POINTER, .offset = 0, .size = 8},
    [GR_TOP] = {.name = "__gr_top", .kind = CCS_POINTER, .offset = 8, .size = 8},
    [VR_TOP] = {.name = "__vr_top", .kind = CCS_POINTER, .offset = 16, .size = 8},
    [GR_OFFS] = {.name = "__gr_offs", .kind = CCS_INT, .offset = 24, .size = 4},
    [VR_OFFS] = {.name = "__vr_offs", .kind = CCS_INT, .offset = 28, .size = 4},
};

/* Each bank's saves end at its `top`, and its `offs` counts up to 0 as operands are taken. */
struct saved_bank {
    struct va_bank registers;
    uint32_t top;
    uint32_t offs;
};

static const struct saved_bank general = {{{CCS_REG_GENERAL, 0}, 8, 8, NULL}, GR_TOP, GR_OFFS};
static const struct saved_bank vector = {{{CCS_REG_FLOAT, 0}, 8, 16, NULL}, VR_TOP, VR_OFFS};

static void save_bank(const ccs_target *target, const struct saved_bank *bank,
                      const ccs_summary *summary, struct va_entry *entry)
{
    const struct va_bank *registers = &bank->registers;
    const uint32_t taken = ccs__va_registers_taken(target, registers, &summary->named_registers);
    const uint32_t start = entry->area.size + taken * registers->slot_size % 16;
    const uint32_t size = ccs__va_save_bank(target, registers, summary, start, entry);
    entry->area.size = start + size;
    entry->start[bank->top] =
        (ccs_va_value){.base = CCS_VA_SAVE_AREA, .offset = (int32_t)entry->area.size};
    entry->start[bank->offs] = (ccs_va_value){.base = CCS_VA_ZERO, .offset = -(int32_t)size};
}

static ccs_status enter(const ccs_target *target, const struct va_model *model,
                        const ccs_summary *summary, struct va_entry *entry)
{
    (void)model;
    entry->area.align = 16;
    entry->start[STACK] = (ccs_va_value){.base = CCS_VA_ENTRY_STACK,
                                         .offset = (int32_t)align_up(summary->named_stack_size, 8)};
    if (target->info.float_size)
        save_bank(target, &vector, summary, entry);
    save_bank(target, &general, summary, entry);
    return CCS_OK;
}

/* Where a register piece lies in the save area, from the operand's first register. */
static int32_t saved_place(const ccs_target *target, const struct va_bank *bank,
                           const ccs_piece *piece, uint32_t first)
{
    const uint32_t low = piece->shift / 8U;
    const uint32_t within = target->info.big_endian ? bank->slot_size - low - piece->size : low;
    return (int32_t)((piece->reg.number - first) * bank->slot_size + within);
}

/* Adds the path for an operand that is in registers, and branches past it for one that is not. */
static void add_register_path(const ccs_target *target, const struct va_probe *probe,
                              struct va_program *program)
{
    const ccs_reg first = probe->pieces[0].reg;
    const struct saved_bank *bank = first.reg_class == CCS_REG_FLOAT ? &vector : &general;
    const struct va_bank *registers = &bank->registers;
    const uint32_t before =
        ccs__va_registers_taken(target, registers, &probe->before.argument_registers);
    const uint32_t after =
        ccs__va_registers_taken(target, registers, &probe->after.argument_registers);
    const int32_t size = (int32_t)((after - first.number) * registers->slot_size);

    ccs__va_add_step(program, (ccs_va_step){CCS_VA_LOAD, .field = bank->offs});
    ccs__va_add_step(program, (ccs_va_step){CCS_VA_BRANCH, .amount = -1});
    if (first.number > before)
        ccs__va_add_step(program, (ccs_va_step){CCS_VA_ALIGN, .amount = 16});
    ccs__va_add_step(program, (ccs_va_step){CCS_VA_STORE, .field = bank->offs, .amount = size});
    if (after - first.number > 1)
        ccs__va_add_step(program, (ccs_va_step){CCS_VA_BRANCH, .amount = -size});
    ccs__va_add_step(program, (ccs_va_step){CCS_VA_ADD, .field = bank->top});

    int32_t places[VA_MAX_PIECES];
    for (uint32_t i = 0; i < probe->value.piece_count; i++)
        places[i] = saved_place(target, registers, &probe->pieces[i], first.number);
    ccs__va_add_copies(program, probe, places);
}

static ccs_status fetch(const ccs_target *target, const struct va_operand *operand,
                        struct va_program *program)
{
    struct va_probe probe;
    const ccs_status status = ccs__va_probe_registers(target, operand, &probe);
    if (status != CCS_OK)
        return status;
    program->plan.warning = probe.value.warning;
    if (is_in_registers(&probe))
        add_register_path(target, &probe, program);
    return ccs__va_add_stack_path(target, operand, STACK, program);
}

const struct va_model *ccs__aarch64_va_model(const ccs_target *target)
{
    static const ccs_va_field pointer = {.name = "ap", .kind = CCS_POINTER, .offset = 0, .size = 8};
    static const struct va_model standard = {
        .list = {CCS_STRUCT, .size = 32, .align = 8, .fields = fields,
                 .field_count = COUNT_OF(fields)},
        .enter = enter,
        .fetch = fetch,
        .field_aligns = {[VR_TOP] = 16, [VR_OFFS] = 16},
    };
    static const struct va_model apple = {
        .list = {CCS_POINTER, .size = 8, .align = 8, .fields = &pointer, .field_count = 1},
        .general = {{CCS_REG_GENERAL, 0}, .count = 0, .slot_size = 8},
        .enter = ccs__va_enter_contiguous,
        .fetch = ccs__va_fetch_contiguous,
    };
    static const struct va_model windows = {
        .list = {CCS_POINTER, .size = 8, .align = 8, .fields = &pointer, .field_count = 1},
        .general = {{CCS_REG_GENERAL, 0}, .count = 8, .slot_size = 8},
        .enter = ccs__va_enter_contiguous,
        .fetch = ccs__va_fetch_contiguous,
    };
    switch (target->info.platform) {
    case CCS_PLATFORM_APPLE:
        return &apple;
    case CCS_PLATFORM_WINDOWS:
        return &windows;
    default:
        return &standard;
    }
}
