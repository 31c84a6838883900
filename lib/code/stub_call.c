/* Call stubs: void stub(fn, result, args). Memory is filled first, while the argument registers
 * are still free for copying; then the registers are loaded. */
#include "code/stub.h"

static bool is_copied(const ccs_value *value)
{
    return value->pass == CCS_PASS_INDIRECT && value->copy == CCS_COPY_CALLER;
}

static bool has_piece(const ccs_value *value, bool stacked)
{
    for (uint32_t i = 0; value->pass != CCS_PASS_IGNORE && i < value->piece_count; i++)
        if (on_stack(&value->pieces[i]) == stacked)
            return true;
    return false;
}

static struct place table_entry(const struct stub *stub, size_t index)
{
    const uint32_t size = stub->info->pointer_size;
    return (struct place){stub->machine.table, (uint32_t)index * size, size};
}

/* Follows the pointer at `address` to a value. */
static struct place find_value(struct stub *stub, const ccs_value *value, struct place address)
{
    ccs__stub_load_pointer(stub, stub->machine.pointer, address);
    return (struct place){stub->machine.pointer, 0, value_align(value)};
}

static struct place outgoing(const struct stub *stub, uint32_t offset)
{
    return place_at((struct place){stub->machine.stack, 0, stub->machine.stack_align}, offset);
}

/* Stores `data`, which holds a stack piece already extended. */
static void store_integer(struct stub *stub, const ccs_piece *piece)
{
    const uint32_t size = is_widened(piece) ? piece->extend_to : piece->size;
    const uint32_t before = stub->info->big_endian ? size - piece->size : 0;
    ccs__stub_store(stub, general_register(stub->machine.data),
                    outgoing(stub, piece->stack_offset - before), size);
}

static void pass_on_stack(struct stub *stub, const ccs_piece *piece, struct place from,
                          struct place stage)
{
    if (!is_widened(piece)) {
        ccs__stub_copy(stub, outgoing(stub, piece->stack_offset), from, piece->size);
        return;
    }
    if (from.align < piece->size) {
        ccs__stub_copy(stub, stage, from, piece->size);
        from = stage;
    }
    ccs__stub_load(stub, general_register(stub->machine.data), from, piece->size,
                   (ccs_extend)piece->extend);
    store_integer(stub, piece);
}

/* Passes an indirect value: `where` is its copy, or else holds its address. */
static void pass_address(struct stub *stub, const ccs_value *value, struct place where,
                         bool is_copy)
{
    const ccs_piece *piece = value->pieces;
    const unsigned reg = on_stack(piece) ? stub->machine.data : piece->reg.number;
    if (is_copy)
        ccs__stub_take_address(stub, reg, where);
    else
        ccs__stub_load_pointer(stub, reg, where);
    if (on_stack(piece))
        store_integer(stub, piece);
}

/* Where an argument is copied to, or else where its address is. */
static struct place next_argument(const struct stub *stub, struct frame *frame, size_t index)
{
    const ccs_value *value = &stub->call->args[index];
    return is_copied(value) ? ccs__stub_reserve(stub, frame, value->size, value->align)
                            : table_entry(stub, index);
}

static void fill_memory(struct stub *stub, struct frame frame)
{
    for (size_t i = 0; i < stub->call->arg_count; i++) {
        const ccs_value *value = &stub->call->args[i];
        const struct place where = next_argument(stub, &frame, i);
        if (is_copied(value))
            ccs__stub_copy(stub, where, find_value(stub, value, table_entry(stub, i)),
                           (uint32_t)value->size);
        if (!has_piece(value, true))
            continue;
        if (value->pass == CCS_PASS_INDIRECT) {
            pass_address(stub, value, where, is_copied(value));
            continue;
        }
        const struct place from = find_value(stub, value, where);
        for (uint32_t j = 0; j < value->piece_count; j++) {
            const ccs_piece *piece = &value->pieces[j];
            if (on_stack(piece))
                pass_on_stack(stub, piece, place_at(from, piece->offset), frame.stage);
        }
    }
}

static void fill_registers(struct stub *stub, struct frame frame)
{
    for (size_t i = 0; i < stub->call->arg_count; i++) {
        const ccs_value *value = &stub->call->args[i];
        const struct place where = next_argument(stub, &frame, i);
        if (!has_piece(value, false))
            continue;
        if (value->pass == CCS_PASS_INDIRECT)
            pass_address(stub, value, where, is_copied(value));
        else
            ccs__stub_load_registers(stub, value, find_value(stub, value, where), frame.stage);
    }
}

ccs_status ccs__stub_write_call(struct stub *stub)
{
    const struct stub_machine *machine = &stub->machine;
    const ccs_value *result = &stub->call->result;
    const uint32_t pointer_size = stub->info->pointer_size;

    struct frame frame = ccs__stub_frame(stub, stub->call->summary.stack_size);
    const struct place result_address = ccs__stub_reserve(stub, &frame, pointer_size, pointer_size);
    struct frame whole = frame;
    for (size_t i = 0; i < stub->call->arg_count; i++)
        (void)next_argument(stub, &whole, i);
    const ccs_status status = ccs__stub_open(stub, &whole);
    if (status != CCS_OK)
        return status;

    ccs__stub_move(stub, machine->callee, machine->first_parameter);
    if (result->pass != CCS_PASS_IGNORE)
        ccs__stub_store_pointer(stub, machine->first_parameter + 1, result_address);
    if (stub->call->arg_count)
        ccs__stub_move(stub, machine->table, machine->first_parameter + 2);
    fill_memory(stub, frame);
    fill_registers(stub, frame);
    if (result->pass == CCS_PASS_INDIRECT)
        pass_address(stub, result, result_address, false);
    machine->operations->call(stub);
    if (result->pass == CCS_PASS_DIRECT)
        ccs__stub_store_registers(stub, result, find_value(stub, result, result_address),
                                  frame.stage);
    machine->operations->leave(stub);
    ccs__stub_end_symbol(stub);
    return CCS_OK;
}
