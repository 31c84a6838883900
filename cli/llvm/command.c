/* ccstate llvm: a module of declarations, and of call stubs. */
#include "commands.h"
#include "explain/placement.h"
#include "message.h"
#include "options/target.h"
#include "llvm/stub.h"

#include <glib.h>

struct llvm_settings {
    struct target_options target;
    struct input_options input;
    bool stubs;
};

static const struct cli_option own_options[] = {
    {"--stubs", NULL, "also define ccs_call_NAME for each function, as 'ccstate stub' does",
     INTO(set_true, struct llvm_settings, stubs)},
    {0},
};

static const struct command_syntax syntax = {
    .name = "llvm",
    .usage = "Usage: ccstate llvm [-t TRIPLE] [OPTION]... (FILE... | - | -e 'C') [-- FLAGS]\n\n"
             "Writes an LLVM IR module that declares each function as Clang 22 does.\n",
    .groups = {{"Target", target_option_table, offsetof(struct llvm_settings, target)},
               {"Input", input_option_table, offsetof(struct llvm_settings, input)},
               {NULL, source_option_table, offsetof(struct llvm_settings, target)},
               {"Output", own_options, 0}},
    .footer = "Example:\n"
              "  ccstate llvm -t aarch64-linux-gnu -e 'struct v { float x, y; } f(struct v);'\n",
};

struct module {
    const struct llvm_settings *settings;
    const ccs_target *target;
    const struct declarations *declarations;
    GHashTable *names; /* of the types and functions so far, with their % or @ */
};

static bool is_new(struct module *module, const char *prefix, const char *name)
{
    return g_hash_table_add(module->names, g_strconcat(prefix, name, NULL));
}

/* LLVM reads a module's triple by position, so it needs the vendor. It also takes ARM's version
 * from there, which only the triple as it was `written` has. */
static void print_triple(const char *triple, const char *written)
{
    const char *rest = strchr(triple, '-');
    if (written && g_regex_match_simple("^(arm|thumb)(eb)?v[0-9][a-z0-9.]*-", written, 0, 0))
        triple = written;
    printf("target triple = \"%.*s%s%s\"\n", (int)strcspn(triple, "-"), triple,
           g_str_has_prefix(rest, "-apple-") ? "" : "-unknown", rest);
}

static void print_comment(const char *text)
{
    g_autofree char *line = g_strescape(text, "\"");
    printf("; %s", line);
}

static void print_call_site(const struct c_function *function, const ccs_llvm_signature *lowered)
{
    print_comment(function->call ? function->call : function->name);
    printf(": call %s %s %%fn(", lowered->head, lowered->types);
    for (size_t i = 0; i < lowered->param_count; i++)
        printf("%s%s", i ? ", " : "", lowered->params[i]->text);
    puts(")");
}

static void print_named_types(struct module *module, const ccs_llvm_signature *lowered)
{
    for (size_t i = 0; i < lowered->named_type_count; i++) {
        const ccs_llvm_type *type = lowered->named_types[i];
        if (is_new(module, "", type->text))
            printf("%s = type %s\n", type->text, type->definition);
    }
}

static void print_declaration(struct module *module, const struct c_function *function,
                              const ccs_llvm_signature *lowered)
{
    /* Clang declares a function with no prototype as variadic, but calls it as a fixed one. */
    ccs_llvm_signature *variadic = NULL;
    if (function->no_prototype) {
        ccs_signature signature = function->signature;
        signature.flags |= CCS_VARIADIC;
        if (ccs_llvm_signature_new(module->target, &signature, NULL, &variadic) == CCS_OK)
            lowered = variadic;
    }
    print_named_types(module, lowered);
    printf("declare %s ", lowered->head);
    print_ir_symbol("", function->link_name);
    puts(lowered->parameters);
    ccs_llvm_signature_free(variadic);
}

/* Returns NULL, or why there is no stub. */
static const char *print_function(struct module *module, const struct c_function *function,
                                  const ccs_llvm_signature *lowered)
{
    print_named_types(module, lowered);
    if (function->call || !function->link_name)
        print_call_site(function, lowered);
    else if (is_new(module, "@", function->link_name))
        print_declaration(module, function, lowered);
    if (!module->settings->stubs || function->stub_error)
        return module->settings->stubs ? function->stub_error : NULL;
    g_autofree char *name = stub_name(function);
    if (!is_new(module, "@ccs_call_", name))
        return "its stub would have the name of another function";
    print_ir_stub(name, &function->signature, lowered);
    return NULL;
}

/* For g_free. The analysis can say which value is at fault. */
static char *describe_failure(const struct module *module, const struct c_function *function,
                              ccs_status status)
{
    struct placement placement;
    place_function(&placement, module->target, module->declarations, function, false);
    char *message = g_strdup(
        placement.error                 ? placement.error
        : status == CCS_ERR_UNSUPPORTED ? "scalable vectors are not modelled in LLVM IR"
        : status == CCS_ERR_TOO_LARGE   ? "its IR has over 2^20 types, or nests them over 256 deep"
                                        : ccs_status_message(status));
    placement_release(&placement);
    return message;
}

static bool write_function(struct module *module, const struct c_function *function)
{
    ccs_llvm_signature *lowered = NULL;
    const ccs_status status =
        function->error
            ? CCS_ERR_INVALID
            : ccs_llvm_signature_new(module->target, &function->signature, NULL, &lowered);
    g_autofree char *error = lowered ? g_strdup(print_function(module, function, lowered))
                                     : describe_failure(module, function, status);
    if (error)
        complain_about(function, error);
    ccs_llvm_signature_free(lowered);
    return !error;
}

static int write_module(const struct llvm_settings *settings, const ccs_target *target,
                        const struct declarations *declarations)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct module module = {settings, target, declarations, names};
    g_autofree char *heading = describe_target(&settings->target, target);
    print_comment(heading);
    putchar('\n');
    print_triple(ccs_target_describe(target)->triple, settings->target.triple);
    if (settings->stubs)
        print_ir_stub_preamble();
    int status = EXIT_OK;
    for (size_t i = 0; i < declarations->count; i++)
        if (!write_function(&module, &declarations->functions[i]))
            status = EXIT_REFUSED;
    return status;
}

static int run(struct llvm_settings *settings)
{
    enum { FOLLOWED_VERSION = 22 };
    struct target_options *options = &settings->target;
    if (options->compiler == CCS_COMPILER_GCC ||
        (options->compiler_version && options->compiler_version < FOLLOWED_VERSION))
        return usage_error("llvm", "LLVM IR follows Clang 22, so --compiler can name no other");
    options->compiler = CCS_COMPILER_CLANG;

    ccs_target *target = NULL;
    int status = open_target(options, &target);
    if (status != EXIT_OK)
        return status;
    struct declarations declarations = {0};
    status = read_declarations(&settings->input, options, target, &declarations);
    if (status == EXIT_OK)
        status = write_module(settings, target, &declarations);
    declarations_release(&declarations);
    ccs_target_free(target);
    return status;
}

int command_llvm(int argc, char **argv)
{
    struct llvm_settings settings = {.target.command = "llvm", .input.command = "llvm"};
    int status;
    if (parse_command_line(&syntax, &settings, argc, argv, &status))
        status = run(&settings);
    input_options_release(&settings.input);
    target_options_release(&settings.target);
    return status;
}
