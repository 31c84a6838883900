/* The C types and the registers of a RISC-V target. */
#include "targets/riscv/family.h"

static struct data_model data_model(const ccs_target *target)
{
    /* GCC 15 has no _BitInt here. */
    return (struct data_model){.long_size = (uint8_t)xlen(target),
                               .long_double_size = 16,
                               .float128_size = 16,
                               .int128_size = xlen(target) == 8 ? 16 : 0,
                               .half_size = 2,
                               .lacks_fp16 = true,
                               .bitint_align_limit = follows_gcc(target) ? 0 : 8,
                               .atomic_size_limit = 16,
                               .atomic_align_limit = 16,
                               .transparent_results = has_quirk(target, QUIRK_TRANSPARENT_RESULTS)};
}

static ccs_status configure(ccs_target *target, const struct triple *triple,
                            const ccs_target_options *options)
{
    const ccs_status status = ccs__riscv_read_options(target, triple, options);
    if (status != CCS_OK)
        return status;
    static const struct quirk quirks[] = {RISCV_QUIRKS(QUIRK_ROW)};
    ccs__choose_quirks(target, quirks, COUNT_OF(quirks));
    target->model = data_model(target);
    target->abi = &ccs__riscv_abi;
    target->convention_count = 1;
    return CCS_OK;
}

const struct family ccs__riscv_family = {
    .triples = ccs__riscv_triples,
    .files = {[CCS_REG_GENERAL] = {32, BANK_GENERAL, 1}, [CCS_REG_FLOAT] = {32, BANK_FLOAT, 1}},
    .alternate_link = {CCS_REG_GENERAL, T0},
    .configure = configure,
    .shape = ccs__riscv_shape,
    .split = ccs__riscv_split,
    .classify = ccs__riscv_classify,
};
