/* Runs the library on the functions of one instruction set, until all stay in reach. */
#ifndef CLI_OUTLINE_PLAN_H
#define CLI_OUTLINE_PLAN_H

#include "outline/program.h"

/* What the command adds to a body of the library's. */
struct body {
    const ccs_arm_outline_body *code;
    const struct function *function; /* the one that its instructions are taken from */
    struct function *callee;         /* that it must follow, or NULL */
    const char *name;
    bool visited;   /* by name_bodies */
    bool is_folded; /* each file that uses it has a copy, and the linker keeps one */
    uint32_t stack; /* the most that it pushes, with the bodies that it calls */
    const struct program *printed_for; /* the last that did */
};

struct plan {
    ccs_arm_subtarget subtarget;
    ccs_arm_outlining *outlining;
    struct body *bodies;
    size_t body_count;
};

/* Sets the steps of each node that takes part. Release the plan whatever it returns. */
ccs_status plan_outlining(const GPtrArray *programs, enum instruction_set set, struct plan *plan);
void release_outlining(struct plan *plan);

static inline struct node *node_of(const struct function *function,
                                   const ccs_arm_outline_step *step)
{
    return &function->nodes[step->instruction - function->instructions];
}

static inline bool goes_to_body(const ccs_arm_outline_step *step)
{
    return step->op == CCS_ARM_STEP_CALL || step->op == CCS_ARM_STEP_JUMP;
}

#endif
