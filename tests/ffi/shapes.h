/* Signatures, callees and handlers that the tests of libccstate-ffi share. */
#ifndef TESTS_FFI_SHAPES_H
#define TESTS_FFI_SHAPES_H

#include <ccstate/ffi.h>

enum { MAX_INTS = 600 };

typedef int unary(int);

/* int (int, int, ...) with `count` parameters: each count has a stub of its own. */
static inline ccs_signature ints(size_t count, const ccs_type **room)
{
    for (size_t i = 0; i < count; i++)
        room[i] = ccs_ffi_scalar(CCS_INT);
    return (ccs_signature){.result = ccs_ffi_scalar(CCS_INT), .args = room, .arg_count = count};
}

static inline int negate(int value)
{
    return -value;
}

static inline void add_user(void *result, void *const *args, void *user)
{
    *(int *)result = *(const int *)args[0] + (int)(intptr_t)user;
}

static inline ccs_status new_caller(size_t count, ccs_stub_caller **caller)
{
    const ccs_type *room[MAX_INTS];
    const ccs_signature signature = ints(count, room);
    return ccs_ffi_caller_new(NULL, &signature, caller);
}

/* Any caller of ints can call a function that reads only its first. */
static inline int call_unary(ccs_stub_caller *caller, unary *function, int value)
{
    void *args[MAX_INTS];
    for (size_t i = 0; i < MAX_INTS; i++)
        args[i] = &value;
    int result;
    caller((ccs_ffi_function *)function, &result, args);
    return result;
}

static inline ccs_status new_unary(ccs_stub_handler *handler, void *user, unary **function)
{
    const ccs_type *room[1];
    const ccs_signature signature = ints(1, room);
    ccs_ffi_function *callback;
    const ccs_status status = ccs_ffi_callback_new(NULL, &signature, handler, user, &callback);
    *function = (unary *)callback;
    return status;
}

static inline ccs_status new_adder(intptr_t amount, unary **function)
{
    return new_unary(add_user, (void *)amount, function);
}

static inline void free_unary(unary *function)
{
    ccs_ffi_callback_free((ccs_ffi_function *)function);
}

#endif
