#include "outline/files.h"

#include "message.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool read_whole_file(const char *path, size_t limit, char **bytes, size_t *size)
{
    *bytes = NULL;
    *size = 0;
    const bool is_standard = strcmp(path, "-") == 0;
    FILE *stream = is_standard ? stdin : fopen(path, "rb");
    size_t capacity = 0;
    while (stream && !feof(stream) && !ferror(stream) && *size <= limit) {
        *bytes = must_grow(*bytes, &capacity, *size, 1);
        *size += fread(*bytes + *size, 1, capacity - *size, stream);
    }
    const bool failed = !stream || ferror(stream);
    if (failed)
        complain("cannot read %s: %s", path, strerror(errno));
    else if (*size > limit)
        complain("%s: larger than the limit of %zu bytes", path, limit);
    if (stream && !is_standard)
        fclose(stream);
    return !failed && *size <= limit;
}

static bool write_and_close(FILE *stream, const char *bytes, size_t size)
{
    if (!stream)
        return false;
    const bool written = fwrite(bytes, 1, size, stream) == size;
    return fclose(stream) == 0 && written;
}

static bool replace_file(const char *path, mode_t permissions, const char *bytes, size_t size)
{
    char *temporary = must_format("%s.XXXXXX", path);
    const int file = mkstemp(temporary);
    const bool replaced = file >= 0 && write_and_close(fdopen(file, "wb"), bytes, size) &&
                          chmod(temporary, permissions) == 0 && rename(temporary, path) == 0;
    const int cause = errno;
    if (file >= 0 && !replaced)
        unlink(temporary);
    free(temporary);
    errno = cause;
    return replaced;
}

bool write_whole_file(const char *path, const char *bytes, size_t size)
{
    if (strcmp(path, "-") == 0)
        return fwrite(bytes, 1, size, stdout) == size; /* main reports a failure */
    struct stat old;
    bool written;
    if (stat(path, &old) != 0) {
        const mode_t mask = umask(0);
        umask(mask);
        written = replace_file(path, 0666 & ~mask, bytes, size);
    } else if (S_ISREG(old.st_mode)) {
        char *real = realpath(path, NULL); /* a link stays a link */
        written = real && replace_file(real, old.st_mode & 0777, bytes, size);
        free(real);
    } else {
        written = write_and_close(fopen(path, "wb"), bytes, size);
    }
    if (!written)
        complain("cannot write %s: %s", path, strerror(errno));
    return written;
}
