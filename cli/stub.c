/* ccstate stub: one assembly file of call stubs or entry stubs. */
#include "commands.h"
#include "explain/placement.h"
#include "message.h"

#include <ccstate/arm.h>
#include <ccstate/stub.h>

#include <stdlib.h>
#include <string.h>

struct request {
    struct target_options target;
    struct input_options input;
    bool entry;
    bool help;
};

static void print_help(void)
{
    printf("Usage: ccstate stub -t TRIPLE [OPTION]... (FILE... | - | -e 'C') [-- FLAGS]\n\n"
           "Writes GNU assembly that defines, for each function NAME,\n"
           "  void ccs_call_NAME(void (*fn)(void), void *result, void *const *args);\n"
           "The stub for the Nth --call of NAME is ccs_call_NAME_N.\n\n"
           "%s%s"
           "  --entry             define ccs_entry_NAME instead: it is called as NAME is, and\n"
           "                      calls handler(result, args, user) from ccs_binding_NAME\n\n"
           "Example:\n"
           "  ccstate stub -t aarch64-linux-gnu -e 'double ldexp(double, int);' >stubs.s\n",
           target_options_help, input_options_help);
}

static int parse_options(struct request *request, int argc, char **argv)
{
    for (int i = 1; i < argc && !request->help; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            request->help = true;
        } else if (strcmp(argv[i], "--entry") == 0) {
            request->entry = true;
        } else {
            enum option_result result = take_input_option(&request->input, argc, argv, &i);
            if (result == OPTION_OTHER)
                result = take_target_option(&request->target, argc, argv, &i);
            if (result == OPTION_OTHER)
                return usage_error("stub", "unknown option '%s'", argv[i]);
            if (result == OPTION_BAD)
                return EXIT_USAGE;
        }
    }
    return EXIT_OK;
}

static const char *arm_arch_name(const ccs_arm_subtarget *arm)
{
    const bool is_v8 = arm->arch >= CCS_ARM_V8;
    if (arm->profile == CCS_ARM_PROFILE_M && arm->isa == CCS_ARM_ISA_THUMB1)
        return is_v8 ? "v8-m.base" : "v6-m";
    if (arm->profile == CCS_ARM_PROFILE_M)
        return is_v8 ? "v8-m.main" : "v7-m";
    if (arm->profile == CCS_ARM_PROFILE_R)
        return is_v8 ? "v8-r" : "v7-r";
    switch (arm->arch) {
    case CCS_ARM_V4T:
        return "v4t";
    case CCS_ARM_V5TE:
        return "v5te";
    case CCS_ARM_V6:
        return "v6";
    case CCS_ARM_V6T2:
        return "v6t2";
    default:
        return is_v8 ? "v8-a" : "v7-a";
    }
}

/* Assemblers differ on the default core of an ARM triple, so the file names its own. */
static void print_file_start(const ccs_target *target)
{
    const ccs_target_info *info = ccs_target_describe(target);
    ccs_arm_subtarget arm;
    if (ccs_arm_subtarget_of(target, &arm) != CCS_OK)
        return;
    if (arm.profile == CCS_ARM_PROFILE_M)
        puts("\t.thumb");
    printf("\t.arch arm%s\n", arm_arch_name(&arm));
    if (info->float_size)
        printf("\t.fpu %s\n", info->float_size == 4 ? "vfpv3xd" : "vfpv2");
}

static void print_file_end(const ccs_target *target)
{
    const ccs_platform platform = ccs_target_describe(target)->platform;
    if (platform == CCS_PLATFORM_APPLE)
        puts("\t.subsections_via_symbols");
    else if (platform != CCS_PLATFORM_WINDOWS && platform != CCS_PLATFORM_BARE)
        puts("\t.section .note.GNU-stack,\"\",%progbits");
}

static char *symbol_of(const char *kind, const struct c_function *function)
{
    return function->call ? must_format("ccs_%s_%s_%u", kind, function->name, function->call_number)
                          : must_format("ccs_%s_%s", kind, function->name);
}

/* The first --call of `f` and a function `f_1` would have the same stub name. */
static bool takes_a_declared_name(const struct declarations *declarations,
                                  const struct c_function *function)
{
    if (!function->call)
        return false;
    char *name = must_format("%s_%u", function->name, function->call_number);
    bool found = false;
    for (size_t i = 0; i < declarations->count && !found; i++)
        found =
            !declarations->functions[i].call && strcmp(declarations->functions[i].name, name) == 0;
    free(name);
    return found;
}

static void print_warnings(const struct placement *placement)
{
    for (size_t i = 0; i < count_values(placement); i++) {
        const ccs_rule_info *rule =
            ccs_rule_describe(placement->target, value_at(placement, i).value->warning);
        if (!rule)
            continue;
        char *message = must_format("warning: %s", rule->text);
        complain_about(placement->function, message);
        free(message);
    }
}

static ccs_status print_stub(const ccs_target *target, const struct c_function *function,
                             const ccs_call *call, bool entry)
{
    char *symbol = symbol_of(entry ? "entry" : "call", function);
    char *binding = symbol_of("binding", function);
    const ccs_stub_options options = {.symbol = symbol, .binding_symbol = binding};
    char *text = NULL;
    ccs_status status = CCS_ERR_NO_ROOM;
    for (size_t capacity = BUFSIZ; status == CCS_ERR_NO_ROOM;) {
        text = must_have(realloc(text, capacity));
        ccs_code code = {.text = text, .text_capacity = capacity};
        status = (entry ? ccs_stub_entry : ccs_stub_call)(target, call, &options, &code, NULL);
        capacity = code.text_size + 1;
    }
    if (status == CCS_OK)
        printf("%s\n", text);
    free(text);
    free(binding);
    free(symbol);
    return status;
}

static const char *why_no_stub(ccs_status status)
{
    if (status == CCS_ERR_UNSUPPORTED)
        return "a stub cannot pass or preserve SVE registers, whose size is known only at run time";
    if (status == CCS_ERR_TOO_LARGE)
        return "its stub would need over 1 GiB of stack";
    return status == CCS_OK ? NULL : ccs_status_message(status);
}

static bool write_function(const ccs_target *target, const struct declarations *declarations,
                           const struct c_function *function, bool entry)
{
    struct placement placement;
    place_function(&placement, target, declarations, function, false);
    const char *error = placement.error;
    if (!error && takes_a_declared_name(declarations, function))
        error = "the stub of this --call would have the name of a declared function's stub";
    if (!error)
        error = why_no_stub(print_stub(target, function, &placement.call, entry));
    if (error)
        complain_about(function, error);
    else
        print_warnings(&placement);
    const bool written = !error;
    placement_release(&placement);
    return written;
}

static int write_file(const ccs_target *target, const struct declarations *declarations, bool entry)
{
    int status = EXIT_OK;
    print_file_start(target);
    for (size_t i = 0; i < declarations->count; i++)
        if (!write_function(target, declarations, &declarations->functions[i], entry))
            status = EXIT_REFUSED;
    print_file_end(target);
    return status;
}

static int run(struct request *request)
{
    ccs_target *target = NULL;
    int status = open_target(&request->target, &target);
    if (status != EXIT_OK)
        return status;
    struct declarations declarations = {0};
    status = read_declarations(&request->input, &request->target, target, &declarations);
    if (status == EXIT_OK)
        status = write_file(target, &declarations, request->entry);
    declarations_release(&declarations);
    ccs_target_free(target);
    return status;
}

int command_stub(int argc, char **argv)
{
    struct request request = {.target.command = "stub", .input.command = "stub"};
    int status = parse_options(&request, argc, argv);
    if (status == EXIT_OK && request.help)
        print_help();
    else if (status == EXIT_OK)
        status = run(&request);
    input_options_release(&request.input);
    target_options_release(&request.target);
    return status;
}
