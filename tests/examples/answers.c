/* answers COUNT: prints what the library says to seeded questions, one line for each. The output
 * must not depend on the machine that runs it, so this needs only libc. */
#include <ccstate/aarch64_shuffle.h>
#include <ccstate/arm_branch.h>
#include <ccstate/arm_constant.h>
#include <ccstate/arm_flags.h>
#include <ccstate/frame.h>
#include <ccstate/moves.h>
#include <ccstate/stub.h>
#include <ccstate/tail_call.h>
#include <ccstate/varargs.h>

#include "conform/cases/dice.h"
#include "conform/cases/generate.h"
#include "support/tool.h"

#include <inttypes.h>

enum { MAX_PIECES = 1024, CODE_SIZE = 1 << 18 };

/* Prints each argument as a number. */
#define SAY(...) say((const int64_t[]){__VA_ARGS__}, COUNT_OF(((const int64_t[]){__VA_ARGS__})))
#define REG(reg) ((reg).reg_class * 256 + (reg).number)

static void say(const int64_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        printf(" %" PRId64, numbers[i]);
}

/* Starts a line, and says whether there is an answer to go on it. */
static bool topic(const char *name, ccs_status status)
{
    printf("\n%s %s", name, status == CCS_OK ? "ok" : ccs_status_message(status));
    return status == CCS_OK;
}

static void say_set(const ccs_regset *set)
{
    for (size_t i = 0; i < COUNT_OF(set->words); i++)
        printf(" %" PRIx64, set->words[i]);
}

/* FNV-1a, which keeps the lines short. */
static void say_bytes(const void *bytes, size_t size)
{
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 16777619U;
    printf(" %zu:%08" PRIx32, size, hash);
}

static ccs_code *empty_code(void)
{
    static unsigned char bytes[CODE_SIZE];
    static char text[CODE_SIZE];
    static ccs_code code;
    code = (ccs_code){bytes, sizeof bytes, 0, text, sizeof text, 0, {0}};
    return &code;
}

static void say_code(const char *name, ccs_status status, const ccs_code *code)
{
    if (topic(name, status)) {
        say_bytes(code->bytes, code->bytes_size);
        say_bytes(code->text, code->text_size);
    }
}

static void say_value(const ccs_value *v)
{
    SAY(v->pass, v->copy, (int64_t)v->size, v->align, v->flags, v->warning, v->scalable);
    for (uint32_t i = 0; i < v->piece_count; i++) {
        const ccs_piece *p = &v->pieces[i];
        SAY(p->offset, p->size, p->machine_type, p->extend, p->extend_to, REG(p->reg), p->shift,
            p->stack_offset, p->slot_offset, p->slot_size);
    }
}

static void say_call(const ccs_call *call)
{
    const ccs_summary *s = &call->summary;
    SAY(s->stack_size, s->named_stack_size, s->convention, REG(s->hidden_result),
        REG(s->returned_address), REG(s->callee_address));
    say_set(&s->argument_registers);
    say_set(&s->result_registers);
    say_set(&s->named_registers);
    say_value(&call->result);
    for (size_t i = 0; i < call->arg_count; i++)
        say_value(&call->args[i]);
}

static void ask_reasons(const ccs_target *target, const ccs_signature *signature)
{
    ccs_reason reasons[MAX_GENERATED_ARGS + 1];
    if (!topic("reasons", ccs_explain(target, signature, reasons, reasons + 1)))
        return;
    for (size_t i = 0; i <= signature->arg_count; i++) {
        char text[2048];
        size_t length;
        must(ccs_reason_text(target, &reasons[i], text, sizeof text, &length));
        say_bytes(text, length);
    }
}

static void ask_varargs(const ccs_target *target, const ccs_signature *signature,
                        const ccs_summary *summary)
{
    ccs_va_area area;
    ccs_va_save saves[16];
    ccs_va_value start[8] = {0};
    if (topic("va_start", ccs_va_save_area(target, summary, &area, saves, COUNT_OF(saves)))) {
        must(ccs_va_start(target, summary, start, COUNT_OF(start)));
        SAY(area.size, area.align, area.is_fixed, area.offset);
        for (size_t i = 0; i < area.save_count; i++)
            SAY(REG(saves[i].reg), saves[i].size, saves[i].offset);
        for (size_t i = 0; i < COUNT_OF(start); i++)
            SAY(start[i].base, start[i].offset);
    }
    for (size_t i = signature->named_count; i < signature->arg_count; i++) {
        ccs_va_plan plan;
        ccs_va_step steps[64];
        if (topic("va_arg", ccs_va_arg(target, signature->args[i], &plan, steps, COUNT_OF(steps))))
            for (const ccs_va_step *s = steps; s < steps + plan.step_count; s++)
                SAY(s->op, s->field, s->next, s->amount, (int64_t)s->offset, (int64_t)s->size);
    }
}

static void ask_stubs(const ccs_target *target, const ccs_call *call)
{
    const ccs_stub_options options = {.symbol = "stub", .handler = 0x12345678, .user = 0x9abcdef0};
    ccs_code *code = empty_code();
    say_code("call_stub", ccs_stub_call(target, call, &options, code, NULL), code);
    code = empty_code();
    say_code("entry_stub", ccs_stub_entry(target, call, &options, code, NULL), code);
}

static void ask_about_calls(const ccs_target *target, unsigned long count, uint64_t seed)
{
    static struct {
        ccs_call call;
        ccs_value args[MAX_GENERATED_ARGS];
        ccs_piece pieces[MAX_PIECES];
    } calls[2];
    struct arena arena = arena_open(target);
    for (unsigned long number = 0, placed = 0; number < count; number++) {
        const ccs_signature *signature =
            &generate_prototype(&arena, ALL_FEATURES, seed, number)->signature;
        ccs_call *call = &calls[placed % 2].call;
        if (!topic("call", ccs_analyze(target, signature, call, calls[placed % 2].args,
                                       calls[placed % 2].pieces, MAX_PIECES)))
            continue;
        say_call(call);
        ask_reasons(target, signature);
        ask_stubs(target, call);
        if (signature->flags & CCS_VARIADIC)
            ask_varargs(target, signature, &call->summary);
        ccs_tail_verdict verdict;
        placed++;
        if (placed > 1 &&
            topic("tail", ccs_check_tail_call(target, &calls[placed % 2].call, call, 0, &verdict)))
            SAY(verdict.obstacle, (int64_t)verdict.argument, REG(verdict.reg));
    }
    arena_release(&arena);
}

static void ask_about_registers(const ccs_target *target)
{
    ccs_frame frame;
    if (topic("frame", ccs_frame_describe(target, CCS_CONV_DEFAULT, &frame))) {
        say_set(&frame.arguments);
        say_set(&frame.scratch);
        say_set(&frame.callee_saved);
        say_set(&frame.off_limits);
        SAY(frame.stack_align, frame.home_size, REG(frame.static_chain));
    }

    const ccs_place low = {.offset = -24}, high = {.offset = 8};
    const ccs_move swap[] = {{low, high, .size = 22}, {high, low, .size = 22}};
    ccs_move steps[64];
    size_t count;
    if (topic("moves",
              ccs_order_moves(target, swap, 2, &frame.link_register, 1, steps, 64, &count)))
        for (const ccs_move *s = steps; s < steps + count; s++)
            SAY(REG(s->to.reg), s->to.offset, REG(s->from.reg), s->from.offset, s->size);
}

static void ask_arm_passes(const ccs_arm_subtarget *core, unsigned long count, struct dice *dice)
{
    ccs_code *code = empty_code();
    say_code("flags", ccs_arm_emit_read_flags(core, 3, code), code);
    while (count--) {
        const ccs_arm_constant_options options = {.flags = roll_below(dice, 8), .scratch = 0xe};
        uint32_t value = (uint32_t)roll(dice);
        value >>= roll_below(dice, 32);
        value <<= roll_below(dice, 16);
        ccs_arm_cost cost;
        code = empty_code();
        ccs_status status = ccs_arm_emit_constant(core, &options, value, &cost, code);
        if (status == CCS_OK && cost.pool_size)
            status = ccs_arm_emit_literal(core, value, code);
        say_code("constant", status, code);

        ccs_arm_branch branch = {.kind = CCS_ARM_BRANCH_CONDITIONAL,
                                 .condition = (ccs_arm_condition)roll_below(dice, 14),
                                 .flags = CCS_ARM_BRANCH_LR_SAVED};
        branch.taken.offset = (int64_t)roll_below(dice, 1U << roll_below(dice, 24)) * 4 - 2048;
        code = empty_code();
        say_code("branch", ccs_arm_insert_branch(core, &branch, code), code);
    }
}

static void say_shuffle(const char *name, ccs_status status, const ccs_aarch64_shuffle *shuffle)
{
    ccs_code *code = empty_code();
    say_code(name, status ? status : ccs_aarch64_shuffle_emit(shuffle, 256, NULL, code), code);
    if (status == CCS_OK)
        say_bytes(shuffle->pool, shuffle->pool_size);
}

static void ask_shuffles(const ccs_target *target, unsigned long count, struct dice *dice)
{
    while (count--) {
        int lanes[16];
        const unsigned size = 1U << roll_below(dice, 4), lane_count = 16 / size;
        for (unsigned i = 0; i < lane_count; i++)
            lanes[i] = (int)roll_below(dice, 2 * lane_count + 1) - 1;
        const ccs_aarch64_shuffle_request request = {
            .mask = {.lanes = lanes, .lane_count = lane_count, .lane_size = size},
            .inputs = {0, 1},
            .vector_scratch = 0xfe,
            .general_scratch = 0xe00,
            .predicate_scratch = 0xf};
        const ccs_sve_subtarget sve = {.min_size = 16, .max_size = 64};
        ccs_aarch64_shuffle shuffle;
        say_shuffle("neon", ccs_aarch64_shuffle_neon(target, &request, &shuffle), &shuffle);
        say_shuffle("sve", ccs_aarch64_shuffle_sve(target, &sve, &request, &shuffle), &shuffle);
    }
}

static void ask(const char *triple, const char *flag, unsigned long count, struct dice *dice)
{
    for (ccs_compiler compiler = CCS_COMPILER_GCC; compiler <= CCS_COMPILER_CLANG; compiler++) {
        const ccs_target_options options = {
            .compiler = compiler, .compiler_flags = &flag, .compiler_flag_count = flag != NULL};
        ccs_target *target;
        ccs_arm_subtarget core;
        if (!topic(triple, ccs_target_new(triple, &options, &target)))
            continue;
        ask_about_calls(target, count, roll(dice));
        ask_about_registers(target);
        if (ccs_arm_subtarget_of(target, &core) == CCS_OK)
            ask_arm_passes(&core, count, dice);
        if (strcmp(ccs_target_describe(target)->family, "aarch64") == 0)
            ask_shuffles(target, count / 4, dice);
        ccs_target_free(target);
    }
}

int main(int argc, char **argv)
{
    must(argc == 2 ? CCS_OK : CCS_ERR_INVALID);
    const unsigned long count = strtoul(argv[1], NULL, 10);
    struct dice dice = {1};
    for (size_t i = 0; ccs_known_triple(i); i++) {
        const char *triple = ccs_known_triple(i);
        ask(triple, NULL, count, &dice);
        ask(triple,
            *triple == 'm'           ? "-msoft-float"
            : strstr(triple, "eabi") ? "-mthumb"
                                     : "-march=armv8-a+sve",
            count, &dice);
    }
    ask("thumbv6m-none-eabi", NULL, count, &dice);
    ask("thumbv7m-none-eabi", "-mbig-endian", count, &dice);
    putchar('\n');
    return EXIT_SUCCESS;
}
