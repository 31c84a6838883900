/* Sequences in which a constant steers the bytes: AND, the bitwise selects, TBL and TBX. */
#include "targets/aarch64/shuffle/neon/lookup.h"

enum { ANY_BYTE = -1, OUT_OF_TABLE = 0xff };

struct constant {
    int byte[16];
    unsigned size; /* the bytes after this are ANY_BYTE */
};

/* Folds the constant into one lane of `period` bytes, if it repeats so. */
static bool fold(const struct constant *constant, unsigned period, int lane[8])
{
    for (unsigned i = 0; i < period; i++)
        lane[i] = ANY_BYTE;
    for (unsigned at = 0; at < constant->size; at++) {
        const int value = constant->byte[at];
        if (value == ANY_BYTE)
            continue;
        if (lane[at % period] != ANY_BYTE && lane[at % period] != value)
            return false;
        lane[at % period] = value;
    }
    return true;
}

/* MOVI makes lanes of up to 4 bytes in which only one byte is not 0. */
static bool move_shifted_byte(const struct lowering *lowering, const struct constant *constant,
                              unsigned lane_size, unsigned d)
{
    int lane[8];
    if (!fold(constant, lane_size, lane))
        return false;
    unsigned set = 0, at = 0;
    for (unsigned i = 0; i < lane_size; i++) {
        if (lane[i] > 0) {
            set++;
            at = i;
        }
    }
    if (set > 1)
        return false;
    ccs_aarch64_shuffle_instruction *movi = append(lowering, CCS_NEON_MOVI, lane_size, d, 0, 0);
    movi->i = (int16_t)(set ? lane[at] : 0);
    movi->j = (int16_t)(8 * at);
    return true;
}

/* It also makes lanes of 8 bytes that are each 0 or 0xff. */
static bool move_byte_mask(const struct lowering *lowering, const struct constant *constant,
                           unsigned d)
{
    int lane[8], bits = 0;
    if (!fold(constant, 8, lane))
        return false;
    for (unsigned i = 0; i < 8; i++) {
        if (lane[i] > 0 && lane[i] != 0xff)
            return false;
        bits |= (lane[i] == 0xff) << i;
    }
    append(lowering, CCS_NEON_MOVI_BYTES, 8, d, 0, 0)->i = (int16_t)bits;
    return true;
}

static void make_constant(const struct lowering *lowering, const struct constant *constant,
                          unsigned d)
{
    for (unsigned lane_size = 1; lane_size <= 4; lane_size *= 2)
        if (move_shifted_byte(lowering, constant, lane_size, d))
            return;
    if (move_byte_mask(lowering, constant, d))
        return;
    uint8_t bytes[16];
    for (unsigned at = 0; at < constant->size; at++)
        bytes[at] = (uint8_t)constant->byte[at];
    ccs__shuffle_load(lowering, d, bytes, constant->size);
}

/* What the constant holds for the bytes that come from one input. */
struct steering {
    bool adds_position;
    int value;
};

static const struct steering unused = {false, ANY_BYTE}, ones = {false, 0xff}, zeros = {false, 0},
                             outside = {false, OUT_OF_TABLE};

static struct steering table_at(int offset)
{
    return (struct steering){true, offset};
}

/* Puts a constant in a register among `choices`, and returns that. `own` steers the bytes of
 * `input`, `other` those of the other input and `cleared` the zeros. */
static unsigned steer(const struct lowering *lowering, const union goal *goal, unsigned input,
                      struct steering own, struct steering other, struct steering cleared,
                      uint32_t choices)
{
    struct constant constant = {.size = 0};
    for (unsigned at = 0; at < 16; at++) {
        const uint8_t wanted = goal->byte[at];
        const struct steering by = !wanted                        ? unused
                                   : wanted == CLEARED            ? cleared
                                   : wanted & FROM_FIRST << input ? own
                                                                  : other;
        constant.byte[at] = by.value + (by.adds_position ? wanted & POSITION : 0);
        if (constant.byte[at] != ANY_BYTE)
            constant.size = at + 1;
    }
    const unsigned number = pick_register(lowering, choices & lowering->writable);
    if (number != NO_REGISTER)
        make_constant(lowering, &constant, number);
    return number;
}

/* Appends an instruction on bytes, unless its constant found no register. */
static bool apply(const struct lowering *lowering, const union goal *goal,
                  ccs_aarch64_shuffle_opcode opcode, unsigned n, unsigned m)
{
    if (m == NO_REGISTER)
        return false;
    append(lowering, opcode, 1, lowering->request->destination, n, m)->vector_size =
        size_needed(goal);
    return true;
}

/* Whether the bytes that come from `input` keep their positions. */
static bool stays_in_place(const union goal *goal, unsigned input)
{
    for (unsigned at = 0; at < 16; at++)
        if (goal->byte[at] & FROM_FIRST << input && (goal->byte[at] & POSITION) != at)
            return false;
    return true;
}

static bool select_bytes(const struct lowering *lowering, const union goal *goal)
{
    if (!is_blend(goal))
        return false;
    const unsigned *inputs = lowering->request->inputs;
    const unsigned selector =
        steer(lowering, goal, 0, ones, zeros, unused, ~input_registers(lowering, BOTH_INPUTS));
    if (lowering->request->destination == inputs[0])
        return apply(lowering, goal, CCS_NEON_BIF, inputs[1], selector);
    if (lowering->request->destination == inputs[1])
        return apply(lowering, goal, CCS_NEON_BIT, inputs[0], selector);
    return apply(lowering, goal, CCS_NEON_BSL, inputs[0], inputs[1]);
}

static bool clear_bytes(const struct lowering *lowering, const union goal *goal, unsigned input)
{
    const unsigned source = lowering->request->inputs[input];
    return has_zeros(goal) && stays_in_place(goal, input) &&
           apply(lowering, goal, CCS_NEON_AND, source,
                 steer(lowering, goal, input, ones, unused, zeros, ~register_bit(source)));
}

/* TBL for the bytes of one input, sparing the registers in `live`. */
static bool look_up(const struct lowering *lowering, const union goal *goal, unsigned input,
                    uint32_t live)
{
    const unsigned table = lowering->request->inputs[input];
    return apply(lowering, goal, CCS_NEON_TBL, table,
                 steer(lowering, goal, input, table_at(0), unused, outside, ~live));
}

/* Puts the bytes of `late` among those of the other input, once they are in the destination. */
static bool look_up_in_turn(const struct lowering *lowering, const union goal *goal, unsigned late)
{
    const ccs_aarch64_shuffle_request *request = lowering->request;
    const unsigned table = request->inputs[late];
    if (request->destination == table)
        return false;
    const bool ready = request->destination == request->inputs[!late] &&
                       stays_in_place(goal, !late) && !has_zeros(goal);
    if (!ready && !look_up(lowering, goal, !late, input_registers(lowering, BOTH_INPUTS)))
        return false;
    const uint32_t live = register_bit(table) | register_bit(request->destination);
    return apply(lowering, goal, CCS_NEON_TBX, table,
                 steer(lowering, goal, late, table_at(0), outside, outside, ~live));
}

/* A register from which on a pair can hold `low` and `high` with the fewest copies. */
static unsigned place_pair(const struct lowering *lowering, unsigned low, unsigned high)
{
    if (next_register(low) == high)
        return low;
    const uint32_t idle = lowering->writable & ~input_registers(lowering, BOTH_INPUTS);
    const unsigned before_high = (high + 31) % 32;
    if (idle & register_bit(next_register(low)))
        return low;
    if (idle & register_bit(before_high))
        return before_high;
    return pick_register(lowering, idle & (idle >> 1 | idle << 31));
}

/* One TBL on consecutive registers, with input `low` in the first. */
static bool look_up_in_pair(const struct lowering *lowering, const union goal *goal, unsigned low)
{
    const unsigned *inputs = lowering->request->inputs;
    const unsigned pair = place_pair(lowering, inputs[low], inputs[!low]);
    if (pair == NO_REGISTER)
        return false;
    if (pair != inputs[low])
        append(lowering, CCS_NEON_MOV, 1, pair, inputs[low], 0);
    if (next_register(pair) != inputs[!low])
        append(lowering, CCS_NEON_MOV, 1, next_register(pair), inputs[!low], 0);
    const uint32_t live = register_bit(pair) | register_bit(next_register(pair));
    return apply(lowering, goal, CCS_NEON_TBL_PAIR, pair,
                 steer(lowering, goal, low, table_at(0), table_at(16), outside, ~live));
}

/* If only the low halves are read, they fit in one register. */
static bool look_up_in_halves(const struct lowering *lowering, const union goal *goal)
{
    if ((goal->half[0] | goal->half[1]) & EACH_BYTE(8))
        return false;
    const unsigned *inputs = lowering->request->inputs, table = lowering->request->destination;
    append(lowering, CCS_NEON_ZIP1, 8, table, inputs[0], inputs[1]);
    return apply(lowering, goal, CCS_NEON_TBL, table,
                 steer(lowering, goal, 0, table_at(0), table_at(8), outside, ~register_bit(table)));
}

void ccs__neon_enter_lookups(const struct lowering *lowering, const union goal *goal,
                             struct contest *contest)
{
    const unsigned inputs = inputs_of(goal);
    if (inputs != BOTH_INPUTS) {
        const uint32_t live = input_registers(lowering, inputs);
        ccs__shuffle_enter(lowering, contest, clear_bytes(lowering, goal, inputs == SECOND_INPUT));
        ccs__shuffle_enter(lowering, contest,
                           look_up(lowering, goal, inputs == SECOND_INPUT, live));
        return;
    }
    /* At equal cost the earlier stays, so those that run faster come first. */
    ccs__shuffle_enter(lowering, contest, select_bytes(lowering, goal));
    ccs__shuffle_enter(lowering, contest, look_up_in_halves(lowering, goal));
    for (unsigned input = 0; input < 2; input++) {
        ccs__shuffle_enter(lowering, contest, look_up_in_turn(lowering, goal, input));
        ccs__shuffle_enter(lowering, contest, look_up_in_pair(lowering, goal, input));
    }
}
