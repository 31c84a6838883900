/* The names, text and stack use of bodies. */
#ifndef CLI_OUTLINE_BODIES_H
#define CLI_OUTLINE_BODIES_H

#include "outline/plan.h"

/* Fills in `name`, `is_folded` and `stack`. */
void name_bodies(struct plan plans[SET_COUNT], const GPtrArray *programs);

/* The most that some steps push, with the named bodies that they reach. */
uint32_t stack_of_steps(const struct plan *plan, const ccs_arm_outline_step *steps, size_t count);

/* Appends one step, which belongs to `function` or to a body taken from it. */
void print_step(GString *text, const struct plan *plan, const struct function *function,
                const ccs_arm_outline_step *step);

/* Appends all that lies between a body's label and its .size. */
void print_steps_of_body(GString *text, const struct plan *plan, const struct body *body);

#endif
