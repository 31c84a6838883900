/* What a family of targets supplies to the core. */
#ifndef CCS_CC_FAMILY_H
#define CCS_CC_FAMILY_H

#include <ccstate/part.h>

#include "type/type.h"

struct split;
struct state;
struct triple;

enum { REG_CLASS_COUNT = CCS_REG_X87 + 1 };

/* Registers that overlap share a bank, which is one word of a ccs_regset. Register N of a class
 * covers `units` bits of it, from bit N * units. */
struct register_file {
    uint8_t count;
    uint8_t bank;
    uint8_t units;
};

/* Which of a family's assignment rules a group comes under, whatever registers are left. It
 * follows from the parts and their flags, so a type's routes are found when it is built. */
typedef uint8_t route;

/* No family's: a value that only the core's general path can place. */
enum { ROUTE_GENERAL_PATH = UINT8_MAX };

/* Places one group, and returns the rule that did. */
typedef ccs_rule assign_fn(struct state *state, route way, const ccs_part *group, size_t count);

struct assigners {
    assign_fn *argument;
    assign_fn *result; /* returns RULE_NO_RESULT_REGISTER to ask for a hidden pointer */
};

struct family {
    const char *const *triples; /* ends in NULL */
    struct register_file files[REG_CLASS_COUNT];
    ccs_reg returned_address; /* in which every callee gives back a hidden result pointer */

    /* Fills in the target's `info`, `model`, `config` and `analyze`. CCS_ERR_UNKNOWN_TRIPLE if the
     * architecture is another family's. */
    ccs_status (*configure)(ccs_target *target, const struct triple *triple,
                            const ccs_target_options *options);

    /* Cuts a value into parts. `type` is not void, an array or a transparent union. */
    void (*split)(const ccs_type *type, enum role role, struct split *split);

    /* Resolves the state's convention, and sets aside any home area. */
    ccs_status (*begin)(struct state *state);

    route (*route)(const ccs_target *target, enum role role, const ccs_part *group, size_t count);
    struct assigners assign;
};

/* The bits of its bank that a register covers; 0 if the family has no such register. */
static inline uint64_t register_bits(const ccs_target *target, ccs_reg reg, unsigned *bank)
{
    const struct register_file *file =
        &target->family->files[reg.reg_class < REG_CLASS_COUNT ? reg.reg_class : CCS_REG_NONE];
    *bank = file->bank;
    if (reg.number >= file->count)
        return 0;
    return ((UINT64_C(1) << file->units) - 1) << reg.number * file->units;
}

#endif
