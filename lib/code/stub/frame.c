/* Laying out a stub's frame, and moving the stack pointer over it. */
#include "code/stub/generator.h"

enum {
    PROBE_INTERVAL = 4096, /* the smallest guard page */
    UNPROBED_LIMIT = 1024  /* callees take it that the stack was touched this near its pointer */
};

struct stub_frame ccs__stub_frame(const struct stub *stub, uint32_t outgoing_size)
{
    const struct stub_machine *machine = &stub->machine;
    struct stub_frame frame = {.size = outgoing_size, .align = machine->stack_align};
    frame.stage = reserve_slot(stub, &frame, STUB_STAGE_SIZE, machine->stack_align);
    return frame;
}

static void touch_stack(struct stub *stub)
{
    const struct stub_machine *machine = &stub->machine;
    store_pointer(stub, machine->data, address_in(machine->stack, stub->info->pointer_size));
}

/* Touches each page in turn. Windows commits its stack no other way, and elsewhere this keeps a
 * large frame from stepping over the guard page. */
static void descend_pages(struct stub *stub, uint32_t size)
{
    const struct stub_machine *machine = &stub->machine;
    copy_register(stub, machine->pointer, machine->stack);
    machine->operations->add(stub, machine->data, machine->pointer, -(int32_t)size);
    const size_t loop = ccs__stub_begin_loop(stub);
    machine->operations->add(stub, machine->pointer, machine->pointer, -PROBE_INTERVAL);
    copy_register(stub, machine->stack, machine->pointer);
    touch_stack(stub);
    machine->operations->repeat_until_equal(stub, machine->pointer, machine->data, loop);
}

static void descend(struct stub *stub, uint32_t size)
{
    const struct stub_machine *machine = &stub->machine;
    const uint32_t rest = size % PROBE_INTERVAL;
    if (size > rest)
        descend_pages(stub, size - rest);
    if (rest)
        machine->operations->add(stub, machine->stack, machine->stack, -(int32_t)rest);
    if (rest > UNPROBED_LIMIT)
        touch_stack(stub);
}

/* Rounds the stack pointer up, into the slack that was allocated for this. */
static void realign(struct stub *stub, uint32_t align, uint32_t slack)
{
    const struct stub_machine *machine = &stub->machine;
    machine->operations->add(stub, machine->pointer, machine->stack, (int32_t)slack);
    machine->operations->clear_low_bits(stub, machine->pointer, lowest_bit(align));
    copy_register(stub, machine->stack, machine->pointer);
}

ccs_status ccs__stub_open(struct stub *stub, const struct stub_frame *frame)
{
    const struct stub_machine *machine = &stub->machine;
    const uint32_t slack = frame->align - machine->stack_align;
    const uint64_t depth =
        align_up((uint64_t)machine->saved_size + frame->size, machine->stack_align) + slack;
    if (depth > STUB_FRAME_LIMIT)
        return CCS_ERR_TOO_LARGE;

    ccs__stub_begin_symbol(stub);
    machine->operations->enter(stub);
    descend(stub, (uint32_t)depth - machine->saved_size);
    if (slack)
        realign(stub, frame->align, slack);
    return CCS_OK;
}

void ccs__stub_return(struct stub *stub)
{
    stub->epilogue = stub_position(stub);
    stub->machine.operations->leave(stub);
    stub->end = stub_position(stub);
}
