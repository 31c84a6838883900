/* The types that libffi predefines. */
#include "libffi.h"

#include <stdint.h>

#define SCALAR(type, code) {sizeof(type), _Alignof(type), code, NULL}

ffi_type ffi_type_void = {1, 1, FFI_TYPE_VOID, NULL};
ffi_type ffi_type_uint8 = SCALAR(uint8_t, FFI_TYPE_UINT8);
ffi_type ffi_type_sint8 = SCALAR(int8_t, FFI_TYPE_SINT8);
ffi_type ffi_type_uint16 = SCALAR(uint16_t, FFI_TYPE_UINT16);
ffi_type ffi_type_sint16 = SCALAR(int16_t, FFI_TYPE_SINT16);
ffi_type ffi_type_uint32 = SCALAR(uint32_t, FFI_TYPE_UINT32);
ffi_type ffi_type_sint32 = SCALAR(int32_t, FFI_TYPE_SINT32);
ffi_type ffi_type_uint64 = SCALAR(uint64_t, FFI_TYPE_UINT64);
ffi_type ffi_type_sint64 = SCALAR(int64_t, FFI_TYPE_SINT64);
ffi_type ffi_type_pointer = SCALAR(void *, FFI_TYPE_POINTER);
ffi_type ffi_type_float = SCALAR(float, FFI_TYPE_FLOAT);
ffi_type ffi_type_double = SCALAR(double, FFI_TYPE_DOUBLE);
#ifndef ffi_type_longdouble /* a macro where it is the same as double */
ffi_type ffi_type_longdouble = SCALAR(long double, FFI_TYPE_LONGDOUBLE);
#endif

#ifdef FFI_TARGET_HAS_COMPLEX_TYPE
#define COMPLEX(type, element)                                                                     \
    {                                                                                              \
        2 * sizeof(type), _Alignof(type), FFI_TYPE_COMPLEX, (ffi_type *[])                         \
        {                                                                                          \
            &(element), NULL                                                                       \
        }                                                                                          \
    }

ffi_type ffi_type_complex_float = COMPLEX(float, ffi_type_float);
ffi_type ffi_type_complex_double = COMPLEX(double, ffi_type_double);
#ifndef ffi_type_complex_longdouble
ffi_type ffi_type_complex_longdouble = COMPLEX(long double, ffi_type_longdouble);
#endif
#endif
