/* The edges of ccs_llvm_signature_new. calls.sh holds its answers against Clang's. */
#include "cc/core.h"
#include "support/ledger.h"

#include <ccstate/llvm.h>

static ccs_status lower(struct fixture *fixture, const ccs_allocator *allocator,
                        ccs_llvm_signature **lowered)
{
    return ccs_llvm_signature_new(fixture->target, &fixture->signature, allocator, lowered);
}

START_TEST(every_failed_allocation_is_reported_and_leaks_nothing)
{
    const char *const targets[] = {"aarch64-linux-gnu clang",     "arm-linux-gnueabihf clang",
                                   "mips64-linux-gnuabi64 clang", "x86_64-linux-gnu clang",
                                   "x86_64-windows-msvc",         "riscv64-linux-gnu clang"};
    for (size_t i = 0; i < COUNT(targets); i++) {
        struct fixture fixture;
        set_up(&fixture, targets[i]);
        read_prototype(&fixture, "{ float { float } } 10* { char double } 10* { array 3 float } "
                                 "union{ int float } { array 40 long } ... complex double");
        ccs_status status = CCS_ERR_NO_MEMORY;
        struct ledger ledger = {0};
        while (status == CCS_ERR_NO_MEMORY) {
            ledger = (struct ledger){.failing_call = ledger.failing_call + 1};
            ccs_llvm_signature *lowered;
            status = lower(&fixture, ALLOCATOR_OF(&ledger), &lowered);
            ck_assert((status == CCS_OK) == (lowered != NULL));
            ccs_llvm_signature_free(lowered);
            ck_assert_uint_eq(ledger.bytes, 0);
        }
        ck_assert_ok(status);
        ck_assert_uint_gt(ledger.failing_call, 2);
        ck_assert_uint_lt(ledger.calls, ledger.failing_call);
        tear_down(&fixture);
    }
}
END_TEST

/* Clang: declare void @f([2 x i64]), from a temporary of 16 bytes. */
START_TEST(a_temporary_holds_a_wider_coerced_type)
{
    struct fixture fixture;
    set_up(&fixture, "aarch64-linux-gnu clang");
    read_prototype(&fixture, "void { array 9 char }");
    ccs_llvm_signature *lowered;
    ck_assert_ok(lower(&fixture, NULL, &lowered));
    tear_down(&fixture);
    ck_assert_str_eq(lowered->parameters, "([2 x i64])");
    ck_assert_uint_eq(lowered->params[0]->size, 9);
    ck_assert_uint_eq(lowered->temporary_count, 2);
    ck_assert_uint_eq(lowered->temporaries[0].size, 16);
    ck_assert_uint_eq(lowered->temporaries[1].size, 0);
    ccs_llvm_signature_free(lowered);
}
END_TEST

/* Clang: declare <3 x i8> @f(), of a type with 4 bytes. The analysis has no place for it. */
START_TEST(a_temporary_holds_a_value_that_is_left_to_the_back_end)
{
    struct fixture fixture;
    set_up(&fixture, "aarch64-linux-gnu clang");
    read_prototype(&fixture, "vector 3 char");
    ccs_llvm_signature *lowered;
    ck_assert_ok(lower(&fixture, NULL, &lowered));
    tear_down(&fixture);
    ck_assert_str_eq(lowered->head, "<3 x i8>");
    ck_assert_uint_eq(lowered->results[0]->size, 3);
    ck_assert_uint_eq(lowered->temporaries[0].size, 4);
    ccs_llvm_signature_free(lowered);
}
END_TEST

/* Clang: declare inreg { i24 } @f(), and a load of that struct takes 4 bytes. */
START_TEST(a_temporary_holds_the_padding_of_a_wrapped_result)
{
    struct fixture fixture;
    set_up(&fixture, "mips64-linux-gnuabi64 clang");
    read_prototype(&fixture, "{ array 3 char }");
    ccs_llvm_signature *lowered;
    ck_assert_ok(lower(&fixture, NULL, &lowered));
    tear_down(&fixture);
    ck_assert_str_eq(lowered->result_type->text, "{ i24 }");
    ck_assert_uint_eq(lowered->temporaries[0].size, 4);
    ccs_llvm_signature_free(lowered);
}
END_TEST

START_TEST(what_is_not_modelled_is_refused)
{
    const struct {
        const char *target, *prototype;
        ccs_status status;
    } cases[] = {
        {"aarch64-linux-gnu gcc", "void", CCS_ERR_NOT_CLANG},
        {"aarch64-linux-gnu clang", "void sve int", CCS_ERR_UNSUPPORTED},
        {"aarch64-linux-gnu clang", "void void", CCS_ERR_BAD_TYPE},
        {"mips-linux-gnu clang", "void { array 100000000 int }", CCS_ERR_TOO_LARGE},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct fixture fixture;
        set_up(&fixture, cases[i].target);
        read_prototype(&fixture, cases[i].prototype);
        ccs_llvm_signature *lowered;
        ck_assert_status(lower(&fixture, NULL, &lowered), cases[i].status);
        ck_assert_ptr_null(lowered);
        tear_down(&fixture);
    }
}
END_TEST

START_TEST(deep_and_doubling_types_end)
{
    for (size_t width = 1; width <= 2; width++) {
        struct fixture fixture;
        set_up(&fixture, "x86_64-linux-gnu clang");
        read_prototype(&fixture, "void float");
        for (unsigned depth = 0; depth < (width == 1 ? 10000 : 100); depth++) {
            const ccs_field fields[] = {{.type = fixture.args[0]}, {.type = fixture.args[0]}};
            const ccs_record record = {
                .fields = fields, .field_count = width, .flags = CCS_RECORD_UNION};
            ck_assert_ok(ccs_type_record(fixture.types, &record, &fixture.args[0]));
        }
        ccs_llvm_signature *lowered;
        ck_assert_status(lower(&fixture, NULL, &lowered), CCS_ERR_TOO_LARGE);
        tear_down(&fixture);
    }
}
END_TEST

RUN_TESTS("llvm", every_failed_allocation_is_reported_and_leaks_nothing,
          a_temporary_holds_a_wider_coerced_type,
          a_temporary_holds_a_value_that_is_left_to_the_back_end,
          a_temporary_holds_the_padding_of_a_wrapped_result, what_is_not_modelled_is_refused,
          deep_and_doubling_types_end)
