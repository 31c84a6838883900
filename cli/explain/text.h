/* The report for people. */
#ifndef CLI_EXPLAIN_TEXT_H
#define CLI_EXPLAIN_TEXT_H

#include "placement.h"

/* A blank line, then the function's name or call and where it is declared. */
void print_heading(const struct c_function *function);

/* `owner` says whose value it is, where there are two; otherwise it is NULL. */
void print_warning(const struct placed_value *value, const char *owner);

/* Likewise, the rules that placed the value. */
void print_owned_reason(const struct placed_value *value, const char *owner);

/* The heading and the table, with the reasons if the placement has them. */
void print_function(const struct placement *placement);

#endif
