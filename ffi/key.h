/* Keys for tsearch(3). An entry of a tree starts with its key. */
#ifndef CCSTATE_FFI_KEY_H
#define CCSTATE_FFI_KEY_H

#include <search.h>
#include <string.h>

struct key {
    size_t size;
    const void *bytes;
};

static inline int compare_keys(const void *left, const void *right)
{
    const struct key *first = left;
    const struct key *second = right;
    if (first->size != second->size)
        return first->size < second->size ? -1 : 1;
    return memcmp(first->bytes, second->bytes, first->size);
}

/* The entry, or NULL. */
static inline void *find_entry(void *const *tree, struct key key)
{
    void *const *node = (void *const *)tfind(&key, tree, compare_keys);
    return node ? *node : NULL;
}

#endif
