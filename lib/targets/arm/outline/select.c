#include "targets/arm/outline/select.h"

#include "base/memory.h"
#include "code/repeats.h"
#include "targets/arm/outline/frame.h"
#include "targets/arm/outline/rules.h"

#include <stdlib.h>

/* A way to outline a repeat: at every site that may, or at those of one section. */
struct choice {
    int64_t gain;
    struct shape shape;
    struct frame frame;
    uint32_t first, end; /* among the occurrences */
    bool far;
};

/* A repeat in the queue. Its gain can only have fallen since it was put there. */
struct entry {
    int64_t gain;
    uint32_t repeat;
};

struct claim {
    struct site site;
    uint32_t body; /* from 1; 0 where no site starts */
    uint32_t room; /* how long a sequence from here can be without meeting a site */
};

struct round {
    struct outliner *outliner;
    struct repeats repeats;
    struct claim *claims;  /* one for each item */
    uint64_t *occurrences; /* of one repeat: section, then position, sorted */
    uint32_t occurrence_count;
    struct entry *queue; /* a binary heap */
    uint32_t queued;
};

static bool goes_before(struct entry a, struct entry b)
{
    return a.gain != b.gain ? a.gain > b.gain : a.repeat < b.repeat;
}

static void enqueue(struct round *round, struct entry entry)
{
    uint32_t at = round->queued++;
    for (; at && goes_before(entry, round->queue[(at - 1) / 2]); at = (at - 1) / 2)
        round->queue[at] = round->queue[(at - 1) / 2];
    round->queue[at] = entry;
}

static struct entry dequeue(struct round *round)
{
    struct entry *queue = round->queue;
    const struct entry best = queue[0], last = queue[--round->queued];
    uint32_t at = 0;
    for (uint32_t child = 1; child < round->queued; at = child, child = 2 * at + 1) {
        child += child + 1 < round->queued && goes_before(queue[child + 1], queue[child]);
        if (!goes_before(queue[child], last))
            break;
        queue[at] = queue[child];
    }
    queue[at] = last;
    return best;
}

static uint32_t position_at(const struct round *round, uint32_t index)
{
    return (uint32_t)round->occurrences[index];
}

static uint32_t section_at(const struct round *round, uint32_t index)
{
    return (uint32_t)(round->occurrences[index] >> 32);
}

static int compare_occurrences(const void *left, const void *right)
{
    const uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static void list_occurrences(struct round *round, const struct repeat *repeat)
{
    const struct outliner *outliner = round->outliner;
    round->occurrence_count = 0;
    for (uint32_t i = 0; i < repeat->count; i++) {
        const uint32_t position = round->repeats.positions[repeat->first + i];
        const uint64_t section = outliner->blocks[outliner->items[position].block].section;
        if (round->claims[position].room >= repeat->shortest)
            round->occurrences[round->occurrence_count++] = section << 32 | position;
    }
    qsort(round->occurrences, round->occurrence_count, sizeof *round->occurrences,
          compare_occurrences);
}

/* Goes through the occurrences that a choice replaces. */
struct walk {
    uint32_t next;
    uint32_t saved; /* at this site; 0 before the first */
    uint32_t section;
    struct site site;
};

static bool next_site(const struct round *round, const struct choice *choice, struct walk *walk)
{
    const struct outliner *outliner = round->outliner;
    const struct shape *shape = &choice->shape;
    for (; walk->next < choice->end; walk->next++) {
        struct site site = {.position = position_at(round, walk->next)};
        const bool overlaps = walk->saved && site.position - walk->site.position < shape->length;
        if (overlaps || round->claims[site.position].room < shape->length ||
            (choice->far && !ccs__arm_outline_may_go_far(outliner, shape, site.position)) ||
            !ccs__arm_outline_site(outliner, shape, &choice->frame, &site))
            continue;
        const uint32_t cost = ccs__arm_outline_call_size(&outliner->subtarget, site.variant,
                                                         choice->frame.block_flags);
        if (cost < shape->size) {
            *walk = (struct walk){walk->next + 1, shape->size - cost, section_at(round, walk->next),
                                  site};
            return true;
        }
    }
    return false;
}

static void weigh(const struct round *round, struct choice choice, struct choice *best)
{
    if (choice.end - choice.first < 2)
        return;
    choice.gain = -(int64_t)choice.shape.size -
                  ccs__arm_outline_frame_size(&round->outliner->subtarget, &choice.frame);
    for (struct walk walk = {.next = choice.first}; next_site(round, &choice, &walk);)
        choice.gain += walk.saved;
    if (choice.gain > best->gain)
        *best = choice;
}

static void weigh_placements(const struct round *round, struct choice choice, struct choice *best)
{
    const uint32_t count = round->occurrence_count;
    for (; choice.end < count; choice.first = choice.end) {
        const uint32_t section = section_at(round, choice.first);
        while (choice.end < count && section_at(round, choice.end) == section)
            choice.end++;
        if (section)
            weigh(round, choice, best);
    }
    if (section_at(round, 0) && section_at(round, 0) == section_at(round, count - 1))
        return;
    choice.first = 0;
    choice.far = true;
    weigh(round, choice, best);
}

/* Leaves the repeat's occurrences listed. A gain of 0 means that there is no choice. */
static struct choice best_choice(struct round *round, const struct repeat *repeat)
{
    struct choice best = {0};
    list_occurrences(round, repeat);
    if (round->occurrence_count < 2)
        return best;
    const struct item *item = &round->outliner->items[position_at(round, 0)];
    for (struct shape shape = EMPTY_SHAPE; shape.length < repeat->longest; item++) {
        ccs__arm_outline_extend(&shape, item);
        if (shape.length < repeat->shortest || shape.length < 2)
            continue;
        struct frame frames[MOST_FRAMES];
        const unsigned count = ccs__arm_outline_frames(round->outliner, &shape, item, frames);
        for (unsigned i = 0; i < count; i++)
            weigh_placements(round, (struct choice){.shape = shape, .frame = frames[i]}, &best);
    }
    return best;
}

static void claim_site(struct round *round, const struct site *site, uint32_t length, uint32_t body)
{
    struct claim *claims = round->claims;
    claims[site->position].site = *site;
    claims[site->position].body = body;
    for (uint32_t i = 0; i < length; i++)
        claims[site->position + i].room = 0;
    for (uint32_t back = 1; back <= site->position && claims[site->position - back].room > back;
         back++)
        claims[site->position - back].room = back;
}

static ccs_status take(struct round *round, const struct choice *choice)
{
    struct outliner *outliner = round->outliner;
    struct walk walk = {.next = choice->first};
    bool more = next_site(round, choice, &walk);
    const ccs_status status = ccs__arm_outline_add_body(
        outliner, walk.site.position, &choice->shape, &choice->frame, walk.section);
    if (status != CCS_OK)
        return status;
    struct body *body = &outliner->bodies[outliner->body_count - 1];
    for (; more; more = next_site(round, choice, &walk)) {
        claim_site(round, &walk.site, choice->shape.length, outliner->body_count);
        body->live_after |=
            outliner->items[walk.site.position + choice->shape.length - 1].live_after;
        if (walk.section != body->view.section)
            body->view.section = 0;
    }
    if (choice->frame.callee_section)
        body->view.section = choice->frame.callee_section;
    return CCS_OK;
}

static ccs_status take_repeats(struct round *round)
{
    for (uint32_t i = 0; i < round->repeats.found_count; i++) {
        const int64_t gain = best_choice(round, &round->repeats.found[i]).gain;
        if (gain)
            enqueue(round, (struct entry){gain, i});
    }
    while (round->queued) {
        const struct entry entry = dequeue(round);
        const struct choice choice = best_choice(round, &round->repeats.found[entry.repeat]);
        const ccs_status status = choice.gain >= entry.gain ? take(round, &choice) : CCS_OK;
        if (status != CCS_OK)
            return status;
        if (choice.gain) /* once taken, it may still have sites for another choice */
            enqueue(round, (struct entry){choice.gain, entry.repeat});
    }
    return CCS_OK;
}

/* In place: a call is smaller than its sequence, and has no more items. */
static void insert_calls(const struct round *round)
{
    struct outliner *outliner = round->outliner;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < outliner->item_count;) {
        const struct claim *claim = &round->claims[i];
        if (!claim->body) {
            outliner->items[kept++] = outliner->items[i++];
            continue;
        }
        struct item call[3];
        const unsigned count = ccs__arm_outline_call(outliner, claim->body - 1, &claim->site, call);
        for (unsigned j = 0; j < count; j++)
            outliner->items[kept++] = call[j];
        i += outliner->bodies[claim->body - 1].shape.length;
    }
    outliner->item_count = kept;
}

/* No sequence crosses the item that ends a block, so the counts may. */
static void count_pushable(const struct outliner *outliner)
{
    uint32_t run = 0;
    for (uint32_t i = outliner->item_count; i--;)
        outliner->items[i].pushable = run = outliner->items[i].no_push ? 0 : run + 1;
}

static ccs_status find_repeats(const struct outliner *outliner, struct repeats *repeats)
{
    const uint32_t count = outliner->item_count;
    uint32_t *tokens = ccs__allocate(&outliner->allocator, count, sizeof *tokens);
    if (!tokens)
        return CCS_ERR_NO_MEMORY;
    for (uint32_t i = 0; i < count; i++)
        tokens[i] = outliner->items[i].token;
    const ccs_status status = ccs__find_repeats(&outliner->allocator, tokens, count,
                                                outliner->first_body_token + outliner->body_count,
                                                LONGEST_SEQUENCE, repeats);
    ccs__release(&outliner->allocator, tokens, count, sizeof *tokens);
    return status;
}

ccs_status ccs__arm_outline_round(struct outliner *outliner)
{
    const ccs_allocator *allocator = &outliner->allocator;
    const uint32_t count = outliner->item_count;
    struct round round = {
        .outliner = outliner,
        .claims = ccs__allocate(allocator, count, sizeof *round.claims),
        .occurrences = ccs__allocate(allocator, count, sizeof *round.occurrences),
        .queue = ccs__allocate(allocator, count, sizeof *round.queue),
    };
    ccs_status status = round.claims && round.occurrences && round.queue
                            ? find_repeats(outliner, &round.repeats)
                            : CCS_ERR_NO_MEMORY;
    if (status == CCS_OK) {
        for (uint32_t i = 0; i < count; i++)
            round.claims[i].room = LONGEST_SEQUENCE;
        count_pushable(outliner);
        status = take_repeats(&round);
    }
    if (status == CCS_OK)
        insert_calls(&round);
    ccs__release_repeats(allocator, &round.repeats);
    ccs__release(allocator, round.claims, count, sizeof *round.claims);
    ccs__release(allocator, round.occurrences, count, sizeof *round.occurrences);
    ccs__release(allocator, round.queue, count, sizeof *round.queue);
    return status;
}
