/* Flattening: a struct without its hierarchy, as the hardware floating-point convention sees it. */
#ifndef CCS_RISCV_SHAPE_H
#define CCS_RISCV_SHAPE_H

#include "type/type.h"

enum { MEMBER_LIMIT = 2, NOT_FLAT };

/* A real of up to ABI_FLEN bits, or an integer of up to XLEN. */
struct flat_member {
    const ccs_type *type; /* of a bit-field, as it is declared */
    uint64_t offset;
    uint8_t size; /* of the bytes that hold its bits */
    bool is_in_complex;
};

struct riscv_shape {
    struct flat_member members[MEMBER_LIMIT];
    uint8_t count; /* or NOT_FLAT, if it has more, or any of another kind */

    /* For quirks. */
    uint8_t past_zero_width; /* the count after the last field that follows a zero-width one */
    bool is_empty;           /* it holds only unnamed bit-fields and empty members */
    bool cannot_lead;        /* it is ignored only after some member */
    bool has_float_mode;     /* GCC gives it the machine mode of its `filler`, a real or complex */
    bool may_inherit;        /* it is or holds a class whose first field may be a base */
    bool holds_real;         /* or a complex number, outside any union */
};

static inline const struct riscv_shape *riscv_shape(const ccs_type *type)
{
    return type->shape;
}

const void *ccs__riscv_shape(const ccs_type *type, struct arena *arena);

#endif
