/* Structs and unions. */
#include "types.h"

#include "message.h"

#include <stdlib.h>
#include <string.h>

/* libclang walks a whole record, nested ones included, for each offset that it is asked. Past this
 * many fields only the size and the alignment are compared. */
enum { WEIGHT_LIMIT = 256 };

struct draft {
    struct converter *converter;
    bool for_gcc;
    CXCursor declaration;
    CXCursor alias; /* the typedef through which a union is seen, or its declaration again */
    struct cursors cursors;
    ccs_field *fields;
    const char **names;
    ccs_record record;
};

static const char *read_field(struct draft *draft, size_t index)
{
    const CXCursor cursor = draft->cursors.items[index];
    ccs_field *field = &draft->fields[index];
    char *name =
        declarations_keep(draft->converter->storage, take_string(clang_getCursorSpelling(cursor)));
    draft->names[index] = spells_unnamed(name) ? "" : name;
    if (clang_Cursor_isBitField(cursor)) {
        field->flags |= CCS_FIELD_BITS | (*name ? 0 : CCS_FIELD_UNNAMED);
        field->bit_width = (uint32_t)clang_getFieldDeclBitWidth(cursor);
    }
    const struct attribute_marks marks = attribute_marks(cursor);
    if (marks.packed && !ignores_gnu_attributes(&draft->converter->attributes, cursor))
        field->flags |= CCS_FIELD_PACKED;
    if (marks.aligned && !read_alignment(&draft->converter->attributes, cursor, &field->align))
        return "the alignment of a member cannot be evaluated";
    return has_misread_mode(&draft->converter->attributes, cursor) ? MISREAD_MODE : NULL;
}

static bool has_tag(CXCursor record)
{
    char *spelling = take_string(clang_getTypeSpelling(clang_getCursorType(record)));
    const bool found = strchr(spelling, ' ') && !spells_unnamed(spelling);
    free(spelling);
    return found;
}

static bool is_transparent(struct draft *draft, struct attribute_marks marks)
{
    struct attribute_reader *reader = &draft->converter->attributes;
    const bool kept = marks.other && has_written_attribute(draft->declaration, "transparent_union");
    if (!draft->for_gcc)
        return kept;
    /* Clang wants all members of one size and alignment. GCC asks less, and the library knows
     * how much. */
    if (!kept && !lost_transparency(reader, &draft->cursors))
        return false;
    /* To GCC the attribute of a typedef is not that of the tag. */
    return !has_tag(draft->declaration) || bears_transparency(reader, draft->alias);
}

/* Clang also honours the attributes of an earlier `struct S;`, which GCC ignores. */
static const char *read_record_attributes(struct draft *draft, CXType type)
{
    struct attribute_reader *reader = &draft->converter->attributes;
    ccs_record *record = &draft->record;
    const struct attribute_marks marks = attribute_marks(draft->declaration);
    if (draft->declaration.kind == CXCursor_UnionDecl)
        record->flags =
            CCS_RECORD_UNION | (is_transparent(draft, marks) ? CCS_RECORD_TRANSPARENT : 0);
    if (marks.packed && (!draft->for_gcc || has_written_attribute(draft->declaration, "packed")))
        record->flags |= CCS_RECORD_PACKED;
    if (marks.aligned && !read_alignment(reader, draft->declaration, &record->align))
        return "its alignment cannot be evaluated";
    if (marks.aligned && !record->align && !draft->for_gcc)
        record->align = (uint32_t)clang_Type_getAlignOf(type);
    if (draft->for_gcc && changes_pack_inside(reader, draft->declaration))
        return "#pragma pack changes within it, and libclang cannot show what GCC then does";
    if (marks.from_pragma && !read_pack(reader, draft->declaration, &record->pack))
        return "the value of its #pragma pack cannot be found";
    return NULL;
}

static bool offsets_agree(const struct draft *draft, const ccs_type *built)
{
    const ccs_field *fields = ccs_type_describe(built)->fields;
    for (size_t i = 0; i < draft->cursors.count; i++) {
        const long long offset = clang_Cursor_getOffsetOfField(draft->cursors.items[i]);
        const bool has_bits = !(fields[i].flags & CCS_FIELD_BITS) || fields[i].bit_width;
        if (has_bits && offset >= 0 && (uint64_t)offset != fields[i].bit_offset)
            return false;
    }
    return true;
}

static struct converted build_record(struct draft *draft, CXType type)
{
    struct converter *converter = draft->converter;
    size_t weight = 0;
    for (size_t i = 0; i < draft->cursors.count; i++) {
        const struct converted *member =
            convert_type(converter, clang_getCursorType(draft->cursors.items[i]));
        if (member->error)
            return *member;
        draft->fields[i].type = member->type;
        weight += 1 + member->weight;
        const char *fault = read_field(draft, i);
        if (fault)
            return refuse_type(converter, type, fault);
    }
    const char *fault = read_record_attributes(draft, type);
    if (fault)
        return refuse_type(converter, type, fault);

    const ccs_type *built = NULL;
    ccs_status status = ccs_type_record(converter->storage->types, &draft->record, &built);
    if (status == CCS_ERR_BAD_TYPE && draft->for_gcc &&
        draft->record.flags & CCS_RECORD_TRANSPARENT) {
        /* GCC too drops the attribute, with a warning. */
        draft->record.flags &= ~(uint32_t)CCS_RECORD_TRANSPARENT;
        status = ccs_type_record(converter->storage->types, &draft->record, &built);
    }
    struct converted result = accept_type(converter, type, status, built);
    if (result.error)
        return result;
    if (!draft->for_gcc && weight < WEIGHT_LIMIT && !offsets_agree(draft, built))
        return refuse_type(converter, type,
                           "its layout is not modelled: libclang gives a member another offset");
    result.weight = weight < WEIGHT_LIMIT ? weight : WEIGHT_LIMIT;
    g_hash_table_insert(converter->storage->field_names, (void *)built, draft->names);
    return result;
}

static struct converted convert_as(struct converter *converter, CXType type, CXCursor alias)
{
    struct draft draft = {
        .converter = converter,
        .for_gcc = ccs_target_describe(converter->target)->compiler == CCS_COMPILER_GCC,
        .declaration = clang_getCursorDefinition(clang_getTypeDeclaration(type)),
        .alias = alias,
    };
    list_fields(type, &draft.cursors);
    const size_t count = draft.cursors.count;
    draft.fields = must_allocate(count, sizeof *draft.fields);
    draft.names = declarations_allocate(converter->storage, count, sizeof *draft.names);
    draft.record = (ccs_record){.fields = draft.fields, .field_count = count};
    const struct converted result = build_record(&draft, type);
    free(draft.fields);
    free(draft.cursors.items);
    return result;
}

struct converted convert_record(struct converter *converter, CXType type)
{
    return convert_as(converter, type, clang_getCursorDefinition(clang_getTypeDeclaration(type)));
}

struct converted convert_union_alias(struct converter *converter, CXType alias,
                                     const struct converted *inner)
{
    const struct converted seen =
        convert_as(converter, bare_type(alias), clang_getTypeDeclaration(alias));
    return seen.type && is_transparent_type(seen.type) ? seen : *inner;
}

bool is_transparent_type(const ccs_type *type)
{
    return ccs_type_describe(type)->record_flags & CCS_RECORD_TRANSPARENT;
}
