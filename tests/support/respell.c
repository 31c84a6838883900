/* Usage: respell TRIPLE <NATIVE.s >ELF.s */
#include "conform/tools/respell.h"

#include <string.h>

int main(int argc, char **argv)
{
    if (argc != 2)
        return 2;
    respell(stdin, stdout, strstr(argv[1], "-apple-") != NULL);
    return fclose(stdout) != 0;
}
