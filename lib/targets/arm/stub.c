/* The choice of instruction set for an ARM stub, and all that the states share. */
#include "targets/arm/stub.h"

enum { SAVED_SIZE = 20, VFP_REACH = 1020 };

const char *ccs__arm_stub_mnemonic(const struct stub_access *access)
{
    static const char *const stores[] = {"strb", "strh", "str"};
    static const char *const loads[2][3] = {{"ldrb", "ldrh", "ldr"}, {"ldrsb", "ldrsh", "ldr"}};
    const unsigned scale = lowest_bit(access->size);
    return access->is_store ? stores[scale] : loads[access->extend == CCS_EXTEND_SIGN][scale];
}

static void access_vfp(struct stub *stub, const struct stub_access *access, unsigned number,
                       unsigned offset)
{
    const bool is_single = access->reg.reg_class == CCS_REG_FLOAT;
    const uint32_t reg = is_single ? number % 2 << 22 | number / 2 << 12 : 0x100 | number << 12;
    const uint32_t operation = access->is_store ? 0xed800a00 : 0xed900a00;
    ARM_STUB_EMIT(stub, operation | access->base << 16 | reg | offset / 4, "%s %c%u, [%s, #%u]",
                  access->is_store ? "vstr" : "vldr", is_single ? 's' : 'd', number,
                  name_of(access->base), offset);
}

bool ccs__arm_stub_try_vfp(struct stub *stub, const struct stub_access *access)
{
    const unsigned count = access->reg.reg_class == CCS_REG_VECTOR ? 2 : 1;
    if (access->offset + 8 * (count - 1) > VFP_REACH)
        return false;
    for (unsigned i = 0; i < count; i++)
        access_vfp(stub, access, count * access->reg.number + i, access->offset + 8 * i);
    return true;
}

/* Exceptions unwind by the EHABI's tables and debuggers by DWARF's, so there are both. The tables
 * name a personality routine, which comes with any unwinder: being weak, it asks for none. GNU as
 * drops a weak symbol that only the tables use, and then misses it; hence the empty relocation. */
void ccs__arm_stub_enter(struct stub *stub, uint32_t push)
{
    STUB_LINE(stub, ".weak __aeabi_unwind_cpp_pr0\n\t.reloc ., R_ARM_NONE, __aeabi_unwind_cpp_pr0\n"
                    "\t.fnstart\n\t.cfi_sections .debug_frame");
    ccs__stub_begin_record(stub);
    STUB_LINE(stub, ".save {r4, r5, r6, r7, lr}");
    ARM_STUB_EMIT(stub, push, "push {r4, r5, r6, r7, lr}");
    stub_describe(stub, STUB_CFA, ARM_SP, SAVED_SIZE);
    stub_describe(stub, STUB_SAVED, ARM_LR, 4);
    for (unsigned reg = STUB_POINTER; reg <= STUB_FRAME; reg++)
        stub_describe(stub, STUB_SAVED, reg, SAVED_SIZE - 4 * (reg - STUB_POINTER));
    STUB_LINE(stub, ".setfp r7, sp");
    stub->machine.operations->add(stub, STUB_FRAME, ARM_SP, 0);
    stub_describe(stub, STUB_CFA, STUB_FRAME, SAVED_SIZE);
}

void ccs__arm_stub_close_record(struct stub *stub)
{
    ccs__stub_end_record(stub);
    STUB_LINE(stub, ".fnend");
}

/* The EHABI's compact model 0, with three instructions. */
ccs_status ccs__arm_stub_write_table(struct stub *stub, ccs_unwind_format format, size_t size,
                                     ccs_code *table)
{
    enum { INLINE_MODEL_0 = 0x80, SET_VSP = 0x90, POP_R4_TO_R7_AND_LR = 0xab, FINISH = 0xb0 };
    (void)size;
    if (format != CCS_UNWIND_EXIDX)
        return CCS_ERR_UNSUPPORTED;
    const uint32_t word = (uint32_t)INLINE_MODEL_0 << 24 | (SET_VSP | STUB_FRAME) << 16 |
                          POP_R4_TO_R7_AND_LR << 8 | FINISH;
    ccs__code_put(table, word, 4, stub->info->big_endian);
    return CCS_OK;
}

/* As compilers' execute-only code has it, the address is absolute. */
void ccs__arm_stub_address_symbol(struct stub *stub, unsigned to, const char *symbol)
{
    static const char *const bytes[] = {
        "#:upper8_15:", "#:upper0_7:", "#:lower8_15:", "#:lower0_7:"};
    const char *reg = name_of(to);
    if (arm_config(stub->target)->arch >= CCS_ARM_V6T2) {
        ccs__code_print(&stub->code, "\tmovw %s, ", reg);
        ccs__stub_print_symbol(stub, "#:lower16:", symbol, "\n");
        ccs__code_print(&stub->code, "\tmovt %s, ", reg);
        ccs__stub_print_symbol(stub, "#:upper16:", symbol, "\n");
        (void)stub_extend(stub, 8);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(bytes); i++) {
        if (i > 0)
            STUB_LINE(stub, "lsls %s, %s, #8", reg, reg);
        ccs__code_print(&stub->code, "\t%s %s, ", i > 0 ? "adds" : "movs", reg);
        ccs__stub_print_symbol(stub, bytes[i], symbol, "\n");
    }
    (void)stub_extend(stub, 14);
}

static const char *architecture_name(const struct arm_config *config)
{
    const bool is_v8 = config->arch >= CCS_ARM_V8;
    if (config->profile == CCS_ARM_PROFILE_M && config->isa == CCS_ARM_ISA_THUMB1)
        return is_v8 ? "v8-m.base" : "v6-m";
    if (config->profile == CCS_ARM_PROFILE_M)
        return is_v8 ? "v8-m.main" : "v7-m";
    if (config->profile == CCS_ARM_PROFILE_R)
        return is_v8 ? "v8-r" : "v7-r";
    switch (config->arch) {
    case CCS_ARM_V4T:
        return "v4t";
    case CCS_ARM_V5TE:
        return "v5te";
    case CCS_ARM_V6:
        return "v6";
    case CCS_ARM_V6T2:
        return "v6t2";
    default:
        return is_v8 ? "v8-a" : "v7-a";
    }
}

/* Assemblers differ on the default core of an ARM triple, so the file names its own. */
void ccs__arm_stub_preamble(struct stub *stub)
{
    const struct arm_config *config = arm_config(stub->target);
    if (config->profile == CCS_ARM_PROFILE_M)
        STUB_LINE(stub, ".thumb");
    STUB_LINE(stub, ".arch arm%s", architecture_name(config));
    if (stub->info->float_size)
        STUB_LINE(stub, ".fpu %s", stub->info->float_size == 4 ? "vfpv3xd" : "vfpv2");
}

struct stub_widths ccs__arm_stub_widths(const ccs_target *target, ccs_reg reg)
{
    enum { VFP_ARGUMENT_BYTES = 64 };
    static const unsigned sizes[] = {
        [CCS_REG_FLOAT] = 4, [CCS_REG_DOUBLE] = 8, [CCS_REG_VECTOR] = 16};
    if (reg.reg_class == CCS_REG_GENERAL && reg.number < 4)
        return (struct stub_widths){1, 4};
    const unsigned size = reg.reg_class < COUNT_OF(sizes) ? sizes[reg.reg_class] : 0;
    if (arm_config(target)->has_vfp && size * reg.number < VFP_ARGUMENT_BYTES)
        return (struct stub_widths){size, size};
    return (struct stub_widths){0, 0};
}

/* Both conventions preserve the same registers. */
ccs_status ccs__arm_stub_machine(struct stub *stub)
{
    const struct arm_config *config = arm_config(stub->target);
    /* Thumb-1 cannot reach the VFP, nor before v5 return to ARM code, so where it has the choice
     * a stub is ARM code. So is a trampoline, which is shorter that way. */
    const bool is_thumb =
        config->profile == CCS_ARM_PROFILE_M ||
        (config->isa == CCS_ARM_ISA_THUMB2 && stub->request.kind != STUB_TRAMPOLINE);
    if (stub_must(stub, CCS_CODE_EXECUTE_ONLY) && stub->request.kind == STUB_ENTRY && !is_thumb &&
        config->arch < CCS_ARM_V6T2)
        return stub_refuse_flags(stub, CCS_CODE_EXECUTE_ONLY,
                                 "execute-only code on a core without movw");
    stub->machine = (struct stub_machine){
        .operations = is_thumb ? &ccs__thumb_stub_operations : &ccs__arm_stub_operations,
        .modes = is_thumb ? "\t.syntax unified\n\t.thumb\n\t.thumb_func\n"
                          : "\t.syntax unified\n\t.arm\n",
        .unmet_flags = CCS_CODE_LANDING_PADS | CCS_CODE_SIGNED_RETURNS,
        .big_endian_code = stub->info->big_endian && config->arch < CCS_ARM_V6,
        .entry_bit = is_thumb,
        .has_pure_code_flag = true,
        .access_align = 4,
        .stack_align = 8,
        .frame_offset = SAVED_SIZE,
        .saved_size = SAVED_SIZE,
        .dwarf_stack = ARM_SP,
        .dwarf_return = ARM_LR,
        .stack = ARM_SP,
        .frame = STUB_FRAME,
        .parameters = {0, 1, 2},
        .callee = ARM_IP,
        .table = ARM_LR,
        .link = ARM_IP,
        .pointer = STUB_POINTER,
        .data = STUB_DATA,
        .spare = STUB_SPARE,
    };
    return CCS_OK;
}
