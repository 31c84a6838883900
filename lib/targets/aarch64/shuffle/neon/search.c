/* Finds short sequences by working backward. Choosing the last instruction turns a goal into one
 * goal for each operand, which an input or a shorter sequence must then meet. Registers are chosen
 * on the way, so a copy that a destructive instruction forces is a move like any other. */
#include "targets/aarch64/shuffle/neon/search.h"
#include "targets/aarch64/shuffle/neon/moves.h"

#include <string.h>

#define ANY_REGISTER UINT32_MAX

/* What each piece of work takes from the budget. */
enum { UNDO_WORK = 4, REJECT_WORK = 1, INSERT_WORK = 5, MATCH_WORK = 4, OPERANDS_WORK = 1 };

/* How two instructions give the operands of a third. */
enum form {
    ONE_EACH,    /* one for each operand */
    TWO_FOR_ONE, /* both for one operand, the other being an input */
    TWO_FOR_BOTH /* both for a register that is all the operands */
};

struct search {
    const struct lowering *lowering;
    struct move_set moves;
    unsigned lane_size;
    int *budget; /* work left, in units of about sixty host instructions */
    enum form form;
};

struct place {
    uint32_t allowed;  /* where the value may end up */
    uint32_t writable; /* what may be overwritten on the way */
};

/* The registers of the last instruction. */
struct operands {
    unsigned result, first, second;
};

static unsigned reach(const struct search *search, const union goal *goal, struct place place,
                      unsigned length);

static unsigned input_register(const struct search *search, unsigned inputs)
{
    return search->lowering->request->inputs[inputs == SECOND_INPUT];
}

/* The register of the input that meets the goal as it stands. */
static unsigned holder(const struct search *search, const union goal *goal)
{
    const unsigned inputs = inputs_of(goal);
    if (inputs == BOTH_INPUTS || !input_meets(goal, inputs == SECOND_INPUT))
        return NO_REGISTER;
    return input_register(search, inputs);
}

static bool is_among(unsigned number, uint32_t registers)
{
    return registers & register_bit(number);
}

static unsigned append_move(const struct search *search, const struct move *move,
                            const union goal *goal, struct operands operands)
{
    const unsigned tied_n = move->traits & MOVE_IS_UNARY ? 0 : operands.second;
    const unsigned n = move->traits & MOVE_IS_TIED ? tied_n : operands.first;
    const unsigned m = move->traits & (MOVE_IS_TIED | MOVE_IS_UNARY) ? 0 : operands.second;
    ccs_aarch64_shuffle_instruction *instruction =
        append(search->lowering, (ccs_aarch64_shuffle_opcode)move->opcode, move->lane_size,
               operands.result, n, m);
    instruction->i = move->immediate;
    if (move->traits & (MOVE_IS_HALF | MOVE_CAN_HALVE))
        instruction->vector_size = move->traits & MOVE_IS_HALF ? 8 : size_needed(goal);
    return operands.result;
}

static unsigned append_insert(const struct search *search, unsigned size, unsigned to,
                              unsigned from, struct operands operands)
{
    ccs_aarch64_shuffle_instruction *instruction =
        append(search->lowering, CCS_NEON_INS, size, operands.result, operands.second, 0);
    instruction->i = (int16_t)(to >> lowest_bit(size));
    instruction->j = (int16_t)(from >> lowest_bit(size));
    return operands.result;
}

static unsigned append_zero_insert(const struct search *search, unsigned size, unsigned to,
                                   unsigned result)
{
    append(search->lowering, CCS_NEON_INS_ZERO, size, result, 0, 0)->i =
        (int16_t)(to >> lowest_bit(size));
    return result;
}

/* Removes the most preferred move from the set. NULL if it is empty. */
static const struct move *take_move(struct move_set *set)
{
    const unsigned word = set->word[0] ? 0 : set->word[1] ? 1 : 2;
    if (!set->word[word])
        return NULL;
    const unsigned index = 64 * word + lowest_bit(set->word[word]);
    set->word[word] &= set->word[word] - 1;
    return &ccs__neon_moves[index];
}

static struct move_set without(struct move_set set, struct move_set unwanted)
{
    return (struct move_set){{set.word[0] & ~unwanted.word[0], set.word[1] & ~unwanted.word[1],
                              set.word[2] & ~unwanted.word[2]}};
}

static struct move_set among(struct move_set set, struct move_set wanted)
{
    return (struct move_set){
        {set.word[0] & wanted.word[0], set.word[1] & wanted.word[1], set.word[2] & wanted.word[2]}};
}

static bool has_moves(struct move_set set)
{
    return set.word[0] | set.word[1] | set.word[2];
}

/* One instruction. */

CCS_INLINE void keep_fitting(struct move_set *set, const union goal *positions, size_t at)
{
    *set = among(*set, ccs__neon_moves_between[at][positions->byte[at]]);
}

CCS_INLINE bool keep_fitting_four(struct move_set *set, const union goal *positions, size_t at)
{
    keep_fitting(set, positions, at);
    keep_fitting(set, positions, at + 1);
    keep_fitting(set, positions, at + 2);
    keep_fitting(set, positions, at + 3);
    return has_moves(*set);
}

/* The moves that take each byte from the right position, if perhaps from the wrong input. The
 * search spends most of its time here, so it has no loop. */
static struct move_set moves_in_position(const struct search *search, const union goal *goal)
{
    *search->budget -= MATCH_WORK + (goal->half[1] != 0);
    union goal positions;
    for (unsigned i = 0; i < 2; i++)
        positions.half[i] = (goal->half[i] & EACH_BYTE(POSITION)) |
                            (~(goal->half[i] | goal->half[i] >> 1) & EACH_BYTE(ANY_POSITION)) |
                            (goal->half[i] >> 6 & EACH_BYTE(NO_POSITION - ANY_POSITION));
    struct move_set set = search->moves;
    if (keep_fitting_four(&set, &positions, 0) && keep_fitting_four(&set, &positions, 4) &&
        goal->half[1] && keep_fitting_four(&set, &positions, 8))
        keep_fitting_four(&set, &positions, 12);
    return set;
}

/* Appends the move, which is in position, if each of its operands can be an input. */
static unsigned move_inputs(const struct search *search, const struct move *move,
                            const union goal *goal, uint32_t results)
{
    *search->budget -= OPERANDS_WORK;
    uint64_t through[2] = {0, 0};
    for (unsigned i = 0; i < 2; i++) {
        const uint64_t from_first = (move->result.half[i] & EACH_BYTE(FROM_FIRST)) * BOTH_INPUTS;
        through[0] |= goal->half[i] & from_first;
        through[1] |= goal->half[i] & ~from_first;
    }
    const unsigned first = inputs_in(through[0]), second = inputs_in(through[1]);
    if (first == BOTH_INPUTS || second == BOTH_INPUTS)
        return NO_REGISTER;
    struct operands operands = {.first = input_register(search, first ? first : second),
                                .second = input_register(search, second ? second : first)};
    operands.result =
        move->traits & MOVE_IS_TIED ? operands.first : pick_register(search->lowering, results);
    return is_among(operands.result, results) ? append_move(search, move, goal, operands)
                                              : NO_REGISTER;
}

/* Bit N of the result says whether byte N of a half is misplaced. */
static unsigned gather_misplaced(uint64_t misplaced)
{
    static const union goal weights = {{1, 2, 4, 8, 16, 32, 64, 128}};
    const uint64_t nonzero = (misplaced + EACH_BYTE(0x7f)) >> 7 & EACH_BYTE(1);
    return (unsigned)((nonzero * 0xff & weights.half[0]) * EACH_BYTE(1) >> 56);
}

/* INS into `input`, whose misplaced bytes lie in the given half. */
static unsigned insert_into(const struct search *search, const union goal *goal, unsigned input,
                            unsigned half)
{
    const unsigned misplaced = gather_misplaced(misplaced_bytes(goal, half, input));
    const unsigned low = lowest_bit(misplaced);
    unsigned size = search->lane_size;
    while (misplaced >> ((low | (size - 1)) + 1))
        size *= 2;
    const unsigned within = low & (size - 1), to = 8 * half + low - within;
    if (goal->byte[to + within] == CLEARED) {
        for (unsigned i = 0; i < size; i++)
            if (goal->byte[to + i] & ~CLEARED)
                return NO_REGISTER;
        return append_zero_insert(search, size, to, search->lowering->request->inputs[input]);
    }
    const unsigned from = goal->byte[to + within] - within;
    if (from & (size - 1))
        return NO_REGISTER;
    for (unsigned i = 0; i < size; i++)
        if (goal->byte[to + i] && goal->byte[to + i] != from + i)
            return NO_REGISTER;
    const struct operands operands = {.result = search->lowering->request->inputs[input],
                                      .second = input_register(search, from / FROM_FIRST)};
    return append_insert(search, size, to, from & POSITION, operands);
}

static unsigned one_insert(const struct search *search, const union goal *goal, uint32_t results)
{
    for (unsigned input = 0; input < 2; input++) {
        if (!(results & register_bit(search->lowering->request->inputs[input])))
            continue;
        const bool low = misplaced_bytes(goal, 0, input), high = misplaced_bytes(goal, 1, input);
        const unsigned result = low != high ? insert_into(search, goal, input, high) : NO_REGISTER;
        if (result != NO_REGISTER)
            return result;
    }
    return NO_REGISTER;
}

CCS_INLINE unsigned one_move(const struct search *search, struct move_set moves,
                             const union goal *goal, uint32_t results)
{
    unsigned result = NO_REGISTER;
    for (const struct move *move; result == NO_REGISTER && (move = take_move(&moves));)
        result = move_inputs(search, move, goal, results);
    return result;
}

/* A goal with zeros, by MOVI or by the 64-bit form of a move. */
static unsigned clear_register(const struct search *search, const union goal *goal,
                               uint32_t results)
{
    if (inputs_of(goal)) {
        const union goal low = for_64_bits(goal);
        const struct move_set moves =
            among(moves_in_position(search, &low), ccs__neon_halving_moves);
        return one_move(search, moves, &low, results);
    }
    const unsigned result = pick_register(search->lowering, results);
    if (result != NO_REGISTER)
        append(search->lowering, CCS_NEON_MOVI_BYTES, 8, result, 0, 0);
    return result;
}

static unsigned one_instruction(const struct search *search, const union goal *goal,
                                uint32_t results)
{
    if (has_zeros(goal) && !inputs_in(goal->half[1]) && (goal->half[1] || !inputs_of(goal))) {
        const unsigned result = clear_register(search, goal, results);
        if (result != NO_REGISTER)
            return result;
    }
    struct move_set moves = moves_in_position(search, goal);
    if (!has_moves(moves))
        return one_insert(search, goal, results);
    if (inputs_of(goal) == BOTH_INPUTS) {
        /* Many moves fit the positions of a sparse blend, but none serves one that INS does not. */
        if (is_blend(goal))
            return one_insert(search, goal, results);
        moves = without(moves, ccs__neon_unary_moves);
    }
    const struct move_set untied = without(moves, ccs__neon_tied_moves);
    unsigned result = one_move(search, untied, goal, results);
    /* The other destructive moves are shifts, and INS is plainer. */
    if (result == NO_REGISTER)
        result = one_insert(search, goal, results);
    return result == NO_REGISTER ? one_move(search, without(moves, untied), goal, results) : result;
}

/* Whether one instruction could meet the goal in one of `results`. */
static bool is_near(const struct search *search, const union goal *goal, uint32_t results)
{
    const unsigned count = search->lowering->shuffle->instruction_count;
    const bool near = one_instruction(search, goal, results) != NO_REGISTER;
    search->lowering->shuffle->instruction_count = count;
    return near;
}

/* More instructions: the operands of the last. */

/* Its goals, and the instructions that may be spent on them. */
struct split {
    union {
        union goal goals[2];
        uint8_t bytes[CLEARED - FROM_FIRST + 1]; /* the last takes what a move clears */
    } of;
    uint32_t allowed[2];
    uint32_t writable;
    unsigned length;
};

/* One register serves as both operands. */
static bool reach_merged(const struct search *search, const struct split *split, unsigned found[2])
{
    union goal merged;
    if (!merge_goals(&split->of.goals[0], &split->of.goals[1], &merged))
        return false;
    const struct place place = {split->allowed[0], split->writable};
    found[0] = found[1] = reach(search, &merged, place, split->length);
    return found[0] != NO_REGISTER;
}

/* Operand `ready` is an input, and every instruction goes to the other. */
static bool reach_beside_input(const struct search *search, const struct split *split,
                               unsigned ready, unsigned found[2])
{
    found[ready] = holder(search, &split->of.goals[ready]);
    if (!is_among(found[ready], split->allowed[ready]))
        return false;
    const struct place place = {split->allowed[!ready],
                                split->writable & ~register_bit(found[ready])};
    found[!ready] = reach(search, &split->of.goals[!ready], place, split->length);
    return found[!ready] != NO_REGISTER;
}

/* Each operand takes one instruction, that of `early` first. */
static bool reach_each(const struct search *search, const struct split *split, unsigned early,
                       unsigned found[2])
{
    const union goal *late_goal = &split->of.goals[!early];
    const unsigned count = search->lowering->shuffle->instruction_count;
    uint32_t kept = input_registers(search->lowering, inputs_of(late_goal));
    if (split->allowed[!early] != ANY_REGISTER)
        kept |= split->allowed[!early];
    found[early] = one_instruction(search, &split->of.goals[early],
                                   split->allowed[early] & split->writable & ~kept);
    if (found[early] == NO_REGISTER)
        return false;
    found[!early] = one_instruction(
        search, late_goal, split->allowed[!early] & split->writable & ~register_bit(found[early]));
    if (found[!early] == NO_REGISTER)
        search->lowering->shuffle->instruction_count = count;
    return found[!early] != NO_REGISTER;
}

static bool reach_operands(const struct search *search, const struct split *split,
                           unsigned found[2])
{
    const bool both = !is_empty(&split->of.goals[0]) && !is_empty(&split->of.goals[1]);
    const bool any = split->length == 1;
    if (!any && search->form == ONE_EACH)
        return both && is_near(search, &split->of.goals[1], ANY_REGISTER) &&
               (reach_each(search, split, 1, found) || reach_each(search, split, 0, found));
    if (both && (any || search->form == TWO_FOR_ONE) &&
        (reach_beside_input(search, split, 0, found) ||
         reach_beside_input(search, split, 1, found)))
        return true;
    return (any || search->form == TWO_FOR_BOTH) && reach_merged(search, split, found);
}

static bool reach_last(const struct search *search, struct split *split, bool tied,
                       struct place place, struct operands *operands)
{
    const uint32_t results = place.allowed & place.writable;
    unsigned found[2];
    split->allowed[0] = tied ? results : ANY_REGISTER;
    split->allowed[1] = ANY_REGISTER;
    split->writable = place.writable;
    if (!reach_operands(search, split, found))
        return false;
    *operands = (struct operands){tied ? found[0] : pick_register(search->lowering, results),
                                  found[0], found[1]};
    return true;
}

/* False if one lane would have to hold two values. */
static bool undo_broadcast(const struct move *move, const union goal *goal, struct split *split)
{
    for (size_t at = 0; at < 16; at++) {
        uint8_t *source = &split->of.bytes[move->result.byte[at] - FROM_FIRST];
        if (*source && goal->byte[at] && *source != goal->byte[at])
            return false;
        *source |= goal->byte[at];
    }
    return true;
}

CCS_INLINE void undo_byte(const struct move *move, const union goal *goal, struct split *split,
                          size_t at)
{
    split->of.bytes[(size_t)move->result.byte[at] - FROM_FIRST] = goal->byte[at];
}

/* Sets the goals of the move's operands. False if no operands would do. */
static bool undo_move(const struct move *move, const union goal *goal, struct split *split)
{
    const uint64_t lost = (move->result.half[0] & (goal->half[0] << 1 | goal->half[0] << 2)) |
                          (move->result.half[1] & (goal->half[1] << 1 | goal->half[1] << 2));
    if (lost & EACH_BYTE(CLEARED))
        return false;
    memset(split->of.goals, 0, sizeof split->of.goals);
    if (move->opcode == CCS_NEON_DUP)
        return undo_broadcast(move, goal, split);
    const size_t size = size_needed(goal);
    for (size_t at = 0; at < size; at += 4) {
        undo_byte(move, goal, split, at);
        undo_byte(move, goal, split, at + 1);
        undo_byte(move, goal, split, at + 2);
        undo_byte(move, goal, split, at + 3);
    }
    return true;
}

static unsigned end_with_move(const struct search *search, const union goal *goal,
                              struct place place, unsigned length)
{
    struct split split = {.length = length - 1};
    struct move_set moves = search->moves;
    if (length == 3 && search->form != TWO_FOR_BOTH)
        moves = without(moves, ccs__neon_unary_moves);
    struct operands operands;
    const union goal low = for_64_bits(goal);
    for (const struct move *move; *search->budget > 0 && (move = take_move(&moves));) {
        const union goal *left = move->traits & MOVE_CAN_HALVE ? &low : goal;
        const bool undone = undo_move(move, left, &split);
        *search->budget -= undone || move->opcode == CCS_NEON_DUP ? UNDO_WORK : REJECT_WORK;
        if (undone && reach_last(search, &split, move->traits & MOVE_IS_TIED, place, &operands))
            return append_move(search, move, left, operands);
    }
    return NO_REGISTER;
}

/* The last instruction inserts the `size` bytes at byte `to`, or some lane among them. */
static unsigned end_with_insert(const struct search *search, const union goal *goal,
                                struct place place, unsigned length, unsigned size, unsigned to)
{
    struct split split = {.of.goals = {*goal}, .length = length - 1};
    union goal *rest = &split.of.goals[0], *lane = &split.of.goals[1];
    memset(&rest->byte[to], 0, size);
    /* Inserting a smaller lane would only leave more to do. */
    if (*search->budget <= 0 || memcmp(rest, goal, sizeof *goal) == 0 ||
        ((length == 2 || search->form == ONE_EACH) &&
         !is_near(search, rest, place.allowed & place.writable)))
        return NO_REGISTER;
    memcpy(lane->byte, &goal->byte[to], size);
    if (!inputs_of(lane)) {
        const unsigned result = reach(search, rest, place, length - 1);
        return result == NO_REGISTER ? result : append_zero_insert(search, size, to, result);
    }
    for (unsigned from = 0; from < 16 && !is_empty(rest) && *search->budget > 0; from += size) {
        struct operands operands;
        *search->budget -= INSERT_WORK;
        *lane = (union goal){{0}};
        memcpy(&lane->byte[from], &goal->byte[to], size);
        if (reach_last(search, &split, true, place, &operands))
            return append_insert(search, size, to, from, operands);
    }
    unsigned result = NO_REGISTER;
    for (unsigned at = to; size > search->lane_size && at < to + size && result == NO_REGISTER;
         at += size / 2)
        result = end_with_insert(search, goal, place, length, size / 2, at);
    return result;
}

static unsigned end_with_any_insert(const struct search *search, const union goal *goal,
                                    struct place place, unsigned length)
{
    const unsigned result = end_with_insert(search, goal, place, length, 8, 0);
    return result == NO_REGISTER ? end_with_insert(search, goal, place, length, 8, 8) : result;
}

static unsigned reach(const struct search *search, const union goal *goal, struct place place,
                      unsigned length)
{
    const uint32_t results = place.allowed & place.writable;
    if (!results)
        return NO_REGISTER;
    if (length == 1)
        return one_instruction(search, goal, results);
    const unsigned result = end_with_move(search, goal, place, length);
    return result == NO_REGISTER ? end_with_any_insert(search, goal, place, length) : result;
}

/* Makes `base` and from it, by `move`, `derived`. An input may be the move's other operand. */
static bool reach_derived(const struct search *search, const struct move *move, union goal base,
                          const union goal *derived, unsigned *base_register, unsigned *result)
{
    struct split split;
    *search->budget -= UNDO_WORK;
    if (!undo_move(move, derived, &split))
        return false;
    unsigned found[2];
    uint32_t writable = search->lowering->writable, kept = 0;
    for (unsigned i = 0; i < 2; i++) {
        found[i] = is_empty(&split.of.goals[i]) ? NO_REGISTER : holder(search, &split.of.goals[i]);
        if (found[i] != NO_REGISTER)
            kept |= register_bit(found[i]);
        else if (!merge_goals(&base, &split.of.goals[i], &base))
            return false;
    }
    *base_register = one_instruction(search, &base, writable & ~kept);
    if (*base_register == NO_REGISTER)
        return false;
    *result = pick_register(search->lowering, writable & ~register_bit(*base_register));
    for (unsigned i = 0; i < 2; i++)
        found[i] = found[i] == NO_REGISTER ? *base_register : found[i];
    if (*result == NO_REGISTER)
        clear_shuffle(search->lowering->shuffle);
    else
        append_move(search, move, derived, (struct operands){*result, found[0], found[1]});
    return *result != NO_REGISTER;
}

/* Three instructions, the first read by both an EXT and the last. `reach` makes only trees, and
 * no mask of four lanes needs any other move in the middle. */
static bool reach_by_sharing(const struct search *search, const union goal *goal)
{
    const struct move_set untied = without(search->moves, ccs__neon_tied_moves);
    struct move_set lasts = without(untied, ccs__neon_unary_moves);
    for (const struct move *last; *search->budget > 0 && (last = take_move(&lasts));) {
        struct split split;
        if (!undo_move(last, goal, &split))
            continue;
        const union goal *goals = split.of.goals;
        struct operands operands = {.result = search->lowering->request->destination};
        struct move_set moves = among(untied, ccs__neon_ext_moves);
        for (const struct move *move; (move = take_move(&moves));) {
            if (reach_derived(search, move, goals[0], &goals[1], &operands.first,
                              &operands.second) ||
                reach_derived(search, move, goals[1], &goals[0], &operands.second,
                              &operands.first)) {
                append_move(search, last, goal, operands);
                return true;
            }
        }
    }
    return false;
}

/* Four lanes a, b, b, c, with a and c from different inputs: no other mask needs more than a tree.
 */
static bool repeats_middle_lane(const union goal *goal, unsigned lane_size)
{
    const uint8_t *lanes = goal->byte;
    return size_needed(goal) == 4 * lane_size && lanes[lane_size] == lanes[2 * lane_size] &&
           inputs_in(lanes[0] | lanes[3 * lane_size]) == BOTH_INPUTS;
}

/* The forms come in the order that serves every mask of four lanes soonest. */
static bool reach_in_three(struct search *search, const union goal *goal, struct place place)
{
    search->form = ONE_EACH;
    if (end_with_move(search, goal, place, 3) != NO_REGISTER)
        return true;
    /* With more lanes the rest would take long, and mostly fail. */
    if (size_needed(goal) > 4 * search->lane_size)
        return end_with_any_insert(search, goal, place, 3) != NO_REGISTER;
    if (repeats_middle_lane(goal, search->lane_size) && reach_by_sharing(search, goal))
        return true;
    search->form = TWO_FOR_ONE;
    if (reach(search, goal, place, 3) != NO_REGISTER)
        return true;
    search->form = TWO_FOR_BOTH;
    return reach(search, goal, place, 3) != NO_REGISTER;
}

bool ccs__neon_search(const struct lowering *lowering, const union goal *goal, unsigned lane_size,
                      unsigned length, int *budget)
{
    struct search search = {.lowering = lowering,
                            .moves = ccs__neon_moves_of_lanes[lowest_bit(lane_size)],
                            .lane_size = lane_size,
                            .budget = budget};
    if (!has_zeros(goal))
        search.moves = without(search.moves, ccs__neon_clearing_moves);
    const unsigned destination = lowering->request->destination;
    const struct place place = {register_bit(destination), lowering->writable};
    if (length == 1)
        return holder(&search, goal) == destination ||
               one_instruction(&search, goal, place.allowed) != NO_REGISTER;
    /* With zeros there are many more moves, so they come last, where the budget may run out. */
    if (length == 2 && has_zeros(goal))
        return end_with_any_insert(&search, goal, place, 2) != NO_REGISTER ||
               end_with_move(&search, goal, place, 2) != NO_REGISTER;
    if (length == 2)
        return reach(&search, goal, place, 2) != NO_REGISTER;
    /* Three instructions rearrange four lanes of the low halves without any help from above. */
    if (lane_size == 2 && !goal->half[1] && !(goal->half[0] & EACH_BYTE(8)))
        search.moves = among(search.moves, ccs__neon_low_moves);
    return reach_in_three(&search, goal, place);
}
