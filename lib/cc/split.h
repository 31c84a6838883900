/* Cutting a type into parts, and the plan that keeps the outcome on the type. */
#ifndef CCS_CC_SPLIT_H
#define CCS_CC_SPLIT_H

#include "base/compiler.h"
#include "cc/family.h"
#include "cc/rules.h"

enum { SPLIT_PART_LIMIT = 16 };

/* Stack offsets stay below this, and so must a value that is passed as itself. */
#define STACK_LIMIT (UINT64_C(1) << 31)

/* What a family's split function fills in. The parts form one group. */
struct split {
    const ccs_type *type;
    ccs_part parts[SPLIT_PART_LIMIT];
    uint32_t count;
    uint32_t copies; /* if not 0, the only part is repeated this often, each a group of its own */
    uint32_t align;  /* for the parts still to be added */
    ccs_origin origin;
    ccs_rule rule;
    ccs_rule warning;
    ccs_status status;
};

/* How one type travels in one role. */
struct plan {
    ccs_value value;    /* all but the pieces, and as if there were one at most */
    route route;        /* of every group */
    route single_route; /* `route` if there is just one part; otherwise ROUTE_GENERAL_PATH */
    route group_route;  /* likewise if there is just one group */
    ccs_rule rule;
    ccs_status status;
    ccs_origin origin;
    uint32_t part_count;
    uint32_t group_size;
    ccs_part parts[]; /* after pre-analysis */
};

ccs_part *ccs__add_part(struct split *split, ccs_machine_type type, uint32_t offset, uint32_t size);

/* The whole value as one part. */
ccs_part *ccs__split_whole(struct split *split, ccs_machine_type type, ccs_rule rule);

/* The whole value as parts of `size` bytes. */
void ccs__split_evenly(struct split *split, ccs_machine_type type, uint32_t size, ccs_rule rule);

/* The members of a homogeneous aggregate. */
void ccs__split_members(struct split *split, const struct homogeneous *members, ccs_rule rule);

/* A vector under 8 bytes as Clang 22 returns it: each lane is a part, in an even share of 8 bytes
 * if `widened`. ccs__spread_lanes places them. */
void ccs__split_spread_lanes(struct split *split, bool widened, ccs_rule rule);

/* In a part's `target_flags`, above the family's own bits: the bytes that a spread lane takes. */
enum { LANE_ROOM_SHIFT = 16 };

static inline uint32_t lane_room(const ccs_part *part)
{
    return part->target_flags >> LANE_ROOM_SHIFT;
}

/* The value's address in place of the value. */
ccs_part *ccs__split_address(struct split *split, ccs_rule rule);

/* Widens the part, an integer, by the value's signedness if it is narrower than `size`. */
void ccs__extend_part(const struct split *split, ccs_part *part, uint32_t size);

/* The type whose kind decides the class. GCC 12 looks through any _Atomic; to Clang 22 an atomic
 * record or complex is an aggregate of no kind. */
static inline const ccs_type *classified_type(const ccs_type *type)
{
    const ccs_type *value = unqualified(type);
    const bool is_aggregate = is_record(value) || value->info.kind == CCS_COMPLEX;
    return is_aggregate && follows_clang(type->target) ? type->bare : value;
}

/* Clang 22's front end does not see a vector through _Atomic, and leaves it to the back end. */
static inline bool is_hidden_vector(const ccs_type *type)
{
    return follows_clang(type->target) && type->bare->info.kind == CCS_ATOMIC &&
           unqualified(type)->info.kind == CCS_VECTOR;
}

static inline bool is_integer_or_pointer(const ccs_type *type)
{
    return is_integer(type) || type->info.kind == CCS_POINTER;
}

/* The alignment by which both Arm standards place an aggregate: its members', and not one that the
 * record itself asks for. GCC 12 counts a bit-field's declared type even if it is packed. */
static inline uint32_t natural_alignment(const ccs_type *type)
{
    return greater(type->info.natural_align,
                   follows_gcc(type->target) ? type->shape.bitfield_align : 0);
}

/* The target's `classify`. */
ccs_status ccs__classify(ccs_type *type, struct arena *arena);

/* The flags that pre-analysis gives a value. */
static inline uint16_t origin_flags(ccs_origin origin, bool is_result, bool is_unnamed)
{
    const bool is_vector = origin == CCS_ORIGIN_INTEGER_VECTOR || origin == CCS_ORIGIN_FLOAT_VECTOR;
    uint16_t flags = 0;
    if (origin == CCS_ORIGIN_F128 || origin == CCS_ORIGIN_F128_STRUCT)
        flags |= CCS_WAS_F128;
    if (origin == CCS_ORIGIN_F128 || origin == CCS_ORIGIN_FLOAT)
        flags |= CCS_WAS_FLOAT;
    if (is_vector && !is_result)
        flags |= CCS_WAS_FLOAT_VECTOR;
    if (origin == CCS_ORIGIN_FLOAT_VECTOR && is_result)
        flags |= CCS_RET_WAS_FLOAT_VECTOR;
    if (!is_result && !is_unnamed)
        flags |= CCS_IS_FIXED;
    return flags;
}

enum {
    PREANALYSIS_FLAGS = CCS_WAS_F128 | CCS_WAS_FLOAT | CCS_WAS_FLOAT_VECTOR |
                        CCS_RET_WAS_FLOAT_VECTOR | CCS_IS_FIXED
};

#endif
