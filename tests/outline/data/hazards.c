/* Code that notices a moved stack, a restored register or another return address, each in several
 * functions that are nearly alike. others.c has what lies outside this file. */
#include <stdarg.h>
#include <stdio.h>

#define APART __attribute__((noinline))
#define EACH(make) make(3) make(5) make(6) make(9)

#ifdef GLOBAL_REGISTER
register unsigned counter __asm__(GLOBAL_REGISTER);
#else
static unsigned counter;
#endif
static unsigned total;
static char *deepest;

int count_sites(void *address);
int note_site_elsewhere(int, int);
void call_back(void (*)(int), int);

APART static void add(int v) { total = total * 31 + v, counter += 2; }
APART static void mark(int v) { total += v, deepest = __builtin_frame_address(0); }
APART static int note_site(int a, int b) { return count_sites(__builtin_return_address(0)) + a - b; }
APART static int pass_site_on(int a, int b) { return note_site_elsewhere(b, a); }
static int site_alias(int, int) __attribute__((alias("note_site")));
APART static int six(int a, int b, int c, int d, int e, int f) { return a + b + c + d + e * 10 + f; }
APART static int sum(int count, ...)
{
    va_list list;
    int result = 0;
    va_start(list, count);
    while (count--)
        result = result * 3 + va_arg(list, int);
    va_end(list);
    return result;
}
struct wide { int v[6]; };
APART static int last_of(const int *v) { return v[5]; }
APART static int split(int a, struct wide w) { return a + last_of(w.v); }

/* The one in others.c reads six arguments. Clang would pass only those that are declared. */
#ifdef __clang__
__attribute__((weak)) int hook(int a, int b, int c, int d, int e, int f) { return 0; }
#else
__attribute__((weak)) int hook() { return 0; }
#endif

#if defined __clang__ || defined __ARM_PCS_VFP && !defined __linux__
#define forward six
#else
APART static int forward()
{
    __builtin_return(__builtin_apply((void (*)())six, __builtin_apply_args(), 8));
}
#endif

/* GCC may free an alloca's memory before its last read, and on a board an interrupt then spoils it. */
#ifdef __linux__
#define LAST_READ(value) (value)
#else
#define LAST_READ(value) (add(value), 0)
#endif

#define CALLS(n)                                                                                   \
    APART static int calls##n(int a)                                                               \
    {                                                                                              \
        add(1), add(2), add(3), add(a + n);                                                        \
        add(hook(1, 2, 3, 4, 5, 6)), add(7), add(hook(1, 2, 3, 4, 5, 6)), add(n);        \
        add(forward(1, 2, 3, 4, 5, 6)), add(8), add(forward(1, 2, 3, 4, 5, 6)), add(n);            \
        add(sum(5, 1, 2, 3, 4, 5)), add(9), add(sum(5, 1, 2, 3, 4, 5)), add(n);                    \
        add(split(1, (struct wide){{1, 2, 3, 4, 5, 6}})), add(10);                                 \
        return a + n;                                                                              \
    }                                                                                              \
    APART static int bare##n(void)                                                                 \
    {                                                                                              \
        add(1), add(2), add(3), add(4);                                                            \
        return n;                                                                                  \
    }
#define SITES(n)                                                                                   \
    APART static int sites##n(void)                                                                \
    {                                                                                              \
        add(n), note_site(1, 2), site_alias(3, 4), pass_site_on(5, 6), note_site_elsewhere(7, 8);  \
        add(11);                                                                                   \
        return 12;                                                                                 \
    }
#define FRAMES(n)                                                                                  \
    APART static int large##n(int a)                                                               \
    {                                                                                              \
        volatile int room[1100];                                                                   \
        add(1), add(2), room[a] = 13, add(3), room[1099] = n;                                      \
        return room[a] + room[1099];                                                               \
    }                                                                                              \
    APART static int varying##n(int a)                                                             \
    {                                                                                              \
        volatile char *room = __builtin_alloca(a + 1);                                             \
        add(1), add(2), room[a] = 14, add(3);                                                      \
        return LAST_READ(room[a]) + n;                                                             \
    }
#define RECURSION(n)                                                                               \
    APART static void walk##n(int depth);                                                          \
    APART static void around##n(int depth) { call_back(walk##n, depth), total ^= 1; }              \
    APART static void descend(int depth);                                                          \
    APART static void walk##n(int depth)                                                           \
    {                                                                                              \
        if (depth < n)                                                                             \
            return;                                                                                \
        mark(1), mark(2), descend(depth - 1), total ^= 5, total *= 3;                              \
        total += total == n;                                                                       \
    }
EACH(CALLS) EACH(SITES) EACH(FRAMES) EACH(RECURSION)

static void (*volatile turns[])(int) = {around3, around5, around6, around9};
APART static void descend(int depth)
{
    depth % 2 ? walk3(depth) : turns[depth / 2 % 4](depth);
    total++;
}

APART static unsigned depth_of(int levels)
{
    char *top = __builtin_frame_address(0);
    walk3(levels);
    return top - deepest;
}

#define RUN(n) add(calls##n(n)), add(bare##n()), add(sites##n()), add(large##n(n)), add(varying##n(n));

void hazards(void)
{
    const unsigned saved = counter;
    counter = 0;
    EACH(RUN)
    const unsigned counted = counter;
    counter = saved;
    const unsigned per_level = depth_of(49) - depth_of(17);
    printf("total %08x, counted %u, %d call sites, %u bytes of stack for 32 levels\n", total, counted,
           count_sites(0), per_level);
}
