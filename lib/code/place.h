/* The geometry of places: what each covers, and how a move can be cut in two. */
#ifndef CCS_CODE_PLACE_H
#define CCS_CODE_PLACE_H

#include <ccstate/moves.h>

/* What a read or write covers, on one line: the bytes of the stack, and beyond them the bits of a
 * ccs_regset. Two places overlap just if their spans do. */
struct span {
    int64_t start;
    int64_t end;
};

static inline bool spans_overlap(struct span first, struct span second)
{
    return first.start < second.end && second.start < first.end;
}

static inline bool is_on_stack(ccs_place place)
{
    return place.reg.reg_class == CCS_REG_NONE;
}

static inline bool is_scalable(ccs_reg reg)
{
    return reg.reg_class == CCS_REG_SCALABLE || reg.reg_class == CCS_REG_PREDICATE;
}

/* Whether a value in it can be kept only in another of its class. */
static inline bool is_unlike_memory(ccs_reg reg)
{
    return is_scalable(reg) || reg.reg_class == CCS_REG_X87;
}

/* Whether the place exists and can hold that many bytes. */
bool ccs__place_holds(const ccs_target *target, ccs_place place, uint32_t size);

/* The place with the span of its register kept in `offset`, which a register has no use for. */
ccs_place ccs__with_span(const ccs_target *target, ccs_place place, uint32_t size);

enum { SPAN_LENGTH_LIMIT = 1 << 8 };

/* `place` is from ccs__with_span. */
static inline struct span span_of(ccs_place place, uint32_t size)
{
    if (is_on_stack(place))
        return (struct span){place.offset, (int64_t)place.offset + size};
    const int64_t start = (int64_t)INT32_MAX + place.offset / SPAN_LENGTH_LIMIT;
    return (struct span){start, start + place.offset % SPAN_LENGTH_LIMIT};
}

/* The two registers that `reg` overlays, in memory order; false if it has no such halves. */
bool ccs__register_halves(const ccs_target *target, ccs_reg reg, ccs_reg halves[2]);

/* Cuts `move` after `size` bytes, or at its middle if it has a register at either end. False if
 * it cannot be cut. The parts' places have their spans. */
bool ccs__cut_move(const ccs_target *target, const ccs_move *move, uint32_t size,
                   ccs_move parts[2]);

#endif
