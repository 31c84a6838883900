/* The command line of `ccstate conform`. */
#ifndef CLI_CONFORM_OPTIONS_H
#define CLI_CONFORM_OPTIONS_H

#include "cases/feature.h"
#include "input/input.h"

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
    bool no_excuses;
    bool list;
    bool help;
    char *repeat; /* the words, quoted for the shell, that a run of one of the cases needs again */
};

/* Returns an exit status. Release the options either way. */
int read_options(int argc, char **argv, struct options *options);
void options_release(struct options *options);

void print_conform_help(void);

/* Appends a space and the word, quoted for the shell if need be. */
void append_word(char **line, const char *word);

#endif
