/* Each list is of shell patterns, with a blank after each, for what follows -f, -m, -fno- or -mno-.
 */
#include "options/ignored_flags.h"

#include <fnmatch.h>
#include <string.h>

/* How well code is compiled. */
static const char optimisations[] =
    "*inlin* *loop* *sched* *unroll* *vect-cost-model* *vectorize align-* allocation-dce "
    "allow-store-data-races auto-inc-dec auto-profile* bit-tests branch-* builtin* caller-saves "
    "code-hoisting combine-stack-adjustments compare-elim conserve-stack cprop-registers "
    "crossjumping cse-* dce defer-pop delayed-branch delete-* devirtualize* dse "
    "expensive-optimizations experimental-new-pass-manager fat-lto-objects force-emit-vtables "
    "forward-propagate function-cse gcse* global-isel graphite* guess-branch-probability "
    "hoist-adjacent-loads if-conversion* ipa-* ira-* isolate-erroneous-* ivopts jump-tables "
    "keep-* lifetime-dse* limit-function-alignment live-* lra-remat lto* merge-* "
    "min-function-alignment=* nothrow-opt omit-frame-pointer optimize-* peephole* "
    "predictive-commoning printf-return-value ree rename-registers reorder-* section-anchors "
    "shrink-wrap* simd-cost-model=* split-lto-unit split-machine-functions split-paths "
    "split-wide-types* ssa-* stack-reuse=* stdarg-opt store-merging strength-reduce "
    "strict-vtable-pointers thread-jumps toplevel-reorder tracer tree-* unconstrained-commons "
    "unit-at-a-time vpt web whole-program* ";

/* What statements and expressions mean. */
static const char semantics[] =
    "*-math* *exceptions *signed-bitfields access-control aligned-new* application-extension "
    "asm-blocks assume-sane-operator-new bracket-depth=* check-new complete-member-pointers "
    "concepts* constexpr-* coroutines cx-* denormal-fp-* dollars-in-identifiers "
    "elide-constructors excess-precision=* exec-charset=UTF-8 extended-identifiers float-store "
    "fp-* gnu-keywords honor-* honour-copts implicit-templates input-charset=UTF-8 math-errno "
    "openmp* pascal-strings permissive rtti signaling-nans signed-zeros single-precision-constant "
    "sized-deallocation strict-aliasing strict-enums strict-flex-arrays* strict-overflow "
    "strict-return strict-volatile-bitfields template-* threadsafe-statics trapv use-cxa-atexit "
    "wrapv* ";

/* Checks and counters inside the functions that are compiled. */
static const char instrumentation[] =
    "condition-coverage coverage-* harden-* instrument-functions* profile-* sanitize-* "
    "stack-limit* stack-protector* test-coverage trivial-auto-var-* zero-init-padding-bits=* ";

/* Messages, debugging information, and how objects are laid out and linked. */
static const char outputs[] =
    "*-prefix-map* *diagnostics* *unwind-tables addrsig analyzer* ansi-escape-codes "
    "callgraph-info* canonical-system-headers common cyclomatic-complexity data-sections debug-* "
    "direct-access-external-data discard-value-names dump-* dwarf* elide-type "
    "eliminate-unused-debug-* embed-bitcode* emit-* emulated-tls error-limit=* "
    "extend-variable-liveness* file-compilation-dir=* force-dwarf-frame gnu-unique ident "
    "integrated-* limit-debug-info macro-backtrace-limit=* max-errors=* message-length=* "
    "opt-info* pch-* PI[CE] pi[ce] plt pretty-templates random-seed=* record-* "
    "save-optimization-record* semantic-interposition show-* spell-checking stack-size-section "
    "stack-usage standalone-debug syntax-only tabstop=* time-* tls-model=* track-macro-expansion* "
    "unique-* use-init-array use-ld=* use-linker-plugin var-tracking* verbose-asm "
    "working-directory zero-initialized-in-bss ";

/* Tuning, and the bodies and addressing of compiled functions. */
static const char machine_features[] =
    "*-version-min=* apcs apcs-frame branch-cost=* dynamic-no-pic embedded-data explicit-relocs "
    "extern-sdata fentry fix-cmse-* fix-co* global-merge local-sdata movt omit-leaf-frame-pointer "
    "pc-relative-literal-loads pic-data-is-text-relative poke-function-name record-mcount "
    "sched-prolog split-addresses stack-protector-guard* sym32 tls-dialect=* tune=* ";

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
    const bool is_negated = strncmp(flag + 2, "no-", strlen("no-")) == 0;
    const char *name = flag + 2 + (is_negated ? strlen("no-") : 0);
    if (flag[1] == 'm')
        return is_listed(machine_features, name);
    /* Those with a leading star must not reach into a value, as of -fplugin=loops.so. */
    if (flag[1] != 'f' || is_listed("plugin* pass-plugin* ", name))
        return false;
    return is_listed(optimisations, name) || is_listed(semantics, name) ||
           is_listed(instrumentation, name) || is_listed(outputs, name) ||
           (is_negated && is_listed("sanitize=* stack-check ", name));
}
