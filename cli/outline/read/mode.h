/* The directives that choose a processor and an instruction set. */
#ifndef CLI_OUTLINE_MODE_H
#define CLI_OUTLINE_MODE_H

#include "outline/program.h"

struct processor processor_of(const ccs_arm_subtarget *subtarget);

void follow_mode(struct program *program, struct mode *mode, const struct statement *directive);

#endif
