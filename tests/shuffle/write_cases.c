/* write_cases TRIPLE SEED COUNT [FILE]: lowers many shuffles, for run_cases to execute. It writes
 * their machine code to code.bin, the same as text to code.s and their descriptions to cases.bin.
 * COUNT scales the samples, and FILE adds NEON requests as `ccstate shuffle -` reads them. */
#include "shuffle/case.h"
#include "shuffle/masks.h"
#include "support/random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define STORE(field, value) store((field), sizeof(field), (value))

struct writer {
    ccs_target *target;
    FILE *code, *text, *cases;
    uint64_t seed;
    unsigned written, refused;
    bool used[CCS_SVE_CPY_ZERO + 1];
};

static void require(bool condition, const struct writer *writer, const char *what)
{
    if (condition)
        return;
    fprintf(stderr, "write_cases: case %u: %s\n", writer->written, what);
    exit(EXIT_FAILURE);
}

static void store(uint8_t *field, size_t size, uint32_t value)
{
    for (size_t i = 0; i < size; i++)
        field[i] = (uint8_t)(value >> 8 * i);
}

static void print_bytes(FILE *text, const unsigned char *bytes, size_t size)
{
    for (size_t at = 0; at < size; at++)
        fprintf(text, "%s%u%s", at ? "," : ".byte ", bytes[at], at + 1 == size ? "\n" : "");
}

static void write_data(const struct writer *writer, const unsigned char *bytes, size_t size)
{
    fwrite(bytes, 1, size, writer->code);
    print_bytes(writer->text, bytes, size);
}

static void pad(const struct writer *writer)
{
    static const unsigned char zeros[16];
    write_data(writer, zeros, (size_t)-ftell(writer->code) % 16);
}

static void write_pool(const struct writer *writer, const ccs_aarch64_shuffle *shuffle,
                       const char *label)
{
    if (!shuffle->pool_size)
        return;
    pad(writer);
    fprintf(writer->text, "%s:\n", label);
    write_data(writer, shuffle->pool, shuffle->pool_size);
    pad(writer);
}

/* The assembler is allowed only the instructions that the subtarget has. */
static const char *extension(const ccs_sve_subtarget *sve)
{
    if (!sve)
        return "";
    return sve->flags & CCS_SVE_HAS_SVE2P1 ? "+sve2p1" : sve->flags ? "+sve2" : "+sve";
}

/* The pool goes before or after the code, by name or by distance. Returns the code's offset. */
static uint32_t write_code(struct writer *writer, const ccs_aarch64_shuffle *shuffle,
                           const ccs_sve_subtarget *sve)
{
    static const unsigned char ret[] = {0xc0, 0x03, 0x5f, 0xd6};
    const bool pool_first = random_below(&writer->seed, 2), named = random_below(&writer->seed, 2);
    char label[32], text[4096];
    unsigned char bytes[4 * CCS_AARCH64_SHUFFLE_MAX_INSTRUCTIONS];
    snprintf(label, sizeof label, ".Lpool%u", writer->written);
    const long before = ftell(writer->code);
    if (pool_first)
        write_pool(writer, shuffle, label);
    const long start = ftell(writer->code);
    const long pool =
        ((pool_first ? before : start + 4 * shuffle->instruction_count + 4) + 15) & -16;
    ccs_code code = {bytes, sizeof bytes, 0, text, sizeof text, 0, {0}};
    require(ccs_aarch64_shuffle_emit(shuffle, pool - start, named ? label : NULL, &code) == CCS_OK,
            writer, "cannot be emitted");

    fprintf(writer->text, "// case %u\n.if HAS_SVE2P1 || %d\n.arch armv8-a%s\n%s.else\n",
            writer->written, !sve || !(sve->flags & CCS_SVE_HAS_SVE2P1), extension(sve), text);
    write_data(writer, bytes, code.bytes_size);
    fputs(".endif\n", writer->text);
    write_data(writer, ret, sizeof ret);
    if (!pool_first)
        write_pool(writer, shuffle, label);
    return (uint32_t)start;
}

static void write_description(struct writer *writer, const ccs_aarch64_shuffle_request *request,
                              const ccs_aarch64_shuffle *shuffle, const ccs_sve_subtarget *sve,
                              uint32_t code_offset)
{
    struct shuffle_case description = {
        .destination = (uint8_t)request->destination,
        .inputs = {(uint8_t)request->inputs[0], (uint8_t)request->inputs[1]},
        .lane_size = (uint8_t)request->mask.lane_size};
    for (unsigned i = 0; i < shuffle->instruction_count; i++) {
        writer->used[shuffle->instructions[i].opcode] = true;
        /* Not so REVD, which SME has too. */
        description.needs_sve2p1 |= shuffle->instructions[i].opcode == CCS_SVE_DUPQ;
    }
    STORE(description.code_offset, code_offset);
    STORE(description.min_size, sve ? sve->min_size : 16);
    STORE(description.max_size, sve ? sve->max_size : 16);
    STORE(description.vectors_written, shuffle->vectors_written);
    STORE(description.generals_written, shuffle->generals_written);
    STORE(description.predicates_written, shuffle->predicates_written);
    STORE(description.lane_count, request->mask.lane_count);
    fwrite(&description, sizeof description, 1, writer->cases);
    for (unsigned lane = 0; lane < request->mask.lane_count; lane++) {
        uint8_t element[2];
        STORE(element, (uint32_t)request->mask.lanes[lane]);
        fwrite(element, sizeof element, 1, writer->cases);
    }
}

/* Whether the header allows CCS_ERR_NO_REGISTER. */
static bool may_refuse(const ccs_aarch64_shuffle_request *request, bool uses_sve)
{
    const uint32_t destination = UINT32_C(1) << request->destination;
    const uint32_t inputs = UINT32_C(1) << request->inputs[0] | UINT32_C(1) << request->inputs[1];
    if (uses_sve)
        return !(request->vector_scratch & ~inputs & ~destination) || !request->general_scratch ||
               !(request->predicate_scratch & 0xff);
    if (request->vector_scratch & ~destination || request->general_scratch)
        return false;
    const ccs_mask *mask = &request->mask;
    uint32_t lanes_read = 0;
    for (unsigned lane = 0; lane < mask->lane_count; lane++) {
        const unsigned element = (unsigned)mask->lanes[lane];
        if (mask->lanes[lane] >= 0 &&
            request->inputs[element / mask->lane_count] == request->destination)
            lanes_read |= UINT32_C(1) << element % mask->lane_count;
    }
    return lanes_read == (UINT32_C(1) << 16 / mask->lane_size) - 1;
}

static void add_case(struct writer *writer, const ccs_aarch64_shuffle_request *request,
                     const ccs_sve_subtarget *sve)
{
    ccs_aarch64_shuffle shuffle;
    const ccs_status status = sve ? ccs_aarch64_shuffle_sve(writer->target, sve, request, &shuffle)
                                  : ccs_aarch64_shuffle_neon(writer->target, request, &shuffle);
    if (status == CCS_ERR_NO_REGISTER && may_refuse(request, sve != NULL)) {
        writer->refused++;
        return;
    }
    require(status == CCS_OK, writer, ccs_status_message(status));
    bool has_zero = false;
    for (unsigned lane = 0; lane < request->mask.lane_count; lane++)
        has_zero |= request->mask.lanes[lane] == CCS_LANE_ZERO;
    for (unsigned i = 0; i < shuffle.instruction_count; i++)
        require(has_zero || shuffle.instructions[i].opcode <= CCS_SVE_MOVZ, writer,
                "has an opcode that is kept for zero lanes");
    const uint32_t writable = request->vector_scratch | UINT32_C(1) << request->destination;
    require(!(shuffle.vectors_written & ~writable) &&
                !(shuffle.generals_written & ~request->general_scratch) &&
                !(shuffle.predicates_written & ~request->predicate_scratch),
            writer, "writes a register that is not scratch");
    write_description(writer, request, &shuffle, sve, write_code(writer, &shuffle, sve));
    writer->written++;
}

/* Once with the command's registers, and once with random ones. */
static void add_mask(struct writer *writer, ccs_mask mask, const ccs_sve_subtarget *sve)
{
    ccs_aarch64_shuffle_request request = default_registers;
    request.mask = mask;
    add_case(writer, &request, sve);
    draw_registers(&writer->seed, &request);
    add_case(writer, &request, sve);
}

static void add_sample(struct writer *writer, unsigned vector_size, unsigned long count,
                       const ccs_sve_subtarget *sve)
{
    int lanes[CCS_MASK_MAX_SIZE];
    for (unsigned long i = 0; i < 4 * count; i++) {
        const unsigned size = 1u << i % 4;
        draw_mask(&writer->seed, vector_size / size, size, lanes);
        add_mask(writer, mask_of(lanes, vector_size / size, size), sve);
        clear_lanes(&writer->seed, vector_size / size, lanes);
        add_mask(writer, mask_of(lanes, vector_size / size, size), sve);
    }
}

/* What SHRN, SHRN2, SLI and SRI do to lanes of `size` bytes. No sample is likely to have these. */
static void add_shifts(struct writer *writer, int size, int shift)
{
    int narrowed[8], narrowed_high[16], left[16], right[16];
    for (int at = 0; at < 16; at++) {
        if (at < 8)
            narrowed[at] = at / (size / 2) * size + at % (size / 2) + shift % (size / 2 + 1);
        narrowed_high[at] = at < 8 ? at : 16 + narrowed[at - 8];
        left[at] = at % size < shift ? at : 16 + at - shift;
        right[at] = at % size < size - shift ? 16 + at + shift : at;
    }
    add_mask(writer, mask_of(narrowed_high, 16, 1), NULL);
    add_mask(writer, mask_of(left, 16, 1), NULL);
    add_mask(writer, mask_of(right, 16, 1), NULL);
    for (int at = 0; at < 16; at++)
        narrowed_high[at] = at < 8 ? narrowed[at] : CCS_LANE_UNDEFINED;
    add_mask(writer, mask_of(narrowed_high, 16, 1), NULL);
}

/* Shifts, widenings, runs of cleared bytes and scalars, in lanes of `size` bytes. */
static void add_clearings(struct writer *writer, int size, int amount, const ccs_sve_subtarget *sve)
{
    const int half = size / 2, zero = CCS_LANE_ZERO;
    for (int other = 0; other < 16; other++) {
        int masks[7][16];
        for (int at = 0; at < 16; at++) {
            const int within = at % size, shifted = within - amount;
            masks[0][at] = shifted < 0 ? zero : at - amount + other % 2 * 16;
            masks[1][at] = within + amount >= size ? zero : at + amount + other % 2 * 16;
            masks[2][at] =
                shifted < 0 || shifted >= half ? zero : at / size * half + shifted + other % 4 * 8;
            masks[3][at] = (within + other) % size <= amount ? zero : at;
            masks[4][at] = at < size ? other / size * size + at : zero;
            masks[5][at] = at < 1 + amount % 2 ? other + at : zero;
            masks[6][at] = at < size ? zero : at - size;
        }
        /* How many values of `other` make a difference to each. */
        const int variants[7] = {2, 2, 4, size, amount ? 0 : 16, size == 2 ? 16 : 0, !amount};
        for (int i = 0; i < 7; i++)
            if (other < variants[i])
                add_mask(writer, mask_of(masks[i], 16, 1), sve);
    }
}

static void add_neon(struct writer *writer, unsigned long count)
{
    int lanes[16];
    for (unsigned lane_count = 2; lane_count <= 4; lane_count *= 2) {
        for (unsigned long i = 0; i < every_mask_count(lane_count); i++) {
            every_mask(i, lane_count, lanes);
            add_mask(writer, mask_of(lanes, lane_count, 16 / lane_count), NULL);
        }
    }
    for (int size = 2; size <= 8; size *= 2)
        for (int shift = 0; shift < size; shift++) {
            add_shifts(writer, size, shift);
            add_clearings(writer, size, shift, NULL);
            add_clearings(writer, size, shift,
                          &(ccs_sve_subtarget){.min_size = 16, .max_size = 16});
        }
    add_sample(writer, 8, 20 * count, NULL);
    add_sample(writer, 16, 20 * count, NULL);
    /* The masks that depend most on the registers, as no short sequence serves them. */
    for (unsigned long i = 0; i < 40 * count; i++) {
        const unsigned size = 1 + i % 2;
        draw_mask_of(&writer->seed, i % 4 < 2 ? RANDOM : PERMUTATION, 16 / size, size, lanes);
        add_mask(writer, mask_of(lanes, 16 / size, size), NULL);
    }
}

static void add_sve(struct writer *writer, unsigned long count)
{
    static const unsigned ranges[][2] = {{16, 16}, {16, 256}, {32, 32},  {32, 64},   {32, 256},
                                         {48, 48}, {64, 64},  {64, 256}, {128, 256}, {256, 256}};
    static const uint32_t features[] = {0, CCS_SVE_HAS_SVE2, CCS_SVE_HAS_SVE2P1};
    for (size_t range = 0; range < sizeof ranges / sizeof *ranges; range++) {
        for (size_t feature = 0; feature < sizeof features / sizeof *features; feature++) {
            const ccs_sve_subtarget sve = {
                ranges[range][0], ranges[range][1], features[feature], {0}};
            for (unsigned size = 8; size <= sve.min_size; size *= 2)
                add_sample(writer, size, size == sve.min_size ? count : 1 + count / 8, &sve);
        }
    }
}

static void add_file(struct writer *writer, const char *path)
{
    FILE *file = fopen(path, "r");
    require(file, writer, "cannot open the file of masks");
    for (char line[256]; fgets(line, sizeof line, file);) {
        int lanes[CCS_MASK_MAX_SIZE];
        ccs_mask mask = {0};
        require(read_request(line, lanes, &mask), writer, "not a shape and a mask");
        add_mask(writer, mask, NULL);
    }
    fclose(file);
}

int main(int argc, char **argv)
{
    struct writer writer = {.written = 0};
    require(argc == 4 || argc == 5, &writer, "usage: write_cases TRIPLE SEED COUNT [FILE]");
    require(ccs_target_new(argv[1], NULL, &writer.target) == CCS_OK, &writer, "bad triple");
    writer.seed = strtoull(argv[2], NULL, 10);
    writer.code = fopen("code.bin", "wb");
    writer.text = fopen("code.s", "w");
    writer.cases = fopen("cases.bin", "wb");
    require(writer.code && writer.text && writer.cases, &writer, "cannot create the files");
    const unsigned long count = strtoul(argv[3], NULL, 10);
    add_neon(&writer, count);
    add_sve(&writer, count);
    if (argc == 5)
        add_file(&writer, argv[4]);
    for (size_t opcode = 0; opcode < sizeof writer.used / sizeof *writer.used; opcode++)
        if (!writer.used[opcode])
            printf("opcode %zu is unused\n", opcode);
    require(!fclose(writer.code) && !fclose(writer.text) && !fclose(writer.cases), &writer,
            "cannot write the files");
    ccs_target_free(writer.target);
    printf("%s: %u cases, and %u refused for want of scratch\n", argv[1], writer.written,
           writer.refused);
    return EXIT_SUCCESS;
}
