/* Reasons. On ARM and AArch64 each row follows the clause that its rule cites. */
#include "core.h"

#include <stdio.h>

static struct fixture with;

/* Of the last argument, or else of the result. */
static ccs_reason reason_for(const char *target, const char *prototype)
{
    ccs_reason result, args[MAX_ARGS];
    set_up(&with, target);
    const ccs_signature *signature = read_prototype(&with, prototype);
    ck_assert_ok(ccs_explain(with.target, signature, &result, args));
    return signature->arg_count ? args[signature->arg_count - 1] : result;
}

static const char *name_of(ccs_rule rule)
{
    return rule ? ccs_rule_describe(with.target, rule)->name : "none";
}

START_TEST(a_reason_names_its_rules_and_counts_registers)
{
    static const char *const rows[][3] = {
        {"aarch64-linux-gnu", "void", "void none 0/0"},
        {"aarch64-linux-gnu", "void 3* { float float float }",
         "homogeneous-aggregate float-stack 3/2"},
        {"aarch64-linux-gnu", "void int int128", "integer even-pair 2/7"},
        {"aarch64-linux-gnu", "void 7* int { long long }", "small-composite general-stack 2/1"},
        {"aarch64-linux-gnu", "void { long long long }", "large-composite general-register 1/8"},
        {"aarch64-linux-gnu", "{ long long long }", "large-composite result-address 0/0"},
        {"aarch64-linux-gnu", "void class{ int }", "not-trivially-copyable general-register 1/8"},
        {"aarch64-linux-gnu", "void { }", "empty none 0/0"},
        {"arm64-apple-darwin", "void int ... int", "integer variadic-stack 0/0"},
        {"arm64-apple-darwin", "void 8* int char", "integer packed-stack 1/0"},
        {"arm-linux-gnueabihf", "void float double float", "float back-fill 1/13"},
        {"arm-linux-gnueabihf", "void 7* double complex double",
         "homogeneous-aggregate vfp-stack 2/1"},
        {"arm-linux-gnueabihf", "void int ... double", "base-standard even-register 2/3"},
        {"arm-linux-gnueabi", "void int { array 6 int }", "composite split 6/3"},
        {"arm-linux-gnueabi clang", "void vector 8 short", "lane-by-lane part-by-part 8/4"},
        {"armeb-linux-gnueabihf", "void { bf16 }", "homogeneous-aggregate vfp-registers 1/16"},
        {"mips-linux-gnu", "void double", "float leading-float 1/2"},
        {"mips64-linux-gnuabi64", "void int ldouble", "quad even-slot 2/7"},
        {"mips64-linux-gnuabi64", "void 8* int int", "integer stack 1/0"},
        {"mips64-linux-gnuabi64", "void 7* int { int double int }", "double-chunks split 3/1"},
        {"x86_64-linux-gnu", "void 5* int { int float double }", "eightbytes next-registers 1/1"},
        {"x86_64-linux-gnu", "void 8* float { int float double }",
         "eightbytes no-register-left 1/0"},
    };
    for (size_t i = 0; i < COUNT(rows); i++) {
        char text[128];
        const ccs_reason reason = reason_for(rows[i][0], rows[i][1]);
        snprintf(text, sizeof text, "%s %s %u/%u", name_of(reason.class_rule),
                 name_of(reason.place_rule), reason.needed, reason.found);
        ck_assert_str_eq(text, rows[i][2]);
        tear_down(&with);
    }
}

START_TEST(the_text_has_clauses_and_counts_and_fits_any_buffer)
{
    const ccs_reason reason = reason_for("aarch64-linux-gnu", "void 3* { float float float }");
    char whole[512];
    size_t needed, length;
    ck_assert_ok(ccs_reason_text(with.target, &reason, whole, sizeof whole, &needed));
    ck_assert_uint_eq(needed, strlen(whole));
    ck_assert(strstr(whole, "needs 3 registers and found 2") && strstr(whole, "[AAPCS64 C.3"));
    for (size_t capacity = 0; capacity <= needed + 1; capacity++) {
        char *text = capacity ? malloc(capacity) : NULL;
        const ccs_status status = ccs_reason_text(with.target, &reason, text, capacity, &length);
        require(length == needed && status == (capacity > needed ? CCS_OK : CCS_ERR_NO_ROOM) &&
                    (status != CCS_OK || strcmp(text, whole) == 0),
                "a capacity of %zu", capacity);
        free(text);
    }
    const ccs_reason unknown = {.class_rule = UINT16_MAX};
    ck_assert_status(ccs_reason_text(with.target, &unknown, whole, sizeof whole, &length),
                     CCS_ERR_INVALID);
    ck_assert_status(ccs_reason_text(with.target, &reason, NULL, 1, &length), CCS_ERR_INVALID);
    tear_down(&with);
}

START_TEST(a_composite_cites_the_clause_that_rounds_its_size)
{
    const ccs_reason reason = reason_for("arm-linux-gnueabi", "void { char }");
    ck_assert_str_eq(ccs_rule_describe(with.target, reason.class_rule)->clause, "AAPCS32 B.4");
    tear_down(&with);
}

START_TEST(each_rule_has_a_name_of_its_own_and_a_sentence)
{
    for (size_t i = 0; ccs_known_triple(i); i++) {
        set_up(&with, ccs_known_triple(i));
        ck_assert_ptr_null(ccs_rule_describe(with.target, 0));
        ccs_rule rule = 1;
        for (const ccs_rule_info *info; (info = ccs_rule_describe(with.target, rule)); rule++) {
            require(info->text[strlen(info->text) - 1] == '.', "%s has no sentence", info->name);
            for (ccs_rule earlier = 1; earlier < rule; earlier++)
                require(strcmp(name_of(earlier), info->name) != 0, "two are %s", info->name);
        }
        ck_assert_uint_gt(rule, 20);
        tear_down(&with);
    }
}

RUN_TESTS("reasons", a_reason_names_its_rules_and_counts_registers,
          the_text_has_clauses_and_counts_and_fits_any_buffer,
          a_composite_cites_the_clause_that_rounds_its_size,
          each_rule_has_a_name_of_its_own_and_a_sentence)
