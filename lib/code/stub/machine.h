/* What a family gives the stub generator: a few registers, a frame and some operations. Registers
 * that are plain numbers here are general ones. */
#ifndef CCS_CODE_STUB_MACHINE_H
#define CCS_CODE_STUB_MACHINE_H

#include <ccstate/stub.h>

#include "code/buffer.h"

struct stub;

/* How far ahead `address_data` must reach. No convention's result takes this much code to load. */
enum { STUB_DATA_REACH = 1020 };

/* A load or store of a register's low `size` bytes, which is one of its widths. */
struct stub_access {
    ccs_reg reg;
    unsigned base;
    uint32_t offset;
    unsigned size;
    bool is_store;
    ccs_extend extend; /* of a load; CCS_EXTEND_NAN_BOX only for a float register */
};

/* A register is loaded and stored in sizes that double from `least` to `most`. Both are 0 if no
 * value travels in it. */
struct stub_widths {
    unsigned least;
    unsigned most;
};

/* Arithmetic is on addresses, and may change the flags. The text calls the top of a loop `1`, and
 * a stub's data `2`. */
struct stub_operations {
    /* Saves registers and points `frame` at them. */
    void (*enter)(struct stub *stub);
    /* Undoes that wherever the stack pointer is, and returns. ccs_stub_unwind runs these two again
     * to collect what they describe, so they read the request and never the call. */
    void (*leave)(struct stub *stub);

    struct stub_widths (*widths)(const ccs_target *target, ccs_reg reg);
    /* False, with nothing emitted, if out of reach. Offsets below 16 from `spare` never are. */
    bool (*try_access)(struct stub *stub, const struct stub_access *access);
    /* May overwrite `spare`, which is never `from`. */
    void (*add)(struct stub *stub, unsigned to, unsigned from, int32_t amount);
    void (*add_register)(struct stub *stub, unsigned to, unsigned amount);
    void (*clear_low_bits)(struct stub *stub, unsigned reg, unsigned count);
    /* Moves `from` to `to` if `pointer` equals `data`. */
    void (*move_if_equal)(struct stub *stub, unsigned to, unsigned from);
    /* `loop` and `data` are positions in the machine code. */
    void (*repeat_until_equal)(struct stub *stub, unsigned first, unsigned second, size_t loop);
    /* Its size does not depend on `data`. */
    void (*address_data)(struct stub *stub, unsigned to, size_t data);
    /* Text alone, for execute-only code; NULL if the family has no such flag. */
    void (*address_symbol)(struct stub *stub, unsigned to, const char *symbol);

    /* A family has one of these. They call the address in `callee`, or that stored in memory. */
    void (*call)(struct stub *stub);
    void (*call_stored)(struct stub *stub, unsigned base, uint32_t offset);

    /* Points `link` at `distance` bytes after its first, and jumps to the address stored there. */
    void (*trampoline)(struct stub *stub, uint32_t distance);

    /* The rest may be NULL. Prints the family's part of ccs_stub_preamble. */
    void (*preamble)(struct stub *stub);
    /* Writes a table in a format other than DWARF's, for `size` bytes of instructions. */
    ccs_status (*write_table)(struct stub *stub, ccs_unwind_format format, size_t size,
                              ccs_code *table);
};

struct stub_machine {
    const struct stub_operations *operations;
    const char *modes;    /* directives that go before the stub's label */
    uint32_t unmet_flags; /* the CCS_CODE_ flags that the family's stubs cannot obey */

    bool big_endian_code;
    uint8_t entry_bit;       /* set in the stub's address to choose its instruction set */
    bool has_pure_code_flag; /* ELF can mark a section of its code as holding no data */

    uint8_t access_align; /* no load or store needs more alignment than this */
    uint8_t stack_align;
    uint8_t copy_align;   /* the least that the copy of an indirect argument has; may be 0 */
    uint8_t home_size;    /* of the stack area that a caller provides even if it passes nothing */
    uint8_t frame_offset; /* from `frame` up to the stack pointer at the call */
    uint16_t saved_size;  /* and from where `enter` leaves the stack pointer */

    /* For DWARF. The return address is in a register of its column, unless a call pushes it. */
    uint8_t dwarf_stack;
    uint8_t dwarf_return;
    bool pushes_return;

    uint8_t stack;
    uint8_t frame;
    uint8_t parameters[3]; /* they take the first three pointers in the default convention */

    /* Free between `enter` and `leave`. No argument or result travels in them, except that a result
     * may in `table` and `link`. Only those two, or `link` and `callee`, may be one register. */
    uint8_t callee;
    uint8_t table; /* in a call stub, the array of the arguments' addresses */
    uint8_t link;  /* in an entry stub, what a trampoline left */
    uint8_t pointer;
    uint8_t data;
    uint8_t spare;
};

enum stub_kind { STUB_CALL, STUB_ENTRY, STUB_TRAMPOLINE };

/* All that decides a stub's prologue and epilogue, beside the target. */
struct stub_request {
    uint8_t kind;       /* an enum stub_kind */
    uint8_t convention; /* that of the call: an entry stub is called by it, a call stub calls */
    bool has_landing_pad;
    bool has_wide_argument; /* a register carries over 16 bytes */
    bool has_wide_result;
};

struct stub {
    const ccs_target *target;
    const ccs_target_info *info;
    const ccs_call *call;
    const ccs_stub_options *options;
    struct stub_request request;
    struct stub_machine machine;
    const char *refusal;
    uint64_t refused_flags;

    ccs_code code;
    size_t room;     /* the capacity for machine code; 0 if it is only measured */
    size_t epilogue; /* where `leave` began, */
    size_t end;      /* and ended */

    /* For ccs_stub_unwind: DWARF instructions so far, and the position that they have reached. */
    ccs_code *frame_program;
    size_t described;
};

/* Fills in `stub->machine`, given the target and the request. */
typedef ccs_status stub_machine_fn(struct stub *stub);

static inline ccs_status stub_refuse(struct stub *stub, const char *cause)
{
    stub->refusal = cause;
    return CCS_ERR_UNSUPPORTED;
}

/* Whether the target has any of these CCS_CODE_ flags. */
static inline bool stub_must(const struct stub *stub, uint64_t flags)
{
    return (stub->info->code_flags & flags) != 0;
}

static inline ccs_status stub_refuse_flags(struct stub *stub, uint64_t flags, const char *cause)
{
    stub->refused_flags = stub->info->code_flags & flags;
    return stub_refuse(stub, cause);
}

static inline bool stub_is_windows(const struct stub *stub)
{
    return stub->info->platform == CCS_PLATFORM_WINDOWS;
}

static inline bool stub_is_apple(const struct stub *stub)
{
    return stub->info->platform == CCS_PLATFORM_APPLE;
}

static inline bool stub_is_elf(const struct stub *stub)
{
    return !stub_is_apple(stub) && !stub_is_windows(stub);
}

/* Machine code. */

static inline size_t stub_position(const struct stub *stub)
{
    return stub->code.bytes_size;
}

/* Adds `size` bytes for the caller to fill; NULL if they are only to be counted. */
static inline unsigned char *stub_extend(struct stub *stub, size_t size)
{
    stub->code.bytes_size += size;
    return stub->code.bytes_size <= stub->room ? stub->code.bytes + (stub->code.bytes_size - size)
                                               : NULL;
}

/* Each appends a unit of an instruction, in the byte order of code. */

static inline void stub_put16(struct stub *stub, uint32_t bits)
{
    unsigned char *bytes = stub_extend(stub, 2);
    if (!bytes)
        return;
    bytes[stub->machine.big_endian_code] = (unsigned char)bits;
    bytes[!stub->machine.big_endian_code] = (unsigned char)(bits >> 8);
}

static inline void stub_put32(struct stub *stub, uint32_t bits)
{
    unsigned char *bytes = stub_extend(stub, 4);
    if (!bytes)
        return;
    if (stub->machine.big_endian_code)
        bits = bits << 24 | (bits & 0xff00) << 8 | (bits >> 8 & 0xff00) | bits >> 24;
    bytes[0] = (unsigned char)bits;
    bytes[1] = (unsigned char)(bits >> 8);
    bytes[2] = (unsigned char)(bits >> 16);
    bytes[3] = (unsigned char)(bits >> 24);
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

/* Text. The macros evaluate their format's arguments only if text is wanted. newlib-nano has no
 * conversion wider than `long`, nor one for size_t. */

/* Prints an instruction or a directive. The format has neither the indent nor the newline. */
void ccs__stub_line(struct stub *stub, const char *format, ...) CCS_PRINTF(2, 3);
#define STUB_LINE(stub, ...) ((stub)->code.text ? ccs__stub_line(stub, __VA_ARGS__) : (void)0)

/* One instruction of four bytes, with its text. */
#define STUB_EMIT32(stub, bits, ...) (stub_put32(stub, bits), STUB_LINE(stub, __VA_ARGS__))

/* Prints `before`, the symbol as the platform's assembler spells it, and `after`. */
void ccs__stub_print_symbol(struct stub *stub, const char *before, const char *symbol,
                            const char *after);

/* Prints an ELF note with one property, whose bits the linker keeps if every object has them. */
void ccs__stub_print_property(struct stub *stub, uint32_t type, unsigned bits);

/* Unwinding. Each says what the last instruction did to the frame, as a directive (but not on
 * Windows) and to ccs_stub_unwind. Registers have their DWARF numbers. */

enum stub_change {
    STUB_CFA,      /* the stack pointer at the call is `offset` above `reg` */
    STUB_SAVED,    /* `reg` is stored `offset` below that, a multiple of 4 */
    STUB_RESTORED, /* `reg` has its caller's value again */
    STUB_SIGNED    /* AArch64: the return address gained or lost its signature */
};

void ccs__stub_describe(struct stub *stub, enum stub_change change, unsigned reg, unsigned offset);

static inline void stub_describe(struct stub *stub, enum stub_change change, unsigned reg,
                                 unsigned offset)
{
    if (stub->code.text || stub->frame_program)
        ccs__stub_describe(stub, change, reg, offset);
}

/* These open and close the text's unwind record, DWARF's or Windows'. */
void ccs__stub_begin_record(struct stub *stub);
void ccs__stub_end_record(struct stub *stub);

#endif
