/* Entry stubs: called as the C function, they call handler(result, args, user). The argument
 * registers are emptied first, which frees them for copying what came on the stack. */
#include "code/stub.h"

enum { GUARDED_SIZE = 16 };

/* The slots that come before the arguments' own. They are near the stack pointer, which keeps the
 * code after the handler's call short, and so the binding within reach. */
struct entry_frame {
    struct frame frame;
    struct place guarded;
    struct place result; /* its buffer, or the address of the caller's */
    struct place table;
};

static struct place incoming(const struct stub *stub, const ccs_piece *piece)
{
    const struct stub_machine *machine = &stub->machine;
    return place_at((struct place){machine->frame, machine->saved_size, machine->stack_align},
                    piece->stack_offset);
}

/* Whether the caller left the whole value on the stack, aligned as the handler expects. */
static bool is_usable_in_place(const struct stub *stub, const ccs_value *value)
{
    const ccs_piece *piece = value->pieces;
    return value->pass == CCS_PASS_DIRECT && value->piece_count == 1 && on_stack(piece) &&
           piece->size == value->size && incoming(stub, piece).align >= value->align;
}

/* Where the handler finds an argument that does not come by address. */
static struct place next_argument(const struct stub *stub, struct frame *frame,
                                  const ccs_value *value)
{
    if (is_usable_in_place(stub, value))
        return incoming(stub, value->pieces);
    return ccs__stub_reserve(stub, frame, value->size, value->align);
}

static struct place table_entry(const struct stub *stub, const struct entry_frame *slots,
                                size_t index)
{
    return place_at(slots->table, (uint32_t)index * stub->info->pointer_size);
}

static void keep_address(struct stub *stub, const ccs_value *value, struct place to)
{
    const ccs_piece *piece = value->pieces;
    if (on_stack(piece))
        ccs__stub_copy(stub, to, incoming(stub, piece), piece->size);
    else
        ccs__stub_store_pointer(stub, piece->reg.number, to);
}

static void empty_registers(struct stub *stub, struct entry_frame slots)
{
    if (stub->call->result.pass == CCS_PASS_INDIRECT)
        keep_address(stub, &stub->call->result, slots.result);
    for (size_t i = 0; i < stub->call->arg_count; i++) {
        const ccs_value *value = &stub->call->args[i];
        if (value->pass == CCS_PASS_INDIRECT)
            keep_address(stub, value, table_entry(stub, &slots, i));
        else
            ccs__stub_store_registers(stub, value, next_argument(stub, &slots.frame, value),
                                      slots.frame.stage);
    }
}

static void gather_from_stack(struct stub *stub, const ccs_value *value, struct place to)
{
    for (uint32_t i = 0; i < value->piece_count; i++) {
        const ccs_piece *piece = &value->pieces[i];
        if (on_stack(piece))
            ccs__stub_copy(stub, place_at(to, piece->offset), incoming(stub, piece), piece->size);
    }
}

static void fill_table(struct stub *stub, struct entry_frame slots)
{
    for (size_t i = 0; i < stub->call->arg_count; i++) {
        const ccs_value *value = &stub->call->args[i];
        if (value->pass == CCS_PASS_INDIRECT)
            continue;
        const struct place place = next_argument(stub, &slots.frame, value);
        if (value->pass == CCS_PASS_DIRECT && !is_usable_in_place(stub, value))
            gather_from_stack(stub, value, place);
        ccs__stub_take_address(stub, stub->machine.data, place);
        ccs__stub_store_pointer(stub, stub->machine.data, table_entry(stub, &slots, i));
    }
}

static void move_guarded(struct stub *stub, struct place area, bool is_store)
{
    ccs_reg reg = stub->machine.first_guarded;
    for (unsigned i = 0; i < stub->machine.guarded_count; i++, reg.number++) {
        const struct place slot = place_at(area, i * GUARDED_SIZE);
        if (is_store)
            ccs__stub_store(stub, reg, slot, GUARDED_SIZE);
        else
            ccs__stub_load(stub, reg, slot, GUARDED_SIZE, CCS_EXTEND_NONE);
    }
}

/* Sets `callee` and the third parameter. `distance` is the position of the word that leads to
 * them. */
static void read_binding(struct stub *stub, size_t distance)
{
    const struct stub_machine *machine = &stub->machine;
    const struct place word = {machine->pointer, 0, sizeof(int32_t)};
    const struct place binding = {machine->pointer, 0, stub->info->pointer_size};
    machine->operations->address_data(stub, machine->pointer, distance);
    ccs__stub_load(stub, general_register(machine->data), word, sizeof(int32_t), CCS_EXTEND_SIGN);
    machine->operations->add_register(stub, machine->pointer, machine->data);
    ccs__stub_load_pointer(stub, machine->data, binding);
    ccs__stub_load_pointer(stub, machine->first_parameter + 2,
                           place_at(binding, stub->info->pointer_size));
    ccs__stub_move(stub, machine->callee, machine->data);
}

static void handle_and_return(struct stub *stub, const struct entry_frame *slots, size_t distance)
{
    const struct stub_machine *machine = &stub->machine;
    const ccs_value *result = &stub->call->result;
    const ccs_reg returned_address = stub->call->summary.returned_address;
    const bool is_indirect = result->pass == CCS_PASS_INDIRECT;

    if (is_indirect)
        ccs__stub_load_pointer(stub, machine->first_parameter, slots->result);
    else
        ccs__stub_take_address(stub, machine->first_parameter, slots->result);
    ccs__stub_take_address(stub, machine->first_parameter + 1, slots->table);
    read_binding(stub, distance);
    machine->operations->call(stub);

    move_guarded(stub, slots->guarded, false);
    ccs__stub_load_registers(stub, result, slots->result, slots->frame.stage);
    if (is_indirect && returned_address.reg_class != CCS_REG_NONE)
        ccs__stub_load_pointer(stub, returned_address.number, slots->result);
    machine->operations->leave(stub);
}

/* The binding follows the code that reads it, so that code is measured first. */
static size_t measure_to_binding(struct stub stub, const struct entry_frame *slots)
{
    ccs_code measured = {.bytes_size = stub_position(&stub)};
    stub.code = &measured;
    handle_and_return(&stub, slots, 0);
    return ccs__stub_binding_position(&stub, measured.bytes_size);
}

static struct entry_frame lay_out(const struct stub *stub)
{
    const ccs_value *result = &stub->call->result;
    const uint32_t pointer_size = stub->info->pointer_size;
    struct entry_frame slots = {.frame = ccs__stub_frame(stub, 0)};
    struct frame *frame = &slots.frame;
    slots.guarded = ccs__stub_reserve(stub, frame, stub->machine.guarded_count * GUARDED_SIZE,
                                      stub->machine.stack_align);
    slots.result = result->pass == CCS_PASS_INDIRECT
                       ? ccs__stub_reserve(stub, frame, pointer_size, pointer_size)
                       : ccs__stub_reserve(stub, frame, result->size, result->align);
    slots.table = ccs__stub_reserve(stub, frame, (uint64_t)stub->call->arg_count * pointer_size,
                                    pointer_size);
    return slots;
}

ccs_status ccs__stub_write_entry(struct stub *stub)
{
    const struct entry_frame slots = lay_out(stub);
    struct frame whole = slots.frame;
    for (size_t i = 0; i < stub->call->arg_count; i++)
        if (stub->call->args[i].pass != CCS_PASS_INDIRECT)
            (void)next_argument(stub, &whole, &stub->call->args[i]);
    const ccs_status status = ccs__stub_open(stub, &whole);
    if (status != CCS_OK)
        return status;

    move_guarded(stub, slots.guarded, true);
    empty_registers(stub, slots);
    fill_table(stub, slots);
    const size_t distance = measure_to_binding(*stub, &slots);
    if (distance - stub_position(stub) > STUB_DATA_REACH)
        return CCS_ERR_TOO_LARGE;
    handle_and_return(stub, &slots, distance);
    ccs__stub_write_binding(stub);
    ccs__stub_end_symbol(stub);
    return CCS_OK;
}
