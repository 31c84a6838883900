/* Prints every field of the library's answers on seeded random calls, a line for each way in. It
 * uses only the interface of release 1.0.
 * Usage: print_answers CASES TRIPLE gcc|clang [FLAG]... */
#include <ccstate/ccstate.h>
#include <ccstate/varargs.h>

#include "support/random.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ARGS = 14, MAX_PIECES = 1024, MAX_FIELDS = 4, MAX_STEPS = 100 };
enum { CONVENTION_LIMIT = 8 };

static ccs_target *target;
static ccs_types *types;
static uint64_t seed;

static uint32_t below(uint32_t limit)
{
    return (uint32_t)random_below(&seed, limit);
}

static const ccs_type *draw_scalar(void)
{
    static const ccs_kind common[] = {CCS_FLOAT, CCS_DOUBLE, CCS_INT, CCS_LLONG, CCS_FLOAT};
    return ccs_type_scalar(target,
                           below(2) ? common[below(5)] : (ccs_kind)(1 + below(CCS_LONG_DOUBLE)));
}

static const ccs_type *draw_type(unsigned depth);

static const ccs_type *draw_record(unsigned depth)
{
    static const uint32_t flags[] = {CCS_RECORD_UNION,  CCS_RECORD_UNION,
                                     CCS_RECORD_PACKED, CCS_RECORD_NONTRIVIAL,
                                     CCS_RECORD_PACKED, CCS_RECORD_UNION | CCS_RECORD_TRANSPARENT};
    ccs_field fields[MAX_FIELDS] = {{0}};
    ccs_record record = {.fields = fields, .field_count = below(MAX_FIELDS + 1)};
    record.flags = below(3) ? 0 : flags[below(6)];
    record.align = below(8) ? 0 : 1U << below(6);
    for (size_t i = 0; i < record.field_count; i++) {
        ccs_field *field = &fields[i];
        field->type = i && below(2) ? fields[i - 1].type : draw_type(depth + 1);
        field->align = below(16) ? 0 : 1U << below(5);
        if (!below(10)) {
            field->type = ccs_type_scalar(target, below(2) ? CCS_INT : CCS_LLONG);
            field->flags = CCS_FIELD_BITS | (below(2) ? CCS_FIELD_UNNAMED : 0);
            field->bit_width = below(2) ? below(33) : 0;
        } else if (!below(6)) {
            const ccs_type *element = field->type;
            ccs_type_array(types, element, below(12) ? below(5) : CCS_FLEXIBLE, &field->type);
        }
    }
    /* Release 1.0 gave an empty C++ class no size. */
    if (!record.field_count || fields->flags)
        record.flags &= ~(uint32_t)CCS_RECORD_NONTRIVIAL;
    const ccs_type *type;
    ccs_type_record(types, &record, &type);
    return type;
}

static const ccs_type *draw_type(unsigned depth)
{
    const ccs_type *type = NULL;
    while (!type) {
        const uint32_t choice = below(depth > 2 ? 14 : 24), amount = below(1 << 16);
        if (choice < 9)
            type = draw_scalar();
        else if (choice < 11)
            ccs_type_vector(types, draw_scalar(), amount % 7 ? 1U << amount % 4 : 3, &type);
        else if (choice == 11)
            ccs_type_complex(types, draw_scalar(), &type);
        else if (choice == 12)
            ccs_type_bitint(types, 2 + amount % (amount & 256 ? 30 : 200), amount & 512, &type);
        else if (choice == 13)
            ccs_type_scalable(types, draw_scalar(), 1 + amount % 2, amount & 2 ? 256 : 0, &type);
        else if (choice == 14)
            ccs_type_atomic(types, draw_type(depth + 1), &type);
        else if (choice == 15)
            ccs_type_aligned(types, draw_type(depth + 1), 1U << amount % 6, &type);
        else
            type = draw_record(depth);
    }
    return type;
}

static const char *rule_name(ccs_rule rule)
{
    return rule ? ccs_rule_describe(target, rule)->name : "-";
}

static void print_value(const ccs_value *value)
{
    printf(" [%" PRIu64 "/%u pass%u copy%u s%d f%x %s", value->size, value->align, value->pass,
           value->copy, value->scalable, value->flags, rule_name(value->warning));
    for (const ccs_piece *at = value->pieces; at != value->pieces + value->piece_count; at++)
        printf(" (%u+%u t%u e%u.%u s%d r%u.%u<%u @%u,%u+%u)", at->offset, at->size,
               at->machine_type, at->extend, at->extend_to, at->scalable, at->reg.reg_class,
               at->reg.number, at->shift, at->stack_offset, at->slot_offset, at->slot_size);
    printf("]");
}

static void print_summary(const ccs_summary *summary)
{
    const ccs_reg regs[] = {summary->hidden_result, summary->returned_address,
                            summary->callee_address};
    const ccs_regset sets[] = {summary->argument_registers, summary->result_registers,
                               summary->named_registers};
    printf(" stack%u/%u c%u f%x", summary->stack_size, summary->named_stack_size,
           summary->convention, summary->flags);
    for (size_t i = 0; i < 3; i++)
        printf(" r%u.%u %" PRIx64 ":%" PRIx64 ":%" PRIx64, regs[i].reg_class, regs[i].number,
               sets[i].words[0], sets[i].words[1], sets[i].words[2]);
}

static ccs_piece pieces[MAX_PIECES];

static void print_whole(const ccs_signature *signature)
{
    ccs_call call;
    ccs_value args[MAX_ARGS];
    ccs_reason reasons[1 + MAX_ARGS];
    const ccs_status status = ccs_analyze(target, signature, &call, args, pieces, MAX_PIECES);
    printf(" status%d explain%d", status, ccs_explain(target, signature, reasons, reasons + 1));
    if (status != CCS_OK)
        return;
    for (size_t i = 0; i <= call.arg_count; i++) {
        print_value(i ? &args[i - 1] : &call.result);
        printf(" %s %s %u/%u", rule_name(reasons[i].class_rule), rule_name(reasons[i].place_rule),
               reasons[i].needed, reasons[i].found);
    }
    print_summary(&call.summary);
    printf(" room%d", ccs_analyze(target, signature, &call, args, pieces, below(8)));
    printf(" pieces%zu", call.piece_count);
}

static void print_va_arg(const ccs_type *type)
{
    ccs_va_plan plan;
    ccs_va_step steps[MAX_STEPS];
    const ccs_status status = ccs_va_arg(target, type, &plan, steps, MAX_STEPS);
    printf(" status%d %s", status, status ? "" : rule_name(plan.warning));
    for (size_t i = 0; !status && i < plan.step_count; i++)
        printf(" (%d %u %u %d %" PRIu64 "+%" PRIu64 ")", steps[i].op, steps[i].field, steps[i].next,
               steps[i].amount, steps[i].offset, steps[i].size);
}

enum way { STEPWISE, TAKEN_BETWEEN, PRIVATE, LOWERED, CLEARED_FLAGS, OWN_PARTS, WAY_COUNT };

static ccs_reg draw_register(void)
{
    const bool is_mips = strcmp(ccs_target_describe(target)->family, "mips") == 0;
    const bool is_general = below(2);
    const uint32_t first = !is_mips ? 0 : is_general ? 4 : 12;
    return (ccs_reg){is_general ? CCS_REG_GENERAL : CCS_REG_FLOAT, (uint8_t)(first + below(8))};
}

/* Small integers take two registers of the backend's, and all else goes by default. */
static ccs_status assign_privately(ccs_state *state, const ccs_part *group, size_t count,
                                   void *context)
{
    static const ccs_reg own[] = {{CCS_REG_GENERAL, 12}, {CCS_REG_GENERAL, 13}};
    ccs_reg reg;
    (void)context;
    if (count == 1 && group->machine_type == CCS_MT_INTEGER && group->size <= 4 &&
        ccs_state_allocate_register(state, own, NULL, 2, &reg) == CCS_OK)
        return ccs_state_place_in_register(state, group, reg);
    return ccs_state_place_by_default(state, group, count);
}

/* Up to four like parts, as a backend would cut a value of its own. */
static void draw_parts(ccs_lowered *lowered, ccs_part *parts)
{
    ccs_part part = {.machine_type = (uint8_t)below(CCS_MT_VECTOR + 1)};
    part.size = part.machine_type ? 1U << below(5) : 1 + below(40);
    part.align = part.machine_type && below(2) ? part.size : 1U << below(6);
    const uint32_t joined = below(2) ? CCS_PART_JOINED : 0;
    part.flags = part.machine_type < CCS_MT_FLOAT || below(4) ? 0 : CCS_PART_MEMBER;
    *lowered = (ccs_lowered){
        .parts = parts, .part_count = below(2) ? 1 : 1 + below(4), .flags = lowered->flags};
    lowered->origin = (ccs_origin)below(CCS_ORIGIN_UNKNOWN_128);
    if (part.size < 8 &&
        (lowered->origin == CCS_ORIGIN_F128 || lowered->origin == CCS_ORIGIN_F128_STRUCT))
        lowered->origin = CCS_ORIGIN_OTHER;
    if (lowered->part_count == 1 && !below(16))
        part.pinned = draw_register();
    for (size_t i = 0; i < lowered->part_count; i++, part.offset += part.size) {
        parts[i] = part;
        parts[i].flags |= i + 1 < lowered->part_count ? joined : 0;
    }
}

static ccs_status step_lowered(ccs_state *state, enum way way, ccs_form form, const ccs_type *type,
                               uint32_t flags, ccs_value *value)
{
    static ccs_part parts[MAX_PIECES];
    ccs_lowered lowered = {.flags = flags};
    ccs_status status = CCS_OK;
    if (way == OWN_PARTS)
        draw_parts(&lowered, parts);
    else
        status = ccs_split(state, form, type, flags, &lowered, parts, MAX_PIECES);
    if (status != CCS_OK)
        return status;
    ccs_preanalyze_value(form, &lowered, NULL);
    const uint32_t cleared = way == CLEARED_FLAGS ? 1U << below(5) : 0;
    printf(" o%d", lowered.origin);
    for (ccs_part *part = parts; part != parts + lowered.part_count; part++) {
        part->flags &= ~cleared;
        printf(" {%u+%u t%u f%x a%u q%x p%u}", part->offset, part->size, part->machine_type,
               part->flags, part->align, part->target_flags, part->pinned.reg_class);
    }
    return (form == CCS_CALL_RESULT ? ccs_state_lowered_results : ccs_state_lowered_arguments)(
        state, &lowered, 1, value, pieces, MAX_PIECES);
}

static void take_something(ccs_state *state)
{
    ccs_reg reg = draw_register();
    uint32_t offset;
    if (!below(4) && ccs_state_allocate_register(state, &reg, NULL, 1, &reg) == CCS_OK)
        printf(" took%u.%u", reg.reg_class, reg.number);
    if (!below(16) && ccs_state_allocate_stack(state, 1 + below(12), 1, &offset) == CCS_OK)
        printf(" took@%u", offset);
}

static void print_steps(const ccs_signature *signature, enum way way)
{
    ccs_assign_fn *assign = way == PRIVATE ? assign_privately : NULL;
    const ccs_state_options options = {.flags = signature->flags,
                                       .convention = signature->convention,
                                       .assign_argument = assign,
                                       .assign_result = assign};
    ccs_state state;
    ccs_summary summary;
    printf(" init%d", ccs_state_init(&state, target, &options));
    for (size_t i = 0; i <= signature->arg_count; i++) {
        const ccs_type *type = i ? signature->args[i - 1] : signature->result;
        const uint32_t flags = signature->flags && i > signature->named_count ? CCS_UNNAMED : 0;
        ccs_value value;
        ccs_status status;
        if (way == TAKEN_BETWEEN)
            take_something(&state);
        if (way >= LOWERED)
            status = step_lowered(&state, way, i ? CCS_CALL_OPERANDS : CCS_CALL_RESULT, type, flags,
                                  &value);
        else if (i)
            status = ccs_state_argument(&state, type, flags, &value, pieces, MAX_PIECES);
        else
            status = ccs_state_result(&state, type, &value, pieces, MAX_PIECES);
        printf(" status%d", status);
        if (status == CCS_OK)
            print_value(&value);
    }
    if (ccs_state_summary(&state, &summary) == CCS_OK)
        print_summary(&summary);
}

static void print_case(unsigned long number)
{
    static const char *const names[] = {"stepwise", "taken-between", "private",
                                        "lowered",  "cleared-flags", "own-parts"};
    const ccs_type *args[MAX_ARGS];
    seed = number;
    ccs_signature signature = {.args = args, .arg_count = below(MAX_ARGS + 1)};
    signature.result = below(8) ? draw_type(0) : ccs_type_scalar(target, CCS_VOID);
    signature.flags = below(3) ? 0 : CCS_VARIADIC;
    signature.named_count = below((uint32_t)signature.arg_count + 1);
    signature.convention = below(8) ? CCS_CONV_DEFAULT : (ccs_convention)below(CONVENTION_LIMIT);
    for (size_t i = 0; i < signature.arg_count; i++) {
        args[i] = draw_type(below(3) ? 0 : 3);
        if (signature.flags && i >= signature.named_count)
            args[i] = ccs_type_promoted(args[i]);
    }
    printf("whole %lu", number);
    print_whole(&signature);
    printf("\nva_arg %lu", number);
    print_va_arg(signature.result);
    for (unsigned way = 0; way < WAY_COUNT; way++) {
        printf("\n%s %lu", names[way], number);
        seed = number * WAY_COUNT + way;
        print_steps(&signature, (enum way)way);
    }
    printf("\n");
}

int main(int argc, char **argv)
{
    if (argc < 4)
        return 2;
    const ccs_target_options options = {.compiler = strcmp(argv[3], "gcc") ? CCS_COMPILER_CLANG
                                                                           : CCS_COMPILER_GCC,
                                        .compiler_flags = (const char *const *)argv + 4,
                                        .compiler_flag_count = (size_t)argc - 4};
    if (ccs_target_new(argv[2], &options, &target) != CCS_OK)
        return 1;
    for (unsigned long number = strtoul(argv[1], NULL, 10); number; number--) {
        if (ccs_types_new(target, NULL, &types) != CCS_OK)
            return 1;
        print_case(number);
        ccs_types_free(types);
    }
    ccs_target_free(target);
    return 0;
}
