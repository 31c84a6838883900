#include "outline/files.h"

#include "message.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

GString *read_whole_file(const char *path, size_t limit)
{
    const bool is_standard = strcmp(path, "-") == 0;
    FILE *stream = is_standard ? stdin : fopen(path, "rb");
    GString *text = g_string_new(NULL);
    while (stream && !feof(stream) && !ferror(stream) && text->len <= limit) {
        char piece[BUFSIZ];
        g_string_append_len(text, piece, (gssize)fread(piece, 1, sizeof piece, stream));
    }
    const bool failed = !stream || ferror(stream);
    if (failed)
        complain("cannot read %s: %s", path, strerror(errno));
    else if (text->len > limit)
        complain("%s: larger than the limit of %zu bytes", path, limit);
    if (stream && !is_standard)
        fclose(stream);
    if (!failed && text->len <= limit)
        return text;
    g_string_free(text, true);
    return NULL;
}

/* -1 unless the path is an entry of /dev/fd. */
static int descriptor_named(const char *path)
{
    g_autofree char *directory = g_path_get_dirname(path), *name = g_path_get_basename(path);
    struct stat parent, descriptors;
    guint64 number;
    return stat(directory, &parent) == 0 && stat("/dev/fd", &descriptors) == 0 &&
                   parent.st_dev == descriptors.st_dev && parent.st_ino == descriptors.st_ino &&
                   g_ascii_string_to_unsigned(name, 10, 0, INT_MAX, &number, NULL)
               ? (int)number
               : -1;
}

/* Where the links from `path` end, whether or not a file is there. They stop at a descriptor. */
static char *follow_links(const char *path)
{
    char *end = g_strdup(strcmp(path, "-") == 0 ? "/dev/fd/1" : path);
    for (unsigned i = 0; i < MOST_LINKS && descriptor_named(end) < 0; i++) {
        g_autofree char *target = g_file_read_link(end, NULL), *directory = g_path_get_dirname(end);
        if (!target)
            break;
        g_free(end);
        end = g_path_is_absolute(target) ? g_strdup(target)
                                         : g_build_filename(directory, target, NULL);
    }
    return end;
}

bool is_standard_output(const char *path)
{
    g_autofree char *end = follow_links(path);
    return strcmp(path, "-") == 0 || descriptor_named(end) == STDOUT_FILENO;
}

static bool write_stream(FILE *stream, const char *path, const GString *text)
{
    bool written = stream && fwrite(text->str, 1, text->len, stream) == text->len;
    if (stream && fclose(stream) != 0)
        written = false;
    if (!written)
        complain("cannot write %s: %s", path, strerror(errno));
    return written;
}

/* Signals wait until the temporary file has its final name, or is gone. */
static bool replace_file(const char *path, const char *end, const struct stat *old,
                         const GString *text)
{
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    g_autoptr(GError) error = NULL;
    const mode_t mode = old ? old->st_mode & 0777 : 0666;
    if (!g_file_set_contents_full(end, text->str, (gssize)text->len, G_FILE_SET_CONTENTS_CONSISTENT,
                                  (int)mode, &error))
        complain("cannot write %s: %s", path, error->message);
    else if (old)
        chmod(end, mode); /* whatever the umask is */
    sigprocmask(SIG_SETMASK, &before, NULL);
    return !error;
}

bool write_whole_file(const char *path, const GString *text)
{
    if (is_standard_output(path)) /* main reports a failure */
        return fwrite(text->str, 1, text->len, stdout) == text->len;
    g_autofree char *end = follow_links(path);
    const int descriptor = descriptor_named(end);
    if (descriptor >= 0) {
        const int copy = dup(descriptor);
        return write_stream(copy < 0 ? NULL : fdopen(copy, "wb"), path, text);
    }
    struct stat old;
    if (lstat(end, &old) != 0)
        return replace_file(path, end, NULL, text);
    return S_ISREG(old.st_mode) ? replace_file(path, end, &old, text)
                                : write_stream(fopen(end, "wb"), path, text);
}
