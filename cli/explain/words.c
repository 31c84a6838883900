#include "words.h"

#include "message.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MEMBERS_SHOWN = 4, DEPTH_SHOWN = 4 };

static char *copy(const char *text)
{
    return must_have(strdup(text));
}

char *join(char *first, const char *separator, char *second)
{
    char *joined = must_format("%s%s%s", first, *first && *second ? separator : "", second);
    free(first);
    free(second);
    return joined;
}

const char *compiler_title(const ccs_target *target)
{
    return ccs_target_describe(target)->compiler == CCS_COMPILER_GCC ? "GCC 12" : "Clang 22";
}

char *target_title(const struct target_options *options)
{
    char *title = copy(options->triple);
    for (size_t i = 0; i < options->flag_count; i++)
        title = join(title, " ", copy(options->flags[i]));
    return title;
}

const char *convention_name(ccs_convention convention)
{
    switch (convention) {
    case CCS_CONV_AAPCS:
        return "aapcs";
    case CCS_CONV_AAPCS_VFP:
        return "aapcs-vfp";
    case CCS_CONV_AARCH64_VECTOR:
        return "aarch64_vector_pcs";
    case CCS_CONV_AARCH64_SVE:
        return "aarch64_sve_pcs";
    default:
        return "default";
    }
}

char *value_label(const struct placed_value *value)
{
    if (value->is_result)
        return copy("result");
    return *value->source->name ? copy(value->source->name) : must_format("#%zu", value->index + 1);
}

char *owned_label(const struct placed_value *value, const char *owner)
{
    return join(value_label(value), ", ", copy(owner ? owner : ""));
}

char *warning_text(const struct placed_value *value, const char *owner)
{
    const ccs_rule_info *rule = ccs_rule_describe(value->placement->target, value->value->warning);
    return rule ? join(owned_label(value, owner), ": ", copy(rule->text)) : NULL;
}

char *register_label(const ccs_target *target, ccs_reg reg)
{
    ccs_reg_info info = {0};
    ccs_reg_describe(target, reg, &info);
    if (reg.reg_class == CCS_REG_GENERAL &&
        strcmp(ccs_target_describe(target)->family, "mips") == 0)
        return must_format("%s ($%u)", info.name, reg.number);
    return copy(info.name);
}

char *place_label(const ccs_target *target, const ccs_piece *piece)
{
    if (piece->reg.reg_class == CCS_REG_NONE)
        return must_format("sp+%" PRIu32, piece->stack_offset);
    return register_label(target, piece->reg);
}

char *bytes_label(const ccs_value *value, const ccs_piece *piece)
{
    if (value->pass == CCS_PASS_INDIRECT || piece->size == value->size)
        return copy("");
    if (piece->size == 1)
        return must_format("%" PRIu32, piece->offset);
    return must_format("%" PRIu32 "..%" PRIu32, piece->offset, piece->offset + piece->size - 1);
}

/* Bits `from` up to `to` of an object of `type`, which is reached by `path`. */
struct stretch {
    const ccs_type *type;
    uint64_t from, to;
    char *path;
};

static uint64_t field_bits(const ccs_field *field)
{
    return field->flags & CCS_FIELD_BITS ? field->bit_width
                                         : 8 * ccs_type_describe(field->type)->size;
}

static bool field_overlaps(const ccs_field *field, const struct stretch *stretch)
{
    return !(field->flags & CCS_FIELD_UNNAMED) && field_bits(field) &&
           field->bit_offset < stretch->to && field->bit_offset + field_bits(field) > stretch->from;
}

static char *field_path(const struct declarations *declarations, const struct stretch *stretch,
                        size_t index)
{
    const char *name = field_name(declarations, stretch->type, index);
    return must_format("%s%s%s", stretch->path, *name ? "." : "", name);
}

/* Moves into the one field or element that holds the whole stretch and more, if there is one. */
static bool narrow(const struct declarations *declarations, struct stretch *stretch)
{
    const ccs_type_info *info = ccs_type_describe(stretch->type);
    const ccs_type *inner = NULL;
    uint64_t start = 0;
    char *path = NULL;
    if (info->kind == CCS_ARRAY && info->size) {
        const uint64_t stride = 8 * ccs_type_describe(info->element)->size;
        start = stretch->from / stride * stride;
        if (stretch->to > start + stride)
            return false;
        inner = info->element;
        path = must_format("%s[%" PRIu64 "]", stretch->path, start / stride);
    } else if (info->kind == CCS_STRUCT) {
        size_t found = 0, count = 0;
        for (size_t i = 0; i < info->count && info->fields[i].bit_offset < stretch->to && count < 2;
             i++)
            if (field_overlaps(&info->fields[i], stretch) && count++ == 0)
                found = i;
        if (count != 1 || info->fields[found].bit_offset > stretch->from)
            return false;
        inner = info->fields[found].type;
        start = info->fields[found].bit_offset;
        path = field_path(declarations, stretch, found);
    } else {
        return false;
    }
    free(stretch->path);
    const uint64_t end = start + 8 * ccs_type_describe(inner)->size;
    *stretch = (struct stretch){plain_type(inner), stretch->from - start,
                                (stretch->to < end ? stretch->to : end) - start, path};
    return true;
}

static char *list_members(const struct declarations *declarations, const struct stretch *stretch)
{
    const ccs_type_info *info = ccs_type_describe(stretch->type);
    char *list = copy("");
    for (size_t i = 0, shown = 0; i < info->count && info->fields[i].bit_offset < stretch->to;
         i++) {
        if (!field_overlaps(&info->fields[i], stretch))
            continue;
        if (shown++ == MEMBERS_SHOWN)
            return join(list, " ", copy("..."));
        list = join(list, " ",
                    *field_name(declarations, stretch->type, i)
                        ? field_path(declarations, stretch, i)
                        : must_format("%s.(anonymous)", stretch->path));
    }
    return *list ? list : join(list, "", copy("padding"));
}

static char *name_stretch(const struct declarations *declarations, const struct stretch *stretch)
{
    const ccs_type_info *info = ccs_type_describe(stretch->type);
    const uint64_t stride = info->element ? 8 * ccs_type_describe(info->element)->size : 0;
    if (stretch->from == 0 && stretch->to == 8 * info->size && *stretch->path)
        return copy(stretch->path);
    if (info->kind == CCS_STRUCT)
        return list_members(declarations, stretch);
    if (info->kind == CCS_ARRAY && stride)
        return must_format("%s[%" PRIu64 "..%" PRIu64 "]", stretch->path, stretch->from / stride,
                           (stretch->to - 1) / stride);
    if (info->kind == CCS_COMPLEX && (stretch->to <= stride || stretch->from >= stride))
        return join(copy(stretch->path), " ", copy(stretch->to <= stride ? "real" : "imaginary"));
    return copy(stretch->path);
}

char *members_label(const struct placed_value *value, const ccs_piece *piece)
{
    if (value->value->pass != CCS_PASS_DIRECT || piece->size == value->value->size)
        return copy("");
    const struct declarations *declarations = value->placement->declarations;
    struct stretch stretch = {plain_type(value->type), 8 * (uint64_t)piece->offset,
                              8 * ((uint64_t)piece->offset + piece->size), copy("")};
    for (int depth = 0; depth < DEPTH_SHOWN && stretch.from < stretch.to; depth++)
        if (!narrow(declarations, &stretch))
            break;
    char *label = name_stretch(declarations, &stretch);
    free(stretch.path);
    return label;
}

static char *address_note(const struct placed_value *value)
{
    if (!value->is_result)
        return copy(value->value->copy == CCS_COPY_CALLER ? "address of a copy"
                                                          : "address of the object");
    char *note = copy("address of a buffer");
    const ccs_reg returned = value->placement->call.summary.returned_address;
    if (returned.reg_class == CCS_REG_NONE)
        return note;
    return join(note, ", returned in ", register_label(value->placement->target, returned));
}

char *piece_note(const struct placed_value *value, const ccs_piece *piece)
{
    char *note = value->value->pass == CCS_PASS_INDIRECT ? address_note(value) : copy("");
    if (piece->shift)
        note = join(
            note, ", ",
            must_format("in bits %u..%" PRIu32, piece->shift, piece->shift + 8 * piece->size - 1));
    if (piece->extend != CCS_EXTEND_NONE)
        note =
            join(note, ", ",
                 must_format("%s-extended to %u bytes",
                             piece->extend == CCS_EXTEND_SIGN ? "sign" : "zero", piece->extend_to));
    return note;
}

char *reason_text(const struct placed_value *value)
{
    size_t length = 0;
    ccs_reason_text(value->placement->target, value->reason, NULL, 0, &length);
    char *text = must_allocate(length + 1, 1);
    ccs_reason_text(value->placement->target, value->reason, text, length + 1, &length);
    return text;
}
