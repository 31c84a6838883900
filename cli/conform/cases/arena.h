/* Memory for the cases. This folder needs only libc, as tests build it for other machines. */
#ifndef CLI_CONFORM_CASES_ARENA_H
#define CLI_CONFORM_CASES_ARENA_H

#include <ccstate/type.h>

/* Owns all that is made in it. It serves one thread. */
struct arena {
    const ccs_target *target;
    ccs_types *types;
    struct arena_block *blocks;
};

struct arena arena_open(const ccs_target *target);
void arena_release(struct arena *arena);
void *arena_allocate(struct arena *arena, size_t count, size_t size); /* zeroed */
void *arena_copy(struct arena *arena, const void *items, size_t count, size_t size);

/* Returns its argument, or ends the program if that is NULL. */
void *allocated(void *memory);

#endif
