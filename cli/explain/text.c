#include "text.h"

#include "grid.h"
#include "reason.h"
#include "words.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { WIDEST_LABEL = 16 };

void print_heading(const struct c_function *function)
{
    putchar('\n');
    print_styled(STYLE_NAME, function->call ? function->call : function->name);
    if (function->line) {
        char *position = g_strdup_printf("  %s:%u", function->file, function->line);
        print_styled(STYLE_FAINT, position);
        g_free(position);
    }
    putchar('\n');
}

static void add_value_cells(struct grid *grid, const struct placed_value *value)
{
    add_cell(grid, value_label(value));
    add_cell(grid, g_strdup(value->source->spelling));
    if (ccs_type_describe(value->type)->kind == CCS_VOID)
        add_cell(grid, NULL);
    else
        add_cell(grid, g_strdup_printf("%" PRIu64 "%s", value->value->size,
                                       value->value->scalable ? "*" : ""));
}

static void add_rows(struct grid *grid, const struct placed_value *value)
{
    add_value_cells(grid, value);
    if (value->value->piece_count == 0) {
        add_cell(grid, g_strdup_printf("none"));
        add_cell(grid, NULL);
        add_cell(grid, NULL);
    }
    for (uint32_t i = 0; i < value->value->piece_count; i++) {
        const ccs_piece *piece = &value->value->pieces[i];
        for (int blank = 0; i && blank < 3; blank++)
            add_cell(grid, NULL);
        add_cell(grid, place_label(value->placement->target, piece));
        add_cell(grid, bytes_label(value->value, piece));
        add_cell(grid, join(members_label(value, piece), ", ", piece_note(value, piece)));
    }
}

static void print_table(const struct placement *placement)
{
    static const struct column columns[] = {
        {"value", STYLE_PLAIN, false}, {"type", STYLE_PLAIN, false},  {"size", STYLE_PLAIN, true},
        {"place", STYLE_PLACE, false}, {"bytes", STYLE_PLAIN, false}, {"notes", STYLE_PLAIN, false},
    };
    struct grid grid = new_grid(columns, G_N_ELEMENTS(columns));
    for (size_t i = 0; i < count_values(placement); i++) {
        const struct placed_value value = value_at(placement, i);
        add_rows(&grid, &value);
    }
    flush_grid(&grid);
}

static void print_remark(enum style style, const char *label, const char *text)
{
    print_blanks(2);
    print_styled(style, label);
    putchar(' ');
    print_wrapped(text, 3 + strlen(label));
}

static bool has_scalable_value(const struct placement *placement)
{
    for (size_t i = 0; i < count_values(placement); i++)
        if (value_at(placement, i).value->scalable)
            return true;
    return false;
}

static void print_remarks(const struct placement *placement)
{
    const struct c_function *function = placement->function;
    const ccs_summary *summary = &placement->call.summary;
    if (summary->stack_size) {
        g_autofree char *size = g_strdup_printf("%" PRIu32 " bytes", summary->stack_size);
        if (summary->stack_align)
            size = join(size, ", ", g_strdup_printf("aligned to %" PRIu32, summary->stack_align));
        print_remark(STYLE_FAINT, "stack:", size);
    }
    if (summary->vector_count_register.reg_class != CCS_REG_NONE) {
        g_autofree char *count =
            join(g_strdup_printf("%u, in the low byte of", summary->vector_count), " ",
                 register_label(placement->target, summary->vector_count_register));
        print_remark(STYLE_FAINT, "vector registers used:", count);
    }
    if (function->link_name && strcmp(function->link_name, function->name) != 0)
        print_remark(STYLE_FAINT, "links as:", function->link_name);
    if (function->signature.convention != CCS_CONV_DEFAULT ||
        (summary->convention != CCS_CONV_DEFAULT && has_scalable_value(placement)))
        print_remark(STYLE_FAINT, "convention:", convention_name(summary->convention));
    if (has_scalable_value(placement))
        print_remark(STYLE_FAINT, "*", "at a vector length of 128 bits");
    if (!function->call && function->signature.flags & CCS_VARIADIC)
        print_remark(STYLE_FAINT, "variadic:", "--call places the operands that follow");
    if (!function->call && function->no_prototype)
        print_remark(STYLE_FAINT, "no prototype:", "--call places the operands of a call");
}

void print_warning(const struct placed_value *value, const char *owner)
{
    char *text = warning_text(value, owner);
    if (text)
        print_remark(STYLE_WARNING, "warning:", text);
    g_free(text);
}

void print_owned_reason(const struct placed_value *value, const char *owner)
{
    char *text = join(owned_label(value, owner), ": ", reason_text(value, NULL));
    print_remark(STYLE_FAINT, "why:", text);
    g_free(text);
}

static void print_reasons(const struct placement *placement)
{
    size_t widest = 0;
    for (size_t i = 0; i < count_values(placement); i++) {
        const struct placed_value value = value_at(placement, i);
        char *label = value_label(&value);
        if (text_width(label) > widest && text_width(label) <= WIDEST_LABEL)
            widest = text_width(label);
        g_free(label);
    }
    putchar('\n');
    g_autoptr(GHashTable) cited = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < count_values(placement); i++) {
        const struct placed_value value = value_at(placement, i);
        char *label = value_label(&value), *text = reason_text(&value, cited);
        if (ccs_type_describe(value.type)->kind != CCS_VOID) {
            print_blanks(2);
            print_styled(STYLE_NAME, label);
            const bool fits = text_width(label) <= widest;
            if (!fits)
                putchar('\n');
            print_blanks(fits ? widest - text_width(label) + 2 : widest + 4);
            print_wrapped(text, widest + 4);
        }
        g_free(label);
        g_free(text);
    }
}

void print_function(const struct placement *placement)
{
    print_heading(placement->function);
    if (placement->error) {
        print_remark(STYLE_ERROR, "error:", placement->error);
        return;
    }
    print_table(placement);
    print_remarks(placement);
    for (size_t i = 0; i < count_values(placement); i++) {
        const struct placed_value value = value_at(placement, i);
        print_warning(&value, NULL);
    }
    if (placement->reasons)
        print_reasons(placement);
}
