/* The registers and stack slots of eightbytes on System V, for the psABI's rules and for Clang's.
 */
#ifndef CCS_X86_64_EIGHTBYTES_H
#define CCS_X86_64_EIGHTBYTES_H

#include "cc/assign.h"
#include "targets/x86_64/family.h"

enum {
    RDI_TO_RCX = 1 << RDI | 1 << RSI | 1 << RDX | 1 << RCX, /* taken from the highest number down */
    INTEGER_ARGUMENTS = RDI_TO_RCX | 1 << R8 | 1 << R9,
    XMM0_TO_XMM7 = 0xff,
    STACK_ALIGN = 16
};

/* CLASS_GENERAL has only INTEGER eightbytes, and CLASS_FLOAT only SSE and SSEUP ones. */
enum {
    CLASS_MIXED = FIRST_FAMILY_CLASS,
    CLASS_WIDE_VECTOR,
    CLASS_X87,
    CLASS_MEMORY,
    CLASS_EMPTY,
    CLASS_REFUSED
};

/* A number of registers of each class. */
struct counts {
    uint32_t integers;
    uint32_t vectors;
};

static inline bool is_sse(const ccs_part *part)
{
    return FLOAT_TYPES >> part->machine_type & 1;
}

/* The next available of rdi, rsi, rdx, rcx, r8 and r9; or of rax and rdx. */
static inline unsigned take_integer_register(struct state *state, uint64_t candidates)
{
    const uint64_t free = free_among(state, BANK_GENERAL, candidates);
    const bool descends = candidates == INTEGER_ARGUMENTS && (free & RDI_TO_RCX);
    const unsigned number = descends ? highest_bit(free & RDI_TO_RCX) : lowest_bit(free);
    take_registers(state, BANK_GENERAL, UINT64_C(1) << number);
    return number;
}

static inline bool takes_sse(const struct group *group, const ccs_part *part)
{
    return group->class == CLASS_MIXED ? is_sse(part) : group->class != CLASS_GENERAL;
}

static inline struct counts registers_needed(const struct group *group)
{
    struct counts needed = {group->class == CLASS_GENERAL ? group->words : 0,
                            group->class == CLASS_GENERAL ? 0 : group->count};
    for (uint32_t i = 0; group->class == CLASS_MIXED && i < group->count; i++) {
        if (!is_sse(&group->parts[i])) {
            needed.integers += (group->parts[i].size + EIGHTBYTE - 1) / EIGHTBYTE;
            needed.vectors--;
        }
    }
    return needed;
}

/* Gives each eightbyte the next register of its class, or gives none. */
static inline bool take_eightbytes(struct state *state, const struct group *group,
                                   uint64_t integers, uint64_t vectors)
{
    const struct counts needed = registers_needed(group);
    if (!has_at_least(free_among(state, BANK_GENERAL, integers), needed.integers) ||
        !has_at_least(free_among(state, BANK_FLOAT, vectors), needed.vectors))
        return false;
    for (struct rest rest = all_of(group); !is_placed(&rest);) {
        if (takes_sse(group, rest.part)) {
            const ccs_reg_class reg_class = group->class == CLASS_FLOAT && group->count == 1
                                                ? CCS_REG_FLOAT
                                                : vector_class(rest.part->size);
            put_in_first_free(state, rest.part, BANK_FLOAT, vectors, reg_class);
            finish_part(&rest);
        } else {
            put_word(state, &rest, take_integer_register(state, integers), EIGHTBYTE);
        }
    }
    return true;
}

static inline void align_stack(struct state *state, const struct group *group)
{
    state->stack = align_up(state->stack, greater(group->align, EIGHTBYTE));
    if (group->align > STACK_ALIGN)
        state->log_stack_align =
            (uint8_t)greater(state->log_stack_align, highest_bit(group->align));
}

/* The whole value, padding included, at its own alignment and in whole eightbytes. */
static inline void put_in_memory(struct state *state, const struct group *group)
{
    align_stack(state, group);
    const uint64_t offset = state->stack;
    const uint32_t slot_size = (uint32_t)align_up(group->size, EIGHTBYTE);
    state->stack += slot_size;
    ccs_piece *piece = put_in_slot(state, group->parts, (uint32_t)offset, slot_size, 0);
    if (!is_fundamental(group) ||
        (group->form == FORM_ANY && piece->machine_type == CCS_MT_BYTES)) {
        piece->offset = group->offset;
        piece->size = group->size;
        piece->machine_type = CCS_MT_BYTES;
    }
    if (group->marks & MARK_NARROW_ON_STACK)
        piece->extend = piece->extend_to = 0;
}

#endif
