#include "respell.h"

#include <glib.h>

static bool is_name_character(char c)
{
    return g_ascii_isalnum(c) || c == '_' || c == '.' || c == '$';
}

static size_t name_length(const char *text)
{
    size_t length = 0;
    while (is_name_character(text[length]))
        length++;
    return length;
}

static bool starts_with_word(const char *text, const char *word)
{
    return name_length(text) == strlen(word) && g_str_has_prefix(text, word);
}

/* `_name@PAGEOFF` becomes `:lo12:name`. A semicolon starts a comment, but not in `rep;movsq`. */
static void write_apple_line(FILE *out, const char *line)
{
    static const char *const modifiers[][2] = {
        {"PAGE", ""}, {"PAGEOFF", ":lo12:"}, {"GOTPAGE", ":got:"}, {"GOTPAGEOFF", ":got_lo12:"}};
    while (*line && *line != ';' && !g_str_has_prefix(line, "##")) {
        const size_t length = g_str_has_prefix(line, "rep;") ? strlen("rep;") : name_length(line);
        if (!length) {
            fputc(*line++, out);
            continue;
        }
        const char *next = line + length;
        for (size_t i = 0; line[length] == '@' && i < G_N_ELEMENTS(modifiers); i++) {
            if (starts_with_word(line + length + 1, modifiers[i][0])) {
                fputs(modifiers[i][1], out);
                next += 1 + strlen(modifiers[i][0]);
            }
        }
        const size_t skipped = *line == '_';
        fwrite(line + skipped, 1, length - skipped, out);
        line = next;
    }
    fputc('\n', out);
}

/* Windows names a constant as `__real@3ff00000`, and ELF would read a modifier there. */
static void write_windows_line(FILE *out, const char *line)
{
    for (; *line; line++)
        fputc(*line == '@' ? '_' : *line, out);
    fputc('\n', out);
}

/* `NAME,SIZE,ALIGNMENT`, the alignment being a power of two on Apple. */
static void write_zeros(FILE *out, const char *operands, bool apple)
{
    operands += strspn(operands, " \t");
    operands += apple && *operands == '_';
    const int length = (int)name_length(operands);
    char *end = strchr(operands, ',');
    const unsigned long size = end ? strtoul(end + 1, &end, 10) : 0;
    const unsigned long align = end && *end == ',' ? strtoul(end + 1, NULL, 10) : 1;
    fprintf(out, ".pushsection .bss\n%s %lu\n%.*s: .space %lu\n.popsection\n",
            apple ? ".p2align" : ".balign", align, length, operands, size);
}

/* Whether the directive only describes code or data, to a linker, a debugger or an unwinder. */
static bool is_description(const char *line)
{
    static const char *const names[] = {".addrsig",
                                        ".addrsig_sym",
                                        ".build_version",
                                        ".data_region",
                                        ".def",
                                        ".end_data_region",
                                        ".endef",
                                        ".file",
                                        ".ident",
                                        ".linkonce",
                                        ".loc",
                                        ".loh",
                                        ".ios_version_min",
                                        ".macosx_version_min",
                                        ".private_extern",
                                        ".scl",
                                        ".subsections_via_symbols",
                                        ".type"};
    static const char *const prefixes[] = {".cfi_", ".cv_", ".seh_", "/APP", "/NO_APP"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (starts_with_word(line, names[i]))
            return true;
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (g_str_has_prefix(line, prefixes[i]))
            return true;
    return strstr(line, "@feat.00") != NULL;
}

/* `*skipping` is set inside a section of debugging information. */
static void respell_line(FILE *out, const char *line, bool apple, bool *skipping)
{
    const size_t word = name_length(line);
    if (starts_with_word(line, ".text") || starts_with_word(line, ".data") ||
        starts_with_word(line, ".bss"))
        *skipping = false;
    if (starts_with_word(line, ".section")) {
        *skipping = strstr(line, "debug") != NULL;
        fputs(strstr(line, "__text") || strstr(line, ".text") ? ".text\n" : ".data\n", out);
    } else if (starts_with_word(line, ".zerofill")) {
        const char *comma = strchr(line, ',');
        comma = comma ? strchr(comma + 1, ',') : NULL;
        if (comma)
            write_zeros(out, comma + 1, apple);
    } else if (starts_with_word(line, ".lcomm") || starts_with_word(line, ".comm")) {
        write_zeros(out, line + word, apple);
    } else if (*skipping) {
        return;
    } else if (starts_with_word(line, ".ascii") || starts_with_word(line, ".asciz")) {
        fprintf(out, "%s\n", line);
    } else if (!is_description(line)) {
        (apple ? write_apple_line : write_windows_line)(out, line);
    }
}

void respell(const char *text, FILE *out, bool apple)
{
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", -1);
    bool skipping = false;
    for (char **line = lines; *line; line++)
        respell_line(out, g_strchug(*line), apple, &skipping);
}
