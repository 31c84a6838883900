#include "spell.h"

#include "dice.h"

#include <inttypes.h>
#include <stdlib.h>

static const char *const scalar_names[] = {
    [CCS_VOID] = "void",
    [CCS_BOOL] = "_Bool",
    [CCS_CHAR] = "char",
    [CCS_SCHAR] = "signed char",
    [CCS_UCHAR] = "unsigned char",
    [CCS_SHORT] = "short",
    [CCS_USHORT] = "unsigned short",
    [CCS_INT] = "int",
    [CCS_UINT] = "unsigned",
    [CCS_LONG] = "long",
    [CCS_ULONG] = "unsigned long",
    [CCS_LLONG] = "long long",
    [CCS_ULLONG] = "unsigned long long",
    [CCS_INT128] = "__int128",
    [CCS_UINT128] = "unsigned __int128",
    [CCS_POINTER] = "void *",
    [CCS_FP16] = "__fp16",
    [CCS_FLOAT16] = "_Float16",
    [CCS_BF16] = "__bf16",
    [CCS_FLOAT] = "float",
    [CCS_DOUBLE] = "double",
    [CCS_LONG_DOUBLE] = "long double",
    [CCS_FLOAT128] = "__float128",
};

/* As arm_sve.h and the compilers' built-in types spell each kind of lane. */
static const struct {
    const char *name;
    const char *built_in;
} sve_lanes[CCS_DOUBLE + 1] = {
    [CCS_BOOL] = {"bool", "Bool"},         [CCS_SCHAR] = {"int8", "Int8"},
    [CCS_USHORT] = {"uint16", "Uint16"},   [CCS_INT] = {"int32", "Int32"},
    [CCS_LLONG] = {"int64", "Int64"},      [CCS_FLOAT] = {"float32", "Float32"},
    [CCS_DOUBLE] = {"float64", "Float64"},
};

/* arm_sve.h itself takes Clang longer than a hundred cases do. */
void write_sve_names(FILE *out)
{
    fputs("#if defined __ARM_FEATURE_SVE && defined __clang__\n", out);
    for (size_t kind = 0; kind < COUNT_OF(sve_lanes); kind++) {
        const char *name = sve_lanes[kind].name;
        if (!name)
            continue;
        fprintf(out, "typedef __SV%s_t sv%s_t;\n", sve_lanes[kind].built_in, name);
        for (int count = 2; count <= 4 && kind != CCS_BOOL; count++)
            fprintf(out, "typedef __clang_sv%sx%d_t sv%sx%d_t;\n", name, count, name, count);
    }
    fputs("#elif defined __ARM_FEATURE_SVE\n#include <arm_sve.h>\n#endif\n", out);
}

static size_t index_of(const struct spelling *spelling, const struct ctype *type)
{
    size_t index = 0;
    while (index < spelling->count && spelling->types[index] != type)
        index++;
    return index;
}

static void collect(struct spelling *spelling, const struct ctype *type)
{
    if (type->element)
        collect(spelling, type->element);
    for (size_t i = 0; is_record_kind(type->kind) && i < type->count; i++)
        collect(spelling, type->members[i].type);
    const bool needs_name = type->is_enum || type->vector_bits || is_record_kind(type->kind) ||
                            type->kind == CCS_VECTOR || type->kind == CCS_ALIGNED;
    if (!needs_name || index_of(spelling, type) < spelling->count)
        return;
    spelling->types =
        allocated(realloc(spelling->types, (spelling->count + 1) * sizeof *spelling->types));
    spelling->types[spelling->count++] = type;
}

struct spelling spelling_open(const struct prototype *prototype, const char *prefix)
{
    struct spelling spelling = {.prototype = prototype, .prefix = prefix};
    for (size_t i = 0; i <= prototype->arg_count; i++)
        collect(&spelling, value_type(prototype, i));
    return spelling;
}

void spelling_release(struct spelling *spelling)
{
    free(spelling->types);
}

static void write_sizeless(FILE *out, const struct ctype *type)
{
    fprintf(out, "sv%s", sve_lanes[type->element->kind].name);
    if (type->count > 1)
        fprintf(out, "x%" PRIu64, type->count);
    fputs("_t", out);
}

void write_type(FILE *out, const struct spelling *spelling, const struct ctype *type)
{
    const size_t index = index_of(spelling, type);
    if (index < spelling->count) {
        fprintf(out, "%sT%zu", spelling->prefix, index);
    } else if (type->spelling && spelling->for_people) {
        fputs(type->spelling, out);
    } else if (type->spelling) {
        fprintf(out, "__typeof__(%s)", type->code);
    } else if (type->kind == CCS_BITINT) {
        fprintf(out, "%s_BitInt(%" PRIu64 ")", type->is_signed ? "" : "unsigned ", type->count);
    } else if (type->kind == CCS_COMPLEX && type->element->kind == CCS_FLOAT128) {
        fputs("__typeof__(__builtin_complex((__float128)0, (__float128)0))", out);
    } else if (type->kind == CCS_COMPLEX) {
        fprintf(out, "_Complex %s", scalar_names[type->element->kind]);
    } else if (type->kind == CCS_SCALABLE) {
        write_sizeless(out, type);
    } else if (type->kind == CCS_ATOMIC) {
        fputs("_Atomic(", out);
        write_type(out, spelling, type->element);
        fputc(')', out);
    } else {
        fputs(scalar_names[type->kind], out);
    }
}

static void write_attributes(FILE *out, bool packed, uint32_t align)
{
    if (packed)
        fputs(" __attribute__((packed))", out);
    if (align)
        fprintf(out, " __attribute__((aligned(%" PRIu32 ")))", align);
}

static void write_member(FILE *out, const struct spelling *spelling, const struct member *member,
                         size_t index)
{
    const struct ctype *type = member->type;
    const bool keyword = member->prefers_alignas && member->align >= facts_of(type)->align;
    if (keyword)
        fprintf(out, "_Alignas(%" PRIu32 ") ", member->align);
    write_type(out, spelling, type->kind == CCS_ARRAY ? type->element : type);
    if (!(member->flags & CCS_FIELD_UNNAMED))
        fprintf(out, " m%zu", index);
    if (type->kind == CCS_ARRAY && type->count == CCS_FLEXIBLE)
        fputs("[]", out);
    else if (type->kind == CCS_ARRAY)
        fprintf(out, "[%" PRIu64 "]", type->count);
    if (member->flags & CCS_FIELD_BITS)
        fprintf(out, " : %" PRIu32, member->bit_width);
    write_attributes(out, member->flags & CCS_FIELD_PACKED, keyword ? 0 : member->align);
    fputs("; ", out);
}

static void write_record(FILE *out, const struct spelling *spelling, const struct ctype *record)
{
    fputs(record->kind == CCS_UNION ? "union" : "struct", out);
    write_attributes(out, record->flags & CCS_RECORD_PACKED, record->align);
    if (record->flags & CCS_RECORD_TRANSPARENT)
        fputs(" __attribute__((transparent_union))", out);
    fputs(" { ", out);
    for (size_t i = 0; i < record->count; i++)
        write_member(out, spelling, &record->members[i], i);
    fputc('}', out);
}

static void write_typedef(FILE *out, const struct spelling *spelling, size_t index)
{
    const struct ctype *type = spelling->types[index];
    const char *prefix = spelling->prefix;
    fputs("typedef ", out);
    if (type->is_enum) {
        fputs("enum", out);
        write_attributes(out, type->flags & CCS_RECORD_PACKED, 0);
        fprintf(out, " { %sL%zu = %" PRId64 ", %sG%zu = %" PRIu64 " }", prefix, index, type->least,
                prefix, index, type->greatest);
    } else if (is_record_kind(type->kind)) {
        write_record(out, spelling, type);
    } else if (type->kind == CCS_SCALABLE) {
        write_sizeless(out, type);
    } else {
        write_type(out, spelling, type->element);
    }
    fprintf(out, " %sT%zu", prefix, index);
    if (type->kind == CCS_VECTOR)
        fprintf(out, " __attribute__((vector_size(%" PRIu64 ")))",
                type->count * facts_of(type->element)->size);
    else if (type->kind == CCS_SCALABLE)
        fprintf(out, " __attribute__((arm_sve_vector_bits(%" PRIu32 ")))", type->vector_bits);
    else if (type->kind == CCS_ALIGNED)
        write_attributes(out, false, type->align);
    fputs("; ", out);
}

void write_typedefs(FILE *out, const struct spelling *spelling)
{
    for (size_t i = 0; i < spelling->count; i++) {
        const uint32_t pack = spelling->types[i]->pack;
        if (pack)
            fprintf(out,
                    spelling->for_people ? "_Pragma(\"pack(push, %" PRIu32 ")\") "
                                         : "\n#pragma pack(push, %" PRIu32 ")\n",
                    pack);
        write_typedef(out, spelling, i);
        if (pack)
            fputs(spelling->for_people ? "_Pragma(\"pack(pop)\") " : "\n#pragma pack(pop)\n", out);
    }
}

static const struct {
    const char *name;
    const char *argument;
} attributes[] = {
    [CCS_CONV_AAPCS] = {"pcs", "(\"aapcs\")"},
    [CCS_CONV_AAPCS_VFP] = {"pcs", "(\"aapcs-vfp\")"},
    [CCS_CONV_AARCH64_VECTOR] = {"aarch64_vector_pcs", ""},
    [CCS_CONV_AARCH64_SVE] = {"aarch64_sve_pcs", ""},
    [CCS_CONV_X86_64_SYSV] = {"sysv_abi", ""},
    [CCS_CONV_X86_64_MS] = {"ms_abi", ""},
};

const char *convention_attribute(ccs_convention convention)
{
    return attributes[convention].name;
}

static void write_list(FILE *out, const struct spelling *spelling, size_t count, bool named)
{
    for (size_t i = 0; i < count; i++) {
        fputs(i ? ", " : "", out);
        write_type(out, spelling, spelling->prototype->args[i]);
        if (named)
            fprintf(out, " a%zu", i);
    }
}

void write_function(FILE *out, const struct spelling *spelling, const char *name,
                    enum parameters parameters)
{
    const struct prototype *prototype = spelling->prototype;
    if (prototype->convention)
        fprintf(out, "__attribute__((%s%s)) ", attributes[prototype->convention].name,
                attributes[prototype->convention].argument);
    write_type(out, spelling, prototype->result);
    fprintf(out, " %s%s(", spelling->prefix, name);
    if (parameters != PARAMETERS_OMITTED) {
        write_list(out, spelling, prototype->named_count, parameters == PARAMETERS_NAMED);
        fputs(prototype->variadic ? ", ..." : prototype->arg_count ? "" : "void", out);
    }
    fputc(')', out);
}

static char *describe(const struct prototype *prototype, const struct ctype *type, bool call)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = allocated(open_memstream(&text, &length));
    struct spelling spelling = spelling_open(prototype, "");
    spelling.for_people = true;
    if (type) {
        write_type(out, &spelling, type);
    } else if (call) {
        fputs("f(", out);
        write_list(out, &spelling, prototype->arg_count, false);
        fputc(')', out);
    } else {
        write_typedefs(out, &spelling);
        write_function(out, &spelling, "f",
                       prototype->unprototyped ? PARAMETERS_OMITTED : PARAMETERS_UNNAMED);
        fputc(';', out);
    }
    spelling_release(&spelling);
    return allocated(fclose(out) == 0 ? text : NULL);
}

char *describe_prototype(const struct prototype *prototype)
{
    return describe(prototype, NULL, false);
}

char *describe_type(const struct prototype *prototype, const struct ctype *type)
{
    return describe(prototype, type, false);
}

char *describe_call(const struct prototype *prototype)
{
    const size_t declared = prototype->unprototyped ? 0 : prototype->named_count;
    return declared < prototype->arg_count ? describe(prototype, NULL, true) : NULL;
}
