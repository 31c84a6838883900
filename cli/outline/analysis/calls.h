/* What is known of the function that a call reaches, and which calls are recursive. */
#ifndef CLI_OUTLINE_CALLS_H
#define CLI_OUTLINE_CALLS_H

#include "outline/program.h"

struct callee {
    struct function *function; /* its definition in this file, if it has one */
    bool is_certain;           /* no other definition can take the place of that one */
    bool never_calls_back;
    bool takes_no_stack;
    bool is_unconventional; /* it may read any register */
    bool may_be_missing;
    enum return_address_use return_address;
};

/* For a call, or a jump out of a function, in a program that analyze_calls has seen. */
struct callee callee_of(const struct program *program, const struct decoded *call);

/* After analyze_stack: completes each function's `return_address` by those of its tail calls, and
 * sets `no_push` on each call that may lead back to its function. */
void analyze_calls(const struct program *program);

#endif
