/* A stub's DWARF call frame information, as directives and as an .eh_frame section. */
#include "code/stub/generator.h"

enum {
    DW_CFA_nop = 0x00,
    DW_CFA_advance_loc4 = 0x04,
    DW_CFA_def_cfa = 0x0c,
    DW_CFA_AARCH64_negate_ra_state = 0x2d,
    DW_CFA_advance_loc = 0x40,
    DW_CFA_offset = 0x80,
    DW_CFA_restore = 0xc0,
    OPERAND_LIMIT = 0x40, /* of those last three, which have it in their low bits */
    DW_EH_PE_absptr = 0x00,
    DATA_FACTOR = 4,
    LENGTH_SIZE = 4
};

void ccs__stub_begin_record(struct stub *stub)
{
    if (stub_is_windows(stub))
        ccs__stub_print_symbol(stub, "\t.seh_proc ", stub->options->symbol, "\n");
    else
        STUB_LINE(stub, ".cfi_startproc");
}

void ccs__stub_end_record(struct stub *stub)
{
    STUB_LINE(stub, "%s", stub_is_windows(stub) ? ".seh_endproc" : ".cfi_endproc");
}

static void print_change(struct stub *stub, enum stub_change change, unsigned reg, unsigned offset)
{
    switch (change) {
    case STUB_CFA:
        /* Mach-O's compact form is derived from these, and only from the usual spelling. */
        if (reg == stub->machine.dwarf_stack && stub->epilogue == 0)
            ccs__stub_line(stub, ".cfi_def_cfa_offset %u", offset);
        else
            ccs__stub_line(stub, ".cfi_def_cfa %u, %u", reg, offset);
        break;
    case STUB_SAVED:
        ccs__stub_line(stub, ".cfi_offset %u, -%u", reg, offset);
        break;
    case STUB_RESTORED:
        ccs__stub_line(stub, ".cfi_restore %u", reg);
        break;
    case STUB_SIGNED:
        ccs__stub_line(stub, ".cfi_negate_ra_state");
        break;
    }
}

static void put_byte(ccs_code *table, unsigned byte)
{
    if (table->bytes && table->bytes_size < table->bytes_capacity)
        table->bytes[table->bytes_size] = (unsigned char)byte;
    table->bytes_size++;
}

static void put_uleb128(ccs_code *table, unsigned number)
{
    for (; number >= 0x80; number >>= 7)
        put_byte(table, number | 0x80);
    put_byte(table, number);
}

static void put_change(ccs_code *table, enum stub_change change, unsigned reg, unsigned offset)
{
    switch (change) {
    case STUB_CFA:
        put_byte(table, DW_CFA_def_cfa);
        put_uleb128(table, reg);
        put_uleb128(table, offset);
        break;
    case STUB_SAVED:
        put_byte(table, DW_CFA_offset | reg);
        put_uleb128(table, offset / DATA_FACTOR);
        break;
    case STUB_RESTORED:
        put_byte(table, DW_CFA_restore | reg);
        break;
    case STUB_SIGNED:
        put_byte(table, DW_CFA_AARCH64_negate_ra_state);
        break;
    }
}

void ccs__stub_describe(struct stub *stub, enum stub_change change, unsigned reg, unsigned offset)
{
    ccs_code *table = stub->frame_program;
    if (!table) {
        if (!stub_is_windows(stub))
            print_change(stub, change, reg, offset);
        return;
    }
    const size_t step = stub_position(stub) - stub->described;
    stub->described = stub_position(stub);
    if (step >= OPERAND_LIMIT) {
        put_byte(table, DW_CFA_advance_loc4);
        ccs__code_put(table, step, 4, stub->info->big_endian);
    } else if (step) {
        put_byte(table, DW_CFA_advance_loc | (unsigned)step);
    }
    put_change(table, change, reg, offset);
}

/* Leaves room for an entry's length, and writes the word that tells a CIE from an FDE. */
static size_t begin_entry(const struct stub *stub, ccs_code *table, size_t identifier)
{
    const size_t start = table->bytes_size;
    ccs__code_put(table, 0, LENGTH_SIZE, false);
    ccs__code_put(table, identifier, 4, stub->info->big_endian);
    return start;
}

static void end_entry(const struct stub *stub, ccs_code *table, size_t start)
{
    while ((table->bytes_size - start) % stub->info->pointer_size != 0)
        put_byte(table, DW_CFA_nop);
    const size_t end = table->bytes_size;
    table->bytes_size = start;
    ccs__code_put(table, end - start - LENGTH_SIZE, LENGTH_SIZE, stub->info->big_endian);
    table->bytes_size = end;
}

static void write_cie(const struct stub *stub, ccs_code *table)
{
    const struct stub_machine *machine = &stub->machine;
    const size_t start = begin_entry(stub, table, 0);
    put_byte(table, 1); /* the version */
    const bool uses_b_key =
        stub_must(stub, CCS_CODE_SIGNED_RETURNS) && stub_must(stub, CCS_CODE_B_KEY);
    for (const char *letter = uses_b_key ? "zRB" : "zR"; *letter; letter++)
        put_byte(table, (unsigned char)*letter);
    put_byte(table, 0);
    put_uleb128(table, 1);               /* the code factor */
    put_byte(table, 0x80 - DATA_FACTOR); /* negated, in LEB128 */
    put_byte(table, machine->dwarf_return);
    put_uleb128(table, 1); /* the size of R's data */
    put_byte(table, DW_EH_PE_absptr);

    const unsigned pushed = machine->pushes_return ? stub->info->register_size : 0;
    put_change(table, STUB_CFA, machine->dwarf_stack, pushed);
    if (pushed)
        put_change(table, STUB_SAVED, machine->dwarf_return, pushed);
    end_entry(stub, table, start);
}

void ccs__stub_write_eh_frame(struct stub *stub, uint64_t address, ccs_code *table)
{
    const size_t cie = table->bytes_size;
    write_cie(stub, table);

    const size_t fde = begin_entry(stub, table, table->bytes_size + LENGTH_SIZE - cie);
    ccs__code_put(table, address, stub->info->pointer_size, stub->info->big_endian);
    ccs__code_put(table, stub->end, stub->info->pointer_size, stub->info->big_endian);
    put_uleb128(table, 0); /* no augmentation data */
    stub->frame_program = table;
    stub->machine.operations->enter(stub);
    stub->code.bytes_size = stub->epilogue;
    stub->machine.operations->leave(stub);
    end_entry(stub, table, fde);

    ccs__code_put(table, 0, LENGTH_SIZE, false);
}
