/* The C types and the registers of an x86-64 target. */
#include "targets/x86_64/family.h"

static struct data_model data_model(const ccs_target *target)
{
    const struct x86_64_config *config = x86_64_config(target);
    const bool is_apple = target->info.platform == CCS_PLATFORM_APPLE;
    return (struct data_model){
        .long_size = target->info.platform == CCS_PLATFORM_WINDOWS ? 4 : 8,
        .long_double_size = config->long_double_bits == 64 ? 8 : 16,
        .long_double_padding = config->long_double_bits == 80 ? 16 - X87_SIZE : 0,
        .float128_size = config->is_msvc || is_apple ? 0 : 16,
        .int128_size = 16,
        .half_size = 2,
        .lacks_fp16 = true,
        .vector_align_limit = is_apple ? greater(16, target->info.vector_size) : 0,
        .bitint_align_limit = 8,
        .atomic_size_limit = 16,
        .atomic_align_limit = 16,
        .microsoft_layout = config->is_msvc,
        .ms_struct = config->has_ms_bitfields,
        .microsoft_classes = config->is_msvc,
        .destructible_size_limit = config->is_msvc ? 8 : 0};
}

/* Each ABI's `begin` refuses a convention that is not its own. */
static const struct abi *choose_abi(ccs_convention convention)
{
    return convention == CCS_CONV_X86_64_MS ? &ccs__x86_64_win64_abi : &ccs__x86_64_sysv_abi;
}

static ccs_status configure(ccs_target *target, const struct triple *triple,
                            const ccs_target_options *options)
{
    const ccs_status status = ccs__x86_64_read_options(target, triple, options);
    if (status != CCS_OK)
        return status;
    static const struct quirk quirks[] = {X86_64_QUIRKS(QUIRK_ROW)};
    ccs__choose_quirks(target, quirks, COUNT_OF(quirks));
    target->model = data_model(target);
    target->abi = x86_64_config(target)->is_ms_abi ? &ccs__x86_64_win64_abi : &ccs__x86_64_sysv_abi;
    target->convention_count = 2;
    return CCS_OK;
}

static void split(const ccs_type *type, struct split *split)
{
    const ccs_rule class_rule = class_address_rule(type, split);
    if (class_rule)
        ccs__split_address(split, class_rule);
    else if (split->convention == SYSV)
        ccs__x86_64_split_sysv(type, split);
    else
        ccs__x86_64_split_win64(type, split);
}

static unsigned classify(const ccs_target *target, unsigned convention, bool is_result,
                         const struct group *group)
{
    return (convention == SYSV ? ccs__x86_64_classify_sysv
                               : ccs__x86_64_classify_win64)(target, is_result, group);
}

const struct family ccs__x86_64_family = {
    .triples = ccs__x86_64_triples,
    .files = {[CCS_REG_GENERAL] = {16, BANK_GENERAL, 1},
              [CCS_REG_FLOAT] = {32, BANK_FLOAT, 1},
              [CCS_REG_VECTOR] = {32, BANK_FLOAT, 1},
              [CCS_REG_WIDE_VECTOR] = {32, BANK_FLOAT, 1},
              [CCS_REG_X87] = {8, BANK_X87, 1}},
    .returned_address = {CCS_REG_GENERAL, RAX},
    .configure = configure,
    .shape = ccs__x86_64_shape,
    .split = split,
    .classify = classify,
    .choose_abi = choose_abi,
};
