/* The parts of the SVE lowering. A register may be longer than `min_size`, so no part counts lanes
 * from a register's end unless its length is known. */
#ifndef CCS_AARCH64_SHUFFLE_SVE_H
#define CCS_AARCH64_SHUFFLE_SVE_H

#include "targets/aarch64/shuffle/lowering.h"

struct sve {
    const struct lowering *lowering;
    unsigned min_size, max_size;
    bool length_known;
    bool has_sve2, has_sve2p1;
    unsigned lane_size;          /* of the mask */
    unsigned predicate, general; /* one scratch register of each kind, or NO_REGISTER */
};

/* The lane at byte `to` of a result is the one at byte `from` of an input. */
struct route {
    uint8_t to, from;
    uint16_t input; /* wide, so that a route is copied as one word */
};

/* What a register must come to hold. Lanes with no route are free. */
struct routes {
    unsigned count;
    struct route items[CCS_MASK_MAX_SIZE];
};

/* A permute, with whatever makes its predicate or its indices.
 *   DUP, DUPQ  lane `start`
 *   EXT        from byte `start`
 *   SPLICE     `extent` bytes from byte `start` of the first operand, then the second
 *   TBL        lanes `start`, `start + extent` and so on
 *   SEL        the first operand for the routes of `selected` */
struct step {
    ccs_aarch64_shuffle_opcode opcode;
    unsigned lane_size;
    int start, extent;
    const struct routes *selected, *rejected;
};

/* sve_steps.c: what steps do. */

enum {
    NO_INPUT = 2,
    MAX_LIKELY_STEPS = 64,
    DUP_REACH = 64 /* DUP can name a lane only within this many bytes */
};

/* Whether the step serves the routes when its operands are inputs, and which those are. An operand
 * that does not matter is NO_INPUT. Not for SEL. */
bool ccs__sve_serves(const struct sve *sve, const struct step *step, const struct routes *routes,
                     unsigned inputs[2]);

/* What the step's operands must hold, and in `merged` what one register must hold to be both. False
 * if that depends on the register's length. Not for SEL. */
bool ccs__sve_undo(const struct sve *sve, const struct step *step, const struct routes *routes,
                   struct routes operands[2], struct routes *merged);

/* Lists the only steps that could serve the routes unaided, cheapest first. There is a route. */
unsigned ccs__sve_likely_steps(const struct sve *sve, const struct routes *routes,
                               struct step steps[MAX_LIKELY_STEPS]);

/* The same list, less most of those that do not serve them. */
unsigned ccs__sve_sifted_steps(const struct sve *sve, const struct routes *routes,
                               struct step steps[MAX_LIKELY_STEPS]);

/* sve_build.c: their instructions. */

/* Appends a step and returns the register of its result, which is among `free`, or NO_REGISTER.
 * `second` is NO_REGISTER if it does not matter. The `last` step prefers the destination even where
 * that takes a copy. */
unsigned ccs__sve_build(const struct sve *sve, const struct step *step, unsigned first,
                        unsigned second, uint32_t free, bool last);

/* sve_search.c, sve_gather.c and sve_lookup.c: whole sequences. */

/* Enters sequences of one step, each of whose operands is an input or a step on inputs. */
void ccs__sve_enter_steps(const struct sve *sve, const struct routes *routes,
                          struct contest *contest);

/* Builds the result from its lanes, if they all lie in its low 16 bytes and few are distinct. */
bool ccs__sve_gather(const struct sve *sve, const ccs_mask *mask);

/* Enters sequences with indices from the pool, which serve any mask. */
void ccs__sve_enter_lookups(const struct sve *sve, const ccs_mask *mask, struct contest *contest);

/* Points the general scratch register at new bytes in the pool. */
static inline bool point_at_pool(const struct sve *sve, const uint8_t *bytes, unsigned size)
{
    if (sve->general == NO_REGISTER)
        return false;
    append(sve->lowering, CCS_SVE_ADR, 1, sve->general, 0, 0)->i =
        ccs__shuffle_pool(sve->lowering, bytes, size);
    return true;
}

/* A predicate has a bit for each byte of a vector. */
struct predicate {
    uint8_t bits[CCS_MASK_MAX_SIZE / 8];
};

static inline void activate(struct predicate *predicate, unsigned byte)
{
    predicate->bits[byte / 8] |= (uint8_t)(1u << byte % 8);
}

static inline bool load_predicate(const struct sve *sve, const struct predicate *predicate)
{
    if (sve->predicate == NO_REGISTER || !point_at_pool(sve, predicate->bits, sve->max_size / 8))
        return false;
    append(sve->lowering, CCS_SVE_LDR_PREDICATE, 1, sve->predicate, sve->general, 0);
    return true;
}

/* `lanes` is 0 for all of them. */
static inline bool set_first_lanes(const struct sve *sve, unsigned lane_size, unsigned lanes)
{
    if (sve->predicate == NO_REGISTER)
        return false;
    append(sve->lowering, CCS_SVE_PTRUE, lane_size, sve->predicate, 0, 0)->i = (int16_t)lanes;
    return true;
}

#endif
