/* The stand-in, against libffi's manual and the habits of its clients. */
#define _DEFAULT_SOURCE
#include "support/suite.h"

#include <complex.h>
#include <ffi.h>
#include <pthread.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/mman.h>

#define STRUCT_OF(...)                                                                             \
    {                                                                                              \
        .type = FFI_TYPE_STRUCT, .elements = (ffi_type *[])                                        \
        {                                                                                          \
            __VA_ARGS__, NULL                                                                      \
        }                                                                                          \
    }

static ffi_cif prepared(ffi_type *result, unsigned count, ffi_type **args)
{
    ffi_cif cif;
    ck_assert_int_eq(ffi_prep_cif(&cif, FFI_DEFAULT_ABI, count, result, args), FFI_OK);
    return cif;
}

static ffi_status prepare_result(ffi_type *result)
{
    ffi_cif cif;
    return ffi_prep_cif(&cif, FFI_DEFAULT_ABI, 0, result, NULL);
}

static int calls;

static long minus_two(void)
{
    calls++;
    return -2;
}

START_TEST(integer_results_are_widened)
{
    const struct {
        ffi_type *type;
        ffi_arg wanted;
    } rows[] = {{&ffi_type_uint8, 0xfe},        {&ffi_type_sint8, (ffi_arg)-2},
                {&ffi_type_uint16, 0xfffe},     {&ffi_type_sint16, (ffi_arg)-2},
                {&ffi_type_uint32, 0xfffffffe}, {&ffi_type_sint32, (ffi_arg)-2}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        ffi_cif cif = prepared(rows[i].type, 0, NULL);
        ffi_arg result = 0x55555555;
        ffi_call(&cif, FFI_FN(minus_two), &result, NULL);
        ck_assert_uint_eq(result, rows[i].wanted);
    }
}

static long same_long(long value)
{
    return value;
}

static void give_minus_three(ffi_cif *cif, void *result, void **args, void *user)
{
    (void)cif, (void)args, (void)user;
    *(ffi_sarg *)result = -3;
}

/* ctypes takes every undeclared argument and result for an int. */
START_TEST(an_int_serves_as_a_long)
{
    ffi_cif cif = prepared(&ffi_type_slong, 1, (ffi_type *[]){&ffi_type_sint});
    long result;
    ffi_call(&cif, FFI_FN(same_long), &result, (void *[]){&(int){-5}});
    ck_assert_int_eq(result, -5);

    void *code;
    ffi_closure *closure = ffi_closure_alloc(sizeof *closure, &code);
    cif = prepared(&ffi_type_sint, 0, NULL);
    ck_assert_int_eq(ffi_prep_closure_loc(closure, &cif, give_minus_three, NULL, code), FFI_OK);
    ck_assert_int_eq(((long (*)(void))(uintptr_t)code)(), -3);
    ffi_closure_free(closure);
}

struct mixed {
    char tag;
    struct {
        double value;
        short scale;
    } inner;
    float last;
};

static struct mixed doubled(struct mixed mixed)
{
    calls++;
    mixed.inner.value *= 2;
    return mixed;
}

START_TEST(sizes_are_filled_in_and_a_result_may_be_dropped)
{
    ffi_type inner = STRUCT_OF(&ffi_type_double, &ffi_type_sshort);
    ffi_type outer = STRUCT_OF(&ffi_type_schar, &inner, &ffi_type_float);
    ffi_type *args[] = {&outer};
    ffi_cif cif = prepared(&outer, 1, args);
    ck_assert(outer.size == sizeof(struct mixed) && outer.alignment == _Alignof(struct mixed));
    size_t offsets[3];
    ck_assert_int_eq(ffi_get_struct_offsets(FFI_DEFAULT_ABI, &outer, offsets), FFI_OK);
    ck_assert(offsets[1] == offsetof(struct mixed, inner));
    ck_assert(offsets[2] == offsetof(struct mixed, last));
    ck_assert_uint_eq(ffi_raw_size(&cif), FFI_SIZEOF_ARG);

    struct mixed given = {'a', {1.5, 2}, 3}, result;
    void *values[] = {&given};
    ffi_call(&cif, FFI_FN(doubled), &result, values);
    ffi_call(&cif, FFI_FN(doubled), NULL, values);
    ck_assert(result.inner.value == 3 && result.last == 3 && given.inner.value == 1.5);
    ck_assert(calls == 2 && values[0] == &given);
}

struct floats {
    float x, y;
};
struct integers {
    int x, y;
};
union either {
    double real;
    int64_t whole;
};

static int sum_floats(struct floats pair)
{
    return (int)(pair.x + pair.y);
}

static int sum_integers(struct integers pair)
{
    return pair.x + pair.y;
}

static int whole_of(union either either)
{
    return (int)either.whole;
}

static ffi_sarg call_with(ffi_cif cif, void (*function)(void), void *value)
{
    ffi_sarg result;
    ffi_call(&cif, function, &result, &value);
    return result;
}

START_TEST(a_type_is_known_by_its_content_and_not_its_address)
{
    ffi_type pair = STRUCT_OF(&ffi_type_float, &ffi_type_float);
    ffi_type *args[] = {&pair};
    const ffi_cif first = prepared(&ffi_type_sint, 1, args);
    ck_assert_int_eq(call_with(first, FFI_FN(sum_floats), &(struct floats){1, 2}), 3);
    pair.elements[0] = pair.elements[1] = &ffi_type_sint;
    const ffi_cif second = prepared(&ffi_type_sint, 1, args);
    ck_assert_int_eq(call_with(second, FFI_FN(sum_integers), &(struct integers){3, 4}), 7);
}

START_TEST(a_size_that_the_client_set_is_kept)
{
    ffi_type either = STRUCT_OF(&ffi_type_double, &ffi_type_sint64);
    either.size = sizeof(union either);
    either.alignment = _Alignof(union either);
    const ffi_cif cif = prepared(&ffi_type_sint, 1, (ffi_type *[]){&either});
    ck_assert_uint_eq(either.size, sizeof(union either));
    ck_assert_int_eq(call_with(cif, FFI_FN(whole_of), &(union either){.whole = 77}), 77);
}

static double complex swapped(float complex z)
{
    return cimagf(z) + crealf(z) * I;
}

START_TEST(complex_values_travel)
{
    ffi_cif cif = prepared(&ffi_type_complex_double, 1, (ffi_type *[]){&ffi_type_complex_float});
    double complex result;
    ffi_call(&cif, FFI_FN(swapped), &result, (void *[]){&(float complex){1 + 2 * I}});
    ck_assert(result == 2 + 1 * I);
}

START_TEST(variadic_calls_work_and_need_promotions)
{
    char text[32], *to = text;
    const char *format = "%.1f %d";
    ffi_type *args[] = {&ffi_type_pointer, &ffi_type_pointer, &ffi_type_double, &ffi_type_sint};
    void *values[] = {(void *)&to, (void *)&format, &(double){2.5}, &(int){7}};
    ffi_cif cif;
    ck_assert_int_eq(ffi_prep_cif_var(&cif, FFI_DEFAULT_ABI, 2, 4, &ffi_type_sint, args), FFI_OK);
    ffi_call(&cif, FFI_FN(sprintf), NULL, values);
    ck_assert_str_eq(text, "2.5 7");
    args[2] = &ffi_type_float;
    ck_assert_int_eq(ffi_prep_cif_var(&cif, FFI_DEFAULT_ABI, 2, 4, &ffi_type_sint, args),
                     FFI_BAD_ARGTYPE);
}

START_TEST(bad_types_get_libffis_codes)
{
    ffi_cif cif;
    ck_assert_int_eq(ffi_prep_cif(&cif, (ffi_abi)255, 0, &ffi_type_void, NULL), FFI_BAD_ABI);
    ck_assert_int_eq(prepare_result(&(ffi_type){.type = FFI_TYPE_STRUCT}), FFI_BAD_TYPEDEF);
    ck_assert_int_eq(prepare_result(&(ffi_type)STRUCT_OF(NULL)), FFI_BAD_TYPEDEF);
    ck_assert_int_eq(prepare_result(&(ffi_type){4, 4, 99, NULL}), FFI_BAD_TYPEDEF);
    ck_assert_int_eq(prepare_result(&(ffi_type){0, 1, FFI_TYPE_VOID, NULL}), FFI_BAD_TYPEDEF);
    ck_assert_int_eq(ffi_get_struct_offsets(FFI_DEFAULT_ABI, &ffi_type_sint, NULL),
                     FFI_BAD_TYPEDEF);
    ffi_type cyclic = STRUCT_OF(&ffi_type_sint, NULL);
    cyclic.elements[1] = &cyclic;
    ck_assert_int_eq(prepare_result(&cyclic), FFI_BAD_TYPEDEF);
}

START_TEST(an_array_made_by_doubling_costs_its_depth)
{
    enum { DEPTH = 26 };
    ffi_type levels[DEPTH], *members[DEPTH][3];
    for (size_t i = 0; i < DEPTH; i++) {
        members[i][0] = members[i][1] = i ? &levels[i - 1] : &ffi_type_uint8;
        members[i][2] = NULL;
        levels[i] = (ffi_type){.type = FFI_TYPE_STRUCT, .elements = members[i]};
    }
    ck_assert_int_eq(prepare_result(&levels[DEPTH - 1]), FFI_OK);
    ck_assert_uint_eq(levels[DEPTH - 1].size, (size_t)1 << DEPTH);
}

static void subtract_user(ffi_cif *cif, void *result, void **args, void *user)
{
    ck_assert_uint_eq(cif->nargs, 1);
    *(ffi_sarg *)result = *(short *)args[0] - (intptr_t)user;
}

static short call_closure(void *code, short value)
{
    return ((short (*)(short))(uintptr_t)code)(value);
}

START_TEST(a_closure_is_read_each_time_that_it_runs)
{
    ffi_cif cif = prepared(&ffi_type_sshort, 1, (ffi_type *[]){&ffi_type_sshort});
    void *code;
    ffi_closure *closure = ffi_closure_alloc(sizeof *closure + 100, &code);
    ck_assert_int_eq(ffi_prep_closure_loc(closure, &cif, subtract_user, (void *)5, code), FFI_OK);
    ck_assert_int_eq(call_closure(code, 2), -3);
    closure->user_data = (void *)1;
    ck_assert_int_eq(call_closure(code, 2), 1);
    cif.abi = (ffi_abi)255;
    ck_assert_int_eq(ffi_prep_closure_loc(closure, &cif, subtract_user, NULL, code), FFI_BAD_ABI);
    ffi_closure_free(closure);
}

START_TEST(a_closure_may_lie_in_the_clients_own_memory)
{
    ffi_cif cif = prepared(&ffi_type_sshort, 1, (ffi_type *[]){&ffi_type_sshort});
    ffi_closure *closures =
        mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    for (intptr_t i = 0; i < 2; i++)
        ck_assert_int_eq(
            ffi_prep_closure_loc(&closures[i], &cif, subtract_user, (void *)i, &closures[i]),
            FFI_OK);
    ck_assert_int_eq(mprotect(closures, 4096, PROT_READ | PROT_EXEC), 0);
    ck_assert_int_eq(call_closure(&closures[0], 9), 9);
    ck_assert_int_eq(call_closure(&closures[1], 9), 8);
}

static void count_arguments(ffi_cif *cif, void *result, void **args, void *user)
{
    (void)user;
    *(ffi_sarg *)result = *(int *)args[0] + (ffi_sarg)cif->nargs;
}

/* Returns NULL if all went right. */
static void *prepare_and_call(void *failure)
{
    enum { MOST = 100 };
    ffi_type *types[MOST];
    void *values[MOST];
    int value = 1000;
    for (unsigned count = 1; count <= MOST; count++) {
        types[count - 1] = &ffi_type_sint;
        values[count - 1] = &value;
        ffi_cif cif;
        void *code;
        ffi_arg result = 0;
        ffi_closure *closure = ffi_closure_alloc(sizeof *closure, &code);
        if (ffi_prep_cif(&cif, FFI_DEFAULT_ABI, count, &ffi_type_sint, types) == FFI_OK &&
            ffi_prep_closure_loc(closure, &cif, count_arguments, NULL, code) == FFI_OK)
            ffi_call(&cif, FFI_FN((uintptr_t)code), &result, values);
        ffi_closure_free(closure);
        if (result != 1000 + count)
            return failure;
    }
    return NULL;
}

START_TEST(threads_prepare_the_same_signatures_at_once)
{
    pthread_t threads[4];
    for (size_t i = 0; i < 4; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, prepare_and_call, threads), 0);
    for (size_t i = 0; i < 4; i++) {
        void *failure;
        ck_assert_int_eq(pthread_join(threads[i], &failure), 0);
        ck_assert_ptr_null(failure);
    }
}

RUN_TESTS("libffi", integer_results_are_widened, an_int_serves_as_a_long,
          sizes_are_filled_in_and_a_result_may_be_dropped,
          a_type_is_known_by_its_content_and_not_its_address, a_size_that_the_client_set_is_kept,
          complex_values_travel, variadic_calls_work_and_need_promotions,
          bad_types_get_libffis_codes, an_array_made_by_doubling_costs_its_depth,
          a_closure_is_read_each_time_that_it_runs, a_closure_may_lie_in_the_clients_own_memory,
          threads_prepare_the_same_signatures_at_once)
