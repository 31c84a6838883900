#include "records.h"

#include "alignment.h"
#include "bases.h"
#include "pack.h"
#include "transparency.h"

#include <string.h>

/* libclang walks a whole record, nested ones included, for each offset that it is asked. Past the
 * first number of fields only the size and the alignment are compared. Past the second, a record
 * that libclang must lay out is refused. */
enum { COMPARED_WEIGHT = 256, WEIGHT_LIMIT = 1 << 16 };

bool is_defined(CXType type)
{
    return !clang_Cursor_isNull(clang_getCursorDefinition(clang_getTypeDeclaration(type)));
}

GArray *list_field_types(CXType record)
{
    g_autoptr(GArray) fields = list_fields(record);
    GArray *types = g_array_sized_new(false, false, sizeof(CXType), fields->len);
    for (unsigned i = 0; i < fields->len; i++) {
        const CXType type = clang_getCursorType(CURSOR_AT(fields, i));
        g_array_append_val(types, type);
    }
    return types;
}

void draft_init(struct draft *draft, struct converter *converter, CXType type)
{
    *draft = (struct draft){
        .converter = converter,
        .type = type,
        .declaration = clang_getCursorDefinition(clang_getTypeDeclaration(type)),
        .fields = g_array_new(false, false, sizeof(ccs_field)),
        .members = g_array_new(false, false, sizeof(struct member)),
    };
    if (draft->declaration.kind == CXCursor_UnionDecl)
        draft->record.flags = CCS_RECORD_UNION;
}

void refuse_draft(struct draft *draft, const char *cause)
{
    if (cause && !draft->facts.error)
        draft->facts.error = refuse_type(draft->converter, draft->type, cause).error;
}

/* Whether it comes to the same if the alignment is the member's or its pointer type's. */
static bool only_raises_pointer(const struct draft *draft, CXCursor cursor, const ccs_field *field)
{
    const char *star = strchr(spell_type(draft->converter, clang_getCursorType(cursor)), '*');
    return !star || (!strchr(star + 1, '*') && !(field->flags & CCS_FIELD_PACKED) &&
                     !attribute_marks(draft->declaration).packed &&
                     field->align >= ccs_type_describe(field->type)->align);
}

/* The type that GCC makes when the attribute is within the declarator. */
static const char *align_field_type(struct draft *draft, ccs_field *field,
                                    enum attribute_owner owner)
{
    const ccs_type_info *info = ccs_type_describe(field->type);
    const uint32_t align = field->align;
    if (owner == OWNER_UNKNOWN || (owner == OWNED_BY_TYPE && info->kind == CCS_ARRAY))
        return "libclang cannot show what GCC makes of `aligned` within a member's declarator; "
               "write it after the name, or on a typedef";
    field->align = 0;
    if (owner == OWNED_BY_POINTEE)
        return NULL;
    const ccs_status status =
        ccs_type_aligned(draft->converter->storage->types, field->type, align, &field->type);
    return status == CCS_OK ? NULL : ccs_status_message(status);
}

static bool gcc_ignores_packed(const struct converter *converter, CXCursor field)
{
    const enum attribute_owner owner =
        find_attribute_owner(converter->unit, field, CXCursor_PackedAttr);
    return ignores_gnu_attributes(converter->invocation, field) || owner == OWNED_BY_TYPE ||
           owner == OWNED_BY_POINTEE;
}

/* In C++ an operand may mean another thing at file scope, where questions are asked. */
static bool read_field_alignment(const struct draft *draft, CXCursor cursor, uint32_t *align)
{
    struct converter *converter = draft->converter;
    g_autofree char *operands = list_alignment_operands(cursor);
    if (!converter->invocation->is_cxx || !*operands)
        return read_alignment(converter->questions, cursor, align);
    g_autofree char *class = name_class(converter, draft->type);
    g_autofree char *name = take_string(clang_getCursorSpelling(cursor));
    g_autofree char *question =
        class ? g_strdup_printf("__alignof__(((%s *)0)->%s)", class, name) : NULL;
    long long value = 0;
    const bool known = question && ask_number(converter->questions, question, &value);
    *align = (uint32_t)value;
    return known;
}

static const char *read_field_attributes(struct draft *draft, CXCursor cursor, ccs_field *field)
{
    const struct converter *converter = draft->converter;
    const bool laid_out = draft->record.flags & CCS_RECORD_LAID_OUT;
    const bool for_gcc = converter->invocation->for_gcc;
    const struct attribute_marks marks = attribute_marks(cursor);
    if (marks.packed && !(for_gcc && !laid_out && gcc_ignores_packed(converter, cursor)))
        field->flags |= CCS_FIELD_PACKED;
    if (for_gcc && bare_type(clang_getCursorType(cursor)).kind == CXType_LValueReference &&
        attribute_marks(draft->declaration).packed)
        return "GCC does not pack a reference, and libclang does";
    if (!marks.aligned)
        return NULL;
    if (!read_field_alignment(draft, cursor, &field->align) &&
        (!laid_out || attribute_marks(draft->declaration).aligned))
        return "the alignment of a member cannot be evaluated";
    const enum attribute_owner owner =
        for_gcc ? find_attribute_owner(converter->unit, cursor, CXCursor_AlignedAttr)
                : OWNED_BY_DECLARATION;
    if (owner == OWNED_BY_DECLARATION || !field->type ||
        ((owner == OWNER_UNKNOWN || laid_out) && only_raises_pointer(draft, cursor, field)))
        return NULL;
    return align_field_type(draft, field, laid_out ? OWNER_UNKNOWN : owner);
}

void add_field(struct draft *draft, CXCursor cursor)
{
    struct converter *converter = draft->converter;
    g_autofree char *name = take_string(clang_getCursorSpelling(cursor));
    const struct member member = {
        spells_unnamed(name) ? "" : declarations_intern(converter->storage, name),
        clang_getCursorType(cursor), cursor};
    const struct converted *converted = find_converted(converter, member.type);
    if (!draft->facts.error)
        draft->facts.error = converted->error;
    draft->facts.weight = MIN(draft->facts.weight + 1 + converted->weight, WEIGHT_LIMIT);
    draft->facts.is_class |= converted->is_class;

    ccs_field field = {.type = converted->type};
    if (clang_Cursor_isBitField(cursor)) {
        field.flags |= CCS_FIELD_BITS | (*name ? 0 : CCS_FIELD_UNNAMED);
        field.bit_width = (uint32_t)clang_getFieldDeclBitWidth(cursor);
    }
    refuse_draft(draft, read_field_attributes(draft, cursor, &field));
    refuse_draft(draft, find_misreading(converter->unit, cursor));
    g_array_append_val(draft->fields, field);
    g_array_append_val(draft->members, member);
}

static bool offsets_agree(const struct draft *draft, const ccs_type *built)
{
    const ccs_field *fields = ccs_type_describe(built)->fields;
    for (unsigned i = 0; i < draft->members->len; i++) {
        const long long offset = clang_Cursor_getOffsetOfField(
            g_array_index(draft->members, struct member, i).declaration);
        const bool has_bits = !(fields[i].flags & CCS_FIELD_BITS) || fields[i].bit_width;
        if (has_bits && offset >= 0 && (uint64_t)offset != fields[i].bit_offset)
            return false;
    }
    return true;
}

static void take_libclang_layout(struct draft *draft)
{
    if (draft->facts.weight >= WEIGHT_LIMIT)
        refuse_draft(draft, "it has more than 65,535 members, nested ones included");
    for (unsigned i = 0; i < draft->fields->len && !draft->facts.error; i++) {
        const struct member *member = &g_array_index(draft->members, struct member, i);
        ccs_field *field = &g_array_index(draft->fields, ccs_field, i);
        const ccs_type_info *info = ccs_type_describe(field->type);
        const long long size = clang_Type_getSizeOf(member->type);
        if (info->kind != CCS_POINTER && size >= 0 &&
            ((uint64_t)size != info->size || clang_Type_getAlignOf(member->type) != info->align))
            refuse_draft(draft, "GCC lays out one of its members otherwise than libclang does");
        if (!clang_Cursor_isNull(member->declaration))
            field->bit_offset = (uint64_t)clang_Cursor_getOffsetOfField(member->declaration);
    }
    draft->record.size = (uint64_t)clang_Type_getSizeOf(draft->type);
    draft->record.align = (uint32_t)clang_Type_getAlignOf(draft->type);
    if (!attribute_marks(draft->declaration).aligned)
        draft->record.natural_align = draft->record.align;
}

static struct converted build_record(struct draft *draft)
{
    struct converter *converter = draft->converter;
    ccs_record *record = &draft->record;
    record->fields = (const void *)draft->fields->data;
    record->field_count = draft->fields->len;
    const ccs_type *built = NULL;
    ccs_status status = ccs_type_record(converter->storage->types, record, &built);
    if (status == CCS_ERR_BAD_TYPE && converter->invocation->for_gcc &&
        record->flags & CCS_RECORD_TRANSPARENT) {
        /* GCC too drops the attribute, with a warning. */
        record->flags &= ~(uint32_t)CCS_RECORD_TRANSPARENT;
        status = ccs_type_record(converter->storage->types, record, &built);
    }
    const struct converted outcome = accept_type(converter, draft->type, status, built);
    if (outcome.error)
        return outcome;
    if (libclang_is_judge(converter) && !(record->flags & CCS_RECORD_LAID_OUT) &&
        draft->facts.weight < COMPARED_WEIGHT && !offsets_agree(draft, built))
        return refuse_type(converter, draft->type,
                           "its layout is not modelled: libclang gives a member another offset");
    draft->facts.type = built;
    draft->facts.members =
        declarations_keep(converter->storage, g_array_steal(draft->members, NULL));
    return draft->facts;
}

struct converted finish_draft(struct draft *draft)
{
    if (draft->record.flags & CCS_RECORD_LAID_OUT)
        take_libclang_layout(draft);
    const struct converted result =
        draft->facts.error ? (struct converted){.error = draft->facts.error} : build_record(draft);
    g_array_unref(draft->fields);
    g_array_unref(draft->members);
    return result;
}

static bool has_tag(CXCursor record)
{
    g_autofree char *spelling = take_string(clang_getTypeSpelling(clang_getCursorType(record)));
    return strchr(spelling, ' ') && !spells_unnamed(spelling);
}

static bool lost_transparency(const struct draft *draft)
{
    struct converter *converter = draft->converter;
    if (!converter->dropped_transparency)
        converter->dropped_transparency = list_dropped_transparency(converter->unit);
    for (unsigned i = 0; i < draft->members->len; i++) {
        const CXCursor member = g_array_index(draft->members, struct member, i).declaration;
        if (g_hash_table_contains(converter->dropped_transparency,
                                  location_key(clang_getCursorLocation(member))))
            return true;
    }
    return false;
}

/* `alias` is the typedef through which the union is seen, or its declaration again. */
static bool is_transparent(const struct draft *draft, CXCursor alias)
{
    struct converter *converter = draft->converter;
    const bool kept = has_written_attribute(draft->declaration, "transparent_union");
    if (!converter->invocation->for_gcc)
        return kept;
    /* Clang wants all members of one size and alignment. GCC asks less, and the library knows
     * how much. */
    if (!kept && !lost_transparency(draft))
        return false;
    if (!has_tag(draft->declaration))
        return true;
    /* To GCC the attribute of a typedef is not that of the tag. */
    if (!converter->transparent_declarations)
        converter->transparent_declarations = find_transparent_declarations(converter->unit);
    return g_hash_table_contains(converter->transparent_declarations, cursor_key(alias));
}

/* Whether the record's alignment is just that of its members, as #pragma pack caps it. */
static bool alignment_shows_pack(const struct draft *draft)
{
    if (draft->facts.error || is_microsoft(draft->converter->invocation) || draft->record.align ||
        draft->record.flags & ~(uint32_t)CCS_RECORD_UNION ||
        attribute_marks(draft->declaration).packed)
        return false;
    for (unsigned i = 0; i < draft->fields->len; i++) {
        const ccs_field *field = &g_array_index(draft->fields, ccs_field, i);
        const CXType type = g_array_index(draft->members, struct member, i).type;
        if (field->flags || field->align ||
            clang_Type_getAlignOf(type) != ccs_type_describe(field->type)->align)
            return false;
    }
    return true;
}

static const char *read_pack(struct draft *draft)
{
    struct converter *converter = draft->converter;
    if (alignment_shows_pack(draft)) {
        draft->record.pack = (uint32_t)clang_Type_getAlignOf(draft->type);
        return NULL;
    }
    if (!converter->packs)
        converter->packs = read_packs(converter->unit);
    void *value = NULL;
    if (!g_hash_table_lookup_extended(converter->packs, cursor_key(draft->declaration), NULL,
                                      &value))
        return "the value of its #pragma pack cannot be found";
    draft->record.pack = GPOINTER_TO_UINT(value);
    return NULL;
}

/* Clang also honours the attributes of an earlier `struct S;`, which GCC ignores in C. */
static const char *read_record_attributes(struct draft *draft, CXCursor alias)
{
    struct converter *converter = draft->converter;
    const bool for_gcc = converter->invocation->for_gcc;
    ccs_record *record = &draft->record;
    const struct attribute_marks marks = attribute_marks(draft->declaration);
    if (record->flags & CCS_RECORD_UNION && is_transparent(draft, alias))
        record->flags |= CCS_RECORD_TRANSPARENT;
    const bool inherits = !for_gcc || converter->invocation->is_cxx;
    if (marks.packed && (inherits || has_written_attribute(draft->declaration, "packed")))
        record->flags |= CCS_RECORD_PACKED;
    if (marks.aligned && !read_alignment(converter->questions, draft->declaration, &record->align))
        return "its alignment cannot be evaluated";
    if (marks.aligned && !record->align && inherits)
        record->align = (uint32_t)clang_Type_getAlignOf(draft->type);
    if (for_gcc && changes_pack_inside(converter->unit, draft->declaration))
        return "#pragma pack changes within it, and libclang cannot show what GCC then does";
    return marks.from_pragma ? read_pack(draft) : NULL;
}

/* Where the compiler has the attributes that ask for Microsoft's layout, or for GCC's. */
static uint32_t choose_layout_rules(const struct draft *draft)
{
    const struct invocation *invocation = draft->converter->invocation;
    if (invocation->for_gcc && !is_family_attribute(invocation, "ms_struct"))
        return 0;
    if (has_written_attribute(draft->declaration, "gcc_struct"))
        return CCS_RECORD_GCC_STRUCT;
    return has_written_attribute(draft->declaration, "ms_struct") ? CCS_RECORD_MS_STRUCT : 0;
}

static struct converted convert_as(struct converter *converter, CXType type, CXCursor alias)
{
    struct draft draft;
    draft_init(&draft, converter, type);
    g_autoptr(GArray) fields = list_fields(type);
    for (unsigned i = 0; i < fields->len; i++)
        add_field(&draft, CURSOR_AT(fields, i));
    draft.record.flags |= choose_layout_rules(&draft);
    refuse_draft(&draft, read_record_attributes(&draft, alias));
    return finish_draft(&draft);
}

struct converted convert_record(struct converter *converter, CXType type)
{
    return convert_as(converter, type, clang_getCursorDefinition(clang_getTypeDeclaration(type)));
}

struct converted convert_union_alias(struct converter *converter, CXType alias,
                                     const struct converted *inner)
{
    if (converter->invocation->is_cxx)
        return *inner;
    const struct converted seen =
        convert_as(converter, bare_type(alias), clang_getTypeDeclaration(alias));
    return seen.type && is_transparent_type(seen.type) ? seen : *inner;
}
