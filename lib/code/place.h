/* The geometry of places: what each covers, and how a move can be cut in two. */
#ifndef CCS_CODE_PLACE_H
#define CCS_CODE_PLACE_H

#include <ccstate/moves.h>

/* What a read or write covers, on one line: the bytes of the stack, and beyond them UNIT_SPAN for
 * each bit of a ccs_regset. */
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

/* A place "with its span" has these three in the `offset` of a register, a byte each from the top:
 * the first bit of a ccs_regset that it covers, their count, and its own offset. */
ccs_place ccs__with_span(const ccs_target *target, ccs_place place, uint32_t size);

enum { UNIT_SPAN = 64 }; /* the bytes of the widest register */

/* The rest take a place with its span. */

static inline uint32_t first_unit(ccs_place place)
{
    return (uint32_t)place.offset >> 16;
}

static inline uint32_t unit_count(ccs_place place)
{
    return (uint32_t)place.offset >> 8 & 0xff;
}

static inline ccs_place without_span(ccs_place place)
{
    return (ccs_place){.reg = place.reg,
                       .offset = is_on_stack(place) ? place.offset : place.offset & 0xff};
}

static inline int64_t register_start(ccs_place place)
{
    return (int64_t)INT32_MAX + (int64_t)UNIT_SPAN * first_unit(place);
}

static inline struct span written_span(ccs_place place, uint32_t size)
{
    if (is_on_stack(place))
        return (struct span){place.offset, (int64_t)place.offset + size};
    const int64_t base = register_start(place), start = base + without_span(place).offset;
    const int64_t units = unit_count(place);
    return (struct span){start, units > 1 ? base + UNIT_SPAN * units : start + size};
}

/* It reaches down to a register's low end, since a write there destroys all of the register. */
static inline struct span read_span(ccs_place place, uint32_t size)
{
    const struct span span = written_span(place, size);
    return is_on_stack(place) ? span : (struct span){register_start(place), span.end};
}

/* The two registers that `reg` overlays, in memory order; false if it has no such halves. */
bool ccs__register_halves(const ccs_target *target, ccs_reg reg, ccs_reg halves[2]);

/* Cuts `move` after `size` bytes, or at its middle if it has a register at either end. False if
 * it cannot be cut. The parts' places have their spans. */
bool ccs__cut_move(const ccs_target *target, const ccs_move *move, uint32_t size,
                   ccs_move parts[2]);

#endif
