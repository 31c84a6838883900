/* What a type is made of. All that a rule asks about its members is worked out when it is built,
 * from its members' own answers, so nothing ever walks a type. */
#ifndef CCS_TYPE_TYPE_H
#define CCS_TYPE_TYPE_H

#include "type/catalog.h"
#include "type/quirks.h"

#define TYPE_SIZE_LIMIT (UINT64_C(1) << 60)

enum { TYPE_ALIGN_LIMIT = 1 << 28, VECTOR_SIZE_LIMIT = 1 << 16 };

enum {
    CLASS_FLAGS = CCS_RECORD_CLASS | CCS_RECORD_NONTRIVIAL | CCS_RECORD_DESTRUCTOR |
                  CCS_RECORD_NOT_AGGREGATE | CCS_RECORD_CONSTRUCTOR | CCS_RECORD_EMPTY_BASE
};

/* What the rules of several families ask about a type's members. */
struct traits {
    /* The scalar, complex or vector that fills the type, through structs and arrays of one. GCC
     * gives the type that member's machine mode. */
    const ccs_type *filler;
    uint32_t bitfield_align; /* the greatest of its own bit-fields' declared types, packed or not */
    uint32_t required_align; /* asked for by attributes, which Microsoft's packing cannot lower */
    bool has_no_mode;        /* GCC gives BLKmode to it, and to any record that holds it */
    bool is_empty; /* to Clang: only unnamed bit-fields, zero-length arrays and empty C records */
    bool is_flexible;   /* ends in a flexible array */
    bool is_class;      /* a C++ class, or an array of some */
    bool is_nontrivial; /* for the purposes of calls */
    bool has_destructor;
};

/* A type has a plan for each use in each of its target's conventions. */
enum use { USE_NAMED, USE_UNNAMED, USE_RESULT, USE_METHOD_RESULT, USE_COUNT };
enum { CONVENTION_LIMIT = 2 };

static inline size_t plan_index(unsigned convention, enum use use)
{
    return (size_t)convention * USE_COUNT + use;
}

struct plan;

struct ccs_type {
    const ccs_target *target;
    const struct plan *plans[CONVENTION_LIMIT * USE_COUNT];
    const ccs_type *bare; /* without a typedef's alignment */
    ccs_type_info info;
    struct traits traits;
    const void *shape; /* the family's own facts about the members: see its shape.h */
};

struct ccs_types {
    const ccs_target *target;
    struct arena arena;
    struct catalog *plans;   /* of its records */
    struct catalog *layouts; /* the types that ccs_type_layout has built */
};

static inline bool is_integer(const ccs_type *type)
{
    const ccs_kind kind = type->info.kind;
    return (kind >= CCS_BOOL && kind <= CCS_UINT128) || kind == CCS_BITINT;
}

static inline bool is_float(const ccs_type *type)
{
    return type->info.kind >= CCS_FP16 && type->info.kind <= CCS_FLOAT32;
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

static inline bool is_ms_struct(const ccs_target *target, uint32_t record_flags)
{
    return (target->model.ms_struct || (record_flags & CCS_RECORD_MS_STRUCT)) &&
           !(record_flags & CCS_RECORD_GCC_STRUCT);
}

static inline bool has_microsoft_bits(const ccs_type *record)
{
    return record->target->model.microsoft_layout ||
           is_ms_struct(record->target, record->info.record_flags);
}

/* Without a typedef's alignment or _Atomic. */
static inline const ccs_type *unqualified(const ccs_type *type)
{
    type = type->bare;
    return type->info.kind == CCS_ATOMIC ? type->info.element->bare : type;
}

/* Whether `type` may be a member or an element in this set. */
ccs_status ccs__check_member(const ccs_types *types, const ccs_type *type);

/* Makes a lasting type, with its traits and its plans. `required_align` is what an attribute on
 * a record asks for, or 0. */
ccs_status ccs__type_finish(ccs_types *types, const ccs_type_info *info, uint32_t required_align,
                            const ccs_type **type);

/* As ccs_type_record, once `record` has been checked. `fields` is the set's own copy. */
ccs_status ccs__build_record(ccs_types *types, const ccs_record *record, ccs_field *fields,
                             const ccs_type **type);

/* Adds to `type->traits`, from `type->info`. */
void ccs__find_traits(ccs_type *type);

/* Sets the fields' offsets, and the size and both alignments in `info`. */
ccs_status ccs__lay_out(const ccs_target *target, const ccs_record *record, ccs_field *fields,
                        ccs_type_info *info);

/* Fills in `target->scalars`. */
ccs_status ccs__make_scalars(ccs_target *target);

#endif
