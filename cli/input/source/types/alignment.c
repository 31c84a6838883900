/* A number is read from the printed declaration. Any other operand is put to the parser. */
#include "alignment.h"

#include "input/call_text.h"
#include "input/text.h"

#include <stdlib.h>
#include <string.h>

/* Clang prints each attribute alone, in one of these forms. */
static const char *const openers[] = {"__attribute__((aligned", "[[gnu::aligned",
                                      "__declspec(align", "_Alignas", "alignas"};

struct specifier {
    const char *start;
    const char *operand; /* from its parenthesis, if it has one */
    const char *end;
};

/* Just past the bracket that closes the first one from `text` on. */
static const char *skip_brackets(const char *text)
{
    for (size_t depth = 0; *text; text++) {
        if (*text == '(' || *text == '[')
            depth++;
        else if ((*text == ')' || *text == ']') && --depth == 0)
            return text + 1;
    }
    return text;
}

/* Moves to the next one in `text`. Start with `end` at `text`. */
static bool next_specifier(const char *text, struct specifier *specifier)
{
    const char *from = specifier->end;
    specifier->start = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(openers); i++) {
        const char *start = find_word(text, from, openers[i]);
        if (start && (!specifier->start || start < specifier->start))
            *specifier =
                (struct specifier){start, start + strlen(openers[i]), skip_brackets(start)};
    }
    return specifier->start;
}

static bool read_number(const struct specifier *specifier, uint32_t *value)
{
    if (specifier->operand[0] != '(')
        return false;
    char *end = NULL;
    *value = (uint32_t)strtoul(specifier->operand + 1, &end, 10);
    return end > specifier->operand + 1 && end[strspn(end, "UL")] == ')';
}

static bool evaluate(struct questions *questions, const struct specifier *specifier,
                     uint32_t *value)
{
    if (read_number(specifier, value))
        return true;
    const struct invocation *invocation = &questions->unit->invocation;
    if (specifier->operand[0] != '(' && invocation->for_gcc &&
        invocation->dialect->gcc_biggest_alignment) {
        *value = invocation->dialect->gcc_biggest_alignment(invocation->info);
        return true;
    }
    g_autofree char *text =
        g_strndup(specifier->start, (size_t)(specifier->end - specifier->start));
    return ask_alignment(questions, text, value);
}

bool read_alignment(struct questions *questions, CXCursor declaration, uint32_t *align)
{
    /* Of several on a type, GCC keeps the last. Otherwise the largest holds. */
    const struct invocation *invocation = &questions->unit->invocation;
    const bool last_wins = invocation->for_gcc && declaration.kind != CXCursor_FieldDecl;
    g_autofree char *printed = print_declaration(declaration);
    bool known = true;
    *align = 0;
    for (struct specifier specifier = {.end = printed}; next_specifier(printed, &specifier);) {
        if (g_str_has_prefix(specifier.start, "__attribute__") &&
            ignores_gnu_attributes(invocation, declaration))
            continue;
        uint32_t value = 0;
        known &= evaluate(questions, &specifier, &value);
        if (last_wins || value > *align)
            *align = value;
    }
    return known;
}

char *list_alignment_operands(CXCursor declaration)
{
    GString *operands = g_string_new(NULL);
    g_autofree char *printed = print_declaration(declaration);
    uint32_t number = 0;
    for (struct specifier specifier = {.end = printed}; next_specifier(printed, &specifier);)
        if (!read_number(&specifier, &number))
            g_string_append_len(operands, specifier.operand, specifier.end - specifier.operand);
    return g_string_free(operands, false);
}

/* How many `*` and `(` of the last declarator are among the tokens. Those of a macro's or an
 * attribute's operands do not count. */
static void count_marks(const GPtrArray *tokens, unsigned *stars, unsigned *parentheses)
{
    *stars = *parentheses = 0;
    for (unsigned i = 0, depth = 0; i < tokens->len; i++) {
        const char mark = *(const char *)tokens->pdata[i];
        const char *before = i ? tokens->pdata[i - 1] : ",";
        const char *after = i + 1 < tokens->len ? tokens->pdata[i + 1] : "";
        if (depth || mark == '{' || mark == '[' ||
            (mark == '(' && is_identifier_byte(*before) && *after != '*' &&
             !list_matches("__attribute*", after))) {
            depth += strchr("([{", mark) != NULL;
            depth -= strchr(")]}", mark) != NULL;
        } else if (mark == ',') {
            *stars = *parentheses = 0;
        } else {
            *stars += mark == '*';
            *parentheses += mark == '(';
        }
    }
}

static enum attribute_owner owner_of(const struct unit *unit, CXCursor declaration,
                                     CXCursor attribute)
{
    CXFile file = NULL;
    const unsigned start =
        expansion_offset(clang_getRangeStart(clang_getCursorExtent(declaration)), NULL);
    const unsigned name = expansion_offset(clang_getCursorLocation(declaration), &file);
    const unsigned at = expansion_offset(clang_getCursorLocation(attribute), NULL);
    if (at == name) {
        /* Clang prints an attribute on the side of the name where it was written. */
        g_autofree char *printed = print_declaration(declaration);
        const char *star = strchr(printed, '*'), *written = strstr(printed, "__attribute__");
        return star && written && written < star ? OWNER_UNKNOWN : OWNED_BY_DECLARATION;
    }
    if (at > name || at <= start)
        return OWNED_BY_DECLARATION;
    unsigned stars = 0, parentheses = 0, all_stars = 0, all_parentheses = 0;
    g_autoptr(GPtrArray) before = list_tokens(unit->tree, file, start, at);
    g_autoptr(GPtrArray) whole = list_tokens(unit->tree, file, start, name);
    count_marks(before, &stars, &parentheses);
    count_marks(whole, &all_stars, &all_parentheses);
    if (!stars && !parentheses)
        return OWNED_BY_DECLARATION;
    return all_stars > stars ? OWNED_BY_POINTEE : OWNED_BY_TYPE;
}

enum attribute_owner find_attribute_owner(const struct unit *unit, CXCursor declaration,
                                          enum CXCursorKind kind)
{
    g_autoptr(GArray) children = list_children(declaration);
    enum attribute_owner owner = OWNED_BY_DECLARATION;
    for (unsigned i = 0, seen = 0; i < children->len; i++) {
        if (CURSOR_AT(children, i).kind != kind)
            continue;
        const enum attribute_owner next = owner_of(unit, declaration, CURSOR_AT(children, i));
        if (seen++ && next != owner)
            return OWNER_UNKNOWN;
        owner = next;
    }
    return owner;
}
