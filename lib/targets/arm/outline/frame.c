#include "targets/arm/outline/frame.h"

#include "base/memory.h"
#include "targets/arm/outline/emit.h"

/* What a frame puts before and after a sequence, or for a thunk before its last call. */
struct wrapping {
    ccs_arm_outline_op ops[4];
    unsigned before;
    unsigned count;
};

static struct wrapping wrapping_of(const struct frame *frame)
{
    struct wrapping wrapping = {{CCS_ARM_STEP_BEGIN}, 1, 1};
    const bool returns = frame->variant == CCS_ARM_OUTLINE_NO_LR_SAVE;
    if (frame->loads_callee) {
        wrapping.ops[wrapping.count++] = CCS_ARM_STEP_LOAD_CALLEE;
        wrapping.before = wrapping.count;
    }
    if (frame->saves_lr) {
        const bool pops_pc = returns && !(frame->block_flags & CCS_ARM_BLOCK_SIGN);
        wrapping.ops[wrapping.count++] = CCS_ARM_STEP_PUSH_LR;
        wrapping.before = wrapping.count;
        wrapping.ops[wrapping.count++] = pops_pc ? CCS_ARM_STEP_POP_RETURN : CCS_ARM_STEP_POP_LR;
        if (pops_pc)
            return wrapping;
    }
    if (returns)
        wrapping.ops[wrapping.count++] = CCS_ARM_STEP_RETURN;
    return wrapping;
}

static ccs_arm_outline_step make_step(const ccs_arm_subtarget *subtarget, ccs_arm_outline_op op,
                                      uint32_t reg, uint32_t block_flags)
{
    ccs_arm_outline_step step = {.op = op, .reg = reg, .block_flags = block_flags};
    step.size = ccs__arm_outline_step_size(subtarget, &step);
    return step;
}

static ccs_arm_outline_step frame_step(const ccs_arm_subtarget *subtarget,
                                       const struct frame *frame, ccs_arm_outline_op op)
{
    return make_step(subtarget, op,
                     op == CCS_ARM_STEP_LOAD_CALLEE ? frame->scratch : frame->partner,
                     frame->block_flags);
}

int32_t ccs__arm_outline_frame_size(const ccs_arm_subtarget *subtarget, const struct frame *frame)
{
    const struct wrapping wrapping = wrapping_of(frame);
    /* In place of bl come a jump, perhaps padding, and a literal. */
    uint32_t size = frame->loads_callee ? 4 : 0;
    for (unsigned i = 0; i < wrapping.count; i++)
        size += frame_step(subtarget, frame, wrapping.ops[i]).size;
    return (int32_t)size - (frame->callee_section ? 2 : 0);
}

static const struct calling {
    ccs_arm_outline_op ops[3];
    unsigned count;
} callings[] = {
    [CCS_ARM_OUTLINE_TAIL_CALL] = {{CCS_ARM_STEP_JUMP}, 1},
    [CCS_ARM_OUTLINE_THUNK] = {{CCS_ARM_STEP_CALL}, 1},
    [CCS_ARM_OUTLINE_NO_LR_SAVE] = {{CCS_ARM_STEP_CALL}, 1},
    [CCS_ARM_OUTLINE_REGISTER_SAVE] = {{CCS_ARM_STEP_COPY_LR, CCS_ARM_STEP_CALL,
                                        CCS_ARM_STEP_RESTORE_LR},
                                       3},
    [CCS_ARM_OUTLINE_STACK_SAVE] = {{CCS_ARM_STEP_PUSH_LR, CCS_ARM_STEP_CALL, CCS_ARM_STEP_POP_LR},
                                    3},
};

uint32_t ccs__arm_outline_call_size(const ccs_arm_subtarget *subtarget,
                                    ccs_arm_outline_variant variant, uint32_t block_flags)
{
    uint32_t size = 0;
    for (unsigned i = 0; i < callings[variant].count; i++)
        size += make_step(subtarget, callings[variant].ops[i], 0, block_flags).size;
    return size;
}

ccs_status ccs_arm_outline_cost(const ccs_arm_subtarget *subtarget, ccs_arm_outline_variant variant,
                                uint32_t block_flags, bool inner_call, uint32_t *call_bytes,
                                uint32_t *frame_bytes)
{
    const ccs_status status = ccs__arm_outline_check(subtarget, block_flags);
    if (status != CCS_OK)
        return status;
    if ((unsigned)variant >= COUNT_OF(callings) || !call_bytes || !frame_bytes)
        return CCS_ERR_INVALID;
    const bool thunk = variant == CCS_ARM_OUTLINE_THUNK;
    if (is_thumb1(subtarget) && (variant == CCS_ARM_OUTLINE_STACK_SAVE || (thunk && inner_call)))
        return CCS_ERR_NO_INSTRUCTION;
    const struct frame frame = {
        .variant = variant < CCS_ARM_OUTLINE_NO_LR_SAVE ? variant : CCS_ARM_OUTLINE_NO_LR_SAVE,
        .block_flags = block_flags,
        .saves_lr = inner_call && variant != CCS_ARM_OUTLINE_TAIL_CALL,
        .loads_callee = thunk && jumps_by_literal(subtarget),
    };
    *call_bytes = ccs__arm_outline_call_size(subtarget, variant, block_flags);
    *frame_bytes = (uint32_t)ccs__arm_outline_frame_size(subtarget, &frame);
    return CCS_OK;
}

static ccs_arm_outline_step moved_step(const struct item *item, bool shifted)
{
    ccs_arm_outline_step step = item->step;
    if (shifted && item->role == CCS_ARM_ROLE_PLAIN && item->effect.uses & CCS_ARM_SET_SP)
        step.shift = SAVE_AREA;
    return step;
}

static ccs_arm_outline_step call_as_jump(ccs_arm_outline_step step, bool is_short)
{
    step.op = step.op == CCS_ARM_STEP_CALL ? CCS_ARM_STEP_JUMP : CCS_ARM_STEP_CALL_AS_JUMP;
    step.is_short = is_short;
    step.size = is_short ? 2 : step.size;
    return step;
}

/* The literal follows the jump, at the next multiple of 4 bytes from the load. */
static void place_literal(const ccs_arm_subtarget *subtarget, ccs_arm_outline_step *load,
                          ccs_arm_outline_step *jump)
{
    uint32_t end = 2;
    for (const ccs_arm_outline_step *step = load; step < jump; step++)
        end += step->size;
    jump->shift = end % 4;
    jump->size = ccs__arm_outline_step_size(subtarget, jump);
    load->shift = end + jump->shift - 4;
}

static void build_frame(const ccs_arm_subtarget *subtarget, struct body *body,
                        const struct item *items)
{
    const struct frame *frame = &body->frame;
    const struct wrapping wrapping = wrapping_of(frame);
    const bool thunk = frame->variant == CCS_ARM_OUTLINE_THUNK;
    const uint32_t wrapped = body->shape.length - thunk;
    ccs_arm_outline_step *next = body->steps;
    for (unsigned i = 0; i < wrapping.before; i++)
        *next++ = frame_step(subtarget, frame, wrapping.ops[i]);
    for (uint32_t i = 0; i < wrapped; i++)
        *next++ = moved_step(&items[i], frame->shifted);
    for (unsigned i = wrapping.before; i < wrapping.count; i++)
        *next++ = frame_step(subtarget, frame, wrapping.ops[i]);
    if (thunk)
        *next++ = call_as_jump(items[wrapped].step, frame->callee_section);
    if (frame->loads_callee)
        place_literal(subtarget, &body->steps[wrapping.before - 1], next - 1);
    *next++ = frame_step(subtarget, frame, CCS_ARM_STEP_END);
    body->view.steps = body->steps;
    body->view.count = (size_t)(next - body->steps);
}

static bool reserve_body(struct outliner *outliner)
{
    if (outliner->body_count < outliner->body_capacity)
        return true;
    const uint32_t capacity = 2 * outliner->body_capacity + 16;
    struct body *bodies = ccs__allocate(&outliner->allocator, capacity, sizeof *bodies);
    if (!bodies)
        return false;
    for (uint32_t i = 0; i < outliner->body_count; i++)
        bodies[i] = outliner->bodies[i];
    ccs__release(&outliner->allocator, outliner->bodies, outliner->body_capacity, sizeof *bodies);
    outliner->bodies = bodies;
    outliner->body_capacity = capacity;
    return true;
}

ccs_status ccs__arm_outline_add_body(struct outliner *outliner, uint32_t position,
                                     const struct shape *shape, const struct frame *frame,
                                     uint32_t section)
{
    if (!reserve_body(outliner))
        return CCS_ERR_NO_MEMORY;
    const ccs_allocator *allocator = &outliner->allocator;
    const struct item *items = &outliner->items[position];
    struct body *body = &outliner->bodies[outliner->body_count++];
    *body = (struct body){
        .view = {.block = items->block, .variant = frame->variant, .section = section},
        .steps = ccs__allocate(allocator, shape->length + MOST_FRAME_STEPS, sizeof *body->steps),
        .tokens = ccs__allocate(allocator, shape->length, sizeof *body->tokens),
        .shape = *shape,
        .frame = *frame,
    };
    if (!body->steps || !body->tokens)
        return CCS_ERR_NO_MEMORY;
    for (uint32_t i = 0; i < shape->length; i++)
        body->tokens[i] = items[i].token;
    build_frame(&outliner->subtarget, body, items);
    return CCS_OK;
}

void ccs__arm_outline_release_bodies(const ccs_allocator *allocator, struct body *bodies,
                                     uint32_t count, uint32_t capacity)
{
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t length = bodies[i].shape.length;
        ccs__release(allocator, bodies[i].steps, length + MOST_FRAME_STEPS, sizeof *bodies->steps);
        ccs__release(allocator, bodies[i].tokens, length, sizeof *bodies->tokens);
    }
    ccs__release(allocator, bodies, capacity, sizeof *bodies);
}

/* A return address that points after the first call gives a backtrace that call's line. */
static const struct item *anchor_of(const struct item *items, const struct body *body)
{
    if (body->shape.calls && body->frame.variant != CCS_ARM_OUTLINE_TAIL_CALL)
        while (items->role != CCS_ARM_ROLE_CALL)
            items++;
    return items;
}

/* Lets a later round move a branch to a body as it would the body's sequence. */
static void describe_branch(const struct body *body, uint32_t token, struct item *item)
{
    item->token = token;
    item->effect = body->shape.effect;
    item->callee_section = body->frame.callee_section;
    item->reads_return_address = body->shape.reads_return_address;
    if (body->frame.loads_callee)
        item->effect.writes |= CCS_ARM_SET_IP;
    if (body->frame.variant == CCS_ARM_OUTLINE_TAIL_CALL) {
        item->role = CCS_ARM_ROLE_EXIT;
        return;
    }
    item->role = CCS_ARM_ROLE_CALL;
    item->effect.kills |= CCS_ARM_SET_LR;
    item->effect.writes |= CCS_ARM_SET_LR;
    item->shiftable = body->shape.shiftable;
    for (size_t i = 0; i < body->view.count; i++) {
        const ccs_arm_outline_step *step = &body->steps[i];
        if (step->op == CCS_ARM_STEP_KEEP && step->instruction->role == CCS_ARM_ROLE_PLAIN &&
            step->instruction->uses & CCS_ARM_SET_SP)
            item->shiftable = false; /* its offsets are settled */
    }
}

unsigned ccs__arm_outline_call(const struct outliner *outliner, uint32_t index,
                               const struct site *site, struct item items[3])
{
    const struct body *body = &outliner->bodies[index];
    const struct item *replaced = &outliner->items[site->position];
    const struct item *anchor = anchor_of(replaced, body);
    const struct calling *calling = &callings[site->variant];
    for (unsigned i = 0; i < calling->count; i++) {
        items[i] = (struct item){
            .step = make_step(&outliner->subtarget, calling->ops[i], site->reg,
                              body->frame.block_flags),
            .block = anchor->block,
            .no_push = replaced->pushable < body->shape.length,
            .live_after = replaced[body->shape.length - 1].live_after,
        };
        items[i].step.variant = site->variant;
        items[i].step.instruction = anchor->step.instruction;
        items[i].step.instruction_flags = anchor->step.instruction_flags & CFI_STATE_FLAGS;
        items[i].step.body = index;
    }
    if (calling->count == 1)
        describe_branch(body, outliner->first_body_token + index, items);
    return calling->count;
}
