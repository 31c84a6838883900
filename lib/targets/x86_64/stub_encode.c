#include "targets/x86_64/stub_encode.h"

#include <string.h>

enum { REX = 0x40, REX_W = 0x48, ESCAPE = 0x0f };

/* An instruction without its last 32-bit field. It is written in place, unless the buffer is near
 * its end. */
enum { ENCODING_LIMIT = 8 };
struct encoding {
    unsigned char *start, *next;
};

/* What comes before the ModRM byte, outside VEX and EVEX. */
struct x86_opcode {
    uint8_t prefix; /* or 0 */
    uint8_t rex;    /* 0 if only the registers' numbers may call for one */
    bool is_escaped;
    uint8_t code;
    const char *name;
};

const char *ccs__x86_name(unsigned reg, unsigned size)
{
    static const char names[][4][6] = {
        {"%al", "%ax", "%eax", "%rax"},      {"%cl", "%cx", "%ecx", "%rcx"},
        {"%dl", "%dx", "%edx", "%rdx"},      {"%bl", "%bx", "%ebx", "%rbx"},
        {"%spl", "%sp", "%esp", "%rsp"},     {"%bpl", "%bp", "%ebp", "%rbp"},
        {"%sil", "%si", "%esi", "%rsi"},     {"%dil", "%di", "%edi", "%rdi"},
        {"%r8b", "%r8w", "%r8d", "%r8"},     {"%r9b", "%r9w", "%r9d", "%r9"},
        {"%r10b", "%r10w", "%r10d", "%r10"}, {"%r11b", "%r11w", "%r11d", "%r11"},
    };
    return names[reg][lowest_bit(size)];
}

CCS_INLINE struct encoding begin_encoding(struct stub *stub, unsigned char aside[ENCODING_LIMIT])
{
    const size_t position = stub_position(stub);
    unsigned char *start =
        position + ENCODING_LIMIT <= stub->room ? stub->code.bytes + position : aside;
    return (struct encoding){start, start};
}

CCS_INLINE void encode_byte(struct encoding *encoding, unsigned byte)
{
    *encoding->next++ = (unsigned char)byte;
}

CCS_INLINE void put_encoding(struct stub *stub, struct encoding encoding)
{
    const size_t size = (size_t)(encoding.next - encoding.start);
    unsigned char *bytes = stub_extend(stub, size);
    if (bytes && bytes != encoding.start)
        memcpy(bytes, encoding.start, size);
}

static bool fits_byte(int32_t number)
{
    return number >= INT8_MIN && number <= INT8_MAX;
}

CCS_INLINE void encode_opcode(struct encoding *encoding, const struct x86_opcode *opcode,
                              unsigned reg, unsigned other)
{
    const unsigned rex = opcode->rex | reg >> 3 << 2 | other >> 3;
    if (opcode->prefix)
        encode_byte(encoding, opcode->prefix);
    if (rex)
        encode_byte(encoding, REX | rex);
    if (opcode->is_escaped)
        encode_byte(encoding, ESCAPE);
    encode_byte(encoding, opcode->code);
}

/* Ends an instruction in a memory operand. A one-byte displacement counts in units of `scale`,
 * which is 1 but under EVEX. */
CCS_INLINE void put_memory_operand(struct stub *stub, struct encoding encoding, unsigned reg,
                                   unsigned base, int32_t offset, int32_t scale)
{
    enum { BYTE_FOLLOWS = 0x40, INT32_FOLLOWS = 0x80, SIB_WITHOUT_INDEX = 0x24 };
    const bool is_bare = offset == 0 && base % 8 != X86_RBP;
    const bool is_near = offset % scale == 0 && fits_byte(offset / scale);
    const unsigned mode = is_bare ? 0U : is_near ? BYTE_FOLLOWS : INT32_FOLLOWS;
    encode_byte(&encoding, mode | reg % 8 << 3 | base % 8);
    if (base % 8 == X86_RSP)
        encode_byte(&encoding, SIB_WITHOUT_INDEX);
    if (mode == BYTE_FOLLOWS)
        encode_byte(&encoding, (unsigned)(offset / scale));
    put_encoding(stub, encoding);
    if (mode == INT32_FOLLOWS)
        stub_put32(stub, (uint32_t)offset);
}

static void put_with_registers(struct stub *stub, const struct x86_opcode *opcode, unsigned reg,
                               unsigned other)
{
    unsigned char aside[ENCODING_LIMIT];
    struct encoding encoding = begin_encoding(stub, aside);
    encode_opcode(&encoding, opcode, reg, other);
    encode_byte(&encoding, 0xc0 | reg % 8 << 3 | other % 8);
    put_encoding(stub, encoding);
}

CCS_INLINE void put_with_memory(struct stub *stub, const struct x86_opcode *opcode, unsigned reg,
                                unsigned base, int32_t offset)
{
    unsigned char aside[ENCODING_LIMIT];
    struct encoding encoding = begin_encoding(stub, aside);
    encode_opcode(&encoding, opcode, reg, base);
    put_memory_operand(stub, encoding, reg, base, offset, 1);
}

void ccs__x86_fixed(struct stub *stub, uint64_t bytes, unsigned size)
{
    unsigned char *next = stub_extend(stub, size);
    for (; next && size > 0; size--, bytes >>= 8)
        *next++ = (unsigned char)bytes;
}

static void print_access(struct stub *stub, const struct stub_access *access, const char *mnemonic,
                         const char *reg)
{
    const long offset = (int32_t)access->offset;
    const char *base = ccs__x86_name(access->base, 8);
    if (access->is_store)
        ccs__stub_line(stub, "%s %s, %ld(%s)", mnemonic, reg, offset, base);
    else
        ccs__stub_line(stub, "%s %ld(%s), %s", mnemonic, offset, base, reg);
}

/* No load leaves part of a register as it was, which would make it wait for the old value. */
static void access_general(struct stub *stub, const struct stub_access *access)
{
    static const struct x86_opcode stores[] = {{0, 0, false, 0x88, "movb"},
                                               {0x66, 0, false, 0x89, "movw"},
                                               {0, 0, false, 0x89, "movl"},
                                               {0, REX_W, false, 0x89, "movq"}};
    static const struct x86_opcode loads[2][4] = {{{0, 0, true, 0xb6, "movzbl"},
                                                   {0, 0, true, 0xb7, "movzwl"},
                                                   {0, 0, false, 0x8b, "movl"},
                                                   {0, REX_W, false, 0x8b, "movq"}},
                                                  {{0, REX_W, true, 0xbe, "movsbq"},
                                                   {0, REX_W, true, 0xbf, "movswq"},
                                                   {0, REX_W, false, 0x63, "movslq"},
                                                   {0, REX_W, false, 0x8b, "movq"}}};
    /* Without a REX prefix the low bytes of rsi and rdi would be dh and bh. */
    static const struct x86_opcode store_new_byte = {0, REX, false, 0x88, "movb"};
    const unsigned reg = access->reg.number, scale = lowest_bit(access->size);
    const struct x86_opcode *opcode = !access->is_store
                                          ? &loads[access->extend == CCS_EXTEND_SIGN][scale]
                                      : scale == 0 && reg >= X86_RSP ? &store_new_byte
                                                                     : &stores[scale];
    put_with_memory(stub, opcode, reg, access->base, (int32_t)access->offset);
    if (stub->code.text) {
        const unsigned width = access->is_store ? access->size : opcode->rex ? 8 : 4;
        print_access(stub, access, opcode->name, ccs__x86_name(reg, width));
    }
}

/* The prefix of an instruction in map 0F with no second source. `kind` stands for 66, F3 or F2. */
CCS_INLINE void encode_vex(struct encoding *encoding, const struct stub_access *access,
                           unsigned kind)
{
    const unsigned not_r = access->reg.number < 8 ? 0x80 : 0, not_b = access->base < 8 ? 0x20 : 0;
    const unsigned last = 0x78 | (access->size == 32 ? 4U : 0) | kind;
    if (access->size == 64) {
        encode_byte(encoding, 0x62);
        encode_byte(encoding, not_r | not_b | 0x51);
        encode_byte(encoding, 0x7c);
        encode_byte(encoding, 0x48);
    } else if (not_b) {
        encode_byte(encoding, 0xc5);
        encode_byte(encoding, not_r | last);
    } else {
        encode_byte(encoding, 0xc4);
        encode_byte(encoding, not_r | 0x41);
        encode_byte(encoding, last);
    }
}

/* SSE instructions are slow while the upper halves are in use, so a stub that has a ymm or zmm
 * register uses the VEX forms throughout. */
static CCS_NOINLINE void access_vector(struct stub *stub, const struct stub_access *access)
{
    static const struct {
        uint8_t prefix, vex_kind;
        const char *vex_name;
    } forms[] = {{0xf3, 2, "vmovss"}, {0xf2, 3, "vmovsd"}, {0, 0, "vmovups"}};
    const unsigned form = lesser(lowest_bit(access->size) - 2, 2), reg = access->reg.number;
    const uint8_t code = access->is_store ? 0x11 : 0x10;
    const bool uses_vex = stub->request.has_wide_argument || stub->request.has_wide_result;
    if (uses_vex) {
        unsigned char aside[ENCODING_LIMIT];
        struct encoding encoding = begin_encoding(stub, aside);
        encode_vex(&encoding, access, forms[form].vex_kind);
        encode_byte(&encoding, code);
        put_memory_operand(stub, encoding, reg, access->base, (int32_t)access->offset,
                           access->size == 64 ? 64 : 1);
    } else {
        const struct x86_opcode opcode = {forms[form].prefix, 0, true, code, NULL};
        put_with_memory(stub, &opcode, reg, access->base, (int32_t)access->offset);
    }
    ccs_reg_info info;
    if (stub->code.text && ccs_reg_describe(stub->target, access->reg, &info) == CCS_OK) {
        char name[1 + sizeof info.name] = "%";
        memcpy(name + 1, info.name, sizeof info.name);
        print_access(stub, access, forms[form].vex_name + !uses_vex, name);
    }
}

/* The generator takes st0 first. A store pops it, which makes st1 the top; a load pushes it down.
 */
static CCS_NOINLINE void access_x87(struct stub *stub, const struct stub_access *access)
{
    static const struct x86_opcode opcode = {.code = 0xdb};
    const int32_t offset = (int32_t)access->offset;
    put_with_memory(stub, &opcode, access->is_store ? 7 : 5, access->base, offset);
    STUB_LINE(stub, "%s %ld(%s)", access->is_store ? "fstpt" : "fldt", (long)offset,
              ccs__x86_name(access->base, 8));
    if (!access->is_store && access->reg.number == 1)
        X86_EMIT(stub, 0xc9d9, 2, "fxch %%st(1)");
}

bool ccs__x86_access(struct stub *stub, const struct stub_access *access)
{
    if (access->reg.reg_class == CCS_REG_GENERAL)
        access_general(stub, access);
    else if (access->reg.reg_class == CCS_REG_X87)
        access_x87(stub, access);
    else
        access_vector(stub, access);
    return true;
}

void ccs__x86_with_registers(struct stub *stub, enum x86_operation operation, unsigned to,
                             unsigned from)
{
    static const struct x86_opcode opcodes[] = {[X86_ADD] = {0, REX_W, false, 0x01, "addq"},
                                                [X86_CMP] = {0, REX_W, false, 0x39, "cmpq"},
                                                [X86_MOV] = {0, REX_W, false, 0x89, "movq"},
                                                [X86_CMOVE] = {0, REX_W, true, 0x44, "cmoveq"}};
    const unsigned reg = operation == X86_CMOVE ? to : from;
    const unsigned other = operation == X86_CMOVE ? from : to;
    put_with_registers(stub, &opcodes[operation], reg, other);
    STUB_LINE(stub, "%s %s, %s", opcodes[operation].name, ccs__x86_name(from, 8),
              ccs__x86_name(to, 8));
}

static const struct x86_opcode lea_opcode = {0, REX_W, false, 0x8d, "leaq"};

void ccs__x86_add(struct stub *stub, unsigned to, unsigned from, int32_t amount)
{
    if (amount == 0) {
        ccs__x86_with_registers(stub, X86_MOV, to, from);
        return;
    }
    put_with_memory(stub, &lea_opcode, to, from, amount);
    STUB_LINE(stub, "leaq %ld(%s), %s", (long)amount, ccs__x86_name(from, 8), ccs__x86_name(to, 8));
}

void ccs__x86_put_relative_lea(struct stub *stub, unsigned to, size_t position)
{
    unsigned char aside[ENCODING_LIMIT];
    struct encoding encoding = begin_encoding(stub, aside);
    encode_opcode(&encoding, &lea_opcode, to, 0);
    encode_byte(&encoding, to % 8 << 3 | X86_RBP); /* with no displacement mode, this means rip */
    put_encoding(stub, encoding);
    stub_put32(stub, (uint32_t)(position - (stub_position(stub) + sizeof(int32_t))));
}

/* `reg` is not rax, for which assemblers have a shorter form. */
void ccs__x86_and(struct stub *stub, unsigned reg, int32_t mask)
{
    enum { AND = 4 };
    const struct x86_opcode opcode = {.rex = REX_W, .code = fits_byte(mask) ? 0x83 : 0x81};
    put_with_registers(stub, &opcode, AND, reg);
    ccs__x86_fixed(stub, (uint32_t)mask, fits_byte(mask) ? 1 : 4);
    STUB_LINE(stub, "andq $%ld, %s", (long)mask, ccs__x86_name(reg, 8));
}

static const struct x86_opcode indirect_opcode = {.code = 0xff};

void ccs__x86_call(struct stub *stub, unsigned base, int32_t offset)
{
    put_with_memory(stub, &indirect_opcode, 2, base, offset);
    STUB_LINE(stub, "callq *%ld(%s)", (long)offset, ccs__x86_name(base, 8));
}

void ccs__x86_jump(struct stub *stub, unsigned base, int32_t offset)
{
    put_with_memory(stub, &indirect_opcode, 4, base, offset);
    STUB_LINE(stub, "jmpq *%ld(%s)", (long)offset, ccs__x86_name(base, 8));
}
