/* The stub functions' buffers, options and refusals. run.sh tests the code that they make. */
#include "support/suite.h"

#include <ccstate/stub.h>

#include <string.h>

enum { ARG_COUNT = 10, ROOM = 8192 };

typedef ccs_status generator(const ccs_target *, const ccs_call *, const ccs_stub_options *,
                             ccs_code *, size_t *);

static generator *const generators[] = {ccs_stub_call, ccs_stub_entry};
static const ccs_stub_options named = {.symbol = "stub"};

static ccs_target *target;
static ccs_call call;
static ccs_value args[ARG_COUNT];
static ccs_piece pieces[2 * ARG_COUNT];
static unsigned char bytes[ROOM];
static char text[ROOM];

/* Analyses int (int, ... ten in all). `flag` may be NULL. */
static void open_call(const char *triple, const char *flag)
{
    const ccs_target_options options = {.compiler_flags = &flag, .compiler_flag_count = !!flag};
    ccs_target_free(target);
    ck_assert_ok(ccs_target_new(triple, &options, &target));
    const ccs_type *types[ARG_COUNT];
    for (size_t i = 0; i < ARG_COUNT; i++)
        types[i] = ccs_type_scalar(target, CCS_INT);
    const ccs_signature signature = {.result = types[0], .args = types, .arg_count = ARG_COUNT};
    ck_assert_ok(
        ccs_analyze(target, &signature, &call, args, pieces, sizeof pieces / sizeof *pieces));
}

static ccs_piece *piece_of(const ccs_value *value)
{
    return &pieces[value->pieces - pieces];
}

static ccs_code whole_buffers(void)
{
    return (ccs_code){.bytes = bytes, .bytes_capacity = ROOM, .text = text, .text_capacity = ROOM};
}

/* Also that a refusal leaves what was there. */
static void expect_from(generator *generate, const ccs_stub_options *options, ccs_status wanted)
{
    ccs_code code = whole_buffers();
    code.bytes_size = code.text_size = 3;
    strcpy(text, "old");
    ck_assert_int_eq(generate(target, &call, options, &code, NULL), wanted);
    if (wanted == CCS_OK)
        return;
    ck_assert_uint_eq(code.bytes_size, 3);
    ck_assert_uint_eq(code.text_size, 3);
    ck_assert_str_eq(text, "old");
}

static void expect(const ccs_stub_options *options, ccs_status wanted)
{
    expect_from(ccs_stub_call, options, wanted);
    expect_from(ccs_stub_entry, options, wanted);
}

static void try_each_size(generator *generate)
{
    ccs_code whole = whole_buffers();
    ck_assert_ok(generate(target, &call, &named, &whole, NULL));
    for (size_t size = 1; size <= whole.bytes_size; size++) {
        ccs_code code = {.bytes = malloc(size), .bytes_capacity = size};
        const ccs_status status = generate(target, &call, NULL, &code, NULL);
        ck_assert_int_eq(status, size < whole.bytes_size ? CCS_ERR_NO_ROOM : CCS_OK);
        ck_assert_uint_eq(code.bytes_size, whole.bytes_size);
        ck_assert(status != CCS_OK || memcmp(code.bytes, bytes, size) == 0);
        free(code.bytes);
    }
    for (size_t size = 1; size <= whole.text_size + 1; size++) {
        ccs_code code = {.text = malloc(size), .text_capacity = size};
        const ccs_status status = generate(target, &call, &named, &code, NULL);
        ck_assert_int_eq(status, size <= whole.text_size ? CCS_ERR_NO_ROOM : CCS_OK);
        ck_assert_uint_eq(code.text_size, whole.text_size);
        ck_assert(status != CCS_OK || strcmp(code.text, text) == 0);
        free(code.text);
    }
}

START_TEST(says_how_much_room_it_needs)
{
    static const char *const triples[] = {"aarch64-linux-gnu", "arm-linux-gnueabihf",
                                          "mips-linux-gnu", "x86_64-linux-gnu"};
    for (size_t i = 0; i < 8; i++) {
        open_call(triples[i / 2], NULL);
        try_each_size(generators[i % 2]);
    }
}
END_TEST

START_TEST(starts_aligned_and_marks_thumb)
{
    for (size_t thumb = 0; thumb < 2; thumb++) {
        open_call("arm-linux-gnueabihf", thumb ? "-mthumb" : "-marm");
        ccs_code code = {.bytes_size = CCS_STUB_ALIGN + 1};
        size_t entry = 0;
        ck_assert_ok(ccs_stub_call(target, &call, NULL, &code, &entry));
        ck_assert_uint_eq(entry, 2 * CCS_STUB_ALIGN + thumb);
    }
}
END_TEST

START_TEST(ends_in_its_binding)
{
    open_call("mips-linux-gnu", NULL);
    ccs_stub_options options = {.symbol = "stub", .handler = 0x01020304, .user = 0xa1a2a3a4};
    ccs_code code = whole_buffers();
    ck_assert_ok(ccs_stub_entry(target, &call, &options, &code, NULL));
    ck_assert_mem_eq(bytes + code.bytes_size - 12, "\0\0\0\4\1\2\3\4\xa1\xa2\xa3\xa4", 12);

    const size_t bound_size = code.bytes_size;
    options.binding_symbol = "binding";
    code = whole_buffers();
    ck_assert_ok(ccs_stub_entry(target, &call, &options, &code, NULL));
    ck_assert_uint_eq(code.bytes_size, bound_size - 8);
    ck_assert_mem_eq(bytes + code.bytes_size - 4, "\0\0\0\0", 4);
}
END_TEST

START_TEST(refuses_bad_options)
{
    static const char *const bad_symbols[] = {"", "1f", "$a", ".L", "a b", "a\nb", "a\"", "a;b"};
    open_call("arm-linux-gnueabi", NULL);
    for (size_t i = 0; i < sizeof bad_symbols / sizeof *bad_symbols; i++) {
        expect(&(ccs_stub_options){.symbol = bad_symbols[i]}, CCS_ERR_INVALID);
        expect(&(ccs_stub_options){.symbol = "f", .binding_symbol = bad_symbols[i]},
               CCS_ERR_INVALID);
    }
    expect(NULL, CCS_ERR_INVALID);
    expect(&(ccs_stub_options){.symbol = "f", .flags = 1}, CCS_ERR_INVALID);
    expect(&(ccs_stub_options){.symbol = "f", .reserved[0] = 1}, CCS_ERR_INVALID);
    expect(&(ccs_stub_options){.symbol = "f", .reserved[2] = 1}, CCS_ERR_INVALID);
    expect(&(ccs_stub_options){.symbol = "f", .handler = UINT64_C(1) << 32}, CCS_ERR_INVALID);
    expect(&(ccs_stub_options){.symbol = "f", .user = UINT64_C(1) << 32}, CCS_ERR_INVALID);
    for (size_t i = 0; i < 2; i++) {
        ccs_code code = {0};
        ck_assert_int_eq(generators[i](NULL, &call, NULL, &code, NULL), CCS_ERR_INVALID);
        ck_assert_int_eq(generators[i](target, NULL, NULL, &code, NULL), CCS_ERR_INVALID);
        ck_assert_int_eq(generators[i](target, &call, NULL, NULL, NULL), CCS_ERR_INVALID);
    }
}
END_TEST

/* Changes a fresh AArch64 call, whose last two arguments are on the stack. */
#define EXPECT_AFTER(change, status)                                                               \
    do {                                                                                           \
        open_call("aarch64_be-linux-gnu", NULL);                                                   \
        (change);                                                                                  \
        expect(&named, status);                                                                    \
    } while (0)

static void widen(ccs_piece *piece, uint8_t size)
{
    piece->extend = CCS_EXTEND_SIGN;
    piece->extend_to = size;
}

START_TEST(refuses_pieces_that_make_no_sense)
{
    EXPECT_AFTER(call.args = NULL, CCS_ERR_INVALID);
    EXPECT_AFTER(args[0].pieces = NULL, CCS_ERR_INVALID);
    EXPECT_AFTER(args[0].pass = 3, CCS_ERR_INVALID);
    EXPECT_AFTER(args[0].pass = CCS_PASS_INDIRECT, CCS_ERR_INVALID);
    EXPECT_AFTER(args[0].align = 3, CCS_ERR_INVALID);
    EXPECT_AFTER(piece_of(&args[0])->offset = 1, CCS_ERR_INVALID);
    EXPECT_AFTER(piece_of(&args[0])->size = 0, CCS_ERR_INVALID);
    EXPECT_AFTER(piece_of(&args[0])->shift = 4, CCS_ERR_INVALID);
    EXPECT_AFTER(piece_of(&args[0])->shift = 40, CCS_ERR_INVALID);
    EXPECT_AFTER(piece_of(&args[0])->shift = 32, CCS_OK);
    EXPECT_AFTER(piece_of(&args[0])->reg.number = 1, CCS_ERR_INVALID);
    EXPECT_AFTER(widen(piece_of(&args[0]), 16), CCS_ERR_INVALID);
    EXPECT_AFTER(widen(piece_of(&args[8]), 8), CCS_OK);
    EXPECT_AFTER((widen(piece_of(&args[8]), 8), piece_of(&args[8])->stack_offset = 0),
                 CCS_ERR_INVALID);
    EXPECT_AFTER(call.summary.stack_size = 8, CCS_ERR_INVALID);
}
END_TEST

START_TEST(refuses_what_it_cannot_do)
{
    const ccs_reg x9 = {CCS_REG_GENERAL, 9};
    EXPECT_AFTER(args[0].scalable = true, CCS_ERR_UNSUPPORTED);
    EXPECT_AFTER(piece_of(&args[0])->reg.reg_class = CCS_REG_SCALABLE, CCS_ERR_UNSUPPORTED);
    EXPECT_AFTER(piece_of(&args[0])->reg = x9, CCS_ERR_UNSUPPORTED);
    EXPECT_AFTER(piece_of(&call.result)->reg = (ccs_reg){0}, CCS_ERR_UNSUPPORTED);
    EXPECT_AFTER(call.summary.callee_address = x9, CCS_ERR_UNSUPPORTED);
    EXPECT_AFTER(call.summary.returned_address = x9, CCS_ERR_UNSUPPORTED);

    open_call("aarch64-linux-gnu", NULL);
    call.summary.convention = CCS_CONV_AARCH64_SVE;
    expect_from(ccs_stub_call, &named, CCS_OK);
    expect_from(ccs_stub_entry, &named, CCS_ERR_UNSUPPORTED);
}
END_TEST

START_TEST(limits_its_frame)
{
    EXPECT_AFTER(call.summary.stack_size = UINT32_MAX, CCS_ERR_TOO_LARGE);

    /* A call stub copies these, and an entry stub only hands their addresses on. */
    open_call("aarch64-linux-gnu", NULL);
    for (size_t i = 0; i < 2; i++) {
        args[i].pass = CCS_PASS_INDIRECT;
        args[i].copy = CCS_COPY_CALLER;
        args[i].size = UINT64_C(1) << 63;
        piece_of(&args[i])->size = 8;
    }
    expect_from(ccs_stub_call, &named, CCS_ERR_TOO_LARGE);
    expect_from(ccs_stub_entry, &named, CCS_OK);
    args[0].size = args[1].size = (1 << 29) - 64;
    expect_from(ccs_stub_call, &named, CCS_OK);
    args[0].size = args[1].size = 1 << 29;
    expect_from(ccs_stub_call, &named, CCS_ERR_TOO_LARGE);
}
END_TEST

START_TEST(says_what_it_refuses)
{
    ccs_stub_info info;
    ccs_stub_options options = {.symbol = "f", .info = &info};
    open_call("aarch64-linux-gnu", "-mharden-sls=all");
    expect(&options, CCS_ERR_UNSUPPORTED);
    ck_assert_uint_eq(info.refused_flags, CCS_CODE_OTHER_DEMANDS);

    /* Execute-only code cannot hold a binding, nor the distance to one. */
    open_call("thumbv7m-none-eabi", "-mpure-code");
    expect_from(ccs_stub_call, &options, CCS_OK);
    ck_assert_ptr_null(info.refusal);
    expect_from(ccs_stub_entry, &options, CCS_ERR_UNSUPPORTED);
    options.binding_symbol = "binding";
    expect_from(ccs_stub_entry, &options, CCS_ERR_UNSUPPORTED);
    ck_assert_uint_eq(info.refused_flags, CCS_CODE_EXECUTE_ONLY);
    ck_assert_ptr_nonnull(strstr(info.refusal, "binding"));
}
END_TEST

/* A libffi closure has just this much room for one, before the address that it reads. */
START_TEST(a_near_trampoline_is_short)
{
    static const struct {
        const char *triple;
        uint32_t room;
    } cases[] = {{"aarch64-linux-gnu", 16}, {"thumbv7-linux-gnueabihf", 8}, {"mips-linux-gnu", 16}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        open_call(cases[i].triple, NULL);
        ccs_code code = {0};
        ck_assert_ok(ccs_stub_trampoline(target, cases[i].room, NULL, &code, NULL));
        ck_assert_uint_le(code.bytes_size, cases[i].room);
        ck_assert_int_eq(ccs_stub_trampoline(target, 34, NULL, &code, NULL), CCS_ERR_OUT_OF_RANGE);
        ck_assert_int_eq(ccs_stub_trampoline(target, 1 << 20, NULL, &code, NULL),
                         CCS_ERR_OUT_OF_RANGE);
    }
}
END_TEST

static ccs_status unwind(const ccs_stub_info *info, ccs_unwind_format format, uint64_t address,
                         size_t capacity, size_t *size)
{
    ccs_code table = {.bytes = malloc(capacity), .bytes_capacity = capacity};
    const ccs_status status = ccs_stub_unwind(target, info, format, address, &table);
    *size = table.bytes_size;
    if (status == CCS_OK)
        memcpy(bytes, table.bytes, *size);
    free(table.bytes);
    return status;
}

START_TEST(an_unwind_table_needs_room_and_a_stub)
{
    ccs_stub_info info;
    const ccs_stub_options options = {.info = &info};
    size_t needed, size;
    open_call("mips-linux-gnu", NULL);
    ck_assert_ok(ccs_stub_call(target, &call, &options, &(ccs_code){0}, NULL));
    ck_assert_ok(unwind(&info, CCS_UNWIND_EH_FRAME, 0x1000, CCS_UNWIND_SIZE, &needed));
    ck_assert_mem_eq(bytes + needed - 4, "\0\0\0\0", 4);
    for (size_t capacity = 1; capacity < needed; capacity++) {
        ck_assert_int_eq(unwind(&info, CCS_UNWIND_EH_FRAME, 0, capacity, &size), CCS_ERR_NO_ROOM);
        ck_assert_uint_eq(size, needed);
    }
    ck_assert_int_eq(unwind(&info, CCS_UNWIND_EXIDX, 0, 4, &size), CCS_ERR_UNSUPPORTED);
    ck_assert_int_eq(unwind(&info, CCS_UNWIND_XDATA + 1, 0, 4, &size), CCS_ERR_INVALID);
    ck_assert_int_eq(unwind(&info, CCS_UNWIND_EH_FRAME, UINT64_C(1) << 32, 4, &size),
                     CCS_ERR_INVALID);
    ck_assert_int_eq(unwind(NULL, CCS_UNWIND_EH_FRAME, 0, 4, &size), CCS_ERR_INVALID);
    ck_assert_ok(ccs_stub_trampoline(target, 32, &options, &(ccs_code){0}, NULL));
    ck_assert_int_eq(unwind(&info, CCS_UNWIND_EH_FRAME, 0, 4, &size), CCS_ERR_INVALID);
}
END_TEST

RUN_TESTS("stub interface", says_how_much_room_it_needs, starts_aligned_and_marks_thumb,
          ends_in_its_binding, refuses_bad_options, refuses_pieces_that_make_no_sense,
          refuses_what_it_cannot_do, limits_its_frame, says_what_it_refuses,
          a_near_trampoline_is_short, an_unwind_table_needs_room_and_a_stub)
