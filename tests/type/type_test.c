/* The type builders: what they refuse, and the layouts that a caller gives. */
#include "cc/core.h"

static struct fixture with;

static const ccs_type *type_of(const char *text)
{
    return read_type(&with, text);
}

/* A failure also clears the result. */
#define REFUSES(status, builder, ...)                                                              \
    do {                                                                                           \
        const ccs_type *made = type_of("int");                                                     \
        ck_assert_status(builder(with.types, __VA_ARGS__, &made), status);                         \
        ck_assert_ptr_null(made);                                                                  \
    } while (0)

static ccs_status try_record(ccs_record record, const ccs_field *fields, size_t count)
{
    const ccs_type *made = type_of("int");
    record.fields = fields;
    record.field_count = count;
    const ccs_status status = ccs_type_record(with.types, &record, &made);
    ck_assert_int_eq(status == CCS_OK, made != NULL);
    return status;
}

START_TEST(types_that_c_lacks_are_refused)
{
    set_up(&with, "aarch64-linux-gnu");
    const ccs_type *integer = type_of("int"), *flexible;
    ck_assert_ok(ccs_type_array(with.types, integer, CCS_FLEXIBLE, &flexible));
    REFUSES(CCS_ERR_BAD_TYPE, ccs_type_array, type_of("void"), 1);
    REFUSES(CCS_ERR_BAD_TYPE, ccs_type_array, type_of("sve int"), 1);
    REFUSES(CCS_ERR_BAD_TYPE, ccs_type_array, flexible, 1);
    REFUSES(CCS_ERR_BAD_TYPE, ccs_type_complex, type_of("pointer"));
    REFUSES(CCS_ERR_BAD_TYPE, ccs_type_complex, type_of("complex float"));
    REFUSES(CCS_ERR_BAD_TYPE, ccs_type_vector, type_of("{ int }"), 2);
    REFUSES(CCS_ERR_BAD_TYPE, ccs_type_vector, integer, 0);
    REFUSES(CCS_ERR_BAD_TYPE, ccs_type_vector, integer, 3);
    REFUSES(CCS_ERR_BAD_TYPE, ccs_type_atomic, type_of("array 2 int"));
    REFUSES(CCS_ERR_BAD_TYPE, ccs_type_atomic, type_of("atomic int"));
    REFUSES(CCS_ERR_BAD_TYPE, ccs_type_atomic, type_of("class{ int }"));
    REFUSES(CCS_ERR_BAD_TYPE, ccs_type_bitint, 1, true);
    REFUSES(CCS_ERR_BAD_TYPE, ccs_type_bitint, 0, false);
    REFUSES(CCS_ERR_BAD_TYPE, ccs_type_scalable, integer, 5, 0);
    REFUSES(CCS_ERR_BAD_TYPE, ccs_type_scalable, integer, 2, 256);
    REFUSES(CCS_ERR_BAD_TYPE, ccs_type_scalable, integer, 1, 384);
    REFUSES(CCS_ERR_BAD_TYPE, ccs_type_scalable, type_of("ldouble"), 1, 0);
    REFUSES(CCS_ERR_BAD_TYPE, ccs_type_struct, (const ccs_type *[]){flexible, integer}, 2);
    REFUSES(CCS_ERR_BAD_LAYOUT, ccs_type_aligned, integer, 0);
    REFUSES(CCS_ERR_BAD_LAYOUT, ccs_type_aligned, integer, 24);
    REFUSES(CCS_ERR_BAD_LAYOUT, ccs_type_array, type_of("aligned 16 int"), 2);
    REFUSES(CCS_ERR_INVALID, ccs_type_complex, NULL);
    REFUSES(CCS_ERR_INVALID, ccs_type_struct, NULL, 1);
    REFUSES(CCS_ERR_INVALID, ccs_type_record, NULL);
    ck_assert_status(ccs_type_atomic(NULL, integer, &flexible), CCS_ERR_INVALID);
    ck_assert_status(ccs_type_atomic(with.types, integer, NULL), CCS_ERR_INVALID);
    tear_down(&with);
}

START_TEST(each_limit_is_where_the_manual_says)
{
    const uint64_t size_limit = UINT64_C(1) << 60;
    const ccs_type *largest;
    set_up(&with, "aarch64-linux-gnu clang");
    const ccs_type *byte = type_of("char");
    ck_assert_ok(ccs_type_bitint(with.types, 1 << 23, true, &largest));
    REFUSES(CCS_ERR_TOO_LARGE, ccs_type_bitint, (1 << 23) + 1, true);
    ck_assert_ok(ccs_type_vector(with.types, byte, 1 << 16, &largest));
    REFUSES(CCS_ERR_TOO_LARGE, ccs_type_vector, byte, (1 << 16) + 1);
    ck_assert_ok(ccs_type_aligned(with.types, byte, 1 << 28, &largest));
    REFUSES(CCS_ERR_BAD_LAYOUT, ccs_type_aligned, byte, 1 << 29);
    ck_assert_ok(ccs_type_array(with.types, byte, size_limit - 1, &largest));
    REFUSES(CCS_ERR_TOO_LARGE, ccs_type_array, byte, size_limit);
    REFUSES(CCS_ERR_TOO_LARGE, ccs_type_array, largest, size_limit);
    REFUSES(CCS_ERR_TOO_LARGE, ccs_type_struct, (const ccs_type *[]){largest, byte}, 2);
    tear_down(&with);
}

START_TEST(a_target_has_only_its_own_types)
{
    struct fixture other;
    set_up(&other, "mips-linux-gnu");
    set_up(&with, "mips-linux-gnu");
    const ccs_type *foreign = read_type(&other, "int");
    REFUSES(CCS_ERR_WRONG_TARGET, ccs_type_array, foreign, 2);
    REFUSES(CCS_ERR_WRONG_TARGET, ccs_type_struct, &foreign, 1);
    REFUSES(CCS_ERR_UNSUPPORTED, ccs_type_scalable, type_of("int"), 1, 0);
    REFUSES(CCS_ERR_UNSUPPORTED, ccs_type_bitint, 24, true);
    ck_assert_ptr_null(ccs_type_scalar(with.target, CCS_INT128));
    ck_assert_ptr_null(ccs_type_scalar(with.target, CCS_FLOAT16));
    ck_assert_ptr_null(ccs_type_scalar(with.target, CCS_STRUCT));
    ck_assert_ptr_null(ccs_type_scalar(NULL, CCS_INT));
    tear_down(&with);
    tear_down(&other);
}

START_TEST(impossible_fields_and_records_are_refused)
{
    enum { BITS = CCS_FIELD_BITS, LAID_OUT = CCS_RECORD_LAID_OUT };
    enum { UNION = CCS_RECORD_UNION, TRANSPARENT = CCS_RECORD_TRANSPARENT };
    set_up(&with, "arm-linux-gnueabi");
    const ccs_type *word = type_of("int");
    const struct {
        ccs_status status;
        ccs_record record;
        ccs_field field;
    } rows[] = {
        {CCS_OK, {0}, {.type = word, .flags = BITS, .bit_width = 32}},
        {CCS_ERR_BAD_TYPE, {0}, {.type = word, .flags = BITS, .bit_width = 33}},
        {CCS_ERR_BAD_TYPE, {0}, {.type = type_of("bool"), .flags = BITS, .bit_width = 2}},
        {CCS_ERR_BAD_TYPE, {0}, {.type = type_of("float"), .flags = BITS, .bit_width = 2}},
        {CCS_ERR_BAD_TYPE, {0}, {.type = type_of("void")}},
        {CCS_ERR_INVALID, {0}, {.type = NULL}},
        {CCS_ERR_INVALID, {0}, {.type = word, .bit_width = 2}},
        {CCS_ERR_INVALID, {0}, {.type = word, .flags = CCS_FIELD_UNNAMED}},
        {CCS_ERR_INVALID, {0}, {.type = word, .flags = 1U << 20}},
        {CCS_ERR_INVALID, {.flags = 1U << 20}, {.type = word}},
        {CCS_ERR_BAD_LAYOUT, {0}, {.type = word, .align = 6}},
        {CCS_ERR_BAD_LAYOUT, {.align = 6}, {.type = word}},
        {CCS_ERR_BAD_LAYOUT, {.pack = 3}, {.type = word}},
        {CCS_OK, {.flags = UNION | TRANSPARENT}, {.type = word}},
        {CCS_ERR_BAD_TYPE, {.flags = TRANSPARENT}, {.type = word}},
        {CCS_ERR_BAD_TYPE, {.flags = UNION | TRANSPARENT}, {.type = type_of("float")}},
        {CCS_OK, {.flags = LAID_OUT, .size = 8, .align = 4}, {.type = word, .bit_offset = 32}},
        {CCS_ERR_BAD_LAYOUT, {.flags = LAID_OUT, .size = 8}, {.type = word}},
        {CCS_ERR_BAD_LAYOUT, {.flags = LAID_OUT, .size = 2, .align = 2}, {.type = word}},
        {CCS_ERR_BAD_LAYOUT,
         {.flags = LAID_OUT, .size = 8, .align = 4, .natural_align = 8},
         {.type = word}},
        {CCS_ERR_BAD_LAYOUT,
         {.flags = LAID_OUT, .size = 8, .align = 4},
         {.type = word, .bit_offset = 4}},
        {CCS_ERR_BAD_LAYOUT,
         {.flags = LAID_OUT, .size = 8, .align = 4},
         {.type = word, .bit_offset = UINT64_MAX - 7}},
        {CCS_ERR_BAD_LAYOUT,
         {.flags = LAID_OUT | UNION, .size = 8, .align = 4},
         {.type = word, .bit_offset = 32}},
        {CCS_ERR_TOO_LARGE, {.flags = LAID_OUT, .size = UINT64_MAX, .align = 1}, {.type = word}},
    };
    for (size_t i = 0; i < COUNT(rows); i++)
        require(try_record(rows[i].record, &rows[i].field, 1) == rows[i].status, "row %zu", i);
    tear_down(&with);
}

/* AAPCS64 B.3: two floats are homogeneous unless the caller's layout leaves a gap. */
START_TEST(a_layout_of_the_callers_decides_the_class)
{
    set_up(&with, "aarch64-linux-gnu");
    for (uint64_t gap = 0; gap <= 4; gap += 4) {
        const ccs_field fields[] = {{.type = type_of("float")},
                                    {.type = type_of("float"), .bit_offset = 8 * (4 + gap)}};
        const ccs_record record = {.fields = fields,
                                   .field_count = 2,
                                   .flags = CCS_RECORD_LAID_OUT,
                                   .align = 4,
                                   .size = 8 + gap};
        ccs_signature signature = {0};
        struct placed placed;
        ck_assert_ok(ccs_type_record(with.types, &record, &signature.result));
        ck_assert_ok(place(with.target, &signature, &placed));
        ck_assert_str_eq(places(with.target, &placed.call.result, 1), gap ? "x0,x1" : "v0,v1");
    }
    tear_down(&with);
}

/* GCC passes struct { long a, b; } __attribute__((aligned(16))) in x1 and x2 after an int. */
START_TEST(a_callers_layout_takes_its_natural_alignment_from_its_fields)
{
    set_up(&with, "aarch64-linux-gnu");
    const ccs_field fields[] = {{.type = type_of("long")},
                                {.type = type_of("long"), .bit_offset = 64}};
    const ccs_record record = {
        .fields = fields, .field_count = 2, .flags = CCS_RECORD_LAID_OUT, .align = 16, .size = 16};
    const ccs_signature *signature = read_prototype(&with, "void int int");
    struct placed placed;
    ck_assert_ok(ccs_type_record(with.types, &record, &with.args[1]));
    ck_assert_ok(place(with.target, signature, &placed));
    ck_assert_str_eq(places(with.target, placed.args, 2), "x0 x1,x2");
    tear_down(&with);
}

START_TEST(enums_are_as_wide_as_the_compilers_make_them)
{
    static const struct {
        const char *target;
        int64_t least;
        uint64_t greatest;
        bool packed;
        uint64_t size;
        bool is_signed;
    } rows[] = {
        {"aarch64-linux-gnu", 0, UINT32_MAX, false, 4, false},
        {"aarch64-linux-gnu", -1, INT32_MAX, false, 4, true},
        {"aarch64-linux-gnu", -1, UINT32_MAX, false, 8, true},
        {"aarch64-linux-gnu", 0, 256, true, 2, false},
        {"aarch64-windows-msvc", 0, 1, false, 4, true},
        {"arm-none-eabi", -128, 127, false, 1, true},
        {"arm-none-eabi", -129, 0, false, 2, true},
        {"arm-none-eabi clang", 0, 1, false, 4, false},
        {"mips-linux-gnu -fshort-enums", 0, UINT64_MAX, false, 8, false},
    };
    for (size_t i = 0; i < COUNT(rows); i++) {
        set_up(&with, rows[i].target);
        const ccs_type_info *info = ccs_type_describe(
            ccs_type_enum(with.target, rows[i].least, rows[i].greatest, rows[i].packed));
        require(info && info->size == rows[i].size && info->is_signed == rows[i].is_signed,
                "row %zu", i);
        tear_down(&with);
    }
}

START_TEST(promotions_are_those_of_c)
{
    static const char *const rows[][2] = {{"bool", "int"},        {"ushort", "int"},
                                          {"uint", "uint"},       {"float", "double"},
                                          {"fp16", "double"},     {"float16", "float16"},
                                          {"atomic char", "int"}, {"atomic long", "long"}};
    set_up(&with, "aarch64-linux-gnu");
    for (size_t i = 0; i < COUNT(rows); i++)
        ck_assert_ptr_eq(ccs_type_promoted(type_of(rows[i][0])), type_of(rows[i][1]));
    ck_assert_ptr_null(ccs_type_promoted(NULL));
    tear_down(&with);
}

RUN_TESTS("types", types_that_c_lacks_are_refused, each_limit_is_where_the_manual_says,
          a_target_has_only_its_own_types, impossible_fields_and_records_are_refused,
          a_layout_of_the_callers_decides_the_class,
          a_callers_layout_takes_its_natural_alignment_from_its_fields,
          enums_are_as_wide_as_the_compilers_make_them, promotions_are_those_of_c)
