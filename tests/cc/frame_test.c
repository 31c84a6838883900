/* Register facts that come from the ABI documents, and their agreement with the analysis.
 * frame.sh checks the rest against the compilers. */
#include <ccstate/frame.h>

#include "support/shorthands.h"

#include <string.h>

static ccs_frame frame_of(const ccs_target *target, ccs_convention convention)
{
    ccs_frame frame;
    ck_assert_ok(ccs_frame_describe(target, convention, &frame));
    return frame;
}

static uint32_t preserved(const ccs_target *target, ccs_convention convention, ccs_reg reg)
{
    uint32_t size;
    ck_assert_ok(ccs_preserved_size(target, convention, reg, &size));
    return size;
}

START_TEST(the_stack_is_as_each_platform_says)
{
    static const struct {
        const char *triple;
        uint32_t align, red_zone, home_size;
        uint8_t sp, fp, lr;
        bool chain;
    } rows[] = {
        {"aarch64-linux-gnu", 16, 0, 0, 31, 29, 30, false},
        {"arm64-apple-darwin", 16, 128, 0, 31, 29, 30, true},
        {"aarch64-windows-msvc", 16, 0, 0, 31, 29, 30, true},
        {"arm-linux-gnueabi", 8, 0, 0, 13, 11, 14, false},
        {"thumbv7m-none-eabi", 8, 0, 0, 13, 7, 14, false},
        {"mips-linux-gnu", 8, 0, 16, 29, 30, 31, false},
        {"mips64-linux-gnuabin32", 16, 0, 0, 29, 30, 31, false},
        {"mips64el-linux-gnuabi64", 16, 0, 0, 29, 30, 31, false},
        {"riscv32-linux-gnu", 16, 0, 0, 2, 8, 1, false},
    };
    for (size_t i = 0; i < COUNT(rows); i++) {
        ccs_target *target = make_target(rows[i].triple, NULL);
        const ccs_frame frame = frame_of(target, CCS_CONV_DEFAULT);
        ck_assert_uint_eq(frame.stack_align, rows[i].align);
        ck_assert_uint_eq(frame.red_zone, rows[i].red_zone);
        ck_assert_uint_eq(frame.home_size, rows[i].home_size);
        ck_assert_reg(frame.stack_pointer, GENERAL(rows[i].sp));
        ck_assert_reg(frame.frame_pointer, GENERAL(rows[i].fp));
        ck_assert_reg(frame.link_register, GENERAL(rows[i].lr));
        ck_assert(frame.needs_frame_chain == rows[i].chain);
        ck_assert(ccs_regset_overlaps(target, &frame.off_limits, frame.stack_pointer));
        ccs_target_free(target);
    }
}
END_TEST

START_TEST(a_wider_view_of_a_register_is_kept_only_in_part)
{
    ccs_target *target = make_target("aarch64-linux-gnu", "-march=armv8-a+sve");
    ck_assert_uint_eq(preserved(target, CCS_CONV_DEFAULT, FLOAT(8)), 8);
    ck_assert_uint_eq(preserved(target, CCS_CONV_DEFAULT, SCALABLE(8)), 0);
    ck_assert_uint_eq(preserved(target, CCS_CONV_DEFAULT, PREDICATE(4)), 0);
    ck_assert_uint_eq(preserved(target, CCS_CONV_AARCH64_VECTOR, SCALABLE(23)), 0);
    ck_assert_uint_eq(preserved(target, CCS_CONV_AARCH64_SVE, SCALABLE(23)), 16);
    ccs_target_free(target);

    target = make_target("arm-linux-gnueabihf", NULL);
    ck_assert_uint_eq(preserved(target, CCS_CONV_DEFAULT, VECTOR(3)), 0);
    ck_assert_uint_eq(preserved(target, CCS_CONV_DEFAULT, VECTOR(4)), 16);
    ck_assert_uint_eq(preserved(target, CCS_CONV_DEFAULT, VECTOR(8)), 0);
    ccs_target_free(target);

    target = make_target("mips64-linux-gnuabi64", "-mmsa");
    ck_assert_uint_eq(preserved(target, CCS_CONV_DEFAULT, VECTOR(24)), 8);
    ccs_target_free(target);
}
END_TEST

static size_t usable(const char *triple, const char *flag, ccs_reg_class reg_class)
{
    ccs_target *target = make_target(triple, flag);
    const ccs_frame frame = frame_of(target, CCS_CONV_DEFAULT);
    const size_t count = ccs_regset_count(target, &frame.scratch, reg_class) +
                         ccs_regset_count(target, &frame.callee_saved, reg_class);
    ccs_target_free(target);
    return count;
}

START_TEST(flags_decide_which_registers_there_are)
{
    ck_assert_uint_eq(usable("arm-linux-gnueabi", NULL, CCS_REG_DOUBLE), 0);
    ck_assert_uint_eq(usable("arm-linux-gnueabihf", "-mfpu=vfpv3-d16", CCS_REG_DOUBLE), 16);
    ck_assert_uint_eq(usable("arm-linux-gnueabihf", "-mfpu=neon", CCS_REG_DOUBLE), 32);
    ck_assert_uint_eq(usable("mips-linux-gnu", "-msoft-float", CCS_REG_FLOAT), 0);
    ck_assert_uint_eq(usable("mips-linux-gnu", "-mfpxx", CCS_REG_FLOAT), 16);
    ck_assert_uint_eq(usable("mips-linux-gnu", "-mfp64", CCS_REG_FLOAT), 32);
    ck_assert_uint_eq(usable("mips-linux-gnu", "-mips1", CCS_REG_FLOAT), 32);
    ck_assert_uint_eq(usable("mips-linux-gnu", "-march=r6000", CCS_REG_FLOAT), 16);
    ck_assert_uint_eq(usable("mips-linux-gnu", NULL, CCS_REG_GENERAL), 28);
}
END_TEST

/* Adds the registers of a call that returns a `kind` and has more of them than registers hold. */
static void add_call(const ccs_target *target, ccs_kind kind, ccs_regset *arguments,
                     ccs_regset *results)
{
    ccs_state state;
    ccs_value value;
    ccs_piece pieces[4];
    ccs_summary summary;
    const ccs_type *type = ccs_type_scalar(target, kind);
    ck_assert_ok(ccs_state_init(&state, target, NULL));
    ck_assert_ok(ccs_state_result(&state, type, &value, pieces, 4));
    for (int i = 0; i < 20; i++)
        ck_assert_ok(ccs_state_argument(&state, type, 0, &value, pieces, 4));
    ck_assert_ok(ccs_state_summary(&state, &summary));
    for (size_t i = 0; i < COUNT(arguments->words); i++) {
        arguments->words[i] |= summary.argument_registers.words[i];
        results->words[i] |= summary.result_registers.words[i];
    }
}

START_TEST(argument_and_result_sets_are_those_that_calls_use)
{
    for (size_t n = 0; ccs_known_triple(n); n++) {
        ccs_target *target = make_target(ccs_known_triple(n), NULL);
        const ccs_frame frame = frame_of(target, CCS_CONV_DEFAULT);
        ccs_regset arguments = {{0}}, results = {{0}};
        const ccs_kind kinds[] = {CCS_INT, CCS_LLONG, CCS_FLOAT, CCS_DOUBLE, CCS_LONG_DOUBLE};
        for (size_t i = 0; i < COUNT(kinds); i++)
            add_call(target, kinds[i], &arguments, &results);
        if (strcmp(ccs_target_describe(target)->family, "aarch64") == 0)
            ck_assert_ok(ccs_regset_add(target, &arguments, GENERAL(8)));
        if (strcmp(ccs_target_describe(target)->abi, "sysv") == 0) /* al, in a variadic call */
            ck_assert_ok(ccs_regset_add(target, &arguments, GENERAL(0)));

        for (size_t i = 0; i < COUNT(arguments.words); i++) {
            ck_assert_msg(arguments.words[i] == frame.arguments.words[i], "%s",
                          ccs_known_triple(n));
            ck_assert_uint_eq(results.words[i] & ~frame.results.words[i], 0);
            const uint64_t changed =
                arguments.words[i] | frame.results.words[i] | frame.linker_scratch.words[i];
            ck_assert_uint_eq(changed & frame.callee_saved.words[i], 0);
            ck_assert_uint_eq(arguments.words[i] & frame.linker_scratch.words[i], 0);
        }
        ccs_target_free(target);
    }
}
END_TEST

START_TEST(bad_questions_are_refused)
{
    ccs_target *target = make_target("mips-linux-gnu", NULL);
    ccs_frame frame;
    uint32_t size;
    ck_assert_int_eq(ccs_frame_describe(NULL, CCS_CONV_DEFAULT, &frame), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_frame_describe(target, CCS_CONV_DEFAULT, NULL), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_frame_describe(target, CCS_CONV_AAPCS, &frame), CCS_ERR_CONVENTION);
    ck_assert_int_eq(ccs_preserved_size(target, 0, GENERAL(32), &size), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_preserved_size(target, 0, PREDICATE(0), &size), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_preserved_size(target, 0, GENERAL(16), NULL), CCS_ERR_INVALID);
    ccs_target_free(target);
}
END_TEST

RUN_TESTS("frame", the_stack_is_as_each_platform_says,
          a_wider_view_of_a_register_is_kept_only_in_part, flags_decide_which_registers_there_are,
          argument_and_result_sets_are_those_that_calls_use, bad_questions_are_refused)
