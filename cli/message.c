#include "message.h"

#include <stdarg.h>
#include <stdint.h>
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

void *must_allocate(size_t count, size_t size)
{
    return must_have(calloc(count ? count : 1, size ? size : 1));
}

char *must_format(const char *format, ...)
{
    char *text = NULL;
    size_t length = 0;
    FILE *stream = must_have(open_memstream(&text, &length));
    va_list arguments;
    va_start(arguments, format);
    const int written = vfprintf(stream, format, arguments);
    va_end(arguments);
    return must_have(fclose(stream) == 0 && written >= 0 ? text : NULL);
}

void *must_grow(void *items, size_t *capacity, size_t count, size_t size)
{
    if (count < *capacity)
        return items;
    *capacity = count < 8 ? 16 : 2 * count;
    return must_have(*capacity <= SIZE_MAX / size ? realloc(items, *capacity * size) : NULL);
}
