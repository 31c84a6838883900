#include "targets/arm/outline/input.h"

#include "base/compiler.h"
#include "base/memory.h"
#include "code/repeats.h"
#include "targets/arm/outline/emit.h"

#include <string.h>

enum { MOST_ITEMS = 1 << 28, KEY_WORDS = 14 };

static bool is_valid(const ccs_arm_subtarget *subtarget, const ccs_arm_instruction *instruction)
{
    const bool sized =
        instruction->size == 4 || (instruction->size == 2 && arm_is_thumb(subtarget));
    return (unsigned)instruction->role <= CCS_ARM_ROLE_EXIT &&
           (unsigned)instruction->stack_form <= CCS_ARM_STACK_WORDS8 &&
           instruction->flags <= ALL_INSTRUCTION_FLAGS &&
           (instruction->uses | instruction->defs) <= CCS_ARM_SET_ALL &&
           instruction->callee_register < ARM_PC && !USES_RESERVED(instruction) &&
           (!instruction->callee_section ||
            (instruction->role == CCS_ARM_ROLE_CALL && arm_is_thumb(subtarget))) &&
           (sized || instruction->role == CCS_ARM_ROLE_FIXED);
}

static ccs_status count_items(struct outliner *outliner)
{
    for (size_t i = 0; i < outliner->block_count; i++) {
        const ccs_arm_outline_block *block = &outliner->blocks[i];
        const ccs_status status = ccs__arm_outline_check(&outliner->subtarget, block->flags);
        if (status != CCS_OK)
            return status;
        if ((block->count && !block->instructions) ||
            (block->live_out | block->preserved) > CCS_ARM_SET_ALL || USES_RESERVED(block))
            return CCS_ERR_INVALID;
        if (block->count >= MOST_ITEMS - outliner->item_capacity)
            return CCS_ERR_TOO_LARGE;
        for (size_t j = 0; j < block->count; j++)
            if (!is_valid(&outliner->subtarget, &block->instructions[j]))
                return CCS_ERR_INVALID;
        outliner->item_capacity += (uint32_t)block->count + 1;
    }
    return CCS_OK;
}

static bool is_call(const ccs_arm_instruction *instruction)
{
    return instruction->role == CCS_ARM_ROLE_CALL ||
           instruction->role == CCS_ARM_ROLE_CALL_REGISTER;
}

static struct effect effect_of(const ccs_arm_instruction *instruction)
{
    struct effect effect = {instruction->uses, instruction->defs, instruction->defs};
    if (is_call(instruction)) {
        effect.uses |= instruction->role == CCS_ARM_ROLE_CALL_REGISTER
                           ? UINT32_C(1) << instruction->callee_register
                           : 0;
        effect.kills = effect.writes |= CCS_ARM_SET_LR;
    }
    if (instruction->flags & CCS_ARM_INSTRUCTION_CONDITIONAL)
        effect.kills = 0;
    return effect;
}

static ccs_arm_role role_of(const ccs_arm_instruction *instruction)
{
    if (instruction->uses & CCS_ARM_SET_PC)
        return CCS_ARM_ROLE_FIXED;
    if (is_call(instruction))
        return instruction->flags & CCS_ARM_INSTRUCTION_CONDITIONAL ? CCS_ARM_ROLE_FIXED
                                                                    : CCS_ARM_ROLE_CALL;
    if (instruction->role == CCS_ARM_ROLE_PLAIN && instruction->defs & CCS_ARM_SET_PC)
        return CCS_ARM_ROLE_FIXED;
    return instruction->role;
}

static bool is_shiftable(const ccs_arm_instruction *instruction)
{
    if (instruction->defs & CCS_ARM_SET_SP)
        return false;
    if (is_call(instruction))
        return instruction->flags & CCS_ARM_INSTRUCTION_NO_STACK_ARGUMENTS &&
               !(instruction->flags & CCS_ARM_INSTRUCTION_READS_RETURN_ADDRESS);
    return !(instruction->uses & CCS_ARM_SET_SP) ||
           ccs__arm_outline_offset_fits(instruction, SAVE_AREA);
}

static struct item item_of(const ccs_arm_instruction *instruction, uint32_t block)
{
    struct item item = {
        .step = {.instruction = instruction, .size = instruction->size},
        .role = role_of(instruction),
        .block = block,
        .effect = effect_of(instruction),
        .callee_section = instruction->callee_section,
        .joined = instruction->flags & CCS_ARM_INSTRUCTION_JOINED,
        .reads_return_address = instruction->flags & CCS_ARM_INSTRUCTION_READS_RETURN_ADDRESS,
        .no_push = instruction->flags & CCS_ARM_INSTRUCTION_NO_PUSH,
        .shiftable = is_shiftable(instruction),
    };
    item.step.instruction_flags = instruction->flags;
    if (is_call(instruction))
        item.effect.uses |= CCS_ARM_SET_SP;
    return item;
}

struct key {
    uint32_t words[KEY_WORDS];
    const char *text;
};

static struct key key_of(const struct outliner *outliner, const struct item *item)
{
    const ccs_arm_instruction *instruction = item->step.instruction;
    const ccs_arm_outline_block *block = &outliner->blocks[item->block];
    return (struct key){
        {instruction->role, instruction->flags & ~(uint32_t)PLACE_FLAGS, instruction->uses,
         instruction->defs, instruction->size, instruction->encoding,
         (uint32_t)instruction->identity, (uint32_t)(instruction->identity >> 32),
         instruction->stack_form, instruction->stack_offset, instruction->callee_register,
         instruction->callee_section, block->group, block->flags & SHARED_BLOCK_FLAGS},
        instruction->text ? instruction->text : "",
    };
}

static uint32_t hash_of(const struct key *key)
{
    const uint64_t multiplier = UINT64_C(0x9e3779b97f4a7c15);
    uint64_t hash = 0;
    for (unsigned i = 0; i < KEY_WORDS; i++)
        hash = (hash + key->words[i]) * multiplier;
    for (const char *next = key->text; *next; next++)
        hash = (hash + (unsigned char)*next) * multiplier;
    return (uint32_t)(hash >> 32);
}

/* An item's token is the position, from 1, of the first item that is the same. */
static uint32_t token_of(const struct outliner *outliner, uint32_t position, uint32_t *slots,
                         uint32_t slot_count)
{
    const struct key key = key_of(outliner, &outliner->items[position]);
    uint32_t slot = hash_of(&key) % slot_count;
    for (; slots[slot]; slot = (slot + 1) % slot_count) {
        const struct key other = key_of(outliner, &outliner->items[slots[slot] - 1]);
        if (!memcmp(key.words, other.words, sizeof key.words) && !strcmp(key.text, other.text))
            return slots[slot];
    }
    return slots[slot] = position + 1;
}

static ccs_status number_items(struct outliner *outliner)
{
    const uint32_t slot_count = 2 * outliner->item_count + 1;
    uint32_t *slots = ccs__allocate(&outliner->allocator, slot_count, sizeof *slots);
    if (!slots)
        return CCS_ERR_NO_MEMORY;
    for (uint32_t i = 0; i < outliner->item_count; i++)
        outliner->items[i].token = outliner->items[i].role == CCS_ARM_ROLE_FIXED
                                       ? REPEAT_BARRIER
                                       : token_of(outliner, i, slots, slot_count);
    outliner->first_body_token = outliner->item_count + 1;
    ccs__release(&outliner->allocator, slots, slot_count, sizeof *slots);
    return CCS_OK;
}

ccs_status ccs__arm_outline_read(struct outliner *outliner)
{
    const ccs_status status = count_items(outliner);
    if (status != CCS_OK)
        return status;
    outliner->items =
        ccs__allocate(&outliner->allocator, outliner->item_capacity, sizeof *outliner->items);
    if (!outliner->items)
        return CCS_ERR_NO_MEMORY;
    for (uint32_t i = 0; i < outliner->block_count; i++) {
        const ccs_arm_outline_block *block = &outliner->blocks[i];
        struct item *items = &outliner->items[outliner->item_count];
        uint32_t live = block->live_out;
        items[block->count].block = i;
        for (size_t j = block->count; j--;) {
            items[j] = item_of(&block->instructions[j], i);
            items[j].live_after = live;
            live = live_before(&items[j].effect, live);
        }
        outliner->item_count += (uint32_t)block->count + 1;
    }
    return number_items(outliner);
}
