/* Times the constant search on the values of standard input, and relaxation on large functions. */
#include "arm_passes/chains.h"
#include "arm_passes/cores.h"
#include "support/random.h"

#include <ccstate/arm_constant.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MAX_VALUES = 10000, REPEATS = 20, MAX_BLOCKS = 1000000 };

static double microseconds_since(clock_t start)
{
    return (double)(clock() - start) * 1e6 / CLOCKS_PER_SEC;
}

static void require(ccs_status status)
{
    if (status != CCS_OK) {
        fprintf(stderr, "%s\n", ccs_status_message(status));
        exit(EXIT_FAILURE);
    }
}

static void time_constants(enum core_id id, uint32_t flags, const uint32_t *values, size_t count)
{
    const ccs_arm_constant_options options = {.flags = CCS_ARM_CONSTANT_FOR_SIZE | flags};
    const clock_t start = clock();
    for (size_t i = 0; i < REPEATS * count; i++) {
        ccs_arm_cost cost;
        require(ccs_arm_constant_cost(core(id), &options, values[i % count], &cost));
    }
    printf(" %.2f |", microseconds_since(start) / (double)(REPEATS * count));
}

static void make_ordinary(ccs_arm_block *blocks, size_t count)
{
    uint64_t seed = 1;
    for (size_t i = 0; i < count; i++) {
        const unsigned spread = 2U << random_below(&seed, 10);
        const size_t other = i + random_below(&seed, 2 * spread) - spread;
        blocks[i] = (ccs_arm_block){.body_size = 2 * random_below(&seed, 16)};
        blocks[i].branch.kind = i % 4 ? CCS_ARM_BRANCH_CONDITIONAL : CCS_ARM_BRANCH_JUMP;
        blocks[i].branch.taken.block = other < count ? other : i;
    }
}

static void time_relaxation(ccs_arm_block *blocks, size_t count)
{
    const size_t repeats = MAX_BLOCKS / count;
    const clock_t start = clock();
    for (size_t i = 0, size; i < repeats; i++)
        require(ccs_arm_relax_branches(core(V7M), NULL, blocks, count, &size));
    printf(" %.2f |", microseconds_since(start) / (double)(repeats * count));
}

int main(void)
{
    static uint32_t values[MAX_VALUES];
    size_t count = 0;
    for (char line[256]; count < MAX_VALUES && fgets(line, sizeof line, stdin);)
        if (line[0] != '#')
            values[count++] = (uint32_t)strtoul(line, NULL, 0);

    static const enum core_id ids[] = {ARM_V5, ARM_V7, V6M, V7M};
    puts("Microseconds a constant\n\n| core | with a pool | execute-only |\n| --- | --- | --- |");
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        printf("| %s |", cores[ids[i]].march);
        time_constants(ids[i], 0, values, count);
        time_constants(ids[i], CCS_ARM_CONSTANT_EXECUTE_ONLY, values, count);
        putchar('\n');
    }

    static ccs_arm_block blocks[MAX_BLOCKS];
    puts("\nMicroseconds a branch\n\n| branches | random | one chain |\n| --- | --- | --- |");
    for (size_t branches = 100; branches <= MAX_BLOCKS; branches *= 100) {
        printf("| %zu |", branches);
        make_ordinary(blocks, branches);
        time_relaxation(blocks, branches);
        make_chain(blocks, branches, true);
        time_relaxation(blocks, branches);
        putchar('\n');
    }
    return EXIT_SUCCESS;
}
