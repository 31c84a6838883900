/* Branch relaxation: start every branch short, and widen those that do not reach until all do.
 * Branches never shrink, so it ends. */
#include "targets/arm/branch/cascade.h"

#include "base/memory.h"

/* Real functions settle within a few plain passes. After those, each pass also follows chains of
 * widening to their ends. Changes of padding can start new chains, so the last resort is to assume
 * the most padding everywhere. */
enum { PLAIN_PASSES = 8, EXACT_PADDING_PASSES = 16 };

static ccs_status check_block(const struct function *function, const ccs_arm_block *block)
{
    if (block->body_size % arm_instruction_align(function->subtarget) != 0 ||
        (block->align && !is_power_of_two(block->align)) || USES_RESERVED(block))
        return CCS_ERR_INVALID;
    for (unsigned way = 0; way < branch_ways(&block->branch); way++)
        if (branch_destination(&block->branch, way)->block >= function->count)
            return CCS_ERR_INVALID;
    return ccs__arm_check_branch(function->subtarget, &block->branch);
}

static ccs_status lay_out(const struct function *function, size_t *size)
{
    uint64_t offset = 0;
    for (size_t i = 0; i < function->count; i++) {
        ccs_arm_block *block = &function->blocks[i];
        offset = block->align ? align_up(offset, block->align) : offset;
        block->offset = (uint32_t)offset;
        offset += (uint64_t)block->body_size + block->branch.size;
        if (offset > INT32_MAX)
            return CCS_ERR_TOO_LARGE;
    }
    *size = (size_t)offset;
    return CCS_OK;
}

/* Fits each branch to the present layout. A failure is final only if nothing grew. */
static ccs_status widen(const struct function *function, bool *grew)
{
    ccs_status failure = CCS_OK;
    *grew = false;
    for (size_t i = 0; i < function->count; i++) {
        ccs_arm_block *block = &function->blocks[i];
        ccs_arm_branch *branch = &block->branch;
        struct branch_span span = {0};
        for (unsigned way = 0; way < branch_ways(branch); way++) {
            ccs_arm_destination *destination =
                way == WAY_TAKEN ? &branch->taken : &branch->otherwise;
            destination->offset = function->blocks[destination->block].offset;
            span.distance[way] = destination->offset - block->offset - block->body_size;
            span.pushed[way] = destination->block > i;
        }
        const uint32_t old_size = branch->size;
        struct branch_form form;
        const ccs_status status = ccs__arm_choose_form(function->subtarget, branch, &span, &form);
        if (status != CCS_OK && failure != CCS_ERR_OUT_OF_RANGE)
            failure = status;
        *grew |= branch->size > old_size;
    }
    return failure;
}

static ccs_status relax(const struct function *function, size_t *size)
{
    for (unsigned pass = 0;; pass++) {
        ccs_status status = lay_out(function, size);
        if (status != CCS_OK)
            return status;
        bool grew;
        status = widen(function, &grew);
        if (!grew)
            return status;
        if (pass < PLAIN_PASSES)
            continue;
        status = lay_out(function, size);
        if (status == CCS_OK)
            status = ccs__arm_follow_cascade(
                function, pass < EXACT_PADDING_PASSES ? PADDING_AS_LAID_OUT : PADDING_AT_MOST);
        if (status != CCS_OK)
            return status;
    }
}

ccs_status ccs_arm_relax_branches(const ccs_arm_subtarget *subtarget,
                                  const ccs_allocator *allocator, ccs_arm_block *blocks,
                                  size_t count, size_t *function_size)
{
    struct function function = {.subtarget = subtarget, .blocks = blocks, .count = count};
    if (ccs__arm_check_subtarget(subtarget) != CCS_OK || (count && !blocks) || !function_size ||
        ccs__allocator_init(&function.allocator, allocator) != CCS_OK)
        return CCS_ERR_INVALID;
    if (count > MAX_BLOCKS)
        return CCS_ERR_TOO_LARGE;
    for (size_t i = 0; i < count; i++) {
        const ccs_status status = check_block(&function, &blocks[i]);
        if (status != CCS_OK)
            return status;
        blocks[i].branch.size = branch_ways(&blocks[i].branch) * arm_instruction_align(subtarget);
    }
    return relax(&function, function_size);
}
