/* Linux system calls, for tests/support/data/start.c. */
enum { EXIT = 60, WRITE = 1 };
#define NUMBER_REGISTER "rax"
#define FIRST_REGISTER "rdi"
#define SECOND_REGISTER "rsi"
#define THIRD_REGISTER "rdx"
#define TRAP "syscall"
#define TRAP_CLOBBERS "rcx", "r11", "memory"

/* A process starts with no return address on its stack. MinGW's GCC ignores the attribute. */
#ifdef __MINGW32__
__asm__(".text\n.globl program_start\nprogram_start: callq called_start");
#define program_start called_start
#else
#define START_ATTRIBUTES __attribute__((force_align_arg_pointer))
#endif

/* What compilers call on these platforms. */
#ifdef __MINGW32__
void __main(void)
{
}
#endif
#ifdef __APPLE__
void *memset(void *to, int byte, size_t size);
void __bzero(void *to, size_t size)
{
    memset(to, 0, size);
}
#endif
