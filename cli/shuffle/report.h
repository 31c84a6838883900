/* Prints a lowered shuffle on standard output. */
#ifndef CLI_SHUFFLE_REPORT_H
#define CLI_SHUFFLE_REPORT_H

#include <ccstate/aarch64_shuffle.h>

struct shuffle_report {
    const ccs_aarch64_shuffle_request *request;
    const ccs_aarch64_shuffle *shuffle;
    bool uses_sve;
};

/* Assembly, after a drawing in comments of where each lane goes. */
ccs_status print_shuffle_text(const struct shuffle_report *report);

/* One object on one line. */
ccs_status print_shuffle_json(const struct shuffle_report *report);

#endif
