/* Tries each step as the last, and looks for inputs or single steps that give it its operands. */
#include "targets/aarch64/shuffle/sve/search.h"

#include "targets/aarch64/shuffle/sve/build.h"

#include <string.h>

/* An operand of the last step. */
struct value {
    enum { UNUSED, ZEROS, INPUT, STEP } kind;
    unsigned inputs[2]; /* the input itself, or the step's operands; NO_INPUT for the rest */
    struct step step;
};

struct tree {
    const struct step *last;
    struct value operands[2];
    bool shared; /* operands[0] is both */
};

static bool is_input(const struct routes *routes)
{
    for (unsigned i = 0; i < routes->count; i++)
        if (routes->items[i].from != routes->items[i].to ||
            routes->items[i].input != routes->items[0].input)
            return false;
    return routes->zero_count == 0;
}

/* A quick test that rules out most of the routes that no step serves. */
static bool is_regular(const struct sve *sve, const struct routes *routes)
{
    const unsigned limit = lesser(routes->count, 8);
    return limit <= 4 || ccs__sve_regular_run(sve, routes, limit, false) == limit;
}

static bool find_value(const struct sve *sve, const struct routes *routes, struct value *value)
{
    *value = (struct value){.kind = UNUSED, .inputs = {NO_INPUT, NO_INPUT}};
    if (routes->count == 0) {
        value->kind = routes->zero_count ? ZEROS : UNUSED;
        return true;
    }
    if (is_input(routes)) {
        value->kind = INPUT;
        value->inputs[0] = routes->items[0].input;
        return true;
    }
    struct step steps[MAX_LIKELY_STEPS];
    const unsigned count = ccs__sve_sifted_steps(sve, routes, steps);
    for (unsigned i = 0; i < count; i++) {
        if (ccs__sve_serves(sve, &steps[i], routes, value->inputs)) {
            value->kind = STEP;
            value->step = steps[i];
            return true;
        }
    }
    return false;
}

static unsigned input_register(const struct sve *sve, unsigned input)
{
    return input == NO_INPUT ? NO_REGISTER : sve->lowering->request->inputs[input];
}

/* Either operand may be NO_REGISTER, if it does not matter. */
static unsigned build_step(const struct sve *sve, const struct step *step,
                           const unsigned operands[2], uint32_t free, bool last)
{
    const unsigned first = operands[operands[0] == NO_REGISTER];
    return ccs__sve_build(sve, step, first, operands[1], free, last);
}

static bool build_last(const struct sve *sve, const struct step *step, const unsigned operands[2])
{
    const unsigned result = build_step(sve, step, operands, sve->lowering->writable, true);
    const unsigned destination = sve->lowering->request->destination;
    if (result != NO_REGISTER && result != destination)
        append(sve->lowering, CCS_SVE_MOV, 8, destination, result, 0);
    return result != NO_REGISTER;
}

static bool build_value(const struct sve *sve, const struct value *value, uint32_t kept,
                        unsigned *result)
{
    const unsigned operands[2] = {input_register(sve, value->inputs[0]),
                                  input_register(sve, value->inputs[1])};
    if (value->kind == ZEROS) {
        *result = pick_register(sve->lowering, sve->lowering->writable & ~kept);
        if (*result != NO_REGISTER)
            append(sve->lowering, CCS_SVE_DUP_IMMEDIATE, 8, *result, 0, 0);
        return *result != NO_REGISTER;
    }
    *result = value->kind == STEP
                  ? build_step(sve, &value->step, operands, sve->lowering->writable & ~kept, false)
                  : operands[0];
    return value->kind == UNUSED || *result != NO_REGISTER;
}

/* Builds operand `early` first, outside the registers of `shunned`. */
static bool build_tree(const struct sve *sve, const struct tree *tree, unsigned early,
                       uint32_t shunned)
{
    const struct value *late = &tree->operands[!early];
    const uint32_t needed = register_bit(input_register(sve, late->inputs[0])) |
                            register_bit(input_register(sve, late->inputs[1]));
    unsigned operands[2];
    if (!build_value(sve, &tree->operands[early], needed | shunned, &operands[early]) ||
        !build_value(sve, late, register_bit(operands[early]), &operands[!early]))
        return false;
    if (tree->shared)
        operands[1] = operands[0];
    return build_last(sve, tree->last, operands);
}

static bool has_copy(const ccs_aarch64_shuffle *shuffle)
{
    for (unsigned i = 0; i < shuffle->instruction_count; i++)
        if (shuffle->instructions[i].opcode == CCS_SVE_MOV ||
            shuffle->instructions[i].opcode == CCS_SVE_MOVPRFX)
            return true;
    return false;
}

static unsigned least_cost(const struct value *value)
{
    return value->kind == STEP ? ccs__sve_least_cost(&value->step) : value->kind == ZEROS;
}

/* Tries both orders, each with and without the destination, until no copy is left to save. */
static void enter_tree(const struct sve *sve, const struct tree *tree, struct contest *contest)
{
    const uint32_t destination = register_bit(sve->lowering->request->destination);
    const unsigned least = ccs__sve_least_cost(tree->last) + least_cost(&tree->operands[0]) +
                           least_cost(&tree->operands[1]);
    for (unsigned attempt = 0; attempt < 4 && could_win(contest, least); attempt++) {
        const bool built = build_tree(sve, tree, attempt / 2, attempt % 2 ? destination : 0);
        const bool copies = !built || has_copy(sve->lowering->shuffle);
        ccs__shuffle_enter(sve->lowering, contest, built);
        if (!copies)
            return;
    }
}

static bool find_operands(const struct sve *sve, const struct routes operands[2], struct tree *tree)
{
    /* The operand with more routes is the likelier to fail. */
    const unsigned larger = operands[1].count > operands[0].count;
    return is_regular(sve, &operands[larger]) &&
           find_value(sve, &operands[larger], &tree->operands[larger]) &&
           find_value(sve, &operands[!larger], &tree->operands[!larger]);
}

static void add_route(struct routes *routes, struct route route)
{
    routes->items[routes->count++] = route;
}

/* What one register must hold to be both operands. Rising routes stay so. */
static void merge_operands(const struct routes operands[2], struct routes *merged)
{
    const struct route *a = operands[0].items, *a_end = a + operands[0].count;
    const struct route *b = operands[1].items, *b_end = b + operands[1].count;
    merged->count = merged->zero_count = 0;
    while (a < a_end || b < b_end)
        add_route(merged, b == b_end || (a < a_end && a->to <= b->to) ? *a++ : *b++);
    for (unsigned i = 0; i < 2; i++) {
        memcpy(merged->zeros + merged->zero_count, operands[i].zeros, operands[i].zero_count);
        merged->zero_count += operands[i].zero_count;
    }
}

static void end_with(const struct sve *sve, const struct step *last, const struct routes *routes,
                     struct contest *contest)
{
    struct routes operands[2];
    /* An operand takes an instruction too, or the step would have served unaided. */
    if (!could_win(contest, ccs__sve_least_cost(last) + 1))
        return;
    /* What cannot make the operands apart cannot make them in one register. */
    struct tree tree;
    if (!ccs__sve_undo(sve, last, routes, operands) || !find_operands(sve, operands, &tree))
        return;
    tree.last = last;
    tree.shared = false;
    enter_tree(sve, &tree, contest);
    if (!operands[0].count || !operands[1].count || contest->cost <= 2)
        return;
    struct routes merged;
    merge_operands(operands, &merged);
    tree = (struct tree){last, {[1] = {.kind = UNUSED, .inputs = {NO_INPUT, NO_INPUT}}}, true};
    if (is_regular(sve, &merged) && find_value(sve, &merged, &tree.operands[0]))
        enter_tree(sve, &tree, contest);
}

/* SEL between the lanes of one input, or only those of them that stay in place, and the rest. */
static void end_with_select(const struct sve *sve, const struct routes *routes, unsigned input,
                            bool in_place, struct contest *contest)
{
    struct routes operands[2];
    operands[0].count = operands[1].count = operands[0].zero_count = operands[1].zero_count = 0;
    for (unsigned i = 0; i < routes->count; i++) {
        const struct route route = routes->items[i];
        const bool chosen = route.input == input && (!in_place || route.from == route.to);
        add_route(&operands[!chosen], route);
    }
    struct tree found;
    if (!operands[0].count || !operands[1].count || !find_operands(sve, operands, &found))
        return;
    for (unsigned side = 0; side < 2; side++) {
        const struct step select = {
            .opcode = CCS_SVE_SEL, .selected = &operands[side], .rejected = &operands[!side]};
        const struct tree tree = {&select, {found.operands[side], found.operands[!side]}, false};
        enter_tree(sve, &tree, contest);
    }
}

/* EXT and SPLICE, whose immediates cannot be told from the routes while their operands are unknown.
 * Each joins two runs of lanes, so both must be regular, and lanes that move together are parted
 * only between doublewords. */
static void end_with_any_split(const struct sve *sve, const struct routes *routes,
                               struct contest *contest)
{
    const int length = (int)sve->min_size, size = (int)sve->lane_size;
    const unsigned head = ccs__sve_regular_run(sve, routes, routes->count, false);
    const unsigned tail = ccs__sve_regular_run(sve, routes, routes->count, true);
    const int latest = head < routes->count ? routes->items[head].to : length - size;
    const int earliest =
        tail < routes->count ? routes->items[routes->count - tail - 1].to + size : size;
    const struct route *next = routes->items, *end = next + routes->count;
    for (int split = earliest; split <= latest && contest->cost > 2; split += size) {
        while (next < end && next->to < split)
            next++;
        const bool between = next > routes->items && next < end;
        if (between && split % 8 != 0 && next[-1].input == next->input &&
            next[-1].from - next[-1].to == next->from - next->to)
            continue;
        const struct step ext = {.opcode = CCS_SVE_EXT, .lane_size = 1, .start = length - split};
        const struct step splice = {.opcode = CCS_SVE_SPLICE, .lane_size = 1, .extent = split};
        if (sve->length_known || next == end)
            end_with(sve, &ext, routes, contest);
        if (between || routes->zero_count)
            end_with(sve, &splice, routes, contest);
    }
}

/* Keeps the first of the routes that lie a multiple of `period` bytes apart. False if they do not
 * all have the same source. */
static bool fold_routes(const struct routes *routes, unsigned period, struct routes *folded)
{
    const struct route *seen[16] = {0};
    folded->count = 0;
    for (const struct route *route = routes->items; route < routes->items + routes->count;
         route++) {
        const struct route **earlier = &seen[route->to & (period - 1)];
        if (!*earlier)
            add_route(folded, *route);
        else if ((*earlier)->from != route->from || (*earlier)->input != route->input)
            return false;
        *earlier = route;
    }
    folded->zero_count = routes->zero_count;
    memcpy(folded->zeros, routes->zeros, routes->zero_count);
    return true;
}

/* The same holds for the lane of a DUP. */
static void end_with_any_broadcast(const struct sve *sve, const struct routes *routes,
                                   struct contest *contest)
{
    for (unsigned size = 2 * sve->lane_size; size <= 16 && contest->cost > 2; size *= 2) {
        struct routes folded;
        if (!fold_routes(routes, size, &folded))
            continue;
        struct step dup = {.opcode = CCS_SVE_DUP, .lane_size = size};
        for (unsigned at = 0; at < DUP_REACH && at < sve->min_size && contest->cost > 2;
             at += size, dup.start++)
            end_with(sve, &dup, &folded, contest);
    }
}

/* Whether most pairs of lanes that are `lag` bytes apart differ in how far apart their sources are.
 */
static bool is_scattered_at(const struct sve *sve, const struct routes *routes, unsigned lag)
{
    uint64_t distances = 0; /* hashed: a collision only makes the answer likelier to be no */
    unsigned pairs = 0, distinct = 0;
    const struct route *earlier = routes->items, *end = earlier + routes->count;
    for (const struct route *route = earlier; route < end; route++) {
        while (earlier->to + lag < route->to)
            earlier++;
        if (earlier->to + lag != route->to)
            continue;
        const unsigned lanes =
            (unsigned)(route->from - earlier->from) >> lowest_bit(sve->lane_size);
        const uint64_t bit = UINT64_C(1)
                             << (lanes + 29u * (unsigned)(route->input - earlier->input)) % 64;
        pairs++;
        distinct += !(distances & bit);
        distances |= bit;
    }
    return distinct > 4 && 2 * distinct > pairs;
}

/* Two layers of permutes leave a pattern among lanes that are 1, 2 or 4 apart. */
static bool is_scattered(const struct sve *sve, const struct routes *routes)
{
    return is_scattered_at(sve, routes, sve->lane_size) &&
           is_scattered_at(sve, routes, 2 * sve->lane_size) &&
           is_scattered_at(sve, routes, 4 * sve->lane_size);
}

static void enter_single_steps(const struct sve *sve, const struct routes *routes,
                               struct contest *contest)
{
    struct step steps[MAX_LIKELY_STEPS];
    const unsigned count = ccs__sve_sifted_steps(sve, routes, steps);
    for (unsigned i = 0; i < count && contest->cost > 1; i++) {
        unsigned inputs[2];
        if (!ccs__sve_serves(sve, &steps[i], routes, inputs))
            continue;
        const unsigned operands[2] = {input_register(sve, inputs[0]),
                                      input_register(sve, inputs[1])};
        ccs__shuffle_enter(sve->lowering, contest, build_last(sve, &steps[i], operands));
    }
}

void ccs__sve_enter_steps(const struct sve *sve, const struct routes *routes,
                          struct contest *contest)
{
    const struct lowering *lowering = sve->lowering;
    if (is_input(routes)) {
        const unsigned input = input_register(sve, routes->items[0].input);
        if (input != lowering->request->destination)
            append(lowering, CCS_SVE_MOV, 8, lowering->request->destination, input, 0);
        ccs__shuffle_enter(lowering, contest, true);
        return;
    }
    enter_single_steps(sve, routes, contest);
}

void ccs__sve_enter_trees(const struct sve *sve, const struct routes *routes,
                          struct contest *contest)
{
    struct step steps[MAX_LIKELY_STEPS];
    const unsigned count =
        is_scattered(sve, routes) ? 0 : ccs__sve_likely_steps(sve, routes, steps);
    for (unsigned i = 0; i < count && contest->cost > 2; i++)
        end_with(sve, &steps[i], routes, contest);
    for (unsigned input = 0; input < 2 && contest->cost > 2 && !routes->zero_count; input++)
        end_with_select(sve, routes, input, true, contest);
    if (contest->cost > 2 && !routes->zero_count)
        end_with_select(sve, routes, 0, false, contest);
    end_with_any_split(sve, routes, contest);
    end_with_any_broadcast(sve, routes, contest);
}
