/* What a type is made of. All that a rule asks about its members is worked out when it is built,
 * from its members' own answers, so nothing ever walks a type. */
#ifndef CCS_TYPE_TYPE_H
#define CCS_TYPE_TYPE_H

#include "type/target.h"

#define TYPE_SIZE_LIMIT (UINT64_C(1) << 60)

enum {
    TYPE_ALIGN_LIMIT = 1 << 28,
    VECTOR_SIZE_LIMIT = 1 << 16,
    HOMOGENEOUS_LIMIT = 4,
    SCALABLE_MEMBER_LIMIT = 12
};

/* The alternate roles serve a family's second set of rules: ARM's base standard on a hard-float
 * target, or a variadic function on Windows. */
enum role {
    ROLE_NAMED,
    ROLE_NAMED_ALTERNATE,
    ROLE_RESULT,
    ROLE_RESULT_ALTERNATE,
    ROLE_UNNAMED,
    ROLE_COUNT
};

static inline bool is_result(enum role role)
{
    return role == ROLE_RESULT || role == ROLE_RESULT_ALTERNATE;
}

static inline bool is_alternate(enum role role)
{
    return role != ROLE_NAMED && role != ROLE_RESULT;
}

enum {
    CLASS_FLAGS = CCS_RECORD_CLASS | CCS_RECORD_NONTRIVIAL | CCS_RECORD_DESTRUCTOR |
                  CCS_RECORD_NOT_AGGREGATE | CCS_RECORD_CONSTRUCTOR | CCS_RECORD_EMPTY_BASE
};

enum base { BASE_NOTHING, BASE_FLOAT, BASE_BFLOAT, BASE_VECTOR, BASE_MIXED };

/* The type as up to HOMOGENEOUS_LIMIT like members with no padding; otherwise BASE_MIXED. */
struct homogeneous {
    uint8_t base; /* an enum base */
    uint8_t member_size;
    uint8_t count;
    bool has_complex;    /* some of the members are the parts of a complex */
    bool has_half_lanes; /* some are vectors of 16-bit floats */
    const ccs_type *first_member;
};

struct scalable_member {
    uint32_t offset;
    uint32_t size;
    bool is_predicate;
};

/* The type as nothing but scalable vectors and predicates; otherwise `count` is 0. */
struct pure_scalable {
    uint32_t count; /* one more than SCALABLE_MEMBER_LIMIT stands for any more, with no list */
    const struct scalable_member *members;
};

/* What Clang 22 hands its back end for a homogeneous aggregate. */
enum lowering {
    LOWERED_PLAINLY,
    LOWERED_APART,     /* with an empty array or odd lanes, so that it sees nothing homogeneous */
    LOWERED_WITH_BYTES /* a union is a short member of that sort, and then bytes */
};

struct shape {
    struct homogeneous homogeneous;
    struct pure_scalable pure_scalable;

    /* The scalar, complex or vector that fills the type, through structs and arrays of one. GCC
     * gives the type that member's machine mode. */
    const ccs_type *filler;
    bool is_blockish; /* GCC can give the type no machine mode, so none to a record that holds it */

    bool is_empty;    /* to Clang: only unnamed bit-fields, zero-length arrays and empty records */
    bool is_hollow;   /* empty, and has no array at any depth */
    uint8_t lowering; /* an enum lowering */
    bool is_flexible; /* ends in a flexible array */
    bool is_class;    /* a C++ class, or an array of some */
    bool is_nontrivial; /* for the purposes of calls */
    bool has_destructor;
    uint32_t bitfield_align; /* the greatest of its own bit-fields' declared types, packed or not */
    uint32_t required_align; /* asked for by attributes, which Microsoft's packing cannot lower */
};

struct plan;

struct ccs_type {
    const ccs_target *target;
    const struct plan *plans[ROLE_COUNT];
    const ccs_type *bare; /* without a typedef's alignment */
    ccs_type_info info;
    struct shape shape;
};

struct ccs_types {
    const ccs_target *target;
    struct arena arena;
};

static inline bool is_integer(const ccs_type *type)
{
    const ccs_kind kind = type->info.kind;
    return (kind >= CCS_BOOL && kind <= CCS_UINT128) || kind == CCS_BITINT;
}

static inline bool is_float(const ccs_type *type)
{
    return type->info.kind >= CCS_FP16 && type->info.kind <= CCS_FLOAT128;
}

static inline bool is_record(const ccs_type *type)
{
    return type->info.kind == CCS_STRUCT || type->info.kind == CCS_UNION;
}

static inline bool is_complex_float(const ccs_type *type)
{
    return type->info.kind == CCS_COMPLEX && is_float(type->info.element);
}

static inline bool is_float_vector(const ccs_type *type)
{
    return type->info.kind == CCS_VECTOR && is_float(type->info.element);
}

static inline bool is_flexible_array(const ccs_type *type)
{
    return type->bare->info.kind == CCS_ARRAY && type->bare->info.count == CCS_FLEXIBLE;
}

static inline bool is_zero_width(const ccs_field *field)
{
    return (field->flags & CCS_FIELD_BITS) && field->bit_width == 0;
}

/* Microsoft's ABI returns such a class in memory, however small. */
static inline bool is_microsoft_object(const ccs_type *type)
{
    return type->target->model.microsoft_classes &&
           (type->shape.has_destructor ||
            (type->info.record_flags & (CCS_RECORD_NOT_AGGREGATE | CCS_RECORD_EMPTY_BASE)));
}

/* Without a typedef's alignment or _Atomic. */
static inline const ccs_type *unqualified(const ccs_type *type)
{
    type = type->bare;
    return type->info.kind == CCS_ATOMIC ? type->info.element->bare : type;
}

/* Whether `type` may be a member or an element in this set. */
ccs_status ccs__check_member(const ccs_types *types, const ccs_type *type);

/* Makes a lasting type from `draft`, with its shape and its class. */
ccs_status ccs__type_finish(ccs_types *types, const ccs_type *draft, const ccs_type **type);

/* Fills in `type->shape`, from `type->info`. */
ccs_status ccs__shape(ccs_type *type, struct arena *arena);

/* Sets the fields' offsets, and the size and both alignments in `info`. */
ccs_status ccs__lay_out(const ccs_target *target, const ccs_record *record, ccs_field *fields,
                        ccs_type_info *info);

/* Fills in `target->scalars`. */
ccs_status ccs__make_scalars(ccs_target *target);

#endif
