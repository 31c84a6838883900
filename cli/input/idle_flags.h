/* Flags that come with a project's CFLAGS, and change neither a declaration nor a call. */
#ifndef CLI_INPUT_IDLE_FLAGS_H
#define CLI_INPUT_IDLE_FLAGS_H

/* How many words the flag takes up with its value, or 0 if it is not known to be idle. */
int idle_flag_length(const char *flag);

#endif
