#include "pragmas.h"

#include "input/text.h"
#include "message.h"
#include "respell.h"

#include <string.h>

/* The text of a pragma that libclang does not know, from the word GCC on; or NULL. */
static char *unknown_gcc_pragma(const struct unit *unit, CXDiagnostic diagnostic, const char *name)
{
    g_autofree char *option = take_string(clang_getDiagnosticOption(diagnostic, NULL));
    if (strcmp(option, "-Wunknown-pragmas") != 0)
        return NULL;
    g_autofree char *line = line_at(unit, clang_getDiagnosticLocation(diagnostic));
    return count_word(line, "GCC") && count_word(line, name) ? g_strdup(strstr(line, "GCC")) : NULL;
}

char *list_target_pragmas(const struct unit *unit)
{
    GString *all = g_string_new(NULL);
    CXDiagnosticSet diagnostics = clang_getDiagnosticSetFromTU(unit->tree);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(diagnostics); i++) {
        g_autofree char *text =
            unknown_gcc_pragma(unit, clang_getDiagnosticInSet(diagnostics, i), "target");
        if (text && !strstr(all->str, text))
            g_string_append(all, text);
    }
    return g_string_free(all, false);
}

/* The first word in an #if or one of its kin that matches a pattern, for g_free; or NULL. */
static char *find_tested_word(const char *text, const char *patterns)
{
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(compiled("(?m)^[ \\t]*\\#[ \\t]*(?:el)?if(?:.*\\\\\\r?\\n)*.*"), text, 0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *line = g_match_info_fetch(match, 0);
        g_auto(GStrv) words = g_regex_split(compiled("\\W+"), line, 0);
        for (char **word = words; *word; word++)
            if (list_matches(patterns, *word))
                return g_strdup(*word);
    }
    return NULL;
}

/* It looks as far as the pragma may hold: to pop_options or to the next of its `kind`, which looks
 * on from there, and in the user's later files. */
static char *find_tested_macro(const struct unit *unit, CXSourceLocation pragma, const char *kind,
                               const char *patterns)
{
    CXFile file = NULL;
    const unsigned offset = expansion_offset(pragma, &file);
    unsigned index = 0;
    if (!g_ptr_array_find(unit->included, file, &index))
        return NULL;
    const char *start = file_text(unit, file) + offset, *end = strchr(start, '\n');
    while (end && strncmp(end, "pop_options", strlen("pop_options")) != 0 &&
           strncmp(end, kind, strlen(kind)) != 0)
        end = strpbrk(end + 1, "pG");
    g_autofree char *region = end ? g_strndup(start, (size_t)(end - start)) : g_strdup(start);
    char *macro = find_tested_word(region, patterns);
    while (!macro && (!end || strstr(region, "include")) && ++index < unit->included->len) {
        CXFile later = unit->included->pdata[index];
        if (!clang_Location_isInSystemHeader(clang_getLocationForOffset(unit->tree, later, 0)))
            macro = find_tested_word(file_text(unit, later), patterns);
    }
    return macro;
}

char *find_pragma_fault(const struct unit *unit, CXDiagnostic diagnostic, const char *message)
{
    if (strstr(message, "#pragma pack") &&
        (strstr(message, "extra tokens") || strstr(message, "no record matching") ||
         strstr(message, "is undefined")))
        return g_strdup_printf("%s, but GCC reads it otherwise", message);
    g_autofree char *optimize = unknown_gcc_pragma(unit, diagnostic, "optimize");
    if (optimize && list_matches("*pack-struct* *short-enums* *struct-return*", optimize))
        return g_strdup_printf("libclang cannot follow #pragma %s, which changes layouts or calls",
                               optimize);
    /* Before version 14, g++ has read every directive by the time it obeys either pragma. */
    g_autofree char *target = unknown_gcc_pragma(unit, diagnostic, "target");
    if ((!optimize && !target) ||
        (unit->invocation.is_cxx && compiler_version(&unit->invocation) < 14))
        return NULL;
    g_autofree char *macro = find_tested_macro(unit, clang_getDiagnosticLocation(diagnostic),
                                               target ? "GCC target" : "GCC optimize",
                                               target ? unit->invocation.dialect->feature_macros
                                                      : "__OPTIMIZE*__ __NO_INLINE__ __*_MATH*__");
    return macro ? g_strdup_printf("libclang cannot follow #pragma %s, which may change %s for a "
                                   "later #if",
                                   target ? target : optimize, macro)
                 : NULL;
}

/* In a second parse, each _Pragma is an error that quotes its operand. */
bool check_generated_pragmas(struct unit *unit)
{
    if (!unit_mentions(unit, "_Pragma") ||
        !unit_matches(unit, "(?<!pragma )\\b(?:pack\\s*\\(|options\\s+align|ms_struct\\s+on|"
                            "align\\s*=\\s*(?:packed|mac68k))"))
        return true;
    struct word_list flags = {0};
    word_list_add(&flags, "-fms-extensions");
    word_list_add(&flags, "-D_Pragma(text)=__pragma(GCC error \"#pragma \" text)");
    CXTranslationUnit tree = parse_variant(unit, &flags, 0);
    word_list_release(&flags);
    CXDiagnosticSet diagnostics = clang_getDiagnosticSetFromTU(tree);
    bool is_sound = true;
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(diagnostics) && is_sound; i++) {
        CXDiagnostic diagnostic = clang_getDiagnosticInSet(diagnostics, i);
        g_autofree char *pragma = take_string(clang_getDiagnosticSpelling(diagnostic));
        g_autofree char *respelt =
            g_str_has_prefix(pragma, "#pragma ") && !strstr(pragma, "diagnostic")
                ? respell_for_gcc(pragma, NULL)
                : NULL;
        is_sound = !respelt;
        unsigned line = 0;
        g_autofree char *file = locate(unit, clang_getDiagnosticLocation(diagnostic), &line, NULL);
        if (respelt)
            complain("%s:%u: a macro makes '%s', and GCC reads it otherwise than libclang (write "
                     "the pragma out)",
                     file, line, pragma);
    }
    clang_disposeTranslationUnit(tree);
    return is_sound;
}
