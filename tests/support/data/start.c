/* All that a freestanding test program has in place of libc. Compile it at -O0. */
typedef __SIZE_TYPE__ size_t;
typedef __INTPTR_TYPE__ word;

#if defined(__aarch64__)
enum { EXIT = 93, WRITE = 64 };
#define REGISTER(aarch64, arm, mips) __asm__(aarch64)
#define TRAP "svc 0"
#elif defined(__arm__)
enum { EXIT = 1, WRITE = 4 };
#define REGISTER(aarch64, arm, mips) __asm__(arm)
#define TRAP "push {r7}\n mov r7, r3\n svc 0\n pop {r7}" /* r7 is Thumb's frame pointer */
#else
#if _MIPS_SIM == _ABIO32
enum { EXIT = 4001, WRITE = 4004 };
#elif _MIPS_SIM == _ABIN32
enum { EXIT = 6058, WRITE = 6001 };
#else
enum { EXIT = 5058, WRITE = 5001 };
#endif
#define REGISTER(aarch64, arm, mips) __asm__(mips)
#define TRAP "syscall"
#endif

static void system_call(word which, word first, word second, word third)
{
    register word number REGISTER("x8", "r3", "$2") = which;
    register word a REGISTER("x0", "r0", "$4") = first;
    register word b REGISTER("x1", "r1", "$5") = second;
    register word c REGISTER("x2", "r2", "$6") = third;
    __asm__ volatile(TRAP : "+r"(number), "+r"(a) : "r"(b), "r"(c) : "memory");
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

void program_start(void)
{
    system_call(EXIT, main(), 0, 0);
}
