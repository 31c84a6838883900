/* Orders parallel moves in the caller's output array, from the last step to the first.
 *
 * A move must come before each "writer", another move that overwrites its source. A depth-first
 * search follows moves to their writers, and schedules each once it has none left. On meeting a
 * cycle it has one move read a scratch register instead, and goes on from the step that saves the
 * source there. If no move has two writers the cycles lie apart, so each is finished before the
 * next needs the register. Partial overlaps break that; cutting moves restores it.
 *
 * A write at the low end of a register must also come before each "insert", a write higher up. */
#include <ccstate/moves.h>

#include "base/compiler.h"
#include "code/writers.h"

/* In the top of a step's `reserved`. The bottom has, for a move on the search's path, the one
 * before it there, and for one that is scheduled, how many steps follow it. */
enum move_state { MOVE_PENDING, MOVE_ON_PATH, MOVE_SAVING, MOVE_SCHEDULED };

struct resolver {
    const ccs_target *target;
    const ccs_move *moves;
    size_t move_count;
    const ccs_reg *scratch;
    size_t scratch_count;

    ccs_move *steps;
    uint32_t capacity;
    uint32_t count;
    uint32_t scheduled;
    uint32_t top; /* the end of the search's path */
    struct writers writers;
    ccs_regset busy; /* registers that a move names, or that hold a saved source */
};

static enum move_state state_of(const struct resolver *r, uint32_t move)
{
    return (enum move_state)(r->steps[move].reserved >> 32);
}

static uint32_t number_of(const struct resolver *r, uint32_t move)
{
    return (uint32_t)r->steps[move].reserved;
}

static void set_state(struct resolver *r, uint32_t move, enum move_state state, uint32_t number)
{
    r->steps[move].reserved = (uint64_t)state << 32 | number;
}

static void push_move(struct resolver *r, uint32_t move, enum move_state state)
{
    set_state(r, move, state, r->top);
    r->top = move;
}

/* Takes `move` and what follows it off the path. */
static void retreat_past(struct resolver *r, uint32_t move)
{
    for (uint32_t last = NO_MOVE; last != move;) {
        last = r->top;
        r->top = number_of(r, last);
        set_state(r, last, MOVE_PENDING, 0);
    }
}

/* The first writer of a move's source from `start` on. A step may overlap itself. */
static uint32_t next_writer(struct resolver *r, uint32_t move, int64_t start)
{
    const int64_t end = source_of(&r->steps[move]).end;
    const uint32_t writer = ccs__first_writer(&r->writers, (struct span){start, end});
    return writer == move ? next_writer(r, move, destination_of(&r->steps[move]).end) : writer;
}

/* A pending insert that must follow the move. */
static uint32_t next_insert(struct resolver *r, uint32_t move)
{
    const ccs_move *step = &r->steps[move];
    if (is_on_stack(step->to) || without_span(step->to).offset)
        return NO_MOVE;
    const struct span above = {destination_of(step).end, register_start(step->to) + UNIT_SPAN};
    return ccs__first_writer(&r->writers, above);
}

/* Registers. */

/* The one word of `busy` that a register's span lies in, and its bits there. */
static uint64_t *busy_word(struct resolver *r, ccs_place place, uint64_t *bits)
{
    const unsigned first = first_unit(place);
    *bits = ((UINT64_C(1) << unit_count(place)) - 1) << first % 64;
    return &r->busy.words[first / 64];
}

static bool is_busy(struct resolver *r, ccs_place place)
{
    uint64_t bits;
    const uint64_t *word = busy_word(r, place, &bits);
    return (*word & bits) != 0;
}

static void set_busy(struct resolver *r, ccs_place place, bool busy)
{
    if (is_on_stack(place))
        return;
    uint64_t bits;
    uint64_t *word = busy_word(r, place, &bits);
    *word = busy ? *word | bits : *word & ~bits;
}

/* Cycles. One is the end of the path, from its `first` move on. */

/* How well a register that is wide enough suits a move. */
enum fit { FIT_NONE, FIT_OTHER_CLASS, FIT_SAME_CLASS };

static enum fit fit_of(ccs_reg reg, const ccs_move *move)
{
    if (reg.reg_class == move->from.reg.reg_class || reg.reg_class == move->to.reg.reg_class)
        return FIT_SAME_CLASS;
    if (is_unlike_memory(reg) || is_unlike_memory(move->from.reg) || is_unlike_memory(move->to.reg))
        return FIT_NONE;

    /* Ask for no load that the backend's own moves do not, and that machines commonly lack. */
    const bool has_register = !is_on_stack(move->from) || !is_on_stack(move->to);
    if (reg.reg_class == CCS_REG_GENERAL)
        return has_register || is_power_of_two(move->size) ? FIT_OTHER_CLASS : FIT_NONE;
    return move->size >= 4 && is_power_of_two(move->size) ? FIT_OTHER_CLASS : FIT_NONE;
}

struct parking {
    uint32_t move;
    uint32_t size;
    ccs_place place;
    enum fit fit;
};

/* A wider move is the better one to park, as it may have several writers. */
static void consider(struct resolver *r, uint32_t move, ccs_reg reg, struct parking *best)
{
    const uint32_t size = r->steps[move].size;
    ccs_reg halves[2];
    if (size < best->size || (size == best->size && best->fit == FIT_SAME_CLASS))
        return;
    if (ccs__place_holds(r->target, (ccs_place){.reg = reg}, size)) {
        const ccs_place place = ccs__with_span(r->target, (ccs_place){.reg = reg}, size);
        const enum fit fit = fit_of(reg, &r->steps[move]);
        if (fit != FIT_NONE && (size > best->size || fit > best->fit) && !is_busy(r, place))
            *best = (struct parking){move, size, place, fit};
    } else if (ccs__register_halves(r->target, reg, halves)) {
        consider(r, move, halves[0], best);
        consider(r, move, halves[1], best);
    } else if (reg.reg_class == CCS_REG_WIDE_VECTOR || reg.reg_class == CCS_REG_VECTOR) {
        /* A zmm register starts with a ymm register, and that with an xmm register. */
        const ccs_reg low = {reg.reg_class == CCS_REG_VECTOR ? CCS_REG_FLOAT : CCS_REG_VECTOR,
                             reg.number};
        if (ccs_reg_overlaps(r->target, reg, low))
            consider(r, move, low, best);
    }
}

static void schedule(struct resolver *r, uint32_t move)
{
    set_state(r, move, MOVE_SCHEDULED, r->scheduled++);
}

static ccs_status park_one_move(struct resolver *r, uint32_t first)
{
    struct parking best = {0};
    const uint32_t before = number_of(r, first);
    for (uint32_t move = r->top; move != before; move = number_of(r, move)) {
        /* Parking frees a move of its writers, but not of its inserts. */
        if (next_insert(r, move) != NO_MOVE)
            continue;
        for (size_t i = 0; i < r->scratch_count; i++)
            consider(r, move, r->scratch[i], &best);
    }
    if (best.fit == FIT_NONE)
        return CCS_ERR_NO_REGISTER;
    if (r->count == r->capacity)
        return CCS_ERR_NO_ROOM;

    retreat_past(r, first);
    ccs__remove_writer(&r->writers, best.move);
    const uint32_t save = r->count++;
    r->steps[save] = r->steps[best.move];
    r->steps[save].to = r->steps[best.move].from = best.place;
    schedule(r, best.move);
    set_busy(r, best.place, true);
    push_move(r, save, MOVE_SAVING);
    return CCS_OK;
}

/* Cuts a move of the path, which then ends before it: the move there may now have two writers.
 * CCS_ERR_NO_REGISTER if it cannot be cut. */
static ccs_status cut(struct resolver *r, uint32_t move, uint32_t size)
{
    ccs_move parts[2];
    if (!ccs__cut_move(r->target, &r->steps[move], size, parts))
        return CCS_ERR_NO_REGISTER;
    if (r->count == r->capacity)
        return CCS_ERR_NO_ROOM;
    retreat_past(r, move);
    ccs__remove_writer(&r->writers, move);
    const uint32_t homes[2] = {move, r->count++};
    for (size_t i = 0; i < 2; i++) {
        r->steps[homes[i]] = parts[i];
        set_state(r, homes[i], MOVE_PENDING, 0);
        ccs__add_writer(&r->writers, homes[i]);
    }
    return CCS_OK;
}

/* Cuts the last move of the path where its second writer begins, if it has one. */
static ccs_status cut_between_writers(struct resolver *r, uint32_t writer)
{
    const uint32_t second = next_writer(r, r->top, destination_of(&r->steps[writer]).end);
    if (second == NO_MOVE || state_of(r, r->top) == MOVE_SAVING)
        return CCS_ERR_NO_REGISTER;
    const int64_t size =
        destination_of(&r->steps[second]).start - source_of(&r->steps[r->top]).start;
    return cut(r, r->top, (uint32_t)size);
}

static ccs_status narrow_cycle(struct resolver *r, uint32_t first)
{
    const uint32_t before = number_of(r, first);
    for (uint32_t move = r->top; move != before; move = number_of(r, move)) {
        uint32_t size = 1;
        while (size <= (r->steps[move].size - 1) / 2)
            size *= 2;
        const ccs_status status = cut(r, move, size);
        if (status != CCS_ERR_NO_REGISTER)
            return status;
    }
    return CCS_ERR_NO_REGISTER;
}

/* The search. */

static void schedule_top(struct resolver *r)
{
    const uint32_t move = r->top;
    if (state_of(r, move) == MOVE_SAVING)
        set_busy(r, r->steps[move].to, false);
    else
        ccs__remove_writer(&r->writers, move);
    r->top = number_of(r, move);
    schedule(r, move);
}

/* `writer` is on the path. If a saving step follows it there, the way from it is broken and it
 * closes no cycle: the moves from it up to the last such step leave the path. */
static void drop_broken_path(struct resolver *r, uint32_t writer)
{
    uint32_t save = NO_MOVE;
    const uint32_t before = number_of(r, writer);
    for (uint32_t move = r->top, next; move != before; move = next) {
        next = number_of(r, move);
        if (state_of(r, move) == MOVE_SAVING) {
            save = move;
        } else if (save != NO_MOVE) {
            set_state(r, move, MOVE_PENDING, 0);
            set_state(r, save, MOVE_SAVING, next);
        }
    }
}

static ccs_status search_further(struct resolver *r, bool may_cut)
{
    uint32_t writer = next_insert(r, r->top);
    if (writer == NO_MOVE)
        writer = next_writer(r, r->top, source_of(&r->steps[r->top]).start);
    if (writer == NO_MOVE) {
        schedule_top(r);
        return CCS_OK;
    }
    ccs_status status = may_cut ? cut_between_writers(r, writer) : CCS_ERR_NO_REGISTER;
    if (status != CCS_ERR_NO_REGISTER)
        return status;
    if (state_of(r, writer) == MOVE_ON_PATH)
        drop_broken_path(r, writer);
    if (state_of(r, writer) == MOVE_PENDING) {
        push_move(r, writer, MOVE_ON_PATH);
        return CCS_OK;
    }
    status = park_one_move(r, writer);
    return status == CCS_ERR_NO_REGISTER && may_cut ? narrow_cycle(r, writer) : status;
}

static ccs_status search_from(struct resolver *r, uint32_t move, bool may_cut)
{
    ccs_status status = CCS_OK;
    while (status == CCS_OK && (r->top != NO_MOVE || state_of(r, move) == MOVE_PENDING)) {
        if (r->top == NO_MOVE)
            push_move(r, move, MOVE_ON_PATH);
        status = search_further(r, may_cut);
    }
    return status;
}

/* Moves are loaded in this order. The last sort needs no step. */
enum need { NEED_MOVE, NEED_RESTORE, NEED_NOTHING };

/* An insert that is in place must be restored if its register's low end is written. `moved` counts
 * the steps of NEED_MOVE. */
static enum need need_of(struct resolver *r, const ccs_move *move, uint32_t moved)
{
    if (move->from.reg.reg_class != move->to.reg.reg_class ||
        move->from.reg.number != move->to.reg.number || move->from.offset != move->to.offset)
        return NEED_MOVE;
    if (is_on_stack(move->to) || !move->to.offset)
        return NEED_NOTHING;
    const int64_t low = register_start(ccs__with_span(r->target, move->to, move->size));
    return ccs__first_writer(&r->writers, (struct span){low, low + 1}) < moved ? NEED_RESTORE
                                                                               : NEED_NOTHING;
}

/* Copies in the moves of one sort. False if destinations overlap. */
static bool load_moves(struct resolver *r, enum need need, uint32_t moved)
{
    for (size_t i = 0; i < r->move_count; i++) {
        if (need_of(r, &r->moves[i], moved) != need)
            continue;
        ccs_move *step = &r->steps[r->count];
        *step = r->moves[i];
        step->to = ccs__with_span(r->target, step->to, step->size);
        step->from = ccs__with_span(r->target, step->from, step->size);
        if (ccs__first_writer(&r->writers, destination_of(step)) != NO_MOVE)
            return false;
        ccs__add_writer(&r->writers, r->count++);
        set_busy(r, step->to, true);
        set_busy(r, step->from, true);
    }
    return true;
}

static ccs_status resolve(struct resolver *r, bool may_cut)
{
    r->count = r->scheduled = 0;
    r->top = NO_MOVE;
    r->writers = (struct writers){r->steps, NO_MOVE};
    r->busy = (ccs_regset){{0}};
    if (!load_moves(r, NEED_MOVE, 0))
        return CCS_ERR_INVALID;
    const uint32_t moved = r->count;
    if (!load_moves(r, NEED_RESTORE, moved))
        return CCS_ERR_INVALID;
    const uint32_t needed = r->count;
    if (!load_moves(r, NEED_NOTHING, moved))
        return CCS_ERR_INVALID;
    while (r->count > needed)
        ccs__remove_writer(&r->writers, --r->count);

    /* Backward, so that independent moves keep their order; then the parts that were cut off. */
    ccs_status status = CCS_OK;
    for (uint32_t move = needed; move-- > 0 && status == CCS_OK;)
        status = search_from(r, move, may_cut);
    for (uint32_t move = needed; move < r->count && status == CCS_OK; move++)
        status = search_from(r, move, may_cut);
    return status;
}

static void put_in_order(struct resolver *r)
{
    for (uint32_t i = 0; i < r->count; i++) {
        for (uint32_t home; (home = r->count - 1 - number_of(r, i)) != i;) {
            const ccs_move step = r->steps[home];
            r->steps[home] = r->steps[i];
            r->steps[i] = step;
        }
        r->steps[i].to = without_span(r->steps[i].to);
        r->steps[i].from = without_span(r->steps[i].from);
        r->steps[i].reserved = 0;
    }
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

static ccs_status check_moves(const struct resolver *r)
{
    for (size_t i = 0; i < r->scratch_count; i++) {
        ccs_reg_info info;
        if (ccs_reg_describe(r->target, r->scratch[i], &info) != CCS_OK)
            return CCS_ERR_INVALID;
    }
    for (size_t i = 0; i < r->move_count; i++) {
        const ccs_move *move = &r->moves[i];
        if (move->reserved || !ccs__place_holds(r->target, move->from, move->size) ||
            !ccs__place_holds(r->target, move->to, move->size))
            return CCS_ERR_INVALID;
        if ((is_scalable(move->from.reg) || is_scalable(move->to.reg)) &&
            move->from.reg.reg_class != move->to.reg.reg_class)
            return CCS_ERR_UNSUPPORTED;
    }
    return r->move_count <= r->capacity ? CCS_OK : CCS_ERR_NO_ROOM;
}

ccs_status ccs_order_moves(const ccs_target *target, const ccs_move *moves, size_t count,
                           const ccs_reg *scratch, size_t scratch_count, ccs_move *steps,
                           size_t step_capacity, size_t *step_count)
{
    if (!target || !step_count || (count && !moves) || (scratch_count && !scratch) ||
        (step_capacity && !steps) || (count && steps == moves))
        return CCS_ERR_INVALID;
    struct resolver r = {
        .target = target,
        .moves = moves,
        .move_count = count,
        .scratch = scratch,
        .scratch_count = scratch_count,
        .steps = steps,
        .capacity = step_capacity < NO_MOVE ? (uint32_t)step_capacity : NO_MOVE,
    };
    *step_count = 0;

    /* Whole moves make fewer steps, so cutting is the second attempt. */
    ccs_status status = check_moves(&r);
    if (status == CCS_OK)
        status = resolve(&r, false);
    if (status == CCS_ERR_NO_REGISTER)
        status = resolve(&r, true);

    if (status == CCS_OK) {
        put_in_order(&r);
        *step_count = r.count;
    } else if (status == CCS_ERR_NO_ROOM) {
        *step_count = sure_capacity(&r);
    }
    return status;
}
