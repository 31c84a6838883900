/* Tells two versions of one header from two headers. Read as one translation unit, the first
 * version would hide the second, and no change would show. */
#ifndef CLI_DIFF_VERSIONS_H
#define CLI_DIFF_VERSIONS_H

#include "input/options.h"

/* Whether two of the files are plainly versions of each other. If so it sets `names`. */
bool find_versions(const struct input_options *input, const char *names[2]);

#endif
