/* C++ classes and opaque bytes. The places are those of g++ 12 and clang++ 22. */
#include "core.h"

#include <stdio.h>

static struct fixture with;
static struct placed placed;

static const ccs_type *make_class(uint32_t flags, const char *member, size_t count)
{
    const ccs_field field = {.type = count ? read_type(&with, member) : NULL};
    const ccs_field fields[] = {field, field, field};
    const ccs_record record = {.fields = fields, .field_count = count, .flags = flags};
    const ccs_type *type;
    ck_assert_ok(ccs_type_record(with.types, &record, &type));
    return type;
}

/* The result and the arguments of `T f(FIRST, int)`. */
static const char *places_of(const ccs_type *type, const ccs_type *first, uint32_t flags)
{
    static char text[128];
    const ccs_type *const args[] = {first, read_type(&with, "int")};
    const ccs_signature signature = {.result = type, .args = args, .arg_count = 2, .flags = flags};
    ck_assert_ok(place(with.target, &signature, &placed));
    const int length = sprintf(text, "%s: ", places(with.target, &placed.call.result, 1));
    strcpy(text + length, places(with.target, placed.args, 2));
    return text;
}

START_TEST(opaque_bytes_travel_under_every_compiler)
{
    static const char *const rows[][2] = {{"aarch64-linux-gnu", "x0,x1: x0,x1 x2"},
                                          {"aarch64-linux-android", "x0,x1: x0,x1 x2"},
                                          {"arm-linux-gnueabihf clang", "&r0: r2,r3,sp+0 sp+8"}};
    for (size_t i = 0; i < COUNT(rows); i++) {
        const ccs_type *type;
        set_up(&with, rows[i][0]);
        ck_assert_ok(ccs_type_opaque(with.types, 16, 8, &type));
        ck_assert_str_eq(places_of(type, type, 0), rows[i][1]);
        tear_down(&with);
    }
}

START_TEST(a_size_with_no_field_is_ambiguous)
{
    const ccs_type *type;
    ccs_record record = {.flags = CCS_RECORD_LAID_OUT, .size = 1, .align = 1};
    set_up(&with, "aarch64-linux-android");
    ck_assert_status(ccs_type_record(with.types, &record, &type), CCS_ERR_BAD_LAYOUT);
    record.flags |= CCS_RECORD_CLASS;
    ck_assert_ok(ccs_type_record(with.types, &record, &type));
    ck_assert_status(ccs_type_opaque(with.types, 0, 1, &type), CCS_ERR_BAD_LAYOUT);
    ck_assert_status(ccs_type_opaque(with.types, 12, 8, &type), CCS_ERR_BAD_LAYOUT);
    ck_assert_status(ccs_type_opaque(with.types, 12, 3, &type), CCS_ERR_BAD_LAYOUT);
    ck_assert_status(ccs_type_opaque(with.types, UINT64_MAX, 1, &type), CCS_ERR_TOO_LARGE);
    tear_down(&with);
}

START_TEST(a_class_travels_by_its_special_members)
{
    enum { CONSTRUCTED = CCS_RECORD_NOT_AGGREGATE | CCS_RECORD_CONSTRUCTOR };
    static const struct {
        const char *target;
        uint32_t flags;
        const char *member;
        size_t count;
        const char *places;
    } rows[] = {
        {"aarch64-linux-gnu", CCS_RECORD_CLASS, NULL, 0, "x0: x0 x1"},
        {"aarch64-linux-android", CCS_RECORD_CLASS, NULL, 0, "-: x0 x1"},
        {"aarch64-windows-msvc", CCS_RECORD_CLASS, NULL, 0, "-: x0 x1"},
        {"arm64-apple-darwin", CCS_RECORD_CLASS, NULL, 0, "-: - x0"},
        {"arm-linux-androideabi", CCS_RECORD_CLASS, NULL, 0, "-: r0 r1"},
        {"mips-linux-gnu clang", CCS_RECORD_CLASS, NULL, 0, "&a0: a1 a2"},
        {"aarch64-linux-gnu", CONSTRUCTED, "float", 2, "v0,v1: v0,v1 x0"},
        {"aarch64-windows-msvc", CONSTRUCTED, "float", 2, "&x0: x1 x2"},
        {"aarch64-windows-msvc", CCS_RECORD_NOT_AGGREGATE, "float", 2, "&x0: v0,v1 x1"},
        {"aarch64-windows-msvc", CCS_RECORD_EMPTY_BASE, "float", 2, "&x0: x1 x2"},
        {"aarch64-linux-gnu", CCS_RECORD_DESTRUCTOR, "llong", 2, "&x8: &x0 x1"},
        {"aarch64-windows-msvc", CCS_RECORD_DESTRUCTOR, "llong", 2, "&x0: x1,x2 x3"},
        {"aarch64-windows-msvc", CCS_RECORD_DESTRUCTOR, "llong", 3, "&x0: &x1 x2"},
        {"aarch64-windows-msvc", CCS_RECORD_NONTRIVIAL, "int", 1, "&x0: &x1 x2"},
        {"x86_64-linux-gnu", CCS_RECORD_CLASS, NULL, 0, "-: - rdi"},
        {"x86_64-linux-gnu clang", CCS_RECORD_CLASS, NULL, 0, "-: - rdi"},
        {"x86_64-linux-gnu", CONSTRUCTED, "float", 2, "xmm0: xmm0 rdi"},
        {"x86_64-linux-gnu", CCS_RECORD_DESTRUCTOR, "llong", 1, "&rdi: &rsi rdx"},
        {"x86_64-windows-gnu", CONSTRUCTED, "float", 2, "rax: rcx rdx"},
        {"x86_64-windows-gnu", CCS_RECORD_DESTRUCTOR, "llong", 1, "&rcx: &rdx r8"},
        {"x86_64-windows-msvc", CCS_RECORD_CLASS, NULL, 0, "rax: rcx rdx"},
        {"x86_64-windows-msvc", CONSTRUCTED, "float", 2, "&rcx: rdx r8"},
        {"x86_64-windows-msvc", CCS_RECORD_EMPTY_BASE, "float", 2, "&rcx: rdx r8"},
        {"x86_64-windows-msvc", CCS_RECORD_DESTRUCTOR, "llong", 1, "&rcx: rdx r8"},
        {"x86_64-windows-msvc", CCS_RECORD_DESTRUCTOR, "llong", 2, "&rcx: &rdx r8"},
        {"x86_64-windows-msvc", CCS_RECORD_NONTRIVIAL, "int", 1, "&rcx: &rdx r8"},
    };
    for (size_t i = 0; i < COUNT(rows); i++) {
        set_up(&with, rows[i].target);
        const ccs_type *type = make_class(rows[i].flags, rows[i].member, rows[i].count);
        ck_assert_str_eq(places_of(type, type, 0), rows[i].places);
        ck_assert_int_eq(placed.args[0].copy, CCS_COPY_NONE);
        tear_down(&with);
    }
}

START_TEST(a_member_of_an_empty_class_is_not_empty)
{
    set_up(&with, "arm64-apple-darwin");
    const ccs_field field = {.type = make_class(CCS_RECORD_CLASS, NULL, 0)};
    const ccs_record record = {.fields = &field, .field_count = 1, .flags = CCS_RECORD_CLASS};
    const ccs_type *type;
    ck_assert_ok(ccs_type_record(with.types, &record, &type));
    ck_assert_str_eq(places_of(type, type, 0), "x0: x0 x1");
    tear_down(&with);
}

START_TEST(only_gcc_gives_an_empty_class_no_stack_slot_on_windows)
{
    static const char *const rows[][2] = {{"x86_64-windows-gnu gcc", "sp+32"},
                                          {"x86_64-windows-gnu clang", "sp+40"}};
    for (size_t i = 0; i < COUNT(rows); i++) {
        set_up(&with, rows[i][0]);
        read_prototype(&with, "void 6* int");
        with.args[4] = make_class(CCS_RECORD_CLASS, NULL, 0);
        ck_assert_ok(place(with.target, &with.signature, &placed));
        ck_assert_str_eq(places(with.target, &placed.args[5], 1), rows[i][1]);
        tear_down(&with);
    }
}

START_TEST(a_microsoft_method_takes_its_result_address_after_this)
{
    static const char *const rows[][3] = {
        {"aarch64-windows-msvc", "{ int int }", "&x1: x0 x2"},
        {"aarch64-windows-msvc", "{ float float }", "&x1: x0 x2"},
        {"aarch64-windows-msvc", "complex float", "v0,v1: x0 x1"},
        {"aarch64-linux-gnu", "{ int int }", "x0: x0 x1"},
        {"arm-linux-gnueabihf", "{ int int }", "&r0: r1 r2"},
        {"x86_64-windows-msvc", "{ int int }", "&rdx: rcx r8"},
        {"x86_64-windows-msvc", "complex float", "rax: rcx rdx"},
        {"x86_64-windows-gnu", "{ int int }", "rax: rcx rdx"},
    };
    for (size_t i = 0; i < COUNT(rows); i++) {
        set_up(&with, rows[i][0]);
        ck_assert_str_eq(
            places_of(read_type(&with, rows[i][1]), read_type(&with, "pointer"), CCS_METHOD),
            rows[i][2]);
        tear_down(&with);
    }
}

RUN_TESTS("classes", opaque_bytes_travel_under_every_compiler, a_size_with_no_field_is_ambiguous,
          a_class_travels_by_its_special_members, a_member_of_an_empty_class_is_not_empty,
          only_gcc_gives_an_empty_class_no_stack_slot_on_windows,
          a_microsoft_method_takes_its_result_address_after_this)
