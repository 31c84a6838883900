/* Tells the unwinder and GDB how to pass through a loaded stub. The caller holds the lock. */
#ifndef CCSTATE_FFI_UNWIND_H
#define CCSTATE_FFI_UNWIND_H

#include "gdb.h"

#include <ccstate/stub.h>

#include <sys/queue.h>

/* Stays in one place from add to remove. */
struct unwind {
    struct gdb_object object;
#ifdef __arm__
    LIST_ENTRY(unwind) link;
    uintptr_t start, exidx; /* the code lies between them */
#else
    const void *eh_frame;
    void *libgcc_object[8];
#endif
};

/* What ccs__ffi_unwind_add may append to the code, for a table that must lie near it. */
enum { UNWIND_TRAILER_SIZE = 12 };

/* `code` holds one stub, which will be loaded at `start` and called at `entry` bytes from there. */
ccs_status ccs__ffi_unwind_add(struct unwind *unwind, const ccs_target *target,
                               const ccs_stub_info *info, uintptr_t start, size_t entry,
                               ccs_code *code);
void ccs__ffi_unwind_remove(struct unwind *unwind);

#endif
