/* A rule's sentence is about any value. One that starts with "It" gets this value for its subject.
 * One that places a value says where, and after ", and" what that means for later arguments. */
#include "reason.h"

#include "subject.h"
#include "targets/family.h"
#include "words.h"

#include <inttypes.h>
#include <string.h>

static unsigned find_circumstances(const struct placed_value *value)
{
    const struct placement *placement = value->placement;
    const ccs_value *placed = value->value;
    unsigned found = ccs_target_describe(placement->target)->hard_float ? 0 : UNDER_SOFT_FLOAT;
    found |= placement->call.summary.flags & CCS_VARIADIC ? IN_VARIADIC_CALL : 0;
    found |= value->is_result || placed->flags & CCS_IS_FIXED ? 0 : IS_UNNAMED;
    found |= ccs_type_describe(plain_type(value->type))->kind == CCS_VECTOR ? IS_VECTOR : 0;
    found |= placed->size > 16 ? IS_OVER_16_BYTES : 0;
    for (uint32_t i = 0; i < placed->piece_count; i++)
        if (placed->pieces[i].reg.reg_class != CCS_REG_NONE)
            found |= placed->pieces[i].reg.reg_class == CCS_REG_GENERAL ? IN_GENERAL_REGISTER
                                                                        : IN_FLOAT_REGISTER;
    return found;
}

/* NULL if there is nothing to say. */
static const char *sentence_of(const struct placed_value *value, const ccs_rule_info *rule)
{
    /* These only name the class of a value whose type and register already show it. */
    static const char *const obvious[] = {"integer", "float", "short-vector", "vector", NULL};
    const unsigned circumstances = find_circumstances(value);
    for (const struct rule_case *next = family_of(value->placement->target)->rule_cases;
         rule && next && next->rule; next++)
        if (g_str_equal(next->rule, rule->name) && !(next->circumstances & ~circumstances))
            return next->text;
    return rule && !g_strv_contains(obvious, rule->name) ? rule->text : NULL;
}

static char *with_subject(const char *sentence, const char *subject)
{
    return g_str_has_prefix(sentence, "It ") ? g_strconcat(subject, sentence + strlen("It"), NULL)
                                             : g_strdup(sentence);
}

static uint32_t count_registers(const ccs_value *value)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < value->piece_count; i++)
        count += value->pieces[i].reg.reg_class != CCS_REG_NONE;
    return count;
}

static char *tell_shortage(const struct placed_value *value, const char *place_sentence)
{
    const ccs_reason *reason = value->reason;
    const ccs_target *target = value->placement->target;
    const bool has_own_cause = strstr(place_sentence, ", so ");
    if (reason->found >= reason->needed || (!reason->found && has_own_cause))
        return g_strdup("");
    if (!reason->found)
        return g_strdup_printf("No %s register is left.",
                               reason->wanted == CCS_REG_GENERAL       ? "general"
                               : find_circumstances(value) & IS_VECTOR ? "vector"
                                                                       : "floating-point");
    g_autofree char *free = reason->found > G_N_ELEMENTS(reason->free)
                                ? g_strdup_printf("%" PRIu32, reason->found)
                                : join(register_name(target, reason->free[0]), " and ",
                                       register_name(target, reason->free[1]));
    return g_strdup_printf("It needs %" PRIu32 " registers, but only %s %s free.", reason->needed,
                           free, reason->found == 1 ? "is" : "are");
}

static char *tell_skipped(const struct placed_value *value)
{
    const ccs_reg free = value->reason->free[0], taken = value->value->pieces->reg;
    if (free.reg_class == CCS_REG_NONE || free.reg_class != taken.reg_class ||
        free.number == taken.number)
        return g_strdup("");
    return join(g_strdup("passing over"), " ", register_name(value->placement->target, free));
}

static char *tell_place(const struct placed_value *value, const char *sentence)
{
    const ccs_value *placed = value->value;
    g_autofree char *places = places_label(value);
    if (!placed->piece_count || strstr(sentence, places))
        return g_strdup(sentence);
    /* A sentence that itself sends the value by address is still about the value. */
    const bool is_of_address = placed->pass == CCS_PASS_INDIRECT && !strstr(sentence, "address");
    g_autofree char *own = with_subject(sentence, !is_of_address     ? "It"
                                                  : value->is_result ? "The address of its buffer"
                                                                     : "Its address");
    const char *sequel = strstr(own, ", and ");
    GString *text = g_string_new_len(own, sequel ? sequel - own : (gssize)strlen(own) - 1);
    if (placed->piece_count == 1 && count_registers(placed) && !strstr(sentence, "address"))
        g_string_replace(text, "registers", "register", 1);
    g_autofree char *skipped = tell_skipped(value);
    const bool leaves_address_unsaid = is_of_address && g_str_equal(own, sentence);
    g_string_append_printf(text, ": %s%s%s%s.", leaves_address_unsaid ? "its address in " : "",
                           places, *skipped ? ", " : "", skipped);
    /* With no register left, nothing changes for later arguments. */
    if (sequel && (value->reason->found || !value->reason->needed)) {
        sequel += strlen(", and ");
        g_string_append_printf(text, " %c%s", g_ascii_toupper(*sequel), sequel + 1);
    }
    return g_string_free(text, false);
}

static const char *new_clause(const ccs_rule_info *rule, GHashTable *cited)
{
    const bool is_new =
        rule && rule->clause && (!cited || g_hash_table_add(cited, (char *)rule->clause));
    return is_new ? rule->clause : "";
}

/* Names a document once: "[AAPCS64 B.3, C.2]". */
static char *cite(const char *first, const char *second)
{
    size_t shared = 0;
    for (size_t i = 0; first[i] && first[i] == second[i]; i++)
        if (first[i] == ' ' && (!shared || first[i - 1] == ','))
            shared = i + 1;
    g_autofree char *clauses = join(g_strdup(first), shared ? ", " : "; ",
                                    g_strdup(g_str_equal(first, second) ? "" : second + shared));
    return *clauses ? g_strdup_printf("[%s]", clauses) : g_strdup("");
}

char *reason_text(const struct placed_value *value, GHashTable *cited)
{
    const ccs_target *target = value->placement->target;
    const ccs_rule_info *class_rule = ccs_rule_describe(target, value->reason->class_rule);
    const ccs_rule_info *place_rule = ccs_rule_describe(target, value->reason->place_rule);
    const char *cut = sentence_of(value, class_rule), *place = sentence_of(value, place_rule);
    g_autofree char *subject = describe_subject(value->type);
    char *text = cut ? with_subject(cut, subject) : g_strdup("");
    if (place)
        text = join(join(text, " ", tell_shortage(value, place)), " ", tell_place(value, place));
    const char *first = new_clause(cut ? class_rule : NULL, cited);
    return join(text, " ", cite(first, new_clause(place_rule, cited)));
}
