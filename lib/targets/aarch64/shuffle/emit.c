/* Turns a shuffle's instructions into machine code and text. */
#include "code/buffer.h"
#include "targets/aarch64/shuffle/lowering.h"

/* Instructions have d at bit 0, n at bit 5, g at bit 10 (16 in CPY) and m at bit 16. These add to
 * that. */
enum { PLAIN = 0, HAS_Q = 1 << 0, HAS_SIZE = 1 << 1, HAS_Q_AND_SIZE = HAS_Q | HAS_SIZE };

/* In `syntax`, %d, %n, %m, %g, %i and %j are the members of those names, and
 *   %N  the register after n     %e  the letter of a lane    %a  the arrangement
 *   %w  that of twice the lanes' size    %r  w or x, to hold a lane
 *   %p  the address in the pool  %b  a mask of bytes         %v  a PTRUE pattern    %s  a shift
 *   %h  the 64-bit arrangement   %E  the letter of half a lane   %B  a run of bytes */
static const struct form {
    uint32_t bits;
    unsigned fields;
    const char *syntax;
} forms[] = {
    [CCS_NEON_MOV] = {0x0ea01c00, HAS_Q, "mov v%d.%a, v%n.%a"},
    [CCS_NEON_DUP] = {0x0e000400, HAS_Q, "dup v%d.%a, v%n.%e[%i]"},
    [CCS_NEON_REV16] = {0x0e201800, HAS_Q_AND_SIZE, "rev16 v%d.%a, v%n.%a"},
    [CCS_NEON_REV32] = {0x2e200800, HAS_Q_AND_SIZE, "rev32 v%d.%a, v%n.%a"},
    [CCS_NEON_REV64] = {0x0e200800, HAS_Q_AND_SIZE, "rev64 v%d.%a, v%n.%a"},
    [CCS_NEON_EXT] = {0x2e000000, HAS_Q, "ext v%d.%a, v%n.%a, v%m.%a, #%i"},
    [CCS_NEON_ZIP1] = {0x0e003800, HAS_Q_AND_SIZE, "zip1 v%d.%a, v%n.%a, v%m.%a"},
    [CCS_NEON_ZIP2] = {0x0e007800, HAS_Q_AND_SIZE, "zip2 v%d.%a, v%n.%a, v%m.%a"},
    [CCS_NEON_UZP1] = {0x0e001800, HAS_Q_AND_SIZE, "uzp1 v%d.%a, v%n.%a, v%m.%a"},
    [CCS_NEON_UZP2] = {0x0e005800, HAS_Q_AND_SIZE, "uzp2 v%d.%a, v%n.%a, v%m.%a"},
    [CCS_NEON_TRN1] = {0x0e002800, HAS_Q_AND_SIZE, "trn1 v%d.%a, v%n.%a, v%m.%a"},
    [CCS_NEON_TRN2] = {0x0e006800, HAS_Q_AND_SIZE, "trn2 v%d.%a, v%n.%a, v%m.%a"},
    [CCS_NEON_INS] = {0x6e000400, PLAIN, "ins v%d.%e[%i], v%n.%e[%j]"},
    [CCS_NEON_INS_GENERAL] = {0x4e001c00, PLAIN, "ins v%d.%e[%i], %r%n"},
    [CCS_NEON_UMOV] = {0x0e003c00, PLAIN, "umov %r%d, v%n.%e[%i]"},
    [CCS_NEON_SLI] = {0x2f005400, HAS_Q, "sli v%d.%a, v%n.%a, #%i"},
    [CCS_NEON_SRI] = {0x2f004400, HAS_Q, "sri v%d.%a, v%n.%a, #%i"},
    [CCS_NEON_SHRN] = {0x0f008400, PLAIN, "shrn v%d.%a, v%n.%w, #%i"},
    [CCS_NEON_SHRN2] = {0x4f008400, PLAIN, "shrn2 v%d.%a, v%n.%w, #%i"},
    [CCS_NEON_XTN2] = {0x4e212800, HAS_SIZE, "xtn2 v%d.%a, v%n.%w"},
    [CCS_NEON_BSL] = {0x2e601c00, HAS_Q, "bsl v%d.%a, v%n.%a, v%m.%a"},
    [CCS_NEON_BIT] = {0x2ea01c00, HAS_Q, "bit v%d.%a, v%n.%a, v%m.%a"},
    [CCS_NEON_BIF] = {0x2ee01c00, HAS_Q, "bif v%d.%a, v%n.%a, v%m.%a"},
    [CCS_NEON_TBL] = {0x0e000000, HAS_Q, "tbl v%d.%a, {v%n.16b}, v%m.%a"},
    [CCS_NEON_TBL_PAIR] = {0x0e002000, HAS_Q, "tbl v%d.%a, {v%n.16b, v%N.16b}, v%m.%a"},
    [CCS_NEON_TBX] = {0x0e001000, HAS_Q, "tbx v%d.%a, {v%n.16b}, v%m.%a"},
    [CCS_NEON_MOVI] = {0x0f000400, HAS_Q, "movi v%d.%a, #%i%s"},
    [CCS_NEON_MOVI_BYTES] = {0x6f00e400, PLAIN, "movi v%d.2d, #%b"},
    [CCS_NEON_LDR] = {0x1c000000, PLAIN, "ldr %e%d, %p"},
    [CCS_NEON_INS_ZERO] = {0x4e001fe0, PLAIN, "ins v%d.%e[%i], %rzr"},
    [CCS_NEON_DUP_SCALAR] = {0x5e000400, PLAIN, "dup %e%d, v%n.%e[%i]"},
    [CCS_NEON_SHL] = {0x0f005400, HAS_Q, "shl v%d.%a, v%n.%a, #%i"},
    [CCS_NEON_USHR] = {0x2f000400, HAS_Q, "ushr v%d.%a, v%n.%a, #%i"},
    [CCS_NEON_USHLL] = {0x2f00a400, PLAIN, "ushll v%d.%w, v%n.%h, #%i"},
    [CCS_NEON_USHLL2] = {0x6f00a400, PLAIN, "ushll2 v%d.%w, v%n.%a, #%i"},
    [CCS_NEON_SHLL] = {0x2e213800, HAS_SIZE, "shll v%d.%w, v%n.%h, #%i"},
    [CCS_NEON_SHLL2] = {0x6e213800, HAS_SIZE, "shll2 v%d.%w, v%n.%a, #%i"},
    [CCS_NEON_AND] = {0x0e201c00, HAS_Q, "and v%d.%a, v%n.%a, v%m.%a"},
    [CCS_NEON_BIC] = {0x2f0717e0, HAS_Q, "bic v%d.%a, #255, lsl #%i"},

    [CCS_SVE_MOV] = {0x04603000, PLAIN, "mov z%d.d, z%n.d"},
    [CCS_SVE_MOVPRFX] = {0x0420bc00, PLAIN, "movprfx z%d, z%n"},
    [CCS_SVE_ORR] = {0x04603000, PLAIN, "orr z%d.d, z%n.d, z%m.d"},
    [CCS_SVE_DUP] = {0x05202000, PLAIN, "dup z%d.%e, z%n.%e[%i]"},
    [CCS_SVE_DUPQ] = {0x05202400, PLAIN, "dupq z%d.%e, z%n.%e[%i]"},
    [CCS_SVE_REV] = {0x05383800, HAS_SIZE, "rev z%d.%e, z%n.%e"},
    [CCS_SVE_REVB] = {0x05248000, HAS_SIZE, "revb z%d.%e, p%g/m, z%n.%e"},
    [CCS_SVE_REVH] = {0x05258000, HAS_SIZE, "revh z%d.%e, p%g/m, z%n.%e"},
    [CCS_SVE_REVW] = {0x05268000, HAS_SIZE, "revw z%d.%e, p%g/m, z%n.%e"},
    [CCS_SVE_REVD] = {0x052e8000, PLAIN, "revd z%d.q, p%g/m, z%n.q"},
    [CCS_SVE_ZIP1] = {0x05206000, HAS_SIZE, "zip1 z%d.%e, z%n.%e, z%m.%e"},
    [CCS_SVE_ZIP2] = {0x05206400, HAS_SIZE, "zip2 z%d.%e, z%n.%e, z%m.%e"},
    [CCS_SVE_UZP1] = {0x05206800, HAS_SIZE, "uzp1 z%d.%e, z%n.%e, z%m.%e"},
    [CCS_SVE_UZP2] = {0x05206c00, HAS_SIZE, "uzp2 z%d.%e, z%n.%e, z%m.%e"},
    [CCS_SVE_TRN1] = {0x05207000, HAS_SIZE, "trn1 z%d.%e, z%n.%e, z%m.%e"},
    [CCS_SVE_TRN2] = {0x05207400, HAS_SIZE, "trn2 z%d.%e, z%n.%e, z%m.%e"},
    [CCS_SVE_EXT] = {0x05200000, PLAIN, "ext z%d.b, z%d.b, z%n.b, #%i"},
    [CCS_SVE_EXT_PAIR] = {0x05600000, PLAIN, "ext z%d.b, {z%n.b, z%N.b}, #%i"},
    [CCS_SVE_SPLICE] = {0x052c8000, HAS_SIZE, "splice z%d.%e, p%g, z%d.%e, z%n.%e"},
    [CCS_SVE_SPLICE_PAIR] = {0x052d8000, HAS_SIZE, "splice z%d.%e, p%g, {z%n.%e, z%N.%e}"},
    [CCS_SVE_INSR] = {0x05343800, HAS_SIZE, "insr z%d.%e, %e%n"},
    [CCS_SVE_SEL] = {0x0520c000, HAS_SIZE, "sel z%d.%e, p%g, z%n.%e, z%m.%e"},
    [CCS_SVE_TBL] = {0x05203000, HAS_SIZE, "tbl z%d.%e, {z%n.%e}, z%m.%e"},
    [CCS_SVE_TBL_PAIR] = {0x05202800, HAS_SIZE, "tbl z%d.%e, {z%n.%e, z%N.%e}, z%m.%e"},
    [CCS_SVE_TBX] = {0x05202c00, HAS_SIZE, "tbx z%d.%e, z%n.%e, z%m.%e"},
    [CCS_SVE_INDEX] = {0x04204000, HAS_SIZE, "index z%d.%e, #%i, #%j"},
    [CCS_SVE_INDEX_GENERAL] = {0x04204400, HAS_SIZE, "index z%d.%e, %r%n, #%j"},
    [CCS_SVE_DUP_IMMEDIATE] = {0x2538c000, HAS_SIZE, "dup z%d.%e, #%i"},
    [CCS_SVE_ADD] = {0x2520c000, HAS_SIZE, "add z%d.%e, z%d.%e, #%i"},
    [CCS_SVE_PTRUE] = {0x2518e000, HAS_SIZE, "ptrue p%d.%e%v"},
    [CCS_SVE_LD1B] = {0xa400a000, PLAIN, "ld1b {z%d.%e}, p%g/z, [x%n]"},
    [CCS_SVE_LD1SB] = {0xa580a000, PLAIN, "ld1sb {z%d.%e}, p%g/z, [x%n]"},
    [CCS_SVE_LDR] = {0x85804000, PLAIN, "ldr z%d, [x%n]"},
    [CCS_SVE_LDR_PREDICATE] = {0x85800000, PLAIN, "ldr p%d, [x%n]"},
    [CCS_SVE_ADR] = {0x10000000, PLAIN, "adr x%d, %p"},
    [CCS_SVE_MOVZ] = {0x52800000, PLAIN, "mov w%d, #%i"},
    [CCS_SVE_LSL] = {0x04209c00, PLAIN, "lsl z%d.%e, z%n.%e, #%i"},
    [CCS_SVE_LSR] = {0x04209400, PLAIN, "lsr z%d.%e, z%n.%e, #%i"},
    [CCS_SVE_UUNPKLO] = {0x05323800, HAS_SIZE, "uunpklo z%d.%e, z%n.%E"},
    [CCS_SVE_UUNPKHI] = {0x05333800, HAS_SIZE, "uunpkhi z%d.%e, z%n.%E"},
    [CCS_SVE_INSR_ZERO] = {0x05243be0, HAS_SIZE, "insr z%d.%e, %rzr"},
    [CCS_SVE_AND_BYTES] = {0x05800000, PLAIN, "and z%d.%e, z%d.%e, #%B"},
    [CCS_SVE_CPY_ZERO] = {0x05104000, HAS_SIZE, "mov z%d.%e, p%g/m, #0"},
};

enum { POOL_REACH = 1 << 20 };

static bool exists(const ccs_aarch64_shuffle_instruction *instruction)
{
    return (size_t)instruction->opcode < COUNT_OF(forms) &&
           is_power_of_two(instruction->lane_size) && instruction->lane_size <= 16 &&
           (instruction->d | instruction->n | instruction->m) < 32 && instruction->g < 8 &&
           !instruction->reserved;
}

static uint32_t ptrue_pattern(uint32_t lanes)
{
    return lanes == 0 ? 31 : lanes <= 8 ? lanes : lowest_bit(lanes) + 5;
}

static uint32_t sve_shift_fields(uint32_t amount)
{
    return amount >> 5 << 22 | (amount & 31) << 16;
}

/* N:immr:imms for `ones` set bits from bit `start` on, in a lane of `width` bits. */
static uint32_t logical_immediate(uint32_t width, uint32_t start, uint32_t ones)
{
    return width / 64 << 12 | (-start & (width - 1)) << 6 | ((~(2 * width - 1) | (ones - 1)) & 63);
}

/* `distance` is that from the instruction to its entry in the pool. */
static uint32_t immediate_fields(const ccs_aarch64_shuffle_instruction *instruction,
                                 uint32_t distance)
{
    const uint32_t i = (uint32_t)instruction->i, j = (uint32_t)instruction->j;
    const uint32_t size = instruction->lane_size, log_size = lowest_bit(size);
    const uint32_t lane = (2 * i + 1) * size; /* the lowest set bit gives the size */
    const uint32_t byte = i >> 5 << 16 | (i & 31) << 5;
    switch (instruction->opcode) {
    case CCS_NEON_MOV:
    case CCS_SVE_MOV:
        return (uint32_t)instruction->n << 16;
    case CCS_NEON_DUP:
    case CCS_NEON_DUP_SCALAR:
    case CCS_NEON_INS_GENERAL:
    case CCS_NEON_INS_ZERO:
    case CCS_SVE_DUPQ:
        return lane << 16;
    case CCS_NEON_UMOV:
        return size / 8 << 30 | lane << 16;
    case CCS_NEON_INS:
        return lane << 16 | j * size << 11;
    case CCS_NEON_EXT:
        return i << 11;
    case CCS_NEON_SLI:
    case CCS_NEON_SHL:
    case CCS_NEON_USHLL:
    case CCS_NEON_USHLL2:
        return (8 * size + i) << 16;
    case CCS_NEON_SRI:
    case CCS_NEON_USHR:
    case CCS_NEON_SHRN:
    case CCS_NEON_SHRN2:
        return (16 * size - i) << 16;
    case CCS_NEON_MOVI:
        return byte | ((size == 1 ? 14u : size == 2 ? 8u : 0u) + j / 4) << 12;
    case CCS_NEON_BIC:
        return ((size == 2 ? 8u : 0u) + i / 4) << 12;
    case CCS_NEON_MOVI_BYTES:
        return byte;
    case CCS_NEON_LDR:
        return size / 8 << 30 | (distance >> 2 & 0x7ffff) << 5;
    case CCS_SVE_ADR:
        return (distance & 3) << 29 | (distance >> 2 & 0x7ffff) << 5;
    case CCS_SVE_DUP:
        return lane >> 5 << 22 | (lane & 31) << 16;
    case CCS_SVE_EXT:
    case CCS_SVE_EXT_PAIR:
        return i >> 3 << 16 | (i & 7) << 10;
    case CCS_SVE_INDEX:
    case CCS_SVE_INDEX_GENERAL:
        return (j & 31) << 16 | (i & 31) << 5;
    case CCS_SVE_DUP_IMMEDIATE:
    case CCS_SVE_ADD:
    case CCS_SVE_MOVZ:
        return (i & 0xff) << 5;
    case CCS_SVE_LSL:
        return sve_shift_fields(8 * size + i);
    case CCS_SVE_LSR:
        return sve_shift_fields(16 * size - i);
    case CCS_SVE_AND_BYTES:
        return logical_immediate(8 * size, 8 * i, 8 * j) << 5;
    case CCS_SVE_PTRUE:
        return ptrue_pattern(i) << 5;
    case CCS_SVE_LD1B:
        return log_size << 21;
    case CCS_SVE_LD1SB:
        return (3 - log_size) << 21;
    default:
        return 0;
    }
}

static uint32_t encode(const ccs_aarch64_shuffle_instruction *instruction, int64_t distance)
{
    const struct form *form = &forms[instruction->opcode];
    const unsigned predicate_shift = instruction->opcode == CCS_SVE_CPY_ZERO ? 16 : 10;
    uint32_t word = form->bits | instruction->d | (uint32_t)instruction->n << 5 |
                    (uint32_t)instruction->g << predicate_shift | (uint32_t)instruction->m << 16;
    if (form->fields & HAS_Q && instruction->vector_size == 16)
        word |= UINT32_C(1) << 30;
    if (form->fields & HAS_SIZE)
        word |= lowest_bit(instruction->lane_size) << 22;
    return word | immediate_fields(instruction, (uint32_t)distance);
}

static void print_arrangement(ccs_code *code, unsigned vector_size, unsigned lane_size)
{
    ccs__code_print(code, "%u%c", vector_size / lane_size, "bhsdq?"[lowest_bit(lane_size)]);
}

static int number_named(const ccs_aarch64_shuffle_instruction *instruction, char name)
{
    switch (name) {
    case 'd':
        return instruction->d;
    case 'n':
        return instruction->n;
    case 'N':
        return (int)next_register(instruction->n);
    case 'm':
        return instruction->m;
    case 'g':
        return instruction->g;
    case 'i':
        return instruction->i;
    default:
        return instruction->j;
    }
}

static void print_operand(ccs_code *code, const ccs_aarch64_shuffle_instruction *instruction,
                          char name)
{
    switch (name) {
    case 'e':
        ccs__code_print(code, "%c", "bhsdq"[lowest_bit(instruction->lane_size)]);
        break;
    case 'E':
        ccs__code_print(code, "%c", "?bhsd"[lowest_bit(instruction->lane_size)]);
        break;
    case 'h':
        print_arrangement(code, 8, instruction->lane_size);
        break;
    case 'B':
        ccs__code_print(code, "0x");
        for (int byte = instruction->lane_size; byte--;) {
            const int in_run = (byte - instruction->i) & (instruction->lane_size - 1);
            ccs__code_print(code, "%s", in_run < instruction->j ? "ff" : "00");
        }
        break;
    case 'a':
        print_arrangement(code, instruction->vector_size, instruction->lane_size);
        break;
    case 'w':
        print_arrangement(code, 16, 2u * instruction->lane_size);
        break;
    case 'r':
        ccs__code_print(code, "%c", instruction->lane_size == 8 ? 'x' : 'w');
        break;
    case 'b':
        ccs__code_print(code, "0x");
        for (unsigned bit = 8; bit--;)
            ccs__code_print(code, "%s", (unsigned)instruction->i >> bit & 1 ? "ff" : "00");
        break;
    case 'v':
        if (instruction->i)
            ccs__code_print(code, ", vl%d", instruction->i);
        break;
    case 's':
        if (instruction->j)
            ccs__code_print(code, ", lsl #%d", instruction->j);
        break;
    default:
        ccs__code_print(code, "%d", number_named(instruction, name));
    }
}

static void print(ccs_code *code, const ccs_aarch64_shuffle_instruction *instruction,
                  int64_t distance, const char *pool_label)
{
    for (const char *next = forms[instruction->opcode].syntax; *next; next++) {
        if (*next != '%')
            ccs__code_print(code, "%c", *next);
        else if (*++next != 'p')
            print_operand(code, instruction, *next);
        else if (!pool_label)
            ccs__code_print(code, ".%+ld", (long)distance);
        else if (instruction->i)
            ccs__code_print(code, "%s+%d", pool_label, instruction->i);
        else
            ccs__code_print(code, "%s", pool_label);
    }
    ccs__code_print(code, "\n");
}

static ccs_status emit_one(const ccs_aarch64_shuffle_instruction *instruction, int64_t to_pool,
                           const char *pool_label, ccs_code *code)
{
    if (!exists(instruction))
        return CCS_ERR_INVALID;
    const int64_t distance = to_pool + instruction->i;
    if (refers_to_pool(instruction->opcode) &&
        (distance % 4 != 0 || distance < -POOL_REACH || distance >= POOL_REACH))
        return CCS_ERR_OUT_OF_RANGE;
    /* Instructions are little-endian on big-endian targets too. */
    ccs__code_put(code, encode(instruction, distance), 4, false);
    if (code->text)
        print(code, instruction, distance, pool_label);
    return CCS_OK;
}

ccs_status ccs_aarch64_shuffle_emit(const ccs_aarch64_shuffle *shuffle, int64_t pool_offset,
                                    const char *pool_label, ccs_code *code)
{
    if (!shuffle || !code_is_valid(code) ||
        shuffle->instruction_count > CCS_AARCH64_SHUFFLE_MAX_INSTRUCTIONS)
        return CCS_ERR_INVALID;
    if (USES_RESERVED(shuffle))
        return CCS_ERR_INVALID;
    /* Any offset this far is out of reach, and the sums below cannot overflow. */
    if (pool_offset < INT32_MIN || pool_offset > INT32_MAX)
        pool_offset = INT32_MAX;
    const ccs_code saved = *code;
    for (unsigned i = 0; i < shuffle->instruction_count; i++) {
        const ccs_status status =
            emit_one(&shuffle->instructions[i], pool_offset - 4 * (int64_t)i, pool_label, code);
        if (status != CCS_OK) {
            ccs__code_rewind(code, &saved);
            return status;
        }
    }
    return ccs__code_finish(code);
}
