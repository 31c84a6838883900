#include "call_text.h"

#include <ctype.h>
#include <string.h>

static const char blanks[] = " \t\r\n";

bool is_identifier_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || (unsigned char)byte > 127;
}

const char *find_word(const char *text, const char *from, const char *word)
{
    for (const char *at = from; (at = strstr(at, word)); at++)
        if ((at == text || !is_identifier_byte(at[-1])) && !is_identifier_byte(at[strlen(word)]))
            return at;
    return NULL;
}

/* Whether the preprocessor could hide a parenthesis here, or read a directive. */
static bool starts_foreign_text(const char *at)
{
    static const char *const openers[] = {"\"", "'", "\\", "#", "%:", "??", "/*", "//"};
    for (size_t i = 0; i < sizeof openers / sizeof *openers; i++)
        if (strncmp(at, openers[i], strlen(openers[i])) == 0)
            return true;
    return false;
}

const char *split_call_text(const char *text, struct call_text *call)
{
    const char *next = text + strspn(text, blanks);
    *call = (struct call_text){.name = next};
    while (is_identifier_byte(*next) || *next == '.' || *next == ':')
        next++;
    call->name_length = (size_t)(next - call->name);
    next += strspn(next, blanks);
    if (call->name_length == 0 || isdigit((unsigned char)*call->name) || *next != '(')
        return "expected NAME(TYPE, ...)";

    call->operands = ++next;
    for (size_t depth = 1; depth; next++) {
        if (!*next)
            return "a parenthesis is not closed";
        if (starts_foreign_text(next))
            return "operands are types, with no quotes, comments or directives";
        depth += *next == '(';
        depth -= *next == ')';
    }
    call->operands_length = (size_t)(next - 1 - call->operands);
    return next[strspn(next, blanks)] ? "text follows the closing parenthesis" : NULL;
}
