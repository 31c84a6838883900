/* Apple's and Windows' assembly, rewritten for an ELF assembler. */
#ifndef CLI_CONFORM_TOOLS_RESPELL_H
#define CLI_CONFORM_TOOLS_RESPELL_H

#include <stdbool.h>
#include <stdio.h>

/* Keeps every instruction and all data, and drops what only describes them. */
void respell(const char *text, FILE *out, bool apple);

#endif
