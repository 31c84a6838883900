/* The LLVM type in which Clang stores a small value. It passes an SSE eightbyte as the floats that
 * it finds in that type, which for a union are those of one member alone. */
#ifndef CCS_X86_64_STORAGE_H
#define CCS_X86_64_STORAGE_H

#include "type/type.h"

/* Each mask has a bit for each of the first 16 bytes. */
struct storage {
    uint16_t values; /* holds a value, of any member */
    uint16_t halves; /* starts a stored 16-bit float */
    uint16_t floats; /* starts a stored 32-bit float */
    uint8_t align;
    bool starts_with_quad;
    bool starts_with_bfloat;
    bool has_wide_bits; /* bit-fields that may be stored as one 128-bit integer */
};

/* Members and elements must have their shapes. */
struct storage ccs__x86_64_storage(const ccs_type *type);

/* The bytes that Clang moves of the SSE eightbyte at `offset`. */
uint32_t ccs__x86_64_bytes_moved(const struct storage *storage, uint32_t offset);

#endif
