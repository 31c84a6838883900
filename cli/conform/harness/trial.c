#include "trial.h"

#include "conform/cases/bytes.h"
#include "conform/cases/dice.h"
#include "message.h"
#include "runtime.h"
#include "source.h"

#include <stdlib.h>
#include <string.h>

struct author {
    struct arena *arena;
    const struct machine *machine;
    const struct plan *plan;
    struct trial *trial;
    FILE *out;
    struct dice dice;
};

static void emit(struct author *author, enum operation operation, uint32_t operand)
{
    const uint8_t bytes[] = {(uint8_t)operation, (uint8_t)operand, (uint8_t)(operand >> 8),
                             (uint8_t)(operand >> 16), (uint8_t)(operand >> 24)};
    fwrite(bytes, 1, sizeof bytes, author->out);
}

static void put(struct author *author, const uint8_t *bytes, uint32_t size)
{
    emit(author, OP_PUT, size);
    fwrite(bytes, 1, size, author->out);
}

static void put_at(struct author *author, uint32_t address, const uint8_t *bytes, uint32_t size)
{
    emit(author, OP_AT, address);
    put(author, bytes, size);
}

/* Returns where the bytes will be in the transcript. */
static size_t get(struct author *author, uint32_t size)
{
    emit(author, OP_GET, size);
    author->trial->transcript_size += size;
    return author->trial->transcript_size - size;
}

static size_t get_at(struct author *author, uint32_t address, uint32_t size)
{
    emit(author, OP_AT, address);
    return get(author, size);
}

/* Moves the cursor to a byte of the places. */
static void go_to(struct author *author, uint32_t place)
{
    const struct machine *machine = author->machine;
    if (place < machine->image_size) {
        emit(author, OP_AT, place);
        return;
    }
    emit(author, OP_AT, locate_pointer(machine, author->plan->frame.stack_pointer).offset);
    emit(author, OP_FOLLOW, place - machine->image_size);
}

static size_t get_places(struct author *author)
{
    const size_t start = get_at(author, 0, author->machine->image_size);
    go_to(author, author->machine->image_size);
    get(author, author->plan->stack_window);
    return start;
}

/* Gives the held pointer to a whole register. */
static void store_in(struct author *author, struct span reg)
{
    static const uint8_t zeros[sizeof(uint64_t)];
    if (!reg.size)
        return;
    put_at(author, reg.offset, zeros, reg.size);
    emit(author, OP_AT,
         span_bits(author->machine, reg, 0, author->machine->info->pointer_size).offset);
    emit(author, OP_STORE, 0);
}

static void store_in_register(struct author *author, ccs_reg reg)
{
    store_in(author, locate_register(author->machine, reg));
}

static void store_in_pc(struct author *author)
{
    store_in(author, (struct span){IMAGE_PC, author->machine->info->register_size});
}

/* Bytes that can be taken for neither an extension nor a _Bool. */
static uint8_t *poison(struct author *author, size_t size)
{
    uint8_t *bytes = arena_allocate(author->arena, size, 1);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(2 + roll_below(&author->dice, 253));
    return bytes;
}

static uint8_t *draw_values(struct author *author, const uint8_t *to_invert)
{
    const struct plan *plan = author->plan;
    uint8_t *values = poison(author, plan->data_size);
    for (size_t i = 0; to_invert && i < plan->data_size; i++)
        values[i] = (uint8_t)~to_invert[i];
    for (size_t i = 0; i <= plan->prototype->arg_count; i++)
        make_valid(plan->slots[i].type, author->machine->info->big_endian,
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
        if (!place.size || (direct && slot->offset + start + place.size > plan->data_size))
            continue;
        if (direct)
            memcpy(places + place.offset, values + slot->offset + start, place.size);
        memset(places + extension.offset,
               extension_byte(plan, direct && piece->extend == CCS_EXTEND_SIGN,
                              places + place.offset, place.size),
               extension.size);
    }
}

static void go_to_address_of(struct author *author, const struct slot *slot)
{
    go_to(author, locate_piece(author->plan, &slot->value->pieces[0]).offset);
}

/* Sets up the memory and the registers for a call of one of the program's functions. */
static void prepare_call(struct author *author, const struct round *round, const uint8_t *places,
                         uint32_t function)
{
    const struct plan *plan = author->plan;
    const uint32_t image_size = author->machine->image_size;
    /* In the second round the stack is aligned no more than it must be. */
    const uint32_t stack =
        MEMORY_STACK - (round == author->trial->rounds ? 0 : plan->frame.stack_align);
    put_at(author, MEMORY_IN, round->values, plan->data_size);
    put_at(author, MEMORY_OUT, poison(author, plan->data_size), plan->data_size);
    put_at(author, 0, places, image_size);
    put_at(author, stack, places + image_size, plan->stack_window);
    emit(author, OP_HOLD_ADDRESS, stack);
    store_in_register(author, plan->frame.stack_pointer);
    emit(author, OP_HOLD_FUNCTION, function);
    store_in_pc(author);
    store_in_register(author, plan->call.summary.callee_address);
    emit(author, OP_HOLD_FUNCTION, FUNCTION_LEAVE);
    store_in_register(author, plan->frame.link_register);
    emit(author, OP_AT, MEMORY_IN);
    emit(author, OP_STORE, 0);
}

static uint8_t *poison_places(struct author *author)
{
    return poison(author, author->machine->image_size + author->plan->stack_window);
}

static void call_callee(struct author *author, struct round *round, uint32_t function)
{
    const struct plan *plan = author->plan;
    const struct slot *const result = &plan->slots[plan->prototype->arg_count];
    uint8_t *places = poison_places(author);
    for (const struct slot *slot = plan->slots; slot <= result; slot++)
        if (slot < result || slot->value->pass == CCS_PASS_INDIRECT)
            place_value(plan, slot, round->values, places);
    prepare_call(author, round, places, function);
    for (const struct slot *slot = plan->slots; slot <= result; slot++) {
        if (slot->value->pass != CCS_PASS_INDIRECT)
            continue;
        put_at(author, MEMORY_COPIES + slot->offset,
               slot < result ? round->values + slot->offset : poison(author, slot->size),
               slot->size);
        emit(author, OP_HOLD_ADDRESS, MEMORY_COPIES + slot->offset);
        go_to_address_of(author, slot);
        emit(author, OP_STORE, 0);
    }
    round->entry = round->call = get_places(author);
    emit(author, OP_ENTER, 0);
    round->back = round->exit = get_places(author);
    round->addressed = get_at(author, MEMORY_COPIES, plan->data_size);
    round->stored = get_at(author, MEMORY_OUT, plan->data_size);
}

/* Reads each argument that came by address, then spoils it if it is the callee's to change. */
static size_t take_addressed(struct author *author)
{
    const struct plan *plan = author->plan;
    const size_t start = author->trial->transcript_size;
    for (size_t i = 0; i < plan->prototype->arg_count; i++) {
        const struct slot *slot = &plan->slots[i];
        if (slot->value->pass != CCS_PASS_INDIRECT)
            continue;
        get_at(author, MEMORY_JUNK,
               slot->offset - (uint32_t)(author->trial->transcript_size - start));
        go_to_address_of(author, slot);
        emit(author, OP_FOLLOW, 0);
        get(author, slot->size);
        if (slot->value->copy == CCS_COPY_CALLER)
            put(author, poison(author, slot->size), slot->size);
    }
    return start;
}

/* Does the worst that a callee may: it changes every byte that it need not keep. */
static void return_to_caller(struct author *author, const struct round *round)
{
    const struct plan *plan = author->plan;
    const struct machine *machine = author->machine;
    const struct slot *result = &plan->slots[plan->prototype->arg_count];
    uint8_t *places = poison_places(author);
    emit(author, OP_AT, locate_pointer(machine, plan->frame.link_register).offset);
    emit(author, OP_LOAD, 0);
    store_in_pc(author);
    const bool indirect = result->value->pass == CCS_PASS_INDIRECT;
    if (indirect) {
        go_to_address_of(author, result);
        emit(author, OP_LOAD, 0);
        emit(author, OP_FOLLOW, 0);
        put(author, round->values + result->offset, result->size);
    } else {
        place_value(plan, result, round->values, places);
    }
    for (uint32_t start = IMAGE_GENERAL, end = start; start < machine->image_size; start = ++end) {
        while (end < machine->image_size && !plan->kept[end])
            end++;
        if (end > start)
            put_at(author, start, places + start, end - start);
    }
    if (indirect)
        store_in_register(author, plan->call.summary.returned_address);
    go_to(author, machine->image_size);
    put(author, places + machine->image_size, plan->call.summary.stack_size);
}

static void answer_caller(struct author *author, struct round *round, uint32_t function)
{
    prepare_call(author, round, poison_places(author), function);
    round->entry = get_places(author);
    emit(author, OP_ENTER, 0);
    round->call = get_places(author);
    round->addressed = take_addressed(author);
    return_to_caller(author, round);
    round->back = get_places(author);
    emit(author, OP_ENTER, 0);
    round->exit = get_places(author);
    round->stored = get_at(author, MEMORY_OUT, author->plan->data_size);
    round->originals = get_at(author, MEMORY_IN, author->plan->data_size);
}

static void read_layout(struct author *author, uint32_t *object)
{
    const struct plan *plan = author->plan;
    emit(author, OP_AT_OBJECT, (*object)++);
    get(author, (uint32_t)(plan->fact_count + 1) * 4);
    for (size_t i = 0; i < plan->fact_count; i++) {
        if (plan->facts[i].kind == FACT_BITS) {
            emit(author, OP_AT_OBJECT, (*object)++);
            get(author, (uint32_t)facts_of(plan->facts[i].type)->size);
        }
    }
}

static void begin(struct author *author, struct trial *trial, enum trial_kind kind)
{
    *trial = (struct trial){.kind = kind, .plan = author->plan};
    author->trial = trial;
    author->out = must_have(open_memstream(&trial->script, &trial->script_size));
}

static void finish(struct author *author)
{
    struct trial *trial = author->trial;
    char *script = must_have(fclose(author->out) == 0 ? trial->script : NULL);
    trial->script = arena_copy(author->arena, script, trial->script_size, 1);
    trial->transcript = arena_allocate(author->arena, trial->transcript_size, 1);
    free(script);
}

void make_trials(struct arena *arena, const struct plan *plan, struct table_index *index,
                 struct trial trials[TRIAL_COUNT])
{
    struct author author = {
        .arena = arena, .machine = plan->machine, .plan = plan, .dice = {plan->prototype->seed}};
    begin(&author, &trials[TRIAL_LAYOUT], TRIAL_LAYOUT);
    read_layout(&author, &index->object);
    finish(&author);
    for (enum trial_kind kind = TRIAL_CALLEE; kind <= TRIAL_CALLER; kind++) {
        begin(&author, &trials[kind], kind);
        index->function++;
        struct round *rounds = trials[kind].rounds;
        for (size_t i = 0; i < ROUNDS; i++) {
            rounds[i].values = draw_values(&author, i ? rounds[0].values : NULL);
            (kind == TRIAL_CALLEE ? call_callee : answer_caller)(&author, &rounds[i],
                                                                 index->function);
        }
        finish(&author);
    }
}

static const uint8_t greeting[] = "\r\n\377 intact";

void make_idle_trial(struct arena *arena, const struct machine *machine, struct trial *trial)
{
    struct author author = {.arena = arena, .machine = machine};
    begin(&author, trial, TRIAL_LAYOUT);
    emit(&author, OP_HOLD_FUNCTION, FUNCTION_LEAVE);
    store_in_pc(&author);
    emit(&author, OP_ENTER, 0);
    put_at(&author, MEMORY_IN, greeting, sizeof greeting);
    get(&author, sizeof greeting);
    finish(&author);
}

bool idle_trial_passed(const struct trial *trial)
{
    return memcmp(trial->transcript, greeting, sizeof greeting) == 0;
}
