/* A stub's instructions in ARM state. All but `blx` are in v4T. */
#include "targets/arm/stub.h"

static bool has_blx(const struct stub *stub)
{
    return arm_config(stub->target)->arch >= CCS_ARM_V5TE;
}

static bool try_access(struct stub *stub, const struct stub_access *access)
{
    if (access->reg.reg_class != CCS_REG_GENERAL)
        return ccs__arm_stub_try_vfp(stub, access);

    const unsigned offset = access->offset;
    const bool is_signed = access->extend == CCS_EXTEND_SIGN && access->size < 4;
    uint32_t encoding = access->base << 16 | (unsigned)access->reg.number << 12;
    encoding |= access->is_store ? 0 : 1U << 20;
    if (is_signed || access->size == 2) {
        if (offset > 0xff)
            return false;
        encoding |= 0xe1c00090 | (is_signed ? 0x40U : 0) | (access->size == 2 ? 0x20U : 0);
        encoding |= offset >> 4 << 8 | (offset & 0xf);
    } else {
        if (offset > 0xfff)
            return false;
        encoding |= (access->size == 1 ? 0xe5c00000 : 0xe5800000) | offset;
    }
    STUB_EMIT32(stub, encoding, "%s %s, [%s, #%u]", ccs__arm_stub_mnemonic(access),
                name_of(access->reg.number), name_of(access->base), offset);
    return true;
}

static void move(struct stub *stub, unsigned to, unsigned from)
{
    STUB_EMIT32(stub, 0xe1a00000 | to << 12 | from, "mov %s, %s", name_of(to), name_of(from));
}

static uint32_t immediate_bits(uint32_t value)
{
    uint32_t bits = 0;
    (void)ccs__arm_immediate(value, &bits);
    return bits;
}

static void add(struct stub *stub, unsigned to, unsigned from, int32_t amount)
{
    if (amount == 0)
        move(stub, to, from);
    for (uint32_t rest = stub_magnitude(amount); rest; from = to) {
        const uint32_t part = rest & UINT32_C(0xff) << (lowest_bit(rest) & ~1U);
        const uint32_t operation = amount < 0 ? 0xe2400000 : 0xe2800000;
        STUB_EMIT32(stub, operation | from << 16 | to << 12 | immediate_bits(part),
                    "%s %s, %s, #%u", amount < 0 ? "sub" : "add", name_of(to), name_of(from),
                    (unsigned)part);
        rest -= part;
    }
}

static void add_register(struct stub *stub, unsigned to, unsigned amount)
{
    STUB_EMIT32(stub, 0xe0800000 | to << 16 | to << 12 | amount, "add %s, %s, %s", name_of(to),
                name_of(to), name_of(amount));
}

static void clear_low_bits(struct stub *stub, unsigned reg, unsigned count)
{
    const uint32_t shift = 0xe1a00000 | reg << 12 | count << 7 | reg;
    STUB_EMIT32(stub, shift | 0x20, "lsr %s, %s, #%u", name_of(reg), name_of(reg), count);
    STUB_EMIT32(stub, shift, "lsl %s, %s, #%u", name_of(reg), name_of(reg), count);
}

static void compare(struct stub *stub, unsigned first, unsigned second)
{
    STUB_EMIT32(stub, 0xe1500000 | first << 16 | second, "cmp %s, %s", name_of(first),
                name_of(second));
}

static void move_if_equal(struct stub *stub, unsigned to, unsigned from)
{
    compare(stub, STUB_POINTER, STUB_DATA);
    STUB_EMIT32(stub, 0x01a00000 | to << 12 | from, "moveq %s, %s", name_of(to), name_of(from));
}

static void repeat_until_equal(struct stub *stub, unsigned first, unsigned second, size_t loop)
{
    compare(stub, first, second);
    STUB_EMIT32(stub, 0x1a000000 | stub_distance(stub_position(stub) + 8, loop, 4, 24), "bne 1b");
}

static void address_data(struct stub *stub, unsigned to, size_t data)
{
    const uint32_t distance = stub_distance(stub_position(stub) + 8, data, 4, 8) * 4;
    STUB_EMIT32(stub, 0xe28f0000 | to << 12 | immediate_bits(distance), "adr %s, 2f", name_of(to));
}

static void exchange(struct stub *stub, unsigned reg)
{
    STUB_EMIT32(stub, 0xe12fff10 | reg, "bx %s", name_of(reg));
}

static void call(struct stub *stub)
{
    if (has_blx(stub)) {
        STUB_EMIT32(stub, 0xe12fff30 | ARM_IP, "blx %s", name_of(ARM_IP));
        return;
    }
    move(stub, ARM_LR, ARM_PC);
    exchange(stub, ARM_IP);
}

/* Before v5 the load cannot change state, but there the stub is ARM code too. */
static void trampoline(struct stub *stub, uint32_t distance)
{
    add(stub, ARM_IP, ARM_PC, (int32_t)distance - 8);
    (void)try_access(stub, &(struct stub_access){{CCS_REG_GENERAL, ARM_PC}, ARM_IP, .size = 4});
}

static void enter(struct stub *stub)
{
    ccs__arm_stub_enter(stub, 0xe92d40f0);
}

static void leave(struct stub *stub)
{
    move(stub, ARM_SP, STUB_FRAME);
    if (has_blx(stub)) {
        STUB_EMIT32(stub, 0xe8bd80f0, "pop {r4, r5, r6, r7, pc}");
    } else {
        /* On v4T only bx can return to Thumb code. */
        STUB_EMIT32(stub, 0xe8bd40f0, "pop {r4, r5, r6, r7, lr}");
        stub_describe(stub, STUB_CFA, ARM_SP, 0);
        stub_describe(stub, STUB_RESTORED, ARM_LR, 0);
        for (unsigned reg = STUB_POINTER; reg <= STUB_FRAME; reg++)
            stub_describe(stub, STUB_RESTORED, reg, 0);
        exchange(stub, ARM_LR);
    }
    ccs__arm_stub_close_record(stub);
}

const struct stub_operations ccs__arm_stub_operations = {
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
