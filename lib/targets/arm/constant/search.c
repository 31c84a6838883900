/* The search runs backwards: it picks the last instruction, works out what the register must hold
 * before it, and goes on until one move can load that. Two things keep it small.
 *
 * - A goal names only the bits that matter, so undoing a shift gives one goal, not thousands.
 * - An addition is only tried with the immediates that round the goal to a run of zeros or ones,
 *   as no other helps the instruction before it.
 *
 * That is close to exhaustive for short sequences. Long ones are mostly direct steps, which strip
 * bits off the low end of the goal, and may take only a few detours. */
#include "targets/arm/constant/search.h"

struct goal {
    uint32_t value; /* 0 in the bits that do not matter */
    uint32_t care;
};

/* What the steps that are still to be found may use. */
struct budget {
    uint8_t steps;
    uint8_t wide; /* how many of them are wide */
    uint8_t detours;
};

enum route { DIRECT, DETOUR };

struct search {
    const ccs_arm_subtarget *subtarget;
    bool keep_flags;
    struct sequence *sequence;
};

/* The choice of one step. */
struct node {
    const struct search *search;
    struct goal goal;
    struct budget before; /* what is left for the steps before this one */
    bool wide;
};

static bool reach(const struct search *search, struct goal goal, struct budget budget);

static struct goal partly(uint32_t value, uint32_t care)
{
    return (struct goal){value & care, care};
}

static bool satisfies(uint32_t value, struct goal goal)
{
    return (value & goal.care) == goal.value;
}

/* The highest set bit and all below it. */
static uint32_t fill_down(uint32_t bits)
{
    bits |= bits >> 1;
    bits |= bits >> 2;
    bits |= bits >> 4;
    bits |= bits >> 8;
    return bits | bits >> 16;
}

static uint32_t swap_in_halves(uint32_t value)
{
    return (value & 0x00ff00ff) << 8 | (value >> 8 & 0x00ff00ff);
}

/* The first step */

/* Finds an immediate of mov or mvn that satisfies the goal. */
static bool find_immediate(const ccs_arm_subtarget *subtarget, struct goal goal,
                           uint32_t *immediate)
{
    *immediate = goal.value;
    if (!arm_is_thumb(subtarget))
        return arm_is_immediate(goal.value);
    if (subtarget->isa == CCS_ARM_ISA_THUMB1)
        return false;
    if (is_shifted_byte(goal.value))
        return true;
    const uint32_t halves = goal.value | rotate_right(goal.value, 16);
    *immediate = halves & 0xff00 && halves & 0xff ? halves | swap_in_halves(halves) : halves;
    return satisfies(*immediate, goal);
}

static bool load_wide(const struct search *search, struct goal goal)
{
    struct step step = {.wide = true};
    if (find_immediate(search->subtarget, goal, &step.number)) {
        step.op = STEP_MOV;
    } else if (find_immediate(search->subtarget, partly(~goal.value, goal.care), &step.number)) {
        step.op = STEP_MVN_IMMEDIATE;
    } else if (goal.value <= 0xffff && arm_has_movw(search->subtarget)) {
        step.op = STEP_MOVW;
        step.number = goal.value;
    } else {
        return false;
    }
    search->sequence->steps[0] = step;
    return true;
}

CCS_INLINE bool load(const struct search *search, struct goal goal, bool wide)
{
    if (wide)
        return load_wide(search, goal);
    if (goal.value > 0xff || search->keep_flags)
        return false;
    search->sequence->steps[0] = (struct step){.op = STEP_MOV, .number = goal.value};
    return true;
}

/* Later steps */

static bool may_detour(const struct node *node)
{
    return node->before.detours > 0;
}

/* Takes the step if the steps before it can build `input`. */
CCS_INLINE bool try_step(const struct node *node, enum route route, enum step_op op,
                         uint32_t number, struct goal input)
{
    struct budget budget = node->before;
    if (route == DETOUR && budget.detours-- == 0)
        return false;
    if (budget.steps == 1 ? !load(node->search, input, budget.wide)
                          : !reach(node->search, input, budget))
        return false;
    node->search->sequence->steps[budget.steps] =
        (struct step){.op = (uint8_t)op, .number = number, .wide = node->wide};
    return true;
}

/* The goal's bits matter before an addition or negation too, and so do the `touched` bits and
 * those below them, which can carry. */
static struct goal before_carries(struct goal goal, uint32_t input, uint32_t touched)
{
    if (goal.care & (goal.care + 1))
        return partly(input, (goal.care | fill_down(touched)) & fill_down(goal.care));
    return partly(input, goal.care);
}

CCS_INLINE bool try_add(const struct node *node, enum route route, enum step_op op, uint32_t addend)
{
    const uint32_t value = node->goal.value;
    const uint32_t input = op == STEP_ADD ? value - addend : value + addend;
    return addend && try_step(node, route, op, addend,
                              before_carries(node->goal, input, addend | (input ^ value)));
}

/* Additions of an immediate that lies in `window`, to zeros or ones there. Only zeros can be
 * direct, as a shift then strips them. */
CCS_INLINE bool try_rounding(const struct node *node, enum route route, uint32_t window)
{
    const uint32_t value = node->goal.value;
    const uint32_t unit = window & ~rotate_right(window, 31);
    return try_add(node, route, STEP_ADD, value & window) ||
           try_add(node, route, STEP_SUB, (~value + unit) & window) ||
           try_add(node, DETOUR, STEP_SUB, ~value & window) ||
           try_add(node, DETOUR, STEP_ADD, (value + unit) & window);
}

static bool try_left_shifts(const struct node *node)
{
    const struct goal goal = node->goal;
    const unsigned zeros = goal.value ? lowest_bit(goal.value) : 0;
    for (unsigned count = zeros; count > 0; count--) {
        const struct goal input = {goal.value >> count, goal.care >> count};
        if (try_step(node, count == zeros ? DIRECT : DETOUR, STEP_LSL, count, input))
            return true;
        if (!may_detour(node))
            break;
    }
    return false;
}

/* Says what bit `sign` must be for its copies to satisfy the goal from there up, if they can. */
static bool undo_sign_extension(struct goal goal, unsigned sign, struct goal *input)
{
    const uint32_t high = UINT32_MAX << sign;
    const uint32_t ones = goal.value & high;
    if (ones && ones != (goal.care & high))
        return false;
    input->value = (goal.value & ~high) | (ones ? 1U << sign : 0);
    input->care = (goal.care & ~high) | 1U << sign;
    return true;
}

static bool try_right_shifts(const struct node *node)
{
    const struct goal goal = node->goal;
    for (unsigned count = 1; count < 32 && goal.value >> (32 - count) == 0; count++)
        if (try_step(node, DETOUR, STEP_LSR, count,
                     partly(goal.value << count, goal.care << count)))
            return true;
    return false;
}

/* With a clear sign bit, lsr does all that asr can. */
static bool try_signed_shifts(const struct node *node)
{
    const struct goal goal = node->goal;
    struct goal low;
    for (unsigned count = 1; count < 32 && undo_sign_extension(goal, 31 - count, &low); count++)
        if (low.value >> (31 - count) &&
            try_step(node, DETOUR, STEP_ASR, count, partly(low.value << count, low.care << count)))
            return true;
    return false;
}

static bool try_rotations(const struct node *node)
{
    for (unsigned count = 1; count < 32; count++) {
        const struct goal input = {rotate_right(node->goal.value, 32 - count),
                                   rotate_right(node->goal.care, 32 - count)};
        if (try_step(node, DETOUR, STEP_ROR, count, input))
            return true;
    }
    return false;
}

static struct goal swapped_in_halves(struct goal goal)
{
    return (struct goal){swap_in_halves(goal.value), swap_in_halves(goal.care)};
}

/* The only 16-bit steps that leave the flags alone. */
static bool try_byte_moves(const struct node *node)
{
    if (!arm_has_v6(node->search->subtarget))
        return false;
    const struct goal swapped = swapped_in_halves(node->goal);
    const struct goal reversed = {rotate_right(swapped.value, 16), rotate_right(swapped.care, 16)};
    if (try_step(node, DETOUR, STEP_REV, 0, reversed) ||
        try_step(node, DETOUR, STEP_REV16, 0, swapped))
        return true;
    struct goal half;
    return undo_sign_extension(node->goal, 15, &half) &&
           try_step(node, DETOUR, STEP_REVSH, 0, swapped_in_halves(half));
}

static bool try_movt(const struct node *node)
{
    const struct goal goal = node->goal;
    return arm_has_movw(node->search->subtarget) &&
           try_step(node, DIRECT, STEP_MOVT, goal.value >> 16,
                    partly(goal.value, goal.care & 0xffff));
}

/* What x must be for `x op other` to give `result`. */
static uint32_t solve(enum step_op op, uint32_t result, uint32_t other)
{
    return op == STEP_ADD   ? result - other
           : op == STEP_SUB ? result + other
           : op == STEP_RSB ? other - result
                            : result ^ other;
}

/* The register combined with a shifted copy of itself. Each round of substitution settles `count`
 * more bits of the input, starting from the end that the shift fills with zeros. */
CCS_INLINE bool try_self_combinations(const struct node *node, enum step_op op,
                                      enum step_operand operand)
{
    const bool left = operand == OPERAND_SELF_LSL;
    const uint32_t value = node->goal.value;
    for (unsigned count = 31; count > 0; count--) {
        uint32_t input = 0, previous = 1;
        for (unsigned settled = 0; settled < 32 + count; settled += count) {
            previous = input;
            input = solve(op, value, left ? input << count : input >> count);
        }
        if (input == previous && try_step(node, DETOUR, op, count, partly(input, UINT32_MAX))) {
            node->search->sequence->steps[node->before.steps].operand = (uint8_t)operand;
            return true;
        }
    }
    return false;
}

/* The steps of each encoding */

static bool try_narrow(const struct node *node)
{
    if (node->search->keep_flags)
        return try_byte_moves(node);
    if (try_left_shifts(node) || try_rounding(node, DIRECT, 0xff))
        return true;
    if (!may_detour(node))
        return false;
    const struct goal goal = node->goal;
    if (try_step(node, DETOUR, STEP_MVN, 0, partly(~goal.value, goal.care)) ||
        try_step(node, DETOUR, STEP_NEG, 0, before_carries(goal, -goal.value, UINT32_MAX)) ||
        try_right_shifts(node) || try_signed_shifts(node) || try_byte_moves(node))
        return true;
    /* A Thumb-2 immediate can have equal halves, and the goal may be close to one. */
    const uint32_t excess = (goal.value & 0xffff) - (goal.value >> 16);
    return node->before.wide && ((excess <= 0xff && try_add(node, DETOUR, STEP_ADD, excess)) ||
                                 (-excess <= 0xff && try_add(node, DETOUR, STEP_SUB, -excess)));
}

/* Two wide steps can build anything, so the others only pay after a lone movs. Most of them are
 * then no better than a wide move and a narrow step. */
static bool try_thumb_wide(const struct node *node)
{
    if (try_movt(node))
        return true;
    if (node->search->subtarget->isa == CCS_ARM_ISA_THUMB1)
        return false;
    const uint32_t subtrahend = -(node->goal.value & ~0xffU);
    return is_shifted_byte(subtrahend) && try_add(node, DETOUR, STEP_SUB, subtrahend);
}

/* The lowest window of an ARM immediate that starts at one of `bits`. */
static uint32_t lowest_window(uint32_t bits)
{
    return bits ? 0xffU << (lowest_bit(bits) & ~1U) : 0xff;
}

static bool try_arm_windows(const struct node *node)
{
    for (unsigned rotation = 0; rotation < 32; rotation += 2) {
        const uint32_t window = rotate_right(0xff, rotation);
        const uint32_t minuend = (node->goal.value - 1) & window;
        const struct goal input =
            before_carries(node->goal, minuend - node->goal.value, UINT32_MAX);
        if (try_rounding(node, DETOUR, window) || try_step(node, DETOUR, STEP_RSB, minuend, input))
            return true;
    }
    return false;
}

static bool try_arm(const struct node *node)
{
    const uint32_t value = node->goal.value;
    if (try_movt(node) || try_add(node, DIRECT, STEP_ADD, value & lowest_window(value)) ||
        try_add(node, DIRECT, STEP_SUB, ~value & lowest_window(~value)) || try_left_shifts(node))
        return true;
    if (!may_detour(node))
        return false;
    if (try_arm_windows(node) || try_right_shifts(node) || try_rotations(node))
        return true;
    for (enum step_op op = STEP_ADD; op <= STEP_EOR; op++)
        if (try_self_combinations(node, op, OPERAND_SELF_LSL) ||
            try_self_combinations(node, op, OPERAND_SELF_LSR))
            return true;
    return false;
}

/* Chooses the last of two or more steps. */
static bool reach(const struct search *search, struct goal goal, struct budget budget)
{
    struct node node = {search, goal, budget, false};
    node.before.steps--;
    if (budget.wide < budget.steps && try_narrow(&node))
        return true;
    if (budget.wide == 0)
        return false;
    node.wide = true;
    node.before.wide--;
    return arm_is_thumb(search->subtarget) ? try_thumb_wide(&node) : try_arm(&node);
}

bool ccs__arm_find_sequence(const ccs_arm_subtarget *subtarget, struct shape shape, uint32_t value,
                            struct sequence *sequence)
{
    /* By length. Each further detour multiplies the time of a search that fails by about five. */
    static const uint8_t thumb_detours[MAX_STEPS + 1] = {0, 0, 1, 2, 2, 1, 1, 0};
    static const uint8_t arm_detours[MAX_STEPS + 1] = {0, 0, 1, 1};

    const struct search search = {subtarget, shape.keep_flags, sequence};
    const struct goal goal = {value, UINT32_MAX};
    const unsigned length = sequence->length = shape.narrow + shape.wide;
    if (length == 1)
        return load(&search, goal, shape.wide);
    const uint8_t detours = (arm_is_thumb(subtarget) ? thumb_detours : arm_detours)[length];
    return reach(&search, goal, (struct budget){(uint8_t)length, (uint8_t)shape.wide, detours});
}
