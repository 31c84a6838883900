/* The geometry of places: which overlap, and how a move can be cut in two. */
#ifndef CCS_CODE_PLACE_H
#define CCS_CODE_PLACE_H

#include <ccstate/moves.h>

/* A place and the number of bytes that are read or written there. */
struct span {
    ccs_place place;
    uint32_t size;
};

static inline struct span source_of(const ccs_move *move)
{
    return (struct span){move->from, move->size};
}

static inline struct span destination_of(const ccs_move *move)
{
    return (struct span){move->to, move->size};
}

static inline bool is_on_stack(ccs_place place)
{
    return place.reg.reg_class == CCS_REG_NONE;
}

static inline bool is_scalable(ccs_reg reg)
{
    return reg.reg_class == CCS_REG_SCALABLE || reg.reg_class == CCS_REG_PREDICATE;
}

/* Whether the place exists and can hold that many bytes. */
bool ccs__span_is_valid(const ccs_target *target, struct span span);

bool ccs__spans_overlap(const ccs_target *target, struct span first, struct span second);

/* The two registers that `reg` overlays, in memory order; false if it has no such halves. */
bool ccs__register_halves(const ccs_target *target, ccs_reg reg, ccs_reg halves[2]);

/* Cuts `move` after `size` bytes, or at its middle if it has a register at either end. False if
 * it cannot be cut. */
bool ccs__cut_move(const ccs_target *target, const ccs_move *move, uint32_t size,
                   ccs_move parts[2]);

#endif
