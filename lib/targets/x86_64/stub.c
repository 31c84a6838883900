/* What the stub generator needs of x86-64. Only rax, r10 and r11 are free under both conventions,
 * so a call stub keeps its callee in memory, and sets al when it is done with rax. */
#include "targets/x86_64/config.h"
#include "targets/x86_64/stub_frame.h"

enum { TABLE = X86_RAX, LINK = X86_RAX, POINTER = X86_R10, DATA = X86_R11 };
enum { LAST_VECTOR_ARGUMENT = 7, HOME_SIZE = 32 };

static void add_register(struct stub *stub, unsigned to, unsigned amount)
{
    ccs__x86_with_registers(stub, X86_ADD, to, amount);
}

static void clear_low_bits(struct stub *stub, unsigned reg, unsigned count)
{
    ccs__x86_and(stub, reg, -(INT32_C(1) << count));
}

static void move_if_equal(struct stub *stub, unsigned to, unsigned from)
{
    ccs__x86_with_registers(stub, X86_CMP, POINTER, DATA);
    ccs__x86_with_registers(stub, X86_CMOVE, to, from);
}

/* No loop is too long for a one-byte displacement. */
static void repeat_until_equal(struct stub *stub, unsigned first, unsigned second, size_t loop)
{
    ccs__x86_with_registers(stub, X86_CMP, first, second);
    X86_EMIT(stub, 0x75 | stub_distance(stub_position(stub) + 2, loop, 1, 8) << 8, 2, "jne 1b");
}

static void address_data(struct stub *stub, unsigned to, size_t data)
{
    ccs__x86_put_relative_lea(stub, to, data);
    STUB_LINE(stub, "leaq 2f(%%rip), %s", ccs__x86_name(to, 8));
}

static void address_symbol(struct stub *stub, unsigned to, const char *symbol)
{
    ccs__stub_print_symbol(stub, "\tleaq ", symbol, "(%rip), ");
    ccs__code_print(&stub->code, "%s\n", ccs__x86_name(to, 8));
    (void)stub_extend(stub, X86_RELATIVE_LEA_SIZE);
}

static void call_stored(struct stub *stub, unsigned base, uint32_t offset)
{
    const ccs_summary *summary = &stub->call->summary;
    /* A handler may be SSE code, which is slow while the upper halves are in use. */
    if (stub->request.kind == STUB_ENTRY && stub->request.has_wide_argument)
        X86_VZEROUPPER(stub);
    if (stub->request.kind == STUB_CALL && summary->vector_count_register.reg_class != CCS_REG_NONE)
        X86_EMIT(stub, 0xb8 | (uint64_t)summary->vector_count << 8, 5, "movl $%u, %%eax",
                 (unsigned)summary->vector_count);
    ccs__x86_call(stub, base, (int32_t)offset);
}

/* An entry stub knows its signature, so it does not miss the count in al. */
static void trampoline(struct stub *stub, uint32_t distance)
{
    const size_t start = stub_position(stub);
    ccs__x86_landing_pad(stub);
    ccs__x86_put_relative_lea(stub, LINK, start + distance);
    STUB_LINE(stub, "leaq %ld(%%rip), %s", (long)distance - (long)(stub_position(stub) - start),
              ccs__x86_name(LINK, 8));
    ccs__x86_jump(stub, LINK, 0);
}

static void preamble(struct stub *stub)
{
    enum { IBT = 1, SHSTK = 2 };
    const uint32_t feature_1_and = 0xc0000002;
    ccs__stub_print_property(stub, feature_1_and,
                             (stub_must(stub, CCS_CODE_LANDING_PADS) ? IBT : 0U) |
                                 (stub_must(stub, CCS_CODE_SHADOW_STACK) ? SHSTK : 0U));
}

static struct stub_widths widths(const ccs_target *target, ccs_reg reg)
{
    enum {
        CARRIERS = 1 << X86_RAX | 1 << X86_RCX | 1 << X86_RDX | 1 << X86_RSI | 1 << X86_RDI |
                   1 << X86_R8 | 1 << X86_R9
    };
    const bool is_carrier = reg.reg_class == CCS_REG_GENERAL
                                ? reg.number <= X86_R9 && CARRIERS >> reg.number & 1
                                : reg.number <= LAST_VECTOR_ARGUMENT;
    static const struct stub_widths by_class[] = {[CCS_REG_GENERAL] = {1, 8},
                                                  [CCS_REG_FLOAT] = {4, 16},
                                                  [CCS_REG_VECTOR] = {32, 32},
                                                  [CCS_REG_WIDE_VECTOR] = {64, 64},
                                                  [CCS_REG_X87] = {10, 10}};
    if (!is_carrier || reg.reg_class >= COUNT_OF(by_class) ||
        by_class[reg.reg_class].most > greater(target->info.vector_size, 16) ||
        (reg.reg_class == CCS_REG_X87 && reg.number > 1))
        return (struct stub_widths){0, 0};
    return by_class[reg.reg_class];
}

static const struct stub_operations operations = {
    .enter = ccs__x86_enter,
    .leave = ccs__x86_leave,
    .widths = widths,
    .try_access = ccs__x86_access,
    .add = ccs__x86_add,
    .add_register = add_register,
    .clear_low_bits = clear_low_bits,
    .move_if_equal = move_if_equal,
    .repeat_until_equal = repeat_until_equal,
    .address_data = address_data,
    .address_symbol = address_symbol,
    .call_stored = call_stored,
    .trampoline = trampoline,
    .preamble = preamble,
    .write_table = ccs__x86_write_table,
};

ccs_status ccs__x86_64_stub_machine(struct stub *stub)
{
    /* A call stub and a handler have the target's own convention. */
    const bool own_is_ms = x86_64_config(stub->target)->is_ms_abi;
    const bool call_is_ms = stub->request.convention == CCS_CONV_DEFAULT
                                ? own_is_ms
                                : stub->request.convention == CCS_CONV_X86_64_MS;
    const bool is_from_ms_to_sysv =
        own_is_ms != call_is_ms && call_is_ms == (stub->request.kind == STUB_ENTRY);
    stub->machine = (struct stub_machine){
        .operations = &operations,
        .modes = "",
        .access_align = 1,
        .stack_align = 16,
        .copy_align = 16,
        .home_size = own_is_ms ? HOME_SIZE : 0,
        .frame_offset = X86_LINKAGE_SIZE,
        .saved_size = X86_LINKAGE_SIZE + (is_from_ms_to_sysv ? X86_GUARDED_SIZE : 0),
        .dwarf_stack = X86_DWARF_RSP,
        .dwarf_return = X86_DWARF_RETURN,
        .pushes_return = true,
        .stack = X86_RSP,
        .frame = X86_RBP,
        .parameters = {own_is_ms ? X86_RCX : X86_RDI, own_is_ms ? X86_RDX : X86_RSI,
                       own_is_ms ? X86_R8 : X86_RDX},
        .callee = LINK,
        .table = TABLE,
        .link = LINK,
        .pointer = POINTER,
        .data = DATA,
        .spare = DATA, /* never needed: every offset is in reach */
    };
    return CCS_OK;
}
