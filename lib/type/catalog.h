/* Things of a set that others may share, found by their content. A catalog is a binary trie on the
 * bits of a hash, so it never has to be resized. */
#ifndef CCS_TYPE_CATALOG_H
#define CCS_TYPE_CATALOG_H

#include "type/arena.h"

struct catalog {
    struct catalog *below[2];
    uint64_t hash;
    const void *item;
};

static inline uint64_t add_to_hash(uint64_t hash, uint64_t word)
{
    return ((hash << 5 | hash >> 59) ^ word) * UINT64_C(0x9e3779b97f4a7c15);
}

/* The link to the entry whose item matches `key`, or else the null link where it belongs. */
static inline struct catalog **look_up(struct catalog **link, uint64_t hash, const void *key,
                                       bool (*matches)(const void *item, const void *key))
{
    for (uint64_t path = hash; *link && !((*link)->hash == hash && matches((*link)->item, key));
         path <<= 1)
        link = &(*link)->below[path >> 63];
    return link;
}

/* Fills a null link; false without memory. */
static inline bool add_to_catalog(struct catalog **link, uint64_t hash, const void *item,
                                  struct arena *arena)
{
    *link = take_bytes(arena, sizeof **link);
    if (*link)
        **link = (struct catalog){.hash = hash, .item = item};
    return *link != NULL;
}

#endif
