/* The public stub functions: the common generator, run on the target's machine. */
#include "code/stub/generator.h"
#include "targets/families.h"
#include "type/target.h"

#define DECLARE(family) stub_machine_fn ccs__##family##_stub_machine;
CCS_FAMILIES(DECLARE)
#undef DECLARE

static stub_machine_fn *machine_of(const ccs_target *target)
{
#define ROW(family) ccs__##family##_stub_machine,
    static stub_machine_fn *const machines[] = {CCS_FAMILIES(ROW)};
#undef ROW
    return machines[target->family_index];
}

ccs_status ccs_stub_call(const ccs_target *target, const ccs_call *call,
                         const ccs_stub_options *options, ccs_code *code, size_t *entry)
{
    if (!target)
        return CCS_ERR_INVALID;
    return ccs__stub_generate(machine_of(target), STUB_CALL, target, call, 0, options, code, entry);
}

ccs_status ccs_stub_entry(const ccs_target *target, const ccs_call *call,
                          const ccs_stub_options *options, ccs_code *code, size_t *entry)
{
    if (!target)
        return CCS_ERR_INVALID;
    return ccs__stub_generate(machine_of(target), STUB_ENTRY, target, call, 0, options, code,
                              entry);
}

ccs_status ccs_stub_trampoline(const ccs_target *target, uint32_t distance,
                               const ccs_stub_options *options, ccs_code *code, size_t *entry)
{
    if (!target)
        return CCS_ERR_INVALID;
    return ccs__stub_generate(machine_of(target), STUB_TRAMPOLINE, target, NULL, distance, options,
                              code, entry);
}

ccs_status ccs_stub_preamble(const ccs_target *target, ccs_code *code)
{
    return target ? ccs__stub_preamble(machine_of(target), target, code) : CCS_ERR_INVALID;
}

ccs_status ccs_stub_unwind(const ccs_target *target, const ccs_stub_info *info,
                           ccs_unwind_format format, uint64_t address, ccs_code *table)
{
    if (!target)
        return CCS_ERR_INVALID;
    return ccs__stub_unwind(machine_of(target), target, info, format, address, table);
}
