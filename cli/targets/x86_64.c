/* The switch needs no register of its own. It moves the return address between the stack and the
 * image, so that the stack pointer in an image is the one before the call. */
#include "family.h"

#include "conform/harness/judge.h"

#include <string.h>

enum { REGISTERS = 16, X87_RESULTS = 2, X87_SLOT = 16 };

static struct span locate_float(const struct machine *machine, ccs_reg reg)
{
    const uint32_t width = machine->info->vector_size;
    if (reg.reg_class == CCS_REG_X87 && reg.number < X87_RESULTS)
        return (struct span){REGISTERS * width + reg.number * (uint32_t)X87_SLOT, 10};
    const uint32_t size = reg.reg_class == CCS_REG_FLOAT         ? 16
                          : reg.reg_class == CCS_REG_VECTOR      ? 32
                          : reg.reg_class == CCS_REG_WIDE_VECTOR ? 64
                                                                 : 0;
    return (struct span){reg.number * width, reg.number < REGISTERS && size <= width ? size : 0};
}

static void write_start(FILE *out, const struct machine *machine)
{
    (void)machine;
    write_label(out, "_start");
    fputs("call ccs_main\nxor %edi, %edi\nmov $60, %eax\nsyscall\n", out);
    write_label(out, "ccs_transfer");
    fputs("xor %eax, %eax\ntest %rdi, %rdi\nsetne %al\nsyscall\n", out);
    write_label(out, "__chkstk"); /* stack probes, which keep every register */
    write_label(out, "___chkstk_ms");
    fputs("ret\n", out);
    write_label(out, "__truncsfbf2"); /* Clang moves a __bf16 as a float, which is exact */
    fputs("psrld $16, %xmm0\nmovd %xmm0, %eax\nret\n", out);
}

static void write_moves(FILE *out, const struct machine *machine, const char *image, bool load)
{
    const uint32_t width = machine->info->vector_size;
    for (ccs_reg reg = {0}; next_register(machine, &reg);) {
        const struct span span = locate_register(machine, reg);
        const bool is_general = reg.reg_class == CCS_REG_GENERAL;
        if (!is_general && span.size != width)
            continue;
        const char *move = is_general ? "mov" : width == 16 ? "movups" : "vmovups";
        ccs_reg_info info;
        ccs_reg_describe(machine->target, reg, &info);
        if (load)
            fprintf(out, "%s %s+%u(%%rip), %%%s\n", move, image, span.offset, info.name);
        else
            fprintf(out, "%s %%%s, %s+%u(%%rip)\n", move, info.name, image, span.offset);
    }
}

static uint32_t x87_offset(const struct machine *machine, uint8_t number)
{
    return locate_register(machine, (ccs_reg){CCS_REG_X87, number}).offset;
}

static void write_save(FILE *out, const struct machine *machine, const char *image)
{
    fprintf(out, "popq %s+%d(%%rip)\n", image, IMAGE_LINK);
    write_moves(out, machine, image, false);
    /* The status word holds the number of the top register, which counts down from 8. */
    fprintf(out, "fnstsw %%ax\nshr $11, %%eax\nneg %%eax\nand $7, %%eax\nmov %%al, %s+%d(%%rip)\n",
            image, IMAGE_X87_DEPTH);
    for (uint8_t n = 0; n != X87_RESULTS; n++)
        fprintf(out, "fstpt %s+%u(%%rip)\n", image, x87_offset(machine, n));
    fputs("fninit\n", out);
}

/* A jump to the return address is a return, and any other is a call. */
static void write_load(FILE *out, const struct machine *machine, const char *image, bool jump)
{
    for (uint8_t n = X87_RESULTS; n--;)
        fprintf(out, "cmpb $%d, %s+%d(%%rip)\njbe 1f\nfldt %s+%u(%%rip)\n1:\n", n, image,
                IMAGE_X87_DEPTH, image, x87_offset(machine, n));
    fprintf(out, "mov %s+%d(%%rip), %%rax\ncmp %s+%d(%%rip), %%rax\n", image, IMAGE_PC, image,
            IMAGE_LINK);
    write_moves(out, machine, image, true);
    if (jump)
        fprintf(out, "je 1f\ncall *%s+%d(%%rip)\ncall ccs_leave\n1:\n", image, IMAGE_PC);
    fprintf(out, "jmp *%s+%d(%%rip)\n", image, IMAGE_LINK);
}

static void write_runtime(FILE *out, const struct machine *machine)
{
    if (machine->info->platform == CCS_PLATFORM_WINDOWS)
        fputs("#undef CALLED\n#define CALLED __attribute__((ms_abi))\n", out);
    if (machine->info->platform == CCS_PLATFORM_APPLE)
        fputs("void *memset(void *, int, size_t);\nvoid __bzero(void *t, size_t n) { memset(t, 0, "
              "n); }\n",
              out);
}

/* Up to GCC 12 a callee ends with vzeroupper, though the union that it returns is in ymm0 or zmm0.
 */
static bool clears_union_result(const struct plan *plan, const struct finding *finding)
{
    const size_t result = plan->prototype->arg_count;
    return plan->machine->info->compiler_version <= 12 && finding->check == CHECK_PLACE &&
           finding->value == result && kind_of(plan, result) == CCS_UNION &&
           plan->call.result.pass == CCS_PASS_DIRECT && plan->call.result.size > 16;
}

/* Callers ignore an operand's typedef, and va_arg loads it as that is aligned. */
static bool has_realigned_operand(const struct plan *plan)
{
    for (size_t i = plan->prototype->named_count; i < plan->prototype->arg_count; i++) {
        const ccs_type_info *type = ccs_type_describe(plan->slots[i].type);
        if (type->kind == CCS_ALIGNED && type->align >= 16)
            return true;
    }
    return false;
}

static const char *find_fault(const struct plan *plan, const struct finding *finding)
{
    if (plan->machine->info->compiler != CCS_COMPILER_GCC || finding->trial != TRIAL_CALLEE)
        return NULL;
    if (finding->check == CHECK_FINISH && has_realigned_operand(plan))
        return "underaligned-copy";
    return clears_union_result(plan, finding) ? "cleared-union-result" : NULL;
}

static const struct harness harness = {.locate_float = locate_float,
                                       .write_start = write_start,
                                       .write_save = write_save,
                                       .write_load = write_load,
                                       .write_runtime = write_runtime,
                                       .linux_triple = "x86_64-linux-gnu",
                                       .elf_directives = "",
                                       .find_fault = find_fault};

static char *describe_elf(const struct elf_facts *facts, GPtrArray *flags)
{
    if (!facts->is_64_bit)
        g_ptr_array_add(flags, "-mx32");
    return g_strconcat("x86_64-", facts->system, NULL);
}

static const struct elf_relocation relocations[] = {
    {R_X86_64_64, RELOCATE_ABSOLUTE, 64},
    {R_X86_64_32, RELOCATE_ABSOLUTE, 32},
    {R_X86_64_PC32, RELOCATE_PC_RELATIVE, 32},
    {0},
};

static const struct elf_family elf = {.machine = EM_X86_64,
                                      .describe = describe_elf,
                                      .relocations = relocations,
                                      .unrecorded_flags =
                                          (const char *const[]){"-mavx", "-mavx512f", NULL}};

static const struct source_dialect dialect = {
    /* Every flag that names a processor or an extension, or that sizes long double. */
    .machine_flags =
        "-march=* -mtune=* -mcmodel=* -mlong-double-* -m*ms-bitfields -m*sse* -m*avx* -m*mmx "
        "-m*fma* -m*f16c -m*bmi* -m*popcnt -m*lzcnt -m*aes -m*sha -m*pclmul* -m*cx16 -m*movbe "
        "-m*adx -m*rd* -m*xsave* -m*gfni -m*amx-* -mgeneral-regs-only -fcf-protection*",
    .clang_only_macros = "__FLOAT128__ __tune_k8__ _pascal __pascal",
    .gcc_macros = "#define __ATOMIC_HLE_ACQUIRE 65536\n"
                  "#define __ATOMIC_HLE_RELEASE 131072\n"
                  "#define __DECIMAL_BID_FORMAT__ 1\n"
                  "#define __HAVE_SPECULATION_SAFE_VALUE 1\n"
                  "#define __SIZEOF_FLOAT80__ 16\n"
                  "#define __FLT128_MANT_DIG__ 113\n"
                  "#define __FLT128_DIG__ 33\n"
                  "#define __FLT128_MAX_EXP__ 16384\n"
                  "#define __FLT128_MIN_EXP__ (-16381)\n"
                  "#define __FLT128_MAX__ 0x1.ffffffffffffffffffffffffffffp16383Q\n"
                  "#if __LDBL_MANT_DIG__ == 64\n#define __float80 long double\n#endif\n"
                  "#ifdef __SSE2__\n#define __MMX_WITH_SSE__ 1\n#endif\n"
                  "#ifdef __FMA__\n#define __FP_FAST_FMA 1\n#define __FP_FAST_FMAF 1\n#endif\n"
                  "#ifdef __AVX512F__\n#define __BIGGEST_ALIGNMENT__ 64\n"
                  "#elif defined __AVX__\n#define __BIGGEST_ALIGNMENT__ 32\n#endif\n"
                  "#ifndef _WIN32\n#define __builtin_sysv_va_list __builtin_va_list\n#else\n"
                  "#define _INTEGRAL_MAX_BITS 64\n#define __GXX_MERGED_TYPEINFO_NAMES 0\n"
                  "#endif\n",
    .clang_macros = "#if __clang_major__ >= 22\n#undef _ISO_VOLATILE\n#endif\n",
    .feature_macros = "__*SSE*__ __AVX*__ __MMX__ __FMA*__ __F16C__ __BMI*__ __*CNT__ __AES__ "
                      "__SHA__ __*PCLMUL*__",
    .gcc_attributes =
        "callee_pop_aggregate_return cdecl cf_check fastcall fentry_name fentry_section "
        "force_align_arg_pointer function_return gcc_struct indirect_branch indirect_return "
        "interrupt ms_abi ms_hook_prologue ms_struct naked no_caller_saved_registers "
        "nodirect_extern_access regparm sseregparm stdcall sysv_abi thiscall",
    .clang_headers = "immintrin.h x86intrin.h x86gprintrin.h xmmintrin.h",
    .glibc_triples = "x86_64-linux-gnu",
    .bare_triple = "x86_64-elf",
    .unprototyped_is_variadic = true,
};

static const struct macro_rule architectures[] = {
    {"__x86_64__", "x86_64"},
    {"__i386__", "i386"},
    {0},
};

static const struct macro_rule vector_units[] = {
    {"__AVX512F__", "-mavx512f"},
    {"__AVX__", "-mavx"},
    {"__x86_64__ !__SSE2__", "-mno-sse2"},
    {0},
};

static const struct macro_rule protections[] = {
    {"__CET__&3", "-fcf-protection=full"},
    {"__CET__&2", "-fcf-protection=return"},
    {"__CET__&1", "-fcf-protection=branch"},
    {0},
};

static const struct predefines predefines = {
    .architectures = architectures,
    .flags = (const struct macro_rule *const[]){vector_units, protections, NULL},
};

static const struct rule_case rule_cases[] = {
    {"eightbytes", IN_GENERAL_REGISTER | IN_FLOAT_REGISTER,
     "It has one eightbyte of class INTEGER and one of class SSE."},
    {"eightbytes", IN_GENERAL_REGISTER,
     "It has class INTEGER, as no eightbyte of it holds floats alone."},
    {"eightbytes", IN_FLOAT_REGISTER, "It has class SSE, as it holds no scalar integer."},
    {"eightbytes", 0, "It needs a register for each eightbyte."},
    {0},
};

const struct target_family x86_64_family = {.name = "x86_64",
                                            .harness = &harness,
                                            .rule_cases = rule_cases,
                                            .dialect = &dialect,
                                            .elf = &elf,
                                            .predefines = &predefines};
