/* A function here returns NULL when its draw is no type of the target, and is then asked again. */
#include "draw.h"

enum { MAX_MEMBERS = 8, MAX_DEPTH = 2, MAX_VALUE_SIZE = 160 };

static const uint32_t alignments[] = {1, 2, 4, 8, 8, 16, 16, 32};

/* Whether to use the feature here. */
static bool wants(struct drawing *drawing, enum feature feature, unsigned odds)
{
    return one_in(&drawing->dice, odds) && may_use(drawing, feature);
}

static const struct ctype *draw_enum(struct drawing *drawing)
{
    static const int64_t least[] = {0, 0, 0, -1, -128, -129, -40000};
    static const uint64_t greatest[] = {1, 127, 255, 256, 65535, INT32_MAX};
    static const uint64_t wide[] = {UINT32_MAX, UINT64_C(1) << 40};
    struct dice *dice = &drawing->dice;
    struct ctype type = {.kind = CCS_INT, .is_enum = true, .least = PICK(dice, least)};
    type.greatest = wants(drawing, FEATURE_WIDE_ENUM, 2) ? PICK(dice, wide) : PICK(dice, greatest);
    type.flags = wants(drawing, FEATURE_PACKED, 2) ? CCS_RECORD_PACKED : 0;
    return make_type(drawing->arena, type);
}

static const struct ctype *draw_bitint(struct drawing *drawing)
{
    static const uint32_t widths[] = {2, 7, 8, 9, 16, 17, 31, 32, 33, 63, 64, 65, 96, 127, 128};
    static const uint32_t wide[] = {129, 192, 200, 256};
    struct dice *dice = &drawing->dice;
    struct ctype type = {.kind = CCS_BITINT, .is_signed = one_in(dice, 2)};
    type.count = wants(drawing, FEATURE_WIDE_BITINT, 3) ? PICK(dice, wide) : PICK(dice, widths);
    return make_type(drawing->arena, type);
}

static const struct ctype *draw_plain_integer(struct drawing *drawing)
{
    return make_scalar(drawing->arena,
                       CCS_CHAR + roll_below(&drawing->dice, CCS_ULLONG - CCS_CHAR + 1));
}

static const struct ctype *draw_integer(struct drawing *drawing)
{
    struct dice *dice = &drawing->dice;
    if (wants(drawing, FEATURE_INT128, 4))
        return make_scalar(drawing->arena, one_in(dice, 2) ? CCS_INT128 : CCS_UINT128);
    if (wants(drawing, FEATURE_BITINT, 3))
        return draw_bitint(drawing);
    if (one_in(dice, 10))
        return draw_enum(drawing);
    return one_in(dice, 12) ? make_scalar(drawing->arena, CCS_BOOL) : draw_plain_integer(drawing);
}

static const struct ctype *draw_float(struct drawing *drawing)
{
    ccs_kind kind = one_in(&drawing->dice, 2) ? CCS_FLOAT : CCS_DOUBLE;
    if (may_use(drawing, FEATURE_FLOAT128) && one_in(&drawing->dice, 3))
        kind = CCS_FLOAT128;
    else if (wants(drawing, FEATURE_LONG_DOUBLE, 2))
        kind = CCS_LONG_DOUBLE;
    else if (wants(drawing, FEATURE_FLOAT16, 4))
        kind = CCS_FLOAT16;
    else if (wants(drawing, FEATURE_FP16, 4))
        kind = CCS_FP16;
    else if (wants(drawing, FEATURE_BF16, 4))
        kind = CCS_BF16;
    return make_scalar(drawing->arena, kind);
}

static const struct ctype *draw_complex(struct drawing *drawing)
{
    const struct ctype *part = draw_float(drawing);
    if (!part || part->kind == CCS_FP16 || part->kind == CCS_BF16) /* formats for storage only */
        return NULL;
    return make_derived(drawing->arena, CCS_COMPLEX, part, 0);
}

static const struct ctype *draw_vector(struct drawing *drawing)
{
    static const uint32_t sizes[] = {1, 2, 4, 4, 8, 8, 8, 8, 16, 16, 16, 16, 16, 32, 32, 64};
    struct dice *dice = &drawing->dice;
    const struct ctype *lane = one_in(dice, 2) ? draw_float(drawing) : draw_plain_integer(drawing);
    if (!lane)
        return NULL;
    uint64_t lanes = PICK(dice, sizes) / facts_of(lane)->size;
    if (lanes >= 4 && wants(drawing, FEATURE_ODD_VECTOR, 3))
        lanes -= lanes / 4;
    return lanes ? make_derived(drawing->arena, CCS_VECTOR, lane, lanes) : NULL;
}

static const struct ctype *draw_scalable(struct drawing *drawing, bool fixed_length)
{
    static const ccs_kind lanes[] = {CCS_BOOL, CCS_BOOL,  CCS_SCHAR, CCS_USHORT,
                                     CCS_INT,  CCS_LLONG, CCS_FLOAT, CCS_DOUBLE};
    struct dice *dice = &drawing->dice;
    const ccs_kind lane = PICK(dice, lanes);
    struct ctype type = {
        .kind = CCS_SCALABLE, .element = make_scalar(drawing->arena, lane), .count = 1};
    if (fixed_length)
        type.vector_bits = 8 * ccs_target_describe(drawing->arena->target)->scalable_size;
    else if (lane != CCS_BOOL && one_in(dice, 2))
        type.count = 2 + roll_below(dice, 3);
    return fixed_length && !type.vector_bits ? NULL : make_type(drawing->arena, type);
}

/* What a homogeneous aggregate could be made of. */
static const struct ctype *draw_base(struct drawing *drawing)
{
    if (wants(drawing, FEATURE_FIXED_SVE, 2))
        return draw_scalable(drawing, true);
    if (wants(drawing, FEATURE_VECTOR, 2))
        return draw_vector(drawing);
    return wants(drawing, FEATURE_COMPLEX, 2) ? draw_complex(drawing) : draw_float(drawing);
}

static const struct ctype *draw_leaf(struct drawing *drawing)
{
    if (wants(drawing, FEATURE_COMPLEX_INT, 8))
        return make_derived(drawing->arena, CCS_COMPLEX, draw_plain_integer(drawing), 0);
    if (one_in(&drawing->dice, 2))
        return draw_base(drawing);
    return one_in(&drawing->dice, 10) ? make_scalar(drawing->arena, CCS_POINTER)
                                      : draw_integer(drawing);
}

/* Now and then wraps the type in _Atomic or an aligned typedef. */
static const struct ctype *decorate(struct drawing *drawing, const struct ctype *type)
{
    if (!type || type->kind == CCS_SCALABLE)
        return type;
    if (wants(drawing, FEATURE_ATOMIC, 8))
        return facts_of(type)->size ? make_derived(drawing->arena, CCS_ATOMIC, type, 0) : NULL;
    if (wants(drawing, FEATURE_ALIGNED_TYPEDEF, 8))
        return make_type(drawing->arena, (struct ctype){.kind = CCS_ALIGNED,
                                                        .element = type,
                                                        .align = PICK(&drawing->dice, alignments)});
    return type;
}

static struct member draw_bit_field(struct drawing *drawing, bool zero_width)
{
    struct dice *dice = &drawing->dice;
    struct member member = {.type = draw_integer(drawing), .flags = CCS_FIELD_BITS};
    if (!member.type)
        return member;
    const ccs_type_info *info = facts_of(member.type);
    const uint32_t bits = (uint32_t)(info->kind == CCS_BOOL     ? 1
                                     : info->kind == CCS_BITINT ? info->count
                                                                : 8 * info->size);
    if (!zero_width)
        member.bit_width = one_in(dice, 8) ? bits : 1 + roll_below(dice, bits);
    if (zero_width || one_in(dice, 6))
        member.flags |= CCS_FIELD_UNNAMED;
    return member;
}

static const struct ctype *draw_record(struct drawing *drawing, const struct ctype *base,
                                       unsigned depth);

/* With a `base`, most members are made of it, so that the record is homogeneous or nearly so. */
static const struct ctype *draw_member_type(struct drawing *drawing, const struct ctype *base,
                                            unsigned depth)
{
    struct dice *dice = &drawing->dice;
    struct arena *arena = drawing->arena;
    if (wants(drawing, FEATURE_ZERO_ARRAY, 8))
        return make_derived(arena, CCS_ARRAY, base && one_in(dice, 2) ? base : draw_leaf(drawing),
                            0);
    const struct ctype *type = base;
    if (wants(drawing, FEATURE_EMPTY, 8))
        type = make_type(arena, (struct ctype){.kind = CCS_STRUCT});
    else if (depth < MAX_DEPTH && one_in(dice, 6))
        type = draw_record(drawing, base, depth + 1);
    else if (!base || one_in(dice, 12))
        type = draw_leaf(drawing);
    type = decorate(drawing, type);
    if (!type || !one_in(dice, 6))
        return type;
    return make_derived(arena, CCS_ARRAY, type,
                        1 + roll_below(dice, facts_of(type)->size == 1 ? 19 : 4));
}

static struct member draw_member(struct drawing *drawing, const struct ctype *base, unsigned depth)
{
    struct member member = {.type = NULL};
    if (wants(drawing, FEATURE_BIT_FIELD, base ? 6 : 2))
        member = draw_bit_field(drawing, base || one_in(&drawing->dice, 6));
    else
        member.type = draw_member_type(drawing, base, depth);
    if (wants(drawing, FEATURE_PACKED, 12))
        member.flags |= CCS_FIELD_PACKED;
    if (wants(drawing, FEATURE_ALIGNED, 10)) {
        member.align = PICK(&drawing->dice, alignments);
    } else if (wants(drawing, FEATURE_ALIGNAS, 10) && member.type &&
               !(member.flags & CCS_FIELD_BITS)) {
        const uint32_t align = PICK(&drawing->dice, alignments);
        member.align = align >= facts_of(member.type)->align ? align : 0;
        member.prefers_alignas = true;
    }
    return member;
}

static const struct ctype *draw_record(struct drawing *drawing, const struct ctype *base,
                                       unsigned depth)
{
    static const uint32_t counts[] = {1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 4, 5};
    static const uint32_t packs[] = {1, 2, 4, 8};
    struct dice *dice = &drawing->dice;
    struct member members[MAX_MEMBERS];
    struct ctype record = {.kind = one_in(dice, 7) ? CCS_UNION : CCS_STRUCT, .members = members};
    const uint32_t count = depth ? 1 + roll_below(dice, 2) : PICK(dice, counts);
    bool has_name = false;
    for (const bool empty = wants(drawing, FEATURE_EMPTY, 6); !empty && record.count < count;) {
        members[record.count] = draw_member(drawing, base, depth);
        has_name |= !(members[record.count++].flags & CCS_FIELD_UNNAMED);
    }
    if (!has_name && !may_use(drawing, FEATURE_EMPTY))
        return NULL;
    if (!depth && wants(drawing, FEATURE_FLEXIBLE_ARRAY, 6))
        members[record.count++] =
            (struct member){.type = make_derived(drawing->arena, CCS_ARRAY,
                                                 base ? base : draw_leaf(drawing), CCS_FLEXIBLE)};
    if (wants(drawing, FEATURE_PACKED, 3))
        record.flags = CCS_RECORD_PACKED;
    if (wants(drawing, FEATURE_PRAGMA_PACK, 3))
        record.pack = PICK(dice, packs);
    if (wants(drawing, FEATURE_ALIGNED, 4))
        record.align = PICK(dice, alignments);
    return make_type(drawing->arena, record);
}

static const struct ctype *draw_transparent_union(struct drawing *drawing)
{
    struct member members[2] = {{.type = make_scalar(drawing->arena, CCS_POINTER)}};
    if (one_in(&drawing->dice, 2))
        members[0].type = draw_plain_integer(drawing);
    members[1].type = one_in(&drawing->dice, 2) ? members[0].type : draw_plain_integer(drawing);
    return make_type(drawing->arena, (struct ctype){.kind = CCS_UNION,
                                                    .members = members,
                                                    .count = COUNT_OF(members),
                                                    .flags = CCS_RECORD_TRANSPARENT});
}

static const struct ctype *try_value(struct drawing *drawing)
{
    if (wants(drawing, FEATURE_SVE, 2))
        return draw_scalable(drawing, false);
    if (wants(drawing, FEATURE_TRANSPARENT_UNION, 8))
        return draw_transparent_union(drawing);
    const uint32_t shape = roll_below(&drawing->dice, 9);
    if (shape < 4)
        return decorate(drawing, draw_leaf(drawing));
    return decorate(drawing, draw_record(drawing, shape < 6 ? draw_base(drawing) : NULL, 0));
}

const struct ctype *draw_value(struct drawing *drawing)
{
    /* Most rules are about small values, and large ones are slow to compile. */
    const uint64_t limit = one_in(&drawing->dice, 3) ? MAX_VALUE_SIZE : 32;
    const struct ctype *type = NULL;
    while (!type || (facts_of(type)->size > limit && type->kind != CCS_SCALABLE))
        type = try_value(drawing);
    return type;
}
