/* The moves that every family's assign functions are made of. */
#ifndef CCS_CC_ASSIGN_H
#define CCS_CC_ASSIGN_H

#include "cc/state.h"

CCS_INLINE ccs_reg make_reg(ccs_reg_class reg_class, unsigned number)
{
    return (ccs_reg){(uint8_t)reg_class, (uint8_t)number};
}

/* `count` bits from bit `first`; together they are under 64. */
CCS_INLINE uint64_t bit_run(unsigned first, unsigned count)
{
    return ((UINT64_C(1) << count) - 1) << first;
}

CCS_INLINE uint64_t free_among(const struct state *state, unsigned bank, uint64_t candidates)
{
    return candidates & ~state->taken.words[bank];
}

/* Whether at least `count` bits are set. */
CCS_INLINE bool has_free(uint64_t free, uint64_t count)
{
    for (uint64_t i = 1; i < count && free; i++)
        free &= free - 1;
    return free || !count;
}

/* Takes `count` registers in a row from the lowest free one of `candidates`, which are under bit
 * 32; or none. */
CCS_INLINE bool take_run(struct state *state, unsigned bank, uint64_t candidates, uint64_t count,
                         unsigned *first)
{
    const uint64_t free = free_among(state, bank, candidates);
    if (!free || count > 32)
        return false;
    *first = lowest_bit(free);
    const uint64_t run = bit_run(*first, (unsigned)count);
    if (run & ~free)
        return false;
    state->taken.words[bank] |= run;
    return true;
}

/* Takes whichever of these are still free, to carry nothing. */
CCS_INLINE void skip_registers(struct state *state, unsigned bank, uint64_t registers)
{
    state->unused.words[bank] |= free_among(state, bank, registers);
    state->taken.words[bank] |= registers;
}

/* A part starts as its piece does, so that one wide copy serves. */
_Static_assert(offsetof(ccs_part, pinned) == offsetof(ccs_piece, reg) &&
                   offsetof(ccs_part, padding) == offsetof(ccs_piece, shift),
               "a part and a piece must start alike");

CCS_INLINE void set_in_register(ccs_piece *piece, const ccs_part *part, ccs_reg reg)
{
    memcpy(piece, part, offsetof(ccs_piece, stack_offset));
    memset(&piece->stack_offset, 0, sizeof *piece - offsetof(ccs_piece, stack_offset));
    piece->reg.reg_class = reg.reg_class;
    piece->reg.number = reg.number;
}

/* Gives each part a register of its own, from `first`. */
CCS_INLINE void set_in_registers(struct state *state, const ccs_part *group, size_t count,
                                 ccs_reg first)
{
    ccs_piece *piece = add_pieces(state, count);
    for (const ccs_part *end = group + count; piece && group != end; first.number++)
        set_in_register(piece++, group++, first);
}

/* `lead` is the bytes of the slot that come before the part. */
CCS_INLINE void set_in_slot(ccs_piece *piece, const ccs_part *part, uint32_t slot_offset,
                            uint32_t slot_size, uint32_t lead)
{
    memcpy(piece, part, offsetof(ccs_piece, stack_offset));
    piece->reg = (ccs_reg){0};
    piece->stack_offset = slot_offset + lead;
    piece->slot_offset = slot_offset;
    piece->slot_size = slot_size;
    piece->flags = piece->reserved = 0;
}

/* Gives the part the next slot; `at_end` puts it where a big-endian store of all of the slot
 * would. An offset past STACK_LIMIT is caught when the call ends. */
CCS_INLINE void take_stack_slot(struct state *state, const ccs_part *part, uint32_t slot_size,
                                bool at_end, ccs_piece *piece)
{
    const uint64_t offset = align_up(state->stack, slot_size);
    state->stack = offset + slot_size;
    set_in_slot(piece, part, (uint32_t)offset, slot_size, at_end ? slot_size - part->size : 0);
}

/* Bits of `candidates` of which the lowest is the first that is free, and the others are taken; 0
 * if none is free. An addition carries that far, which is cheaper than masking. */
CCS_INLINE uint64_t carry_to_free(const struct state *state, unsigned bank, uint64_t candidates)
{
    const uint64_t first = candidates & -candidates;
    const uint64_t gaps = (candidates + first) & candidates ? ~candidates : 0;
    return ((state->taken.words[bank] | gaps) + first) & candidates;
}

/* Gives the part the lowest free register of `candidates`, in a bank of one bit a register. */
CCS_INLINE bool take_lowest(struct state *state, unsigned bank, uint64_t candidates,
                            ccs_reg_class reg_class, const ccs_part *part, ccs_piece *piece)
{
    const uint64_t found = carry_to_free(state, bank, candidates);
    if (CCS_UNLIKELY(!found))
        return false;
    state->taken.words[bank] |= found;
    set_in_register(piece, part, make_reg(reg_class, lowest_bit(found)));
    return true;
}

/* Places a group of one part as `piece` and returns the rule; or does nothing and returns
 * RULE_NONE. */
typedef ccs_rule single_fn(struct state *state, route way, const ccs_part *part, ccs_piece *piece);

CCS_INLINE ccs_rule add_single(struct state *state, route way, const ccs_part *part,
                               single_fn *single)
{
    const ccs_rule rule = single(state, way, part, next_piece(state));
    if (rule != RULE_NONE)
        add_piece(state);
    return rule;
}

CCS_INLINE uint64_t group_bytes(const ccs_part *group, size_t count)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < count; i++)
        bytes += group[i].size;
    return bytes;
}

/* How many registers of `word` bytes, a power of two, the part fills. */
CCS_INLINE uint32_t words_of(const ccs_part *part, uint32_t word)
{
    return (part->size + word - 1) >> lowest_bit(word);
}

CCS_INLINE uint64_t group_words(const ccs_part *group, size_t count, uint32_t word)
{
    uint64_t words = 0;
    for (size_t i = 0; i < count; i++)
        words += words_of(&group[i], word);
    return words;
}

/* Whether the group is a plain scalar of two words, which it is aligned to: a float, or two
 * integers. */
static inline bool is_word_pair(const ccs_part *group, size_t count, uint32_t word)
{
    if (group->align != 2 * word || group->target_flags || (group->flags & CCS_PART_MEMBER))
        return false;
    if (count == 1)
        return group->machine_type == CCS_MT_FLOAT && group->size == 2 * word;
    return count == 2 && group[0].machine_type == CCS_MT_INTEGER && group[0].size == word &&
           group[1].machine_type == CCS_MT_INTEGER && group[1].size == word &&
           group[1].offset == group[0].offset + word;
}

/* Gives such a pair two general registers, from `first`. */
CCS_INLINE void take_register_pair(struct state *state, const ccs_part *group, uint32_t word,
                                   unsigned first)
{
    state->taken.words[BANK_GENERAL] |= bit_run(first, 2);
    ccs_piece *halves = add_pieces(state, 2);
    if (!halves)
        return;
    set_in_register(&halves[0], group, make_reg(CCS_REG_GENERAL, first));
    set_in_register(&halves[1], group, make_reg(CCS_REG_GENERAL, first + 1));
    halves[0].size = halves[1].size = word;
    halves[0].machine_type = halves[1].machine_type = CCS_MT_INTEGER;
    halves[1].offset += word;
}

CCS_INLINE void take_stack_pair(struct state *state, const ccs_part *group, size_t count,
                                uint32_t word)
{
    ccs_piece *piece = add_piece(state);
    take_stack_slot(state, group, 2 * word, false, piece);
    piece->size = 2 * word;
    if (count > 1)
        piece->machine_type = CCS_MT_BYTES;
}

/* How much of a group has a place. */
struct progress {
    const ccs_part *part; /* the first that is not wholly placed */
    const ccs_part *end;
    uint32_t bytes; /* of that part */
};

CCS_INLINE struct progress start_of(const ccs_part *group, size_t count)
{
    return (struct progress){group, group + count, 0};
}

/* A short block lies where a load of the whole word would put it; anything else lies at bit 0. */
CCS_INLINE void align_in_register(const struct state *state, ccs_piece *piece, uint32_t word)
{
    if (piece->size < word && piece->machine_type == CCS_MT_BYTES && state->target->info.big_endian)
        piece->shift = (uint16_t)(8 * (word - piece->size));
}

/* Cuts the start of a part into `count` general registers from `first`; there is one at least. */
CCS_INLINE void cut_into_registers(struct state *state, const ccs_part *part, uint32_t word,
                                   unsigned first, unsigned count)
{
    ccs_piece *const pieces = add_pieces(state, count);
    if (CCS_UNLIKELY(!pieces))
        return;
    ccs_piece *piece = pieces;
    uint32_t done = 0;
    for (;; piece++, first++, done += word) {
        set_in_register(piece, part, make_reg(CCS_REG_GENERAL, first));
        piece->offset += done;
        if (!--count)
            break;
        piece->size = word;
    }
    piece->size = lesser(part->size - done, word);
    align_in_register(state, piece, word);
    /* One word of a float or a vector is neither. */
    if (CCS_UNLIKELY(part->machine_type > CCS_MT_INTEGER) && part->size > word)
        for (ccs_piece *each = pieces; each <= piece; each++)
            each->machine_type = CCS_MT_INTEGER;
}

/* Gives a part as many as it needs of the lowest run of the general registers `free`, which is not
 * empty. Returns those that it took, and leaves in `*bytes` how much they could hold. */
CCS_INLINE uint64_t fill_from_part(struct state *state, const ccs_part *part, uint32_t word,
                                   uint64_t free, uint32_t *bytes)
{
    const unsigned first = lowest_bit(free);
    const unsigned count = lesser(lowest_bit(~(free >> first)), words_of(part, word));
    const uint64_t filled = bit_run(first, count);
    state->taken.words[BANK_GENERAL] |= filled;
    *bytes = count * word;
    cut_into_registers(state, part, word, first, count);
    return filled;
}

/* Fills general registers of `candidates`, until they or the group run out. */
void ccs__fill_general(struct state *state, struct progress *progress, uint32_t word,
                       uint64_t candidates);

static inline bool is_plain_block(const ccs_part *group, size_t count)
{
    return count == 1 && group->machine_type == CCS_MT_BYTES && group->size && !group->target_flags;
}

/* Lays such a block on the stack, from its byte `done` on. */
CCS_INLINE void take_stack_block(struct state *state, const ccs_part *block, uint32_t word,
                                 uint32_t align, uint32_t done)
{
    const uint32_t size = block->size - done;
    const uint64_t offset = align_up(state->stack, align);
    const uint32_t slot_size = (uint32_t)align_up(size, word);
    ccs_piece *piece = add_piece(state);
    set_in_slot(piece, block, (uint32_t)offset, slot_size, 0);
    piece->offset += done;
    piece->size = size;
    state->stack = offset + slot_size;
}

/* Lays what is left of a group on the stack, in slots of a multiple of `slot` bytes. Parts that lie
 * in a row there become one piece, as members of an aggregate always do. Bit N of `end_types` puts
 * a short part of machine type N at the end of its slot. */
void ccs__fill_stack(struct state *state, const struct progress *from, uint32_t slot,
                     unsigned end_types);

/* Places the parts of ccs__split_spread_lanes in registers of `word` bytes from `first`, as a load
 * of their 8 bytes would. Returns false if one of those registers is taken. */
bool ccs__spread_lanes(struct state *state, const ccs_part *lanes, size_t count, ccs_reg first,
                       uint32_t word);

/* Whether the group is of floats or vectors of one size, which is `limit` at most. */
static inline bool is_uniform(const ccs_part *group, size_t count, uint32_t limit)
{
    for (size_t i = 0; i < count; i++)
        if ((group[i].machine_type != CCS_MT_FLOAT && group[i].machine_type != CCS_MT_VECTOR) ||
            group[i].size != group->size)
            return false;
    return group->size <= limit;
}

static inline size_t count_scalable(const ccs_part *group, size_t count)
{
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        found +=
            group[i].machine_type == CCS_MT_SCALABLE || group[i].machine_type == CCS_MT_PREDICATE;
    return found;
}

/* A hidden result pointer has no flags, yet does not match `...`. */
CCS_INLINE bool is_named(const ccs_part *part)
{
    return part->flags & (CCS_IS_FIXED | CCS_PART_HIDDEN_RESULT);
}

#endif
