#include "source.h"

#include <ctype.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>

static const char preamble[] =
    "#include <stdarg.h>\n"
    "#include <stddef.h>\n"
    "#if defined __GNUC__ || defined __clang__\n"
    "#define CCS_ALIGNOF __alignof__\n"
    "#define CCS_AREA __attribute__((aligned(64)))\n"
    "#else\n"
    "#define CCS_ALIGNOF _Alignof\n"
    "#define CCS_AREA\n"
    "#endif\n"
    "#ifdef _MSC_VER\n" /* where __alignof__ overstates a member pointer's alignment */
    "#undef CCS_ALIGNOF\n"
    "#define CCS_ALIGNOF _Alignof\n"
    "#endif\n"
    "#ifndef __cplusplus\n"
    "#define ccs_widen(value) value\n"
    "#else\n" /* where an integer may be a scoped enum or a member pointer */
    "template <class T> long long ccs_widen(T value) { return (long long)value; }\n"
    "template <class T, class C> long long ccs_widen(T C::*value) {\n"
    "    union { T C::*member; int bits; } both = {value};\n"
    "    return both.bits;\n"
    "}\n"
    "extern \"C\" {\n"
    "#endif\n"
    "extern char ccs_in[] CCS_AREA, ccs_out[] CCS_AREA;\n"
    "extern void (*const ccs_functions[])(void);\n"
    "extern const void *const ccs_objects[];\n"
    "void *ccs_copy(void *, const void *, size_t);\n"
    "void ccs_leave(void);\n"
    "#ifdef __cplusplus\n"
    "}\n"
    "#endif\n";

struct writer {
    FILE *out;
    const struct plan *plan;
    struct spelling spelling;
};

/* The type without _Atomic, whose loads and stores could need a library. */
static void write_plain_type(const struct writer *writer, const struct ctype *type)
{
    if (type->code && underlying(type->type)->kind == CCS_ATOMIC)
        fprintf(writer->out, "__typeof__((void)0, *(__typeof__(%s) *)0)", type->code);
    else
        write_type(writer->out, &writer->spelling, type->kind == CCS_ATOMIC ? type->element : type);
}

static void write_object(const struct writer *writer, size_t index, const char *area)
{
    fputs("*(", writer->out);
    write_plain_type(writer, value_type(writer->plan->prototype, index));
    fprintf(writer->out, " *)(ccs_%s + %u)", area, (unsigned)writer->plan->slots[index].offset);
}

/* Whether `=` would be an atomic load, or might meet a const member. */
static bool needs_copy(const struct ctype *type)
{
    const ccs_kind kind = underlying(type->type)->kind;
    return kind == CCS_ATOMIC || (type->code && is_record_kind(kind));
}

/* Starts the declaration of the variable that holds value `index`. */
static void write_variable(const struct writer *writer, size_t index)
{
    write_type(writer->out, &writer->spelling, value_type(writer->plan->prototype, index));
    fprintf(writer->out, " a%zu = ", index);
}

static void write_store(const struct writer *writer, size_t index)
{
    const struct slot *slot = &writer->plan->slots[index];
    const unsigned offset = slot->offset;
    if (needs_copy(value_type(writer->plan->prototype, index))) {
        fprintf(writer->out, "ccs_copy(ccs_out + %u, (const void *)&a%zu, sizeof a%zu);\n", offset,
                index, index);
        return;
    }
    if (slot->widened) { /* which shows whether the code trusts the register's other bits */
        fprintf(writer->out, "*(long long *)(ccs_out + %u) = ccs_widen(a%zu);\n", offset, index);
        return;
    }
    write_object(writer, index, "out");
    fprintf(writer->out, " = a%zu;\n", index);
}

static void write_crowd(const struct writer *writer, bool store)
{
    const struct plan *plan = writer->plan;
    for (unsigned i = 0; plan->prototype->crowded && i < 2 * CROWD_WORDS; i++) {
        const char *type = i % 2 ? "double" : "void *";
        const unsigned offset = plan->crowd_offset + 8 * i;
        if (store)
            fprintf(writer->out, "*(%s volatile *)(ccs_out + %u) = k%u;\n", type, offset, i);
        else
            fprintf(writer->out, "register %s k%u = *(%s volatile *)(ccs_in + %u);\n", type, i,
                    type, offset);
    }
}

static bool has_result(const struct prototype *prototype)
{
    return facts_of(prototype->result)->kind != CCS_VOID;
}

/* A function with the other x86-64 convention has a va_list of its own. */
static const char *va_prefix(const struct plan *plan)
{
    const bool is_windows = plan->machine->info->platform == CCS_PLATFORM_WINDOWS;
    if (plan->prototype->convention == (is_windows ? CCS_CONV_X86_64_SYSV : CCS_CONV_X86_64_MS))
        return is_windows ? "__builtin_sysv_" : "__builtin_ms_";
    return "";
}

static void write_callee(const struct writer *writer)
{
    FILE *out = writer->out;
    const struct prototype *prototype = writer->plan->prototype;
    const char *va = va_prefix(writer->plan);
    write_function(out, &writer->spelling, "callee", PARAMETERS_NAMED);
    fputs(" {\n", out);
    write_crowd(writer, false);
    if (prototype->variadic)
        fprintf(out, "%sva_list list;\n%sva_start(list, a%zu);\n", va, va,
                prototype->named_count - 1);
    for (size_t i = 0; i < prototype->arg_count; i++) {
        if (i >= prototype->named_count) {
            write_variable(writer, i);
            fputs("va_arg(list, ", out);
            write_type(out, &writer->spelling, prototype->args[i]);
            fputs(");\n", out);
        }
        write_store(writer, i);
    }
    if (prototype->variadic)
        fprintf(out, "%sva_end(list);\n", va);
    write_crowd(writer, true);
    if (has_result(prototype)) {
        fputs("return ", out);
        write_object(writer, prototype->arg_count, "in");
        fputs(";\n", out);
    }
    fputs("}\n", out);
}

static void write_caller(const struct writer *writer)
{
    FILE *out = writer->out;
    const struct prototype *prototype = writer->plan->prototype;
    const char *prefix = writer->spelling.prefix;
    fputs("typedef ", out);
    write_function(out, &writer->spelling, "type",
                   prototype->unprototyped ? PARAMETERS_OMITTED : PARAMETERS_UNNAMED);
    fprintf(out, ";\nvoid %scaller(void) {\n", prefix);
    write_crowd(writer, false);
    if (has_result(prototype))
        write_variable(writer, prototype->arg_count);
    fprintf(out, "(*(%stype **)ccs_in)(", prefix);
    for (size_t i = 0; i < prototype->arg_count; i++) {
        fputs(i ? ", " : "", out);
        write_object(writer, i, "in");
    }
    fputs(");\n", out);
    if (has_result(prototype))
        write_store(writer, prototype->arg_count);
    write_crowd(writer, true);
    fputs("}\n", out);
}

static void write_layout(const struct writer *writer)
{
    static const char *const operators[] = {
        [FACT_SIZE] = "sizeof", [FACT_ALIGN] = "CCS_ALIGNOF", [FACT_OFFSET] = "offsetof"};
    FILE *out = writer->out;
    const struct plan *plan = writer->plan;
    fprintf(out, "static const unsigned %sfacts[] = {", writer->spelling.prefix);
    for (size_t i = 0; i < plan->fact_count; i++) {
        const struct layout_fact *fact = &plan->facts[i];
        fprintf(out, "%s(", operators[fact->kind == FACT_BITS ? FACT_SIZE : fact->kind]);
        write_type(out, &writer->spelling, fact->type);
        if (fact->kind == FACT_OFFSET)
            fprintf(out, ", m%zu", fact->member);
        fputs("), ", out);
    }
    fputs("0};\n", out);
    for (size_t i = 0; i < plan->fact_count; i++) {
        if (plan->facts[i].kind != FACT_BITS)
            continue;
        fputs("static const ", out);
        write_type(out, &writer->spelling, plan->facts[i].type);
        fprintf(out, " %sbits%zu = {.m%zu = -1};\n", writer->spelling.prefix, i,
                plan->facts[i].member);
    }
}

/* All of a case but its callee. */
static void begin_case(struct writer *writer)
{
    FILE *out = writer->out;
    fprintf(out, "#line 1 \"%s\"\n", writer->spelling.prefix);
    const char *attribute = convention_attribute(writer->plan->prototype->convention);
    if (attribute) /* to ignore it would be no more than a warning */
        fprintf(out, "#if !__has_attribute(%s)\n#error no attribute %s\n#endif\n", attribute,
                attribute);
    write_typedefs(out, &writer->spelling);
    fputc('\n', out);
    write_caller(writer);
    write_layout(writer);
}

static void end_case(struct writer *writer)
{
    fprintf(writer->out, "#line 1 \"%s\"\n", writer->spelling.prefix);
    write_callee(writer);
    spelling_release(&writer->spelling);
}

/* Callees of another convention come last: GCC on x86-64 takes milliseconds at each change. */
static void write_cases(FILE *out, const struct plan *const *plans, size_t count)
{
    struct {
        char prefix[32];
        struct writer writer;
        bool is_late;
    } *cases = g_malloc0_n(count, sizeof *cases);
    for (size_t n = 0; n < count; n++) {
        const struct plan *plan = plans[n];
        snprintf(cases[n].prefix, sizeof cases[n].prefix, "ccs%zu_", n);
        cases[n].writer =
            (struct writer){out, plan, spelling_open(plan->prototype, cases[n].prefix)};
        cases[n].is_late = memcmp(plan->kept, plan->kept_by_caller, plan->machine->image_size) != 0;
        begin_case(&cases[n].writer);
        if (!cases[n].is_late)
            end_case(&cases[n].writer);
    }
    for (size_t n = 0; n < count; n++)
        if (cases[n].is_late)
            end_case(&cases[n].writer);
    g_free(cases);
}

static bool uses_scalable_types(const struct plan *const *plans, size_t count)
{
    for (size_t n = 0; n < count; n++) {
        const struct plan *plan = plans[n];
        for (size_t i = 0; i < plan->fact_count; i++)
            if (plan->facts[i].type->kind == CCS_SCALABLE)
                return true;
        for (size_t i = 0; i <= plan->prototype->arg_count; i++)
            if (value_type(plan->prototype, i)->kind == CCS_SCALABLE)
                return true;
    }
    return false;
}

void write_source(FILE *out, const char *prelude, const struct plan *const *plans, size_t count)
{
    fprintf(out, "%s\n%s", prelude, preamble);
    if (uses_scalable_types(plans, count))
        write_sve_names(out);
    write_cases(out, plans, count);
    fputs("#line 1 \"tables\"\nvoid (*const ccs_functions[])(void) = {ccs_leave,\n", out);
    for (size_t n = 0; n < count; n++)
        fprintf(out, "(void (*)(void))ccs%zu_callee, ccs%zu_caller,\n", n, n);
    fputs("};\nconst void *const ccs_objects[] = {\n", out);
    for (size_t n = 0; n < count; n++) {
        fprintf(out, "ccs%zu_facts,\n", n);
        for (size_t i = 0; i < plans[n]->fact_count; i++)
            if (plans[n]->facts[i].kind == FACT_BITS)
                fprintf(out, "&ccs%zu_bits%zu,\n", n, i);
    }
    fputs("0};\n", out);
}

void find_named_cases(const char *text, bool *named, size_t count)
{
    while ((text = strstr(text, "ccs"))) {
        text += strlen("ccs");
        char *end;
        const unsigned long number = strtoul(text, &end, 10);
        if (isdigit((unsigned char)*text) && *end == '_' && number < count)
            named[number] = true;
    }
}
