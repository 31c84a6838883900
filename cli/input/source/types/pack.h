/* The value of #pragma pack. */
#ifndef CLI_INPUT_SOURCE_TYPES_PACK_H
#define CLI_INPUT_SOURCE_TYPES_PACK_H

#include "input/source/parse/unit.h"

/* From the definition of each C record for which it can be found to its value, or 0 for none. */
GHashTable *read_packs(struct unit *unit);

/* Whether a #pragma pack between the record's braces may still hold at the closing one. */
bool changes_pack_inside(const struct unit *unit, CXCursor record);

#endif
