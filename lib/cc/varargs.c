#include "cc/varargs.h"

#include "base/compiler.h"
#include "type/type.h"

/* The save area. */

static ccs_reg bank_register(const struct va_bank *bank, uint32_t index)
{
    return (ccs_reg){bank->first.reg_class,
                     bank->numbers ? bank->numbers[index] : (uint8_t)(bank->first.number + index)};
}

uint32_t ccs__va_registers_taken(const ccs_target *target, const struct va_bank *bank,
                                 const ccs_regset *set)
{
    uint32_t taken = bank->count;
    while (taken && !ccs_regset_overlaps(target, set, bank_register(bank, taken - 1)))
        taken--;
    return taken;
}

uint32_t ccs__va_save_bank(const ccs_target *target, const struct va_bank *bank,
                           const ccs_summary *summary, uint32_t offset, struct va_entry *entry)
{
    uint32_t size = 0;
    for (uint32_t i = ccs__va_registers_taken(target, bank, &summary->named_registers);
         i < bank->count; i++) {
        entry->saves[entry->area.save_count++] = (ccs_va_save){
            .reg = bank_register(bank, i), .size = bank->slot_size, .offset = offset + size};
        size += bank->slot_size;
    }
    return size;
}

static ccs_status start_variadic_call(const ccs_target *target, ccs_state *state,
                                      ccs_summary *summary)
{
    const ccs_state_options options = {.flags = CCS_VARIADIC};
    const ccs_status status = ccs_state_init(state, target, &options);
    return status == CCS_OK ? ccs_state_summary(state, summary) : status;
}

ccs_status ccs__va_enter_contiguous(const ccs_target *target, const struct va_model *model,
                                    const ccs_summary *summary, struct va_entry *entry)
{
    const struct va_bank *bank = &model->general;
    const uint32_t taken = ccs__va_registers_taken(target, bank, &summary->named_registers);
    const uint32_t left = (bank->count - taken) * bank->slot_size;
    const uint32_t named = (uint32_t)align_up(summary->named_stack_size, bank->slot_size);
    entry->area.align = bank->slot_size;
    entry->start[0] = (ccs_va_value){.base = CCS_VA_ENTRY_STACK,
                                     .offset = (int32_t)(model->entry_offset + named)};
    if (!left)
        return CCS_OK;

    ccs_state state;
    ccs_summary empty_call;
    const ccs_status status = start_variadic_call(target, &state, &empty_call);
    if (status != CCS_OK)
        return status;

    /* Named vectors can reach the stack on Windows while general registers are left. */
    const uint32_t home_size = empty_call.stack_size;
    if (named > home_size)
        return CCS_ERR_UNSUPPORTED;

    /* The area ends where stack arguments start: in the home slots, or else below the stack
     * pointer, which stays aligned to two slots. */
    if (!home_size)
        entry->area.align *= 2;
    entry->area.size = (uint32_t)align_up(left, entry->area.align);
    entry->area.is_fixed = true;
    entry->area.offset = (int32_t)(model->entry_offset + home_size) - (int32_t)entry->area.size;
    entry->start[0].offset -= (int32_t)left;
    ccs__va_save_bank(target, bank, summary, entry->area.size - left, entry);
    return CCS_OK;
}

/* Probes. */

static ccs_status place(ccs_state *state, const ccs_type *type, uint32_t flags,
                        struct va_probe *probe)
{
    probe->before = probe->after;
    const ccs_status status =
        ccs_state_argument(state, type, flags, &probe->value, probe->pieces, VA_MAX_PIECES);
    if (status == CCS_ERR_NO_ROOM)
        return CCS_ERR_TOO_LARGE;
    return status == CCS_OK ? ccs_state_summary(state, &probe->after) : status;
}

static ccs_status place_first_int(const ccs_target *target, ccs_state *state,
                                  struct va_probe *probe)
{
    const ccs_status status = start_variadic_call(target, state, &probe->after);
    return status == CCS_OK ? place(state, ccs_type_scalar(target, CCS_INT), 0, probe) : status;
}

ccs_status ccs__va_probe_registers(const ccs_target *target, const ccs_type *type,
                                   struct va_probe *probe)
{
    ccs_state state;
    const ccs_status status = place_first_int(target, &state, probe);
    return status == CCS_OK ? place(&state, type, CCS_UNNAMED, probe) : status;
}

/* More than any convention aligns an operand to, unless its type asks for more. */
enum { PROBE_ALIGN = 64 };

/* Places the operand when no register is left, one slot past a well-aligned address, so that
 * the padding before it shows its alignment. */
static ccs_status probe_stack(const ccs_target *target, const ccs_type *type,
                              struct va_probe *probe)
{
    const ccs_type *word = ccs_type_scalar(target, CCS_INT);
    const ccs_type *real = ccs_type_scalar(target, CCS_DOUBLE);
    const uint32_t slot = target->info.register_size;
    ccs_state state;
    ccs_status status = place_first_int(target, &state, probe);
    while (status == CCS_OK && probe->pieces[0].reg.reg_class && target->info.float_size)
        status = place(&state, real, CCS_UNNAMED, probe);
    do
        status = status == CCS_OK ? place(&state, word, CCS_UNNAMED, probe) : status;
    while (status == CCS_OK && probe->pieces[0].reg.reg_class);
    const uint32_t align = greater(PROBE_ALIGN, greater(type->info.align, type->bare->info.align));
    uint32_t offset;
    if (status == CCS_OK)
        status = ccs_state_allocate_stack(&state, slot, align, &offset);
    if (status == CCS_OK)
        status = ccs_state_summary(&state, &probe->after);
    return status == CCS_OK ? place(&state, type, CCS_UNNAMED, probe) : status;
}

/* Steps. */

void ccs__va_add_step(struct va_program *program, ccs_va_step step)
{
    program->steps[program->plan.step_count++] = step;
}

/* Bytes that lie as they do in the value are one copy. */
static void add_copy(struct va_program *program, int32_t place, uint64_t offset, uint64_t size)
{
    ccs_va_step *last = &program->steps[program->plan.step_count - 1];
    if (last->op == CCS_VA_COPY && last->offset + last->size == offset &&
        last->amount + (int64_t)last->size == place)
        last->size += size;
    else
        ccs__va_add_step(
            program, (ccs_va_step){CCS_VA_COPY, .amount = place, .offset = offset, .size = size});
}

void ccs__va_add_piece(struct va_program *program, const struct va_probe *probe, uint32_t index,
                       int32_t place)
{
    if (probe->value.pass == CCS_PASS_INDIRECT) {
        ccs__va_add_step(program, (ccs_va_step){CCS_VA_FOLLOW, .amount = place});
        add_copy(program, 0, 0, probe->value.size);
    } else {
        add_copy(program, place, probe->pieces[index].offset, probe->pieces[index].size);
    }
}

void ccs__va_end_path(struct va_program *program, const struct va_probe *probe)
{
    ccs__va_add_step(program, (ccs_va_step){.op = CCS_VA_DONE});
    for (size_t i = 0; i < program->plan.step_count; i++)
        if (program->steps[i].op == CCS_VA_BRANCH && !program->steps[i].next)
            program->steps[i].next = (uint32_t)program->plan.step_count;
    if (probe->value.warning)
        program->plan.warning = probe->value.warning;
}

void ccs__va_add_copies(struct va_program *program, const struct va_probe *probe,
                        const int32_t *places)
{
    for (uint32_t i = 0; i < probe->value.piece_count; i++)
        ccs__va_add_piece(program, probe, i, places[i]);
    ccs__va_end_path(program, probe);
}

ccs_status ccs__va_add_stack_path(const ccs_target *target, const ccs_type *type, uint32_t field,
                                  struct va_program *program)
{
    struct va_probe probe;
    const ccs_status status = probe_stack(target, type, &probe);
    if (status != CCS_OK)
        return status;
    program->plan.scalable = probe.value.scalable;

    /* An empty operand has no piece, yet it may move the next one. */
    const uint32_t slot = target->info.register_size;
    const uint32_t end = (uint32_t)align_up(probe.after.stack_size, slot);
    const uint32_t start = probe.value.piece_count ? probe.pieces[0].slot_offset : end;
    const uint32_t align = start - probe.before.stack_size + slot;
    int32_t places[VA_MAX_PIECES] = {0};
    for (uint32_t i = 0; i < probe.value.piece_count; i++)
        places[i] = (int32_t)(probe.pieces[i].stack_offset - start);

    if (end > probe.before.stack_size) {
        ccs__va_add_step(program, (ccs_va_step){CCS_VA_LOAD, .field = field});
        if (align > slot)
            ccs__va_add_step(program, (ccs_va_step){CCS_VA_ALIGN, .amount = (int32_t)align});
        ccs__va_add_step(
            program, (ccs_va_step){CCS_VA_STORE, .field = field, .amount = (int32_t)(end - start)});
    }
    ccs__va_add_copies(program, &probe, places);
    return CCS_OK;
}

ccs_status ccs__va_fetch_contiguous(const ccs_target *target, const ccs_type *type,
                                    struct va_program *program)
{
    /* Saved registers look as stack slots do, so this probe only finds the compilers' faults. */
    struct va_probe probe;
    const ccs_status status = ccs__va_probe_registers(target, type, &probe);
    if (status != CCS_OK)
        return status;
    program->plan.warning = probe.value.warning;
    return ccs__va_add_stack_path(target, type, 0, program);
}
