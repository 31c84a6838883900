/* Which 128-bit values of the calls that compilers make up are really f128. */
#ifndef CCS_CC_LIBCALLS_H
#define CCS_CC_LIBCALLS_H

#include <stdbool.h>

/* Whether the function's 128-bit result, or else its 128-bit operands, are f128. No such function
 * has 128-bit operands of both kinds. */
bool ccs__libcall_has_f128(const char *name, bool is_result);

#endif
