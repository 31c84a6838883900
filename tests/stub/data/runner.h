/* What the generated cases.c and runner.c know of each other. */
#include <stdarg.h>
#include <stddef.h>

struct value {
    unsigned offset; /* in values.bin */
    unsigned size;
    unsigned align;
};

struct stub_case {
    const char *name;
    void (*callee)(void);
    void (*caller)(void (*function)(void));
    const struct value *values; /* the arguments, then the result */
    unsigned arg_count;
    int convention, default_convention;
    unsigned call_stub, entry_stub, entry_stub_end; /* offsets in stubs.bin */
    /* If there is a distance the entry stub is shared, and this trampoline leads to it. */
    unsigned distance, trampoline;
    int is_given_address; /* callers put the callee's address in a register */
};

extern const struct stub_case *const cases[];

void fill(unsigned index, void *value, size_t size);
/* Overwrites the value afterwards, as its owner may. */
void check(unsigned index, void *value, size_t size);
void check_widened(unsigned index, long long widened, int is_signed);

#define FILL(n) fill(n, &a##n, sizeof a##n)
#define CHECK(n) check(n, &a##n, sizeof a##n)
/* The conversion is free, and so wrong, if the compiler counts on an extension that was not made.
 */
#define CHECK_INTEGER(n)                                                                           \
    {                                                                                              \
        __typeof__(a##n) copy = a##n;                                                              \
        check_widened(n, a##n, (__typeof__(a##n))-1 < 0);                                          \
        check(n, &copy, sizeof copy);                                                              \
    }
#define CASE(prefix, ...)                                                                          \
    static const struct stub_case prefix##case = {#prefix,                                         \
                                                  (void (*)(void))prefix##callee,                  \
                                                  prefix##caller,                                  \
                                                  prefix##values,                                  \
                                                  sizeof prefix##values / sizeof(struct value) -   \
                                                      1,                                           \
                                                  __VA_ARGS__}
