/* The x86-64 triples and flags. Of all the extensions, only the width of vector registers matters.
 */
#include "base/compiler.h"
#include "targets/options/triple.h"
#include "targets/x86_64/config.h"

enum { XMM = 16, YMM = 32, ZMM = 64 };

/* Flags for single extensions beat -march, in either order. */
struct choices {
    const ccs_target_options *options;
    ccs_target_info *info;
    struct x86_64_config config;
    uint32_t processor_size;
    uint32_t least_size, greatest_size;
};

struct width {
    uint32_t size;
    const char *names;
};

static const struct width processors[] = {
    {ZMM,
     "x86-64-v4 knl knm skylake-avx512 skx cannonlake icelake-client icelake-server cascadelake"
     " cooperlake tigerlake rocketlake sapphirerapids emeraldrapids graniterapids*"
     " diamondrapids novalake znver4 znver5 znver6"},
    {YMM,
     "x86-64-v3 sandybridge corei7-avx ivybridge core-avx-i haswell core-avx2 broadwell skylake"
     " alderlake raptorlake meteorlake arrowlake* lunarlake pantherlake wildcatlake gracemont"
     " sierraforest grandridge clearwaterforest bdver* btver2 znver1 znver2 znver3 yongfeng"
     " shijidadao"},
    {XMM, "x86-64 x86-64-v2 nocona core2 penryn nehalem corei7 westmere bonnell atom silvermont slm"
          " goldmont* tremont k8* opteron* athlon64* athlon-fx amdfam10 barcelona btver1 nano*"
          " eden-x* lujiazui"},
};

/* The registers that each extension brings with it. */
static const struct width extensions[] = {
    {ZMM, "avx512* avx10*"},
    {YMM, "avx avx2 avxifma avxneconvert avxvnni* f16c fma fma4 xop sha512 sm3 sm4"},
    {XMM, "sse* ssse3"},
    {0,
     "mmx 3dnow* abm adx aes amx-* bmi* cld* clflushopt clwb clzero cmpccxadd crc32 cx16 enqcmd"
     " evex512 fsgsbase fxsr gfni hle hreset invpcid kl lwp lzcnt movbe movdir* movrs mwait* pclmul"
     " pconfig pku popcnt prefetch* prfchw ptwrite raoint rdpid rdpru rdrnd rdseed rtm sahf"
     " serialize sgx sha shstk tbm tsxldtrk uintr usermsr vaes vpclmulqdq waitpkg wbnoinvd widekl"
     " xsave* vzeroupper omit-leaf-frame-pointer stack-arg-probe fentry"
     " record-mcount nop-mcount accumulate-outgoing-args tls-direct-seg-refs ieee-fp recip*"
     " direct-extern-access align-double inline-all-stringops sse2avx"},
};

/* The widest registers that are left without each extension. */
static const struct width lacks[] = {
    {YMM, "avx2 avx512f evex512"},
    {XMM, "avx sse3 ssse3 sse4 sse4.1 sse4.2"},
    {0, "sse sse2"},
};

static const char harmless[] =
    "-m64 -mfpmath=* -mprefer-vector-width=* -mprefer-avx128 -mtls-dialect=* -masm=* -mthreads"
    " -mlarge-data-threshold=* -mstack-protector-guard* -mpreferred-stack-boundary=4 -mwin32"
    " -mconsole -mcrtdll=* -mwindows -municode -mmacosx-version-min=* -mmacos-version-min=*"
    " -mavx256-split-* -mno-avx256-split-* -mno-stackrealign -mindirect-branch-cs-prefix";

static const char unmodelled[] =
    "-m16 -m32 -mx32 -miamcu -mapxf -mregparm=* -mskip-rax-setup -mpreferred-stack-boundary=*"
    " -mincoming-stack-boundary=* -mstack-alignment=* -march=native -m96bit-long-double";

static bool find_width(const struct width *table, size_t count, const char *name, uint32_t *size)
{
    for (size_t i = 0; name && i < count; i++) {
        if (ccs__matches(table[i].names, name)) {
            *size = table[i].size;
            return true;
        }
    }
    return false;
}

/* Both drivers drop -mNAME where -mno-NAME follows, and the reverse. */
static bool is_cancelled(const ccs_target_options *options, const char *name, bool is_removal)
{
    for (size_t i = options->compiler_flag_count; i--;) {
        const char *flag = options->compiler_flags[i] ? options->compiler_flags[i] : "";
        const char *removed = after_prefix(flag, "-mno-");
        const char *other = removed ? removed : after_prefix(flag, "-m");
        if (other && same_text(other, name))
            return (removed != NULL) != is_removal;
    }
    return false;
}

static void add_extension(struct choices *choices, const char *name, uint32_t size)
{
    if (choices->info->compiler == CCS_COMPILER_CLANG && ccs__matches("vaes vpclmulqdq", name))
        size = YMM;
    choices->least_size = greater(choices->least_size, size);
    choices->greatest_size = greater(choices->greatest_size, size);
}

static void remove_extension(struct choices *choices, const char *name)
{
    const bool is_gcc = choices->info->compiler == CCS_COMPILER_GCC;
    uint32_t size = ZMM;
    find_width(lacks, COUNT_OF(lacks), name, &size);
    if (ccs__matches(is_gcc ? "xsave" : "f16c fma", name))
        size = is_gcc ? XMM : YMM;
    choices->least_size = lesser(choices->least_size, size);
    choices->greatest_size = lesser(choices->greatest_size, size);
}

static bool take_extension(struct choices *choices, const char *flag)
{
    const char *removed = after_prefix(flag, "-mno-");
    const char *name = removed ? removed : after_prefix(flag, "-m");
    uint32_t size;
    if (!find_width(extensions, COUNT_OF(extensions), name, &size))
        return false;
    if (is_cancelled(choices->options, name, removed != NULL))
        return true;
    if (removed)
        remove_extension(choices, name);
    else
        add_extension(choices, name, size);
    return true;
}

static bool take_abi_flag(struct x86_64_config *config, const char *flag)
{
    if (ccs__matches("-mabi=ms -mabi=sysv", flag))
        config->is_ms_abi = same_text(flag, "-mabi=ms");
    else if (ccs__matches("-mms-bitfields -mno-ms-bitfields", flag))
        config->has_ms_bitfields = same_text(flag, "-mms-bitfields");
    else if (ccs__matches("-mred-zone -mno-red-zone", flag))
        config->has_red_zone = same_text(flag, "-mred-zone");
    else if (ccs__matches("-mlong-double-64 -mlong-double-80 -mlong-double-128", flag))
        config->long_double_bits = strstr(flag, "64") ? 64 : strstr(flag, "80") ? 80 : 128;
    else if (ccs__matches("-mno-80387 -mno-x87 -msoft-float -mno-fp-ret-in-387", flag))
        config->has_x87 = false;
    else if (ccs__matches("-m80387 -mx87 -mhard-float", flag))
        config->has_x87 = true;
    else
        return false;
    return true;
}

static ccs_status take_flag(void *context, const char *flag)
{
    struct choices *choices = context;
    if (after_prefix(flag, "-fcf-protection"))
        return ccs__take_cf_protection(choices->info, flag);
    if (same_text(flag, "-mgeneral-regs-only")) {
        choices->least_size = choices->greatest_size = 0;
        choices->config.has_x87 = false;
        return CCS_OK;
    }
    if (ccs__matches("-mstackrealign -mindirect-branch-register", flag)) {
        choices->info->code_flags |= CCS_CODE_OTHER_DEMANDS;
        return CCS_OK;
    }
    if (ccs__matches(harmless, flag) || take_abi_flag(&choices->config, flag) ||
        find_width(processors, COUNT_OF(processors), after_prefix(flag, "-march="),
                   &choices->processor_size) ||
        take_extension(choices, flag))
        return CCS_OK;
    return ccs__matches(unmodelled, flag) ? CCS_ERR_UNMODELLED_ABI : CCS_ERR_UNKNOWN_FLAG;
}

static struct x86_64_config default_config(const struct triple *triple)
{
    const bool is_windows = triple->platform == CCS_PLATFORM_WINDOWS;
    const bool is_msvc = same_text(triple->libc, "msvc");
    const bool has_quad =
        triple->platform == CCS_PLATFORM_ANDROID || triple->platform == CCS_PLATFORM_OPENHARMONY;
    return (struct x86_64_config){.long_double_bits = is_msvc    ? 64
                                                      : has_quad ? 128
                                                                 : 80,
                                  .is_ms_abi = is_windows,
                                  .is_msvc = is_msvc,
                                  .has_ms_bitfields = is_windows,
                                  .has_x87 = true,
                                  .has_red_zone = !is_windows,
                                  .is_freebsd = same_text(triple->system, "unknown-freebsd")};
}

ccs_status ccs__x86_64_read_options(ccs_target *target, const struct triple *triple,
                                    const ccs_target_options *options)
{
    if (!ccs__matches("x86_64 x86_64h amd64 x64", triple->architecture) ||
        (*triple->abi && !same_text(triple->abi, "elf")))
        return CCS_ERR_UNKNOWN_TRIPLE;
    ccs_target_info *info = &target->info;
    const bool is_haswell =
        same_text(triple->architecture, "x86_64h") && triple->platform == CCS_PLATFORM_APPLE;
    struct choices choices = {.options = options,
                              .info = info,
                              .config = default_config(triple),
                              .processor_size = is_haswell ? YMM : XMM,
                              .greatest_size = ZMM};
    info->family = "x86_64";
    info->pointer_size = info->register_size = 8;
    info->hard_float = info->char_is_signed = true;
    if (same_text(triple->system, "unknown-openbsd"))
        info->code_flags |= CCS_CODE_LANDING_PADS | CCS_CODE_EXECUTE_ONLY;
    const ccs_status status = ccs__apply_flags(target, options, take_flag, &choices);
    if (status != CCS_OK)
        return status;
    if (info->big_endian)
        return CCS_ERR_FLAG_CONFLICT;
    const bool is_own_abi = choices.config.is_ms_abi == (triple->platform == CCS_PLATFORM_WINDOWS);
    if (follows_gcc(target) ? choices.config.is_msvc || triple->platform == CCS_PLATFORM_APPLE
                            : !is_own_abi)
        return CCS_ERR_UNSUPPORTED;
    info->abi = choices.config.is_ms_abi ? "win64" : "sysv";
    info->vector_size =
        lesser(greater(choices.processor_size, choices.least_size), choices.greatest_size);
    info->float_size = lesser(info->vector_size, XMM);
    set_code_flags(info, CCS_CODE_GENERAL_REGISTERS_ONLY, !info->vector_size);
    memcpy(&target->config, &choices.config, sizeof choices.config);
    ccs__name_target(target, triple, "x86_64", triple->platform == CCS_PLATFORM_BARE ? "elf" : "");
    return CCS_OK;
}

const char *const ccs__x86_64_triples[] = {"x86_64-linux-gnu",
                                           "x86_64-apple-darwin",
                                           "x86_64-windows-msvc",
                                           "x86_64-windows-gnu",
                                           "x86_64-linux-android",
                                           "x86_64-unknown-freebsd",
                                           NULL};
