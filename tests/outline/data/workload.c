/* Many features of C, each in several functions that are nearly alike. Prints what they compute. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#ifdef TRACE /* what another file cannot call is not recursive, and its calls move more freely */
#define APART static __attribute__((noinline))
#else
#define APART __attribute__((noinline))
#endif
#define EACH(make) make(3) make(5) make(6) make(9)

struct big { int v[7]; };
static unsigned sum;
#ifdef __linux__
static __thread unsigned own;
#else
static unsigned own;
#endif
static jmp_buf escape;
extern void missing(int, int, int) __attribute__((weak));
extern void hazards(void) __attribute__((weak));

#ifdef TRACE
void print_backtrace(void);
APART void note(unsigned value) { print_backtrace(), sum = sum * 33 + value; }
#else
APART void note(unsigned value) { sum = sum * 33 + value; }
#endif
APART void note3(int a, int b, int c) { note(a - b * c); }
APART void note7(int a, int b, int c, int d, int e, int f, int g) { note(a + b + c + d + e * f - g); }
APART void note_big(int a, struct big b) { note(a + b.v[0] + b.v[6]); }
APART void note_double(double a, float b) { note((int)(a * 16 + b)); }
APART void fill(int *to, int a, int b) { *to = a * b + sum % 7; }
APART void leave(int a, int b, int c) { longjmp(escape, a + b + c); }
void (*volatile pointer)(int, int, int) = note3;

APART void note_list(int count, ...)
{
    va_list list;
    va_start(list, count);
    while (count--)
        note(va_arg(list, int));
    va_end(list);
}

#define LEAF(n)                                                                                    \
    APART unsigned leaf##n(unsigned a, unsigned b, unsigned c, unsigned d, unsigned e)             \
    {                                                                                              \
        volatile unsigned slot[2] = {a ^ n, e};                                                    \
        for (unsigned i = 0; i < n; i++) {                                                         \
            a = (a << 7 | a >> 25) + b * 77 + slot[1];                                             \
            b = (b ^ c >> 3) + (a > d ? c : e);                                                    \
            slot[0] = slot[0] * 5 + (c += a & 0xff0);                                              \
        }                                                                                          \
        return a + b + slot[0] + n;                                                                \
    }
#define CALLS(n)                                                                                   \
    APART int calls##n(int a)                                                                      \
    {                                                                                              \
        int x, y;                                                                                  \
        struct big big = {{a, n, [6] = 4}};                                                        \
        fill(&x, 11, 12), fill(&y, 13, 14), note3(x, y, 1), note(n);                               \
        note7(1, 2, 3, 4, x, y, 7), note7(7, 6, 5, 4, y, x, 1), note(n);                           \
        note_list(5, 1, x, 3, y, 5), note_big(2, big), note(n);                                    \
        pointer(21, 22, 23), pointer(x, y, 24), note(n);                                           \
        if (missing)                                                                               \
            missing(1, 2, 3);                                                                      \
        own += x, note(own);                                                                       \
        return x * y + 1000;                                                                       \
    }
#define TABLE(n)                                                                                   \
    APART void table##n(int a, int b)                                                              \
    {                                                                                              \
        switch (a) {                                                                               \
        case 0: note3(b, 100, 200); /* fall through */                                             \
        case 1: note3(b, 101, 201), note(n); break;                                                \
        case 2: note3(b, 100, 200), note3(b, 102, 202); return;                                    \
        case 3: note(b / n), note3(b, 101, 201); break;                                            \
        case 4: note(b ? n : 8); break;                                                            \
        case 5: note3(b, 102, 202), note(b % n); break;                                            \
        case 7: return;                                                                            \
        }                                                                                          \
        note3(b, 7, 8);                                                                            \
    }
#define NUMBERS(n)                                                                                 \
    APART long long numbers##n(long long a, double b, float c)                                     \
    {                                                                                              \
        note_double(b * 1.37 + c, c * 2.71f), note(n);                                             \
        note_double(b < c ? b / 3.3 : c - 0.77, c), note(n);                                       \
        a = a * 0x123456789 + (a >> 13) - (a < b);                                                 \
        return a / n + (a > 77 ? a << 5 : -a);                                                     \
    }
#define JUMPS(n)                                                                                   \
    APART void jumps##n(int a)                                                                     \
    {                                                                                              \
        static void *const labels[] = {&&one, &&two};                                              \
        char text[a + 20];                                                                         \
        memset(text, 'x', sizeof text), note(text[a] + n);                                         \
        goto *labels[a & 1];                                                                       \
    one:                                                                                           \
        note3(a, 31, 32);                                                                          \
    two:                                                                                           \
        note3(a, 33, 34), note(n);                                                                 \
    }                                                                                              \
    APART void escapes##n(void)                                                                    \
    {                                                                                              \
        note3(41, 42, 43);                                                                         \
        if (!setjmp(escape))                                                                       \
            note3(44, 45, 46), leave(1, 2, 3);                                                     \
        note3(47, 48, n);                                                                          \
    }
#if defined __thumb__ && !defined __thumb2__
#define ASSEMBLY(n)                                                                                \
    APART __attribute__((section(".text.chosen"))) int assembly##n(int a)                          \
    {                                                                                              \
        __asm__ volatile("mov r12, %0\n add %0, r12" : "+l"(a) : : "r12");                         \
        note3(a, 51, 52), note(n);                                                                 \
        return a;                                                                                  \
    }
#else
static int shared;
#define ASSEMBLY(n)                                                                                \
    APART __attribute__((section(".text.chosen"))) int assembly##n(int a)                          \
    {                                                                                              \
        register int kept __asm__("r12") = a * 1234 + (a >> 3);                                    \
        __asm__ volatile("1: subs %0, %0, #1; add %1, %1, #3\n bgt 1b @ a comment"                 \
                         : "+r"(a), "+r"(kept) : : "cc");                                          \
        a += kept;                                                                                 \
        note3(a, 51, 52), note(__sync_add_and_fetch(&shared, a) + n);                              \
        return a;                                                                                  \
    }
#endif
#ifdef __clang__
#define NESTED(n) APART int nested##n(int a) { return a + n; }
#else
#define NESTED(n)                                                                                  \
    APART int nested##n(int a)                                                                     \
    {                                                                                              \
        __attribute__((noinline)) void inner(int b, int c) { note3(b, c, 61), a = a * b + c + n; } \
        inner(a, 62), inner(a, 63);                                                                \
        return a;                                                                                  \
    }
#endif
EACH(LEAF) EACH(CALLS) EACH(TABLE) EACH(NUMBERS) EACH(JUMPS) EACH(ASSEMBLY) EACH(NESTED)

#define RUN(n)                                                                                     \
    note(leaf##n(i, sum, 3, 1u << 31, 5)), note(calls##n(i)), table##n(i, sum & 0xfff);            \
    note(numbers##n(sum, i * 1.5, 4.25f) >> 9), jumps##n(i), escapes##n();                         \
    note(assembly##n(i)), note(nested##n(i));                                                      \
    printf("%d %d %08x\n", i, n, sum);

int main(void)
{
    for (int i = 0; i < 9; i++) {
        EACH(RUN)
    }
    if (hazards)
        hazards();
    return 0;
}
