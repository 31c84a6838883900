#include "trampoline.h"

#include "memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/queue.h>

enum { STRIDE = 32, LEAST_DISTANCE = 16384 };
_Static_assert(sizeof(struct binding) <= STRIDE, "a binding takes no more room than a trampoline");

/* Pages of equal trampolines, then as many of bindings, so that each trampoline is at the same
 * distance from its own and no code changes when a callback is made. */
struct block {
    LIST_ENTRY(block) link;
    unsigned char *pages;
    struct binding *free;
    size_t used;
    size_t entry; /* the offset at which a trampoline is called */
};

static LIST_HEAD(, block) blocks_with_room;

static size_t distance(void)
{
    const size_t page = ccs__ffi_page_size();
    return page > LEAST_DISTANCE ? page : LEAST_DISTANCE;
}

static ccs_status write_trampolines(struct block *block, size_t size)
{
    ccs_code code = {.bytes = block->pages, .bytes_capacity = STRIDE};
    const ccs_status status =
        ccs_stub_trampoline(ccs_ffi_target(), (uint32_t)size, NULL, &code, &block->entry);
    if (status != CCS_OK)
        return status;
    for (size_t offset = STRIDE; offset < size; offset += STRIDE)
        memcpy(block->pages + offset, block->pages, STRIDE);
    return ccs__ffi_append_code(block->pages, 0, block->pages, size);
}

static void free_block(struct block *block)
{
    if (block->pages)
        munmap(block->pages, 2 * distance());
    free(block);
}

static ccs_status add_block(void)
{
    const size_t size = distance();
    struct block *block = calloc(1, sizeof *block);
    if (!block)
        return CCS_ERR_NO_MEMORY;
    block->pages = ccs__ffi_map(2 * size);
    const ccs_status status = block->pages ? write_trampolines(block, size) : CCS_ERR_NO_MEMORY;
    if (status != CCS_OK) {
        free_block(block);
        return status;
    }
    /* The first is never used: Clang's -fsanitize=function reads the bytes before a function. */
    for (size_t offset = size + STRIDE; offset < 2 * size; offset += STRIDE) {
        struct binding *binding = (struct binding *)(block->pages + offset);
        *binding = (struct binding){.user = block->free, .block = block};
        block->free = binding;
    }
    LIST_INSERT_HEAD(&blocks_with_room, block, link);
    return CCS_OK;
}

ccs_status ccs__ffi_binding_new(struct binding **binding)
{
    const ccs_status status = LIST_EMPTY(&blocks_with_room) ? add_block() : CCS_OK;
    if (status != CCS_OK)
        return status;
    struct block *block = LIST_FIRST(&blocks_with_room);
    *binding = block->free;
    block->free = block->free->user;
    block->used++;
    if (!block->free)
        LIST_REMOVE(block, link);
    return CCS_OK;
}

void ccs__ffi_binding_free(struct binding *binding)
{
    struct block *block = binding->block;
    if (!block->free)
        LIST_INSERT_HEAD(&blocks_with_room, block, link);
    *binding = (struct binding){.user = block->free, .block = block};
    block->free = binding;

    /* The last block with room stays, so that making and freeing one callback maps nothing. */
    const bool is_last = LIST_FIRST(&blocks_with_room) == block && !LIST_NEXT(block, link);
    if (--block->used == 0 && !is_last) {
        LIST_REMOVE(block, link);
        free_block(block);
    }
}

ccs_ffi_function *ccs__ffi_trampoline_of(const struct binding *binding)
{
    return (ccs_ffi_function *)((uintptr_t)binding - distance() + binding->block->entry);
}

struct binding *ccs__ffi_binding_of(ccs_ffi_function *trampoline)
{
    return (struct binding *)((uintptr_t)trampoline / STRIDE * STRIDE + distance());
}

void ccs__ffi_run_binding(void *result, void *const *args, void *binding)
{
    const struct binding *bound = binding;
    bound->handler(result, args, bound->user);
}
