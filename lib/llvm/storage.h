/* The IR types that Clang gives to C's. */
#ifndef CCS_LLVM_STORAGE_H
#define CCS_LLVM_STORAGE_H

#include "llvm/types.h"

/* The type that it keeps in memory. */
const ccs_llvm_type *ccs__llvm_memory_type(struct builder *builder, const ccs_type *type);

/* The same, but a _Bool or a _BitInt is only as wide as its value. */
const ccs_llvm_type *ccs__llvm_value_type(struct builder *builder, const ccs_type *type);

#endif
