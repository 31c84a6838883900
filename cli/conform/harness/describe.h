/* Words for places and values, and the search for where a value really is. */
#ifndef CLI_CONFORM_HARNESS_DESCRIBE_H
#define CLI_CONFORM_HARNESS_DESCRIBE_H

#include "judge.h"

struct place_name {
    char text[FINDING_TEXT / 2]; /* "in a2 from bit 32", "at sp+8", "nowhere" */
    const char *kind;            /* "general", "float", "stack", "memory", "nowhere" */
};

struct place_name name_register(const struct machine *machine, ccs_reg reg, uint32_t shift);

/* The place that the library gives byte `byte` of the value. `*bytes` becomes the part of the
 * value that lies there. */
struct place_name name_expected(const struct plan *plan, const struct slot *slot, uint32_t byte,
                                struct span *bytes);

/* Some bytes in each round, and the places among which to look for them. */
struct search {
    const uint8_t *places[ROUNDS];
    const uint8_t *bytes[ROUNDS];
    const uint8_t *mask;
    uint32_t size;
    const ccs_regset *likely; /* preferred, where a value is in several registers */
};

struct place_name name_found(const struct plan *plan, const struct search *search);

/* "struct", "integer" and so on. */
const char *name_type_class(const ccs_type *type);

#endif
