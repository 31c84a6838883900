/* Moving bytes between memory and registers, never past a value's end and never misaligned. */
#include "code/stub.h"

enum {
    NEAR_OFFSETS = 16,                 /* every load and store reaches this far */
    UNROLLED_COPIES = STUB_STAGE_SIZE, /* so a stage is filled without a loop, even by bytes */
    COPIES_PER_TURN = 4
};

static void emit_access(struct stub *stub, struct stub_access access)
{
    const struct stub_machine *machine = &stub->machine;
    if (machine->operations->try_access(stub, &access))
        return;
    const uint32_t near = access.offset % NEAR_OFFSETS;
    machine->operations->add(stub, machine->spare, access.base, (int32_t)(access.offset - near));
    access.base = machine->spare;
    access.offset = near;
    (void)machine->operations->try_access(stub, &access);
}

void ccs__stub_load(struct stub *stub, ccs_reg reg, struct place from, unsigned size,
                    ccs_extend extend)
{
    emit_access(stub, (struct stub_access){reg, from.base, from.offset, size, false, extend});
}

void ccs__stub_store(struct stub *stub, ccs_reg reg, struct place to, unsigned size)
{
    emit_access(stub, (struct stub_access){reg, to.base, to.offset, size, true, CCS_EXTEND_NONE});
}

void ccs__stub_load_pointer(struct stub *stub, unsigned reg, struct place from)
{
    ccs__stub_load(stub, general_register(reg), from, stub->info->pointer_size, CCS_EXTEND_NONE);
}

void ccs__stub_store_pointer(struct stub *stub, unsigned reg, struct place to)
{
    ccs__stub_store(stub, general_register(reg), to, stub->info->pointer_size);
}

void ccs__stub_take_address(struct stub *stub, unsigned reg, struct place place)
{
    stub->machine.operations->add(stub, reg, place.base, (int32_t)place.offset);
}

void ccs__stub_move(struct stub *stub, unsigned to, unsigned from)
{
    stub->machine.operations->add(stub, to, from, 0);
}

size_t ccs__stub_begin_loop(struct stub *stub)
{
    ccs__code_print(stub->code, "1:\n");
    return stub_position(stub);
}

static bool is_aligned_for(const struct stub *stub, struct place place, unsigned size)
{
    return place.align >= size || place.align >= stub->machine.access_align;
}

/* The most that one load and one store can copy. */
static unsigned copy_unit(const struct stub *stub, struct place to, struct place from,
                          uint32_t size)
{
    unsigned unit = stub->info->register_size;
    while (unit > 1 &&
           (unit > size || !is_aligned_for(stub, to, unit) || !is_aligned_for(stub, from, unit)))
        unit /= 2;
    return unit;
}

static void copy_unrolled(struct stub *stub, struct place to, struct place from, uint32_t size)
{
    const ccs_reg data = general_register(stub->machine.data);
    for (uint32_t done = 0; done < size;) {
        const struct place source = place_at(from, done);
        const struct place destination = place_at(to, done);
        const unsigned unit = copy_unit(stub, destination, source, size - done);
        ccs__stub_load(stub, data, source, unit, CCS_EXTEND_NONE);
        ccs__stub_store(stub, data, destination, unit);
        done += unit;
    }
}

static void copy_in_loop(struct stub *stub, struct place to, struct place from, uint32_t size,
                         unsigned unit)
{
    const struct stub_operations *operations = stub->machine.operations;
    const unsigned first = stub->machine.first_parameter;
    const struct place destination = {first, 0, to.align < unit ? to.align : unit};
    const struct place source = {first + 1, 0, from.align < unit ? from.align : unit};
    const unsigned end = first + 2;
    const uint32_t step = COPIES_PER_TURN * unit;

    ccs__stub_take_address(stub, destination.base, to);
    ccs__stub_take_address(stub, source.base, from);
    operations->add(stub, end, source.base, (int32_t)(size - size % step));
    const size_t loop = ccs__stub_begin_loop(stub);
    copy_unrolled(stub, destination, source, step);
    operations->add(stub, destination.base, destination.base, (int32_t)step);
    operations->add(stub, source.base, source.base, (int32_t)step);
    operations->repeat_until_equal(stub, source.base, end, loop);
    copy_unrolled(stub, destination, source, size % step);
}

void ccs__stub_copy(struct stub *stub, struct place to, struct place from, uint32_t size)
{
    const unsigned unit = copy_unit(stub, to, from, size);
    if (size <= UNROLLED_COPIES * unit)
        copy_unrolled(stub, to, from, size);
    else
        copy_in_loop(stub, to, from, size, unit);
}

/* The pieces that share a register, and the size of the load or store that covers them all. */
struct cargo {
    const ccs_piece *first;
    const ccs_piece *end;
    unsigned size;
};

/* Moves `cargo`, which starts zeroed, on to the value's next register. */
static bool next_cargo(const struct stub *stub, const ccs_value *value, struct cargo *cargo)
{
    if (value->pass != CCS_PASS_DIRECT || value->piece_count == 0)
        return false;
    const ccs_piece *const end = value->pieces + value->piece_count;
    const ccs_piece *piece = cargo->end ? cargo->end : value->pieces;
    while (piece < end && on_stack(piece))
        piece++;
    if (piece == end)
        return false;

    cargo->first = piece;
    cargo->size = stub->machine.widths(stub->target, piece->reg).least;
    for (; piece < end && same_register(piece->reg, cargo->first->reg); piece++)
        while (cargo->size < piece->shift / 8U + piece->size)
            cargo->size *= 2;
    cargo->end = piece;
    return true;
}

/* Whether one load or store at the value itself will do. Anything else, be it an odd size, a
 * shift, several pieces or a packed value, goes through the register's image in the stage. */
static bool is_plain(const struct stub *stub, const struct cargo *cargo, struct place value)
{
    return cargo->first->size == cargo->size &&
           is_aligned_for(stub, place_at(value, cargo->first->offset), cargo->size);
}

static struct place staged(const struct stub *stub, struct place stage, const struct cargo *cargo,
                           const ccs_piece *piece)
{
    const uint32_t below = piece->shift / 8U;
    return place_at(stage, stub->info->big_endian ? cargo->size - below - piece->size : below);
}

void ccs__stub_load_registers(struct stub *stub, const ccs_value *value, struct place from,
                              struct place stage)
{
    for (struct cargo cargo = {0}; next_cargo(stub, value, &cargo);) {
        struct place image = place_at(from, cargo.first->offset);
        if (!is_plain(stub, &cargo, from)) {
            for (const ccs_piece *piece = cargo.first; piece < cargo.end; piece++)
                ccs__stub_copy(stub, staged(stub, stage, &cargo, piece),
                               place_at(from, piece->offset), piece->size);
            image = stage;
        }
        const ccs_extend extend =
            is_widened(cargo.first) ? (ccs_extend)cargo.first->extend : CCS_EXTEND_NONE;
        ccs__stub_load(stub, cargo.first->reg, image, cargo.size, extend);
    }
}

void ccs__stub_store_registers(struct stub *stub, const ccs_value *value, struct place to,
                               struct place stage)
{
    for (struct cargo cargo = {0}; next_cargo(stub, value, &cargo);) {
        if (is_plain(stub, &cargo, to)) {
            ccs__stub_store(stub, cargo.first->reg, place_at(to, cargo.first->offset), cargo.size);
            continue;
        }
        ccs__stub_store(stub, cargo.first->reg, stage, cargo.size);
        for (const ccs_piece *piece = cargo.first; piece < cargo.end; piece++)
            ccs__stub_copy(stub, place_at(to, piece->offset), staged(stub, stage, &cargo, piece),
                           piece->size);
    }
}
