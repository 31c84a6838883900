/* Runs the analyses on a program that has been read. */
#ifndef CLI_OUTLINE_ANALYZE_H
#define CLI_OUTLINE_ANALYZE_H

#include "outline/program.h"

/* Gives blocks to every function that it does not freeze. */
void analyze_program(const struct program *program);

#endif
