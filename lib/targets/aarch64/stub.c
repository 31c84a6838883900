/* The AArch64 instructions and frame of a stub. x18 belongs to the platform and is never used. */
#include "code/stub/machine.h"

enum { X8 = 8, TABLE = 9, POINTER = 10, DATA = 11, SPARE = 12, CALLEE = 16, LINK = 17 };
enum { FP = 29, LR = 30, SP = 31, RECORD_SIZE = 16 };
enum { LAST_VECTOR_ARGUMENT = 7, IMMEDIATE_LIMIT = 1 << 12, UNSCALED_LIMIT = 256 };

/* The vector convention preserves q8 to q23, and a handler does not. */
enum { FIRST_GUARDED = 8, GUARDED_SIZE = 16 * 16 };

/* Cores without these features ignore them, and every assembler takes them as `hint`. */
enum {
    HINT_PACIASP = 25,
    HINT_PACIBSP = 27,
    HINT_AUTIASP = 29,
    HINT_AUTIBSP = 31,
    HINT_BTI_C = 34
};

static const char *const names[] = {
    "x0",           "x1",         "x2",        "x3",  "x4",  "x5",  "x6",
    "x7",           "x8",         "x9",        "x10", "x11", "x12", [CALLEE] = "x16",
    [LINK] = "x17", [FP] = "x29", [SP] = "sp",
};

static bool extends_sign(const struct stub_access *access)
{
    return access->extend == CCS_EXTEND_SIGN && access->size < 8;
}

static CCS_NOINLINE void print_access(struct stub *stub, const struct stub_access *access,
                                      bool is_scaled)
{
    static const char *const suffixes[2][4] = {{"b", "h", "", ""}, {"sb", "sh", "sw"}};
    const unsigned scale = lowest_bit(access->size);
    const bool is_float = access->reg.reg_class == CCS_REG_FLOAT;
    const char *views = is_float ? "bhsdq" : extends_sign(access) ? "xxx" : "wwwx";
    ccs__stub_line(stub, "%s%s%s %c%u, [%s, #%u]", access->is_store ? "st" : "ld",
                   is_scaled ? "r" : "ur", is_float ? "" : suffixes[extends_sign(access)][scale],
                   views[scale], (unsigned)access->reg.number, names[access->base],
                   (unsigned)access->offset);
}

static bool try_access(struct stub *stub, const struct stub_access *access)
{
    const unsigned scale = lowest_bit(access->size);
    const uint32_t index = access->offset >> scale;
    const bool is_scaled = index << scale == access->offset && index < IMMEDIATE_LIMIT;
    if (!is_scaled && access->offset >= UNSCALED_LIMIT)
        return false;

    uint32_t encoding = 0x38000000 | scale << 30 | access->base << 5 | access->reg.number;
    encoding |= is_scaled ? 1U << 24 | index << 10 : access->offset << 12;
    encoding |= extends_sign(access) ? 2U << 22 : access->is_store ? 0 : 1U << 22;
    if (access->reg.reg_class == CCS_REG_FLOAT)
        encoding |= 1U << 26 | scale / 4 << 23;
    stub_put32(stub, encoding);
    if (stub->code.text)
        print_access(stub, access, is_scaled);
    return true;
}

static void move(struct stub *stub, unsigned to, unsigned from)
{
    const uint32_t encoding =
        to == SP || from == SP ? 0x91000000 | from << 5 : 0xaa0003e0 | from << 16;
    STUB_EMIT32(stub, encoding | to, "mov %s, %s", names[to], names[from]);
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
        STUB_EMIT32(stub, 0xd2800000 | (magnitude & 0xffff) << 5 | SPARE, "movz %s, #%u",
                    names[SPARE], magnitude & 0xffff);
        STUB_EMIT32(stub, 0xf2a00000 | magnitude >> 16 << 5 | SPARE, "movk %s, #%u, lsl #16",
                    names[SPARE], magnitude >> 16);
        STUB_EMIT32(stub, 0x8b206000 | subtract | SPARE << 16 | from << 5 | to,
                    "%s %s, %s, %s, uxtx", mnemonic, names[to], names[from], names[SPARE]);
        return;
    }
    if (high) {
        STUB_EMIT32(stub, 0x91400000 | subtract | high << 10 | from << 5 | to,
                    "%s %s, %s, #%u, lsl #12", mnemonic, names[to], names[from], high);
        from = to;
    }
    if (low)
        STUB_EMIT32(stub, 0x91000000 | subtract | low << 10 | from << 5 | to, "%s %s, %s, #%u",
                    mnemonic, names[to], names[from], low);
}

static void add_register(struct stub *stub, unsigned to, unsigned amount)
{
    STUB_EMIT32(stub, 0x8b000000 | amount << 16 | to << 5 | to, "add %s, %s, %s", names[to],
                names[to], names[amount]);
}

static void clear_low_bits(struct stub *stub, unsigned reg, unsigned count)
{
    const uint32_t mask = (64 - count) << 16 | (63 - count) << 10; /* rotation, and ones less 1 */
    STUB_EMIT32(stub, 0x92400000 | mask | reg << 5 | reg, "and %s, %s, #-%u", names[reg],
                names[reg], 1U << count);
}

static void compare(struct stub *stub, unsigned first, unsigned second)
{
    STUB_EMIT32(stub, 0xeb00001f | second << 16 | first << 5, "cmp %s, %s", names[first],
                names[second]);
}

static void move_if_equal(struct stub *stub, unsigned to, unsigned from)
{
    compare(stub, POINTER, DATA);
    STUB_EMIT32(stub, 0x9a800000 | to << 16 | from << 5 | to, "csel %s, %s, %s, eq", names[to],
                names[from], names[to]);
}

static void repeat_until_equal(struct stub *stub, unsigned first, unsigned second, size_t loop)
{
    compare(stub, first, second);
    STUB_EMIT32(stub, 0x54000001 | stub_distance(stub_position(stub), loop, 4, 19) << 5, "b.ne 1b");
}

static void address_data(struct stub *stub, unsigned to, size_t data)
{
    STUB_EMIT32(stub, 0x10000000 | stub_distance(stub_position(stub), data, 4, 19) << 5 | to,
                "adr %s, 2f", names[to]);
}

static void address_symbol(struct stub *stub, unsigned to, const char *symbol)
{
    const bool is_apple = stub_is_apple(stub);
    ccs__code_print(&stub->code, "\tadrp %s, ", names[to]);
    ccs__stub_print_symbol(stub, "", symbol, is_apple ? "@PAGE\n" : "\n");
    ccs__code_print(&stub->code, "\tadd %s, %s, ", names[to], names[to]);
    ccs__stub_print_symbol(stub, is_apple ? "" : ":lo12:", symbol, is_apple ? "@PAGEOFF\n" : "\n");
    (void)stub_extend(stub, 8);
}

/* On arm64e a pointer to a C function is signed with key A and no discriminator. */
static void branch_to_callee(struct stub *stub, bool is_call)
{
    const bool is_signed = stub_must(stub, CCS_CODE_SIGNED_POINTERS);
    const uint32_t encoding = 0xd61f0000 | (is_call ? 1U << 21 : 0) | (is_signed ? 0x81f : 0);
    STUB_EMIT32(stub, encoding | CALLEE << 5, "%s%s %s", is_call ? "blr" : "br",
                is_signed ? "aaz" : "", names[CALLEE]);
}

static void call(struct stub *stub)
{
    branch_to_callee(stub, true);
}

static void hint(struct stub *stub, unsigned number)
{
    STUB_EMIT32(stub, 0xd503201f | number << 5, "hint #%u", number);
}

/* `bti c` accepts a jump through x16. */
static void trampoline(struct stub *stub, uint32_t distance)
{
    const int32_t offset = (int32_t)distance - 4;
    hint(stub, HINT_BTI_C);
    STUB_EMIT32(stub, 0x10000000 | stub_distance(4, distance, 4, 19) << 5 | LINK, "adr %s, .%+ld",
                names[LINK], (long)offset);
    (void)try_access(stub, &(struct stub_access){{CCS_REG_GENERAL, CALLEE}, LINK, .size = 8});
    branch_to_callee(stub, false);
}

static void describe_to_windows(struct stub *stub, const char *directive)
{
    if (stub->code.text && stub_is_windows(stub))
        ccs__stub_line(stub, "%s", directive);
}

static bool guards_vectors(const struct stub *stub)
{
    return stub->request.kind == STUB_ENTRY && stub->request.convention == CCS_CONV_AARCH64_VECTOR;
}

/* They lie just below the frame record. */
static void move_guarded(struct stub *stub, bool is_store)
{
    unsigned reg = FIRST_GUARDED;
    for (int offset = -GUARDED_SIZE; offset < 0; offset += 32, reg += 2)
        STUB_EMIT32(stub,
                    (is_store ? 0xad000000 : 0xad400000) | ((uint32_t)(offset / 16) & 0x7f) << 15 |
                        (reg + 1) << 10 | FP << 5 | reg,
                    "%s q%u, q%u, [x29, #%d]", is_store ? "stp" : "ldp", reg, reg + 1, offset);
}

static void sign_or_authenticate(struct stub *stub, unsigned with_key_a, unsigned with_key_b)
{
    if (!stub_must(stub, CCS_CODE_SIGNED_RETURNS))
        return;
    hint(stub, stub_must(stub, CCS_CODE_B_KEY) ? with_key_b : with_key_a);
    stub_describe(stub, STUB_SIGNED, LR, 0);
    describe_to_windows(stub, ".seh_pac_sign_lr");
}

static void enter(struct stub *stub)
{
    /* Lazy binding would lose the registers that the vector convention keeps. */
    if (guards_vectors(stub) && stub_is_elf(stub))
        ccs__stub_print_symbol(stub, "\t.variant_pcs ", stub->options->symbol, "\n");
    ccs__stub_begin_record(stub);
    if (stub_must(stub, CCS_CODE_SIGNED_RETURNS) && stub_must(stub, CCS_CODE_B_KEY) &&
        !stub_is_windows(stub))
        STUB_LINE(stub, ".cfi_b_key_frame");
    if (stub->request.has_landing_pad) {
        hint(stub, HINT_BTI_C);
        describe_to_windows(stub, ".seh_nop");
    }
    sign_or_authenticate(stub, HINT_PACIASP, HINT_PACIBSP);
    STUB_EMIT32(stub, 0xa9bf7bfd, "stp x29, x30, [sp, #-16]!");
    stub_describe(stub, STUB_CFA, SP, RECORD_SIZE);
    describe_to_windows(stub, ".seh_save_fplr_x 16");
    move(stub, FP, SP);
    stub_describe(stub, STUB_CFA, FP, RECORD_SIZE);
    stub_describe(stub, STUB_SAVED, LR, 8);
    stub_describe(stub, STUB_SAVED, FP, 16);
    describe_to_windows(stub, ".seh_set_fp\n\t.seh_endprologue");
    if (guards_vectors(stub)) {
        add(stub, SP, SP, -GUARDED_SIZE);
        move_guarded(stub, true);
    }
}

static void leave(struct stub *stub)
{
    if (guards_vectors(stub))
        move_guarded(stub, false);
    describe_to_windows(stub, ".seh_startepilogue");
    move(stub, SP, FP);
    describe_to_windows(stub, ".seh_set_fp");
    STUB_EMIT32(stub, 0xa8c17bfd, "ldp x29, x30, [sp], #16");
    stub_describe(stub, STUB_CFA, SP, 0);
    stub_describe(stub, STUB_RESTORED, LR, 0);
    stub_describe(stub, STUB_RESTORED, FP, 0);
    describe_to_windows(stub, ".seh_save_fplr_x 16");
    sign_or_authenticate(stub, HINT_AUTIASP, HINT_AUTIBSP);
    describe_to_windows(stub, ".seh_endepilogue");
    STUB_EMIT32(stub, 0xd65f03c0, "ret");
    ccs__stub_end_record(stub);
}

/* A header, the codes of the prologue from its end backward, and those of the one epilogue. */
static ccs_status write_table(struct stub *stub, ccs_unwind_format format, size_t size,
                              ccs_code *table)
{
    enum { SAVE_FPLR_X_16 = 0x81, SET_FP = 0xe1, NOP = 0xe3, END = 0xe4, PAC_SIGN_LR = 0xfc };
    enum { SIZE_LIMIT = 1 << 20, EPILOGUE_ENDS_FUNCTION = 1 << 21, CODE_WORDS = 3 };
    if (format != CCS_UNWIND_XDATA || !stub_is_windows(stub))
        return CCS_ERR_UNSUPPORTED;
    if (size >= SIZE_LIMIT)
        return CCS_ERR_TOO_LARGE;

    uint8_t codes[4 * CODE_WORDS];
    uint32_t count = 0, epilogue = 0;
    for (int is_epilogue = 0; is_epilogue <= 1; is_epilogue++) {
        epilogue = count;
        codes[count++] = SET_FP;
        codes[count++] = SAVE_FPLR_X_16;
        if (stub_must(stub, CCS_CODE_SIGNED_RETURNS))
            codes[count++] = PAC_SIGN_LR;
        if (stub->request.has_landing_pad && !is_epilogue)
            codes[count++] = NOP;
        codes[count++] = END;
    }
    ccs__code_put(table, size / 4 | EPILOGUE_ENDS_FUNCTION | epilogue << 22 | CODE_WORDS << 27, 4,
                  false);
    for (uint32_t i = 0; i < sizeof codes; i++)
        ccs__code_put(table, i < count ? codes[i] : NOP, 1, false);
    return CCS_OK;
}

static void preamble(struct stub *stub)
{
    enum { BTI = 1, PAC = 2, GCS = 4 };
    const uint32_t feature_1_and = 0xc0000000;
    ccs__stub_print_property(stub, feature_1_and,
                             (stub_must(stub, CCS_CODE_LANDING_PADS) ? BTI : 0U) |
                                 (stub_must(stub, CCS_CODE_SIGNED_RETURNS) ? PAC : 0U) |
                                 (stub_must(stub, CCS_CODE_SHADOW_STACK) ? GCS : 0U));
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
    .widths = widths,
    .try_access = try_access,
    .add = add,
    .add_register = add_register,
    .clear_low_bits = clear_low_bits,
    .move_if_equal = move_if_equal,
    .repeat_until_equal = repeat_until_equal,
    .address_data = address_data,
    .address_symbol = address_symbol,
    .call = call,
    .trampoline = trampoline,
    .preamble = preamble,
    .write_table = write_table,
};

ccs_status ccs__aarch64_stub_machine(struct stub *stub)
{
    if (stub->request.kind == STUB_ENTRY && stub->request.convention == CCS_CONV_AARCH64_SVE)
        return stub_refuse(stub, "preserving SVE registers, whose size is known only at run time");
    /* With the MMU off, as bare metal may have it, a misaligned access faults. */
    const bool is_strict =
        stub_must(stub, CCS_CODE_STRICT_ALIGN) || stub->info->platform == CCS_PLATFORM_BARE;
    stub->machine = (struct stub_machine){
        .operations = &operations,
        .modes = "",
        .unmet_flags = guards_vectors(stub) ? CCS_CODE_GENERAL_REGISTERS_ONLY : 0,
        .has_pure_code_flag = true,
        .access_align = is_strict ? 16 : 1,
        .stack_align = 16,
        .frame_offset = RECORD_SIZE,
        .saved_size = guards_vectors(stub) ? RECORD_SIZE + GUARDED_SIZE : RECORD_SIZE,
        .dwarf_stack = SP,
        .dwarf_return = LR,
        .stack = SP,
        .frame = FP,
        .parameters = {0, 1, 2},
        .callee = CALLEE,
        .table = TABLE,
        .link = LINK,
        .pointer = POINTER,
        .data = DATA,
        .spare = SPARE,
    };
    return CCS_OK;
}
