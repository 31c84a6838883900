/* For the programs that script tests run. */
#ifndef TESTS_SUPPORT_TOOL_H
#define TESTS_SUPPORT_TOOL_H

#include <ccstate/ccstate.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline void must(ccs_status status)
{
    if (status != CCS_OK) {
        fprintf(stderr, "%s\n", ccs_status_message(status));
        exit(EXIT_FAILURE);
    }
}

/* From argv[first] on: -t TRIPLE --compiler NAME FLAG..., as tests/support/abis.sh gives them. */
static inline ccs_target *target_from_arguments(int argc, char **argv, int first)
{
    must(argc >= first + 4 ? CCS_OK : CCS_ERR_INVALID);
    const ccs_target_options options = {
        .compiler = strcmp(argv[first + 3], "gcc") == 0 ? CCS_COMPILER_GCC : CCS_COMPILER_CLANG,
        .compiler_flags = (const char *const *)argv + first + 4,
        .compiler_flag_count = (size_t)(argc - first - 4)};
    ccs_target *target;
    must(ccs_target_new(argv[first + 1], &options, &target));
    return target;
}

#endif
