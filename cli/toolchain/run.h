/* Runs a compiler for what it prints. */
#ifndef CLI_TOOLCHAIN_RUN_H
#define CLI_TOOLCHAIN_RUN_H

struct captured {
    char *output;
    char *log; /* standard error */
};

/* Runs the words, which end in NULL, in the C locale and with no input. Returns NULL if the program
 * succeeds within the limits of time and output, and otherwise a message for g_free. */
char *run_captured(const char *const *words, struct captured *captured);

void captured_release(struct captured *captured);

#endif
