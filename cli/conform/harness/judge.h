/* Compares what the program wrote back with what the library says. */
#ifndef CLI_CONFORM_HARNESS_JUDGE_H
#define CLI_CONFORM_HARNESS_JUDGE_H

#include "trial.h"

/* In the order in which one disagreement can cause another. */
enum check {
    CHECK_NONE,
    CHECK_LAYOUT,
    CHECK_PLACE,
    CHECK_EXTENSION,
    CHECK_ADDRESS, /* the result's address is returned; an argument's is that of a copy */
    CHECK_STACK,
    CHECK_REGISTERS,
    CHECK_FINISH
};

enum { FINDING_TEXT = 96 };

struct finding {
    enum check check;
    enum trial_kind trial;
    size_t value; /* that is at fault, or SIZE_MAX */
    char subject[FINDING_TEXT];
    char expected[FINDING_TEXT];
    char found[FINDING_TEXT];
    char kind[FINDING_TEXT]; /* what like failures have in common */
};

/* The trial's first disagreement, which has CHECK_NONE if there is none. Values whose entry in
 * `excused` is set are not looked at. */
struct finding judge(const struct trial *trial, const bool *excused);

#endif
