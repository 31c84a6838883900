/* Each allocation fails in turn, each buffer is too small in turn, and calls are very large. */
#include "ways.h"

#include "support/ledger.h"

enum { MANY = 10000 };

START_TEST(a_target_survives_each_failed_allocation)
{
    for (size_t i = 0; ccs_known_triple(i); i++) {
        for (size_t failing = 1;; failing++) {
            struct ledger ledger = {.failing_call = failing};
            ccs_target *target;
            const ccs_status status =
                try_target(ccs_known_triple(i), ALLOCATOR_OF(&ledger), &target);
            const bool has_failed = ledger.calls >= failing;
            ck_assert_status(status, has_failed ? CCS_ERR_NO_MEMORY : CCS_OK);
            ck_assert_int_eq(target == NULL, has_failed);
            ccs_target_free(target);
            ck_assert_uint_eq(ledger.bytes, 0);
            if (!has_failed) {
                ck_assert_uint_gt(failing, 1);
                break;
            }
        }
    }
}

static ccs_status build(ccs_types *types, const ccs_type *real, unsigned step,
                        const ccs_type **type)
{
    const ccs_type *members[] = {real, real, real};
    const ccs_field fields[] = {{.type = real}, {.type = real, .align = 16}};
    switch (step % 8) {
    case 0:
        return ccs_type_struct(types, members, 1 + step % 3, type);
    case 1:
        return ccs_type_record(types, &(ccs_record){.fields = fields, .field_count = 2}, type);
    case 2:
        return ccs_type_vector(types, real, 1U << step % 7, type);
    case 3:
        return ccs_type_bitint(types, 2 + step, true, type);
    case 4:
        return ccs_type_complex(types, real, type);
    case 5:
        return ccs_type_array(types, real, step, type);
    case 6:
        return ccs_type_atomic(types, real, type);
    default:
        return ccs_type_aligned(types, real, 16, type);
    }
}

/* A set takes memory in blocks, so it needs many types for each builder to meet a failure.
 * Returns how many failures were reported. */
static int build_many(const ccs_target *target, struct ledger *ledger)
{
    enum { STEPS = 1000 };
    const ccs_type *real = ccs_type_scalar(target, CCS_DOUBLE);
    ccs_types *types;
    ccs_status status = ccs_types_new(target, ALLOCATOR_OF(ledger), &types);
    int failures = status == CCS_ERR_NO_MEMORY;
    for (unsigned step = 0; types && step < STEPS; step++) {
        const ccs_type *type = real;
        status = build(types, real, step, &type);
        if (status == CCS_ERR_NO_MEMORY && !type) {
            failures++;
            status = build(types, real, step, &type);
        }
        require(status == CCS_OK, "step %u: %s", step, ccs_status_message(status));
    }
    ccs_types_free(types);
    return failures;
}

START_TEST(a_set_survives_each_failed_allocation)
{
    static const char *const targets[] = {"aarch64-linux-gnu", "arm-linux-gnueabi clang",
                                          "mips64-linux-gnuabi64 clang"};
    for (size_t i = 0; i < COUNT(targets); i++) {
        ccs_target *target;
        struct ledger whole = {0};
        ck_assert_ok(try_target(targets[i], NULL, &target));
        ck_assert_int_eq(build_many(target, &whole), 0);
        ck_assert_uint_gt(whole.calls, 8);
        for (size_t failing = 1; failing <= whole.calls; failing++) {
            struct ledger ledger = {.failing_call = failing};
            ck_assert_int_eq(build_many(target, &ledger), 1);
            ck_assert_uint_eq(ledger.bytes, 0);
        }
        ccs_target_free(target);
    }
}

enum step { RESULT, ARGUMENT, LOWERED_RESULT, LOWERED_ARGUMENT, STEP_COUNT };

static ccs_status take_step(enum step step, ccs_state *state, const ccs_type *type,
                            const struct lowered_call *call, ccs_value *value, ccs_piece *pieces,
                            size_t capacity)
{
    switch (step) {
    case RESULT:
        return ccs_state_result(state, type, value, pieces, capacity);
    case ARGUMENT:
        return ccs_state_argument(state, type, 0, value, pieces, capacity);
    case LOWERED_RESULT:
        return ccs_state_lowered_results(state, &call->result, 1, value, pieces, capacity);
    default:
        return ccs_state_lowered_arguments(state, call->args, 1, value, pieces, capacity);
    }
}

/* Each array is on the heap and of the exact size, for the sanitizer to watch. */
static void check_every_capacity(const ccs_target *target, const ccs_type *type)
{
    static struct lowered_call call;
    static struct placed whole;
    const ccs_signature signature = {.result = type, .args = &type, .arg_count = 1};
    const ccs_status split = lower(target, &signature, false, &call);
    if (split == CCS_ERR_UNSUPPORTED && ccs_type_describe(type)->kind == CCS_VECTOR)
        return; /* Clang's wide vectors on Windows x64 */
    ck_assert_ok(split);
    for (enum step step = 0; step < STEP_COUNT; step++) {
        ccs_state state = call.state;
        ck_assert_ok(take_step(step, &state, type, &call, whole.args, whole.pieces, MAX_PIECES));
        state = call.state;
        for (size_t capacity = 0, needed = whole.args->piece_count; capacity <= needed;
             capacity++) {
            ccs_value value;
            ccs_piece *pieces = capacity ? malloc(capacity * sizeof *pieces) : NULL;
            const ccs_status status =
                take_step(step, &state, type, &call, &value, pieces, capacity);
            require(capacity < needed ? status == CCS_ERR_NO_ROOM && value.piece_count == needed
                                      : status == CCS_OK && same_value(&value, whole.args),
                    "%s: step %d with room for %zu pieces", ccs_target_describe(target)->triple,
                    step, capacity);
            free(pieces);
        }
    }
    for (size_t capacity = 0, needed = call.args->part_count; capacity <= needed; capacity++) {
        ccs_lowered value;
        ccs_part *parts = capacity ? malloc(capacity * sizeof *parts) : NULL;
        ck_assert_status(
            ccs_split(&call.state, CCS_CALL_OPERANDS, type, 0, &value, parts, capacity),
            capacity < needed ? CCS_ERR_NO_ROOM : CCS_OK);
        ck_assert_uint_eq(value.part_count, needed);
        free(parts);
    }
}

START_TEST(a_step_says_how_much_room_it_needs)
{
    static const char *const types[] = {"char",
                                        "llong",
                                        "ldouble",
                                        "complex double",
                                        "{ }",
                                        "{ array 4 float }",
                                        "{ double int }",
                                        "{ array 30 int }",
                                        "vector 4 float",
                                        "vector 8 int",
                                        "class{ int }"};
    for (size_t i = 0; ccs_known_triple(i); i++) {
        struct fixture with;
        set_up(&with, ccs_known_triple(i));
        for (size_t j = 0; j < COUNT(types); j++)
            check_every_capacity(with.target, read_type(&with, types[j]));
        tear_down(&with);
    }
}

/* What the documents give for words: `first_offset` is the slot of the first on the stack. */
static const struct {
    const char *target;
    uint32_t word, registers, first_offset;
} words[] = {{"aarch64-linux-gnu", 8, 8, 0},
             {"arm-linux-gnueabihf", 4, 4, 0},
             {"mipsel-linux-gnu", 4, 4, 16},
             {"mips64-linux-gnuabi64", 8, 8, 0}};

static const ccs_type *many[MANY];
static ccs_value values[MANY];
static ccs_piece pieces[MANY];

START_TEST(ten_thousand_arguments_or_fields_have_places)
{
    for (size_t i = 0; i < COUNT(words); i++) {
        struct fixture with;
        ccs_call call;
        set_up(&with, words[i].target);
        for (size_t j = 0; j < MANY; j++)
            many[j] = ccs_type_scalar(with.target, CCS_LONG);
        ccs_signature signature = {.result = many[0], .args = many, .arg_count = MANY};
        ck_assert_status(ccs_analyze(with.target, &signature, &call, values, pieces, MANY),
                         CCS_ERR_NO_ROOM);
        ck_assert_uint_eq(call.piece_count, MANY + 1);
        signature.result = read_type(&with, "void");
        ck_assert_ok(ccs_analyze(with.target, &signature, &call, values, pieces, MANY));
        uint32_t offset = words[i].first_offset;
        for (size_t j = words[i].registers; j < MANY; j++, offset += words[i].word)
            require(values[j].pieces->stack_offset == offset, "%s: argument %zu", words[i].target,
                    j);
        ck_assert_uint_eq(call.summary.stack_size, offset);

        ck_assert_ok(ccs_type_struct(with.types, many, MANY, &many[0]));
        ck_assert_uint_eq(ccs_type_describe(many[0])->size, (uint64_t)MANY * words[i].word);
        signature.arg_count = 1;
        ck_assert_ok(ccs_analyze(with.target, &signature, &call, values, pieces, MANY));
        const bool is_indirect = strstr(words[i].target, "aarch64");
        ck_assert_int_eq(values->copy, is_indirect ? CCS_COPY_CALLER : CCS_COPY_NONE);
        ck_assert_uint_eq(call.piece_count, is_indirect ? 1 : words[i].registers + 1);
        ck_assert_uint_eq(call.summary.stack_size, is_indirect ? 0 : offset);
        tear_down(&with);
    }
}

/* Returns the bytes that a set holds for one struct of `count` fields. */
static size_t memory_for_fields(const ccs_target *target, size_t count)
{
    struct ledger ledger = {0};
    ccs_types *types;
    for (size_t j = 0; j < count; j++)
        many[j] = ccs_type_scalar(target, CCS_DOUBLE);
    ck_assert_ok(ccs_types_new(target, ALLOCATOR_OF(&ledger), &types));
    ck_assert_ok(ccs_type_struct(types, many, count, &many[0]));
    const size_t bytes = ledger.bytes;
    ccs_types_free(types);
    return bytes;
}

START_TEST(memory_is_linear_in_the_fields)
{
    for (size_t i = 0; i < COUNT(words); i++) {
        ccs_target *target = make_target(words[i].target, NULL);
        ck_assert_uint_le(memory_for_fields(target, MANY),
                          10 * memory_for_fields(target, MANY / 10));
        ccs_target_free(target);
    }
}

/* A walk of either would overflow the stack, or never end. */
START_TEST(nesting_has_no_limit)
{
    static const char *const rows[][2] = {{"aarch64-linux-gnu", "v0 v1"},
                                          {"arm-linux-gnueabihf", "s0 s1"},
                                          {"mips64-linux-gnuabi64", "a0 a1"}};
    for (size_t i = 0; i < COUNT(rows); i++) {
        struct fixture with;
        struct placed placed;
        set_up(&with, rows[i][0]);
        const ccs_signature *signature = read_prototype(&with, "void float float");
        for (int depth = 0; depth < 50000; depth++) {
            const ccs_type *inner = with.args[0];
            require(ccs_type_struct(with.types, &inner, 1, &with.args[0]) == CCS_OK, "depth %d",
                    depth);
        }
        for (int depth = 0; depth < 100; depth++) {
            const ccs_field twice[] = {{.type = with.args[1]}, {.type = with.args[1]}};
            const ccs_record record = {
                .fields = twice, .field_count = 2, .flags = CCS_RECORD_UNION};
            ck_assert_ok(ccs_type_record(with.types, &record, &with.args[1]));
        }
        ck_assert_ok(place(with.target, signature, &placed));
        ck_assert_str_eq(places(with.target, placed.args, 2), rows[i][1]);
        tear_down(&with);
    }
}

RUN_TESTS("memory", a_target_survives_each_failed_allocation, a_set_survives_each_failed_allocation,
          a_step_says_how_much_room_it_needs, ten_thousand_arguments_or_fields_have_places,
          memory_is_linear_in_the_fields, nesting_has_no_limit)
