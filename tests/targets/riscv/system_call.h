/* Linux system calls, for tests/support/data/start.c. */
enum { EXIT = 93, WRITE = 64 };
#define NUMBER_REGISTER "a7"
#define FIRST_REGISTER "a0"
#define SECOND_REGISTER "a1"
#define THIRD_REGISTER "a2"
#define TRAP "ecall"
#define TRAP_CLOBBERS "memory"
