/* All that the command knows about a family of targets, beyond what the library tells it. */
#ifndef CLI_TARGETS_FAMILY_H
#define CLI_TARGETS_FAMILY_H

#include "dialect.h"
#include "elf_family.h"
#include "predefines.h"

#include <ccstate/register.h>

/* A byte of a register, counted from its least significant. */
struct register_byte {
    ccs_reg reg;
    uint32_t byte;
};

/* What may be true of a value and its call. */
enum circumstance {
    UNDER_SOFT_FLOAT = 1 << 0,
    IN_VARIADIC_CALL = 1 << 1,
    IS_UNNAMED = 1 << 2,
    IS_VECTOR = 1 << 3,
    IS_OVER_16_BYTES = 1 << 4,
    IN_GENERAL_REGISTER = 1 << 5, /* these two are of any of its pieces */
    IN_FLOAT_REGISTER = 1 << 6
};

/* One of several cases that a rule's own sentence covers, in the words of --why. */
struct rule_case {
    const char *rule;       /* its name; NULL ends the list */
    unsigned circumstances; /* the first case of which all hold is the one */
    const char *text;
};

struct target_family {
    const char *name; /* as in ccs_target_info */

    /* For `conform`: the assembly of its test program, and the compilers' known faults. */
    const struct harness *harness;

    /* For reports. `overlay` is for register files in which one register is a part of another, and
     * not its low part: it names each byte in one way. It may be NULL. */
    bool numbers_general_registers; /* as "a4 ($8)" */
    struct register_byte (*overlay)(struct register_byte byte, bool big_endian);
    const struct rule_case *rule_cases;

    const struct source_dialect *dialect; /* for the reader of source */
    const struct elf_family *elf;         /* for the reader of binaries */
    const struct predefines *predefines;  /* for --cc */
};

/* Never NULL: the command lists every family that the library has. */
const struct target_family *family_of(const ccs_target *target);

/* The families, from index 0; NULL past the last. */
const struct target_family *family_at(size_t index);

/* The byte as the family's `overlay` names it. */
struct register_byte overlaid_byte(const ccs_target *target, struct register_byte byte);

#endif
