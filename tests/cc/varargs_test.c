/* The interface of the variadic data. varargs.sh runs the data against compiled code. */
#include <ccstate/varargs.h>
#include <stdio.h>

#include "ways.h"

static ccs_summary summary_of(const ccs_target *target, const ccs_type *named, int count,
                              uint32_t flags)
{
    ccs_state state;
    ccs_value value;
    ccs_piece pieces[4];
    ccs_summary summary;
    ck_assert_ok(ccs_state_init(&state, target, &(ccs_state_options){.flags = flags}));
    while (count--)
        ck_assert_ok(ccs_state_argument(&state, named, 0, &value, pieces, 4));
    ck_assert_ok(ccs_state_summary(&state, &summary));
    return summary;
}

START_TEST(the_save_area_holds_the_registers_that_named_arguments_leave)
{
    static const struct {
        const char *triple;
        int named;
        size_t saves;
        uint32_t size;
        bool is_fixed;
        int32_t offset;
    } rows[] = {
        {"aarch64-linux-gnu", 1, 15, 192, false, 0},
        {"aarch64-linux-gnu", 9, 8, 128, false, 0},
        {"arm64-apple-darwin", 1, 0, 0, false, 0},
        {"aarch64-windows-msvc", 1, 7, 64, true, -64},
        {"arm-linux-gnueabihf", 0, 4, 16, true, -16},
        {"arm-linux-gnueabihf", 3, 1, 8, true, -8},
        {"arm-linux-gnueabihf", 4, 0, 0, false, 0},
        {"mips-linux-gnu", 1, 3, 12, true, 4},
        {"mips64-linux-gnuabin32", 2, 6, 48, true, -48},
        {"riscv64-linux-gnu", 1, 7, 64, true, -64},
        {"riscv32-linux-gnu", 7, 1, 8, true, -8},
        {"x86_64-linux-gnu", 1, 13, 176, false, 0},
        {"x86_64-windows-msvc", 1, 3, 24, true, 16},
    };
    for (size_t i = 0; i < COUNT(rows); i++) {
        ccs_target *target = make_target(rows[i].triple, NULL);
        const ccs_summary summary =
            summary_of(target, ccs_type_scalar(target, CCS_INT), rows[i].named, CCS_VARIADIC);
        for (size_t room = 0; room <= rows[i].saves; room++) {
            ccs_va_area area;
            ccs_va_save *saves = room ? malloc(room * sizeof *saves) : NULL;
            ck_assert_int_eq(ccs_va_save_area(target, &summary, &area, saves, room),
                             room < rows[i].saves ? CCS_ERR_NO_ROOM : CCS_OK);
            ck_assert_uint_eq(area.save_count, rows[i].saves);
            ck_assert_uint_eq(area.size, rows[i].size);
            ck_assert(area.is_fixed == rows[i].is_fixed);
            ck_assert_int_eq(area.offset, rows[i].offset);
            free(saves);
        }
        ccs_target_free(target);
    }
}
END_TEST

START_TEST(values_and_steps_need_room)
{
    ccs_target *target = make_target("aarch64-linux-gnu", NULL);
    const ccs_type *type = ccs_type_scalar(target, CCS_INT128);
    const ccs_summary summary = summary_of(target, type, 1, CCS_VARIADIC);
    for (size_t room = 0; room <= 5; room++) {
        ccs_va_value *values = room ? malloc(room * sizeof *values) : NULL;
        ck_assert_int_eq(ccs_va_start(target, &summary, values, room),
                         room < 5 ? CCS_ERR_NO_ROOM : CCS_OK);
        free(values);
    }

    ccs_va_plan plan;
    ck_assert_int_eq(ccs_va_arg(target, type, &plan, NULL, 0), CCS_ERR_NO_ROOM);
    const size_t needed = plan.step_count;
    for (size_t room = 1; room <= needed; room++) {
        ccs_va_step *steps = malloc(room * sizeof *steps);
        ck_assert_int_eq(ccs_va_arg(target, type, &plan, steps, room),
                         room < needed ? CCS_ERR_NO_ROOM : CCS_OK);
        ck_assert_uint_eq(plan.step_count, needed);
        free(steps);
    }
    ccs_target_free(target);
}
END_TEST

START_TEST(a_compilers_contradiction_is_a_warning)
{
    const ccs_compiler compilers[] = {CCS_COMPILER_GCC, CCS_COMPILER_CLANG};
    for (size_t i = 0; i < COUNT(compilers); i++) {
        ccs_target *target;
        ccs_va_plan plan;
        ccs_va_step steps[16];
        ck_assert_ok(ccs_target_new("mips64-linux-gnuabi64",
                                    &(ccs_target_options){.compiler = compilers[i]}, &target));
        ck_assert_ok(ccs_va_arg(target, ccs_type_scalar(target, CCS_INT128), &plan, steps, 16));
        ck_assert((plan.warning != 0) == (compilers[i] == CCS_COMPILER_CLANG));
        ccs_target_free(target);
    }
}
END_TEST

START_TEST(what_no_windows_va_list_reaches_is_refused)
{
    ccs_target *target = make_target("aarch64-windows-msvc", NULL);
    ccs_types *types;
    const ccs_type *vector;
    ck_assert_ok(ccs_types_new(target, NULL, &types));
    ck_assert_ok(ccs_type_vector(types, ccs_type_scalar(target, CCS_INT), 4, &vector));

    ccs_va_value value;
    ccs_summary summary = summary_of(target, vector, 8, CCS_VARIADIC);
    ck_assert_ok(ccs_va_start(target, &summary, &value, 1));
    summary = summary_of(target, vector, 9, CCS_VARIADIC);
    ck_assert_int_eq(ccs_va_start(target, &summary, &value, 1), CCS_ERR_UNSUPPORTED);
    ccs_types_free(types);
    ccs_target_free(target);
}
END_TEST

START_TEST(bad_questions_are_refused)
{
    ccs_target *target = make_target("arm-linux-gnueabi", NULL);
    ccs_target *other = make_target("mips-linux-gnu", NULL);
    const ccs_type *integer = ccs_type_scalar(target, CCS_INT);
    const ccs_summary fixed = summary_of(target, integer, 1, 0);
    const ccs_summary variadic = summary_of(target, integer, 1, CCS_VARIADIC);
    ccs_va_list list;
    ccs_va_area area;
    ccs_va_value value;
    ccs_va_plan plan;
    ck_assert_int_eq(ccs_va_list_describe(NULL, &list), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_va_list_describe(target, NULL), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_va_save_area(target, &fixed, &area, NULL, 0), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_va_save_area(target, &variadic, &area, NULL, 4), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_va_save_area(target, &variadic, NULL, NULL, 0), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_va_start(target, NULL, &value, 1), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_va_start(target, &variadic, NULL, 1), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_va_arg(target, NULL, &plan, NULL, 0), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_va_arg(target, integer, NULL, NULL, 0), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_va_arg(target, integer, &plan, NULL, 1), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_va_arg(other, integer, &plan, NULL, 0), CCS_ERR_WRONG_TARGET);
    ck_assert_int_eq(ccs_va_arg(target, ccs_type_scalar(target, CCS_FLOAT), &plan, NULL, 0),
                     CCS_ERR_NOT_PROMOTED);
    ck_assert_int_eq(ccs_va_arg(target, ccs_type_scalar(target, CCS_VOID), &plan, NULL, 0),
                     CCS_ERR_BAD_TYPE);
    ccs_target_free(other);
    ccs_target_free(target);
}
END_TEST

/* SSA form. */

enum { MAX_INSTRUCTIONS = 512 };

struct fetched {
    ccs_va_plan plan;
    ccs_va_instruction code[MAX_INSTRUCTIONS];
};

static bool gives_value(const ccs_va_instruction *instruction)
{
    return instruction->opcode <= CCS_VA_SSA_LOAD;
}

/* What ccs_va_fetch(3) promises of operands, pointers and paths. */
static bool is_well_formed(const struct fetched *fetched)
{
    const ccs_va_instruction *code = fetched->code;
    const size_t shared = code[1].opcode == CCS_VA_SSA_TEMPORARY ? 2 : 1;
    size_t start = shared, paths = 0, branches = 0;
    for (size_t n = shared; n < fetched->plan.step_count; n++) {
        const ccs_va_opcode opcode = code[n].opcode;
        const uint32_t left = code[n].left, right = code[n].right;
        const bool is_sum = opcode == CCS_VA_SSA_ADD || opcode == CCS_VA_SSA_AND;
        if (opcode <= CCS_VA_SSA_TEMPORARY || left >= n || right >= n ||
            (left >= shared && left < start) || (right >= shared && right < start) ||
            !gives_value(&code[left]) || !gives_value(&code[right]))
            return false;
        if (is_sum ? code[right].is_address || code[n].is_address != code[left].is_address
                   : code[left].is_address == (opcode == CCS_VA_SSA_BRANCH))
            return false;
        if (opcode == CCS_VA_SSA_BRANCH && paths)
            return false;
        branches += opcode == CCS_VA_SSA_BRANCH;
        paths += opcode == CCS_VA_SSA_RESULT;
        start = opcode == CCS_VA_SSA_RESULT ? n + 1 : start;
    }
    return code->opcode == CCS_VA_SSA_LIST && start == fetched->plan.step_count &&
           paths == (branches ? 2 : 1);
}

static bool same_code(const struct fetched *first, const struct fetched *second)
{
    bool is_same = first->plan.step_count == second->plan.step_count;
    for (size_t n = 0; is_same && n < first->plan.step_count; n++) {
        const ccs_va_instruction *one = &first->code[n], *other = &second->code[n];
        is_same = one->opcode == other->opcode && one->left == other->left &&
                  one->right == other->right && one->constant == other->constant &&
                  one->size == other->size;
    }
    return is_same;
}

static ccs_status fetch(const struct fixture *with, const ccs_type *type, struct fetched *fetched)
{
    return ccs_va_fetch(with->target, type, &fetched->plan, fetched->code, MAX_INSTRUCTIONS);
}

static ccs_status fetch_lowered(const struct fixture *with, const ccs_lowered *lowered,
                                struct fetched *fetched)
{
    return ccs_va_fetch_lowered(with->target, lowered, &fetched->plan, fetched->code,
                                MAX_INSTRUCTIONS);
}

START_TEST(typed_and_split_operands_give_the_same_well_formed_code)
{
    static const char *const types[] = {"int",
                                        "double",
                                        "{ }",
                                        "{ char }",
                                        "{ float float float }",
                                        "{ double int }",
                                        "{ aligned 16 int }",
                                        "{ array 9 int }",
                                        "vector 4 int",
                                        "vector 2 short",
                                        "complex double"};
    static struct fetched typed, split;
    static struct lowered_call call;
    for (size_t i = 0; ccs_known_triple(i); i++) {
        struct fixture with;
        set_up(&with, ccs_known_triple(i));
        for (size_t j = 0; j < COUNT(types); j++) {
            const ccs_type *type = read_type(&with, types[j]);
            const ccs_signature signature = {read_type(&with, "void"), &type, 1,
                                             .flags = CCS_VARIADIC};
            require(fetch(&with, type, &typed) == CCS_OK &&
                        lower(with.target, &signature, false, &call) == CCS_OK &&
                        fetch_lowered(&with, call.args, &split) == CCS_OK &&
                        is_well_formed(&typed) && same_code(&typed, &split),
                    "%s on %s", types[j], ccs_known_triple(i));
            require(j > 1 || typed.plan.step_count <= 32, "a scalar takes too many");
        }
        tear_down(&with);
    }
}
END_TEST

/* AAPCS64 saves each member of an HFA in 16 bytes, and the psABI an eightbyte in its own bank. */
START_TEST(only_an_operand_in_pieces_or_misaligned_is_copied)
{
    static const struct {
        const char *triple, *type;
        size_t copies;
    } rows[] = {
        {"aarch64-linux-gnu", "double", 0},
        {"aarch64_be-linux-gnu", "int", 0},
        {"aarch64-linux-gnu", "vector 4 int", 0},
        {"aarch64-linux-gnu", "{ int int int }", 0},
        {"aarch64-linux-gnu", "{ array 9 int }", 0},
        {"aarch64-linux-gnu", "{ float float float }", 3},
        {"arm64-apple-darwin", "{ float float float }", 0},
        {"arm-linux-gnueabihf", "{ array 9 double }", 0},
        {"arm-linux-gnueabihf", "{ aligned 16 int }", 1},
        {"riscv64-linux-gnu", "{ double int }", 0},
        {"riscv64-linux-gnu clang", "aligned 16 { array 4 double }", 1},
        {"x86_64-linux-gnu", "{ int int int }", 0},
        {"x86_64-linux-gnu", "vector 4 int", 0},
        {"x86_64-linux-gnu", "{ double int }", 2},
        {"x86_64-linux-gnu", "{ aligned 16 long long }", 1},
        {"x86_64-windows-msvc", "{ double int }", 0},
    };
    static struct fetched fetched;
    for (size_t i = 0; i < COUNT(rows); i++) {
        struct fixture with;
        set_up(&with, rows[i].triple);
        ck_assert_ok(fetch(&with, read_type(&with, rows[i].type), &fetched));
        size_t copies = 0;
        for (size_t n = 0; n < fetched.plan.step_count; n++)
            copies += fetched.code[n].opcode == CCS_VA_SSA_COPY;
        require(copies == rows[i].copies &&
                    (fetched.code[1].opcode == CCS_VA_SSA_TEMPORARY) == (copies != 0),
                "%s on %s: %zu copies", rows[i].type, rows[i].triple, copies);
        tear_down(&with);
    }
}
END_TEST

/* Each piece is in the same place, though a family may call its bytes an integer. */
static bool same_places(const ccs_value *first, const ccs_value *second)
{
    bool is_same = first->piece_count == second->piece_count;
    for (uint32_t i = 0; is_same && i < first->piece_count; i++) {
        ccs_piece piece = second->pieces[i];
        piece.machine_type = first->pieces[i].machine_type;
        is_same = !memcmp(&piece, &first->pieces[i], sizeof piece);
    }
    return is_same;
}

static void compare_unpromoted_floats(const char *target)
{
    static struct fetched typed, lowered;
    struct fixture with;
    if (try_target(target, NULL, &with.target) != CCS_OK)
        return; /* the platform has one compiler */
    const ccs_type *type = ccs_type_scalar(with.target, CCS_FLOAT32);
    ccs_part part = {.size = 4, .machine_type = CCS_MT_FLOAT, .align = 4};
    const ccs_lowered real = {&part, 1, CCS_ORIGIN_FLOAT, CCS_UNNAMED, .size = 4, .align = 4};
    ccs_lowered operand = real;
    ck_assert_ok(ccs_preanalyze_value(CCS_CALL_OPERANDS, &operand, NULL));

    ccs_state states[2];
    ck_assert_ok(ccs_state_init(states, with.target, &(ccs_state_options){.flags = CCS_VARIADIC}));
    states[1] = states[0];
    for (int n = 0; n < 12; n++) {
        ccs_value values[2];
        ccs_piece pieces[2][2];
        require(
            !ccs_state_argument(&states[0], type, CCS_UNNAMED, &values[0], pieces[0], 2) &&
                !ccs_state_lowered_arguments(&states[1], &operand, 1, &values[1], pieces[1], 2) &&
                same_places(&values[0], &values[1]),
            "operand %d on %s", n, target);
    }
    require(!fetch(&with, type, &typed) && !fetch_lowered(&with, &real, &lowered) &&
                same_code(&typed, &lowered),
            "va_arg on %s", target);
    ccs_target_free(with.target);
}

START_TEST(an_unpromoted_float_travels_alike_typed_and_lowered)
{
    for (size_t i = 0; ccs_known_triple(i); i++) {
        char target[128];
        compare_unpromoted_floats(ccs_known_triple(i));
        snprintf(target, sizeof target, "%s clang", ccs_known_triple(i));
        compare_unpromoted_floats(target);
    }
}
END_TEST

/* GCC's va_arg reads the first four bytes of the saved register, though its callers fill the last.
 */
START_TEST(an_unpromoted_float_lies_where_big_endian_n64_reads_it)
{
    static struct placed placed;
    ccs_target *target = make_target("mips64-linux-gnuabi64", NULL);
    const ccs_type *real = ccs_type_scalar(target, CCS_FLOAT32);
    ck_assert_ok(place(target, &(ccs_signature){real, &real, 1, .flags = CCS_VARIADIC}, &placed));
    ck_assert_uint_eq(placed.args->pieces->shift, 32);
    ck_assert_uint_ne(placed.args->warning, 0);
    ccs_target_free(target);
}
END_TEST

START_TEST(instructions_need_room)
{
    ccs_target *target = make_target("x86_64-linux-gnu", NULL);
    const ccs_type *type = ccs_type_scalar(target, CCS_INT128);
    ccs_va_plan plan;
    ck_assert_status(ccs_va_fetch(target, type, &plan, NULL, 0), CCS_ERR_NO_ROOM);
    const size_t needed = plan.step_count;
    for (size_t room = 1; room <= needed; room++) {
        ccs_va_instruction *code = malloc(room * sizeof *code);
        ck_assert_status(ccs_va_fetch(target, type, &plan, code, room),
                         room < needed ? CCS_ERR_NO_ROOM : CCS_OK);
        ck_assert_uint_eq(plan.step_count, needed);
        free(code);
    }
    ck_assert_status(ccs_va_fetch(NULL, type, &plan, NULL, 0), CCS_ERR_INVALID);
    ck_assert_status(ccs_va_fetch(target, NULL, &plan, NULL, 0), CCS_ERR_INVALID);
    ck_assert_status(ccs_va_fetch(target, type, NULL, NULL, 0), CCS_ERR_INVALID);
    ck_assert_status(ccs_va_fetch(target, type, &plan, NULL, 1), CCS_ERR_INVALID);
    ck_assert_status(ccs_va_fetch_lowered(target, NULL, &plan, NULL, 0), CCS_ERR_INVALID);
    ccs_target_free(target);
}
END_TEST

START_TEST(a_lowered_operand_that_could_come_apart_is_refused)
{
    static struct fetched fetched;
    struct fixture with;
    ccs_part parts[65];
    for (uint32_t i = 0; i < COUNT(parts); i++)
        parts[i] = (ccs_part){8 * i, 8, CCS_MT_INTEGER, .align = 8};
    ccs_lowered words = {parts, .part_count = 2};

    set_up(&with, "x86_64-linux-gnu");
    ck_assert_status(fetch_lowered(&with, &words, &fetched), CCS_ERR_UNSUPPORTED);
    for (words.part_count = 2; words.part_count <= 7; words.part_count++) {
        parts[words.part_count - 2].flags = CCS_PART_JOINED;
        ck_assert_status(fetch_lowered(&with, &words, &fetched),
                         words.part_count == 6 ? CCS_ERR_UNSUPPORTED : CCS_OK);
    }
    words.part_count = COUNT(parts);
    ck_assert_status(fetch_lowered(&with, &words, &fetched), CCS_ERR_TOO_LARGE);
    tear_down(&with);

    set_up(&with, "arm-linux-gnueabi");
    words = (ccs_lowered){&parts[10], .part_count = 2};
    ck_assert_ok(fetch_lowered(&with, &words, &fetched));
    parts[10].size = parts[10].align = 4;
    ck_assert_status(fetch_lowered(&with, &words, &fetched), CCS_ERR_UNSUPPORTED);
    parts[10].pinned = GENERAL(12);
    ck_assert_status(fetch_lowered(&with, &words, &fetched), CCS_ERR_INVALID);
    tear_down(&with);
}
END_TEST

RUN_TESTS("varargs", typed_and_split_operands_give_the_same_well_formed_code,
          only_an_operand_in_pieces_or_misaligned_is_copied,
          an_unpromoted_float_travels_alike_typed_and_lowered,
          an_unpromoted_float_lies_where_big_endian_n64_reads_it, instructions_need_room,
          a_lowered_operand_that_could_come_apart_is_refused,
          the_save_area_holds_the_registers_that_named_arguments_leave, values_and_steps_need_room,
          a_compilers_contradiction_is_a_warning, what_no_windows_va_list_reaches_is_refused,
          bad_questions_are_refused)
