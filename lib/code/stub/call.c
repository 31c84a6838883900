/* Call stubs: void stub(fn, result, args). Memory is filled first, while the argument registers
 * are still free for copying; then the registers are loaded. */
#include "code/stub/generator.h"

static bool is_copied(const ccs_value *value)
{
    return value->pass == CCS_PASS_INDIRECT && value->copy == CCS_COPY_CALLER;
}

CCS_INLINE bool has_piece(const ccs_value *value, bool on_stack)
{
    for (uint32_t i = 0; value->pass != CCS_PASS_IGNORE && i < value->piece_count; i++)
        if (is_stack_piece(&value->pieces[i]) == on_stack)
            return true;
    return false;
}

static struct address argument_pointer(const struct stub *stub, size_t index)
{
    const uint32_t size = stub->info->pointer_size;
    return (struct address){(uint32_t)index * size, stub->machine.table, (uint8_t)lowest_bit(size)};
}

/* Follows the pointer at `address` to a value. */
CCS_INLINE struct address find_value(struct stub *stub, const ccs_value *value,
                                     struct address address)
{
    load_pointer(stub, stub->machine.pointer, address);
    return address_in(stub->machine.pointer, value_align(value));
}

static struct address outgoing(const struct stub *stub, uint32_t offset)
{
    return advance(address_in(stub->machine.stack, stub->machine.stack_align), offset);
}

/* Stores `data`, which holds a stack piece already extended. */
static void store_integer(struct stub *stub, const ccs_piece *piece)
{
    const uint32_t size = is_widened(piece) ? piece->extend_to : piece->size;
    const uint32_t before = stub->info->big_endian ? size - piece->size : 0;
    stub_store(stub, stub_general(stub->machine.data), outgoing(stub, piece->stack_offset - before),
               size);
}

static void pass_on_stack(struct stub *stub, const ccs_piece *piece, struct address from,
                          struct address stage)
{
    if (!is_widened(piece)) {
        ccs__stub_copy(stub, outgoing(stub, piece->stack_offset), from, piece->size);
        return;
    }
    if (align_of(from) < piece->size) {
        ccs__stub_copy(stub, stage, from, piece->size);
        from = stage;
    }
    stub_load(stub, stub_general(stub->machine.data), from, piece->size, (ccs_extend)piece->extend);
    store_integer(stub, piece);
}

/* Passes an indirect value: `where` is its copy, or else holds its address. */
static void pass_address(struct stub *stub, const ccs_value *value, struct address where,
                         bool is_copy)
{
    const ccs_piece *piece = value->pieces;
    const unsigned reg = is_stack_piece(piece) ? stub->machine.data : piece->reg.number;
    if (is_copy)
        take_address(stub, reg, where);
    else
        load_pointer(stub, reg, where);
    if (is_stack_piece(piece))
        store_integer(stub, piece);
}

static struct address reserve_copy(const struct stub *stub, struct stub_frame *frame,
                                   const ccs_value *value)
{
    return reserve_slot(stub, frame, value->size, greater(value->align, stub->machine.copy_align));
}

/* Where an argument is copied to, or else where its address is. */
CCS_INLINE struct address next_source(const struct stub *stub, struct stub_frame *frame,
                                      size_t index)
{
    const ccs_value *value = &stub->call->args[index];
    return is_copied(value) ? reserve_copy(stub, frame, value) : argument_pointer(stub, index);
}

static void fill_memory(struct stub *stub, struct stub_frame frame)
{
    for (size_t i = 0; i < stub->call->arg_count; i++) {
        const ccs_value *value = &stub->call->args[i];
        const bool is_stacked = has_piece(value, true);
        if (!is_stacked && !is_copied(value))
            continue;
        const struct address where = next_source(stub, &frame, i);
        if (is_copied(value))
            ccs__stub_copy(stub, where, find_value(stub, value, argument_pointer(stub, i)),
                           (uint32_t)value->size);
        if (!is_stacked)
            continue;
        if (value->pass == CCS_PASS_INDIRECT) {
            pass_address(stub, value, where, is_copied(value));
            continue;
        }
        const struct address from = find_value(stub, value, where);
        for (uint32_t j = 0; j < value->piece_count; j++) {
            const ccs_piece *piece = &value->pieces[j];
            if (is_stack_piece(piece))
                pass_on_stack(stub, piece, advance(from, piece->offset), frame.stage);
        }
    }
}

static void fill_registers(struct stub *stub, struct stub_frame frame)
{
    for (size_t i = 0; i < stub->call->arg_count; i++) {
        const ccs_value *value = &stub->call->args[i];
        const struct address where = next_source(stub, &frame, i);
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
    const struct stub_operations *operations = machine->operations;
    const ccs_call *call = stub->call;
    const uint32_t pointer_size = stub->info->pointer_size;

    struct stub_frame frame = ccs__stub_frame(stub, call->summary.stack_size);
    frame.align = greater(frame.align, call->summary.stack_align);
    const uint32_t kept_size = operations->call ? pointer_size : 2 * pointer_size;
    const struct address result_address = reserve_slot(stub, &frame, kept_size, pointer_size);
    const struct address callee_address = advance(result_address, pointer_size);
    struct stub_frame whole = frame;
    bool has_copies = false;
    for (size_t i = 0; i < call->arg_count; i++) {
        if (is_copied(&call->args[i])) {
            (void)reserve_copy(stub, &whole, &call->args[i]);
            has_copies = true;
        }
    }
    const ccs_status status = ccs__stub_open(stub, &whole);
    if (status != CCS_OK)
        return status;

    if (operations->call)
        copy_register(stub, machine->callee, machine->parameters[0]);
    else
        store_pointer(stub, machine->parameters[0], callee_address);
    if (call->result.pass != CCS_PASS_IGNORE)
        store_pointer(stub, machine->parameters[1], result_address);
    if (call->arg_count)
        copy_register(stub, machine->table, machine->parameters[2]);
    if (call->summary.stack_size || has_copies)
        fill_memory(stub, frame);
    fill_registers(stub, frame);
    if (call->result.pass == CCS_PASS_INDIRECT)
        pass_address(stub, &call->result, result_address, false);
    if (operations->call)
        operations->call(stub);
    else
        operations->call_stored(stub, callee_address.base, callee_address.offset);
    if (call->result.pass == CCS_PASS_DIRECT)
        ccs__stub_store_registers(stub, &call->result,
                                  find_value(stub, &call->result, result_address), frame.stage);
    ccs__stub_return(stub);
    ccs__stub_end_symbol(stub);
    return CCS_OK;
}
