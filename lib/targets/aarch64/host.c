#include "targets/options/host.h"

const struct host ccs__aarch64_host = {
#if defined(__arm64e__)
    .architecture = "arm64e",
#elif (defined(__aarch64__) || defined(_M_ARM64)) && !defined(__ILP32__) && !defined(__arm64ec__)
    .architecture = HOST_ENDIAN("aarch64", "aarch64_be"),
#else
    0
#endif
};
