/* Each obstacle to a tail call. tail_call.sh compares verdicts with the compilers'. */
#include <ccstate/tail_call.h>

#include "support/shorthands.h"

#include <string.h>

struct function {
    ccs_call call;
    ccs_value args[16];
    ccs_piece pieces[64];
};

static ccs_target *target;
static ccs_types *types;

static void close_target(void)
{
    ccs_types_free(types);
    ccs_target_free(target);
    types = NULL, target = NULL;
}

static void open_target(const char *triple, const char *flag)
{
    close_target();
    target = make_target(triple, flag);
    ck_assert_ok(ccs_types_new(target, NULL, &types));
}

/* A digit is a struct of that many long longs. */
static const ccs_type *type_of(char letter)
{
    static const ccs_kind kinds[] = {CCS_VOID, CCS_SCHAR, CCS_UCHAR, CCS_INT, CCS_UINT, CCS_DOUBLE};
    const char *const letters = "vcCiId", *found = strchr(letters, letter);
    if (found)
        return ccs_type_scalar(target, kinds[found - letters]);
    const ccs_type *array, *record;
    ck_assert_ok(ccs_type_array(types, ccs_type_scalar(target, CCS_LLONG), (uint64_t)(letter - '0'),
                                &array));
    ck_assert_ok(ccs_type_struct(types, &array, 1, &record));
    return record;
}

/* `text` is the result, then the arguments, with a '.' where the named ones end. */
static void analyze(const char *text, ccs_convention convention, struct function *function)
{
    const ccs_type *args[16];
    ccs_signature signature = {type_of(*text), args, .convention = convention};
    while (*++text) {
        if (*text == '.')
            signature.flags = CCS_VARIADIC, signature.named_count = signature.arg_count;
        else
            args[signature.arg_count++] = type_of(*text);
    }
    ck_assert_ok(ccs_analyze(target, &signature, &function->call, function->args, function->pieces,
                             COUNT(function->pieces)));
}

static ccs_tail_verdict judge_with(const char *from, ccs_convention from_convention, const char *to,
                                   ccs_convention to_convention, uint32_t flags)
{
    struct function caller, callee;
    ccs_tail_verdict verdict;
    analyze(from, from_convention, &caller);
    analyze(to, to_convention, &callee);
    ck_assert_ok(ccs_check_tail_call(target, &caller.call, &callee.call, flags, &verdict));
    return verdict;
}

static ccs_tail_verdict judge(const char *from, const char *to)
{
    return judge_with(from, CCS_CONV_DEFAULT, to, CCS_CONV_DEFAULT, 0);
}

START_TEST(results_and_stack_must_suit)
{
    static const struct {
        const char *triple, *from, *to;
        ccs_tail_obstacle obstacle;
    } rows[] = {
        {"aarch64-linux-gnu", "v", "d", CCS_TAIL_ALLOWED},
        {"aarch64-linux-gnu", "v", "3", CCS_TAIL_RESULT_BUFFER},
        {"aarch64-linux-gnu", "3", "4", CCS_TAIL_RESULT_BUFFER},
        {"aarch64-linux-gnu", "3", "3", CCS_TAIL_ALLOWED},
        {"aarch64-linux-gnu", "3", "2", CCS_TAIL_RESULT_PLACE},
        {"aarch64-linux-gnu", "i", "v", CCS_TAIL_RESULT_PLACE},
        {"aarch64-linux-gnu", "1", "d", CCS_TAIL_RESULT_PLACE},
        {"aarch64-linux-gnu", "c", "C", CCS_TAIL_ALLOWED},
        {"arm64-apple-darwin", "c", "C", CCS_TAIL_RESULT_EXTENSION},
        {"arm64-apple-darwin", "ii", "ii.i", CCS_TAIL_STACK},
        {"arm-linux-gnueabi", "di", "di.", CCS_TAIL_ALLOWED},
        {"arm-linux-gnueabihf", "di", "di.", CCS_TAIL_RESULT_PLACE},
        {"arm-linux-gnueabihf", "viiii", "viiiii", CCS_TAIL_STACK},
        {"arm-linux-gnueabihf", "viiiii", "viiiii", CCS_TAIL_ALLOWED},
        {"arm-linux-gnueabihf", "vi.iiii", "viiiii", CCS_TAIL_STACK},
        {"arm-linux-gnueabihf", "v3", "v3", CCS_TAIL_ALLOWED},
        {"mips-linux-gnu", "v", "viiii", CCS_TAIL_ALLOWED},
        {"mips-linux-gnu", "3", "3", CCS_TAIL_ALLOWED},
        {"mips64-linux-gnuabi64", "i", "I", CCS_TAIL_ALLOWED},
    };
    for (size_t i = 0; i < COUNT(rows); i++) {
        open_target(rows[i].triple, NULL);
        ck_assert_msg(judge(rows[i].from, rows[i].to).obstacle == rows[i].obstacle, "row %zu", i);
    }
    close_target();
}
END_TEST

START_TEST(a_copy_must_outlive_the_frame)
{
    open_target("aarch64-linux-gnu", NULL);
    const ccs_tail_verdict verdict = judge("v3", "vi3");
    ck_assert_int_eq(verdict.obstacle, CCS_TAIL_ARGUMENT_COPY);
    ck_assert_uint_eq(verdict.argument, 1);
    ck_assert_int_eq(judge_with("v3", 0, "vi3", 0, CCS_TAIL_COPIES_OUTLIVE).obstacle,
                     CCS_TAIL_ALLOWED);
    close_target();
}
END_TEST

START_TEST(the_callee_must_keep_what_the_caller_must)
{
    open_target("aarch64-linux-gnu", "-march=armv8-a+sve");
    const ccs_convention rising[] = {CCS_CONV_DEFAULT, CCS_CONV_AARCH64_VECTOR,
                                     CCS_CONV_AARCH64_SVE};
    for (size_t from = 0; from < COUNT(rising); from++)
        for (size_t to = 0; to < COUNT(rising); to++)
            ck_assert_int_eq(judge_with("v", rising[from], "v", rising[to], 0).obstacle,
                             to < from ? CCS_TAIL_CLOBBER : CCS_TAIL_ALLOWED);
    ck_assert_reg(judge_with("v", rising[1], "v", rising[0], 0).reg, FLOAT(8));
    ck_assert_reg(judge_with("v", rising[2], "v", rising[1], 0).reg, SCALABLE(8));
    close_target();
}
END_TEST

/* A jump from a plain function to one of `ints` ints and a value that is pinned to `reg`. */
static ccs_tail_verdict judge_pinned(int ints, ccs_reg reg)
{
    ccs_part part = {.size = 4, .machine_type = CCS_MT_INTEGER, .pinned = reg, .align = 4};
    const ccs_lowered lowered = {.parts = &part, .part_count = 1};
    struct function caller, callee = {0};
    ccs_state state;
    ccs_tail_verdict verdict;
    analyze("v", CCS_CONV_DEFAULT, &caller);
    ck_assert_ok(ccs_state_init(&state, target, NULL));
    ck_assert_ok(ccs_state_lowered_arguments(&state, &lowered, 1, callee.args, callee.pieces, 1));
    while (ints--)
        ck_assert_ok(ccs_state_argument(&state, type_of('i'), 0, callee.args, callee.pieces, 1));
    ck_assert_ok(ccs_state_summary(&state, &callee.call.summary));
    ck_assert_ok(ccs_check_tail_call(target, &caller.call, &callee.call, 0, &verdict));
    return verdict;
}

START_TEST(pinned_registers_count)
{
    open_target("arm-linux-gnueabi", NULL);
    ck_assert_int_eq(judge_pinned(0, GENERAL(10)).obstacle, CCS_TAIL_SAVED_ARGUMENT);
    ck_assert_reg(judge_pinned(0, GENERAL(10)).reg, GENERAL(10));
    ck_assert_reg(judge_pinned(3, GENERAL(12)).reg, GENERAL(3));
    ck_assert_int_eq(judge_pinned(4, GENERAL(12)).obstacle, CCS_TAIL_ALLOWED);
    ck_assert_int_eq(judge_pinned(4, GENERAL(12)).reg.reg_class, CCS_REG_NONE);
    close_target();
}
END_TEST

START_TEST(the_jump_goes_through_the_register_that_the_abi_expects)
{
    open_target("aarch64-linux-gnu", NULL);
    ck_assert_reg(judge("v", "v").reg, GENERAL(16));
    open_target("arm-linux-gnueabi", NULL);
    ck_assert_reg(judge("v", "v").reg, GENERAL(12));
    open_target("mips-linux-gnu", NULL);
    ck_assert_reg(judge("v", "v").reg, GENERAL(25));
    close_target();
}
END_TEST

START_TEST(bad_questions_are_refused_and_each_obstacle_has_its_own_message)
{
    struct function f;
    ccs_tail_verdict verdict;
    open_target("arm-linux-gnueabi", NULL);
    analyze("ii", CCS_CONV_DEFAULT, &f);
    ck_assert_int_eq(ccs_check_tail_call(NULL, &f.call, &f.call, 0, &verdict), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_check_tail_call(target, NULL, &f.call, 0, &verdict), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_check_tail_call(target, &f.call, NULL, 0, &verdict), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_check_tail_call(target, &f.call, &f.call, 2, &verdict), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_check_tail_call(target, &f.call, &f.call, 0, NULL), CCS_ERR_INVALID);
    f.call.summary.convention = CCS_CONV_AARCH64_VECTOR;
    ck_assert_int_eq(ccs_check_tail_call(target, &f.call, &f.call, 0, &verdict),
                     CCS_ERR_CONVENTION);
    close_target();

    for (int i = 0; i <= CCS_TAIL_CLOBBER + 1; i++)
        for (int j = 0; j < i; j++)
            ck_assert_str_ne(ccs_tail_obstacle_message(i), ccs_tail_obstacle_message(j));
}
END_TEST

RUN_TESTS("tail call", results_and_stack_must_suit, a_copy_must_outlive_the_frame,
          the_callee_must_keep_what_the_caller_must, pinned_registers_count,
          the_jump_goes_through_the_register_that_the_abi_expects,
          bad_questions_are_refused_and_each_obstacle_has_its_own_message)
