#include "code/repeats.h"

#include "base/memory.h"

#include <string.h>

struct sorter {
    uint32_t count;
    uint32_t classes; /* every rank is below this */
    uint32_t *order;  /* the suffixes, sorted by their first tokens */
    uint32_t *rank;   /* equal for suffixes that those tokens do not tell apart */
    uint32_t *spare;
    uint32_t *buckets;
};

/* A stable counting sort of the suffixes in `spare`, by rank, into `order`. */
static void sort_by_rank(struct sorter *sorter)
{
    memset(sorter->buckets, 0, sorter->classes * sizeof *sorter->buckets);
    for (uint32_t i = 0; i < sorter->count; i++)
        sorter->buckets[sorter->rank[i]]++;
    for (uint32_t i = 1; i < sorter->classes; i++)
        sorter->buckets[i] += sorter->buckets[i - 1];
    for (uint32_t i = sorter->count; i--;)
        sorter->order[--sorter->buckets[sorter->rank[sorter->spare[i]]]] = sorter->spare[i];
}

static uint64_t double_rank(const struct sorter *sorter, uint32_t suffix, uint32_t width)
{
    const uint32_t second = width < sorter->count - suffix ? sorter->rank[suffix + width] + 1 : 0;
    return (uint64_t)sorter->rank[suffix] << 32 | second;
}

/* From an order by `width` tokens to one by twice as many. */
static void double_width(struct sorter *sorter, uint32_t width)
{
    uint32_t listed = 0;
    for (uint32_t i = sorter->count - width; i < sorter->count; i++)
        sorter->spare[listed++] = i;
    for (uint32_t i = 0; i < sorter->count; i++)
        if (sorter->order[i] >= width)
            sorter->spare[listed++] = sorter->order[i] - width;
    sort_by_rank(sorter);

    uint32_t classes = 0;
    for (uint32_t i = 0; i < sorter->count; i++) {
        classes += !i || double_rank(sorter, sorter->order[i], width) !=
                             double_rank(sorter, sorter->order[i - 1], width);
        sorter->spare[sorter->order[i]] = classes - 1;
    }
    memcpy(sorter->rank, sorter->spare, sorter->count * sizeof *sorter->rank);
    sorter->classes = classes;
}

static void sort_suffixes(struct sorter *sorter, const uint32_t *tokens, uint32_t limit)
{
    for (uint32_t i = 0; i < sorter->count; i++) {
        sorter->rank[i] = tokens[i];
        sorter->spare[i] = i;
    }
    sort_by_rank(sorter);
    for (uint32_t width = 1; width < limit && width < sorter->count; width *= 2)
        double_width(sorter, width);
}

/* How many tokens the suffix at `index` in the array shares with the one before it. */
static uint32_t shared_length(const struct repeats *repeats, const uint32_t *tokens, uint32_t index,
                              uint32_t limit)
{
    if (index == repeats->token_count)
        return 0;
    const uint32_t a = repeats->positions[index - 1], b = repeats->positions[index];
    const uint32_t room = repeats->token_count - (a > b ? a : b);
    uint32_t length = 0;
    while (length < limit && length < room && tokens[a + length] == tokens[b + length] &&
           tokens[a + length] != REPEAT_BARRIER)
        length++;
    return length;
}

/* Runs of suffixes with a common prefix nest, so those still open form a stack. */
static void list_repeats(struct repeats *repeats, const uint32_t *tokens, uint32_t limit,
                         uint32_t *firsts, uint32_t *lengths)
{
    uint32_t top = 0;
    firsts[0] = lengths[0] = 0;
    for (uint32_t i = 1; i <= repeats->token_count; i++) {
        const uint32_t length = shared_length(repeats, tokens, i, limit);
        uint32_t first = i - 1;
        for (; length < lengths[top]; top--) {
            const uint32_t outer = length > lengths[top - 1] ? length : lengths[top - 1];
            first = firsts[top];
            repeats->found[repeats->found_count++] =
                (struct repeat){first, i - first, outer + 1, lengths[top]};
        }
        if (length > lengths[top]) {
            firsts[++top] = first;
            lengths[top] = length;
        }
    }
}

ccs_status ccs__find_repeats(const ccs_allocator *allocator, const uint32_t *tokens, uint32_t count,
                             uint32_t alphabet, uint32_t limit, struct repeats *repeats)
{
    const size_t stride = (size_t)(count > alphabet ? count : alphabet) + 1;
    uint32_t *scratch = ccs__allocate(allocator, stride, 3 * sizeof *scratch);
    *repeats = (struct repeats){
        .positions = ccs__allocate(allocator, count, sizeof *repeats->positions),
        .found = ccs__allocate(allocator, count, sizeof *repeats->found),
        .token_count = count,
    };
    const bool allocated = scratch && repeats->positions && repeats->found;
    if (allocated) {
        struct sorter sorter = {.count = count,
                                .classes = alphabet,
                                .order = repeats->positions,
                                .rank = scratch,
                                .spare = scratch + stride,
                                .buckets = scratch + 2 * stride};
        sort_suffixes(&sorter, tokens, limit);
        list_repeats(repeats, tokens, limit, scratch, scratch + stride);
    } else {
        ccs__release_repeats(allocator, repeats);
    }
    ccs__release(allocator, scratch, stride, 3 * sizeof *scratch);
    return allocated ? CCS_OK : CCS_ERR_NO_MEMORY;
}

void ccs__release_repeats(const ccs_allocator *allocator, struct repeats *repeats)
{
    ccs__release(allocator, repeats->positions, repeats->token_count, sizeof *repeats->positions);
    ccs__release(allocator, repeats->found, repeats->token_count, sizeof *repeats->found);
    *repeats = (struct repeats){0};
}
