/* varargs_cases SEED COUNT TARGET-OPTIONS: writes a program for data/va_interpreter.h. */
#include <ccstate/varargs.h>

#include "conform/cases/bytes.h"
#include "conform/cases/dice.h"
#include "conform/cases/generate.h"
#include "conform/cases/spell.h"
#include "support/features.h"
#include "support/tool.h"

#include <inttypes.h>

enum { MAX_STEPS = 88, MAX_INSTRUCTIONS = 512, MAX_PIECES = 1024 };

struct va_case {
    const struct prototype *prototype;
    ccs_summary summary;
};

/* On System V, Clang may give a flexible struct of no size the invalid IR type i0. */
static bool crashes_clang(const ccs_target *target, const ccs_type *type)
{
    const ccs_target_info *info = ccs_target_describe(target);
    return info->compiler == CCS_COMPILER_CLANG && strcmp(info->abi, "sysv") == 0 &&
           ccs_type_describe(type)->size == 0;
}

/* False if the library refuses the call, or says that the compiler contradicts itself on it. */
static bool prepare(const ccs_target *target, struct va_case *c)
{
    static ccs_piece pieces[MAX_PIECES];
    const struct prototype *p = c->prototype;
    ccs_value args[MAX_GENERATED_ARGS];
    ccs_call call;
    if (!p->variadic || p->named_count == p->arg_count ||
        ccs_analyze(target, &p->signature, &call, args, pieces, MAX_PIECES) != CCS_OK ||
        call.result.warning)
        return false;
    for (size_t i = 0; i < p->arg_count; i++)
        if (args[i].warning || crashes_clang(target, p->signature.args[i]))
            return false;

    c->summary = call.summary;
    ccs_va_value start[8];
    ccs_status status = ccs_va_start(target, &c->summary, start, COUNT_OF(start));
    if (status == CCS_ERR_UNSUPPORTED)
        return false;
    must(status);
    for (size_t i = p->named_count; i < p->arg_count; i++) {
        ccs_va_plan plan;
        ccs_va_step steps[MAX_STEPS];
        must(ccs_va_arg(target, p->args[i]->type, &plan, steps, MAX_STEPS));
        if (plan.warning)
            return false;
    }
    return true;
}

static void write_string(const uint8_t *bytes, size_t size)
{
    putchar('"');
    for (size_t i = 0; i < size; i++)
        printf("\\%o", bytes[i]);
    putchar('"');
}

static void write_values(struct arena *arena, const struct spelling *spelling)
{
    const struct prototype *p = spelling->prototype;
    const bool big_endian = ccs_target_describe(arena->target)->big_endian;
    struct dice dice = {p->seed};
    for (size_t i = 0; i < p->arg_count; i++) {
        const size_t size = (size_t)facts_of(p->args[i])->size;
        uint8_t *bytes = arena_allocate(arena, size + 1, 2), *mask = bytes + size;
        for (size_t n = 0; n < size; n++)
            bytes[n] = (uint8_t)roll(&dice);
        make_valid(p->args[i]->type, big_endian, bytes, size);
        mark_value_bits(p->args[i]->type, big_endian, mask, size);
        printf("static _Alignas(256) char %sv%zu[] = ", spelling->prefix, i);
        write_string(bytes, 2 * size);
        puts(";");
    }
}

static void write_functions(const struct spelling *spelling)
{
    const struct prototype *p = spelling->prototype;
    const char *prefix = spelling->prefix;
    write_function(stdout, spelling, "callee", PARAMETERS_NAMED);
    printf(" { va_list list; va_start(list, a%zu); read_operands(&list); va_end(list); }\n",
           p->named_count - 1);

    printf("static void %scall(void (*f)(void)) { ((__typeof__(%scallee) *)f)(", prefix, prefix);
    for (size_t i = 0; i < p->arg_count; i++) {
        printf("%s*(", i ? ", " : "");
        write_type(stdout, spelling, p->args[i]);
        printf(" *)%sv%zu", prefix, i);
    }
    printf("); }\nstatic void %sread(va_list *list) {", prefix);
    for (size_t i = p->named_count; i < p->arg_count; i++) {
        printf(" __auto_type a%zu = va_arg(*list, ", i);
        write_type(stdout, spelling, p->args[i]);
        printf("); compare(%zu, &a%zu);", i - p->named_count, i);
    }
    puts(" }");
}

static void write_steps(const ccs_target *target, const ccs_type *type)
{
    ccs_va_step steps[MAX_STEPS];
    ccs_va_plan plan;
    must(ccs_va_arg(target, type, &plan, steps, MAX_STEPS));
    printf("(const ccs_va_step[]){");
    for (const ccs_va_step *s = steps; s < steps + plan.step_count; s++)
        printf("{%d, %" PRIu32 ", %" PRIu32 ", %" PRId32 ", %" PRIu64 ", %" PRIu64 "},", s->op,
               s->field, s->next, s->amount, s->offset, s->size);
    printf("},\n  ");
}

static void write_instructions(const ccs_target *target, const ccs_type *type, bool is_lowered)
{
    ccs_va_instruction code[MAX_INSTRUCTIONS];
    ccs_va_plan plan;
    if (is_lowered) {
        ccs_state state;
        ccs_lowered lowered;
        ccs_part parts[MAX_STEPS];
        must(ccs_state_init(&state, target, &(ccs_state_options){.flags = CCS_VARIADIC}));
        must(ccs_split(&state, CCS_CALL_OPERANDS, type, CCS_UNNAMED, &lowered, parts, MAX_STEPS));
        must(ccs_va_fetch_lowered(target, &lowered, &plan, code, MAX_INSTRUCTIONS));
    } else {
        must(ccs_va_fetch(target, type, &plan, code, MAX_INSTRUCTIONS));
    }
    printf("(const ccs_va_instruction[]){");
    for (const ccs_va_instruction *i = code; i < code + plan.step_count; i++)
        printf("{%d, %" PRIu32 ", %" PRIu32 ", 0, %" PRId64 ", %" PRIu64 "},", i->opcode, i->left,
               i->right, i->constant, i->size);
    printf("}, %" PRIu32, ccs_type_describe(type)->align);
}

static void write_operands(const ccs_target *target, const struct va_case *c, const char *prefix)
{
    const struct prototype *p = c->prototype;
    printf("(const struct operand[]){");
    for (size_t i = p->named_count; i < p->arg_count; i++) {
        const uint64_t size = facts_of(p->args[i])->size;
        printf("\n {%sv%zu, %sv%zu + %" PRIu64 ", %" PRIu64 ", ", prefix, i, prefix, i, size, size);
        write_steps(target, p->args[i]->type);
        write_instructions(target, p->args[i]->type, i % 2);
        printf("},");
    }
    printf("}, %zu,\n", p->arg_count - p->named_count);
}

static void write_entry(const ccs_target *target, const ccs_summary *summary)
{
    ccs_va_area area;
    ccs_va_save saves[16];
    must(ccs_va_save_area(target, summary, &area, saves, COUNT_OF(saves)));
    printf(" {%" PRIu32 ", %" PRIu32 ", %d, %" PRId32 ", %zu}, (const ccs_va_save[]){", area.size,
           area.align, area.is_fixed, area.offset, area.save_count);
    for (const ccs_va_save *s = saves; s < saves + area.save_count; s++)
        printf("{{%d, %d}, %" PRIu32 ", %" PRIu32 "},", s->reg.reg_class, s->reg.number, s->size,
               s->offset);

    ccs_va_value start[8] = {0};
    must(ccs_va_start(target, summary, start, COUNT_OF(start)));
    printf("{0}},\n (const ccs_va_value[]){");
    for (size_t i = 0; i < COUNT_OF(start); i++)
        printf("{%d, %" PRId32 "},", start[i].base, start[i].offset);
    puts("}};");
}

static void write_case(struct arena *arena, const struct va_case *c, unsigned long index)
{
    char prefix[32];
    snprintf(prefix, sizeof prefix, "c%lu_", index);
    struct spelling spelling = spelling_open(c->prototype, prefix);
    char *declaration = describe_prototype(c->prototype), *call = describe_call(c->prototype);
    write_typedefs(stdout, &spelling);
    putchar('\n');
    write_values(arena, &spelling);
    write_functions(&spelling);

    printf("static const struct va_case %scase = {\"%s \"", prefix, prefix);
    write_string((const uint8_t *)declaration, strlen(declaration));
    write_string((const uint8_t *)call, strlen(call));
    printf(",\n %scall, (void (*)(void))%scallee, %sread, ", prefix, prefix, prefix);
    write_operands(arena->target, c, prefix);
    write_entry(arena->target, &c->summary);
    free(declaration);
    free(call);
    spelling_release(&spelling);
}

/* Only GCC has the type, and it may contradict itself. */
static bool passes_float32(const ccs_target *target)
{
    ccs_va_plan plan;
    ccs_va_step steps[MAX_STEPS];
    must(ccs_va_arg(target, ccs_type_scalar(target, CCS_FLOAT32), &plan, steps, MAX_STEPS));
    return ccs_target_describe(target)->compiler == CCS_COMPILER_GCC && !plan.warning;
}

/* Unpromoted floats that fill the registers, and go on to the stack. */
static void write_unpromoted_case(const ccs_target *target)
{
    enum { COUNT = 10 };
    const ccs_type *real = ccs_type_scalar(target, CCS_FLOAT32);
    puts("static const _Float32 reals[] = {1.1, 2.2, 3.3, 4.4, 5.6, 6.6, 7.7, 8.8, 9.9, 10.1};\n"
         "static void real_callee(int n, ...)\n"
         "{ va_list list; va_start(list, n); read_operands(&list); va_end(list); }\n"
         "static void real_read(va_list *list) { for (int i = 0; i < 10; i++)\n"
         "{ _Float32 real = va_arg(*list, _Float32); compare(i, &real); } }\n"
         "static void real_call(void (*f)(void)) { ((void (*)(int, ...))f)(0");
    for (int i = 0; i < COUNT; i++)
        printf(", reals[%d]", i);
    puts("); }\nstatic const struct va_case real_case = {\"_Float32\", real_call,\n"
         "(void (*)(void))real_callee, real_read, (const struct operand[]){");
    for (int i = 0; i < COUNT; i++) {
        printf("{(const char *)&reals[%d], \"\\377\\377\\377\\377\", 4, ", i);
        write_steps(target, real);
        write_instructions(target, real, i % 2);
        puts("},");
    }
    printf("}, %d,\n", COUNT);

    const ccs_type *word = ccs_type_scalar(target, CCS_INT);
    const ccs_signature signature = {word, &word, 1, 1, .flags = CCS_VARIADIC};
    ccs_call call;
    ccs_value named;
    ccs_piece pieces[2];
    must(ccs_analyze(target, &signature, &call, &named, pieces, COUNT_OF(pieces)));
    write_entry(target, &call.summary);
}

/* The compiler checks the layout against its own va_list. */
static void write_layout(const ccs_target *target)
{
    ccs_va_list list;
    must(ccs_va_list_describe(target, &list));
    printf("#include \"va_interpreter.h\"\nstatic va_list sample;\n"
           "_Static_assert(sizeof sample == %" PRIu32 " && _Alignof(va_list) == %" PRIu32
           " && __builtin_classify_type(sample) == %d, \"va_list\");\n",
           list.size, list.align, list.kind == CCS_STRUCT ? 12 : 5);
    const ccs_va_field *const end = list.fields + list.field_count;
    const char *record = list.kind == CCS_ARRAY ? "sample[0]" : "sample";
    for (const ccs_va_field *f = list.fields; f < end && list.kind != CCS_POINTER; f++)
        printf("_Static_assert(offsetof(__typeof__(%s), %s) == %" PRIu32
               " && sizeof %s.%s == %" PRIu32 ", \"field\");\n",
               record, f->name, f->offset, record, f->name, f->size);
    printf("const ccs_va_list layout = {.field_count = %zu, .fields = (const ccs_va_field[]){",
           list.field_count);
    for (const ccs_va_field *f = list.fields; f < end; f++)
        printf("{0, %d, %" PRIu32 "},", f->kind, f->offset);
    puts("}};");
}

int main(int argc, char **argv)
{
    static struct va_case c;
    ccs_target *target = target_from_arguments(argc, argv, 3);
    const uint64_t seed = strtoull(argv[1], NULL, 10);
    const unsigned long count = strtoul(argv[2], NULL, 10);
    struct arena arena = arena_open(target);
    /* No operand depends on a convention, and the list is that of the target's own. */
    const feature_set conventions = FEATURE_BIT(FEATURE_FLOAT128) - FEATURE_BIT(FEATURE_PCS_AAPCS);
    const feature_set features = usable_features(&arena) & ~conventions;

    write_sve_names(stdout);
    write_layout(target);
    size_t operands = 0;
    uint64_t number = 0;
    for (unsigned long i = 0; i < count; i++) {
        do
            c.prototype = generate_prototype(&arena, features, seed, number++);
        while (!prepare(target, &c));
        write_case(&arena, &c, i);
        operands += c.prototype->arg_count - c.prototype->named_count;
    }
    const bool has_float32 = passes_float32(target);
    if (has_float32)
        write_unpromoted_case(target);
    printf("const struct va_case *const cases[] = {%s", has_float32 ? "&real_case, " : "");
    for (unsigned long i = 0; i < count; i++)
        printf("&c%lu_case, ", i);
    printf("NULL};\n// %zu operands\n", operands);
    arena_release(&arena);
    ccs_target_free(target);
    return EXIT_SUCCESS;
}
