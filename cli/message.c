#include "message.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

PRINTF_LIKE(1, 0) static void complain_with(const char *format, va_list arguments)
{
    fputs("ccstate: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain_with(format, arguments);
    va_end(arguments);
}

int usage_error(const char *command, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain_with(format, arguments);
    va_end(arguments);
    fprintf(stderr, "Try 'ccstate %s%s--help'.\n", command, *command ? " " : "");
    return EXIT_USAGE;
}

bool wants_colour(FILE *stream)
{
    const char *refused = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(fileno(stream)) && !(refused && *refused) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

void *must_have(void *allocated)
{
    if (!allocated) {
        complain("out of memory");
        exit(EXIT_REFUSED);
    }
    return allocated;
}
