/* Prints the return addresses that the unwind tables give, innermost first, and then a 0. */
#include <execinfo.h>
#include <stdio.h>

void print_backtrace(void)
{
    void *addresses[32];
    for (int i = 1, count = backtrace(addresses, 32); i < count; i++)
        fprintf(stderr, "%p\n", (char *)addresses[i] - 2);
    fprintf(stderr, "0\n");
}
