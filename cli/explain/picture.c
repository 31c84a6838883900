#include "picture.h"

#include "grid.h"
#include "targets/family.h"
#include "words.h"

#include <ccstate/frame.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { BOX_WIDTH = 64, NAME_WIDTH = 13 };

/* Some bytes of a register, counted from its least significant, or of the stack. */
struct span {
    ccs_reg reg;
    uint32_t start, size;
    char *label;
    uint32_t offset; /* of the first byte in its value */
    bool in_part;    /* the label needs a range of bytes even if the span is drawn whole */
    bool divisible;  /* its parts are labelled with their ranges */
    ccs_reg half;    /* the register that holds the span, if that is drawn as a half of `reg` */
    guint rank;      /* of its register, in order of use */
};

struct canvas {
    const ccs_target *target;
    const ccs_regset *skippable; /* registers that are drawn if a call passes over them */
    char above[BOX_WIDTH + 2];   /* the last row; empty if no box is open */
    char row[BOX_WIDTH + 2];
    uint32_t row_size;
};

static bool same_register(ccs_reg first, ccs_reg second)
{
    return first.reg_class == second.reg_class && first.number == second.number;
}

static uint32_t register_size(const ccs_target *target, ccs_reg reg)
{
    ccs_reg_info info = {0};
    ccs_reg_describe(target, reg, &info);
    return info.size;
}

static void add_span(GArray *spans, struct span span)
{
    if (span.reg.reg_class != CCS_REG_NONE)
        while (span.rank < spans->len &&
               !same_register(g_array_index(spans, struct span, span.rank).reg, span.reg))
            span.rank++;
    g_array_append_val(spans, span);
}

/* Side by side, the halves of a register show back-filling and the holes that it leaves. */
static struct span locate(const ccs_target *target, const ccs_piece *piece)
{
    if (piece->reg.reg_class == CCS_REG_NONE)
        return (struct span){.start = piece->stack_offset};
    const struct register_byte own = {piece->reg, piece->shift / 8U};
    const struct register_byte outer = overlaid_byte(target, own);
    if (register_size(target, outer.reg) > register_size(target, own.reg))
        return (struct span){.reg = outer.reg, .start = outer.byte, .half = own.reg};
    return (struct span){.reg = own.reg, .start = own.byte};
}

static void add_value(GArray *spans, const struct placed_value *value)
{
    static const char *const fillings[] = {
        [CCS_EXTEND_SIGN] = "(sign)", [CCS_EXTEND_ZERO] = "(0)", [CCS_EXTEND_NAN_BOX] = "(ones)"};
    const ccs_target *target = value->placement->target;
    const bool direct = value->value->pass == CCS_PASS_DIRECT;
    g_autofree char *label = value_label(value);
    g_autofree char *number = g_strdup_printf("#%zu", value->index + 1);
    const char *name = g_str_is_ascii(label) ? label : number; /* a box is measured in bytes */
    for (uint32_t i = 0; i < value->value->piece_count; i++) {
        const ccs_piece *piece = &value->value->pieces[i];
        struct span span = locate(target, piece), extension = span;
        span.size = piece->size;
        span.label = g_strconcat(direct ? "" : "&", name, NULL);
        span.offset = piece->offset;
        span.in_part = direct && piece->size != value->value->size;
        span.divisible = direct;
        add_span(spans, span);
        if (piece->extend == CCS_EXTEND_NONE || piece->extend_to <= piece->size)
            continue;
        const bool grows_down =
            piece->reg.reg_class == CCS_REG_NONE && ccs_target_describe(target)->big_endian;
        extension.size = piece->extend_to - piece->size;
        extension.start = grows_down ? span.start - extension.size : span.start + piece->size;
        extension.label = g_strdup(fillings[piece->extend]);
        add_span(spans, extension);
    }
}

static int compare_spans(const void *left, const void *right)
{
    const struct span *first = left, *second = right;
    if (first->reg.reg_class != second->reg.reg_class)
        return first->reg.reg_class - second->reg.reg_class;
    if (first->rank != second->rank)
        return first->rank < second->rank ? -1 : 1;
    return (first->start > second->start) - (first->start < second->start);
}

static void print_border(const char *above, const char *below)
{
    print_blanks(NAME_WIDTH);
    char border[BOX_WIDTH + 2] = "";
    for (size_t i = 0; i <= BOX_WIDTH; i++)
        border[i] = (*above && above[i] == '|') || (*below && below[i] == '|') ? '+' : '-';
    print_styled(STYLE_FAINT, border);
    putchar('\n');
}

static void close_box(struct canvas *canvas)
{
    if (*canvas->above)
        print_border(canvas->above, "");
    *canvas->above = '\0';
}

/* Numbers the bits of a register from the right, or the bytes of a stack word from the left. */
static void print_ruler(uint32_t size, bool in_bits)
{
    char *left =
        g_strdup_printf(in_bits ? "bit %" PRIu32 : "+%" PRIu32, in_bits ? 8 * size - 1 : 0);
    char *middle =
        g_strdup_printf(in_bits ? "%" PRIu32 : "+%" PRIu32, in_bits ? 4 * size - 1 : size / 2);
    char *ruler = g_strdup_printf("%-*s%-*s%s", BOX_WIDTH / 2, left,
                                  in_bits ? BOX_WIDTH / 2 - 2 : 0, middle, in_bits ? "0" : "");
    print_blanks(NAME_WIDTH + 1);
    print_styled(STYLE_FAINT, ruler);
    putchar('\n');
    g_free(left);
    g_free(middle);
    g_free(ruler);
}

static void begin_row(struct canvas *canvas, uint32_t size, bool is_register)
{
    if (!*canvas->above || size != canvas->row_size) {
        close_box(canvas);
        print_ruler(size, is_register);
    }
    canvas->row_size = size;
    memset(canvas->row, '.', BOX_WIDTH);
    canvas->row[0] = canvas->row[BOX_WIDTH] = '|';
}

/* Takes over `name`. */
static void end_row(struct canvas *canvas, char *name)
{
    print_border(canvas->above, canvas->row);
    print_blanks(2);
    print_styled(STYLE_PLACE, name);
    print_blanks(strlen(name) + 2 < NAME_WIDTH ? NAME_WIDTH - 2 - strlen(name) : 1);
    puts(canvas->row);
    memcpy(canvas->above, canvas->row, sizeof canvas->above);
    g_free(name);
}

/* Draws `count` bytes of the span, after its first `skipped`, `position` bytes from the left. */
static void draw(struct canvas *canvas, const struct span *span, uint32_t position,
                 uint32_t skipped, uint32_t count)
{
    const uint32_t end = position + count < canvas->row_size ? position + count : canvas->row_size;
    const size_t left = (size_t)position * BOX_WIDTH / canvas->row_size;
    const size_t right = (size_t)end * BOX_WIDTH / canvas->row_size;
    if (right <= left)
        return;
    const size_t room = right - left - 1;
    const uint32_t first = span->offset + skipped;
    char *label =
        span->in_part || (span->divisible && (count < span->size || count > canvas->row_size))
            ? g_strdup_printf("%s[%" PRIu32 "..%" PRIu32 "]", span->label, first, first + count - 1)
            : g_strdup(span->label);
    const char *shown = strlen(label) <= room ? label : span->label;
    const size_t length = strlen(shown) < room ? strlen(shown) : room;
    memset(canvas->row + left, ' ', right - left);
    memcpy(canvas->row + left + 1 + (room - length) / 2, shown, length);
    canvas->row[left] = canvas->row[right] = '|';
    g_free(label);
}

static char *row_name(const ccs_target *target, const struct span *span)
{
    if (span->half.reg_class == CCS_REG_NONE)
        return register_label(target, span->reg);
    const ccs_reg high = {span->half.reg_class, span->half.number | 1};
    const ccs_reg low = {high.reg_class, high.number ^ 1};
    return join(register_label(target, high), ", ", register_label(target, low));
}

static void draw_registers(struct canvas *canvas, const struct span *span, const struct span *end)
{
    while (span < end) {
        const ccs_reg reg = span->reg;
        char *name = row_name(canvas->target, span);
        const uint32_t size = register_size(canvas->target, reg);
        begin_row(canvas, size, true);
        for (; span < end && same_register(span->reg, reg); span++)
            if (span->start + span->size <= size)
                draw(canvas, span, size - span->start - span->size, 0, span->size);
        end_row(canvas, name);

        /* A single register that is passed over is worth seeing. */
        const ccs_reg next = {reg.reg_class, (uint8_t)(reg.number + 1)};
        const ccs_reg after = {reg.reg_class, (uint8_t)(reg.number + 2)};
        if (span < end && reg.reg_class == CCS_REG_GENERAL && same_register(span->reg, after) &&
            ccs_regset_overlaps(canvas->target, canvas->skippable, next)) {
            begin_row(canvas, size, true);
            end_row(canvas, register_label(canvas->target, next));
        }
    }
    close_box(canvas);
}

/* Three or more words that are all alike make one row. */
static uint32_t row_length(const struct span *span, uint32_t address, uint32_t word)
{
    const uint32_t until = span->start <= address ? span->start + span->size : span->start;
    return until - address >= 3 * word ? (until - address) / word * word : word;
}

static void draw_stack(struct canvas *canvas, const struct span *span, const struct span *end)
{
    const uint32_t word = ccs_target_describe(canvas->target)->register_size;
    for (uint32_t address = 0; span < end;) {
        const uint32_t limit = address + row_length(span, address, word);
        begin_row(canvas, word, false);
        for (; span < end && span->start < limit; span++) {
            const uint32_t from = span->start > address ? span->start : address;
            const uint32_t to = span->start + span->size;
            draw(canvas, span, from - address, from - span->start,
                 (to < limit ? to : limit) - from);
            if (to > limit)
                break;
        }
        end_row(canvas,
                g_strdup_printf("sp+%" PRIu32 "%s", address, limit > address + word ? ".." : ""));
        address = limit;
    }
    close_box(canvas);
}

/* Frees the spans. */
static void draw_all(const ccs_target *target, const char *title, const ccs_regset *skippable,
                     GArray *spans)
{
    if (spans->len) {
        g_array_sort(spans, compare_spans);
        const struct span *stack = &g_array_index(spans, struct span, 0), *end = stack + spans->len;
        const struct span *registers = stack;
        while (registers < end && registers->reg.reg_class == CCS_REG_NONE)
            registers++;
        fputs("\n  ", stdout);
        print_styled(STYLE_NAME, title);
        putchar('\n');
        struct canvas canvas = {.target = target, .skippable = skippable};
        draw_registers(&canvas, registers, end);
        draw_stack(&canvas, stack, registers);
    }
    for (guint i = 0; i < spans->len; i++)
        g_free(g_array_index(spans, struct span, i).label);
    g_array_unref(spans);
}

void print_picture(const struct placement *placement)
{
    const ccs_target *target = placement->target;
    const ccs_summary *summary = &placement->call.summary;
    GArray *call = g_array_new(false, false, sizeof(struct span));
    GArray *back = g_array_new(false, false, sizeof(struct span));
    ccs_frame frame = {0};
    ccs_frame_describe(target, summary->convention, &frame);
    if (frame.home_size)
        add_span(call, (struct span){.size = frame.home_size, .label = g_strdup("(home slots)")});
    const struct placed_value result = value_at(placement, placement->call.arg_count);
    add_value(result.value->pass == CCS_PASS_DIRECT ? back : call, &result);
    for (size_t i = 0; i < placement->call.arg_count; i++) {
        const struct placed_value value = value_at(placement, i);
        add_value(call, &value);
    }
    if (summary->vector_count_register.reg_class != CCS_REG_NONE)
        add_span(call, (struct span){.reg = summary->vector_count_register,
                                     .size = 1,
                                     .label = g_strdup_printf("= %u", summary->vector_count)});
    if (summary->returned_address.reg_class != CCS_REG_NONE)
        add_span(back, (struct span){.reg = summary->returned_address,
                                     .size = ccs_target_describe(target)->pointer_size,
                                     .label = g_strdup("&result")});
    draw_all(target, "at the call", &frame.arguments, call);
    draw_all(target, "on return", &(ccs_regset){{0}}, back);
}
