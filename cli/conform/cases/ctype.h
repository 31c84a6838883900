/* C types and prototypes as they are written, each paired with the library's view of it. */
#ifndef CLI_CONFORM_CASES_CTYPE_H
#define CLI_CONFORM_CASES_CTYPE_H

#include "arena.h"

#include <ccstate/call.h>

struct member {
    const struct ctype *type;
    uint32_t flags; /* CCS_FIELD_* */
    uint32_t bit_width;
    uint32_t align;
    bool prefers_alignas; /* to the attribute, where C allows it */
};

struct ctype {
    ccs_kind kind;
    const struct ctype *element;
    const struct member *members;
    uint64_t count; /* of elements, lanes, members or a _BitInt's bits */
    uint32_t flags; /* CCS_RECORD_*; an enum may be CCS_RECORD_PACKED */
    uint32_t align;
    uint32_t pack;
    uint32_t vector_bits;
    bool is_signed; /* of a _BitInt */

    bool is_enum; /* of kind CCS_INT, with these two values */
    int64_t least;
    uint64_t greatest;

    /* A type from the user's header has only these two and `type`. */
    const char *spelling;
    const char *code;

    const ccs_type *type;
};

/* Copies the description and fills in `type`. NULL if C or the target has no such type, or if a
 * part of it is NULL. */
const struct ctype *make_type(struct arena *arena, struct ctype description);
const struct ctype *make_scalar(struct arena *arena, ccs_kind kind);
const struct ctype *make_derived(struct arena *arena, ccs_kind kind, const struct ctype *element,
                                 uint64_t count);

static inline const ccs_type_info *facts_of(const struct ctype *type)
{
    return ccs_type_describe(type->type);
}

static inline bool is_record_kind(ccs_kind kind)
{
    return kind == CCS_STRUCT || kind == CCS_UNION;
}

static inline bool is_integer_kind(ccs_kind kind)
{
    return (kind >= CCS_BOOL && kind <= CCS_UINT128) || kind == CCS_BITINT;
}

static inline bool is_float_kind(ccs_kind kind)
{
    return kind >= CCS_FP16 && kind <= CCS_FLOAT128;
}

/* The type under any aligned typedefs. */
const ccs_type_info *underlying(const ccs_type *type);

struct prototype {
    const struct ctype *result;
    const struct ctype *const *args; /* variadic operands included, promoted */
    size_t arg_count;
    size_t named_count;
    bool variadic;
    bool unprototyped; /* the caller sees `T f();` */
    bool crowded;      /* both sides keep more values alive than there are registers */
    ccs_convention convention;
    uint64_t seed;           /* of the bytes that are passed */
    ccs_signature signature; /* the library's view */
};

/* Copies the description and fills in `signature`. NULL if C has no such function. */
const struct prototype *make_prototype(struct arena *arena, struct prototype description);

/* Values are numbered with the arguments first and the result last. */
static inline const struct ctype *value_type(const struct prototype *prototype, size_t index)
{
    return index < prototype->arg_count ? prototype->args[index] : prototype->result;
}

#endif
