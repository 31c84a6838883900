/* The AArch64 instructions and frame of a stub. x18 belongs to the platform and is never used. */
#include "code/stub_machine.h"

enum { X8 = 8, TABLE = 9, POINTER = 10, DATA = 11, SPARE = 12, CALLEE = 16, FP = 29, SP = 31 };
enum { LAST_VECTOR_ARGUMENT = 7, IMMEDIATE_LIMIT = 1 << 12, UNSCALED_LIMIT = 256 };

static const char *const names[] = {
    "x0",         "x1",        "x2", "x3",  "x4",  "x5",  "x6",
    "x7",         "x8",        "x9", "x10", "x11", "x12", [CALLEE] = "x16",
    [FP] = "x29", [SP] = "sp",
};

static bool try_access(struct stub *stub, const struct stub_access *access)
{
    static const char *const narrow_suffixes[] = {"b", "h", "", "", ""};
    static const char *const signed_suffixes[] = {"sb", "sh", "sw"};
    const unsigned scale = lowest_bit(access->size);
    const bool is_scaled =
        access->offset % access->size == 0 && access->offset >> scale < IMMEDIATE_LIMIT;
    if (!is_scaled && access->offset >= UNSCALED_LIMIT)
        return false;

    uint32_t encoding = 0x38000000 | (scale & 3) << 30 | access->base << 5 | access->reg.number;
    encoding |= is_scaled ? 1U << 24 | access->offset >> scale << 10 : access->offset << 12;
    unsigned operation = access->is_store ? 0 : 1;
    const char *suffix = narrow_suffixes[scale];
    int view = access->size == 8 ? 'x' : 'w';
    if (access->reg.reg_class == CCS_REG_FLOAT) {
        encoding |= 1U << 26;
        operation |= access->size == 16 ? 2 : 0;
        suffix = "";
        view = (unsigned char)"bhsdq"[scale];
    } else if (access->extend == CCS_EXTEND_SIGN && scale < COUNT_OF(signed_suffixes)) {
        operation = 2;
        suffix = signed_suffixes[scale];
        view = 'x';
    }
    ccs__stub_emit(stub, encoding | operation << 22, "%s%s%s %c%u, [%s, #%u]",
                   access->is_store ? "st" : "ld", is_scaled ? "r" : "ur", suffix, view,
                   (unsigned)access->reg.number, names[access->base], (unsigned)access->offset);
    return true;
}

static void move(struct stub *stub, unsigned to, unsigned from)
{
    const uint32_t encoding =
        to == SP || from == SP ? 0x91000000 | from << 5 : 0xaa0003e0 | from << 16;
    ccs__stub_emit(stub, encoding | to, "mov %s, %s", names[to], names[from]);
}

static void add(struct stub *stub, unsigned to, unsigned from, int32_t amount)
{
    const char *mnemonic = amount < 0 ? "sub" : "add";
    const uint32_t subtract = amount < 0 ? 1U << 30 : 0;
    const unsigned magnitude = stub_magnitude(amount);
    const unsigned high = magnitude / IMMEDIATE_LIMIT;
    const unsigned low = magnitude % IMMEDIATE_LIMIT;
    if (amount == 0) {
        move(stub, to, from);
        return;
    }
    if (high >= IMMEDIATE_LIMIT) {
        ccs__stub_emit(stub, 0xd2800000 | (magnitude & 0xffff) << 5 | SPARE, "movz %s, #%u",
                       names[SPARE], magnitude & 0xffff);
        ccs__stub_emit(stub, 0xf2a00000 | magnitude >> 16 << 5 | SPARE, "movk %s, #%u, lsl #16",
                       names[SPARE], magnitude >> 16);
        ccs__stub_emit(stub, 0x8b206000 | subtract | SPARE << 16 | from << 5 | to,
                       "%s %s, %s, %s, uxtx", mnemonic, names[to], names[from], names[SPARE]);
        return;
    }
    if (high) {
        ccs__stub_emit(stub, 0x91400000 | subtract | high << 10 | from << 5 | to,
                       "%s %s, %s, #%u, lsl #12", mnemonic, names[to], names[from], high);
        from = to;
    }
    if (low)
        ccs__stub_emit(stub, 0x91000000 | subtract | low << 10 | from << 5 | to, "%s %s, %s, #%u",
                       mnemonic, names[to], names[from], low);
}

static void add_register(struct stub *stub, unsigned to, unsigned amount)
{
    ccs__stub_emit(stub, 0x8b000000 | amount << 16 | to << 5 | to, "add %s, %s, %s", names[to],
                   names[to], names[amount]);
}

static void clear_low_bits(struct stub *stub, unsigned reg, unsigned count)
{
    const uint32_t mask = (64 - count) << 16 | (63 - count) << 10; /* rotation, and ones less 1 */
    ccs__stub_emit(stub, 0x92400000 | mask | reg << 5 | reg, "and %s, %s, #-%u", names[reg],
                   names[reg], 1U << count);
}

static void repeat_until_equal(struct stub *stub, unsigned first, unsigned second, size_t loop)
{
    ccs__stub_emit(stub, 0xeb00001f | second << 16 | first << 5, "cmp %s, %s", names[first],
                   names[second]);
    ccs__stub_emit(stub, 0x54000001 | stub_distance(stub_position(stub), loop, 4, 19) << 5,
                   "b.ne 1b");
}

static void address_data(struct stub *stub, unsigned to, size_t data)
{
    ccs__stub_emit(stub, 0x10000000 | stub_distance(stub_position(stub), data, 4, 19) << 5 | to,
                   "adr %s, 2f", names[to]);
}

static void call(struct stub *stub)
{
    ccs__stub_emit(stub, 0xd63f0000 | CALLEE << 5, "blr %s", names[CALLEE]);
}

static bool is_windows(const struct stub *stub)
{
    return stub->info->platform == CCS_PLATFORM_WINDOWS;
}

static void describe(struct stub *stub, const char *dwarf, const char *windows)
{
    ccs__code_print(stub->code, "%s", is_windows(stub) ? windows : dwarf);
}

static void enter(struct stub *stub)
{
    /* Lazy binding would lose the registers that the vector convention keeps. */
    if (stub->machine.guarded_count && stub_is_elf(stub))
        ccs__stub_print_symbol(stub, "\t.variant_pcs ", stub->options->symbol, "\n");
    if (is_windows(stub))
        ccs__stub_print_symbol(stub, "\t.seh_proc ", stub->options->symbol, "\n");
    describe(stub, "\t.cfi_startproc\n", "");
    ccs__stub_emit(stub, 0xa9bf7bfd, "stp x29, x30, [sp, #-16]!");
    describe(stub, "\t.cfi_def_cfa_offset 16\n", "\t.seh_save_fplr_x 16\n");
    move(stub, FP, SP);
    describe(stub, "\t.cfi_def_cfa 29, 16\n\t.cfi_offset 30, -8\n\t.cfi_offset 29, -16\n",
             "\t.seh_set_fp\n\t.seh_endprologue\n");
}

static void leave(struct stub *stub)
{
    describe(stub, "", "\t.seh_startepilogue\n");
    move(stub, SP, FP);
    describe(stub, "", "\t.seh_set_fp\n");
    ccs__stub_emit(stub, 0xa8c17bfd, "ldp x29, x30, [sp], #16");
    describe(stub, "\t.cfi_def_cfa 31, 0\n\t.cfi_restore 30\n\t.cfi_restore 29\n",
             "\t.seh_save_fplr_x 16\n\t.seh_endepilogue\n");
    ccs__stub_emit(stub, 0xd65f03c0, "ret");
    describe(stub, "\t.cfi_endproc\n", "\t.seh_endproc\n");
}

static struct stub_widths widths(const ccs_target *target, ccs_reg reg)
{
    (void)target;
    if (reg.reg_class == CCS_REG_GENERAL && reg.number <= X8)
        return (struct stub_widths){1, 8};
    if (reg.reg_class == CCS_REG_FLOAT && reg.number <= LAST_VECTOR_ARGUMENT)
        return (struct stub_widths){1, 16};
    return (struct stub_widths){0, 0};
}

static const struct stub_operations operations = {
    .enter = enter,
    .leave = leave,
    .try_access = try_access,
    .add = add,
    .add_register = add_register,
    .clear_low_bits = clear_low_bits,
    .repeat_until_equal = repeat_until_equal,
    .address_data = address_data,
    .call = call,
};

ccs_status ccs__aarch64_stub_machine(const ccs_target *target, ccs_convention convention,
                                     struct stub_machine *machine)
{
    /* The registers that this convention preserves have no size until run time. */
    if (convention == CCS_CONV_AARCH64_SVE)
        return CCS_ERR_UNSUPPORTED;
    *machine = (struct stub_machine){
        .operations = &operations,
        .widths = widths,
        .modes = "",
        .unit_size = 4,
        /* With the MMU off, as bare metal may have it, a misaligned access faults. */
        .access_align = ccs_target_describe(target)->platform == CCS_PLATFORM_BARE ? 16 : 1,
        .stack_align = 16,
        .saved_size = 16,
        .first_guarded = {CCS_REG_FLOAT, 8},
        .guarded_count = convention == CCS_CONV_AARCH64_VECTOR ? 16 : 0,
        .stack = SP,
        .frame = FP,
        .first_parameter = 0,
        .callee = CALLEE,
        .table = TABLE,
        .pointer = POINTER,
        .data = DATA,
        .spare = SPARE,
    };
    return CCS_OK;
}
