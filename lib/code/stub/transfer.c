/* Moving bytes between memory and registers, never past a value's end and never misaligned. */
#include "code/stub/generator.h"

enum {
    NEAR_OFFSETS = 16,                 /* every load and store reaches this far */
    UNROLLED_COPIES = STUB_STAGE_SIZE, /* so a stage is filled without a loop, even by bytes */
    COPIES_PER_TURN = 4
};

void ccs__stub_access_far(struct stub *stub, struct stub_access *access)
{
    const struct stub_machine *machine = &stub->machine;
    const uint32_t near = access->offset % NEAR_OFFSETS;
    machine->operations->add(stub, machine->spare, access->base, (int32_t)(access->offset - near));
    access->base = machine->spare;
    access->offset = near;
    (void)machine->operations->try_access(stub, access);
}

size_t ccs__stub_begin_loop(struct stub *stub)
{
    ccs__code_print(&stub->code, "1:\n");
    return stub_position(stub);
}

static bool is_aligned_for(const struct stub *stub, struct address address, unsigned size)
{
    return align_of(address) >= lesser(size, stub->machine.access_align);
}

/* The most that one load and one store can copy. */
static unsigned copy_unit(const struct stub *stub, struct address to, struct address from,
                          uint32_t size)
{
    const uint32_t align = lesser(align_of(to), align_of(from));
    unsigned unit = stub->info->register_size;
    if (align < stub->machine.access_align)
        unit = lesser(unit, align);
    while (unit > size)
        unit /= 2;
    return unit;
}

static void copy_unrolled(struct stub *stub, struct address to, struct address from, uint32_t size)
{
    const ccs_reg data = stub_general(stub->machine.data);
    for (uint32_t done = 0; done < size;) {
        const struct address source = advance(from, done);
        const struct address destination = advance(to, done);
        const unsigned unit = copy_unit(stub, destination, source, size - done);
        stub_load(stub, data, source, unit, CCS_EXTEND_NONE);
        stub_store(stub, data, destination, unit);
        done += unit;
    }
}

static CCS_NOINLINE void copy_in_loop(struct stub *stub, struct address to, struct address from,
                                      uint32_t size, unsigned unit)
{
    const struct stub_operations *operations = stub->machine.operations;
    const uint8_t *parameters = stub->machine.parameters;
    const struct address destination = address_in(parameters[0], lesser(align_of(to), unit));
    const struct address source = address_in(parameters[1], lesser(align_of(from), unit));
    const unsigned end = parameters[2];
    const uint32_t step = COPIES_PER_TURN * unit;

    take_address(stub, destination.base, to);
    take_address(stub, source.base, from);
    operations->add(stub, end, source.base, (int32_t)(size - size % step));
    const size_t loop = ccs__stub_begin_loop(stub);
    copy_unrolled(stub, destination, source, step);
    operations->add(stub, destination.base, destination.base, (int32_t)step);
    operations->add(stub, source.base, source.base, (int32_t)step);
    operations->repeat_until_equal(stub, source.base, end, loop);
    copy_unrolled(stub, destination, source, size % step);
}

void ccs__stub_copy(struct stub *stub, struct address to, struct address from, uint32_t size)
{
    const unsigned unit = copy_unit(stub, to, from, size);
    if (size <= UNROLLED_COPIES * unit)
        copy_unrolled(stub, to, from, size);
    else
        copy_in_loop(stub, to, from, size, unit);
}

/* The pieces that share a register, and the size of the load or store that covers them all. */
struct register_image {
    const ccs_piece *first;
    const ccs_piece *end;
    unsigned size;
};

/* That of the register of `first`, among the pieces before `limit`. */
CCS_INLINE struct register_image image_at(const struct stub *stub, const ccs_piece *first,
                                          const ccs_piece *limit)
{
    unsigned size = stub->machine.operations->widths(stub->target, first->reg).least;
    const ccs_piece *piece = first;
    do {
        while (size < piece->shift / 8U + piece->size)
            size *= 2;
        piece++;
    } while (piece < limit && is_same_register(piece->reg, first->reg));
    return (struct register_image){first, piece, size};
}

/* Whether one load or store at the value itself will do. Anything else, be it an odd size, a
 * shift, several pieces or a packed value, goes through the stage. */
static bool is_plain(const struct stub *stub, struct register_image image, struct address first)
{
    return image.first->size == image.size && is_aligned_for(stub, first, image.size);
}

static struct address staged(const struct stub *stub, struct address stage,
                             struct register_image image, const ccs_piece *piece)
{
    const uint32_t below = piece->shift / 8U;
    return advance(stage, stub->info->big_endian ? image.size - below - piece->size : below);
}

static CCS_NOINLINE void fill_stage(struct stub *stub, struct register_image image,
                                    struct address value, struct address stage)
{
    for (const ccs_piece *piece = image.first; piece < image.end; piece++)
        ccs__stub_copy(stub, staged(stub, stage, image, piece), advance(value, piece->offset),
                       piece->size);
}

static CCS_NOINLINE void empty_stage(struct stub *stub, struct register_image image,
                                     struct address value, struct address stage)
{
    for (const ccs_piece *piece = image.first; piece < image.end; piece++)
        ccs__stub_copy(stub, advance(value, piece->offset), staged(stub, stage, image, piece),
                       piece->size);
}

void ccs__stub_load_registers(struct stub *stub, const ccs_value *value, struct address from,
                              struct address stage)
{
    for (uint32_t i = 0; i < value->piece_count; i++) {
        const ccs_piece *piece = &value->pieces[i];
        if (is_stack_piece(piece))
            continue;
        const struct register_image image =
            image_at(stub, piece, value->pieces + value->piece_count);
        struct address source = advance(from, piece->offset);
        if (!is_plain(stub, image, source)) {
            fill_stage(stub, image, from, stage);
            source = stage;
        }
        stub_load(stub, piece->reg, source, image.size,
                  piece->extend_to > piece->size ? (ccs_extend)piece->extend : CCS_EXTEND_NONE);
        i += (uint32_t)(image.end - piece) - 1;
    }
}

void ccs__stub_store_registers(struct stub *stub, const ccs_value *value, struct address to,
                               struct address stage)
{
    for (uint32_t i = 0; i < value->piece_count; i++) {
        const ccs_piece *piece = &value->pieces[i];
        if (is_stack_piece(piece) || piece->flags & CCS_PIECE_ALSO)
            continue;
        const struct register_image image =
            image_at(stub, piece, value->pieces + value->piece_count);
        const struct address destination = advance(to, piece->offset);
        if (is_plain(stub, image, destination)) {
            stub_store(stub, piece->reg, destination, image.size);
        } else {
            stub_store(stub, piece->reg, stage, image.size);
            empty_stage(stub, image, to, stage);
        }
        i += (uint32_t)(image.end - piece) - 1;
    }
}
