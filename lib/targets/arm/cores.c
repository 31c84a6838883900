/* scripts/target-defaults holds these tables against the compilers. */
#include "targets/arm/cores.h"

#include "base/compiler.h"
#include "targets/options/triple.h"

enum { V4T, V5, V6, V6T2, V6M, V7A, V7R, V7M, V8A, V8R, V8M_BASE, V8M_MAIN, V8_1M };

static const struct core generations[] = {
    [V4T] = {.arch = CCS_ARM_V4T},
    [V5] = {.arch = CCS_ARM_V5TE},
    [V6] = {.arch = CCS_ARM_V6},
    [V6T2] = {.arch = CCS_ARM_V6T2, .has_thumb2 = true},
    [V6M] = {.arch = CCS_ARM_V6, .profile = CCS_ARM_PROFILE_M},
    [V7A] = {.arch = CCS_ARM_V7, .has_thumb2 = true},
    [V7R] = {.arch = CCS_ARM_V7, .profile = CCS_ARM_PROFILE_R, .has_thumb2 = true},
    [V7M] = {.arch = CCS_ARM_V7, .profile = CCS_ARM_PROFILE_M, .has_thumb2 = true},
    [V8A] = {.arch = CCS_ARM_V8, .has_thumb2 = true},
    [V8R] = {.arch = CCS_ARM_V8, .profile = CCS_ARM_PROFILE_R, .has_thumb2 = true},
    [V8M_BASE] = {.arch = CCS_ARM_V8, .profile = CCS_ARM_PROFILE_M},
    [V8M_MAIN] = {.arch = CCS_ARM_V8, .profile = CCS_ARM_PROFILE_M, .has_thumb2 = true},
    [V8_1M] = {.arch = CCS_ARM_V8,
               .profile = CCS_ARM_PROFILE_M,
               .has_thumb2 = true,
               .may_have_mve = true},
};

/* The first row that matches counts. Names are without their hyphens. */
struct core_row {
    const char *names;
    uint8_t generation;
    uint8_t gcc_fpu, clang_fpu;
};

static const struct core_row architectures[] = {
    {"v4t v4tl", V4T, 0, 0},
    {"v5t v5te v5tel v5tej v5tejl", V5, 0, 0},
    {"v6 v6l v6hl v6j v6k v6z v6kz v6zk", V6, 0, FPU_VFP_D16},
    {"v6t2", V6T2, 0, 0},
    {"v6m v6sm", V6M, 0, 0},
    {"v7 v7a v7l v7hl v7ve", V7A, 0, FPU_WITH_NEON},
    {"v7neon v7hnl", V7A, FPU_WITH_NEON, FPU_WITH_NEON},
    {"v7r", V7R, 0, 0},
    {"v7m", V7M, 0, 0},
    {"v7em", V7M, 0, FPU_SINGLE},
    {"v8 v8a v8l v8.1a v8.2a v8.3a v8.4a v8.5a v8.6a v8.7a v8.8a v8.9a v9a v9.1a v9.2a v9.3a v9.4a"
     " v9.5a v9.6a",
     V8A, 0, FPU_WITH_NEON},
    {"v8r", V8R, 0, FPU_SINGLE},
    {"v8m.base", V8M_BASE, 0, 0},
    {"v8m.main", V8M_MAIN, 0, FPU_VFP_D16},
    {"v8.1m.main", V8_1M, 0, FPU_SINGLE},
};

static const struct core_row processors[] = {
    {"arm7tdmi arm7tdmis arm710t arm720t arm740t arm9 arm9tdmi arm920 arm920t arm922t arm940t"
     " ep9312",
     V4T, 0, 0},
    {"arm10tdmi arm1020t xscale fa606te fa626te fmp626 fa726te", V5, 0, 0},
    {"arm9e arm926ejs arm946es arm966es arm968es arm10e arm1020e arm1022e arm1026ejs", V5,
     FPU_VFP_D16, 0},
    {"arm1136js arm1176jzs mpcorenovfp", V6, 0, 0},
    {"arm1136jfs arm1176jzfs mpcore", V6, FPU_VFP_D16, FPU_VFP_D16},
    {"arm1156t2s", V6T2, 0, 0},
    {"arm1156t2fs", V6T2, FPU_VFP_D16, FPU_VFP_D16},
    {"cortexm0 cortexm0.* cortexm0plus* cortexm1 cortexm1.* sc000", V6M, 0, 0},
    {"cortexa5 cortexa7 cortexa8 cortexa9 cortexa12 cortexa15* cortexa17* krait", V7A,
     FPU_WITH_NEON, FPU_WITH_NEON},
    {"genericarmv7a marvellpj4", V7A, FPU_VFP_D16, FPU_VFP_D16},
    {"cortexr4", V7R, 0, 0},
    {"cortexr4f cortexr5 cortexr7 cortexr8", V7R, FPU_VFP_D16, FPU_VFP_D16},
    {"cortexm3 sc300", V7M, 0, 0},
    {"cortexm4", V7M, FPU_SINGLE, FPU_SINGLE},
    {"cortexm7", V7M, FPU_VFP_D16, FPU_VFP_D16},
    {"cortexa32 cortexa35 cortexa53 cortexa55 cortexa57* cortexa72* cortexa73* cortexa75*"
     " cortexa76* cortexa77 cortexa78* cortexa510 cortexa710 cortexx1* neoverse* cyclone exynosm*"
     " kryo xgene1",
     V8A, FPU_WITH_NEON, FPU_WITH_NEON},
    {"cortexr52 cortexr52plus", V8R, FPU_WITH_NEON, FPU_WITH_NEON},
    {"cortexm23", V8M_BASE, 0, 0},
    {"cortexm33 cortexm35p starmc1", V8M_MAIN, FPU_SINGLE, FPU_SINGLE},
    {"cortexm52 cortexm55 cortexm85 starmc3", V8_1M, FPU_VFP_D16 | FPU_MVE, FPU_VFP_D16 | FPU_MVE},
};

bool ccs__arm_find_fpu(const char *name, uint8_t *fpu)
{
    static const struct {
        const char *names;
        uint8_t fpu;
    } fpus[] = {
        {"none softvfp", 0},
        {"fpv4-sp-d16 vfpv4-sp-d16 fpv5-sp-d16 vfpv3xd vfpv3xd-fp16 fp-armv8-fullfp16-sp-d16",
         FPU_SINGLE},
        {"vfp vfpv2 vfpv3-d16 vfpv3-d16-fp16 vfpv4-d16 fpv5-d16 fp-armv8-fullfp16-d16",
         FPU_VFP_D16},
        {"vfp3 vfpv3 vfpv3-fp16 vfpv4 fp-armv8", FPU_VFP_D32},
        {"neon neon-vfpv3 neon-fp16 neon-vfpv4 neon-fp-armv8 crypto-neon-fp-armv8", FPU_WITH_NEON},
    };
    for (size_t i = 0; i < COUNT_OF(fpus); i++) {
        if (ccs__matches(fpus[i].names, name)) {
            *fpu = fpus[i].fpu;
            return true;
        }
    }
    return false;
}

static bool is_clang_before(const ccs_target_info *info, uint32_t version)
{
    return info->compiler == CCS_COMPILER_CLANG && info->compiler_version < version;
}

/* GCC rejects an extension that the architecture cannot have. Clang takes it, to no sane effect. */
static bool can_have(const struct core *core, const char *extension)
{
    const bool is_application = core->profile == CCS_ARM_PROFILE_A && core->arch >= CCS_ARM_V7;
    if (ccs__matches("mve mve.fp", extension))
        return core->may_have_mve;
    if (ccs__matches("simd crypto dotprod i8mm bf16", extension))
        return is_application || core->fpu & FPU_NEON;
    return core->arch >= CCS_ARM_V7 || !same_text(extension, "nofp.dp");
}

static bool take_extension(const char *name, const ccs_target_info *info, struct core *core)
{
    const bool is_gcc = info->compiler == CCS_COMPILER_GCC;
    const bool is_microcontroller = core->profile == CCS_ARM_PROFILE_M;
    uint8_t added = 0, removed = 0;
    if (!is_gcc && !can_have(core, name))
        return false;
    /* Older releases of Clang take these and do nothing. */
    if ((is_clang_before(info, 18) && same_text(name, "nofp.dp")) ||
        (is_clang_before(info, 21) && same_text(name, "nosimd")))
        return true;
    if (same_text(name, "fp"))
        added = !is_gcc ? 0 : is_microcontroller ? FPU_SINGLE : FPU_VFP_D16;
    else if (ccs__matches("fp.sp fpv5", name))
        added = FPU_SINGLE;
    else if (same_text(name, "fp.dp"))
        added = FPU_VFP_D16;
    else if (ccs__matches("simd crypto dotprod i8mm", name))
        added = FPU_WITH_NEON;
    else if (ccs__matches("fp16 fp16fml bf16", name))
        added = is_gcc ? FPU_WITH_NEON : 0;
    else if (same_text(name, "mve"))
        added = FPU_MVE;
    else if (same_text(name, "mve.fp"))
        added = FPU_MVE | FPU_SINGLE;
    else if (same_text(name, "nofp"))
        removed = FPU_WITH_NEON;
    else if (same_text(name, "nofp.dp"))
        removed = FPU_WITH_NEON & ~FPU_SINGLE;
    else if (same_text(name, "nosimd"))
        removed = FPU_NEON;
    else if (ccs__matches("nomve nodsp", name))
        removed = FPU_MVE;
    else if (!ccs__arm_find_fpu(name, &added) &&
             !ccs__matches("crc nocrc nocrypto dsp idiv noidiv mp sec virt sb predres ras noras lob"
                           " pacbti nopacbti cdecp* nomve.fp",
                           name))
        return false;
    core->fpu = (uint8_t)((core->fpu | added) & ~removed);
    core->names_fpu |= added || removed & FPU_SINGLE;
    return true;
}

static void drop_hyphens(char *word)
{
    char *end = word;
    for (; *word; word++)
        if (*word != '-')
            *end++ = *word;
    *end = '\0';
}

static bool find_core(const struct core_row *rows, size_t count, const char *name,
                      const ccs_target_info *info, struct core *core)
{
    char word[TRIPLE_WORD_SIZE];
    const char *rest = ccs__take_word(name, word);
    if (!rest)
        return false;
    drop_hyphens(word);
    const struct core_row *row = rows;
    while (row < rows + count && !ccs__matches(row->names, word))
        row++;
    if (row == rows + count)
        return false;
    *core = generations[row->generation];
    core->fpu = info->compiler == CCS_COMPILER_GCC ? row->gcc_fpu : row->clang_fpu;
    if (row->generation == V8R && is_clang_before(info, 19))
        core->fpu = FPU_WITH_NEON;
    while (*rest) {
        rest = ccs__take_word(rest + 1, word);
        if (!rest || !take_extension(word, info, core))
            return false;
    }
    return true;
}

bool ccs__arm_find_architecture(const char *name, const ccs_target_info *info, struct core *core)
{
    if (!find_core(architectures, COUNT_OF(architectures), name, info, core))
        return false;
    /* To Clang these ask for a form of the architecture's default FPU, and v7E-M has none. */
    if (info->compiler == CCS_COMPILER_CLANG &&
        ccs__matches("v7e-m+fp v7em+fp v7e-m+nofp.dp v7em+nofp.dp", name))
        core->fpu = 0;
    return true;
}

bool ccs__arm_find_processor(const char *name, const ccs_target_info *info, struct core *core)
{
    /* Clang leaves these with NEON and no FPU. */
    if (info->compiler == CCS_COMPILER_CLANG &&
        ccs__matches("cortex-a510+nofp cortex-a710+nofp neoverse-n2+nofp", name))
        return false;
    return find_core(processors, COUNT_OF(processors), name, info, core);
}
