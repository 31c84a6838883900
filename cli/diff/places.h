/* Whether two sides carry a value's bytes in the same places. */
#ifndef CLI_DIFF_PLACES_H
#define CLI_DIFF_PLACES_H

#include "explain/placement.h"

/* Neither the cut into pieces nor the place of padding counts. */
bool places_differ(const struct placed_value *left, const struct placed_value *right);

bool extensions_differ(const ccs_value *left, const ccs_value *right);

#endif
