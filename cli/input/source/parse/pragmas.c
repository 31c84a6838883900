#include "pragmas.h"

#include "input/text.h"

#include <string.h>

/* GCC expands no macro in `pack`, so an identifier is a label. This prefix keeps it one. */
#define LABEL "ccstate_label_"

static const char *const pattern =
    "(?<start>\\#[ \\t]*pragma[ \\t]+|_Pragma\\s*\\([ \\t]*\")"
    "(?:pack[ \\t]*\\((?<operands>[\\w \\t,]*)\\)(?<rest>[^\\r\\n\"/*\\\\]*)"
    "|(?<unknown>options|align|ms_struct|clang[ \\t]+attribute)\\b)"
    "|(?<attribute>__attribute__[ \\t]*\\(\\((?:[\\w \\t]+,)*[ "
    "\\t]*)(?:__)?(?:isr|interrupt)(?:__)?"
    "\\b(?:[ \\t]*\\([ \\t]*\"[\\w=]*\"[ \\t]*\\))?";

/* GCC takes (), (N), (push[, LABEL][, N]) in either order, and (pop[, LABEL]). It passes over any
 * other form, and over what follows the parenthesis. */
static void append_pack(GString *result, const char *operands)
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
            label = word;
        else
            is_valid &= !*word && i == 0 && !words[1];
    }
    if (!is_valid)
        g_string_append(result, "ccstate_ignored");
    else if (!action)
        g_string_append_printf(result, "pack(%s)", number ? number : "");
    else
        g_string_append_printf(result, "pack(%s%s%s%s%s%s)", action, label ? "," : "",
                               label && !g_str_has_prefix(label, LABEL) ? LABEL : "",
                               label ? label : "", number ? "," : "", number ? number : "");
}

static char *without_blanks(const char *text)
{
    char *copy = g_strdup(text), *end = copy;
    for (; *text; text++)
        if (!g_ascii_isspace(*text))
            *end++ = *text;
    *end = '\0';
    return copy;
}

static gboolean respell_match(const GMatchInfo *match, GString *result, void *unused)
{
    (void)unused;
    g_autofree char *whole = g_match_info_fetch(match, 0);
    g_autofree char *start = g_match_info_fetch_named(match, "start");
    g_autofree char *operands = g_match_info_fetch_named(match, "operands");
    g_autofree char *unknown = g_match_info_fetch_named(match, "unknown");
    g_autofree char *attribute = g_match_info_fetch_named(match, "attribute");
    g_autoptr(GString) text = g_string_new(start);
    if (attribute && *attribute) /* libclang drops the spellings that it lacks */
        g_string_printf(text, "%sannotate(\"interrupt\")", attribute);
    else if (unknown && *unknown)
        g_string_append(text, "ccstate_ignored");
    else
        append_pack(text, operands);
    g_autofree char *before = without_blanks(whole);
    g_autofree char *after = without_blanks(text->str);
    g_string_append(result, strcmp(before, after) == 0 ? whole : text->str);
    return false;
}

char *respell_for_gcc(const char *text)
{
    if (!strstr(text, "ragma") && !strstr(text, "isr") && !strstr(text, "interrupt"))
        return NULL;
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autofree char *result =
        g_regex_replace_eval(regex, text, -1, 0, 0, respell_match, NULL, NULL);
    return result && strcmp(result, text) != 0 ? g_steal_pointer(&result) : NULL;
}

bool respell_files_for_gcc(struct unit *unit)
{
    bool changed = false;
    for (unsigned i = 0; i < unit->included->len; i++) {
        g_autofree char *path = take_string(clang_getFileName(unit->included->pdata[i]));
        if (g_str_has_prefix(path, CLANG_RESOURCE_DIR) || strcmp(path, MAIN_FILE) == 0)
            continue;
        char *text = respell_for_gcc(file_text(unit, unit->included->pdata[i]));
        if (text)
            add_memory_file(&unit->invocation, path, text);
        changed |= text != NULL;
    }
    return changed;
}
