/* For the two families that have homogeneous aggregates. */
#ifndef CCS_LLVM_HOMOGENEOUS_H
#define CCS_LLVM_HOMOGENEOUS_H

#include "cc/homogeneous.h"
#include "llvm/lowering.h"

/* The float or vector by whose type Clang spells all the members of one. */
static inline const ccs_type *first_member(const ccs_type *type)
{
    for (type = unqualified(type); !is_float(type) && type->info.kind != CCS_VECTOR;) {
        const ccs_field *field = type->info.fields;
        while (is_record(type) && (is_zero_width(field) || field->type->traits.is_empty))
            field++;
        type = unqualified(is_record(type) ? field->type : type->info.element);
    }
    return type;
}

#endif
