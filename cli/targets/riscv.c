/* The switch works in t6. */
#include "family.h"

#include "conform/harness/judge.h"
#include "input/text.h"

#include <ccstate/reason.h>

enum { T6 = 31, ABSENT_ZERO_GP_TP = 1 << 0 | 1 << 3 | 1 << 4 };

static struct span locate_float(const struct machine *machine, ccs_reg reg)
{
    const uint32_t size = machine->info->hard_float ? machine->info->float_size : 0;
    return (struct span){reg.number * size, size};
}

static void write_start(FILE *out, const struct machine *machine)
{
    (void)machine;
    fputs(".option norelax\n.weak __global_pointer$\n", out);
    write_label(out, "_start");
    fputs("lui gp, %hi(__global_pointer$)\naddi gp, gp, %lo(__global_pointer$)\n"
          "call ccs_main\nli a0, 0\nli a7, 93\necall\n",
          out);
    write_label(out, "ccs_transfer");
    fputs("snez a7, a0\naddi a7, a7, 63\necall\nret\n", out); /* read, or the next: write */
}

/* Float loads and stores are written as numbers, as the compiler may have been given an ISA with
 * narrower float registers than the machine has. */
static void write_moves(FILE *out, const struct machine *machine, const char *image, bool load)
{
    fprintf(out, "lla t6, %s\n", image);
    for (ccs_reg reg = {0}; next_register(machine, &reg);) {
        const struct span span = locate_register(machine, reg);
        const uint32_t number = reg.number, offset = span.offset;
        const uint32_t width_and_base = (uint32_t)g_bit_nth_lsf(span.size, -1) << 12 | T6 << 15;
        if (reg.reg_class == CCS_REG_GENERAL)
            fprintf(out, "%c%c x%u, %u(t6)\n", load ? 'l' : 's', span.size == 4 ? 'w' : 'd', number,
                    offset);
        else if (load)
            fprintf(out, ".4byte %#x\n", offset << 20 | width_and_base | number << 7 | 0x07);
        else
            fprintf(out, ".4byte %#x\n",
                    offset >> 5 << 25 | number << 20 | width_and_base | (offset & 31) << 7 | 0x27);
    }
}

static void write_save(FILE *out, const struct machine *machine, const char *image)
{
    write_moves(out, machine, image, false);
}

static void write_load(FILE *out, const struct machine *machine, const char *image, bool jump)
{
    write_moves(out, machine, image, true);
    if (jump)
        fprintf(out, "l%c t6, %d(t6)\n", machine->info->register_size == 4 ? 'w' : 'd', IMAGE_PC);
    fputs(jump ? "jr t6\n" : "ret\n", out);
}

/* A callee that writes past the end of such a struct may spoil an earlier argument too. */
static const char *find_fault(const struct plan *plan, const struct finding *finding)
{
    for (size_t i = 0; finding->trial == TRIAL_CALLEE && i <= plan->prototype->arg_count; i++) {
        const ccs_rule_info *warning =
            ccs_rule_describe(plan->machine->target, plan->slots[i].value->warning);
        if (warning && strcmp(warning->name, "flattened-member-lost") == 0)
            return warning->name;
    }
    return NULL;
}

static const struct harness harness = {.absent = ABSENT_ZERO_GP_TP | UINT32_C(1) << T6,
                                       .locate_float = locate_float,
                                       .write_start = write_start,
                                       .write_save = write_save,
                                       .write_load = write_load,
                                       .find_fault = find_fault};

/* The flags give the ABI. They do not give the ISA, so it is the least that the ABI needs. */
static char *describe_elf(const struct elf_facts *facts, GPtrArray *flags)
{
    enum { FLOAT_ABI_SHIFT = 1, E_ABI = 0x8 };
    static const char *const abis[][5] = {
        {"-mabi=ilp32", "-mabi=ilp32f", "-mabi=ilp32d", "-mabi=ilp32q", "-mabi=ilp32e"},
        {"-mabi=lp64", "-mabi=lp64f", "-mabi=lp64d", "-mabi=lp64q", "-mabi=lp64e"}};
    const uint32_t kind =
        facts->flags & E_ABI ? 4 : (facts->flags & EF_RISCV_FLOAT_ABI) >> FLOAT_ABI_SHIFT;
    if ((facts->flags & EF_RISCV_FLOAT_ABI) == EF_RISCV_FLOAT_ABI_SINGLE)
        g_ptr_array_add(flags, facts->is_64_bit ? "-march=rv64if" : "-march=rv32if");
    g_ptr_array_add(flags, (char *)abis[facts->is_64_bit][kind]);
    return g_strconcat(facts->is_64_bit ? "riscv64" : "riscv32", facts->big_endian ? "be-" : "-",
                       facts->system, NULL);
}

/* As the linker may shorten code, every distance in it is a pair of relocations. */
enum { RISCV_SET_ULEB128 = 60, RISCV_SUB_ULEB128 };

static const struct elf_relocation relocations[] = {
    {R_RISCV_32, RELOCATE_ABSOLUTE, 32},
    {R_RISCV_64, RELOCATE_ABSOLUTE, 64},
    {R_RISCV_32_PCREL, RELOCATE_PC_RELATIVE, 32},
    {R_RISCV_SET6, RELOCATE_ABSOLUTE, 6},
    {R_RISCV_SET8, RELOCATE_ABSOLUTE, 8},
    {R_RISCV_SET16, RELOCATE_ABSOLUTE, 16},
    {R_RISCV_SET32, RELOCATE_ABSOLUTE, 32},
    {RISCV_SET_ULEB128, RELOCATE_ABSOLUTE, RELOCATE_ULEB128},
    {R_RISCV_ADD8, RELOCATE_ADD, 8},
    {R_RISCV_ADD16, RELOCATE_ADD, 16},
    {R_RISCV_ADD32, RELOCATE_ADD, 32},
    {R_RISCV_ADD64, RELOCATE_ADD, 64},
    {R_RISCV_SUB6, RELOCATE_SUBTRACT, 6},
    {R_RISCV_SUB8, RELOCATE_SUBTRACT, 8},
    {R_RISCV_SUB16, RELOCATE_SUBTRACT, 16},
    {R_RISCV_SUB32, RELOCATE_SUBTRACT, 32},
    {R_RISCV_SUB64, RELOCATE_SUBTRACT, 64},
    {RISCV_SUB_ULEB128, RELOCATE_SUBTRACT, RELOCATE_ULEB128},
    {0},
};

static const struct elf_family elf = {.machine = EM_RISCV,
                                      .describe = describe_elf,
                                      .relocations = relocations,
                                      .variant_convention = 0x80};

/* Unless flags name the ISA, it is the usual one with the target's float registers. */
static void add_clang_flags(struct word_list *flags, const struct word_list *chosen,
                            const struct target_options *options, const ccs_target *target)
{
    (void)options;
    const ccs_target_info *info = ccs_target_describe(target);
    bool names_isa = false;
    for (size_t i = 0; i < chosen->count; i++)
        names_isa |= g_regex_match_simple("^-m(arch|cpu)=", chosen->items[i], 0, 0);
    const char *floats = info->float_size >= 8 ? "fd" : info->float_size ? "f" : "";
    if (!names_isa)
        add_formatted(flags, "-march=rv%uima%sc%s", 8 * info->register_size, floats,
                      info->platform == CCS_PLATFORM_BARE ? "" : "_zifencei");
    add_formatted(flags, "-mabi=%s", info->abi);
}

static const struct source_dialect dialect = {
    .machine_flags = "-march=* -mcpu=* -mcmodel=* -m*strict-align -fcf-protection*",
    .add_flags = add_clang_flags,
    .clang_only_macros =
        "__GCC_*STRUCTIVE_SIZE __riscv_misaligned_* __riscv_v_intrinsic __riscv_zmmul",
    .gcc_macros =
        "#define __REGISTER_PREFIX__\n"
        "#ifdef __riscv_float_abi_soft\n#define __GCC_IEC_559 0\n#endif\n"
        "#if __riscv_flen >= 32\n#define __FP_FAST_FMAF 1\n#endif\n"
        "#if __riscv_flen >= 64\n#define __FP_FAST_FMA 1\n#endif\n"
        "#if __GNUC__ < 13\n"
        "#undef __GCC_HAVE_SYNC_COMPARE_AND_SWAP_1\n#undef __GCC_HAVE_SYNC_COMPARE_AND_SWAP_2\n"
        "#define __GCC_ATOMIC_BOOL_LOCK_FREE 1\n#define __GCC_ATOMIC_CHAR_LOCK_FREE 1\n"
        "#define __GCC_ATOMIC_SHORT_LOCK_FREE 1\n#define __GCC_ATOMIC_CHAR16_T_LOCK_FREE 1\n"
        "#endif\n",
    /* libclang lacks riscv_vls_cc. The unknown attribute takes its operand. */
    .clang_macros =
        "#if __clang_major__ >= 21\n"
        "#define riscv_vls_cc riscv_vector_cc, ccstate_unknown\n"
        "#define __riscv_vls_cc__ riscv_vls_cc\n"
        "#define vls_cc vector_cc, ccstate_unknown\n#endif\n"
        "#if __clang_major__ >= 22\n"
        "#define __GCC_CONSTRUCTIVE_SIZE 64\n#define __GCC_DESTRUCTIVE_SIZE 64\n"
        "#define __riscv_v_intrinsic 1000000\n"
        "#ifdef __riscv_a\n#define __riscv_zaamo 1000000\n#define __riscv_zalrsc 1000000\n#endif\n"
        "#ifdef __riscv_c\n#define __riscv_zca 1000000\n#ifdef __riscv_d\n#define __riscv_zcd "
        "1000000\n#endif\n#endif\n"
        "#endif\n",
    .feature_macros = "__riscv_*",
    .gcc_attributes = "interrupt naked",
    .glibc_triples = "riscv64-linux-gnu",
    .glibc_stubs = "ilp32 ilp32d lp64 lp64d",
    .bare_triple = "riscv64-unknown-elf",
};

static const struct macro_rule architectures[] = {
    {"__riscv_xlen=64", "riscv64"},
    {"__riscv_xlen=32", "riscv32"},
    {0},
};

static const struct macro_rule instruction_sets[] = {
    {"__riscv_e", NULL},
    {"__riscv_xlen=64 __riscv_d", "-march=rv64ifd"},
    {"__riscv_xlen=64 __riscv_f", "-march=rv64if"},
    {"__riscv_xlen=64", "-march=rv64i"},
    {"__riscv_xlen=32 __riscv_d", "-march=rv32ifd"},
    {"__riscv_xlen=32 __riscv_f", "-march=rv32if"},
    {"__riscv_xlen=32", "-march=rv32i"},
    {0},
};

static const struct macro_rule abis[] = {
    {"__riscv_abi_rve __riscv_xlen=32", "-mabi=ilp32e"},
    {"__riscv_abi_rve", "-mabi=lp64e"},
    {"__riscv_xlen=64 __riscv_float_abi_double", "-mabi=lp64d"},
    {"__riscv_xlen=64 __riscv_float_abi_single", "-mabi=lp64f"},
    {"__riscv_xlen=64 __riscv_float_abi_soft", "-mabi=lp64"},
    {"__riscv_xlen=32 __riscv_float_abi_double", "-mabi=ilp32d"},
    {"__riscv_xlen=32 __riscv_float_abi_single", "-mabi=ilp32f"},
    {"__riscv_xlen=32 __riscv_float_abi_soft", "-mabi=ilp32"},
    {0},
};

static const struct predefines predefines = {
    .architectures = architectures,
    .flags = (const struct macro_rule *const[]){instruction_sets, abis, NULL},
    .has_width_in_triple = true,
};

static const struct rule_case rule_cases[] = {
    {"float", IS_UNNAMED, "It matches `...`, so it travels as an integer does."},
    {"aggregate", IS_UNNAMED, "It matches `...`, so it travels as it lies in memory."},
    {0},
};

const struct target_family riscv_family = {.name = "riscv",
                                           .harness = &harness,
                                           .rule_cases = rule_cases,
                                           .dialect = &dialect,
                                           .elf = &elf,
                                           .predefines = &predefines};
