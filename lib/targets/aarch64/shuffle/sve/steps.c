/* What each SVE permute does to the lanes that every permitted register length has. */
#include "targets/aarch64/shuffle/sve/steps.h"

enum { SECOND = CCS_MASK_MAX_SIZE, NO_ORIGIN = -1, ZERO_ORIGIN = -2, QUADWORD = 16 };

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

/* Where byte `at` of the result comes from: a byte of the first operand, SECOND plus a byte of the
 * second, ZERO_ORIGIN if it is cleared, or NO_ORIGIN if that depends on the register's length. */
CCS_INLINE int origin_of(const struct sve *sve, const struct step *step, unsigned at)
{
    const int byte = (int)at, size = (int)step->lane_size, end = (int)sve->min_size;
    const int lane = byte >> lowest_bit(step->lane_size), within = byte & (size - 1);
    const int operand = byte & size ? SECOND : 0; /* where the operands alternate */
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
        return operand + (lane >> 1) * size + within;
    case CCS_SVE_ZIP2:
        return operand + end / 2 + (lane >> 1) * size + within;
    case CCS_SVE_UZP1:
        return in_both(sve, 2 * byte - within);
    case CCS_SVE_UZP2:
        return in_both(sve, 2 * byte - within + size);
    case CCS_SVE_TRN1:
        return operand + (byte & ~size);
    case CCS_SVE_TRN2:
        return operand + (byte | size);
    case CCS_SVE_EXT:
        return in_both(sve, byte + step->start);
    case CCS_SVE_INSR:
        return lane ? byte - size : SECOND + within;
    case CCS_SVE_SPLICE:
        return byte < step->extent ? byte + step->start : SECOND + byte - step->extent;
    case CCS_SVE_TBL:
        return in_first(sve, (step->start + lane * step->extent) * size + within);
    case CCS_SVE_LSL:
        return within < step->start ? ZERO_ORIGIN : byte - step->start;
    case CCS_SVE_LSR:
        return within + step->start < size ? byte + step->start : ZERO_ORIGIN;
    case CCS_SVE_UUNPKLO:
        return within < size / 2 ? lane * size / 2 + within : ZERO_ORIGIN;
    case CCS_SVE_UUNPKHI:
        return within < size / 2 ? (end + lane * size) / 2 + within : ZERO_ORIGIN;
    case CCS_SVE_INSR_ZERO:
        return lane ? byte - size : ZERO_ORIGIN;
    case CCS_SVE_AND_BYTES:
        return ((within - step->start) & (size - 1)) < step->extent ? byte : ZERO_ORIGIN;
    default:
        return byte;
    }
}

bool ccs__sve_serves(const struct sve *sve, const struct step *step, const struct routes *routes,
                     unsigned inputs[2])
{
    inputs[0] = inputs[1] = NO_INPUT;
    /* The first route comes last, as most steps were made to fit it. */
    for (unsigned i = 1; i <= routes->count; i++) {
        const struct route route = routes->items[i < routes->count ? i : 0];
        const int origin = origin_of(sve, step, route.to);
        if ((origin & ~SECOND) != route.from)
            return false;
        unsigned *input = &inputs[origin >= SECOND];
        if (*input != NO_INPUT && *input != route.input)
            return false;
        *input = route.input;
    }
    for (unsigned i = 0; i < routes->zero_count; i++)
        if (origin_of(sve, step, routes->zeros[i]) != ZERO_ORIGIN)
            return false;
    return true;
}

CCS_INLINE bool undo_as(const struct sve *sve, ccs_aarch64_shuffle_opcode opcode, struct step step,
                        const struct route *items, unsigned count, struct routes operands[2])
{
    const struct sve lengths = *sve; /* a copy, which the stores below cannot alias */
    step.opcode = opcode;
    struct route *ends[2] = {operands[0].items, operands[1].items};
    for (unsigned i = 0; i < count; i++) {
        struct route route = items[i];
        const int origin = origin_of(&lengths, &step, route.to);
        if (origin < 0)
            return false;
        route.to = (uint8_t)origin;
        if (origin < SECOND)
            *ends[0]++ = route;
        else
            *ends[1]++ = route;
    }
    operands[0].count = (unsigned)(ends[0] - operands[0].items);
    operands[1].count = count - operands[0].count;
    return true;
}

static bool undo_zeros(const struct sve *sve, const struct step *step, const struct routes *routes,
                       struct routes operands[2])
{
    operands[0].zero_count = operands[1].zero_count = 0;
    for (unsigned i = 0; i < routes->zero_count; i++) {
        const int origin = origin_of(sve, step, routes->zeros[i]);
        if (origin == NO_ORIGIN)
            return false;
        if (origin == ZERO_ORIGIN)
            continue;
        struct routes *operand = &operands[origin >= SECOND];
        operand->zeros[operand->zero_count++] = (uint8_t)origin;
    }
    return true;
}

bool ccs__sve_undo(const struct sve *sve, const struct step *step, const struct routes *routes,
                   struct routes operands[2])
{
    const unsigned count = routes->count;
    const struct route *items = routes->items;
    if (!undo_zeros(sve, step, routes, operands))
        return false;
    /* The last route is the likeliest to depend on the length. */
    if (!sve->length_known && origin_of(sve, step, items[count - 1].to) < 0)
        return false;
    /* The search spends most of its time here, so the common steps each get a loop of their own. */
    switch (step->opcode) {
    case CCS_SVE_DUP:
        return undo_as(sve, CCS_SVE_DUP, *step, items, count, operands);
    case CCS_SVE_ZIP1:
        return undo_as(sve, CCS_SVE_ZIP1, *step, items, count, operands);
    case CCS_SVE_ZIP2:
        return undo_as(sve, CCS_SVE_ZIP2, *step, items, count, operands);
    case CCS_SVE_TRN1:
        return undo_as(sve, CCS_SVE_TRN1, *step, items, count, operands);
    case CCS_SVE_TRN2:
        return undo_as(sve, CCS_SVE_TRN2, *step, items, count, operands);
    case CCS_SVE_UZP1:
        return undo_as(sve, CCS_SVE_UZP1, *step, items, count, operands);
    case CCS_SVE_UZP2:
        return undo_as(sve, CCS_SVE_UZP2, *step, items, count, operands);
    case CCS_SVE_EXT:
        return undo_as(sve, CCS_SVE_EXT, *step, items, count, operands);
    case CCS_SVE_INSR:
        return undo_as(sve, CCS_SVE_INSR, *step, items, count, operands);
    case CCS_SVE_SPLICE:
        return undo_as(sve, CCS_SVE_SPLICE, *step, items, count, operands);
    default:
        return undo_as(sve, step->opcode, *step, items, count, operands);
    }
}

/* From one lane of a step's result to the next, the source moves by one of three distances at most:
 * within a wider lane, and for example from the first operand of a ZIP to the second, and back. */
unsigned ccs__sve_regular_run(const struct sve *sve, const struct routes *routes, unsigned limit,
                              bool from_last)
{
    int distances[3];
    unsigned known = 0;
    for (unsigned run = 1; run < limit; run++) {
        const struct route *pair = &routes->items[from_last ? routes->count - 1 - run : run - 1];
        if (pair[1].to - pair[0].to != (int)sve->lane_size)
            continue;
        const int distance =
            pair[1].from - pair[0].from + 2 * SECOND * (pair[1].input - pair[0].input);
        unsigned i = 0;
        while (i < known && distances[i] != distance)
            i++;
        if (i == COUNT_OF(distances))
            return run;
        distances[i] = distance;
        known += i == known;
    }
    return limit;
}

struct list {
    const struct sve *sve;
    struct step *steps;
    unsigned count;
    bool sifts; /* leave out the steps that fail `probe` */
    struct route probe;
};

CCS_INLINE void add(struct list *list, ccs_aarch64_shuffle_opcode opcode, unsigned lane_size,
                    int start, int extent)
{
    const struct step step = {
        .opcode = opcode, .lane_size = lane_size, .start = start, .extent = extent};
    if (!list->sifts || (origin_of(list->sve, &step, list->probe.to) & ~SECOND) == list->probe.from)
        list->steps[list->count++] = step;
}

CCS_INLINE void add_broadcasts(struct list *list, struct route first, unsigned widest)
{
    for (unsigned size = widest; size >= list->sve->lane_size; size /= 2) {
        if (first.from < DUP_REACH)
            add(list, CCS_SVE_DUP, size, first.from / (int)size, 0);
        if (list->sve->has_sve2p1 && size < QUADWORD)
            add(list, CCS_SVE_DUPQ, size, first.from % QUADWORD / (int)size, 0);
    }
}

CCS_INLINE void add_permutes(struct list *list, unsigned size)
{
    add(list, CCS_SVE_ZIP1, size, 0, 0);
    if (list->sve->length_known) {
        add(list, CCS_SVE_ZIP2, size, 0, 0);
        add(list, CCS_SVE_REV, size, 0, 0);
    }
    add(list, CCS_SVE_TRN1, size, 0, 0);
    add(list, CCS_SVE_TRN2, size, 0, 0);
    add(list, CCS_SVE_UZP1, size, 0, 0);
    add(list, CCS_SVE_UZP2, size, 0, 0);
}

CCS_INLINE void add_reversals(struct list *list)
{
    static const ccs_aarch64_shuffle_opcode by_part[] = {CCS_SVE_REVB, CCS_SVE_REVH, CCS_SVE_REVW};
    if (list->sifts && (list->probe.to ^ list->probe.from) >= QUADWORD)
        return;
    if (list->sve->has_sve2p1)
        add(list, CCS_SVE_REVD, QUADWORD, 0, 0);
    for (unsigned part = 4; part >= list->sve->lane_size; part /= 2)
        for (unsigned block = 8; block > part; block /= 2)
            add(list, by_part[lowest_bit(part)], block, 0, 0);
}

/* The run of the first route, up to where the second operand would have to begin. */
CCS_INLINE void add_splice(struct list *list, const struct routes *routes)
{
    const struct route first = routes->items[0];
    const int start = first.from - first.to;
    for (unsigned i = 1; i < routes->count && start >= 0; i++) {
        const struct route next = routes->items[i];
        if (next.input == first.input && next.from - next.to == start)
            continue;
        const int extent = next.to - next.from;
        if (extent > 0 && start + extent <= (int)list->sve->min_size)
            add(list, CCS_SVE_SPLICE, 1, start, extent);
        return;
    }
}

/* Indices in arithmetic progression, which INDEX makes. */
CCS_INLINE void add_progression(struct list *list, const struct routes *routes, int size)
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

bool ccs__sve_find_and(const struct sve *sve, const struct routes *routes, struct step *step)
{
    const unsigned lane = (1u << sve->lane_size) - 1;
    for (unsigned size = 2 * sve->lane_size; size <= 8; size *= 2) {
        unsigned kept = 0, cleared = 0;
        for (unsigned i = 0; i < routes->count; i++)
            kept |= lane << routes->items[i].to % size;
        for (unsigned i = 0; i < routes->zero_count; i++)
            cleared |= lane << routes->zeros[i] % size;
        /* The immediate is one run of ones, which may wrap round. */
        for (unsigned start = 0; start < size && !(kept & cleared); start += sve->lane_size) {
            const unsigned extent = lowest_bit((cleared << size | cleared) >> start);
            const unsigned run = ((1u << extent) - 1) << start;
            if (kept & ~(run | run >> size))
                continue;
            *step = (struct step){.opcode = CCS_SVE_AND_BYTES,
                                  .lane_size = size,
                                  .start = (int)start,
                                  .extent = (int)extent};
            return true;
        }
    }
    return false;
}

static void add_clearing(struct list *list, const struct routes *routes)
{
    const unsigned narrowest = list->sve->lane_size;
    for (unsigned size = 8; size > narrowest; size /= 2) {
        add(list, CCS_SVE_UUNPKLO, size, 0, 0);
        if (list->sve->length_known)
            add(list, CCS_SVE_UUNPKHI, size, 0, 0);
        for (unsigned bytes = narrowest; bytes < size; bytes += narrowest) {
            add(list, CCS_SVE_LSL, size, (int)bytes, 0);
            add(list, CCS_SVE_LSR, size, (int)bytes, 0);
        }
    }
    for (unsigned size = 8; size >= narrowest; size /= 2)
        add(list, CCS_SVE_INSR_ZERO, size, 0, 0);
    if (!list->sifts || list->probe.from == list->probe.to)
        list->count += ccs__sve_find_and(list->sve, routes, &list->steps[list->count]);
}

/* `widest` bounds the lane size of the steps that keep lanes whole. */
CCS_INLINE unsigned list_steps(struct list list, const struct routes *routes, unsigned widest)
{
    const struct route first = routes->items[0];
    const unsigned narrowest = list.sve->lane_size, length = list.sve->min_size;
    /* Unaided, only a step that clears lanes can make zeros. */
    if (list.sifts && routes->zero_count) {
        struct list clearing = list;
        add_clearing(&clearing, routes);
        return clearing.count;
    }
    if (list.sifts)
        add_broadcasts(&list, first, widest);
    widest = widest < 8 ? widest : 8;
    for (unsigned size = widest; size >= narrowest; size /= 2)
        add_permutes(&list, size);
    const int shift = first.from - first.to;
    if (shift && list.sifts)
        add(&list, CCS_SVE_EXT, 1, shift > 0 ? shift : shift + (int)length, 0);
    for (unsigned size = widest; size >= narrowest; size /= 2)
        add(&list, CCS_SVE_INSR, size, 0, 0);
    add_reversals(&list);
    /* After other steps, a TBL seldom beats a lookup, and hardly ever if the length is known. */
    if (!list.sifts)
        widest = list.sve->length_known ? 0 : narrowest;
    for (unsigned size = widest; size >= narrowest; size /= 2)
        add_progression(&list, routes, (int)size);
    add_splice(&list, routes);
    if (!list.sifts && routes->zero_count)
        add_clearing(&list, routes);
    return list.count;
}

unsigned ccs__sve_likely_steps(const struct sve *sve, const struct routes *routes,
                               struct step steps[MAX_LIKELY_STEPS])
{
    return list_steps((struct list){.sve = sve, .steps = steps}, routes, QUADWORD);
}

unsigned ccs__sve_sifted_steps(const struct sve *sve, const struct routes *routes,
                               struct step steps[MAX_LIKELY_STEPS])
{
    const struct route first = routes->items[0], middle = routes->items[routes->count / 2],
                       last = routes->items[routes->count - 1];
    /* A byte keeps its place within any lane that moves whole. */
    const int changed = (first.to ^ first.from) | (middle.to ^ middle.from) | (last.to ^ last.from);
    return list_steps((struct list){.sve = sve, .steps = steps, .sifts = true, .probe = last},
                      routes, 1u << lowest_bit((unsigned)changed | QUADWORD));
}
