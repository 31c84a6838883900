/* The public stub functions: the common generator, run on the target's machine. */
#include "code/stub.h"
#include "targets/families.h"
#include "type/target.h"

#define DECLARE(family) stub_machine_fn ccs__##family##_stub_machine;
CCS_FAMILIES(DECLARE)

#define ROW(family) ccs__##family##_stub_machine,
static stub_machine_fn *const machines[] = {CCS_FAMILIES(ROW)};

static ccs_status generate(struct stub stub, bool is_entry, size_t *entry)
{
    static const ccs_stub_options no_options;
    if (!stub.target || !stub.call || !code_is_valid(stub.code))
        return CCS_ERR_INVALID;
    stub.info = &stub.target->info;
    if (!stub.options)
        stub.options = &no_options;

    const ccs_code before = *stub.code;
    const size_t start = (size_t)align_up(stub_position(&stub), CCS_STUB_ALIGN);
    const ccs_convention convention = is_entry ? stub.call->summary.convention : CCS_CONV_DEFAULT;
    ccs_status status = machines[stub.target->family_index](stub.target, convention, &stub.machine);
    if (status == CCS_OK)
        status = ccs__stub_check(&stub);
    if (status == CCS_OK)
        status = is_entry ? ccs__stub_write_entry(&stub) : ccs__stub_write_call(&stub);
    if (status != CCS_OK) {
        ccs__code_rewind(stub.code, &before);
        return status;
    }
    if (entry)
        *entry = start | stub.machine.entry_bit;
    return ccs__code_finish(stub.code);
}

ccs_status ccs_stub_call(const ccs_target *target, const ccs_call *call,
                         const ccs_stub_options *options, ccs_code *code, size_t *entry)
{
    const struct stub stub = {.target = target, .call = call, .options = options, .code = code};
    return generate(stub, false, entry);
}

ccs_status ccs_stub_entry(const ccs_target *target, const ccs_call *call,
                          const ccs_stub_options *options, ccs_code *code, size_t *entry)
{
    const struct stub stub = {.target = target, .call = call, .options = options, .code = code};
    return generate(stub, true, entry);
}
