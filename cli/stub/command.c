/* ccstate stub: one assembly file of call stubs or entry stubs. */
#include "commands.h"
#include "explain/placement.h"
#include "message.h"
#include "options/target.h"

#include <ccstate/stub.h>

#include <glib.h>

struct stub_settings {
    struct target_options target;
    struct input_options input;
    bool entry;
};

static const struct cli_option own_options[] = {
    {"--entry", NULL,
     "define ccs_entry_NAME instead: it is called as NAME is, and calls "
     "handler(result, args, user) from ccs_binding_NAME",
     INTO(set_true, struct stub_settings, entry)},
    {0},
};

static const struct command_syntax syntax = {
    .name = "stub",
    .usage = "Usage: ccstate stub [-t TRIPLE] [OPTION]... (FILE... | - | -e 'C') [-- FLAGS]\n\n"
             "Writes GNU assembly that defines, for each function NAME,\n"
             "  void ccs_call_NAME(void (*fn)(void), void *result, void *const *args);\n"
             "The stub for the Nth --call of NAME is ccs_call_NAME_N.\n",
    .groups = {{"Target", target_option_table, offsetof(struct stub_settings, target)},
               {"Input", input_option_table, offsetof(struct stub_settings, input)},
               {NULL, source_option_table, offsetof(struct stub_settings, target)},
               {"Output", own_options, 0}},
    .footer = "Example:\n"
              "  ccstate stub -t aarch64-linux-gnu -e 'double ldexp(double, int);' >stubs.s\n",
};

struct stub_file {
    const struct stub_settings *settings;
    const ccs_target *target;
    const struct declarations *declarations;
    GHashTable *names; /* of the stubs so far */
    ccs_code code;     /* its text is reused for each stub */
};

/* Prints the text, or else makes room for it and returns false. */
static bool print_text(ccs_code *code, ccs_status status)
{
    if (status == CCS_OK)
        puts(code->text);
    if (status == CCS_ERR_NO_ROOM) {
        code->text_capacity = code->text_size + 1;
        code->text = g_realloc(code->text, code->text_capacity);
    }
    code->bytes_size = code->text_size = 0;
    return status != CCS_ERR_NO_ROOM;
}

static char *describe_refusal(const struct stub_file *file, ccs_status status,
                              const ccs_stub_info *info)
{
    if (status == CCS_ERR_TOO_LARGE)
        return g_strdup("its stub would need over 1 GiB of stack");
    if (status != CCS_ERR_UNSUPPORTED)
        return g_strdup(ccs_status_message(status));
    if (!info->refused_flags)
        return g_strdup_printf("a stub does not support %s", info->refusal);
    return g_strdup_printf("%s: a stub does not support %s",
                           cause_of_code_flag(&file->settings->target, info->refused_flags),
                           info->refusal);
}

/* Returns NULL, or for g_free why there is none. */
static char *print_stub(struct stub_file *file, const struct c_function *function,
                        const ccs_call *call)
{
    /* The first --call of `f` would have the same name as a function `f_1`. */
    char *name = stub_name(function);
    if (!g_hash_table_add(file->names, name))
        return g_strdup(
            "the stub of this --call would have the name of a declared function's stub");

    const bool is_entry = file->settings->entry;
    g_autofree char *symbol = g_strconcat(is_entry ? "ccs_entry_" : "ccs_call_", name, NULL);
    g_autofree char *binding = g_strconcat("ccs_binding_", name, NULL);
    ccs_stub_info info;
    const ccs_stub_options options = {.symbol = symbol, .binding_symbol = binding, .info = &info};
    ccs_status status;
    do
        status = (is_entry ? ccs_stub_entry : ccs_stub_call)(file->target, call, &options,
                                                             &file->code, NULL);
    while (!print_text(&file->code, status));
    return status == CCS_OK ? NULL : describe_refusal(file, status, &info);
}

static void print_warnings(const struct placement *placement)
{
    for (size_t i = 0; i < count_values(placement); i++) {
        const ccs_rule_info *rule =
            ccs_rule_describe(placement->target, value_at(placement, i).value->warning);
        if (!rule)
            continue;
        g_autofree char *message = g_strconcat("warning: ", rule->text, NULL);
        complain_about(placement->function, message);
    }
}

static bool write_function(struct stub_file *file, const struct c_function *function)
{
    struct placement placement;
    place_function(&placement, file->target, file->declarations, function, false);
    g_autofree char *error = g_strdup(placement.error ? placement.error : function->stub_error);
    if (!error)
        error = print_stub(file, function, &placement.call);
    if (error)
        complain_about(function, error);
    else
        print_warnings(&placement);
    placement_release(&placement);
    return !error;
}

static int write_file(const struct stub_settings *settings, const ccs_target *target,
                      const struct declarations *declarations)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct stub_file file = {
        settings, target, declarations, names, {.text = g_malloc(BUFSIZ), .text_capacity = BUFSIZ}};
    while (!print_text(&file.code, ccs_stub_preamble(target, &file.code)))
        continue;
    int status = EXIT_OK;
    for (size_t i = 0; i < declarations->count; i++)
        if (!write_function(&file, &declarations->functions[i]))
            status = EXIT_REFUSED;
    g_free(file.code.text);
    return status;
}

static int run(struct stub_settings *settings)
{
    ccs_target *target = NULL;
    int status = open_target(&settings->target, &target);
    if (status != EXIT_OK)
        return status;
    struct declarations declarations = {0};
    status = read_declarations(&settings->input, &settings->target, target, &declarations);
    if (status == EXIT_OK)
        status = write_file(settings, target, &declarations);
    declarations_release(&declarations);
    ccs_target_free(target);
    return status;
}

int command_stub(int argc, char **argv)
{
    struct stub_settings settings = {.target.command = "stub", .input.command = "stub"};
    int status;
    if (parse_command_line(&syntax, &settings, argc, argv, &status))
        status = run(&settings);
    input_options_release(&settings.input);
    target_options_release(&settings.target);
    return status;
}
