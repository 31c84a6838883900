#include "targets/arm/cores.h"

#include "base/compiler.h"
#include "targets/options/triple.h"

static const struct row {
    const char *architectures; /* without hyphens */
    const char *processors;
    struct core core;
} rows[] = {
    {"v4t v4tl",
     "arm7tdmi* arm720t arm9tdmi arm920t arm922t arm940t",
     {CCS_ARM_V4T, CCS_ARM_PROFILE_A, false, 0}},
    {"v5t v5te v5tel v5tej v5tejl",
     "arm9e arm926ejs arm946es arm966es arm968es arm102* xscale",
     {CCS_ARM_V5TE, CCS_ARM_PROFILE_A, false, 0}},
    {"v6 v6l v6hl v6j v6k v6z v6kz v6zk",
     "arm1136* arm1176* mpcore",
     {CCS_ARM_V6, CCS_ARM_PROFILE_A, false, 0}},
    {"v6t2", "arm1156*", {CCS_ARM_V6T2, CCS_ARM_PROFILE_A, true, 0}},
    {"v6m v6sm", "cortexm0* cortexm1 cortexm1.*", {CCS_ARM_V6, CCS_ARM_PROFILE_M, false, 0}},
    {"v7 v7a v7l v7hl v7ve v7neon",
     "cortexa5 cortexa7 cortexa8 cortexa9 cortexa12 cortexa15* cortexa17* genericarmv7a"
     " marvellpj4",
     {CCS_ARM_V7, CCS_ARM_PROFILE_A, true, 0}},
    {"v7r",
     "cortexr4 cortexr4f cortexr5 cortexr7 cortexr8",
     {CCS_ARM_V7, CCS_ARM_PROFILE_R, true, 0}},
    {"v7m v7em", "cortexm3 cortexm4", {CCS_ARM_V7, CCS_ARM_PROFILE_M, true, 0}},
    {"", "cortexm7", {CCS_ARM_V7, CCS_ARM_PROFILE_M, true, FPU_D16}},
    {"v8 v8a v8l v8.1a v8.2a v8.3a v8.4a v8.5a v8.6a v9a",
     "cortexa32 cortexa35 cortexa53 cortexa55 cortexa57* cortexa72* cortexa73* cortexa75*"
     " cortexa76* cortexa77 cortexa78* cortexa710 cortexx1* neoverse*",
     {CCS_ARM_V8, CCS_ARM_PROFILE_A, true, 0}},
    {"v8r", "cortexr52*", {CCS_ARM_V8, CCS_ARM_PROFILE_R, true, 0}},
    {"v8m.base", "cortexm23", {CCS_ARM_V8, CCS_ARM_PROFILE_M, false, 0}},
    {"v8m.main v8.1m.main", "cortexm33 cortexm35p", {CCS_ARM_V8, CCS_ARM_PROFILE_M, true, 0}},
    {"", "cortexm55 cortexm85", {CCS_ARM_V8, CCS_ARM_PROFILE_M, true, FPU_MVE}},
};

CCS_SMALL bool ccs__arm_find_fpu(const char *name, enum fpu *fpu)
{
    static const char *const names[] = {
        [FPU_UNSTATED] = "auto",
        [FPU_NONE] = "none nofp",
        [FPU_SINGLE] = "fpv4-sp-d16 fpv5-sp-d16 vfpv3xd vfpv3xd-fp16 fp.sp nofp.dp fpv5",
        [FPU_D16] = "vfp vfpv2 vfpv3-d16 vfpv3-d16-fp16 vfpv4-d16 fpv5-d16 fp.dp nosimd nomve",
        [FPU_D32] = "vfp3 vfpv3 vfpv3-fp16 vfpv4 fp-armv8",
        [FPU_NEON] = "neon neon-vfpv3 neon-fp16 neon-vfpv4 neon-fp-armv8 crypto-neon-fp-armv8 simd",
        [FPU_MVE] = "mve mve.fp",
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (ccs__matches(names[i], name)) {
            *fpu = (enum fpu)i;
            return true;
        }
    }
    return false;
}

/* Copies up to the next `+`, and returns where it stopped; NULL if that is too long. */
static const char *take_word(const char *text, bool keeps_hyphens, char word[TRIPLE_WORD_SIZE])
{
    size_t length = 0;
    for (; *text && *text != '+'; text++) {
        if (length + 1 == TRIPLE_WORD_SIZE)
            return NULL;
        if (keeps_hyphens || *text != '-')
            word[length++] = *text;
    }
    word[length] = '\0';
    return text;
}

static bool take_extensions(const char *text, struct core *core)
{
    while (*text) {
        char word[TRIPLE_WORD_SIZE];
        enum fpu fpu = core->fpu;
        text = take_word(text + 1, true, word);
        if (!text)
            return false;
        if (fpu == FPU_MVE && ccs__matches("fp fp.dp nofp.dp nomve.fp", word))
            continue;
        if (same_text(word, "fp")) {
            fpu = core->profile == CCS_ARM_PROFILE_M ? FPU_SINGLE : FPU_D16;
        } else if (!ccs__arm_find_fpu(word, &fpu) &&
                   !ccs__matches("crc crypto nocrypto dsp nodsp idiv mp sec sb predres dotprod i8mm"
                                 " bf16 pacbti nopacbti cdecp* fp16 fp16fml noidiv",
                                 word)) {
            return false;
        }
        core->fpu = (uint8_t)fpu;
    }
    return true;
}

static bool find(const char *name, bool is_processor, struct core *core)
{
    char word[TRIPLE_WORD_SIZE];
    const char *extensions = take_word(name, false, word);
    for (size_t i = 0; extensions && i < COUNT_OF(rows); i++) {
        if (ccs__matches(is_processor ? rows[i].processors : rows[i].architectures, word)) {
            *core = rows[i].core;
            return take_extensions(extensions, core);
        }
    }
    return false;
}

CCS_SMALL bool ccs__arm_find_architecture(const char *name, struct core *core)
{
    return find(name, false, core);
}

CCS_SMALL bool ccs__arm_find_processor(const char *name, struct core *core)
{
    return find(name, true, core);
}
