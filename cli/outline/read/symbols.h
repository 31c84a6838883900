/* Notes the labels of a file, and what its directives say about them. */
#ifndef CLI_OUTLINE_SYMBOLS_H
#define CLI_OUTLINE_SYMBOLS_H

#include "outline/program.h"

void read_symbols(struct program *program);

#endif
