#include "types.h"

#include "message.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

CXType bare_type(CXType type)
{
    return clang_getUnqualifiedType(clang_getCanonicalType(type));
}

bool spells_unnamed(const char *spelling)
{
    return strstr(spelling, "(unnamed") || strstr(spelling, "(anonymous");
}

/* Just past the ":LINE:COLUMN)" that ends a position, or NULL. */
static char *end_of_position(char *text)
{
    for (char *close = text; (close = strchr(close, ')')); close++) {
        const char *digits = close;
        while (isdigit((unsigned char)digits[-1]))
            digits--;
        if (digits < close && digits[-1] == ':')
            return close + 1;
    }
    return NULL;
}

/* "struct (unnamed struct at a.h:1:8)" becomes "struct (unnamed)". */
static void drop_positions(char *spelling)
{
    static const char *const marks[] = {"(unnamed ", "(anonymous "};
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++) {
        for (char *mark = spelling; (mark = strstr(mark, marks[i]));) {
            mark += strlen(marks[i]);
            const char *rest = end_of_position(mark);
            if (rest) {
                mark[-1] = ')';
                memmove(mark, rest, strlen(rest) + 1);
            }
        }
    }
}

const char *spell_type(struct converter *converter, CXType type)
{
    char *spelling = table_get(&converter->spellings, type.data[0]);
    if (!spelling) {
        spelling = declarations_keep(converter->storage, take_string(clang_getTypeSpelling(type)));
        drop_positions(spelling);
        table_put(&converter->spellings, type.data[0], spelling);
    }
    return spelling;
}

struct converted refuse_type(struct converter *converter, CXType type, const char *cause)
{
    char *error = must_format("'%s': %s", spell_type(converter, type), cause);
    return (struct converted){.error = declarations_keep(converter->storage, error)};
}

static bool follows_clang(const struct converter *converter)
{
    return ccs_target_describe(converter->target)->compiler == CCS_COMPILER_CLANG;
}

struct converted accept_type(struct converter *converter, CXType type, ccs_status status,
                             const ccs_type *built)
{
    if (status == CCS_ERR_TOO_LARGE)
        return refuse_type(converter, type, "its size or alignment is too large");
    if (status != CCS_OK)
        return refuse_type(converter, type, ccs_status_message(status));

    /* The compilers agree on scalars, so there a difference means that libclang has been given
     * another target. */
    const ccs_type_info *info = ccs_type_describe(built);
    const bool comparable = follows_clang(converter) || info->kind < CCS_BITINT;
    const long long size = comparable && !info->scalable ? clang_Type_getSizeOf(type) : -1;
    const long long align = size < 0 ? -1 : clang_Type_getAlignOf(type);
    if (size < 0 || ((uint64_t)size == info->size && align == info->align))
        return (struct converted){.type = built};
    char *cause = must_format("its layout is not modelled: libclang gives size %lld and alignment "
                              "%lld, the library %" PRIu64 " and %" PRIu32,
                              size, align, info->size, info->align);
    const struct converted refusal = refuse_type(converter, type, cause);
    free(cause);
    return refusal;
}

static struct converted convert_scalar(struct converter *converter, CXType type, ccs_kind kind)
{
    const ccs_type *scalar = ccs_type_scalar(converter->target, kind);
    if (!scalar)
        return refuse_type(converter, type, "the target lacks this type");
    if (kind == CCS_VOID)
        return (struct converted){.type = scalar};
    return accept_type(converter, type, CCS_OK, scalar);
}

static bool find_scalar_kind(enum CXTypeKind clang_kind, ccs_kind *kind)
{
    static const struct {
        enum CXTypeKind clang_kind;
        ccs_kind kind;
    } scalars[] = {
        {CXType_Void, CCS_VOID},
        {CXType_Bool, CCS_BOOL},
        {CXType_Char_U, CCS_CHAR},
        {CXType_Char_S, CCS_CHAR},
        {CXType_SChar, CCS_SCHAR},
        {CXType_UChar, CCS_UCHAR},
        {CXType_Short, CCS_SHORT},
        {CXType_UShort, CCS_USHORT},
        {CXType_Int, CCS_INT},
        {CXType_UInt, CCS_UINT},
        {CXType_Long, CCS_LONG},
        {CXType_ULong, CCS_ULONG},
        {CXType_LongLong, CCS_LLONG},
        {CXType_ULongLong, CCS_ULLONG},
        {CXType_Int128, CCS_INT128},
        {CXType_UInt128, CCS_UINT128},
        {CXType_Pointer, CCS_POINTER},
        {CXType_BlockPointer, CCS_POINTER},
        {CXType_NullPtr, CCS_POINTER},
        {CXType_Half, CCS_FP16},
        {CXType_Float16, CCS_FLOAT16},
        {CXType_BFloat16, CCS_BF16},
        {CXType_Float, CCS_FLOAT},
        {CXType_Double, CCS_DOUBLE},
        {CXType_LongDouble, CCS_LONG_DOUBLE},
    };
    for (size_t i = 0; i < sizeof scalars / sizeof *scalars; i++) {
        if (scalars[i].clang_kind == clang_kind) {
            *kind = scalars[i].kind;
            return true;
        }
    }
    return false;
}

/* Moves past `prefix`, in either case, if the text starts with it. */
static bool skip(const char **text, const char *prefix)
{
    size_t length = 0;
    for (; prefix[length]; length++)
        if (tolower((unsigned char)(*text)[length]) != tolower((unsigned char)prefix[length]))
            return false;
    *text += length;
    return true;
}

/* `name` is what follows the prefix of "__SVFloat32_t" or "__clang_svint8x3_t". */
static struct converted convert_sizeless(struct converter *converter, CXType type, const char *name)
{
    static const struct {
        const char *name;
        ccs_kind kind;
    } elements[] = {
        {"bool", CCS_BOOL},     {"count", CCS_BOOL},     {"int8", CCS_SCHAR},
        {"uint8", CCS_UCHAR},   {"int16", CCS_SHORT},    {"uint16", CCS_USHORT},
        {"int32", CCS_INT},     {"uint32", CCS_UINT},    {"int64", CCS_LLONG},
        {"uint64", CCS_ULLONG}, {"float16", CCS_FP16},   {"bfloat16", CCS_BF16},
        {"float32", CCS_FLOAT}, {"float64", CCS_DOUBLE},
    };
    for (size_t i = 0; i < sizeof elements / sizeof *elements; i++) {
        if (!skip(&name, elements[i].name))
            continue;
        const uint32_t count = *name == 'x' ? (uint32_t)strtoul(name + 1, NULL, 10) : 1;
        const ccs_type *element = ccs_type_scalar(converter->target, elements[i].kind);
        const ccs_type *built = NULL;
        const ccs_status status =
            ccs_type_scalable(converter->storage->types, element, count, 0, &built);
        return accept_type(converter, type, status, built);
    }
    return refuse_type(converter, type, "this scalable type is not modelled");
}

/* The types for which libclang has no kind. */
static struct converted convert_by_spelling(struct converter *converter, CXType type)
{
    const char *name = spell_type(converter, type);
    if (strcmp(name, "__bf16") == 0)
        return convert_scalar(converter, type, CCS_BF16);
    if (skip(&name, "__SV") || skip(&name, "__clang_sv"))
        return convert_sizeless(converter, type, name);
    const bool is_signed = !skip(&name, "unsigned ");
    if (!skip(&name, "_BitInt("))
        return refuse_type(converter, type, "this type is not modelled");
    const ccs_type *built = NULL;
    const ccs_status status = ccs_type_bitint(converter->storage->types,
                                              (uint32_t)strtoul(name, NULL, 10), is_signed, &built);
    return accept_type(converter, type, status, built);
}

static struct converted convert_vector(struct converter *converter, CXType type,
                                       const ccs_type *element)
{
    if (type.kind == CXType_ExtVector && !follows_clang(converter))
        return refuse_type(converter, type, "GCC has no ext_vector_type");
    ccs_types *types = converter->storage->types;
    const ccs_type *built = NULL;
    ccs_status status = CCS_OK;
    if (strstr(spell_type(converter, bare_type(type)), "__arm_sve_vector_bits__")) {
        /* A predicate shows as a vector of bytes, an eighth as long as the others. */
        const uint32_t size = ccs_target_describe(converter->target)->scalable_size;
        if (clang_Type_getSizeOf(type) != size)
            element = ccs_type_scalar(converter->target, CCS_BOOL);
        status = ccs_type_scalable(types, element, 1, 8 * size, &built);
    } else {
        status = ccs_type_vector(types, element, (uint32_t)clang_getNumElements(type), &built);
    }
    return accept_type(converter, type, status, built);
}

/* The alignment that a typedef, an enum or other sugar gives to the type beneath, or 0. */
static bool find_imposed_alignment(struct converter *converter, CXType type, CXType beneath,
                                   uint32_t *align)
{
    *align = 0;
    if (type.kind == CXType_Typedef || type.kind == CXType_Enum) {
        const CXCursor declaration = clang_getTypeDeclaration(type);
        if (!attribute_marks(declaration).aligned)
            return true;
        if (!follows_clang(converter)) {
            if (type.kind == CXType_Enum)
                return true; /* GCC ignores it */
            if (!read_alignment(&converter->attributes, declaration, align))
                return false;
        }
    } else if (type.kind == CXType_Elaborated ||
               clang_Type_getAlignOf(type) == clang_Type_getAlignOf(beneath)) {
        return true;
    }
    if (!*align)
        *align = (uint32_t)clang_Type_getAlignOf(type);
    return true;
}

static enum CXChildVisitResult visit_enumerator(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    (void)data;
    return cursor.kind == CXCursor_EnumConstantDecl && clang_getEnumConstantDeclValue(cursor) < 0
               ? CXChildVisit_Break
               : CXChildVisit_Continue;
}

/* Clang makes an enum with a mode signed. GCC does so only if it has a negative value. */
static struct converted convert_gcc_enum(struct converter *converter, CXType type,
                                         const struct converted *inner)
{
    static const ccs_kind pairs[][2] = {{CCS_SCHAR, CCS_UCHAR},  {CCS_SHORT, CCS_USHORT},
                                        {CCS_INT, CCS_UINT},     {CCS_LONG, CCS_ULONG},
                                        {CCS_LLONG, CCS_ULLONG}, {CCS_INT128, CCS_UINT128}};
    const CXCursor declaration = clang_getTypeDeclaration(type);
    if (!has_written_attribute(declaration, "mode(") ||
        clang_visitChildren(declaration, visit_enumerator, NULL))
        return *inner;
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
        if (pairs[i][0] == ccs_type_describe(inner->type)->kind)
            return (struct converted){.type = ccs_type_scalar(converter->target, pairs[i][1])};
    return *inner;
}

/* What the type beneath a typedef or an enum is to GCC, alignment apart. */
static struct converted as_gcc_sees(struct converter *converter, CXType type,
                                    const struct converted *inner)
{
    if (type.kind == CXType_Enum)
        return convert_gcc_enum(converter, type, inner);
    if (type.kind != CXType_Typedef)
        return *inner;
    if (has_misread_mode(&converter->attributes, clang_getTypeDeclaration(type)))
        return refuse_type(converter, type, MISREAD_MODE);
    if (ccs_type_describe(inner->type)->kind == CCS_UNION && !is_transparent_type(inner->type) &&
        bare_type(type).kind == CXType_Record)
        return convert_union_alias(converter, type, inner);
    return *inner;
}

static struct converted convert_sugar(struct converter *converter, CXType type, CXType beneath,
                                      const struct converted *inner)
{
    const struct converted seen =
        follows_clang(converter) ? *inner : as_gcc_sees(converter, type, inner);
    if (seen.error)
        return seen;
    uint32_t align = 0;
    if (!find_imposed_alignment(converter, type, beneath, &align))
        return refuse_type(converter, type, "its alignment cannot be evaluated");
    if (!align)
        return seen;
    const ccs_type *built = NULL;
    const ccs_status status = ccs_type_aligned(converter->storage->types, seen.type, align, &built);
    struct converted result = accept_type(converter, type, status, built);
    result.weight = inner->weight;
    return result;
}

/* The one type that this is made from or stands for; invalid for a scalar or a bare record. */
static CXType type_beneath(CXType type)
{
    switch (type.kind) {
    case CXType_Elaborated:
        return clang_Type_getNamedType(type);
    case CXType_Typedef:
        return clang_getTypedefDeclUnderlyingType(clang_getTypeDeclaration(type));
    case CXType_Enum:
        return clang_getEnumDeclIntegerType(clang_getTypeDeclaration(type));
    case CXType_Atomic:
        return clang_Type_getValueType(type);
    case CXType_Complex:
    case CXType_Vector:
    case CXType_ExtVector:
    case CXType_ConstantArray:
    case CXType_IncompleteArray:
        return clang_getElementType(type);
    default:
        if (type.kind == CXType_Pointer || clang_equalTypes(type, bare_type(type)))
            return (CXType){.kind = CXType_Invalid};
        return bare_type(type);
    }
}

static struct converted convert_derived(struct converter *converter, CXType type, CXType beneath)
{
    const struct converted *inner = table_get(&converter->done, beneath.data[0]);
    if (inner->error)
        return *inner;
    ccs_types *types = converter->storage->types;
    const ccs_type *built = NULL;
    ccs_status status = CCS_OK;
    switch (type.kind) {
    case CXType_Vector:
    case CXType_ExtVector:
        return convert_vector(converter, type, inner->type);
    case CXType_Atomic:
        status = ccs_type_atomic(types, inner->type, &built);
        break;
    case CXType_Complex:
        status = ccs_type_complex(types, inner->type, &built);
        break;
    case CXType_ConstantArray:
        status = ccs_type_array(types, inner->type, (uint64_t)clang_getArraySize(type), &built);
        break;
    case CXType_IncompleteArray:
        status = ccs_type_array(types, inner->type, CCS_FLEXIBLE, &built);
        break;
    default:
        return convert_sugar(converter, type, beneath, inner);
    }
    return accept_type(converter, type, status, built);
}

/* What it is made from has been converted. */
static struct converted convert_one(struct converter *converter, CXType type)
{
    const CXType beneath = type_beneath(type);
    if (beneath.kind != CXType_Invalid)
        return convert_derived(converter, type, beneath);
    if ((type.kind == CXType_Record || type.kind == CXType_Enum) &&
        clang_Cursor_isNull(clang_getCursorDefinition(clang_getTypeDeclaration(type))))
        return refuse_type(converter, type, "incomplete type");
    if (type.kind == CXType_Record)
        return convert_record(converter, type);
    ccs_kind kind = CCS_VOID;
    if (find_scalar_kind(type.kind, &kind))
        return convert_scalar(converter, type, kind);
    return convert_by_spelling(converter, type);
}

struct work_list {
    const struct table *done;
    CXType *items;
    size_t count;
    size_t capacity;
};

static void require(struct work_list *work, CXType type)
{
    if (type.kind == CXType_Invalid || table_get(work->done, type.data[0]))
        return;
    work->items = must_grow(work->items, &work->capacity, work->count, sizeof type);
    work->items[work->count++] = type;
}

static enum CXVisitorResult require_field(CXCursor field, CXClientData work)
{
    require(work, clang_getCursorType(field));
    return CXVisit_Continue;
}

/* Inner types come first, which also keeps libclang's own layout from recursing deeply. */
const struct converted *convert_type(struct converter *converter, CXType type)
{
    struct work_list work = {.done = &converter->done};
    require(&work, type);
    while (work.count) {
        const size_t count = work.count;
        const CXType top = work.items[count - 1];
        if (table_get(&converter->done, top.data[0])) {
            work.count--;
            continue;
        }
        const CXType beneath = type_beneath(top);
        require(&work, beneath);
        if (top.kind == CXType_Record && beneath.kind == CXType_Invalid)
            clang_Type_visitFields(top, require_field, &work);
        if (work.count == count) {
            struct converted *result = declarations_allocate(converter->storage, 1, sizeof *result);
            *result = convert_one(converter, top);
            table_put(&converter->done, top.data[0], result);
        }
    }
    free(work.items);
    return table_get(&converter->done, type.data[0]);
}

void converter_release(struct converter *converter)
{
    attribute_reader_release(&converter->attributes);
    table_release(&converter->done);
    table_release(&converter->spellings);
}
