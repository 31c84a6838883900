/* The ARM triples and flags. */
#include "base/compiler.h"
#include "targets/arm/config.h"
#include "targets/arm/cores.h"
#include "targets/options/triple.h"

enum float_abi { FLOAT_SOFT, FLOAT_SOFTFP, FLOAT_HARD };
enum instruction_set { SET_UNSTATED, SET_ARM, SET_THUMB };

/* r4 to r11: the others carry arguments or have a role in calls. */
enum { FIXABLE_REGISTERS = 0x0ff0 };

struct choices {
    ccs_target_info *info;
    struct core core;      /* from -march, or else the triple */
    struct core processor; /* from -mcpu */
    bool has_architecture, has_processor, has_fpu, has_enum_size;
    uint8_t fpu; /* from -mfpu, which beats the core's */
    enum float_abi float_abi;
    enum instruction_set set;
    bool is_thumb_triple;
};

static const char harmless[] =
    "-mfp16-format=ieee -mfp16-format=alternative -mthumb-interwork -mno-thumb-interwork"
    " -mword-relocations -mslow-flash-data -mrestrict-it -mno-restrict-it -mtp=* -mbe8 -mcmse"
    " -mimplicit-it=* -masm-syntax-unified -mno-fdpic";

static ccs_status take_abi_flag(struct choices *choices, const char *flag)
{
    ccs_target_info *info = choices->info;
    if (ccs__matches("-mfloat-abi=soft -msoft-float", flag)) {
        choices->float_abi = FLOAT_SOFT;
    } else if (same_text(flag, "-mfloat-abi=softfp")) {
        choices->float_abi = FLOAT_SOFTFP;
    } else if (ccs__matches("-mfloat-abi=hard -mhard-float", flag)) {
        choices->float_abi = FLOAT_HARD;
    } else if (ccs__matches("-fshort-enums -fno-short-enums", flag)) {
        info->short_enums = same_text(flag, "-fshort-enums");
        choices->has_enum_size = true;
    } else if (ccs__matches("-mabi=aapcs -mabi=aapcs-linux", flag)) {
        /* To GCC these two differ in the default size of an enum. */
        if (!choices->has_enum_size && info->compiler == CCS_COMPILER_GCC)
            info->short_enums = same_text(flag, "-mabi=aapcs");
    } else if (ccs__matches("-mabi=apcs-gnu -mabi=atpcs -mabi=iwmmxt -mabi=aapcs16", flag)) {
        return CCS_ERR_UNMODELLED_ABI;
    } else if (!ccs__matches(harmless, flag)) {
        return CCS_ERR_UNKNOWN_FLAG;
    }
    return CCS_OK;
}

static ccs_status take_code_flag(struct choices *choices, const char *flag)
{
    const char *protection = after_prefix(flag, "-mbranch-protection=");
    const char *fixed = after_prefix(flag, "-ffixed-r");
    if (protection)
        return ccs__take_branch_protection(choices->info, protection);
    if (fixed)
        return ccs__fix_register(choices->info, fixed, FIXABLE_REGISTERS);
    if (ccs__matches("-marm -mthumb -mno-thumb", flag))
        choices->set = same_text(flag, "-mthumb") ? SET_THUMB : SET_ARM;
    else if (same_text(flag, "-mgeneral-regs-only"))
        set_code_flags(choices->info, CCS_CODE_GENERAL_REGISTERS_ONLY, true);
    else
        return take_abi_flag(choices, flag);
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
            ccs__arm_find_architecture(architecture, choices->info, &choices->core);
    else if (processor)
        is_known = choices->has_processor =
            ccs__arm_find_processor(processor, choices->info, &choices->processor);
    else if (fpu && same_text(fpu, "auto"))
        choices->has_fpu = false;
    else if (fpu)
        is_known = choices->has_fpu = ccs__arm_find_fpu(fpu, &choices->fpu);
    else
        return take_code_flag(choices, flag);
    return is_known ? CCS_OK : CCS_ERR_UNKNOWN_FLAG;
}

/* Distributions build GCC for hard float under such names as armv7hl-redhat-linux-gnueabi. Clang
 * knows only SUSE's habit, and lets code use an FPU wherever the system does not forbid it. */
static enum float_abi usual_float_abi(const ccs_target *target, const struct triple *triple)
{
    const bool is_hard_by_name =
        follows_gcc(target) ? ccs__matches("armv6hl armv7hl armv7hnl", triple->architecture) ||
                                  same_text(triple->vendor, "hardfloat")
                            : same_text(triple->vendor, "suse") && same_text(triple->libc, "gnu");
    const bool is_openbsd = same_text(triple->system, "unknown-openbsd");
    if (is_openbsd && follows_clang(target))
        return FLOAT_SOFTFP;
    if (same_text(triple->abi, "eabihf") || is_hard_by_name)
        return FLOAT_HARD;
    if (triple->platform == CCS_PLATFORM_ANDROID || is_openbsd)
        return FLOAT_SOFTFP;
    /* These two are the plain names of the soft-float ABI, whoever compiles for it. */
    const bool is_plain = ccs__matches("arm armeb", triple->architecture) && !*triple->vendor &&
                          same_text(triple->libc, "gnu");
    const bool is_soft = follows_gcc(target) || is_plain || !*triple->abi ||
                         triple->platform == CCS_PLATFORM_BSD ||
                         triple->platform == CCS_PLATFORM_OPENHARMONY;
    return is_soft ? FLOAT_SOFT : FLOAT_SOFTFP;
}

/* For a triple that names none. GCC's is chosen when it is built: these are the usual choices. */
static const char *usual_architecture(const struct choices *choices, const struct triple *triple)
{
    if (same_text(triple->system, "unknown-openbsd"))
        return "v7a";
    if (choices->info->compiler == CCS_COMPILER_CLANG)
        return same_text(triple->system, "unknown-netbsd") ? "v5te"
               : choices->float_abi == FLOAT_HARD          ? "v6kz"
                                                           : "v4t";
    if (choices->float_abi != FLOAT_SOFT || choices->info->big_endian)
        return "v7a";
    return triple->platform == CCS_PLATFORM_BARE ? "v4t" : "v5te";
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
    return ccs__arm_find_architecture(length ? version : usual_architecture(choices, triple),
                                      choices->info, &choices->core);
}

/* In either order, -mcpu refines -march. Where they conflict, GCC obeys -march and Clang -mcpu. */
static struct core choose_core(const ccs_target *target, const struct choices *choices)
{
    const bool obeys_architecture = choices->has_architecture && follows_gcc(target);
    return choices->has_processor && !obeys_architecture ? choices->processor : choices->core;
}

static uint8_t choose_fpu(const ccs_target *target, const struct choices *choices,
                          const struct core *core)
{
    if (choices->float_abi == FLOAT_SOFT)
        return 0;
    if (choices->has_fpu)
        return choices->fpu | (core->fpu & FPU_MVE);
    if (choices->core.names_fpu && !choices->core.fpu)
        return 0;
    if (core->fpu || core->names_fpu || follows_clang(target))
        return core->fpu;

    /* A GCC that is built for float registers has an FPU of its own choice. No place depends on
     * which, so this takes the least. */
    const bool names_core = choices->has_architecture || choices->has_processor;
    if (choices->float_abi == FLOAT_SOFTFP && names_core)
        return 0;
    if (core->profile == CCS_ARM_PROFILE_M)
        return core->has_thumb2 ? FPU_SINGLE : 0;
    return FPU_VFP_D16;
}

static ccs_status apply_choices(ccs_target *target, const struct choices *choices, bool bare_eabi)
{
    const struct core core = choose_core(target, choices);
    const bool is_microcontroller = core.profile == CCS_ARM_PROFILE_M;
    const bool is_thumb = choices->set == SET_UNSTATED
                              ? choices->is_thumb_triple || is_microcontroller
                              : choices->set == SET_THUMB;
    const uint8_t fpu = choose_fpu(target, choices, &core);
    /* Clang would use general registers and still call it hard float. */
    const bool lacks_fpu = !fpu || (follows_clang(target) && is_thumb && !core.has_thumb2);
    /* It would also keep the NEON of +simd beside an -mfpu that has none. */
    const bool is_torn = follows_clang(target) && choices->has_fpu && fpu != core.fpu &&
                         core.names_fpu && core.fpu & FPU_NEON;
    if (is_torn || (is_microcontroller && (!is_thumb || fpu & FPU_NEON)) ||
        (choices->float_abi == FLOAT_HARD && lacks_fpu))
        return CCS_ERR_FLAG_CONFLICT;
    const ccs_arm_isa thumb = core.has_thumb2 ? CCS_ARM_ISA_THUMB2 : CCS_ARM_ISA_THUMB1;
    const struct arm_config config = {.isa = (uint8_t)(is_thumb ? thumb : CCS_ARM_ISA_ARM),
                                      .arch = core.arch,
                                      .profile = core.profile,
                                      .has_vfp = fpu != 0,
                                      .has_d32 = fpu & FPU_D32,
                                      .has_neon = fpu & FPU_NEON,
                                      .has_mve = fpu & FPU_MVE,
                                      .bare_eabi = bare_eabi};
    memcpy(&target->config, &config, sizeof config);
    ccs_target_info *info = &target->info;
    info->hard_float = choices->float_abi == FLOAT_HARD;
    info->abi = info->hard_float ? "aapcs-vfp" : "aapcs";
    info->float_size = !fpu ? 0 : fpu & FPU_DOUBLE ? 8 : 4;
    /* Before v7, Clang passes vectors as NEON does but offers no NEON. */
    const bool offers_neon = config.has_neon && (follows_gcc(target) || core.arch >= CCS_ARM_V7);
    info->vector_size = offers_neon || config.has_mve ? 16 : 0;
    return CCS_OK;
}

/* With no "eabi" in it, a triple means the old APCS or a system's own rules, except on these. */
static bool is_eabi(const struct triple *triple)
{
    return after_prefix(triple->abi, "eabi") || triple->platform == CCS_PLATFORM_ANDROID ||
           triple->platform == CCS_PLATFORM_OPENHARMONY ||
           ccs__matches("rtems unknown-openbsd", triple->system);
}

ccs_status ccs__arm_read_options(ccs_target *target, const struct triple *triple,
                                 const ccs_target_options *options)
{
    ccs_target_info *info = &target->info;
    if (!ccs__matches("arm* thumb*", triple->architecture))
        return CCS_ERR_UNKNOWN_TRIPLE;
    if (ccs__matches("armv4 armv4l armv7k armv7s thumbv7k thumbv7s", triple->architecture))
        return CCS_ERR_UNMODELLED_ABI;
    struct choices choices = {.info = info, .float_abi = usual_float_abi(target, triple)};
    if (!take_architecture(&choices, triple) || ccs__matches("abi64 abin32 sf", triple->abi))
        return CCS_ERR_UNKNOWN_TRIPLE;
    if (!is_eabi(triple) || triple->platform == CCS_PLATFORM_FUCHSIA ||
        (triple->platform == CCS_PLATFORM_ANDROID && choices.core.profile != CCS_ARM_PROFILE_A))
        return CCS_ERR_UNMODELLED_ABI;
    info->family = "arm";
    info->pointer_size = info->register_size = 4;
    info->short_enums = follows_gcc(target) && same_text(triple->system, "none");
    ccs_status status = ccs__apply_flags(target, options, take_flag, &choices);
    if (status == CCS_OK)
        status = apply_choices(target, &choices, !*triple->libc && *triple->abi);
    if (status != CCS_OK)
        return status;
    const bool has_hard_name = triple->platform != CCS_PLATFORM_ANDROID && info->hard_float;
    ccs__name_target(target, triple, info->big_endian ? "armeb" : "arm",
                     has_hard_name ? "eabihf" : "eabi");
    return CCS_OK;
}

const char *const ccs__arm_triples[] = {
    "arm-linux-gnueabi",     "arm-linux-gnueabihf", "armeb-linux-gnueabi", "armeb-linux-gnueabihf",
    "arm-linux-androideabi", "arm-none-eabi",       "arm-none-eabihf",     NULL};
