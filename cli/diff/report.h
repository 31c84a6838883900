/* A comparison as text and as JSON. */
#ifndef CLI_DIFF_REPORT_H
#define CLI_DIFF_REPORT_H

#include "comparison.h"

#include <jansson.h>

void print_comparison(const struct comparison *comparison, const char *const titles[2]);
json_t *comparison_json(const struct comparison *comparison);

#endif
