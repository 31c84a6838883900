/* The MIPS triples and flags. */
#include "base/compiler.h"
#include "targets/mips/config.h"
#include "targets/options/triple.h"

enum { ABI_UNSTATED = MIPS_N64 + 1 };

struct choices {
    ccs_target_info *info;
    struct mips_config config;
    bool is_soft;
    bool is_single;
    bool has_msa, names_msa;
    bool has_fp_mode;
};

static const char harmless[] =
    "-modd-spreg -mno-odd-spreg -mnan=* -mabs=* -mgpopt -mno-gpopt -G0 -mplt -mno-plt -mshared"
    " -mno-shared -mxgot -mno-xgot -mdsp -mno-dsp -mdspr2 -mvirt -mxpa -mcrc -mloongson-* "
    "-mno-loongson-* -mllsc -mno-llsc -mcheck-zero-division"
    " -mno-check-zero-division -mcompact-branches=* -mno-fix* -mbranch-likely -mno-branch-likely "
    "-mmt -mno-mt -minterlink-* -mno-interlink-*";

static void take_processor(struct mips_config *config, const char *flag)
{
    /* GCC also takes a processor's name without its r, and with k for 000. */
    config->is_mips1 = ccs__matches("-mips1 -march=mips1 -march=r2000 -march=r3000 -march=r3900"
                                    " -march=2000 -march=3000 -march=3900 -march=r2k -march=r3k"
                                    " -march=2k -march=3k",
                                    flag);
    config->is_release6 =
        ccs__matches("-march=i6* -march=p6*", flag) || same_text(flag + strlen(flag) - 2, "r6");
}

static bool take_abi_flag(struct mips_config *config, const char *flag)
{
    if (ccs__matches("-mabi=32 -mabi=o32", flag))
        config->abi = MIPS_O32;
    else if (same_text(flag, "-mabi=n32"))
        config->abi = MIPS_N32;
    else if (ccs__matches("-mabi=64 -mabi=n64", flag))
        config->abi = MIPS_N64;
    else if (ccs__matches("-mabicalls -mno-abicalls", flag))
        config->abicalls = same_text(flag, "-mabicalls");
    else if (ccs__matches("-march=* -mips1 -mips2 -mips3 -mips4 -mips32* -mips64*", flag))
        take_processor(config, flag);
    else
        return ccs__matches(harmless, flag);
    return true;
}

static ccs_status take_flag(void *context, const char *flag)
{
    struct choices *choices = context;
    if (!choices->names_msa && choices->info->compiler == CCS_COMPILER_CLANG &&
        after_prefix(flag, "-march="))
        choices->has_msa = ccs__matches("-march=i6400 -march=i6500", flag);
    if (ccs__matches("-msoft-float -mhard-float -mfloat-abi=soft -mfloat-abi=hard", flag)) {
        choices->is_soft = strstr(flag, "soft") != NULL;
    } else if (ccs__matches("-msingle-float -mdouble-float", flag)) {
        choices->is_single = same_text(flag, "-msingle-float");
    } else if (ccs__matches("-mmsa -mno-msa", flag)) {
        choices->has_msa = same_text(flag, "-mmsa");
        choices->names_msa = true;
    } else if (ccs__matches("-mfp32 -mfpxx -mfp64", flag)) {
        choices->config.fp_mode = flag[4] == '3'   ? MIPS_FP32
                                  : flag[4] == '6' ? MIPS_FP64
                                                   : MIPS_FPXX;
        choices->has_fp_mode = true;
    } else if (ccs__matches("-mips16 -mno-mips16", flag)) {
        set_code_flags(choices->info, CCS_CODE_MIPS16, same_text(flag, "-mips16"));
    } else if (ccs__matches("-mmicromips -mno-micromips", flag)) {
        set_code_flags(choices->info, CCS_CODE_MICROMIPS, same_text(flag, "-mmicromips"));
    } else if (ccs__matches("-mfix-* -mfix4300 -mindirect-jump=hazard", flag)) {
        set_code_flags(choices->info, CCS_CODE_OTHER_DEMANDS, true);
    } else if (ccs__matches("-mabi=o64 -mabi=eabi -mpaired-single", flag)) {
        return CCS_ERR_UNMODELLED_ABI;
    } else if (!take_abi_flag(&choices->config, flag)) {
        return CCS_ERR_UNKNOWN_FLAG;
    }
    return CCS_OK;
}

static bool take_triple(ccs_target *target, const struct triple *triple, struct choices *choices)
{
    const char *name = triple->architecture;
    const bool is_32 = ccs__matches("mips mipsel mipseb mipsisa32 mipsisa32el mipsisa32r2"
                                    " mipsisa32r2el mipsisa32r6 mipsisa32r6el mipsr6 mipsr6el",
                                    name);
    const bool is_64 = ccs__matches("mips64 mips64el mips64eb mipsisa64 mipsisa64el mipsisa64r2"
                                    " mipsisa64r2el mipsisa64r6 mipsisa64r6el mips64r6 mips64r6el",
                                    name);
    if (!(is_32 || is_64) || same_text(triple->abi, "eabi") ||
        (is_32 && after_prefix(triple->abi, "abi")) || triple->platform == CCS_PLATFORM_APPLE ||
        triple->platform == CCS_PLATFORM_WINDOWS)
        return false;
    const bool is_bare = triple->platform == CCS_PLATFORM_BARE;
    /* On bare metal a 64-bit triple means o64 to GCC. */
    choices->config.abi = is_32                              ? MIPS_O32
                          : same_text(triple->abi, "abin32") ? MIPS_N32
                          : is_bare && follows_gcc(target)   ? ABI_UNSTATED
                                                             : MIPS_N64;
    choices->config.is_release6 = strstr(name, "r6") != NULL;
    choices->config.abicalls = !is_bare;
    choices->is_soft = follows_gcc(target) ? same_text(triple->abi, "sf")
                                           : same_text(triple->system, "unknown-freebsd");
    target->info.big_endian = !same_text(name + strlen(name) - 2, "el");
    return true;
}

static ccs_status choose_fpu(struct choices *choices)
{
    struct mips_config *config = &choices->config;
    const bool needs_fp64 = config->abi != MIPS_O32 || choices->has_msa;
    if (choices->is_single && !choices->is_soft && config->abi != MIPS_O32)
        return CCS_ERR_UNMODELLED_ABI;
    if (!choices->has_fp_mode)
        config->fp_mode = needs_fp64 || config->is_release6        ? MIPS_FP64
                          : choices->is_single || config->is_mips1 ? MIPS_FP32
                                                                   : MIPS_FPXX;
    const bool conflicts = (needs_fp64 && config->fp_mode != MIPS_FP64) ||
                           (config->is_mips1 && config->fp_mode != MIPS_FP32) ||
                           (choices->has_msa && (choices->is_soft || choices->is_single));
    return conflicts ? CCS_ERR_FLAG_CONFLICT : CCS_OK;
}

static void name_target(ccs_target *target, const struct triple *triple)
{
    static const char *const architectures[2][2] = {{"mips64el", "mips64"}, {"mipsel", "mips"}};
    static const char *const names[] = {"o32", "n32", "n64"};
    static const char *const suffixes[] = {"", "abin32", "abi64"};
    const uint8_t abi = mips_config(target)->abi;
    const bool is_gnu_or_musl = triple->platform == CCS_PLATFORM_LINUX;
    target->info.abi = names[abi];
    ccs__name_target(target, triple, architectures[is_o32(target)][target->info.big_endian],
                     triple->platform == CCS_PLATFORM_BARE ? "elf"
                     : is_gnu_or_musl                      ? suffixes[abi]
                                                           : "");
}

ccs_status ccs__mips_read_options(ccs_target *target, const struct triple *triple,
                                  const ccs_target_options *options)
{
    struct choices choices = {.info = &target->info};
    if (!take_triple(target, triple, &choices))
        return CCS_ERR_UNKNOWN_TRIPLE;
    ccs_target_info *info = &target->info;
    info->char_is_signed = true;
    ccs_status status = ccs__apply_flags(target, options, take_flag, &choices);
    if (status == CCS_OK)
        status = choices.config.abi == ABI_UNSTATED ? CCS_ERR_UNMODELLED_ABI : choose_fpu(&choices);
    if (status != CCS_OK)
        return status;
    /* FreeBSD's long double is a double there. */
    if (choices.config.abi != MIPS_O32 && same_text(triple->system, "unknown-freebsd"))
        return CCS_ERR_UNMODELLED_ABI;
    memcpy(&target->config, &choices.config, sizeof choices.config);
    info->family = "mips";
    info->pointer_size = choices.config.abi == MIPS_N64 ? 8 : 4;
    info->register_size = choices.config.abi == MIPS_O32 ? 4 : 8;
    info->float_size = choices.is_soft ? 0 : choices.is_single ? 4 : 8;
    info->vector_size = choices.has_msa ? 16 : 0;
    info->hard_float = !choices.is_soft;
    name_target(target, triple);
    return CCS_OK;
}

const char *const ccs__mips_triples[] = {"mips-linux-gnu",
                                         "mipsel-linux-gnu",
                                         "mips64-linux-gnuabin32",
                                         "mips64el-linux-gnuabin32",
                                         "mips64-linux-gnuabi64",
                                         "mips64el-linux-gnuabi64",
                                         NULL};
