/* What the families' split functions are made of. */
#ifndef CCS_CC_SPLIT_H
#define CCS_CC_SPLIT_H

#include "cc/family.h"
#include "cc/plan.h"
#include "cc/rules.h"

enum { SPLIT_PART_LIMIT = 16 };

/* A value to be cut, and what a family's split function makes of it. The parts form one group. */
struct split {
    const ccs_type *type; /* as it is written, or a transparent union's first member */
    enum use use;
    unsigned convention; /* an index */
    bool is_transparent; /* `type` stands for a union */

    uint32_t count;
    uint32_t copies; /* if not 0, the only part is repeated this often, each a group of its own */
    uint32_t align;  /* for the parts still to be added */
    ccs_origin origin;
    ccs_status status;
    ccs_rule rule;
    ccs_rule warning;
    ccs_part parts[SPLIT_PART_LIMIT];
};

static inline bool is_result(const struct split *split)
{
    return split->use >= USE_RESULT;
}

static inline bool is_unnamed(const struct split *split)
{
    return split->use == USE_UNNAMED;
}

ccs_part *ccs__add_part(struct split *split, ccs_machine_type type, uint32_t offset, uint32_t size);

/* The whole value as one part. */
ccs_part *ccs__split_whole(struct split *split, ccs_machine_type type, ccs_rule rule);

/* The whole value as parts of `size` bytes. */
void ccs__split_evenly(struct split *split, ccs_machine_type type, uint32_t size, ccs_rule rule);

/* The first `total` bytes as parts of `size`, each of which is placed alone. */
void ccs__split_apart(struct split *split, ccs_machine_type type, uint32_t size, uint64_t total,
                      ccs_rule rule);

/* The value's address in place of the value. */
ccs_part *ccs__split_address(struct split *split, ccs_rule rule);

/* Widens the part, an integer, by the value's signedness if it is narrower than `size`. */
void ccs__extend_part(const struct split *split, ccs_part *part, uint32_t size);

/* The rule of the C++ ABI by which the value travels by address, or RULE_NONE. */
static inline ccs_rule class_address_rule(const ccs_type *type, const struct split *split)
{
    if (type->traits.is_nontrivial)
        return RULE_NONTRIVIAL;
    if (!is_result(split) || !type->target->model.microsoft_classes)
        return RULE_NONE;
    if (split->use == USE_METHOD_RESULT)
        return RULE_MICROSOFT_METHOD;
    const uint32_t unlike_c = CCS_RECORD_NOT_AGGREGATE | CCS_RECORD_EMPTY_BASE;
    return type->traits.has_destructor || (type->info.record_flags & unlike_c)
               ? RULE_MICROSOFT_OBJECT
               : RULE_NONE;
}

static inline bool is_distinct_atomic(const ccs_type *type)
{
    return type->bare->info.kind == CCS_ATOMIC && has_quirk(type->target, QUIRK_ATOMIC_IS_DISTINCT);
}

/* The type whose kind decides the class. A distinct _Atomic record or complex is an aggregate of no
 * kind; any other _Atomic is looked through. */
static inline const ccs_type *classified_type(const ccs_type *type)
{
    const ccs_type *value = unqualified(type);
    return is_distinct_atomic(type) && (is_record(value) || value->info.kind == CCS_COMPLEX)
               ? type->bare
               : value;
}

/* Clang's front end does not see a vector through _Atomic, and leaves it to the back end. */
static inline bool is_hidden_vector(const ccs_type *type)
{
    return is_distinct_atomic(type) && unqualified(type)->info.kind == CCS_VECTOR;
}

static inline bool is_integer_or_pointer(const ccs_type *type)
{
    return is_integer(type) || type->info.kind == CCS_POINTER;
}

#endif
