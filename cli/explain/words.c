#include "words.h"

#include "members.h"
#include "targets/family.h"

#include <inttypes.h>

enum { MEMBERS_SHOWN = 4 };

char *join(char *first, const char *separator, char *second)
{
    char *joined = g_strdup_printf("%s%s%s", first, *first && *second ? separator : "", second);
    g_free(first);
    g_free(second);
    return joined;
}

char *compiler_title(const ccs_target *target)
{
    const ccs_target_info *info = ccs_target_describe(target);
    return g_strdup_printf("%s %" PRIu32, info->compiler == CCS_COMPILER_GCC ? "GCC" : "Clang",
                           info->compiler_version);
}

char *target_title(const struct target_options *options)
{
    char *title = g_strdup(options->triple);
    for (size_t i = 0; i < options->flag_count; i++)
        title = join(title, " ", g_strdup(options->flags[i]));
    return title;
}

char *report_title(const struct target_options *options, const ccs_target *target,
                   const struct declarations *declarations)
{
    return join(describe_target(options, target), ", ",
                g_strdup(declarations->origin == C_FROM_DWARF ? "from DWARF" : ""));
}

char *value_label(const struct placed_value *value)
{
    if (value->is_result)
        return g_strdup("result");
    return *value->source->name ? g_strdup(value->source->name)
                                : g_strdup_printf("#%zu", value->index + 1);
}

char *owned_label(const struct placed_value *value, const char *owner)
{
    return join(value_label(value), ", ", g_strdup(owner ? owner : ""));
}

char *warning_text(const struct placed_value *value, const char *owner)
{
    const ccs_rule_info *rule = ccs_rule_describe(value->placement->target, value->value->warning);
    return rule ? join(owned_label(value, owner), ": ", g_strdup(rule->text)) : NULL;
}

char *register_name(const ccs_target *target, ccs_reg reg)
{
    ccs_reg_info info = {0};
    return g_strdup(ccs_reg_describe(target, reg, &info) == CCS_OK ? info.name : "");
}

char *register_label(const ccs_target *target, ccs_reg reg)
{
    if (reg.reg_class == CCS_REG_GENERAL && family_of(target)->numbers_general_registers)
        return join(register_name(target, reg), " ", g_strdup_printf("($%u)", reg.number));
    return register_name(target, reg);
}

char *place_label(const ccs_target *target, const ccs_piece *piece)
{
    if (piece->reg.reg_class == CCS_REG_NONE)
        return g_strdup_printf("sp+%" PRIu32, piece->stack_offset);
    return register_label(target, piece->reg);
}

char *places_label(const struct placed_value *value)
{
    const uint32_t count = value->value->piece_count;
    GString *label = g_string_new(count ? "" : "none");
    for (uint32_t i = 0; i < count; i++) {
        const ccs_piece *piece = &value->value->pieces[i];
        const ccs_target *target = value->placement->target;
        g_autofree char *place = piece->reg.reg_class == CCS_REG_NONE
                                     ? place_label(target, piece)
                                     : register_name(target, piece->reg);
        g_string_append_printf(label, "%s%s", !i ? "" : i + 1 < count ? ", " : " and ", place);
    }
    return g_string_free(label, false);
}

char *bytes_label(const ccs_value *value, const ccs_piece *piece)
{
    if (value->pass == CCS_PASS_INDIRECT || piece->size == value->size)
        return g_strdup("");
    if (piece->size == 1)
        return g_strdup_printf("%" PRIu32, piece->offset);
    return g_strdup_printf("%" PRIu32 "..%" PRIu32, piece->offset, piece->offset + piece->size - 1);
}

char *members_label(const struct placed_value *value, const ccs_piece *piece)
{
    if (piece->size == value->value->size)
        return g_strdup("");
    g_autoptr(GPtrArray) paths = list_members(value, piece, MEMBERS_SHOWN);
    if (!paths->len && value->value->pass == CCS_PASS_DIRECT && value->source->type->member_count)
        return g_strdup("padding");
    g_ptr_array_add(paths, NULL);
    return g_strjoinv(" ", (char **)paths->pdata);
}

static char *address_note(const struct placed_value *value)
{
    if (!value->is_result)
        return g_strdup(value->value->copy == CCS_COPY_CALLER ? "address of a copy"
                                                              : "address of the object");
    char *note = g_strdup("address of a buffer");
    const ccs_reg returned = value->placement->call.summary.returned_address;
    if (returned.reg_class == CCS_REG_NONE)
        return note;
    return join(note, ", returned in ", register_label(value->placement->target, returned));
}

char *piece_note(const struct placed_value *value, const ccs_piece *piece)
{
    char *note = value->value->pass == CCS_PASS_INDIRECT ? address_note(value) : g_strdup("");
    if (piece->shift)
        note = join(note, ", ",
                    g_strdup_printf("in bits %u..%" PRIu32, piece->shift,
                                    piece->shift + 8 * piece->size - 1));
    if (piece->flags & CCS_PIECE_ALSO)
        note = join(note, ", ", g_strdup("a second copy"));
    if (piece->extend == CCS_EXTEND_NAN_BOX)
        note = join(note, ", ", g_strdup("NaN-boxed"));
    else if (piece->extend != CCS_EXTEND_NONE)
        note = join(note, ", ",
                    g_strdup_printf("%s-extended to %u bytes",
                                    piece->extend == CCS_EXTEND_SIGN ? "sign" : "zero",
                                    piece->extend_to));
    return note;
}
