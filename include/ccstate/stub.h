/* Stubs: code that makes an analysed call from values in memory, or receives one into memory.
 *
 * A stub is position-independent, keeps the registers that its convention preserves, and touches
 * no byte outside a value. The library maps no memory: copy the machine code to an address that
 * is a multiple of CCS_STUB_ALIGN, make it executable and flush the instruction cache. */
#ifndef CCSTATE_STUB_H
#define CCSTATE_STUB_H

#include "call.h"
#include "code.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CCS_STUB_ALIGN 8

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

    uint32_t flags;       /* none yet */
    uint64_t reserved[4]; /* must be 0 */
} ccs_stub_options;

/* Each appends a stub to `code`, at the next multiple of CCS_STUB_ALIGN, and allocates nothing.
 * `call` was analysed for `target`. `options` may be NULL when no text is wanted. `entry` may be
 * NULL, and gets the offset in `code->bytes` at which to call the stub; that of Thumb code is odd.
 *
 * CCS_ERR_UNSUPPORTED: a scalable value, a register that no convention of the target passes
 *                      values in, or an entry stub for the SVE convention.
 * CCS_ERR_TOO_LARGE:   the stub would need over 1 GiB of stack.
 * CCS_ERR_INVALID:     a bad or missing symbol, an address too wide for the target, or pieces
 *                      that lie outside their value, their register or the stack area. */
CCS_API ccs_status ccs_stub_call(const ccs_target *target, const ccs_call *call,
                                 const ccs_stub_options *options, ccs_code *code, size_t *entry);
CCS_API ccs_status ccs_stub_entry(const ccs_target *target, const ccs_call *call,
                                  const ccs_stub_options *options, ccs_code *code, size_t *entry);

#ifdef __cplusplus
}
#endif

#endif
