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

static ccs_status sum_up(const ccs_state *state, ccs_status status, struct va_probe *probe)
{
    probe->before = probe->after;
    if (status == CCS_ERR_NO_ROOM)
        return CCS_ERR_TOO_LARGE;
    return status == CCS_OK ? ccs_state_summary(state, &probe->after) : status;
}

static ccs_status place(ccs_state *state, const ccs_type *type, uint32_t flags,
                        struct va_probe *probe)
{
    return sum_up(
        state, ccs_state_argument(state, type, flags, &probe->value, probe->pieces, VA_MAX_PIECES),
        probe);
}

static ccs_status place_operand(ccs_state *state, const struct va_operand *operand,
                                struct va_probe *probe)
{
    if (operand->type)
        return place(state, operand->type, CCS_UNNAMED, probe);
    return sum_up(state,
                  ccs_state_lowered_arguments(state, &operand->lowered, 1, &probe->value,
                                              probe->pieces, VA_MAX_PIECES),
                  probe);
}

static ccs_status place_first_int(const ccs_target *target, ccs_state *state,
                                  struct va_probe *probe)
{
    const ccs_status status = start_variadic_call(target, state, &probe->after);
    return status == CCS_OK ? place(state, ccs_type_scalar(target, CCS_INT), 0, probe) : status;
}

ccs_status ccs__va_probe_registers(const ccs_target *target, const struct va_operand *operand,
                                   struct va_probe *probe)
{
    ccs_state state;
    const ccs_status status = place_first_int(target, &state, probe);
    return status == CCS_OK ? place_operand(&state, operand, probe) : status;
}

/* More than any convention aligns an operand to, unless its type asks for more. */
enum { PROBE_ALIGN = 64 };

static uint32_t greatest_align(const struct va_operand *operand)
{
    if (operand->type)
        return greater(operand->type->info.align, operand->type->bare->info.align);
    return operand->lowered.part_count ? operand->parts->align : 0;
}

/* Places the operand when no register is left, one slot past a well-aligned address, so that
 * the padding before it shows its alignment. */
static ccs_status probe_stack(const ccs_target *target, const struct va_operand *operand,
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
    const uint32_t align = greater(PROBE_ALIGN, greatest_align(operand));
    uint32_t offset;
    if (status == CCS_OK)
        status = ccs_state_allocate_stack(&state, slot, align, &offset);
    if (status == CCS_OK)
        status = ccs_state_summary(&state, &probe->after);
    return status == CCS_OK ? place_operand(&state, operand, probe) : status;
}

/* Lowered values. */

/* Whether padding or a change of place could come between the operand's groups. */
static bool may_come_apart(const ccs_target *target, const ccs_lowered *lowered, bool is_contiguous)
{
    const ccs_part *parts = lowered->parts;
    for (size_t i = 1; i < lowered->part_count; i++)
        if (!(parts[i - 1].flags & CCS_PART_JOINED) &&
            (!is_contiguous || parts[i].align > greater(parts->align, target->info.register_size)))
            return true;
    return false;
}

/* No probe sees the registers of an operand that needs all of a bank. */
static ccs_status check_room_to_probe(const ccs_target *target, const struct va_operand *operand)
{
    ccs_state state;
    struct va_probe alone, second;
    ccs_status status = start_variadic_call(target, &state, &alone.after);
    if (status == CCS_OK)
        status = place_operand(&state, operand, &alone);
    if (status == CCS_OK)
        status = ccs__va_probe_registers(target, operand, &second);
    return status == CCS_OK && is_in_registers(&alone) && !is_in_registers(&second)
               ? CCS_ERR_UNSUPPORTED
               : status;
}

ccs_status ccs__va_take_lowered(const ccs_target *target, const ccs_lowered *lowered,
                                bool is_contiguous, struct va_operand *operand)
{
    if (!lowered || (lowered->part_count && !lowered->parts) ||
        (lowered->align && !is_power_of_two(lowered->align)))
        return CCS_ERR_INVALID;
    if (lowered->part_count > VA_MAX_PIECES || lowered->size >= TYPE_SIZE_LIMIT)
        return CCS_ERR_TOO_LARGE;
    operand->type = NULL;
    operand->lowered = *lowered;
    operand->lowered.parts = operand->parts;
    operand->lowered.flags |= CCS_UNNAMED;
    for (size_t i = 0; i < lowered->part_count; i++) {
        operand->parts[i] = lowered->parts[i];
        if (operand->parts[i].pinned.reg_class ||
            (operand->parts[i].flags & CCS_PART_HIDDEN_RESULT))
            return CCS_ERR_INVALID;
    }
    if (may_come_apart(target, lowered, is_contiguous))
        return CCS_ERR_UNSUPPORTED;
    const ccs_status status = ccs_preanalyze_value(CCS_CALL_OPERANDS, &operand->lowered, NULL);
    return status != CCS_OK || is_contiguous ? status : check_room_to_probe(target, operand);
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
        const ccs_piece *piece = &probe->pieces[index];
        add_copy(program, place, piece->offset, piece->size);
        /* A backend need not give its value a size. */
        if (program->size < (uint64_t)piece->offset + piece->size)
            program->size = (uint64_t)piece->offset + piece->size;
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
    if (program->size < probe->value.size)
        program->size = probe->value.size;
    program->align = greater(probe->value.align, 1);
}

void ccs__va_add_copies(struct va_program *program, const struct va_probe *probe,
                        const int32_t *places)
{
    for (uint32_t i = 0; i < probe->value.piece_count; i++)
        ccs__va_add_piece(program, probe, i, places[i]);
    ccs__va_end_path(program, probe);
}

ccs_status ccs__va_add_stack_path(const ccs_target *target, const struct va_operand *operand,
                                  uint32_t field, struct va_program *program)
{
    struct va_probe probe;
    const ccs_status status = probe_stack(target, operand, &probe);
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

ccs_status ccs__va_fetch_contiguous(const ccs_target *target, const struct va_operand *operand,
                                    struct va_program *program)
{
    /* Saved registers look as stack slots do, so this probe only finds the compilers' faults. */
    struct va_probe probe;
    const ccs_status status = ccs__va_probe_registers(target, operand, &probe);
    if (status != CCS_OK)
        return status;
    program->plan.warning = probe.value.warning;
    return ccs__va_add_stack_path(target, operand, 0, program);
}
