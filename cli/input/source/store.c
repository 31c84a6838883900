#include "store.h"

#include "message.h"

#include <stdlib.h>
#include <string.h>

void *pool_keep(struct pool *pool, void *block)
{
    pool->blocks = must_grow(pool->blocks, &pool->capacity, pool->count, sizeof(void *));
    pool->blocks[pool->count++] = must_have(block);
    return block;
}

void *pool_allocate(struct pool *pool, size_t count, size_t size)
{
    return pool_keep(pool, must_allocate(count, size));
}

void pool_release(struct pool *pool)
{
    for (size_t i = 0; i < pool->count; i++)
        free(pool->blocks[i]);
    free(pool->blocks);
    *pool = (struct pool){0};
}

struct table_entry {
    const void *key;
    void *value;
};

static size_t hash(const struct table *table, const void *key)
{
    uint64_t bits = (uintptr_t)key;
    if (table->by_text) {
        bits = 0;
        for (const unsigned char *next = key; *next; next++)
            bits = (bits ^ *next) * 0x100000001b3;
    }
    return (size_t)(bits * 0x9e3779b97f4a7c15 >> 32);
}

/* The key's entry, or the empty one in which it belongs. */
static struct table_entry *entry_for(const struct table *table, const void *key)
{
    for (size_t i = hash(table, key);; i++) {
        struct table_entry *entry = &table->entries[i & (table->capacity - 1)];
        if (!entry->key || entry->key == key || (table->by_text && strcmp(entry->key, key) == 0))
            return entry;
    }
}

void *table_get(const struct table *table, const void *key)
{
    return table->count ? entry_for(table, key)->value : NULL;
}

static void enlarge(struct table *table)
{
    const struct table old = *table;
    table->capacity = old.capacity ? 2 * old.capacity : 64;
    table->entries = must_allocate(table->capacity, sizeof *table->entries);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key)
            *entry_for(table, old.entries[i].key) = old.entries[i];
    free(old.entries);
}

void table_put(struct table *table, const void *key, void *value)
{
    if (2 * table->count >= table->capacity)
        enlarge(table);
    struct table_entry *entry = entry_for(table, key);
    table->count += !entry->key;
    *entry = (struct table_entry){key, value};
}

void table_release(struct table *table)
{
    free(table->entries);
    *table = (struct table){0};
}
