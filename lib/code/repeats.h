/* The substrings that a string of tokens repeats, from its suffix array. */
#ifndef CCS_CODE_REPEATS_H
#define CCS_CODE_REPEATS_H

#include <ccstate/base.h>

/* A token that equals none, not even itself. */
enum { REPEAT_BARRIER = 0 };

/* The substrings of `shortest` to `longest` tokens that start at positions[first], at the next
 * `count - 1` positions, and nowhere else. Occurrences may overlap. */
struct repeat {
    uint32_t first;
    uint32_t count;
    uint32_t shortest;
    uint32_t longest;
};

struct repeats {
    uint32_t *positions;
    struct repeat *found;
    uint32_t found_count;
    uint32_t token_count;
};

/* Lists each repeated substring of up to `limit` tokens once, in fewer than `count` entries and
 * in time O(count * limit + alphabet). Tokens are below `alphabet`. A failure leaves nothing to
 * release. */
ccs_status ccs__find_repeats(const ccs_allocator *allocator, const uint32_t *tokens, uint32_t count,
                             uint32_t alphabet, uint32_t limit, struct repeats *repeats);

void ccs__release_repeats(const ccs_allocator *allocator, struct repeats *repeats);

#endif
