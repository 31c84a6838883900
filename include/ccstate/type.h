/* C types and their layout. A type belongs to one target, and is immutable once built. */
#ifndef CCSTATE_TYPE_H
#define CCSTATE_TYPE_H

#include "target.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ccs_type ccs_type;

/* Owns the types that are built in it. One thread at a time builds in a set; any thread may use
 * its types meanwhile. A type may refer to those of another set that outlives it. */
typedef struct ccs_types ccs_types;

typedef enum ccs_kind {
    CCS_VOID = 0,
    CCS_BOOL,
    CCS_CHAR,
    CCS_SCHAR,
    CCS_UCHAR,
    CCS_SHORT,
    CCS_USHORT,
    CCS_INT,
    CCS_UINT,
    CCS_LONG,
    CCS_ULONG,
    CCS_LLONG,
    CCS_ULLONG,
    CCS_INT128,
    CCS_UINT128,
    CCS_POINTER,
    CCS_FP16,    /* __fp16 */
    CCS_FLOAT16, /* _Float16 */
    CCS_BF16,    /* __bf16 */
    CCS_FLOAT,
    CCS_DOUBLE,
    CCS_LONG_DOUBLE,
    CCS_FLOAT128, /* __float128 or _Float128 */
    CCS_FLOAT32,  /* _Float32: a float that `...` takes as it is, as it does a lowered one */

    CCS_BITINT = 64,
    CCS_COMPLEX,
    CCS_VECTOR,
    CCS_SCALABLE,
    CCS_ARRAY,
    CCS_STRUCT,
    CCS_UNION,
    CCS_ATOMIC,
    CCS_ALIGNED /* a typedef that changes the alignment */
} ccs_kind;

/* The type of a kind below CCS_BITINT, which the target owns. NULL if the target lacks it; every
 * function that builds or analyses refuses NULL with CCS_ERR_INVALID. */
CCS_API const ccs_type *ccs_type_scalar(const ccs_target *target, ccs_kind kind);

/* The integer type that holds an enum with values from `least` to `greatest`; pass 0 for an end
 * that no value passes. NULL if there is none. `packed` is the attribute. */
CCS_API const ccs_type *ccs_type_enum(const ccs_target *target, int64_t least, uint64_t greatest,
                                      bool packed);

/* `type` after the default argument promotions, less any _Atomic. */
CCS_API const ccs_type *ccs_type_promoted(const ccs_type *type);

/* `allocator` may be NULL, and is copied. */
CCS_API ccs_status ccs_types_new(const ccs_target *target, const ccs_allocator *allocator,
                                 ccs_types **types);

/* Frees the set and all of its types. NULL is allowed. */
CCS_API void ccs_types_free(ccs_types *types);

/* Each builder sets `*type`, to NULL on failure. Sizes stay below 2^60 bytes, alignments at or
 * below 2^28, and a vector at or below 2^16 bytes. Nesting has no limit. */

CCS_API ccs_status ccs_type_bitint(ccs_types *types, uint32_t bits, bool is_signed,
                                   const ccs_type **type);

CCS_API ccs_status ccs_type_complex(ccs_types *types, const ccs_type *element,
                                    const ccs_type **type);

/* A GNU, NEON or MSA vector. */
CCS_API ccs_status ccs_type_vector(ccs_types *types, const ccs_type *element, uint32_t lanes,
                                   const ccs_type **type);

/* A tuple of `count` SVE vectors, or of predicates if `element` is CCS_BOOL. `vector_bits` is 0
 * for the sizeless types, or the N of arm_sve_vector_bits(N), which needs a count of 1. */
CCS_API ccs_status ccs_type_scalable(ccs_types *types, const ccs_type *element, uint32_t count,
                                     uint32_t vector_bits, const ccs_type **type);

#define CCS_FLEXIBLE UINT64_MAX /* the count of `T name[]` */

/* For members: a parameter of array type is a CCS_POINTER. */
CCS_API ccs_status ccs_type_array(ccs_types *types, const ccs_type *element, uint64_t count,
                                  const ccs_type **type);

CCS_API ccs_status ccs_type_atomic(ccs_types *types, const ccs_type *element,
                                   const ccs_type **type);

/* typedef ELEMENT name __attribute__((aligned(align))), which may also lower the alignment. */
CCS_API ccs_status ccs_type_aligned(ccs_types *types, const ccs_type *element, uint32_t align,
                                    const ccs_type **type);

enum {
    CCS_FIELD_BITS = 1 << 0,    /* a bit-field of `bit_width` bits */
    CCS_FIELD_UNNAMED = 1 << 1, /* a bit-field with no name, as every zero-width one is */
    CCS_FIELD_PACKED = 1 << 2
};

typedef struct ccs_field {
    const ccs_type *type;
    uint32_t flags;
    uint32_t bit_width;
    uint32_t align;      /* `aligned` or _Alignas on the member; 0 for none */
    uint64_t bit_offset; /* read only with CCS_RECORD_LAID_OUT. Bits count in memory order: on a
                            big-endian target, from the most significant bit of byte 0 */
    uint64_t reserved[2];
} ccs_field;

enum {
    CCS_RECORD_UNION = 1 << 0,
    CCS_RECORD_PACKED = 1 << 1,
    CCS_RECORD_TRANSPARENT = 1 << 2, /* a union that is passed as its first member */
    CCS_RECORD_NONTRIVIAL = 1 << 3,  /* C++: non-trivial for the purposes of calls */
    CCS_RECORD_LAID_OUT = 1 << 4,    /* the caller gives offsets, `size` and `align` */

    /* A C++ class, which may be empty and yet have a size. A base class is a field, unless it is
     * empty. CCS_RECORD_NONTRIVIAL and the next four imply this one. */
    CCS_RECORD_CLASS = 1 << 5,

    /* In place of CCS_RECORD_NONTRIVIAL, if the destructor is non-trivial but the copy constructor
     * is trivial. Microsoft's ABI still passes a small one by value. */
    CCS_RECORD_DESTRUCTOR = 1 << 6,

    /* Only Microsoft's ABI heeds these three. */
    CCS_RECORD_NOT_AGGREGATE = 1 << 7, /* has a user-provided constructor, a non-trivial or deleted
                                          copy assignment, a base or a field that is not public */
    CCS_RECORD_CONSTRUCTOR = 1 << 8, /* its default constructor or copy assignment is non-trivial */
    CCS_RECORD_EMPTY_BASE = 1 << 9,  /* has an empty base class */

    /* The attributes that choose a layout of bit-fields. MinGW's own is the first. */
    CCS_RECORD_MS_STRUCT = 1 << 10,
    CCS_RECORD_GCC_STRUCT = 1 << 11
};

typedef struct ccs_record {
    const ccs_field *fields; /* copied */
    size_t field_count;
    uint32_t flags;
    uint32_t pack;  /* #pragma pack; 0 for none */
    uint32_t align; /* `aligned` on the record, or 0; if laid out, the record's whole alignment */

    /* Read only with CCS_RECORD_LAID_OUT. */
    uint32_t natural_align; /* as it would be with no `aligned` on the record; 0: as the fields give
                               it */
    uint64_t size;
    uint64_t reserved[4];
} ccs_record;

/* A struct or union. One that is laid out with a size and no field is CCS_ERR_BAD_LAYOUT unless it
 * is a class: for bytes of unknown type there is ccs_type_opaque. */
CCS_API ccs_status ccs_type_record(ccs_types *types, const ccs_record *record,
                                   const ccs_type **type);

/* A plain struct of these members. */
CCS_API ccs_status ccs_type_struct(ccs_types *types, const ccs_type *const *members, size_t count,
                                   const ccs_type **type);

/* Bytes with no known structure: a struct of one array of unsigned char, aligned to `align`. `size`
 * is a multiple of that, and not 0. */
CCS_API ccs_status ccs_type_opaque(ccs_types *types, uint64_t size, uint32_t align,
                                   const ccs_type **type);

/* A member of a backend's own aggregate: either a scalar's `kind` or a `type`. */
typedef struct ccs_member {
    ccs_kind kind;
    uint64_t offset; /* in bytes */
    uint64_t count;  /* of an array of them; 0 for no array */
    const ccs_type *type;
    uint64_t reserved;
} ccs_member;

typedef struct ccs_layout {
    const ccs_member *members; /* in order of offset; with none, the bytes are opaque */
    size_t member_count;
    uint64_t size;
    uint32_t align; /* it counts as a member's does, not as `aligned` on the record */

    /* CCS_RECORD_NONTRIVIAL; CCS_RECORD_UNION, in which each member at 0 starts an alternative. */
    uint32_t flags;
    uint64_t reserved[2];
} ccs_layout;

/* The record that lies so. Equal layouts in a set give the same type and take no more memory, so a
 * backend may ask at each use. */
CCS_API ccs_status ccs_type_layout(ccs_types *types, const ccs_layout *layout,
                                   const ccs_type **type);

typedef struct ccs_type_info {
    ccs_kind kind;
    uint32_t align;          /* __alignof__ */
    uint64_t size;           /* sizeof; if `scalable`, as it is at 128 bits */
    const ccs_type *element; /* of the kinds that are built from one */
    uint64_t count;          /* elements, lanes, tuple members, fields, or a _BitInt's bits */
    const ccs_field *fields; /* of a record, each with its offset */
    uint32_t natural_align;  /* of a record, from its members alone; otherwise `align` */
    uint32_t record_flags;
    bool is_signed;      /* of an integer */
    bool scalable;       /* the size is not known until run time */
    uint64_t value_size; /* `size`, but 10 for an x87 long double, of which the rest is padding */
    uint64_t reserved[1];
} ccs_type_info;

/* Facts about the type, which live as long as it does. */
CCS_API const ccs_type_info *ccs_type_describe(const ccs_type *type);

#ifdef __cplusplus
}
#endif

#endif
