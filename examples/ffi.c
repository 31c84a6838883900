/* A foreign function interface in miniature: it calls libc through call stubs that it generates
 * as it runs, and hands qsort an entry stub. Build it for ARM, AArch64 or MIPS Linux:
 *
 *     cc ffi.c $(pkg-config --cflags --libs ccstate) */
#define _DEFAULT_SOURCE /* for MAP_ANONYMOUS */

#include <ccstate/stub.h>

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#if defined(__aarch64__)
#define TRIPLE "aarch64-linux-gnu"
#elif defined(__ARM_PCS_VFP)
#define TRIPLE "arm-linux-gnueabihf"
#elif defined(__arm__)
#define TRIPLE "arm-linux-gnueabi"
#elif defined(__mips64) && defined(__LP64__)
#define TRIPLE "mips64-linux-gnuabi64"
#elif defined(__mips64)
#define TRIPLE "mips64-linux-gnuabin32"
#elif defined(__mips__)
#define TRIPLE "mips-linux-gnu"
#else
#define TRIPLE "none" /* the library does not know this machine, and will say so */
#endif

static const char *const flags[] = {
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    "-EB",
#else
    "-EL",
#endif
#ifdef __mips_soft_float
    "-msoft-float",
#endif
#if defined(__mips_isa_rev) && __mips_isa_rev >= 6 && defined(__mips64)
    "-march=mips64r6",
#elif defined(__mips_isa_rev) && __mips_isa_rev >= 6
    "-march=mips32r6",
#endif
};

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

typedef void any_function(void);

static void must(ccs_status status, const char *what)
{
    if (status != CCS_OK) {
        fprintf(stderr, "ffi: %s: %s\n", what, ccs_status_message(status));
        exit(EXIT_FAILURE);
    }
}

static void must_system(bool succeeded, const char *what)
{
    if (!succeeded) {
        perror(what);
        exit(EXIT_FAILURE);
    }
}

/* Makes an entry stub for `binding`, or without one a call stub. Its page is never both writable
 * and executable, and stays mapped until the program ends. */
static any_function *make_stub(const ccs_target *target, const ccs_signature *signature,
                               const ccs_stub_binding *binding)
{
    ccs_call call;
    ccs_value args[8];
    ccs_piece pieces[32];
    must(ccs_analyze(target, signature, &call, args, pieces, COUNT(pieces)), "analysis");

    ccs_stub_options options = {0};
    if (binding) {
        options.handler = (uintptr_t)binding->handler;
        options.user = (uintptr_t)binding->user;
    }

    /* With no buffer the stub is only measured. */
    ccs_code code = {0};
    must((binding ? ccs_stub_entry : ccs_stub_call)(target, &call, &options, &code, NULL), "stub");
    const size_t size = code.bytes_size;
    char *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    must_system(memory != MAP_FAILED, "mmap");

    size_t entry;
    code = (ccs_code){.bytes = (unsigned char *)memory, .bytes_capacity = size};
    must((binding ? ccs_stub_entry : ccs_stub_call)(target, &call, &options, &code, &entry),
         "stub");
    must_system(mprotect(memory, size, PROT_READ | PROT_EXEC) == 0, "mprotect");
    __builtin___clear_cache(memory, memory + size);
    return (any_function *)(uintptr_t)(memory + entry);
}

static void call(const ccs_target *target, const ccs_signature *signature, any_function *function,
                 void *result, void *const *args)
{
    ccs_stub_caller *stub = (ccs_stub_caller *)make_stub(target, signature, NULL);
    stub(function, result, args);
}

/* lldiv_t lldiv(long long, long long) returns a struct. */
static lldiv_t divide(const ccs_target *target, long long dividend, long long divisor)
{
    const ccs_type *pair[] = {ccs_type_scalar(target, CCS_LLONG),
                              ccs_type_scalar(target, CCS_LLONG)};
    ccs_signature signature = {.args = pair, .arg_count = COUNT(pair)};
    ccs_types *types;
    must(ccs_types_new(target, NULL, &types), "types");
    must(ccs_type_struct(types, pair, COUNT(pair), &signature.result), "lldiv_t");

    lldiv_t result;
    call(target, &signature, (any_function *)lldiv, &result, (void *[]){&dividend, &divisor});
    ccs_types_free(types);
    return result;
}

/* int printf(const char *, ...) is variadic: a stub serves one list of operand types. */
static void report(const ccs_target *target, lldiv_t division, double ratio)
{
    const ccs_type *types[] = {
        ccs_type_scalar(target, CCS_POINTER), ccs_type_scalar(target, CCS_LLONG),
        ccs_type_scalar(target, CCS_LLONG), ccs_type_scalar(target, CCS_DOUBLE)};
    const ccs_signature signature = {
        .result = ccs_type_scalar(target, CCS_INT),
        .args = types,
        .arg_count = COUNT(types),
        .named_count = 1,
        .flags = CCS_VARIADIC,
    };
    const char *format = "quotient %lld, remainder %lld, ratio %.2f\n";
    int written;
    call(target, &signature, (any_function *)printf, &written,
         (void *[]){(void *)&format, &division.quot, &division.rem, &ratio});
}

/* Stands for int (const void *, const void *). `user` points at 1 or -1, for the direction. */
static void compare(void *result, void *const *args, void *user)
{
    const int left = **(const int *const *)args[0];
    const int right = **(const int *const *)args[1];
    *(int *)result = *(const int *)user * ((left > right) - (left < right));
}

static void sort(const ccs_target *target, int direction)
{
    const ccs_type *pointers[] = {ccs_type_scalar(target, CCS_POINTER),
                                  ccs_type_scalar(target, CCS_POINTER)};
    const ccs_signature signature = {
        .result = ccs_type_scalar(target, CCS_INT), .args = pointers, .arg_count = COUNT(pointers)};
    const ccs_stub_binding binding = {compare, &direction};

    int numbers[] = {3, -1, 4, 15, -9, 2};
    qsort(numbers, COUNT(numbers), sizeof *numbers,
          (int (*)(const void *, const void *))make_stub(target, &signature, &binding));
    for (size_t i = 0; i < COUNT(numbers); i++)
        printf("%d%c", numbers[i], i + 1 < COUNT(numbers) ? ' ' : '\n');
}

int main(void)
{
    const ccs_target_options options = {.compiler_flags = flags,
                                        .compiler_flag_count = COUNT(flags)};
    ccs_target *target;
    must(ccs_target_new(TRIPLE, &options, &target), "this machine");
    report(target, divide(target, 10000000000, 7), 22.0 / 7);
    sort(target, 1);
    sort(target, -1);
    ccs_target_free(target);
    return EXIT_SUCCESS;
}
