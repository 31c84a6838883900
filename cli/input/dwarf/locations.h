/* Where DWARF says that a function's parameters are at its entry. */
#ifndef CLI_INPUT_DWARF_LOCATIONS_H
#define CLI_INPUT_DWARF_LOCATIONS_H

#include "binary.h"
#include "prototype.h"

#include <ccstate/frame.h>

enum location_kind {
    IN_REGISTER,
    ON_STACK,       /* `number` counts from the stack pointer at the call */
    BEHIND_REGISTER /* the register holds the address */
};

struct location {
    size_t parameter;
    uint64_t offset, size; /* of the bytes of the parameter; `size` is 0 for all of them */
    enum location_kind kind;
    uint64_t number; /* of a register, as DWARF counts them */
};

/* An array of struct location. It leaves out whatever may be a copy that the function has made, so
 * unoptimised code gives few. `entry` is the address of the code, or 0. */
GArray *read_locations(const struct binary *binary, const ccs_target *target,
                       struct dwarf_prototype *prototype, uint64_t entry);

/* NULL if the call agrees with every location; otherwise, for g_free, the first that does not. */
char *find_contradiction(const GArray *locations, const ccs_target *target, const ccs_call *call);

#endif
