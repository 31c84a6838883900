#include "diagnostics.h"

#include "input/text.h"
#include "message.h"
#include "missing_types.h"
#include "pragmas.h"

#include <string.h>

enum { ERRORS_SHOWN = 10, NOTES_SHOWN = 2 };

/* If the warning is of something that GCC obeys and that may change an answer: why it is fatal. */
static char *gcc_departure(const struct unit *unit, CXDiagnostic diagnostic, const char *message)
{
    if (!unit->invocation.for_gcc)
        return NULL;
    if (list_matches("unknown?attribute?'copy'* unknown?attribute?'__copy__'*", message))
        return g_strdup("libclang cannot follow GCC's attribute 'copy', which may change a layout "
                        "or a convention (write out the attributes that it copies)");
    if (strcmp(message, "'vector_size' attribute ignored") == 0 ||
        (strstr(message, "cannot be applied to a type") &&
         list_matches("*aligned* *mode*", message)))
        return g_strdup_printf("%s, but GCC obeys it (write it as __attribute__)", message);
    if (list_matches("*aligned*when?parsing?type *mode*when?parsing?type", message))
        return g_strdup_printf("%s, but GCC obeys it (write it on a typedef)", message);
    return find_pragma_fault(unit, diagnostic, message);
}

/* An implicit int is a mistyped or unknown name, except as the result of an old definition. */
static bool is_error(const struct unit *unit, CXDiagnostic diagnostic, const char *message)
{
    g_autofree char *option = take_string(clang_getDiagnosticOption(diagnostic, NULL));
    /* Clang drops the deallocator of `malloc`, and keeps the declaration. glibc tells _Float32
     * from float for GCC 13, in a template that declares no function. A warning that a pragma made
     * an error changes nothing. */
    if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error &&
        (!g_str_has_prefix(option, "-W") || strcmp(option, "-Wnull-character") == 0))
        return !list_matches("'*malloc*'?attribute?takes?no?arguments redef*'__iseqsig_type<*",
                             message);
    if (strcmp(option, "-Wimplicit-int") != 0)
        return false;
    const CXSourceLocation location = clang_getDiagnosticLocation(diagnostic);
    const CXCursor cursor = clang_getCursor(unit->tree, location);
    return cursor.kind != CXCursor_FunctionDecl || !clang_isCursorDefinition(cursor) ||
           !clang_equalLocations(location, clang_getCursorLocation(cursor));
}

static bool looks_like_cxx(const struct unit *unit, CXDiagnostic diagnostic)
{
    g_autofree char *line = line_at(unit, clang_getDiagnosticLocation(diagnostic));
    return !unit->invocation.is_cxx && !strstr(line, "[[") &&
           list_matches(
               "*extern?\"C* *namespace* *class?* *template* *::* *#*include?<c[!.]*[!h]>*", line);
}

/* What to do about it, or NULL. */
static const char *advice_for(const struct unit *unit, CXDiagnostic diagnostic, const char *message)
{
    if (looks_like_cxx(unit, diagnostic))
        return "if this is C++, give -x c++";
    if (strstr(message, "was not declared, defaults to 'int'"))
        return "-std=gnu89 allows that";
    if (!strstr(message, "file not found"))
        return NULL;
    return unit->invocation.has_libc
               ? "name its directory with -I DIR, or the compiler with --cc COMMAND"
               : "no C library is installed for this target; name its compiler with --cc COMMAND, "
                 "or its headers with --sysroot DIR or -I DIR";
}

static char *error_message(const struct unit *unit, CXDiagnostic diagnostic, const char *message)
{
    if (strstr(message, "null character ignored"))
        return g_strdup(NUL_BYTE_MESSAGE);
    g_autofree char *type = name_missing_type(unit, diagnostic);
    GString *text = g_string_new(*message ? message : "#error");
    if (type && !strstr(message, type))
        g_string_printf(text, "unknown type name or missing type at '%s'", type);
    const char *advice = advice_for(unit, diagnostic, message);
    if (type && header_for(type))
        g_string_append_printf(text, " (try #include <%s>)", header_for(type));
    else if (advice)
        g_string_append_printf(text, " (%s)", advice);
    return g_string_free(text, false);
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
        g_autofree char *file = locate(unit, location, &line, &column);
        g_autofree char *message = take_string(clang_getDiagnosticSpelling(note));
        if (line && !clang_Location_isFromMainFile(location) && !strstr(message, "to match this") &&
            !strstr(message, "in file included from")) {
            complain("%s:%u:%u: note: %s", file, line, column, message);
            shown++;
        }
    }
}

/* Returns whether later errors can still make sense. */
static bool print_error(const struct unit *unit, CXDiagnostic diagnostic, const char *message)
{
    const CXSourceLocation location = clang_getDiagnosticLocation(diagnostic);
    unsigned line = 0, column = 0;
    g_autofree char *file = locate(unit, location, &line, &column);
    const bool in_main = line && clang_Location_isFromMainFile(location);
    const struct word_list *calls = &unit->input->calls;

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
    return !in_main && !strstr(message, NUL_BYTE_MESSAGE);
}

bool check_diagnostics(const struct unit *unit)
{
    CXDiagnosticSet diagnostics = clang_getDiagnosticSetFromTU(unit->tree);
    const unsigned count = clang_getNumDiagnosticsInSet(diagnostics);
    unsigned errors = 0;
    for (unsigned i = 0; i < count && errors < ERRORS_SHOWN; i++) {
        CXDiagnostic diagnostic = clang_getDiagnosticInSet(diagnostics, i);
        g_autofree char *spelling = take_string(clang_getDiagnosticSpelling(diagnostic));
        g_autofree char *message = is_error(unit, diagnostic, spelling)
                                       ? error_message(unit, diagnostic, spelling)
                                       : gcc_departure(unit, diagnostic, spelling);
        if (!message)
            continue;
        errors++;
        if (!print_error(unit, diagnostic, message))
            break;
    }
    return errors == 0;
}

bool has_errors(const struct unit *unit)
{
    CXDiagnosticSet diagnostics = clang_getDiagnosticSetFromTU(unit->tree);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(diagnostics); i++)
        if (clang_getDiagnosticSeverity(clang_getDiagnosticInSet(diagnostics, i)) >=
            CXDiagnostic_Error)
            return true;
    return false;
}
