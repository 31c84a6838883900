/* x86-64's va_lists: the struct of the psABI's section 3.5.7, and the plain pointer of Windows. */
#include "cc/varargs.h"

#include "targets/x86_64/family.h"

enum { GP_OFFSET, FP_OFFSET, OVERFLOW_ARG_AREA, REG_SAVE_AREA };
enum { RETURN_ADDRESS_SIZE = 8 };

static const ccs_va_field fields[] = {
    [GP_OFFSET] = {.name = "gp_offset", .kind = CCS_INT, .offset = 0, .size = 4},
    [FP_OFFSET] = {.name = "fp_offset", .kind = CCS_INT, .offset = 4, .size = 4},
    [OVERFLOW_ARG_AREA] = {.name = "overflow_arg_area",
                           .kind = CCS_POINTER,
                           .offset = 8,
                           .size = 8},
    [REG_SAVE_AREA] = {.name = "reg_save_area", .kind = CCS_POINTER, .offset = 16, .size = 8},
};

static const uint8_t sysv_numbers[] = {RDI, RSI, RDX, RCX, R8, R9};
static const uint8_t win64_numbers[] = {RCX, RDX, R8, R9};

/* Every argument register has its own place in the save area, which `field` counts through. */
static const struct saved_bank {
    struct va_bank registers;
    uint32_t start;
    uint32_t field;
} banks[] = {{{{CCS_REG_GENERAL, RDI}, 6, 8, sysv_numbers}, 0, GP_OFFSET},
             {{{CCS_REG_FLOAT, 0}, 8, 16, NULL}, 48, FP_OFFSET}};

static uint32_t bank_end(const struct saved_bank *bank)
{
    return bank->start + bank->registers.count * bank->registers.slot_size;
}

static ccs_status enter(const ccs_target *target, const struct va_model *model,
                        const ccs_summary *summary, struct va_entry *entry)
{
    for (const struct saved_bank *bank = banks; bank != banks + COUNT_OF(banks); bank++) {
        const struct va_bank *registers = &bank->registers;
        const uint32_t next =
            bank->start + registers->slot_size *
                              ccs__va_registers_taken(target, registers, &summary->named_registers);
        entry->start[bank->field] = (ccs_va_value){.base = CCS_VA_ZERO, .offset = (int32_t)next};
        if (bank == banks || target->info.float_size)
            entry->area.size = next + ccs__va_save_bank(target, registers, summary, next, entry);
    }
    entry->area.align = 16;
    entry->start[OVERFLOW_ARG_AREA] = (ccs_va_value){
        .base = CCS_VA_ENTRY_STACK,
        .offset = (int32_t)(model->entry_offset + align_up(summary->named_stack_size, EIGHTBYTE))};
    entry->start[REG_SAVE_AREA] = (ccs_va_value){.base = CCS_VA_SAVE_AREA};
    return CCS_OK;
}

/* The bytes of the bank's save area that the operand takes. */
static int32_t saved_size(const struct saved_bank *bank, const struct va_probe *probe)
{
    uint32_t size = 0;
    for (uint32_t i = 0; i < probe->value.piece_count; i++)
        if (probe->pieces[i].reg.reg_class == bank->registers.first.reg_class)
            size += bank->registers.slot_size;
    return (int32_t)size;
}

static void take_from_bank(const struct saved_bank *bank, const struct va_probe *probe,
                           bool is_loaded, struct va_program *program)
{
    if (!is_loaded)
        ccs__va_add_step(program, (ccs_va_step){CCS_VA_LOAD, .field = bank->field});
    ccs__va_add_step(program, (ccs_va_step){CCS_VA_STORE, .field = bank->field,
                                            .amount = saved_size(bank, probe)});
    ccs__va_add_step(program, (ccs_va_step){CCS_VA_ADD, .field = REG_SAVE_AREA});
    int32_t place = 0;
    for (uint32_t i = 0; i < probe->value.piece_count; i++) {
        if (probe->pieces[i].reg.reg_class == bank->registers.first.reg_class) {
            ccs__va_add_piece(program, probe, i, place);
            place += (int32_t)bank->registers.slot_size;
        }
    }
}

/* Adds the path for an operand that is in registers, and branches past it for one that is not. */
static void add_register_path(const struct va_probe *probe, struct va_program *program)
{
    for (const struct saved_bank *bank = banks; bank != banks + COUNT_OF(banks); bank++) {
        if (saved_size(bank, probe)) {
            ccs__va_add_step(program, (ccs_va_step){CCS_VA_LOAD, .field = bank->field});
            ccs__va_add_step(program,
                             (ccs_va_step){CCS_VA_BRANCH, .amount = (int32_t)bank_end(bank) -
                                                                    saved_size(bank, probe)});
        }
    }
    const bool has_sse = saved_size(&banks[1], probe);
    if (has_sse)
        take_from_bank(&banks[1], probe, true, program);
    if (saved_size(&banks[0], probe))
        take_from_bank(&banks[0], probe, !has_sse, program);
    ccs__va_end_path(program, probe);
}

static ccs_status fetch(const ccs_target *target, const struct va_operand *operand,
                        struct va_program *program)
{
    struct va_probe probe;
    const ccs_status status = ccs__va_probe_registers(target, operand, &probe);
    if (status != CCS_OK)
        return status;
    if (is_in_registers(&probe))
        add_register_path(&probe, program);
    return ccs__va_add_stack_path(target, operand, OVERFLOW_ARG_AREA, program);
}

const struct va_model *ccs__x86_64_va_model(const ccs_target *target)
{
    static const ccs_va_field pointer = {.name = "ap", .kind = CCS_POINTER, .offset = 0, .size = 8};
    static const struct va_model sysv = {
        .list = {CCS_ARRAY, .size = 24, .align = 8, .fields = fields,
                 .field_count = COUNT_OF(fields)},
        .enter = enter,
        .fetch = fetch,
        .field_aligns = {[FP_OFFSET] = 16, [REG_SAVE_AREA] = 16},
        .entry_offset = RETURN_ADDRESS_SIZE,
    };
    static const struct va_model win64 = {
        .list = {CCS_POINTER, .size = 8, .align = 8, .fields = &pointer, .field_count = 1},
        .general = {{CCS_REG_GENERAL, RCX}, .count = 4, .slot_size = 8, .numbers = win64_numbers},
        .enter = ccs__va_enter_contiguous,
        .fetch = ccs__va_fetch_contiguous,
        .entry_offset = RETURN_ADDRESS_SIZE,
    };
    return x86_64_config(target)->is_ms_abi ? &win64 : &sysv;
}
