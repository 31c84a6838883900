/* A backend's own types travel as the C types that they stand for, and are built once. */
#include "cc/core.h"

#include "support/ledger.h"

#define LAYOUT(size, align, flags, ...)                                                            \
    {(const ccs_member[]){__VA_ARGS__},                                                            \
     COUNT(((const ccs_member[]){__VA_ARGS__})),                                                   \
     size,                                                                                         \
     align,                                                                                        \
     flags,                                                                                        \
     {0}}
#define AT(kind, at) {kind, .offset = (at)}
#define ARRAY(kind, length) {kind, .count = (length)}

static const struct row {
    const char *in_c;
    ccs_layout layout;
} rows[] = {
    {"{ float float float }",
     LAYOUT(12, 4, 0, AT(CCS_FLOAT, 0), AT(CCS_FLOAT, 4), AT(CCS_FLOAT, 8))},
    {"{ char double }", LAYOUT(16, 8, 0, AT(CCS_CHAR, 0), AT(CCS_DOUBLE, 8))},
    {"{ double int }", LAYOUT(16, 8, 0, AT(CCS_DOUBLE, 0), AT(CCS_INT, 8))},
    {"{ array 2 double }", LAYOUT(16, 8, 0, ARRAY(CCS_DOUBLE, 2))},
    {"{ array 9 int }", LAYOUT(36, 4, 0, ARRAY(CCS_INT, 9))},
    {"packed{ char int }", LAYOUT(5, 1, 0, AT(CCS_CHAR, 0), AT(CCS_INT, 1))},
    {"{ aligned 16 double double }", LAYOUT(16, 16, 0, AT(CCS_DOUBLE, 0), AT(CCS_DOUBLE, 8))},
    {"{ aligned 16 int }", LAYOUT(16, 16, 0, AT(CCS_INT, 0))},
    {"union{ float }", LAYOUT(4, 4, CCS_RECORD_UNION, AT(CCS_FLOAT, 0))},
    {"union{ { float float } float }",
     LAYOUT(8, 4, CCS_RECORD_UNION, AT(CCS_FLOAT, 0), AT(CCS_FLOAT, 4), AT(CCS_FLOAT, 0))},
    {"union{ int { double float } }",
     LAYOUT(16, 8, CCS_RECORD_UNION, AT(CCS_INT, 0), AT(CCS_DOUBLE, 0), AT(CCS_FLOAT, 8))},
    {"class{ int }", LAYOUT(4, 4, CCS_RECORD_NONTRIVIAL, AT(CCS_INT, 0))},
    {"{ array 7 char }", {.size = 7, .align = 1}},
    {"{ aligned 8 array 24 char }", {.size = 24, .align = 8}},
};

static const ccs_type *build(ccs_types *types, const ccs_layout *layout)
{
    const ccs_type *type;
    const ccs_status status = ccs_type_layout(types, layout, &type);
    require(status == CCS_OK, "%s", ccs_status_message(status));
    return type;
}

/* As the result, as named arguments until the registers run out, and as an operand. */
static void place_everywhere(const ccs_target *target, const ccs_type *type, struct placed *placed)
{
    const ccs_type *word = ccs_type_scalar(target, CCS_INT);
    const ccs_type *args[] = {word, type, type, type, type, word, type, type};
    ccs_signature signature = {type, args, COUNT(args), .named_count = 2};
    ck_assert_ok(place(target, &signature, &placed[0]));
    signature.flags = CCS_VARIADIC;
    ck_assert_ok(place(target, &signature, &placed[1]));
}

START_TEST(a_layout_travels_as_its_c_type_does)
{
    static struct placed got[2], wanted[2];
    for (size_t i = 0; ccs_known_triple(i); i++) {
        struct fixture with;
        set_up(&with, ccs_known_triple(i));
        for (const struct row *row = rows; row != rows + COUNT(rows); row++) {
            place_everywhere(with.target, build(with.types, &row->layout), got);
            place_everywhere(with.target, read_type(&with, row->in_c), wanted);
            require(same_call(&got[0].call, &wanted[0].call) &&
                        same_call(&got[1].call, &wanted[1].call),
                    "%s on %s", row->in_c, ccs_known_triple(i));
        }
        tear_down(&with);
    }
}
END_TEST

START_TEST(equal_layouts_are_one_type_and_take_no_more_memory)
{
    struct ledger ledger = {0};
    ccs_target *target = make_target("aarch64-linux-gnu", NULL);
    ccs_types *types;
    ck_assert_ok(ccs_types_new(target, ALLOCATOR_OF(&ledger), &types));
    const ccs_type *first[COUNT(rows)];
    for (size_t i = 0; i < COUNT(rows); i++) {
        first[i] = build(types, &rows[i].layout);
        for (size_t j = 0; j < i; j++)
            require(first[i] != first[j], "%s is %s", rows[i].in_c, rows[j].in_c);
    }
    const size_t calls = ledger.calls;
    for (size_t n = 0; n < 1000 * COUNT(rows); n++)
        require(build(types, &rows[n % COUNT(rows)].layout) == first[n % COUNT(rows)], "a copy");
    /* The search itself may start one more block. */
    ck_assert_uint_le(ledger.calls, calls + 1);

    const ccs_layout outer = LAYOUT(24, 4, 0, {.type = first[0], .count = 2});
    ck_assert_ptr_eq(build(types, &outer), build(types, &outer));
    ccs_types_free(types);
    ccs_target_free(target);
}
END_TEST

/* The bytes that each of many three-float structs takes. */
static size_t cost_of_struct(const char *triple)
{
    enum { STRUCTS = 2000 };
    struct ledger ledger = {0};
    ccs_target *target = make_target(triple, NULL);
    const ccs_type *real = ccs_type_scalar(target, CCS_FLOAT), *members[] = {real, real, real};
    ccs_types *types;
    ck_assert_ok(ccs_types_new(target, ALLOCATOR_OF(&ledger), &types));
    for (int i = 0; i < STRUCTS; i++) {
        const ccs_type *type;
        require(ccs_type_struct(types, members, 3, &type) == CCS_OK, "no struct");
    }
    const size_t bytes = ledger.bytes;
    ccs_types_free(types);
    ccs_target_free(target);
    return bytes / STRUCTS;
}

START_TEST(records_that_travel_alike_share_how)
{
    for (size_t i = 0; ccs_known_triple(i); i++)
        ck_assert_uint_lt(cost_of_struct(ccs_known_triple(i)), 450);
}
END_TEST

START_TEST(each_allocation_may_fail)
{
    ccs_target *target = make_target("arm-linux-gnueabihf", NULL);
    for (size_t failing = 2; failing < 7; failing++) {
        struct ledger ledger = {.failing_call = failing};
        ccs_types *types;
        ck_assert_ok(ccs_types_new(target, ALLOCATOR_OF(&ledger), &types));
        int failures = 0;
        for (uint64_t n = 1; ledger.calls <= failing; n++) {
            const ccs_layout layout = LAYOUT(4 * n + 4, 4, CCS_RECORD_UNION, ARRAY(CCS_INT, n),
                                             AT(CCS_CHAR, 4 * n), AT(CCS_FLOAT, 0));
            const ccs_type *type;
            const ccs_status status = ccs_type_layout(types, &layout, &type);
            require(status == (type ? CCS_OK : CCS_ERR_NO_MEMORY), "status %d", status);
            failures += !type;
            type = type ? type : build(types, &layout);
            require(ccs_type_describe(type)->size == layout.size, "size");
        }
        ck_assert_int_eq(failures, 1);
        ccs_types_free(types);
    }
    ccs_target_free(target);
}
END_TEST

START_TEST(bad_layouts_are_refused)
{
    struct fixture with, other;
    set_up(&with, "arm-linux-gnueabi");
    set_up(&other, "mips-linux-gnu");
    const ccs_type *word = read_type(&with, "int"), *type;
    const struct {
        ccs_status status;
        ccs_layout layout;
    } bad[] = {
        {CCS_ERR_BAD_LAYOUT, {.size = 8}},
        {CCS_ERR_BAD_LAYOUT, {.size = 6, .align = 3}},
        {CCS_ERR_BAD_LAYOUT, {.size = 6, .align = 4}},
        {CCS_ERR_BAD_LAYOUT, LAYOUT(4, 4, 0, AT(CCS_INT, 1))},
        {CCS_ERR_BAD_LAYOUT, LAYOUT(4, 4, 0, AT(CCS_INT, UINT64_C(1) << 61))},
        {CCS_ERR_BAD_LAYOUT, LAYOUT(8, 4, 0, AT(CCS_INT, 0), AT(CCS_INT, 2))},
        {CCS_ERR_BAD_LAYOUT, LAYOUT(8, 4, 0, AT(CCS_INT, 4), AT(CCS_INT, 0))},
        {CCS_ERR_BAD_LAYOUT, LAYOUT(8, 4, CCS_RECORD_UNION, AT(CCS_INT, 4))},
        {CCS_ERR_BAD_LAYOUT, LAYOUT(4, 4, CCS_RECORD_UNION, AT(CCS_INT, 0), AT(CCS_INT, 4))},
        {CCS_ERR_TOO_LARGE, {.size = UINT64_MAX, .align = 1}},
        {CCS_ERR_UNSUPPORTED, LAYOUT(16, 8, 0, AT(CCS_INT128, 0))},
        {CCS_ERR_WRONG_TARGET, LAYOUT(4, 4, 0, {.type = read_type(&other, "int")})},
        {CCS_ERR_BAD_TYPE, LAYOUT(4, 4, 0, {.type = read_type(&with, "void")})},
        {CCS_ERR_INVALID, LAYOUT(4, 4, 0, AT(CCS_VOID, 0))},
        {CCS_ERR_INVALID, LAYOUT(4, 4, 0, AT(CCS_STRUCT, 0))},
        {CCS_ERR_INVALID, LAYOUT(4, 4, 0, {CCS_INT, .type = word})},
        {CCS_ERR_INVALID, LAYOUT(4, 4, 0, {CCS_INT, .reserved = 1})},
        {CCS_ERR_INVALID, LAYOUT(4, 4, CCS_RECORD_PACKED, AT(CCS_INT, 0))},
        {CCS_ERR_INVALID, {.member_count = 1, .size = 4, .align = 4}},
        {CCS_ERR_INVALID, {.size = 4, .align = 4, .reserved = {0, 1}}},
    };
    for (size_t i = 0; i < COUNT(bad); i++) {
        type = word;
        require(ccs_type_layout(with.types, &bad[i].layout, &type) == bad[i].status && !type,
                "row %zu", i);
    }
    ck_assert_status(ccs_type_layout(NULL, &rows->layout, &type), CCS_ERR_INVALID);
    ck_assert_status(ccs_type_layout(with.types, NULL, &type), CCS_ERR_INVALID);
    ck_assert_status(ccs_type_layout(with.types, &rows->layout, NULL), CCS_ERR_INVALID);
    tear_down(&other);
    tear_down(&with);
}
END_TEST

RUN_TESTS("layout", a_layout_travels_as_its_c_type_does,
          equal_layouts_are_one_type_and_take_no_more_memory, records_that_travel_alike_share_how,
          each_allocation_may_fail, bad_layouts_are_refused)
