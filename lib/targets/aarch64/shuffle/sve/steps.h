/* Steps: single SVE permutes, and the lanes that they move. */
#ifndef CCS_AARCH64_SHUFFLE_SVE_STEPS_H
#define CCS_AARCH64_SHUFFLE_SVE_STEPS_H

#include "targets/aarch64/shuffle/sve/context.h"

/* The lane at byte `to` of a result is the one at byte `from` of an input. */
struct route {
    uint8_t to, from;
    uint16_t input; /* wide, so that a route is copied as one word */
};

/* What a register must come to hold. Lanes that are not listed are free. */
struct routes {
    unsigned count;
    struct route items[CCS_MASK_MAX_SIZE];
    unsigned zero_count;
    uint8_t zeros[CCS_MASK_MAX_SIZE]; /* the first byte of each lane that must be zero */
};

/* A permute, with whatever makes its predicate or its indices.
 *   DUP, DUPQ  lane `start`
 *   EXT        from byte `start`
 *   SPLICE     `extent` bytes from byte `start` of the first operand, then the second
 *   TBL        lanes `start`, `start + extent` and so on
 *   LSL, LSR   by `start` bytes
 *   AND_BYTES  keeps `extent` bytes of each lane, from byte `start` on
 *   SEL        the first operand for the routes of `selected` */
struct step {
    ccs_aarch64_shuffle_opcode opcode;
    unsigned lane_size;
    int start, extent;
    const struct routes *selected, *rejected;
};

enum { NO_INPUT = 2, MAX_LIKELY_STEPS = 112 };

/* Whether the step serves the routes when its operands are inputs, and which those are. An operand
 * that does not matter is NO_INPUT. Not for SEL. */
bool ccs__sve_serves(const struct sve *sve, const struct step *step, const struct routes *routes,
                     unsigned inputs[2]);

/* What the step's operands must hold. False
 * if that depends on the register's length, or if the step clears a lane that has a route. Not for
 * SEL. */
bool ccs__sve_undo(const struct sve *sve, const struct step *step, const struct routes *routes,
                   struct routes operands[2]);

/* How many routes, up to `limit` and counted from the first or from the last, could be the work of
 * one step. */
unsigned ccs__sve_regular_run(const struct sve *sve, const struct routes *routes, unsigned limit,
                              bool from_last);

/* Finds an AND with an immediate that clears the zeros and spares the routes. */
bool ccs__sve_find_and(const struct sve *sve, const struct routes *routes, struct step *step);

/* Lists the steps that are worth trying as the last of several, but for DUP and EXT, cheapest
 * first. There is a route. */
unsigned ccs__sve_likely_steps(const struct sve *sve, const struct routes *routes,
                               struct step steps[MAX_LIKELY_STEPS]);

/* Lists the only steps that could serve the routes unaided, cheapest first. */
unsigned ccs__sve_sifted_steps(const struct sve *sve, const struct routes *routes,
                               struct step steps[MAX_LIKELY_STEPS]);

#endif
