/* Linux system calls, for tests/support/data/start.c. */
enum { EXIT = 93, WRITE = 64 };
#define NUMBER_REGISTER "x8"
#define FIRST_REGISTER "x0"
#define SECOND_REGISTER "x1"
#define THIRD_REGISTER "x2"
#define TRAP "svc 0"
#define TRAP_CLOBBERS "memory"
