/* Prints call stubs for the functions of data/nontrivial.c, whose record is non-trivial for calls.
 * Usage: nontrivial_stubs TRIPLE gcc|clang [FLAG]... */
#include <ccstate/ccstate.h>
#include <ccstate/stub.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ARGS = 10, MAX_PIECES = 32, MAX_TEXT = 8192 };

static void must(ccs_status status)
{
    if (status != CCS_OK) {
        fprintf(stderr, "%s\n", ccs_status_message(status));
        exit(EXIT_FAILURE);
    }
}

static void print_stub(const ccs_target *target, const char *symbol, ccs_signature signature)
{
    ccs_call call;
    ccs_value args[MAX_ARGS];
    ccs_piece pieces[MAX_PIECES];
    char text[MAX_TEXT];
    ccs_code code = {.text = text, .text_capacity = sizeof text};
    must(ccs_analyze(target, &signature, &call, args, pieces, MAX_PIECES));
    must(ccs_stub_call(target, &call, &(ccs_stub_options){.symbol = symbol}, &code, NULL));
    fputs(text, stdout);
}

int main(int argc, char **argv)
{
    if (argc < 3)
        return EXIT_FAILURE;
    const ccs_target_options options = {
        .compiler = strcmp(argv[2], "gcc") == 0 ? CCS_COMPILER_GCC : CCS_COMPILER_CLANG,
        .compiler_flags = (const char *const *)argv + 3,
        .compiler_flag_count = (size_t)argc - 3};
    ccs_target *target;
    ccs_types *types;
    must(ccs_target_new(argv[1], &options, &target));
    must(ccs_types_new(target, NULL, &types));

    const ccs_type *const integer = ccs_type_scalar(target, CCS_INT);
    const ccs_type *pinned, *holder;
    const ccs_field field = {.type = ccs_type_scalar(target, CCS_FLOAT)};
    const ccs_record record = {.fields = &field, .field_count = 1, .flags = CCS_RECORD_NONTRIVIAL};
    must(ccs_type_record(types, &record, &pinned));
    must(ccs_type_struct(types, &pinned, 1, &holder));

    const ccs_type *const args[MAX_ARGS] = {pinned,  integer, integer, integer, integer,
                                            integer, integer, integer, holder,  integer};
    print_stub(target, "call_take",
               (ccs_signature){.result = integer, .args = args, .arg_count = MAX_ARGS});
    print_stub(target, "call_make",
               (ccs_signature){.result = pinned, .args = args, .arg_count = 2});
    print_stub(target, "call_wrap",
               (ccs_signature){.result = holder, .args = args, .arg_count = 2});
    ccs_types_free(types);
    ccs_target_free(target);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
