/* Whole files in and out. "-" is standard input or output. Failures have been reported. */
#ifndef CLI_OUTLINE_FILES_H
#define CLI_OUTLINE_FILES_H

#include <stdbool.h>
#include <stddef.h>

/* The caller frees `*bytes`, whatever the result. */
bool read_whole_file(const char *path, size_t limit, char **bytes, size_t *size);

/* A regular file gets all of the bytes, or stays as it was. */
bool write_whole_file(const char *path, const char *bytes, size_t size);

#endif
