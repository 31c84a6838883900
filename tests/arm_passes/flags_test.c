/* Flag copies, and which subtargets exist. machine.sh runs the copies. */
#include "room.h"

#include <ccstate/arm_flags.h>

START_TEST(copies_have_the_documented_encodings)
{
    for (enum core_id id = 0; id < CORE_COUNT; id++) {
        struct snippet snippet;
        const ccs_status read = ccs_arm_emit_read_flags(core(id), 0, empty(&snippet));
        const ccs_status write = ccs_arm_emit_write_flags(core(id), 0, &snippet.code);
        const bool lacking = id == THUMB_V4T || id == THUMB_V5 || id == THUMB_V6;
        ck_assert_int_eq(read, lacking ? CCS_ERR_NO_INSTRUCTION : CCS_OK);
        ck_assert_int_eq(write, read);
        ck_assert_str_eq(snippet.text, lacking ? "" : "mrs r0, apsr\nmsr apsr_nzcvq, r0\n");
        ck_assert_uint_eq(snippet.code.bytes_size, lacking ? 0 : 8);
        ck_assert_mem_eq(snippet.bytes,
                         is_thumb(core(id)) ? "\xef\xf3\x00\x80\x80\xf3\x00\x88"
                                            : "\x00\x00\x0f\xe1\x00\xf0\x28\xe1",
                         snippet.code.bytes_size);
    }
}
END_TEST

START_TEST(bad_arguments_are_refused)
{
    static const unsigned registers[] = {13, 15, 16, 1000};
    ccs_code code = {0};
    for (size_t i = 0; i < COUNT_OF(registers); i++) {
        ck_assert_int_eq(ccs_arm_emit_read_flags(core(V7M), registers[i], &code), CCS_ERR_INVALID);
        ck_assert_int_eq(ccs_arm_emit_write_flags(core(V7M), registers[i], &code), CCS_ERR_INVALID);
    }
    ck_assert_int_eq(ccs_arm_emit_read_flags(NULL, 0, &code), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_arm_emit_read_flags(core(V7M), 0, NULL), CCS_ERR_INVALID);
    ck_assert_uint_eq(code.bytes_size, 0);
}
END_TEST

START_TEST(cores_that_do_not_exist_are_refused)
{
    static const ccs_arm_subtarget impossible[] = {
        CORE(ARM, V7, M),
        CORE(THUMB2, V6, M),
        CORE(THUMB2, V5TE, A),
        CORE(THUMB1, V7, A),
        CORE(THUMB1, V7, M),
        CORE(ARM, V6, R),
        {.isa = CCS_ARM_ISA_ARM},
        {.isa = (ccs_arm_isa)3, .arch = CCS_ARM_V7},
        {.arch = CCS_ARM_V7, .flags = 2},
    };
    ccs_code code = {0};
    for (size_t i = 0; i < COUNT_OF(impossible); i++)
        ck_assert_int_eq(ccs_arm_emit_read_flags(&impossible[i], 0, &code), CCS_ERR_INVALID);
}
END_TEST

static ccs_status read_flags(ccs_code *code)
{
    return ccs_arm_emit_read_flags(core(V6M), 12, code);
}

static ccs_status write_flags(ccs_code *code)
{
    return ccs_arm_emit_write_flags(core(ARM_V7), 14, code);
}

START_TEST(small_buffers_are_reported)
{
    check_every_capacity(read_flags);
    check_every_capacity(write_flags);
}
END_TEST

RUN_TESTS("arm flags", copies_have_the_documented_encodings, bad_arguments_are_refused,
          cores_that_do_not_exist_are_refused, small_buffers_are_reported)
