/* The MIPS instructions and frame of a stub. They are those that MIPS II (o32) or MIPS III shares
 * with release 6, but for the return; MIPS I differs in its loads and stores. Every call goes
 * through t9; gp is neither read nor written. */
#include "code/stub/machine.h"
#include "targets/mips/config.h"

enum { V0 = 2, A0 = 4, A3 = 7, A7 = 11, TABLE = 12, POINTER = 13, DATA = 14, SPARE = 15 };
enum { T9 = 25, SP = 29, FP = 30, RA = 31, LAST_FLOAT_ARGUMENT = 19 };

/* The code is a primary opcode, or for registers alone, the function field. */
struct opcode {
    const char *name;
    uint32_t code;
};

static bool is_n64(const struct stub *stub)
{
    return stub->info->pointer_size == 8;
}

static void nop(struct stub *stub)
{
    STUB_EMIT32(stub, 0, "nop");
}

static void with_immediate(struct stub *stub, struct opcode opcode, unsigned to, unsigned from,
                           int immediate)
{
    STUB_EMIT32(stub, opcode.code << 26 | from << 21 | to << 16 | (uint16_t)immediate,
                "%s $%u, $%u, %d", opcode.name, to, from, immediate);
}

static void with_registers(struct stub *stub, struct opcode opcode, unsigned to, unsigned first,
                           unsigned second)
{
    STUB_EMIT32(stub, first << 21 | second << 16 | to << 11 | opcode.code, "%s $%u, $%u, $%u",
                opcode.name, to, first, second);
}

static void shift(struct stub *stub, struct opcode opcode, unsigned to, unsigned from,
                  unsigned count)
{
    STUB_EMIT32(stub, from << 16 | to << 11 | count << 6 | opcode.code, "%s $%u, $%u, %u",
                opcode.name, to, from, count);
}

/* A word is sign-extended unless the piece says otherwise: 64-bit cores define 32-bit arithmetic
 * on nothing else. */
static struct opcode access_opcode(const struct stub_access *access)
{
    static const struct opcode stores[] = {{"sb", 0x28}, {"sh", 0x29}, {"sw", 0x2b}, {"sd", 0x3f}};
    static const struct opcode loads[][4] = {
        [CCS_EXTEND_NONE] = {{"lbu", 0x24}, {"lhu", 0x25}, {"lw", 0x23}, {"ld", 0x37}},
        [CCS_EXTEND_SIGN] = {{"lb", 0x20}, {"lh", 0x21}, {"lw", 0x23}, {"ld", 0x37}},
        [CCS_EXTEND_ZERO] = {{"lbu", 0x24}, {"lhu", 0x25}, {"lwu", 0x27}, {"ld", 0x37}},
    };
    static const struct opcode floats[2][2] = {{{"lwc1", 0x31}, {"ldc1", 0x35}},
                                               {{"swc1", 0x39}, {"sdc1", 0x3d}}};
    const unsigned scale = lowest_bit(access->size);
    if (access->reg.reg_class == CCS_REG_FLOAT)
        return floats[access->is_store][access->size == 8];
    return access->is_store ? stores[scale] : loads[access->extend][scale];
}

static void load_or_store(struct stub *stub, const struct stub_access *access)
{
    const struct opcode opcode = access_opcode(access);
    const unsigned reg = access->reg.number;
    STUB_EMIT32(stub, opcode.code << 26 | access->base << 21 | reg << 16 | access->offset,
                "%s $%s%u, %u($%u)", opcode.name, access->reg.reg_class == CCS_REG_FLOAT ? "f" : "",
                reg, (unsigned)access->offset, access->base);
}

/* A double lies in a pair of registers, of which the even one holds the low word. */
static void access_halves(struct stub *stub, const struct stub_access *access)
{
    struct stub_access half = *access;
    half.size = 4;
    for (unsigned is_high = 0; is_high <= 1; is_high++, half.reg.number++) {
        half.offset = access->offset + (is_high == stub->info->big_endian ? 0 : 4);
        load_or_store(stub, &half);
    }
}

static bool try_access(struct stub *stub, const struct stub_access *access)
{
    const bool is_mips1 = mips_config(stub->target)->is_mips1;
    const bool in_halves = is_mips1 && access->size == 8;
    if (access->offset > INT16_MAX - (in_halves ? 4 : 0))
        return false;
    if (in_halves)
        access_halves(stub, access);
    else
        load_or_store(stub, access);
    if (is_mips1 && !access->is_store)
        nop(stub); /* the next instruction would see the register's old value */
    return true;
}

static struct opcode address_sum(const struct stub *stub)
{
    return is_n64(stub) ? (struct opcode){"daddu", 0x2d} : (struct opcode){"addu", 0x21};
}

static struct opcode immediate_sum(const struct stub *stub)
{
    return is_n64(stub) ? (struct opcode){"daddiu", 0x19} : (struct opcode){"addiu", 0x09};
}

static void load_upper(struct stub *stub, unsigned to, unsigned half)
{
    STUB_EMIT32(stub, 0x3c000000 | to << 16 | half, "lui $%u, %u", to, half);
}

static void add(struct stub *stub, unsigned to, unsigned from, int32_t amount)
{
    const uint32_t bits = (uint32_t)amount;
    if (amount == 0 && mips_config(stub->target)->abi == MIPS_N32) {
        /* Clang's callers leave it to the callee to sign-extend a pointer. */
        shift(stub, (struct opcode){"sll", 0x00}, to, from, 0);
    } else if (amount == 0) {
        with_registers(stub, (struct opcode){"or", 0x25}, to, from, 0);
    } else if (amount >= INT16_MIN && amount <= INT16_MAX) {
        with_immediate(stub, immediate_sum(stub), to, from, amount);
    } else {
        load_upper(stub, SPARE, bits >> 16);
        with_immediate(stub, (struct opcode){"ori", 0x0d}, SPARE, SPARE, (uint16_t)bits);
        with_registers(stub, address_sum(stub), to, from, SPARE);
    }
}

static void add_register(struct stub *stub, unsigned to, unsigned amount)
{
    with_registers(stub, address_sum(stub), to, to, amount);
}

static void clear_low_bits(struct stub *stub, unsigned reg, unsigned count)
{
    static const struct opcode right[] = {{"srl", 0x02}, {"dsrl", 0x3a}};
    static const struct opcode left[] = {{"sll", 0x00}, {"dsll", 0x38}};
    shift(stub, right[is_n64(stub)], reg, reg, count);
    shift(stub, left[is_n64(stub)], reg, reg, count);
}

static void repeat_until_equal(struct stub *stub, unsigned first, unsigned second, size_t loop)
{
    const uint32_t distance = stub_distance(stub_position(stub) + 4, loop, 4, 16);
    STUB_EMIT32(stub, 0x14000000 | first << 21 | second << 16 | distance, "bne $%u, $%u, 1b", first,
                second);
    nop(stub);
}

static void move_if_equal(struct stub *stub, unsigned to, unsigned from)
{
    STUB_EMIT32(stub, 0x14000002 | POINTER << 21 | DATA << 16, "bne $%d, $%d, 1f", POINTER, DATA);
    nop(stub);
    add(stub, to, from, 0);
    ccs__code_print(&stub->code, "1:\n");
}

/* Puts in ra the address of what follows the delay slot, which the caller labels `1`. */
static void link_ahead(struct stub *stub)
{
    STUB_EMIT32(stub, 0x04110001, "bal 1f");
}

/* Not from t9, which a caller that is not position-independent does not set. */
static void address_data(struct stub *stub, unsigned to, size_t data)
{
    const struct opcode sum = immediate_sum(stub);
    link_ahead(stub);
    nop(stub);
    ccs__code_print(&stub->code, "1:\n");
    const uint32_t distance = stub_distance(stub_position(stub), data, 1, 15);
    STUB_EMIT32(stub, sum.code << 26 | (uint32_t)RA << 21 | to << 16 | distance,
                "%s $%u, $%d, %%lo(2f - 1b)", sum.name, to, RA);
}

static void jump(struct stub *stub, unsigned reg)
{
    STUB_EMIT32(stub, reg << 21 | (mips_config(stub->target)->is_release6 ? 0x09 : 0x08), "jr $%u",
                reg);
}

/* Callers that follow -mabicalls put its address in t9. For others it borrows ra. */
static void trampoline(struct stub *stub, uint32_t distance)
{
    const bool has_t9 = mips_config(stub->target)->abicalls;
    const int32_t offset = (int32_t)distance - (has_t9 ? 0 : 12);
    const int32_t high = (offset + 0x8000) / 0x10000, low = offset - high * 0x10000;
    unsigned base = has_t9 ? T9 : RA;
    if (!has_t9) {
        add(stub, DATA, RA, 0);
        link_ahead(stub);
    }
    if (high || !has_t9) {
        load_upper(stub, TABLE, (unsigned)high);
        ccs__code_print(&stub->code, "1:\n");
        add_register(stub, TABLE, base);
        base = TABLE;
    }
    const struct opcode load =
        is_n64(stub) ? (struct opcode){"ld", 0x37} : (struct opcode){"lw", 0x23};
    STUB_EMIT32(stub, load.code << 26 | base << 21 | POINTER << 16 | (uint16_t)low,
                "%s $%d, %ld($%u)", load.name, POINTER, (long)low, base);
    with_immediate(stub, immediate_sum(stub), TABLE, base, low);
    jump(stub, POINTER);
    if (has_t9)
        nop(stub);
    else
        add(stub, RA, DATA, 0);
    STUB_LINE(stub, ".set pop");
}

static void call(struct stub *stub)
{
    STUB_EMIT32(stub, T9 << 21 | RA << 11 | 0x09, "jalr $%d", T9);
    nop(stub);
}

/* Saves or restores fp and ra, which lie in that order at the stack pointer. */
static void move_saved(struct stub *stub, bool is_store)
{
    const unsigned size = stub->info->register_size;
    for (unsigned reg = FP; reg <= RA; reg++) {
        const struct stub_access access = {
            {CCS_REG_GENERAL, (uint8_t)reg}, SP, (reg - FP) * size, size, is_store, CCS_EXTEND_NONE,
        };
        (void)try_access(stub, &access);
        stub_describe(stub, is_store ? STUB_SAVED : STUB_RESTORED, reg, (RA + 1 - reg) * size);
    }
}

static void enter(struct stub *stub)
{
    const unsigned saved_size = stub->machine.saved_size;
    ccs__stub_begin_record(stub);
    add(stub, SP, SP, -(int32_t)saved_size);
    stub_describe(stub, STUB_CFA, SP, saved_size);
    move_saved(stub, true);
    add(stub, FP, SP, 0);
    stub_describe(stub, STUB_CFA, FP, saved_size);
}

static void leave(struct stub *stub)
{
    const unsigned saved_size = stub->machine.saved_size;
    add(stub, SP, FP, 0);
    stub_describe(stub, STUB_CFA, SP, saved_size);
    move_saved(stub, false);
    jump(stub, RA);
    add(stub, SP, SP, (int32_t)saved_size);
    ccs__stub_end_record(stub);
    STUB_LINE(stub, ".set pop");
}

static struct stub_widths widths(const ccs_target *target, ccs_reg reg)
{
    const bool is_o32 = mips_config(target)->abi == MIPS_O32;
    if (reg.reg_class == CCS_REG_GENERAL && reg.number >= V0 && reg.number <= (is_o32 ? A3 : A7))
        return (struct stub_widths){1, target->info.register_size};
    /* Under -msingle-float no register is the second half of a double. */
    const bool is_half = is_o32 && target->info.float_size == 8 && reg.number % 2;
    if (reg.reg_class == CCS_REG_FLOAT && target->info.float_size &&
        reg.number <= LAST_FLOAT_ARGUMENT && !is_half)
        return (struct stub_widths){4, target->info.float_size};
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
};

ccs_status ccs__mips_stub_machine(struct stub *stub)
{
    const uint8_t two_words = (uint8_t)(2 * stub->info->register_size);
    stub->machine = (struct stub_machine){
        .operations = &operations,
        .modes = "\t.set push\n\t.set nomips16\n\t.set nomicromips\n\t.set noreorder\n"
                 "\t.set nomacro\n",
        /* A core may have microMIPS alone. Every one with MIPS16 has these instructions too. */
        .unmet_flags = CCS_CODE_MICROMIPS | CCS_CODE_EXECUTE_ONLY,
        .big_endian_code = stub->info->big_endian,
        .access_align = 8,
        .stack_align = two_words,
        .home_size = mips_config(stub->target)->abi == MIPS_O32 ? 16 : 0,
        .frame_offset = two_words,
        .saved_size = two_words,
        .dwarf_stack = SP,
        .dwarf_return = RA,
        .stack = SP,
        .frame = FP,
        .parameters = {A0, A0 + 1, A0 + 2},
        .callee = T9,
        .table = TABLE,
        .link = TABLE,
        .pointer = POINTER,
        .data = DATA,
        .spare = SPARE,
    };
    return CCS_OK;
}
