/* The RISC-V instructions and frame of a stub. They are those of the base ISA, with F and D only
 * for values in float registers. None is compressed, and the linker is told to leave them be. */
#include "code/stub/machine.h"
#include "targets/riscv/family.h"

/* t0 would make a jump look like a return, and t2 holds the label for a landing pad. */
enum { CALLEE = T1, TABLE = T3, POINTER = T4, DATA = T5, SPARE = T6 };

enum { IMMEDIATE_LIMIT = 2048 };

/* `code` is the instruction with all of its operands 0. */
struct opcode {
    const char *name;
    uint32_t code;
};

static const struct opcode addi = {"addi", 0x0013}, slli = {"slli", 0x1013},
                           srli = {"srli", 0x5013}, sum = {"add", 0x0033}, lui = {"lui", 0x37},
                           auipc = {"auipc", 0x17}, jalr = {"jalr", 0x67};

static uint32_t immediate_form(struct opcode opcode, unsigned to, unsigned from, int32_t immediate)
{
    return (uint32_t)immediate << 20 | from << 15 | to << 7 | opcode.code;
}

static void with_immediate(struct stub *stub, struct opcode opcode, unsigned to, unsigned from,
                           int32_t immediate)
{
    STUB_EMIT32(stub, immediate_form(opcode, to, from, immediate), "%s x%u, x%u, %ld", opcode.name,
                to, from, (long)immediate);
}

static void with_registers(struct stub *stub, struct opcode opcode, unsigned to, unsigned first,
                           unsigned second)
{
    STUB_EMIT32(stub, second << 20 | first << 15 | to << 7 | opcode.code, "%s x%u, x%u, x%u",
                opcode.name, to, first, second);
}

/* The low 12 bits are sign-extended, so the upper 20 make up for them. */
static int32_t low_part(int32_t number)
{
    return (int32_t)(((uint32_t)number ^ IMMEDIATE_LIMIT) & 0xfff) - IMMEDIATE_LIMIT;
}

static uint32_t upper_form(struct opcode opcode, unsigned to, int32_t number)
{
    return (uint32_t)(number - low_part(number)) | to << 7 | opcode.code;
}

static void with_upper(struct stub *stub, struct opcode opcode, unsigned to, int32_t number)
{
    const uint32_t bits = upper_form(opcode, to, number);
    STUB_EMIT32(stub, bits, "%s x%u, %lu", opcode.name, to, (unsigned long)(bits >> 12));
}

/* A word is sign-extended unless the piece says otherwise. */
static struct opcode access_opcode(const struct stub_access *access)
{
    static const struct opcode stores[] = {
        {"sb", 0x0023}, {"sh", 0x1023}, {"sw", 0x2023}, {"sd", 0x3023}};
    static const struct opcode loads[][4] = {
        [CCS_EXTEND_NONE] = {{"lbu", 0x4003}, {"lhu", 0x5003}, {"lw", 0x2003}, {"ld", 0x3003}},
        [CCS_EXTEND_SIGN] = {{"lb", 0x0003}, {"lh", 0x1003}, {"lw", 0x2003}, {"ld", 0x3003}},
        [CCS_EXTEND_ZERO] = {{"lbu", 0x4003}, {"lhu", 0x5003}, {"lwu", 0x6003}, {"ld", 0x3003}},
    };
    static const struct opcode floats[2][2] = {{{"flw", 0x2007}, {"fld", 0x3007}},
                                               {{"fsw", 0x2027}, {"fsd", 0x3027}}};
    const unsigned scale = lowest_bit(access->size);
    if (access->reg.reg_class == CCS_REG_FLOAT)
        return floats[access->is_store][access->size == 8];
    return access->is_store ? stores[scale] : loads[access->extend][scale];
}

static void load_or_store(struct stub *stub, const struct stub_access *access, int32_t offset)
{
    const struct opcode opcode = access_opcode(access);
    const uint32_t reg = access->reg.number, bits = (uint32_t)offset;
    STUB_EMIT32(stub,
                access->is_store ? bits >> 5 << 25 | reg << 20 | access->base << 15 |
                                       (bits & 0x1f) << 7 | opcode.code
                                 : immediate_form(opcode, reg, access->base, offset),
                "%s %c%u, %ld(x%u)", opcode.name,
                access->reg.reg_class == CCS_REG_FLOAT ? 'f' : 'x', (unsigned)reg, (long)offset,
                access->base);
}

/* Without Zfh, a 16-bit float goes through a general register. flw and fmv NaN-box the rest. */
static void access_half(struct stub *stub, const struct stub_access *access)
{
    const unsigned reg = access->reg.number;
    const struct stub_access half = {
        {CCS_REG_GENERAL, DATA}, access->base, .size = 2, .is_store = access->is_store};
    if (access->is_store)
        STUB_EMIT32(stub, 0xe0000053 | reg << 15 | DATA << 7, "fmv.x.w x%d, f%u", DATA, reg);
    load_or_store(stub, &half, (int32_t)access->offset);
    if (access->is_store)
        return;
    with_upper(stub, lui, SPARE, -0x10000);
    with_registers(stub, sum, DATA, DATA, SPARE);
    STUB_EMIT32(stub, 0xf0000053 | DATA << 15 | reg << 7, "fmv.w.x f%u, x%d", reg, DATA);
}

static bool try_access(struct stub *stub, const struct stub_access *access)
{
    if (access->offset >= IMMEDIATE_LIMIT)
        return false;
    if (access->reg.reg_class == CCS_REG_FLOAT && access->size == 2)
        access_half(stub, access);
    else
        load_or_store(stub, access, (int32_t)access->offset);
    return true;
}

static void add(struct stub *stub, unsigned to, unsigned from, int32_t amount)
{
    if (amount == low_part(amount)) {
        with_immediate(stub, addi, to, from, amount);
        return;
    }
    with_upper(stub, lui, SPARE, amount);
    if (low_part(amount))
        with_immediate(stub, addi, SPARE, SPARE, low_part(amount));
    with_registers(stub, sum, to, from, SPARE);
}

static void add_register(struct stub *stub, unsigned to, unsigned amount)
{
    with_registers(stub, sum, to, to, amount);
}

static void clear_low_bits(struct stub *stub, unsigned reg, unsigned count)
{
    with_immediate(stub, srli, reg, reg, (int32_t)count);
    with_immediate(stub, slli, reg, reg, (int32_t)count);
}

static void branch_unless_equal(struct stub *stub, unsigned first, unsigned second, size_t target,
                                const char *label)
{
    const uint32_t distance = stub_distance(stub_position(stub), target, 1, 13);
    const uint32_t scattered = distance >> 12 << 31 | (distance >> 5 & 0x3f) << 25 |
                               (distance & 0x1e) << 7 | (distance >> 11 & 1) << 7;
    STUB_EMIT32(stub, scattered | second << 20 | first << 15 | 0x1063, "bne x%u, x%u, %s", first,
                second, label);
}

static void repeat_until_equal(struct stub *stub, unsigned first, unsigned second, size_t loop)
{
    branch_unless_equal(stub, first, second, loop, "1b");
}

static void move_if_equal(struct stub *stub, unsigned to, unsigned from)
{
    branch_unless_equal(stub, POINTER, DATA, stub_position(stub) + 8, "1f");
    add(stub, to, from, 0);
    ccs__code_print(&stub->code, "1:\n");
}

static void address_data(struct stub *stub, unsigned to, size_t data)
{
    const int32_t distance = (int32_t)(data - stub_position(stub));
    ccs__code_print(&stub->code, "1:\n");
    STUB_EMIT32(stub, upper_form(auipc, to, distance), "auipc x%u, %%pcrel_hi(2f)", to);
    STUB_EMIT32(stub, immediate_form(addi, to, to, low_part(distance)),
                "addi x%u, x%u, %%pcrel_lo(1b)", to, to);
}

static void jump(struct stub *stub, unsigned link, unsigned target)
{
    STUB_EMIT32(stub, immediate_form(jalr, link, target, 0), "jalr x%u, 0(x%u)", link, target);
}

static void call(struct stub *stub)
{
    jump(stub, RA, CALLEE);
}

/* Zicfilp's `lpad 0`, which takes any label, and which other cores ignore. */
static void landing_pad(struct stub *stub)
{
    with_upper(stub, auipc, ZERO, 0);
}

static struct stub_access word_access(const struct stub *stub, unsigned reg, unsigned base,
                                      bool is_store)
{
    return (struct stub_access){{CCS_REG_GENERAL, (uint8_t)reg},
                                base,
                                .size = stub->info->register_size,
                                .is_store = is_store};
}

static void trampoline(struct stub *stub, uint32_t distance)
{
    const int32_t offset = (int32_t)distance - 4;
    const struct stub_access load = word_access(stub, CALLEE, TABLE, false);
    landing_pad(stub);
    with_upper(stub, auipc, TABLE, offset);
    with_immediate(stub, addi, TABLE, TABLE, low_part(offset));
    load_or_store(stub, &load, 0);
    jump(stub, ZERO, CALLEE);
    STUB_LINE(stub, ".option pop");
}

/* Saves or restores the frame record: ra, and below it s0, just under the caller's stack. */
static void move_record(struct stub *stub, bool is_store)
{
    static const uint8_t registers[] = {RA, S0};
    for (unsigned i = 0; i < COUNT_OF(registers); i++) {
        const struct stub_access access = word_access(stub, registers[i], SP, is_store);
        const unsigned depth = (i + 1) * access.size;
        load_or_store(stub, &access, (int32_t)(STACK_ALIGN - depth));
        stub_describe(stub, is_store ? STUB_SAVED : STUB_RESTORED, registers[i], depth);
    }
}

static void enter(struct stub *stub)
{
    ccs__stub_begin_record(stub);
    if (stub->request.has_landing_pad)
        landing_pad(stub);
    add(stub, SP, SP, -STACK_ALIGN);
    stub_describe(stub, STUB_CFA, SP, STACK_ALIGN);
    move_record(stub, true);
    add(stub, S0, SP, STACK_ALIGN);
    stub_describe(stub, STUB_CFA, S0, 0);
}

static void leave(struct stub *stub)
{
    add(stub, SP, S0, -STACK_ALIGN);
    stub_describe(stub, STUB_CFA, SP, STACK_ALIGN);
    move_record(stub, false);
    add(stub, SP, SP, STACK_ALIGN);
    stub_describe(stub, STUB_CFA, SP, 0);
    jump(stub, ZERO, RA);
    ccs__stub_end_record(stub);
    STUB_LINE(stub, ".option pop");
}

static void preamble(struct stub *stub)
{
    const uint32_t feature_1_and = 0xc0000000; /* whose bit 0 promises unlabelled landing pads */
    ccs__stub_print_property(stub, feature_1_and, stub_must(stub, CCS_CODE_LANDING_PADS));
}

static struct stub_widths widths(const ccs_target *target, ccs_reg reg)
{
    const bool is_argument = reg.number >= A0 && reg.number <= A7;
    if (is_argument && reg.reg_class == CCS_REG_GENERAL)
        return (struct stub_widths){1, xlen(target)};
    if (is_argument && reg.reg_class == CCS_REG_FLOAT && abi_flen(target))
        return (struct stub_widths){2, abi_flen(target)};
    return (struct stub_widths){0, 0};
}

static const struct stub_operations operations = {
    .enter = enter,
    .leave = leave,
    .widths = widths,
    .try_access = try_access,
    .add = add,
    .add_register = add_register,
    .clear_low_bits = clear_low_bits,
    .move_if_equal = move_if_equal,
    .repeat_until_equal = repeat_until_equal,
    .address_data = address_data,
    .call = call,
    .trampoline = trampoline,
    .preamble = preamble,
};

ccs_status ccs__riscv_stub_machine(struct stub *stub)
{
    stub->machine = (struct stub_machine){
        .operations = &operations,
        .modes = "\t.option push\n\t.option norvc\n\t.option norelax\n",
        .unmet_flags = CCS_CODE_SHADOW_STACK | CCS_CODE_EXECUTE_ONLY,
        .access_align = 8,
        .stack_align = STACK_ALIGN,
        .saved_size = STACK_ALIGN,
        .dwarf_stack = SP,
        .dwarf_return = RA,
        .stack = SP,
        .frame = S0,
        .parameters = {A0, A0 + 1, A0 + 2},
        .callee = CALLEE,
        .table = TABLE,
        .link = TABLE,
        .pointer = POINTER,
        .data = DATA,
        .spare = SPARE,
    };
    return CCS_OK;
}
