#include "targets/x86_64/stub_frame.h"

enum { FIRST_GUARDED_XMM = 6, GUARDED_XMM_COUNT = 10, XMM_AREA_SIZE = 16 * GUARDED_XMM_COUNT };

/* In the order of pushing. */
static const struct {
    uint8_t reg, dwarf;
} pushed_registers[] = {{X86_RBP, 6}, {X86_RSI, 4}, {X86_RDI, 5}};

enum { UWOP_PUSH_NONVOL = 0, UWOP_ALLOC_LARGE = 1, UWOP_SET_FPREG = 3, UWOP_SAVE_XMM128 = 8 };

/* The slots of a Windows UNWIND_INFO, last first. */
struct unwind_codes {
    unsigned count;
    uint16_t slots[COUNT_OF(pushed_registers) + 3 + 2 * GUARDED_XMM_COUNT];
};

static bool guards_registers(const struct stub *stub)
{
    return stub->machine.saved_size > X86_LINKAGE_SIZE;
}

/* Code that may not use SSE changes none. */
static unsigned guarded_xmm_count(const struct stub *stub)
{
    return guards_registers(stub) && stub->info->vector_size ? GUARDED_XMM_COUNT : 0;
}

static void add_slot(struct unwind_codes *codes, unsigned slot)
{
    if (codes)
        codes->slots[codes->count++] = (uint16_t)slot;
}

/* For the instruction just emitted. An operand's slot is added before it. */
static void add_code(const struct stub *stub, struct unwind_codes *codes, unsigned operation,
                     unsigned info)
{
    add_slot(codes, (unsigned)stub_position(stub) | operation << 8 | info << 12);
}

#define SEH_LINE(stub, ...) (stub_is_windows(stub) ? STUB_LINE(stub, __VA_ARGS__) : (void)0)

static void move_guarded_xmm(struct stub *stub, unsigned index, bool is_store)
{
    const ccs_reg reg = {CCS_REG_FLOAT, (uint8_t)(FIRST_GUARDED_XMM + index)};
    const struct stub_access access = {reg, X86_RBP,  16 * index - X86_GUARDED_SIZE,
                                       16,  is_store, CCS_EXTEND_NONE};
    (void)ccs__x86_access(stub, &access);
}

void ccs__x86_landing_pad(struct stub *stub)
{
    X86_EMIT(stub, 0xfa1e0ff3, 4, "endbr64");
}

/* Windows wants pushes first, and counts save areas up from the stack pointer that sets rbp. DWARF
 * is not told of xmm registers, which its unwinders do not restore. `codes` may be NULL. */
static void write_prologue(struct stub *stub, struct unwind_codes *codes)
{
    const bool guards = guards_registers(stub);
    if (stub->request.has_landing_pad)
        ccs__x86_landing_pad(stub);
    for (unsigned i = 0; i < (guards ? COUNT_OF(pushed_registers) : 1); i++) {
        const unsigned reg = pushed_registers[i].reg, depth = X86_LINKAGE_SIZE + 8 * i;
        X86_EMIT(stub, 0x50 | reg, 1, "pushq %s", ccs__x86_name(reg, 8));
        stub_describe(stub, STUB_CFA, X86_DWARF_RSP, depth);
        stub_describe(stub, STUB_SAVED, pushed_registers[i].dwarf, depth);
        SEH_LINE(stub, ".seh_pushreg %s", ccs__x86_name(reg, 8));
        add_code(stub, codes, UWOP_PUSH_NONVOL, reg);
    }
    if (guards) {
        ccs__x86_add(stub, X86_RSP, X86_RSP, -XMM_AREA_SIZE);
        stub_describe(stub, STUB_CFA, X86_DWARF_RSP, stub->machine.saved_size);
        SEH_LINE(stub, ".seh_stackalloc %d", XMM_AREA_SIZE);
        add_slot(codes, XMM_AREA_SIZE / 8);
        add_code(stub, codes, UWOP_ALLOC_LARGE, 0);
    }
    ccs__x86_add(stub, X86_RBP, X86_RSP, guards ? X86_GUARDED_SIZE : 0);
    stub_describe(stub, STUB_CFA, pushed_registers[0].dwarf, X86_LINKAGE_SIZE);
    SEH_LINE(stub, ".seh_setframe %%rbp, %d", guards ? X86_GUARDED_SIZE : 0);
    add_code(stub, codes, UWOP_SET_FPREG, 0);
    for (unsigned i = 0; i < guarded_xmm_count(stub); i++) {
        move_guarded_xmm(stub, i, true);
        SEH_LINE(stub, ".seh_savexmm %%xmm%u, %u", FIRST_GUARDED_XMM + i, 16 * i);
        add_slot(codes, i);
        add_code(stub, codes, UWOP_SAVE_XMM128, FIRST_GUARDED_XMM + i);
    }
    SEH_LINE(stub, ".seh_endprologue");
}

void ccs__x86_enter(struct stub *stub)
{
    ccs__stub_begin_record(stub);
    write_prologue(stub, NULL);
}

/* Up to `leave` the frame is whole, so Windows sees an epilogue of `ret` alone. */
void ccs__x86_leave(struct stub *stub)
{
    const struct stub_request *request = &stub->request;
    if (request->kind == STUB_CALL && (request->has_wide_argument || request->has_wide_result))
        X86_VZEROUPPER(stub);
    if (guards_registers(stub)) {
        for (unsigned i = 0; i < guarded_xmm_count(stub); i++)
            move_guarded_xmm(stub, i, false);
        for (unsigned i = 1; i < COUNT_OF(pushed_registers); i++) {
            const ccs_reg reg = {CCS_REG_GENERAL, pushed_registers[i].reg};
            (void)ccs__x86_access(stub, &(struct stub_access){reg, X86_RBP, 0 - 8 * i, .size = 8});
            stub_describe(stub, STUB_RESTORED, pushed_registers[i].dwarf, 0);
        }
    }
    X86_EMIT(stub, 0xc9, 1, "leave");
    stub_describe(stub, STUB_CFA, X86_DWARF_RSP, 8);
    stub_describe(stub, STUB_RESTORED, pushed_registers[0].dwarf, 0);
    X86_EMIT(stub, 0xc3, 1, "retq");
    ccs__stub_end_record(stub);
}

ccs_status ccs__x86_write_table(struct stub *stub, ccs_unwind_format format, size_t size,
                                ccs_code *table)
{
    enum { XDATA_VERSION = 1 };
    (void)size;
    if (format != CCS_UNWIND_XDATA || !stub_is_windows(stub))
        return CCS_ERR_UNSUPPORTED;
    struct unwind_codes codes = {0};
    write_prologue(stub, &codes);
    ccs__code_put(table, XDATA_VERSION, 1, false);
    ccs__code_put(table, stub_position(stub), 1, false);
    ccs__code_put(table, codes.count, 1, false);
    ccs__code_put(table, X86_RBP | (guards_registers(stub) ? X86_GUARDED_SIZE / 16U : 0) << 4, 1,
                  false);
    for (unsigned i = codes.count; i-- > 0;)
        ccs__code_put(table, codes.slots[i], 2, false);
    if (codes.count % 2)
        ccs__code_put(table, 0, 2, false);
    return CCS_OK;
}
