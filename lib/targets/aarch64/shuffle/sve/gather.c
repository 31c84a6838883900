/* Gathers a result from its lanes: DUP brings each to the bottom of a register, and ZIP1 joins them
 * in pairs, then in fours and so on. This needs neither a pool nor a predicate, and is the shortest
 * way for some masks with few distinct lanes. */
#include "targets/aarch64/shuffle/sve/gather.h"

/* A lookup costs less than any more, and ZIP1 joins nothing wider. */
enum { MAX_PIECES = 8, MAX_JOINED_SIZE = 16 };

/* Lanes of the mask, from `start`, that lie at the bottom of a register. */
struct piece {
    unsigned start, count, holder;
};

struct gathering {
    const struct sve *sve;
    const ccs_mask *mask;
    uint32_t idle;
    unsigned piece_count;
    struct piece pieces[MAX_PIECES];
};

/* The first defined lane of the piece, counted from its start, or its count if there is none. */
static unsigned first_defined(const ccs_mask *mask, struct piece piece)
{
    unsigned lane = 0;
    while (lane < piece.count && mask->lanes[piece.start + lane] == CCS_LANE_UNDEFINED)
        lane++;
    return lane;
}

/* The element from which the piece is an aligned run of an input, or -1. */
static int start_of_run(const ccs_mask *mask, struct piece piece)
{
    const int *lanes = mask->lanes + piece.start;
    const int first = (int)first_defined(mask, piece), element = lanes[first] - first;
    for (int lane = first; lane < (int)piece.count; lane++)
        if (lanes[lane] != CCS_LANE_UNDEFINED && lanes[lane] != element + lane)
            return -1;
    return (element & ((int)piece.count - 1)) == 0 ? element : -1;
}

static bool contains(const ccs_mask *mask, struct piece made, struct piece wanted)
{
    for (unsigned lane = 0; lane < wanted.count; lane++) {
        const int element = mask->lanes[wanted.start + lane];
        if (element != CCS_LANE_UNDEFINED &&
            (lane >= made.count || element != mask->lanes[made.start + lane]))
            return false;
    }
    return true;
}

/* Appends the instruction that completes a piece, in a register of its own unless it is the last.
 */
static unsigned complete(struct gathering *gathering, struct piece piece, bool last,
                         ccs_aarch64_shuffle_instruction instruction)
{
    const struct lowering *lowering = gathering->sve->lowering;
    piece.holder = last ? lowering->request->destination : pick_register(lowering, gathering->idle);
    if (piece.holder == NO_REGISTER || gathering->piece_count == MAX_PIECES)
        return NO_REGISTER;
    gathering->idle &= ~register_bit(piece.holder);
    gathering->pieces[gathering->piece_count++] = piece;
    append(lowering, instruction.opcode, instruction.lane_size, piece.holder, instruction.n,
           instruction.m)
        ->i = instruction.i;
    return piece.holder;
}

/* Returns the register that holds the piece, of which some lane is defined. */
static unsigned gather(struct gathering *gathering, struct piece piece, bool last)
{
    const ccs_mask *mask = gathering->mask;
    const unsigned half = piece.count / 2, size = piece.count * mask->lane_size;
    const struct piece low = {piece.start, half, 0}, high = {piece.start + half, half, 0};
    if (half && first_defined(mask, high) == half)
        return gather(gathering, low, last);
    if (size > MAX_JOINED_SIZE)
        return NO_REGISTER;
    for (unsigned i = 0; i < gathering->piece_count; i++)
        if (contains(mask, gathering->pieces[i], piece))
            return gathering->pieces[i].holder;

    const int element = start_of_run(mask, piece);
    if (element >= 0) {
        const unsigned lane = (unsigned)element % mask->lane_count;
        const unsigned input =
            gathering->sve->lowering->request->inputs[(unsigned)element / mask->lane_count];
        if (lane == 0)
            return input;
        const ccs_aarch64_shuffle_instruction dup = {
            .opcode = CCS_SVE_DUP,
            .lane_size = (uint8_t)size,
            .n = (uint8_t)input,
            .i = (int16_t)(lane >> lowest_bit(piece.count))};
        return lane * mask->lane_size < DUP_REACH ? complete(gathering, piece, last, dup)
                                                  : NO_REGISTER;
    }
    const unsigned second = gather(gathering, high, false);
    const unsigned first = first_defined(mask, low) < half ? gather(gathering, low, false) : second;
    const ccs_aarch64_shuffle_instruction zip = {.opcode = CCS_SVE_ZIP1,
                                                 .lane_size = (uint8_t)(size / 2),
                                                 .n = (uint8_t)first,
                                                 .m = (uint8_t)second};
    return first == NO_REGISTER || second == NO_REGISTER ? NO_REGISTER
                                                         : complete(gathering, piece, last, zip);
}

bool ccs__sve_gather(const struct sve *sve, const ccs_mask *mask)
{
    const struct lowering *lowering = sve->lowering;
    struct gathering gathering = {.sve = sve,
                                  .mask = mask,
                                  .idle =
                                      lowering->writable & ~input_registers(lowering, BOTH_INPUTS)};
    const struct piece whole = {0, mask->lane_count, 0};
    return gather(&gathering, whole, true) == lowering->request->destination;
}
