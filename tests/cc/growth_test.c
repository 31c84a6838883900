/* What later releases may give a meaning is refused today. */
#include "core.h"

#include <ccstate/arm_branch.h>
#include <ccstate/arm_constant.h>

static struct fixture with;

/* CALL succeeds, and fails once the last byte of OBJECT's `reserved` is set. */
#define expect_guarded(object, call)                                                               \
    do {                                                                                           \
        unsigned char *last = (unsigned char *)&(object).reserved + sizeof((object).reserved) - 1; \
        *last = 1;                                                                                 \
        ck_assert_status(call, CCS_ERR_INVALID);                                                   \
        *last = 0;                                                                                 \
        ck_assert_ok(call);                                                                        \
    } while (0)

START_TEST(the_core_guards_its_reserved_members)
{
    set_up(&with, "aarch64-linux-gnu");
    ccs_target *target;
    ccs_target_options options = {0};
    expect_guarded(options, ccs_target_new("mips-linux-gnu", &options, &target));
    ccs_target_free(target);

    const ccs_type *type;
    ccs_field field = {.type = read_type(&with, "int")};
    ccs_record record = {.fields = &field, .field_count = 1};
    expect_guarded(field, ccs_type_record(with.types, &record, &type));
    expect_guarded(record, ccs_type_record(with.types, &record, &type));

    ccs_state state;
    ccs_state_options state_options = {0};
    expect_guarded(state_options, ccs_state_init(&state, with.target, &state_options));
    ccs_lowered lowered = {0};
    ccs_value value;
    expect_guarded(lowered, ccs_preanalyze_value(CCS_CALL_OPERANDS, &lowered, NULL));
    expect_guarded(lowered, ccs_state_lowered_arguments(&state, &lowered, 1, &value, NULL, 0));
    tear_down(&with);
}

START_TEST(the_arm_passes_guard_theirs)
{
    ccs_arm_subtarget core = {.arch = CCS_ARM_V7};
    ccs_arm_block block = {.body_size = 4};
    ccs_code code = {0};
    size_t size;
    expect_guarded(core, ccs_arm_insert_branch(&core, &block.branch, &code));
    expect_guarded(block.branch, ccs_arm_insert_branch(&core, &block.branch, &code));
    expect_guarded(code, ccs_arm_insert_branch(&core, &block.branch, &code));
    expect_guarded(block, ccs_arm_relax_branches(&core, NULL, &block, 1, &size));
    ccs_arm_constant_options options = {0};
    ccs_arm_cost cost;
    expect_guarded(options, ccs_arm_emit_constant(&core, &options, 1, &cost, &code));
}

START_TEST(only_known_compiler_versions_are_followed)
{
    static const struct {
        ccs_compiler compiler;
        uint32_t asked, followed;
        ccs_status status;
    } rows[] = {{CCS_COMPILER_DEFAULT, 0, 12, CCS_OK},
                {CCS_COMPILER_GCC, 12, 12, CCS_OK},
                {CCS_COMPILER_CLANG, 0, 22, CCS_OK},
                {CCS_COMPILER_GCC, 11, 11, CCS_OK},
                {CCS_COMPILER_GCC, 22, 15, CCS_OK},
                {CCS_COMPILER_CLANG, 14, 14, CCS_OK},
                {CCS_COMPILER_CLANG, 23, 22, CCS_OK},
                {CCS_COMPILER_GCC, 10, 0, CCS_ERR_UNMODELLED_ABI},
                {CCS_COMPILER_CLANG, 13, 0, CCS_ERR_UNMODELLED_ABI},
                {CCS_COMPILER_DEFAULT, 12, 0, CCS_ERR_INVALID}};
    for (size_t i = 0; i < COUNT(rows); i++) {
        const ccs_target_options options = {.compiler = rows[i].compiler,
                                            .compiler_version = rows[i].asked};
        ccs_target *target;
        ck_assert_status(ccs_target_new("mips-linux-gnu", &options, &target), rows[i].status);
        ck_assert_uint_eq(target ? ccs_target_describe(target)->compiler_version : 0,
                          rows[i].followed);
        ccs_target_free(target);
    }
}

RUN_TESTS("room to grow", the_core_guards_its_reserved_members, the_arm_passes_guard_theirs,
          only_known_compiler_versions_are_followed)
