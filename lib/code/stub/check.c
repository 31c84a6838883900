/* A ccs_call is an open struct, which its owner may have filled in or changed. Whatever the
 * generator would turn into wrong code is refused here. */
#include "code/stub/generator.h"

static const char scalable_value[] = "a scalable value, whose size is known only at run time";
static const char foreign_register[] = "a register that no convention of the target uses";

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
    if (options->symbol ? !ccs__stub_is_symbol(options->symbol) : stub->code.text != NULL)
        return false;
    if (options->binding_symbol && !ccs__stub_is_symbol(options->binding_symbol))
        return false;
    const uint32_t known_flags =
        CCS_STUB_LANDING_PAD | (stub->request.kind == STUB_ENTRY ? CCS_STUB_SHARED : 0);
    return !(options->flags & ~known_flags) && !USES_RESERVED(options) &&
           fits_pointer(stub, options->handler) && fits_pointer(stub, options->user);
}

static uint64_t own_registers(const struct stub_machine *machine)
{
    const uint8_t numbers[] = {machine->frame,   machine->callee, machine->table, machine->link,
                               machine->pointer, machine->data,   machine->spare};
    uint64_t bits = 0;
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        bits |= UINT64_C(1) << numbers[i];
    return bits;
}

ccs_status ccs__stub_check_options(struct stub *stub)
{
    const uint64_t unmet = CCS_CODE_OTHER_DEMANDS | stub->machine.unmet_flags;
    if (!are_valid_options(stub))
        return CCS_ERR_INVALID;
    if (stub_must(stub, unmet))
        return stub_refuse_flags(stub, unmet, "a demand of the target on its code");
    if (stub->info->fixed_registers &&
        (stub->info->fixed_registers & own_registers(&stub->machine)))
        return stub_refuse(stub, "a -ffixed- flag that sets aside a register that it needs");
    const bool can_name_binding = stub->machine.operations->address_symbol &&
                                  stub->options->binding_symbol && !stub->code.bytes;
    if (stub_must(stub, CCS_CODE_EXECUTE_ONLY) && stub->request.kind == STUB_ENTRY &&
        !can_name_binding)
        return stub_refuse_flags(stub, CCS_CODE_EXECUTE_ONLY,
                                 "a binding that execute-only code would have to hold");
    return CCS_OK;
}

/* An extension is made by a load, so it takes a whole scalar at the bottom of a register. */
static bool can_extend(const struct stub *stub, const ccs_piece *piece)
{
    if (piece->extend >= CCS_EXTEND_NAN_BOX)
        return piece->extend == CCS_EXTEND_NAN_BOX && piece->reg.reg_class == CCS_REG_FLOAT;
    return !is_widened(piece) ||
           (is_power_of_two(piece->size) && is_power_of_two(piece->extend_to) &&
            piece->extend_to <= stub->info->register_size && piece->shift == 0 &&
            (is_stack_piece(piece) || piece->reg.reg_class == CCS_REG_GENERAL));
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

/* The registers that carry the arguments, or those that carry a direct result. */
struct carriers {
    bool of_result;
    uint64_t general; /* which overlap no others */
    ccs_regset others;
};

static ccs_status take_general(struct stub *stub, struct carriers *taken, unsigned number)
{
    const uint64_t bit = UINT64_C(1) << number;
    if (number == stub->machine.table && !taken->of_result)
        return stub_refuse(stub, foreign_register);
    if (taken->general & bit)
        return CCS_ERR_INVALID;
    taken->general |= bit;
    return CCS_OK;
}

static CCS_NOINLINE ccs_status take_other(struct stub *stub, struct carriers *taken,
                                          const ccs_piece *piece, unsigned width)
{
    const ccs_reg reg = piece->reg;
    if (stub_must(stub, CCS_CODE_GENERAL_REGISTERS_ONLY))
        return stub_refuse_flags(stub, CCS_CODE_GENERAL_REGISTERS_ONLY,
                                 "a value in a float or vector register");
    if (width > STUB_STAGE_SIZE) {
        if (piece->size != width)
            return stub_refuse(stub, "a value that fills only part of a wide vector register");
        *(taken->of_result ? &stub->request.has_wide_result : &stub->request.has_wide_argument) =
            true;
    }
    /* The x87 stack holds only results, whole, from its top down. */
    if (reg.reg_class == CCS_REG_X87 &&
        (!taken->of_result || piece->size != width ||
         reg.number != ccs_regset_count(stub->target, &taken->others, CCS_REG_X87)))
        return stub_refuse(stub, foreign_register);
    if (ccs_regset_overlaps(stub->target, &taken->others, reg))
        return CCS_ERR_INVALID;
    return ccs_regset_add(stub->target, &taken->others, reg);
}

CCS_INLINE ccs_status check_piece(struct stub *stub, const ccs_value *value, const ccs_piece *piece,
                                  struct carriers *taken)
{
    if (piece->scalable)
        return stub_refuse(stub, scalable_value);
    if (piece->size == 0 || piece->flags & ~CCS_PIECE_ALSO ||
        (piece->extend != CCS_EXTEND_NONE && !can_extend(stub, piece)) ||
        (value->pass == CCS_PASS_DIRECT && (uint64_t)piece->offset + piece->size > value->size))
        return CCS_ERR_INVALID;
    if (is_stack_piece(piece))
        return taken->of_result ? stub_refuse(stub, "a result on the stack")
                                : check_stack_piece(stub, piece);

    const unsigned most = stub->machine.operations->widths(stub->target, piece->reg).most;
    if (most == 0)
        return stub_refuse(stub, foreign_register);
    if (piece->shift % 8 != 0 || piece->shift / 8 + (uint64_t)piece->size > most)
        return CCS_ERR_INVALID;
    if (piece != value->pieces && is_same_register(piece[-1].reg, piece->reg))
        return is_widened(piece - 1) || is_widened(piece) ? CCS_ERR_INVALID : CCS_OK;
    return piece->reg.reg_class == CCS_REG_GENERAL ? take_general(stub, taken, piece->reg.number)
                                                   : take_other(stub, taken, piece, most);
}

static bool is_one_address(const struct stub *stub, const ccs_value *value)
{
    const ccs_piece *piece = value->pieces;
    return value->piece_count == 1 && piece->size == stub->info->pointer_size &&
           (is_stack_piece(piece) ? piece->stack_offset % piece->size == 0
                                  : piece->reg.reg_class == CCS_REG_GENERAL && piece->shift == 0);
}

CCS_INLINE ccs_status check_value(struct stub *stub, const ccs_value *value, struct carriers *taken)
{
    if (value->scalable)
        return stub_refuse(stub, scalable_value);
    if (value->pass > CCS_PASS_INDIRECT || value->copy > CCS_COPY_CALLER ||
        value->align & (value->align - 1) || (value->piece_count && !value->pieces))
        return CCS_ERR_INVALID;
    if (value->pass == CCS_PASS_IGNORE)
        return CCS_OK;
    if (value->pass == CCS_PASS_INDIRECT && !is_one_address(stub, value))
        return CCS_ERR_INVALID;
    if (value->pass == CCS_PASS_DIRECT && value->size > STUB_FRAME_LIMIT)
        return CCS_ERR_TOO_LARGE;
    ccs_status status = CCS_OK;
    for (uint32_t i = 0; i < value->piece_count && status == CCS_OK; i++)
        status = check_piece(stub, value, &value->pieces[i], taken);
    return status;
}

static ccs_status check_summary(struct stub *stub)
{
    const ccs_summary *summary = &stub->call->summary;
    const ccs_reg returned = summary->returned_address;
    if (summary->stack_size > STUB_FRAME_LIMIT ||
        stub->call->arg_count > STUB_FRAME_LIMIT / stub->info->pointer_size)
        return CCS_ERR_TOO_LARGE;
    if (summary->stack_align && !is_power_of_two(summary->stack_align))
        return CCS_ERR_INVALID;
    /* It is set last, in the register that the table no longer needs. */
    if (!is_none(summary->vector_count_register) &&
        (!stub->machine.operations->call_stored ||
         !is_same_register(summary->vector_count_register, stub_general(stub->machine.table))))
        return stub_refuse(stub, foreign_register);
    if (!is_none(summary->callee_address) &&
        (!stub->machine.operations->call ||
         !is_same_register(summary->callee_address, stub_general(stub->machine.callee))))
        return stub_refuse(stub, foreign_register);
    if (!is_none(returned) && (returned.reg_class != CCS_REG_GENERAL ||
                               stub->machine.operations->widths(stub->target, returned).most == 0))
        return stub_refuse(stub, foreign_register);
    return CCS_OK;
}

ccs_status ccs__stub_check_call(struct stub *stub)
{
    const ccs_call *call = stub->call;
    if (call->arg_count && !call->args)
        return CCS_ERR_INVALID;

    struct carriers taken = {.of_result = call->result.pass == CCS_PASS_DIRECT};
    ccs_status status = check_summary(stub);
    if (status == CCS_OK)
        status = check_value(stub, &call->result, &taken);
    if (taken.of_result)
        taken = (struct carriers){0};
    for (size_t i = 0; i < call->arg_count && status == CCS_OK; i++)
        status = check_value(stub, &call->args[i], &taken);
    return status;
}
