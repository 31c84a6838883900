/* Where GNU as and LLVM differ, or the layout decides, the answer is both sizes. */
#include "outline/syntax/thumb_size.h"

#include "outline/syntax/source.h"

#include <string.h>

enum { EITHER = NARROW | WIDE, LOW = 0xff };

static unsigned narrow_if(bool fits)
{
    return fits ? NARROW : WIDE;
}

static bool has_form(const struct operands *operands, const char *forms)
{
    return is_one_of(operands->form, forms);
}

static bool all_low(const struct operands *operands)
{
    return operands->registers <= LOW;
}

static bool fits(int64_t value, int64_t most, int64_t unit)
{
    return value >= 0 && value <= most && value % unit == 0;
}

/* The first source of `op rd, rn, x`, or of its short spelling `op rd, x`. */
static unsigned first_source(const struct operands *operands)
{
    return operands->at[operands->count - 2].reg;
}

static const struct operand *last_operand(const struct operands *operands)
{
    return &operands->at[operands->count - 1];
}

static unsigned move_sizes(const struct mnemonic *mnemonic, const struct operands *operands,
                           bool low_form)
{
    if (has_form(operands, "rr"))
        return narrow_if(!mnemonic->has_s || low_form);
    if (has_form(operands, "rn"))
        return narrow_if(low_form && fits(operands->at[1].value, 255, 1));
    return low_form ? EITHER : WIDE;
}

static unsigned add_sizes(const struct mnemonic *mnemonic, const struct operands *operands,
                          bool low_form)
{
    const bool adds = strcmp(mnemonic->base, "add") == 0;
    if (!has_form(operands, "rr rrr rn rrn"))
        return WIDE;
    const unsigned result = operands->at[0].reg, source = first_source(operands);
    const struct operand *last = last_operand(operands);
    if (has_form(operands, "rr rrr")) {
        if (low_form || !adds || mnemonic->has_s)
            return narrow_if(low_form);
        if (result == source)
            return result == REGISTER_SP && operands->count == 3 ? EITHER : NARROW;
        return result == last->reg ? EITHER : WIDE;
    }
    if (last->value < 0)
        return low_form || source == REGISTER_SP ? EITHER : WIDE;
    if (source != REGISTER_SP)
        return narrow_if(low_form && last->value <= (result == source ? 255 : 7));
    if (mnemonic->has_s)
        return WIDE;
    return narrow_if(result == REGISTER_SP ? fits(last->value, 508, 4)
                                           : adds && result < 8 && fits(last->value, 1020, 4));
}

static unsigned transfer_sizes(const struct mnemonic *mnemonic, const struct operands *operands)
{
    const char *suffix = mnemonic->base + 3;
    const struct operand *address = &operands->at[1];
    const int64_t unit = !*suffix ? 4 : *suffix == 'h' ? 2 : 1;
    if (has_form(operands, "ry"))
        return !*suffix && all_low(operands) ? EITHER : WIDE;
    if (!has_form(operands, "rm") || address->writeback || operands->at[0].reg >= 8)
        return WIDE;
    if (address->indexed)
        return narrow_if(all_low(operands) && !address->scaled);
    if (address->reg == REGISTER_SP)
        return narrow_if(!*suffix && fits(address->value, 1020, 4));
    return narrow_if(all_low(operands) && *suffix != 's' && fits(address->value, 31 * unit, unit));
}

static unsigned multiple_sizes(const struct mnemonic *mnemonic, const struct operands *operands)
{
    const struct operand *base = &operands->at[0];
    const uint32_t list = operands->at[1].registers;
    if (base->reg == REGISTER_SP || !(list & (list - 1)))
        return EITHER;
    const bool reloads_base = mnemonic->family == FAMILY_LOAD_MULTIPLE && list & base->registers;
    return narrow_if(all_low(operands) && is_one_of(mnemonic->base, "ldm ldmia ldmfd stm stmia") &&
                     base->writeback != reloads_base);
}

/* The 16-bit forms with two registers, of which the first is a source too. */
static unsigned two_register_sizes(const struct mnemonic *mnemonic, const struct operands *operands)
{
    if (!has_form(operands, "rr rrr"))
        return narrow_if(has_form(operands, "rn rrn") && is_one_of(mnemonic->base, "lsl lsr asr"));
    const unsigned result = operands->at[0].reg;
    return narrow_if(result == first_source(operands) ||
                     (result == last_operand(operands)->reg &&
                      is_one_of(mnemonic->base, "and orr eor adc mul")));
}

unsigned thumb_sizes(const struct mnemonic *mnemonic, const struct operands *operands, bool in_it)
{
    const char *base = mnemonic->base;
    /* 16-bit arithmetic sets the flags outside an IT block, and only there. */
    const bool low_form = all_low(operands) && mnemonic->has_s != in_it;
    if (mnemonic->wide || mnemonic->narrow || *base == 'v')
        return narrow_if(mnemonic->narrow);
    if (is_one_of(base, "mov"))
        return move_sizes(mnemonic, operands, low_form);
    if (is_one_of(base, "ldr str ldrb strb ldrh strh ldrsb ldrsh"))
        return transfer_sizes(mnemonic, operands);
    if (is_one_of(base, "add sub"))
        return add_sizes(mnemonic, operands, low_form);
    if (is_one_of(base, "b adr"))
        return EITHER;
    if (is_one_of(base, "cbz cbnz bx blx"))
        return NARROW;
    if (is_one_of(base, "cmp"))
        return narrow_if(
            has_form(operands, "rr") ||
            (has_form(operands, "rn") && all_low(operands) && fits(operands->at[1].value, 255, 1)));
    if (is_one_of(base, "push pop"))
        return narrow_if(!(operands->registers & ~(uint32_t)LOW &
                           ~(UINT32_C(1) << (base[1] == 'u' ? REGISTER_LR : REGISTER_PC))));
    if (is_one_of(base, "and orr eor bic adc sbc mul lsl lsr asr ror"))
        return low_form ? two_register_sizes(mnemonic, operands) : WIDE;
    if (is_one_of(base, "cmn tst uxtb uxth sxtb sxth rev rev16 revsh"))
        return narrow_if(has_form(operands, "rr") && all_low(operands));
    if (is_one_of(base, "mvn neg"))
        return narrow_if(has_form(operands, "rr") && low_form);
    if (is_one_of(base, "rsb"))
        return narrow_if(has_form(operands, "rn rrn") && low_form &&
                         !last_operand(operands)->value);
    if (mnemonic->family == FAMILY_LOAD_MULTIPLE || mnemonic->family == FAMILY_STORE_MULTIPLE)
        return multiple_sizes(mnemonic, operands);
    return WIDE;
}
