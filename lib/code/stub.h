/* The stub generator, which is the same for every family. It reads only a call's pieces. */
#ifndef CCS_CODE_STUB_H
#define CCS_CODE_STUB_H

#include "code/stub_machine.h"

enum {
    STUB_FRAME_LIMIT = 1 << 30,
    STUB_STAGE_SIZE = 16 /* the widest register */
};

/* An address, and the alignment that it is known to have. */
struct place {
    unsigned base;
    uint32_t offset;
    uint32_t align;
};

static inline struct place place_at(struct place start, uint32_t distance)
{
    const uint32_t align = UINT32_C(1) << lowest_bit(start.align | distance);
    return (struct place){start.base, start.offset + distance, align};
}

static inline ccs_reg general_register(unsigned number)
{
    return (ccs_reg){CCS_REG_GENERAL, (uint8_t)number};
}

static inline bool same_register(ccs_reg first, ccs_reg second)
{
    return first.reg_class == second.reg_class && first.number == second.number;
}

static inline bool on_stack(const ccs_piece *piece)
{
    return piece->reg.reg_class == CCS_REG_NONE;
}

static inline bool is_widened(const ccs_piece *piece)
{
    return piece->extend != CCS_EXTEND_NONE && piece->extend_to > piece->size;
}

static inline uint32_t value_align(const ccs_value *value)
{
    return value->align ? value->align : 1;
}

/* stub_check.c: whether the rest can do what the options and the call ask. */
ccs_status ccs__stub_check(const struct stub *stub);

/* stub_call.c and stub_entry.c */
ccs_status ccs__stub_write_call(struct stub *stub);
ccs_status ccs__stub_write_entry(struct stub *stub);

/* stub_frame.c */

/* The memory from the stack pointer up. Slots are handed out in order, so a copy of a frame hands
 * out the same ones again. */
struct frame {
    uint64_t size;
    uint32_t align;
    struct place stage; /* where a register is put together or taken apart */
};

/* A frame that starts with the stack area of the call that the stub makes. */
struct frame ccs__stub_frame(const struct stub *stub, uint32_t outgoing_size);
struct place ccs__stub_reserve(const struct stub *stub, struct frame *frame, uint64_t size,
                               uint32_t align);
/* Everything up to the stub's body: padding, symbol, saved registers and the whole frame. */
ccs_status ccs__stub_open(struct stub *stub, const struct frame *frame);

/* stub_move.c. Any of these may overwrite `spare`. */

void ccs__stub_load(struct stub *stub, ccs_reg reg, struct place from, unsigned size,
                    ccs_extend extend);
void ccs__stub_store(struct stub *stub, ccs_reg reg, struct place to, unsigned size);
void ccs__stub_load_pointer(struct stub *stub, unsigned reg, struct place from);
void ccs__stub_store_pointer(struct stub *stub, unsigned reg, struct place to);
void ccs__stub_take_address(struct stub *stub, unsigned reg, struct place place);
void ccs__stub_move(struct stub *stub, unsigned to, unsigned from);

/* Marks the top of a loop, and returns its position. */
size_t ccs__stub_begin_loop(struct stub *stub);

/* Overwrites `data`; over STUB_STAGE_SIZE bytes, also the three parameter registers. */
void ccs__stub_copy(struct stub *stub, struct place to, struct place from, uint32_t size);

/* Move those pieces of a value that travel in registers. They overwrite `data`. */
void ccs__stub_load_registers(struct stub *stub, const ccs_value *value, struct place from,
                              struct place stage);
void ccs__stub_store_registers(struct stub *stub, const ccs_value *value, struct place to,
                               struct place stage);

/* stub_text.c */

bool ccs__stub_is_symbol(const char *symbol);
void ccs__stub_pad(struct stub *stub, size_t position);
void ccs__stub_begin_symbol(struct stub *stub);
void ccs__stub_end_symbol(struct stub *stub);

/* Where an entry stub whose instructions end at `end` keeps the distance to its binding. */
size_t ccs__stub_binding_position(const struct stub *stub, size_t end);
void ccs__stub_write_binding(struct stub *stub);

#endif
