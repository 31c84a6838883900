#include "report.h"

#include <jansson.h>

/* JSON holds only UTF-8, whereas a command or a file name may be any bytes. */
static json_t *text_to_json(const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string(valid) : NULL;
}

static json_t *test_to_json(const struct test *test)
{
    return json_pack("{so ss so* ss*}", "name", text_to_json(test->name), "status",
                     verdict_names[test->verdict], "reason", text_to_json(test->reason), "kind",
                     test->finding_count ? test->findings->kind : NULL);
}

static json_t *tests_to_json(const struct test *tests, size_t count)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, test_to_json(&tests[i]));
    return array;
}

static json_t *group_to_json(const struct report *report, const struct group *group)
{
    const struct test *minimal = &group->minimal;
    json_t *cases = json_array(), *findings = json_array();
    for (size_t i = 0; i < group->members->len; i++)
        json_array_append_new(cases,
                              text_to_json(((const struct test *)group->members->pdata[i])->name));
    for (size_t i = 0; i < minimal->finding_count; i++) {
        const struct finding *finding = &minimal->findings[i];
        json_array_append_new(findings,
                              json_pack("{ss so ss ss}", "in", trial_names[finding->trial],
                                        "subject", text_to_json(finding->subject), "expected",
                                        finding->expected, "found", finding->found));
    }
    g_autofree char *command = reproducer(report, group);
    return json_pack("{ss ss so so* sb so so so}", "status", verdict_names[minimal->verdict],
                     "kind", failure_kind(minimal), "prototype", text_to_json(group->declaration),
                     "call", text_to_json(group->call), "crowded", minimal->prototype->crowded,
                     "findings", findings, "reproduce", text_to_json(command), "cases", cases);
}

void write_json_report(const struct report *report)
{
    json_t *summary = json_object(), *failures = json_array();
    for (enum verdict verdict = VERDICT_PASSED; verdict < VERDICT_COUNT; verdict++)
        json_object_set_new(summary, verdict_names[verdict],
                            json_integer((json_int_t)count_verdicts(report, verdict)));
    for (size_t i = 0; i < report->groups->len; i++)
        json_array_append_new(failures, group_to_json(report, report->groups->pdata[i]));
    json_t *root = allocated(json_pack(
        "{si ss ss so sI so so so so}", "schema", 1, "target", report->target->triple, "compiler",
        compiler_name(report->target->compiler), "cc", text_to_json(report->options->cc), "seed",
        (json_int_t)report->options->seed, "summary", summary, "failures", failures, "features",
        tests_to_json(report->refusals, report->refusal_count), "cases",
        tests_to_json(report->tests, report->count)));
    json_dumpf(root, stdout, JSON_INDENT(1));
    putchar('\n');
    json_decref(root);
}
