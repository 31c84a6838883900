/* The NEON instructions that only move or clear bytes, with each immediate as a move of its own.
 * INS has too many forms to list. generate_neon_moves.c writes the tables. */
#ifndef CCS_AARCH64_SHUFFLE_NEON_MOVES_H
#define CCS_AARCH64_SHUFFLE_NEON_MOVES_H

#include "targets/aarch64/shuffle/neon/goal.h"

enum {
    MOVE_IS_TIED = 1 << 0,   /* the first operand is the destination */
    MOVE_IS_UNARY = 1 << 1,  /* there is no second operand */
    MOVE_CAN_HALVE = 1 << 2, /* the 64-bit form gives the same low half */
    MOVE_IS_HALF = 1 << 3,   /* this is a 64-bit form */
    MOVE_CLEARS = 1 << 4     /* only for masks with zero lanes */
};

struct move {
    union goal result; /* in terms of the operands */
    uint8_t opcode;
    uint8_t lane_size;
    uint8_t immediate;
    uint8_t traits;
};

enum { MOVE_WORDS = 3 };

/* Bit N stands for ccs__neon_moves[N]. */
struct move_set {
    uint64_t word[MOVE_WORDS];
};

/* In order of preference. */
extern const struct move ccs__neon_moves[];

enum { ANY_POSITION = 16, NO_POSITION = 17 };

/* [to][from]: the moves that fill byte `to` from byte `from` of an operand. ANY_POSITION has them
 * all, and NO_POSITION those that clear the byte. */
extern const struct move_set ccs__neon_moves_between[16][NO_POSITION + 1];

/* [N]: the moves that keep lanes of 1 << N bytes whole. */
extern const struct move_set ccs__neon_moves_of_lanes[4];

/* The moves that rearrange the low half without reading the upper. */
extern const struct move_set ccs__neon_low_moves;

extern const struct move_set ccs__neon_tied_moves, ccs__neon_unary_moves, ccs__neon_halving_moves,
    ccs__neon_clearing_moves, ccs__neon_ext_moves;

#endif
