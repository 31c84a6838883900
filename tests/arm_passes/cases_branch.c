/* Cases for branches: single ones at the ends of their ranges, and whole relaxed functions. */
#include "cases.h"
#include "ranges.h"
#include "support/random.h"

#include <stdlib.h>

/* Single branches stand in the middle of the arena. They land on a jump to one of two exits. */
enum { MIDDLE = ARENA_SIZE / 2, TAKEN_EXIT = 0, OTHERWISE_EXIT = 16 };

static bool holds(const ccs_arm_branch *branch, const struct run *run)
{
    const uint32_t flags = run->before[STATE_FLAGS];
    const bool n = flags >> 31 & 1, z = flags >> 30 & 1, c = flags >> 29 & 1, v = flags >> 28 & 1;
    const bool truths[] = {
        z, c, n, v, c && !z, n == v, !z && n == v, true, run->before[branch->tested] == 0};
    return branch->kind == CCS_ARM_BRANCH_JUMP ||
           truths[branch->condition / 2] != (branch->condition % 2 == 1);
}

static void put_filler(struct cases *cases, int64_t offset, enum filler filler)
{
    struct snippet snippet;
    append_filler(cases, empty(&snippet), filler);
    put_code(cases, (uint32_t)offset, &snippet.code);
}

/* Runs the branch until it has gone each way. Only the taken exit adds 1 to r0. */
static void run_both_ways(struct cases *cases, const ccs_arm_branch *branch)
{
    bool gone[2] = {branch->kind == CCS_ARM_BRANCH_JUMP, false};
    while (!gone[false] || !gone[true]) {
        struct run run = new_run(cases, MIDDLE);
        const uint32_t thumb = is_thumb(&cases->subtarget);
        if (random_below(&cases->seed, 2))
            run.before[branch->tested] = run.after[branch->tested] = 0;
        run.before[8] = run.after[8] = ARENA_ADDRESS + TAKEN_EXIT + thumb;
        run.before[9] = run.after[9] = ARENA_ADDRESS + OTHERWISE_EXIT + thumb;
        const bool taken = holds(branch, &run);
        run.after[0] += taken;
        if (taken)
            run.compared[STATE_FLAGS] = 0;
        if (branch->flags & CCS_ARM_BRANCH_LR_SAVED)
            run.compared[STATE_LR] = 0;
        put_run(cases, &run);
        gone[taken] = true;
    }
}

static void add_branch(struct cases *cases, ccs_arm_branch branch)
{
    const ccs_arm_subtarget *subtarget = &cases->subtarget;
    if (shortest_size(subtarget, &branch) == UNREACHABLE)
        return;
    struct snippet snippet;
    if (ccs_arm_insert_branch(subtarget, &branch, empty(&snippet)) == CCS_ERR_NO_REGISTER)
        branch.flags = CCS_ARM_BRANCH_LR_SAVED;
    require(ccs_arm_insert_branch(subtarget, &branch, empty(&snippet)), "branch");
    list_code(cases, &snippet.code);

    const int64_t size = branch.size, taken = branch.taken.offset;
    const int64_t otherwise =
        branch.kind == CCS_ARM_BRANCH_TWO_WAY ? branch.otherwise.offset : size;
    if ((taken >= 0 && taken < size) || (otherwise >= 0 && otherwise < size) || taken == otherwise)
        return; /* it would loop, or both ways would look alike */

    /* Zeroed memory slides on to the next instruction, so trap a branch that falls short. */
    put_filler(cases, MIDDLE + taken - least_size(subtarget), FILL_TRAP);
    put_filler(cases, MIDDLE + otherwise - least_size(subtarget), FILL_TRAP);
    put_filler(cases, MIDDLE + taken, FILL_JUMP_TO_R8);
    put_filler(cases, MIDDLE + otherwise, FILL_JUMP_TO_R9);
    put_code(cases, MIDDLE, &snippet.code);
    run_both_ways(cases, &branch);
    put_filler(cases, MIDDLE + taken, FILL_TRAP);
    put_filler(cases, MIDDLE + otherwise, FILL_TRAP);
}

void add_range_cases(struct cases *cases)
{
    const ccs_arm_subtarget *subtarget = &cases->subtarget;
    put_filler(cases, TAKEN_EXIT, FILL_COUNT);
    put_filler(cases, TAKEN_EXIT + least_size(subtarget), FILL_RETURN);
    put_filler(cases, OTHERWISE_EXIT, FILL_RETURN);
    for (unsigned i = 0; i < EDGE_COUNT; i++) {
        ccs_arm_branch branch = {.kind = CCS_ARM_BRANCH_JUMP,
                                 .condition = (ccs_arm_condition)(i % 14),
                                 .tested = i % 8,
                                 .taken.offset = edge_distance(subtarget, i)};
        add_branch(cases, branch);
        branch.kind = CCS_ARM_BRANCH_CONDITIONAL;
        add_branch(cases, branch);
        if (has_cbz(subtarget)) {
            branch.condition = i % 2 ? CCS_ARM_REGISTER_ZERO : CCS_ARM_REGISTER_NONZERO;
            add_branch(cases, branch);
        }
        /* Distances with mixed bits check the fields that the ends of a range leave alike. */
        const int64_t within_range =
            branch.taken.offset / 4 * random_below(&cases->seed, 999) / 999;
        branch.condition = nth_condition(subtarget, i);
        branch.otherwise.offset = edge_distance(subtarget, random_below(&cases->seed, EDGE_COUNT));
        branch.kind = CCS_ARM_BRANCH_TWO_WAY;
        add_branch(cases, branch);
        branch.taken.offset = 4 * within_range;
        add_branch(cases, branch);
    }
}

enum { BLOCKS = 48, FUNCTION_BYTES = 1 << 16, FUNCTION_TEXT = 1 << 20 };

/* Makes a branch that goes to `next`, given that r0 is not zero and the Z flag is clear. */
static ccs_arm_branch branch_to(struct cases *cases, size_t next)
{
    const bool cbz = has_cbz(&cases->subtarget) && random_below(&cases->seed, 2);
    ccs_arm_branch branch = {.condition = cbz ? CCS_ARM_REGISTER_NONZERO : CCS_ARM_NE,
                             .flags = CCS_ARM_BRANCH_LR_SAVED,
                             .taken.block = next};
    branch.kind = (ccs_arm_branch_kind)(CCS_ARM_BRANCH_JUMP + random_below(&cases->seed, 3));
    branch.otherwise.block = random_below(&cases->seed, BLOCKS);
    if (branch.kind == CCS_ARM_BRANCH_TWO_WAY && random_below(&cases->seed, 2))
        require(ccs_arm_reverse_branch(&branch), "reverse");
    return branch;
}

/* A tour from the first block through all the others in a random order. Each adds 1 to r0. */
static void plan_tour(struct cases *cases, ccs_arm_block *blocks, unsigned most_filler)
{
    size_t order[BLOCKS] = {0};
    for (unsigned i = 1; i < BLOCKS; i++) {
        const unsigned other = 1 + random_below(&cases->seed, i);
        order[i] = order[other];
        order[other] = i;
    }
    for (unsigned i = 0; i < BLOCKS; i++) {
        ccs_arm_block *block = &blocks[order[i]];
        block->body_size =
            (2 + random_below(&cases->seed, most_filler)) * least_size(&cases->subtarget);
        block->align = random_below(&cases->seed, 4) ? 0 : 16;
        if (i + 1 < BLOCKS)
            block->branch = branch_to(cases, order[i + 1]);
    }
}

void add_function_case(struct cases *cases, unsigned number)
{
    static unsigned char bytes[FUNCTION_BYTES];
    static char text[FUNCTION_TEXT];
    const ccs_arm_subtarget *subtarget = &cases->subtarget;
    ccs_arm_block blocks[BLOCKS] = {0};
    plan_tour(cases, blocks, 2U << 2 * number);
    size_t size;
    require(ccs_arm_relax_branches(subtarget, NULL, blocks, BLOCKS, &size), "relax");

    ccs_code code = {
        .bytes = bytes, .bytes_capacity = sizeof bytes, .text = text, .text_capacity = sizeof text};
    for (size_t i = 0; i < BLOCKS; i++) {
        ccs_arm_branch *branch = &blocks[i].branch;
        while (code.bytes_size < blocks[i].offset)
            append_filler(cases, &code, FILL_TRAP);
        code.text_size += (size_t)sprintf(text + code.text_size, ".L%u_%zu:\n", number, i);
        append_filler(cases, &code, FILL_COUNT);
        while (code.bytes_size < blocks[i].offset + blocks[i].body_size)
            append_filler(cases, &code, branch->kind ? FILL_ZEROS : FILL_RETURN);

        char taken[32], otherwise[32];
        snprintf(taken, sizeof taken, ".L%u_%zu", number, branch->taken.block);
        snprintf(otherwise, sizeof otherwise, ".L%u_%zu", number, branch->otherwise.block);
        branch->taken.label = taken;
        branch->otherwise.label = otherwise;
        require(ccs_arm_insert_branch(subtarget, branch, &code), "relaxed branch");
    }
    require(code.bytes_size == size ? CCS_OK : CCS_ERR_BAD_LAYOUT, "the function's size");
    list_code(cases, &code);
    put_code(cases, 0, &code);

    struct run run = new_run(cases, 0);
    run.before[0] = 0;
    run.after[0] = BLOCKS;
    run.compared[STATE_FLAGS] = run.compared[STATE_LR] = 0;
    put_run(cases, &run);
}
