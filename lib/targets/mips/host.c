#include "targets/options/host.h"

const struct host ccs__mips_host = {
#if defined(__mips__) && defined(_MIPS_SIM)
#if defined(__mips_isa_rev) && __mips_isa_rev >= 6
    .architecture = HOST_ENDIAN("mips64r6el", "mips64r6"),
#else
    .architecture = HOST_ENDIAN("mips64el", "mips64"),
#endif
    .flags[0] = _MIPS_SIM == 1   ? "-mabi=32"
                : _MIPS_SIM == 2 ? "-mabi=n32"
                : _MIPS_SIM == 3 ? "-mabi=64"
                                 : "-mabi=o64",
#ifdef __mips_soft_float
    .flags[1] = "-msoft-float",
#else
    .flags[1] = "-mhard-float",
#if defined(__mips_single_float)
    .flags[2] = "-msingle-float",
#elif __mips_fpr == 64
    .flags[2] = "-mfp64",
#elif __mips_fpr == 32
    .flags[2] = "-mfp32",
#endif
#endif
#else
    0
#endif
};
