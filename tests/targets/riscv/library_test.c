/* What no compiled call can show: triples, refusals, and values that a backend has cut itself.
 * Places are those of the psABI. */
#include "cc/ways.h"

#include <ccstate/tail_call.h>

#include <stdio.h>

START_TEST(a_triple_may_hold_an_isa)
{
    static const char *const rows[][2] = {
        {"riscv64gc-unknown-linux-gnu", "riscv64-linux-gnu lp64d 8"},
        {"riscv64a23-unknown-linux-gnu", "riscv64-linux-gnu lp64d 8"},
        {"riscv32imac-unknown-none-elf", "riscv32-none-elf ilp32 0"},
        {"riscv32imafc-esp-espidf", "riscv32-none-elf ilp32f 4"},
        {"riscv64imac-unknown-none-elf -march=rv64gc -mabi=lp64f", "riscv64-none-elf lp64f 8"},
        {"riscv64-unknown-elf -march=rv32imc", "riscv32-none-elf ilp32 0"},
        {"riscv64-linux-musl -march=rv64gq", "riscv64-linux-musl lp64d 8"}, /* __riscv_flen */
        {"riscv64-linux-musl clang -march=rv64gq", "riscv64-linux-musl lp64d 16"},
    };
    for (size_t i = 0; i < COUNT(rows); i++) {
        struct fixture with;
        char text[80];
        set_up(&with, rows[i][0]);
        const ccs_target_info *info = ccs_target_describe(with.target);
        snprintf(text, sizeof text, "%s %s %u", info->triple, info->abi, info->float_size);
        ck_assert_str_eq(text, rows[i][1]);
        tear_down(&with);
    }
}

START_TEST(bad_targets_are_refused)
{
    static const struct {
        const char *words;
        ccs_status status;
    } rows[] = {
        {"riscv32emc-unknown-none-elf", CCS_ERR_UNMODELLED_ABI},
        {"riscv64be-linux-gnu", CCS_ERR_UNMODELLED_ABI},
        {"riscv64-windows-msvc", CCS_ERR_UNMODELLED_ABI},
        {"riscv64-linux-gnu -ffixed-x10", CCS_ERR_UNMODELLED_ABI},
        {"riscv-linux-gnu", CCS_ERR_UNKNOWN_TRIPLE},
        {"riscv64-linux-gnueabi", CCS_ERR_UNKNOWN_TRIPLE},
        {"riscv64-linux-gnu -march=rv", CCS_ERR_UNKNOWN_FLAG},
        {"riscv64-linux-gnu -march=rv64", CCS_ERR_UNKNOWN_FLAG},
        {"riscv64-linux-gnu -march=rv64gc_", CCS_ERR_UNKNOWN_FLAG},
        {"riscv64-linux-gnu -march=rv64g__c", CCS_ERR_UNKNOWN_FLAG},
        {"riscv64-linux-gnu -march=rv64gc_z", CCS_ERR_UNKNOWN_FLAG},
        {"riscv64-linux-gnu -march=rv64gc+zba", CCS_ERR_UNKNOWN_FLAG},
        {"riscv64-linux-gnu -mabi=lp32", CCS_ERR_UNKNOWN_FLAG},
        {"riscv64-linux-gnu -march=rv64imac -mabi=lp64d", CCS_ERR_FLAG_CONFLICT},
        {"riscv64-linux-gnu -march=rv64gc -mabi=ilp32d", CCS_ERR_FLAG_CONFLICT},
        {"riscv64-linux-gnu gcc -march=rv64imafc", CCS_ERR_FLAG_CONFLICT},
    };
    for (size_t i = 0; i < COUNT(rows); i++) {
        ccs_target *target;
        ck_assert_msg(try_target(rows[i].words, NULL, &target) == rows[i].status, "%s",
                      rows[i].words);
    }
}

static struct fixture with;
static struct lowered_call call;
static struct placed placed;

/* Adds a value of `count` parts in a row, which are one group. */
static void add(ccs_machine_type type, uint32_t size, uint32_t count)
{
    ccs_part *parts = &call.parts[4 * call.arg_count];
    for (uint32_t i = 0; i < count; i++)
        parts[i] = (ccs_part){.offset = i * size,
                              .size = size,
                              .machine_type = (uint8_t)type,
                              .flags = CCS_IS_FIXED | (i + 1 < count ? CCS_PART_JOINED : 0),
                              .align = 4};
    call.args[call.arg_count++] =
        (ccs_lowered){.parts = parts, .part_count = count, .size = (uint64_t)size * count};
}

static void begin(const char *target)
{
    set_up(&with, target);
    call = (struct lowered_call){0};
    ck_assert_ok(ccs_state_init(&call.state, with.target, NULL));
}

static const char *as_results(void)
{
    ccs_state state = call.state;
    ck_assert_ok(ccs_preanalyze(CCS_RETURN, call.args, call.arg_count, NULL));
    ck_assert_ok(ccs_state_lowered_results(&state, call.args, call.arg_count, placed.args,
                                           placed.pieces, MAX_PIECES));
    return places(with.target, placed.args, call.arg_count);
}

START_TEST(a_group_goes_where_its_struct_would)
{
    begin("riscv64-linux-gnu");
    add(CCS_MT_FLOAT, 4, 2);
    add(CCS_MT_FLOAT, 4, 3);
    add(CCS_MT_INTEGER, 4, 2);
    add(CCS_MT_BYTES, 24, 1);
    add(CCS_MT_FLOAT, 16, 1);
    ck_assert_ok(place_lowered(&call, &placed));
    ck_assert_str_eq(places(with.target, placed.args, call.arg_count),
                     "fa0,fa1 a0,a1 a2 &a3 a4,a5");
    tear_down(&with);
}

START_TEST(results_have_two_registers_of_each_kind)
{
    begin("riscv64-linux-gnu");
    add(CCS_MT_FLOAT, 8, 2);
    add(CCS_MT_INTEGER, 2, 2);
    add(CCS_MT_FLOAT, 8, 1);
    ck_assert_str_eq(as_results(), "fa0,fa1 a0 a1");
    add(CCS_MT_INTEGER, 8, 1);
    ck_assert_str_eq(as_results(), "&a0 &a0 &a0 &a0");
    tear_down(&with);
}

/* Clang counts the _Atomic float among the general registers, and would give the struct's float to
 * one of those once the float registers are gone. */
START_TEST(a_miscounted_call_is_refused)
{
    set_up(&with, "riscv64-linux-gnu clang");
    ck_assert_status(place(with.target,
                           read_prototype(&with, "void atomic float 7* float { float int }"),
                           &placed),
                     CCS_ERR_UNSUPPORTED);
    tear_down(&with);
}

/* Nor does it count the address of the buffer for this one. */
START_TEST(a_miscounted_result_is_refused)
{
    set_up(&with, "riscv32-linux-gnu clang");
    ck_assert_status(place(with.target, read_prototype(&with, "atomic ldouble"), &placed),
                     CCS_ERR_UNSUPPORTED);
    tear_down(&with);
}

/* Of `struct D : B { float f; }`, Clang 14 passes `f` alone. */
START_TEST(clang_14_cannot_flatten_a_derived_class)
{
    static const char *const rows[][3] = {
        {"riscv64-linux-gnu clang version=14", "{ int }", NULL},
        {"riscv64-linux-gnu clang version=14", "{ long long long }", NULL},
        {"riscv64-linux-gnu clang version=14", "int", "a0,fa0"},
        {"riscv64-linux-gnu clang version=14 -mabi=lp64", "{ int }", "a0"},
        {"riscv64-linux-gnu clang version=15", "{ int }", "a0,fa0"},
    };
    for (size_t i = 0; i < COUNT(rows); i++) {
        set_up(&with, rows[i][0]);
        const ccs_field fields[] = {{.type = read_type(&with, rows[i][1])},
                                    {.type = read_type(&with, "float")}};
        const ccs_record record = {.fields = fields, .field_count = 2, .flags = CCS_RECORD_CLASS};
        const ccs_type *class, *holder;
        ck_assert_ok(ccs_type_record(with.types, &record, &class));
        ck_assert_ok(ccs_type_struct(with.types, &class, 1, &holder));
        const ccs_signature signature = {.result = class, .args = &holder, .arg_count = 1};
        ck_assert_status(place(with.target, &signature, &placed),
                         rows[i][2] ? CCS_OK : CCS_ERR_UNSUPPORTED);
        if (rows[i][2])
            ck_assert_str_eq(places(with.target, placed.args, 1), rows[i][2]);
        tear_down(&with);
    }
}

/* Both compilers use t1: a jump through t0 is predicted as a return. */
START_TEST(a_tail_call_jumps_through_t1)
{
    ccs_tail_verdict verdict;
    set_up(&with, "riscv64-linux-gnu");
    ck_assert_ok(place(with.target, read_prototype(&with, "void int"), &placed));
    ck_assert_ok(ccs_check_tail_call(with.target, &placed.call, &placed.call, 0, &verdict));
    ck_assert_reg(verdict.reg, GENERAL(6));
    tear_down(&with);
}

RUN_TESTS("riscv", a_triple_may_hold_an_isa, bad_targets_are_refused,
          a_group_goes_where_its_struct_would, results_have_two_registers_of_each_kind,
          a_miscounted_call_is_refused, a_miscounted_result_is_refused,
          clang_14_cannot_flatten_a_derived_class, a_tail_call_jumps_through_t1)
