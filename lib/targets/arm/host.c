#include "targets/options/host.h"

const struct host ccs__arm_host = {
#ifdef __ARM_EABI__
#if __ARM_ARCH_PROFILE == 'M' && __ARM_ARCH_ISA_THUMB == 1
    .architecture = HOST_ENDIAN("thumbv6m", "thumbebv6m"),
#elif __ARM_ARCH_PROFILE == 'M'
    .architecture = HOST_ENDIAN("thumbv7em", "thumbebv7em"),
#elif __ARM_ARCH >= 7
    .architecture = HOST_ENDIAN("armv7a", "armebv7a"),
#elif __ARM_ARCH == 6
    .architecture = HOST_ENDIAN("armv6", "armebv6"),
#elif __ARM_ARCH == 5
    .architecture = HOST_ENDIAN("armv5te", "armebv5te"),
#else
    .architecture = HOST_ENDIAN("armv4t", "armebv4t"),
#endif
#if defined(__ARM_PCS_VFP)
    .flags[0] = "-mfloat-abi=hard",
#elif defined(__ARM_FP)
    .flags[0] = "-mfloat-abi=softfp",
#else
    .flags[0] = "-mfloat-abi=soft",
#endif
#if defined(__ARM_NEON)
    .flags[1] = "-mfpu=neon",
#elif defined(__ARM_FP)
    .flags[1] = __ARM_FP & 8 ? "-mfpu=vfpv3-d16" : "-mfpu=vfpv3xd",
#endif
#else
    0
#endif
};
