/* Random signatures, called and called back against compiled C.
 *
 * `random_calls COUNT` prints a callee and a caller for each, which only copy their values to and
 * from memory. Built again with those and -DCOMPILED, it runs them. With -DSTAND_IN too, it also
 * takes each signature that libffi can describe through ffi_call and a closure. */
#include "conform/cases/bytes.h"
#include "conform/cases/dice.h"
#include "conform/cases/generate.h"
#include "conform/cases/spell.h"
#include "support/features.h"
#include "support/tool.h"

#include <ccstate/ffi.h>

enum { SEED = 15, VALUE_COUNT = MAX_GENERATED_ARGS + 1, VALUE_SIZE = 1024 };

/* NULL if the compiler has no such call, or contradicts itself on it. */
static const struct prototype *draw(struct arena *arena, uint64_t number)
{
    /* Every other case has only what libffi has. */
    const feature_set plain = FEATURE_BIT(FEATURE_VARIADIC) | FEATURE_BIT(FEATURE_LONG_DOUBLE) |
                              FEATURE_BIT(FEATURE_COMPLEX);
    /* The callees read operands only with the default convention's va_list. */
    const feature_set unread =
        FEATURE_BIT(FEATURE_VARIADIC_SYSV_ABI) | FEATURE_BIT(FEATURE_VARIADIC_MS_ABI);
    const feature_set features = usable_features(arena) & (number % 2 ? plain : ~unread) &
                                 ~FEATURE_BIT(FEATURE_FP16) & ~FEATURE_BIT(FEATURE_FLOAT16);
    const struct prototype *prototype = generate_prototype(arena, features, SEED, number);
    static ccs_value args[VALUE_COUNT];
    static ccs_piece pieces[1024];
    ccs_call call;
    if (ccs_analyze(arena->target, &prototype->signature, &call, args, pieces, 1024) != CCS_OK)
        return NULL;
    for (size_t i = 0; i <= prototype->arg_count; i++) {
        const ccs_value *value = i < prototype->arg_count ? &args[i] : &call.result;
        if (value->warning || value->size > VALUE_SIZE)
            return NULL;
    }
    return prototype;
}

#ifndef COMPILED
#include "support/callees.h"

/* random_calls COUNT -t TRIPLE --compiler NAME FLAG... */
int main(int argc, char **argv)
{
    ccs_target *target = target_from_arguments(argc, argv, 2);
    const unsigned long count = strtoul(argv[1], NULL, 10);
    puts("#include \"compiled.h\"");
    for (unsigned long number = 0; number < count; number++) {
        struct arena arena = arena_open(target);
        const struct prototype *prototype = draw(&arena, number);
        if (prototype) {
            char prefix[32];
            snprintf(prefix, sizeof prefix, "c%lu_", number);
            struct spelling spelling = spelling_open(prototype, prefix);
            write_typedefs(stdout, &spelling);
            putchar('\n');
            write_callee(stdout, &spelling);
            write_caller(stdout, &spelling);
            printf("REGISTER(%lu)\n", number);
            spelling_release(&spelling);
        }
        arena_release(&arena);
    }
    ccs_target_free(target);
    return 0;
}

#else
#include "data/runner.h"
#endif
