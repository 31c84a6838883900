/* A number is read from the printed declaration. Any other operand is put to the parser. */
#include "alignment.h"

#include "attribute_order.h"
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
    const struct invocation *invocation = &questions->unit->invocation;
    g_autofree char *operands = invocation->is_cxx ? list_alignment_operands(declaration) : NULL;
    if (operands && *operands) { /* they may mean another thing at file scope */
        const long long whole = clang_Type_getAlignOf(clang_getCursorType(declaration));
        *align = whole > 0 ? (uint32_t)whole : 0;
        return whole > 0;
    }
    const bool last_wins = invocation->for_gcc && declaration.kind != CXCursor_FieldDecl;
    g_autofree char *printed = print_declaration(declaration);
    const unsigned last = last_wins ? find_last_alignment(declaration) : 0;
    unsigned number = 0;
    bool known = true;
    *align = 0;
    for (struct specifier specifier = {.end = printed}; next_specifier(printed, &specifier);) {
        if (g_str_has_prefix(specifier.start, "__attribute__") &&
            ignores_gnu_attributes(invocation, declaration))
            continue;
        uint32_t value = 0;
        known &= evaluate(questions, &specifier, &value);
        if (last_wins ? number++ <= last : value > *align)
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

/* How many `*` and `(` of the last declarator are among the first `count` of the tokens, which end
 * at its name. Brackets that close before the name hold operands, and do not count. */
static void count_marks(const GPtrArray *tokens, unsigned count, unsigned *stars,
                        unsigned *parentheses)
{
    *stars = *parentheses = 0;
    for (unsigned i = tokens->len, depth = 0; i-- > 0;) {
        const char mark = *(const char *)tokens->pdata[i];
        if (depth || strchr(")]}", mark)) {
            depth += strchr(")]}", mark) != NULL;
            depth -= strchr("([{", mark) != NULL;
        } else if (mark == ',') {
            break;
        } else if (i < count) {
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
        g_autofree char *printed = print_declaration(declaration);
        return strchr(printed, '*') ? OWNER_UNKNOWN : OWNED_BY_DECLARATION;
    }
    if (at > name || at <= start)
        return OWNED_BY_DECLARATION;
    unsigned stars = 0, parentheses = 0, all_stars = 0, all_parentheses = 0;
    g_autoptr(GPtrArray) before = list_tokens(unit->tree, file, start, at);
    g_autoptr(GPtrArray) whole = list_tokens(unit->tree, file, start, name);
    count_marks(whole, before->len, &stars, &parentheses);
    count_marks(whole, whole->len, &all_stars, &all_parentheses);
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
