/* Lengths, refusals and buffers. execute.sh checks that the code gives the right lanes. */
#include "shuffle/masks.h"
#include "support/random.h"
#include "support/suite.h"

#include <string.h>

static ccs_status lower_for(const char *triple, const char *flag, const ccs_sve_subtarget *sve,
                            const ccs_aarch64_shuffle_request *request,
                            ccs_aarch64_shuffle *shuffle)
{
    ccs_target *target;
    const ccs_target_options options = {.compiler_flags = &flag, .compiler_flag_count = !!flag};
    ck_assert_ok(ccs_target_new(triple, &options, &target));
    const ccs_status status = sve ? ccs_aarch64_shuffle_sve(target, sve, request, shuffle)
                                  : ccs_aarch64_shuffle_neon(target, request, shuffle);
    ccs_target_free(target);
    return status;
}

static ccs_status lower(const ccs_sve_subtarget *sve, const ccs_aarch64_shuffle_request *request,
                        ccs_aarch64_shuffle *shuffle)
{
    return lower_for("aarch64-linux-gnu", NULL, sve, request, shuffle);
}

static ccs_aarch64_shuffle_request request_for(const int *lanes, unsigned count, unsigned size)
{
    ccs_aarch64_shuffle_request request = default_registers;
    request.mask = mask_of(lanes, count, size);
    return request;
}

static const int scattered[16] = {9, 30, 2, 17, 5, 5, 28, 11, 0, 23, 14, 19, 7, 31, 3, 20};

/* An exhaustive search over MOV, DUP, REV64, EXT, ZIP, UZP, TRN and INS gives the total. */
START_TEST(four_lanes_reach_the_optimum_without_a_pool)
{
    ccs_target *target;
    ck_assert_ok(ccs_target_new("aarch64-linux-gnu", NULL, &target));
    unsigned total = 0;
    for (unsigned long index = 0; index < every_mask_count(4); index++) {
        int lanes[4];
        every_mask(index, 4, lanes);
        const ccs_aarch64_shuffle_request request = request_for(lanes, 4, 4);
        ccs_aarch64_shuffle shuffle;
        if (ccs_aarch64_shuffle_neon(target, &request, &shuffle) != CCS_OK || shuffle.cost > 3 ||
            shuffle.pool_size > 0)
            ck_abort_msg("4s %d,%d,%d,%d", lanes[0], lanes[1], lanes[2], lanes[3]);
        total += shuffle.cost;
        const ccs_aarch64_shuffle_request halves = request_for(lanes, 4, 2);
        if (ccs_aarch64_shuffle_neon(target, &halves, &shuffle) != CCS_OK || shuffle.cost > 3 ||
            shuffle.pool_size > 0)
            ck_abort_msg("4h %d,%d,%d,%d", lanes[0], lanes[1], lanes[2], lanes[3]);
    }
    ck_assert_uint_le(total, 14825);
    ccs_target_free(target);
}
END_TEST

/* With a destination of its own and inputs to spare, only an INS can need a copy. */
START_TEST(composed_masks_are_taken_apart)
{
    uint64_t seed = 7;
    for (unsigned i = 0; i < 3000; i++) {
        const unsigned size = 1 + i % 2, count = (i % 4 < 2 ? 16 : 8) / size,
                       length = 1 + i % 3 / 2;
        int lanes[16];
        draw_mask_of(&seed, length == 1 ? ONE_PERMUTE : TWO_PERMUTES, count, size, lanes);
        blur_mask(&seed, random_below(&seed, 4), count, lanes);
        ccs_aarch64_shuffle_request request = request_for(lanes, count, size);
        request.vector_scratch |= 1;
        unsigned least = CCS_AARCH64_SHUFFLE_MAX_INSTRUCTIONS;
        for (request.destination = 0; request.destination < 3; request.destination++) {
            ccs_aarch64_shuffle shuffle;
            ck_assert_ok(lower(NULL, &request, &shuffle));
            least = shuffle.cost < least ? shuffle.cost : least;
        }
        ck_assert_msg(least <= length + (length - 1), "mask %u costs %u", i, least);
    }
}
END_TEST

START_TEST(the_result_is_described)
{
    const ccs_aarch64_shuffle_request request = request_for(scattered, 16, 1);
    ccs_aarch64_shuffle shuffle;
    ck_assert_ok(lower(NULL, &request, &shuffle));
    ck_assert(shuffle.instruction_count == 2 && shuffle.cost == 3 && shuffle.pool_size == 16);
    const ccs_aarch64_shuffle_instruction *load = &shuffle.instructions[0],
                                          *tbl = &shuffle.instructions[1];
    ck_assert(load->opcode == CCS_NEON_LDR && load->lane_size == 16 && load->i == 0);
    ck_assert(tbl->opcode == CCS_NEON_TBL_PAIR && tbl->d == 0 && tbl->n == 0 && tbl->m == load->d);
    ck_assert_uint_eq(shuffle.vectors_written, 1u | 1u << load->d);
    for (unsigned lane = 0; lane < 16; lane++)
        ck_assert_int_eq(shuffle.pool[lane], scattered[lane]);
    ck_assert_ok(lower_for("aarch64_be-linux-gnu", NULL, NULL, &request, &shuffle));
    for (unsigned lane = 0; lane < 16; lane++)
        ck_assert_int_eq(shuffle.pool[15 - lane], scattered[lane]);
}
END_TEST

START_TEST(a_permutation_in_place_needs_some_scratch)
{
    static const int lanes[16] = {5, 12, 0, 9, 14, 2, 11, 3, 15, 7, 1, 13, 6, 4, 8, 10};
    ccs_aarch64_shuffle_request request = {
        .mask = {.lanes = lanes, .lane_count = 16, .lane_size = 1}, .inputs = {0, 1}};
    ccs_aarch64_shuffle shuffle;
    ck_assert_int_eq(lower(NULL, &request, &shuffle), CCS_ERR_NO_REGISTER);
    request.general_scratch = 1u << 30;
    ck_assert_ok(lower(NULL, &request, &shuffle));
    ck_assert(shuffle.vectors_written == 1 && shuffle.generals_written == 1u << 30);
}
END_TEST

START_TEST(bad_requests)
{
    const ccs_aarch64_shuffle_request good = request_for(scattered, 16, 1);
    ccs_aarch64_shuffle_request bad[] = {good, good, good, good, good, good, good, good, good};
    bad[0].destination = bad[1].inputs[0] = bad[2].inputs[1] = 32;
    bad[3].general_scratch = 1u << 31;
    bad[4].predicate_scratch = 1u << 16;
    bad[5].flags = 1;
    bad[6].mask.lanes = NULL;
    bad[7].reserved[3] = bad[8].mask.reserved[1] = 1;
    const ccs_sve_subtarget sve = {.min_size = 16, .max_size = 256};
    ccs_aarch64_shuffle shuffle;
    for (const ccs_sve_subtarget *kind = &sve;; kind = NULL) {
        for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
            ck_assert_int_eq(lower(kind, &bad[i], &shuffle), CCS_ERR_INVALID);
        ck_assert_int_eq(lower(kind, NULL, &shuffle), CCS_ERR_INVALID);
        ck_assert_int_eq(lower(kind, &good, NULL), CCS_ERR_INVALID);
        const ccs_aarch64_shuffle_request out_of_range = request_for(scattered, 8, 2);
        const ccs_aarch64_shuffle_request too_wide = request_for(scattered, 16, 2);
        ck_assert_int_eq(lower(kind, &out_of_range, &shuffle), CCS_ERR_BAD_MASK);
        ck_assert_int_eq(lower(kind, &too_wide, &shuffle), CCS_ERR_BAD_MASK);
        ck_assert_int_eq(lower_for("arm-linux-gnueabihf", NULL, kind, &good, &shuffle),
                         CCS_ERR_UNSUPPORTED);
        if (!kind)
            break;
    }
    ck_assert_int_eq(ccs_aarch64_shuffle_neon(NULL, &good, &shuffle), CCS_ERR_INVALID);
}
END_TEST

START_TEST(bad_subtargets)
{
    static const ccs_sve_subtarget bad[] = {
        {0, 16, 0, {0}},  {32, 16, 0, {0}}, {24, 32, 0, {0}},      {16, 272, 0, {0}},
        {16, 40, 0, {0}}, {16, 16, 4, {0}}, {16, 16, 0, {[4] = 1}}};
    const ccs_aarch64_shuffle_request request = request_for(scattered, 16, 1);
    ccs_aarch64_shuffle shuffle;
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        ck_assert_int_eq(lower(&bad[i], &request, &shuffle), CCS_ERR_INVALID);
}
END_TEST

START_TEST(every_buffer_that_is_too_small)
{
    const ccs_aarch64_shuffle_request request = request_for(scattered, 16, 1);
    ccs_aarch64_shuffle shuffle;
    ck_assert_ok(lower(NULL, &request, &shuffle));
    char whole[200];
    ccs_code needed = {.text = whole, .text_capacity = sizeof whole};
    ck_assert_ok(ccs_aarch64_shuffle_emit(&shuffle, 16, "pool%s", &needed));
    ck_assert_uint_eq(needed.bytes_size, 8);
    ck_assert_ptr_nonnull(strstr(whole, ", pool%s\n"));
    for (size_t size = 1; size <= needed.text_size + 1; size++) {
        ccs_code text = {.text = malloc(size), .text_capacity = size};
        ccs_code bytes = {.bytes = malloc(size), .bytes_capacity = size};
        ck_assert_int_eq(ccs_aarch64_shuffle_emit(&shuffle, 16, "pool%s", &text),
                         size > needed.text_size ? CCS_OK : CCS_ERR_NO_ROOM);
        ck_assert_int_eq(ccs_aarch64_shuffle_emit(&shuffle, 16, NULL, &bytes),
                         size >= 8 ? CCS_OK : CCS_ERR_NO_ROOM);
        ck_assert(text.text_size == needed.text_size && bytes.bytes_size == 8);
        free(text.text);
        free(bytes.bytes);
    }
}
END_TEST

START_TEST(emitting_fails_whole)
{
    const ccs_aarch64_shuffle_request request = request_for(scattered, 16, 1);
    ccs_aarch64_shuffle shuffle;
    ck_assert_ok(lower(NULL, &request, &shuffle));
    char text[200] = "nop\n";
    ccs_code code = {.bytes_size = 4, .text = text, .text_capacity = sizeof text, .text_size = 4};
    static const int64_t offsets[] = {2, 1 << 20, -(1 << 20) - 4, INT64_MAX, INT64_MIN};
    for (size_t i = 0; i < sizeof offsets / sizeof *offsets; i++)
        ck_assert_int_eq(ccs_aarch64_shuffle_emit(&shuffle, offsets[i], NULL, &code),
                         CCS_ERR_OUT_OF_RANGE);
    ccs_aarch64_shuffle bad[] = {shuffle, shuffle, shuffle, shuffle, shuffle, shuffle, shuffle};
    bad[0].instruction_count = CCS_AARCH64_SHUFFLE_MAX_INSTRUCTIONS + 1;
    bad[1].instructions[1].opcode = (ccs_aarch64_shuffle_opcode)(CCS_SVE_CPY_ZERO + 1);
    bad[2].instructions[1].m = 32;
    bad[3].instructions[1].lane_size = 0;
    bad[4].instructions[1].g = 8;
    bad[5].reserved[3] = bad[6].instructions[1].reserved = 1;
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        ck_assert_int_eq(ccs_aarch64_shuffle_emit(&bad[i], 16, NULL, &code), CCS_ERR_INVALID);
    ck_assert(code.bytes_size == 4 && code.text_size == 4);
    ck_assert_str_eq(text, "nop\n");
    ck_assert_ok(ccs_aarch64_shuffle_emit(&shuffle, -(1 << 20), NULL, &code));
    ck_assert_ok(ccs_aarch64_shuffle_emit(&shuffle, (1 << 20) - 16, NULL, &code));
    ck_assert_uint_eq(code.bytes_size, 20);
    ck_assert_int_eq(ccs_aarch64_shuffle_emit(NULL, 0, NULL, &code), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_aarch64_shuffle_emit(&shuffle, 0, NULL, NULL), CCS_ERR_INVALID);
}
END_TEST

RUN_TESTS("shuffle lowering", four_lanes_reach_the_optimum_without_a_pool,
          composed_masks_are_taken_apart, the_result_is_described,
          a_permutation_in_place_needs_some_scratch, bad_requests, bad_subtargets,
          every_buffer_that_is_too_small, emitting_fails_whole)
