/* The assembly that `ccstate outline` reads. What it accepts it must outline, and read again. */
#include "outline/job.h"

#include <stdlib.h>

/* Replaces the text. False if it is refused. */
static bool outline(GString *text, bool fold)
{
    const struct processor processor = {.known = true, .thumb = SET_THUMB2};
    const struct settings settings = {.assumed = processor, .fallback = processor, .fold = fold};
    struct job job = job_new(&settings);
    const bool accepted = add_input(&job, "input", text);
    if (accepted) {
        if (!run_job(&job))
            abort();
        print_summary(&job, stdout);
        const GString *output = g_ptr_array_index(job.outputs, 0);
        g_string_append_len(g_string_truncate(text, 0), output->str, (gssize)output->len);
    }
    job_release(&job);
    return accepted;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)size);
    if (outline(text, size % 2) && !outline(text, true))
        abort();
    return 0;
}
