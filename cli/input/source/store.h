/* Memory that is freed all at once, and a hash table. */
#ifndef CLI_INPUT_SOURCE_STORE_H
#define CLI_INPUT_SOURCE_STORE_H

#include "input/options.h"

/* Zero it first. */
struct pool {
    void **blocks;
    size_t count;
    size_t capacity;
};

/* Takes over memory from malloc, and returns it. */
void *pool_keep(struct pool *pool, void *block);

void *pool_allocate(struct pool *pool, size_t count, size_t size); /* zeroed */
void pool_release(struct pool *pool);

/* Zero it first. Keys are borrowed, and never NULL. */
struct table {
    bool by_text; /* keys are strings, not addresses */
    struct table_entry *entries;
    size_t count;
    size_t capacity;
};

/* NULL if the key is absent. */
void *table_get(const struct table *table, const void *key);

void table_put(struct table *table, const void *key, void *value);
void table_release(struct table *table);

#endif
