/* The content of libffi's types, as bytes to look up. Their addresses say nothing, as clients free
 * types and make others in the same place. */
#ifndef CCSTATE_FFI_CONTENT_H
#define CCSTATE_FFI_CONTENT_H

#include "libffi.h"

#include <stdbool.h>

/* As with snprintf, `size` may pass `capacity`, and then says what is needed. */
struct content {
    unsigned char *bytes;
    size_t capacity;
    size_t size;
};

void ccs__ffi_add_number(struct content *content, size_t number);

/* Appends types, and fills in the size and alignment of each struct whose size is 0. False if one
 * is malformed or past the limits. */
bool ccs__ffi_add_types(struct content *content, ffi_type *const *types, size_t count);

/* Sets a struct's size and alignment from its members'. `offsets` may be NULL. */
bool ccs__ffi_lay_out(ffi_type *type, size_t *offsets);

#endif
