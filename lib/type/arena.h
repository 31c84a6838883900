/* Memory that is freed all together. */
#ifndef CCS_TYPE_ARENA_H
#define CCS_TYPE_ARENA_H

#include <ccstate/base.h>

struct arena {
    ccs_allocator allocator;
    struct arena_block *blocks;
    unsigned char *next;
    size_t left;
};

/* Zeroed memory for `count` items; NULL on failure. */
void *ccs__arena_take(struct arena *arena, size_t count, size_t size);

void ccs__arena_free(struct arena *arena);

#endif
