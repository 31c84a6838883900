#include "targets/arm/outline/chain.h"

#include "base/memory.h"
#include "targets/arm/outline/emit.h"

#include <stdlib.h>

static uint32_t token_from_end(const struct body *body, uint32_t back)
{
    return body->tokens[body->shape.length - 1 - back];
}

static uint32_t common_end(const struct body *a, const struct body *b)
{
    uint32_t length = 0;
    while (length < a->shape.length && length < b->shape.length &&
           token_from_end(a, length) == token_from_end(b, length))
        length++;
    return length;
}

/* As a dictionary would sort the sequences read backwards. */
static int compare_ends(const void *left, const void *right)
{
    const struct body *a = *(struct body *const *)left, *b = *(struct body *const *)right;
    const uint32_t length = common_end(a, b);
    if (length < a->shape.length && length < b->shape.length)
        return token_from_end(a, length) < token_from_end(b, length) ? -1 : 1;
    if (a->shape.length != b->shape.length)
        return a->shape.length < b->shape.length ? -1 : 1;
    return (a > b) - (a < b);
}

static bool may_continue_in(const struct outliner *outliner, const struct body *longer,
                            const struct body *shorter)
{
    if (!has_long_jump(&outliner->subtarget) && !shorter->frame.callee_section &&
        shorter->view.variant != CCS_ARM_OUTLINE_TAIL_CALL)
        return false;
    if (shorter->view.section)
        return shorter->view.section == longer->view.section;
    return !(outliner->blocks[longer->view.block].flags & CCS_ARM_BLOCK_SAME_SECTION) &&
           !longer->view.section &&
           !(live_before(&shorter->shape.effect, longer->live_after) & VENEER_CLOBBERS);
}

/* Neither body saves LR, so one step comes before the sequence. */
static void continue_in(const struct outliner *outliner, struct body *longer,
                        const struct body *shorter)
{
    const ccs_arm_outline_step end = longer->steps[longer->view.count - 1];
    ccs_arm_outline_step *jump = &longer->steps[1 + longer->shape.length - shorter->shape.length];
    *jump = (ccs_arm_outline_step){.op = CCS_ARM_STEP_JUMP,
                                   .instruction = jump->instruction,
                                   .body = (size_t)(shorter - outliner->bodies),
                                   .is_short = shorter->frame.callee_section != 0};
    jump->size = ccs__arm_outline_step_size(&outliner->subtarget, jump);
    jump[1] = end;
    longer->view.count = (size_t)(jump + 2 - longer->steps);
}

static void share_ends(const struct outliner *outliner, struct body **sorted)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < outliner->body_count; i++)
        if (!outliner->bodies[i].frame.shifted)
            sorted[count++] = &outliner->bodies[i];
    qsort(sorted, count, sizeof(struct body *), compare_ends);

    /* The bodies that the current one ends in, shortest first and one of each length. */
    const struct body *ends[LONGEST_SEQUENCE];
    uint32_t depth = 0;
    for (uint32_t i = 0; i < count; i++) {
        struct body *body = sorted[i];
        while (depth && (ends[depth - 1]->shape.length >= body->shape.length ||
                         common_end(ends[depth - 1], body) < ends[depth - 1]->shape.length))
            depth--;
        uint32_t longest = depth;
        while (longest && !may_continue_in(outliner, body, ends[longest - 1]))
            longest--;
        if (longest)
            continue_in(outliner, body, ends[longest - 1]);
        ends[depth++] = body;
    }
}

/* `before` gets, for each body, the one that falls into it. */
static void drop_jumps(const struct outliner *outliner, struct body **before)
{
    for (uint32_t i = 0; i < outliner->body_count; i++)
        before[i] = NULL;
    for (uint32_t i = 0; i < outliner->body_count; i++) {
        struct body *body = &outliner->bodies[i];
        ccs_arm_outline_step *last = &body->steps[body->view.count - 2];
        if (last->op != CCS_ARM_STEP_JUMP || before[last->body] || !body->view.section ||
            body->view.section != outliner->bodies[last->body].view.section)
            continue;
        before[last->body] = body;
        body->view.falls_through = true;
        body->view.count--;
        *last = last[1];
    }
}

static void renumber(ccs_arm_outline_step *step, const uint32_t *numbers)
{
    const bool branches = step->op == CCS_ARM_STEP_CALL || step->op == CCS_ARM_STEP_JUMP;
    step->body = branches ? numbers[step->body] : 0;
}

/* Puts each chain of bodies in the order in which it runs. */
static void lay_out(struct outliner *outliner, struct body *const *before, uint32_t *numbers)
{
    struct body *bodies = outliner->bodies;
    uint32_t next = outliner->body_count;
    for (uint32_t i = outliner->body_count; i--;)
        if (!bodies[i].view.falls_through)
            for (const struct body *body = &bodies[i]; body; body = before[body - bodies])
                numbers[body - bodies] = --next;

    for (uint32_t i = 0; i < outliner->item_count; i++)
        renumber(&outliner->items[i].step, numbers);
    for (uint32_t i = 0; i < outliner->body_count; i++)
        for (size_t j = 0; j < bodies[i].view.count; j++)
            renumber(&bodies[i].steps[j], numbers);
    for (uint32_t i = 0; i < outliner->body_count; i++)
        while (numbers[i] != i) {
            const uint32_t place = numbers[i];
            const struct body displaced = bodies[place];
            bodies[place] = bodies[i];
            bodies[i] = displaced;
            numbers[i] = numbers[place];
            numbers[place] = place;
        }
}

ccs_status ccs__arm_outline_chain(struct outliner *outliner)
{
    const uint32_t count = outliner->body_count;
    struct body **list = ccs__allocate(&outliner->allocator, count, sizeof(struct body *));
    uint32_t *numbers = ccs__allocate(&outliner->allocator, count, sizeof *numbers);
    const bool allocated = list && numbers;
    if (allocated) {
        share_ends(outliner, list);
        drop_jumps(outliner, list);
        lay_out(outliner, list, numbers);
    }
    ccs__release(&outliner->allocator, list, count, sizeof(struct body *));
    ccs__release(&outliner->allocator, numbers, count, sizeof *numbers);
    return allocated ? CCS_OK : CCS_ERR_NO_MEMORY;
}
