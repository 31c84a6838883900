/* On random signatures the three ways in and ccs_explain agree, make sense and allocate nothing. */
#include "ways.h"

#include "conform/cases/generate.h"
#include "conform/cases/spell.h"

#include <stdio.h>

enum { SEED = 20, CASES = 1500 };

/* The linker sends the library's calls here. */
static size_t allocations;
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);

void *__wrap_malloc(size_t size)
{
    allocations++;
    return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    allocations++;
    return __real_calloc(count, size);
}

void *__wrap_realloc(void *memory, size_t size)
{
    allocations++;
    return __real_realloc(memory, size);
}

struct trial {
    const char *name;
    const ccs_target *target;
    const struct prototype *prototype;
    const ccs_signature *signature;
    int number;
    ccs_status status;
    struct placed whole;
};

#define HOLDS(condition)                                                                           \
    require(condition, "%s: not so: %s: %s", trial->name, #condition,                              \
            describe_prototype(trial->prototype))

static bool is_on_stack(const ccs_piece *piece)
{
    return piece->reg.reg_class == CCS_REG_NONE;
}

static void check_other_ways(const struct trial *trial)
{
    static struct placed other;
    static struct lowered_call lowered;
    const ccs_signature *signature = trial->signature;
    memset(&other, 0x5a, sizeof other);
    HOLDS(place_stepwise(trial->target, signature, &other) == trial->status);
    HOLDS(trial->status != CCS_OK || same_call(&trial->whole.call, &other.call));

    const bool has_operands = signature->flags && signature->named_count < signature->arg_count;
    for (int in_callee = 0; in_callee <= !has_operands; in_callee++) {
        memset(&other, 0x5a, sizeof other);
        ccs_status status = lower(trial->target, signature, in_callee, &lowered);
        if (status == CCS_OK)
            status = place_lowered(&lowered, &other);
        HOLDS(status == trial->status);
        HOLDS(status != CCS_OK || same_call(&trial->whole.call, &other.call));
    }
}

static void check_reason(const struct trial *trial, const ccs_reason *reason,
                         const ccs_value *value)
{
    char text[1024];
    size_t length;
    HOLDS(reason->warning == value->warning);
    HOLDS(ccs_rule_describe(trial->target, reason->class_rule));
    HOLDS(ccs_reason_text(trial->target, reason, text, sizeof text, &length) == CCS_OK);
    if (!value->piece_count)
        return;
    const ccs_rule_info *rule = ccs_rule_describe(trial->target, reason->place_rule);
    HOLDS(rule);
    const bool starts_on_stack = is_on_stack(value->pieces);
    const bool ends_on_stack = is_on_stack(&value->pieces[value->piece_count - 1]);
    HOLDS(!strstr(rule->name, "stack") || starts_on_stack);
    const bool is_split = strstr(rule->name, "split") || strstr(rule->name, "part-by-part");
    HOLDS(!is_split || (!starts_on_stack && ends_on_stack));
    HOLDS(!strstr(rule->name, "-registers") || !ends_on_stack);
    /* A value that finds too few may also go by address, or where an integer would. */
    const bool may_be_integer = strstr(trial->name, "mips") || strstr(trial->name, "riscv");
    HOLDS(reason->needed <= reason->found || ends_on_stack || value->pass == CCS_PASS_INDIRECT ||
          (may_be_integer && value->pieces->reg.reg_class == CCS_REG_GENERAL));
}

static void check_reasons(const struct trial *trial)
{
    ccs_reason result, args[MAX_ARGS];
    HOLDS(ccs_explain(trial->target, trial->signature, &result, args) == trial->status);
    if (trial->status != CCS_OK)
        return;
    check_reason(trial, &result, &trial->whole.call.result);
    for (size_t i = 0; i < trial->signature->arg_count; i++)
        check_reason(trial, &args[i], &trial->whole.args[i]);
}

/* No two values share a register or a stack slot; `used` and `stack` collect them. */
static void check_value(const struct trial *trial, const ccs_value *value, ccs_regset *used,
                        uint32_t *stack)
{
    const ccs_regset before = *used;
    HOLDS((value->pass == CCS_PASS_IGNORE) == !value->piece_count);
    HOLDS(value->pass != CCS_PASS_INDIRECT || value->piece_count == 1);
    for (uint32_t i = 0, offset = 0; i < value->piece_count; i++) {
        const ccs_piece *piece = &value->pieces[i];
        if (piece->flags & CCS_PIECE_ALSO)
            HOLDS(i && piece->offset == piece[-1].offset && piece->size == piece[-1].size);
        else
            HOLDS(piece->size && piece->offset >= offset);
        offset = piece->offset + piece->size;
        HOLDS(value->pass == CCS_PASS_INDIRECT || offset <= value->size);
        if (is_on_stack(piece)) {
            HOLDS(piece->slot_offset >= *stack && piece->stack_offset >= piece->slot_offset);
            *stack = piece->slot_offset + piece->slot_size;
            HOLDS(piece->stack_offset + piece->size <= *stack &&
                  piece->extend_to <= piece->slot_size);
        } else {
            ccs_reg_info reg;
            HOLDS(ccs_reg_describe(trial->target, piece->reg, &reg) == CCS_OK);
            HOLDS(reg.scalable || piece->shift + 8 * piece->size <= 8 * reg.size);
            HOLDS(!ccs_regset_overlaps(trial->target, &before, piece->reg));
            ccs_regset_add(trial->target, used, piece->reg);
        }
    }
}

static void check_places(const struct trial *trial)
{
    const ccs_call *call = &trial->whole.call;
    ccs_regset arguments = {{0}}, results = {{0}};
    uint32_t stack = 0;
    const bool is_hidden = call->result.pass == CCS_PASS_INDIRECT;
    check_value(trial, &call->result, is_hidden ? &arguments : &results, &stack);
    HOLDS(stack == 0 && is_hidden == (call->summary.hidden_result.reg_class != CCS_REG_NONE));
    for (size_t i = 0; i < call->arg_count; i++)
        check_value(trial, &call->args[i], &arguments, &stack);
    HOLDS(stack <= call->summary.stack_size);
    ccs_regset_add(trial->target, &arguments, call->summary.vector_count_register);
    HOLDS(memcmp(&arguments, &call->summary.argument_registers, sizeof arguments) == 0);
    HOLDS(memcmp(&results, &call->summary.result_registers, sizeof results) == 0);
}

/* Each array is on the heap and of the exact size, for the sanitizer to watch. */
static void check_every_capacity(const struct trial *trial)
{
    const size_t needed = trial->whole.call.piece_count;
    for (size_t capacity = 0; capacity <= needed; capacity++) {
        ccs_call call;
        ccs_value args[MAX_ARGS];
        ccs_piece *pieces = capacity ? malloc(capacity * sizeof *pieces) : NULL;
        HOLDS(ccs_analyze(trial->target, trial->signature, &call, args, pieces, capacity) ==
              (capacity < needed ? CCS_ERR_NO_ROOM : CCS_OK));
        HOLDS(call.piece_count == needed);
        HOLDS(capacity < needed || same_call(&call, &trial->whole.call));
        free(pieces);
    }
}

static void check_target(const char *name)
{
    static struct trial trial;
    ccs_target *target;
    const size_t at_start = allocations;
    ck_assert_ok(try_target(name, NULL, &target));
    ck_assert_uint_gt(allocations, at_start);
    struct arena arena = arena_open(target);
    feature_set features = 0;
    for (unsigned feature = 0; feature < FEATURE_COUNT; feature++)
        if (feature_sample(&arena, (enum feature)feature))
            features |= FEATURE_BIT(feature);
    arena_release(&arena);

    int accepted = 0;
    trial = (struct trial){.name = name, .target = target};
    for (; trial.number < CASES; trial.number++) {
        arena = arena_open(target);
        trial.prototype = generate_prototype(&arena, features, SEED, (uint64_t)trial.number);
        trial.signature = &trial.prototype->signature;
        const size_t before = allocations;
        memset(&trial.whole, 0xa5, sizeof trial.whole);
        trial.status = place(target, trial.signature, &trial.whole);
        check_other_ways(&trial);
        check_reasons(&trial);
        require(allocations == before, "%s, case %d: analysis allocates", name, trial.number);
        if (trial.status == CCS_OK) {
            accepted++;
            check_places(&trial);
            check_every_capacity(&trial);
        }
        arena_release(&arena);
    }
    ck_assert_int_gt(accepted, CASES * 8 / 10);
    ccs_target_free(target);
}

static void check_both_compilers(const char *triple, const char *flags)
{
    for (int is_clang = 0; is_clang < 2; is_clang++) {
        char name[128];
        snprintf(name, sizeof name, "%s %s %s", triple, is_clang ? "clang" : "gcc", flags);
        check_target(name);
    }
}

START_TEST(aarch64)
{
    check_both_compilers("aarch64-linux-gnu", "");
    check_both_compilers("aarch64_be-linux-gnu", "");
    check_both_compilers("aarch64-linux-gnu", "-msve-vector-bits=256");
    check_target("arm64-apple-darwin");
    check_target("aarch64-windows-msvc");
}

START_TEST(arm)
{
    check_both_compilers("arm-linux-gnueabi", "");
    check_both_compilers("armeb-linux-gnueabi", "");
    check_both_compilers("arm-linux-gnueabihf", "");
    check_both_compilers("armeb-linux-gnueabihf", "");
    check_both_compilers("thumbv7em-none-eabihf", "");
    check_target("armv7a-linux-androideabi");
}

START_TEST(mips)
{
    static const char *const triples[] = {"mips-linux-gnu",         "mipsel-linux-gnu",
                                          "mips64-linux-gnuabin32", "mips64el-linux-gnuabin32",
                                          "mips64-linux-gnuabi64",  "mips64el-linux-gnuabi64"};
    for (size_t i = 0; i < COUNT(triples); i++) {
        check_both_compilers(triples[i], "");
        check_both_compilers(triples[i], "-msoft-float");
    }
    check_both_compilers("mipsel-linux-gnu", "-msingle-float");
    check_both_compilers("mips-linux-gnu", "-mmsa");
}

START_TEST(riscv)
{
    static const char *const abis[] = {"-mabi=ilp32", "-mabi=ilp32f", "-mabi=ilp32d",
                                       "-mabi=lp64",  "-mabi=lp64f",  "-mabi=lp64d"};
    for (size_t i = 0; i < COUNT(abis); i++)
        check_both_compilers(i < 3 ? "riscv32-linux-gnu" : "riscv64-linux-gnu", abis[i]);
}

START_TEST(x86_64)
{
    check_both_compilers("x86_64-linux-gnu", "");
    check_both_compilers("x86_64-linux-gnu", "-mavx512f");
    check_both_compilers("x86_64-windows-gnu", "");
    check_target("x86_64-apple-darwin");
    check_target("x86_64-windows-msvc");
}

RUN_TESTS("agreement", aarch64, arm, mips, riscv, x86_64)
