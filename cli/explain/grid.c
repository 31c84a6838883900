#include "grid.h"

#include "message.h"

#include <stdlib.h>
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
    for (; *text; text++)
        putchar((unsigned char)*text < ' ' || *text == '\177' ? '?' : *text);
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
        fwrite(text, 1, length, stdout);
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

void add_cell(struct grid *grid, char *text)
{
    grid->cells = must_grow(grid->cells, &grid->capacity, grid->cell_count, sizeof text);
    grid->cells[grid->cell_count++] = text;
}

/* 0 if the column is empty. */
static size_t column_width(const struct grid *grid, size_t column)
{
    size_t widest = 0;
    for (size_t i = column; i < grid->cell_count; i += grid->column_count) {
        const size_t width = grid->cells[i] ? text_width(grid->cells[i]) : 0;
        if (width > widest)
            widest = width < WIDEST_COLUMN ? width : WIDEST_COLUMN;
    }
    const size_t title = text_width(grid->columns[column].title);
    return widest && title > widest ? title : widest;
}

/* NULL `cells` are the titles. */
static void print_row(const struct grid *grid, const size_t *widths, char *const *cells)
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
    size_t *widths = must_allocate(grid->column_count, sizeof *widths);
    for (size_t i = 0; i < grid->column_count; i++)
        widths[i] = column_width(grid, i);
    print_row(grid, widths, NULL);
    for (size_t i = 0; i < grid->cell_count; i += grid->column_count)
        print_row(grid, widths, &grid->cells[i]);
    for (size_t i = 0; i < grid->cell_count; i++)
        free(grid->cells[i]);
    free(grid->cells);
    free(widths);
}
