#include "type/arena.h"

#include "base/compiler.h"
#include "base/memory.h"

#include <stdalign.h>

enum { BLOCK_SIZE = 16384 };

struct arena_block {
    struct arena_block *previous;
    size_t size;
    max_align_t data[];
};

void *ccs__arena_take(struct arena *arena, size_t count, size_t size)
{
    if (size && count > SIZE_MAX / 2 / size)
        return NULL;
    const size_t wanted = (size_t)align_up(count * size, alignof(max_align_t));
    if (wanted > arena->left || !arena->next) {
        const size_t room = wanted > BLOCK_SIZE ? wanted : BLOCK_SIZE;
        struct arena_block *block = ccs__allocate(&arena->allocator, 1, sizeof *block + room);
        if (!block)
            return NULL;
        block->previous = arena->blocks;
        block->size = sizeof *block + room;
        arena->blocks = block;
        arena->next = (unsigned char *)block->data;
        arena->left = room;
    }
    void *taken = arena->next;
    arena->next += wanted;
    arena->left -= wanted;
    return taken;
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
