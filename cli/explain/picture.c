/* Draws registers and stack words as boxes, one to a row. */
#include "text.h"

#include "grid.h"
#include "message.h"
#include "words.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { BOX_WIDTH = 64, NAME_WIDTH = 13, O32_HOME_SIZE = 16 };

/* Some bytes of a register, counted from its least significant, or of the stack. */
struct span {
    ccs_reg reg;
    uint32_t start, size;
    char *label;
    uint32_t offset; /* of the first byte in its value */
    bool in_part;    /* the label needs a range of bytes even if the span is drawn whole */
    bool divisible;  /* its parts are labelled with their ranges */
    bool is_half;    /* an ARM s register, drawn within its d register */
};

struct spans {
    struct span *items;
    size_t count;
    size_t capacity;
};

struct canvas {
    const ccs_target *target;
    char above[BOX_WIDTH + 2]; /* the last row; empty if no box is open */
    char row[BOX_WIDTH + 2];
    uint32_t row_size;
};

static void add_span(struct spans *spans, struct span span)
{
    spans->items = must_grow(spans->items, &spans->capacity, spans->count, sizeof span);
    spans->items[spans->count++] = span;
}

static void add_value(struct spans *spans, const struct placed_value *value)
{
    const bool big_endian = ccs_target_describe(value->placement->target)->big_endian;
    const bool direct = value->value->pass == CCS_PASS_DIRECT;
    char *name = value_label(value);
    if (text_width(name) != strlen(name)) { /* a box is measured in bytes */
        free(name);
        name = must_format("#%zu", value->index + 1);
    }
    for (uint32_t i = 0; i < value->value->piece_count; i++) {
        const ccs_piece *piece = &value->value->pieces[i];
        const bool on_stack = piece->reg.reg_class == CCS_REG_NONE;
        const uint32_t start = on_stack ? piece->stack_offset : piece->shift / 8U;
        add_span(spans, (struct span){.reg = piece->reg,
                                      .start = start,
                                      .size = piece->size,
                                      .label = must_format("%s%s", direct ? "" : "&", name),
                                      .offset = piece->offset,
                                      .in_part = direct && piece->size != value->value->size,
                                      .divisible = direct});
        if (piece->extend == CCS_EXTEND_NONE || piece->extend_to <= piece->size)
            continue;
        const uint32_t extra = piece->extend_to - piece->size;
        add_span(spans,
                 (struct span){
                     .reg = piece->reg,
                     .start = on_stack && big_endian ? start - extra : start + piece->size,
                     .size = extra,
                     .label = must_format(piece->extend == CCS_EXTEND_SIGN ? "(sign)" : "(0)"),
                 });
    }
    free(name);
}

/* Side by side, the halves of a d register show back-filling and the holes that it leaves. */
static void pair_arm_singles(struct spans *spans)
{
    for (struct span *span = spans->items; span < spans->items + spans->count; span++) {
        if (span->reg.reg_class != CCS_REG_FLOAT)
            continue;
        span->start += span->reg.number % 2 * 4U;
        span->reg = (ccs_reg){CCS_REG_DOUBLE, span->reg.number / 2};
        span->is_half = true;
    }
}

static int compare_spans(const void *left, const void *right)
{
    const struct span *first = left, *second = right;
    if (first->reg.reg_class != second->reg.reg_class)
        return first->reg.reg_class - second->reg.reg_class;
    if (first->reg.number != second->reg.number)
        return first->reg.number - second->reg.number;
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
    char *left = must_format(in_bits ? "bit %" PRIu32 : "+%" PRIu32, in_bits ? 8 * size - 1 : 0);
    char *middle =
        must_format(in_bits ? "%" PRIu32 : "+%" PRIu32, in_bits ? 4 * size - 1 : size / 2);
    char *ruler = must_format("%-*s%-*s%s", BOX_WIDTH / 2, left, in_bits ? BOX_WIDTH / 2 - 2 : 0,
                              middle, in_bits ? "0" : "");
    print_blanks(NAME_WIDTH + 1);
    print_styled(STYLE_FAINT, ruler);
    putchar('\n');
    free(left);
    free(middle);
    free(ruler);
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
    free(name);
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
            ? must_format("%s[%" PRIu32 "..%" PRIu32 "]", span->label, first, first + count - 1)
            : must_format("%s", span->label);
    const char *shown = strlen(label) <= room ? label : span->label;
    const size_t length = strlen(shown) < room ? strlen(shown) : room;
    memset(canvas->row + left, ' ', right - left);
    memcpy(canvas->row + left + 1 + (room - length) / 2, shown, length);
    canvas->row[left] = canvas->row[right] = '|';
    free(label);
}

static bool same_register(ccs_reg first, ccs_reg second)
{
    return first.reg_class == second.reg_class && first.number == second.number;
}

static void draw_registers(struct canvas *canvas, const struct span *span, const struct span *end)
{
    while (span < end) {
        const ccs_reg reg = span->reg;
        char *name = span->is_half ? must_format("s%d, s%d", 2 * reg.number + 1, 2 * reg.number)
                                   : register_label(canvas->target, reg);
        ccs_reg_info info = {0};
        ccs_reg_describe(canvas->target, reg, &info);
        begin_row(canvas, info.size, true);
        for (; span < end && same_register(span->reg, reg); span++)
            if (span->start + span->size <= info.size)
                draw(canvas, span, info.size - span->start - span->size, 0, span->size);
        end_row(canvas, name);

        /* A single register that is passed over is worth seeing. */
        const ccs_reg next = {reg.reg_class, (uint8_t)(reg.number + 1)};
        const ccs_reg after = {reg.reg_class, (uint8_t)(reg.number + 2)};
        if (span < end && reg.reg_class == CCS_REG_GENERAL && same_register(span->reg, after)) {
            begin_row(canvas, info.size, true);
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
                must_format("sp+%" PRIu32 "%s", address, limit > address + word ? ".." : ""));
        address = limit;
    }
    close_box(canvas);
}

/* Frees the spans. */
static void draw_all(const ccs_target *target, const char *title, struct spans *spans)
{
    if (spans->count == 0)
        return;
    if (strcmp(ccs_target_describe(target)->family, "arm") == 0)
        pair_arm_singles(spans);
    qsort(spans->items, spans->count, sizeof *spans->items, compare_spans);
    const struct span *registers = spans->items, *end = spans->items + spans->count;
    while (registers < end && registers->reg.reg_class == CCS_REG_NONE)
        registers++;
    fputs("\n  ", stdout);
    print_styled(STYLE_NAME, title);
    putchar('\n');
    struct canvas canvas = {.target = target};
    draw_registers(&canvas, registers, end);
    draw_stack(&canvas, spans->items, registers);
    for (size_t i = 0; i < spans->count; i++)
        free(spans->items[i].label);
    free(spans->items);
}

void print_picture(const struct placement *placement)
{
    struct spans call = {0}, back = {0};
    if (strcmp(ccs_target_describe(placement->target)->abi, "o32") == 0)
        add_span(&call, (struct span){.size = O32_HOME_SIZE,
                                      .label = must_format("(home slots of a0..a3)")});
    for (size_t i = 0; i < count_values(placement); i++) {
        const struct placed_value value = value_at(placement, i);
        add_value(value.is_result && value.value->pass == CCS_PASS_DIRECT ? &back : &call, &value);
    }
    const ccs_reg returned = placement->call.summary.returned_address;
    if (returned.reg_class != CCS_REG_NONE)
        add_span(&back, (struct span){.reg = returned,
                                      .size = ccs_target_describe(placement->target)->pointer_size,
                                      .label = must_format("&result")});
    draw_all(placement->target, "at the call", &call);
    draw_all(placement->target, "on return", &back);
}
