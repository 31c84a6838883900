/* stub_loop ffi|stub SHAPE COUNT: makes that many calls, and fails if the result is wrong. */
#include "stub_shapes.h"

#include <ccstate/stub.h>
#include <ffi.h>
#include <stdlib.h>
#include <string.h>

ccs_stub_caller ccs_call_s1, ccs_call_s2, ccs_call_s3, ccs_call_s4;

#define STRUCT(...)                                                                                \
    {                                                                                              \
        .type = FFI_TYPE_STRUCT, .elements = (ffi_type *[])                                        \
        {                                                                                          \
            __VA_ARGS__, NULL                                                                      \
        }                                                                                          \
    }
#define I32 &ffi_type_sint
#define I64 &ffi_type_sint64
#define LONG &ffi_type_slong
#define F32 &ffi_type_float
#define F64 &ffi_type_double
#define PTR &ffi_type_pointer

static ffi_type v3 = STRUCT(F32, F32, F32), pair = STRUCT(LONG, LONG),
                five = STRUCT(I64, I64, I64, I64, I64);

static int i = 3;
static long l = 40;
static long long ll = 5;
static unsigned u = 6;
static short h = 7;
static signed char c = 8;
static float f = 1.5;
static double d = 2.25;
static void *p;
static V3 first = {1, 2, 3}, second = {4, 5, 6};
static Pair two;
static Five many;

static struct shape {
    ccs_stub_caller *stub;
    void (*function)(void);
    unsigned count;
    ffi_type *result, *types[12];
    void *args[12];
} shapes[] = {
    {ccs_call_s1, FFI_FN(s1), 2, I32, {I32, I32}, {&i, &i}},
    {ccs_call_s2, FFI_FN(s2), 6, F64, {PTR, I32, F64, F32, LONG, F64}, {&p, &i, &d, &f, &l, &d}},
    {ccs_call_s3,
     FFI_FN(s3),
     12,
     LONG,
     {I32, LONG, PTR, F64, &ffi_type_schar, &ffi_type_sshort, I64, F32, I32, PTR, &ffi_type_uint,
      LONG},
     {&i, &l, &p, &d, &c, &h, &ll, &f, &i, &p, &u, &l}},
    {ccs_call_s4, FFI_FN(s4), 4, &v3, {&v3, &v3, &pair, &five}, {&first, &second, &two, &many}},
};

int main(int argc, char **argv)
{
    const int which = atoi(argv[2]) - 1;
    struct shape *shape = &shapes[which];
    union {
        int i;
        long l;
        double d;
        V3 v;
        ffi_arg room[4];
    } result = {0};
    ffi_cif cif;
    if (ffi_prep_cif(&cif, FFI_DEFAULT_ABI, shape->count, shape->result, shape->types) != FFI_OK)
        return 1;

    /* ffi_call may point the last entry at a copy that dies with the call. */
    void **last = &shape->args[shape->count - 1], *value = *last;
    if (strcmp(argv[1], "ffi") == 0)
        for (int n = atoi(argv[3]); n; n--) {
            *last = value;
            ffi_call(&cif, shape->function, &result, shape->args);
        }
    else
        for (int n = atoi(argv[3]); n; n--)
            shape->stub(shape->function, &result, shape->args);

    const int right[] = {result.i == 6, result.d == 4.5, result.l == 80,
                         result.v.x == 1 && result.v.y == 5 && result.v.z == 3};
    return !right[which];
}
