/* The choice of instruction set for an ARM stub, its frame, and its VFP instructions. */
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
    ccs__stub_emit(stub, operation | access->base << 16 | reg | offset / 4, "%s %c%u, [%s, #%u]",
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
    ccs__code_print(stub->code, "\t.weak __aeabi_unwind_cpp_pr0\n"
                                "\t.reloc ., R_ARM_NONE, __aeabi_unwind_cpp_pr0\n"
                                "\t.fnstart\n\t.cfi_sections .debug_frame\n\t.cfi_startproc\n"
                                "\t.save {r4, r5, r6, r7, lr}\n");
    ccs__stub_emit(stub, push, "push {r4, r5, r6, r7, lr}");
    ccs__code_print(stub->code, "\t.cfi_def_cfa_offset %d\n\t.cfi_offset %d, -4\n", SAVED_SIZE,
                    ARM_LR);
    for (int reg = STUB_POINTER; reg <= STUB_FRAME; reg++)
        ccs__code_print(stub->code, "\t.cfi_offset %d, %d\n", reg,
                        4 * (reg - STUB_POINTER) - SAVED_SIZE);
    ccs__code_print(stub->code, "\t.setfp r7, sp\n");
    stub->machine.operations->add(stub, STUB_FRAME, ARM_SP, 0);
    ccs__code_print(stub->code, "\t.cfi_def_cfa_register %d\n", STUB_FRAME);
}

void ccs__arm_stub_close_record(struct stub *stub)
{
    ccs__code_print(stub->code, "\t.cfi_endproc\n\t.fnend\n");
}

static struct stub_widths widths(const ccs_target *target, ccs_reg reg)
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

ccs_status ccs__arm_stub_machine(const ccs_target *target, ccs_convention convention,
                                 struct stub_machine *machine)
{
    (void)convention; /* both preserve the same registers */
    const struct arm_config *config = arm_config(target);
    /* Thumb-1 cannot reach the VFP, nor before v5 return to ARM code, so where it has the choice
     * a stub is ARM code. */
    const bool is_thumb = config->isa == CCS_ARM_ISA_THUMB2 || config->profile == CCS_ARM_PROFILE_M;
    *machine = (struct stub_machine){
        .operations = is_thumb ? &ccs__thumb_stub_operations : &ccs__arm_stub_operations,
        .widths = widths,
        .modes = is_thumb ? "\t.syntax unified\n\t.thumb\n\t.thumb_func\n"
                          : "\t.syntax unified\n\t.arm\n",
        .unit_size = is_thumb ? 2 : 4,
        .big_endian_code = target->info.big_endian && config->arch < CCS_ARM_V6,
        .entry_bit = is_thumb,
        .access_align = 4,
        .stack_align = 8,
        .saved_size = SAVED_SIZE,
        .stack = ARM_SP,
        .frame = STUB_FRAME,
        .first_parameter = 0,
        .callee = ARM_IP,
        .table = ARM_LR,
        .pointer = STUB_POINTER,
        .data = STUB_DATA,
        .spare = STUB_SPARE,
    };
    return CCS_OK;
}
