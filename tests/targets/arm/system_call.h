/* Linux system calls, for tests/support/data/start.c. */
enum { EXIT = 1, WRITE = 4 };
#define NUMBER_REGISTER "r3"
#define FIRST_REGISTER "r0"
#define SECOND_REGISTER "r1"
#define THIRD_REGISTER "r2"
#define TRAP "push {r7}\n mov r7, r3\n svc 0\n pop {r7}" /* r7 is Thumb's frame pointer */
#define TRAP_CLOBBERS "memory"
