/* Linux system calls, for tests/support/data/start.c. */
#if _MIPS_SIM == _ABIO32
enum { EXIT = 4001, WRITE = 4004 };
#elif _MIPS_SIM == _ABIN32
enum { EXIT = 6058, WRITE = 6001 };
#else
enum { EXIT = 5058, WRITE = 5001 };
#endif
#define NUMBER_REGISTER "$2"
#define FIRST_REGISTER "$4"
#define SECOND_REGISTER "$5"
#define THIRD_REGISTER "$6"
#define TRAP "syscall"
#define TRAP_CLOBBERS "memory"
