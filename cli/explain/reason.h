/* Why a value goes where it does, in words. */
#ifndef CLI_EXPLAIN_REASON_H
#define CLI_EXPLAIN_REASON_H

#include "placement.h"

/* The rules that placed the value, as sentences that name its places; for g_free. */
char *reason_text(const struct placed_value *value);

#endif
