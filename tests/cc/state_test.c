/* The CCState: its steps, its allocation of registers and stack, and private conventions. */
#include "core.h"

static struct fixture with;
static ccs_state state;

static void begin(const char *target, const ccs_state_options *options)
{
    set_up(&with, target);
    ck_assert_ok(ccs_state_init(&state, with.target, options));
}

/* Each gives the value's places, or the message of the error. */
static const char *argument(const char *type, uint32_t flags)
{
    ccs_value value;
    ccs_piece pieces[8];
    const ccs_status status =
        ccs_state_argument(&state, read_type(&with, type), flags, &value, pieces, COUNT(pieces));
    return status == CCS_OK ? places(with.target, &value, 1) : ccs_status_message(status);
}

static const char *result(const char *type)
{
    ccs_value value;
    ccs_piece pieces[8];
    const ccs_status status =
        ccs_state_result(&state, read_type(&with, type), &value, pieces, COUNT(pieces));
    return status == CCS_OK ? places(with.target, &value, 1) : ccs_status_message(status);
}

#define ck_assert_refused(step, status) ck_assert_str_eq(step, ccs_status_message(status))

static ccs_summary summary(void)
{
    ccs_summary so_far;
    ck_assert_ok(ccs_state_summary(&state, &so_far));
    return so_far;
}

static size_t general_count(ccs_regset set)
{
    return ccs_regset_count(with.target, &set, CCS_REG_GENERAL);
}

START_TEST(a_copy_goes_its_own_way)
{
    begin("arm-linux-gnueabihf", NULL);
    ck_assert_str_eq(argument("float", 0), "s0");
    const ccs_state copy = state;
    ck_assert_str_eq(argument("float", 0), "s1");
    state = copy;
    ck_assert_str_eq(argument("double", 0), "d1");
    ck_assert_str_eq(argument("float", 0), "s1");
    tear_down(&with);
}

START_TEST(steps_come_in_order_and_a_failed_one_changes_nothing)
{
    begin("aarch64-linux-gnu", &(ccs_state_options){.flags = CCS_VARIADIC});
    ck_assert_refused(result("array 2 int"), CCS_ERR_BAD_TYPE);
    ck_assert_str_eq(result("int"), "x0");
    ck_assert_refused(result("int"), CCS_ERR_ORDER);
    ck_assert_refused(argument("void", 0), CCS_ERR_BAD_TYPE);
    ck_assert_refused(argument("int", 1U << 9), CCS_ERR_INVALID);
    ck_assert_refused(argument("float", CCS_UNNAMED), CCS_ERR_NOT_PROMOTED);
    ck_assert_str_eq(argument("int", 0), "x0");
    ck_assert_str_eq(argument("int", CCS_UNNAMED), "x1");
    ck_assert_refused(argument("int", 0), CCS_ERR_ORDER);
    ck_assert_str_eq(argument("double", CCS_UNNAMED), "v0");

    ck_assert_ok(ccs_state_init(&state, with.target, NULL));
    ck_assert_refused(argument("int", CCS_UNNAMED), CCS_ERR_INVALID);
    ck_assert_str_eq(argument("int", 0), "x0");
    ck_assert_refused(result("int"), CCS_ERR_ORDER);
    tear_down(&with);
}

START_TEST(a_state_that_failed_to_start_is_refused)
{
    const ccs_state_options foreign = {.convention = CCS_CONV_AAPCS}, odd = {.flags = 1U << 9};
    begin("mips-linux-gnu", NULL);
    ck_assert_status(ccs_state_init(&state, with.target, &foreign), CCS_ERR_CONVENTION);
    ck_assert_refused(argument("int", 0), CCS_ERR_INVALID);
    ck_assert_status(ccs_state_init(&state, with.target, &odd), CCS_ERR_INVALID);
    ck_assert_refused(result("int"), CCS_ERR_INVALID);
    ck_assert_status(ccs_state_init(&state, NULL, NULL), CCS_ERR_INVALID);
    ck_assert_status(ccs_state_summary(&state, &(ccs_summary){0}), CCS_ERR_INVALID);
    ck_assert_status(ccs_state_allocate_stack(&state, 4, 4, &(uint32_t){0}), CCS_ERR_INVALID);
    ck_assert(!ccs_state_is_allocated(&state, GENERAL(4)));
    ck_assert_status(ccs_state_init(NULL, with.target, NULL), CCS_ERR_INVALID);
    tear_down(&with);
}

/* AAPCS32 C.3 skips r1. */
START_TEST(the_summary_tells_named_from_unnamed_and_used_from_skipped)
{
    begin("arm-linux-gnueabi", &(ccs_state_options){.flags = CCS_VARIADIC});
    ck_assert_str_eq(result("{ int int }"), "&r0");
    ck_assert_str_eq(argument("llong", 0), "r2,r3");
    ck_assert_str_eq(argument("int", 0), "sp+0");
    ck_assert_str_eq(argument("double", CCS_UNNAMED), "sp+8");
    const ccs_summary call = summary();
    ck_assert_reg(call.hidden_result, GENERAL(0));
    ck_assert_uint_eq(call.named_stack_size, 4);
    ck_assert_uint_eq(call.stack_size, 16);
    ck_assert_uint_eq(general_count(call.named_registers), 4);
    ck_assert_uint_eq(general_count(call.argument_registers), 3);
    ck_assert(ccs_state_is_allocated(&state, GENERAL(1)));
    tear_down(&with);
}

START_TEST(registers_come_from_a_list_with_their_shadows)
{
    const ccs_reg list[] = {GENERAL(5), GENERAL(4)}, shadows[] = {FLOAT(14), FLOAT(12)};
    ccs_reg reg;
    begin("mips-linux-gnu", NULL);
    ck_assert_ok(ccs_state_allocate_register(&state, list, shadows, 2, &reg));
    ck_assert_reg(reg, GENERAL(5));
    ck_assert(ccs_state_is_allocated(&state, FLOAT(14)));
    ck_assert(!ccs_state_is_allocated(&state, FLOAT(12)));
    ck_assert_ok(ccs_state_allocate_register(&state, list, NULL, 2, &reg));
    ck_assert_reg(reg, GENERAL(4));
    ck_assert_status(ccs_state_allocate_register(&state, list, shadows, 2, &reg),
                     CCS_ERR_NO_REGISTER);
    ck_assert(!ccs_state_is_allocated(&state, FLOAT(12)));
    ck_assert_uint_eq(general_count(summary().argument_registers), 0);

    const ccs_reg free[] = {GENERAL(6)}, foreign[] = {PREDICATE(0)};
    ck_assert_status(ccs_state_allocate_register(&state, foreign, NULL, 1, &reg), CCS_ERR_INVALID);
    ck_assert_status(ccs_state_allocate_register(&state, free, foreign, 1, &reg), CCS_ERR_INVALID);
    ck_assert_status(ccs_state_allocate_register(&state, NULL, NULL, 1, &reg), CCS_ERR_INVALID);
    ck_assert_status(ccs_state_allocate_register(&state, free, NULL, 1, NULL), CCS_ERR_INVALID);
    ck_assert(!ccs_state_is_allocated(&state, GENERAL(6)));
    tear_down(&with);
}

START_TEST(a_block_is_consecutive_and_all_or_nothing)
{
    const ccs_reg list[] = {DOUBLE(0), DOUBLE(1), DOUBLE(2), DOUBLE(3), DOUBLE(4)};
    size_t first;
    begin("arm-linux-gnueabihf", NULL);
    ck_assert_ok(ccs_state_allocate_block(&state, &FLOAT(3), 1, 1, &first));
    ck_assert_status(ccs_state_allocate_block(&state, list, 5, 4, &first), CCS_ERR_NO_REGISTER);
    ck_assert_status(ccs_state_allocate_block(&state, list, 5, 0, &first), CCS_ERR_INVALID);
    ck_assert_ok(ccs_state_allocate_block(&state, list, 5, 2, &first));
    ck_assert_uint_eq(first, 2);
    for (uint8_t i = 0; i < 10; i++)
        ck_assert_int_eq(ccs_state_is_allocated(&state, FLOAT(i)), i >= 3 && i < 8);
    ck_assert(ccs_state_is_allocated(&state, VECTOR(0)));
    ck_assert_str_eq(argument("double", 0), "d0");
    ck_assert_str_eq(argument("double", 0), "d4");
    ck_assert_str_eq(argument("float", 0), "s2");
    tear_down(&with);
}

START_TEST(stack_is_aligned_and_kept_from_arguments)
{
    uint32_t offset;
    begin("arm64-apple-darwin", &(ccs_state_options){.flags = CCS_VARIADIC});
    ck_assert_ok(ccs_state_allocate_stack(&state, 3, 1, &offset));
    ck_assert_uint_eq(offset, 0);
    ck_assert_ok(ccs_state_allocate_stack(&state, 4, 16, &offset));
    ck_assert_uint_eq(offset, 16);
    ck_assert_status(ccs_state_allocate_stack(&state, 4, 0, &offset), CCS_ERR_INVALID);
    ck_assert_status(ccs_state_allocate_stack(&state, 4, 12, &offset), CCS_ERR_INVALID);
    ck_assert_status(ccs_state_allocate_stack(&state, UINT32_MAX, 1, &offset), CCS_ERR_TOO_LARGE);
    ck_assert_uint_eq(summary().stack_size, 20);
    ck_assert_str_eq(argument("long", CCS_UNNAMED), "sp+24");
    ck_assert_ok(ccs_state_allocate_stack(&state, INT32_MAX - 32, 1, &offset));
    ck_assert_status(ccs_state_allocate_stack(&state, 1, 1, &offset), CCS_ERR_TOO_LARGE);
    ck_assert_refused(argument("long", CCS_UNNAMED), CCS_ERR_TOO_LARGE);
    ck_assert_uint_eq(summary().stack_size, INT32_MAX);
    tear_down(&with);
}

/* Integers go in the three registers of the context, a group together, or else in 8-byte slots. */
static ccs_status assign(ccs_state *self, const ccs_part *group, size_t count, void *context)
{
    const ccs_reg *list = context;
    if (group->machine_type == CCS_MT_VECTOR)
        return CCS_ERR_UNSUPPORTED;
    if (group->machine_type == CCS_MT_FLOAT)
        return ccs_state_place_by_default(self, group, count);
    size_t first;
    const bool fits = ccs_state_allocate_block(self, list, 3, count, &first) == CCS_OK;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot;
        if (fits) {
            ck_assert_ok(ccs_state_place_in_register(self, &group[i], list[first + i]));
        } else {
            ck_assert_ok(ccs_state_allocate_stack(self, 8, 8, &slot));
            ck_assert_ok(ccs_state_place_on_stack(self, &group[i], slot, 8));
        }
    }
    return CCS_OK;
}

static ccs_status assign_one_result(ccs_state *self, const ccs_part *group, size_t count,
                                    void *context)
{
    ccs_reg reg;
    const ccs_status status = ccs_state_allocate_register(self, context, NULL, 1, &reg);
    if (status != CCS_OK || count > 1)
        return CCS_ERR_NO_REGISTER;
    return ccs_state_place_in_register(self, group, reg);
}

static ccs_reg kept[] = {{CCS_REG_GENERAL, 19}, {CCS_REG_GENERAL, 20}, {CCS_REG_GENERAL, 21}};
static const ccs_state_options private_convention = {
    .assign_argument = assign, .assign_result = assign_one_result, .context = kept};

START_TEST(a_private_convention_places_values)
{
    for (int is_big = 0; is_big < 2; is_big++) {
        begin(is_big ? "aarch64_be-linux-gnu" : "aarch64-linux-gnu", &private_convention);
        ck_assert_str_eq(result("long"), "x19");
        ck_assert_str_eq(argument("int128", 0), "x19,x20");
        ck_assert_refused(argument("vector 4 int", 0), CCS_ERR_UNSUPPORTED);
        ck_assert_str_eq(argument("{ float float }", 0), "v0,v1");
        ck_assert_str_eq(argument("int128", 0), "sp+0,sp+8");
        ck_assert_str_eq(argument("{ array 5 long }", 0), "&x21");
        ck_assert_str_eq(argument("int", 0), is_big ? "sp+20" : "sp+16");
        ck_assert_uint_eq(summary().stack_size, 24);
        ck_assert_uint_eq(general_count(summary().argument_registers), 3);
        ck_assert_uint_eq(general_count(summary().result_registers), 1);
        tear_down(&with);
    }
}

START_TEST(a_private_result_with_no_register_gets_a_hidden_pointer)
{
    begin("aarch64-linux-gnu", &private_convention);
    ck_assert_str_eq(result("int128"), "&x19");
    ck_assert_str_eq(argument("int", 0), "x20");
    ck_assert_reg(summary().hidden_result, GENERAL(19));
    ck_assert_uint_eq(general_count(summary().result_registers), 0);
    tear_down(&with);
}

static ccs_status misplace(ccs_state *self, const ccs_part *group, size_t count, void *context)
{
    ccs_value value;
    uint32_t slot;
    ck_assert_status(ccs_state_argument(self, context, 0, &value, NULL, 0), CCS_ERR_ORDER);
    ck_assert_status(ccs_state_place_in_register(self, group, DOUBLE(0)), CCS_ERR_INVALID);
    ck_assert_status(ccs_state_place_in_register(self, NULL, GENERAL(0)), CCS_ERR_INVALID);
    ck_assert_status(ccs_state_place_on_stack(self, group, 0, 8), CCS_ERR_INVALID);
    ck_assert_ok(ccs_state_allocate_stack(self, 8, 8, &slot));
    ck_assert_status(ccs_state_place_on_stack(self, group, slot, 4), CCS_ERR_INVALID);
    ck_assert_status(ccs_state_place_by_default(self, group, 0), CCS_ERR_INVALID);
    ck_assert_ok(ccs_state_place_by_default(self, group, count));
    ck_assert_status(ccs_state_place_in_register(self, group, GENERAL(0)), CCS_ERR_INVALID);
    const ccs_part wide = {.size = 16, .machine_type = CCS_MT_VECTOR};
    ck_assert_status(ccs_state_place_in_register(self, &wide, GENERAL(1)), CCS_ERR_INVALID);
    return CCS_ERR_OUT_OF_RANGE;
}

static ccs_status forget(ccs_state *self, const ccs_part *group, size_t count, void *context)
{
    (void)self, (void)group, (void)count, (void)context;
    return CCS_OK;
}

START_TEST(an_assign_function_must_place_something)
{
    begin("aarch64-linux-gnu", &(ccs_state_options){.assign_argument = forget});
    ck_assert_refused(argument("long", 0), CCS_ERR_INVALID);
    ck_assert_str_eq(argument("{ }", 0), "-");
    tear_down(&with);
}

START_TEST(an_assign_function_that_fails_is_undone)
{
    set_up(&with, "aarch64-linux-gnu");
    const ccs_state_options options = {.assign_argument = misplace,
                                       .context = (void *)read_type(&with, "long")};
    ck_assert_ok(ccs_state_init(&state, with.target, &options));
    ck_assert_refused(argument("long", 0), CCS_ERR_OUT_OF_RANGE);
    ck_assert(!ccs_state_is_allocated(&state, GENERAL(0)));
    ck_assert_uint_eq(summary().stack_size, 0);

    const ccs_part word = {.size = 8, .machine_type = CCS_MT_INTEGER};
    ck_assert_status(ccs_state_place_in_register(&state, &word, GENERAL(0)), CCS_ERR_ORDER);
    ck_assert_status(ccs_state_place_on_stack(&state, &word, 0, 8), CCS_ERR_ORDER);
    ck_assert_status(ccs_state_place_by_default(&state, &word, 1), CCS_ERR_ORDER);
    tear_down(&with);
}

/* AAPCS32 C.3, and the alignment of o32's slots. */
START_TEST(a_value_stays_aligned_after_a_backend_takes_something)
{
    ccs_reg r2 = GENERAL(2);
    uint32_t offset;
    begin("arm-linux-gnueabi", NULL);
    ck_assert_str_eq(argument("int", 0), "r0");
    ck_assert_ok(ccs_state_allocate_register(&state, &r2, NULL, 1, &r2));
    ck_assert_str_eq(argument("llong", 0), "sp+0");
    tear_down(&with);

    begin("mips-linux-gnu", NULL);
    ck_assert_str_eq(argument("{ array 4 int }", 0), "a0,a1,a2,a3");
    ck_assert_ok(ccs_state_allocate_stack(&state, 4, 4, &offset));
    ck_assert_str_eq(argument("llong", 0), "sp+24");
    tear_down(&with);
}

RUN_TESTS("state", a_copy_goes_its_own_way, steps_come_in_order_and_a_failed_one_changes_nothing,
          a_state_that_failed_to_start_is_refused,
          the_summary_tells_named_from_unnamed_and_used_from_skipped,
          registers_come_from_a_list_with_their_shadows, a_block_is_consecutive_and_all_or_nothing,
          stack_is_aligned_and_kept_from_arguments,
          a_value_stays_aligned_after_a_backend_takes_something, a_private_convention_places_values,
          a_private_result_with_no_register_gets_a_hidden_pointer,
          an_assign_function_must_place_something, an_assign_function_that_fails_is_undone)
