#ifndef CLI_OPTIONS_IGNORED_FLAGS_H
#define CLI_OPTIONS_IGNORED_FLAGS_H

#include <stdbool.h>

bool changes_no_answer(const char *flag);

#endif
