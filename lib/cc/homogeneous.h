/* What Arm's two standards, and the compilers' code for them, have in common. */
#ifndef CCS_CC_HOMOGENEOUS_H
#define CCS_CC_HOMOGENEOUS_H

#include "cc/split.h"
#include "cc/state.h"

enum base_type { BASE_NOTHING, BASE_FLOAT, BASE_BFLOAT, BASE_VECTOR, BASE_MIXED };

/* What Clang hands its back end for a homogeneous aggregate. */
enum lowering {
    LOWERED_PLAINLY,
    LOWERED_APART,     /* with an empty array or odd lanes, so that it sees nothing homogeneous */
    LOWERED_WITH_BYTES /* a union is a short member of that sort, and then bytes */
};

/* A type as up to four like members with no padding; otherwise BASE_MIXED. The shape of a family
 * that uses this starts with it. */
struct homogeneous {
    uint8_t base; /* an enum base_type */
    uint8_t member_size;
    uint8_t count;
    bool has_complex;    /* some of the members are the parts of a complex */
    bool has_half_lanes; /* some are vectors of 16-bit floats */
    bool has_bfloat;     /* the first is a __bf16, or some are vectors of them */

    uint8_t lowering;           /* an enum lowering */
    uint8_t log_unpacked_align; /* which Clang's lowering keeps for what has no size */
    bool is_dropped; /* by Clang's lowering: an empty record with no array at any depth */
};

static inline const struct homogeneous *homogeneous_of(const ccs_type *type)
{
    return type->shape;
}

struct homogeneous ccs__find_homogeneous(const ccs_type *type);

/* A part for each member. */
void ccs__split_members(struct split *split, const struct homogeneous *members, ccs_rule rule);

/* The alignment by which both standards place an aggregate: its members', and not one that the
 * record itself asks for. */
static inline uint32_t natural_alignment(const ccs_type *type)
{
    const bool counts_bits = has_quirk(type->target, QUIRK_COUNTS_PACKED_BITS);
    return greater(type->info.natural_align, counts_bits ? type->traits.bitfield_align : 0);
}

/* Clang returns a vector under 8 bytes with each lane a part, in an even share of 8 bytes if
 * `widened`. */
void ccs__split_spread_lanes(struct split *split, bool widened, ccs_rule rule);

/* In a group's marks, above the family's own: the bytes that such a lane takes. */
enum { LANE_ROOM_SHIFT = 16 };

static inline uint32_t lane_room(const struct group *group)
{
    return group->marks >> LANE_ROOM_SHIFT;
}

/* Places such lanes in registers of `word` bytes from `first`, as a load of their 8 bytes would.
 * Returns false if one of those registers is taken. */
bool ccs__put_spread_lanes(struct state *state, const struct group *lanes, ccs_reg first,
                           uint32_t word);

#endif
