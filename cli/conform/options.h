/* The command line of `ccstate conform`. */
#ifndef CLI_CONFORM_OPTIONS_H
#define CLI_CONFORM_OPTIONS_H

#include "cases/feature.h"
#include "input/input.h"
#include "options/target.h"

enum format { FORMAT_TEXT, FORMAT_TAP, FORMAT_JSON };

struct options {
    struct target_options target;
    struct input_options input;
    const char *cc;
    const char *linker;
    const char *runner;
    const char *expected; /* the file of expected failures */
    uint64_t seed;
    uint64_t first;
    uint64_t count; /* UINT64_MAX if it was not given */
    uint64_t jobs;
    uint64_t seconds;
    uint64_t megabytes;
    feature_set without;
    enum format format;
    bool no_shrink;
    bool strict;
    bool list;
    GString *repeat; /* the words, quoted for the shell, that a run of one case needs again */
};

/* Returns true if the command is to run, and otherwise sets the exit status. Release the options
 * either way. */
bool read_options(int argc, char **argv, struct options *options, int *status);
void options_release(struct options *options);

/* Appends a space and the word, quoted for the shell if need be. */
void append_word(GString *line, const char *word);

#endif
