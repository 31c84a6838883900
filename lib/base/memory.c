#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static void *heap_allocate(void *context, size_t size)
{
    (void)context;
    return malloc(size);
}

static void heap_release(void *context, void *memory, size_t size)
{
    (void)context;
    (void)size;
    free(memory);
}

/* Never 0, so that NULL always means failure. */
static size_t total_size(size_t count, size_t size)
{
    return count && size ? count * size : 1;
}

ccs_status ccs__allocator_init(ccs_allocator *allocator, const ccs_allocator *given)
{
    *allocator = given ? *given : (ccs_allocator){heap_allocate, heap_release, NULL};
    return allocator->allocate && allocator->release ? CCS_OK : CCS_ERR_INVALID;
}

void *ccs__allocate(const ccs_allocator *allocator, size_t count, size_t size)
{
    if (size && count > SIZE_MAX / size)
        return NULL;
    void *memory = allocator->allocate(allocator->context, total_size(count, size));
    return memory ? memset(memory, 0, total_size(count, size)) : NULL;
}

void ccs__release(const ccs_allocator *allocator, void *memory, size_t count, size_t size)
{
    if (memory)
        allocator->release(allocator->context, memory, total_size(count, size));
}
