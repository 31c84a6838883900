/* The stub generator, which is the same for every family. It reads only a call's pieces. */
#ifndef CCS_CODE_STUB_GENERATOR_H
#define CCS_CODE_STUB_GENERATOR_H

#include "code/stub/machine.h"

enum {
    STUB_FRAME_LIMIT = 1 << 30,
    STUB_STAGE_SIZE = 16 /* a wider register is only loaded and stored whole */
};

/* An address, and the alignment that it is known to have. */
struct address {
    uint32_t offset;
    uint8_t base;
    uint8_t align_bits;
};

static inline struct address address_in(unsigned base, uint32_t align)
{
    return (struct address){0, (uint8_t)base, (uint8_t)lowest_bit(align)};
}

static inline uint32_t align_of(struct address address)
{
    return UINT32_C(1) << address.align_bits;
}

static inline struct address advance(struct address start, uint32_t distance)
{
    return (struct address){start.offset + distance, start.base,
                            (uint8_t)lowest_bit(align_of(start) | distance)};
}

static inline ccs_reg stub_general(unsigned number)
{
    return (ccs_reg){CCS_REG_GENERAL, (uint8_t)number};
}

static inline bool is_same_register(ccs_reg first, ccs_reg second)
{
    return first.reg_class == second.reg_class && first.number == second.number;
}

static inline bool is_stack_piece(const ccs_piece *piece)
{
    return piece->reg.reg_class == CCS_REG_NONE;
}

/* Whether it is an integer with an extension. */
static inline bool is_widened(const ccs_piece *piece)
{
    return (piece->extend == CCS_EXTEND_SIGN || piece->extend == CCS_EXTEND_ZERO) &&
           piece->extend_to > piece->size;
}

static inline uint32_t value_align(const ccs_value *value)
{
    return value->align ? value->align : 1;
}

/* generate.c: the public functions, given the target's family. */

ccs_status ccs__stub_generate(stub_machine_fn *describe_machine, enum stub_kind kind,
                              const ccs_target *target, const ccs_call *call, uint32_t distance,
                              const ccs_stub_options *options, ccs_code *code, size_t *entry);
ccs_status ccs__stub_preamble(stub_machine_fn *describe_machine, const ccs_target *target,
                              ccs_code *code);
ccs_status ccs__stub_unwind(stub_machine_fn *describe_machine, const ccs_target *target,
                            const ccs_stub_info *info, ccs_unwind_format format, uint64_t address,
                            ccs_code *table);

/* check.c: whether the rest can do what is asked. The second completes the request. */
ccs_status ccs__stub_check_options(struct stub *stub);
ccs_status ccs__stub_check_call(struct stub *stub);

/* call.c and entry.c */
ccs_status ccs__stub_write_call(struct stub *stub);
ccs_status ccs__stub_write_entry(struct stub *stub);

/* unwind.c: `stub` is as it was made, and measures code from position 0. */
void ccs__stub_write_eh_frame(struct stub *stub, uint64_t address, ccs_code *table);

/* frame.c */

/* The memory from the stack pointer up. Slots are handed out in order, so a copy of a frame hands
 * out the same ones again. */
struct stub_frame {
    uint32_t size;
    uint32_t align;
    struct address stage; /* where a register is put together or taken apart */
};

/* A frame that starts with the stack area of the call that the stub makes. */
struct stub_frame ccs__stub_frame(const struct stub *stub, uint32_t outgoing_size);

CCS_INLINE struct address reserve_slot(const struct stub *stub, struct stub_frame *frame,
                                       uint64_t size, uint32_t align)
{
    align = greater(align, stub->info->register_size);
    frame->align = greater(frame->align, align);
    const uint64_t offset = align_up(frame->size, align);
    /* A frame that is too large stays just so, for ccs__stub_open to refuse. */
    const bool fits = offset <= STUB_FRAME_LIMIT && size <= STUB_FRAME_LIMIT - offset;
    frame->size = fits ? (uint32_t)(offset + size) : STUB_FRAME_LIMIT + 1;
    return (struct address){(uint32_t)offset, stub->machine.stack, (uint8_t)lowest_bit(align)};
}

/* Everything up to the stub's body: padding, symbol, saved registers and the whole frame. */
ccs_status ccs__stub_open(struct stub *stub, const struct stub_frame *frame);
void ccs__stub_return(struct stub *stub);

/* transfer.c. Any of these may overwrite `spare`. */

void ccs__stub_access_far(struct stub *stub, struct stub_access *access);

CCS_INLINE void stub_load(struct stub *stub, ccs_reg reg, struct address from, unsigned size,
                          ccs_extend extend)
{
    struct stub_access access = {reg, from.base, from.offset, size, false, extend};
    if (!stub->machine.operations->try_access(stub, &access))
        ccs__stub_access_far(stub, &access);
}

CCS_INLINE void stub_store(struct stub *stub, ccs_reg reg, struct address to, unsigned size)
{
    struct stub_access access = {reg, to.base, to.offset, size, true, CCS_EXTEND_NONE};
    if (!stub->machine.operations->try_access(stub, &access))
        ccs__stub_access_far(stub, &access);
}

CCS_INLINE void load_pointer(struct stub *stub, unsigned reg, struct address from)
{
    stub_load(stub, stub_general(reg), from, stub->info->pointer_size, CCS_EXTEND_NONE);
}

CCS_INLINE void store_pointer(struct stub *stub, unsigned reg, struct address to)
{
    stub_store(stub, stub_general(reg), to, stub->info->pointer_size);
}

static inline void take_address(struct stub *stub, unsigned reg, struct address address)
{
    stub->machine.operations->add(stub, reg, address.base, (int32_t)address.offset);
}

static inline void copy_register(struct stub *stub, unsigned to, unsigned from)
{
    stub->machine.operations->add(stub, to, from, 0);
}

/* Marks the top of a loop, and returns its position. */
size_t ccs__stub_begin_loop(struct stub *stub);

/* Overwrites `data`; over STUB_STAGE_SIZE bytes, also the three parameter registers. */
void ccs__stub_copy(struct stub *stub, struct address to, struct address from, uint32_t size);

/* Move those pieces of a direct value that travel in registers. They overwrite `data`. */
void ccs__stub_load_registers(struct stub *stub, const ccs_value *value, struct address from,
                              struct address stage);
void ccs__stub_store_registers(struct stub *stub, const ccs_value *value, struct address to,
                               struct address stage);

/* text.c */

bool ccs__stub_is_symbol(const char *symbol);
void ccs__stub_begin_symbol(struct stub *stub);
void ccs__stub_end_symbol(struct stub *stub);
void ccs__stub_print_preamble(struct stub *stub);
void ccs__stub_declare_binding(struct stub *stub);

/* Ends an entry stub in its binding, or the distance to it. Returns the distance's position. */
size_t ccs__stub_write_binding(struct stub *stub);

#endif
