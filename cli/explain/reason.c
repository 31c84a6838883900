#include "reason.h"

#include "words.h"

#include <string.h>

/* These only name the class of a scalar, which its type and its register already show. */
static bool says_nothing(const ccs_rule_info *rule)
{
    static const char *const names[] = {"integer", "float", "short-vector", NULL};
    return rule && g_strv_contains(names, rule->name);
}

/* A rule that places a value says where first, and after ", and" what follows from that. */
static size_t end_of_place(const char *sentence)
{
    const char *consequence = strstr(sentence, ", and ");
    return consequence ? (size_t)(consequence - sentence) : strlen(sentence) - 1;
}

char *reason_text(const struct placed_value *value)
{
    const ccs_target *target = value->placement->target;
    ccs_reason reason = *value->reason;
    if (reason.place_rule && says_nothing(ccs_rule_describe(target, reason.class_rule)))
        reason.class_rule = 0;
    size_t length = 0;
    ccs_reason_text(target, &reason, NULL, 0, &length);
    char *text = g_malloc0(length + 1);
    ccs_reason_text(target, &reason, text, length + 1, &length);

    const ccs_rule_info *last =
        ccs_rule_describe(target, reason.place_rule ? reason.place_rule : reason.class_rule);
    const char *sentence = last && value->value->piece_count ? strstr(text, last->text) : NULL;
    if (!sentence)
        return text;
    const char *rest = sentence + end_of_place(last->text);
    g_autofree char *places = places_label(value);
    char *named = g_strdup_printf("%.*s (%s)%s", (int)(rest - text), text, places, rest);
    g_free(text);
    return named;
}
