/* Usage: respell TRIPLE NATIVE.s >ELF.s */
#include "conform/tools/respell.h"

#include <glib.h>

int main(int argc, char **argv)
{
    g_autofree char *text = NULL;
    if (argc != 3 || !g_file_get_contents(argv[2], &text, NULL, NULL))
        return 2;
    respell(text, stdout, strstr(argv[1], "-apple-") != NULL);
    return fclose(stdout) != 0;
}
