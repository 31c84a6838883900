/* Runs the analyses on programs that have been read. */
#ifndef CLI_OUTLINE_ANALYZE_H
#define CLI_OUTLINE_ANALYZE_H

#include "outline/program.h"

/* Gives blocks to every function that it does not freeze. */
void analyze_programs(const GPtrArray *programs);

#endif
