#include "idle_flags.h"

#include <fnmatch.h>
#include <stdbool.h>
#include <string.h>

/* Each list is of shell patterns, with a blank after each. */
static const char driver_flags[] =
    "-W[!p]* -Wp[!,]* -w -g* -pipe -pedantic* -c -MD -MMD -MP -G[0-9]* --param=* -specs=* "
    "--specs=* -nostdlib -nostartfiles -static -shared -pie -no-pie -no-canonical-prefixes ";

static const char flags_with_value[] = "-MF -MT -MQ -G --param ";

/* These follow -f or -fno-. */
static const char features[] =
    "pi[ce] PI[CE] plt common builtin* lto* fat-lto-objects *-prefix-map=* canon-prefix-map "
    "*-sections *unwind-tables exceptions omit-frame-pointer visibility=* semantic-interposition "
    "stack-protector* stack-clash-protection stack-usage stack-check* sanitize* trivial-auto-var-* "
    "strict-aliasing strict-overflow strict-volatile-bitfields wrapv delete-null-pointer-checks "
    "fast-math math-errno fp-contract=* single-precision-constant diagnostics-* color-diagnostics "
    "message-length=* eliminate-unused-debug-* var-tracking* record-gcc-switches ident addrsig "
    "inline* unroll-* tree-* reorder-* align-* jump-tables optimize-sibling-calls defer-pop "
    "caller-saves conserve-stack printf-return-value zero-initialized-in-bss tls-model=* ";

/* These follow -m or -mno-. */
static const char machine_features[] = "cmse apcs-frame sched-prolog poke-function-name "
                                       "branch-likely mt fix-* fix[0-9]* *-version-min=* ";

static bool is_listed(const char *list, const char *word)
{
    for (const char *end; (end = strchr(list, ' ')); list = end + 1) {
        char pattern[32] = "";
        if ((size_t)(end - list) < sizeof pattern)
            memcpy(pattern, list, (size_t)(end - list));
        if (fnmatch(pattern, word, 0) == 0)
            return true;
    }
    return false;
}

int idle_flag_length(const char *flag)
{
    if (strncmp(flag, "-f", 2) != 0 && strncmp(flag, "-m", 2) != 0)
        return is_listed(flags_with_value, flag) ? 2 : is_listed(driver_flags, flag);
    const char *name = flag + (strncmp(flag + 2, "no-", 3) == 0 ? 5 : 2);
    /* x18 carries no argument, and no stub uses it. */
    return *name && (is_listed(flag[1] == 'f' ? features : machine_features, name) ||
                     strcmp(flag, "-ffixed-x18") == 0);
}
