/* The switch works in x16 and x17, which a veneer may change on the way to any function. */
#include "family.h"

#include "conform/harness/judge.h"
#include "input/text.h"

#include <string.h>

enum { ABSENT = 3 << 16, PREDICATES = 16 };

static struct span locate_float(const struct machine *machine, ccs_reg reg)
{
    const uint32_t length = machine->vector_length;
    if (reg.reg_class == CCS_REG_FLOAT)
        return (struct span){reg.number * (length ? length : 16), 16};
    if (reg.reg_class == CCS_REG_SCALABLE)
        return (struct span){reg.number * length, length};
    if (reg.reg_class == CCS_REG_PREDICATE && reg.number < PREDICATES)
        return (struct span){32 * length + reg.number * length / 8, length / 8};
    return (struct span){0, 0};
}

static void write_start(FILE *out, const struct machine *machine)
{
    write_label(out, "_start");
    if (machine->vector_length) /* prctl(PR_SVE_SET_VL), and give up unless that is granted */
        fprintf(out,
                ".arch armv8.2-a+sve\nmov x0, #50\nmov x1, #%u\nmov x8, #167\nsvc #0\n"
                "rdvl x0, #1\ncmp x0, x1\nb.ne 1f\n",
                (unsigned)machine->vector_length);
    fputs("bl ccs_main\n1: mov x0, #0\nmov x8, #93\nsvc #0\n", out);
    write_label(out, "ccs_transfer");
    fputs("cmp x0, #0\nmov x8, #63\ncinc x8, x8, ne\nsvc #0\nret\n", out);
    write_label(out, "__chkstk");
    fputs("ret\n", out);
}

static void write_moves(FILE *out, const struct machine *machine, const char *image,
                        const char *move)
{
    fprintf(out, "adrp x16, %s\nadd x16, x16, :lo12:%s\nadd x17, x16, #%d\n", image, image,
            IMAGE_FLOAT);
    for (int n = 0; n < 31; n++)
        if (!((unsigned)ABSENT >> n & 1))
            fprintf(out, "%s x%d, [x16, #%d]\n", move, n, IMAGE_GENERAL + 8 * n);
    if (!machine->vector_length) {
        for (int n = 0; n < 32; n++)
            fprintf(out, "%s q%d, [x17, #%d]\n", move, n, 16 * n);
        return;
    }
    for (int n = 0; n < 32; n++)
        fprintf(out, "%s z%d, [x17, #%d, mul vl]\n", move, n, n);
    fputs("addvl x17, x17, #16\naddvl x17, x17, #16\n", out);
    for (int n = 0; n < PREDICATES; n++)
        fprintf(out, "%s p%d, [x17, #%d, mul vl]\n", move, n, n);
}

static void write_save(FILE *out, const struct machine *machine, const char *image)
{
    write_moves(out, machine, image, "str");
    fprintf(out, "mov x17, sp\nstr x17, [x16, #%d]\n", IMAGE_GENERAL + 8 * 31);
}

static void write_load(FILE *out, const struct machine *machine, const char *image, bool jump)
{
    write_moves(out, machine, image, "ldr");
    fprintf(out, "ldr x17, [x16, #%d]\nmov sp, x17\n", IMAGE_GENERAL + 8 * 31);
    fputs(jump ? "ldr x17, [x16]\nbr x17\n" : "ret\n", out);
}

/* Clang 22's GlobalISel, which -O0 uses, aligns a record of one 16-byte member to 16 although it is
 * packed. That moves the later arguments too. */
static bool follows_packed_single_member(const struct plan *plan, size_t index)
{
    for (size_t i = 0; i <= index && i < plan->prototype->arg_count; i++) {
        const ccs_value *value = plan->slots[i].value;
        if (is_record_kind(kind_of(plan, i)) && value->piece_count == 1 && value->size == 16 &&
            value->pieces->machine_type > CCS_MT_INTEGER && value->pieces->stack_offset % 16)
            return true;
    }
    return false;
}

/* Clang 22 does not round the last aggregate's slot up, and may start the result's buffer in what
 * the callee takes for its own padding. */
static bool ends_in_padded_aggregate(const struct plan *plan)
{
    for (size_t i = 0; i < plan->prototype->arg_count; i++) {
        const ccs_value *value = plan->slots[i].value;
        const ccs_piece *piece = value->pieces;
        if (value->piece_count == 1 && piece->machine_type == CCS_MT_BYTES && piece->size > 8 &&
            piece->size < piece->slot_size &&
            piece->slot_offset + piece->slot_size == plan->call.summary.stack_size)
            return true;
    }
    return false;
}

/* Up to Clang 16, a caller that also has stack arguments may not store the copy. */
static bool is_lost_scalable_copy(const struct plan *plan, const struct finding *finding)
{
    return plan->machine->info->compiler_version <= 16 && finding->trial == TRIAL_CALLER &&
           finding->check == CHECK_PLACE && kind_of(plan, finding->value) == CCS_SCALABLE &&
           plan->slots[finding->value].value->pass == CCS_PASS_INDIRECT &&
           plan->call.summary.stack_size;
}

static const char *find_clang_aapcs64_fault(const struct plan *plan, const struct finding *finding)
{
    const size_t result = plan->prototype->arg_count;
    const bool big_endian = plan->machine->info->big_endian;
    if (!big_endian && finding->trial != TRIAL_LAYOUT &&
        follows_packed_single_member(plan, finding->value))
        return "packed-lone-member";
    if (is_lost_scalable_copy(plan, finding))
        return "lost-scalable-copy";
    if (finding->trial != TRIAL_CALLER || finding->check != CHECK_PLACE || finding->value != result)
        return NULL;
    if (plan->call.result.pass == CCS_PASS_INDIRECT && ends_in_padded_aggregate(plan))
        return "result-in-padding";
    const bool is_swapped =
        big_endian && kind_of(plan, result) == CCS_ATOMIC && plan->slots[result].size == 16;
    return is_swapped ? "swapped-atomic-result" : NULL;
}

/* GCC 12's va_arg copies such members as ints or __fp16, and alias analysis drops the copy. */
static bool is_copied_as_another_type(const struct plan *plan, size_t index)
{
    if (index < plan->prototype->named_count || index >= plan->prototype->arg_count)
        return false;
    const ccs_kind kind = kind_of(plan, index);
    if ((!is_record_kind(kind) && kind != CCS_COMPLEX) || !plan->slots[index].value->piece_count)
        return false;
    const ccs_piece *piece = plan->slots[index].value->pieces;
    return piece->reg.reg_class == CCS_REG_FLOAT &&
           (piece->machine_type == CCS_MT_VECTOR || piece->size == 2);
}

static const char *find_fault(const struct plan *plan, const struct finding *finding)
{
    const ccs_target_info *info = plan->machine->info;
    if (info->compiler == CCS_COMPILER_CLANG)
        return strcmp(info->abi, "aapcs64") == 0 ? find_clang_aapcs64_fault(plan, finding) : NULL;
    const bool is_aliased = finding->trial == TRIAL_CALLEE && finding->check == CHECK_PLACE &&
                            plan->prototype->variadic &&
                            is_copied_as_another_type(plan, finding->value);
    return is_aliased ? "aliased-operand" : NULL;
}

/* On a big-endian target a z register is not one integer, so a piece cannot describe it. */
static feature_set untestable(const ccs_target_info *info)
{
    return info->big_endian ? SVE_FEATURES : 0;
}

static const struct harness harness = {.absent = ABSENT,
                                       .locate_float = locate_float,
                                       .write_start = write_start,
                                       .write_save = write_save,
                                       .write_load = write_load,
                                       .linux_triple = "aarch64-linux-gnu",
                                       .elf_directives = ".arch armv8.6-a+fp16+sve\n",
                                       .untestable = untestable,
                                       .find_fault = find_fault};

static char *describe_elf(const struct elf_facts *facts, GPtrArray *flags)
{
    if (!facts->is_64_bit)
        g_ptr_array_add(flags, "-mabi=ilp32");
    return g_strconcat(facts->big_endian ? "aarch64_be-" : "aarch64-", facts->system, NULL);
}

static const struct elf_relocation relocations[] = {
    {R_AARCH64_ABS64, RELOCATE_ABSOLUTE, 64},
    {R_AARCH64_ABS32, RELOCATE_ABSOLUTE, 32},
    {R_AARCH64_PREL32, RELOCATE_PC_RELATIVE, 32},
    {0},
};

static const struct elf_family elf = {.machine = EM_AARCH64,
                                      .describe = describe_elf,
                                      .relocations = relocations,
                                      .variant_convention = STO_AARCH64_VARIANT_PCS};

static void add_clang_flags(struct word_list *flags, const struct word_list *chosen,
                            const struct target_options *options, const ccs_target *target)
{
    (void)options;
    const ccs_target_info *info = ccs_target_describe(target);
    word_list_add(flags, info->big_endian ? "-mbig-endian" : "-mlittle-endian");
    if (!info->scalable_size)
        return;
    if (!any_matches("-march=* -mcpu=*", chosen))
        word_list_add(flags, "-march=armv8-a+sve");
    add_formatted(flags, "-msve-vector-bits=%u", 8 * info->scalable_size);
}

static bool structors_return_this(const ccs_target_info *target)
{
    return target->platform == CCS_PLATFORM_APPLE;
}

static const struct source_dialect dialect = {
    .machine_flags =
        "-march=* -mcpu=* -mbranch-protection=* -mgeneral-regs-only -mstrict-align -mcmodel=*",
    .add_flags = add_clang_flags,
    .clang_only_macros = "__ARM_ACLE __ARM_FEATURE_DIRECTED_ROUNDING __ARM_FEATURE_DIV "
                         "__ARM_FEATURE_LDREX __ARM_NEON_FP __ARM_STATE_*",
    .gcc_macros =
        "#define __ARM_ALIGN_MAX_PWR 28\n"
        "#define __ARM_ALIGN_MAX_STACK_PWR 16\n"
        "#if __GNUC__ < 12\n#define __ARM_ARCH 8\n#endif\n"
        "#define __ARM_ARCH_8A 1\n"
        "#define __FLT_EVAL_METHOD_C99__ __FLT_EVAL_METHOD__\n"
        "#define __GCC_DESTRUCTIVE_SIZE 256\n"
        "#define __HAVE_SPECULATION_SAFE_VALUE 1\n"
        "#ifdef __ARM_FEATURE_FP16_SCALAR_ARITHMETIC\n#define __FLT_EVAL_METHOD__ 16\n#endif\n"
        "#define __REGISTER_PREFIX__\n"
        "#ifndef __ARM_FP\n#undef __ARM_FEATURE_FMA\n#undef __ARM_FEATURE_NUMERIC_MAXMIN\n#undef "
        "__ARM_FP16_ARGS\n#undef __ARM_FP16_FORMAT_IEEE\n#undef __FP_FAST_FMA\n#undef "
        "__FP_FAST_FMAF\n#endif\n"
        "#if __GNUC__ < 13\n#undef __ARM_FEATURE_PAUTH\n#undef __ARM_FEATURE_RCPC\n#endif\n"
        "#if __GNUC__ < 14\n#undef __ARM_NEON_SVE_BRIDGE\n#endif\n"
        "#if defined __ARM_FEATURE_SVE && !defined __ARM_FEATURE_SVE_BITS\n"
        "#define __ARM_FEATURE_SVE_BITS 0\n#endif\n",
    .clang_macros = "#if __clang_major__ >= 22\n"
                    "#define __ARM_ACLE 202420\n"
                    "#define __ARM_ACLE_VERSION(y, q, p) (100 * (y) + 10 * (q) + (p))\n"
                    "#define __ARM_NEON_SVE_BRIDGE 1\n"
                    "#define __ARM_PREFETCH_RANGE 1\n"
                    "#define __FUNCTION_MULTI_VERSIONING_SUPPORT_LEVEL 202430\n"
                    "#define __GCC_DESTRUCTIVE_SIZE 256\n"
                    "#endif\n",
    .feature_macros = "__ARM_FEATURE_* __ARM_NEON __ARM_FP*",
    .gcc_attributes = "aarch64_vector_pcs",
    .clang_headers = "arm_neon.h arm_sve.h arm_sme.h",
    .glibc_triples = "aarch64-linux-gnu",
    .glibc_stubs = "lp64 lp64_be",
    .bare_triple = "aarch64-none-elf",
    .structors_return_this = structors_return_this,
};

static const struct macro_rule architectures[] = {
    {"__aarch64__ __ILP32__", "aarch64_32"},
    {"__arm64ec__", "arm64ec"},
    {"__arm64e__", "arm64e"},
    {"__aarch64__", "aarch64"},
    {0},
};

static const struct macro_rule byte_orders[] = {
    {"__AARCH64EB__", "-EB"},
    {"__AARCH64EL__", "-EL"},
    {0},
};

static const struct macro_rule enum_sizes[] = {
    {"__ARM_SIZEOF_MINIMAL_ENUM=1", "-fshort-enums"},
    {"__ARM_SIZEOF_MINIMAL_ENUM=4", "-fno-short-enums"},
    {0},
};

static const struct macro_rule protections[] = {
    {"__ARM_FEATURE_GCS_DEFAULT __ARM_FEATURE_BTI_DEFAULT __ARM_FEATURE_PAC_DEFAULT=1",
     "-mbranch-protection=bti+gcs+pac-ret"},
    {"__ARM_FEATURE_BTI_DEFAULT __ARM_FEATURE_PAC_DEFAULT=1", "-mbranch-protection=bti+pac-ret"},
    {"__ARM_FEATURE_BTI_DEFAULT !__ARM_FEATURE_PAC_DEFAULT !__ARM_FEATURE_GCS_DEFAULT",
     "-mbranch-protection=bti"},
    {0},
};

static const struct predefines predefines = {
    .architectures = architectures,
    .flags = (const struct macro_rule *const[]){byte_orders, enum_sizes, protections, NULL},
};

static const struct rule_case rule_cases[] = {
    {"scalable-by-address", IS_UNNAMED, "It matches `...`, so it travels by address."},
    {"scalable-by-address", 0, "It finds too few scalable registers, so it travels by address."},
    {0},
};

const struct target_family aarch64_family = {.name = "aarch64",
                                             .harness = &harness,
                                             .rule_cases = rule_cases,
                                             .dialect = &dialect,
                                             .elf = &elf,
                                             .predefines = &predefines};
