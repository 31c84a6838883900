/* Lists of words, and the texts that hold them: quoted commands and response files. */
#ifndef CLI_OPTIONS_WORDS_H
#define CLI_OPTIONS_WORDS_H

#include <stdbool.h>
#include <stddef.h>

/* A copy that lasts as long as the process. Equal words have the same address. */
const char *intern_word(const char *word);

/* Zero it first. The words are interned, so they outlive the list. Once it has a word, NULL
 * follows the last. */
struct word_list {
    const char **items;
    size_t count;
    size_t capacity;
};

void word_list_add(struct word_list *list, const char *word);
void word_list_extend(struct word_list *list, const struct word_list *more);
void word_list_release(struct word_list *list);

/* The functions below add to `list`, and return NULL or a message for g_free. */

/* Splits as a shell does, but expands nothing. */
char *split_command(const char *text, struct word_list *list);

/* Adds `word`, or if it is @FILE the words in that file, which may name further files. A relative
 * name starts from `directory`, or from the current one if that is NULL. */
char *expand_response_file(const char *word, const char *directory, struct word_list *list);

#endif
