/* Text in aligned columns, and its colours. */
#ifndef CLI_EXPLAIN_GRID_H
#define CLI_EXPLAIN_GRID_H

#include <glib.h>
#include <stdbool.h>

enum style { STYLE_PLAIN, STYLE_NAME, STYLE_FAINT, STYLE_PLACE, STYLE_WARNING, STYLE_ERROR };

/* To standard output, in colour if that is a terminal. Control characters become `?`. */
void print_styled(enum style style, const char *text);

/* Breaks the text between words. It starts at column `indent`, and so does each later line. */
void print_wrapped(const char *text, size_t indent);

void print_blanks(size_t count);

/* In characters, taking the text to be UTF-8. */
size_t text_width(const char *text);

struct column {
    const char *title;
    enum style style;
    bool to_the_right;
};

struct grid {
    const struct column *columns;
    size_t column_count;
    GPtrArray *cells;
};

struct grid new_grid(const struct column *columns, size_t column_count);

/* Fills rows from left to right. Takes over the text; NULL is empty. */
void add_cell(struct grid *grid, char *text);

/* Prints it without its empty columns, and frees the cells. */
void flush_grid(struct grid *grid);

#endif
