#include "grid.h"

#include "message.h"

#include <string.h>

/* A cell that is wider than WIDEST_COLUMN shifts the rest of its own row, not every row. */
enum { LINE_WIDTH = 80, MARGIN = 2, WIDEST_COLUMN = 60 };

static bool in_colour(void)
{
    static int answer = -1;
    if (answer < 0)
        answer = wants_colour(stdout);
    return answer;
}

static void print_harmless(const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        putchar(g_ascii_iscntrl(text[i]) ? '?' : text[i]);
}

void print_styled(enum style style, const char *text)
{
    static const char *const codes[] = {[STYLE_NAME] = "1",
                                        [STYLE_FAINT] = "2",
                                        [STYLE_PLACE] = "36",
                                        [STYLE_WARNING] = "1;33",
                                        [STYLE_ERROR] = "1;31"};
    const bool coloured = style != STYLE_PLAIN && in_colour();
    if (coloured)
        printf("\033[%sm", codes[style]);
    print_harmless(text, strlen(text));
    if (coloured)
        fputs("\033[0m", stdout);
}

void print_blanks(size_t count)
{
    while (count--)
        putchar(' ');
}

void print_wrapped(const char *text, size_t indent)
{
    for (size_t column = indent; *(text += strspn(text, " \n"));) {
        const size_t length = strcspn(text, " \n");
        if (column > indent && column + 1 + length > LINE_WIDTH) {
            putchar('\n');
            print_blanks(column = indent);
        } else if (column > indent) {
            putchar(' ');
            column++;
        }
        print_harmless(text, length);
        column += length;
        text += length;
    }
    putchar('\n');
}

size_t text_width(const char *text)
{
    size_t width = 0;
    for (; *text; text++)
        width += (*text & 0xc0) != 0x80;
    return width;
}

struct grid new_grid(const struct column *columns, size_t column_count)
{
    return (struct grid){columns, column_count, g_ptr_array_new_with_free_func(g_free)};
}

void add_cell(struct grid *grid, char *text)
{
    g_ptr_array_add(grid->cells, text);
}

/* 0 if the column is empty. */
static size_t column_width(const struct grid *grid, size_t column)
{
    size_t widest = 0;
    for (size_t i = column; i < grid->cells->len; i += grid->column_count) {
        const size_t width = grid->cells->pdata[i] ? text_width(grid->cells->pdata[i]) : 0;
        if (width > widest)
            widest = MIN(width, WIDEST_COLUMN);
    }
    const size_t title = text_width(grid->columns[column].title);
    return widest && title > widest ? title : widest;
}

/* NULL `cells` are the titles. */
static void print_row(const struct grid *grid, const size_t *widths, void *const *cells)
{
    size_t blanks = 0;
    for (size_t i = 0; i < grid->column_count; i++) {
        const struct column *column = &grid->columns[i];
        if (!widths[i])
            continue;
        const char *text = !cells ? column->title : cells[i] ? cells[i] : "";
        const size_t width = text_width(text);
        const size_t padding = width < widths[i] ? widths[i] - width : 0;
        blanks += MARGIN + (column->to_the_right ? padding : 0);
        if (*text) {
            print_blanks(blanks);
            print_styled(cells ? column->style : STYLE_FAINT, text);
            blanks = 0;
        }
        blanks += column->to_the_right ? 0 : padding;
    }
    putchar('\n');
}

void flush_grid(struct grid *grid)
{
    size_t *widths = g_new(size_t, grid->column_count);
    for (size_t i = 0; i < grid->column_count; i++)
        widths[i] = column_width(grid, i);
    print_row(grid, widths, NULL);
    for (size_t i = 0; i < grid->cells->len; i += grid->column_count)
        print_row(grid, widths, &grid->cells->pdata[i]);
    g_free(widths);
    g_ptr_array_unref(grid->cells);
}
