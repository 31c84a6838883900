#include "classes.h"

#include "attributes.h"
#include "bases.h"
#include "records.h"

#include <string.h>

enum {
    IN_REGISTERS = 1 << 0, /* trivial for the purposes of calls */
    TRIVIAL_DESTRUCTOR = 1 << 1,
    TRIVIAL_COPY = 1 << 2,
    ASSIGNABLE = 1 << 3, /* trivially */
    AGGREGATE = 1 << 4,
    CONSTRUCTS = 1 << 5, /* its default constructor or copy assignment is non-trivial */
    EMPTY = 1 << 6
};

/* In the order of those bits. In libclang 19 the first is Clang's "can pass in registers". */
static const char *const trait_tests[] = {
    "__is_trivially_relocatable(@)",
    "__has_trivial_destructor(@)",
    "__has_trivial_copy(@) && __is_constructible(@, const @ &)",
    "__is_trivially_assignable(@ &, const @ &)",
    "__is_aggregate(@)",
    "(__is_constructible(@) && !__is_trivially_constructible(@)) || !__has_trivial_assign(@)",
    "__is_empty(@)",
};

/* Asking also instantiates a template. */
static bool find_traits(struct converter *converter, CXType type, long long *traits)
{
    g_autofree char *name = name_class(converter, type);
    if (!name)
        return false;
    g_autoptr(GString) question = g_string_new("0");
    for (size_t i = 0; i < G_N_ELEMENTS(trait_tests); i++)
        g_string_append_printf(question, " | (%s) << %zu", trait_tests[i], i);
    g_string_replace(question, "@", name, 0);
    return ask_number(converter->questions, question->str, traits);
}

static bool is_instance(CXCursor declaration)
{
    return !clang_Cursor_isNull(clang_getSpecializedCursorTemplate(declaration));
}

static bool is_constructor(CXCursor cursor)
{
    return cursor.kind == CXCursor_Constructor ||
           (cursor.kind == CXCursor_FunctionTemplate &&
            clang_getTemplateCursorKind(cursor) == CXCursor_Constructor);
}

/* Whether C could declare it, as far as its own text shows. libclang cannot show #pragma pack in
 * C++, nor the attributes that a template gives its instances. */
static bool is_like_c(CXType type, CXCursor declaration)
{
    if (!clang_isPODType(type) || is_instance(declaration) ||
        attribute_marks(declaration).from_pragma)
        return false;
    g_autoptr(GArray) children = list_children(declaration);
    for (unsigned i = 0; i < children->len; i++) {
        const CXCursor child = CURSOR_AT(children, i);
        if (is_constructor(child) || child.kind == CXCursor_Destructor ||
            child.kind == CXCursor_CXXBaseSpecifier ||
            clang_CXXMethod_isCopyAssignmentOperator(child) ||
            clang_CXXMethod_isMoveAssignmentOperator(child))
            return false;
    }
    g_autoptr(GArray) fields = list_fields(type);
    bool has_data = false;
    for (unsigned i = 0; i < fields->len; i++) {
        const CXCursor field = CURSOR_AT(fields, i);
        const CXType member = clang_getCanonicalType(clang_getCursorType(field));
        if (clang_getCXXAccessSpecifier(field) != CX_CXXPublic ||
            clang_isConstQualifiedType(member) || clang_isVolatileQualifiedType(member) ||
            has_written_attribute(field, "no_unique_address"))
            return false;
        /* An array of no elements is not the same to GCC in the two languages. */
        if (clang_getArraySize(member) == 0)
            return false;
        has_data |= clang_getFieldDeclBitWidth(field) != 0;
    }
    return has_data;
}

/* A class that travels by address needs no members, unless they are to be compared. */
static bool needs_members(struct converter *converter, CXType type)
{
    long long traits = 0;
    if (!is_defined(type))
        return false;
    if (converter->unit->input->follow_pointers ||
        is_like_c(type, clang_getCursorDefinition(clang_getTypeDeclaration(type))))
        return true;
    return !find_traits(converter, type, &traits) || traits & IN_REGISTERS;
}

GArray *list_class_parts(struct converter *converter, CXType type)
{
    if (!needs_members(converter, type))
        return g_array_new(false, false, sizeof(CXType));
    GArray *types = list_field_types(type);
    g_autoptr(GArray) bases = list_bases(converter, type);
    for (unsigned i = 0; i < bases->len; i++)
        g_array_append_val(types, g_array_index(bases, struct base, i).type);
    return types;
}

static bool has_user_constructor(CXCursor declaration)
{
    g_autoptr(GArray) children = list_children(declaration);
    for (unsigned i = 0; i < children->len; i++)
        if (is_constructor(CURSOR_AT(children, i)) &&
            !clang_CXXMethod_isDefaulted(CURSOR_AT(children, i)) &&
            !clang_CXXMethod_isDeleted(CURSOR_AT(children, i)))
            return true;
    return false;
}

/* What C++14 calls an aggregate, which later standards widen and narrow. */
static bool is_old_aggregate(struct converter *converter, CXType type, long long traits)
{
    const CXCursor declaration = clang_getCursorDefinition(clang_getTypeDeclaration(type));
    g_autoptr(GArray) bases = list_bases(converter, type);
    if (bases->len || !(traits & ASSIGNABLE))
        return false;
    if (traits & AGGREGATE)
        return true;
    g_autoptr(GArray) fields = list_fields(type);
    for (unsigned i = 0; i < fields->len; i++)
        if (clang_getCXXAccessSpecifier(CURSOR_AT(fields, i)) != CX_CXXPublic)
            return false;
    return !has_user_constructor(written_class(declaration));
}

enum copying { COPIES_IMPLICITLY, DECLARES_COPYING, COPIES_BY_CODE };

static enum copying own_copying(CXType class)
{
    enum copying copying = COPIES_IMPLICITLY;
    g_autoptr(GArray) children = list_children(written_class(clang_getTypeDeclaration(class)));
    for (unsigned i = 0; i < children->len; i++) {
        const CXCursor child = CURSOR_AT(children, i);
        const bool copies = clang_CXXConstructor_isCopyConstructor(child) ||
                            clang_CXXConstructor_isMoveConstructor(child);
        if (clang_CXXMethod_isVirtual(child) ||
            (copies && !clang_CXXMethod_isDefaulted(child) && !clang_CXXMethod_isDeleted(child)))
            return COPIES_BY_CODE;
        if (copies || clang_CXXMethod_isMoveAssignmentOperator(child))
            copying = DECLARES_COPYING;
    }
    return copying;
}

/* GCC does not resolve a class's implicit constructors before it decides how the class is passed.
 * To it they are trivial, unless a part of the class is copied by code of its own. */
static bool is_trivial_to_gcc_alone(struct converter *converter, CXType type, long long traits)
{
    if (!converter->invocation->for_gcc || traits & IN_REGISTERS ||
        !(traits & TRIVIAL_DESTRUCTOR) || own_copying(type) != COPIES_IMPLICITLY)
        return false;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) parts = g_array_new(false, false, sizeof(CXType));
    g_array_append_val(parts, type);
    for (unsigned i = 0; i < parts->len; i++) {
        CXType part = g_array_index(parts, CXType, i);
        if (part.kind != CXType_Invalid)
            part = bare_type(part);
        while (part.kind == CXType_ConstantArray)
            part = bare_type(clang_getArrayElementType(part));
        if (part.kind != CXType_Record || !g_hash_table_add(seen, type_key(part)))
            continue;
        if (own_copying(part) == COPIES_BY_CODE)
            return false;
        g_autoptr(GArray) members = list_field_types(part);
        g_array_append_vals(parts, members->data, members->len);
        g_autoptr(GArray) bases = list_bases(converter, part);
        for (unsigned k = 0; k < bases->len; k++) {
            if (g_array_index(bases, struct base, k).is_virtual)
                return false;
            g_array_append_val(parts, g_array_index(bases, struct base, k).type);
        }
    }
    return true;
}

static uint32_t flags_for(struct converter *converter, CXType type, long long traits)
{
    if (!(traits & IN_REGISTERS))
        return CCS_RECORD_NONTRIVIAL;
    if (!is_microsoft(converter->invocation))
        return CCS_RECORD_CLASS;
    return CCS_RECORD_CLASS |
           (!(traits & TRIVIAL_DESTRUCTOR) && traits & TRIVIAL_COPY ? CCS_RECORD_DESTRUCTOR : 0) |
           (is_old_aggregate(converter, type, traits) ? 0 : CCS_RECORD_NOT_AGGREGATE) |
           (traits & CONSTRUCTS ? CCS_RECORD_CONSTRUCTOR : 0);
}

static void add_base(struct draft *draft, const struct base *base)
{
    struct converter *converter = draft->converter;
    if (base->is_virtual || base->type.kind == CXType_Invalid) {
        refuse_draft(draft, base->is_virtual
                                ? "the layout of a class with a virtual base is not modelled"
                                : "libclang cannot show one of its base classes");
        return;
    }
    long long offset = 0;
    const bool has_offset = find_base_offset(converter, draft->type, base->type, &offset);
    const struct converted *converted = find_converted(converter, base->type);
    if (!draft->facts.error)
        draft->facts.error = converted->error;
    if (converted->is_empty_class)
        draft->record.flags |= CCS_RECORD_EMPTY_BASE;
    if (converted->error || converted->is_empty_class)
        return;
    const ccs_field field = {.type = converted->type, .bit_offset = 8 * (uint64_t)offset};
    g_autofree char *name =
        take_string(clang_getCursorSpelling(clang_getTypeDeclaration(base->type)));
    const struct member member = {declarations_intern(converter->storage, name), base->type,
                                  clang_getNullCursor()};
    g_array_append_val(draft->fields, field);
    g_array_append_val(draft->members, member);
    draft->facts.weight += converted->weight;
    refuse_draft(draft, has_offset ? NULL : "the offset of a base class cannot be found");
}

static void add_parts(struct draft *draft)
{
    struct converter *converter = draft->converter;
    g_autoptr(GArray) bases = list_bases(converter, draft->type);
    for (unsigned i = 0; i < bases->len; i++)
        add_base(draft, &g_array_index(bases, struct base, i));
    const bool keeps_empty = !converter->invocation->for_gcc &&
                             converter->invocation->dialect->clang_counts_empty_members;
    g_autoptr(GArray) fields = list_fields(draft->type);
    for (unsigned i = 0; i < fields->len; i++) {
        const CXCursor field = CURSOR_AT(fields, i);
        if (keeps_empty || !find_converted(converter, clang_getCursorType(field))->is_empty_class ||
            !has_written_attribute(field, "no_unique_address"))
            add_field(draft, field);
    }
}

static struct converted lay_out(struct converter *converter, CXType type, uint32_t flags,
                                bool with_parts)
{
    struct draft draft;
    draft_init(&draft, converter, type);
    draft.record.flags |= flags | CCS_RECORD_LAID_OUT;
    draft.facts.is_class = true;
    if (with_parts)
        add_parts(&draft);
    return finish_draft(&draft);
}

static bool holds_class(struct converter *converter, CXType type)
{
    g_autoptr(GArray) types = list_field_types(type);
    for (unsigned i = 0; i < types->len; i++)
        if (find_converted(converter, g_array_index(types, CXType, i))->is_class)
            return true;
    return false;
}

struct converted convert_class(struct converter *converter, CXType type)
{
    const CXCursor declaration = clang_getTypeDeclaration(type);
    if (is_defined(type) && is_like_c(type, clang_getCursorDefinition(declaration)) &&
        !holds_class(converter, type))
        return convert_record(converter, type);
    long long traits = IN_REGISTERS | TRIVIAL_DESTRUCTOR | TRIVIAL_COPY | ASSIGNABLE | AGGREGATE;
    const bool has_traits =
        (is_defined(type) || is_instance(declaration)) && find_traits(converter, type, &traits);
    if (!is_defined(type))
        return refuse_type(converter, type, "incomplete type");

    const uint32_t flags = flags_for(converter, type, traits);
    struct converted result = lay_out(converter, type, flags, needs_members(converter, type));
    if (result.error && flags & CCS_RECORD_NONTRIVIAL)
        result = lay_out(converter, type, flags, false);
    result.is_empty_class = traits & EMPTY;
    result.passing_unknown =
        has_traits ? is_trivial_to_gcc_alone(converter, type, traits) : !clang_isPODType(type);
    return result;
}
