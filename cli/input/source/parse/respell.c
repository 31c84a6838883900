#include "respell.h"

#include "input/text.h"

#include <string.h>

/* GCC expands no macro in `pack`, so an identifier is a label. This prefix keeps it one. */
#define LABEL "ccstate_label_"

#define COMMENT_OR_SPLICE "/\\*(?s:.*?)\\*/|\\\\\\r?\\n"
#define GAP "(?>[ \\t]|" COMMENT_OR_SPLICE ")"
#define PRAGMA "(\\#" GAP "*pragma" GAP "+|_Pragma\\s*\\(\\s*L?\"[ \\t]*)"

/* The set of the identifiers that follow `push`. */
static GHashTable *list_pushed_labels(const struct unit *unit)
{
    GHashTable *labels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const GRegex *push =
        compiled("\\bpush(?:[\\s,\\d]|" COMMENT_OR_SPLICE ")*+(?:" LABEL ")?(\\w+)");
    for (unsigned i = 0; i < unit->included->len; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        g_regex_match(push, file_text(unit, unit->included->pdata[i]), 0, &match);
        for (; g_match_info_matches(match); g_match_info_next(match, NULL))
            g_hash_table_add(labels, g_match_info_fetch(match, 1));
    }
    return labels;
}

/* GCC takes (), (N), (push[, LABEL][, N]) in either order, and (pop[, LABEL]), which pops once if
 * nothing has that label. It passes over any other form, and over what follows the parenthesis. */
static void append_pack(GString *result, GHashTable *labels, const char *operands)
{
    g_auto(GStrv) words = g_strsplit(operands, ",", -1);
    const char *action = NULL, *label = NULL, *number = NULL;
    bool is_valid = true;
    for (size_t i = 0; words[i]; i++) {
        const char *word = g_strstrip(words[i]);
        if (i == 0 && list_matches("push pop", word))
            action = word;
        else if (g_ascii_isdigit(*word) && !number && (i == 0 || g_strcmp0(action, "push") == 0))
            number = word;
        else if (action && !label && *word && !g_ascii_isdigit(*word))
            label = word + (g_str_has_prefix(word, LABEL) ? strlen(LABEL) : 0);
        else
            is_valid &= !*word && i == 0 && !words[1];
    }
    if (label && strcmp(action, "pop") == 0 && labels && !g_hash_table_contains(labels, label))
        label = NULL;
    if (!is_valid)
        g_string_append(result, "ccstate_ignored");
    else
        g_string_append_printf(result, "pack(%s%s%s%s%s)", action ? action : "",
                               label ? "," LABEL : "", label ? label : "",
                               action && number ? "," : "", number ? number : "");
}

static char *replace_all(const char *text, const char *pattern, const char *replacement)
{
    char *result = g_regex_replace(compiled(pattern), text, -1, 0, replacement, 0, NULL);
    return result ? result : g_strdup(text);
}

static gboolean respell_pack(const GMatchInfo *match, GString *result, void *labels)
{
    g_autofree char *whole = g_match_info_fetch(match, 0);
    g_autofree char *start = g_match_info_fetch(match, 1);
    g_autofree char *written = g_match_info_fetch(match, 2);
    g_autofree char *operands = replace_all(written, COMMENT_OR_SPLICE, " ");
    g_autoptr(GString) text = g_string_new(NULL);
    append_pack(text, labels, operands);
    const char *old_text = whole + strlen(start);
    g_autofree char *plain = replace_all(old_text, GAP, "");
    if (strcmp(plain, text->str) == 0) {
        g_string_append(result, whole);
        return false;
    }
    g_string_append_printf(result, "%s%s", start, text->str);
    for (const char *line = old_text; (line = strchr(line, '\n')); line++)
        g_string_append(result, "\\\n");
    return false;
}

static const char pack_pattern[] =
    PRAGMA "pack" GAP "*\\(((?:[\\w,]|" GAP ")*)\\)(?:[^\\r\\n\"/*\\\\]|" COMMENT_OR_SPLICE ")*";

/* A text that holds none of the words of `clues` is not searched. */
static const struct {
    const char *clues;
    const char *pattern;
    const char *replacement;
} respellings[] = {
    /* Pragmas that GCC lacks. */
    {"ragma", PRAGMA "(?:options|align|ms_struct|clang" GAP "+attribute)\\b", "\\1ccstate_ignored"},
    /* libclang drops the forms of this attribute that it lacks. */
    {"isr interrupt",
     "(__attribute__[ \\t]*\\(\\((?:[\\w \\t]+,)*[ \\t]*)(?:__)?(?:isr|interrupt)(?:__)?\\b"
     "(?:[ \\t]*\\([ \\t]*\"[\\w=]*\"[ \\t]*\\))?",
     "\\1annotate(\"interrupt\")"},
    /* No pragma may silence the warnings that tell what libclang passes over. */
    {"\"-W",
     "\"-W(?:(?:unknown-|ignored-)?(?:attributes|pragmas)|implicit(?:-int)?|all|most|everything)"
     "(?=\\\\?\")",
     "\"-Wccstate"},
    /* The operands of __has_cpp_attribute, __has_builtin, and the macros that wrap them. */
    {"lang::", "((?i:ha(?:s|ve)\\w*attribute)\\w*\\s*\\(\\s*)(?:clang|_Clang)::", "\\1ccstate::"},
    {"gnu:: gnu__::", "\\b__has_(?:c_|cpp_)?attribute\\s*\\(\\s*(?:gnu|__gnu__)::",
     "__has_attribute("},
    {"gnu::", "((?i:ha(?:s|ve)_attribute)\\w*\\s*\\(\\s*)gnu::", "\\1"},
    {"builtin",
     "((?i:ha(?:s|ve)_?builtin)\\w*\\s*\\(\\s*)(?:__c11_atomic_\\w+|__builtin_(?:assume|debugtrap|"
     "bitreverse\\d+|rotate\\w+|readcyclecounter|elementwise_\\w+|reduce_\\w+|nontemporal_\\w+|"
     "unpredictable|align_up|align_down|is_aligned|dump_struct|mem\\w+_inline|isfpclass))\\b",
     "\\1ccstate_lacked"},
    {"builtin",
     "((?i:ha(?:s|ve)_?builtin)\\w*\\s*\\(\\s*)(?:__builtin_(?:shuffle|has_attribute|apply\\w*|"
     "va_arg_pack\\w*|speculation_safe_value|\\w+_overflow_p|stack_save)|mem(?:cpy|move|set|cmp))"
     "\\b",
     "\\1__builtin_expect"},
};

static bool has_clue(const char *text, const char *list)
{
    g_auto(GStrv) clues = split_list(list);
    for (char **clue = clues; *clue; clue++)
        if (strstr(text, *clue))
            return true;
    return false;
}

char *respell_for_gcc(const char *text, GHashTable *labels)
{
    g_autofree char *result = NULL;
    if (strstr(text, "ragma"))
        result = g_regex_replace_eval(compiled(pack_pattern), text, -1, 0, 0, respell_pack, labels,
                                      NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(respellings); i++) {
        if (!has_clue(text, respellings[i].clues))
            continue;
        g_autofree char *before = g_steal_pointer(&result);
        result =
            replace_all(before ? before : text, respellings[i].pattern, respellings[i].replacement);
    }
    return result && strcmp(result, text) != 0 ? g_steal_pointer(&result) : NULL;
}

bool respell_files_for_gcc(struct unit *unit)
{
    g_autoptr(GHashTable) labels = list_pushed_labels(unit);
    bool changed = false;
    for (unsigned i = 0; i < unit->included->len; i++) {
        g_autofree char *path = take_string(clang_getFileName(unit->included->pdata[i]));
        if (g_str_has_prefix(path, CLANG_RESOURCE_DIR) || strcmp(path, MAIN_FILE) == 0)
            continue;
        char *text = respell_for_gcc(file_text(unit, unit->included->pdata[i]), labels);
        if (text)
            add_memory_file(&unit->invocation, path, text);
        changed |= text != NULL;
    }
    return changed;
}
