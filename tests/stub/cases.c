/* cases SEED COUNT -t TRIPLE --compiler gcc|clang [FLAG]...
 *
 * Writes the edge prototypes and COUNT random ones into the working directory, for data/runner.h:
 *   cases.c     a compiled callee and a compiled caller of each
 *   values.bin  each value's bytes, and then the mask of those that are not padding
 *   stubs.bin   both stubs of each, as machine code
 *   stubs.s     and as assembly
 *   frames.bin  their .eh_frame entries, for stubs.bin at address 0
 *   native.bin  their EHABI words or Windows unwind records */
#include "edges.h"

#include "conform/cases/bytes.h"
#include "conform/cases/dice.h"
#include "conform/cases/generate.h"
#include "conform/cases/spell.h"
#include "support/callees.h"
#include "support/features.h"
#include "support/tool.h"

#include <ccstate/stub.h>

enum { MAX_ARGS = 128, MAX_PIECES = 1024, CODE_CAPACITY = 1 << 24, TEXT_CAPACITY = 1 << 27 };

struct output {
    const ccs_target *target;
    FILE *source;
    FILE *values;
    FILE *frames;
    FILE *native_tables;
    ccs_code code;
    size_t count;
};

static void write_values(struct output *output, const struct prototype *prototype)
{
    const bool big_endian = ccs_target_describe(output->target)->big_endian;
    struct dice dice = {prototype->seed};
    for (size_t i = 0; i <= prototype->arg_count; i++) {
        const struct ctype *type = value_type(prototype, i);
        const size_t size = type->kind == CCS_VOID ? 0 : (size_t)facts_of(type)->size;
        uint8_t *bytes = allocated(calloc(size + 1, 2));
        for (size_t j = 0; j < size; j++)
            bytes[j] = (uint8_t)roll(&dice);
        make_valid(type->type, big_endian, bytes, size);
        mark_value_bits(type->type, big_endian, bytes + size, size);
        fprintf(output->source, "{%ld, %zu, %u}, ", ftell(output->values), size,
                type->kind == CCS_VOID ? 1 : facts_of(type)->align);
        fwrite(bytes, 2, size, output->values);
        free(bytes);
    }
}

static void write_table(const struct output *output, const ccs_stub_info *info,
                        ccs_unwind_format format, FILE *file)
{
    enum { TERMINATOR_SIZE = 4 };
    unsigned char bytes[CCS_UNWIND_SIZE];
    ccs_code table = {.bytes = bytes, .bytes_capacity = sizeof bytes};
    const ccs_status status = ccs_stub_unwind(output->target, info, format, info->start, &table);
    if (status == CCS_ERR_UNSUPPORTED && format != CCS_UNWIND_EH_FRAME)
        return;
    must(status);
    fwrite(bytes, 1, table.bytes_size - (format == CCS_UNWIND_EH_FRAME ? TERMINATOR_SIZE : 0),
           file);
}

/* Writes the offset at which to call the stub. The binding's addresses are there to be compared
 * with the assembler's; the runner replaces them. */
static void write_stub(struct output *output, const ccs_call *call, bool is_entry, uint32_t flags)
{
    char symbol[32];
    snprintf(symbol, sizeof symbol, "%s_%zu", is_entry ? "entry" : "call", output->count);
    const bool is_wide = ccs_target_describe(output->target)->pointer_size == 8;
    ccs_stub_info info;
    const ccs_stub_options options = {.symbol = symbol,
                                      .handler = 0x89abcdef,
                                      .user = is_wide ? 0x1200000034 : 0x1234,
                                      .flags = flags,
                                      .info = &info};
    size_t entry;
    must((is_entry ? ccs_stub_entry : ccs_stub_call)(output->target, call, &options, &output->code,
                                                     &entry));
    fprintf(output->source, "%zu, ", entry);
    write_table(output, &info, CCS_UNWIND_EH_FRAME, output->frames);
    write_table(output, &info, CCS_UNWIND_EXIDX, output->native_tables);
    write_table(output, &info, CCS_UNWIND_XDATA, output->native_tables);
}

static void write_trampoline(struct output *output, uint32_t distance)
{
    char symbol[32];
    snprintf(symbol, sizeof symbol, "trampoline_%zu", output->count);
    ccs_stub_info info;
    const ccs_stub_options options = {.symbol = symbol, .info = &info};
    size_t entry;
    must(ccs_stub_trampoline(output->target, distance, &options, &output->code, &entry));
    must(info.size <= CCS_TRAMPOLINE_SIZE ? CCS_OK : CCS_ERR_TOO_LARGE);
    fprintf(output->source, "%u, %zu, ", (unsigned)distance, entry);
}

/* Every other entry stub is shared, and has a landing pad. */
static void write_stubs(struct output *output, const ccs_call *call)
{
    static const uint32_t distances[] = {CCS_TRAMPOLINE_SIZE, 4096, 32768, 65536, 0xffff8, 0x9a8b8};
    const bool is_shared = output->count % 2;
    write_stub(output, call, false, 0);
    write_stub(output, call, true, is_shared ? CCS_STUB_SHARED | CCS_STUB_LANDING_PAD : 0);
    fprintf(output->source, "%zu, ", output->code.bytes_size);
    if (is_shared)
        write_trampoline(output, distances[output->count / 2 % COUNT_OF(distances)]);
    else
        fputs("0, 0, ", output->source);
    fprintf(output->source, "%d", call->summary.callee_address.reg_class != CCS_REG_NONE);
}

static ccs_convention default_convention(const ccs_target *target)
{
    const ccs_signature nothing = {.result = ccs_type_scalar(target, CCS_VOID)};
    ccs_call call;
    must(ccs_analyze(target, &nothing, &call, NULL, NULL, 0));
    return call.summary.convention;
}

static bool has_warning(const ccs_call *call)
{
    for (size_t i = 0; i < call->arg_count; i++)
        if (call->args[i].warning)
            return true;
    return call->result.warning;
}

/* GCC 12 crashes on va_arg of a union that holds a ymm or zmm value. */
static bool may_crash_compiler(const ccs_target *target, const struct prototype *prototype)
{
    const ccs_target_info *info = ccs_target_describe(target);
    for (size_t i = prototype->named_count; i < prototype->arg_count; i++)
        if (info->compiler == CCS_COMPILER_GCC && info->vector_size > 16 &&
            prototype->args[i]->kind != CCS_VECTOR && facts_of(prototype->args[i])->size > 16)
            return true;
    return false;
}

/* For the message of a failure. */
static void write_description(FILE *out, const struct prototype *prototype, const char *prefix)
{
    char *declaration = describe_prototype(prototype);
    char *operands = describe_call(prototype);
    fprintf(out, "// %s: %s %s\n", prefix, declaration, operands ? operands : "");
    free(operands);
    free(declaration);
}

/* False if the compiler has no such call, or contradicts itself on it. */
static bool write_case(struct output *output, const struct prototype *prototype)
{
    static ccs_value args[MAX_ARGS];
    static ccs_piece pieces[MAX_PIECES];
    ccs_call call;
    if (ccs_analyze(output->target, &prototype->signature, &call, args, pieces, MAX_PIECES) ||
        has_warning(&call) || may_crash_compiler(output->target, prototype))
        return false;

    FILE *out = output->source;
    char prefix[32];
    snprintf(prefix, sizeof prefix, "c%zu_", output->count);
    struct spelling spelling = spelling_open(prototype, prefix);
    write_description(out, prototype, prefix);
    write_typedefs(out, &spelling);
    fputc('\n', out);
    write_callee(out, &spelling);
    write_caller(out, &spelling);

    fprintf(out, "static const struct value %svalues[] = {", prefix);
    write_values(output, prototype);
    fprintf(out, "};\nCASE(%s, %d, %d, ", prefix, (int)call.summary.convention,
            (int)default_convention(output->target));
    write_stubs(output, &call);
    fputs(");\n\n", out);
    spelling_release(&spelling);
    output->count++;
    return true;
}

static void write_cases(struct output *output, uint64_t seed, size_t count)
{
    struct arena pool = arena_open(output->target);
    fputs("#include \"runner.h\"\n\n", output->source);
    const struct prototype *edge;
    for (size_t i = 0; (edge = edge_prototype(&pool, i)); i++)
        must(write_case(output, edge) ? CCS_OK : CCS_ERR_UNSUPPORTED);
    /* The callees read operands only with the default convention's va_list. */
    const feature_set features = usable_features(&pool) & ~FEATURE_BIT(FEATURE_VARIADIC_SYSV_ABI) &
                                 ~FEATURE_BIT(FEATURE_VARIADIC_MS_ABI);
    for (uint64_t number = 0; count; number++)
        count -= write_case(output, generate_prototype(&pool, features, seed, number));
    fputs("const struct stub_case *const cases[] = {", output->source);
    for (size_t i = 0; i < output->count; i++)
        fprintf(output->source, "&c%zu_case, ", i);
    fputs("0};\n", output->source);
    arena_release(&pool);
}

static bool write_file(const char *name, const void *bytes, size_t size)
{
    FILE *file = allocated(fopen(name, "wb"));
    const bool written = fwrite(bytes, 1, size, file) == size;
    return fclose(file) == 0 && written;
}

int main(int argc, char **argv)
{
    ccs_target *target = target_from_arguments(argc, argv, 3);
    struct output output = {
        .target = target,
        .source = allocated(fopen("cases.c", "w")),
        .values = allocated(fopen("values.bin", "wb")),
        .frames = allocated(fopen("frames.bin", "wb")),
        .native_tables = allocated(fopen("native.bin", "wb")),
        .code = {.bytes = allocated(malloc(CODE_CAPACITY)),
                 .bytes_capacity = CODE_CAPACITY,
                 .text = allocated(malloc(TEXT_CAPACITY)),
                 .text_capacity = TEXT_CAPACITY},
    };
    write_cases(&output, strtoull(argv[1], NULL, 0), strtoul(argv[2], NULL, 0));
    const bool written = fclose(output.source) == 0 && fclose(output.values) == 0 &&
                         fclose(output.frames) == 0 && fclose(output.native_tables) == 0 &&
                         write_file("stubs.bin", output.code.bytes, output.code.bytes_size) &&
                         write_file("stubs.s", output.code.text, output.code.text_size);
    free(output.code.bytes);
    free(output.code.text);
    ccs_target_free(target);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
