/* The switch works in $1. It uses absolute addresses, so it needs neither $25 nor $28. */
#include "family.h"

#include "conform/harness/judge.h"
#include "input/text.h"

#include <string.h>

enum { ABSENT = 1 << 0 | 1 << 1 | 3 << 26 };

static bool is_o32(const struct machine *machine)
{
    return machine->info->register_size == 4;
}

/* On o32 an odd register may be half of an even one, so only the even ones are named. */
static struct span locate_float(const struct machine *machine, ccs_reg reg)
{
    const uint32_t size = machine->info->float_size;
    if (reg.reg_class != CCS_REG_FLOAT || (size == 8 && is_o32(machine) && reg.number % 2))
        return (struct span){0, 0};
    return (struct span){reg.number * size, size};
}

static void write_address(FILE *out, const struct machine *machine, int reg, const char *symbol)
{
    if (machine->info->pointer_size == 4) {
        fprintf(out, "lui $%d, %%hi(%s)\naddiu $%d, %%lo(%s)\n", reg, symbol, reg, symbol);
        return;
    }
    fprintf(out, "lui $%d, %%highest(%s)\ndaddiu $%d, %%higher(%s)\n", reg, symbol, reg, symbol);
    fprintf(out, "dsll $%d, 16\ndaddiu $%d, %%hi(%s)\n", reg, reg, symbol);
    fprintf(out, "dsll $%d, 16\ndaddiu $%d, %%lo(%s)\n", reg, reg, symbol);
}

static void write_start(FILE *out, const struct machine *machine)
{
    const bool n64 = machine->info->pointer_size == 8;
    const int read_call = is_o32(machine) ? 4003 : n64 ? 5000 : 6000; /* write is the next */
    const int exit_call = is_o32(machine) ? 4001 : read_call + 58;
    fputs(".set nomips16\n.set nomicromips\n.set noreorder\n.set noat\n.set hardfloat\n", out);
    fputs(machine->info->float_size == 4 ? ".set oddspreg\n" : "", out);
    write_label(out, "__start");
    write_address(out, machine, 28, "_gp");
    write_address(out, machine, 25, "ccs_main");
    fprintf(out, "jalr $25\n%s $29, -32\nli $4, 0\nli $2, %d\nsyscall\n", n64 ? "daddiu" : "addiu",
            exit_call);
    write_label(out, "ccs_transfer");
    fprintf(out,
            "sltu $2, $0, $4\naddiu $2, %d\nsyscall\nbeqz $7, 1f\nnop\nli $2, -1\n"
            "1: jr $31\nnop\n",
            read_call);
}

/* `direction` is the first letter of a load or a store. */
static void write_moves(FILE *out, const struct machine *machine, const char *image, char direction)
{
    write_address(out, machine, 1, image);
    for (ccs_reg reg = {0}; next_register(machine, &reg);) {
        const struct span span = locate_register(machine, reg);
        fprintf(out, "%c%c%s%u, %u($1)\n", direction, span.size == 4 ? 'w' : 'd',
                reg.reg_class == CCS_REG_GENERAL ? " $" : "c1 $f", (unsigned)reg.number,
                (unsigned)span.offset);
    }
}

static void write_save(FILE *out, const struct machine *machine, const char *image)
{
    write_moves(out, machine, image, 's');
}

static void write_load(FILE *out, const struct machine *machine, const char *image, bool jump)
{
    write_moves(out, machine, image, 'l');
    fprintf(out, "%s $1, %d($1)\nnop\njr $%d\nnop\n", is_o32(machine) ? "lw" : "ld", IMAGE_PC,
            jump ? 1 : 31);
}

/* Clang 22's fast instruction selector, which o32 uses at -O0, forgets that the double skipped a1.
 */
static bool is_word_after_float_and_double(const struct plan *plan, const struct finding *finding)
{
    return plan->prototype->arg_count == 3 && finding->value == 2 && plan->slots[2].size <= 4 &&
           plan->call.args[0].pieces->reg.reg_class == CCS_REG_FLOAT && plan->slots[0].size == 4 &&
           plan->call.args[1].pieces->reg.reg_class == CCS_REG_FLOAT && plan->slots[1].size == 8;
}

/* GCC 12 stores what va_arg gives with one sd, into a variable that it aligned to 4. */
static bool has_underaligned_complex_operand(const struct plan *plan)
{
    for (size_t i = plan->prototype->named_count; i < plan->prototype->arg_count; i++)
        if (kind_of(plan, i) == CCS_COMPLEX && plan->slots[i].size == 8 &&
            plan->slots[i].value->align < 4)
            return true;
    return false;
}

/* GCC 12 can read the second register twice when such a record starts at an odd one. */
static bool is_underaligned_pair(const struct plan *plan, size_t index)
{
    if (index >= plan->prototype->named_count || !is_record_kind(kind_of(plan, index)))
        return false;
    const struct slot *slot = &plan->slots[index];
    return slot->size == 16 && underlying(slot->type)->align == 16 && slot->value->align < 16 &&
           slot->value->pieces->reg.reg_class == CCS_REG_GENERAL &&
           slot->value->pieces->reg.number % 2;
}

static const char *find_fault(const struct plan *plan, const struct finding *finding)
{
    const bool is_gcc = plan->machine->info->compiler == CCS_COMPILER_GCC;
    const bool is_misplaced = finding->check == CHECK_PLACE;
    if (finding->trial != TRIAL_CALLEE)
        return NULL;
    if (!is_gcc && is_o32(plan->machine)) {
        if (finding->check == CHECK_ADDRESS)
            return "result-address-not-returned";
        if (is_misplaced && is_word_after_float_and_double(plan, finding))
            return "word-after-float-and-double";
    } else if (is_gcc && !is_o32(plan->machine)) {
        if (finding->check == CHECK_FINISH && has_underaligned_complex_operand(plan))
            return "misaligned-complex-operand";
        if (is_misplaced && is_underaligned_pair(plan, finding->value))
            return "underaligned-pair";
    }
    return NULL;
}

static const struct harness harness = {.absent = ABSENT,
                                       .locate_float = locate_float,
                                       .write_start = write_start,
                                       .write_save = write_save,
                                       .write_load = write_load,
                                       .find_fault = find_fault};

/* .MIPS.abiflags repeats the attribute, but a separate debug file keeps only the latter. */
static char *describe_elf(const struct elf_facts *facts, GPtrArray *flags)
{
    enum { TAG_FLOAT_ABI = 4, ABI_MASK = 0xf000, ABI_O32 = 0x1000, ABI_O64 = 0x2000 };
    uint64_t float_abi = facts->attributes[TAG_FLOAT_ABI];
    if (facts->abi_section_size >= sizeof(Elf_MIPS_ABIFlags_v0))
        float_abi = facts->abi_section[offsetof(Elf_MIPS_ABIFlags_v0, fp_abi)];
    if (float_abi == Val_GNU_MIPS_ABI_FP_SOFT)
        g_ptr_array_add(flags, "-msoft-float");
    if (float_abi == Val_GNU_MIPS_ABI_FP_SINGLE)
        g_ptr_array_add(flags, "-msingle-float");
    if ((facts->flags & ABI_MASK) > ABI_O32)
        g_ptr_array_add(flags, (facts->flags & ABI_MASK) == ABI_O64 ? "-mabi=o64" : "-mabi=eabi");
    const bool is_n32 = facts->flags & EF_MIPS_ABI2;
    const bool is_gnu = g_str_equal(facts->system, "linux-gnu");
    if (is_n32 && !is_gnu)
        g_ptr_array_add(flags, "-mabi=n32");
    const char *suffix = is_n32 ? "abin32" : facts->is_64_bit ? "abi64" : "";
    return g_strconcat(*suffix ? "mips64" : "mips", facts->big_endian ? "-" : "el-", facts->system,
                       is_gnu ? suffix : "", NULL);
}

static const struct elf_relocation relocations[] = {
    {R_MIPS_32, RELOCATE_ABSOLUTE, 32},
    {R_MIPS_64, RELOCATE_ABSOLUTE, 64},
    {0},
};

static const struct elf_family elf = {.machine = EM_MIPS,
                                      .describe = describe_elf,
                                      .relocations = relocations,
                                      .attribute_section = ".gnu.attributes",
                                      .abi_section = ".MIPS.abiflags",
                                      .has_mode_bit = true,
                                      .has_three_types = true};

static void add_clang_flags(struct word_list *flags, const struct word_list *chosen,
                            const struct target_options *options, const ccs_target *target)
{
    (void)chosen;
    (void)options;
    const ccs_target_info *info = ccs_target_describe(target);
    word_list_add(flags, info->big_endian ? "-mbig-endian" : "-mlittle-endian");
    add_formatted(flags, "-mabi=%s", info->abi);
    word_list_add(flags, info->hard_float ? "-mhard-float" : "-msoft-float");
}

static uint32_t gcc_biggest_alignment(const ccs_target_info *target)
{
    return MAX(2 * target->register_size, target->vector_size);
}

static const struct source_dialect dialect = {
    .machine_flags = "-march=* -mips* -m*msa -m*dsp* -m*micromips -mnan=* -mfp32 -mfpxx -mfp64 "
                     "-msingle-float -mdouble-float -m*abicalls",
    .add_flags = add_clang_flags,
    .clang_only_macros = "__mips_o32 __mips_n32 __mips_n64 __mips64__ __GCC_*STRUCTIVE_SIZE",
    .gcc_macros = "#define __GCC_HAVE_BUILTIN_MIPS_CACHE 1\n"
                  "#define __REGISTER_PREFIX__ $\n"
                  "#define _MIPS_TUNE _MIPS_ARCH\n"
                  "#ifdef __mips_hard_float\n#define __GCC_IEC_559 1\n#endif\n"
                  "#if defined __mips_soft_float && __mips_fpr == 0\n#define __mips_fpr "
                  "32\n#define _MIPS_SPFPSET 32\n#endif\n"
                  "#ifdef __mips_msa\n#define __BIGGEST_ALIGNMENT__ 16\n#define __mips_msa_width "
                  "128\n#endif\n"
                  "#ifdef __mips64\n"
                  "#define _R4000 1\n#define __R4000 1\n#define __R4000__ 1\n"
                  "#else\n"
                  "#define _R3000 1\n#define __R3000 1\n#define __R3000__ 1\n"
                  "#endif\n"
                  "#ifdef __cplusplus\n"
                  "#define _LANGUAGE_C_PLUS_PLUS 1\n"
                  "#else\n"
                  "#define _LANGUAGE_C 1\n#define __LANGUAGE_C 1\n#define __LANGUAGE_C__ 1\n"
                  "#endif\n",
    .clang_macros = "#if __clang_major__ >= 22 && __SIZEOF_POINTER__ == 4\n"
                    "#define __INTPTR_TYPE__ int\n#define __UINTPTR_TYPE__ unsigned int\n"
                    "#endif\n",
    .gcc_attributes =
        "far interrupt keep_interrupts_masked long_call micromips mips16 near nocompression "
        "nomicromips nomips16 short_call use_debug_exception_return use_shadow_register_set",
    .glibc_triples =
        "mips-linux-gnu mipsel-linux-gnu mips64-linux-gnuabi64 mips64el-linux-gnuabi64",
    .glibc_stubs = "o32_soft o32_hard n32_soft n32_hard n64_soft n64_hard o32_soft_2008 "
                   "o32_hard_2008 n32_soft_2008 n32_hard_2008 n64_soft_2008 n64_hard_2008",
    .clang_counts_empty_members = true,
    .gcc_biggest_alignment = gcc_biggest_alignment,
};

static const struct macro_rule architectures[] = {
    {"__mips64", "mips64"},
    {"__mips__", "mips"},
    {0},
};

static const struct macro_rule fpus[] = {
    {"__mips_single_float", "-msingle-float"},
    {"__mips_hard_float !__mips64 __mips_fpr=64", "-mfp64"},
    {"__mips_hard_float __mips_fpr=32", "-mfp32"},
    {0},
};

static const struct macro_rule float_abis[] = {
    {"__mips_soft_float", "-msoft-float"},
    {"__mips_hard_float", "-mhard-float"},
    {0},
};

static const struct macro_rule abis[] = {
    {"_ABIO32 !__mips64", "-mabi=32"}, {"_ABIN32", "-mabi=n32"},      {"_ABI64", "-mabi=64"},
    {"_ABIO64", "-mabi=o64"},          {"__mips_eabi", "-mabi=eabi"}, {0},
};

static const struct macro_rule vector_units[] = {
    {"__mips_msa", "-mmsa"},
    {0},
};

static const struct macro_rule instruction_sets[] = {
    {"__mips_isa_rev=6 __mips64", "-mips64r6"},
    {"__mips_isa_rev=6", "-mips32r6"},
    {"__mips=1", "-mips1"},
    {0},
};

static const struct macro_rule byte_orders[] = {
    {"__MIPSEB__", "-EB"},
    {"__MIPSEL__", "-EL"},
    {0},
};

/* Only stubs show the instruction set and the width of the FPU's registers. */
static bool needs_flag(const char *flag, const ccs_target *with, const ccs_target *without)
{
    (void)with;
    (void)without;
    return list_matches("-mips* -mfp32 -mfp64", flag);
}

static const struct predefines predefines = {
    .architectures = architectures,
    .flags = (const struct macro_rule *const[]){fpus, float_abis, abis, vector_units,
                                                instruction_sets, byte_orders, NULL},
    .needs_flag = needs_flag,
};

static const struct rule_case rule_cases[] = {
    {"soft-float", UNDER_SOFT_FLOAT, "It travels as an integer does, under soft float."},
    {"memory-result", IS_OVER_16_BYTES, "It has over 16 bytes, so it is returned in memory."},
    {"memory-result", 0, "It is returned in memory, as every record is on o32."},
    {"variadic-float", IS_UNNAMED, "It matches `...`, so it goes where an integer would."},
    {"variadic-float", 0,
     "It goes to a variadic function, so on o32 it goes where an integer would."},
    {0},
};

const struct target_family mips_family = {.name = "mips",
                                          .harness = &harness,
                                          .numbers_general_registers = true,
                                          .rule_cases = rule_cases,
                                          .dialect = &dialect,
                                          .elf = &elf,
                                          .predefines = &predefines};
