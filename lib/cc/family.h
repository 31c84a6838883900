/* What a family of targets supplies to the core. */
#ifndef CCS_CC_FAMILY_H
#define CCS_CC_FAMILY_H

#include "cc/group.h"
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

/* Stack offsets stay below this, and so must a value that is passed as itself. */
#define STACK_LIMIT (UINT64_C(1) << 31)

/* Places one group, and returns the rule that did. */
typedef ccs_rule assign_fn(struct state *state, const struct group *group);

/* One set of assignment rules, as DEFINE_ABI in engine.h makes it. */
struct abi {
    /* Resolves the state's convention and its index, and sets aside any home area. */
    ccs_status (*begin)(struct state *state);

    assign_fn *argument;
    assign_fn *result; /* returns RULE_NO_RESULT_REGISTER to ask for a hidden pointer */

    /* Adds to a summary what only this ABI has. May be NULL. */
    void (*summarize)(const struct state *state, ccs_summary *summary);

    uint32_t scalar_marks; /* so common that the rules for plain scalars heed them too */

    /* ccs_analyze, once it has checked all but the arguments' types. */
    ccs_status (*analyze)(const ccs_target *target, const ccs_signature *signature, ccs_call *call,
                          ccs_value *args, ccs_piece *pieces, size_t capacity);
};

struct family {
    const char *const *triples; /* ends in NULL */
    struct register_file files[REG_CLASS_COUNT];
    ccs_reg alternate_link;   /* a jump through it is predicted as a return; may be none */
    ccs_reg returned_address; /* in which every callee gives back a hidden result pointer */

    /* Fills in the target's `info`, `config`, `quirks`, `model`, `abi` and `convention_count`.
     * CCS_ERR_UNKNOWN_TRIPLE if the architecture is another family's. */
    ccs_status (*configure)(ccs_target *target, const struct triple *triple,
                            const ccs_target_options *options);

    /* The shape of a new type, from its members' shapes; NULL without memory. Not called for a
     * typedef or a qualifier, which share their element's. May itself be NULL. */
    const void *(*shape)(const ccs_type *type, struct arena *arena);

    /* Cuts a value into parts. `type` is its classified_type, and no array or transparent union. */
    void (*split)(const ccs_type *type, struct split *split);

    /* A group's class, from its parts and their flags, whatever registers are left. */
    unsigned (*classify)(const ccs_target *target, unsigned convention, bool is_result,
                         const struct group *group);

    /* For a family in which a call may choose other rules than the target's; otherwise NULL. */
    const struct abi *(*choose_abi)(ccs_convention convention);
};

static inline const struct abi *abi_for(const ccs_target *target, ccs_convention convention)
{
    return convention != CCS_CONV_DEFAULT && target->family->choose_abi
               ? target->family->choose_abi(convention)
               : target->abi;
}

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
