/* Where transparent_union was written. Clang moves it from a typedef to the union, and drops it if
 * the members differ in size. GCC does neither. */
#ifndef CLI_INPUT_SOURCE_TYPES_TRANSPARENCY_H
#define CLI_INPUT_SOURCE_TYPES_TRANSPARENCY_H

#include "input/source/parse/unit.h"

/* The set of the location_key of each member for which Clang dropped the attribute. */
GHashTable *list_dropped_transparency(const struct unit *unit);

/* The set of the unions and typedefs on which it is written. */
GHashTable *find_transparent_declarations(struct unit *unit);

#endif
