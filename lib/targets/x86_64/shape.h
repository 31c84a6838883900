/* The classes of the System V psABI, section 3.2.3. */
#ifndef CCS_X86_64_SHAPE_H
#define CCS_X86_64_SHAPE_H

#include "targets/x86_64/storage.h"

enum { EIGHTBYTE = 8, TWO_EIGHTBYTES = 16 };

/* COMPLEX_X87 is never an eightbyte's: what holds one is too large for anything but MEMORY. */
enum eightbyte_class { NO_CLASS, INTEGER, SSE, SSEUP, X87, X87UP, MEMORY };

/* The first two of an object. In a larger one all that follow are SSEUP, or else it is MEMORY. */
struct eightbytes {
    uint8_t of[2];
};

struct x86_64_shape {
    /* What the type gives an object in which it lies at each offset. MEMORY is in both or neither.
     */
    struct eightbytes at[TWO_EIGHTBYTES];
    bool is_padding;         /* it has no member with a value, at any depth */
    bool has_x87_lanes;      /* it is or holds a vector of 80-bit floats */
    bool has_long_lanes;     /* or one of several lanes of 16 bytes */
    bool has_wide_vector;    /* or one of over 16 bytes */
    bool has_loose_member;   /* a typedef lowers the alignment of a member, at any depth */
    bool has_complex_halves; /* it is or holds an array of complex 16-bit floats */
    struct storage storage;  /* only with QUIRK_PASSES_STORED_FLOATS */
};

static inline const struct x86_64_shape *x86_64_shape(const ccs_type *type)
{
    return type->shape;
}

/* Microsoft's convention passes only these sizes by value. */
static inline bool fits_slot(const ccs_type *type)
{
    return type->info.size <= EIGHTBYTE && is_power_of_two(type->info.size);
}

const void *ccs__x86_64_shape(const ccs_type *type, struct arena *arena);

#endif
