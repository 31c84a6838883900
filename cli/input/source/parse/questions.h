/* What libclang's interface does not show is put to its parser: each question becomes a
 * declaration after the input. A new question has no answer until the unit is parsed again, and
 * the reading then starts over. */
#ifndef CLI_INPUT_SOURCE_PARSE_QUESTIONS_H
#define CLI_INPUT_SOURCE_PARSE_QUESTIONS_H

#include "unit.h"

struct questions {
    struct unit *unit;
    GHashTable *numbers; /* from the text of a question to its number, from 1 */
    GArray *answers;     /* the CXCursor of each, or a null one */
};

void questions_init(struct questions *questions, struct unit *unit);
void questions_release(struct questions *questions);

bool has_new_questions(const struct questions *questions);

/* Parses the unit again. False, having said why, if there is no tree. */
bool answer_questions(struct questions *questions);

/* Each of these is false if there is no answer yet, or if the question is an error. */

bool ask_number(struct questions *questions, const char *expression, long long *value);

/* `specifier` is such as `_Alignas(long)`. */
bool ask_alignment(struct questions *questions, const char *specifier, uint32_t *align);

/* The C++ type that `text` means in the namespaces around `context`, a declaration. */
bool ask_type(struct questions *questions, CXCursor context, const char *text, CXType *type);

/* `text` is C++ that declares the name `@`. Returns that declaration, or a null cursor. */
CXCursor ask_declaration(struct questions *questions, const char *text);

/* How many commas the text has once its macros are expanded. */
bool ask_comma_count(struct questions *questions, const char *text, size_t *count);

#endif
