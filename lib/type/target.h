/* What a target is made of. A family fills it in from the triple and the flags. */
#ifndef CCS_TYPE_TARGET_H
#define CCS_TYPE_TARGET_H

#include <ccstate/call.h>

#include "type/arena.h"

enum { SCALAR_KIND_COUNT = CCS_FLOAT32 + 1 };

/* How the target lays C types out. A size of 0 means that it lacks the type. */
struct data_model {
    uint8_t long_size;
    uint8_t long_double_size;
    uint8_t long_double_padding;
    uint8_t float128_size;
    uint8_t int128_size;
    uint8_t half_size;
    uint32_t vector_align_limit;  /* 0: a vector is aligned to its size */
    uint32_t bitint_align_limit;  /* a wider _BitInt is an array of chunks of this size */
    uint32_t atomic_size_limit;   /* _Atomic changes the layout of types up to this size, */
    uint32_t atomic_align_limit;  /* and aligns them no further than this */
    bool unnamed_bitfields_align; /* they raise their record's alignment */
    bool lacks_fp16;              /* it has _Float16 and __bf16, but no __fp16 */
    bool microsoft_layout;
    bool ms_struct;                  /* records have that attribute unless they say otherwise */
    bool microsoft_classes;          /* C++ follows Microsoft's ABI, and not the Itanium one */
    uint8_t destructible_size_limit; /* a destructor leaves a class up to this size by value */
    bool has_scalable_vectors;
    bool transparent_results; /* a transparent union is also returned as its first member */
};

struct abi;
struct family;

struct ccs_target {
    const struct abi *abi;     /* of the default convention */
    unsigned convention_count; /* how many conventions cut types differently: 1 or 2 */
    uint64_t quirks;           /* see quirks.h */

    /* Works out how a new type is passed. */
    ccs_status (*classify)(ccs_type *type, ccs_types *types);
    const struct family *family;
    unsigned family_index;
    ccs_target_info info;
    struct data_model model;
    union {
        unsigned char bytes[32];
        uint64_t align;
    } config; /* the family's own: see its config.h */
    char triple[48];
    const ccs_type *scalars[SCALAR_KIND_COUNT];
    struct arena arena;
};

static inline bool follows_gcc(const ccs_target *target)
{
    return target->info.compiler == CCS_COMPILER_GCC;
}

static inline bool follows_clang(const ccs_target *target)
{
    return target->info.compiler == CCS_COMPILER_CLANG;
}

#endif
