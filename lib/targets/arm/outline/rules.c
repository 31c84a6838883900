#include "targets/arm/outline/rules.h"

enum {
    SAVE_REGISTERS = 0xfff, /* r0 to r11: a veneer may destroy r12 */
    LOW_REGISTERS = 0xff,
    PARTNER_REGISTERS = 0xf0 /* r4 to r7: a 16-bit push takes them, and calls may preserve them */
};

void ccs__arm_outline_extend(struct shape *shape, const struct item *item)
{
    const struct effect *effect = &item->effect;
    const bool call = item->role == CCS_ARM_ROLE_CALL;
    shape->length++;
    shape->size += item->step.size;
    shape->effect.uses |= effect->uses & ~shape->effect.kills;
    shape->effect.kills |= effect->kills;
    shape->head_writes = shape->effect.writes;
    shape->effect.writes |= effect->writes;
    shape->calls += call;
    shape->reads_return_address |= item->reads_return_address;
    shape->tail_only |= item->role == CCS_ARM_ROLE_EXIT || effect->uses & CCS_ARM_SET_LR ||
                        (!call && effect->writes & CCS_ARM_SET_LR) ||
                        item->step.instruction_flags & CCS_ARM_INSTRUCTION_CHANGES_FRAME;
    shape->head_shiftable = shape->shiftable;
    shape->shiftable &= item->shiftable;
}

static bool always_exits(const struct item *item)
{
    return item->role == CCS_ARM_ROLE_EXIT &&
           !(item->step.instruction_flags & CCS_ARM_INSTRUCTION_CONDITIONAL);
}

struct frame_list {
    const ccs_arm_subtarget *subtarget;
    const struct shape *shape;
    const struct item *last;
    uint32_t block_flags;
    struct frame *frames;
    unsigned count;
};

static struct frame *add_frame(struct frame_list *list, ccs_arm_outline_variant variant)
{
    list->frames[list->count] =
        (struct frame){.variant = variant, .block_flags = list->block_flags};
    return &list->frames[list->count++];
}

static void add_tail(struct frame_list *list)
{
    const struct shape *shape = list->shape;
    /* A call from the tail hides its function from the callee. */
    if (shape->reads_return_address || (list->block_flags & UNWOUND_BLOCK && shape->calls))
        return;
    if (has_long_jump(list->subtarget) || !(shape->effect.uses & CCS_ARM_SET_LR))
        add_frame(list, CCS_ARM_OUTLINE_TAIL_CALL);
}

/* For a sequence whose only call is its last item. */
static void add_thunk(struct frame_list *list)
{
    const struct effect *effect = &list->shape->effect;
    const ccs_arm_outline_step *call = &list->last->step;
    const bool original = call->op == CCS_ARM_STEP_KEEP;
    const uint32_t dead_on_entry = LOW_REGISTERS & effect->kills & ~effect->uses;
    if (list->last->callee_section)
        add_frame(list, CCS_ARM_OUTLINE_THUNK)->callee_section = list->last->callee_section;
    if (has_long_jump(list->subtarget) ||
        (original && call->instruction->role == CCS_ARM_ROLE_CALL_REGISTER)) {
        add_frame(list, CCS_ARM_OUTLINE_THUNK);
    } else if (jumps_by_literal(list->subtarget) && original && dead_on_entry &&
               !(list->shape->head_writes & CCS_ARM_SET_IP)) {
        struct frame *frame = add_frame(list, CCS_ARM_OUTLINE_THUNK);
        frame->loads_callee = true;
        frame->scratch = lowest_bit(dead_on_entry);
    }
}

/* With a partner register if there may be one, and without for the sites that cannot spare it. */
static void add_pushes(struct frame_list *list, ccs_arm_outline_variant variant)
{
    const uint32_t partners = PARTNER_REGISTERS & ~list->shape->effect.writes;
    struct frame *frame = add_frame(list, variant);
    frame->saves_lr = frame->shifted = true;
    if (arm_is_thumb(list->subtarget) && partners && !(list->block_flags & CCS_ARM_BLOCK_SIGN)) {
        list->frames[list->count] = *frame;
        list->frames[list->count++].partner = lowest_bit(partners);
    }
}

/* A body that makes calls keeps its return address on the stack. Where its last call needs the
 * caller's SP, it pops first and jumps; Thumb-1 cannot pop LR. */
static void add_frames_around_calls(struct frame_list *list)
{
    const struct item *last = list->last;
    if (list->shape->shiftable)
        add_pushes(list, CCS_ARM_OUTLINE_NO_LR_SAVE);
    if (last->role == CCS_ARM_ROLE_CALL && list->shape->head_shiftable &&
        !is_thumb1(list->subtarget) &&
        !(list->block_flags & CCS_ARM_BLOCK_SIGN && last->effect.uses & CCS_ARM_SET_IP))
        add_pushes(list, CCS_ARM_OUTLINE_THUNK);
}

static void add_returning_frames(struct frame_list *list)
{
    const struct shape *shape = list->shape;
    if (!shape->calls) {
        add_frame(list, CCS_ARM_OUTLINE_NO_LR_SAVE);
        if (shape->shiftable && shape->effect.uses & CCS_ARM_SET_SP)
            add_frame(list, CCS_ARM_OUTLINE_NO_LR_SAVE)->shifted = true;
        return;
    }
    const bool only_last_calls = list->last->role == CCS_ARM_ROLE_CALL && shape->calls == 1;
    if (only_last_calls)
        add_thunk(list);
    if (!only_last_calls || !has_long_jump(list->subtarget))
        add_frames_around_calls(list);
}

unsigned ccs__arm_outline_frames(const struct outliner *outliner, const struct shape *shape,
                                 const struct item *last, struct frame frames[MOST_FRAMES])
{
    const uint32_t block_flags = outliner->blocks[last->block].flags & SHARED_BLOCK_FLAGS;
    struct frame_list list = {&outliner->subtarget, shape, last, block_flags, frames, 0};
    if (last->joined)
        return 0;
    if (always_exits(last))
        add_tail(&list);
    else if (!shape->tail_only &&
             !(block_flags & UNWOUND_BLOCK && shape->effect.writes & CCS_ARM_SET_SP))
        add_returning_frames(&list);
    return list.count;
}

static bool may_push_lr(const struct item *first, const struct shape *shape,
                        const struct frame *frame, uint32_t live_around)
{
    /* Signing computes in r12, on the way in and on the way out. */
    return first->pushable >= shape->length - (frame->variant == CCS_ARM_OUTLINE_THUNK) &&
           !(frame->block_flags & CCS_ARM_BLOCK_SIGN && live_around & CCS_ARM_SET_IP);
}

static bool may_save_on_stack(const struct outliner *outliner, const struct item *first)
{
    /* CFI cannot place LR by a frame pointer whose distance from SP is unknown. */
    return !is_thumb1(&outliner->subtarget) &&
           !(outliner->blocks[first->block].flags & CCS_ARM_BLOCK_NO_STACK_SAVE) &&
           (first->step.instruction_flags & CFI_STATE_FLAGS) != CCS_ARM_INSTRUCTION_FRAME_POINTER;
}

bool ccs__arm_outline_site(const struct outliner *outliner, const struct shape *shape,
                           const struct frame *frame, struct site *site)
{
    const struct item *first = &outliner->items[site->position];
    const ccs_arm_outline_block *block = &outliner->blocks[first->block];
    const uint32_t after = first[shape->length - 1].live_after;
    const uint32_t around = after | live_before(&shape->effect, after);
    if (site->position && first[-1].joined)
        return false;
    site->variant = frame->variant;
    if (frame->saves_lr)
        return may_push_lr(first, shape, frame, around) &&
               (!frame->partner || block->preserved >> frame->partner & 1);
    if (frame->callee_section)
        return ccs__arm_outline_may_go_far(outliner, shape, site->position);
    if (frame->loads_callee)
        return !(block->flags & CCS_ARM_BLOCK_NO_LITERALS) && !(around & CCS_ARM_SET_IP);
    if (frame->variant != CCS_ARM_OUTLINE_NO_LR_SAVE)
        return true;
    if (!frame->shifted && !(after & CCS_ARM_SET_LR))
        return true;

    /* An EHABI table holds one frame for a whole function, so it cannot describe a save. */
    if (frame->block_flags & CCS_ARM_BLOCK_EHABI)
        return false;
    const uint32_t spare = SAVE_REGISTERS & ~(around | shape->effect.writes);
    if (!frame->shifted && spare) {
        site->variant = CCS_ARM_OUTLINE_REGISTER_SAVE;
        site->reg = lowest_bit(spare);
        return true;
    }
    const bool needs_sp = (shape->effect.uses | shape->effect.writes) & CCS_ARM_SET_SP;
    site->variant = CCS_ARM_OUTLINE_STACK_SAVE;
    return needs_sp == frame->shifted && may_save_on_stack(outliner, first) &&
           may_push_lr(first, shape, frame, around);
}

bool ccs__arm_outline_may_go_far(const struct outliner *outliner, const struct shape *shape,
                                 uint32_t position)
{
    const struct item *last = &outliner->items[position + shape->length - 1];
    return !(outliner->blocks[last->block].flags & CCS_ARM_BLOCK_SAME_SECTION) &&
           !(live_before(&shape->effect, last->live_after) & VENEER_CLOBBERS);
}
