/* Stubs: code that makes an analysed call from values in memory, or receives one into memory.
 *
 * A stub is position-independent, keeps the registers that its convention preserves, touches no
 * byte outside a value, and obeys the flags of its target. The library maps no memory: copy the
 * machine code to an address that is a multiple of CCS_STUB_ALIGN, make it executable and flush
 * the instruction cache. Nothing here allocates. */
#ifndef CCSTATE_STUB_H
#define CCSTATE_STUB_H

#include "call.h"
#include "code.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CCS_STUB_ALIGN 8
#define CCS_TRAMPOLINE_SIZE 32 /* no trampoline is larger */
#define CCS_UNWIND_SIZE 256    /* nor any unwind table */

/* A call stub calls `fn` with the values that `args` points at, and leaves its result in `result`.
 * Each value is aligned as its type asks. A pointer to a value that does not travel is not used. */
typedef void ccs_stub_caller(void (*fn)(void), void *result, void *const *args);

/* An entry stub is called as the C function, and calls this. The handler reads the arguments
 * through `args` and fills `result`. Both are aligned for their types, and live until it returns.
 */
typedef void ccs_stub_handler(void *result, void *const *args, void *user);

/* What an entry stub reads, each time it runs, to find its handler. */
typedef struct ccs_stub_binding {
    ccs_stub_handler *handler;
    void *user;
} ccs_stub_binding;

/* What a generator says of its work. */
typedef struct ccs_stub_info {
    size_t start; /* of the stub in `code->bytes`; even for Thumb code */
    size_t size;  /* of its instructions */

    /* After CCS_ERR_UNSUPPORTED, what the stub does not support, as a static phrase in English,
     * and any of the target's `code_flags` that are the cause. */
    const char *refusal;
    uint64_t refused_flags;
    uint64_t opaque[8];
} ccs_stub_info;

enum {
    /* An entry stub that is called only through trampolines. Its handler's `user` is not the
     * binding's, but the address at which the trampoline found the stub's own. */
    CCS_STUB_SHARED = 1 << 1,
    /* Starts with a BTI or CET landing pad, where the family has one, whatever the flags say. */
    CCS_STUB_LANDING_PAD = 1 << 2
};

/* A symbol is spelt as a C identifier; the library adds Apple's underscore. Strings are not kept.
 */
typedef struct ccs_stub_options {
    const char *symbol; /* of the stub; needed only for text */

    /* An entry stub ends in a binding that holds these two addresses on the target. */
    uint64_t handler;
    uint64_t user;

    /* Unless this is set: then the text declares a binding of this name, as a common symbol. The
     * stub ends in a signed 32-bit distance from those four bytes to the binding, which is 0 in
     * the machine code until a linker, or you, fill it in. */
    const char *binding_symbol;

    uint32_t flags;
    ccs_stub_info *info;  /* filled in, unless it is NULL */
    uint64_t reserved[3]; /* must be 0 */
} ccs_stub_options;

/* Each appends a stub to `code`, at the next multiple of CCS_STUB_ALIGN. `call` was analysed for
 * `target`. `options` may be NULL when no text is wanted. `entry` may be NULL, and gets the offset
 * in `code->bytes` at which to call the stub; that of Thumb code is odd.
 *
 * CCS_ERR_UNSUPPORTED: a scalable value, a register that no convention of the target passes
 *                      values in, or a flag of the target that the stub cannot obey.
 * CCS_ERR_TOO_LARGE:   the stub would need over 1 GiB of stack.
 * CCS_ERR_INVALID:     a bad or missing symbol, an address too wide for the target, or pieces
 *                      that lie outside their value, their register or the stack area. */
CCS_API ccs_status ccs_stub_call(const ccs_target *target, const ccs_call *call,
                                 const ccs_stub_options *options, ccs_code *code, size_t *entry);
CCS_API ccs_status ccs_stub_entry(const ccs_target *target, const ccs_call *call,
                                  const ccs_stub_options *options, ccs_code *code, size_t *entry);

/* Appends a trampoline in the same way. It is called as the C function, and jumps to the shared
 * entry stub whose address is stored `distance` bytes after its own first byte. It depends on no
 * signature, always has a landing pad, and needs no unwind table. CCS_ERR_OUT_OF_RANGE unless
 * `distance` is a multiple of the size of a pointer, and less than 1 MiB. */
CCS_API ccs_status ccs_stub_trampoline(const ccs_target *target, uint32_t distance,
                                       const ccs_stub_options *options, ccs_code *code,
                                       size_t *entry);

/* Appends the text that starts a file of stubs: the core that they are for, and the notes that keep
 * the program's stack unexecutable and its branches protected. */
CCS_API ccs_status ccs_stub_preamble(const ccs_target *target, ccs_code *code);

typedef enum ccs_unwind_format {
    /* A CIE, an FDE and a terminator, with the stub's absolute address, as __register_frame and
     * debuggers take them. The table may lie at any multiple of the size of a pointer. */
    CCS_UNWIND_EH_FRAME = 0,
    /* 32-bit ARM: the second word of the stub's .ARM.exidx entry. It is the same for every stub, so
     * one entry can cover many. */
    CCS_UNWIND_EXIDX,
    /* Windows: the .xdata record that the stub's RUNTIME_FUNCTION points at. */
    CCS_UNWIND_XDATA
} ccs_unwind_format;

/* Appends to `table->bytes` what lets exceptions and backtraces pass through loaded machine code;
 * the text has directives for the same. `info` is from a stub that was made for `target`, and
 * `address` is where its first byte lies. CCS_ERR_UNSUPPORTED if the target lacks the format. */
CCS_API ccs_status ccs_stub_unwind(const ccs_target *target, const ccs_stub_info *info,
                                   ccs_unwind_format format, uint64_t address, ccs_code *table);

#ifdef __cplusplus
}
#endif

#endif
