/* A triple and its flags, one to a line. A target that is made must work, and its plain triple must
 * name itself. */
#include <ccstate/ccstate.h>

#include <stdlib.h>
#include <string.h>

enum { MAX_FLAGS = 8 };

static void check_target(const ccs_target *target)
{
    const ccs_type *real = ccs_type_scalar(target, CCS_LONG_DOUBLE);
    const ccs_signature signature = {.result = real, .args = &real, .arg_count = 1};
    ccs_call call;
    ccs_value value;
    ccs_piece pieces[4];
    const ccs_status status = ccs_analyze(target, &signature, &call, &value, pieces, 4);
    if (status != CCS_OK && status != CCS_ERR_UNSUPPORTED) /* as with -mgeneral-regs-only */
        abort();

    const ccs_target_info *info = ccs_target_describe(target);
    const ccs_target_options options = {.compiler = info->compiler};
    ccs_target *again;
    if (ccs_target_new(info->triple, &options, &again) == CCS_OK &&
        strcmp(ccs_target_describe(again)->triple, info->triple) != 0)
        abort();
    ccs_target_free(again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    const char *flags[MAX_FLAGS];
    ccs_target_options options = {.compiler = (ccs_compiler)(size % 3), .compiler_flags = flags};
    for (char *end = text;
         end && options.compiler_flag_count < MAX_FLAGS && (end = strchr(end, '\n'));) {
        *end++ = '\0';
        flags[options.compiler_flag_count++] = end;
    }
    ccs_target *target;
    if ((ccs_target_new(text, &options, &target) == CCS_OK) != (target != NULL))
        abort();
    if (target)
        check_target(target);
    ccs_target_free(target);
    free(text);
    return 0;
}
