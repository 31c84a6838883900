/* Parallel moves, run on a model of each machine's registers that owes nothing to the library. */
#include <ccstate/moves.h>

#include "support/random.h"
#include "support/shorthands.h"

#include <string.h>

enum { GENERAL_BASE = 0, FLOAT_BASE = 256, PREDICATE_BASE = 768, STACK_BASE = 1024, CELLS = 1280 };
enum { MAX_MOVES = 24, MAX_STEPS = 1024 };

/* AArch64, n64 and RISC-V; ARM; o32 with 32-bit registers; x86-64's xmm within ymm within zmm. */
enum bank { SEPARATE, OVERLAID, PAIRED, NESTED };

struct model {
    const char *triple, *flag;
    enum bank bank;
    uint32_t word;
    bool big_endian;
};

static const struct model arm = {"arm-linux-gnueabihf", NULL, OVERLAID, 4, false};
static const struct model armeb = {"armeb-linux-gnueabihf", NULL, OVERLAID, 4, true};
static const struct model aarch64 = {"aarch64-linux-gnu", NULL, SEPARATE, 8, false};
static const struct model n64 = {"mips64-linux-gnuabi64", NULL, SEPARATE, 8, true};
static const struct model o32 = {"mips-linux-gnu", "-mfp32", PAIRED, 4, true};
static const struct model riscv64 = {"riscv64-linux-gnu", NULL, SEPARATE, 8, false};
static const struct model x86_64 = {"x86_64-linux-gnu", "-mavx512f", NESTED, 8, false};

/* Each cell is one byte of the machine, and holds the number of the cell that it came from. */
struct machine {
    int cells[CELLS];
};

enum { UNDEFINED = -1 };

static int first_cell(const struct model *model, ccs_reg reg)
{
    if (model->bank == NESTED && reg.reg_class != CCS_REG_GENERAL)
        return FLOAT_BASE + 64 * reg.number;
    switch (reg.reg_class) {
    case CCS_REG_GENERAL:
        return GENERAL_BASE + 8 * reg.number;
    case CCS_REG_FLOAT:
        return FLOAT_BASE + (model->bank == SEPARATE ? 16 : 4) * reg.number;
    case CCS_REG_DOUBLE:
        return FLOAT_BASE + 8 * reg.number;
    case CCS_REG_PREDICATE:
        return PREDICATE_BASE + 2 * reg.number;
    default:
        return FLOAT_BASE + 16 * reg.number;
    }
}

/* The cell for byte `index` of the value's memory image. A register's low byte is its first. */
static int cell_of(const struct model *model, ccs_place place, uint32_t size, uint32_t index)
{
    if (!place.reg.reg_class)
        return STACK_BASE + 128 + place.offset + (int)index;
    const uint32_t number_size = model->bank == OVERLAID && size == 16 ? 8 : size;
    const uint32_t within = index % number_size;
    if (model->big_endian)
        index += number_size - 1 - 2 * within;
    return first_cell(model, place.reg) + place.offset + (int)index;
}

static uint32_t cells_written(const struct model *model, ccs_place place, uint32_t size)
{
    if (place.offset)
        return size;
    if (place.reg.reg_class == CCS_REG_GENERAL)
        return model->word;
    if (place.reg.reg_class && model->bank == NESTED)
        return 64;
    if (place.reg.reg_class != CCS_REG_FLOAT)
        return size;
    return model->bank == SEPARATE ? 16 : size > 4 ? size : 4;
}

static void fill(const struct model *model, ccs_place place, uint32_t size, int value,
                 struct machine *machine)
{
    const int first = place.reg.reg_class ? first_cell(model, place.reg) + place.offset
                                          : cell_of(model, place, 0, 0);
    for (uint32_t i = 0; i < cells_written(model, place, size); i++)
        machine->cells[first + (int)i] = value;
}

static void apply(const struct model *model, const ccs_move *move, const struct machine *before,
                  struct machine *after)
{
    fill(model, move->to, move->size, UNDEFINED, after);
    for (uint32_t i = 0; i < move->size; i++)
        after->cells[cell_of(model, move->to, move->size, i)] =
            before->cells[cell_of(model, move->from, move->size, i)];
}

static uint32_t size_of(const struct model *model, ccs_reg reg)
{
    if (model->bank == NESTED && reg.reg_class != CCS_REG_GENERAL)
        return reg.reg_class == CCS_REG_FLOAT ? 16 : reg.reg_class == CCS_REG_VECTOR ? 32 : 64;
    const uint32_t float_size = model->bank == OVERLAID ? 4 : model == &aarch64 ? 16 : 8;
    const uint32_t sizes[] = {0, model->word, float_size, 8, 16, 16, 2};
    return sizes[reg.reg_class];
}

/* Every destination gets its source, and nothing else changes but the scratch registers. */
static bool steps_are_right(const struct model *model, const ccs_move *moves, size_t count,
                            const ccs_reg *scratch, size_t scratch_count, const ccs_move *steps,
                            size_t step_count)
{
    struct machine start;
    for (int i = 0; i < CELLS; i++)
        start.cells[i] = i;
    struct machine wanted = start, got = start;
    for (size_t i = 0; i < scratch_count; i++)
        fill(model, (ccs_place){.reg = scratch[i]}, size_of(model, scratch[i]), UNDEFINED, &wanted);
    for (int inserts = 0; inserts <= 1; inserts++)
        for (size_t i = 0; i < count; i++)
            if ((moves[i].to.reg.reg_class && moves[i].to.offset) == inserts)
                apply(model, &moves[i], &start, &wanted);
    for (size_t i = 0; i < step_count; i++) {
        const struct machine before = got;
        if (steps[i].reserved || steps[i].tag >= count)
            return false;
        apply(model, &steps[i], &before, &got);
    }
    for (int i = 0; i < CELLS; i++)
        if (wanted.cells[i] != UNDEFINED && got.cells[i] != wanted.cells[i])
            return false;
    return true;
}

/* Orders the moves and runs the steps. Gives their number, or the status negated. */
static int run(const struct model *model, const ccs_target *target, const ccs_move *moves,
               size_t count, const ccs_reg *scratch, size_t scratch_count)
{
    ccs_move steps[MAX_STEPS];
    size_t step_count;
    const ccs_status status = ccs_order_moves(target, moves, count, scratch, scratch_count, steps,
                                              MAX_STEPS, &step_count);
    if (status != CCS_OK)
        return -(int)status;
    if (!steps_are_right(model, moves, count, scratch, scratch_count, steps, step_count))
        ck_abort_msg("%s: the steps do not do what the moves ask", model->triple);
    return (int)step_count;
}

static int run_once(const struct model *model, const ccs_move *moves, size_t count, ccs_reg scratch)
{
    ccs_target *target = make_target(model->triple, model->flag);
    const int result = run(model, target, moves, count, &scratch, scratch.reg_class != 0);
    ccs_target_free(target);
    return result;
}

#define AT(where) {.offset = (where)}
#define IN(which) {.reg = (which)}
#define INSIDE(which, byte) {.reg = (which), .offset = (byte)}
/* NOLINTNEXTLINE(bugprone-macro-parentheses): the places are lists in braces. */
#define MOVE(destination, source, bytes) {.to = destination, .from = source, .size = (bytes)}
#define RUN(model, moves, scratch) run_once(&(model), moves, COUNT(moves), scratch)
#define NONE ((ccs_reg){0})

START_TEST(a_chain_needs_no_scratch_and_a_value_in_place_no_step)
{
    const ccs_move chain[] = {MOVE(IN(GENERAL(1)), IN(GENERAL(0)), 8),
                              MOVE(IN(GENERAL(2)), IN(GENERAL(1)), 8),
                              MOVE(AT(0), IN(GENERAL(2)), 8),
                              MOVE(IN(GENERAL(5)), IN(GENERAL(5)), 8), MOVE(AT(8), AT(8), 40)};
    ck_assert_int_eq(RUN(aarch64, chain, NONE), 3);
    ck_assert_int_eq(run_once(&aarch64, NULL, 0, NONE), 0);
}
END_TEST

START_TEST(each_cycle_costs_one_step_more)
{
    const ccs_move cycles[] = {MOVE(IN(GENERAL(0)), IN(GENERAL(1)), 4),
                               MOVE(IN(GENERAL(1)), IN(GENERAL(0)), 4),
                               MOVE(IN(GENERAL(2)), AT(0), 4), MOVE(AT(0), IN(FLOAT(3)), 4),
                               MOVE(IN(FLOAT(3)), IN(GENERAL(2)), 4)};
    ck_assert_int_eq(RUN(arm, cycles, GENERAL(12)), 7);
    ck_assert_int_eq(RUN(arm, cycles, NONE), -CCS_ERR_NO_REGISTER);
    ck_assert_int_eq(RUN(arm, cycles, GENERAL(2)), -CCS_ERR_NO_REGISTER);
}
END_TEST

START_TEST(a_double_changes_places_with_two_singles)
{
    const ccs_move swap[] = {MOVE(IN(FLOAT(2)), IN(FLOAT(0)), 4),
                             MOVE(IN(FLOAT(3)), IN(FLOAT(1)), 4),
                             MOVE(IN(DOUBLE(0)), IN(DOUBLE(1)), 8)};
    ck_assert_int_eq(RUN(arm, swap, DOUBLE(16)), 4);
    ck_assert_int_eq(RUN(arm, swap, GENERAL(12)), 6);
    ck_assert_int_eq(RUN(armeb, swap, GENERAL(12)), 6);
}
END_TEST

START_TEST(the_scratch_register_is_of_the_values_class_if_it_can_be)
{
    ccs_target *target = make_target(arm.triple, NULL);
    const ccs_move swap[] = {{IN(FLOAT(0)), IN(FLOAT(1)), .size = 4, .tag = 7},
                             {IN(FLOAT(1)), IN(FLOAT(0)), .size = 4, .tag = 7}};
    const ccs_reg scratch[] = {GENERAL(12), VECTOR(3)};
    ccs_move steps[4];
    size_t count;
    ck_assert_ok(ccs_order_moves(target, swap, 2, scratch, 2, steps, 4, &count));
    ck_assert_uint_eq(count, 3);
    ck_assert_reg(steps[0].to.reg, FLOAT(12));
    for (size_t i = 0; i < count; i++)
        ck_assert_uint_eq(steps[i].tag, 7);
    ccs_target_free(target);
}
END_TEST

START_TEST(a_register_that_cannot_be_cut_needs_a_wide_scratch)
{
    const ccs_move vectors[] = {MOVE(IN(FLOAT(0)), IN(FLOAT(1)), 16),
                                MOVE(IN(FLOAT(1)), IN(FLOAT(0)), 16)};
    ck_assert_int_eq(RUN(aarch64, vectors, GENERAL(16)), -CCS_ERR_NO_REGISTER);
    ck_assert_int_eq(RUN(aarch64, vectors, FLOAT(31)), 3);

    const ccs_move scalable[] = {MOVE(IN(SCALABLE(0)), IN(SCALABLE(1)), 16),
                                 MOVE(IN(SCALABLE(1)), IN(SCALABLE(0)), 16)};
    ck_assert_int_eq(RUN(aarch64, scalable, FLOAT(31)), -CCS_ERR_NO_REGISTER);
    ck_assert_int_eq(RUN(aarch64, scalable, SCALABLE(31)), 3);

    const ccs_move predicates[] = {MOVE(IN(PREDICATE(0)), IN(PREDICATE(1)), 2),
                                   MOVE(IN(PREDICATE(1)), IN(PREDICATE(0)), 2)};
    ck_assert_int_eq(RUN(aarch64, predicates, GENERAL(16)), -CCS_ERR_NO_REGISTER);
    ck_assert_int_eq(RUN(aarch64, predicates, PREDICATE(4)), 3);
}
END_TEST

START_TEST(the_low_half_of_a_register_is_written_first)
{
    const ccs_move join[] = {MOVE(INSIDE(FLOAT(12), 4), IN(GENERAL(6)), 4),
                             MOVE(IN(FLOAT(12)), IN(GENERAL(7)), 4)};
    ccs_target *target = make_target(o32.triple, "-mfpxx");
    ccs_move steps[2];
    size_t count;
    ck_assert_ok(ccs_order_moves(target, join, 2, NULL, 0, steps, 2, &count));
    ck_assert_int_eq(steps[0].to.offset, 0);
    ck_assert_int_eq(steps[1].to.offset, 4);
    ccs_target_free(target);
}
END_TEST

START_TEST(a_high_half_outlives_a_write_of_the_low_one)
{
    const ccs_move part[] = {MOVE(IN(FLOAT(0)), IN(GENERAL(0)), 8),
                             MOVE(IN(GENERAL(1)), INSIDE(FLOAT(0), 8), 8)};
    ck_assert_int_eq(RUN(aarch64, part, NONE), 2);
    const ccs_move keep[] = {MOVE(INSIDE(FLOAT(0), 8), INSIDE(FLOAT(0), 8), 8),
                             MOVE(IN(FLOAT(0)), IN(GENERAL(0)), 8)};
    ck_assert_int_eq(run_once(&aarch64, keep, 1, NONE), 0);
    ck_assert_int_eq(RUN(aarch64, keep, GENERAL(16)), 3);
    const ccs_move turn[] = {MOVE(INSIDE(GENERAL(0), 4), IN(GENERAL(0)), 4),
                             MOVE(IN(GENERAL(0)), INSIDE(GENERAL(0), 4), 4)};
    ck_assert_int_eq(RUN(n64, turn, GENERAL(1)), 3);
}
END_TEST

START_TEST(bad_moves_are_refused)
{
    const ccs_move bad[][2] = {
        {MOVE(IN(DOUBLE(0)), AT(0), 8), MOVE(IN(FLOAT(1)), AT(8), 4)},
        {MOVE(AT(0), AT(32), 8), MOVE(AT(7), AT(48), 1)},
        {MOVE(IN(GENERAL(0)), IN(GENERAL(0)), 4), MOVE(IN(GENERAL(0)), AT(0), 4)},
        {MOVE(AT(0), AT(8), 4), MOVE(IN(GENERAL(0)), AT(0), 8)},
        {MOVE(AT(0), AT(8), 4), MOVE(IN(DOUBLE(0)), AT(0), 4)},
        {MOVE(AT(0), AT(8), 4), MOVE(IN(GENERAL(16)), AT(0), 4)},
        {MOVE(AT(0), AT(8), 4), MOVE(IN(GENERAL(0)), AT(0), 0)},
        {MOVE(AT(0), AT(8), 4), MOVE(AT(INT32_MAX), AT(0), 4)},
        {MOVE(AT(0), AT(8), 4), MOVE(INSIDE(GENERAL(0), 4), AT(0), 4)},
        {MOVE(AT(0), AT(8), 4), MOVE(INSIDE(GENERAL(0), -2), AT(0), 2)},
        {MOVE(AT(0), AT(8), 4), MOVE(INSIDE(DOUBLE(0), 4), AT(0), 4)},
        {MOVE(IN(GENERAL(0)), AT(8), 3), MOVE(INSIDE(GENERAL(0), 2), AT(0), 2)},
        {MOVE(AT(0), AT(8), 4), {{.reg = GENERAL(0), .reserved = 1}, AT(0), .size = 4}},
        {MOVE(AT(0), AT(8), 4), {IN(GENERAL(0)), {.reserved = 1}, .size = 4}},
        {MOVE(AT(0), AT(8), 4), {IN(GENERAL(0)), AT(0), .size = 4, .reserved = 1}},
    };
    for (size_t i = 0; i < COUNT(bad); i++)
        ck_assert_int_eq(RUN(arm, bad[i], GENERAL(12)), -CCS_ERR_INVALID);
    ck_assert_int_eq(run_once(&arm, bad[3], 1, PREDICATE(0)), -CCS_ERR_INVALID);

    const ccs_move spill[] = {MOVE(AT(0), IN(SCALABLE(0)), 16)};
    ck_assert_int_eq(RUN(aarch64, spill, NONE), -CCS_ERR_UNSUPPORTED);

    ccs_target *target = make_target(arm.triple, NULL);
    ccs_move one[] = {MOVE(AT(0), AT(8), 4)}, step;
    size_t count;
    ck_assert_int_eq(ccs_order_moves(NULL, one, 1, NULL, 0, &step, 1, &count), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_order_moves(target, NULL, 1, NULL, 0, &step, 1, &count), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_order_moves(target, one, 1, NULL, 1, &step, 1, &count), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_order_moves(target, one, 1, NULL, 0, NULL, 1, &count), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_order_moves(target, one, 1, NULL, 0, one, 1, &count), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_order_moves(target, one, 1, NULL, 0, &step, 1, NULL), CCS_ERR_INVALID);
    ccs_target_free(target);
}
END_TEST

START_TEST(each_capacity_that_is_too_small_names_one_that_will_do)
{
    ccs_target *target = make_target(armeb.triple, NULL);
    const ccs_move moves[] = {MOVE(IN(VECTOR(0)), AT(0), 16), MOVE(AT(0), IN(VECTOR(0)), 16),
                              MOVE(AT(16), AT(30), 14), MOVE(AT(30), AT(16), 14)};
    const ccs_reg ip = GENERAL(12);
    const int needed = run(&armeb, target, moves, COUNT(moves), &ip, 1);
    ck_assert_int_eq(needed, 24);
    for (size_t capacity = 0; capacity <= (size_t)needed; capacity++) {
        ccs_move *steps = capacity ? malloc(capacity * sizeof *steps) : NULL;
        size_t count;
        ck_assert_int_eq(ccs_order_moves(target, moves, 4, &ip, 1, steps, capacity, &count),
                         capacity < (size_t)needed ? CCS_ERR_NO_ROOM : CCS_OK);
        ck_assert_uint_ge(count, (size_t)needed);
        free(steps);
    }
    ccs_target_free(target);
}
END_TEST

/* Random moves among few places, so that most of them block one another. */

struct family_of_cases {
    const struct model *model;
    ccs_reg scratch[2];
    bool stack_overlaps; /* stack places may overlap in part */
    bool always_solved;  /* ccs_order_moves(3) promises that this scratch is enough */
};

static ccs_place random_place(const struct family_of_cases *cases, uint32_t size, uint64_t *seed)
{
    const struct model *model = cases->model;
    const unsigned choice = random_below(seed, 8);
    if (choice < 2 && size <= model->word)
        return (ccs_place){.reg = GENERAL((uint8_t)(2 + random_below(seed, 3)))};
    if (choice < 6 && model->bank == OVERLAID && size % 4 == 0 && size != 12 && size <= 16) {
        const uint8_t reg_class = size == 4   ? CCS_REG_FLOAT
                                  : size == 8 ? CCS_REG_DOUBLE
                                              : CCS_REG_VECTOR;
        return (ccs_place){.reg = {reg_class, (uint8_t)random_below(seed, 48 / size)}};
    }
    if (choice < 6 && size >= 32)
        return (ccs_place){.reg = {size == 32 ? CCS_REG_VECTOR : CCS_REG_WIDE_VECTOR,
                                   (uint8_t)random_below(seed, 4)}};
    if (model->bank == NESTED && choice >= 6)
        return (ccs_place){.offset = (int32_t)random_below(seed, 4) * 64 - 128};
    if (choice < 6 && model->bank != OVERLAID && size % 4 == 0 && size != 12 &&
        size <= size_of(model, FLOAT(0))) {
        const unsigned stride = model->bank == PAIRED && size == 8 ? 2 : 1;
        return (ccs_place){.reg = FLOAT((uint8_t)(random_below(seed, 4 / stride) * stride))};
    }
    const int32_t grain = !cases->stack_overlaps ? 16 : size < 4 ? 1 : 4;
    return (ccs_place){.offset = (int32_t)random_below(seed, (unsigned)(48 / grain)) * grain - 16};
}

static uint32_t random_size(const struct family_of_cases *cases, uint64_t *seed)
{
    static const uint32_t sizes[] = {4, 4, 4, 8, 8, 8, 16, 16, 12, 28, 1, 2};
    if (cases->model->bank == NESTED)
        return 4U << random_below(seed, 5);
    if (!cases->stack_overlaps)
        return cases->scratch->reg_class == CCS_REG_GENERAL ? 1 + random_below(seed, 16)
                                                            : sizes[random_below(seed, 8)];
    return sizes[random_below(seed, cases->always_solved ? 10 : 12)];
}

static size_t random_moves(const struct family_of_cases *cases, uint64_t *seed, ccs_move *moves)
{
    struct machine written = {{0}};
    size_t count = 0;
    for (unsigned tries = random_below(seed, 40); tries && count < MAX_MOVES; tries--) {
        const uint32_t size = random_size(cases, seed);
        const ccs_place to = random_place(cases, size, seed);
        struct machine cells = {{0}};
        fill(cases->model, to, size, 1, &cells);
        int clashes = 0;
        for (int i = 0; i < CELLS; i++)
            clashes |= cells.cells[i] & written.cells[i];
        if (clashes)
            continue;
        fill(cases->model, to, size, 1, &written);
        moves[count] =
            (ccs_move){to, random_place(cases, size, seed), size, .tag = (uint32_t)count};
        count++;
    }
    return count;
}

static long case_count(void)
{
    const char *wanted = getenv("MOVES_CASES");
    return wanted ? strtol(wanted, NULL, 10) : 1500;
}

START_TEST(random_moves_do_what_they_say)
{
    const struct family_of_cases all[] = {
        {&arm, {GENERAL(12)}, true, true},
        {&armeb, {GENERAL(12)}, true, true},
        {&arm, {DOUBLE(7)}, true, true},
        {&armeb, {VECTOR(8), GENERAL(12)}, true, true},
        {&armeb, {GENERAL(12)}, true, false},
        {&aarch64, {FLOAT(31)}, false, true},
        {&aarch64, {GENERAL(16), FLOAT(31)}, true, false},
        {&n64, {GENERAL(1)}, false, true},
        {&o32, {GENERAL(1), FLOAT(4)}, true, false},
        {&x86_64, {{CCS_REG_WIDE_VECTOR, 7}}, false, true},
    };
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT(all); i++) {
        const struct family_of_cases *cases = &all[i];
        ccs_target *target = make_target(cases->model->triple, cases->model->flag);
        long cyclic = 0, unsolved = 0;
        for (long n = 0; n < case_count(); n++) {
            ccs_move moves[MAX_MOVES];
            const size_t count = random_moves(cases, &seed, moves);
            const int steps = run(cases->model, target, moves, count, cases->scratch,
                                  cases->scratch[1].reg_class ? 2 : 1);
            if (steps < 0 && (cases->always_solved || steps != -CCS_ERR_NO_REGISTER))
                ck_abort_msg("row %zu, case %ld: %s", i, n, ccs_status_message((ccs_status)-steps));
            cyclic += steps > (int)count;
            unsolved += steps < 0;
        }
        ck_assert_int_gt(cyclic, case_count() / 20);
        ck_assert_int_lt(unsolved, case_count() / 20);
        ccs_target_free(target);
    }
}
END_TEST

/* The same with any aligned part of a few registers. */

static ccs_place random_part(const struct model *model, uint32_t size, uint64_t *seed)
{
    const unsigned choice = random_below(seed, 8), number = 2 * random_below(seed, 2);
    const ccs_reg reg = choice < 3 ? GENERAL((uint8_t)(2 + number)) : FLOAT((uint8_t)number);
    if (choice == 7 || size > size_of(model, reg))
        return (ccs_place){.offset = 16 * (int32_t)random_below(seed, 2)};
    const unsigned parts = random_below(seed, 4) ? size_of(model, reg) / size : 1;
    return (ccs_place){.reg = reg, .offset = (int32_t)(size * random_below(seed, parts))};
}

static bool share_a_byte(const ccs_move *first, const ccs_move *second)
{
    return !memcmp(&first->to.reg, &second->to.reg, sizeof(ccs_reg)) &&
           first->to.offset < second->to.offset + (int32_t)second->size &&
           second->to.offset < first->to.offset + (int32_t)first->size;
}

static size_t random_part_moves(const struct model *model, uint64_t *seed, ccs_move *moves)
{
    size_t count = 0;
    for (unsigned tries = random_below(seed, MAX_MOVES); tries; tries--) {
        const uint32_t size = random_below(seed, 4) ? 4 : 8;
        const ccs_place to = random_part(model, size, seed);
        moves[count] = (ccs_move){to, random_part(model, size, seed), size, .tag = (uint32_t)count};
        size_t clash = 0;
        while (!share_a_byte(&moves[clash], &moves[count]))
            clash++;
        count += clash == count;
    }
    return count;
}

START_TEST(random_moves_of_parts_do_what_they_say)
{
    const struct model *const models[] = {&aarch64, &n64, &o32, &riscv64};
    const ccs_reg scratch[] = {FLOAT(4),  FLOAT(6),  FLOAT(8),  FLOAT(10),
                               FLOAT(12), FLOAT(14), FLOAT(16), FLOAT(18)};
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT(models); i++) {
        ccs_target *target = make_target(models[i]->triple, models[i]->flag);
        long cyclic = 0;
        for (long n = 0; n < case_count() / 3; n++) {
            ccs_move moves[MAX_MOVES];
            const size_t count = random_part_moves(models[i], &seed, moves);
            size_t offered = 0;
            for (; run(models[i], target, moves, count, scratch, offered) < 0; offered++)
                if (offered == COUNT(scratch) || offered == count)
                    ck_abort_msg("%s, case %ld: unsolved", models[i]->triple, n);
            cyclic += offered > 0;
        }
        ck_assert_int_gt(cyclic, case_count() / 20);
        ccs_target_free(target);
    }
}
END_TEST

/* Many moves on the stack, run on bytes. */

enum { LARGE = 1 << 17 };

/* Takes `moves`, which lie in LARGE bytes, and gives the number of steps. */
static size_t run_large(ccs_move *moves, size_t count)
{
    static uint32_t got[LARGE + 4], wanted[LARGE];
    ccs_target *target = make_target(arm.triple, NULL);
    ccs_move *steps = malloc(LARGE * sizeof *steps);
    size_t step_count;
    ck_assert_ok(ccs_order_moves(target, moves, count, &GENERAL(12), 1, steps, LARGE, &step_count));
    for (uint32_t i = 0; i < LARGE; i++)
        got[i] = wanted[i] = i;
    for (const ccs_move *move = moves; move < moves + count; move++)
        memcpy(wanted + move->to.offset, got + move->from.offset, move->size * sizeof *got);
    for (const ccs_move *step = steps; step < steps + step_count; step++)
        memmove(got + (step->to.reg.reg_class ? LARGE : step->to.offset),
                got + (step->from.reg.reg_class ? LARGE : step->from.offset),
                step->size * sizeof *got);
    ck_assert(memcmp(got, wanted, sizeof wanted) == 0);
    free(steps);
    ccs_target_free(target);
    return step_count;
}

START_TEST(large_blocks_change_places_word_by_word)
{
    enum { SIZE = 64000 };
    ccs_move swap[] = {MOVE(AT(0), AT(SIZE), SIZE), MOVE(AT(SIZE), AT(0), SIZE)};
    ck_assert_uint_eq(run_large(swap, 2), 3 * SIZE / 4);
    ccs_move rotation[] = {MOVE(AT(0), AT(12), SIZE), MOVE(AT(SIZE), AT(0), 12)};
    ck_assert_uint_le(run_large(rotation, 2), SIZE / 2);
}
END_TEST

START_TEST(a_long_cycle_costs_one_step_more)
{
    enum { WORDS = LARGE / 4, STRIDE = 12345 };
    static ccs_move moves[WORDS];
    for (int32_t i = 0; i < WORDS; i++)
        moves[i] = (ccs_move)MOVE(AT(4 * i), AT(4 * ((i + STRIDE) % WORDS)), 4);
    ck_assert_uint_eq(run_large(moves, WORDS), WORDS + 1);
}
END_TEST

RUN_TESTS("moves", a_chain_needs_no_scratch_and_a_value_in_place_no_step,
          each_cycle_costs_one_step_more, a_double_changes_places_with_two_singles,
          the_scratch_register_is_of_the_values_class_if_it_can_be,
          a_register_that_cannot_be_cut_needs_a_wide_scratch, bad_moves_are_refused,
          the_low_half_of_a_register_is_written_first, a_high_half_outlives_a_write_of_the_low_one,
          random_moves_of_parts_do_what_they_say,
          each_capacity_that_is_too_small_names_one_that_will_do, random_moves_do_what_they_say,
          large_blocks_change_places_word_by_word, a_long_cycle_costs_one_step_more)
