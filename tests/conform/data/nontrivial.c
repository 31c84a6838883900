/* Compiled as C++. Each callee notes the addresses at which it finds its records. */
struct pinned {
    float f;
    pinned() {}
    pinned(const pinned &) {}
};
struct holder { pinned inside; };

typedef void stub(void (*fn)(void), void *result, void *const *args);
extern "C" stub call_take, call_make, call_wrap;

static const void *volatile first, *volatile second;
static volatile int number;

extern "C" int take(pinned p, int, int, int, int, int, int, int, holder h, int last)
{
    first = &p, second = &h;
    return last;
}

#define MAKE(T, name) extern "C" T name(pinned p, int n) \
    { T made; first = &p, second = &made, number = n; return made; }
MAKE(pinned, make)
MAKE(holder, wrap)

extern "C" int main(void)
{
    pinned p, made;
    holder h, wrapped;
    int n = 7, last = 42, result = 0;
    void *const args[] = {&p, &n, &n, &n, &n, &n, &n, &n, &h, &last};

    call_take((void (*)(void))take, &result, args);
    if (first != &p || second != &h || result != last)
        return 1;
    first = 0;
    call_make((void (*)(void))make, &made, args);
    if (first != &p || second != &made || number != n)
        return 2;
    first = 0, number = 0;
    call_wrap((void (*)(void))wrap, &wrapped, args);
    return first != &p || second != &wrapped || number != n ? 3 : 0;
}
