#include "targets/options/host.h"

const struct host ccs__x86_64_host = {
#if (defined(__x86_64__) || defined(_M_X64)) && !defined(__ILP32__) && !defined(__arm64ec__) &&    \
    !defined(_M_ARM64EC)
    .architecture = "x86_64",
#if defined(__AVX512F__)
    .flags[0] = "-mavx512f",
#elif defined(__AVX__)
    .flags[0] = "-mavx",
#endif
#ifdef __CET__
    .flags[1] = __CET__ == 1   ? "-fcf-protection=branch"
                : __CET__ == 2 ? "-fcf-protection=return"
                               : "-fcf-protection=full",
#endif
#else
    0
#endif
};
