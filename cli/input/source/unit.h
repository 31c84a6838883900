/* The translation unit that libclang makes of the input. */
#ifndef CLI_INPUT_SOURCE_UNIT_H
#define CLI_INPUT_SOURCE_UNIT_H

#include "invocation.h"

/* In the current directory, where `#include "x.h"` in -e should look. */
#define MAIN_FILE "./.ccstate.c"

/* The function that stands for a --call is named this, then the option's index. */
#define CALL_PREFIX "ccstate_call_"

struct unit {
    const struct input_options *input;
    const ccs_target_info *target;
    struct invocation invocation;
    const char *main_text; /* includes the sources, then declares the calls */
    size_t calls_offset;   /* in `main_text` */
    CXIndex index;
    CXTranslationUnit tree;
    CXFile *files; /* of each source */
};

/* The sources have been loaded. False, having printed the errors; release it either way. */
bool parse_unit(struct unit *unit, const struct input_options *input,
                const struct target_options *options, const ccs_target_info *target);

/* Parses it again with more flags and with `epilogue` at its end. Errors are the caller's to look
 * for. NULL on failure. */
CXTranslationUnit parse_variant(struct unit *unit, const char *const *flags, size_t flag_count,
                                const char *epilogue);

void unit_release(struct unit *unit);

/* Whether it is in a file that the user named, and not one included from there. */
bool is_in_source(const struct unit *unit, CXSourceLocation location);

/* The file's name as the user wrote it, from malloc. `column` may be NULL. */
char *locate(const struct unit *unit, CXSourceLocation location, unsigned *line, unsigned *column);

/* Disposes of the string, and returns a copy from malloc. */
char *take_string(CXString string);

#endif
