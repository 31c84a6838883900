#include "outline/syntax/source.h"

#include "message.h"

#include <ctype.h>
#include <glib.h>
#include <string.h>

#define BLANKS " \t\f\v\r"

struct scanner {
    struct source *source;
    char *plain; /* a copy of the text, in which comments become blanks */
    char *next_string;
    GArray *statements;
    bool inline_assembly;
};

size_t word_length(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || (unsigned char)text[length] >= 0x80 ||
           text[length] == '_' || text[length] == '.' || text[length] == '$')
        length++;
    return length;
}

/* The length of the string or character constant that starts `text`, or else 1. */
static size_t token_length(const char *text)
{
    size_t length = 1;
    if (*text != '"' && *text != '\'')
        return length;
    while (text[length] && text[length] != '\n' && text[length] != *text) {
        length += text[length] == '\\' && text[length + 1] && text[length + 1] != '\n' ? 2 : 1;
        if (*text == '\'')
            break;
    }
    return length + (text[length] == *text);
}

size_t next_word(const char **text)
{
    while (**text && !word_length(*text))
        *text += token_length(*text);
    return word_length(*text);
}

bool is_among(const char *word, size_t length, const char *list)
{
    while (*list) {
        const size_t listed = strcspn(list, " ");
        if (listed == length && memcmp(list, word, length) == 0)
            return true;
        list += listed + (list[listed] == ' ');
    }
    return false;
}

bool is_one_of(const char *word, const char *list)
{
    return is_among(word, strlen(word), list);
}

bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_blank(char c)
{
    return c && strchr(BLANKS, c);
}

static char *keep_string(struct scanner *scanner, const char *from, const char *end)
{
    char *const string = scanner->next_string;
    char *to = string;
    for (; from < end; from++)
        if (!is_blank(*from))
            *to++ = *from;
        else if (to > string && to[-1] != ' ')
            *to++ = ' ';
    to -= to > string && to[-1] == ' ';
    *to = '\0';
    scanner->next_string = to + 1;
    return string;
}

static void add_statement(struct scanner *scanner, struct statement statement)
{
    statement.inline_assembly = scanner->inline_assembly;
    g_array_append_val(scanner->statements, statement);
}

/* GCC brackets inline assembly with `12 "file.c" 1` and `0 "" 2`, and Clang with APP and NO_APP. */
static void add_remark(struct scanner *scanner, size_t start, size_t end)
{
    const char *text = keep_string(scanner, scanner->plain + start + 1, scanner->plain + end);
    const size_t length = strlen(text);
    const bool line_mark = scanner->plain[start] == '@' && isdigit((unsigned char)*text) &&
                           length > 3 && strcmp(text + length - 3, "\" 1") == 0;
    if (line_mark || !strcmp(text, "APP") || !strcmp(text, "Start of file scope inline assembly"))
        scanner->inline_assembly = true;
    else if (!strcmp(text, "0 \"\" 2") || !strcmp(text, "NO_APP") ||
             !strcmp(text, "End of file scope inline assembly"))
        scanner->inline_assembly = false;
    else
        add_statement(scanner, (struct statement){STATEMENT_REMARK, false, "", text, start, start});
}

/* A statement that has a line to itself takes the line with it when it is cut. */
static void widen_to_line(const char *text, struct statement *statement)
{
    size_t start = statement->start, end = statement->end;
    while (start && is_blank(text[start - 1]))
        start--;
    end += strspn(text + end, BLANKS);
    if ((start && text[start - 1] != '\n') || (text[end] != '\n' && text[end] != '@'))
        return;
    statement->start = start;
    statement->end = end + strcspn(text + end, "\n") + 1;
}

/* Adds the labels, and the directive or instruction, from `at` up to the separator at `end`. */
static void add_statements(struct scanner *scanner, size_t at, size_t end)
{
    const char *plain = scanner->plain;
    size_t length;
    for (;;) {
        at += strspn(plain + at, BLANKS);
        length = word_length(plain + at);
        const size_t colon = at + length + strspn(plain + at + length, BLANKS);
        if (!length || plain[colon] != ':')
            break;
        const char *name = keep_string(scanner, plain + at, plain + at + length);
        add_statement(scanner, (struct statement){STATEMENT_LABEL, false, name, "", at, colon + 1});
        at = colon + 1;
    }
    while (end > at && is_blank(plain[end - 1]))
        end--;
    if (at >= end)
        return;
    char *name = keep_string(scanner, plain + at, plain + at + length);
    for (char *letter = name; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    const char *operands = keep_string(scanner, plain + at + length, plain + end);
    const bool directive = *name == '.' || *operands == '=' || starts_with(operands, ".req ");
    struct statement statement = {
        directive ? STATEMENT_DIRECTIVE : STATEMENT_INSTRUCTION, false, name, operands, at, end};
    widen_to_line(scanner->source->text, &statement);
    add_statement(scanner, statement);
}

/* Returns where a block comment starts that never ends, or the size of the text. */
static size_t scan(struct scanner *scanner)
{
    char *plain = scanner->plain;
    size_t start = 0, at = 0;
    bool empty = true;
    while (plain[at]) {
        const char c = plain[at];
        if (c == '\n' || c == ';') {
            add_statements(scanner, start, at);
            start = ++at;
            empty = true;
        } else if (c == '@' || (c == '#' && empty) || (c == '/' && plain[at + 1] == '/')) {
            const size_t length = strcspn(plain + at, "\n");
            if (empty)
                add_remark(scanner, at, at + length);
            memset(plain + at, ' ', length);
            at += length;
        } else if (c == '/' && plain[at + 1] == '*') {
            const char *close = strstr(plain + at + 2, "*/");
            if (!close)
                break;
            for (; plain + at < close + 2; at++)
                plain[at] = ' ';
        } else {
            empty &= is_blank(c);
            at += token_length(plain + at);
        }
    }
    return at;
}

static size_t line_at(const char *text, size_t offset)
{
    size_t line = 1;
    for (size_t i = 0; i < offset; i++)
        line += text[i] == '\n';
    return line;
}

static void copy_text(const char *bytes, size_t size, struct source *source)
{
    const size_t mark = size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    source->text = g_malloc0(size + 2);
    for (size_t i = mark; i < size; i++)
        if (bytes[i] != '\r' || i + 1 == size || bytes[i + 1] != '\n')
            source->text[source->size++] = bytes[i];
    if (source->size && source->text[source->size - 1] != '\n')
        source->text[source->size++] = '\n';
}

/* With -g Clang prints NULs in comments, so they are judged once the comments are known. Returns
 * where they were. */
static bool *hide_nuls(struct source *source)
{
    bool *was_nul = g_new0(bool, source->size + 1);
    for (size_t i = 0; i < source->size; i++) {
        if (!source->text[i]) {
            was_nul[i] = true;
            source->text[i] = '?';
        }
    }
    return was_nul;
}

bool read_statements(const char *file, const char *bytes, size_t size, struct source *source)
{
    *source = (struct source){0};
    copy_text(bytes, size, source);
    bool *was_nul = hide_nuls(source);
    /* A statement has two strings, and two bytes or more with its separator. */
    source->strings = g_malloc_n(source->size + 1, 2);
    struct scanner scanner = {source, g_strdup(source->text), source->strings,
                              g_array_new(false, false, sizeof(struct statement)), false};
    const size_t end = scan(&scanner);
    source->count = scanner.statements->len;
    source->statements = (void *)g_array_free(scanner.statements, false);
    size_t nul = 0;
    while (nul < source->size && (!was_nul[nul] || scanner.plain[nul] == ' '))
        nul++;
    g_free(was_nul);
    g_free(scanner.plain);
    if (nul != source->size)
        complain("%s:%zu: a NUL byte: this is not assembly text (compile with -S)", file,
                 line_at(source->text, nul));
    else if (end != source->size)
        complain("%s:%zu: this comment never ends", file, line_at(source->text, end));
    return nul == source->size && end == source->size;
}

void release_statements(struct source *source)
{
    g_free(source->text);
    g_free(source->strings);
    g_free(source->statements);
}
