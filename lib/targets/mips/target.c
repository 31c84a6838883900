/* The C types and the registers of a MIPS target. */
#include "targets/mips/family.h"

static struct data_model data_model(const ccs_target *target)
{
    const uint8_t word = (uint8_t)target->info.register_size;
    /* GCC 12 has no _BitInt, and no MIPS document says what it should be. */
    return (struct data_model){.long_size = (uint8_t)target->info.pointer_size,
                               .long_double_size = (uint8_t)(2 * word),
                               .float128_size = is_o32(target) ? 0 : 16,
                               .int128_size = is_o32(target) ? 0 : 16,
                               .bitint_align_limit = follows_gcc(target) ? 0 : 8,
                               .atomic_size_limit = follows_gcc(target) ? 16 : word,
                               .atomic_align_limit = greater(2U * word, target->info.vector_size)};
}

static ccs_status configure(ccs_target *target, const struct triple *triple,
                            const ccs_target_options *options)
{
    const ccs_status status = ccs__mips_read_options(target, triple, options);
    if (status != CCS_OK)
        return status;
    static const struct quirk quirks[] = {MIPS_QUIRKS(QUIRK_ROW)};
    ccs__choose_quirks(target, quirks, COUNT_OF(quirks));
    target->model = data_model(target);
    target->abi = is_o32(target) ? &ccs__mips_o32_abi : &ccs__mips_n_abi;
    target->convention_count = is_o32(target) ? 2 : 1;
    return CCS_OK;
}

const struct family ccs__mips_family = {
    .triples = ccs__mips_triples,
    .files = {[CCS_REG_GENERAL] = {32, BANK_GENERAL, 1},
              [CCS_REG_FLOAT] = {32, BANK_FLOAT, 1},
              [CCS_REG_VECTOR] = {32, BANK_FLOAT, 1}},
    .returned_address = {CCS_REG_GENERAL, V0},
    .configure = configure,
    .split = ccs__mips_split,
    .classify = ccs__mips_classify,
};
