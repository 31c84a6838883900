/* ffi_prep_cif for the host, with struct layouts already cached. It keeps no locations. */
#include "subject.h"

#include <ffi.h>

bool place_repeatedly(const char *triple, const struct shape *shape, long times)
{
    (void)triple;
    ffi_type *floats[] = {&ffi_type_float, &ffi_type_float, &ffi_type_float, NULL};
    ffi_type *longs[] = {&ffi_type_sint64, &ffi_type_sint64, &ffi_type_sint64,
                         &ffi_type_sint64, &ffi_type_sint64, NULL};
    ffi_type structs[] = {{.type = FFI_TYPE_STRUCT, .elements = floats},
                          {.type = FFI_TYPE_STRUCT, .elements = longs + 3},
                          {.type = FFI_TYPE_STRUCT, .elements = longs}};
    ffi_type *const types[KIND_COUNT] = {&ffi_type_schar,   &ffi_type_sshort, &ffi_type_sint,
                                         &ffi_type_uint,    &ffi_type_slong,  &ffi_type_sint64,
                                         &ffi_type_pointer, &ffi_type_float,  &ffi_type_double,
                                         &structs[0],       &structs[1],      &structs[2]};
    ffi_type *args[MAX_ARGS];
    for (size_t i = 0; i < shape->arg_count; i++)
        args[i] = types[shape->args[i]];
    ffi_cif cif;
    for (long i = 0; i < times; i++)
        if (ffi_prep_cif(&cif, FFI_DEFAULT_ABI, (unsigned)shape->arg_count, types[shape->result],
                         args) != FFI_OK)
            return false;
    return true;
}
