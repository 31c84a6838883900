/* The CCState: a call placed one value at a time, from types or from parts. */
#ifndef CCSTATE_STATE_H
#define CCSTATE_STATE_H

#include "part.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The caller owns it. Copy it by assignment to try something out; there is nothing to free. A
 * step that fails leaves it as it was. */
typedef union ccs_state {
    unsigned char opaque[384];
    uint64_t align_integer;
    void *align_pointer;
} ccs_state;

/* Places one group of parts, through the functions at the end of this header. For results,
 * CCS_ERR_NO_REGISTER asks for a hidden result pointer. */
typedef ccs_status ccs_assign_fn(ccs_state *state, const ccs_part *group, size_t count,
                                 void *context);

typedef struct ccs_state_options {
    uint32_t flags; /* CCS_VARIADIC */
    ccs_convention convention;
    ccs_assign_fn *assign_argument; /* a private convention; NULL for the target's */
    ccs_assign_fn *assign_result;
    void *context;
    uint64_t reserved[4];
} ccs_state_options;

/* `options` may be NULL, and is not kept. */
CCS_API ccs_status ccs_state_init(ccs_state *state, const ccs_target *target,
                                  const ccs_state_options *options);

/* The steps. The result comes first, as it may take an argument register; leave it out if it is
 * void. `flags` is 0 or CCS_UNNAMED. After CCS_ERR_NO_ROOM each value's `piece_count` says what
 * it needs. */
CCS_API ccs_status ccs_state_result(ccs_state *state, const ccs_type *type, ccs_value *value,
                                    ccs_piece *pieces, size_t piece_capacity);
CCS_API ccs_status ccs_state_argument(ccs_state *state, const ccs_type *type, uint32_t flags,
                                      ccs_value *value, ccs_piece *pieces, size_t piece_capacity);

/* The same steps for values that have been split and pre-analysed; `values` has room for `count`.
 * Results go all in registers, or else each is CCS_PASS_INDIRECT with the same hidden pointer,
 * to a buffer that the backend lays out. Pinned registers are set aside before the rest of the
 * list is placed. */
CCS_API ccs_status ccs_state_lowered_results(ccs_state *state, const ccs_lowered *lowered,
                                             size_t count, ccs_value *values, ccs_piece *pieces,
                                             size_t piece_capacity);
CCS_API ccs_status ccs_state_lowered_arguments(ccs_state *state, const ccs_lowered *lowered,
                                               size_t count, ccs_value *values, ccs_piece *pieces,
                                               size_t piece_capacity);

/* The call so far. */
CCS_API ccs_status ccs_state_summary(const ccs_state *state, ccs_summary *summary);

/* The class of one type: the parts that the state's convention cuts it into, before pre-analysis
 * and whatever registers are left. No parts, or one of size 0, means that nothing travels, and
 * CCS_PART_ADDRESS that an address does. `lowered->parts` is set to `parts`; after
 * CCS_ERR_NO_ROOM `lowered->part_count` says how many are needed. */
CCS_API ccs_status ccs_split(const ccs_state *state, ccs_form form, const ccs_type *type,
                             uint32_t flags, ccs_lowered *lowered, ccs_part *parts,
                             size_t part_capacity);

/* Allocation, for assign functions and for setting registers or stack aside between steps. */

/* Whether any of the register has been used, skipped or shadowed. */
CCS_API bool ccs_state_is_allocated(const ccs_state *state, ccs_reg reg);

/* Takes the first free register of `list`, and the one at the same index of `shadows`, which may
 * be NULL. CCS_ERR_NO_REGISTER if none is free. */
CCS_API ccs_status ccs_state_allocate_register(ccs_state *state, const ccs_reg *list,
                                               const ccs_reg *shadows, size_t length, ccs_reg *reg);

/* Takes the first `count` free registers in a row of `list`, from index `*first`; or none. */
CCS_API ccs_status ccs_state_allocate_block(ccs_state *state, const ccs_reg *list, size_t length,
                                            size_t count, size_t *first);

CCS_API ccs_status ccs_state_allocate_stack(ccs_state *state, uint32_t size, uint32_t align,
                                            uint32_t *offset);

/* Only inside an assign function; CCS_ERR_ORDER elsewhere. */

/* Adds a piece for the part, at bit 0 of the register. */
CCS_API ccs_status ccs_state_place_in_register(ccs_state *state, const ccs_part *part, ccs_reg reg);

/* Adds a piece for the part in this slot: at its end for a big-endian integer, else its start. */
CCS_API ccs_status ccs_state_place_on_stack(ccs_state *state, const ccs_part *part,
                                            uint32_t slot_offset, uint32_t slot_size);

/* Places the group as the target's own convention does. */
CCS_API ccs_status ccs_state_place_by_default(ccs_state *state, const ccs_part *group,
                                              size_t count);

#ifdef __cplusplus
}
#endif

#endif
