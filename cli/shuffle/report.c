#include "shuffle/report.h"

#include "message.h"
#include "shuffle/parse.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_LINE = 64, PANEL_LANES = 16, LABEL_WIDTH = 11, POOL_ROW = 16 };

struct listing {
    unsigned char bytes[4 * CCS_AARCH64_SHUFFLE_MAX_INSTRUCTIONS];
    char text[LONGEST_LINE * CCS_AARCH64_SHUFFLE_MAX_INSTRUCTIONS];
    unsigned size;
    unsigned pool_offset;
};

static ccs_status list(const ccs_aarch64_shuffle *shuffle, struct listing *listing)
{
    listing->size = 4 * shuffle->instruction_count;
    /* The first 16-byte boundary that leaves room for a return instruction. */
    listing->pool_offset = shuffle->pool_size ? listing->size / 16 * 16 + 16 : 0;
    ccs_code code = {.bytes = listing->bytes,
                     .bytes_capacity = sizeof listing->bytes,
                     .text = listing->text,
                     .text_capacity = sizeof listing->text};
    return ccs_aarch64_shuffle_emit(shuffle, listing->pool_offset, NULL, &code);
}

/* The drawing has a row for each lane that is read and a column for each that is written. A wire
 * runs along the row to a star in each of its columns, and from there down. */
struct panel {
    const struct shuffle_report *report;
    const int *lanes;
    unsigned count;
};

static int print_register(const struct shuffle_report *report, unsigned number)
{
    return printf("%c%u.%c", report->uses_sve ? 'z' : 'v', number,
                  lane_letter(report->request->mask.lane_size));
}

/* The columns up to the last one that holds an element from `least` to `greatest`. */
static unsigned extent(const struct panel *panel, int least, int greatest)
{
    unsigned end = panel->count;
    while (end && (panel->lanes[end - 1] < least || panel->lanes[end - 1] > greatest))
        end--;
    return end;
}

static void draw_row(const struct panel *panel, int element)
{
    const ccs_aarch64_shuffle_request *request = panel->report->request;
    const int count = (int)request->mask.lane_count;
    const unsigned wire_end = extent(panel, element, element);
    if (wire_end == 0)
        return;
    fputs("// ", stdout);
    int width = print_register(panel->report, request->inputs[element / count]);
    width += printf("[%d]", element % count);
    printf("%*s", LABEL_WIDTH - width, "");
    for (unsigned lane = 0, end = extent(panel, 0, element); lane < end; lane++) {
        const int taken = panel->lanes[lane];
        const bool from_above = taken >= 0 && taken < element;
        const char *gap = lane < wire_end ? "---" : "   ";
        printf("%s%c", gap, taken == element ? '*' : from_above ? '|' : *gap);
    }
    putchar('\n');
}

static void draw_panel(const struct shuffle_report *report, unsigned first)
{
    const ccs_mask *mask = &report->request->mask;
    const struct panel panel = {report, mask->lanes + first,
                                mask->lane_count < PANEL_LANES ? mask->lane_count : PANEL_LANES};
    for (int element = 0; element < 2 * (int)mask->lane_count; element++)
        draw_row(&panel, element);
    printf("// %*s", LABEL_WIDTH, "");
    for (unsigned lane = 0; lane < panel.count; lane++)
        printf("%4c", panel.lanes[lane] == CCS_LANE_UNDEFINED ? '?'
                      : panel.lanes[lane] == CCS_LANE_ZERO    ? 'z'
                                                              : 'v');
    fputs("\n// ", stdout);
    printf("%*s", LABEL_WIDTH - print_register(report, report->request->destination), "");
    for (unsigned lane = 0; lane < panel.count; lane++)
        printf("%4u", first + lane);
    puts("\n//");
}

static void print_heading(const struct shuffle_report *report)
{
    const ccs_mask *mask = &report->request->mask;
    printf("// %u%c", mask->lane_count, lane_letter(mask->lane_size));
    for (unsigned lane = 0; lane < mask->lane_count; lane++) {
        putchar(lane ? ',' : ' ');
        if (mask->lanes[lane] == CCS_LANE_UNDEFINED)
            putchar('u');
        else if (mask->lanes[lane] == CCS_LANE_ZERO)
            putchar('z');
        else
            printf("%d", mask->lanes[lane]);
    }
    puts("\n//");
    for (unsigned first = 0; first < mask->lane_count; first += PANEL_LANES)
        draw_panel(report, first);
}

static void print_pool(const ccs_aarch64_shuffle *shuffle, unsigned offset)
{
    printf("// pool, %u bytes after the first instruction:", offset);
    for (unsigned at = 0; at < shuffle->pool_size; at++)
        printf(at % POOL_ROW ? " %02x" : "\n//   %02x", shuffle->pool[at]);
    putchar('\n');
}

ccs_status print_shuffle_text(const struct shuffle_report *report)
{
    const ccs_aarch64_shuffle *shuffle = report->shuffle;
    struct listing listing;
    const ccs_status status = list(shuffle, &listing);
    if (status != CCS_OK)
        return status;
    print_heading(report);
    printf("// %u instruction%s, cost %u\n", shuffle->instruction_count,
           shuffle->instruction_count == 1 ? "" : "s", shuffle->cost);
    for (char *line = strtok(listing.text, "\n"); line; line = strtok(NULL, "\n"))
        printf("    %s\n", line);
    if (shuffle->pool_size)
        print_pool(shuffle, listing.pool_offset);
    return CCS_OK;
}

static json_t *hex_string(const unsigned char *bytes, size_t size)
{
    char digits[2 * CCS_AARCH64_SHUFFLE_MAX_POOL + 1] = "";
    for (size_t at = 0; at < size; at++)
        snprintf(digits + 2 * at, 3, "%02x", bytes[at]);
    return json_string(digits);
}

static void add_registers(json_t *names, char letter, uint32_t registers)
{
    for (unsigned number = 0; number < 32; number++)
        if (registers >> number & 1)
            json_array_append_new(names, must_have(json_sprintf("%c%u", letter, number)));
}

ccs_status print_shuffle_json(const struct shuffle_report *report)
{
    const ccs_aarch64_shuffle *shuffle = report->shuffle;
    struct listing listing;
    const ccs_status status = list(shuffle, &listing);
    if (status != CCS_OK)
        return status;
    json_t *lines = must_have(json_array()), *written = must_have(json_array());
    for (char *line = strtok(listing.text, "\n"); line; line = strtok(NULL, "\n"))
        json_array_append_new(lines, must_have(json_string(line)));
    add_registers(written, report->uses_sve ? 'z' : 'v', shuffle->vectors_written);
    add_registers(written, 'x', shuffle->generals_written);
    add_registers(written, 'p', shuffle->predicates_written);
    json_t *object = must_have(json_pack("{s:o, s:o, s:o, s:i, s:i, s:o}", "asm", lines, "code",
                                         hex_string(listing.bytes, listing.size), "pool",
                                         hex_string(shuffle->pool, shuffle->pool_size),
                                         "pool_offset", (int)listing.pool_offset, "cost",
                                         (int)shuffle->cost, "writes", written));
    json_dumpf(object, stdout, 0);
    putchar('\n');
    json_decref(object);
    return CCS_OK;
}
