/* Why a value goes where it does, in words. */
#ifndef CLI_EXPLAIN_REASON_H
#define CLI_EXPLAIN_REASON_H

#include "placement.h"

/* The rules that placed the value, as sentences about it and its places, then their clauses; for
 * g_free. Unless `cited` is NULL, the clauses in that set are left out, and the others join it. */
char *reason_text(const struct placed_value *value, GHashTable *cited);

#endif
