/* Groups: the parts that a convention places as one argument. */
#ifndef CCS_CC_GROUP_H
#define CCS_CC_GROUP_H

#include <ccstate/part.h>

#include "base/compiler.h"
#include "type/target.h"

/* Every family's classes start with these: those of a plain integer and of a plain float. */
enum { CLASS_GENERAL, CLASS_FLOAT, FIRST_FAMILY_CLASS };

/* The engine has a copy of the rules for each of the first two, folded with their constants. */
enum form {
    FORM_INTEGER, /* one integer of CLASS_GENERAL that fits a general register */
    FORM_FLOAT,   /* one float of CLASS_FLOAT */
    FORM_ANY,
    FORM_NO_GROUP /* only in a plan: the value is not just one group */
};

enum { X87_SIZE = 10 };

/* With all that the rules ask about it, which for a type is worked out once. */
struct group {
    const ccs_part *parts;
    uint32_t count;
    uint32_t words; /* general registers that it would fill */
    uint32_t align;
    uint32_t marks; /* the first part's `target_flags` */

    /* The bytes of the value that it stands for, with any padding that no part carries. */
    uint32_t offset;
    uint32_t size;

    uint8_t class;
    uint8_t form;
    uint8_t types;     /* a bit for each ccs_machine_type among its parts */
    bool has_one_size; /* all its parts are as large as the first */
    bool is_in_words;  /* each part goes in a general register as it is */
};

/* A hidden result pointer has no flags, yet does not match `...`. */
static inline bool is_named(const struct group *group)
{
    return group->parts->flags & (CCS_IS_FIXED | CCS_PART_HIDDEN_RESULT);
}

/* Whether it is one part, and that not the only member of an aggregate. */
static inline bool is_fundamental(const struct group *group)
{
    return group->form < FORM_ANY ||
           (group->count == 1 && !(group->parts->flags & CCS_PART_MEMBER));
}

/* A part of no size takes no place, but its alignment may move later arguments. */
static inline bool is_empty_group(const struct group *group)
{
    return group->form >= FORM_ANY && !group->parts->size;
}

enum {
    GENERAL_TYPES = 1 << CCS_MT_BYTES | 1 << CCS_MT_INTEGER,
    FLOAT_TYPES = 1 << CCS_MT_FLOAT | 1 << CCS_MT_VECTOR,
    PLAIN_TYPES = GENERAL_TYPES | FLOAT_TYPES,
    SCALABLE_TYPES = 1 << CCS_MT_SCALABLE | 1 << CCS_MT_PREDICATE
};

static inline unsigned machine_types(const struct group *group)
{
    return group->types;
}

/* Whether it is of floats or vectors of one size, which is `limit` at most. */
static inline bool is_uniform(const struct group *group, uint32_t limit)
{
    return !(group->types & ~FLOAT_TYPES) && group->has_one_size && group->parts->size <= limit;
}

/* With -mgeneral-regs-only compilers refuse what would take any other register. */
static inline bool needs_banned_register(const ccs_target *target, const struct group *group)
{
    return (target->info.code_flags & CCS_CODE_GENERAL_REGISTERS_ONLY) &&
           (group->types & ~GENERAL_TYPES);
}

/* `convention` is an index. A `value_size` other than 0 says that the group is the whole value. */
void ccs__make_group(struct group *group, const ccs_target *target, unsigned convention,
                     bool is_result, const ccs_part *parts, size_t count, uint64_t value_size);

#endif
