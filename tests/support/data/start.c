/* All that a freestanding test program has in place of libc. Compile it at -O0. */
typedef __SIZE_TYPE__ size_t;
typedef __INTPTR_TYPE__ word;

/* From tests/targets/FAMILY: EXIT, WRITE, the registers of a system call, and its TRAP. */
#include "system_call.h"
#ifndef START_ATTRIBUTES
#define START_ATTRIBUTES
#endif

static void system_call(word which, word first, word second, word third)
{
    register word number __asm__(NUMBER_REGISTER) = which;
    register word a __asm__(FIRST_REGISTER) = first;
    register word b __asm__(SECOND_REGISTER) = second;
    register word c __asm__(THIRD_REGISTER) = third;
    __asm__ volatile(TRAP : "+r"(number), "+r"(a) : "r"(b), "r"(c) : TRAP_CLOBBERS);
}

void print(const char *text)
{
    word length = 0;
    while (text[length])
        length++;
    system_call(WRITE, 1, (word)text, length);
}

void *memmove(void *to, const void *from, size_t size)
{
    char *t = to;
    const char *f = from;
    if (t < f)
        while (size--)
            *t++ = *f++;
    else
        while (size--)
            t[size] = f[size];
    return to;
}

void *memcpy(void *to, const void *from, size_t size)
{
    return memmove(to, from, size);
}

void *memset(void *to, int byte, size_t size)
{
    while (size--)
        ((char *)to)[size] = (char)byte;
    return to;
}

int memcmp(const void *left, const void *right, size_t size)
{
    const unsigned char *l = left, *r = right;
    for (; size--; l++, r++)
        if (*l != *r)
            return *l - *r;
    return 0;
}

#ifdef __arm__
#define AEABI(n)                                                                                   \
    void __aeabi_memcpy##n(void *t, const void *f, size_t size) { memmove(t, f, size); }           \
    void __aeabi_memmove##n(void *t, const void *f, size_t size) { memmove(t, f, size); }          \
    void __aeabi_memset##n(void *t, size_t size, int byte) { memset(t, byte, size); }              \
    void __aeabi_memclr##n(void *t, size_t size) { memset(t, 0, size); }
AEABI() AEABI(4) AEABI(8)
void __aeabi_unwind_cpp_pr0(void) {}
void __aeabi_unwind_cpp_pr1(void) {}
#endif

int main(void);

START_ATTRIBUTES void program_start(void)
{
    system_call(EXIT, main(), 0, 0);
}
