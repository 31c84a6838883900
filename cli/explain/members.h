/* Which members of a value a piece carries. */
#ifndef CLI_EXPLAIN_MEMBERS_H
#define CLI_EXPLAIN_MEMBERS_H

#include "placement.h"

/* Paths such as ".x", ".in.s[0..7]" and ".z real", in order of declaration. A member that the piece
 * carries whole stands for its own members. After `limit` paths comes "...". */
GPtrArray *list_members(const struct placed_value *value, const ccs_piece *piece, size_t limit);

#endif
