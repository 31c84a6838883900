/* The search path for system headers. Left to itself, libclang falls into the host's. */
#ifndef CLI_INPUT_SOURCE_INVOCATION_HEADERS_H
#define CLI_INPUT_SOURCE_INVOCATION_HEADERS_H

#include "invocation.h"

void add_system_headers(struct invocation *invocation);

#endif
