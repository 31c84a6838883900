/* The outcome of a run, as text, TAP or JSON. */
#ifndef CLI_CONFORM_REPORT_REPORT_H
#define CLI_CONFORM_REPORT_REPORT_H

#include "conform/options.h"
#include "conform/shrink/shrink.h"

struct report {
    const struct options *options;
    const ccs_target_info *target;
    const struct test *tests;
    size_t count;
    const struct test *refusals; /* of features, each named after its own */
    size_t refusal_count;
    const GPtrArray *groups;
};

extern const char *const verdict_names[VERDICT_COUNT];
extern const char *const trial_names[TRIAL_COUNT];

size_t count_verdicts(const struct report *report, enum verdict verdict);

/* The command that runs the group's case alone. The caller frees it. */
char *reproducer(const struct report *report, const struct group *group);

void write_text_report(const struct report *report);
void write_tap_report(const struct report *report);
void write_json_report(const struct report *report);

#endif
