/* cases SEED COUNT -t TRIPLE --compiler clang [FLAG]...
 *
 * Writes random prototypes into the working directory:
 *   cases.h    their declarations
 *   calls.txt  a --call for each that is variadic
 *   cases.c    a callee and a caller of each, and the table that data/runner.h runs */
#include "conform/cases/bytes.h"
#include "conform/cases/dice.h"
#include "conform/cases/generate.h"
#include "support/callees.h"
#include "support/features.h"
#include "support/tool.h"

#include <ccstate/llvm.h>

enum { VALUE_SIZE = 1024 };

struct output {
    FILE *header, *calls, *source;
};

static void write_string(FILE *out, const uint8_t *bytes, size_t size)
{
    fputs(", \"", out);
    for (size_t i = 0; i < size; i++)
        fprintf(out, "\\%o", bytes[i]);
    fputc('"', out);
}

static void write_values(FILE *out, const ccs_target *target, const struct prototype *prototype)
{
    const bool big_endian = ccs_target_describe(target)->big_endian;
    struct dice dice = {prototype->seed};
    for (size_t i = 0; i <= prototype->arg_count; i++) {
        const ccs_type *type = value_type(prototype, i)->type;
        const size_t size = (size_t)ccs_type_describe(type)->size;
        uint8_t bytes[VALUE_SIZE], mask[VALUE_SIZE] = {0};
        for (size_t j = 0; j < size; j++)
            bytes[j] = (uint8_t)roll(&dice);
        make_valid(type, big_endian, bytes, size);
        mark_value_bits(type, big_endian, mask, size);
        fprintf(out, "{%zu", size);
        write_string(out, bytes, size);
        write_string(out, mask, size);
        fputs("}, ", out);
    }
}

/* The analysis refuses some records, such as those that hold a vector of long doubles. */
static bool is_testable(const ccs_target *target, const struct prototype *prototype)
{
    ccs_llvm_signature *lowered;
    const ccs_status status = ccs_llvm_signature_new(target, &prototype->signature, NULL, &lowered);
    ccs_llvm_signature_free(lowered);
    if (status == CCS_ERR_UNSUPPORTED)
        return false;
    for (size_t i = 0; i <= prototype->arg_count; i++)
        if (ccs_type_describe(value_type(prototype, i)->type)->size >= VALUE_SIZE)
            return false;
    return true;
}

static void write_case(const struct output *output, const ccs_target *target,
                       const struct prototype *prototype, const char *prefix)
{
    struct spelling spelling = spelling_open(prototype, prefix);
    write_typedefs(output->header, &spelling);
    write_function(output->header, &spelling, "callee", PARAMETERS_UNNAMED);
    fputs(";\n", output->header);
    for (size_t i = 0; prototype->variadic && i < prototype->arg_count; i++) {
        fprintf(output->calls, i ? ", " : "%scallee(", prefix);
        write_type(output->calls, &spelling, prototype->args[i]);
        fputs(i + 1 == prototype->arg_count ? ")\n" : "", output->calls);
    }
    write_callee(output->source, &spelling);
    write_caller(output->source, &spelling);
    fprintf(output->source, "CASE(%s, ccs_call_%scallee%s, ", prefix, prefix,
            prototype->variadic ? "_1" : "");
    write_values(output->source, target, prototype);
    fputs(")\n", output->source);
    spelling_release(&spelling);
}

int main(int argc, char **argv)
{
    ccs_target *target = target_from_arguments(argc, argv, 3);
    const struct output output = {fopen("cases.h", "w"), fopen("calls.txt", "w"),
                                  fopen("cases.c", "w")};
    must(output.header && output.calls && output.source ? CCS_OK : CCS_ERR_INVALID);
    fputs("#include \"runner.h\"\n#include \"cases.h\"\n", output.source);
    const uint64_t seed = strtoull(argv[1], NULL, 0);
    const size_t count = strtoul(argv[2], NULL, 0);
    struct arena arena = arena_open(target);
    feature_set features = usable_features(&arena) | FEATURE_BIT(FEATURE_ATOMIC);
    features &= ~(FEATURE_BIT(FEATURE_VARIADIC_SYSV_ABI) | FEATURE_BIT(FEATURE_VARIADIC_MS_ABI));
    /* Elsewhere Clang stops at 128 bits. */
    if (strncmp(ccs_target_describe(target)->triple, "x86_64", 6) != 0)
        features &= ~FEATURE_BIT(FEATURE_WIDE_BITINT);
    for (size_t written = 0, number = 0; written < count; number++) {
        const struct prototype *prototype = generate_prototype(&arena, features, seed, number);
        char prefix[32];
        snprintf(prefix, sizeof prefix, "c%zu_", written);
        if (is_testable(target, prototype)) {
            write_case(&output, target, prototype, prefix);
            written++;
        }
    }
    fputs("const struct test *const tests[] = {", output.source);
    for (size_t i = 0; i < count; i++)
        fprintf(output.source, "&c%zu_test, ", i);
    fputs("0};\n", output.source);
    arena_release(&arena);
    ccs_target_free(target);
    return fclose(output.header) | fclose(output.calls) | fclose(output.source);
}
