#include "shuffle/masks.h"

#include "support/random.h"

#include <stdlib.h>
#include <string.h>

const ccs_aarch64_shuffle_request default_registers = {.inputs = {0, 1},
                                                       .vector_scratch = 0xffff00fe,
                                                       .general_scratch = 0xfe00,
                                                       .predicate_scratch = 0xf};

unsigned long every_mask_count(unsigned count)
{
    unsigned long total = 1;
    for (unsigned lane = 0; lane < count; lane++)
        total *= 2 * count + 1;
    return total;
}

void every_mask(unsigned long index, unsigned count, int *lanes)
{
    for (unsigned lane = 0; lane < count; lane++, index /= 2 * count + 1)
        lanes[lane] = (int)(index % (2 * count + 1)) - 1;
}

/* A power of two from 1 to `limit`. */
static unsigned draw_power(uint64_t *seed, unsigned limit)
{
    unsigned choices = 1;
    while (1u << choices <= limit)
        choices++;
    return 1u << random_below(seed, choices);
}

enum permute { ZIP, UZP, TRN, EXT, REV, DUP, INS, PERMUTE_COUNT };

/* `a` and `b` are random numbers that stand for the instruction's immediates. */
static unsigned permuted(enum permute permute, unsigned count, unsigned i, unsigned a, unsigned b)
{
    switch (permute) {
    case ZIP:
        return (i & 1 ? count : 0) + (a & 1 ? count / 2 : 0) + i / 2;
    case UZP:
        return 2 * i + (a & 1);
    case TRN:
        return (i & 1 ? count - 1 : 0) + i + (a & 1);
    case EXT:
        return i + a % count;
    case REV:
        return i ^ (b - 1);
    case DUP:
        return a % count;
    default:
        return i == a % count ? count + a / count % count : i;
    }
}

/* Applies one permute, on groups of up to 8 bytes, to two of the values. */
static void apply_permute(uint64_t *seed, unsigned count, unsigned size, const int *first,
                          const int *second, int *result)
{
    const unsigned widest = 8 / size < count / 2 ? 8 / size : count / 2;
    const unsigned group = random_below(seed, 2) ? 1 : draw_power(seed, widest);
    const unsigned groups = count / group;
    const enum permute permute = (enum permute)random_below(seed, PERMUTE_COUNT);
    const unsigned a = random_below(seed, 1u << 20);
    /* The blocks of REV16, REV32 and REV64. */
    const unsigned block = draw_power(seed, widest / group);
    for (unsigned lane = 0; lane < count; lane++) {
        const unsigned from =
            permuted(permute, groups, lane / group, a, block) * group + lane % group;
        result[lane] = from < count ? first[from] : second[from - count];
    }
}

static void compose(uint64_t *seed, unsigned length, unsigned count, unsigned size, int *lanes)
{
    int values[5][CCS_MASK_MAX_SIZE];
    for (unsigned lane = 0; lane < count; lane++) {
        values[0][lane] = (int)lane;
        values[1][lane] = (int)(count + lane);
    }
    for (unsigned next = 2; next < 2 + length; next++) {
        const unsigned latest = next == 2 ? random_below(seed, 2) : next - 1;
        const unsigned other = random_below(seed, next);
        const bool swapped = random_below(seed, 2);
        apply_permute(seed, count, size, values[swapped ? other : latest],
                      values[swapped ? latest : other], values[next]);
    }
    memcpy(lanes, values[1 + length], count * sizeof *lanes);
}

static void draw_permutation(uint64_t *seed, unsigned count, int *lanes)
{
    const unsigned base = random_below(seed, 2) * count;
    for (unsigned lane = 0; lane < count; lane++) {
        const unsigned other = random_below(seed, lane + 1);
        lanes[lane] = (int)(base + lane);
        const int displaced = lanes[other];
        lanes[other] = lanes[lane];
        lanes[lane] = displaced;
    }
}

static void draw_pattern(uint64_t *seed, enum mask_class class, unsigned count, int *lanes)
{
    const unsigned period = draw_power(seed, count), start = random_below(seed, 2 * count);
    const unsigned stride = random_below(seed, 8) - 3, limit = count << random_below(seed, 2);
    for (unsigned lane = 0; lane < count; lane++) {
        unsigned element;
        if (class == STRIDED)
            element = (start + lane * stride) % limit;
        else if (class == OVERLAY)
            element = random_below(seed, 2) ? start / count * count + lane
                                            : random_below(seed, count) + (start < count) * count;
        else if (lane >= period)
            element = (unsigned)lanes[lane - period] + (class == BLEND ? period : 0);
        else if (class == BLEND)
            element = lane + random_below(seed, 2) * count;
        else
            element = random_below(seed, 2) ? random_below(seed, limit) : 0;
        lanes[lane] = (int)element;
    }
}

void draw_mask_of(uint64_t *seed, enum mask_class class, unsigned count, unsigned size, int *lanes)
{
    if (class <= THREE_PERMUTES && count > 1)
        compose(seed, 1 + class - ONE_PERMUTE, count, size, lanes);
    else if (class == PERMUTATION)
        draw_permutation(seed, count, lanes);
    else if (class >= BLEND && class <= STRIDED)
        draw_pattern(seed, class, count, lanes);
    else
        for (unsigned lane = 0; lane < count; lane++)
            lanes[lane] = (int)random_below(seed, class == RANDOM_ONE_INPUT ? count : 2 * count);
}

void blur_mask(uint64_t *seed, unsigned eighths, unsigned count, int *lanes)
{
    for (unsigned lane = 0; lane < count; lane++)
        if (random_below(seed, 8) < eighths)
            lanes[lane] = CCS_LANE_UNDEFINED;
}

void draw_mask(uint64_t *seed, unsigned count, unsigned size, int *lanes)
{
    /* Vector code is mostly made of one or two permutes, so those classes weigh four times. */
    const unsigned ticket = random_below(seed, MASK_CLASS_COUNT + 6);
    const unsigned class = ticket < MASK_CLASS_COUNT ? ticket : ticket % 2;
    draw_mask_of(seed, (enum mask_class) class, count, size, lanes);
    if (random_below(seed, 2))
        blur_mask(seed, 1 + random_below(seed, 7), count, lanes);
}

void clear_lanes(uint64_t *seed, unsigned count, int *lanes)
{
    enum { OF_INPUT, OF_OTHER_INPUT, PERIODIC, LOW, HIGH, ANY, KIND_COUNT };
    const unsigned kind = random_below(seed, KIND_COUNT), edge = random_below(seed, count);
    const unsigned period = 2 * draw_power(seed, 4), pattern = random_below(seed, 256);
    for (unsigned lane = 0; lane < count; lane++) {
        const bool cleared[KIND_COUNT] = {
            [OF_INPUT] = lanes[lane] >= (int)count,
            [OF_OTHER_INPUT] = lanes[lane] >= 0 && lanes[lane] < (int)count,
            [PERIODIC] = pattern >> lane % period & 1,
            [LOW] = lane <= edge / 2,
            [HIGH] = lane >= (pattern & 1 ? count / 2 : edge),
            [ANY] = random_below(seed, 4) == 0,
        };
        if (cleared[kind])
            lanes[lane] = CCS_LANE_ZERO;
    }
    for (unsigned lane = 0; lane < count; lane++)
        if (lanes[lane] == CCS_LANE_ZERO)
            return;
    lanes[edge] = CCS_LANE_ZERO;
}

static uint32_t draw_set(uint64_t *seed, unsigned limit)
{
    switch (random_below(seed, 4)) {
    case 0:
        return 0;
    case 1:
        return UINT32_C(1) << random_below(seed, limit);
    default:
        return (uint32_t)(random_next(seed) >> (64 - limit));
    }
}

void draw_registers(uint64_t *seed, ccs_aarch64_shuffle_request *request)
{
    /* Near one another, so that they are often equal or consecutive, v31 and v0 included. */
    const unsigned base = random_below(seed, 4) ? random_below(seed, 32) : 30;
    request->destination = (base + random_below(seed, 4)) % 32;
    request->vector_scratch = draw_set(seed, 32);
    for (unsigned input = 0; input < 2; input++) {
        request->inputs[input] = (base + random_below(seed, 4)) % 32;
        if (random_below(seed, 4) == 0)
            request->vector_scratch |= UINT32_C(1) << request->inputs[input];
    }
    request->general_scratch = draw_set(seed, 18);
    request->predicate_scratch = draw_set(seed, 16);
}

bool read_shape(const char *text, unsigned *count, unsigned *size)
{
    static const char letters[] = "bhsd";
    char *end;
    *count = (unsigned)strtoul(text, &end, 10);
    const char *letter = *end ? strchr(letters, *end) : NULL;
    *size = letter ? 1u << (letter - letters) : 0;
    return letter && *count > 0 && *count <= CCS_MASK_MAX_SIZE / *size;
}

bool read_request(char *line, int lanes[CCS_MASK_MAX_SIZE], ccs_mask *mask)
{
    if (!read_shape(line, &mask->lane_count, &mask->lane_size))
        return false;
    mask->lanes = lanes;
    strtok(line, " \t");
    for (unsigned lane = 0; lane < mask->lane_count; lane++) {
        const char *word = strtok(NULL, ",");
        if (!word)
            return false;
        lanes[lane] = *word == 'u' ? CCS_LANE_UNDEFINED : *word == 'z' ? CCS_LANE_ZERO : atoi(word);
    }
    return true;
}
