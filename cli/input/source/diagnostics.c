#include "diagnostics.h"

#include "input/file.h"
#include "message.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum { ERRORS_SHOWN = 10, NOTES_SHOWN = 2, PARAMETER_LIMIT = 65535 };

static const char unknown_type[] = "unknown type name";

/* Clang reads an unknown type's name as that of a parameter, and complains of something else. */
static char *name_missing_type(const struct unit *unit, CXDiagnostic diagnostic)
{
    CXToken *token = clang_getToken(unit->tree, clang_getDiagnosticLocation(diagnostic));
    if (!token)
        return NULL;
    char *word = take_string(clang_getTokenSpelling(unit->tree, *token));
    char *message = must_format("%s or missing type at '%s'", unknown_type, word);
    free(word);
    clang_disposeTokens(unit->tree, token, 1);
    return message;
}

static const char *header_for(const char *message)
{
    static const char *const hints[][2] = {
        {"*'size_t'", "try #include <stddef.h>"},     {"*'ptrdiff_t'", "try #include <stddef.h>"},
        {"*'wchar_t'", "try #include <stddef.h>"},    {"*'bool'", "try #include <stdbool.h>"},
        {"*'va_list'", "try #include <stdarg.h>"},    {"*'sv*_t'", "try #include <arm_sve.h>"},
        {"*[0-9]x*_t'", "try #include <arm_neon.h>"}, {"*'int*_t'", "try #include <stdint.h>"},
        {"*'uint*_t'", "try #include <stdint.h>"},    {"*'FILE'", "try #include <stdio.h>"},
    };
    for (size_t i = 0; i < sizeof hints / sizeof *hints; i++)
        if (fnmatch(hints[i][0], message, 0) == 0)
            return hints[i][1];
    return NULL;
}

/* What to do about it, or NULL. */
static const char *advice_for(const struct unit *unit, const char *message)
{
    if (strstr(message, unknown_type))
        return header_for(message);
    if (strstr(message, "was not declared, defaults to 'int'"))
        return "-std=gnu89 allows that";
    if (!strstr(message, "file not found"))
        return NULL;
    return unit->invocation.has_libc ? "name its directory with -I DIR"
                                     : "no C library is installed for this target; name its "
                                       "headers with -I DIR or --sysroot DIR";
}

static bool is_copy_attribute(const char *message)
{
    return strstr(message, "unknown attribute 'copy'") ||
           strstr(message, "unknown attribute '__copy__'");
}

static char *error_message(const struct unit *unit, CXDiagnostic diagnostic)
{
    char *message = take_string(clang_getDiagnosticSpelling(diagnostic));
    char *plainer = NULL;
    if (strstr(message, "type specifier missing") || strstr(message, "list without types"))
        plainer = name_missing_type(unit, diagnostic);
    else if (strstr(message, "null character ignored"))
        plainer = must_format(NUL_BYTE_MESSAGE);
    else if (is_copy_attribute(message))
        plainer = must_format("libclang cannot follow GCC's attribute 'copy', which may change a "
                              "layout or a convention (write out the attributes that it copies)");
    else if (!*message)
        plainer = must_format("#error");
    const char *text = plainer ? plainer : message, *advice = advice_for(unit, text);
    char *whole = advice ? must_format("%s (%s)", text, advice) : must_format("%s", text);
    free(plainer);
    free(message);
    return whole;
}

/* Such as the earlier declaration that this one contradicts, or the macro at fault. */
static void print_notes(const struct unit *unit, CXDiagnostic diagnostic)
{
    CXDiagnosticSet notes = clang_getChildDiagnostics(diagnostic);
    for (unsigned i = 0, shown = 0; i < clang_getNumDiagnosticsInSet(notes) && shown < NOTES_SHOWN;
         i++) {
        CXDiagnostic note = clang_getDiagnosticInSet(notes, i);
        const CXSourceLocation location = clang_getDiagnosticLocation(note);
        unsigned line = 0, column = 0;
        char *file = locate(unit, location, &line, &column);
        char *message = take_string(clang_getDiagnosticSpelling(note));
        if (line && !clang_Location_isFromMainFile(location) && !strstr(message, "to match this") &&
            !strstr(message, "in file included from")) {
            complain("%s:%u:%u: note: %s", file, line, column, message);
            shown++;
        }
        free(file);
        free(message);
    }
}

/* Returns whether later errors can still make sense. */
static bool print_error(const struct unit *unit, CXDiagnostic diagnostic)
{
    const CXSourceLocation location = clang_getDiagnosticLocation(diagnostic);
    unsigned line = 0, column = 0;
    char *file = locate(unit, location, &line, &column);
    char *message = error_message(unit, diagnostic);
    const bool in_main = line && clang_Location_isFromMainFile(location);
    const struct word_list *calls = &unit->input->calls;
    const bool goes_on = !in_main && !strstr(message, NUL_BYTE_MESSAGE);

    if (strcmp(file, "--call") == 0 && line && line <= calls->count) {
        complain("--call '%s': %s", calls->items[line - 1],
                 strstr(message, "expected parameter declarator")
                     ? "give the type of each operand, not its value"
                     : message);
    } else if (in_main && strcmp(file, MAIN_FILE) != 0) {
        complain("%s:%u: the input ends in the middle of a declaration", file, line);
    } else if (line && !in_main) {
        complain("%s:%u:%u: %s", file, line, column, message);
        print_notes(unit, diagnostic);
    } else {
        complain("libclang: %s", message);
    }
    free(file);
    free(message);
    return goes_on;
}

/* An implicit int is a mistyped or unknown name, except as the result of an old definition. */
static bool is_error(const struct unit *unit, CXDiagnostic diagnostic)
{
    char *message = take_string(clang_getDiagnosticSpelling(diagnostic));
    /* Since GCC 11 it may name the deallocator. Clang drops it and keeps the declaration. */
    const bool is_malloc = fnmatch("'*malloc*' attribute takes no arguments", message, 0) == 0;
    const bool is_copy = unit->target->compiler == CCS_COMPILER_GCC && is_copy_attribute(message);
    free(message);
    if (is_copy || clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error)
        return !is_malloc;
    char *option = take_string(clang_getDiagnosticOption(diagnostic, NULL));
    const bool implicit_int = strcmp(option, "-Wimplicit-int") == 0;
    free(option);
    if (!implicit_int)
        return false;
    const CXSourceLocation location = clang_getDiagnosticLocation(diagnostic);
    const CXCursor cursor = clang_getCursor(unit->tree, location);
    return cursor.kind != CXCursor_FunctionDecl || !clang_isCursorDefinition(cursor) ||
           !clang_equalLocations(location, clang_getCursorLocation(cursor));
}

bool check_diagnostics(const struct unit *unit)
{
    CXDiagnosticSet diagnostics = clang_getDiagnosticSetFromTU(unit->tree);
    const unsigned count = clang_getNumDiagnosticsInSet(diagnostics);
    unsigned errors = 0;
    for (unsigned i = 0; i < count && errors < ERRORS_SHOWN; i++) {
        CXDiagnostic diagnostic = clang_getDiagnosticInSet(diagnostics, i);
        if (!is_error(unit, diagnostic))
            continue;
        errors++;
        if (!print_error(unit, diagnostic))
            break;
    }
    return errors == 0;
}

/* The commas within parentheses, up to a function's body. */
static size_t count_commas(CXTranslationUnit tree, CXSourceRange range)
{
    CXToken *tokens = NULL;
    unsigned count = 0;
    clang_tokenize(tree, range, &tokens, &count);
    size_t commas = 0;
    long depth = 0;
    for (unsigned i = 0; i < count; i++) {
        if (clang_getTokenKind(tokens[i]) != CXToken_Punctuation)
            continue;
        CXString spelling = clang_getTokenSpelling(tree, tokens[i]);
        const char mark = *clang_getCString(spelling);
        clang_disposeString(spelling);
        if (mark == '{' && depth == 0)
            break;
        depth += (mark == '(') - (mark == ')');
        commas += mark == ',' && depth > 0;
    }
    clang_disposeTokens(tree, tokens, count);
    return commas;
}

/* libclang 19 keeps the count in 16 bits, and drops the rest without a word. */
bool check_parameter_count(const struct unit *unit, CXCursor declaration)
{
    const CXSourceRange extent = clang_getCursorExtent(declaration);
    unsigned start = 0, end = 0;
    clang_getExpansionLocation(clang_getRangeStart(extent), NULL, NULL, NULL, &start);
    clang_getExpansionLocation(clang_getRangeEnd(extent), NULL, NULL, NULL, &end);
    if (end < start + 2 * PARAMETER_LIMIT || count_commas(unit->tree, extent) < PARAMETER_LIMIT)
        return true;
    unsigned line = 0;
    char *file = locate(unit, clang_getCursorLocation(declaration), &line, NULL);
    complain("%s:%u: more than %d parameters, which is libclang's limit", file, line,
             PARAMETER_LIMIT);
    free(file);
    return false;
}
