#include "types.h"

#include "aliases.h"
#include "alignment.h"
#include "attribute_order.h"
#include "classes.h"
#include "input/source/parse/missing_types.h"
#include "records.h"
#include "scalars.h"

#include <string.h>

static struct converted convert_vector(struct converter *converter, CXType type,
                                       const ccs_type *element)
{
    if (type.kind == CXType_ExtVector && converter->invocation->for_gcc)
        return refuse_type(converter, type, "GCC has no ext_vector_type");
    ccs_types *types = converter->storage->types;
    const ccs_type *built = NULL;
    ccs_status status = CCS_OK;
    if (strstr(spell_type(converter, bare_type(type)), "__arm_sve_vector_bits__")) {
        /* A predicate shows as a vector of bytes, an eighth as long as the others. */
        const uint32_t size = ccs_target_describe(converter->invocation->target)->scalable_size;
        if (clang_Type_getSizeOf(type) != size)
            element = ccs_type_scalar(converter->invocation->target, CCS_BOOL);
        status = ccs_type_scalable(types, element, 1, 8 * size, &built);
    } else {
        status = ccs_type_vector(types, element, (uint32_t)clang_getNumElements(type), &built);
    }
    return accept_type(converter, type, status, built);
}

/* A typedef that is declared again can only gain alignment. */
static bool read_gcc_typedef_alignment(struct converter *converter, CXCursor declaration,
                                       uint32_t *align)
{
    if (find_attribute_owner(converter->unit, declaration, CXCursor_AlignedAttr) ==
            OWNED_BY_POINTEE ||
        loses_alignment(converter, declaration))
        return true;
    if (!read_alignment(converter->questions, declaration, align))
        return false;
    const CXType first = clang_getCursorType(clang_getCanonicalCursor(declaration));
    if (!*align || !clang_equalTypes(first, clang_getCursorType(declaration)))
        *align = MAX(*align, (uint32_t)MAX(clang_Type_getAlignOf(first), 0));
    return true;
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
        if (converter->invocation->for_gcc) /* which ignores it on an enum */
            return type.kind == CXType_Enum ||
                   read_gcc_typedef_alignment(converter, declaration, align);
    } else if (type.kind == CXType_Elaborated || is_pointer_like(bare_type(type)) ||
               clang_Type_getAlignOf(type) == clang_Type_getAlignOf(beneath)) {
        return true;
    }
    *align = (uint32_t)clang_Type_getAlignOf(type);
    return true;
}

struct range {
    int64_t least;
    uint64_t greatest;
};

static struct range range_of(CXCursor declaration, bool is_signed)
{
    struct range range = {0};
    g_autoptr(GArray) children = list_children(declaration);
    for (unsigned i = 0; i < children->len; i++) {
        const CXCursor child = CURSOR_AT(children, i);
        if (child.kind != CXCursor_EnumConstantDecl)
            continue;
        if (is_signed && clang_getEnumConstantDeclValue(child) < 0)
            range.least = MIN(range.least, clang_getEnumConstantDeclValue(child));
        else
            range.greatest = MAX(range.greatest, clang_getEnumConstantDeclUnsignedValue(child));
    }
    return range;
}

/* Clang makes an enum with a mode signed, and GCC only if it has a negative value. Clang also heeds
 * `packed` on an earlier `enum E;`. */
static struct converted convert_gcc_enum(struct converter *converter, CXType type,
                                         const struct converted *inner)
{
    static const ccs_kind pairs[][2] = {{CCS_SCHAR, CCS_UCHAR},  {CCS_SHORT, CCS_USHORT},
                                        {CCS_INT, CCS_UINT},     {CCS_LONG, CCS_ULONG},
                                        {CCS_LLONG, CCS_ULLONG}, {CCS_INT128, CCS_UINT128}};
    const CXCursor declaration = clang_getTypeDeclaration(type);
    if (!clang_Cursor_hasAttrs(declaration))
        return *inner;
    const ccs_target *target = converter->invocation->target;
    const ccs_type_info *info = ccs_type_describe(inner->type);
    const struct range range = range_of(declaration, info->is_signed);
    if (has_written_attribute(declaration, "mode(")) {
        for (size_t i = 0; i < G_N_ELEMENTS(pairs) && !range.least; i++)
            if (pairs[i][0] == info->kind)
                return (struct converted){.type = ccs_type_scalar(target, pairs[i][1])};
    } else if (attribute_marks(declaration).packed &&
               !has_written_attribute(declaration, "packed")) {
        return (struct converted){.type =
                                      ccs_type_enum(target, range.least, range.greatest, false)};
    }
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
    if (ccs_type_describe(inner->type)->kind == CCS_UNION && !is_transparent_type(inner->type) &&
        bare_type(type).kind == CXType_Record)
        return convert_union_alias(converter, type, inner);
    return *inner;
}

static struct converted convert_sugar(struct converter *converter, CXType type, CXType beneath,
                                      const struct converted *inner)
{
    const char *fault = type.kind == CXType_Typedef
                            ? find_misreading(converter->unit, clang_getTypeDeclaration(type))
                            : NULL;
    if (fault)
        return refuse_type(converter, type, fault);
    struct converted seen =
        converter->invocation->for_gcc ? as_gcc_sees(converter, type, inner) : *inner;
    if (seen.error)
        return seen;
    uint32_t align = 0;
    if (!find_imposed_alignment(converter, type, beneath, &align))
        return refuse_type(converter, type, "its alignment cannot be evaluated");
    if (!align)
        return seen;
    const ccs_type *built = NULL;
    const ccs_status status = ccs_type_aligned(converter->storage->types, seen.type, align, &built);
    const struct converted aligned = accept_type(converter, type, status, built);
    seen.type = aligned.type;
    return aligned.error ? aligned : seen;
}

CXType type_beneath(struct converter *converter, CXType type)
{
    switch (type.kind) {
    case CXType_Elaborated:
        return clang_Type_getNamedType(type);
    case CXType_Typedef:
        return underlying_type(converter, clang_getTypeDeclaration(type));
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

/* From GCC 15, `_Atomic(T) a[2]` is aligned as the atomic type, and `_Atomic T a[2]` still as T.
 * libclang cannot tell one from the other. */
static bool is_ambiguous_array(const struct converter *converter, CXType type, CXType element,
                               const ccs_type *converted)
{
    const ccs_type_info *info = ccs_type_describe(converted);
    return (type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray) &&
           element.kind == CXType_Atomic && converter->invocation->for_gcc &&
           compiler_version(converter->invocation) >= 15 &&
           info->align != ccs_type_describe(info->element)->align;
}

/* GCC makes an array from the plain type of an element whose typedef has a qualifier. */
static const ccs_type *element_of_array(const struct converter *converter, CXType element,
                                        const ccs_type *converted)
{
    const CXType canonical = clang_getCanonicalType(element);
    const bool hides_qualifier =
        clang_isConstQualifiedType(canonical) > clang_isConstQualifiedType(element) ||
        clang_isVolatileQualifiedType(canonical) > clang_isVolatileQualifiedType(element);
    while (hides_qualifier && converter->invocation->for_gcc && !converter->invocation->is_cxx &&
           ccs_type_describe(converted)->kind == CCS_ALIGNED)
        converted = ccs_type_describe(converted)->element;
    return converted;
}

static struct converted convert_derived(struct converter *converter, CXType type, CXType beneath)
{
    const struct converted *inner = find_converted(converter, beneath);
    if (inner->error)
        return *inner;
    if (is_ambiguous_array(converter, type, beneath, inner->type))
        return refuse_type(converter, type,
                           "GCC aligns it by how _Atomic is written, which libclang cannot show; "
                           "use a typedef of the element");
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
    case CXType_IncompleteArray:
        status = ccs_type_array(
            types, element_of_array(converter, beneath, inner->type),
            type.kind == CXType_ConstantArray ? (uint64_t)clang_getArraySize(type) : CCS_FLEXIBLE,
            &built);
        break;
    default:
        return convert_sugar(converter, type, beneath, inner);
    }
    struct converted result = accept_type(converter, type, status, built);
    result.is_class = inner->is_class;
    return result;
}

static bool is_decimal(struct converter *converter, CXType type)
{
    return type.kind == CXType_Record &&
           strstr(spell_type(converter, type), DECIMAL_TAG "_Decimal");
}

static bool is_misjudged(const struct converter *converter, CXType type)
{
    return (type.kind == CXType_Typedef || type.kind == CXType_Record ||
            type.kind == CXType_Enum) &&
           g_hash_table_contains(converter->misjudged, cursor_key(clang_getTypeDeclaration(type)));
}

/* What it is made from has been converted. */
static struct converted convert_one(struct converter *converter, CXType type, CXType beneath)
{
    if (is_misjudged(converter, type))
        return refuse_type(converter, type,
                           "it depends on the size or alignment of a type that GCC lays out "
                           "otherwise than libclang, which evaluates the constants");
    if (beneath.kind != CXType_Invalid)
        return convert_derived(converter, type, beneath);
    if (is_decimal(converter, type))
        return (struct converted){
            .error = declarations_format(converter->storage,
                                         "'%s': the decimal floating types are not modelled",
                                         strchr(spell_type(converter, type), '_'))};
    if (type.kind == CXType_Record && converter->invocation->is_cxx)
        return convert_class(converter, type);
    if ((type.kind == CXType_Record || type.kind == CXType_Enum) && !is_defined(type))
        return refuse_type(converter, type, "incomplete type");
    return type.kind == CXType_Record ? convert_record(converter, type)
                                      : convert_scalar(converter, type);
}

static void require(const struct converter *converter, GArray *work, CXType type)
{
    if (type.kind != CXType_Invalid && !find_converted(converter, type))
        g_array_append_val(work, type);
}

static void require_members(struct converter *converter, GArray *work, CXType record)
{
    g_autoptr(GArray) members = converter->invocation->is_cxx ? list_class_parts(converter, record)
                                                              : list_field_types(record);
    for (unsigned i = 0; i < members->len; i++)
        require(converter, work, g_array_index(members, CXType, i));
}

/* Inner types come first, which also keeps libclang's own layout from recursing deeply. */
const struct converted *convert_type(struct converter *converter, CXType type)
{
    if (find_converted(converter, type))
        return find_converted(converter, type);
    g_autoptr(GArray) work = g_array_new(false, false, sizeof(CXType));
    g_array_append_val(work, type);
    while (work->len) {
        const unsigned count = work->len;
        const CXType top = g_array_index(work, CXType, count - 1);
        if (find_converted(converter, top)) {
            g_array_set_size(work, count - 1);
            continue;
        }
        const CXType beneath = type_beneath(converter, top);
        require(converter, work, beneath);
        if (top.kind == CXType_Record && beneath.kind == CXType_Invalid)
            require_members(converter, work, top);
        if (work->len == count) {
            const struct converted result = convert_one(converter, top, beneath);
            g_hash_table_insert(converter->done, type_key(top), g_memdup2(&result, sizeof result));
        }
    }
    return find_converted(converter, type);
}
