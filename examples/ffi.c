/* Calls libc through signatures that it builds as it runs, and hands qsort a callback.
 *
 *     cc ffi.c $(pkg-config --cflags --libs ccstate-ffi) */
#include <ccstate/ffi.h>

#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

static void must(ccs_status status)
{
    if (status != CCS_OK) {
        fprintf(stderr, "ffi: %s\n", ccs_status_message(status));
        exit(EXIT_FAILURE);
    }
}

/* An interpreter would keep the caller, which serves every function of the signature. */
static void call(const ccs_signature *signature, ccs_ffi_function *function, void *result,
                 void *const *args)
{
    ccs_stub_caller *caller;
    must(ccs_ffi_caller_new(NULL, signature, &caller));
    caller(function, result, args);
    ccs_ffi_caller_free(caller);
}

/* lldiv_t lldiv(long long, long long) returns a struct. */
static lldiv_t divide(long long dividend, long long divisor)
{
    const ccs_type *pair[] = {ccs_ffi_scalar(CCS_LLONG), ccs_ffi_scalar(CCS_LLONG)};
    ccs_signature signature = {.args = pair, .arg_count = COUNT(pair)};
    ccs_types *types;
    must(ccs_types_new(ccs_ffi_target(), NULL, &types));
    must(ccs_type_struct(types, pair, COUNT(pair), &signature.result));

    lldiv_t result;
    call(&signature, (ccs_ffi_function *)lldiv, &result, (void *[]){&dividend, &divisor});
    ccs_types_free(types);
    return result;
}

/* int printf(const char *, ...) is variadic: a caller serves one list of operand types. */
static void report(lldiv_t division, double ratio)
{
    const ccs_type *types[] = {ccs_ffi_scalar(CCS_POINTER), ccs_ffi_scalar(CCS_LLONG),
                               ccs_ffi_scalar(CCS_LLONG), ccs_ffi_scalar(CCS_DOUBLE)};
    const ccs_signature signature = {
        .result = ccs_ffi_scalar(CCS_INT),
        .args = types,
        .arg_count = COUNT(types),
        .named_count = 1,
        .flags = CCS_VARIADIC,
    };
    const char *format = "quotient %lld, remainder %lld, ratio %.2f\n";
    int written;
    call(&signature, (ccs_ffi_function *)printf, &written,
         (void *[]){(void *)&format, &division.quot, &division.rem, &ratio});
}

/* Stands for int (const void *, const void *). `user` points at 1 or -1, for the direction. */
static void compare(void *result, void *const *args, void *user)
{
    const int left = **(const int *const *)args[0];
    const int right = **(const int *const *)args[1];
    *(int *)result = *(const int *)user * ((left > right) - (left < right));
}

static void sort(int direction)
{
    const ccs_type *pointers[] = {ccs_ffi_scalar(CCS_POINTER), ccs_ffi_scalar(CCS_POINTER)};
    const ccs_signature signature = {
        .result = ccs_ffi_scalar(CCS_INT), .args = pointers, .arg_count = COUNT(pointers)};
    ccs_ffi_function *callback;
    must(ccs_ffi_callback_new(NULL, &signature, compare, &direction, &callback));

    int numbers[] = {3, -1, 4, 15, -9, 2};
    qsort(numbers, COUNT(numbers), sizeof *numbers, (int (*)(const void *, const void *))callback);
    ccs_ffi_callback_free(callback);
    for (size_t i = 0; i < COUNT(numbers); i++)
        printf("%d%c", numbers[i], i + 1 < COUNT(numbers) ? ' ' : '\n');
}

int main(void)
{
    report(divide(10000000000, 7), 22.0 / 7);
    sort(1);
    sort(-1);
    return EXIT_SUCCESS;
}
