/* Finds the functions of a file: each runs from a label of type %function to its .size. */
#ifndef CLI_OUTLINE_STRUCTURE_H
#define CLI_OUTLINE_STRUCTURE_H

#include "outline/program.h"

/* Fills in a new program's symbols, sections, functions and nodes. */
void read_program(struct program *program);

#endif
