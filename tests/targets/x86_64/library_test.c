/* What the library says of x86-64 beyond the places that conform checks by running code. */
#include <ccstate/frame.h>
#include <ccstate/tail_call.h>

#include "cc/ways.h"

#include <stdio.h>

#define SYSV CCS_CONV_X86_64_SYSV
#define MS CCS_CONV_X86_64_MS

enum { RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R11 = 11 };

static struct fixture with;
static struct placed placed;

static ccs_status place_as(ccs_convention convention, const char *prototype, struct placed *into)
{
    read_prototype(&with, prototype);
    with.signature.convention = convention;
    return place(with.target, &with.signature, into);
}

/* The result's places, a colon, and the arguments'. */
static const char *places_of(ccs_convention convention, const char *prototype)
{
    static char text[256];
    ck_assert_ok(place_as(convention, prototype, &placed));
    const int length = sprintf(text, "%s: ", places(with.target, &placed.call.result, 1));
    strcpy(text + length, places(with.target, placed.args, placed.call.arg_count));
    return text;
}

START_TEST(the_examples_of_the_psabi)
{
    set_up(&with, "x86_64-linux-gnu -mavx512f");
    ck_assert_str_eq(places_of(0, "void int int { int int double } int int ldouble double"
                                  " vector 8 float vector 16 float double 3* int"),
                     "-: rdi rsi rdx,xmm0 rcx r8 sp+0 xmm1 ymm2 zmm3 xmm4 r9 sp+16 sp+24");
    ck_assert_reg(placed.call.summary.vector_count_register, (ccs_reg){0});
    ck_assert_uint_eq(placed.call.summary.stack_align, 0);
    ck_assert_str_eq(places_of(0, "void int double vector 8 float vector 16 float ..."
                                  " int ldouble vector 8 float vector 16 float double"),
                     "-: rdi xmm0 ymm1 zmm2 rsi sp+0 sp+32 sp+64 xmm3");
    ck_assert_reg(placed.call.summary.vector_count_register, GENERAL(RAX));
    ck_assert_uint_eq(placed.call.summary.vector_count, 4);
    ck_assert_uint_eq(placed.call.summary.stack_align, 64);
    tear_down(&with);
}

START_TEST(the_examples_of_microsoft)
{
    static const char *const rows[][2] = {
        {"void 6* int", "-: rcx rdx r8 r9 sp+32 sp+40"},
        {"void int double int float int float", "-: rcx xmm1 r8 xmm3 sp+32 sp+40"},
        {"void vector 1 llong vector 4 float { int int int } float 2* vector 4 float",
         "-: rcx &rdx &r8 xmm3 &sp+32 &sp+40"},
        {"int ... int double int", "rax: rcx rdx,xmm1 r8"},
        {"vector 4 float float double int vector 1 llong", "xmm0: xmm0 xmm1 r8 r9"},
        {"{ int int int } int double int float", "&rcx: rdx xmm2 r9 sp+32"},
        {"{ int int } int double int float", "rax: rcx xmm1 r8 xmm3"},
    };
    static const struct {
        const char *target;
        ccs_convention convention;
    } ways[] = {{"x86_64-windows-msvc", 0},
                {"x86_64-w64-mingw32", 0},
                {"x86_64-linux-gnu", MS},
                {"x86_64-linux-gnu clang", MS},
                {"x86_64-linux-gnu -mabi=ms", 0}};
    for (size_t i = 0; i < COUNT(ways); i++) {
        set_up(&with, ways[i].target);
        for (size_t j = 0; j < COUNT(rows); j++) {
            ck_assert_str_eq(places_of(ways[i].convention, rows[j][0]), rows[j][1]);
            ck_assert_int_eq(placed.call.summary.convention, MS);
            ck_assert_uint_ge(placed.call.summary.stack_size, 32);
        }
        places_of(ways[i].convention, "{ int int int } int ... double");
        ck_assert_reg(placed.call.summary.returned_address, GENERAL(RAX));
        ck_assert_uint_eq(placed.args[1].pieces[0].flags, 0);
        ck_assert_uint_eq(placed.args[1].pieces[1].flags, CCS_PIECE_ALSO);
        ck_assert_str_eq(places_of(SYSV, "{ double int } int double"), "xmm0,rax: rdi xmm0");
        ck_assert_status(place_as(CCS_CONV_AAPCS, "void", &placed), CCS_ERR_CONVENTION);
        tear_down(&with);
    }
}

START_TEST(flags_choose_the_registers_and_long_double)
{
    static const char *const rows[][3] = {
        {"x86_64-linux-gnu", "void vector 8 float", "-: sp+0"},
        {"x86_64-linux-gnu -march=haswell", "void vector 8 float vector 8 double", "-: ymm0 sp+0"},
        {"x86_64-linux-gnu -mno-avx -march=haswell", "void vector 8 float", "-: sp+0"},
        {"x86_64-linux-gnu -march=x86-64-v4", "void vector 8 double", "-: zmm0"},
        {"x86_64-linux-gnu", "complex ldouble ldouble", "st0,st1: sp+0"},
        {"x86_64-linux-gnu -mlong-double-64", "ldouble ldouble", "xmm0: xmm0"},
        {"x86_64-linux-android", "ldouble ldouble", "xmm0: xmm0"},
        {"x86_64-windows-msvc", "ldouble ldouble", "xmm0: xmm0"},
        {"x86_64-windows-gnu", "ldouble ldouble", "&rcx: &rdx"},
    };
    for (size_t i = 0; i < COUNT(rows); i++) {
        set_up(&with, rows[i][0]);
        ck_assert_str_eq(places_of(0, rows[i][1]), rows[i][2]);
        tear_down(&with);
    }
}

START_TEST(what_is_not_modelled_is_refused)
{
    static const char *const targets[] = {"i386-linux-gnu",
                                          "i686-w64-mingw32",
                                          "x86_64-linux-gnux32",
                                          "x86_64-pc-cygwin",
                                          "x86_64-linux-gnu -m32",
                                          "x86_64-linux-gnu -mx32",
                                          "x86_64-linux-gnu -march=native"};
    ccs_target *target;
    for (size_t i = 0; i < COUNT(targets); i++)
        ck_assert_status(try_target(targets[i], NULL, &target), CCS_ERR_UNMODELLED_ABI);
    ck_assert_status(try_target("x86_64-windows-msvc gcc", NULL, &target), CCS_ERR_UNSUPPORTED);

    static const char *const rows[][2] = {{"x86_64-linux-gnu -mno-sse", "void double"},
                                          {"x86_64-linux-gnu -mgeneral-regs-only", "float"},
                                          {"x86_64-linux-gnu -mno-80387", "ldouble"}};
    for (size_t i = 0; i < COUNT(rows); i++) {
        set_up(&with, rows[i][0]);
        ck_assert_status(place_as(0, rows[i][1], &placed), CCS_ERR_UNSUPPORTED);
        ck_assert_str_eq(places_of(0, "int pointer"), "rax: rdi");
        tear_down(&with);
    }

    /* It would be returned in memory, were it not refused. */
    set_up(&with, "x86_64-linux-gnu clang");
    ck_assert_status(place_as(0, "atomic vector 32 float", &placed), CCS_ERR_UNSUPPORTED);
    tear_down(&with);
}

START_TEST(clearing_the_fixed_flag_moves_a_value)
{
    static const char *const rows[][3] = {
        {"x86_64-linux-gnu -mavx", "void vector 8 float ...", "sp+0"},
        {"x86_64-windows-gnu", "void double ...", "rcx,xmm0"},
    };
    for (size_t i = 0; i < COUNT(rows); i++) {
        static struct lowered_call lowered;
        set_up(&with, rows[i][0]);
        ck_assert_str_ne(places_of(0, rows[i][1]) + strlen("-: "), rows[i][2]);
        ck_assert_ok(lower(with.target, &with.signature, false, &lowered));
        lowered.args[0].parts->flags &= ~(uint32_t)CCS_IS_FIXED;
        ck_assert_ok(place_lowered(&lowered, &placed));
        ck_assert_str_eq(places(with.target, placed.args, 1), rows[i][2]);
        tear_down(&with);
    }
}

START_TEST(the_stack_is_as_each_convention_says)
{
    static const struct {
        const char *target;
        ccs_convention convention;
        uint32_t red_zone, home_size, kept_of_ymm6;
    } rows[] = {{"x86_64-linux-gnu -mavx", 0, 128, 0, 0},
                {"x86_64-linux-gnu -mavx -mno-red-zone", 0, 0, 0, 0},
                {"x86_64-linux-gnu -mavx", MS, 0, 32, 16},
                {"x86_64-windows-msvc -mavx", 0, 0, 32, 16}};
    for (size_t i = 0; i < COUNT(rows); i++) {
        ccs_frame frame;
        uint32_t kept;
        set_up(&with, rows[i].target);
        ck_assert_ok(ccs_frame_describe(with.target, rows[i].convention, &frame));
        ck_assert_ok(ccs_preserved_size(with.target, rows[i].convention, VECTOR(6), &kept));
        ck_assert_uint_eq(frame.red_zone, rows[i].red_zone);
        ck_assert_uint_eq(frame.home_size, rows[i].home_size);
        ck_assert_uint_eq(kept, rows[i].kept_of_ymm6);
        ck_assert_uint_eq(frame.stack_align, 16);
        ck_assert_uint_eq(frame.entry_offset, 8);
        ck_assert_reg(frame.stack_pointer, GENERAL(RSP));
        ck_assert_reg(frame.link_register, (ccs_reg){0});
        tear_down(&with);
    }
}

START_TEST(a_tail_call_heeds_the_x87_stack_and_both_conventions)
{
    static const struct {
        ccs_convention from, to;
        const char *caller, *callee;
        ccs_tail_obstacle obstacle;
        uint8_t reg;
    } rows[] = {
        {SYSV, SYSV, "ldouble", "ldouble int ... double", CCS_TAIL_ALLOWED, R11},
        {SYSV, SYSV, "void", "ldouble", CCS_TAIL_RESULT_PLACE, 0},
        {SYSV, SYSV, "void 4* ldouble", "void vector 8 float", CCS_TAIL_STACK, 0},
        {SYSV, MS, "int", "int", CCS_TAIL_STACK, 0},
        {MS, SYSV, "int", "int", CCS_TAIL_CLOBBER, RSI},
    };
    set_up(&with, "x86_64-linux-gnu");
    for (size_t i = 0; i < COUNT(rows); i++) {
        static struct placed callee;
        ccs_tail_verdict verdict;
        ck_assert_ok(place_as(rows[i].from, rows[i].caller, &placed));
        ck_assert_ok(place_as(rows[i].to, rows[i].callee, &callee));
        ck_assert_ok(ccs_check_tail_call(with.target, &placed.call, &callee.call, 0, &verdict));
        ck_assert_int_eq(verdict.obstacle, rows[i].obstacle);
        ck_assert_int_eq(verdict.reg.number, rows[i].reg);
    }
    tear_down(&with);
}

RUN_TESTS("x86-64", the_examples_of_the_psabi, the_examples_of_microsoft,
          flags_choose_the_registers_and_long_double, what_is_not_modelled_is_refused,
          clearing_the_fixed_flag_moves_a_value, the_stack_is_as_each_convention_says,
          a_tail_call_heeds_the_x87_stack_and_both_conventions)
