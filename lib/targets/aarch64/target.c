/* The C types and the registers of an AArch64 target. */
#include "targets/aarch64/family.h"

static struct data_model data_model(const ccs_target *target)
{
    const bool is_standard = !is_apple(target) && !is_windows(target);
    return (struct data_model){.long_size = is_windows(target) ? 4 : 8,
                               .long_double_size = is_standard ? 16 : 8,
                               .float128_size = is_standard ? 16 : 0,
                               .int128_size = 16,
                               .half_size = 2,
                               .vector_align_limit = 16,
                               .bitint_align_limit =
                                   has_quirk(target, QUIRK_BITINT_IN_WORDS) ? 8 : 16,
                               .atomic_size_limit = 16,
                               .atomic_align_limit = 16,
                               .unnamed_bitfields_align = is_standard,
                               .microsoft_layout = is_windows(target),
                               .microsoft_classes = is_windows(target),
                               .destructible_size_limit = is_windows(target) ? 16 : 0,
                               .has_scalable_vectors = is_standard};
}

static ccs_status configure(ccs_target *target, const struct triple *triple,
                            const ccs_target_options *options)
{
    const ccs_status status = ccs__aarch64_read_options(target, triple, options);
    if (status != CCS_OK)
        return status;
    static const struct quirk quirks[] = {AARCH64_QUIRKS(QUIRK_ROW)};
    ccs__choose_quirks(target, quirks, COUNT_OF(quirks));
    target->model = data_model(target);
    target->abi = &ccs__aarch64_abi;
    target->convention_count = is_windows(target) ? 2 : 1;
    return CCS_OK;
}

const struct family ccs__aarch64_family = {
    .triples = ccs__aarch64_triples,
    .files = {[CCS_REG_GENERAL] = {32, BANK_GENERAL, 1},
              [CCS_REG_FLOAT] = {32, BANK_FLOAT, 1},
              [CCS_REG_SCALABLE] = {32, BANK_FLOAT, 1},
              [CCS_REG_PREDICATE] = {16, BANK_PREDICATE, 1}},
    .configure = configure,
    .shape = ccs__aarch64_shape,
    .split = ccs__aarch64_split,
    .classify = ccs__aarch64_classify,
};
