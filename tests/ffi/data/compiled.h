/* For the functions that random_calls prints. */
#include <stdarg.h>

extern unsigned char sent[][1024], received[][1024];
void run_case(unsigned long number, void (*callee)(void), void (*caller)(void (*)(void)));

#define FILL(i) __builtin_memcpy((void *)&a##i, sent[i], sizeof a##i)
#define CHECK(i) __builtin_memcpy(received[i], (const void *)&a##i, sizeof a##i)
#define CHECK_INTEGER CHECK
#define REGISTER(n) \
    __attribute__((constructor)) static void c##n##_run(void) \
    { \
        run_case(n, (void (*)(void))c##n##_callee, c##n##_caller); \
    }
