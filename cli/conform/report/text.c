#include "report.h"

#include "message.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { NAMES_SHOWN = 6 };

const char *const verdict_names[VERDICT_COUNT] = {[VERDICT_PASSED] = "passed",
                                                  [VERDICT_FAILED] = "failed",
                                                  [VERDICT_EXPECTED] = "expected",
                                                  [VERDICT_SKIPPED] = "skipped",
                                                  [VERDICT_CRASHED] = "crashed"};

const char *const trial_names[TRIAL_COUNT] = {"layout", "callee", "caller"};

size_t count_verdicts(const struct report *report, enum verdict verdict)
{
    size_t count = 0;
    for (size_t i = 0; i < report->count; i++)
        count += report->tests[i].verdict == verdict;
    return count;
}

char *reproducer(const struct report *report, const struct group *group)
{
    return g_strdup_printf("ccstate conform --seed %" PRIu64 " --first %zu --count 1%s",
                           report->options->seed, group->origin->number,
                           report->options->repeat->str);
}

/* Starts each line of the text with the margin, and ends the last. */
static void write_lines(const char *margin, const char *label, const char *text)
{
    printf("%s  %s", margin, label);
    for (; *text; text++)
        *text == '\n' ? printf("\n%s", margin) : putchar(*text);
    putchar('\n');
}

static void write_group(const struct report *report, const struct group *group, const char *margin)
{
    const struct test *minimal = &group->minimal;
    const bool colour = !*margin && wants_colour(stdout);
    printf("%s%s%s%s %s (", margin, colour ? "\033[1;31m" : "",
           minimal->finding_count ? "FAIL" : "CRASH", colour ? "\033[0m" : "",
           failure_kind(minimal));
    for (size_t i = 0; i < group->members->len && i < NAMES_SHOWN; i++)
        printf("%s%s", i ? " " : "", ((const struct test *)group->members->pdata[i])->name);
    if (group->members->len > NAMES_SHOWN)
        printf(" and %u more", group->members->len - NAMES_SHOWN);
    puts(")");
    write_lines(margin, "", group->declaration);
    if (group->call)
        write_lines(margin, "called as ", group->call);
    if (minimal->prototype->crowded)
        write_lines(margin, "", "with more live values than registers");
    for (size_t i = 0; i < minimal->finding_count; i++) {
        const struct finding *finding = &minimal->findings[i];
        printf("%s  %s: %s: expected %s, found %s\n", margin, trial_names[finding->trial],
               finding->subject, finding->expected, finding->found);
    }
    g_autofree char *command = reproducer(report, group);
    write_lines(margin, "reproduce: ", command);
}

static int by_reason(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static void write_reasons(const struct report *report, enum verdict verdict)
{
    g_autofree const char **reasons = g_new(const char *, report->count + 1);
    size_t count = 0;
    for (size_t i = 0; i < report->count; i++)
        if (report->tests[i].verdict == verdict)
            reasons[count++] = report->tests[i].reason;
    qsort(reasons, count, sizeof *reasons, by_reason);
    for (size_t first = 0, end = 1; first < count; end++) {
        if (end < count && strcmp(reasons[first], reasons[end]) == 0)
            continue;
        printf("%s %zu: %s\n", verdict_names[verdict], end - first, reasons[first]);
        first = end;
    }
}

static void write_summary(const struct report *report, const char *margin)
{
    printf("%s%s as %s: %zu of %zu passed, %zu failed, %zu failed as expected, %zu skipped, "
           "%zu crashed the compiler\n",
           margin, report->target->triple, compiler_name(report->target->compiler),
           count_verdicts(report, VERDICT_PASSED), report->count,
           count_verdicts(report, VERDICT_FAILED), count_verdicts(report, VERDICT_EXPECTED),
           count_verdicts(report, VERDICT_SKIPPED), count_verdicts(report, VERDICT_CRASHED));
}

void write_text_report(const struct report *report)
{
    for (size_t i = 0; i < report->groups->len; i++) {
        write_group(report, report->groups->pdata[i], "");
        putchar('\n');
    }
    for (size_t i = 0; i < report->refusal_count; i++)
        printf("%s%s%s",
               i ? " " : "skipped features that the compiler refuses: ", report->refusals[i].name,
               i + 1 == report->refusal_count ? "\n" : "");
    write_reasons(report, VERDICT_SKIPPED);
    write_reasons(report, VERDICT_EXPECTED);
    write_summary(report, "");
}

static void write_tap_text(const char *text)
{
    for (; *text; text++) {
        if (*text == '#' || *text == '\\')
            putchar('\\');
        putchar(*text == '\n' ? ' ' : *text);
    }
}

static void write_test_point(const struct test *test, size_t number, const char *lead)
{
    const bool bad = test->verdict == VERDICT_FAILED || test->verdict == VERDICT_EXPECTED;
    printf("%s %zu - %s", bad ? "not ok" : "ok", number, lead);
    write_tap_text(test->name);
    if (test->reason) {
        fputs(test->verdict == VERDICT_EXPECTED ? " # TODO " : " # SKIP ", stdout);
        write_tap_text(test->reason);
    }
    putchar('\n');
}

void write_tap_report(const struct report *report)
{
    printf("TAP version 13\n1..%zu\n", report->count + report->refusal_count);
    for (size_t i = 0; i < report->count; i++) {
        write_test_point(&report->tests[i], i + 1, "");
        for (size_t n = 0; n < report->groups->len; n++)
            if (((const struct group *)report->groups->pdata[n])->origin == &report->tests[i])
                write_group(report, report->groups->pdata[n], "# ");
    }
    for (size_t i = 0; i < report->refusal_count; i++)
        write_test_point(&report->refusals[i], report->count + i + 1, "feature ");
    write_summary(report, "# ");
}
