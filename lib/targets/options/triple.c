/* Takes a triple apart. Its architecture and ABI are for a family to judge. */
#include "targets/options/triple.h"

#include "base/compiler.h"

enum { TRIPLE_WORD_LIMIT = 5 };

static const struct system {
    const char *spellings;
    const char *name;
    ccs_platform platform;
} systems[] = {
    {"linux uclinux", "linux", CCS_PLATFORM_LINUX},
    {"darwin macos macosx ios tvos watchos xros visionos driverkit", "apple-darwin",
     CCS_PLATFORM_APPLE},
    {"windows win", "windows", CCS_PLATFORM_WINDOWS},
    {"freebsd", "unknown-freebsd", CCS_PLATFORM_BSD},
    {"netbsd", "unknown-netbsd", CCS_PLATFORM_BSD},
    {"openbsd", "unknown-openbsd", CCS_PLATFORM_BSD},
};

static const char *const libcs[] = {"gnu", "musl", "uclibc", "android", "msvc", ""};
static const char *const abis[] = {"", "eabi", "eabihf", "abi64", "abin32", "elf", "sf"};

bool ccs__matches(const char *patterns, const char *word)
{
    while (*patterns) {
        const size_t length = strcspn(patterns, " ");
        const bool is_prefix = patterns[length - 1] == '*';
        if (strncmp(word, patterns, length - is_prefix) == 0 && (is_prefix || !word[length]))
            return true;
        patterns += length + (patterns[length] == ' ');
    }
    return false;
}

static void drop_version(char *word)
{
    size_t length = strlen(word);
    while (length && strchr("0123456789.", word[length - 1]))
        word[--length] = '\0';
}

static bool take_system(struct triple *triple, const char *word)
{
    char bare[TRIPLE_WORD_SIZE];
    memcpy(bare, word, sizeof bare);
    drop_version(bare);
    for (size_t i = 0; i < COUNT_OF(systems); i++) {
        if (ccs__matches(systems[i].spellings, bare)) {
            triple->system = systems[i].name;
            triple->platform = systems[i].platform;
            return true;
        }
    }
    return false;
}

static bool take_environment(struct triple *triple, char *word)
{
    if (triple->platform == CCS_PLATFORM_APPLE)
        return ccs__matches("simulator sim macabi", word);
    if (ccs__matches("android* msvc*", word))
        drop_version(word);
    for (size_t i = 0; i < COUNT_OF(libcs); i++) {
        const char *abi = after_prefix(word, libcs[i]);
        /* Buildroot and OpenWrt write "uclibcgnueabi" and "muslgnueabi", and Yocto "gnun32". */
        if (abi && ccs__matches("uclibcgnueabi* muslgnueabi*", word))
            abi += strlen("gnu");
        if (abi && same_text(abi, "n32"))
            abi = "abin32";
        for (size_t j = 0; abi && j < COUNT_OF(abis); j++) {
            if (same_text(abi, abis[j])) {
                triple->libc = libcs[i];
                triple->abi = abis[j];
                return true;
            }
        }
    }
    return false;
}

static size_t split_words(const char *text, char words[TRIPLE_WORD_LIMIT][TRIPLE_WORD_SIZE])
{
    for (size_t count = 0; count < TRIPLE_WORD_LIMIT;) {
        const size_t length = strcspn(text, "-");
        if (!length || length >= TRIPLE_WORD_SIZE)
            break;
        memcpy(words[count++], text, length);
        if (!text[length])
            return count;
        text += length + 1;
    }
    return 0;
}

static ccs_status match_libc_to_system(struct triple *triple)
{
    const bool is_android = same_text(triple->libc, "android");
    const bool is_msvc = same_text(triple->libc, "msvc");
    if (triple->platform == CCS_PLATFORM_WINDOWS) {
        if (same_text(triple->libc, "gnu"))
            return CCS_ERR_UNMODELLED_ABI;
        const bool is_known = (is_msvc || !*triple->libc) && !*triple->abi;
        triple->libc = "msvc";
        return is_known ? CCS_OK : CCS_ERR_UNKNOWN_TRIPLE;
    }
    if (triple->platform == CCS_PLATFORM_LINUX) {
        if (is_android)
            triple->platform = CCS_PLATFORM_ANDROID;
        if (!*triple->libc)
            triple->libc = "gnu";
        return is_msvc || same_text(triple->abi, "elf") ? CCS_ERR_UNKNOWN_TRIPLE : CCS_OK;
    }
    const bool may_have_libc =
        triple->platform == CCS_PLATFORM_BSD && same_text(triple->libc, "gnu");
    return *triple->libc && !may_have_libc ? CCS_ERR_UNKNOWN_TRIPLE : CCS_OK;
}

ccs_status ccs__parse_triple(const char *text, struct triple *triple)
{
    char words[TRIPLE_WORD_LIMIT][TRIPLE_WORD_SIZE] = {{0}};
    const size_t count = split_words(text, words);
    if (count < 2)
        return CCS_ERR_UNKNOWN_TRIPLE;
    *triple = (struct triple){.system = "none", .libc = "", .abi = ""};
    memcpy(triple->architecture, words[0], TRIPLE_WORD_SIZE);
    if (ccs__matches("mingw* cygwin gnullvm gnu_ilp32 ilp32 softfloat", words[count - 1]))
        return CCS_ERR_UNMODELLED_ABI;

    /* ARCHITECTURE[-VENDOR][-SYSTEM][-ENVIRONMENT], where a vendor may have any name. */
    size_t next = 1;
    bool has_system = take_system(triple, words[next]);
    if (!has_system && count > 2)
        has_system = take_system(triple, words[++next]);
    if (!has_system)
        has_system =
            same_text(words[next], "none") || (count == 4 && same_text(words[next], "unknown"));
    next += has_system;
    if (next < count && take_environment(triple, words[next]))
        next++;
    return next == count ? match_libc_to_system(triple) : CCS_ERR_UNKNOWN_TRIPLE;
}

void ccs__name_target(ccs_target *target, const struct triple *triple, const char *architecture,
                      const char *abi)
{
    const bool has_environment = *triple->libc || *abi;
    const char *const words[] = {architecture, "-", triple->system, has_environment ? "-" : "",
                                 triple->libc, abi};
    char *end = target->triple;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        const size_t length = strlen(words[i]);
        memcpy(end, words[i], length + 1);
        end += length;
    }
    target->info.triple = target->triple;
}
