/* The CCState itself: what a call has used so far, and where its pieces are written. */
#ifndef CCS_CC_STATE_H
#define CCS_CC_STATE_H

#include <ccstate/state.h>

#include "cc/family.h"
#include "cc/plan.h"
#include "cc/rules.h"

/* Every family keeps its general and float registers in these words of a ccs_regset. */
enum { BANK_GENERAL, BANK_FLOAT, FIRST_FAMILY_BANK };

enum { KNOWN_CALL_FLAGS = CCS_VARIADIC | CCS_METHOD };

/* As they lie in a ccs_summary, so that one copy serves. */
struct facts {
    ccs_convention convention;
    uint32_t flags;
    ccs_reg hidden_result;
    ccs_reg returned_address;
    ccs_reg callee_address;
};

_Static_assert(sizeof(struct facts) ==
                   offsetof(ccs_summary, argument_registers) - offsetof(ccs_summary, convention),
               "the facts must lie as in a summary");

struct state {
    /* What a step changes. */
    ccs_regset taken;  /* no longer free */
    ccs_regset unused; /* taken, but carrying nothing: skipped or shadowed */
    struct facts facts;
    uint64_t stack;
    uint32_t family_state;
    uint8_t status;          /* a ccs_status: the first thing to go wrong */
    uint8_t convention;      /* an index, which picks the plans of types */
    uint8_t log_stack_align; /* of an argument that needs more than the usual alignment, or 0 */

    /* What lasts only for one step. */
    size_t overflow;  /* the pieces that found no room */
    ccs_value *value; /* the one being placed */
    ccs_piece *next;  /* in the caller's array */
    ccs_piece *end;

    const ccs_target *target;
    const struct abi *abi;
    ccs_piece spare; /* stands in for pieces that find no room */
};

/* Member by member, as compilers clear a struct of this size with a slow loop. */
static inline void reset_state(struct state *state, const ccs_target *target, const struct abi *abi,
                               ccs_convention convention, uint32_t flags)
{
    state->taken = state->unused = (ccs_regset){{0}};
    memset(&state->facts, 0, offsetof(struct state, value) - offsetof(struct state, facts));
    state->facts.convention = convention;
    state->facts.flags = flags;
    state->target = target;
    state->abi = abi;
}

static inline bool is_variadic(const struct state *state)
{
    return state->facts.flags & CCS_VARIADIC;
}

/* Microsoft's C++ ABI puts `this` before the address of the result's buffer. */
static inline bool has_this_first(const struct state *state)
{
    return (state->facts.flags & CCS_METHOD) && state->target->model.microsoft_classes;
}

static inline const struct plan *argument_plan(const struct state *state, const ccs_type *type,
                                               bool is_unnamed)
{
    return type->plans[plan_index(state->convention, is_unnamed ? USE_UNNAMED : USE_NAMED)];
}

static inline const struct plan *result_plan(const struct state *state, const ccs_type *type)
{
    const bool is_method = state->facts.flags & CCS_METHOD;
    return type->plans[plan_index(state->convention, is_method ? USE_METHOD_RESULT : USE_RESULT)];
}

/* `pieces` may be NULL if `capacity` is 0. */
static inline ccs_status set_output(struct state *state, ccs_piece *pieces, size_t capacity)
{
    if (CCS_UNLIKELY(!pieces)) {
        if (capacity)
            return CCS_ERR_INVALID;
        pieces = &state->spare; /* C allows no arithmetic on NULL */
    }
    state->next = pieces;
    state->end = pieces + capacity;
    return CCS_OK;
}

/* Makes `value`, a copy of `start`, the one that pieces are added to. */
static inline void start_value(struct state *state, ccs_value *value, const ccs_value *start)
{
    enum { FIRST = offsetof(ccs_value, piece_count) };
    value->pieces = state->next;
    memcpy((char *)value + FIRST, (const char *)start + FIRST, sizeof *value - FIRST);
    state->value = value;
}

static inline ccs_piece *add_piece(struct state *state)
{
    ccs_piece *piece = &state->spare;
    if (CCS_LIKELY(state->next != state->end))
        piece = state->next++;
    else
        state->overflow++;
    state->value->piece_count++;
    return piece;
}

/* The piece that add_piece gave last. */
static inline ccs_piece *last_piece(struct state *state)
{
    return state->overflow ? &state->spare : state->next - 1;
}

static inline ccs_regset used_registers(const struct state *state)
{
    const uint64_t *taken = state->taken.words, *unused = state->unused.words;
    return (ccs_regset){{taken[0] & ~unused[0], taken[1] & ~unused[1], taken[2] & ~unused[2],
                         taken[3] & ~unused[3]}};
}

static inline ccs_status outcome(const struct state *state)
{
    if (CCS_UNLIKELY(state->stack >= STACK_LIMIT))
        return state->status ? (ccs_status)state->status : CCS_ERR_TOO_LARGE;
    return CCS_UNLIKELY(state->overflow) ? CCS_ERR_NO_ROOM : CCS_OK;
}

/* Also fills the stack, so that one test finds every failure but a lack of room. */
static inline ccs_rule refuse(struct state *state, ccs_status status)
{
    state->stack = STACK_LIMIT;
    if (state->status == CCS_OK)
        state->status = (uint8_t)status;
    return RULE_NONE;
}

#endif
