#include "options/ignored_flags.h"

#include <fnmatch.h>
#include <string.h>

/* These follow -f or -fno-. */
static const char features[] =
    "pi[ce] PI[CE] plt common builtin* lto* fat-lto-objects *-prefix-map=* canon-prefix-map "
    "data-sections *unwind-tables exceptions omit-frame-pointer semantic-interposition "
    "stack-protector* stack-usage sanitize-* trivial-auto-var-* "
    "strict-aliasing strict-overflow strict-volatile-bitfields wrapv delete-null-pointer-checks "
    "fast-math math-errno fp-contract=* single-precision-constant diagnostics-* color-diagnostics "
    "message-length=* eliminate-unused-debug-* var-tracking* record-gcc-switches ident addrsig "
    "inline* unroll-* tree-* reorder-* align-* jump-tables optimize-sibling-calls defer-pop "
    "caller-saves conserve-stack printf-return-value zero-initialized-in-bss tls-model=* ";

/* These follow -m or -mno-. */
static const char machine_features[] = "cmse apcs-frame sched-prolog poke-function-name "
                                       "branch-likely mt fix-co* fix-cmse-* *-version-min=* ";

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

bool changes_no_answer(const char *flag)
{
    if (flag[1] != 'f' && flag[1] != 'm')
        return false;
    const char *name = flag + (strncmp(flag + 2, "no-", 3) == 0 ? 5 : 2);
    return is_listed(flag[1] == 'f' ? features : machine_features, name);
}
