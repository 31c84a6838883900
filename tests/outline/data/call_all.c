/* Prints what each of a list of functions returns. */
#include <stdio.h>

extern unsigned (*functions[])(unsigned);

int main(void)
{
    for (unsigned i = 0; functions[i]; i++)
        for (unsigned j = 0; j < 8; j++)
            printf("%u %u %08x\n", i, j, functions[i](j * 0x9e3779b9));
    return 0;
}
