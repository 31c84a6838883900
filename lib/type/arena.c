#include "type/arena.h"

#include "base/compiler.h"
#include "base/memory.h"

enum { FIRST_BLOCK_SIZE = 4096, LARGEST_BLOCK_SIZE = 65536 };

struct arena_block {
    struct arena_block *previous;
    size_t size;
    max_align_t data[];
};

bool ccs__arena_grow(struct arena *arena, size_t wanted)
{
    size_t size = arena->blocks ? 2 * arena->blocks->size : FIRST_BLOCK_SIZE;
    if (size > LARGEST_BLOCK_SIZE)
        size = LARGEST_BLOCK_SIZE;
    if (size < sizeof(struct arena_block) + wanted)
        size = sizeof(struct arena_block) + wanted;
    struct arena_block *block = arena->allocator.allocate(arena->allocator.context, size);
    if (!block)
        return false;
    block->previous = arena->blocks;
    block->size = size;
    arena->blocks = block;
    arena->next = (unsigned char *)block->data;
    arena->left = size - sizeof *block;
    return true;
}

void ccs__arena_free(struct arena *arena)
{
    /* The arena may lie in one of its own blocks. */
    const ccs_allocator allocator = arena->allocator;
    for (struct arena_block *block = arena->blocks; block;) {
        struct arena_block *previous = block->previous;
        ccs__release(&allocator, block, 1, block->size);
        block = previous;
    }
}
