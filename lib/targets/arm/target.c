/* The C types and the registers of an ARM target. */
#include "targets/arm/family.h"

static struct data_model data_model(const ccs_target *target)
{
    const bool is_microcontroller = arm_config(target)->profile == CCS_ARM_PROFILE_M;
    const bool is_android = target->info.platform == CCS_PLATFORM_ANDROID;
    return (struct data_model){.long_size = 4,
                               .long_double_size = 8,
                               .half_size = 2,
                               .vector_align_limit = is_android && follows_clang(target) ? 0 : 8,
                               .bitint_align_limit = 8,
                               .atomic_size_limit = follows_gcc(target)  ? 16
                                                    : is_microcontroller ? 4
                                                                         : 8,
                               .atomic_align_limit = 8,
                               .unnamed_bitfields_align = true};
}

static ccs_status configure(ccs_target *target, const struct triple *triple,
                            const ccs_target_options *options)
{
    const ccs_status status = ccs__arm_read_options(target, triple, options);
    if (status != CCS_OK)
        return status;
    static const struct quirk quirks[] = {ARM_QUIRKS(QUIRK_ROW)};
    ccs__choose_quirks(target, quirks, COUNT_OF(quirks));
    target->model = data_model(target);
    target->abi = &ccs__arm_abi;
    target->convention_count = arm_config(target)->has_vfp || target->info.hard_float ? 2 : 1;
    return CCS_OK;
}

ccs_status ccs_arm_subtarget_of(const ccs_target *target, ccs_arm_subtarget *subtarget)
{
    if (!target || !subtarget)
        return CCS_ERR_INVALID;
    if (target->abi != &ccs__arm_abi)
        return CCS_ERR_UNSUPPORTED;
    const struct arm_config *config = arm_config(target);
    *subtarget = (ccs_arm_subtarget){.isa = config->isa,
                                     .arch = config->arch,
                                     .profile = config->profile,
                                     .flags = target->info.big_endian ? CCS_ARM_BIG_ENDIAN : 0};
    return CCS_OK;
}

const struct family ccs__arm_family = {
    .triples = ccs__arm_triples,
    .files = {[CCS_REG_GENERAL] = {16, BANK_GENERAL, 1},
              [CCS_REG_FLOAT] = {32, BANK_FLOAT, 1},
              [CCS_REG_DOUBLE] = {32, BANK_FLOAT, 2},
              [CCS_REG_VECTOR] = {16, BANK_FLOAT, 4}},
    .configure = configure,
    .shape = ccs__arm_shape,
    .split = ccs__arm_split,
    .classify = ccs__arm_classify,
};
