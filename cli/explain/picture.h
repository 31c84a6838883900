/* Registers and stack words as boxes, one to a row. */
#ifndef CLI_EXPLAIN_PICTURE_H
#define CLI_EXPLAIN_PICTURE_H

#include "placement.h"

void print_picture(const struct placement *placement);

#endif
