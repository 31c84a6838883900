/* What only the library can be asked: C++ records, conventions by number, and bad signatures. */
#include "ways.h"

static struct fixture with;
static struct placed placed;

/* From Clang 22's code for these functions, where the class has a copy constructor. */
START_TEST(a_class_that_is_non_trivial_for_calls_keeps_its_address)
{
    static const char *const classes[] = {"class{ int }", "class{ float float }", "class{ }",
                                          "{ class{ int } }", "{ array 1 class{ int } }"};
    static const struct {
        const char *target, *result, *args;
        ccs_reg returned;
    } rows[] = {
        {"aarch64-linux-gnu", "&x8", "x0 &x1 x2", {0}},
        {"aarch64_be-linux-gnu clang", "&x8", "x0 &x1 x2", {0}},
        {"arm64-apple-darwin", "&x8", "x0 &x1 x2", {0}},
        {"aarch64-windows-msvc", "&x0", "x1 &x2 x3", {CCS_REG_GENERAL, 0}},
        {"arm-linux-gnueabihf clang", "&r0", "r1 &r2 r3", {0}},
        {"armeb-linux-gnueabi", "&r0", "r1 &r2 r3", {0}},
        {"mips-linux-gnu clang", "&a0", "a1 &a2 a3", {CCS_REG_GENERAL, 2}},
        {"mips64el-linux-gnuabin32 clang", "&a0", "a1 &a2 a3", {CCS_REG_GENERAL, 2}},
        {"mips64-linux-gnuabi64", "&a0", "a1 &a2 a3", {CCS_REG_GENERAL, 2}},
    };
    for (size_t i = 0; i < COUNT(rows); i++) {
        set_up(&with, rows[i].target);
        for (size_t j = 0; j < COUNT(classes); j++) {
            const ccs_type *integer = read_type(&with, "int"), *type = read_type(&with, classes[j]);
            const ccs_type *args[] = {integer, type, integer};
            const ccs_signature signature = {.result = type, .args = args, .arg_count = 3};
            ck_assert_ok(place(with.target, &signature, &placed));
            ck_assert_str_eq(places(with.target, &placed.call.result, 1), rows[i].result);
            ck_assert_str_eq(places(with.target, placed.args, 3), rows[i].args);
            ck_assert_reg(placed.call.summary.returned_address, rows[i].returned);
            ck_assert_int_eq(placed.args[1].copy, CCS_COPY_NONE);

            static struct lowered_call lowered;
            static struct placed other;
            ck_assert_ok(lower(with.target, &signature, false, &lowered));
            ck_assert_ok(place_lowered(&lowered, &other));
            ck_assert(same_call(&placed.call, &other.call));
        }
        tear_down(&with);
    }
}

/* From Clang 22's code. */
START_TEST(apple_aligns_a_packed_vector_operand_to_its_slot)
{
    set_up(&with, "arm64-apple-darwin");
    read_prototype(&with, "void int ... int packed{ vector 4 int }");
    ck_assert_ok(place(with.target, &with.signature, &placed));
    ck_assert_str_eq(places(with.target, placed.args, 3), "x0 sp+0 sp+8");
    ck_assert_int_eq(placed.args[2].warning, 0);
    tear_down(&with);
}

START_TEST(the_convention_is_chosen_per_call)
{
    static const struct {
        const char *target, *prototype;
        ccs_convention asked, in_force;
        const char *args;
    } rows[] = {
        {"arm-linux-gnueabihf", "void int double", CCS_CONV_AAPCS_VFP, CCS_CONV_AAPCS_VFP, "r0 d0"},
        {"arm-linux-gnueabihf", "void int double", CCS_CONV_AAPCS, CCS_CONV_AAPCS, "r0 r2,r3"},
        {"arm-linux-gnueabihf", "void int double ...", CCS_CONV_DEFAULT, CCS_CONV_AAPCS,
         "r0 r2,r3"},
        {"arm-linux-gnueabi -mfloat-abi=softfp", "void double", CCS_CONV_AAPCS_VFP,
         CCS_CONV_AAPCS_VFP, "d0"},
        {"aarch64-linux-gnu", "void double", CCS_CONV_AARCH64_VECTOR, CCS_CONV_AARCH64_VECTOR,
         "v0"},
        {"aarch64-linux-gnu", "void double sve int sve bool", CCS_CONV_DEFAULT,
         CCS_CONV_AARCH64_SVE, "v0 z1 p0"},
    };
    for (size_t i = 0; i < COUNT(rows); i++) {
        set_up(&with, rows[i].target);
        read_prototype(&with, rows[i].prototype);
        with.signature.convention = rows[i].asked;
        ck_assert_ok(place(with.target, &with.signature, &placed));
        ck_assert_str_eq(places(with.target, placed.args, placed.call.arg_count), rows[i].args);
        ck_assert_int_eq(placed.call.summary.convention, rows[i].in_force);
        tear_down(&with);
    }
}

static void expect_refused(const ccs_signature *signature, ccs_status wanted)
{
    ccs_reason result, args[MAX_ARGS];
    ck_assert_status(place(with.target, signature, &placed), wanted);
    ck_assert_status(ccs_explain(with.target, signature, &result, args), wanted);
}

START_TEST(a_call_that_cannot_be_made_is_refused)
{
    static const struct {
        const char *target, *prototype;
        ccs_convention convention;
        ccs_status status;
    } rows[] = {
        {"mips-linux-gnu", "void int void", CCS_CONV_DEFAULT, CCS_ERR_BAD_TYPE},
        {"arm-linux-gnueabi", "array 2 int", CCS_CONV_DEFAULT, CCS_ERR_BAD_TYPE},
        {"aarch64-linux-gnu", "void array 2 int", CCS_CONV_DEFAULT, CCS_ERR_BAD_TYPE},
        {"aarch64-linux-gnu", "void int ... float", CCS_CONV_DEFAULT, CCS_ERR_NOT_PROMOTED},
        {"mips64-linux-gnuabi64", "void int ... short", CCS_CONV_DEFAULT, CCS_ERR_NOT_PROMOTED},
        {"mips-linux-gnu", "void 2* { array 1073741824 char }", CCS_CONV_DEFAULT,
         CCS_ERR_TOO_LARGE},
        {"arm-linux-gnueabi", "void 9* { array 536870912 char }", CCS_CONV_DEFAULT,
         CCS_ERR_TOO_LARGE},
        {"mips64-linux-gnuabi64", "void { array 4294967295 long }", CCS_CONV_DEFAULT,
         CCS_ERR_TOO_LARGE},
        {"arm-linux-gnueabi", "void", CCS_CONV_AAPCS_VFP, CCS_ERR_CONVENTION},
        {"arm-linux-gnueabihf", "void int ...", CCS_CONV_AAPCS_VFP, CCS_ERR_CONVENTION},
        {"arm-linux-gnueabihf", "void", CCS_CONV_AARCH64_VECTOR, CCS_ERR_CONVENTION},
        {"aarch64-linux-gnu", "void", CCS_CONV_AAPCS, CCS_ERR_CONVENTION},
        {"mips-linux-gnu", "void", (ccs_convention)256, CCS_ERR_CONVENTION},
        {"arm-linux-gnueabi", "void", (ccs_convention)256, CCS_ERR_CONVENTION},
        {"aarch64-linux-gnu", "void", (ccs_convention)256, CCS_ERR_CONVENTION},
    };
    for (size_t i = 0; i < COUNT(rows); i++) {
        set_up(&with, rows[i].target);
        read_prototype(&with, rows[i].prototype);
        with.signature.convention = rows[i].convention;
        expect_refused(&with.signature, rows[i].status);
        ck_assert_status(place_stepwise(with.target, &with.signature, &placed), rows[i].status);
        tear_down(&with);
    }
}

static void check_nonsense(const char *triple)
{
    struct fixture other;
    set_up(&other, triple);
    set_up(&with, triple);
    const ccs_signature good = *read_prototype(&with, "int 12* int");
    const ccs_type *word = good.result, *foreign = read_type(&other, "int");
    for (size_t i = 0; i < good.arg_count; i++) {
        with.args[i] = foreign;
        expect_refused(&good, CCS_ERR_WRONG_TARGET);
        with.args[i] = NULL;
        expect_refused(&good, CCS_ERR_INVALID);
        with.args[i] = word;
    }
    expect_refused(&(ccs_signature){.result = foreign}, CCS_ERR_WRONG_TARGET);
    expect_refused(&(ccs_signature){.result = NULL}, CCS_ERR_INVALID);
    expect_refused(&(ccs_signature){.result = word, .arg_count = 1}, CCS_ERR_INVALID);
    expect_refused(&(ccs_signature){.result = word, .flags = 1U << 20}, CCS_ERR_INVALID);
    expect_refused(&(ccs_signature){.result = word, .flags = CCS_VARIADIC, .named_count = 1},
                   CCS_ERR_INVALID);
    expect_refused(NULL, CCS_ERR_INVALID);
    ck_assert_status(place(NULL, &good, &placed), CCS_ERR_INVALID);
    ck_assert_status(ccs_analyze(with.target, &good, NULL, placed.args, placed.pieces, MAX_PIECES),
                     CCS_ERR_INVALID);
    ck_assert_status(ccs_analyze(with.target, &good, &placed.call, NULL, placed.pieces, MAX_PIECES),
                     CCS_ERR_INVALID);
    ck_assert_status(ccs_analyze(with.target, &good, &placed.call, placed.args, NULL, MAX_PIECES),
                     CCS_ERR_INVALID);
    ck_assert_ok(
        ccs_analyze(with.target, read_prototype(&with, "void"), &placed.call, NULL, NULL, 0));
    tear_down(&with);
    tear_down(&other);
}

START_TEST(a_signature_that_means_nothing_is_refused)
{
    for (size_t i = 0; ccs_known_triple(i); i++)
        check_nonsense(ccs_known_triple(i));
}

RUN_TESTS("calls", a_class_that_is_non_trivial_for_calls_keeps_its_address,
          apple_aligns_a_packed_vector_operand_to_its_slot, the_convention_is_chosen_per_call,
          a_call_that_cannot_be_made_is_refused, a_signature_that_means_nothing_is_refused)
