#include "arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct arena_block {
    struct arena_block *next;
    max_align_t items[];
};

struct arena arena_open(const ccs_target *target)
{
    ccs_types *types = NULL;
    ccs_types_new(target, NULL, &types);
    return (struct arena){.target = target, .types = allocated(types)};
}

void arena_release(struct arena *arena)
{
    while (arena->blocks) {
        struct arena_block *block = arena->blocks;
        arena->blocks = block->next;
        free(block);
    }
    ccs_types_free(arena->types);
}

void *arena_allocate(struct arena *arena, size_t count, size_t size)
{
    struct arena_block *block = allocated(calloc(1, sizeof *block + count * size));
    block->next = arena->blocks;
    arena->blocks = block;
    return block->items;
}

void *arena_copy(struct arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = arena_allocate(arena, count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

void *allocated(void *memory)
{
    if (!memory) {
        fputs("ccstate: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}
