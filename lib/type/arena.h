/* Memory that is freed all together. */
#ifndef CCS_TYPE_ARENA_H
#define CCS_TYPE_ARENA_H

#include <ccstate/base.h>

#include "base/compiler.h"

struct arena {
    ccs_allocator allocator;
    struct arena_block *blocks;
    unsigned char *next;
    size_t left;
};

/* Starts a block with room for `wanted` bytes; false on failure. */
bool ccs__arena_grow(struct arena *arena, size_t wanted);

/* Memory for the caller to fill, aligned to 8; NULL on failure. */
static inline void *take_bytes(struct arena *arena, size_t size)
{
    size = (size_t)align_up(size, sizeof(uint64_t));
    if (CCS_UNLIKELY(size >= arena->left) && !ccs__arena_grow(arena, size))
        return NULL;
    void *taken = arena->next;
    arena->next += size;
    arena->left -= size;
    return taken;
}

/* Zeroed memory for `count` items, aligned to 8; NULL on failure. */
static inline void *ccs__arena_take(struct arena *arena, size_t count, size_t size)
{
    if (count > 1 && size > SIZE_MAX / 4 / count)
        return NULL;
    void *taken = take_bytes(arena, count * size);
    return taken ? memset(taken, 0, count * size) : NULL;
}

/* Undoes the taking of `size` bytes, a multiple of 8, if nothing has been taken since. */
static inline void give_back(struct arena *arena, void *memory, size_t size)
{
    if ((unsigned char *)memory + size == arena->next) {
        arena->next = memory;
        arena->left += size;
    }
}

void ccs__arena_free(struct arena *arena);

#endif
