#include "records.h"

#include "classes.h"
#include "scalars.h"
#include "targets/family.h"

bool is_data_member(Dwarf_Die *child)
{
    const int tag = dwarf_tag(child);
    return tag == DW_TAG_inheritance ||
           (tag == DW_TAG_member && !dwarf_hasattr(child, DW_AT_declaration));
}

/* UINT64_MAX if it is computed at run time, as that of a virtual base is. */
static uint64_t find_bit_offset(Dwarf_Die *member, const ccs_target *target, uint64_t type_size)
{
    if (dwarf_hasattr(member, DW_AT_data_bit_offset))
        return die_number(member, DW_AT_data_bit_offset, UINT64_MAX);
    Dwarf_Attribute location;
    Dwarf_Word offset = 0;
    Dwarf_Op *operations = NULL;
    size_t count = 0;
    if (dwarf_attr(member, DW_AT_data_member_location, &location) &&
        dwarf_formudata(&location, &offset) != 0) {
        if (dwarf_getlocation(&location, &operations, &count) != 0 || count != 1 ||
            operations->atom != DW_OP_plus_uconst)
            return UINT64_MAX;
        offset = operations->number;
    }
    if (!dwarf_hasattr(member, DW_AT_bit_offset))
        return 8 * offset;
    /* Before DWARF 5, bits count from the most significant of their storage unit. */
    const uint64_t above = die_number(member, DW_AT_bit_offset, 0);
    if (ccs_target_describe(target)->big_endian)
        return 8 * offset + above;
    return 8 * (offset + die_number(member, DW_AT_byte_size, type_size)) - above -
           die_number(member, DW_AT_bit_size, 0);
}

static ccs_field read_field(const ccs_target *target, struct dwarf_member *member, size_t reading,
                            uint64_t record_size)
{
    ccs_field field = {.type = reading_of(member->type, reading),
                       .bit_width = (uint32_t)die_number(&member->die, DW_AT_bit_size, 0)};
    field.flags = field.bit_width ? CCS_FIELD_BITS : 0;
    field.bit_offset = find_bit_offset(&member->die, target, ccs_type_describe(field.type)->size);
    /* Clang repeats the alignment of the member's type even where packing overrides it. */
    const uint64_t align = (uint32_t)die_number(&member->die, DW_AT_alignment, 0);
    if (align && field.bit_offset % (8 * align) == 0 && record_size % align == 0)
        field.align = (uint32_t)align;
    return field;
}

static bool is_base(struct dwarf_member *member)
{
    return dwarf_tag(&member->die) == DW_TAG_inheritance;
}

/* The bits from `start` up to `end`. */
struct extent {
    uint64_t start, end;
};

static struct extent extent_of(const ccs_target *target, GArray *members, guint index)
{
    const ccs_field field =
        read_field(target, &g_array_index(members, struct dwarf_member, index), 0, 0);
    const uint64_t bits =
        field.bit_width ? field.bit_width : 8 * ccs_type_describe(field.type)->size;
    return (struct extent){field.bit_offset, field.bit_offset + bits};
}

/* An empty base takes no room, nor does an empty member that is [[no_unique_address]], which shows
 * in that it overlaps another. */
static bool takes_no_room(const ccs_target *target, GArray *members, guint index, uint64_t size)
{
    struct dwarf_member *member = &g_array_index(members, struct dwarf_member, index);
    if (!member->type->is_empty_class || is_base(member))
        return member->type->is_empty_class;
    const struct extent own = extent_of(target, members, index);
    return own.end > 8 * size || (index && own.start < extent_of(target, members, index - 1).end) ||
           (index + 1 < members->len && extent_of(target, members, index + 1).start < own.end);
}

/* A class that travels by address needs no more of its members than their names, for `diff`. */
static void drop_unplaced_members(const ccs_target *target, GArray *members, uint64_t size)
{
    for (guint i = members->len; i--;)
        if (g_array_index(members, struct dwarf_member, i).type->error ||
            extent_of(target, members, i).start == UINT64_MAX ||
            extent_of(target, members, i).end > 8 * size)
            g_array_remove_index(members, i);
}

/* Returns whether there was one, even if the compiler counts it and so it stays. */
static bool drop_roomless_members(const ccs_target *target, GArray *members, uint64_t size)
{
    const bool counts_fields = ccs_target_describe(target)->compiler == CCS_COMPILER_CLANG &&
                               family_of(target)->dialect->clang_counts_empty_members;
    bool found = false;
    for (guint i = members->len; i--;) {
        if (!takes_no_room(target, members, i, size))
            continue;
        found = true;
        if (!counts_fields || is_base(&g_array_index(members, struct dwarf_member, i)))
            g_array_remove_index(members, i);
    }
    return found;
}

/* A base may lend its tail padding to a member, so no declaration in C need have this layout. */
static void add_given_layout(const struct observed_record *observed, struct readings *readings)
{
    ccs_record record = observed->record;
    record.flags |= CCS_RECORD_LAID_OUT;
    record.align = MAX(record.align, 1);
    for (size_t i = 0; i < record.field_count; i++) {
        const ccs_field *field = &record.fields[i];
        record.align = MAX(record.align, MAX(field->align, ccs_type_describe(field->type)->align));
    }
    const ccs_type *type = NULL;
    if (record.size % record.align == 0 &&
        ccs_type_record(observed->types, &record, &type) == CCS_OK &&
        readings->count < READING_LIMIT)
        readings->types[readings->count++] = type;
}

typedef void reading_fn(const struct observed_record *observed, struct readings *readings);

static void try_member_readings(struct observed_record *observed, GArray *members, size_t count,
                                reading_fn *add, struct readings *readings)
{
    g_autofree ccs_field *fields = g_new(ccs_field, members->len);
    observed->record.fields = fields;
    observed->record.field_count = members->len;
    for (size_t reading = 0; reading < count; reading++) {
        for (guint i = 0; i < members->len; i++)
            fields[i] =
                read_field(observed->target, &g_array_index(members, struct dwarf_member, i),
                           reading, observed->record.size);
        add(observed, readings);
    }
    observed->record.fields = NULL;
}

/* GCC leaves out the members of the copy that it makes of a transparent union. */
static void add_transparent_readings(const struct observed_record *observed,
                                     struct readings *readings)
{
    for (int is_signed = 0; is_signed < 2; is_signed++) {
        const ccs_field field = {
            .type = integer_of_size(observed->target, observed->record.size, is_signed)};
        const ccs_record record = {
            .fields = &field, .field_count = 1, .flags = CCS_RECORD_UNION | CCS_RECORD_TRANSPARENT};
        if (ccs_type_record(observed->types, &record, &readings->types[readings->count]) ==
            CCS_OK) {
            readings->count++;
            readings->sign = "is a transparent union";
        }
    }
}

static void name_members(struct dwarf_converter *converter, GArray *members,
                         struct dwarf_type *type)
{
    const ccs_type_info *info = ccs_type_describe(type->readings.types[0]);
    struct c_member *named = declarations_allocate(converter->storage, info->count, sizeof *named);
    for (size_t i = 0, next = 0; i < info->count && members->len; i++) {
        named[i] = (struct c_member){"", NULL};
        if (info->fields[i].flags & CCS_FIELD_UNNAMED)
            continue;
        struct dwarf_member *member = &g_array_index(members, struct dwarf_member, next++);
        const char *name =
            is_base(member) ? member->type->model->spelling : die_string(&member->die, DW_AT_name);
        named[i] = (struct c_member){name ? name : "", member->type->model};
    }
    type->model->members = named;
    type->model->member_count = members->len ? info->count : 0;
}

static struct observed_record observe(const struct dwarf_converter *converter, Dwarf_Die *record)
{
    const struct unit *unit = unit_of(converter->index, record);
    Dwarf_Half version = 0;
    dwarf_cu_info(record->cu, &version, NULL, NULL, NULL, NULL, NULL, NULL);
    const bool is_class = unit ? unit->is_cxx : converter->index->has_cxx;
    const uint64_t size = die_number(record, DW_AT_byte_size, UINT64_MAX);
    /* GCC forgets an alignment that the integer of the record's size has too. */
    const bool is_gcc = ccs_target_describe(converter->target)->compiler == CCS_COMPILER_GCC;
    return (struct observed_record){
        .target = converter->target,
        .types = converter->storage->types,
        .record = {.flags = (dwarf_tag(record) == DW_TAG_union_type ? CCS_RECORD_UNION : 0U) |
                            (is_class ? CCS_RECORD_CLASS : 0U),
                   .align = (uint32_t)die_number(record, DW_AT_alignment, 0),
                   .size = size},
        .may_hide_alignment = version < 5 || (is_gcc && size <= 16 && !(size & (size - 1)))};
}

const char *build_dwarf_record(struct dwarf_converter *converter, Dwarf_Die *record,
                               GArray *members, struct dwarf_type *type)
{
    struct observed_record observed = observe(converter, record);
    const bool is_class = observed.record.flags & CCS_RECORD_CLASS;
    const char *member_error = NULL;
    size_t count = 1;
    bool has_base = false;
    type->is_nontrivial = is_class && is_nontrivial_class(record);
    for (guint i = 0; i < members->len; i++) {
        struct dwarf_member *member = &g_array_index(members, struct dwarf_member, i);
        member_error = member_error ? member_error : member->type->error;
        type->doubt = type->doubt ? type->doubt : member->type->doubt;
        type->is_nontrivial |= member->type->is_nontrivial;
        type->has_vector |= member->type->has_vector;
        count = MAX(count, member->type->readings.count);
        has_base |= is_base(member);
    }
    if (member_error && !type->is_nontrivial) {
        type->error = member_error;
        return NULL;
    }
    if (type->is_nontrivial &&
        die_number(record, DW_AT_calling_convention, 0) == DW_CC_pass_by_value)
        return "trivial_abi is not modelled";
    if (is_class && !type->is_nontrivial && may_copy_by_default_arguments(record))
        return "DWARF does not say whether default arguments give it a copy constructor";
    if (is_class && has_constrained_members(record))
        return "DWARF does not say which of its special members meet their constraints";
    if (type->is_nontrivial) {
        observed.record.flags |= CCS_RECORD_NONTRIVIAL;
        drop_unplaced_members(converter->target, members, observed.record.size);
    }
    const bool overlaps = !(observed.record.flags & CCS_RECORD_UNION) &&
                          drop_roomless_members(converter->target, members, observed.record.size);
    type->is_empty_class = is_class && !members->len && !type->is_nontrivial &&
                           observed.record.size <= MAX(observed.record.align, 1);

    struct readings *readings = &type->readings;
    try_member_readings(&observed, members, count, add_plain_reading, readings);
    if (!readings->count && (has_base || type->is_nontrivial || overlaps))
        try_member_readings(&observed, members, count, add_given_layout, readings);
    if (!readings->count && !members->len && observed.record.flags & CCS_RECORD_UNION &&
        ccs_target_describe(converter->target)->compiler == CCS_COMPILER_GCC)
        add_transparent_readings(&observed, readings);
    if (!readings->count)
        try_member_readings(&observed, members, count, add_hidden_readings, readings);
    if (!readings->count)
        return "no declaration that DWARF can describe has its layout";
    if (readings->sign)
        type->doubt = declarations_format(converter->storage, "'%s' %s", type->model->spelling,
                                          readings->sign);
    name_members(converter, members, type);
    return NULL;
}
