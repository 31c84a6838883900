/* All of the library's memory comes through a ccs_allocator. */
#ifndef CCS_BASE_MEMORY_H
#define CCS_BASE_MEMORY_H

#include <ccstate/base.h>

/* Copies the caller's allocator, or malloc and free for NULL. Refuses one that lacks a function. */
ccs_status ccs__allocator_init(ccs_allocator *allocator, const ccs_allocator *given);

/* Zeroed memory for `count` items; NULL on failure or overflow. */
void *ccs__allocate(const ccs_allocator *allocator, size_t count, size_t size);

/* Takes the count and size that were allocated. NULL is allowed. */
void ccs__release(const ccs_allocator *allocator, void *memory, size_t count, size_t size);

#endif
