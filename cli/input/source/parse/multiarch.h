/* Headers that are installed for another architecture, such as the host's glibconfig.h. They
 * parse, and give types the wrong sizes. */
#ifndef CLI_INPUT_SOURCE_PARSE_MULTIARCH_H
#define CLI_INPUT_SOURCE_PARSE_MULTIARCH_H

#include "unit.h"

/* False, having said so, if the tree includes one. */
bool check_architecture(const struct unit *unit);

#endif
