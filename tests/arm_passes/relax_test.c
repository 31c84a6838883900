/* Relaxation of whole functions. machine.sh runs some. */
#include "chains.h"
#include "ranges.h"
#include "support/ledger.h"
#include "support/random.h"
#include "support/suite.h"

#include <string.h>

enum { COUNT = 400 };

static ccs_status relax(enum core_id id, ccs_arm_block *blocks, size_t count, struct ledger *ledger,
                        size_t *size)
{
    const ccs_status status =
        ccs_arm_relax_branches(core(id), ALLOCATOR_OF(ledger), blocks, count, size);
    ck_assert_uint_eq(ledger->bytes, 0);
    return status;
}

static size_t lay_out(ccs_arm_block *blocks)
{
    uint32_t offset = 0;
    for (size_t i = 0; i < COUNT; i++) {
        while (blocks[i].align && offset % blocks[i].align)
            offset++;
        blocks[i].offset = offset;
        offset += blocks[i].body_size + blocks[i].branch.size;
    }
    return offset;
}

static bool reaches(enum core_id id, const ccs_arm_block *blocks, size_t i)
{
    const ccs_arm_branch *branch = &blocks[i].branch;
    const int64_t start = (int64_t)blocks[i].offset + blocks[i].body_size;
    return !branch->kind || branch_reaches(core(id), branch, branch->size,
                                           blocks[branch->taken.block].offset - start,
                                           blocks[branch->otherwise.block].offset - start);
}

/* The plain, quadratic way to the least fixed point. */
static size_t relax_slowly(enum core_id id, ccs_arm_block *blocks)
{
    for (size_t i = 0; i < COUNT; i++)
        blocks[i].branch.size = 0;
    for (bool grew = true; grew;) {
        lay_out(blocks);
        bool short_of[COUNT];
        for (size_t i = 0; i < COUNT; i++)
            short_of[i] = !reaches(id, blocks, i);
        grew = false;
        for (size_t i = 0; i < COUNT; i++) {
            blocks[i].branch.size += short_of[i] ? 2 : 0;
            grew |= short_of[i];
        }
    }
    return lay_out(blocks);
}

/* Checks that the layout is consistent and that every branch reaches. */
static void check_layout(enum core_id id, const ccs_arm_block *blocks, size_t size)
{
    static ccs_arm_block again[COUNT];
    memcpy(again, blocks, sizeof again);
    ck_assert_uint_eq(lay_out(again), size);
    for (size_t i = 0; i < COUNT; i++) {
        ccs_code code = {.bytes_size = blocks[i].offset + blocks[i].body_size};
        if (again[i].offset != blocks[i].offset || !reaches(id, blocks, i) ||
            ccs_arm_insert_branch(core(id), &again[i].branch, &code) != CCS_OK ||
            again[i].branch.size != blocks[i].branch.size)
            ck_abort_msg("block %zu on %s", i, cores[id].march);
    }
}

static void check_least(enum core_id id, ccs_arm_block *blocks, struct ledger *ledger)
{
    size_t size;
    ck_assert_ok(relax(id, blocks, COUNT, ledger, &size));
    check_layout(id, blocks, size);
    ck_assert_uint_eq(size, relax_slowly(id, blocks));
}

static size_t near(uint64_t *seed, size_t block, unsigned spread)
{
    const size_t other = block + random_below(seed, 2 * spread) - spread;
    return other < COUNT ? other : block;
}

static ccs_arm_branch random_branch(enum core_id id, uint64_t *seed, size_t block)
{
    ccs_arm_branch branch = {.flags = CCS_ARM_BRANCH_LR_SAVED};
    branch.kind = (ccs_arm_branch_kind)random_below(seed, CCS_ARM_BRANCH_OTHER);
    branch.condition = nth_condition(core(id), random_below(seed, 20));
    branch.taken.block = near(seed, block, 2U << random_below(seed, 8));
    branch.otherwise.block = near(seed, block, 2U << random_below(seed, 8));
    return branch;
}

static void make_random(enum core_id id, uint64_t *seed, ccs_arm_block *blocks)
{
    const unsigned most = 4U << 2 * random_below(seed, 6);
    for (size_t i = 0; i < COUNT; i++) {
        blocks[i] = (ccs_arm_block){.body_size = least_size(core(id)) * random_below(seed, most)};
        blocks[i].branch = random_branch(id, seed, i);
    }
}

START_TEST(random_functions_reach_the_least_fixed_point)
{
    static ccs_arm_block blocks[COUNT];
    uint64_t seed = 1;
    for (unsigned round = 0; round < 20 * CORE_COUNT; round++) {
        const enum core_id id = (enum core_id)(round % CORE_COUNT);
        make_random(id, &seed, blocks);
        check_least(id, blocks, &(struct ledger){0});
    }
}
END_TEST

/* Splits a chain's blocks in two, and gives the new ones random branches that the chain pushes. */
static void make_tangled_chain(enum core_id id, uint64_t *seed, bool forward, ccs_arm_block *blocks)
{
    static ccs_arm_block chain[COUNT / 2];
    make_chain(chain, COUNT / 2, forward);
    for (size_t i = 0; i < COUNT; i += 2) {
        blocks[i + 1] = chain[i / 2];
        blocks[i + 1].branch.taken.block *= 2;
        blocks[i] = (ccs_arm_block){.branch = random_branch(id, seed, i)};
    }
    /* Take their size in the finished layout out of the bodies, so that the chain still runs. */
    relax_slowly(id, blocks);
    for (size_t i = 0; i < COUNT; i += 2)
        blocks[i + 1].body_size -= blocks[i].branch.size - (random_below(seed, 64) ? 0 : 2);
}

START_TEST(chains_reach_the_least_fixed_point)
{
    static const enum core_id ids[] = {V6M, V7M, V8M_BASE};
    static ccs_arm_block blocks[COUNT];
    uint64_t seed = 2;
    unsigned followed = 0;
    for (unsigned round = 0; round < 60; round++) {
        struct ledger ledger = {0};
        make_tangled_chain(ids[round % 3], &seed, round % 2, blocks);
        check_least(ids[round % 3], blocks, &ledger);
        followed += ledger.calls > 0;
        ck_assert_uint_le(ledger.calls, 2); /* once is enough without padding */
    }
    ck_assert_uint_ge(followed, 30);
}
END_TEST

START_TEST(a_long_chain_is_followed_at_once)
{
    enum { LONG = 50000 };
    static ccs_arm_block blocks[LONG];
    for (unsigned forward = 0; forward < 2; forward++) {
        make_chain(blocks, LONG, forward);
        struct ledger ledger = {0};
        size_t size, wide = 0;
        ck_assert_ok(relax(V7M, blocks, LONG, &ledger, &size));
        for (size_t i = 0; i < LONG; i++)
            wide += blocks[i].branch.size == 4;
        ck_assert_uint_eq(wide, LONG - 2);
        ck_assert_uint_eq(ledger.calls, 2);
    }
}
END_TEST

START_TEST(aligned_blocks_settle)
{
    static ccs_arm_block blocks[COUNT];
    uint64_t seed = 3;
    for (unsigned round = 0; round < 100; round++) {
        if (round % 4)
            make_random(V7M, &seed, blocks);
        else
            make_tangled_chain(V7M, &seed, round % 8, blocks);
        for (size_t i = 0; i < COUNT; i++)
            blocks[i].align = random_below(&seed, 16) ? 0 : 1U << random_below(&seed, 7);
        size_t size;
        ck_assert_ok(relax(V7M, blocks, COUNT, &(struct ledger){0}, &size));
        check_layout(V7M, blocks, size);
    }
}
END_TEST

/* Each branch has 2 bytes of slack, so it is the padding after a wider branch that pushes it. */
START_TEST(a_chain_through_padding_takes_few_passes)
{
    static ccs_arm_block blocks[COUNT];
    make_chain(blocks, COUNT, false);
    for (size_t i = 0; i < COUNT; i++) {
        blocks[i].align = 4;
        blocks[i].body_size = i % 2 ? 126 : 122;
    }
    blocks[1].body_size += 4;
    struct ledger ledger = {0};
    size_t size;
    ck_assert_ok(relax(V7M, blocks, COUNT, &ledger, &size));
    check_layout(V7M, blocks, size);
    ck_assert_uint_eq(size, relax_slowly(V7M, blocks));
    ck_assert(ledger.calls > 2 && ledger.calls <= 20);
}
END_TEST

START_TEST(each_failed_allocation_is_reported)
{
    static ccs_arm_block blocks[COUNT];
    for (size_t failing = 1; failing <= 3; failing++) {
        make_chain(blocks, COUNT, true);
        size_t size;
        ck_assert_int_eq(
            relax(V7M, blocks, COUNT, &(struct ledger){.failing_call = failing}, &size),
            failing < 3 ? CCS_ERR_NO_MEMORY : CCS_OK);
    }
}
END_TEST

START_TEST(impossible_functions_are_refused)
{
    static const struct {
        enum core_id core;
        uint32_t body_size, align;
        uint32_t destination;
        ccs_status status;
    } rows[] = {
        {V6M, 2044, 0, 0, CCS_OK},
        {V6M, 2046, 0, 0, CCS_ERR_NO_REGISTER},
        {V7M, 16 << 20, 0, 0, CCS_ERR_OUT_OF_RANGE},
        {V7M, UINT32_MAX - 1, 0, 0, CCS_ERR_TOO_LARGE},
        {V7M, 3, 0, 0, CCS_ERR_INVALID},
        {ARM_V7, 2, 0, 0, CCS_ERR_INVALID},
        {V7M, 2, 6, 0, CCS_ERR_INVALID},
        {V7M, 2, 0, 1, CCS_ERR_INVALID},
    };
    size_t size;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        ccs_arm_block block = {
            .body_size = rows[i].body_size,
            .align = rows[i].align,
            .branch = {.kind = CCS_ARM_BRANCH_JUMP, .taken.block = rows[i].destination}};
        ck_assert_int_eq(ccs_arm_relax_branches(core(rows[i].core), NULL, &block, 1, &size),
                         rows[i].status);
    }
    ck_assert_int_eq(ccs_arm_relax_branches(core(V7M), NULL, NULL, 1, &size), CCS_ERR_INVALID);
    ck_assert_ok(ccs_arm_relax_branches(core(V7M), NULL, NULL, 0, &size));
    ck_assert_uint_eq(size, 0);
}
END_TEST

RUN_TESTS("arm relaxation", random_functions_reach_the_least_fixed_point,
          chains_reach_the_least_fixed_point, a_long_chain_is_followed_at_once,
          aligned_blocks_settle, a_chain_through_padding_takes_few_passes,
          each_failed_allocation_is_reported, impossible_functions_are_refused)
