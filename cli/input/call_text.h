/* The text of --call: NAME(TYPE, ...). */
#ifndef CLI_INPUT_CALL_TEXT_H
#define CLI_INPUT_CALL_TEXT_H

#include <stdbool.h>
#include <stddef.h>

/* Both point into the text. */
struct call_text {
    const char *name;
    size_t name_length;
    const char *operands; /* what is between the outer parentheses */
    size_t operands_length;
};

/* Returns what is wrong with it, or NULL. Operands that pass cannot end the declaration into which
 * they are pasted; whether they are types is for libclang to say. */
const char *split_call_text(const char *text, struct call_text *call);

bool is_identifier_byte(char byte);

/* The first place from `from` on where `word` stands as a whole identifier in `text`, or NULL. */
const char *find_word(const char *text, const char *from, const char *word);

#endif
