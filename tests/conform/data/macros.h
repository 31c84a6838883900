/* What the headers of prototypes share. */
#ifndef MACROS_H
#define MACROS_H

#define VECTOR(type, size) type __attribute__((vector_size(size)))
#define PACKED __attribute__((packed))
#define ALIGNED(n) __attribute__((aligned(n)))
#define X2(type) type, type
#define X3(type) type, type, type
#define X4(type) X2(type), X2(type)
#define X7(type) X4(type), X3(type)
#define X8(type) X4(type), X4(type)

/* The test gives each of these to --call. */
#ifdef LIST_CALLS
#define CALL(...) @ __VA_ARGS__ @
#else
#define CALL(...)
#endif

/* The test defines GCC or CLANG, and HARD or SOFT for the float ABI. */
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define BIG 1
#endif
#if defined __mips64
#define MIPS_N 1
#elif defined __mips__
#define MIPS_O32 1
#endif
#if defined __aarch64__ && !defined __APPLE__ && !defined _WIN32
#define AAPCS64 1
#endif

/* As the result, in registers, at an odd slot, on the stack, and with values after it. */
#define EVERYWHERE(name, T)                                                                        \
    T name(T, int, float);                                                                         \
    void name##_late(int, T, X7(double), float, T, X4(long long), X2(int), T, char);

#endif
