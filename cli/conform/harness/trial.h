/* The scripts that put one case to the test, and what the program wrote back. */
#ifndef CLI_CONFORM_HARNESS_TRIAL_H
#define CLI_CONFORM_HARNESS_TRIAL_H

#include "plan.h"

#include <glib.h>

enum trial_kind {
    TRIAL_LAYOUT,
    TRIAL_CALLEE, /* the script calls compiled code */
    TRIAL_CALLER, /* compiled code calls the script */
    TRIAL_COUNT
};

/* The second round inverts the values of the first, so that every bit is seen both ways. */
enum { ROUNDS = 2 };

/* Each offset is in the transcript. */
struct round {
    uint8_t *values;  /* laid out as the plan's slots are */
    size_t entry;     /* the places as compiled code was entered, */
    size_t call;      /* as the arguments were handed over, */
    size_t back;      /* as the result was, */
    size_t exit;      /* and as compiled code finished */
    size_t addressed; /* the values that went by address, laid out as the slots are */
    size_t stored;    /* what compiled code stored, likewise */
    size_t originals; /* what a compiled caller passed, as it was after the call */
};

struct trial {
    enum trial_kind kind;
    const struct plan *plan;
    GByteArray *script; /* the caller frees it */
    struct round rounds[ROUNDS];
    uint8_t *transcript;
    size_t transcript_size;
    size_t received;    /* less than that if the program died */
    const char *ending; /* how it did */
    bool timed_out;
};

/* How many functions and objects the cases so far have in the program's tables. */
struct table_index {
    uint32_t function;
    uint32_t object;
};

/* Makes the case's trials in the arena, and moves `index` on to the next case. */
void make_trials(struct arena *arena, const struct plan *plan, struct table_index *index,
                 struct trial trials[TRIAL_COUNT]);

/* A trial of the harness and the runner, which needs no case. */
void make_idle_trial(struct arena *arena, const struct machine *machine, struct trial *trial);
bool idle_trial_passed(const struct trial *trial);

#endif
