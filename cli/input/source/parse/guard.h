/* Clang's parser recurses without a limit on some constructs, such as a long run of `*`. Between
 * these calls, running out of stack or memory ends the command with a message and EXIT_REFUSED. */
#ifndef CLI_INPUT_SOURCE_PARSE_GUARD_H
#define CLI_INPUT_SOURCE_PARSE_GUARD_H

void guard_begin(const char *input_name);
void guard_end(void);

#endif
