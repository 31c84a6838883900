/* The assembly that `ccstate outline` reads. What it accepts it must outline, and read again.
 *
 * Sources: cli/outline/?*.c cli/message.c cli/target_options.c cli/options/?*.c cli/toolchain/?*.c
 */
#include "outline/program.h"

#include <stdlib.h>

/* NULL if the text is refused. */
static char *outline(const char *text, size_t *size)
{
    const struct processor processor = {.known = true, .thumb2 = true};
    struct source source;
    char *result = NULL;
    if (read_statements("input", text, *size, &source)) {
        struct program program;
        struct plan plans[PLAN_COUNT];
        FILE *stream = open_memstream(&result, size);
        read_program(&source, processor, processor, &program);
        if (!stream || make_plans(&program, false, plans) != CCS_OK ||
            print_program(&program, plans, stream) != CCS_OK || fclose(stream) != 0)
            abort();
        plans_release(plans);
        program_release(&program);
    }
    release_statements(&source);
    return result;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *once = outline((const char *)data, &size);
    char *twice = once ? outline(once, &size) : NULL;
    if (once && !twice)
        abort();
    free(once);
    free(twice);
    return 0;
}
