/* Words in C text and in lists. */
#ifndef CLI_INPUT_TEXT_H
#define CLI_INPUT_TEXT_H

#include "options/words.h"

#include <glib.h>

/* How often `word` stands in `text` as a whole identifier. */
size_t count_word(const char *text, const char *word);

/* The words of a list that has blanks between them, for g_strfreev. NULL is an empty list. */
GStrv split_list(const char *list);

/* Whether one of the shell patterns in such a list matches. */
bool list_matches(const char *patterns, const char *word);

/* Whether any of the words matches one of the patterns. */
bool any_matches(const char *patterns, const struct word_list *words);

void add_list(struct word_list *words, const char *list);
void add_formatted(struct word_list *words, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A valid regular expression over bytes. It lives as long as the process. */
const GRegex *compiled(const char *pattern);

void append_line_directive(GString *text, size_t line, const char *name);

#endif
