/* The outliner's choices and errors, through its interface. The scripts run what it makes. */
#include "arm_passes/room.h"
#include "support/ledger.h"
#include "support/random.h"

#include <ccstate/arm_outline.h>

enum { SITES = 6, LENGTH = 6 };
enum { SP = CCS_ARM_SET_SP, LR = CCS_ARM_SET_LR, R0_TO_R11 = 0xfff, NOT_OUTLINED = -1 };

/* Blocks that are all the same, until a test changes one. */
struct sample {
    ccs_arm_instruction code[LENGTH];
    ccs_arm_outline_block blocks[SITES];
    enum core_id core;
};

#define PLAIN(words, ...) {CCS_ARM_ROLE_PLAIN, .size = 4, .text = words, __VA_ARGS__}

static const ccs_arm_instruction sums[LENGTH] = {
    PLAIN("add r0, r0, #1", .uses = 1, .defs = 1), PLAIN("add r0, r0, #2", .uses = 1, .defs = 1),
    PLAIN("add r0, r0, #3", .uses = 1, .defs = 1), PLAIN("add r0, r0, #4", .uses = 1, .defs = 1),
    PLAIN("add r0, r0, #5", .uses = 1, .defs = 1), PLAIN("add r0, r0, #6", .uses = 1, .defs = 1),
};
static const ccs_arm_instruction call = {CCS_ARM_ROLE_CALL, .uses = 1, .defs = 15, .size = 4,
                                         .text = "bl f"};
static const ccs_arm_instruction leave = {CCS_ARM_ROLE_EXIT, .uses = SP, .defs = SP | 1 << 4,
                                          .size = 4, .text = "pop {r4, pc}"};
static const ccs_arm_instruction load =
    PLAIN("ldr r1, [sp, #4]", .uses = SP, .defs = 2, .stack_form = CCS_ARM_STACK_BYTES12,
          .stack_offset = 4);

static void fill(struct sample *sample, enum core_id id, uint32_t live_out, uint32_t flags)
{
    *sample = (struct sample){.core = id};
    memcpy(sample->code, sums, sizeof sums);
    for (size_t i = 0; i < SITES; i++)
        sample->blocks[i] =
            (ccs_arm_outline_block){sample->code, LENGTH, .live_out = live_out, .flags = flags};
}

static ccs_status try_outline(const struct sample *sample, const ccs_allocator *allocator,
                              ccs_arm_outlining **outlining)
{
    return ccs_arm_outline(core(sample->core), sample->blocks, SITES, 0, allocator, outlining);
}

/* The text of the first block and of the first body, and how the block calls it. */
struct outcome {
    struct snippet site, body;
    int variant;
    uint32_t section;
    size_t saved;
};

static void print_steps(const struct sample *sample, const ccs_arm_outline_step *steps,
                        size_t count, ccs_code *code)
{
    for (size_t i = 0; i < count; i++) {
        const size_t before = code->bytes_size;
        const char *label = steps[i].op == CCS_ARM_STEP_CALL_AS_JUMP ? "f" : "body";
        ck_assert_ok(ccs_arm_outline_emit(core(sample->core), &steps[i], label, 0, code));
        ck_assert_uint_eq(code->bytes_size - before, steps[i].size);
    }
}

static struct outcome outcome_of(const struct sample *sample)
{
    struct outcome outcome = {.variant = NOT_OUTLINED};
    ccs_arm_outlining *outlining;
    ck_assert_ok(try_outline(sample, NULL, &outlining));
    size_t count;
    const ccs_arm_outline_step *steps = ccs_arm_outlining_steps(outlining, 0, &count);
    print_steps(sample, steps, count, empty(&outcome.site));
    for (size_t i = 0; i < count; i++)
        if (steps[i].op == CCS_ARM_STEP_CALL || steps[i].op == CCS_ARM_STEP_JUMP)
            outcome.variant = (int)steps[i].variant;
    const ccs_arm_outline_body *body = ccs_arm_outlining_body(outlining, 0);
    if (body) {
        print_steps(sample, body->steps, body->count, empty(&outcome.body));
        outcome.section = body->section;
    }
    outcome.saved = ccs_arm_outlining_saved(outlining);
    ccs_arm_outlining_free(outlining);
    return outcome;
}

static void expect_in(const char *text, const char *part)
{
    ck_assert_msg(strstr(text, part), "no \"%s\" in:\n%s", part, text);
}

/* LLVM's table, but for the Thumb-2 stack save: its three instructions take 12 bytes, not 8. */
static const struct variant {
    const ccs_arm_instruction *last;
    uint32_t live_out;
    uint32_t call_bytes[2], frame_bytes[2]; /* ARM, then Thumb-2 */
    const char *site, *end;                 /* in ARM state */
} variants[] = {
    [CCS_ARM_OUTLINE_TAIL_CALL] = {&leave, 0, {4, 4}, {0, 0}, "b body\n", "#5\npop {r4, pc}\n"},
    [CCS_ARM_OUTLINE_THUNK] = {&call, 1, {4, 4}, {0, 0}, "bl body\n", "#5\nb f\n"},
    [CCS_ARM_OUTLINE_NO_LR_SAVE] = {&sums[5], 1, {4, 4}, {4, 2}, "bl body\n", "#6\nbx lr\n"},
    [CCS_ARM_OUTLINE_REGISTER_SAVE] =
        {&sums[5], LR | 0xeff, {12, 8}, {4, 2}, "mov r8, lr\nbl body\nmov lr, r8\n", "#6\nbx lr\n"},
    [CCS_ARM_OUTLINE_STACK_SAVE] = {&sums[5],
                                    LR | R0_TO_R11,
                                    {12, 12},
                                    {4, 2},
                                    "str lr, [sp, #-8]!\nbl body\nldr lr, [sp], #8\n",
                                    "#6\nbx lr\n"},
};

static void expect_cost(enum core_id id, ccs_arm_outline_variant variant, uint32_t flags,
                        bool inner_call, uint32_t call_bytes, uint32_t frame_bytes)
{
    uint32_t at_site, in_frame;
    ck_assert_ok(ccs_arm_outline_cost(core(id), variant, flags, inner_call, &at_site, &in_frame));
    ck_assert_uint_eq(at_site, call_bytes);
    ck_assert_uint_eq(in_frame, frame_bytes);
}

START_TEST(each_variant_is_chosen_and_costs_what_the_table_says)
{
    for (unsigned thumb = 0; thumb < 2; thumb++)
        for (unsigned i = 0; i < COUNT_OF(variants); i++) {
            const uint32_t site = variants[i].call_bytes[thumb];
            const uint32_t frame = variants[i].frame_bytes[thumb];
            struct sample sample;
            fill(&sample, thumb ? V7M : ARM_V7, variants[i].live_out, 0);
            sample.code[LENGTH - 1] = *variants[i].last;
            const struct outcome outcome = outcome_of(&sample);
            expect_cost(sample.core, i, 0, false, site, frame);
            ck_assert_int_eq(outcome.variant, i);
            ck_assert_uint_eq(outcome.saved, SITES * (4 * LENGTH - site) - 4 * LENGTH - frame);
            if (!thumb) {
                ck_assert_str_eq(outcome.site.text, variants[i].site);
                expect_in(outcome.body.text, variants[i].end);
            }
        }
}
END_TEST

START_TEST(inner_calls_and_protection_cost_more)
{
    expect_cost(ARM_V7, CCS_ARM_OUTLINE_THUNK, 0, true, 4, 8);
    expect_cost(V7M, CCS_ARM_OUTLINE_NO_LR_SAVE, 0, true, 4, 8);
    expect_cost(V7M, CCS_ARM_OUTLINE_TAIL_CALL, 0, true, 4, 0);
    expect_cost(V8M_MAIN, CCS_ARM_OUTLINE_THUNK, CCS_ARM_BLOCK_BTI, false, 4, 4);
    expect_cost(V8M_MAIN, CCS_ARM_OUTLINE_STACK_SAVE, CCS_ARM_BLOCK_SIGN, false, 20, 2);
    expect_cost(V8M_MAIN, CCS_ARM_OUTLINE_NO_LR_SAVE, CCS_ARM_BLOCK_SIGN, true, 4, 18);
}
END_TEST

START_TEST(a_stack_save_shifts_the_offsets_that_fit)
{
    struct sample sample;
    fill(&sample, ARM_V7, LR | R0_TO_R11, 0);
    sample.code[3] = load;
    expect_in(outcome_of(&sample).body.text, "ldr r1, [sp, #12]\n");
    sample.code[3].stack_offset = 4087;
    expect_in(outcome_of(&sample).body.text, "ldr r1, [sp, #4095]\n");
    sample.code[3].stack_offset = 4088;
    ck_assert_int_eq(outcome_of(&sample).variant, NOT_OUTLINED);
    sample.code[3] = (ccs_arm_instruction)PLAIN("mov r1, sp", .uses = SP, .defs = 2);
    ck_assert_int_eq(outcome_of(&sample).variant, NOT_OUTLINED);

    fill(&sample, ARM_V7, LR | R0_TO_R11, CCS_ARM_BLOCK_NO_STACK_SAVE);
    ck_assert_int_eq(outcome_of(&sample).variant, NOT_OUTLINED);
}
END_TEST

START_TEST(only_a_call_without_stack_arguments_goes_inside_a_body)
{
    struct sample sample;
    fill(&sample, ARM_V7, 1, CCS_ARM_BLOCK_CFI);
    sample.code[1] = call;
    sample.code[2] = load;
    ck_assert_ptr_null(strstr(outcome_of(&sample).body.text, "bl f"));
    sample.code[1].flags = CCS_ARM_INSTRUCTION_NO_STACK_ARGUMENTS;
    expect_in(outcome_of(&sample).body.text,
              ".cfi_startproc\nstr lr, [sp, #-8]!\n.cfi_adjust_cfa_offset 8\n"
              ".cfi_rel_offset lr, 0\nadd r0, r0, #1\nbl f\nldr r1, [sp, #12]\n");
}
END_TEST

START_TEST(a_push_is_padded_only_with_a_preserved_register)
{
    struct sample sample;
    fill(&sample, V7M, 1, 0);
    sample.code[1] = call;
    sample.code[1].flags = CCS_ARM_INSTRUCTION_NO_STACK_ARGUMENTS;
    expect_in(outcome_of(&sample).body.text, "str lr, [sp, #-8]!\n");
    for (size_t i = 0; i < SITES; i++)
        sample.blocks[i].preserved = 1 << 4;
    expect_in(outcome_of(&sample).body.text, "push {r4, lr}\n");
}
END_TEST

START_TEST(nothing_is_pushed_around_what_forbids_it)
{
    struct sample sample;
    fill(&sample, ARM_V7, LR | R0_TO_R11, 0);
    sample.code[2].flags = CCS_ARM_INSTRUCTION_NO_PUSH;
    ck_assert_int_eq(outcome_of(&sample).variant, NOT_OUTLINED);

    fill(&sample, ARM_V7, 1, 0);
    sample.code[2] = call;
    sample.code[2].flags = CCS_ARM_INSTRUCTION_NO_STACK_ARGUMENTS | CCS_ARM_INSTRUCTION_NO_PUSH;
    ck_assert_ptr_null(strstr(outcome_of(&sample).body.text, "[sp"));
}
END_TEST

START_TEST(a_callee_that_reads_its_return_address_returns_to_the_site)
{
    struct sample sample;
    fill(&sample, ARM_V7, 0, 0);
    sample.code[2] = call;
    sample.code[5] = leave;
    expect_in(outcome_of(&sample).body.text, "bl f\n");
    sample.code[2].flags =
        CCS_ARM_INSTRUCTION_NO_STACK_ARGUMENTS | CCS_ARM_INSTRUCTION_READS_RETURN_ADDRESS;
    ck_assert_str_eq(outcome_of(&sample).site.text, "bl body\nb body\n");
}
END_TEST

static void fill_thumb1(struct sample *sample, uint32_t live_out, uint32_t flags)
{
    fill(sample, V6M, live_out, flags);
    for (size_t i = 0; i < LENGTH; i++)
        sample->code[i].size = 2;
}

START_TEST(thumb1_has_no_long_jump_and_cannot_pop_lr)
{
    struct sample sample;
    fill_thumb1(&sample, 0, 0);
    sample.code[5] = leave;
    sample.code[5].size = 2;
    ck_assert_int_eq(outcome_of(&sample).variant, CCS_ARM_OUTLINE_TAIL_CALL);
    ck_assert_str_eq(outcome_of(&sample).site.text, "bl body\n");

    fill_thumb1(&sample, LR | R0_TO_R11, 0);
    ck_assert_int_eq(outcome_of(&sample).variant, NOT_OUTLINED);
    uint32_t site, frame;
    ck_assert_int_eq(
        ccs_arm_outline_cost(core(V6M), CCS_ARM_OUTLINE_STACK_SAVE, 0, false, &site, &frame),
        CCS_ERR_NO_INSTRUCTION);

    fill_thumb1(&sample, 1, 0);
    sample.code[5] = call;
    expect_in(outcome_of(&sample).body.text, "ldr r1, [pc, #12]\nmov r12, r1\n");
    expect_in(outcome_of(&sample).body.text, "add pc, r12\n.word f-.-2\n");
    expect_cost(V6M, CCS_ARM_OUTLINE_THUNK, 0, false, 4, 8);
    for (size_t i = 0; i < SITES; i++)
        sample.blocks[i].flags = CCS_ARM_BLOCK_NO_LITERALS;
    expect_in(outcome_of(&sample).site.text, "bl body\nbl f\n");
    sample.code[5].callee_section = 7;
    expect_in(outcome_of(&sample).body.text, "#5\nb.n f\n");
    ck_assert_uint_eq(outcome_of(&sample).section, 7);
}
END_TEST

START_TEST(a_site_describes_lr_only_if_its_function_has_not_spilled_it)
{
    struct sample sample;
    fill(&sample, ARM_V7, LR | R0_TO_R11, CCS_ARM_BLOCK_CFI);
    expect_in(outcome_of(&sample).site.text, ".cfi_rel_offset lr, 0\nbl body\n");
    sample.code[0].flags = CCS_ARM_INSTRUCTION_LR_SPILLED;
    expect_in(outcome_of(&sample).site.text, ".cfi_adjust_cfa_offset 8\nbl body\n");
    sample.code[0].flags |= CCS_ARM_INSTRUCTION_FRAME_POINTER;
    ck_assert_str_eq(outcome_of(&sample).site.text, variants[CCS_ARM_OUTLINE_STACK_SAVE].site);

    fill(&sample, ARM_V7, LR, CCS_ARM_BLOCK_EHABI);
    ck_assert_int_eq(outcome_of(&sample).variant, NOT_OUTLINED);
}
END_TEST

START_TEST(what_depends_on_its_place_stays)
{
    static const ccs_arm_instruction barriers[] = {
        {CCS_ARM_ROLE_FIXED, .size = 4, .text = "ldr r1, .L1"},
        PLAIN("add r1, pc, r1", .uses = CCS_ARM_SET_PC | 2, .defs = 2),
        PLAIN("mov pc, r1", .uses = 2, .defs = CCS_ARM_SET_PC),
        PLAIN("mov r1, lr", .uses = LR, .defs = 2),
        PLAIN("mov lr, r1", .uses = 2, .defs = LR),
        {CCS_ARM_ROLE_CALL, CCS_ARM_INSTRUCTION_CONDITIONAL, .size = 4, .text = "bleq f"},
        {CCS_ARM_ROLE_EXIT, CCS_ARM_INSTRUCTION_CONDITIONAL, .size = 4, .text = "popeq {pc}"},
        PLAIN("sub sp, sp, #8", .flags = CCS_ARM_INSTRUCTION_CHANGES_FRAME, .uses = SP, .defs = SP),
    };
    for (size_t i = 0; i < COUNT_OF(barriers); i++) {
        struct sample sample;
        fill(&sample, ARM_V7, 1, 0);
        sample.code[1] = barriers[i];
        const struct outcome outcome = outcome_of(&sample);
        expect_in(outcome.site.text, barriers[i].text);
        ck_assert_int_eq(outcome.variant, CCS_ARM_OUTLINE_NO_LR_SAVE);
    }
}
END_TEST

START_TEST(joined_instructions_move_together_or_not_at_all)
{
    struct sample sample;
    fill(&sample, V7M, 1, 0);
    sample.code[0].flags = sample.code[1].flags = CCS_ARM_INSTRUCTION_JOINED;
    ck_assert_str_eq(outcome_of(&sample).site.text, "bl body\n");
    sample.code[0].role = CCS_ARM_ROLE_FIXED;
    expect_in(outcome_of(&sample).site.text, "#2\nadd r0, r0, #3\nbl body\n");
}
END_TEST

START_TEST(what_a_veneer_destroys_is_live_only_within_a_section)
{
    static const uint32_t fragile[] = {CCS_ARM_SET_IP, CCS_ARM_SET_NZ, CCS_ARM_SET_C,
                                       CCS_ARM_SET_V};
    for (size_t i = 0; i < COUNT_OF(fragile); i++) {
        struct sample sample;
        fill(&sample, V7M, fragile[i], 0);
        ck_assert_int_eq(outcome_of(&sample).variant, NOT_OUTLINED);
        for (uint32_t j = 0; j < SITES; j++)
            sample.blocks[j].section = 1 + j;
        ck_assert_int_eq(outcome_of(&sample).variant, NOT_OUTLINED);
        sample.blocks[SITES - 1].section = 1;
        ck_assert_uint_eq(outcome_of(&sample).section, 1);
    }
}
END_TEST

START_TEST(blocks_of_different_kinds_share_nothing)
{
    static const ccs_arm_outline_block kinds[] = {
        {.group = 1},
        {.flags = CCS_ARM_BLOCK_CFI},
        {.flags = CCS_ARM_BLOCK_EHABI},
        {.flags = CCS_ARM_BLOCK_CANTUNWIND},
        {.flags = CCS_ARM_BLOCK_BTI},
        {.flags = CCS_ARM_BLOCK_SIGN},
        {.flags = CCS_ARM_BLOCK_SAME_SECTION},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        struct sample sample;
        fill(&sample, V8M_MAIN, 1, 0);
        sample.blocks[0].group = kinds[i].group;
        sample.blocks[0].flags = kinds[i].flags;
        const struct outcome outcome = outcome_of(&sample);
        ck_assert_int_eq(outcome.variant, NOT_OUTLINED);
        ck_assert_uint_gt(outcome.saved, 0);
    }
}
END_TEST

enum { RANDOM_BLOCKS = 60, RANDOM_LENGTH = 300 };

/* Follows the steps as a processor would, and checks off the instructions that it meets. */
static void follow(const ccs_arm_outlining *outlining, const ccs_arm_outline_step *steps,
                   size_t count, const ccs_arm_instruction **expected)
{
    for (size_t i = 0; i < count; i++) {
        if (steps[i].op == CCS_ARM_STEP_KEEP || steps[i].op == CCS_ARM_STEP_CALL_AS_JUMP)
            ck_assert_ptr_eq(steps[i].instruction->text, (*expected)++->text);
        if (steps[i].op != CCS_ARM_STEP_CALL && steps[i].op != CCS_ARM_STEP_JUMP)
            continue;
        const ccs_arm_outline_body *body;
        size_t index = steps[i].body;
        do {
            body = ccs_arm_outlining_body(outlining, index++);
            follow(outlining, body->steps, body->count, expected);
        } while (body->falls_through);
    }
}

/* Few kinds of instruction, so that repeats overlap, nest and outgrow the longest sequence. */
static void fill_randomly(ccs_arm_outline_block *blocks, size_t count, uint64_t seed)
{
    static ccs_arm_instruction code[RANDOM_BLOCKS][RANDOM_LENGTH];
    const unsigned kinds = 1 + random_below(&seed, 4);
    for (size_t i = 0; i < count; i++) {
        blocks[i] = (ccs_arm_outline_block){code[i], random_below(&seed, RANDOM_LENGTH),
                                            .section = random_below(&seed, 2)};
        for (size_t j = 0; j < blocks[i].count; j++) {
            const unsigned kind = random_below(&seed, kinds);
            code[i][j] = kind == 2 ? call : sums[kind];
        }
    }
}

START_TEST(every_block_still_runs_its_own_instructions)
{
    for (uint64_t seed = 0; seed < 12; seed++) {
        ccs_arm_outline_block blocks[RANDOM_BLOCKS];
        ccs_arm_outlining *outlining;
        fill_randomly(blocks, RANDOM_BLOCKS, seed);
        ck_assert_ok(ccs_arm_outline(core(V7M), blocks, RANDOM_BLOCKS, 0, NULL, &outlining));
        ck_assert_uint_gt(ccs_arm_outlining_saved(outlining), 0);
        for (size_t i = 0, count; i < RANDOM_BLOCKS; i++) {
            const ccs_arm_outline_step *steps = ccs_arm_outlining_steps(outlining, i, &count);
            const ccs_arm_instruction *expected = blocks[i].instructions;
            follow(outlining, steps, count, &expected);
            ck_assert_ptr_eq(expected, blocks[i].instructions + blocks[i].count);
        }
        ccs_arm_outlining_free(outlining);
    }
}
END_TEST

START_TEST(each_allocation_may_fail)
{
    ccs_arm_outline_block blocks[SITES];
    fill_randomly(blocks, SITES, 1);
    ccs_arm_outlining *outlining = NULL;
    for (size_t failing = 1; !outlining; failing++) {
        struct ledger ledger = {.failing_call = failing};
        const ccs_status status =
            ccs_arm_outline(core(V7M), blocks, SITES, 0, ALLOCATOR_OF(&ledger), &outlining);
        const bool failed = ledger.calls >= failing;
        ck_assert_int_eq(status, failed ? CCS_ERR_NO_MEMORY : CCS_OK);
        ck_assert(failed ? !outlining : ccs_arm_outlining_saved(outlining) > 0);
        ccs_arm_outlining_free(outlining);
        ck_assert_uint_eq(ledger.bytes, 0);
    }
}
END_TEST

static void expect_refusal(const struct sample *sample, ccs_status status)
{
    ccs_arm_outlining *outlining;
    ck_assert_int_eq(try_outline(sample, NULL, &outlining), status);
    ck_assert_ptr_null(outlining);
}

START_TEST(bad_blocks_are_refused)
{
    static const ccs_arm_instruction bad[] = {
        {CCS_ARM_ROLE_EXIT + 1, .size = 4}, {CCS_ARM_ROLE_PLAIN, .size = 2},
        PLAIN("", .flags = 1 << 8),         PLAIN("", .uses = 1 << 19),
        PLAIN("", .defs = 1 << 19),         PLAIN("", .stack_form = CCS_ARM_STACK_WORDS8 + 1),
        PLAIN("", .callee_register = 15),   PLAIN("", .reserved[3] = 1),
    };
    struct sample sample;
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        fill(&sample, ARM_V7, 0, 0);
        sample.code[2] = bad[i];
        expect_refusal(&sample, CCS_ERR_INVALID);
    }
    fill(&sample, ARM_V7, 1 << 19, 0);
    expect_refusal(&sample, CCS_ERR_INVALID);
    fill(&sample, ARM_V7, 0, 1 << 8);
    expect_refusal(&sample, CCS_ERR_INVALID);
    fill(&sample, ARM_V7, 0, CCS_ARM_BLOCK_EHABI | CCS_ARM_BLOCK_CANTUNWIND);
    expect_refusal(&sample, CCS_ERR_INVALID);
    fill(&sample, THUMB_V7A, 0, CCS_ARM_BLOCK_BTI);
    expect_refusal(&sample, CCS_ERR_NO_INSTRUCTION);
    fill(&sample, V6M, 0, CCS_ARM_BLOCK_SIGN);
    expect_refusal(&sample, CCS_ERR_NO_INSTRUCTION);
    fill(&sample, V7M, 0, 0);
    sample.blocks[1].reserved[2] = 1;
    expect_refusal(&sample, CCS_ERR_INVALID);
    fill(&sample, V7M, 0, 0);
    sample.blocks[1].count = (size_t)1 << 28;
    expect_refusal(&sample, CCS_ERR_TOO_LARGE);
    sample.blocks[0].instructions = NULL;
    expect_refusal(&sample, CCS_ERR_INVALID);
}
END_TEST

START_TEST(nothing_is_outlined_from_nothing)
{
    ccs_arm_outlining *outlining;
    ck_assert_int_eq(ccs_arm_outline(NULL, NULL, 0, 0, NULL, &outlining), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_arm_outline(core(V7M), NULL, 1, 0, NULL, &outlining), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_arm_outline(core(V7M), NULL, 0, 1, NULL, &outlining), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_arm_outline(core(V7M), NULL, 0, 0, NULL, NULL), CCS_ERR_INVALID);
    ck_assert_ok(ccs_arm_outline(core(V7M), NULL, 0, 0, NULL, &outlining));
    size_t count = 1;
    ck_assert_ptr_null(ccs_arm_outlining_steps(outlining, 0, &count));
    ck_assert_uint_eq(count, 0);
    ck_assert_ptr_null(ccs_arm_outlining_body(outlining, 0));
    ck_assert_uint_eq(ccs_arm_outlining_saved(outlining), 0);
    ccs_arm_outlining_free(outlining);
}
END_TEST

START_TEST(bad_steps_are_refused_and_append_nothing)
{
    static const ccs_arm_instruction wordless = {CCS_ARM_ROLE_PLAIN, .size = 4};
    static const struct {
        enum core_id core;
        ccs_arm_outline_step step;
        int32_t distance;
        ccs_status status;
    } cases[] = {
        {ARM_V7, {.op = CCS_ARM_STEP_CALL}, 8 + (1 << 25), CCS_ERR_OUT_OF_RANGE},
        {ARM_V7, {.op = CCS_ARM_STEP_JUMP}, 4 - (1 << 25), CCS_ERR_OUT_OF_RANGE},
        {ARM_V7, {.op = CCS_ARM_STEP_CALL}, 2, CCS_ERR_OUT_OF_RANGE},
        {V7M, {.op = CCS_ARM_STEP_JUMP}, 4 + (1 << 24), CCS_ERR_OUT_OF_RANGE},
        {V7M, {.op = CCS_ARM_STEP_CALL}, 2 - (1 << 24), CCS_ERR_OUT_OF_RANGE},
        {V7M, {.op = CCS_ARM_STEP_CALL}, INT32_MIN, CCS_ERR_OUT_OF_RANGE},
        {V7M, {.instruction = &load, .shift = 4092}, 0, CCS_ERR_OUT_OF_RANGE},
        {V7M, {.instruction = &wordless}, 0, CCS_ERR_INVALID},
        {V7M, {.op = CCS_ARM_STEP_KEEP}, 0, CCS_ERR_INVALID},
        {V7M, {CCS_ARM_STEP_CALL_AS_JUMP, .instruction = &load}, 0, CCS_ERR_INVALID},
        {V7M, {CCS_ARM_STEP_COPY_LR, .reg = 13}, 0, CCS_ERR_INVALID},
        {V7M, {CCS_ARM_STEP_PUSH_LR, .reg = 8}, 0, CCS_ERR_INVALID},
        {ARM_V7, {CCS_ARM_STEP_POP_RETURN, .reg = 4}, 0, CCS_ERR_INVALID},
        {V7M, {.op = CCS_ARM_STEP_LOAD_CALLEE + 1}, 0, CCS_ERR_INVALID},
        {V7M, {CCS_ARM_STEP_RETURN, .reserved[1] = 1}, 0, CCS_ERR_INVALID},
        {V6M, {.op = CCS_ARM_STEP_POP_LR}, 0, CCS_ERR_INVALID},
        {V7M, {.op = CCS_ARM_STEP_LOAD_CALLEE}, 0, CCS_ERR_INVALID},
    };
    struct snippet snippet;
    ccs_code *code = empty(&snippet);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ck_assert_int_eq(
            ccs_arm_outline_emit(core(cases[i].core), &cases[i].step, "f", cases[i].distance, code),
            cases[i].status);
    ck_assert_int_eq(ccs_arm_outline_emit(core(V7M), &cases[0].step, NULL, 0, code),
                     CCS_ERR_INVALID);
    code->reserved[0] = 1;
    ck_assert_int_eq(ccs_arm_outline_emit(core(V7M), &cases[0].step, "f", 0, code),
                     CCS_ERR_INVALID);
    ck_assert_uint_eq(code->bytes_size + code->text_size, 0);
}
END_TEST

static ccs_status push_signed(ccs_code *code)
{
    const ccs_arm_outline_step step = {CCS_ARM_STEP_PUSH_LR,
                                       .block_flags = CCS_ARM_BLOCK_SIGN | CCS_ARM_BLOCK_CFI};
    return ccs_arm_outline_emit(core(V8M_MAIN), &step, NULL, 0, code);
}

static ccs_status keep_shifted(ccs_code *code)
{
    const ccs_arm_outline_step step = {.instruction = &load, .shift = 8};
    return ccs_arm_outline_emit(core(ARM_V7), &step, NULL, 0, code);
}

START_TEST(small_buffers_are_reported)
{
    check_every_capacity(push_signed);
    check_every_capacity(keep_shifted);
}
END_TEST

RUN_TESTS("arm outline", each_variant_is_chosen_and_costs_what_the_table_says,
          inner_calls_and_protection_cost_more, a_stack_save_shifts_the_offsets_that_fit,
          only_a_call_without_stack_arguments_goes_inside_a_body,
          a_push_is_padded_only_with_a_preserved_register, nothing_is_pushed_around_what_forbids_it,
          a_callee_that_reads_its_return_address_returns_to_the_site,
          thumb1_has_no_long_jump_and_cannot_pop_lr,
          a_site_describes_lr_only_if_its_function_has_not_spilled_it,
          what_depends_on_its_place_stays, joined_instructions_move_together_or_not_at_all,
          what_a_veneer_destroys_is_live_only_within_a_section,
          blocks_of_different_kinds_share_nothing, every_block_still_runs_its_own_instructions,
          each_allocation_may_fail, bad_blocks_are_refused, nothing_is_outlined_from_nothing,
          bad_steps_are_refused_and_append_nothing, small_buffers_are_reported)
