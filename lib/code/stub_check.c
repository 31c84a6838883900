/* A ccs_call is an open struct, which its owner may have filled in or changed. Whatever the
 * generator would turn into wrong code is refused here. */
#include "code/stub.h"

static bool is_none(ccs_reg reg)
{
    return reg.reg_class == CCS_REG_NONE;
}

static bool fits_pointer(const struct stub *stub, uint64_t address)
{
    return stub->info->pointer_size == 8 || address <= UINT32_MAX;
}

static bool are_valid_options(const struct stub *stub)
{
    const ccs_stub_options *options = stub->options;
    if (options->symbol ? !ccs__stub_is_symbol(options->symbol) : stub->code->text != NULL)
        return false;
    if (options->binding_symbol && !ccs__stub_is_symbol(options->binding_symbol))
        return false;
    return options->flags == 0 && !USES_RESERVED(options) && fits_pointer(stub, options->handler) &&
           fits_pointer(stub, options->user);
}

/* An extension is made by a load, so it takes a whole integer at the bottom of a register. */
static bool can_widen(const struct stub *stub, const ccs_piece *piece)
{
    return is_power_of_two(piece->size) && is_power_of_two(piece->extend_to) &&
           piece->extend_to <= stub->info->register_size && piece->shift == 0 &&
           (on_stack(piece) || piece->reg.reg_class == CCS_REG_GENERAL);
}

static ccs_status check_stack_piece(const struct stub *stub, const ccs_piece *piece)
{
    uint64_t start = piece->stack_offset;
    uint64_t size = piece->size;
    if (is_widened(piece)) {
        size = piece->extend_to;
        if (stub->info->big_endian)
            start -= size - piece->size;
        if (start > piece->stack_offset || start % size != 0)
            return CCS_ERR_INVALID;
    }
    return start + size <= stub->call->summary.stack_size ? CCS_OK : CCS_ERR_INVALID;
}

/* `previous` is the piece before, in the same value, or NULL. */
static ccs_status check_register_piece(const struct stub *stub, const ccs_piece *piece,
                                       const ccs_piece *previous, ccs_regset *taken)
{
    const unsigned most = stub->machine.widths(stub->target, piece->reg).most;
    if (most == 0)
        return CCS_ERR_UNSUPPORTED;
    if (piece->shift % 8 != 0 || piece->shift / 8 + (uint64_t)piece->size > most)
        return CCS_ERR_INVALID;
    if (previous && same_register(previous->reg, piece->reg))
        return is_widened(previous) || is_widened(piece) ? CCS_ERR_INVALID : CCS_OK;
    if (ccs_regset_overlaps(stub->target, taken, piece->reg))
        return CCS_ERR_INVALID;
    return ccs_regset_add(stub->target, taken, piece->reg);
}

static ccs_status check_piece(const struct stub *stub, const ccs_value *value, uint32_t index,
                              ccs_regset *taken)
{
    const ccs_piece *piece = &value->pieces[index];
    if (piece->scalable)
        return CCS_ERR_UNSUPPORTED;
    if (piece->size == 0 || piece->extend > CCS_EXTEND_ZERO ||
        (is_widened(piece) && !can_widen(stub, piece)))
        return CCS_ERR_INVALID;
    if (value->pass == CCS_PASS_DIRECT && (uint64_t)piece->offset + piece->size > value->size)
        return CCS_ERR_INVALID;
    return on_stack(piece) ? check_stack_piece(stub, piece)
                           : check_register_piece(stub, piece, index ? piece - 1 : NULL, taken);
}

static bool is_one_address(const struct stub *stub, const ccs_value *value)
{
    const ccs_piece *piece = value->pieces;
    return value->piece_count == 1 && piece->size == stub->info->pointer_size &&
           (on_stack(piece) ? piece->stack_offset % piece->size == 0
                            : piece->reg.reg_class == CCS_REG_GENERAL && piece->shift == 0);
}

static ccs_status check_value(const struct stub *stub, const ccs_value *value, ccs_regset *taken)
{
    if (value->scalable)
        return CCS_ERR_UNSUPPORTED;
    if (value->pass > CCS_PASS_INDIRECT || value->copy > CCS_COPY_CALLER ||
        !is_power_of_two(value_align(value)) || (value->piece_count && !value->pieces))
        return CCS_ERR_INVALID;
    if (value->pass == CCS_PASS_IGNORE)
        return CCS_OK;
    if (value->pass == CCS_PASS_INDIRECT && !is_one_address(stub, value))
        return CCS_ERR_INVALID;
    if (value->pass == CCS_PASS_DIRECT && value->size > STUB_FRAME_LIMIT)
        return CCS_ERR_TOO_LARGE;
    ccs_status status = CCS_OK;
    for (uint32_t i = 0; i < value->piece_count && status == CCS_OK; i++)
        status = check_piece(stub, value, i, taken);
    return status;
}

static ccs_status check_direct_result(const struct stub *stub, const ccs_value *result)
{
    ccs_regset taken = {{0}};
    const ccs_status status = check_value(stub, result, &taken);
    if (status != CCS_OK)
        return status;
    for (uint32_t i = 0; i < result->piece_count; i++)
        if (on_stack(&result->pieces[i]))
            return CCS_ERR_UNSUPPORTED;
    return CCS_OK;
}

static ccs_status check_summary(const struct stub *stub)
{
    const ccs_summary *summary = &stub->call->summary;
    const ccs_reg returned = summary->returned_address;
    if (summary->stack_size > STUB_FRAME_LIMIT ||
        stub->call->arg_count > STUB_FRAME_LIMIT / stub->info->pointer_size)
        return CCS_ERR_TOO_LARGE;
    if (!is_none(summary->callee_address) &&
        !same_register(summary->callee_address, general_register(stub->machine.callee)))
        return CCS_ERR_UNSUPPORTED;
    if (!is_none(returned) && (returned.reg_class != CCS_REG_GENERAL ||
                               stub->machine.widths(stub->target, returned).most == 0))
        return CCS_ERR_UNSUPPORTED;
    return CCS_OK;
}

ccs_status ccs__stub_check(const struct stub *stub)
{
    const ccs_call *call = stub->call;
    if (!are_valid_options(stub) || (call->arg_count && !call->args))
        return CCS_ERR_INVALID;

    ccs_regset taken = {{0}};
    ccs_status status = check_summary(stub);
    if (status == CCS_OK)
        status = call->result.pass == CCS_PASS_DIRECT ? check_direct_result(stub, &call->result)
                                                      : check_value(stub, &call->result, &taken);
    for (size_t i = 0; i < call->arg_count && status == CCS_OK; i++)
        status = check_value(stub, &call->args[i], &taken);
    return status;
}
