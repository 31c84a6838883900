/* Outlines the text of one file, or of several together, and reports on it. */
#ifndef CLI_OUTLINE_JOB_H
#define CLI_OUTLINE_JOB_H

#include "outline/plan.h"
#include <stdio.h>

struct job {
    const struct settings *settings;
    GStringChunk *texts;
    GPtrArray *programs;
    struct plan plans[SET_COUNT];
    GPtrArray *outputs; /* a GString for each program */
};

struct job job_new(const struct settings *settings);
void job_release(struct job *job);

/* These two return false after a message. `file` must outlive the job. */
bool add_input(struct job *job, const char *file, const GString *text);
bool run_job(struct job *job);

/* Says on standard error why nothing could be done, or if `verbose` why not more. */
void explain_frozen(const struct job *job, bool verbose);

void print_summary(const struct job *job, FILE *stream);

#endif
