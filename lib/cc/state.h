/* The CCState itself: what a call has used so far, and where its pieces are written. */
#ifndef CCS_CC_STATE_H
#define CCS_CC_STATE_H

#include <ccstate/state.h>

#include "base/compiler.h"
#include "cc/split.h"

#include <stddef.h>
#include <string.h>

/* Every family keeps its general and float registers in these words of a ccs_regset. */
enum { BANK_GENERAL, BANK_FLOAT };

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
    ccs_regset taken;  /* no longer free */
    ccs_regset unused; /* taken, but carrying nothing: skipped or shadowed */
    struct facts facts;
    uint64_t stack;
    size_t overflow;   /* the pieces of this step that found no room */
    ccs_status status; /* of the first thing to go wrong */
    uint16_t tally;    /* the family's own running count */
    bool alternate;    /* the alternate roles are in force */
    const ccs_target *target;

    /* These last only for one step. */
    ccs_piece *next; /* in the caller's array */
    ccs_piece *end;
    ccs_value *value; /* the one being placed */
    ccs_piece spare;  /* stands in for pieces that find no room */
};

/* Member by member, as compilers clear a struct of this size with a slow loop. */
CCS_INLINE void reset_state(struct state *state, const ccs_target *target,
                            ccs_convention convention, uint32_t flags)
{
    state->taken = state->unused = (ccs_regset){{0}};
    memset(&state->facts, 0, offsetof(struct state, target) - offsetof(struct state, facts));
    state->facts.convention = convention;
    state->facts.flags = flags;
    state->target = target;
}

CCS_INLINE bool is_variadic(const struct state *state)
{
    return state->facts.flags & CCS_VARIADIC;
}

CCS_INLINE enum role argument_role(const struct state *state, bool is_unnamed)
{
    return is_unnamed ? ROLE_UNNAMED : ROLE_NAMED + state->alternate;
}

CCS_INLINE enum role result_role(const struct state *state)
{
    return ROLE_RESULT + state->alternate;
}

/* `pieces` may be NULL if `capacity` is 0. */
static inline ccs_status set_output(struct state *state, ccs_piece *pieces, size_t capacity)
{
    if (!pieces && capacity)
        return CCS_ERR_INVALID;
    state->next = pieces ? pieces : &state->spare; /* C allows no arithmetic on NULL */
    state->end = state->next + capacity;
    state->overflow = 0;
    return CCS_OK;
}

/* The piece that add_piece will give. */
CCS_INLINE ccs_piece *next_piece(struct state *state)
{
    return state->next != state->end ? state->next : &state->spare;
}

CCS_INLINE ccs_piece *add_piece(struct state *state)
{
    if (CCS_LIKELY(state->next != state->end))
        return state->next++;
    state->overflow++;
    return &state->spare;
}

/* NULL if they find no room. */
CCS_INLINE ccs_piece *add_pieces(struct state *state, size_t count)
{
    ccs_piece *first = state->next;
    const size_t room = (size_t)(state->end - first);
    if (CCS_UNLIKELY(count > room)) {
        state->next = state->end;
        state->overflow += count - room;
        return NULL;
    }
    state->next += count;
    return first;
}

/* The piece that add_piece gave last. */
CCS_INLINE ccs_piece *last_piece(struct state *state)
{
    return state->overflow ? &state->spare : state->next - 1;
}

/* How many pieces have been asked for, less the capacity; it may wrap. */
static inline size_t pieces_so_far(const struct state *state)
{
    return state->overflow - (size_t)(state->end - state->next);
}

CCS_INLINE void start_value(ccs_value *value, const struct plan *plan, const ccs_piece *pieces)
{
    enum { FIRST = offsetof(ccs_value, piece_count) };
    memcpy((char *)value + FIRST, (const char *)&plan->value + FIRST, sizeof *value - FIRST);
    value->pieces = pieces;
}

/* Word by word, so that a compiler sees which words a family never uses. */
#define EACH_WORD(WORD) ((ccs_regset){{WORD(0), WORD(1), WORD(2), WORD(3)}})

CCS_INLINE ccs_regset used_registers(const struct state *state)
{
#define USED(bank) (state->taken.words[bank] & ~state->unused.words[bank])
    return EACH_WORD(USED);
}

/* Results have all registers to themselves, and leave the arguments' as they found them. */
struct set_aside {
    ccs_regset taken;
    ccs_regset unused;
    ccs_piece *next;
};

CCS_INLINE struct set_aside enter_results(struct state *state)
{
    const struct set_aside saved = {state->taken, state->unused, state->next};
    state->taken = state->unused = (ccs_regset){{0}};
    return saved;
}

CCS_INLINE void leave_results(struct state *state, const struct set_aside *saved, bool fitted,
                              ccs_regset *registers)
{
    *registers = fitted ? used_registers(state) : (ccs_regset){{0}};
    state->taken = saved->taken;
    state->unused = saved->unused;
    if (!fitted) {
        state->next = saved->next;
        state->overflow = 0;
    }
}

/* The general path of a type's argument or result; each returns the rule that placed it. A result
 * leaves its registers in `*registers`, and the state free for the arguments. */
ccs_rule ccs__place_argument(struct state *state, const struct plan *plan, ccs_value *value,
                             assign_fn *assign);
ccs_rule ccs__place_result(struct state *state, const struct plan *plan, ccs_value *value,
                           ccs_regset *registers, const struct assigners *assign);

/* The last piece holds the address of the result's buffer. */
CCS_INLINE void note_hidden_pointer(struct state *state)
{
    state->facts.hidden_result = last_piece(state)->reg;
    if (state->facts.returned_address.reg_class == CCS_REG_NONE)
        state->facts.returned_address = state->target->family->returned_address;
}

/* Places the address of the result's buffer as an argument. `pointer` may be NULL. */
ccs_rule ccs__place_hidden_pointer(struct state *state, const ccs_part *pointer, ccs_value *value,
                                   assign_fn *assign);

/* With the result's registers, these three make up a summary. */

CCS_INLINE void summarize_facts(ccs_summary *summary, const struct state *state)
{
    memcpy((char *)summary + offsetof(ccs_summary, convention), &state->facts, sizeof state->facts);
}

CCS_INLINE void summarize_named(ccs_summary *summary, const struct state *state)
{
    summary->named_stack_size = (uint32_t)state->stack;
    summary->named_registers = state->taken;
}

CCS_INLINE void summarize_arguments(ccs_summary *summary, const struct state *state)
{
    summary->stack_size = (uint32_t)state->stack;
    summary->argument_registers = used_registers(state);
    enum { REST = offsetof(ccs_summary, vector_count_register) };
    memset((char *)summary + REST, 0, sizeof *summary - REST);
}

CCS_INLINE ccs_status outcome(const struct state *state)
{
    if (CCS_UNLIKELY(state->status != CCS_OK))
        return state->status;
    if (CCS_UNLIKELY(state->stack >= STACK_LIMIT))
        return CCS_ERR_TOO_LARGE;
    return CCS_UNLIKELY(state->overflow) ? CCS_ERR_NO_ROOM : CCS_OK;
}

/* Also fills the stack, so that one test finds every failure but a lack of room. */
static inline ccs_rule refuse(struct state *state, ccs_status status)
{
    state->stack = STACK_LIMIT;
    if (state->status == CCS_OK)
        state->status = status;
    return RULE_NONE;
}

#endif
