/* libffi's header, with what it declares exported. */
#ifndef CCSTATE_FFI_LIBFFI_H
#define CCSTATE_FFI_LIBFFI_H

#pragma GCC visibility push(default)
#include <ffi.h>
#pragma GCC visibility pop

#endif
