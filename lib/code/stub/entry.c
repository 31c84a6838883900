/* Entry stubs: called as the C function, they call handler(result, args, user). The argument
 * registers are emptied first, which frees them for copying what came in memory. */
#include "code/stub/generator.h"

/* The slots that come before the arguments' own. They are near the stack pointer, which keeps the
 * code after the handler's call short, and so the binding within reach. */
struct entry_frame {
    struct stub_frame frame;
    struct address result_address; /* holds that of the caller's buffer */
    struct address result;         /* the stub's own buffer */
    struct address table;
};

/* Beyond the stack's own alignment, GCC may not align a temporary whose address it passes. */
static bool may_be_misaligned(const struct stub *stub, const ccs_value *value)
{
    return value->pass == CCS_PASS_INDIRECT && value->align > stub->machine.stack_align;
}

/* Whether the handler gets the caller's address. An object that is not a copy must stay put. */
CCS_INLINE bool is_handed_on(const struct stub *stub, const ccs_value *value)
{
    return value->pass == CCS_PASS_INDIRECT &&
           (value->copy != CCS_COPY_CALLER || !may_be_misaligned(stub, value));
}

static struct address incoming(const struct stub *stub, const ccs_piece *piece)
{
    const struct stub_machine *machine = &stub->machine;
    struct address area = address_in(machine->frame, machine->stack_align);
    area.offset = machine->frame_offset;
    return advance(area, piece->stack_offset);
}

/* Whether the caller left the whole value on the stack, aligned as the handler expects. */
CCS_INLINE bool is_usable_in_place(const struct stub *stub, const ccs_value *value)
{
    const ccs_piece *piece = value->pieces;
    return value->pass == CCS_PASS_DIRECT && value->piece_count == 1 && is_stack_piece(piece) &&
           piece->size == value->size && align_of(incoming(stub, piece)) >= value->align;
}

/* Where the handler finds an argument that is not handed on. */
CCS_INLINE struct address next_home(const struct stub *stub, struct stub_frame *frame,
                                    const ccs_value *value)
{
    if (is_usable_in_place(stub, value))
        return incoming(stub, value->pieces);
    return reserve_slot(stub, frame, value->size, value->align);
}

static struct address table_entry(const struct stub *stub, const struct entry_frame *slots,
                                  size_t index)
{
    return advance(slots->table, (uint32_t)index * stub->info->pointer_size);
}

static void keep_address(struct stub *stub, const ccs_value *value, struct address to)
{
    const ccs_piece *piece = value->pieces;
    if (is_stack_piece(piece))
        ccs__stub_copy(stub, to, incoming(stub, piece), piece->size);
    else
        store_pointer(stub, piece->reg.number, to);
}

static void empty_registers(struct stub *stub, const struct entry_frame *slots)
{
    struct stub_frame frame = slots->frame;
    if (stub->call->result.pass == CCS_PASS_INDIRECT)
        keep_address(stub, &stub->call->result, slots->result_address);
    for (size_t i = 0; i < stub->call->arg_count; i++) {
        const ccs_value *value = &stub->call->args[i];
        if (value->pass == CCS_PASS_INDIRECT)
            keep_address(stub, value, table_entry(stub, slots, i));
        if (is_handed_on(stub, value))
            continue;
        const struct address home = next_home(stub, &frame, value);
        if (value->pass == CCS_PASS_DIRECT)
            ccs__stub_store_registers(stub, value, home, frame.stage);
    }
}

static void gather_from_stack(struct stub *stub, const ccs_value *value, struct address to)
{
    for (uint32_t i = 0; i < value->piece_count; i++) {
        const ccs_piece *piece = &value->pieces[i];
        if (is_stack_piece(piece))
            ccs__stub_copy(stub, advance(to, piece->offset), incoming(stub, piece), piece->size);
    }
}

static void fill_table(struct stub *stub, const struct entry_frame *slots)
{
    const struct stub_machine *machine = &stub->machine;
    struct stub_frame frame = slots->frame;
    for (size_t i = 0; i < stub->call->arg_count; i++) {
        const ccs_value *value = &stub->call->args[i];
        if (is_handed_on(stub, value))
            continue;
        const struct address home = next_home(stub, &frame, value);
        if (value->pass == CCS_PASS_INDIRECT) {
            load_pointer(stub, machine->pointer, table_entry(stub, slots, i));
            ccs__stub_copy(stub, home, address_in(machine->pointer, machine->stack_align),
                           (uint32_t)value->size);
        } else if (value->pass == CCS_PASS_DIRECT && !is_usable_in_place(stub, value)) {
            gather_from_stack(stub, value, home);
        }
        take_address(stub, machine->data, home);
        store_pointer(stub, machine->data, table_entry(stub, slots, i));
    }
}

/* Points `pointer` at the caller's buffer and the first parameter at the stub's own, and makes
 * `data` equal to `pointer` if the caller's is aligned. */
static void weigh_result_buffers(struct stub *stub, const struct entry_frame *slots)
{
    const struct stub_machine *machine = &stub->machine;
    load_pointer(stub, machine->pointer, slots->result_address);
    copy_register(stub, machine->data, machine->pointer);
    machine->operations->clear_low_bits(stub, machine->data, lowest_bit(stub->call->result.align));
    take_address(stub, machine->parameters[0], slots->result);
}

/* An aligned buffer of the caller's is always used, as a C++ result must be built in place. */
static void pass_result_buffer(struct stub *stub, const struct entry_frame *slots)
{
    const struct stub_machine *machine = &stub->machine;
    const ccs_value *result = &stub->call->result;
    if (may_be_misaligned(stub, result)) {
        weigh_result_buffers(stub, slots);
        machine->operations->move_if_equal(stub, machine->parameters[0], machine->pointer);
    } else if (result->pass == CCS_PASS_INDIRECT) {
        load_pointer(stub, machine->parameters[0], slots->result_address);
    } else {
        take_address(stub, machine->parameters[0], slots->result);
    }
}

static void return_result(struct stub *stub, const struct entry_frame *slots)
{
    const struct stub_machine *machine = &stub->machine;
    const ccs_value *result = &stub->call->result;
    const ccs_reg returned_address = stub->call->summary.returned_address;
    if (result->pass == CCS_PASS_DIRECT)
        ccs__stub_load_registers(stub, result, slots->result, slots->frame.stage);
    if (may_be_misaligned(stub, result)) {
        /* If the stub's buffer went unused, it is copied onto itself. */
        weigh_result_buffers(stub, slots);
        machine->operations->move_if_equal(stub, machine->pointer, machine->parameters[0]);
        ccs__stub_copy(stub, address_in(machine->pointer, machine->stack_align), slots->result,
                       (uint32_t)result->size);
    }
    if (result->pass == CCS_PASS_INDIRECT && returned_address.reg_class != CCS_REG_NONE)
        load_pointer(stub, returned_address.number, slots->result_address);
}

/* Points `pointer` at the binding. The word that leads to it is not placed yet. */
static void find_binding(struct stub *stub)
{
    const struct stub_machine *machine = &stub->machine;
    machine->operations->address_data(stub, machine->pointer, stub_position(stub));
    stub_load(stub, stub_general(machine->data), address_in(machine->pointer, sizeof(int32_t)),
              sizeof(int32_t), CCS_EXTEND_SIGN);
    machine->operations->add_register(stub, machine->pointer, machine->data);
}

/* Rewrites the machine code that find_binding began at `position`. */
static void correct_binding_address(struct stub *stub, size_t position, size_t data)
{
    char *const text = stub->code.text;
    const size_t end = stub_position(stub);
    stub->code.text = NULL;
    stub->code.bytes_size = position;
    stub->machine.operations->address_data(stub, stub->machine.pointer, data);
    stub->code.text = text;
    stub->code.bytes_size = end;
}

static void call_handler(struct stub *stub)
{
    const struct stub_machine *machine = &stub->machine;
    const struct address binding = address_in(machine->pointer, stub->info->pointer_size);
    if (stub->options->flags & CCS_STUB_SHARED)
        copy_register(stub, machine->parameters[2], machine->link);
    else
        load_pointer(stub, machine->parameters[2], advance(binding, stub->info->pointer_size));
    if (machine->operations->call) {
        load_pointer(stub, machine->data, binding);
        copy_register(stub, machine->callee, machine->data);
        machine->operations->call(stub);
    } else {
        machine->operations->call_stored(stub, binding.base, binding.offset);
    }
}

static struct entry_frame lay_out_entry(const struct stub *stub)
{
    const ccs_value *result = &stub->call->result;
    const uint32_t pointer_size = stub->info->pointer_size;
    struct entry_frame slots = {.frame = ccs__stub_frame(stub, stub->machine.home_size)};
    struct stub_frame *frame = &slots.frame;
    if (result->pass == CCS_PASS_INDIRECT)
        slots.result_address = reserve_slot(stub, frame, pointer_size, pointer_size);
    if (result->pass != CCS_PASS_INDIRECT || may_be_misaligned(stub, result))
        slots.result = reserve_slot(stub, frame, result->size, result->align);
    slots.table =
        reserve_slot(stub, frame, (uint64_t)stub->call->arg_count * pointer_size, pointer_size);
    return slots;
}

ccs_status ccs__stub_write_entry(struct stub *stub)
{
    const struct stub_machine *machine = &stub->machine;
    const struct entry_frame slots = lay_out_entry(stub);
    struct stub_frame whole = slots.frame;
    for (size_t i = 0; i < stub->call->arg_count; i++)
        if (!is_handed_on(stub, &stub->call->args[i]))
            (void)next_home(stub, &whole, &stub->call->args[i]);
    const ccs_status status = ccs__stub_open(stub, &whole);
    if (status != CCS_OK)
        return status;

    empty_registers(stub, &slots);
    fill_table(stub, &slots);
    pass_result_buffer(stub, &slots);
    take_address(stub, machine->parameters[1], slots.table);
    const bool holds_data = !stub_must(stub, CCS_CODE_EXECUTE_ONLY);
    const size_t reference = stub_position(stub);
    if (holds_data)
        find_binding(stub);
    else
        machine->operations->address_symbol(stub, machine->pointer, stub->options->binding_symbol);
    call_handler(stub);
    return_result(stub, &slots);
    ccs__stub_return(stub);

    if (holds_data) {
        const size_t data = ccs__stub_write_binding(stub);
        if (data - reference > STUB_DATA_REACH)
            return CCS_ERR_TOO_LARGE;
        correct_binding_address(stub, reference, data);
    } else {
        ccs__stub_declare_binding(stub);
    }
    ccs__stub_end_symbol(stub);
    return CCS_OK;
}
