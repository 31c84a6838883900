/* What a family gives the stub generator: a few registers, a frame and nine operations. Registers
 * that are plain numbers here are general ones. */
#ifndef CCS_CODE_STUB_MACHINE_H
#define CCS_CODE_STUB_MACHINE_H

#include <ccstate/stub.h>

#include "code/buffer.h"

struct stub;

/* How far ahead `address_data` must reach. No convention's result takes this much code to load. */
enum { STUB_DATA_REACH = 1020 };

/* A load or store of a register's low `size` bytes, a power of two. */
struct stub_access {
    ccs_reg reg;
    unsigned base;
    uint32_t offset;
    unsigned size;
    bool is_store;
    ccs_extend extend;
};

/* The sizes in which a register can be loaded and stored. Both are 0 if no value travels in it. */
struct stub_widths {
    unsigned least;
    unsigned most;
};

/* Arithmetic is on addresses. The text calls the top of a loop `1`, and a stub's data `2`. */
struct stub_operations {
    /* Opens the unwind record, saves registers and points `frame` at them. */
    void (*enter)(struct stub *stub);
    /* Undoes that wherever the stack pointer is, returns, and closes the record. */
    void (*leave)(struct stub *stub);
    /* False, with nothing emitted, if out of reach. Offsets below 16 from `spare` never are. */
    bool (*try_access)(struct stub *stub, const struct stub_access *access);
    /* May overwrite `spare`, which is never `from`. */
    void (*add)(struct stub *stub, unsigned to, unsigned from, int32_t amount);
    void (*add_register)(struct stub *stub, unsigned to, unsigned amount);
    void (*clear_low_bits)(struct stub *stub, unsigned reg, unsigned count);
    /* `loop` and `data` are positions in the machine code. */
    void (*repeat_until_equal)(struct stub *stub, unsigned first, unsigned second, size_t loop);
    void (*address_data)(struct stub *stub, unsigned to, size_t data);
    /* Calls the address in `callee`. */
    void (*call)(struct stub *stub);
};

struct stub_machine {
    const struct stub_operations *operations;
    struct stub_widths (*widths)(const ccs_target *target, ccs_reg reg);
    const char *modes; /* directives that go before the stub's label */

    unsigned unit_size; /* an instruction is stored in units of this size, the highest first */
    bool big_endian_code;
    unsigned entry_bit; /* set in the stub's address to choose its instruction set */

    unsigned access_align; /* no load or store needs more alignment than this */
    unsigned stack_align;
    unsigned home_size;  /* of the stack area that a caller provides even if it passes nothing */
    unsigned saved_size; /* from `frame` up to the stack pointer at entry */

    /* 16-byte registers that the stub must preserve, though an ordinary callee need not. */
    ccs_reg first_guarded;
    unsigned guarded_count;

    unsigned stack;
    unsigned frame;
    unsigned first_parameter; /* it and the next two take a function's first three pointers */

    /* Free between `enter` and `leave`. No argument or result travels in them. */
    unsigned callee;
    unsigned table; /* the array of the arguments' addresses */
    unsigned pointer;
    unsigned data;
    unsigned spare;
};

struct stub {
    const ccs_target *target;
    const ccs_target_info *info;
    const ccs_call *call;
    const ccs_stub_options *options;
    ccs_code *code;
    struct stub_machine machine;
};

/* Describes the machine for a stub that is itself called by `convention`. */
typedef ccs_status stub_machine_fn(const ccs_target *target, ccs_convention convention,
                                   struct stub_machine *machine);

/* Appends one instruction. The format has neither the indent nor the newline. */
void ccs__stub_emit(struct stub *stub, uint32_t encoding, const char *format, ...) CCS_PRINTF(3, 4);

/* Appends `before`, the symbol as the platform's assembler spells it, and `after` to the text. */
void ccs__stub_print_symbol(struct stub *stub, const char *before, const char *symbol,
                            const char *after);

static inline bool stub_is_elf(const struct stub *stub)
{
    const ccs_platform platform = stub->info->platform;
    return platform != CCS_PLATFORM_APPLE && platform != CCS_PLATFORM_WINDOWS;
}

static inline size_t stub_position(const struct stub *stub)
{
    return stub->code->bytes_size;
}

/* The signed distance from `origin` to `target`, in units of `scale`, as a field of `bits` bits. */
static inline uint32_t stub_distance(size_t origin, size_t target, unsigned scale, unsigned bits)
{
    return (uint32_t)((target - origin) / scale) & ((UINT32_C(1) << bits) - 1);
}

static inline uint32_t stub_magnitude(int32_t amount)
{
    return amount < 0 ? 0 - (uint32_t)amount : (uint32_t)amount;
}

#endif
