/* A stub's instructions in Thumb state: those of v6-M, and 32-bit ones where Thumb-2 has a
 * shorter way. */
#include "targets/arm/stub.h"

enum { WIDE_LIMIT = 1 << 12, SP_REACH = 1020, SP_STEP_LIMIT = 508 };

static bool has_thumb2(const struct stub *stub)
{
    return arm_config(stub->target)->isa == CCS_ARM_ISA_THUMB2;
}

static bool is_low(unsigned reg)
{
    return reg < 8;
}

/* 0 if there is no 16-bit form. It never extends a sign. */
static uint32_t narrow_access(const struct stub_access *access)
{
    static const uint32_t stores[] = {0x7000, 0x8000, 0x6000};
    const uint32_t load = access->is_store ? 0 : 0x800;
    const uint32_t index = access->offset / access->size;
    const uint32_t reg = access->reg.number;
    if (access->base == ARM_SP && access->size == 4 && access->offset <= SP_REACH)
        return 0x9000 | load | reg << 8 | index;
    if (is_low(access->base) && index < 32)
        return stores[lowest_bit(access->size)] | load | index << 6 | access->base << 3 | reg;
    return 0;
}

static void emit_access(struct stub *stub, const struct stub_access *access, uint32_t encoding)
{
    ARM_STUB_EMIT(stub, encoding, "%s%s %s, [%s, #%u]", ccs__arm_stub_mnemonic(access),
                  encoding > UINT16_MAX ? ".w" : "", name_of(access->reg.number),
                  name_of(access->base), (unsigned)access->offset);
}

static bool try_access(struct stub *stub, const struct stub_access *access)
{
    if (access->reg.reg_class != CCS_REG_GENERAL)
        return ccs__arm_stub_try_vfp(stub, access);

    const unsigned reg = access->reg.number;
    const bool is_signed = access->extend == CCS_EXTEND_SIGN && access->size < 4;
    const uint32_t narrow = narrow_access(access);
    if ((!narrow || is_signed) && has_thumb2(stub) && access->offset < WIDE_LIMIT) {
        const uint32_t operation = (is_signed ? 0xf9800000 : 0xf8800000) |
                                   lowest_bit(access->size) << 21 |
                                   (access->is_store ? 0 : 1U << 20);
        emit_access(stub, access, operation | access->base << 16 | reg << 12 | access->offset);
        return true;
    }
    if (!narrow)
        return false;
    struct stub_access unextended = *access;
    unextended.extend = CCS_EXTEND_NONE;
    emit_access(stub, &unextended, narrow);
    if (is_signed)
        ARM_STUB_EMIT(stub, (access->size == 1 ? 0xb240 : 0xb200) | reg << 3 | reg, "%s %s, %s",
                      access->size == 1 ? "sxtb" : "sxth", name_of(reg), name_of(reg));
    return true;
}

static uint32_t any_registers(unsigned to, unsigned from)
{
    return to / 8 << 7 | from << 3 | to % 8;
}

static void move(struct stub *stub, unsigned to, unsigned from)
{
    if (to != from)
        ARM_STUB_EMIT(stub, 0x4600 | any_registers(to, from), "mov %s, %s", name_of(to),
                      name_of(from));
}

static void add_register(struct stub *stub, unsigned to, unsigned amount)
{
    ARM_STUB_EMIT(stub, 0x4400 | any_registers(to, amount), "add %s, %s", name_of(to),
                  name_of(amount));
}

static void shift_left(struct stub *stub, unsigned reg, unsigned count)
{
    ARM_STUB_EMIT(stub, count << 6 | reg << 3 | reg, "lsls %s, %s, #%u", name_of(reg), name_of(reg),
                  count);
}

static void add_byte(struct stub *stub, unsigned reg, int32_t amount)
{
    const unsigned byte = stub_magnitude(amount);
    ARM_STUB_EMIT(stub, (amount < 0 ? 0x3800 : 0x3000) | reg << 8 | byte, "%s %s, #%u",
                  amount < 0 ? "subs" : "adds", name_of(reg), byte);
}

static void set_half(struct stub *stub, uint32_t operation, const char *mnemonic, unsigned half)
{
    ARM_STUB_EMIT(stub, operation | half >> 12 << 16 | STUB_SPARE << 8 | thumb_imm12_bits(half),
                  "%s %s, #%u", mnemonic, name_of(STUB_SPARE), half);
}

static void set_spare(struct stub *stub, int32_t value)
{
    const char *spare = name_of(STUB_SPARE);
    if (has_thumb2(stub)) {
        set_half(stub, 0xf2400000, "movw", (uint16_t)value);
        if ((uint32_t)value >> 16)
            set_half(stub, 0xf2c00000, "movt", (uint32_t)value >> 16);
        return;
    }

    const unsigned magnitude = stub_magnitude(value);
    unsigned below = 0;
    while (magnitude >> below > 0xff)
        below += 8;
    ARM_STUB_EMIT(stub, 0x2000 | STUB_SPARE << 8 | magnitude >> below, "movs %s, #%u", spare,
                  magnitude >> below);
    for (; below; below -= 8) {
        const uint8_t byte = (uint8_t)(magnitude >> (below - 8));
        shift_left(stub, STUB_SPARE, 8);
        if (byte)
            add_byte(stub, STUB_SPARE, byte);
    }
    if (value < 0)
        ARM_STUB_EMIT(stub, 0x4240 | STUB_SPARE << 3 | STUB_SPARE, "rsbs %s, %s, #0", spare, spare);
}

static void add(struct stub *stub, unsigned to, unsigned from, int32_t amount)
{
    const unsigned magnitude = stub_magnitude(amount);
    const char *mnemonic = amount < 0 ? "sub" : "add";
    const bool by_words_from_sp = from == ARM_SP && magnitude % 4 == 0;
    if (amount == 0) {
        move(stub, to, from);
    } else if (by_words_from_sp && to == ARM_SP && magnitude <= SP_STEP_LIMIT) {
        ARM_STUB_EMIT(stub, (amount < 0 ? 0xb080 : 0xb000) | magnitude / 4, "%s sp, #%u", mnemonic,
                      magnitude);
    } else if (by_words_from_sp && is_low(to) && amount > 0 && magnitude <= SP_REACH) {
        ARM_STUB_EMIT(stub, 0xa800 | to << 8 | magnitude / 4, "add %s, sp, #%u", name_of(to),
                      magnitude);
    } else if (is_low(to) && magnitude <= 0xff) {
        move(stub, to, from);
        add_byte(stub, to, amount);
    } else if (has_thumb2(stub) && magnitude < WIDE_LIMIT) {
        const uint32_t operation = amount < 0 ? 0xf2a00000 : 0xf2000000;
        ARM_STUB_EMIT(stub, operation | from << 16 | to << 8 | thumb_imm12_bits(magnitude),
                      "%sw %s, %s, #%u", mnemonic, name_of(to), name_of(from), magnitude);
    } else {
        set_spare(stub, amount);
        add_register(stub, STUB_SPARE, from);
        move(stub, to, STUB_SPARE);
    }
}

static void clear_low_bits(struct stub *stub, unsigned reg, unsigned count)
{
    ARM_STUB_EMIT(stub, 0x0800 | count << 6 | reg << 3 | reg, "lsrs %s, %s, #%u", name_of(reg),
                  name_of(reg), count);
    shift_left(stub, reg, count);
}

static void compare(struct stub *stub, unsigned first, unsigned second)
{
    ARM_STUB_EMIT(stub, 0x4280 | second << 3 | first, "cmp %s, %s", name_of(first),
                  name_of(second));
}

static void move_if_equal(struct stub *stub, unsigned to, unsigned from)
{
    compare(stub, STUB_POINTER, STUB_DATA);
    ARM_STUB_EMIT(stub, 0xd100, "bne.n 1f");
    move(stub, to, from);
    ccs__code_print(&stub->code, "1:\n");
}

static void repeat_until_equal(struct stub *stub, unsigned first, unsigned second, size_t loop)
{
    compare(stub, first, second);
    ARM_STUB_EMIT(stub, 0xd100 | stub_distance(stub_position(stub) + 4, loop, 2, 8), "bne 1b");
}

static void address_data(struct stub *stub, unsigned to, size_t data)
{
    const size_t origin = (stub_position(stub) + 4) / 4 * 4;
    ARM_STUB_EMIT(stub, 0xa000 | to << 8 | stub_distance(origin, data, 4, 8), "adr.n %s, 2f",
                  name_of(to));
}

static void call(struct stub *stub)
{
    ARM_STUB_EMIT(stub, 0x4780 | ARM_IP << 3, "blx %s", name_of(ARM_IP));
}

/* With no free low register, it borrows r6, and jumps by popping what it stored in r7's place. */
static void trampoline(struct stub *stub, uint32_t distance)
{
    const ccs_reg spare = {CCS_REG_GENERAL, STUB_SPARE};
    move(stub, ARM_IP, ARM_PC);
    ARM_STUB_EMIT(stub, 0xb4c0, "push {r6, r7}");
    set_spare(stub, (int32_t)distance - 4);
    add_register(stub, STUB_SPARE, ARM_IP);
    move(stub, ARM_IP, STUB_SPARE);
    (void)try_access(stub, &(struct stub_access){spare, STUB_SPARE, .size = 4});
    (void)try_access(stub, &(struct stub_access){spare, ARM_SP, 4, 4, .is_store = true});
    ARM_STUB_EMIT(stub, 0xbd40, "pop {r6, pc}");
}

static void enter(struct stub *stub)
{
    ccs__arm_stub_enter(stub, 0xb5f0);
}

static void leave(struct stub *stub)
{
    move(stub, ARM_SP, STUB_FRAME);
    ARM_STUB_EMIT(stub, 0xbdf0, "pop {r4, r5, r6, r7, pc}");
    ccs__arm_stub_close_record(stub);
}

const struct stub_operations ccs__thumb_stub_operations = {
    .enter = enter,
    .leave = leave,
    .widths = ccs__arm_stub_widths,
    .try_access = try_access,
    .add = add,
    .add_register = add_register,
    .clear_low_bits = clear_low_bits,
    .move_if_equal = move_if_equal,
    .repeat_until_equal = repeat_until_equal,
    .address_data = address_data,
    .address_symbol = ccs__arm_stub_address_symbol,
    .call = call,
    .trampoline = trampoline,
    .preamble = ccs__arm_stub_preamble,
    .write_table = ccs__arm_stub_write_table,
};
