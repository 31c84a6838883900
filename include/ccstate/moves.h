/* Parallel moves: from where values are to where a call wants them, one step at a time. */
#ifndef CCSTATE_MOVES_H
#define CCSTATE_MOVES_H

#include "register.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ccs_place {
    ccs_reg reg; /* class CCS_REG_NONE: the place is on the stack */

    /* On the stack, from one base that all the moves share. In a general or float register, in
     * bytes from its low end, as a piece's `shift` / 8. In any other register, 0. */
    int32_t offset;
    uint32_t reserved; /* must be 0 */
} ccs_place;

/* Copies `size` bytes, which a general or float register holds as one number. Writing them at its
 * offset 0 leaves the rest of it undefined, as a load does. Writing them higher up keeps the rest,
 * as mthc1, pinsrq or bfi does, and always comes after any write at 0. A register of any other
 * class moves whole, and a scalable one only to another of its class. */
typedef struct ccs_move {
    ccs_place to;
    ccs_place from;
    uint32_t size;
    uint32_t tag;      /* yours: it passes into each step that serves this move */
    uint64_t reserved; /* must be 0 */
} ccs_move;

/* Writes steps that, taken in order, do what `moves` would if all read before any wrote. Places
 * may overlap in part, as ARM's s, d and q registers do, but no two destinations may. It never
 * allocates, and its time is near linear in the number of steps.
 *
 * A cycle goes through one of the `scratch` registers, less those that a move names. Where none
 * is wide enough, or cycles interlock, moves are cut: q into d, d into s, and stack blocks
 * anywhere. CCS_ERR_NO_REGISTER if even that fails: see ccs_order_moves(3) for what is enough.
 *
 * A step from stack to stack is a memmove, for which the backend uses a register that is in
 * neither `moves` nor `scratch`.
 *
 * `steps` is also the working space, and may not overlap `moves`. Twice `count` is enough unless
 * a move is cut. After CCS_ERR_NO_ROOM, `*step_count` is a capacity that is sure to do. */
CCS_API ccs_status ccs_order_moves(const ccs_target *target, const ccs_move *moves, size_t count,
                                   const ccs_reg *scratch, size_t scratch_count, ccs_move *steps,
                                   size_t step_capacity, size_t *step_count);

#ifdef __cplusplus
}
#endif

#endif
