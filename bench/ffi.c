/* ffi ROW TIMES: one row of bench/ffi. With -DOURS the calls are through libccstate-ffi, and
 * otherwise through whichever libffi.so.8 the loader finds. Prints nanoseconds for each. */
#include "data/stub_shapes.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* The result and then each parameter: see scalar() and record(). */
static const char *const shapes[] = {"iii", "dpidfld", "lilpdcslfipil", "VVVPF"};
static void (*const callees[])(void) = {(void (*)(void))s1, (void (*)(void))s2, (void (*)(void))s3,
                                        (void (*)(void))s4};
enum { MAX_VALUES = 24 };

#ifdef OURS
#include <ccstate/ffi.h>

typedef const ccs_type type;
typedef struct {
    ccs_signature signature;
    ccs_stub_caller *caller;
} prepared;

static type *scalar(size_t index)
{
    static const ccs_kind kinds[] = {CCS_SCHAR,   CCS_SHORT, CCS_INT,   CCS_LONG,
                                     CCS_POINTER, CCS_FLOAT, CCS_DOUBLE};
    return ccs_ffi_scalar(kinds[index]);
}

static type *record(type **members, size_t count)
{
    static ccs_types *types;
    type *made;
    if ((!types && ccs_types_new(ccs_ffi_target(), NULL, &types)) ||
        ccs_type_struct(types, members, count, &made))
        abort();
    return made;
}

static void prepare(prepared *call, type **types, size_t count)
{
    call->signature = (ccs_signature){.result = types[0], .args = types + 1, .arg_count = count};
    if (ccs_ffi_caller_new(NULL, &call->signature, &call->caller))
        abort();
}

#define CALL(call, function, result, args) (call).caller(function, result, args)

static void add(void *result, void *const *args, void *user)
{
    (void)user;
    *(int *)result = *(int *)args[0] + *(int *)args[1];
}

static void (*callback(prepared *call))(void)
{
    ccs_ffi_function *made;
    if (ccs_ffi_callback_new(NULL, &call->signature, add, NULL, &made))
        abort();
    return made;
}

#else
#include <ffi.h>
#include <stdint.h>

typedef ffi_type type;
typedef ffi_cif prepared;

static type *scalar(size_t index)
{
    static type *const types[] = {&ffi_type_schar, &ffi_type_sshort,  &ffi_type_sint,
                                  &ffi_type_slong, &ffi_type_pointer, &ffi_type_float,
                                  &ffi_type_double};
    return types[index];
}

static type *record(type **members, size_t count)
{
    static type records[MAX_VALUES], *elements[MAX_VALUES][MAX_VALUES];
    static size_t used;
    memcpy((void *)elements[used], (void *)members, count * sizeof(type *));
    records[used] = (type){.type = FFI_TYPE_STRUCT, .elements = elements[used]};
    return &records[used++];
}

static void prepare(prepared *call, type **types, size_t count)
{
    if (ffi_prep_cif(call, FFI_DEFAULT_ABI, (unsigned)count, types[0], types + 1))
        abort();
}

#define CALL(call, function, result, args) ffi_call(&(call), function, result, args)

static void add(ffi_cif *cif, void *result, void **args, void *user)
{
    (void)cif, (void)user;
    *(ffi_sarg *)result = *(int *)args[0] + *(int *)args[1];
}

static void (*callback(prepared *call))(void)
{
    void *code;
    ffi_closure *closure = ffi_closure_alloc(sizeof *closure, &code);
    if (!closure || ffi_prep_closure_loc(closure, call, add, NULL, code))
        abort();
    return (void (*)(void))(uintptr_t)code;
}
#endif

static type *type_of(char letter)
{
    static const char scalars[] = "csilpfd";
    if (strchr(scalars, letter))
        return scalar((size_t)(strchr(scalars, letter) - scalars));
    type *member = scalar(letter == 'V' ? 5 : 3);
    type *members[] = {member, member, member, member, member};
    return record(members, letter == 'V' ? 3 : letter == 'P' ? 2 : 5);
}

static void repeat_call(prepared call, void (*callee)(void), long times)
{
    static Five value, result;
    void *args[MAX_VALUES];
    for (size_t i = 0; i < MAX_VALUES; i++)
        args[i] = &value;
    while (times--) {
        args[3] = &value; /* libffi overwrites the entry of a large struct */
        CALL(call, callee, &result, args);
    }
}

/* Signatures of seven parameters, each of which is new. */
static void prepare_new(long times)
{
    type *choices[] = {scalar(0), scalar(2), scalar(3), scalar(5), scalar(6)};
    type *types[8] = {scalar(6)};
    for (prepared call; times--; prepare(&call, types, 7))
        for (long i = 1, rest = times; i < 8; i++, rest /= 5)
            types[i] = choices[rest % 5];
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return 1e9 * (double)time.tv_sec + (double)time.tv_nsec;
}

static void prepare_shape(prepared *call, size_t shape, type **types)
{
    for (size_t i = 0; shapes[shape][i]; i++)
        types[i] = type_of(shapes[shape][i]);
    prepare(call, types, strlen(shapes[shape]) - 1);
}

static bool is_row(const char *row, const char *kind)
{
    return strncmp(row, kind, strlen(kind)) == 0;
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    const char *row = argv[1];
    const size_t shape = (size_t)(row[strlen(row) - 1] - '1') % 4;
    const size_t count = strlen(shapes[shape]) - 1;
    const long times = strtol(argv[2], NULL, 10);
    type *types[MAX_VALUES] = {0};
    prepared call;
    if (!is_row(row, "first-"))
        prepare_shape(&call, shape, types);
    if (is_row(row, "known-"))
        prepare_new(1000); /* to be looked up among */
    int (*const function)(int, int) =
        is_row(row, "callback-") ? (int (*)(int, int))callback(&call) : NULL;

    const double start = now();
    if (is_row(row, "call-"))
        repeat_call(call, callees[shape], times);
    else if (function)
        for (long i = 0; i < times; i++)
            function(1, 2);
    else if (is_row(row, "known-"))
        for (long i = 0; i < times; i++)
            prepare(&call, types, count);
    else if (is_row(row, "new-"))
        prepare_new(times);
    else if (times)
        prepare_shape(&call, shape, types);
    printf("%.1f\n", (now() - start) / (double)(times ? times : 1));
    return 0;
}
