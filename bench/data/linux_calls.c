/* Lets an image that was linked with newlib run under qemu-arm, as a Linux process. */
#include <stdlib.h>

enum { EXIT = 1, READ = 3, WRITE = 4, OPEN = 5, CLOSE = 6, LSEEK = 19 };

__attribute__((naked)) static int call(int first, int second, int third, int number)
{
    __asm__("push {r7, lr}; mov r7, r3; svc 0; pop {r7, pc}");
}

void _exit(int status) { for (;;) call(status, 0, 0, EXIT); }
int _read(int file, void *to, int size) { return call(file, (int)to, size, READ); }
int _write(int file, const void *from, int size) { return call(file, (int)from, size, WRITE); }
int _open(const char *path) { return call((int)path, 0, 0, OPEN); }
int _close(int file) { return call(file, 0, 0, CLOSE); }
int _lseek(int file, int offset, int whence) { return call(file, offset, whence, LSEEK); }
void _fini(void) {}

void *_sbrk(int size)
{
    static char heap[1 << 26] __attribute__((aligned(8))), *end = heap;
    if (size > heap + sizeof heap - end)
        return (void *)-1;
    end += size;
    return end - size;
}

int main(int argc, char **argv);

__attribute__((used)) static void start(int *stack)
{
    exit(main(stack[0], (char **)stack + 1));
}

__attribute__((naked)) void _start(void)
{
    __asm__("mov r0, sp; b start");
}
