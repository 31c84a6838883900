/* What the families' assignment rules are made of. A set of registers is one word of a ccs_regset:
 * a bit for each register of a bank. */
#ifndef CCS_CC_ASSIGN_H
#define CCS_CC_ASSIGN_H

#include "cc/state.h"

/* Registers. */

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

/* The first free register of `candidates`, as a set; empty if there is none. */
static inline uint64_t first_free(const struct state *state, unsigned bank, uint64_t candidates)
{
    const uint64_t free = free_among(state, bank, candidates);
    return free & -free;
}

/* Whether the set has at least `count` registers. */
static inline bool has_at_least(uint64_t registers, uint64_t count)
{
    for (uint64_t i = 1; i < count && registers; i++)
        registers &= registers - 1;
    return registers || !count;
}

static inline void take_registers(struct state *state, unsigned bank, uint64_t registers)
{
    state->taken.words[bank] |= registers;
}

/* Takes `count` registers in a row from the first free one of `candidates`, which are under bit
 * 32; or takes none. */
static inline bool take_run(struct state *state, unsigned bank, uint64_t candidates, uint32_t count,
                            unsigned *first)
{
    /* The first free register of `candidates`, found by the carry of one addition. */
    const uint64_t lowest = candidates & -candidates;
    const uint64_t gaps = (candidates + lowest) & candidates ? ~candidates : 0;
    uint64_t run = ((state->taken.words[bank] | gaps) + lowest) & candidates;
    if (CCS_UNLIKELY(!run) || count > 32)
        return false;
    *first = lowest_bit(run);
    if (count > 1) {
        run = bit_run(*first, count);
        if (run != free_among(state, bank, run & candidates))
            return false;
    }
    take_registers(state, bank, run);
    return true;
}

/* Takes whichever of these are still free, to carry nothing. */
static inline void skip_registers(struct state *state, unsigned bank, uint64_t registers)
{
    state->unused.words[bank] |= free_among(state, bank, registers);
    take_registers(state, bank, registers);
}

/* Pieces. */

/* A part starts as its piece does, so that one wide copy serves. */
_Static_assert(offsetof(ccs_part, pinned) == offsetof(ccs_piece, reg) &&
                   offsetof(ccs_part, padding) == offsetof(ccs_piece, shift),
               "a part and a piece must start alike");

/* Adds a piece for all of the part, in a register that the caller has taken. */
static inline ccs_piece *put_in_register(struct state *state, const ccs_part *part, ccs_reg reg)
{
    ccs_piece *piece = add_piece(state);
    memcpy(piece, part, offsetof(ccs_piece, stack_offset));
    memset(&piece->stack_offset, 0, sizeof *piece - offsetof(ccs_piece, stack_offset));
    piece->reg.reg_class = reg.reg_class;
    piece->reg.number = reg.number;
    return piece;
}

/* Adds a piece for all of the part, `lead` bytes into a slot that the caller has taken. */
static inline ccs_piece *put_in_slot(struct state *state, const ccs_part *part,
                                     uint32_t slot_offset, uint32_t slot_size, uint32_t lead)
{
    ccs_piece *piece = put_in_register(state, part, (ccs_reg){0});
    piece->stack_offset = slot_offset + lead;
    piece->slot_offset = slot_offset;
    piece->slot_size = slot_size;
    return piece;
}

/* Gives the part the first free register of `candidates`; NULL if there is none. */
static inline ccs_piece *put_in_first_free(struct state *state, const ccs_part *part, unsigned bank,
                                           uint64_t candidates, ccs_reg_class reg_class)
{
    unsigned number;
    if (!take_run(state, bank, candidates, 1, &number))
        return NULL;
    return put_in_register(state, part, make_reg(reg_class, number));
}

/* Gives each part a register of its own, from `first`. */
static inline void put_members(struct state *state, const struct group *group, ccs_reg first)
{
    const ccs_part *part = group->parts;
    for (uint32_t left = group->count; left; left--, first.number++)
        put_in_register(state, part++, first);
}

/* What is left of a group to place. */
struct rest {
    const ccs_part *part;
    uint32_t count;
    uint32_t done; /* bytes of `part` that have a place */
    bool is_in_words;
};

static inline struct rest all_of(const struct group *group)
{
    return (struct rest){group->parts, is_empty_group(group) ? 0 : group->count, 0,
                         group->is_in_words};
}

static inline bool is_placed(const struct rest *rest)
{
    return !rest->count;
}

static inline bool has_begun(const struct rest *rest, const struct group *group)
{
    return rest->part != group->parts || rest->done;
}

static inline void finish_part(struct rest *rest)
{
    rest->part++;
    rest->count--;
    rest->done = 0;
}

/* A short block lies where a load of the whole word would put it; anything else lies at bit 0. */
static inline void align_in_register(const struct state *state, ccs_piece *piece, uint32_t word)
{
    if (piece->size < word && piece->machine_type == CCS_MT_BYTES && state->target->info.big_endian)
        piece->shift = (uint16_t)(8 * (word - piece->size));
}

/* Puts the next `word` bytes in a general register that the caller has taken. */
static inline void put_word(struct state *state, struct rest *rest, unsigned number, uint32_t word)
{
    const ccs_part *part = rest->part;
    const uint32_t left = part->size - rest->done;
    const bool is_last = rest->is_in_words || left <= word;
    ccs_piece *piece = put_in_register(state, part, make_reg(CCS_REG_GENERAL, number));
    if (!rest->is_in_words) {
        piece->offset += rest->done;
        piece->size = is_last ? left : word;
        align_in_register(state, piece, word);
        /* One word of a float or a vector is neither. */
        if (piece->machine_type > CCS_MT_INTEGER && piece->size != part->size)
            piece->machine_type = CCS_MT_INTEGER;
    }
    if (is_last)
        finish_part(rest);
    else
        rest->done += word;
}

/* The general register of `candidates` for the next word, as a set; empty if there is none. The
 * words of one part lie in a row, and `last` holds the one before. */
static inline uint64_t word_register(const struct state *state, const struct rest *rest,
                                     uint64_t candidates, uint64_t last)
{
    return first_free(state, BANK_GENERAL, rest->done ? candidates & last << 1 : candidates);
}

/* Puts words in the general registers of `candidates`, until either runs out. */
static inline void fill_general(struct state *state, struct rest *rest, uint64_t candidates,
                                uint32_t word)
{
    for (uint64_t next = 0;
         !is_placed(rest) && (next = word_register(state, rest, candidates, next)) != 0;) {
        take_registers(state, BANK_GENERAL, next);
        put_word(state, rest, lowest_bit(next), word);
    }
}

/* Whether `next`, after `size` bytes that end at `end` of the value, follows them on the stack. */
static inline bool follows_on_stack(const ccs_part *next, const ccs_part *first, uint32_t end,
                                    uint32_t size, uint32_t slot)
{
    const bool starts_slot = !(next->size & (slot - 1)) || next->machine_type == CCS_MT_BYTES;
    return next->offset == end &&
           ((first->flags & CCS_PART_MEMBER) || (starts_slot && !(size & (slot - 1))));
}

/* Aligns the stack and lays what is left there, in slots of a multiple of `slot` bytes. Parts that
 * lie in a row become one piece, as members of an aggregate always do. Bit N of `end_types` puts a
 * short part of machine type N at the end of its slot. Returns the last piece. An offset past
 * STACK_LIMIT is caught when the step ends. */
static inline ccs_piece *put_on_stack(struct state *state, struct rest rest, uint32_t align,
                                      uint32_t slot, unsigned end_types)
{
    ccs_piece *piece;
    state->stack = align_up(state->stack, align);
    do {
        const ccs_part *first = rest.part;
        const uint32_t offset = first->offset + rest.done;
        uint32_t size = first->size - rest.done;
        bool is_whole_part = !rest.done;
        for (finish_part(&rest);
             !is_placed(&rest) && follows_on_stack(rest.part, first, offset + size, size, slot);
             finish_part(&rest)) {
            size += rest.part->size;
            is_whole_part = false;
        }
        const uint32_t slot_size = (uint32_t)align_up(size, slot);
        const bool at_end = end_types && is_whole_part && (end_types >> first->machine_type & 1) &&
                            !(first->flags & CCS_PART_MEMBER);
        const uint32_t slot_offset = (uint32_t)state->stack;
        state->stack += slot_size;
        piece = put_in_slot(state, first, slot_offset, slot_size, at_end ? slot_size - size : 0);
        if (!is_whole_part) {
            piece->offset = offset;
            piece->size = size;
            piece->machine_type = CCS_MT_BYTES;
        }
    } while (!is_placed(&rest));
    return piece;
}

/* What to try otherwise, when an argument's own registers are taken. Each puts one part in place of
 * the group, hands it to the ABI's `argument`, and returns that rule. */

ccs_rule ccs__otherwise_by_address(struct state *state, const struct group *group);
ccs_rule ccs__otherwise_as_bytes(struct state *state, const struct group *group);
ccs_rule ccs__otherwise_as_part(struct state *state, const ccs_part *part);

#endif
