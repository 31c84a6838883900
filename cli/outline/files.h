/* Whole files in and out. "-" is standard input or output. Failures have been reported. */
#ifndef CLI_OUTLINE_FILES_H
#define CLI_OUTLINE_FILES_H

#include <glib.h>
#include <stdbool.h>

/* NULL if it fails, or the file has more than `limit` bytes. */
GString *read_whole_file(const char *path, size_t limit);

/* A regular file gets all of the bytes, or stays as it was. A link stays a link, and a name such
 * as /dev/stdout stands for the open descriptor. */
bool write_whole_file(const char *path, const GString *text);

bool is_standard_output(const char *path);

#endif
