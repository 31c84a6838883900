/* The triple and the flags that the library was compiled with, from predefined macros. */
#include "targets/options/host.h"

#include "base/compiler.h"
#include "base/memory.h"
#include "targets/families.h"

#include <ccstate/target.h>

#include <limits.h>
#include <stdio.h>
#include <stdlib.h> /* for __GLIBC__ */

#ifdef __ARM_EABI__
#define HOST_ABI "eabi"
#define HOST_ENVIRONMENT "-eabi"
#else
#define HOST_ABI ""
#define HOST_ENVIRONMENT ""
#endif

#if defined(__APPLE__)
#define HOST_SYSTEM "-apple-darwin"
#elif defined(__MINGW32__)
#define HOST_SYSTEM "-windows-gnu"
#elif defined(_WIN32)
#define HOST_SYSTEM "-windows-msvc"
#elif defined(__ANDROID__)
#define HOST_SYSTEM "-linux-android" HOST_ABI
#elif defined(__OHOS__)
#define HOST_SYSTEM "-linux-ohos"
#elif defined(__linux__) && defined(__GLIBC__)
#define HOST_SYSTEM "-linux-gnu" HOST_ABI
#elif defined(__linux__)
#define HOST_SYSTEM "-linux-musl" HOST_ABI
#elif defined(__FreeBSD__)
#define HOST_SYSTEM "-freebsd" HOST_ENVIRONMENT
#elif defined(__NetBSD__)
#define HOST_SYSTEM "-netbsd" HOST_ENVIRONMENT
#elif defined(__OpenBSD__)
#define HOST_SYSTEM "-openbsd" HOST_ENVIRONMENT
#elif defined(__DragonFly__)
#define HOST_SYSTEM "-dragonfly"
#elif defined(__Fuchsia__)
#define HOST_SYSTEM "-fuchsia"
#elif defined(__ELF__) && !defined(__unix__)
#define HOST_SYSTEM "-none" HOST_ENVIRONMENT
#else
#define HOST_SYSTEM "" /* which makes no triple */
#endif

#define DECLARE(name) extern const struct host ccs__##name##_host;
CCS_FAMILIES(DECLARE)

enum host_enum { HOST_ENUMERATOR };

static const char *const common_flags[] = {
#if defined(__ARM_FEATURE_BTI_DEFAULT) && defined(__ARM_FEATURE_PAC_DEFAULT)
    "-mbranch-protection=bti+pac-ret",
#elif defined(__ARM_FEATURE_BTI_DEFAULT)
    "-mbranch-protection=bti",
#elif defined(__ARM_FEATURE_PAC_DEFAULT)
    "-mbranch-protection=pac-ret",
#endif
    sizeof(enum host_enum) < sizeof(int) ? "-fshort-enums" : "-fno-short-enums",
    CHAR_MIN < 0 ? "-fsigned-char" : "-funsigned-char",
};

static const struct host *find_host(void)
{
#define ADDRESS(name) &ccs__##name##_host,
    static const struct host *const hosts[] = {CCS_FAMILIES(ADDRESS)};
    for (size_t i = 0; i < COUNT_OF(hosts); i++)
        if (hosts[i]->architecture)
            return hosts[i];
    return NULL;
}

ccs_status ccs_target_new_host(const ccs_target_options *options, ccs_target **target)
{
    ccs_target_options chosen = options ? *options : (ccs_target_options){0};
    const size_t own_count = chosen.compiler_flag_count;
    ccs_allocator allocator;
    if (!target)
        return CCS_ERR_INVALID;
    *target = NULL;
    if ((own_count && !chosen.compiler_flags) || own_count > SIZE_MAX / 2 ||
        ccs__allocator_init(&allocator, chosen.allocator) != CCS_OK)
        return CCS_ERR_INVALID;
    const struct host *host = find_host();
    if (!host)
        return CCS_ERR_UNMODELLED_ABI;
    const size_t room = HOST_FLAG_LIMIT + COUNT_OF(common_flags) + own_count;
    const char **flags = ccs__allocate(&allocator, room, sizeof *flags);
    if (!flags)
        return CCS_ERR_NO_MEMORY;
    size_t count = 0;
    for (size_t i = 0; i < HOST_FLAG_LIMIT; i++)
        if (host->flags[i])
            flags[count++] = host->flags[i];
    for (size_t i = 0; i < COUNT_OF(common_flags); i++)
        flags[count++] = common_flags[i];
    for (size_t i = 0; i < own_count; i++)
        flags[count++] = chosen.compiler_flags[i];
    chosen.compiler_flags = flags;
    chosen.compiler_flag_count = count;

    char triple[48];
    snprintf(triple, sizeof triple, "%s%s", host->architecture, HOST_SYSTEM);
    const ccs_status status = ccs_target_new(triple, &chosen, target);
    ccs__release(&allocator, flags, room, sizeof *flags);
    return status == CCS_ERR_UNKNOWN_TRIPLE ? CCS_ERR_UNMODELLED_ABI : status;
}
