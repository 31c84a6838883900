/* Copies the source, with calls in place of the outlined sequences, and adds their bodies. */
#ifndef CLI_OUTLINE_PRINT_H
#define CLI_OUTLINE_PRINT_H

#include "outline/plan.h"

/* After name_bodies. The caller frees the text. */
GString *print_program(struct program *program, const struct plan plans[SET_COUNT]);

#endif
