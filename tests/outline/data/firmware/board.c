/* Starts a Cortex-M image on QEMU, with output through semihosting and a timer that keeps
 * interrupting it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SYSTICK ((volatile unsigned *)0xe000e010)
#define CPACR (*(volatile unsigned *)0xe000ed88)

enum { WRITE_CHARACTER = 3, EXIT = 0x18, SUCCEEDED = 0x20026, FAILED = 0x20023 };

extern char bss_start[], bss_end[], stack_top[];
int main(void);
void __libc_init_array(void);

static volatile unsigned ticks;

static void call_host(int operation, const void *argument)
{
    register int r0 __asm__("r0") = operation;
    register const void *r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

int _write(int file, const char *text, int size)
{
    for (int i = 0; i < size; i++)
        call_host(WRITE_CHARACTER, &text[i]);
    return size;
}

void _exit(int status)
{
    for (;;)
        call_host(EXIT, (void *)(status ? FAILED : SUCCEEDED));
}

void _init(void) {}
void _fini(void) {}

/* It overwrites what lies below the interrupted SP, and varies its period. */
static void tick(void)
{
    volatile unsigned litter[16];
    for (unsigned i = 0; i < 16; i++)
        litter[i] = 0xdeadbeef;
    SYSTICK[1] = 200 + ++ticks % 61;
}

static void fault(void)
{
    _write(1, "fault\n", 6);
    _exit(1);
}

void reset(void)
{
    memset(bss_start, 0, bss_end - bss_start);
#ifdef __ARM_FP
    CPACR |= 0xf << 20;
#endif
    __libc_init_array();
    SYSTICK[1] = 200;
    SYSTICK[0] = 7;
    const int status = main();
    puts(ticks > 100 ? "interrupts fired" : "too few interrupts");
    exit(status || ticks <= 100);
}

__attribute__((section(".vectors"), used)) static void *const vectors[16] = {
    stack_top, reset, fault, fault, fault, fault, fault, [15] = tick};
