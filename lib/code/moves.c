/* Orders parallel moves in the caller's output array.
 *
 * A move "blocks" each other move that would overwrite its source, and is taken once nothing
 * blocks it. When all are blocked, one move of a cycle has its source parked in a scratch
 * register. If every move blocks just one other, the cycles are disjoint, and each unwinds whole
 * and frees the register. Partial overlaps break that; cutting moves restores it. */
#include <ccstate/moves.h>

#include "base/compiler.h"
#include "code/place.h"

struct resolver {
    const ccs_target *target;
    const ccs_move *moves;
    size_t move_count;
    const ccs_reg *scratch;
    size_t scratch_count;

    /* Steps below `done` are final. The rest, up to `end`, are pending, and count in `reserved`
     * the moves that block them. */
    ccs_move *steps;
    size_t capacity;
    size_t done;
    size_t end;
};

static bool blocks(const struct resolver *r, const ccs_move *reader, const ccs_move *writer)
{
    return reader != writer &&
           ccs__spans_overlap(r->target, source_of(reader), destination_of(writer));
}

static void count_blockers(struct resolver *r)
{
    for (size_t i = r->done; i < r->end; i++) {
        r->steps[i].reserved = 0;
        for (size_t j = r->done; j < r->end; j++)
            r->steps[i].reserved += blocks(r, &r->steps[j], &r->steps[i]);
    }
}

static void release_source(struct resolver *r, const ccs_move *reader)
{
    for (size_t i = r->done; i < r->end; i++)
        r->steps[i].reserved -= blocks(r, reader, &r->steps[i]);
}

static bool take_unblocked_move(struct resolver *r)
{
    for (size_t i = r->done; i < r->end; i++) {
        if (r->steps[i].reserved == 0) {
            release_source(r, &r->steps[i]);
            const ccs_move step = r->steps[i];
            r->steps[i] = r->steps[r->done];
            r->steps[r->done++] = step;
            return true;
        }
    }
    return false;
}

/* Cycles. These run only when every pending move is blocked. */

static ccs_move *first_blocker(const struct resolver *r, const ccs_move *writer)
{
    ccs_move *reader = &r->steps[r->done];
    while (!blocks(r, reader, writer))
        reader++;
    return reader;
}

static ccs_move *find_cycle(const struct resolver *r)
{
    ccs_move *slow = &r->steps[r->done];
    ccs_move *fast = slow;
    do {
        slow = first_blocker(r, slow);
        fast = first_blocker(r, first_blocker(r, fast));
    } while (slow != fast);
    return slow;
}

static bool is_free(const struct resolver *r, struct span span)
{
    for (size_t i = 0; i < r->move_count; i++)
        if (ccs__spans_overlap(r->target, span, source_of(&r->moves[i])) ||
            ccs__spans_overlap(r->target, span, destination_of(&r->moves[i])))
            return false;
    for (size_t i = r->done; i < r->end; i++)
        if (ccs__spans_overlap(r->target, span, source_of(&r->steps[i])))
            return false;
    return true;
}

/* How well a register that is wide enough suits a move. */
enum fit { FIT_NONE, FIT_OTHER_CLASS, FIT_SAME_CLASS };

static enum fit fit_of(ccs_reg reg, const ccs_move *move)
{
    if (reg.reg_class == move->from.reg.reg_class || reg.reg_class == move->to.reg.reg_class)
        return FIT_SAME_CLASS;
    if (is_scalable(reg) || is_scalable(move->from.reg))
        return FIT_NONE;

    /* Ask for no load that the backend's own moves do not, and that machines commonly lack. */
    const bool has_register = !is_on_stack(move->from) || !is_on_stack(move->to);
    if (reg.reg_class == CCS_REG_GENERAL)
        return has_register || is_power_of_two(move->size) ? FIT_OTHER_CLASS : FIT_NONE;
    return move->size >= 4 && is_power_of_two(move->size) ? FIT_OTHER_CLASS : FIT_NONE;
}

struct parking {
    ccs_move *move;
    ccs_reg reg;
    enum fit fit;
};

/* A wider move is the better one to park, as it may block several. */
static void consider(const struct resolver *r, ccs_move *move, ccs_reg reg, struct parking *best)
{
    const struct span span = {{.reg = reg}, move->size};
    ccs_reg halves[2];
    if (ccs__span_is_valid(r->target, span)) {
        const enum fit fit = fit_of(reg, move);
        const bool is_better = !best->move || move->size > best->move->size ||
                               (move->size == best->move->size && fit > best->fit);
        if (fit != FIT_NONE && is_better && is_free(r, span))
            *best = (struct parking){move, reg, fit};
    } else if (ccs__register_halves(r->target, reg, halves)) {
        consider(r, move, halves[0], best);
        consider(r, move, halves[1], best);
    }
}

static ccs_status park_one_move(struct resolver *r, ccs_move *cycle)
{
    struct parking best = {0};
    ccs_move *move = cycle;
    do {
        for (size_t i = 0; i < r->scratch_count; i++)
            consider(r, move, r->scratch[i], &best);
        move = first_blocker(r, move);
    } while (move != cycle);
    if (!best.move)
        return CCS_ERR_NO_REGISTER;
    if (r->end == r->capacity)
        return CCS_ERR_NO_ROOM;

    ccs_move save = *best.move;
    save.to = (ccs_place){.reg = best.reg};
    save.reserved = 0;
    release_source(r, best.move);
    best.move->from = save.to;
    r->steps[r->end++] = r->steps[r->done];
    r->steps[r->done++] = save;
    return CCS_OK;
}

/* Cutting. Each function gives CCS_ERR_NO_REGISTER if it finds nothing to cut. */

static ccs_status cut(struct resolver *r, ccs_move *move, uint32_t size)
{
    ccs_move parts[2];
    if (!ccs__cut_move(r->target, move, size, parts))
        return CCS_ERR_NO_REGISTER;
    if (r->end == r->capacity)
        return CCS_ERR_NO_ROOM;
    *move = parts[0];
    r->steps[r->end++] = parts[1];
    count_blockers(r);
    return CCS_OK;
}

/* Where to cut the source of a move that blocks several; 0 if it blocks just one. */
static uint32_t fork_in_source(const struct resolver *r, const ccs_move *reader)
{
    const ccs_move *first = NULL;
    for (const ccs_move *writer = &r->steps[r->done]; writer < &r->steps[r->end]; writer++) {
        if (!blocks(r, reader, writer))
            continue;
        if (!first) {
            first = writer;
            continue;
        }
        if (!is_on_stack(reader->from))
            return reader->size / 2;
        const ccs_move *later = writer->to.offset > first->to.offset ? writer : first;
        return (uint32_t)((int64_t)later->to.offset - reader->from.offset);
    }
    return 0;
}

static ccs_status cut_forked_move(struct resolver *r)
{
    ccs_status status = CCS_ERR_NO_REGISTER;
    for (size_t i = r->done; i < r->end && status == CCS_ERR_NO_REGISTER; i++) {
        const uint32_t size = fork_in_source(r, &r->steps[i]);
        if (size)
            status = cut(r, &r->steps[i], size);
    }
    return status;
}

static ccs_status narrow_cycle(struct resolver *r, ccs_move *cycle)
{
    ccs_move *move = cycle;
    do {
        uint32_t size = 1;
        while (size <= (move->size - 1) / 2)
            size *= 2;
        const ccs_status status = cut(r, move, size);
        if (status != CCS_ERR_NO_REGISTER)
            return status;
        move = first_blocker(r, move);
    } while (move != cycle);
    return CCS_ERR_NO_REGISTER;
}

static ccs_status break_cycle(struct resolver *r, bool may_cut)
{
    ccs_move *cycle = find_cycle(r);
    ccs_status status = may_cut ? cut_forked_move(r) : CCS_ERR_NO_REGISTER;
    if (status == CCS_ERR_NO_REGISTER)
        status = park_one_move(r, cycle);
    if (status == CCS_ERR_NO_REGISTER && may_cut)
        status = narrow_cycle(r, cycle);
    return status;
}

static bool is_in_place(const ccs_move *move)
{
    return move->from.reg.reg_class == move->to.reg.reg_class &&
           move->from.reg.number == move->to.reg.number && move->from.offset == move->to.offset;
}

static ccs_status resolve(struct resolver *r, bool may_cut)
{
    r->done = r->end = 0;
    for (size_t i = 0; i < r->move_count; i++) {
        if (is_in_place(&r->moves[i]))
            continue;
        if (r->end == r->capacity)
            return CCS_ERR_NO_ROOM;
        r->steps[r->end++] = r->moves[i];
    }
    count_blockers(r);

    ccs_status status = CCS_OK;
    while (status == CCS_OK && r->done < r->end)
        if (!take_unblocked_move(r))
            status = break_cycle(r, may_cut);
    return status;
}

/* Every cut falls on a multiple of a grain, and each part is parked at most once. */
static size_t sure_capacity(const struct resolver *r)
{
    uint32_t edges = 4;
    for (size_t i = 0; i < r->move_count; i++)
        edges |=
            r->moves[i].size | (uint32_t)r->moves[i].from.offset | (uint32_t)r->moves[i].to.offset;
    size_t capacity = 0;
    for (size_t i = 0; i < r->move_count; i++) {
        const uint64_t steps = 2 * (uint64_t)(r->moves[i].size >> lowest_bit(edges));
        capacity = steps < SIZE_MAX - capacity ? capacity + (size_t)steps : SIZE_MAX;
    }
    return capacity;
}

static ccs_status check(const struct resolver *r)
{
    for (size_t i = 0; i < r->scratch_count; i++) {
        ccs_reg_info info;
        if (ccs_reg_describe(r->target, r->scratch[i], &info) != CCS_OK)
            return CCS_ERR_INVALID;
    }
    for (size_t i = 0; i < r->move_count; i++) {
        const ccs_move *move = &r->moves[i];
        if (move->reserved || !ccs__span_is_valid(r->target, source_of(move)) ||
            !ccs__span_is_valid(r->target, destination_of(move)))
            return CCS_ERR_INVALID;
        if ((is_scalable(move->from.reg) || is_scalable(move->to.reg)) &&
            move->from.reg.reg_class != move->to.reg.reg_class)
            return CCS_ERR_UNSUPPORTED;
        for (size_t j = 0; j < i; j++)
            if (ccs__spans_overlap(r->target, destination_of(move), destination_of(&r->moves[j])))
                return CCS_ERR_INVALID;
    }
    return CCS_OK;
}

ccs_status ccs_order_moves(const ccs_target *target, const ccs_move *moves, size_t count,
                           const ccs_reg *scratch, size_t scratch_count, ccs_move *steps,
                           size_t step_capacity, size_t *step_count)
{
    if (!target || !step_count || (count && !moves) || (scratch_count && !scratch) ||
        (step_capacity && !steps) || (count && steps == moves))
        return CCS_ERR_INVALID;
    struct resolver r = {target, moves, count, scratch, scratch_count, steps, step_capacity, 0, 0};
    *step_count = 0;

    /* Whole moves make fewer steps, so cutting is the second attempt. */
    ccs_status status = check(&r);
    if (status == CCS_OK)
        status = resolve(&r, false);
    if (status == CCS_ERR_NO_REGISTER)
        status = resolve(&r, true);

    if (status == CCS_OK)
        *step_count = r.done;
    else if (status == CCS_ERR_NO_ROOM)
        *step_count = sure_capacity(&r);
    return status;
}
