#include "trial.h"

#include "conform/cases/bytes.h"
#include "conform/cases/dice.h"
#include "runtime.h"
#include "source.h"

struct script_writer {
    struct arena *arena;
    const struct machine *machine;
    const struct plan *plan;
    struct trial *trial;
    struct dice dice;
};

static void emit(struct script_writer *writer, enum operation operation, uint32_t operand)
{
    const uint8_t bytes[] = {(uint8_t)operation, (uint8_t)operand, (uint8_t)(operand >> 8),
                             (uint8_t)(operand >> 16), (uint8_t)(operand >> 24)};
    g_byte_array_append(writer->trial->script, bytes, sizeof bytes);
}

static void put(struct script_writer *writer, const uint8_t *bytes, uint32_t size)
{
    emit(writer, OP_PUT, size);
    g_byte_array_append(writer->trial->script, bytes, size);
}

static void put_at(struct script_writer *writer, uint32_t address, const uint8_t *bytes,
                   uint32_t size)
{
    emit(writer, OP_AT, address);
    put(writer, bytes, size);
}

/* Returns where the bytes will be in the transcript. */
static size_t get(struct script_writer *writer, uint32_t size)
{
    emit(writer, OP_GET, size);
    writer->trial->transcript_size += size;
    return writer->trial->transcript_size - size;
}

static size_t get_at(struct script_writer *writer, uint32_t address, uint32_t size)
{
    emit(writer, OP_AT, address);
    return get(writer, size);
}

/* Moves the cursor to a byte of the places. */
static void go_to(struct script_writer *writer, uint32_t place)
{
    const struct machine *machine = writer->machine;
    if (place < machine->image_size) {
        emit(writer, OP_AT, place);
        return;
    }
    emit(writer, OP_AT, locate_pointer(machine, writer->plan->frame.stack_pointer).offset);
    emit(writer, OP_FOLLOW, place - machine->image_size);
}

static size_t get_places(struct script_writer *writer)
{
    const size_t start = get_at(writer, 0, writer->machine->image_size);
    go_to(writer, writer->machine->image_size);
    get(writer, writer->plan->stack_window);
    return start;
}

/* Gives the held pointer to a whole register. */
static void store_in(struct script_writer *writer, struct span reg)
{
    static const uint8_t zeros[sizeof(uint64_t)];
    if (!reg.size)
        return;
    put_at(writer, reg.offset, zeros, reg.size);
    emit(writer, OP_AT,
         span_bits(writer->machine, reg, 0, writer->machine->info->pointer_size).offset);
    emit(writer, OP_STORE, 0);
}

static void store_in_register(struct script_writer *writer, ccs_reg reg)
{
    store_in(writer, locate_register(writer->machine, reg));
}

static void store_in_pc(struct script_writer *writer)
{
    store_in(writer, (struct span){IMAGE_PC, writer->machine->info->register_size});
}

/* Bytes that can be taken for neither an extension nor a _Bool. */
static uint8_t *poison(struct script_writer *writer, size_t size)
{
    uint8_t *bytes = arena_allocate(writer->arena, size, 1);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(2 + roll_below(&writer->dice, 253));
    return bytes;
}

static uint8_t *draw_values(struct script_writer *writer, const uint8_t *to_invert)
{
    const struct plan *plan = writer->plan;
    uint8_t *values = poison(writer, plan->data_size);
    for (size_t i = 0; to_invert && i < plan->data_size; i++)
        values[i] = (uint8_t)~to_invert[i];
    for (size_t i = 0; i <= plan->prototype->arg_count; i++)
        make_valid(plan->slots[i].type, writer->machine->info->big_endian,
                   values + plan->slots[i].offset, plan->slots[i].size);
    return values;
}

/* Writes a direct value, or the extension of an indirect one's address, into the places. */
static void place_value(const struct plan *plan, const struct slot *slot, const uint8_t *values,
                        uint8_t *places)
{
    for (size_t i = 0; i < slot->value->piece_count; i++) {
        const ccs_piece *piece = &slot->value->pieces[i];
        const struct span place = locate_piece(plan, piece);
        const struct span extension = locate_extension(plan, piece, place);
        const uint32_t start = piece_start(plan, piece);
        const bool direct = slot->value->pass == CCS_PASS_DIRECT;
        if (!place.size || piece->flags & CCS_PIECE_ALSO ||
            (direct && slot->offset + start + place.size > plan->data_size))
            continue;
        if (direct)
            memcpy(places + place.offset, values + slot->offset + start, place.size);
        memset(places + extension.offset,
               extension_byte(plan, direct ? piece->extend : CCS_EXTEND_ZERO, places + place.offset,
                              place.size),
               extension.size);
    }
}

static void go_to_address_of(struct script_writer *writer, const struct slot *slot)
{
    go_to(writer, locate_piece(writer->plan, &slot->value->pieces[0]).offset);
}

/* Sets up the memory and the registers for a call of one of the program's functions. */
static void prepare_call(struct script_writer *writer, const struct round *round,
                         const uint8_t *places, uint32_t function)
{
    const struct plan *plan = writer->plan;
    const uint32_t image_size = writer->machine->image_size;
    /* In the second round the stack is aligned no more than it must be. */
    const uint32_t stack = MEMORY_STACK - (round == writer->trial->rounds ? 0 : plan->stack_align);
    put_at(writer, MEMORY_IN, round->values, plan->data_size);
    put_at(writer, MEMORY_OUT, poison(writer, plan->data_size), plan->data_size);
    put_at(writer, 0, places, image_size);
    put_at(writer, stack, places + image_size, plan->stack_window);
    emit(writer, OP_HOLD_ADDRESS, stack);
    store_in_register(writer, plan->frame.stack_pointer);
    emit(writer, OP_HOLD_FUNCTION, function);
    store_in_pc(writer);
    store_in_register(writer, plan->call.summary.callee_address);
    emit(writer, OP_HOLD_FUNCTION, FUNCTION_LEAVE);
    store_in(writer, locate_return_address(writer->machine));
    emit(writer, OP_AT, MEMORY_IN);
    emit(writer, OP_STORE, 0);
}

static uint8_t *poison_places(struct script_writer *writer)
{
    uint8_t *places = poison(writer, writer->machine->image_size + writer->plan->stack_window);
    places[IMAGE_X87_DEPTH] = 0;
    return places;
}

static void call_callee(struct script_writer *writer, struct round *round, uint32_t function)
{
    const struct plan *plan = writer->plan;
    const struct slot *const result = &plan->slots[plan->prototype->arg_count];
    uint8_t *places = poison_places(writer);
    for (const struct slot *slot = plan->slots; slot <= result; slot++)
        if (slot < result || slot->value->pass == CCS_PASS_INDIRECT)
            place_value(plan, slot, round->values, places);
    const struct span count =
        locate_register(writer->machine, plan->call.summary.vector_count_register);
    if (count.size)
        places[span_bits(writer->machine, count, 0, 1).offset] =
            (uint8_t)plan->call.summary.vector_count;
    prepare_call(writer, round, places, function);
    for (const struct slot *slot = plan->slots; slot <= result; slot++) {
        if (slot->value->pass != CCS_PASS_INDIRECT)
            continue;
        put_at(writer, MEMORY_COPIES + slot->offset,
               slot < result ? round->values + slot->offset : poison(writer, slot->size),
               slot->size);
        emit(writer, OP_HOLD_ADDRESS, MEMORY_COPIES + slot->offset);
        go_to_address_of(writer, slot);
        emit(writer, OP_STORE, 0);
    }
    round->entry = round->call = get_places(writer);
    emit(writer, OP_ENTER, 0);
    round->back = round->exit = get_places(writer);
    round->addressed = get_at(writer, MEMORY_COPIES, plan->data_size);
    round->stored = get_at(writer, MEMORY_OUT, plan->data_size);
}

/* Reads each argument that came by address, then spoils it if it is the callee's to change. */
static size_t take_addressed(struct script_writer *writer)
{
    const struct plan *plan = writer->plan;
    const size_t start = writer->trial->transcript_size;
    for (size_t i = 0; i < plan->prototype->arg_count; i++) {
        const struct slot *slot = &plan->slots[i];
        if (slot->value->pass != CCS_PASS_INDIRECT)
            continue;
        get_at(writer, MEMORY_JUNK,
               slot->offset - (uint32_t)(writer->trial->transcript_size - start));
        go_to_address_of(writer, slot);
        emit(writer, OP_FOLLOW, 0);
        get(writer, slot->size);
        /* Clang's copy of an 80-bit float has no room for its padding. */
        const ccs_type_info *type = underlying(slot->type);
        const uint32_t spoilt = slot->size - (uint32_t)(type->size - type->value_size);
        if (slot->value->copy == CCS_COPY_CALLER)
            put(writer, poison(writer, spoilt), spoilt);
    }
    return start;
}

/* Does the worst that a callee may: it changes every byte that it need not keep. */
static void return_to_caller(struct script_writer *writer, const struct round *round)
{
    const struct plan *plan = writer->plan;
    const struct machine *machine = writer->machine;
    const struct slot *result = &plan->slots[plan->prototype->arg_count];
    uint8_t *places = poison_places(writer);
    emit(writer, OP_AT,
         span_bits(machine, locate_return_address(machine), 0, machine->info->pointer_size).offset);
    emit(writer, OP_LOAD, 0);
    store_in_pc(writer);
    const bool indirect = result->value->pass == CCS_PASS_INDIRECT;
    if (indirect) {
        go_to_address_of(writer, result);
        emit(writer, OP_LOAD, 0);
        emit(writer, OP_FOLLOW, 0);
        put(writer, round->values + result->offset, result->size);
    } else {
        place_value(plan, result, round->values, places);
    }
    for (uint32_t start = IMAGE_GENERAL, end = start; start < machine->image_size; start = ++end) {
        while (end < machine->image_size && !plan->kept[end])
            end++;
        if (end > start)
            put_at(writer, start, places + start, end - start);
    }
    put_at(writer, IMAGE_X87_DEPTH, &plan->x87_results, 1);
    if (indirect)
        store_in_register(writer, plan->call.summary.returned_address);
    go_to(writer, machine->image_size);
    put(writer, places + machine->image_size, plan->call.summary.stack_size);
}

static void answer_caller(struct script_writer *writer, struct round *round, uint32_t function)
{
    prepare_call(writer, round, poison_places(writer), function);
    round->entry = get_places(writer);
    emit(writer, OP_ENTER, 0);
    round->call = get_places(writer);
    round->addressed = take_addressed(writer);
    return_to_caller(writer, round);
    round->back = get_places(writer);
    emit(writer, OP_ENTER, 0);
    round->exit = get_places(writer);
    round->stored = get_at(writer, MEMORY_OUT, writer->plan->data_size);
    round->originals = get_at(writer, MEMORY_IN, writer->plan->data_size);
}

static void read_layout(struct script_writer *writer, uint32_t *object)
{
    const struct plan *plan = writer->plan;
    emit(writer, OP_AT_OBJECT, (*object)++);
    get(writer, (uint32_t)(plan->fact_count + 1) * 4);
    for (size_t i = 0; i < plan->fact_count; i++) {
        if (plan->facts[i].kind == FACT_BITS) {
            emit(writer, OP_AT_OBJECT, (*object)++);
            get(writer, (uint32_t)facts_of(plan->facts[i].type)->size);
        }
    }
}

static void begin(struct script_writer *writer, struct trial *trial, enum trial_kind kind)
{
    *trial = (struct trial){.kind = kind, .plan = writer->plan, .script = g_byte_array_new()};
    writer->trial = trial;
}

static void finish(struct script_writer *writer)
{
    struct trial *trial = writer->trial;
    trial->transcript = arena_allocate(writer->arena, trial->transcript_size, 1);
}

void make_trials(struct arena *arena, const struct plan *plan, struct table_index *index,
                 struct trial trials[TRIAL_COUNT])
{
    struct script_writer writer = {
        .arena = arena, .machine = plan->machine, .plan = plan, .dice = {plan->prototype->seed}};
    begin(&writer, &trials[TRIAL_LAYOUT], TRIAL_LAYOUT);
    read_layout(&writer, &index->object);
    finish(&writer);
    for (enum trial_kind kind = TRIAL_CALLEE; kind <= TRIAL_CALLER; kind++) {
        begin(&writer, &trials[kind], kind);
        index->function++;
        struct round *rounds = trials[kind].rounds;
        for (size_t i = 0; i < ROUNDS; i++) {
            rounds[i].values = draw_values(&writer, i ? rounds[0].values : NULL);
            (kind == TRIAL_CALLEE ? call_callee : answer_caller)(&writer, &rounds[i],
                                                                 index->function);
        }
        finish(&writer);
    }
}

static const uint8_t greeting[] = "\r\n\377 intact";

void make_idle_trial(struct arena *arena, const struct machine *machine, struct trial *trial)
{
    struct script_writer writer = {.arena = arena, .machine = machine};
    begin(&writer, trial, TRIAL_LAYOUT);
    emit(&writer, OP_HOLD_ADDRESS, MEMORY_STACK);
    store_in_register(&writer, machine->frame.stack_pointer);
    emit(&writer, OP_HOLD_FUNCTION, FUNCTION_LEAVE);
    store_in_pc(&writer);
    emit(&writer, OP_ENTER, 0);
    put_at(&writer, MEMORY_IN, greeting, sizeof greeting);
    get(&writer, sizeof greeting);
    finish(&writer);
}

bool idle_trial_passed(const struct trial *trial)
{
    return memcmp(trial->transcript, greeting, sizeof greeting) == 0;
}
