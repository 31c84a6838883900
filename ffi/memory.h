/* Executable memory that is never writable. The caller holds the lock. */
#ifndef CCSTATE_FFI_MEMORY_H
#define CCSTATE_FFI_MEMORY_H

#include <ccstate/base.h>

size_t ccs__ffi_page_size(void);

/* Zeroed, writable pages that munmap frees, or NULL. */
unsigned char *ccs__ffi_map(size_t size);

/* Replaces the pages at `start` with executable ones that hold their first `kept` bytes and then
 * `bytes`. The swap is atomic, so other threads may be running what is kept, and the new pages are
 * private, so a forked process does not see it. On failure nothing has changed. */
ccs_status ccs__ffi_append_code(unsigned char *start, size_t kept, const unsigned char *bytes,
                                size_t size);

#endif
