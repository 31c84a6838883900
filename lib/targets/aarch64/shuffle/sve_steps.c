/* What each SVE permute does to the lanes that every permitted register length has. */
#include "targets/aarch64/shuffle/sve.h"

enum { SECOND = CCS_MASK_MAX_SIZE, QUADWORD = 16 };

static int in_first(const struct sve *sve, int at)
{
    return at >= 0 && at < (int)sve->min_size ? at : NO_ORIGIN;
}

/* A byte of both operands laid end to end. Where the second starts depends on the length. */
static int in_both(const struct sve *sve, int at)
{
    if (at < (int)sve->min_size)
        return at;
    return sve->length_known ? SECOND + at - (int)sve->min_size : NO_ORIGIN;
}

int ccs__sve_origin(const struct sve *sve, const struct step *step, unsigned at)
{
    const int byte = (int)at, size = (int)step->lane_size, end = (int)sve->min_size;
    const int lane = byte >> lowest_bit(step->lane_size), within = byte & (size - 1);
    switch (step->opcode) {
    case CCS_SVE_DUP:
        return step->start * size + within;
    case CCS_SVE_DUPQ:
        return byte - byte % QUADWORD + step->start * size + within;
    case CCS_SVE_REV:
        return end - (lane + 1) * size + within;
    case CCS_SVE_REVB:
        return byte ^ (size - 1);
    case CCS_SVE_REVH:
        return byte ^ (size - 2);
    case CCS_SVE_REVW:
        return byte ^ (size - 4);
    case CCS_SVE_REVD:
        return byte ^ (size - 8);
    case CCS_SVE_ZIP1:
        return lane % 2 * SECOND + lane / 2 * size + within;
    case CCS_SVE_ZIP2:
        return lane % 2 * SECOND + end / 2 + lane / 2 * size + within;
    case CCS_SVE_UZP1:
        return in_both(sve, 2 * lane * size + within);
    case CCS_SVE_UZP2:
        return in_both(sve, (2 * lane + 1) * size + within);
    case CCS_SVE_TRN1:
        return lane % 2 ? SECOND + byte - size : byte;
    case CCS_SVE_TRN2:
        return lane % 2 ? SECOND + byte : byte + size;
    case CCS_SVE_EXT:
        return in_both(sve, byte + step->start);
    case CCS_SVE_INSR:
        return lane ? byte - size : SECOND + within;
    case CCS_SVE_SPLICE:
        return byte < step->extent ? byte + step->start : SECOND + byte - step->extent;
    case CCS_SVE_TBL:
        return in_first(sve, (step->start + lane * step->extent) * size + within);
    default:
        return byte;
    }
}

struct list {
    struct step *steps;
    unsigned count;
};

static void add(struct list *list, ccs_shuffle_opcode opcode, unsigned lane_size, int start,
                int extent)
{
    list->steps[list->count++] =
        (struct step){.opcode = opcode, .lane_size = lane_size, .start = start, .extent = extent};
}

static void add_broadcasts(struct list *list, const struct sve *sve, struct route first)
{
    for (unsigned size = QUADWORD; size >= sve->lane_size; size /= 2) {
        if (first.from < DUP_REACH)
            add(list, CCS_SVE_DUP, size, first.from / (int)size, 0);
        if (sve->has_sve2p1 && size < QUADWORD)
            add(list, CCS_SVE_DUPQ, size, first.from % QUADWORD / (int)size, 0);
    }
}

static void add_permutes(struct list *list, const struct sve *sve, unsigned size)
{
    add(list, CCS_SVE_ZIP1, size, 0, 0);
    if (sve->length_known) {
        add(list, CCS_SVE_ZIP2, size, 0, 0);
        add(list, CCS_SVE_REV, size, 0, 0);
    }
    add(list, CCS_SVE_TRN1, size, 0, 0);
    add(list, CCS_SVE_TRN2, size, 0, 0);
    add(list, CCS_SVE_UZP1, size, 0, 0);
    add(list, CCS_SVE_UZP2, size, 0, 0);
}

static void add_reversals(struct list *list, const struct sve *sve)
{
    static const ccs_shuffle_opcode by_part[] = {CCS_SVE_REVB, CCS_SVE_REVH, CCS_SVE_REVW};
    if (sve->has_sve2p1)
        add(list, CCS_SVE_REVD, QUADWORD, 0, 0);
    for (unsigned part = 4; part >= sve->lane_size; part /= 2)
        for (unsigned block = 8; block > part; block /= 2)
            add(list, by_part[lowest_bit(part)], block, 0, 0);
}

/* The run of the first route, up to where the second operand would have to begin. */
static void add_splice(struct list *list, const struct sve *sve, const struct routes *routes)
{
    const struct route first = routes->items[0];
    const int start = first.from - first.to;
    for (unsigned i = 1; i < routes->count && start >= 0; i++) {
        const struct route next = routes->items[i];
        if (next.input == first.input && next.from - next.to == start)
            continue;
        const int extent = next.to - next.from;
        if (extent > 0 && start + extent <= (int)sve->min_size)
            add(list, CCS_SVE_SPLICE, 1, start, extent);
        return;
    }
}

/* Indices in arithmetic progression, which INDEX makes. */
static void add_progression(struct list *list, const struct routes *routes, int size)
{
    const int to = routes->items[0].to / size, from = routes->items[0].from / size;
    int stride = 0;
    for (unsigned i = 1; i < routes->count; i++) {
        const int lanes_on = routes->items[i].to / size - to;
        if (lanes_on != 0) {
            stride = (routes->items[i].from / size - from) / lanes_on;
            break;
        }
    }
    const int start = from - to * stride;
    if (stride >= -16 && stride < 16 && start >= -16 && start < CCS_MASK_MAX_SIZE)
        add(list, CCS_SVE_TBL, (unsigned)size, start, stride);
}

unsigned ccs__sve_likely_steps(const struct sve *sve, const struct routes *routes,
                               struct step steps[MAX_LIKELY_STEPS])
{
    struct list list = {steps, 0};
    const struct route first = routes->items[0];
    add_broadcasts(&list, sve, first);
    for (unsigned size = 8; size >= sve->lane_size; size /= 2)
        add_permutes(&list, sve, size);
    const int shift = (first.from - first.to + (int)sve->min_size) % (int)sve->min_size;
    if (shift)
        add(&list, CCS_SVE_EXT, 1, shift, 0);
    for (unsigned size = 8; size >= sve->lane_size; size /= 2)
        add(&list, CCS_SVE_INSR, size, 0, 0);
    add_reversals(&list, sve);
    for (unsigned size = 8; size >= sve->lane_size; size /= 2)
        add_progression(&list, routes, (int)size);
    add_splice(&list, sve, routes);
    return list.count;
}
