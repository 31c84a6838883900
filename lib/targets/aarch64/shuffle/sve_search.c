/* Tries each step as the last, and looks for inputs or single steps that give it its operands. */
#include "targets/aarch64/shuffle/sve.h"

/* An operand of the last step. */
struct value {
    enum { UNUSED, INPUT, STEP } kind;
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
    return true;
}

static bool find_value(const struct sve *sve, const struct routes *routes, struct value *value)
{
    *value = (struct value){.kind = UNUSED, .inputs = {NO_INPUT, NO_INPUT}};
    if (routes->count == 0)
        return true;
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

static void enter_tree(const struct sve *sve, const struct tree *tree, struct contest *contest)
{
    const uint32_t destination = register_bit(sve->lowering->request->destination);
    for (unsigned early = 0; early < 2; early++) {
        ccs__shuffle_enter(sve->lowering, contest, build_tree(sve, tree, early, 0));
        ccs__shuffle_enter(sve->lowering, contest, build_tree(sve, tree, early, destination));
    }
}

static void enter_apart(const struct sve *sve, const struct step *last,
                        const struct routes operands[2], struct contest *contest)
{
    struct tree tree = {.last = last};
    if (find_value(sve, &operands[0], &tree.operands[0]) &&
        find_value(sve, &operands[1], &tree.operands[1]))
        enter_tree(sve, &tree, contest);
}

static void add_route(struct routes *routes, struct route route)
{
    routes->items[routes->count++] = route;
}

static void end_with(const struct sve *sve, const struct step *last, const struct routes *routes,
                     struct contest *contest)
{
    struct routes operands[2], merged;
    if (!ccs__sve_undo(sve, last, routes, operands, &merged))
        return;
    enter_apart(sve, last, operands, contest);
    struct tree tree = {last, {[1] = {.kind = UNUSED, .inputs = {NO_INPUT, NO_INPUT}}}, true};
    if (operands[0].count && operands[1].count && find_value(sve, &merged, &tree.operands[0]))
        enter_tree(sve, &tree, contest);
}

/* SEL between the lanes of one input, or only those of them that stay in place, and the rest. */
static void end_with_select(const struct sve *sve, const struct routes *routes, unsigned input,
                            bool in_place, struct contest *contest)
{
    for (unsigned side = 0; side < 2; side++) {
        struct routes operands[2];
        operands[0].count = operands[1].count = 0;
        for (unsigned i = 0; i < routes->count; i++) {
            const struct route route = routes->items[i];
            const bool chosen = route.input == input && (!in_place || route.from == route.to);
            add_route(&operands[chosen ? side : !side], route);
        }
        const struct step select = {
            .opcode = CCS_SVE_SEL, .selected = &operands[0], .rejected = &operands[1]};
        if (operands[0].count && operands[1].count)
            enter_apart(sve, &select, operands, contest);
    }
}

/* The steps whose immediate cannot be told from the routes while their operands are unknown. */
static void end_with_any_immediate(const struct sve *sve, const struct routes *routes,
                                   struct contest *contest)
{
    for (int bytes = (int)sve->lane_size; bytes < (int)sve->min_size && contest->cost > 2;
         bytes += (int)sve->lane_size) {
        const struct step ext = {.opcode = CCS_SVE_EXT, .lane_size = 1, .start = bytes};
        const struct step splice = {.opcode = CCS_SVE_SPLICE, .lane_size = 1, .extent = bytes};
        end_with(sve, &ext, routes, contest);
        end_with(sve, &splice, routes, contest);
    }
    for (unsigned size = 2 * sve->lane_size; size <= 16 && contest->cost > 2; size *= 2) {
        struct step dup = {.opcode = CCS_SVE_DUP, .lane_size = size};
        for (unsigned at = 0; at < DUP_REACH && at < sve->min_size; at += size, dup.start++)
            end_with(sve, &dup, routes, contest);
    }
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
    /* Whatever follows costs at least 2. */
    if (contest->cost <= 2)
        return;
    struct step steps[MAX_LIKELY_STEPS];
    const unsigned count = ccs__sve_likely_steps(sve, routes, steps);
    for (unsigned i = 0; i < count && contest->cost > 2; i++)
        end_with(sve, &steps[i], routes, contest);
    for (unsigned input = 0; input < 2 && contest->cost > 2; input++)
        end_with_select(sve, routes, input, true, contest);
    if (contest->cost > 2) {
        end_with_select(sve, routes, 0, false, contest);
        end_with_any_immediate(sve, routes, contest);
    }
}
