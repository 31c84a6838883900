/* Runs the outliner's rounds, and keeps their result. */
#include "base/memory.h"
#include "targets/arm/outline/chain.h"
#include "targets/arm/outline/emit.h"
#include "targets/arm/outline/frame.h"
#include "targets/arm/outline/input.h"
#include "targets/arm/outline/select.h"

/* Each round can add a frame of SAVE_AREA bytes to the stack, and finds much less than the last. */
enum { MOST_ROUNDS = 4 };

struct ccs_arm_outlining {
    ccs_allocator allocator;
    ccs_arm_outline_step *steps; /* of all the blocks */
    size_t step_count;
    size_t *starts; /* of each block's steps, and their end */
    size_t block_count;
    struct body *bodies;
    uint32_t body_count;
    uint32_t body_capacity;
    size_t saved;
};

static ccs_status run_rounds(struct outliner *outliner)
{
    ccs_status status = ccs__arm_outline_read(outliner);
    for (unsigned round = 0; round < MOST_ROUNDS && status == CCS_OK; round++) {
        const uint32_t earlier = outliner->body_count;
        status = ccs__arm_outline_round(outliner);
        if (outliner->body_count == earlier)
            break;
    }
    return status == CCS_OK ? ccs__arm_outline_chain(outliner) : status;
}

static size_t size_of_steps(const ccs_arm_outline_step *steps, size_t count)
{
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += steps[i].size;
    return size;
}

static size_t bytes_saved(const struct outliner *outliner, const ccs_arm_outlining *outlining)
{
    size_t saved = 0;
    for (size_t i = 0; i < outliner->block_count; i++)
        for (size_t j = 0; j < outliner->blocks[i].count; j++)
            saved += outliner->blocks[i].instructions[j].size;
    for (uint32_t i = 0; i < outliner->body_count; i++)
        saved -= size_of_steps(outliner->bodies[i].steps, outliner->bodies[i].view.count);
    return saved - size_of_steps(outlining->steps, outlining->step_count);
}

static ccs_status keep_steps(const struct outliner *outliner, ccs_arm_outlining *outlining)
{
    const ccs_allocator *allocator = &outliner->allocator;
    outlining->block_count = outliner->block_count;
    outlining->step_count = outliner->item_count - outliner->block_count;
    outlining->steps = ccs__allocate(allocator, outlining->step_count, sizeof *outlining->steps);
    outlining->starts =
        ccs__allocate(allocator, outlining->block_count + 1, sizeof *outlining->starts);
    if (!outlining->steps || !outlining->starts)
        return CCS_ERR_NO_MEMORY;
    size_t count = 0;
    for (uint32_t i = 0; i < outliner->item_count; i++) {
        const struct item *item = &outliner->items[i];
        if (item->step.instruction)
            outlining->steps[count++] = item->step;
        else
            outlining->starts[item->block + 1] = count;
    }
    outlining->saved = bytes_saved(outliner, outlining);
    return CCS_OK;
}

ccs_status ccs_arm_outline(const ccs_arm_subtarget *subtarget, const ccs_arm_outline_block *blocks,
                           size_t count, uint32_t flags, const ccs_allocator *allocator,
                           ccs_arm_outlining **outlining)
{
    if (!outlining)
        return CCS_ERR_INVALID;
    *outlining = NULL;
    struct outliner outliner = {.blocks = blocks, .block_count = count};
    if (flags || (count && !blocks) ||
        ccs__allocator_init(&outliner.allocator, allocator) != CCS_OK)
        return CCS_ERR_INVALID;
    ccs_status status = ccs__arm_outline_check(subtarget, 0);
    if (status != CCS_OK)
        return status;
    outliner.subtarget = *subtarget;
    ccs_arm_outlining *result = ccs__allocate(&outliner.allocator, 1, sizeof *result);
    if (!result)
        return CCS_ERR_NO_MEMORY;

    status = run_rounds(&outliner);
    result->allocator = outliner.allocator;
    result->bodies = outliner.bodies;
    result->body_count = outliner.body_count;
    result->body_capacity = outliner.body_capacity;
    if (status == CCS_OK)
        status = keep_steps(&outliner, result);
    ccs__release(&outliner.allocator, outliner.items, outliner.item_capacity,
                 sizeof *outliner.items);
    if (status == CCS_OK)
        *outlining = result;
    else
        ccs_arm_outlining_free(result);
    return status;
}

void ccs_arm_outlining_free(ccs_arm_outlining *outlining)
{
    if (!outlining)
        return;
    const ccs_allocator allocator = outlining->allocator;
    ccs__arm_outline_release_bodies(&allocator, outlining->bodies, outlining->body_count,
                                    outlining->body_capacity);
    ccs__release(&allocator, outlining->steps, outlining->step_count, sizeof *outlining->steps);
    ccs__release(&allocator, outlining->starts, outlining->block_count + 1,
                 sizeof *outlining->starts);
    ccs__release(&allocator, outlining, 1, sizeof *outlining);
}

const ccs_arm_outline_step *ccs_arm_outlining_steps(const ccs_arm_outlining *outlining,
                                                    size_t block, size_t *count)
{
    const bool exists = outlining && block < outlining->block_count;
    if (count)
        *count = exists ? outlining->starts[block + 1] - outlining->starts[block] : 0;
    return exists ? &outlining->steps[outlining->starts[block]] : NULL;
}

const ccs_arm_outline_body *ccs_arm_outlining_body(const ccs_arm_outlining *outlining, size_t index)
{
    return outlining && index < outlining->body_count ? &outlining->bodies[index].view : NULL;
}

size_t ccs_arm_outlining_saved(const ccs_arm_outlining *outlining)
{
    return outlining ? outlining->saved : 0;
}
