/* The translation unit that libclang makes of the input. */
#ifndef CLI_INPUT_SOURCE_PARSE_UNIT_H
#define CLI_INPUT_SOURCE_PARSE_UNIT_H

#include "input/options.h"
#include "input/source/invocation/invocation.h"

/* The function that stands for a --call is named this, then the option's index. */
#define CALL_PREFIX "ccstate_call_"

struct unit {
    const struct input_options *input;
    struct invocation invocation;
    GString *prologue;   /* what is read before the input */
    GString *epilogue;   /* and after it */
    bool skips_bodies;   /* of functions */
    size_t calls_offset; /* in the main file */
    CXTranslationUnit tree;
    size_t tree_size;    /* in bytes */
    GPtrArray *files;    /* the CXFile of each input */
    GPtrArray *included; /* each CXFile of the tree, once */
    GHashTable *texts;   /* from a CXFile to its text */
};

/* The files have been loaded. False, having said why; release it either way. */
bool unit_init(struct unit *unit, const struct input_options *input,
               const struct target_options *options, const ccs_target *target);

void unit_release(struct unit *unit);

/* Replaces the tree. False, having said why, if there is none; errors in the source are the
 * caller's to look for. */
bool parse_unit(struct unit *unit);

/* Another tree, with more flags and with no warnings. NULL on failure. */
CXTranslationUnit parse_variant(struct unit *unit, const struct word_list *flags,
                                unsigned parse_options);

/* False, having said so, if an input ends within a body. libclang skips one without a word. */
bool check_ends(const struct unit *unit);

/* Source that declares all of the input again, for g_free. */
char *write_prelude(const struct unit *unit);

/* Whether it is in a file that the user named, and not one included from there. */
bool is_in_input(const struct unit *unit, CXSourceLocation location);

/* The file's name as the user wrote it, for g_free. `column` may be NULL. */
char *locate(const struct unit *unit, CXSourceLocation location, unsigned *line, unsigned *column);

/* Never NULL. */
const char *file_text(const struct unit *unit, CXFile file);

/* The line in which it is spelt, for g_free. */
char *line_at(const struct unit *unit, CXSourceLocation location);

/* Whether any file of the tree or any flag has this text, be it in a comment. */
bool unit_mentions(const struct unit *unit, const char *text);

/* The same for a regular expression. */
bool unit_matches(const struct unit *unit, const char *pattern);

#endif
