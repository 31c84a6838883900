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
    {"darwin macos macosx ios tvos watchos xros visionos driverkit maccatalyst", "apple-darwin",
     CCS_PLATFORM_APPLE},
    {"windows win mingw", "windows", CCS_PLATFORM_WINDOWS},
    {"freebsd", "unknown-freebsd", CCS_PLATFORM_BSD},
    {"netbsd netbsdelf", "unknown-netbsd", CCS_PLATFORM_BSD},
    {"openbsd", "unknown-openbsd", CCS_PLATFORM_BSD},
    {"dragonfly", "unknown-dragonfly", CCS_PLATFORM_BSD},
    {"fuchsia", "unknown-fuchsia", CCS_PLATFORM_FUCHSIA},
    {"rtems", "rtems", CCS_PLATFORM_BARE},
    {"freestanding nuttx espidf", "none", CCS_PLATFORM_BARE},
};

static const char *const libcs[] = {"gnu", "musl", "uclibc", "android", "ohos", "msvc", ""};
static const char *const abis[] = {"", "eabi", "eabihf", "abi64", "abin32", "elf", "sf"};

static const char unmodelled_architectures[] =
    "i386 i486 i586 i686 x86 powerpc* ppc* s390* loongarch* sparc* wasm* alpha* arc arceb avr bpf*"
    " csky hexagon hppa* ia64 lanai m68k microblaze* msp430 nios2 nvptx* amdgcn or1k sh sh2* sh3*"
    " sh4* spirv* ve xcore xtensa*";

/* Systems and environments. */
static const char unmodelled_words[] =
    "aix* cygwin cygnus gnu_ilp32 gnux32 haiku hermit hurd illumos ilp32 itanium liteos muslx32"
    " nto* pauthtest qnx* redox softfloat solaris* symbianelf uefi vxworks* wince";

bool ccs__matches(const char *patterns, const char *word)
{
    for (const char *next = patterns;; next++) {
        const char *rest = word;
        for (; *rest && *rest == *next && *next != ' '; next++)
            rest++;
        if (*next == '*' || (!*rest && rest != word && (!*next || *next == ' ')))
            return true;
        next = strchr(next, ' ');
        if (!next)
            return false;
    }
}

const char *ccs__take_word(const char *text, char word[TRIPLE_WORD_SIZE])
{
    const size_t length = strcspn(text, "+");
    if (length >= TRIPLE_WORD_SIZE)
        return NULL;
    memcpy(word, text, length);
    word[length] = '\0';
    return text + length;
}

/* As in "macos14.1", and Zig's "linux.5.10...6.1" and "windows.win10". */
static void drop_version(char *word)
{
    size_t length = strcspn(word, ".");
    while (length && word[length - 1] >= '0' && word[length - 1] <= '9')
        length--;
    word[length] = '\0';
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
            triple->libc = same_text(bare, "mingw") ? "gnu" : "";
            return true;
        }
    }
    return false;
}

static bool take_environment(struct triple *triple, char *word)
{
    if (same_text(word, "none"))
        return true;
    if (triple->platform == CCS_PLATFORM_APPLE)
        return ccs__matches("simulator sim macabi", word);
    if (triple->platform == CCS_PLATFORM_WINDOWS && same_text(word, "gnullvm")) {
        triple->libc = "gnu";
        triple->compiler = CCS_COMPILER_CLANG;
        return true;
    }
    if (ccs__matches("android* msvc*", word))
        drop_version(word);
    word[strcspn(word, ".")] = '\0';
    for (size_t i = 0; i < COUNT_OF(libcs); i++) {
        const char *abi = after_prefix(word, libcs[i]);
        /* Buildroot and OpenWrt write "uclibcgnueabi" and "muslgnueabi", and Yocto "gnun32". */
        if (abi && ccs__matches("uclibcgnueabi* muslgnueabi*", word))
            abi += strlen("gnu");
        if (abi && same_text(abi, "n32"))
            abi = "abin32";
        for (size_t j = 0; abi && *word && j < COUNT_OF(abis); j++) {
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

static bool match_libc_to_system(struct triple *triple)
{
    const char *libc = triple->libc;
    if (triple->platform == CCS_PLATFORM_WINDOWS) {
        triple->libc = *libc ? libc : "msvc";
        return ccs__matches("msvc gnu", triple->libc) && !*triple->abi;
    }
    if (triple->platform == CCS_PLATFORM_LINUX) {
        triple->libc = *libc ? libc : "gnu";
        if (same_text(libc, "android"))
            triple->platform = CCS_PLATFORM_ANDROID;
        if (same_text(libc, "ohos"))
            triple->platform = CCS_PLATFORM_OPENHARMONY;
        return !same_text(libc, "msvc") && !same_text(triple->abi, "elf");
    }
    return !*libc || (triple->platform == CCS_PLATFORM_BSD && same_text(libc, "gnu"));
}

static ccs_compiler own_compiler(const struct triple *triple)
{
    const bool is_mingw =
        triple->platform == CCS_PLATFORM_WINDOWS && same_text(triple->libc, "gnu");
    return triple->platform == CCS_PLATFORM_LINUX || triple->platform == CCS_PLATFORM_BARE ||
                   is_mingw
               ? CCS_COMPILER_GCC
               : CCS_COMPILER_CLANG;
}

ccs_status ccs__parse_triple(const char *text, struct triple *triple)
{
    char words[TRIPLE_WORD_LIMIT][TRIPLE_WORD_SIZE] = {{0}};
    const size_t count = split_words(text, words);
    for (size_t i = 0; i < count; i++)
        if (ccs__matches(i ? unmodelled_words : unmodelled_architectures, words[i]))
            return CCS_ERR_UNMODELLED_ABI;
    if (count < 2)
        return CCS_ERR_UNKNOWN_TRIPLE;
    *triple = (struct triple){.system = "none", .libc = "", .abi = ""};
    memcpy(triple->architecture, words[0], TRIPLE_WORD_SIZE);

    /* ARCHITECTURE[-VENDOR][-SYSTEM][-ENVIRONMENT], where a vendor may have any name. */
    size_t next = 1;
    bool has_system = take_system(triple, words[next]);
    if (!has_system && count > 2) {
        memcpy(triple->vendor, words[next], TRIPLE_WORD_SIZE);
        has_system = take_system(triple, words[++next]);
    }
    if (!has_system)
        has_system =
            same_text(words[next], "none") || (count == 4 && same_text(words[next], "unknown"));
    next += has_system;
    if (next < count && take_environment(triple, words[next]))
        next++;
    if (next != count || !match_libc_to_system(triple))
        return CCS_ERR_UNKNOWN_TRIPLE;
    if (!triple->compiler)
        triple->compiler = own_compiler(triple);
    return CCS_OK;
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
