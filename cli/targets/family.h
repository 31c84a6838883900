/* All that the command knows about a family of targets, beyond what the library tells it. */
#ifndef CLI_TARGETS_FAMILY_H
#define CLI_TARGETS_FAMILY_H

#include <ccstate/register.h>

struct target_family {
    const char *name; /* as in ccs_target_info */

    /* For `conform`: the assembly of its test program, and the compilers' known faults. */
    const struct harness *harness;
};

/* Never NULL: the command lists every family that the library has. */
const struct target_family *family_of(const ccs_target *target);

/* The families, from index 0; NULL past the last. */
const struct target_family *family_at(size_t index);

#endif
