/* The CCState itself, and the moves that every family's assign functions are made of. */
#ifndef CCS_CC_STATE_H
#define CCS_CC_STATE_H

#include <ccstate/state.h>

#include "base/compiler.h"
#include "cc/split.h"

#include <stddef.h>
#include <string.h>

/* Every family keeps its general and float registers in these words of a ccs_regset. */
enum { BANK_GENERAL, BANK_FLOAT, BANK_COUNT = COUNT_OF(((ccs_regset *)0)->words) };

/* The start of a ccs_summary: what is known of the call as a whole. */
struct call_facts {
    ccs_convention convention;
    uint32_t flags;
    ccs_reg hidden_result;
    ccs_reg returned_address;
    ccs_reg callee_address;
};

struct state {
    ccs_regset taken;  /* no longer free */
    ccs_regset unused; /* taken, but carrying nothing: skipped or shadowed */
    uint64_t stack;
    uint64_t tally;    /* the family's own running count */
    size_t overflow;   /* pieces that found no room */
    ccs_status status; /* of the first thing to go wrong */
    bool alternate;    /* the alternate roles are in force */
    struct call_facts call;
    const ccs_target *target;

    ccs_piece *next; /* in the caller's array */
    ccs_piece *end;
    ccs_value *value; /* the one being placed */
    ccs_piece spare;  /* stands in for pieces that find no room */
};

/* `pieces` may be NULL if `capacity` is 0. */
CCS_INLINE ccs_status set_output(struct state *state, ccs_piece *pieces, size_t capacity)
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

CCS_INLINE void start_state(struct state *state, const ccs_target *target,
                            ccs_convention convention, uint32_t flags)
{
    memset(state, 0, offsetof(struct state, target));
    state->target = target;
    state->call.convention = convention;
    state->call.flags = flags;
}

static inline bool is_variadic(const struct state *state)
{
    return state->call.flags & CCS_VARIADIC;
}

static inline ccs_reg make_reg(ccs_reg_class reg_class, unsigned number)
{
    return (ccs_reg){(uint8_t)reg_class, (uint8_t)number};
}

/* `count` bits from bit `first`; together they are under 64. */
static inline uint64_t bit_run(unsigned first, unsigned count)
{
    return ((UINT64_C(1) << count) - 1) << first;
}

static inline uint64_t free_among(const struct state *state, unsigned bank, uint64_t candidates)
{
    return candidates & ~state->taken.words[bank];
}

/* Takes whichever of these are still free, to carry nothing. */
static inline void skip_registers(struct state *state, unsigned bank, uint64_t registers)
{
    state->unused.words[bank] |= free_among(state, bank, registers);
    state->taken.words[bank] |= registers;
}

/* The first of `count` free registers in a row that starts at one of `starts`; or -1. */
static inline int find_run(uint64_t free, uint64_t starts, uint64_t count)
{
    for (uint64_t i = 0; i < count && starts; i++)
        starts &= free >> i;
    return starts ? (int)lowest_bit(starts) : -1;
}

static inline ccs_piece *add_piece(struct state *state)
{
    if (CCS_LIKELY(state->next != state->end))
        return state->next++;
    state->overflow++;
    return &state->spare;
}

/* A part starts as its piece does, so that one wide copy serves. */
_Static_assert(offsetof(ccs_part, pinned) == offsetof(ccs_piece, reg) &&
                   offsetof(ccs_part, flags) == offsetof(ccs_piece, shift),
               "a part and a piece must start alike");

CCS_INLINE void set_in_register(ccs_piece *piece, const ccs_part *part, ccs_reg reg)
{
    memcpy(piece, part, offsetof(ccs_piece, stack_offset));
    memset(&piece->stack_offset, 0, sizeof *piece - offsetof(ccs_piece, stack_offset));
    piece->reg = reg;
    piece->shift = 0;
}

/* `at_end` puts the part at the end of the slot, as a big-endian store of all of it would. */
CCS_INLINE void set_in_slot(ccs_piece *piece, const ccs_part *part, uint32_t slot_offset,
                            uint32_t slot_size, bool at_end)
{
    memcpy(piece, part, offsetof(ccs_piece, stack_offset));
    piece->reg = (ccs_reg){0};
    piece->shift = 0;
    piece->stack_offset = at_end ? slot_offset + slot_size - part->size : slot_offset;
    piece->slot_offset = slot_offset;
    piece->slot_size = slot_size;
    piece->reserved = 0;
}

/* Gives the part the next slot. An offset past STACK_LIMIT is caught when the call ends. */
CCS_INLINE void set_on_stack(struct state *state, ccs_piece *piece, const ccs_part *part,
                             uint32_t slot_size, bool at_end)
{
    set_in_slot(piece, part, (uint32_t)state->stack, slot_size, at_end);
    state->stack += slot_size;
}

/* Gives the part the lowest free register of `candidates`, in a bank of one bit a register. */
CCS_INLINE bool take_lowest(struct state *state, unsigned bank, uint64_t candidates,
                            ccs_reg_class reg_class, const ccs_part *part, ccs_piece *piece)
{
    const uint64_t free = free_among(state, bank, candidates);
    if (!free)
        return false;
    state->taken.words[bank] |= free & -free;
    set_in_register(piece, part, make_reg(reg_class, lowest_bit(free)));
    return true;
}

static inline uint64_t group_bytes(const ccs_part *group, size_t count)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < count; i++)
        bytes += group[i].size;
    return bytes;
}

/* How many registers of `word` bytes the group fills. */
CCS_INLINE uint64_t group_words(const ccs_part *group, size_t count, uint32_t word)
{
    uint64_t words = 0;
    for (size_t i = 0; i < count; i++)
        words += (group[i].size + word - 1) / word;
    return words;
}

/* How much of a group has a place. */
struct progress {
    const ccs_part *part; /* the first that is not wholly placed */
    const ccs_part *end;
    uint32_t bytes; /* of that part */
};

static inline struct progress start_of(const ccs_part *group, size_t count)
{
    return (struct progress){group, group + count, 0};
}

/* Moves on by one register of `word` bytes. A short block lies where a load of the whole word
 * would put it; anything else lies at bit 0. */
CCS_INLINE void fill_register(struct state *state, struct progress *progress, uint32_t word,
                              ccs_reg reg)
{
    const ccs_part *part = progress->part;
    ccs_piece *piece = add_piece(state);
    const uint32_t left = part->size - progress->bytes;
    set_in_register(piece, part, reg);
    piece->offset += progress->bytes;
    if (left > word) {
        piece->size = word;
        progress->bytes += word;
        return;
    }
    piece->size = left;
    if (left < word && part->machine_type == CCS_MT_BYTES && state->target->info.big_endian)
        piece->shift = (uint16_t)(8 * (word - left));
    progress->part++;
    progress->bytes = 0;
}

/* Fills the general registers `registers`, lowest first, until they or the group run out. */
CCS_INLINE void fill_general(struct state *state, struct progress *progress, uint32_t word,
                             uint64_t registers)
{
    uint64_t left = registers;
    for (; left && progress->part != progress->end; left &= left - 1)
        fill_register(state, progress, word, make_reg(CCS_REG_GENERAL, lowest_bit(left)));
    state->taken.words[BANK_GENERAL] |= registers ^ left;
}

/* Lays what is left of a group on the stack, in slots of a multiple of `slot` bytes, as one piece
 * where its bytes are in a row. Bit N of `end_types` puts a short part of machine type N at the
 * end of its slot. */
void ccs__fill_stack(struct state *state, struct progress progress, uint32_t slot,
                     unsigned end_types);

/* Places the parts of ccs__split_spread_lanes in registers of `word` bytes from `first`, as a load
 * of their 8 bytes would. Returns false if one of those registers is taken. */
bool ccs__spread_lanes(struct state *state, const ccs_part *lanes, size_t count, ccs_reg first,
                       uint32_t word);

static inline bool is_float_or_vector(const ccs_part *part)
{
    return part->machine_type == CCS_MT_FLOAT || part->machine_type == CCS_MT_VECTOR;
}

static inline bool is_scalable(const ccs_part *part)
{
    return part->machine_type == CCS_MT_SCALABLE || part->machine_type == CCS_MT_PREDICATE;
}

/* Whether the group is of floats or vectors of one size, which is `limit` at most. */
static inline bool is_uniform(const ccs_part *group, size_t count, uint32_t limit)
{
    for (size_t i = 0; i < count; i++)
        if (!is_float_or_vector(&group[i]) || group[i].size != group->size)
            return false;
    return group->size <= limit;
}

static inline size_t count_scalable(const ccs_part *group, size_t count)
{
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        found += is_scalable(&group[i]);
    return found;
}

/* A hidden result pointer has no flags, yet does not match `...`. */
static inline bool is_named(const ccs_part *part)
{
    return part->flags & (CCS_IS_FIXED | CCS_PART_HIDDEN_RESULT);
}

/* The general path of a type's argument or result; each returns the rule that placed it. A result
 * leaves its registers in `*registers`, and the state free for the arguments. */
ccs_rule ccs__place_argument(struct state *state, const struct plan *plan, ccs_value *value,
                             assign_fn *assign);
ccs_rule ccs__place_result(struct state *state, const struct plan *plan, ccs_value *value,
                           ccs_regset *registers, const struct assigners *assign);

/* Places the address of the result's buffer as an argument. `pointer` may be NULL. */
ccs_rule ccs__place_hidden_pointer(struct state *state, const ccs_part *pointer, ccs_value *value,
                                   assign_fn *assign);

/* Results have all registers to themselves, and leave the arguments' as they found them. */
struct set_aside {
    ccs_regset taken;
    ccs_regset unused;
    ccs_piece *next;
};

static inline struct set_aside enter_results(struct state *state)
{
    const struct set_aside saved = {state->taken, state->unused, state->next};
    state->taken = state->unused = (ccs_regset){{0}};
    return saved;
}

static inline void leave_results(struct state *state, const struct set_aside *saved, bool fitted,
                                 ccs_regset *registers)
{
    for (unsigned bank = 0; bank < BANK_COUNT; bank++)
        registers->words[bank] = fitted ? state->taken.words[bank] & ~state->unused.words[bank] : 0;
    state->taken = saved->taken;
    state->unused = saved->unused;
    if (!fitted) {
        state->next = saved->next;
        state->overflow = 0;
    }
}

/* How many pieces have been asked for, less the capacity; it may wrap. */
static inline size_t pieces_so_far(const struct state *state)
{
    return state->overflow - (size_t)(state->end - state->next);
}

/* The piece that add_piece gave last. */
static inline ccs_piece *last_piece(struct state *state)
{
    return state->overflow ? &state->spare : state->next - 1;
}

CCS_INLINE void find_used(ccs_regset *restrict used, const struct state *restrict state)
{
    for (unsigned bank = 0; bank < BANK_COUNT; bank++)
        used->words[bank] = state->taken.words[bank] & ~state->unused.words[bank];
}

/* Fills in all of the summary but what concerns the result and the named arguments. */
CCS_INLINE void summarize(ccs_summary *summary, const struct state *state)
{
    _Static_assert(offsetof(ccs_summary, argument_registers) - offsetof(ccs_summary, convention) ==
                       sizeof state->call,
                   "the facts must lie as they do in a summary");
    summary->stack_size = (uint32_t)state->stack;
    memcpy(&summary->convention, &state->call, sizeof state->call);
    find_used(&summary->argument_registers, state);
}

CCS_INLINE ccs_status outcome(const struct state *state)
{
    if (CCS_LIKELY(!(state->status | state->overflow | state->stack / STACK_LIMIT)))
        return CCS_OK;
    if (state->status != CCS_OK)
        return state->status;
    return state->stack >= STACK_LIMIT ? CCS_ERR_TOO_LARGE : CCS_ERR_NO_ROOM;
}

static inline ccs_rule refuse(struct state *state, ccs_status status)
{
    if (state->status == CCS_OK)
        state->status = status;
    return RULE_NONE;
}

#endif
