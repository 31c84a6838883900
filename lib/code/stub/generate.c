/* What the public stub functions do once they know the target's family. */
#include "code/stub/generator.h"

#include <string.h>

enum { TRAMPOLINE_REACH = 1 << 20 };

/* What a ccs_stub_info keeps for ccs_stub_unwind. */
struct stub_record {
    struct stub_request request;
    bool has_frame;
    uint32_t epilogue; /* from the stub's start */
};

_Static_assert(sizeof(struct stub_record) <= sizeof((ccs_stub_info *)0)->opaque, "it fits");

static const ccs_stub_options no_options;

static void start(struct stub *stub, const ccs_target *target, const ccs_code *code)
{
    stub->target = target;
    stub->info = ccs_target_describe(target);
    stub->call = NULL;
    stub->options = &no_options;
    stub->request = (struct stub_request){0};
    stub->refusal = NULL;
    stub->refused_flags = 0;
    stub->code = *code;
    stub->room = code->bytes ? code->bytes_capacity : 0;
    stub->epilogue = stub->end = stub->described = 0;
    stub->frame_program = NULL;
}

static ccs_status write_trampoline(struct stub *stub, uint32_t distance)
{
    if (distance >= TRAMPOLINE_REACH || distance % stub->info->pointer_size != 0)
        return CCS_ERR_OUT_OF_RANGE;
    ccs__stub_begin_symbol(stub);
    stub->machine.operations->trampoline(stub, distance);
    stub->epilogue = stub->end = stub_position(stub);
    ccs__stub_end_symbol(stub);
    return CCS_OK;
}

static ccs_status write_stub(struct stub *stub, uint32_t distance)
{
    if (stub->request.kind == STUB_TRAMPOLINE)
        return write_trampoline(stub, distance);
    const ccs_status status = ccs__stub_check_call(stub);
    if (status != CCS_OK)
        return status;
    return stub->request.kind == STUB_CALL ? ccs__stub_write_call(stub)
                                           : ccs__stub_write_entry(stub);
}

static void report(const struct stub *stub, size_t first, ccs_stub_info *info)
{
    const struct stub_record record = {stub->request, stub->request.kind != STUB_TRAMPOLINE,
                                       (uint32_t)(stub->epilogue - first)};
    *info = (ccs_stub_info){.start = first, .size = stub->end - first};
    memcpy(info->opaque, &record, sizeof record);
}

ccs_status ccs__stub_generate(stub_machine_fn *describe_machine, enum stub_kind kind,
                              const ccs_target *target, const ccs_call *call, uint32_t distance,
                              const ccs_stub_options *options, ccs_code *code, size_t *entry)
{
    if ((!call && kind != STUB_TRAMPOLINE) || !code_is_valid(code))
        return CCS_ERR_INVALID;
    struct stub stub;
    start(&stub, target, code);
    stub.call = call;
    if (options)
        stub.options = options;
    stub.request.kind = (uint8_t)kind;
    stub.request.convention = call ? (uint8_t)call->summary.convention : 0;
    stub.request.has_landing_pad = stub_must(&stub, CCS_CODE_LANDING_PADS) ||
                                   (stub.options->flags & CCS_STUB_LANDING_PAD) != 0;

    ccs_status status = describe_machine(&stub);
    if (status == CCS_OK)
        status = ccs__stub_check_options(&stub);
    if (status == CCS_OK)
        status = write_stub(&stub, distance);
    if (status != CCS_OK) {
        if (stub.options->info)
            *stub.options->info =
                (ccs_stub_info){.refusal = stub.refusal, .refused_flags = stub.refused_flags};
        (void)ccs__code_finish(code); /* ends the text where it ended before */
        return status;
    }

    const size_t first = (size_t)align_up(code->bytes_size, CCS_STUB_ALIGN);
    if (stub.options->info)
        report(&stub, first, stub.options->info);
    if (entry)
        *entry = first | stub.machine.entry_bit;
    code->bytes_size = stub.code.bytes_size;
    code->text_size = stub.code.text_size;
    return ccs__code_finish(code);
}

ccs_status ccs__stub_preamble(stub_machine_fn *describe_machine, const ccs_target *target,
                              ccs_code *code)
{
    if (!code_is_valid(code))
        return CCS_ERR_INVALID;
    struct stub stub;
    start(&stub, target, code);
    const ccs_status status = describe_machine(&stub);
    if (status != CCS_OK)
        return status;
    ccs__stub_print_preamble(&stub);
    code->text_size = stub.code.text_size;
    return ccs__code_finish(code);
}

ccs_status ccs__stub_unwind(stub_machine_fn *describe_machine, const ccs_target *target,
                            const ccs_stub_info *info, ccs_unwind_format format, uint64_t address,
                            ccs_code *table)
{
    if (!info || !code_is_valid(table) || (unsigned)format > CCS_UNWIND_XDATA ||
        (ccs_target_describe(target)->pointer_size == 4 && address > UINT32_MAX))
        return CCS_ERR_INVALID;
    struct stub_record record;
    memcpy(&record, info->opaque, sizeof record);
    if (!record.has_frame)
        return CCS_ERR_INVALID;

    struct stub stub;
    start(&stub, target, &(ccs_code){0});
    stub.request = record.request;
    stub.epilogue = record.epilogue;
    stub.end = info->size;
    ccs_status status = describe_machine(&stub);
    if (status != CCS_OK)
        return status;
    if (format == CCS_UNWIND_EH_FRAME)
        ccs__stub_write_eh_frame(&stub, address, table);
    else if (stub.machine.operations->write_table)
        status = stub.machine.operations->write_table(&stub, format, info->size, table);
    else
        status = CCS_ERR_UNSUPPORTED;
    return status == CCS_OK ? ccs__code_finish(table) : status;
}
