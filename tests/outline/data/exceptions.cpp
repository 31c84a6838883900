// Throws through sequences that repeat, with values in registers and objects to destroy.
extern "C" int printf(const char *, ...);

#define APART __attribute__((noinline))

static int fuse;

APART static void step(int a, int b, int c)
{
    if (fuse-- == 0)
        throw a * b + c;
}

struct Guard {
    int value;
    APART ~Guard() { printf("destroyed %d\n", value); }
};

#define BODY(n)                                                                                    \
    Guard guard{a + n};                                                                            \
    int kept = a * b + n, more = a - b * n;                                                        \
    try {                                                                                          \
        step(1, a, 3), step(4, b, 6), step(7, 8, 9);                                               \
        kept += n;                                                                                 \
        step(1, a, 3), step(4, b, 6), step(7, 8, 9);                                               \
    } catch (int thrown) {                                                                         \
        printf("caught %d with %d %d\n", thrown, kept, more);                                      \
        if (thrown & 1)                                                                            \
            throw;                                                                                 \
    }                                                                                              \
    step(1, a, 3), step(4, b, 6), step(7, 8, 9);                                                   \
    return kept + more;

APART int first(int a, int b) { BODY(3) }
APART int second(int a, int b) { BODY(5) }
template <int n> APART int linked_once(int a, int b) { BODY(n) }

int main()
{
    for (int i = 0; i < 40; i++)
        try {
            fuse = i;
            printf("%d\n", first(i, 2));
            printf("%d\n", second(i, 3));
            printf("%d\n", linked_once<6>(i, 4));
            printf("%d\n", linked_once<7>(i, 5));
        } catch (int thrown) {
            printf("main caught %d at %d\n", thrown, i);
        }
}
