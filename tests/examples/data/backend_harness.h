/* The fixed part of the program that tests/examples/backend.sh builds. */
void print(const char *text);
int memcmp(const void *left, const void *right, __SIZE_TYPE__ size);

/* Each parameter has its own value, with no half that is zero. */
#define VALUE(type, n) ((type)(0x0123456789abcdefLL / 257 * ((n) + 3)))
#define IS(got, type, n) !memcmp(&got, &(const type){VALUE(type, n)}, sizeof(type))

struct test {
    const char *name;
    long (*run)(void);
};
extern const struct test tests[];

/* The callee-saved registers that the backend is first to borrow. */
#if defined(__aarch64__)
register long kept __asm__("x19"), also_kept __asm__("x20");
#elif defined(__arm__)
register long kept __asm__("r4"), also_kept __asm__("r5");
#elif defined(__riscv)
register long kept __asm__("s1"), also_kept __asm__("s2");
#elif defined(__x86_64__)
register long kept __asm__("rbx"), also_kept __asm__("r12");
#else
register long kept __asm__("$16"), also_kept __asm__("$17");
#endif

int main(void)
{
    int failed = 0;
    for (const struct test *test = tests; test->name; test++) {
        kept = 1111, also_kept = 2222;
        if (test->run() != 42 || kept != 1111 || also_kept != 2222)
            failed = 1, print(test->name);
    }
    return failed;
}
