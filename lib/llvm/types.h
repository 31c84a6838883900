/* LLVM's types. */
#ifndef CCS_LLVM_TYPES_H
#define CCS_LLVM_TYPES_H

#include "type/type.h"
#include "llvm/builder.h"

/* Every ccs_llvm_type is the start of one of these, which says how LLVM lays it out. */
struct laid_type {
    ccs_llvm_type type;
    uint64_t stride; /* its size with padding */
    uint32_t align;
    const uint64_t *offsets; /* of a struct's members */
};

static inline const struct laid_type *laid(const ccs_llvm_type *type)
{
    return (const struct laid_type *)type;
}

const ccs_llvm_type *ccs__llvm_void(void);
const ccs_llvm_type *ccs__llvm_integer(struct builder *builder, uint64_t bits);

/* Of a C float or pointer. */
const ccs_llvm_type *ccs__llvm_scalar(struct builder *builder, const ccs_type *type);

const ccs_llvm_type *ccs__llvm_vector(struct builder *builder, const ccs_llvm_type *lane,
                                      uint64_t count);
const ccs_llvm_type *ccs__llvm_array(struct builder *builder, const ccs_llvm_type *element,
                                     uint64_t count);

/* A literal struct, which takes the list. */
const ccs_llvm_type *ccs__llvm_struct(struct builder *builder, const struct pointer_list *members,
                                      bool is_packed);

/* The same struct with a name. */
const ccs_llvm_type *ccs__llvm_named(struct builder *builder, const ccs_llvm_type *literal);

#endif
