/* What surrounds a stub's instructions: symbols, padding and data, for ELF, Mach-O and COFF. */
#include "code/stub.h"

#include <inttypes.h>
#include <string.h>

enum { DISTANCE_SIZE = 4 };

static const char plain_characters[] =
    "0123456789_ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

void ccs__stub_emit(struct stub *stub, uint32_t encoding, const char *format, ...)
{
    const struct stub_machine *machine = &stub->machine;
    if (machine->unit_size == 2 && encoding > UINT16_MAX)
        ccs__code_put(stub->code, encoding >> 16, 2, machine->big_endian_code);
    ccs__code_put(stub->code, encoding, machine->unit_size, machine->big_endian_code);
    if (!stub->code->text)
        return;

    va_list arguments;
    va_start(arguments, format);
    ccs__code_print(stub->code, "\t");
    ccs__code_vprint(stub->code, format, arguments);
    ccs__code_print(stub->code, "\n");
    va_end(arguments);
}

/* As GCC and Clang have it, an identifier may hold dollar signs and UTF-8. */
bool ccs__stub_is_symbol(const char *symbol)
{
    if (!*symbol || *symbol == '$' || (*symbol >= '0' && *symbol <= '9'))
        return false;
    for (; *symbol; symbol++)
        if (!strchr(plain_characters, *symbol) && *symbol != '$' && (unsigned char)*symbol < 0x80)
            return false;
    return true;
}

void ccs__stub_print_symbol(struct stub *stub, const char *before, const char *symbol,
                            const char *after)
{
    if (!stub->code->text)
        return;
    const char *quote = symbol[strspn(symbol, plain_characters)] ? "\"" : "";
    const char *prefix = stub->info->platform == CCS_PLATFORM_APPLE ? "_" : "";
    ccs__code_print(stub->code, "%s%s%s%s%s%s", before, quote, prefix, symbol, quote, after);
}

/* With zeros, because assemblers differ in what they align code with. */
void ccs__stub_pad(struct stub *stub, size_t position)
{
    const unsigned size = (unsigned)(position - stub_position(stub));
    if (size == 0)
        return;
    ccs__code_put(stub->code, 0, size, false);
    ccs__code_print(stub->code, "\t.space %u\n", size);
}

void ccs__stub_begin_symbol(struct stub *stub)
{
    const char *symbol = stub->options->symbol;
    ccs__code_print(stub->code, "\t.text\n");
    ccs__stub_pad(stub, (size_t)align_up(stub_position(stub), CCS_STUB_ALIGN));
    ccs__code_print(stub->code, "\t.p2align %u\n", lowest_bit(CCS_STUB_ALIGN));
    ccs__stub_print_symbol(stub, "\t.globl ", symbol, "\n");
    ccs__code_print(stub->code, "%s", stub->machine.modes);
    if (stub_is_elf(stub))
        ccs__stub_print_symbol(stub, "\t.type ", symbol, ", %function\n");
    else if (stub->info->platform == CCS_PLATFORM_WINDOWS)
        ccs__stub_print_symbol(stub, "\t.def ", symbol, "\n\t.scl 2\n\t.type 32\n\t.endef\n");
    ccs__stub_print_symbol(stub, "", symbol, ":\n");
}

void ccs__stub_end_symbol(struct stub *stub)
{
    if (!stub_is_elf(stub))
        return;
    ccs__stub_print_symbol(stub, "\t.size ", stub->options->symbol, ", . - ");
    ccs__stub_print_symbol(stub, "", stub->options->symbol, "\n");
}

size_t ccs__stub_binding_position(const struct stub *stub, size_t end)
{
    return (size_t)align_up(end + DISTANCE_SIZE, stub->info->pointer_size) - DISTANCE_SIZE;
}

static void write_number(struct stub *stub, uint64_t number, unsigned size)
{
    ccs__code_put(stub->code, number, size, stub->info->big_endian);
    ccs__code_print(stub->code, "\t%s %#" PRIx64 "\n", size == 8 ? ".quad" : ".long", number);
}

/* A distance needs no relocation at load time, provided that no other module can replace the
 * symbol. Being common, the binding gives way to a definition in C. */
static void refer_to_binding(struct stub *stub, const char *binding)
{
    const unsigned align = stub->info->pointer_size;
    ccs__code_put(stub->code, 0, DISTANCE_SIZE, false);
    ccs__stub_print_symbol(stub, "\t.long ", binding, " - .\n");
    if (stub_is_elf(stub))
        ccs__stub_print_symbol(stub, "\t.hidden ", binding, "\n");
    ccs__stub_print_symbol(stub, "\t.comm ", binding, "");
    ccs__code_print(stub->code, ", %u, %u\n", 2 * align,
                    stub_is_elf(stub) ? align : lowest_bit(align));
}

void ccs__stub_write_binding(struct stub *stub)
{
    const ccs_stub_options *options = stub->options;
    ccs__stub_pad(stub, ccs__stub_binding_position(stub, stub_position(stub)));
    ccs__code_print(stub->code, "2:\n");
    if (options->binding_symbol) {
        refer_to_binding(stub, options->binding_symbol);
        return;
    }
    write_number(stub, DISTANCE_SIZE, DISTANCE_SIZE);
    write_number(stub, options->handler, stub->info->pointer_size);
    write_number(stub, options->user, stub->info->pointer_size);
}
