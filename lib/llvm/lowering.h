/* What a family's llvm.c is given. How a value travels has been decided by its plan and its
 * placement, so the family only chooses the IR types with which Clang says so. */
#ifndef CCS_LLVM_LOWERING_H
#define CCS_LLVM_LOWERING_H

#include "cc/split.h"
#include "llvm/storage.h"

struct llvm_lowering {
    struct builder *builder;
    const ccs_target *target;
    uint64_t counts[2]; /* the family's own, which are 0 at the start of each call */

    /* The value. */
    const ccs_type *declared;
    const ccs_type *written; /* the same, or a transparent union's first member */
    const ccs_type *type;    /* its classified_type */
    const struct plan *plan; /* it has a status only for what the back end cuts up */
    const ccs_value *placed;
    bool is_result;
    bool is_unnamed;
    const ccs_summary *summary;

    /* For lowering.c. */
    size_t index;
    ccs_llvm_temporary *temporary;
    struct pointer_list params, results;
    const ccs_llvm_type *result_type;
    ccs_llvm_value spare;
};

struct llvm_family {
    /* Adds the IR values of one C value that is not void. */
    void (*lower)(struct llvm_lowering *lowering);

    /* LLVM's number and keyword for a convention that the signature names; NULL for "ccc". */
    const char *(*convention)(const ccs_target *target, ccs_convention convention,
                              uint32_t *number);
};

/* Each adds an IR value, whose attributes the family may then set. */

/* The bytes from `offset`, as `type`. */
ccs_llvm_value *ccs__llvm_add_bytes(struct llvm_lowering *lowering, const ccs_llvm_type *type,
                                    uint64_t offset);

/* The value as its own type, widened as its plan says. */
ccs_llvm_value *ccs__llvm_add_itself(struct llvm_lowering *lowering);

/* `attributes` is byval, sret or neither. */
ccs_llvm_value *ccs__llvm_add_address(struct llvm_lowering *lowering, uint32_t attributes,
                                      uint32_t align);

ccs_llvm_value *ccs__llvm_add_padding(struct llvm_lowering *lowering, const ccs_llvm_type *type);

/* Makes the result a struct of the values that have been added, even if there is only one. */
void ccs__llvm_wrap_results(struct llvm_lowering *lowering, bool is_packed);

/* For a value that the analysis passes by address. */
static inline ccs_llvm_value *add_indirect(struct llvm_lowering *lowering)
{
    return ccs__llvm_add_address(lowering, lowering->is_result ? CCS_LLVM_SRET : 0,
                                 lowering->written->bare->info.align);
}

/* The value as its own type, widened if it is an integer of under 32 bits. */
static inline ccs_llvm_value *add_promoted(struct llvm_lowering *lowering)
{
    ccs_llvm_value *value = ccs__llvm_add_itself(lowering);
    if (is_integer(lowering->written->bare) && value->type->count < 32)
        value->attributes = value->is_signed ? CCS_LLVM_SIGNEXT : CCS_LLVM_ZEROEXT;
    return value;
}

/* The whole value as an integer of `size` bytes. */
static inline ccs_llvm_value *add_integer(struct llvm_lowering *lowering, uint64_t size)
{
    return ccs__llvm_add_bytes(lowering, ccs__llvm_integer(lowering->builder, 8 * size), 0);
}

/* The whole value as an array of integers of `size` bytes each. */
static inline ccs_llvm_value *add_integer_array(struct llvm_lowering *lowering, uint32_t size)
{
    const ccs_llvm_type *element = ccs__llvm_integer(lowering->builder, 8 * size);
    const uint64_t count = (lowering->written->info.size + size - 1) / size;
    return ccs__llvm_add_bytes(lowering, ccs__llvm_array(lowering->builder, element, count), 0);
}

static inline const ccs_llvm_type *vector_of_ints(struct llvm_lowering *lowering, uint64_t size)
{
    return ccs__llvm_vector(lowering->builder, ccs__llvm_integer(lowering->builder, 32), size / 4);
}

/* Clang does not see one through _Atomic. */
static inline bool is_vector(const struct llvm_lowering *lowering)
{
    return lowering->written->bare->info.kind == CCS_VECTOR;
}

/* What Clang evaluates in memory, and not as one IR value. */
static inline bool is_aggregate(const ccs_type *type)
{
    return is_record(type) || type->info.kind == CCS_COMPLEX || type->info.kind == CCS_ATOMIC;
}

#endif
