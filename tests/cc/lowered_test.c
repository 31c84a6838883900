/* Values that a backend has cut itself: blocks, several results and pinned registers. */
#include "ways.h"

#include "support/random.h"

static struct fixture with;
static struct lowered_call call;
static struct placed placed;

static void begin(const char *target)
{
    set_up(&with, target);
    call = (struct lowered_call){0};
    ck_assert_ok(ccs_state_init(&call.state, with.target, NULL));
}

/* Adds an argument of one part. */
static ccs_part *add(ccs_machine_type type, uint32_t size)
{
    ccs_part *part = &call.parts[call.arg_count];
    *part = (ccs_part){.size = size, .machine_type = (uint8_t)type, .flags = CCS_IS_FIXED};
    call.args[call.arg_count++] = (ccs_lowered){.parts = part, .part_count = 1};
    return part;
}

static const char *as_arguments(void)
{
    ck_assert_ok(place_lowered(&call, &placed));
    return places(with.target, placed.args, call.arg_count);
}

static const char *as_results(void)
{
    ccs_state state = call.state;
    ck_assert_ok(ccs_preanalyze(CCS_RETURN, call.args, call.arg_count, NULL));
    ck_assert_ok(ccs_state_lowered_results(&state, call.args, call.arg_count, placed.args,
                                           placed.pieces, MAX_PIECES));
    return places(with.target, placed.args, call.arg_count);
}

/* As the compilers place f(int, struct { long long a[3]; }). */
START_TEST(a_block_goes_where_a_struct_would)
{
    static const char *const rows[][2] = {{"arm-linux-gnueabi", "r0 r2,r3,sp+0"},
                                          {"mips-linux-gnu", "a0 a2,a3,sp+16"},
                                          {"mips64-linux-gnuabi64", "a0 a1,a2,a3"}};
    for (size_t i = 0; i < COUNT(rows); i++) {
        begin(rows[i][0]);
        add(CCS_MT_INTEGER, 4);
        add(CCS_MT_BYTES, 24)->align = 8;
        ck_assert_str_eq(as_arguments(), rows[i][1]);
        tear_down(&with);
    }
}

/* As LLVM places byval([40 x i8]) between two i64, and as C returns 40 bytes. */
START_TEST(a_large_block_stays_in_memory_on_aarch64)
{
    begin("aarch64-linux-gnu");
    add(CCS_MT_BYTES, 40)->align = 8;
    ck_assert_str_eq(as_results(), "&x8");
    call.arg_count = 0;
    add(CCS_MT_INTEGER, 8);
    add(CCS_MT_BYTES, 40)->align = 8;
    add(CCS_MT_INTEGER, 8);
    ck_assert_str_eq(as_arguments(), "x0 sp+0 x1");
    tear_down(&with);
}

START_TEST(an_argument_that_would_take_a_guess_is_refused)
{
    begin("arm-linux-gnueabi");
    add(CCS_MT_INTEGER, 4);
    ccs_part *real = add(CCS_MT_FLOAT, 8);
    ck_assert_status(place_lowered(&call, &placed), CCS_ERR_INVALID);
    real->align = 8;
    ck_assert_str_eq(as_arguments(), "r0 r2,r3");
    ck_assert_int_eq(placed.args[1].pieces[0].machine_type, CCS_MT_INTEGER);
    real->flags = 0;
    ck_assert_status(place_lowered(&call, &placed), CCS_ERR_INVALID);
    tear_down(&with);
}

/* As LLVM returns { i32, double, i32 }, and nine words. */
START_TEST(several_results_go_all_in_registers_or_all_in_memory)
{
    begin("aarch64-linux-gnu");
    add(CCS_MT_INTEGER, 4);
    add(CCS_MT_FLOAT, 8);
    add(CCS_MT_INTEGER, 4);
    ck_assert_str_eq(as_results(), "x0 v0 x1");
    call.arg_count = 0;
    for (int i = 0; i < 9; i++)
        add(CCS_MT_INTEGER, 8);
    ck_assert_str_eq(as_results(), "&x8 &x8 &x8 &x8 &x8 &x8 &x8 &x8 &x8");
    tear_down(&with);
}

START_TEST(a_pinned_register_is_set_aside_first)
{
    begin("aarch64-linux-gnu");
    add(CCS_MT_INTEGER, 8);
    add(CCS_MT_INTEGER, 8)->pinned = GENERAL(0);
    add(CCS_MT_INTEGER, 8)->pinned = GENERAL(20);
    ck_assert_str_eq(as_arguments(), "x1 x0 x20");
    ck_assert(
        ccs_regset_overlaps(with.target, &placed.call.summary.argument_registers, GENERAL(20)));
    ck_assert_str_eq(as_results(), "x1 x0 x20");
    add(CCS_MT_INTEGER, 8)->pinned = GENERAL(20);
    ck_assert_status(place_lowered(&call, &placed), CCS_ERR_NO_REGISTER);
    tear_down(&with);
}

START_TEST(a_part_that_breaks_the_rules_is_refused)
{
    const ccs_part bad[] = {
        {.size = 3, .machine_type = CCS_MT_INTEGER},
        {.size = 0, .machine_type = CCS_MT_FLOAT},
        {.size = UINT32_MAX},
        {.size = 4, .machine_type = 99},
        {.size = 4, .extend = 99},
        {.size = 4, .align = 3},
        {.size = 4, .padding = 1},
        {.size = 4, .reserved = 1},
        {.size = 4, .flags = 1U << 15},
        {.size = 4, .flags = CCS_PART_JOINED},
        {.size = 4, .pinned = {CCS_REG_GENERAL, 32}},
        {.size = 8, .pinned = {CCS_REG_GENERAL, 8}},
    };
    begin("mips-linux-gnu");
    ccs_part *part = add(CCS_MT_PREDICATE, 2);
    ck_assert_status(place_lowered(&call, &placed), CCS_ERR_UNSUPPORTED);
    for (size_t i = 0; i < COUNT(bad); i++) {
        *part = bad[i];
        part->flags |= CCS_IS_FIXED;
        require(place_lowered(&call, &placed) == CCS_ERR_INVALID, "row %zu is taken", i);
    }
    call.args[0].parts = NULL;
    ck_assert_status(place_lowered(&call, &placed), CCS_ERR_INVALID);
    tear_down(&with);
}

START_TEST(an_f128_that_is_not_cut_is_refused_on_mips)
{
    begin("mips64-linux-gnuabi64");
    ccs_part *quad = add(CCS_MT_FLOAT, 16);
    quad->flags |= CCS_WAS_F128 | CCS_WAS_FLOAT;
    quad->align = 16;
    ck_assert_status(place_lowered(&call, &placed), CCS_ERR_UNSUPPORTED);
    tear_down(&with);
}

static ccs_reg draw_register(uint64_t *seed)
{
    const bool is_mips = strcmp(ccs_target_describe(with.target)->family, "mips") == 0;
    const uint8_t number = (uint8_t)random_below(seed, 8);
    if (random_below(seed, 2))
        return GENERAL((uint8_t)(number + (is_mips ? 4 : 0)));
    return FLOAT((uint8_t)(number + (is_mips ? 12 : 0)));
}

/* Up to four like parts, which need not be what any C type gives. */
static void draw_value(uint64_t *seed, ccs_lowered *value, ccs_part *parts)
{
    ccs_part part = {.machine_type = (uint8_t)random_below(seed, CCS_MT_VECTOR + 1),
                     .align = 1U << random_below(seed, 6)};
    part.size = part.machine_type ? 1U << random_below(seed, 5) : 1 + random_below(seed, 40);
    const bool is_group = random_below(seed, 2), are_members = !random_below(seed, 3);
    *value = (ccs_lowered){.parts = parts,
                           .part_count = 1 + random_below(seed, 4),
                           .origin = random_below(seed, CCS_ORIGIN_UNKNOWN_128 + 1)};
    for (size_t i = 0; i < value->part_count; i++, part.offset += part.size) {
        parts[i] = part;
        if (is_group && i + 1 < value->part_count)
            parts[i].flags |= CCS_PART_JOINED;
        if (are_members)
            parts[i].flags |= CCS_PART_MEMBER;
    }
}

/* Returns what is wrong, or NULL. `used` collects the registers. */
static const char *judge(const ccs_lowered *lowered, const ccs_value *value, ccs_regset *used)
{
    const ccs_regset before = *used;
    uint32_t next = 0;
    for (uint32_t i = 0; i < value->piece_count; i++) {
        const ccs_piece *piece = &value->pieces[i];
        ccs_reg_info reg;
        if (piece->offset != next)
            return "a gap between pieces";
        next += piece->size;
        if (ccs_reg_describe(with.target, piece->reg, &reg) != CCS_OK)
            continue;
        if (piece->shift + 8 * piece->size > 8 * reg.size)
            return "a piece that is wider than its register";
        if (ccs_regset_overlaps(with.target, &before, piece->reg))
            return "a register that is not free";
        ccs_regset_add(with.target, used, piece->reg);
    }
    return next == lowered->part_count * lowered->parts->size ? NULL : "bytes with no place";
}

/* Places a new value, and returns whether it was accepted. */
static bool try_value(ccs_state *state, ccs_form form, uint64_t *seed, ccs_regset *used)
{
    ccs_lowered *lowered = call.args;
    const ccs_part *part = call.parts;
    ccs_value *value = placed.args;
    draw_value(seed, call.args, call.parts);
    ccs_preanalyze_value(form, lowered, NULL);
    if ((form == CCS_CALL_RESULT ? ccs_state_lowered_results : ccs_state_lowered_arguments)(
            state, lowered, 1, value, placed.pieces, MAX_PIECES) != CCS_OK)
        return false;
    if (value->pass == CCS_PASS_INDIRECT)
        return ccs_regset_add(with.target, used, value->pieces->reg) == CCS_OK;
    const char *fault = judge(lowered, value, form == CCS_CALL_RESULT ? &(ccs_regset){{0}} : used);
    require(!fault, "%s, form %d: %s: %zu parts of type %d, size %u, flags %#x in %s",
            ccs_target_describe(with.target)->triple, form, fault, lowered->part_count,
            part->machine_type, part->size, part->flags, places(with.target, value, 1));
    return true;
}

START_TEST(any_parts_get_free_places_that_hold_them_or_an_error)
{
    enum { CASES = 5000, VALUES = 6 };
    for (size_t t = 0; ccs_known_triple(t); t++) {
        uint64_t seed = t;
        int accepted = 0;
        begin(ccs_known_triple(t));
        for (int n = 0; n < CASES; n++) {
            ccs_state state = call.state;
            ccs_regset used = {{0}};
            for (int i = 0; i < VALUES; i++) {
                ccs_reg kept = draw_register(&seed);
                if (!random_below(&seed, VALUES) &&
                    ccs_state_allocate_register(&state, &kept, NULL, 1, &kept) == CCS_OK)
                    ccs_regset_add(with.target, &used, kept);
                accepted +=
                    try_value(&state, i ? CCS_CALL_OPERANDS : CCS_CALL_RESULT, &seed, &used);
            }
        }
        ck_assert_int_gt(accepted, CASES * VALUES / 2);
        tear_down(&with);
    }
}

RUN_TESTS("lowered values", a_block_goes_where_a_struct_would,
          a_large_block_stays_in_memory_on_aarch64, an_argument_that_would_take_a_guess_is_refused,
          several_results_go_all_in_registers_or_all_in_memory,
          a_pinned_register_is_set_aside_first, a_part_that_breaks_the_rules_is_refused,
          an_f128_that_is_not_cut_is_refused_on_mips,
          any_parts_get_free_places_that_hold_them_or_an_error)
