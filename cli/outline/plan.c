/* Runs the library on the functions of each instruction set. */
#include "outline/program.h"

#include "message.h"

#include <stdlib.h>

/* Any core with the instruction set takes what the outliner generates. */
static ccs_arm_subtarget subtarget_for(const struct program *program, bool thumb)
{
    if (!thumb)
        return (ccs_arm_subtarget){.isa = CCS_ARM_ISA_ARM, .arch = CCS_ARM_V4T};
    return (ccs_arm_subtarget){.isa = CCS_ARM_ISA_THUMB2,
                               .arch = CCS_ARM_V8,
                               .profile =
                                   program->protection ? CCS_ARM_PROFILE_M : CCS_ARM_PROFILE_A};
}

static void place_steps(struct program *program, const struct plan *plan, size_t block_count)
{
    for (size_t i = 0; i < block_count; i++) {
        size_t count;
        const ccs_arm_outline_step *steps = ccs_arm_outlining_steps(plan->outlining, i, &count);
        for (size_t j = 0; j < count; j++) {
            struct node *node = &program->nodes[steps[j].instruction - program->instructions];
            if (!node->step_count++)
                node->steps = &steps[j];
        }
    }
}

static void plan_release(struct plan *plan)
{
    ccs_arm_outlining_free(plan->outlining);
    free(plan->functions);
    *plan = (struct plan){0};
}

static bool takes_part(const struct function *function, bool thumb)
{
    return !function->frozen && function->mode.thumb == thumb;
}

static ccs_status make_plan(struct program *program, bool thumb, struct plan *plan)
{
    plan_release(plan);
    plan->subtarget = subtarget_for(program, thumb);
    plan->functions = must_allocate(program->block_count, sizeof *plan->functions);
    ccs_arm_outline_block *blocks = must_allocate(program->block_count, sizeof *blocks);
    size_t count = 0;
    for (size_t i = 0; i < program->function_count; i++) {
        const struct function *function = &program->functions[i];
        if (!takes_part(function, thumb))
            continue;
        for (size_t j = function->first_node; j < function->end_node; j++)
            program->nodes[j].step_count = 0;
        for (size_t j = function->first_block; j < function->end_block; j++) {
            plan->functions[count] = i;
            blocks[count++] = program->blocks[j];
        }
    }
    const ccs_status status =
        ccs_arm_outline(&plan->subtarget, blocks, count, 0, NULL, &plan->outlining);
    free(blocks);
    place_steps(program, plan, count);
    while (ccs_arm_outlining_body(plan->outlining, plan->body_count))
        plan->body_count++;
    return status;
}

/* Returns whether there were any. */
static bool freeze_overreaching(struct program *program, bool thumb)
{
    bool any = false;
    for (size_t i = 0; i < program->function_count; i++) {
        struct function *function = &program->functions[i];
        if (takes_part(function, thumb) && !stays_in_reach(program, function)) {
            freeze(function, "a literal or a label could go out of reach");
            any = true;
        }
    }
    return any;
}

ccs_status make_plans(struct program *program, bool same_section, struct plan plans[PLAN_COUNT])
{
    for (size_t i = 0; i < program->function_count; i++)
        if (!program->functions[i].frozen)
            add_blocks(program, &program->functions[i], same_section);
    ccs_status status = CCS_OK;
    for (unsigned thumb = 0; thumb < PLAN_COUNT; thumb++) {
        plans[thumb] = (struct plan){0};
        for (bool again = true; again && status == CCS_OK;) {
            status = make_plan(program, thumb, &plans[thumb]);
            again = status == CCS_OK && freeze_overreaching(program, thumb);
        }
    }
    return status;
}

void plans_release(struct plan plans[PLAN_COUNT])
{
    for (unsigned i = 0; i < PLAN_COUNT; i++)
        plan_release(&plans[i]);
}
