/* The flags are those of LLVM's MipsCCState; the places are those of GCC 12's and Clang 22's code.
 */
#include "ways.h"

enum {
    ALL_FLAGS = CCS_WAS_F128 | CCS_WAS_FLOAT | CCS_WAS_FLOAT_VECTOR | CCS_RET_WAS_FLOAT_VECTOR |
                CCS_IS_FIXED
};
enum { QUAD = CCS_WAS_F128 | CCS_WAS_FLOAT };

static const ccs_form forms[] = {CCS_FORMAL_ARGUMENTS, CCS_CALL_OPERANDS, CCS_RETURN,
                                 CCS_CALL_RESULT};

static bool is_result(ccs_form form)
{
    return form == CCS_RETURN || form == CCS_CALL_RESULT;
}

static int queried_flags(const ccs_part *part)
{
    return ccs_original_arg_was_f128(part) * CCS_WAS_F128 |
           ccs_original_arg_was_float(part) * CCS_WAS_FLOAT |
           ccs_original_arg_was_float_vector(part) * CCS_WAS_FLOAT_VECTOR |
           ccs_original_ret_was_float_vector(part) * CCS_RET_WAS_FLOAT_VECTOR |
           ccs_call_operand_is_fixed(part) * CCS_IS_FIXED;
}

/* Two joined words, which start with the flags `stale`. */
static ccs_lowered two_words(ccs_part parts[2], ccs_origin origin, uint32_t stale)
{
    parts[0] = parts[1] =
        (ccs_part){.size = 8, .machine_type = CCS_MT_INTEGER, .align = 16, .flags = stale};
    parts[0].flags |= CCS_PART_JOINED;
    parts[1].offset = 8;
    return (ccs_lowered){.parts = parts, .part_count = 2, .origin = origin};
}

static void expect_flags(const ccs_part parts[2], int flags)
{
    ck_assert_int_eq(parts[0].flags, flags | CCS_PART_JOINED);
    ck_assert_int_eq(parts[1].flags, flags);
    ck_assert_int_eq(queried_flags(&parts[0]), flags);
}

static const struct {
    const char *type;
    ccs_origin origin;
    int argument, result;
} origins[] = {
    {"int128", CCS_ORIGIN_OTHER, 0, 0},
    {"pointer", CCS_ORIGIN_OTHER, 0, 0},
    {"{ double }", CCS_ORIGIN_OTHER, 0, 0},
    {"{ ldouble int }", CCS_ORIGIN_OTHER, 0, 0},
    {"{ vector 4 float }", CCS_ORIGIN_OTHER, 0, 0},
    {"float", CCS_ORIGIN_FLOAT, CCS_WAS_FLOAT, CCS_WAS_FLOAT},
    {"double", CCS_ORIGIN_FLOAT, CCS_WAS_FLOAT, CCS_WAS_FLOAT},
    {"ldouble", CCS_ORIGIN_F128, QUAD, QUAD},
    {"{ ldouble }", CCS_ORIGIN_F128_STRUCT, CCS_WAS_F128, CCS_WAS_F128},
    {"vector 4 int", CCS_ORIGIN_INTEGER_VECTOR, CCS_WAS_FLOAT_VECTOR, 0},
    {"vector 4 float", CCS_ORIGIN_FLOAT_VECTOR, CCS_WAS_FLOAT_VECTOR, CCS_RET_WAS_FLOAT_VECTOR},
};

static int flags_in(ccs_form form, size_t row)
{
    return is_result(form) ? origins[row].result : origins[row].argument | CCS_IS_FIXED;
}

START_TEST(each_form_replaces_the_flags_of_a_list_or_of_one_value)
{
    for (size_t f = 0; f < COUNT(forms); f++) {
        ccs_part parts[COUNT(origins)][2], alone[2];
        ccs_lowered list[COUNT(origins)];
        for (size_t i = 0; i < COUNT(origins); i++)
            list[i] = two_words(parts[i], origins[i].origin, ALL_FLAGS);
        ck_assert_ok(ccs_preanalyze(forms[f], list, COUNT(list), NULL));
        for (size_t i = 0; i < COUNT(origins); i++) {
            expect_flags(parts[i], flags_in(forms[f], i));
            ccs_lowered value = two_words(alone, origins[i].origin, 0);
            ck_assert_ok(ccs_preanalyze_value(forms[f], &value, NULL));
            expect_flags(alone, flags_in(forms[f], i));
        }
    }
}

START_TEST(types_have_the_same_flags_on_every_family)
{
    static const char *const triples[] = {"mips64-linux-gnuabi64", "aarch64-linux-gnu"};
    for (size_t n = 0; n < COUNT(triples) * COUNT(origins); n++) {
        const size_t row = n % COUNT(origins);
        struct fixture with;
        set_up(&with, triples[n / COUNT(origins)]);
        const ccs_type *type = read_type(&with, origins[row].type), *args[] = {type, type};
        const ccs_signature signature = {.result = type,
                                         .args = args,
                                         .arg_count = ccs_type_promoted(type) == type ? 2 : 1,
                                         .named_count = 1,
                                         .flags = CCS_VARIADIC};
        struct placed placed;
        struct lowered_call lowered;
        ck_assert_ok(place(with.target, &signature, &placed));
        ck_assert_int_eq(placed.call.result.flags, origins[row].result);
        /* For MIPS the compilers turn a struct argument into words before pre-analysis. */
        const bool is_words = n == row && origins[row].origin == CCS_ORIGIN_F128_STRUCT;
        const int flags = is_words ? 0 : origins[row].argument;
        ck_assert_int_eq(placed.args[0].flags, flags | CCS_IS_FIXED);
        if (signature.arg_count == 2)
            ck_assert_int_eq(placed.args[1].flags, flags);
        ck_assert_ok(lower(with.target, &signature, false, &lowered));
        ck_assert_int_eq(lowered.result.origin, origins[row].origin);
        tear_down(&with);
    }
}

START_TEST(only_a_call_has_operands_that_are_not_fixed)
{
    for (size_t f = 0; f < COUNT(forms); f++) {
        ccs_part parts[2][2];
        ccs_lowered list[] = {two_words(parts[0], CCS_ORIGIN_F128, 0),
                              two_words(parts[1], CCS_ORIGIN_F128, 0)};
        list[1].flags = CCS_UNNAMED;
        const bool is_call = forms[f] == CCS_CALL_OPERANDS;
        ck_assert_status(ccs_preanalyze(forms[f], list, 2, NULL),
                         is_call ? CCS_OK : CCS_ERR_INVALID);
        expect_flags(parts[0], is_call ? QUAD | CCS_IS_FIXED : 0);
        expect_flags(parts[1], is_call ? QUAD : 0);
    }
}

START_TEST(a_hidden_result_pointer_gets_no_flags)
{
    enum { HIDDEN = CCS_PART_ADDRESS | CCS_PART_HIDDEN_RESULT };
    for (size_t f = 0; f < COUNT(forms); f++) {
        for (size_t i = 0; i < COUNT(origins); i++) {
            ccs_part part = {
                .size = 8, .machine_type = CCS_MT_INTEGER, .flags = HIDDEN | ALL_FLAGS};
            ccs_lowered value = {.parts = &part, .part_count = 1, .origin = origins[i].origin};
            ck_assert_ok(ccs_preanalyze_value(forms[f], &value, "__addtf3"));
            ck_assert_int_eq(part.flags, HIDDEN);
        }
    }
}

/* The value is the last argument, or else the result. Without its flag it goes where the
 * compilers put an integer of its size, or a named one where they put a variadic operand. */
START_TEST(clearing_a_flag_moves_the_value)
{
    static const struct {
        const char *target, *prototype;
        uint32_t flag;
        const char *with, *without;
    } rows[] = {
        {"mips64-linux-gnuabi64", "void int ldouble", CCS_WAS_F128, "f14,f15", "a2,a3"},
        {"mips64el-linux-gnuabin32", "ldouble", CCS_WAS_F128, "f0,f2", "v0,v1"},
        {"mips64-linux-gnuabi64 -msoft-float", "ldouble", CCS_WAS_F128, "v0,a0", "v0,v1"},
        {"mips64-linux-gnuabi64", "{ ldouble }", CCS_WAS_F128, "f0,f1", "v0,v1"},
        {"mips64-linux-gnuabi64 clang -msoft-float", "{ ldouble }", CCS_WAS_F128, "v0,a0", "v0,v1"},
        {"mips64-linux-gnuabi64 -msoft-float", "void 8* int float", CCS_WAS_FLOAT, "sp+0", "sp+4"},
        {"mips-linux-gnu", "vector 4 float", CCS_RET_WAS_FLOAT_VECTOR, "&a0", "v0,v1,a0,a1"},
        {"mips64-linux-gnuabi64", "void double double ...", CCS_IS_FIXED, "f13", "a1"},
        {"mips64-linux-gnuabi64", "void int ldouble ...", CCS_IS_FIXED, "f14,f15", "a2,a3"},
        {"riscv32-linux-gnu", "void int double ...", CCS_IS_FIXED, "fa0", "a2,a3"},
        {"riscv64-linux-gnu", "void { float int } ...", CCS_IS_FIXED, "fa0,a0", "a0"},
        {"arm64-apple-darwin", "void pointer long ...", CCS_IS_FIXED, "x1", "sp+0"},
    };
    for (size_t i = 0; i < COUNT(rows); i++) {
        struct fixture with;
        struct lowered_call call;
        struct placed placed;
        set_up(&with, rows[i].target);
        ck_assert_ok(lower(with.target, read_prototype(&with, rows[i].prototype), false, &call));
        const size_t count = call.arg_count;
        const ccs_lowered *lowered = count ? &call.args[count - 1] : &call.result;
        const ccs_value *value = count ? &placed.args[count - 1] : &placed.call.result;
        ck_assert_ok(place_lowered(&call, &placed));
        ck_assert_str_eq(places(with.target, value, 1), rows[i].with);
        for (size_t j = 0; j < lowered->part_count; j++)
            lowered->parts[j].flags &= ~(uint32_t)rows[i].flag;
        ck_assert_ok(place_lowered(&call, &placed));
        ck_assert_str_eq(places(with.target, value, 1), rows[i].without);
        tear_down(&with);
    }
}

/* A backend has cut the vector of f(int, v4f32) into four words, as it would four ints. */
START_TEST(clearing_the_vector_flag_moves_its_words)
{
    struct fixture with;
    struct lowered_call call;
    struct placed placed;
    set_up(&with, "mips-linux-gnu");
    ck_assert_ok(lower(with.target, read_prototype(&with, "void int int"), false, &call));
    ccs_part words[4];
    for (uint32_t i = 0; i < 4; i++)
        words[i] = (ccs_part){.offset = 4 * i,
                              .size = 4,
                              .machine_type = CCS_MT_INTEGER,
                              .align = 4,
                              .flags = i < 3 ? CCS_PART_JOINED : 0};
    call.args[1] =
        (ccs_lowered){.parts = words, .part_count = 4, .origin = CCS_ORIGIN_FLOAT_VECTOR};
    ck_assert_ok(ccs_preanalyze(CCS_CALL_OPERANDS, call.args, 2, NULL));
    ck_assert_ok(place_lowered(&call, &placed));
    ck_assert_str_eq(places(with.target, placed.args, 2), "a0 a2,a3,sp+16");
    for (size_t i = 0; i < 4; i++)
        words[i].flags &= ~(uint32_t)CCS_WAS_FLOAT_VECTOR;
    ck_assert_ok(place_lowered(&call, &placed));
    ck_assert_str_eq(places(with.target, placed.args, 2), "a0 a1,a2,a3,sp+16");
    tear_down(&with);
}

static void expect_libcall(const char *name, ccs_origin origin, const char *result,
                           const char *operand)
{
    ccs_target *target = make_target("mips64el-linux-gnuabi64", NULL);
    struct lowered_call call = {.arg_count = 1};
    struct placed placed;
    call.result = two_words(&call.parts[0], origin, 0);
    call.args[0] = two_words(&call.parts[2], origin, 0);
    ck_assert_ok(ccs_state_init(&call.state, target, NULL));
    ck_assert_ok(ccs_preanalyze_value(CCS_CALL_RESULT, &call.result, name));
    ck_assert_ok(ccs_preanalyze(CCS_CALL_OPERANDS, call.args, 1, name));
    ck_assert_ok(place_lowered(&call, &placed));
    require(strcmp(places(target, &placed.call.result, 1), result) == 0, "%s's result", name);
    require(strcmp(places(target, placed.args, 1), operand) == 0, "%s's operand", name);
    ccs_target_free(target);
}

START_TEST(a_library_call_is_judged_operand_by_operand)
{
    static const char *const quads[] = {
        "__addtf3", "__subtf3", "__multf3", "__divtf3", "__powitf2",  "__negtf2",  "ceill",
        "floorl",   "truncl",   "roundl",   "rintl",    "nearbyintl", "copysignl", "fmal",
        "fmaxl",    "fminl",    "fmodl",    "sqrtl",    "powl",       "expl",      "exp2l",
        "logl",     "log2l",    "log10l",   "sinl",     "cosl",       "tanl",      "sqrtf128"};
    static const char *const integers[] = {
        "__multi3", "__divti3", "__ashlti3",   "ceil",   "sqrt",    "l",         "f128",
        "",         " ",        "sin sincosl", "fminll", "__addtf", "__addtf33", NULL};
    for (size_t i = 0; i < COUNT(quads); i++)
        expect_libcall(quads[i], CCS_ORIGIN_UNKNOWN_128, "f0,f2", "f12,f13");
    for (size_t i = 0; i < COUNT(integers); i++)
        expect_libcall(integers[i], CCS_ORIGIN_UNKNOWN_128, "v0,v1", "a0,a1");
    expect_libcall("__floattitf", CCS_ORIGIN_UNKNOWN_128, "f0,f2", "a0,a1");
    expect_libcall("__floatuntitf", CCS_ORIGIN_UNKNOWN_128, "f0,f2", "a0,a1");
    expect_libcall("__fixtfti", CCS_ORIGIN_UNKNOWN_128, "v0,v1", "f12,f13");
    expect_libcall("__fixunstfti", CCS_ORIGIN_UNKNOWN_128, "v0,v1", "f12,f13");
}

START_TEST(conversions_and_comparisons_have_a_quad_on_one_side)
{
    static const char *const from[] = {"__eqtf2",      "__netf2",   "__lttf2",    "__letf2",
                                       "__gttf2",      "__getf2",   "__unordtf2", "__trunctfsf2",
                                       "__trunctfdf2", "__fixtfsi", "__fixtfdi",  "__fixunstfsi",
                                       "__fixunstfdi"};
    static const char *const to[] = {"__extendsftf2", "__extenddftf2", "__floatsitf",
                                     "__floatditf",   "__floatunsitf", "__floatunditf"};
    ccs_part parts[2];
    ccs_lowered value = two_words(parts, CCS_ORIGIN_UNKNOWN_128, 0);
    for (size_t i = 0; i < COUNT(from); i++) {
        ck_assert_ok(ccs_preanalyze_value(CCS_CALL_OPERANDS, &value, from[i]));
        expect_flags(parts, QUAD | CCS_IS_FIXED);
    }
    for (size_t i = 0; i < COUNT(to); i++) {
        ck_assert_ok(ccs_preanalyze_value(CCS_CALL_RESULT, &value, to[i]));
        expect_flags(parts, QUAD);
    }
}

START_TEST(the_real_type_beats_the_name)
{
    expect_libcall("__addtf3", CCS_ORIGIN_OTHER, "v0,v1", "a0,a1");
    expect_libcall("__multi3", CCS_ORIGIN_F128, "f0,f2", "f12,f13");
    expect_libcall("__floattitf", CCS_ORIGIN_F128, "f0,f2", "f12,f13");
}

START_TEST(a_callee_ignores_the_name)
{
    ccs_part parts[2];
    ccs_lowered value = two_words(parts, CCS_ORIGIN_UNKNOWN_128, 0);
    ck_assert_ok(ccs_preanalyze_value(CCS_FORMAL_ARGUMENTS, &value, "sqrtl"));
    expect_flags(parts, CCS_IS_FIXED);
    ck_assert_ok(ccs_preanalyze_value(CCS_RETURN, &value, "sqrtl"));
    expect_flags(parts, 0);
}

START_TEST(nonsense_is_refused)
{
    ccs_part parts[2];
    ccs_lowered good = two_words(parts, CCS_ORIGIN_FLOAT, 0);
    ccs_lowered bad[] = {{.part_count = 1}, {.origin = (ccs_origin)99}, {.flags = 1U << 30}};
    for (size_t i = 0; i < COUNT(bad); i++)
        ck_assert_status(ccs_preanalyze_value(CCS_CALL_OPERANDS, &bad[i], NULL), CCS_ERR_INVALID);
    ck_assert_status(ccs_preanalyze_value((ccs_form)99, &good, NULL), CCS_ERR_INVALID);
    ck_assert_status(ccs_preanalyze_value(CCS_RETURN, NULL, NULL), CCS_ERR_INVALID);
    ck_assert_ok(ccs_preanalyze(CCS_RETURN, NULL, 0, NULL));
    ck_assert_int_eq(queried_flags(NULL), 0);
}

RUN_TESTS("pre-analysis", each_form_replaces_the_flags_of_a_list_or_of_one_value,
          types_have_the_same_flags_on_every_family, only_a_call_has_operands_that_are_not_fixed,
          a_hidden_result_pointer_gets_no_flags, clearing_a_flag_moves_the_value,
          clearing_the_vector_flag_moves_its_words, a_library_call_is_judged_operand_by_operand,
          conversions_and_comparisons_have_a_quad_on_one_side, the_real_type_beats_the_name,
          a_callee_ignores_the_name, nonsense_is_refused)
