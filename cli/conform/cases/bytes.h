/* The bytes of a value in the target's memory. `size` bytes are sizeof the type, or for a sizeless
 * type its size at the vector length in use. */
#ifndef CLI_CONFORM_CASES_BYTES_H
#define CLI_CONFORM_CASES_BYTES_H

#include <ccstate/type.h>

/* Sets each bit of `mask` that is not padding. */
void mark_value_bits(const ccs_type *type, bool big_endian, uint8_t *mask, size_t size);

/* Changes arbitrary bytes into a value that every copy keeps: no NaN, a _Bool of 0 or 1, and a
 * _BitInt extended into its padding. */
void make_valid(const ccs_type *type, bool big_endian, uint8_t *bytes, size_t size);

#endif
