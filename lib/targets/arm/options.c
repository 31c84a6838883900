/* The ARM triples and flags. */
#include "base/compiler.h"
#include "targets/arm/config.h"
#include "targets/arm/cores.h"
#include "targets/options/triple.h"

enum float_abi { FLOAT_SOFT, FLOAT_SOFTFP, FLOAT_HARD };
enum instruction_set { SET_UNSTATED, SET_ARM, SET_THUMB };

struct choices {
    ccs_target_info *info;
    struct core core;      /* from -march, or else the triple */
    struct core processor; /* from -mcpu */
    bool has_architecture, has_processor;
    enum fpu fpu; /* from -mfpu, which beats the core's */
    enum float_abi float_abi;
    enum instruction_set set;
    bool is_thumb_triple;
};

static const char harmless[] =
    "-mfp16-format=ieee -mfp16-format=alternative -mthumb-interwork -mno-thumb-interwork"
    " -mword-relocations"
    " -mslow-flash-data -mrestrict-it -mno-restrict-it -mtp=* -mbe8";

static ccs_status take_abi_flag(struct choices *choices, const char *flag)
{
    if (ccs__matches("-mfloat-abi=soft -msoft-float", flag))
        choices->float_abi = FLOAT_SOFT;
    else if (same_text(flag, "-mfloat-abi=softfp"))
        choices->float_abi = FLOAT_SOFTFP;
    else if (ccs__matches("-mfloat-abi=hard -mhard-float", flag))
        choices->float_abi = FLOAT_HARD;
    else if (ccs__matches("-mabi=aapcs -mabi=aapcs-linux", flag))
        choices->info->short_enums =
            choices->info->compiler == CCS_COMPILER_GCC && same_text(flag, "-mabi=aapcs");
    else if (ccs__matches("-mabi=apcs-gnu -mabi=atpcs -mabi=iwmmxt -mabi=aapcs16", flag))
        return CCS_ERR_UNMODELLED_ABI;
    else if (!ccs__matches(harmless, flag))
        return CCS_ERR_UNKNOWN_FLAG;
    return CCS_OK;
}

static ccs_status take_flag(void *context, const char *flag)
{
    struct choices *choices = context;
    const char *architecture = after_prefix(flag, "-march=arm");
    const char *processor = after_prefix(flag, "-mcpu=");
    const char *fpu = after_prefix(flag, "-mfpu=");
    bool is_known = true;
    if (architecture)
        is_known = choices->has_architecture =
            ccs__arm_find_architecture(architecture, &choices->core);
    else if (processor)
        is_known = choices->has_processor = ccs__arm_find_processor(processor, &choices->processor);
    else if (fpu)
        is_known = ccs__arm_find_fpu(fpu, &choices->fpu);
    else if (ccs__matches("-marm -mthumb", flag))
        choices->set = same_text(flag, "-marm") ? SET_ARM : SET_THUMB;
    else
        return take_abi_flag(choices, flag);
    return is_known ? CCS_OK : CCS_ERR_UNKNOWN_FLAG;
}

/* Reads such as "arm", "armeb", "armv7l", "thumbv7em", "armebv7r" and "armv7eb". */
static bool take_architecture(struct choices *choices, const struct triple *triple)
{
    const char *thumb = after_prefix(triple->architecture, "thumb");
    const char *rest = thumb ? thumb : after_prefix(triple->architecture, "arm");
    if (!rest)
        return false;
    choices->is_thumb_triple = thumb != NULL;
    char version[TRIPLE_WORD_SIZE];
    const bool starts_big = after_prefix(rest, "eb") != NULL;
    size_t length = strlen(rest += starts_big ? 2 : 0);
    const bool ends_big = length > 2 && same_text(rest + length - 2, "eb");
    length -= ends_big ? 2 : 0;
    memcpy(version, rest, length);
    version[length] = '\0';
    choices->info->big_endian = starts_big || ends_big;

    const bool is_modern = choices->float_abi != FLOAT_SOFT || choices->info->big_endian;
    const char *usual = is_modern ? "v7a" : triple->platform == CCS_PLATFORM_BARE ? "v4t" : "v5te";
    return ccs__arm_find_architecture(length ? version : usual, &choices->core);
}

/* In either order, -mcpu refines -march. Where they conflict, GCC obeys -march and Clang -mcpu. */
static void choose_core(const ccs_target *target, struct choices *choices)
{
    struct core *core = &choices->core;
    const struct core *processor = &choices->processor;
    const bool agree = core->arch == processor->arch && core->profile == processor->profile &&
                       core->has_thumb2 == processor->has_thumb2;
    const bool keeps_architecture =
        choices->has_architecture && (agree ? !processor->fpu : follows_gcc(target));
    if (choices->has_processor && !keeps_architecture)
        *core = *processor;
}

/* An FPU that nothing names is taken to have NEON, where the profile can. */
static enum fpu choose_fpu(const struct choices *choices)
{
    const struct core *core = &choices->core;
    if (choices->float_abi == FLOAT_SOFT)
        return FPU_NONE;
    if (choices->fpu != FPU_UNSTATED && (core->fpu != FPU_MVE || choices->fpu == FPU_NONE))
        return choices->fpu;
    if (core->fpu != FPU_UNSTATED)
        return core->fpu;
    if (core->profile == CCS_ARM_PROFILE_M)
        return core->has_thumb2 ? FPU_SINGLE : FPU_NONE;
    const bool is_old = core->arch == CCS_ARM_V6 || core->arch == CCS_ARM_V6T2;
    return core->profile == CCS_ARM_PROFILE_R || is_old ? FPU_D16 : FPU_NEON;
}

static ccs_status apply_choices(ccs_target *target, const struct choices *choices, bool bare_eabi)
{
    const struct core *core = &choices->core;
    const bool is_microcontroller = core->profile == CCS_ARM_PROFILE_M;
    const bool is_thumb = choices->set == SET_UNSTATED
                              ? choices->is_thumb_triple || is_microcontroller
                              : choices->set == SET_THUMB;
    const enum fpu fpu = choose_fpu(choices);
    if ((is_microcontroller && (!is_thumb || fpu == FPU_NEON)) ||
        (choices->float_abi == FLOAT_HARD && fpu == FPU_NONE))
        return CCS_ERR_FLAG_CONFLICT;
    const ccs_arm_isa thumb = core->has_thumb2 ? CCS_ARM_ISA_THUMB2 : CCS_ARM_ISA_THUMB1;
    const struct arm_config config = {.isa = (uint8_t)(is_thumb ? thumb : CCS_ARM_ISA_ARM),
                                      .arch = core->arch,
                                      .profile = core->profile,
                                      .has_vfp = fpu != FPU_NONE,
                                      .has_d32 = fpu == FPU_D32 || fpu == FPU_NEON,
                                      .has_neon = fpu == FPU_NEON,
                                      .has_mve = fpu == FPU_MVE,
                                      .bare_eabi = bare_eabi};
    memcpy(&target->config, &config, sizeof config);
    ccs_target_info *info = &target->info;
    info->hard_float = choices->float_abi == FLOAT_HARD;
    info->abi = info->hard_float ? "aapcs-vfp" : "aapcs";
    info->float_size = fpu == FPU_NONE ? 0 : fpu == FPU_SINGLE ? 4 : 8;
    info->vector_size = config.has_neon || config.has_mve ? 16 : 0;
    return CCS_OK;
}

ccs_status ccs__arm_read_options(ccs_target *target, const struct triple *triple,
                                 const ccs_target_options *options)
{
    ccs_target_info *info = &target->info;
    const bool is_android = triple->platform == CCS_PLATFORM_ANDROID;
    struct choices choices = {.info = info,
                              .float_abi = same_text(triple->abi, "eabihf") ? FLOAT_HARD
                                           : is_android                     ? FLOAT_SOFTFP
                                                                            : FLOAT_SOFT};
    if (ccs__matches("armv7k armv7s", triple->architecture))
        return CCS_ERR_UNMODELLED_ABI;
    if (!take_architecture(&choices, triple) || ccs__matches("abi64 abin32 sf", triple->abi))
        return CCS_ERR_UNKNOWN_TRIPLE;
    /* With no "eabi" in it, a triple means the old APCS, or Apple's or Windows' own rules. */
    if (!after_prefix(triple->abi, "eabi") && !is_android)
        return CCS_ERR_UNMODELLED_ABI;
    info->family = "arm";
    info->pointer_size = info->register_size = 4;
    info->short_enums = triple->platform == CCS_PLATFORM_BARE && follows_gcc(target);
    ccs_status status = ccs__apply_flags(target, options, take_flag, &choices);
    choose_core(target, &choices);
    if (status == CCS_OK)
        status = apply_choices(target, &choices, !*triple->libc);
    if (status != CCS_OK)
        return status;
    ccs__name_target(target, triple, info->big_endian ? "armeb" : "arm",
                     info->hard_float && !is_android ? "eabihf" : "eabi");
    return CCS_OK;
}

const char *const ccs__arm_triples[] = {
    "arm-linux-gnueabi",     "arm-linux-gnueabihf", "armeb-linux-gnueabi", "armeb-linux-gnueabihf",
    "arm-linux-androideabi", "arm-none-eabi",       "arm-none-eabihf",     NULL};
