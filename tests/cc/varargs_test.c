/* The interface of the variadic data. varargs.sh runs the data against compiled code. */
#include <ccstate/varargs.h>

#include "support/shorthands.h"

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

RUN_TESTS("varargs", the_save_area_holds_the_registers_that_named_arguments_leave,
          values_and_steps_need_room, a_compilers_contradiction_is_a_warning,
          what_no_windows_va_list_reaches_is_refused, bad_questions_are_refused)
