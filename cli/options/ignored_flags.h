/* The -f and -m flags that need not reach the library. */
#ifndef CLI_OPTIONS_IGNORED_FLAGS_H
#define CLI_OPTIONS_IGNORED_FLAGS_H

#include <stdbool.h>

/* Whether the flag leaves every layout, every place and every stub as it is. */
bool changes_no_answer(const char *flag);

#endif
