/* The expected masks are the lanes that the Arm architecture gives each instruction. */
#include <ccstate/aarch64_mask.h>

#include "shuffle/masks.h"
#include "support/suite.h"

#include <limits.h>
#include <string.h>

enum { U = CCS_LANE_UNDEFINED };

#define MASK(size, ...)                                                                            \
    (&(ccs_mask){.lanes = (const int[]){__VA_ARGS__},                                              \
                 .lane_count = sizeof((const int[]){__VA_ARGS__}) / sizeof(int),                   \
                 .lane_size = size})

typedef bool predicate(const ccs_mask *mask, ccs_aarch64_mask_match *match);

struct form {
    int lanes[4];
    ccs_aarch64_mask_match match;
};

static bool is_rev64(const ccs_mask *mask, ccs_aarch64_mask_match *match)
{
    return ccs_aarch64_mask_is_rev(mask, 8, match);
}

static bool is_dup32(const ccs_mask *mask, ccs_aarch64_mask_match *match)
{
    return ccs_aarch64_mask_is_dup(mask, 4, match);
}

static bool is_dup64(const ccs_mask *mask, ccs_aarch64_mask_match *match)
{
    return ccs_aarch64_mask_is_dup(mask, 8, match);
}

static bool fits(const int *lanes, const struct form *form)
{
    for (unsigned lane = 0; lane < 4; lane++)
        if (lanes[lane] != U && lanes[lane] != form->lanes[lane])
            return false;
    return true;
}

/* Of all 4s masks, the predicate must accept just those that fit a form, and name the first. */
static void expect_forms(predicate *is_form, const struct form *forms, size_t count)
{
    for (unsigned long index = 0; index < every_mask_count(4); index++) {
        int lanes[4];
        every_mask(index, 4, lanes);
        const struct form *form = forms;
        while (form < forms + count && !fits(lanes, form))
            form++;
        const ccs_aarch64_mask_match untouched = {.first = 9};
        const ccs_aarch64_mask_match *expected = form < forms + count ? &form->match : &untouched;
        ccs_aarch64_mask_match match = untouched;
        if (is_form(&(ccs_mask){.lanes = lanes, .lane_count = 4, .lane_size = 4}, &match) !=
                (expected != &untouched) ||
            memcmp(&match, expected, sizeof match) != 0)
            ck_abort_msg("wrong answer for %d,%d,%d,%d", lanes[0], lanes[1], lanes[2], lanes[3]);
    }
}

#define EXPECT_FORMS(is_form, ...)                                                                 \
    expect_forms(is_form, (const struct form[]){__VA_ARGS__},                                      \
                 sizeof((const struct form[]){__VA_ARGS__}) / sizeof(struct form))

#define WHICH(a, b, which) {.first = (a), .second = (b), .which_result = (which)}
#define FROM(a, b, lane) {.first = (a), .second = (b), .from_lane = (lane)}

START_TEST(two_input_forms)
{
    EXPECT_FORMS(ccs_aarch64_mask_is_zip, {{0, 4, 1, 5}, WHICH(0, 1, 0)},
                 {{2, 6, 3, 7}, WHICH(0, 1, 1)}, {{4, 0, 5, 1}, WHICH(1, 0, 0)},
                 {{6, 2, 7, 3}, WHICH(1, 0, 1)});
    EXPECT_FORMS(ccs_aarch64_mask_is_uzp, {{0, 2, 4, 6}, WHICH(0, 1, 0)},
                 {{1, 3, 5, 7}, WHICH(0, 1, 1)}, {{4, 6, 0, 2}, WHICH(1, 0, 0)},
                 {{5, 7, 1, 3}, WHICH(1, 0, 1)});
    EXPECT_FORMS(ccs_aarch64_mask_is_trn, {{0, 4, 2, 6}, WHICH(0, 1, 0)},
                 {{1, 5, 3, 7}, WHICH(0, 1, 1)}, {{4, 0, 6, 2}, WHICH(1, 0, 0)},
                 {{5, 1, 7, 3}, WHICH(1, 0, 1)});
    EXPECT_FORMS(ccs_aarch64_mask_is_ext, {{0, 1, 2, 3}, FROM(0, 1, 0)},
                 {{1, 2, 3, 4}, FROM(0, 1, 1)}, {{2, 3, 4, 5}, FROM(0, 1, 2)},
                 {{3, 4, 5, 6}, FROM(0, 1, 3)}, {{4, 5, 6, 7}, FROM(1, 0, 0)},
                 {{5, 6, 7, 0}, FROM(1, 0, 1)}, {{6, 7, 0, 1}, FROM(1, 0, 2)},
                 {{7, 0, 1, 2}, FROM(1, 0, 3)});
    EXPECT_FORMS(ccs_aarch64_mask_is_concat, {{0, 1, 4, 5}, FROM(0, 1, 0)},
                 {{4, 5, 0, 1}, FROM(1, 0, 0)});
}
END_TEST

START_TEST(single_input_forms)
{
    EXPECT_FORMS(ccs_aarch64_mask_is_zip_single, {{0, 0, 1, 1}, WHICH(0, 0, 0)},
                 {{2, 2, 3, 3}, WHICH(0, 0, 1)}, {{4, 4, 5, 5}, WHICH(1, 1, 0)},
                 {{6, 6, 7, 7}, WHICH(1, 1, 1)});
    EXPECT_FORMS(ccs_aarch64_mask_is_uzp_single, {{0, 2, 0, 2}, WHICH(0, 0, 0)},
                 {{1, 3, 1, 3}, WHICH(0, 0, 1)}, {{4, 6, 4, 6}, WHICH(1, 1, 0)},
                 {{5, 7, 5, 7}, WHICH(1, 1, 1)});
    EXPECT_FORMS(ccs_aarch64_mask_is_trn_single, {{0, 0, 2, 2}, WHICH(0, 0, 0)},
                 {{1, 1, 3, 3}, WHICH(0, 0, 1)}, {{4, 4, 6, 6}, WHICH(1, 1, 0)},
                 {{5, 5, 7, 7}, WHICH(1, 1, 1)});
    EXPECT_FORMS(ccs_aarch64_mask_is_ext_single, {{0, 1, 2, 3}, FROM(0, 0, 0)},
                 {{1, 2, 3, 0}, FROM(0, 0, 1)}, {{2, 3, 0, 1}, FROM(0, 0, 2)},
                 {{3, 0, 1, 2}, FROM(0, 0, 3)}, {{4, 5, 6, 7}, FROM(1, 1, 0)},
                 {{5, 6, 7, 4}, FROM(1, 1, 1)}, {{6, 7, 4, 5}, FROM(1, 1, 2)},
                 {{7, 4, 5, 6}, FROM(1, 1, 3)});
    EXPECT_FORMS(is_rev64, {{1, 0, 3, 2}, FROM(0, 0, 0)}, {{5, 4, 7, 6}, FROM(1, 0, 0)});
    EXPECT_FORMS(is_dup32, {{0, 0, 0, 0}, FROM(0, 0, 0)}, {{1, 1, 1, 1}, FROM(0, 0, 1)},
                 {{2, 2, 2, 2}, FROM(0, 0, 2)}, {{3, 3, 3, 3}, FROM(0, 0, 3)},
                 {{4, 4, 4, 4}, FROM(1, 0, 0)}, {{5, 5, 5, 5}, FROM(1, 0, 1)},
                 {{6, 6, 6, 6}, FROM(1, 0, 2)}, {{7, 7, 7, 7}, FROM(1, 0, 3)});
    EXPECT_FORMS(is_dup64, {{0, 1, 0, 1}, FROM(0, 0, 0)}, {{2, 3, 2, 3}, FROM(0, 0, 1)},
                 {{4, 5, 4, 5}, FROM(1, 0, 0)}, {{6, 7, 6, 7}, FROM(1, 0, 1)});
}
END_TEST

START_TEST(wide_masks_with_lane_0_undefined)
{
    ccs_aarch64_mask_match match;
    ck_assert(ccs_aarch64_mask_is_zip_single(MASK(2, U, 0, 1, 1, 2, 2, 3, 3), &match));
    ck_assert_uint_eq(match.which_result, 0);
    ck_assert(ccs_aarch64_mask_is_uzp_single(MASK(2, U, 3, 5, 7, 1, 3, 5, 7), &match));
    ck_assert_uint_eq(match.which_result, 1);
    ck_assert(ccs_aarch64_mask_is_trn_single(MASK(2, U, 0, 2, 2, 4, 4, 6, 6), NULL));
    ck_assert(ccs_aarch64_mask_is_ext_single(MASK(2, U, 2, 3, 4, 5, 6, 7, 0), &match));
    ck_assert_uint_eq(match.from_lane, 1);
    ck_assert(ccs_aarch64_mask_is_uzp(MASK(2, U, 10, 12, 14, 0, 2, 4, 6), &match));
    ck_assert_uint_eq(match.first, 1);
}
END_TEST

START_TEST(blocks_and_groups)
{
    const ccs_mask *pairs = MASK(1, 1, 0, 3, 2, 5, 4, 7, U), *all = MASK(1, 7, 6, 5, 4, 3, 2, 1, 0);
    for (unsigned size = 0; size <= 32; size++) {
        ck_assert_int_eq(ccs_aarch64_mask_is_rev(pairs, size, NULL), size == 2);
        ck_assert_int_eq(ccs_aarch64_mask_is_rev(all, size, NULL), size == 8);
        ck_assert_int_eq(ccs_aarch64_mask_is_rev(MASK(4, U, U), size, NULL), size == 8);
        ck_assert_int_eq(ccs_aarch64_mask_is_dup(MASK(2, U, 3, 2, 3), size, NULL), size == 4);
    }
}
END_TEST

START_TEST(insertions)
{
    ccs_aarch64_mask_match match;
    ck_assert(ccs_aarch64_mask_is_ins(MASK(4, U, 1, 7, 3), &match));
    ck_assert(match.first == 0 && match.to_lane == 2 && match.second == 1 && match.from_lane == 3);
    ck_assert(ccs_aarch64_mask_is_ins(MASK(4, 6, 5, 6, 7), &match));
    ck_assert(match.first == 1 && match.to_lane == 0 && match.second == 1 && match.from_lane == 2);
    ck_assert(ccs_aarch64_mask_is_ins(MASK(8, 0, 3), NULL));
    ck_assert(!ccs_aarch64_mask_is_ins(MASK(4, 0, 1, U, 3), &match));
    ck_assert(!ccs_aarch64_mask_is_ins(MASK(4, 0, 5, 6, 3), &match));
}
END_TEST

static void expect_refusal(const ccs_mask *mask, unsigned lane)
{
    unsigned bad_lane = UINT_MAX;
    ck_assert_int_eq(ccs_mask_check(mask, &bad_lane), CCS_ERR_BAD_MASK);
    ck_assert_uint_eq(bad_lane, lane);
    ck_assert(!ccs_aarch64_mask_is_ext(mask, NULL) && !ccs_aarch64_mask_is_ins(mask, NULL));
    ck_assert(!is_rev64(mask, NULL) && !is_dup64(mask, NULL));
}

START_TEST(bad_masks)
{
    ck_assert_ok(ccs_mask_check(MASK(4, U, 7, 0, U), NULL));
    expect_refusal(MASK(4, 0, 1, 8, 3), 2);
    ck_assert_ok(ccs_mask_check(MASK(4, CCS_LANE_ZERO, 1, 2, 3), NULL));
    ck_assert(!ccs_aarch64_mask_is_ins(MASK(4, CCS_LANE_ZERO, 1, 2, 3), NULL));
    ck_assert(!ccs_aarch64_mask_is_zip(MASK(4, 0, CCS_LANE_ZERO, 1, 5), NULL));
    expect_refusal(MASK(4, -3, 1, 2, 3), 0);
    expect_refusal(MASK(4, 0, INT_MIN, 2, 3), 1);
    expect_refusal(MASK(4, 0, 1, 2, INT_MAX), 3);
    expect_refusal(MASK(4, 0, 1, 2), 3);
    expect_refusal(MASK(0, 0, 1), 2);
    expect_refusal(MASK(3, 0, 1), 2);
    expect_refusal(MASK(16, 0, 1), 2);
    expect_refusal(&(ccs_mask){.lanes = (const int[]){0}, .lane_count = 0, .lane_size = 1}, 0);
    expect_refusal(&(ccs_mask){.lanes = (const int[]){0}, .lane_count = 1u << 31, .lane_size = 2},
                   1u << 31);
    ck_assert_int_eq(ccs_mask_check(NULL, NULL), CCS_ERR_INVALID);
    ck_assert_int_eq(
        ccs_mask_check(&(ccs_mask){.lanes = NULL, .lane_count = 4, .lane_size = 4}, NULL),
        CCS_ERR_INVALID);
    ck_assert(!ccs_aarch64_mask_is_zip(NULL, NULL) && !is_rev64(NULL, NULL));
    ck_assert(!ccs_aarch64_mask_is_zip(MASK(8, 0), NULL));
}
END_TEST

RUN_TESTS("shuffle masks", two_input_forms, single_input_forms, wide_masks_with_lane_0_undefined,
          blocks_and_groups, insertions, bad_masks)
