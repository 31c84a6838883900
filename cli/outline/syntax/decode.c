#include "outline/syntax/decode.h"

#include "outline/syntax/mnemonic.h"
#include "outline/syntax/source.h"
#include "outline/syntax/thumb_size.h"

#include <string.h>
#include <strings.h>

/* An instruction while it is decoded. Each decode_ function returns its flow. */
struct reading {
    struct mnemonic mnemonic;
    struct operands operands;
    bool thumb;
    struct decoded result;
};

static bool has_form(const struct reading *reading, const char *forms)
{
    return is_one_of(reading->operands.form, forms);
}

static bool has_base(const struct reading *reading, const char *bases)
{
    return is_one_of(reading->mnemonic.base, bases);
}

/* The first `written` operands are defined, and the others used. */
static void split_operands(struct reading *reading, size_t written)
{
    for (size_t i = 0; i < reading->operands.count; i++)
        *(i < written ? &reading->result.defs : &reading->result.uses) |=
            reading->operands.at[i].registers;
}

static void note_symbol(struct reading *reading, uint32_t reach)
{
    const struct operand *operand = &reading->operands.at[reading->operands.count - 1];
    reading->result.symbol = operand->symbol;
    reading->result.symbol_length = operand->symbol_length;
    reading->result.addend = operand->value;
    reading->result.reach.bytes = reach;
}

static void note_stack_offset(struct reading *reading, ccs_arm_stack_form form, int64_t offset)
{
    if (offset >= 0 && !(reading->operands.at[0].registers & CCS_ARM_SET_SP)) {
        reading->result.stack_form = form;
        reading->result.stack_offset = (uint32_t)offset;
    }
}

static void note_stack_arithmetic(struct reading *reading)
{
    const struct operands *operands = &reading->operands;
    if (!has_base(reading, "add sub addw subw") || !has_form(reading, "rn rrn"))
        return;
    reading->result.moves_sp_only = operands->registers == CCS_ARM_SET_SP;
    if (!has_base(reading, "add") || reading->mnemonic.has_s || operands->count != 3 ||
        operands->at[1].reg != REGISTER_SP)
        return;
    if (!reading->thumb)
        note_stack_offset(reading, CCS_ARM_STACK_BYTES8, operands->at[2].value);
    else if (reading->result.sizes == NARROW)
        note_stack_offset(reading, CCS_ARM_STACK_WORDS8, operands->at[2].value);
}

static void note_sum(struct reading *reading)
{
    const struct operand *at = reading->operands.at, *last = &at[reading->operands.count - 1];
    if (has_base(reading, "mov") && has_form(reading, "rr"))
        reading->result.sum = (struct sum){true, at[0].reg, last->reg, 0};
    else if (has_base(reading, "add addw sub subw") && has_form(reading, "rn rrn"))
        reading->result.sum =
            (struct sum){true, at[0].reg, last[-1].reg,
                         *reading->mnemonic.base == 'a' ? last->value : -last->value};
}

static enum flow decode_arithmetic(struct reading *reading)
{
    const struct operands *operands = &reading->operands;
    const enum mnemonic_family family = reading->mnemonic.family;
    const size_t written = family == FAMILY_COMPARE ? 0 : family >= FAMILY_LONG ? 2 : 1;
    const size_t values = strspn(operands->form, "rnc");
    if (values < 2 || strspn(operands->form, "r") < (written ? written : 1) ||
        !(values == operands->count || strcmp(operands->form + values, "s") == 0))
        return FLOW_UNKNOWN;
    split_operands(reading, written);
    /* ARM may spell one immediate as a byte and a rotation. */
    const bool short_form = family == FAMILY_BINARY && (values == 2 || operands->form[1] != 'r');
    if (family == FAMILY_MODIFY || family == FAMILY_ACCUMULATE || short_form)
        reading->result.uses |= reading->result.defs;
    note_stack_arithmetic(reading);
    note_sum(reading);
    if (!(reading->result.defs & CCS_ARM_SET_PC))
        return FLOW_NEXT;
    return reading->mnemonic.has_s ? FLOW_UNKNOWN : FLOW_TABLE;
}

static ccs_arm_stack_form transfer_stack_form(const struct reading *reading)
{
    if (has_base(reading, "vldr vstr"))
        return reading->mnemonic.half ? CCS_ARM_STACK_NONE : CCS_ARM_STACK_WORDS8;
    if (*reading->mnemonic.base == 'v')
        return CCS_ARM_STACK_NONE;
    if (!reading->thumb)
        return has_base(reading, "ldr str ldrb strb") ? CCS_ARM_STACK_BYTES12
                                                      : CCS_ARM_STACK_SPLIT8;
    return reading->result.sizes == NARROW || has_base(reading, "ldrd strd")
               ? CCS_ARM_STACK_WORDS8
               : CCS_ARM_STACK_BYTES12;
}

static uint32_t literal_reach(const struct reading *reading)
{
    if (has_base(reading, "vldr"))
        return reading->mnemonic.half ? 510 : 1020;
    if (reading->thumb)
        return reading->mnemonic.narrow || has_base(reading, "ldrd") ? 1020 : 4095;
    return has_base(reading, "ldr ldrb") ? 4095 : 255;
}

/* For a transfer whose first `data` operands come before its address. */
static void note_access(struct reading *reading, size_t data)
{
    const struct operand *at = reading->operands.at, *address = &at[data];
    reading->result.access = (struct access){
        .address = address->registers,
        .base = address->reg,
        .indexed = address->indexed,
        .offset = address->value,
        .size = has_base(reading, "ldrd strd") ? 8 : 1,
        .stores = reading->mnemonic.family == FAMILY_STORE,
        .data = at[0].registers | at[data - 1].registers,
    };
    /* Without a constant, a vector transfer steps by its own size. */
    if (address->writeback && !address->indexed && address->value)
        reading->result.sum = (struct sum){true, address->reg, address->reg, address->value};
    else if (reading->operands.form[data + 1] == OPERAND_NUMBER)
        reading->result.sum = (struct sum){true, address->reg, address->reg, address[1].value};
}

static enum flow decode_transfer(struct reading *reading)
{
    struct operands *operands = &reading->operands;
    struct decoded *result = &reading->result;
    const bool loads = reading->mnemonic.family == FAMILY_LOAD;
    const size_t data = strspn(operands->form, "rvw");
    const char *rest = operands->form + data;
    if (!data || !is_one_of(rest, loads ? "m mn mr mrs y" : "m mn mr mrs"))
        return FLOW_UNKNOWN;
    if (has_base(reading, "ldrd strd") && data == 1) /* GCC leaves out the second register */
        operands->at[0].registers |= operands->at[0].registers << 1 & 0xffff;
    split_operands(reading, loads ? data : 0);
    if (*rest == OPERAND_SYMBOL) {
        note_symbol(reading, literal_reach(reading));
        return result->defs & CCS_ARM_SET_PC ? FLOW_UNKNOWN : FLOW_LITERAL;
    }

    const struct operand *address = &operands->at[data];
    const bool on_stack = address->reg == REGISTER_SP;
    if (address->reg == REGISTER_PC && !address->indexed)
        return FLOW_UNKNOWN;
    note_access(reading, data);
    if (address->writeback || rest[1]) {
        result->defs |= UINT32_C(1) << address->reg;
        result->moves_sp_only = on_stack && !address->indexed;
    } else if (on_stack && !address->indexed &&
               !(operands->at[data - 1].registers & CCS_ARM_SET_SP)) {
        note_stack_offset(reading, transfer_stack_form(reading), address->value);
    }
    if (!(result->defs & CCS_ARM_SET_PC))
        return FLOW_NEXT;
    return result->moves_sp_only ? FLOW_RETURN : FLOW_TABLE;
}

static void note_multiple_access(struct reading *reading, unsigned base, const struct operand *list)
{
    const bool stores = reading->mnemonic.family == FAMILY_PUSH ||
                        reading->mnemonic.family == FAMILY_STORE_MULTIPLE;
    const bool down = has_base(reading, "push vpush stmfd stmdb stmda ldmdb ldmda vstmdb vldmdb");
    const int64_t skipped = has_base(reading, "stmda ldmda stmib ldmib") ? 4 : 0;
    reading->result.access = (struct access){.address = UINT32_C(1) << base,
                                             .base = base,
                                             .offset = skipped - (down ? list->value : 0),
                                             .size = list->value,
                                             .stores = stores,
                                             .data = list->registers};
    if (list == reading->operands.at || reading->operands.at[0].writeback)
        reading->result.sum = (struct sum){true, base, base, down ? -list->value : list->value};
}

static enum flow decode_multiple(struct reading *reading)
{
    const enum mnemonic_family family = reading->mnemonic.family;
    struct decoded *result = &reading->result;
    const bool implied = family == FAMILY_PUSH || family == FAMILY_POP;
    if (!has_form(reading, implied ? "l w" : "rl rw"))
        return FLOW_UNKNOWN;
    const struct operand *first = &reading->operands.at[0];
    const uint32_t base = implied ? CCS_ARM_SET_SP : first->registers;
    const bool loads = family == FAMILY_POP || family == FAMILY_LOAD_MULTIPLE;
    *(loads ? &result->defs : &result->uses) |= first[!implied].registers;
    result->uses |= base;
    note_multiple_access(reading, implied ? REGISTER_SP : first->reg, &first[!implied]);
    if (implied || first->writeback) {
        result->defs |= base;
        result->moves_sp_only = base == CCS_ARM_SET_SP;
    }
    if (!(result->defs & CCS_ARM_SET_PC))
        return FLOW_NEXT;
    return base == CCS_ARM_SET_SP ? FLOW_RETURN : FLOW_UNKNOWN;
}

static enum flow decode_vector(struct reading *reading)
{
    const char *form = reading->operands.form;
    const bool moves = reading->mnemonic.family == FAMILY_VECTOR_MOVE;
    if (!strchr(form, OPERAND_VECTOR) || form[strspn(form, moves ? "vncr" : "vncw")] ||
        reading->operands.registers & CCS_ARM_SET_PC)
        return FLOW_UNKNOWN;
    split_operands(reading, strspn(form, "r"));
    return FLOW_NEXT;
}

/* Only the flags of a VFP comparison, and the thread pointer. */
static enum flow decode_system_read(struct reading *reading, const char *text)
{
    static const char coprocessor[] = "p15, 0, ", clang_coprocessor[] = "p15, #0, ";
    if (has_base(reading, "vmrs")) {
        reading->result.defs = CCS_ARM_SET_FLAGS;
        return strcasecmp(text, "APSR_nzcv, FPSCR") == 0 ? FLOW_NEXT : FLOW_UNKNOWN;
    }
    if (!starts_with(text, coprocessor) && !starts_with(text, clang_coprocessor))
        return FLOW_UNKNOWN;
    text = strstr(text, "0, ") + 3;
    const size_t length = word_length(text);
    const int reg = core_register(text, length);
    if (reg < 0 || reg == REGISTER_PC ||
        (strcmp(text + length, ", c13, c0, 3") != 0 && strcmp(text + length, ", c13, c0, #3") != 0))
        return FLOW_UNKNOWN;
    reading->result.defs = UINT32_C(1) << reg;
    return FLOW_NEXT;
}

static enum flow decode_address(struct reading *reading)
{
    if (!has_form(reading, "ry") || reading->operands.registers & CCS_ARM_SET_PC)
        return FLOW_UNKNOWN;
    split_operands(reading, 1);
    note_symbol(reading, reading->thumb && !reading->mnemonic.narrow ? 4095 : 1020);
    reading->result.reach.gaps = !reading->thumb;
    return FLOW_LITERAL;
}

static enum flow decode_branch(struct reading *reading)
{
    const struct mnemonic *mnemonic = &reading->mnemonic;
    if (mnemonic->family == FAMILY_COMPARE_BRANCH) {
        if (!has_form(reading, "ry") || reading->operands.at[1].value)
            return FLOW_UNKNOWN;
        split_operands(reading, 0);
        reading->result.conditional = true;
        note_symbol(reading, 126);
    } else if (mnemonic->narrow) {
        note_symbol(reading, mnemonic->tests ? 254 : 2046);
    } else {
        note_symbol(reading, 0);
    }
    return mnemonic->family == FAMILY_CALL ? FLOW_CALL : FLOW_BRANCH;
}

static enum flow decode_exchange(struct reading *reading)
{
    const unsigned reg = reading->operands.at[0].reg;
    if (!has_form(reading, "r") || reg == REGISTER_SP || reg == REGISTER_PC)
        return FLOW_UNKNOWN;
    split_operands(reading, 0);
    if (reading->mnemonic.family == FAMILY_EXCHANGE)
        return reg == REGISTER_LR ? FLOW_RETURN : FLOW_JUMP;
    reading->result.callee_register = reg;
    return FLOW_CALL_REGISTER;
}

static enum flow decode_family(struct reading *reading)
{
    switch (reading->mnemonic.family) {
    case FAMILY_LOAD:
    case FAMILY_STORE:
        return decode_transfer(reading);
    case FAMILY_LOAD_MULTIPLE:
    case FAMILY_STORE_MULTIPLE:
    case FAMILY_POP:
    case FAMILY_PUSH:
        return decode_multiple(reading);
    case FAMILY_VECTOR:
    case FAMILY_VECTOR_MOVE:
        return decode_vector(reading);
    case FAMILY_ADDRESS:
        return decode_address(reading);
    case FAMILY_BRANCH:
    case FAMILY_COMPARE_BRANCH:
    case FAMILY_CALL:
        return decode_branch(reading);
    case FAMILY_TABLE_BRANCH:
        split_operands(reading, 0);
        return has_form(reading, "m") ? FLOW_TABLE : FLOW_UNKNOWN;
    case FAMILY_EXCHANGE:
    case FAMILY_CALL_EXCHANGE:
        return decode_exchange(reading);
    default:
        return decode_arithmetic(reading);
    }
}

/* Thumb-1 has few 32-bit instructions, and only v8-M Baseline can widen a branch. */
static bool must_be_narrow(const struct reading *reading, enum instruction_set set)
{
    const struct mnemonic *mnemonic = &reading->mnemonic;
    return set != SET_THUMB2 && !mnemonic->wide && !has_base(reading, "bl movw movt sdiv udiv") &&
           !(set == SET_V8M_BASELINE && mnemonic->family == FAMILY_BRANCH && !mnemonic->tests);
}

static enum flow decode_text(struct reading *reading, const char *text, struct dialect dialect)
{
    const struct mnemonic *mnemonic = &reading->mnemonic;
    if (mnemonic->family == FAMILY_READ_SYSTEM)
        return decode_system_read(reading, text);
    const bool direct = mnemonic->family == FAMILY_BRANCH || mnemonic->family == FAMILY_CALL;
    if (!(direct ? parse_destination : parse_operands)(text, &reading->operands) ||
        (reading->operands.quad && dialect.has_mve))
        return FLOW_UNKNOWN;
    if (reading->thumb) {
        /* An assembler may supply a missing `it`, and only a branch needs none. */
        const bool tests = mnemonic->tests;
        if (tests != dialect.in_it && !(tests && mnemonic->family == FAMILY_BRANCH))
            return FLOW_UNKNOWN;
        reading->mnemonic.narrow |= must_be_narrow(reading, dialect.set);
        reading->result.sizes = thumb_sizes(mnemonic, &reading->operands, dialect.in_it);
    }
    if (has_base(reading, "adc sbc rsc rrx") || strstr(text, "rrx") || strstr(text, "RRX"))
        reading->result.uses |= CCS_ARM_SET_C;
    return decode_family(reading);
}

struct decoded decode(const char *name, const char *operands, struct dialect dialect)
{
    const bool thumb = dialect.set != SET_ARM;
    const struct decoded unknown = {.uses = CCS_ARM_SET_ALL, .sizes = thumb ? NARROW | WIDE : WIDE};
    if (it_length(name)) {
        const struct decoded it = {
            .flow = FLOW_NEXT, .uses = condition_flags(operands), .sizes = NARROW};
        return thumb && !dialect.in_it && it.uses ? it : unknown;
    }
    struct reading reading = {.thumb = thumb, .result.sizes = WIDE};
    if (!parse_mnemonic(name, &reading.mnemonic))
        return unknown;
    reading.result.uses = reading.mnemonic.tests;
    reading.result.defs = reading.mnemonic.sets;
    reading.result.conditional = reading.mnemonic.tests;
    reading.result.flow = decode_text(&reading, operands, dialect);
    return reading.result.flow == FLOW_UNKNOWN ? unknown : reading.result;
}
