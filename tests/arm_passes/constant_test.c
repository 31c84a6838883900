/* The costs of constants. machine.sh runs the sequences. */
#include "room.h"
#include "values.h"

#include <ccstate/arm_constant.h>

enum {
    SIZE = CCS_ARM_CONSTANT_FOR_SIZE,
    LIVE = CCS_ARM_CONSTANT_FLAGS_LIVE,
    NO_POOL = CCS_ARM_CONSTANT_EXECUTE_ONLY
};

static ccs_arm_cost cost_of(enum core_id id, uint32_t flags, uint32_t value)
{
    ccs_arm_cost cost;
    if (ccs_arm_constant_cost(core(id), &(ccs_arm_constant_options){.flags = flags}, value, &cost))
        ck_abort_msg("no cost for %#x on %s", value, cores[id].march);
    return cost;
}

START_TEST(each_kind_of_value_has_its_cost)
{
    static const struct {
        enum core_id core;
        uint32_t flags, value, speed, size;
    } rows[] = {
        {V6M, 0, 255, 1, 2},                     /* movs */
        {V6M, 0, 510, 2, 4},                     /* movs, adds */
        {V6M, 0, ~255U, 2, 4},                   /* movs, mvns */
        {V6M, 0, 0x3fc000, 2, 4},                /* movs, lsls */
        {V6M, 0, 0xffff8000, 2, 4},              /* movs, revsh */
        {THUMB_V5, 0, 0xffff8000, 3, 6},         /* no revsh */
        {V6M, 0, 0x9e3779b9, 3, 6},              /* a literal */
        {V6M, LIVE, 1, 3, 6},                    /* movs would set the flags */
        {V7M, 0, 0xffff, 1, 4},                  /* movw */
        {V7M, 0, 0xab00ab00, 1, 4},              /* mov.w */
        {V7M, 0, 0xff54ff54, 1, 4},              /* mvn */
        {V7M, LIVE, 1, 1, 4},                    /* mov.w */
        {V7M, 0, 0x12340056, 2, 6},              /* movs, movt */
        {V7M, LIVE, 0x12340056, 2, 8},           /* movw, movt */
        {V7M, LIVE, 0x12340000, 2, 6},           /* movw, rev */
        {V7M, LIVE, 0xffff8123, 2, 6},           /* movw, revsh */
        {V7M, 0, 0x9e3779b9, 2, 8},              /* movw, movt */
        {V7M, SIZE, 0x9e3779b9, 3, 6},           /* a literal */
        {V7M, SIZE | NO_POOL, 0x9e3779b9, 2, 8}, /* movw, movt */
        {V8M_BASE, 0, 0x1234, 1, 4},             /* movw */
        {V8M_BASE, 0, 0x00ff0000, 2, 4},         /* no mov.w */
        {ARM_V5, 0, 0xf000000f, 1, 4},           /* mov */
        {ARM_V5, 0, 0xffff00ff, 1, 4},           /* mvn */
        {ARM_V5, 0, 0x1234, 2, 8},               /* no movw */
        {ARM_V5, 0, 0x9e3779b9, 3, 8},           /* a literal */
        {ARM_V5, NO_POOL, 0xba11ba11, 3, 12},    /* one half, then a copy of it */
        {ARM_V7, 0, 0x1234, 1, 4},               /* movw */
        {ARM_V7, SIZE, 0x9e3779b9, 2, 8},        /* movw, movt */
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const ccs_arm_cost cost = cost_of(rows[i].core, rows[i].flags, rows[i].value);
        ck_assert_msg(cost.speed == rows[i].speed && cost.size == rows[i].size,
                      "row %zu: speed %u, size %u", i, cost.speed, cost.size);
    }
}
END_TEST

/* Carries out a random 16-bit instruction of v6-M. */
static uint32_t narrow_step(uint64_t *seed, uint32_t x)
{
    const uint32_t byte = random_below(seed, 256), count = 1 + random_below(seed, 31);
    const uint32_t swapped = (x & 0x00ff00ff) << 8 | (x >> 8 & 0x00ff00ff);
    const uint32_t sign = 0x80000000U >> count;
    const uint32_t results[] = {x + byte,
                                x - byte,
                                x << count,
                                x >> count,
                                (x >> count ^ sign) - sign,
                                ~x,
                                -x,
                                swapped,
                                rotated(swapped, 16),
                                ((swapped & 0xffff) ^ 0x8000) - 0x8000,
                                ((x & 0xffff) ^ 0x8000) - 0x8000,
                                ((x & 0xff) ^ 0x80) - 0x80,
                                x & 0xffff,
                                x & 0xff};
    return results[random_below(seed, COUNT_OF(results))];
}

static uint32_t arm_immediate(uint64_t *seed)
{
    const uint32_t byte = random_below(seed, 256);
    return rotated(byte, 2 * random_below(seed, 16));
}

static uint32_t arm_step(uint64_t *seed, uint32_t x)
{
    const uint32_t y = arm_immediate(seed), count = 1 + random_below(seed, 31);
    const uint32_t results[] = {x + y,
                                x - y,
                                y - x,
                                x | y,
                                x ^ y,
                                x & y,
                                x & ~y,
                                x << count,
                                x >> count,
                                rotated(x, count),
                                x + (x << count),
                                x - (x << count),
                                x ^ x << count,
                                x ^ x >> count};
    return results[random_below(seed, COUNT_OF(results))];
}

static uint32_t thumb_wide_move(uint64_t *seed)
{
    const uint32_t byte = random_below(seed, 256), invert = random_below(seed, 2) ? 0 : UINT32_MAX;
    const uint32_t shifted = byte << random_below(seed, 25);
    const uint32_t results[] = {random_below(seed, 0x10000), invert ^ shifted,
                                invert ^ byte * 0x00010001, invert ^ byte * 0x01000100,
                                invert ^ byte * 0x01010101};
    return results[random_below(seed, COUNT_OF(results))];
}

static void check_within(enum core_id id, uint32_t value, uint32_t size)
{
    if (cost_of(id, SIZE | NO_POOL, value).size > size)
        ck_abort_msg("%#x can be built in %u bytes on %s", value, size, cores[id].march);
}

START_TEST(no_short_random_program_beats_the_search)
{
    uint64_t seed = 1;
    for (unsigned i = 0; i < 100000; i++) {
        const uint32_t two = narrow_step(&seed, random_below(&seed, 256));
        check_within(V6M, two, 4);
        check_within(V6M, narrow_step(&seed, two), 6);
        check_within(V7M, narrow_step(&seed, thumb_wide_move(&seed)), 6);
        check_within(ARM_V5, arm_step(&seed, arm_immediate(&seed) ^ (i % 2 ? 0 : UINT32_MAX)), 8);
    }
}
END_TEST

START_TEST(each_goal_wins_by_its_own_measure)
{
    uint64_t seed = 2;
    for (unsigned i = 0; i < 5000; i++) {
        const enum core_id id = (enum core_id)(i % CORE_COUNT);
        const uint32_t value = random_value(&seed);
        const ccs_arm_cost fast = cost_of(id, 0, value), small = cost_of(id, SIZE, value);
        const ccs_arm_cost pure = cost_of(id, SIZE | NO_POOL, value);
        ck_assert(fast.speed <= small.speed && small.size <= fast.size && fast.speed <= 3);
        ck_assert(pure.pool_size == 0 && pure.size >= small.size && pure.size <= 16);
        ck_assert(small.pool_size == 0 || pure.size > small.size);
        ck_assert(cost_of(id, SIZE | LIVE, value).size >= small.size);

        ccs_arm_cost emitted;
        ccs_code code = {0};
        ck_assert_ok(ccs_arm_emit_constant(core(id), NULL, value, &emitted, &code));
        ck_assert(emitted.speed == fast.speed && code.bytes_size + emitted.pool_size == fast.size);
    }
}
END_TEST

static int order_of(uint32_t flags, uint32_t first, uint32_t second)
{
    int order;
    ck_assert_ok(ccs_arm_compare_constants(core(V7M), &(ccs_arm_constant_options){.flags = flags},
                                           first, second, &order));
    return order;
}

START_TEST(comparison_breaks_ties_by_the_other_measure)
{
    ck_assert_int_eq(order_of(0, 1, 0x1234), -1);                /* as fast, but smaller */
    ck_assert_int_eq(order_of(SIZE, 0x9e3779b9, 0x12340056), 1); /* as small, but slower */
    ck_assert_int_eq(order_of(0, 0x9e3779b9, 0x1234), 1);
    ck_assert_int_eq(order_of(SIZE, 1, 2), 0);
    ck_assert_int_eq(order_of(LIVE, 1, 0x1234), 0);
}
END_TEST

START_TEST(thumb1_takes_scratch_registers_only_when_it_must)
{
    static const struct {
        enum core_id core;
        uint32_t flags, destination, scratch;
        ccs_status status;
        const char *text;
    } rows[] = {
        {V6M, 0, 8, 0, CCS_ERR_NO_REGISTER, ""},
        {V6M, 0, 8, 1 << 12, CCS_ERR_NO_REGISTER, ""},
        {V6M, 0, 8, 1 << 3, CCS_OK, "movs r3, #5\nmov r8, r3\n"},
        {V6M, 0, 4, 1 << 3, CCS_OK, "movs r4, #5\n"},
        {V6M, LIVE | NO_POOL, 0, 1 << 0, CCS_ERR_NO_REGISTER, ""},
        {V6M, LIVE | NO_POOL, 0, 1 << 12, CCS_OK,
         "mrs r12, apsr\nmovs r0, #5\nmsr apsr_nzcvq, r12\n"},
        {V6M, LIVE | NO_POOL, 9, 1 << 1, CCS_OK,
         "mrs r9, apsr\nmovs r1, #5\nmsr apsr_nzcvq, r9\nmov r9, r1\n"},
        {THUMB_V5, LIVE | NO_POOL, 0, 0xfe, CCS_ERR_NO_INSTRUCTION, ""},
        {V8M_BASE, LIVE | NO_POOL, 8, 0, CCS_OK, "movw r8, #5\n"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const ccs_arm_constant_options options = {
            .flags = rows[i].flags, .destination = rows[i].destination, .scratch = rows[i].scratch};
        struct snippet snippet;
        ccs_arm_cost cost;
        ck_assert_int_eq(
            ccs_arm_emit_constant(core(rows[i].core), &options, 5, &cost, empty(&snippet)),
            rows[i].status);
        ck_assert_str_eq(snippet.text, rows[i].text);
        ck_assert(rows[i].status != CCS_OK || cost.size == snippet.code.bytes_size);
    }
}
END_TEST

START_TEST(a_literal_must_be_within_reach)
{
    static const struct {
        enum core_id core;
        int32_t offset;
        ccs_status status;
    } rows[] = {
        {V6M, 2, CCS_OK},
        {V6M, 1024, CCS_OK},
        {V6M, 1026, CCS_ERR_OUT_OF_RANGE},
        {V6M, -4, CCS_ERR_OUT_OF_RANGE},
        {V6M, -2, CCS_ERR_INVALID},
        {V6M, 7, CCS_ERR_INVALID},
        {ARM_V5, 4100, CCS_OK},
        {ARM_V5, 4104, CCS_ERR_OUT_OF_RANGE},
        {ARM_V5, -4088, CCS_ERR_OUT_OF_RANGE},
        {ARM_V5, INT32_MIN, CCS_ERR_OUT_OF_RANGE},
        {ARM_V5, 10, CCS_ERR_INVALID},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const ccs_arm_constant_options options = {.pool_offset = rows[i].offset};
        ccs_arm_cost cost;
        ccs_code code = {0};
        ck_assert_int_eq(
            ccs_arm_emit_constant(core(rows[i].core), &options, 0x9e3779b9, &cost, &code),
            rows[i].status);
        ck_assert_int_eq(code.bytes_size > 0, rows[i].status == CCS_OK);
    }
}
END_TEST

START_TEST(bad_arguments_are_refused)
{
    static const ccs_arm_constant_options bad[] = {
        {.flags = 8},         {.destination = 13},       {.destination = 15}, {.destination = 99},
        {.scratch = 1 << 13}, {.pool_label = "a\nbkpt"}, {.pool_label = ""},  {.pool_label = "1x"},
    };
    ccs_arm_cost cost;
    ccs_code code = {0};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        ck_assert_int_eq(ccs_arm_emit_constant(core(V7M), &bad[i], 1, &cost, &code),
                         CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_arm_emit_constant(core(V7M), NULL, 1, NULL, &code), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_arm_emit_constant(core(V7M), NULL, 1, &cost, NULL), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_arm_constant_cost(NULL, NULL, 1, &cost), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_arm_constant_cost(core(V7M), NULL, 1, NULL), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_arm_compare_constants(core(V7M), NULL, 1, 2, NULL), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_arm_emit_literal(core(V7M), 1, NULL), CCS_ERR_INVALID);
    ck_assert_uint_eq(code.bytes_size, 0);
}
END_TEST

static ccs_status longest_sequence(ccs_code *code)
{
    const ccs_arm_constant_options options = {
        .flags = LIVE | NO_POOL, .destination = 8, .scratch = 1};
    return ccs_arm_emit_constant(core(V6M), &options, 0x9e3779b9, NULL, code);
}

static ccs_status literal(ccs_code *code)
{
    return ccs_arm_emit_literal(core(V6M), 0x9e3779b9, code);
}

START_TEST(small_buffers_are_reported)
{
    check_every_capacity(longest_sequence);
    check_every_capacity(literal);
}
END_TEST

RUN_TESTS("arm constants", each_kind_of_value_has_its_cost,
          no_short_random_program_beats_the_search, each_goal_wins_by_its_own_measure,
          comparison_breaks_ties_by_the_other_measure,
          thumb1_takes_scratch_registers_only_when_it_must, a_literal_must_be_within_reach,
          bad_arguments_are_refused, small_buffers_are_reported)
