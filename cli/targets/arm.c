/* The switch works in ip, and keeps to the instructions that ARM state and Thumb-1 share. */
#include "family.h"

#include "conform/harness/judge.h"
#include "input/text.h"

#include <ccstate/arm.h>

#include <string.h>

enum { IP = 12, PC = 15 };

/* d0 to d15, if there is an FPU: no convention names the others. */
static struct span locate_float(const struct machine *machine, ccs_reg reg)
{
    if (!machine->info->float_size)
        return (struct span){0, 0};
    if (reg.reg_class == CCS_REG_FLOAT)
        return span_bits(machine, (struct span){reg.number / 2 * 8u, 8}, reg.number % 2 * 32u, 4);
    if (reg.reg_class == CCS_REG_DOUBLE && reg.number < 16)
        return (struct span){reg.number * 8u, 8};
    if (reg.reg_class == CCS_REG_VECTOR && reg.number < 8)
        return (struct span){reg.number * 16u, 16};
    return (struct span){0, 0};
}

static void write_start(FILE *out, const struct machine *machine)
{
    ccs_arm_subtarget core = {0};
    ccs_arm_subtarget_of(machine->target, &core);
    fprintf(out, ".syntax unified\n%s\n%s", core.profile == CCS_ARM_PROFILE_M ? ".thumb" : ".arm",
            machine->info->float_size ? ".fpu vfpv2\n" : "");
    write_label(out, "_start");
    fputs("bl ccs_main\nmovs r0, #0\nmovs r7, #1\nsvc #0\n", out);
    write_label(out, "ccs_transfer");
    fputs("movs r3, r7\nmovs r7, #3\ncmp r0, #0\nbeq 1f\nmovs r7, #4\n"
          "1: svc #0\nmovs r7, r3\nbx lr\n",
          out);
}

static void write_float_moves(FILE *out, const struct machine *machine, const char *image,
                              const char *move)
{
    if (machine->info->float_size)
        fprintf(out, "ldr r0, =%s+%d\n%s r0, {d0-d15}\n", image, IMAGE_FLOAT, move);
}

static void write_save(FILE *out, const struct machine *machine, const char *image)
{
    fprintf(out, "mov ip, r0\nldr r0, =%s\n", image);
    for (int n = 1; n < PC; n++) {
        if (n >= 8)
            fprintf(out, "mov r1, r%d\n", n);
        fprintf(out, "str r%d, [r0, #%d]\n", n >= 8 ? 1 : n, IMAGE_GENERAL + 4 * (n == IP ? 0 : n));
    }
    write_float_moves(out, machine, image, "vstmia");
}

static void write_load(FILE *out, const struct machine *machine, const char *image, bool jump)
{
    write_float_moves(out, machine, image, "vldmia");
    fprintf(out, "ldr r0, =%s\n", image);
    for (int n = PC - 1; n >= 0; n--) {
        fprintf(out, "ldr r%d, [r0, #%d]\n", n >= 8 ? 1 : n,
                n == IP ? IMAGE_PC : IMAGE_GENERAL + 4 * n);
        if (n >= 8)
            fprintf(out, "mov r%d, r1\n", n);
    }
    fprintf(out, "bx %s\n.ltorg\n", jump ? "ip" : "lr");
}

/* A compiler that knows only ARM state cannot call Thumb code, so the cases call none. */
static void write_runtime(FILE *out, const struct machine *machine)
{
    (void)machine;
    fputs(
        "#if defined __thumb__ && defined __ARM_ARCH_ISA_ARM\n"
        "#undef CALLED\n"
        "#define CALLED __attribute__((target(\"arm\")))\n"
        "#endif\n"
        "CALLED void *ccs_copy(void *, const void *, size_t), *memset(void *, int, size_t);\n"
        "#define AEABI(a) \\\n"
        "    CALLED void __aeabi_memcpy##a(void *t, void *f, size_t n) { ccs_copy(t, f, n); } \\\n"
        "    CALLED void __aeabi_memmove##a(void *t, void *f, size_t n) { ccs_copy(t, f, n); } \\\n"
        "    CALLED void __aeabi_memset##a(void *t, size_t n, int c) { memset(t, c, n); } \\\n"
        "    CALLED void __aeabi_memclr##a(void *t, size_t n) { memset(t, 0, n); }\n"
        "AEABI() AEABI(4) AEABI(8)\n"
        "void __aeabi_unwind_cpp_pr0(void) {}\n"
        "void __aeabi_unwind_cpp_pr1(void) {}\n",
        out);
}

/* GCC aligns its copy of a value to 8, and then moves it as its type is aligned. */
static const char *find_fault(const struct plan *plan, const struct finding *finding)
{
    if (plan->machine->info->compiler != CCS_COMPILER_GCC || finding->check != CHECK_FINISH)
        return NULL;
    for (size_t i = 0; i <= plan->prototype->arg_count; i++) {
        const ccs_type_info *type = ccs_type_describe(plan->slots[i].type);
        if (type->align > 8 && type->size >= 32)
            return "underaligned-copy";
    }
    return NULL;
}

static const struct harness harness = {.absent = 1u << IP | UINT32_MAX << PC,
                                       .locate_float = locate_float,
                                       .write_start = write_start,
                                       .write_save = write_save,
                                       .write_load = write_load,
                                       .write_runtime = write_runtime,
                                       .find_fault = find_fault};

/* Bytes of s and q registers as those of d registers. A q register is two in memory order. */
static struct register_byte overlay(struct register_byte byte, bool big_endian)
{
    const uint8_t number = byte.reg.number;
    if (byte.reg.reg_class == CCS_REG_FLOAT)
        return (struct register_byte){{CCS_REG_DOUBLE, number / 2}, number % 2 * 4U + byte.byte};
    if (byte.reg.reg_class == CCS_REG_VECTOR)
        return (struct register_byte){
            {CCS_REG_DOUBLE, (uint8_t)(2U * number + (byte.byte / 8 != big_endian))},
            byte.byte % 8};
    return byte;
}

/* "Addenda to, and Errata in, the ABI for the Arm Architecture", Public aeabi attribute tags. */
enum {
    TAG_CPU_ARCH_PROFILE = 7,
    TAG_FP_ARCH = 10,
    TAG_ADVANCED_SIMD_ARCH = 12,
    TAG_ABI_ENUM_SIZE = 26,
    TAG_ABI_VFP_ARGS = 28,
    TAG_MVE_ARCH = 48
};

/* Of the processor, only its float and vector registers bear on calls. */
static char *describe_elf(const struct elf_facts *facts, GPtrArray *flags)
{
    enum { FP_VFPV3 = 3, ENUMS_SMALL = 1, ARGS_IN_VFP = 1 };
    const uint64_t *tags = facts->attributes;
    const bool is_hard =
        tags[TAG_ABI_VFP_ARGS] == ARGS_IN_VFP || facts->flags & EF_ARM_ABI_FLOAT_HARD;
    if (!EF_ARM_EABI_VERSION(facts->flags))
        g_ptr_array_add(flags, "-mabi=apcs-gnu");
    if (tags[TAG_MVE_ARCH]) {
        g_ptr_array_add(flags, tags[TAG_MVE_ARCH] == 1 ? "-march=armv8.1-m.main+mve"
                                                       : "-march=armv8.1-m.main+mve.fp");
    } else if (tags[TAG_ADVANCED_SIMD_ARCH]) {
        g_ptr_array_add(flags, "-march=armv7-a");
        g_ptr_array_add(flags, "-mfpu=neon");
    } else if (tags[TAG_FP_ARCH]) {
        g_ptr_array_add(flags, tags[TAG_FP_ARCH] >= FP_VFPV3 ? "-mfpu=vfpv3-d16" : "-mfpu=vfp");
    }
    if (!is_hard && (tags[TAG_FP_ARCH] || tags[TAG_MVE_ARCH]))
        g_ptr_array_add(flags, "-mfloat-abi=softfp");
    const bool is_bare =
        tags[TAG_CPU_ARCH_PROFILE] == 'M' || tags[TAG_ABI_ENUM_SIZE] == ENUMS_SMALL;
    const bool is_linux = g_str_has_prefix(facts->system, "linux");
    return g_strconcat(facts->big_endian ? "armeb-" : "arm-", is_bare ? "none-" : facts->system,
                       is_bare || is_linux ? "eabi" : "-eabi", is_hard ? "hf" : "", NULL);
}

static const struct elf_relocation relocations[] = {{R_ARM_ABS32, RELOCATE_ABSOLUTE, 32}, {0}};

static const struct elf_family elf = {.machine = EM_ARM,
                                      .describe = describe_elf,
                                      .relocations = relocations,
                                      .attribute_section = ".ARM.attributes",
                                      .has_mode_bit = true};

static const char *architecture_name(const ccs_arm_subtarget *core)
{
    const bool is_m = core->profile == CCS_ARM_PROFILE_M, is_r = core->profile == CCS_ARM_PROFILE_R;
    switch (core->arch) {
    case CCS_ARM_V4T:
        return "armv4t";
    case CCS_ARM_V5TE:
        return "armv5te";
    case CCS_ARM_V6:
        return is_m ? "armv6-m" : "armv6kz";
    case CCS_ARM_V6T2:
        return "armv6t2";
    case CCS_ARM_V7:
        return is_m ? "armv7-m" : is_r ? "armv7-r" : "armv7-a";
    default:
        return is_m ? "armv8-m.main" : is_r ? "armv8-r" : "armv8-a";
    }
}

static void add_float_flags(struct word_list *flags, const struct word_list *chosen,
                            const ccs_target_info *info, const ccs_arm_subtarget *core)
{
    if (!info->float_size) {
        /* With no FPU Clang lacks __bf16, which the ABI defines and GCC has. */
        add_list(flags,
                 "-mfloat-abi=soft -Xclang -target-feature -Xclang +bf16 -U__ARM_FEATURE_BF16");
        return;
    }
    word_list_add(flags, info->hard_float ? "-mfloat-abi=hard" : "-mfloat-abi=softfp");
    if (core->profile == CCS_ARM_PROFILE_M && !info->vector_size && !any_matches("-mfpu=*", chosen))
        word_list_add(flags, info->float_size >= 8      ? "-mfpu=fpv5-d16"
                             : core->arch == CCS_ARM_V7 ? "-mfpu=fpv4-sp-d16"
                                                        : "-mfpu=fpv5-sp-d16");
    if (core->profile != CCS_ARM_PROFILE_A || any_matches("-mfpu=* -mcpu=*", chosen))
        return;
    if (core->arch < CCS_ARM_V7)
        word_list_add(flags, "-mfpu=vfpv2");
    else if (core->arch == CCS_ARM_V7)
        word_list_add(flags, info->vector_size ? "-mfpu=neon" : "-mfpu=vfpv3-d16");
    else
        word_list_add(flags, info->vector_size ? "-mfpu=neon-fp-armv8" : "-mfpu=fp-armv8");
}

/* The defaults are the library's, as libclang's depend on who built it. */
static void add_clang_flags(struct word_list *flags, const struct word_list *chosen,
                            const struct target_options *options, const ccs_target *target)
{
    const ccs_target_info *info = ccs_target_describe(target);
    ccs_arm_subtarget core = {0};
    ccs_arm_subtarget_of(target, &core);
    word_list_add(flags, info->big_endian ? "-mbig-endian" : "-mlittle-endian");
    if (!memchr(options->triple, 'v', strcspn(options->triple, "-")) &&
        !any_matches("-march=* -mcpu=*", chosen))
        add_formatted(flags, "-march=%s", architecture_name(&core));
    word_list_add(flags, core.isa == CCS_ARM_ISA_ARM ? "-marm" : "-mthumb");
    add_float_flags(flags, chosen, info, &core);
    for (size_t i = 0; i < options->flag_count; i++)
        if (strcmp(options->flags[i], "-mfp16-format=ieee") == 0)
            word_list_add(flags, "-DCCSTATE_FP16");
}

static bool structors_return_this(const ccs_target_info *target)
{
    (void)target;
    return true;
}

static const struct source_dialect dialect = {
    .machine_flags =
        "-march=* -mcpu=* -mfpu=[!a]* -mcmse -m*unaligned-access -mbranch-protection=*",
    .add_flags = add_clang_flags,
    .clang_only_macros =
        "__arm __ARM_ACLE __ARM_VFPV* __ARM_FPV5__ __ARM_FEATURE_DIRECTED_ROUNDING",
    .gcc_macros =
        "#define __GCC_ASM_FLAG_OUTPUTS__ 1\n"
        "#define __GXX_TYPEINFO_EQUALITY_INLINE 0\n"
        "#define __HAVE_SPECULATION_SAFE_VALUE 1\n"
        "#ifdef __ARM_FEATURE_FP16_SCALAR_ARITHMETIC\n#define __FLT_EVAL_METHOD__ 16\n#endif\n"
        "#ifdef __ARM_PCS_VFP\n#undef __ARM_PCS\n#endif\n"
        "#ifdef __thumb2__\n#define __ARM_ASM_SYNTAX_UNIFIED__ 1\n#endif\n"
        "#ifndef __linux__\n#define __USES_INITFINI__ 1\n#endif\n"
        "#ifdef __ARM_ARCH_ISA_THUMB\n#define __THUMB_INTERWORK__ 1\n#endif\n"
        "#if __ARM_ARCH_ISA_THUMB == 1 && defined __thumb__\n"
        "#undef __ARM_32BIT_STATE\n#undef __ARM_FEATURE_COPROC\n"
        "#undef __ARM_FEATURE_CLZ\n#undef __ARM_FEATURE_QBIT\n#endif\n"
        "#if __ARM_FP == 6 && __ARM_ARCH == 7 && __ARM_ARCH_PROFILE == 'M'\n#define __ARM_FP "
        "4\n#endif\n"
        "#ifdef __ARM_ARCH_8_1M_MAIN__\n#define __ARM_ARCH_8M_MAIN__ 1\n#endif\n"
        "#ifdef __ARM_ARCH_6KZ__\n#define __ARM_ARCH_6ZK__ 1\n#endif\n"
        "#ifdef __ARM_FEATURE_FP16_SCALAR_ARITHMETIC\n#define CCSTATE_FP16\n#endif\n"
        "#if __ARM_ARCH == 8 && __ARM_ARCH_PROFILE == 'M'\n#define "
        "__ARM_FEATURE_LDREX 7\n#endif\n"
        "#if !(__ARM_FP & 8)\n#define __GCC_IEC_559 0\n#endif\n"
        "#ifdef __ARM_FEATURE_FMA\n#define __FP_FAST_FMAF 1\n#endif\n"
        "#if defined __ARM_FEATURE_FMA && __ARM_FP & 8\n"
        "#define __FP_FAST_FMA 1\n#define __FP_FAST_FMAL 1\n#endif\n"
        "#ifndef CCSTATE_FP16\n"
        "#undef __ARM_FP16_ARGS\n#undef __ARM_FP16_FORMAT_IEEE\n"
        "#undef __FLT16_MANT_DIG__\n#undef __FLT16_MAX__\n"
        "#endif\n",
    .feature_macros = "__ARM_FEATURE_* __ARM_NEON* __ARM_FP* __ARM_ARCH* __thumb*",
    .gcc_attributes =
        "cmse_nonsecure_call cmse_nonsecure_entry interrupt isr long_call naked pcs short_call",
    .clang_headers = "arm_neon.h",
    .glibc_triples = "arm-linux-gnueabihf arm-linux-gnueabi",
    .glibc_stubs = "soft hard",
    .bare_triple = "arm-none-eabi",
    .structors_return_this = structors_return_this,
};

static const struct macro_rule architectures[] = {
    {"__arm__", "arm"},
    {0},
};

static const struct macro_rule versions[] = {
    {"__ARM_FEATURE_MVE&3", "-march=armv8.1-m.main+mve.fp"},
    {"__ARM_FEATURE_MVE&1", "-march=armv8.1-m.main+mve"},
    {"__ARM_ARCH_8M_BASE__", "-march=armv8-m.base"},
    {"__ARM_ARCH_8M_MAIN__", "-march=armv8-m.main"},
    {"__ARM_ARCH_8_1M_MAIN__", "-march=armv8.1-m.main"},
    {"__ARM_ARCH_8R__", "-march=armv8-r"},
    {"__ARM_ARCH_7EM__", "-march=armv7e-m"},
    {"__ARM_ARCH_7M__", "-march=armv7-m"},
    {"__ARM_ARCH_7R__", "-march=armv7-r"},
    {"__ARM_ARCH=7", "-march=armv7-a"},
    {"__ARM_ARCH_6M__", "-march=armv6-m"},
    {"__ARM_ARCH_6T2__", "-march=armv6t2"},
    {"__ARM_ARCH=6", "-march=armv6"},
    {"__ARM_ARCH=5", "-march=armv5te"},
    {"__ARM_ARCH_4T__", "-march=armv4t"},
    {"__ARM_ARCH_4__", "-march=armv4"},
    {"__ARM_ARCH", "-march=armv8-a"},
    {0},
};

static const struct macro_rule fpus[] = {
    {"__ARM_NEON", "-mfpu=neon"},
    {"__ARM_FP&8", "-mfpu=vfpv3-d16"},
    {"__ARM_FP", "-mfpu=fpv4-sp-d16"},
    {0},
};

static const struct macro_rule float_abis[] = {
    {"__ARM_PCS_VFP", "-mfloat-abi=hard"},
    {"__ARM_FP", "-mfloat-abi=softfp"},
    {"__ARM_FEATURE_MVE", "-mfloat-abi=softfp"},
    {"__arm__", "-mfloat-abi=soft"},
    {0},
};

static const struct macro_rule abis[] = {
    {"!__ARM_EABI__ __APCS_32__ __ARM_ARCH", "-mabi=apcs-gnu"},
    {0},
};

static const struct macro_rule instruction_sets[] = {
    {"__thumb__", "-mthumb"},
    {"__arm__", "-marm"},
    {0},
};

static const struct macro_rule byte_orders[] = {
    {"__ARMEB__", "-EB"},
    {"__ARMEL__", "-EL"},
    {0},
};

static const struct macro_rule enum_sizes[] = {
    {"__ARM_SIZEOF_MINIMAL_ENUM=1", "-fshort-enums"},
    {"__ARM_SIZEOF_MINIMAL_ENUM=4", "-fno-short-enums"},
    {0},
};

static const struct macro_rule protections[] = {
    {"__ARM_FEATURE_BTI_DEFAULT __ARM_FEATURE_PAC_DEFAULT=1", "-mbranch-protection=bti+pac-ret"},
    {"__ARM_FEATURE_BTI_DEFAULT !__ARM_FEATURE_PAC_DEFAULT", "-mbranch-protection=bti"},
    {0},
};

static const struct macro_rule systems[] = {
    {"__ARM_EABI__ __linux__ !__ANDROID__", "linux-gnueabi"},
    {"__ARM_EABI__ !__linux__ !__unix__", "none-eabi"},
    {0},
};

static bool needs_flag(const char *flag, const ccs_target *with, const ccs_target *without)
{
    (void)flag;
    ccs_arm_subtarget cores[2] = {{0}};
    return ccs_arm_subtarget_of(with, &cores[0]) != ccs_arm_subtarget_of(without, &cores[1]) ||
           memcmp(&cores[0], &cores[1], sizeof *cores) != 0;
}

static const struct predefines predefines = {
    .architectures = architectures,
    .flags = (const struct macro_rule *const[]){versions, fpus, float_abis, abis, instruction_sets,
                                                byte_orders, enum_sizes, protections, NULL},
    .systems = systems,
    .needs_flag = needs_flag,
};

static const struct rule_case rule_cases[] = {
    {"base-standard", UNDER_SOFT_FLOAT, "It travels as an integer does, under soft float."},
    {"base-standard", IN_VARIADIC_CALL,
     "It travels as an integer does, as a variadic function uses no VFP register."},
    {"base-standard", 0,
     "It travels as an integer does, as the function asks for the base standard."},
    {"memory-result", IS_VECTOR, "It has over 16 bytes, so it is returned in memory."},
    {"memory-result", 0, "It has over 4 bytes, so it is returned in memory."},
    {0},
};

const struct target_family arm_family = {.name = "arm",
                                         .harness = &harness,
                                         .overlay = overlay,
                                         .rule_cases = rule_cases,
                                         .dialect = &dialect,
                                         .elf = &elf,
                                         .predefines = &predefines};
