/* What surrounds a stub's instructions: sections, symbols, padding, data and notes, for ELF, Mach-O
 * and COFF. */
#include "code/stub/generator.h"

#include <string.h>

enum { DISTANCE_SIZE = 4 };

static const char plain_characters[] =
    "0123456789_ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

void ccs__stub_line(struct stub *stub, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    ccs__code_print(&stub->code, "\t");
    ccs__code_vprint(&stub->code, format, arguments);
    ccs__code_print(&stub->code, "\n");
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

static void print_name(struct stub *stub, const char *before, const char *prefix, const char *name,
                       const char *after)
{
    const char *quote = name[strspn(name, plain_characters)] ? "\"" : "";
    ccs__code_print(&stub->code, "%s%s%s%s%s%s", before, quote, prefix, name, quote, after);
}

void ccs__stub_print_symbol(struct stub *stub, const char *before, const char *symbol,
                            const char *after)
{
    if (stub->code.text)
        print_name(stub, before, stub_is_apple(stub) ? "_" : "", symbol, after);
}

/* With zeros, because assemblers differ in what they align code with. Returns how many. */
static unsigned pad_to(struct stub *stub, size_t position)
{
    const unsigned size = (unsigned)(position - stub_position(stub));
    if (size)
        ccs__code_put(&stub->code, 0, size, false);
    return size;
}

/* False if that is the usual section. */
static bool print_own_section(struct stub *stub)
{
    const char *symbol = stub->options->symbol;
    if (stub_is_elf(stub) && stub_must(stub, CCS_CODE_EXECUTE_ONLY) &&
        stub->machine.has_pure_code_flag)
        print_name(stub, "\t.section ", ".text.", symbol, ",\"0x20000006\",%progbits\n");
    else if (stub_is_elf(stub) && stub_must(stub, CCS_CODE_FUNCTION_SECTIONS))
        print_name(stub, "\t.section ", ".text.", symbol, ",\"ax\",%progbits\n");
    else if (stub_is_windows(stub) && stub_must(stub, CCS_CODE_FUNCTION_SECTIONS))
        print_name(stub, "\t.section ", ".text$", symbol, ",\"xr\"\n");
    else
        return false;
    return true;
}

static void print_linkage(struct stub *stub, const char *symbol)
{
    ccs__stub_print_symbol(stub, "\t.globl ", symbol, "\n");
    if (stub_must(stub, CCS_CODE_HIDDEN_SYMBOLS) && !stub_is_windows(stub))
        ccs__stub_print_symbol(stub, stub_is_elf(stub) ? "\t.hidden " : "\t.private_extern ",
                               symbol, "\n");
    if (stub_must(stub, CCS_CODE_PROTECTED_SYMBOLS) && stub_is_elf(stub))
        ccs__stub_print_symbol(stub, "\t.protected ", symbol, "\n");
}

void ccs__stub_begin_symbol(struct stub *stub)
{
    const char *symbol = stub->options->symbol;
    const unsigned padding = pad_to(stub, (size_t)align_up(stub_position(stub), CCS_STUB_ALIGN));
    if (!stub->code.text)
        return;
    if (!print_own_section(stub)) {
        ccs__stub_line(stub, ".text");
        if (padding)
            ccs__stub_line(stub, ".space %u", padding);
    }
    ccs__stub_line(stub, ".p2align %u", lowest_bit(CCS_STUB_ALIGN));
    print_linkage(stub, symbol);
    ccs__code_print(&stub->code, "%s", stub->machine.modes);
    if (stub_is_elf(stub))
        ccs__stub_print_symbol(stub, "\t.type ", symbol, ", %function\n");
    else if (stub_is_windows(stub))
        ccs__stub_print_symbol(stub, "\t.def ", symbol, "\n\t.scl 2\n\t.type 32\n\t.endef\n");
    ccs__stub_print_symbol(stub, "", symbol, ":\n");
}

void ccs__stub_end_symbol(struct stub *stub)
{
    if (!stub->code.text || !stub_is_elf(stub))
        return;
    ccs__stub_print_symbol(stub, "\t.size ", stub->options->symbol, ", . - ");
    ccs__stub_print_symbol(stub, "", stub->options->symbol, "\n");
}

static void write_number(struct stub *stub, uint64_t number, unsigned size)
{
    const unsigned long high = (uint32_t)(number >> 32), low = (uint32_t)number;
    const char *directive = size == 8 ? ".quad" : ".long";
    ccs__code_put(&stub->code, number, size, stub->info->big_endian);
    if (high)
        STUB_LINE(stub, "%s 0x%lx%08lx", directive, high, low);
    else
        STUB_LINE(stub, "%s 0x%lx", directive, low);
}

/* Mach-O on x86-64 cannot hold the distance to a common symbol. */
static void define_weak_binding(struct stub *stub, const char *binding)
{
    STUB_LINE(stub, ".pushsection __DATA,__data");
    ccs__stub_print_symbol(stub, "\t.globl ", binding, "\n");
    ccs__stub_print_symbol(stub, "\t.private_extern ", binding, "\n");
    ccs__stub_print_symbol(stub, "\t.weak_definition ", binding, "\n\t.p2align 3\n");
    ccs__stub_print_symbol(stub, "", binding, ":\n\t.space 16\n\t.popsection\n");
}

/* Being common or weak, the binding gives way to a definition in C. Being hidden, it cannot be
 * replaced by another module's, so that the distance to it needs no relocation at load time. */
void ccs__stub_declare_binding(struct stub *stub)
{
    const char *binding = stub->options->binding_symbol;
    const unsigned align = stub->info->pointer_size;
    if (stub_is_apple(stub)) {
        define_weak_binding(stub, binding);
        return;
    }
    if (stub_is_elf(stub))
        ccs__stub_print_symbol(stub, "\t.hidden ", binding, "\n");
    ccs__stub_print_symbol(stub, "\t.comm ", binding, "");
    ccs__code_print(&stub->code, ", %u, %u\n", 2 * align,
                    stub_is_elf(stub) ? align : lowest_bit(align));
}

size_t ccs__stub_write_binding(struct stub *stub)
{
    const ccs_stub_options *options = stub->options;
    const unsigned size = stub->info->pointer_size;
    const size_t position =
        (size_t)align_up(stub_position(stub) + DISTANCE_SIZE, size) - DISTANCE_SIZE;
    const unsigned padding = pad_to(stub, position);
    if (padding)
        STUB_LINE(stub, ".space %u", padding);
    ccs__code_print(&stub->code, "2:\n");
    if (options->binding_symbol) {
        ccs__code_put(&stub->code, 0, DISTANCE_SIZE, false);
        ccs__stub_print_symbol(stub, "\t.long ", options->binding_symbol, " - .\n");
        ccs__stub_declare_binding(stub);
    } else {
        write_number(stub, DISTANCE_SIZE, DISTANCE_SIZE);
        write_number(stub, options->handler, size);
        write_number(stub, options->user, size);
    }
    return position;
}

void ccs__stub_print_property(struct stub *stub, uint32_t type, unsigned bits)
{
    enum { NT_GNU_PROPERTY_TYPE_0 = 5, PROPERTY_SIZE = 12 };
    const unsigned align = stub->info->pointer_size;
    if (!bits || !stub_is_elf(stub))
        return;
    STUB_LINE(stub, ".pushsection .note.gnu.property,\"a\",%%note");
    STUB_LINE(stub, ".p2align %u", lowest_bit(align));
    STUB_LINE(stub, ".long 4, %u, %d", (unsigned)align_up(PROPERTY_SIZE, align),
              NT_GNU_PROPERTY_TYPE_0);
    STUB_LINE(stub, ".asciz \"GNU\"");
    STUB_LINE(stub, ".long 0x%lx, 4, %u", (unsigned long)type, bits);
    STUB_LINE(stub, ".p2align %u", lowest_bit(align));
    STUB_LINE(stub, ".popsection");
}

void ccs__stub_print_preamble(struct stub *stub)
{
    if (stub->machine.operations->preamble)
        stub->machine.operations->preamble(stub);
    if (stub_is_apple(stub))
        STUB_LINE(stub, ".subsections_via_symbols");
    else if (stub_is_elf(stub) && stub->info->platform != CCS_PLATFORM_BARE)
        STUB_LINE(stub, ".pushsection .note.GNU-stack,\"\",%%progbits\n\t.popsection");
}
