#include "targets/arm/outline/rules.h"

enum {
    SAVE_REGISTERS = 0xfff,  /* r0 to r11: a veneer may destroy r12 */
    PARTNER_REGISTERS = 0xf0 /* r4 to r7: calls preserve them, and a 16-bit push takes them */
};

void ccs__arm_outline_extend(struct shape *shape, const struct item *item)
{
    const struct effect *effect = &item->effect;
    const bool call = item->role == CCS_ARM_ROLE_CALL;
    shape->length++;
    shape->size += item->step.size;
    shape->effect.uses |= effect->uses & ~shape->effect.kills;
    shape->effect.kills |= effect->kills;
    shape->effect.writes |= effect->writes;
    shape->calls += call;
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

/* A body that makes calls keeps its return address on the stack. Where its last call needs the
 * caller's SP, it pops first and jumps. */
static bool frame_around_calls(const struct outliner *outliner, const struct shape *shape,
                               const struct item *last, struct frame *frame)
{
    const bool sign = frame->block_flags & CCS_ARM_BLOCK_SIGN;
    const uint32_t partners = PARTNER_REGISTERS & ~shape->effect.writes;
    frame->saves_lr = frame->shifted = true;
    if (arm_is_thumb(&outliner->subtarget) && partners && !sign)
        frame->partner = lowest_bit(partners);
    if (shape->shiftable)
        return true;
    frame->variant = CCS_ARM_OUTLINE_THUNK;
    return last->role == CCS_ARM_ROLE_CALL && shape->head_shiftable &&
           !(sign && last->effect.uses & CCS_ARM_SET_IP);
}

unsigned ccs__arm_outline_frames(const struct outliner *outliner, const struct shape *shape,
                                 const struct item *last, struct frame frames[2])
{
    const uint32_t block_flags = outliner->blocks[last->block].flags & SHARED_BLOCK_FLAGS;
    const bool unwound = block_flags & UNWOUND_BLOCK;
    frames[0] = (struct frame){.variant = CCS_ARM_OUTLINE_NO_LR_SAVE, .block_flags = block_flags};
    if (last->joined)
        return 0;
    if (always_exits(last)) {
        /* A call from the tail would hide its function from the callee's backtrace. */
        frames[0].variant = CCS_ARM_OUTLINE_TAIL_CALL;
        return !(unwound && shape->calls);
    }
    if (shape->tail_only || (unwound && shape->effect.writes & CCS_ARM_SET_SP))
        return 0;
    if (last->role == CCS_ARM_ROLE_CALL && shape->calls == 1) {
        frames[0].variant = CCS_ARM_OUTLINE_THUNK;
        return 1;
    }
    if (shape->calls)
        return frame_around_calls(outliner, shape, last, &frames[0]);
    frames[1] = frames[0];
    frames[1].shifted = true;
    return shape->shiftable && shape->effect.uses & CCS_ARM_SET_SP ? 2 : 1;
}

/* Signing computes in r12, on the way in and on the way out. */
static bool may_push_lr(const struct frame *frame, uint32_t live_around)
{
    return !(frame->block_flags & CCS_ARM_BLOCK_SIGN && live_around & CCS_ARM_SET_IP);
}

static bool may_save_on_stack(const struct outliner *outliner, const struct item *first)
{
    /* CFI cannot place LR by a frame pointer whose distance from SP is unknown. */
    return !(outliner->blocks[first->block].flags & CCS_ARM_BLOCK_NO_STACK_SAVE) &&
           (first->step.instruction_flags & PLACE_FLAGS) != CCS_ARM_INSTRUCTION_FRAME_POINTER;
}

bool ccs__arm_outline_site(const struct outliner *outliner, const struct shape *shape,
                           const struct frame *frame, struct site *site)
{
    const struct item *first = &outliner->items[site->position];
    const uint32_t after = first[shape->length - 1].live_after;
    const uint32_t around = after | live_before(&shape->effect, after);
    if (site->position && first[-1].joined)
        return false;
    site->variant = frame->variant;
    if (frame->saves_lr)
        return may_push_lr(frame, around);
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
           may_push_lr(frame, around);
}

bool ccs__arm_outline_may_go_far(const struct outliner *outliner, const struct shape *shape,
                                 uint32_t position)
{
    const struct item *last = &outliner->items[position + shape->length - 1];
    return !(outliner->blocks[last->block].flags & CCS_ARM_BLOCK_SAME_SECTION) &&
           !(live_before(&shape->effect, last->live_after) & VENEER_CLOBBERS);
}
