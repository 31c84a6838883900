#include "targets/arm/encode.h"

#include <string.h>

static bool core_exists(const ccs_arm_subtarget *subtarget)
{
    const bool arm = subtarget->isa == CCS_ARM_ISA_ARM;
    const bool thumb1 = subtarget->isa == CCS_ARM_ISA_THUMB1;
    const bool thumb2 = subtarget->isa == CCS_ARM_ISA_THUMB2;
    const bool a = subtarget->profile == CCS_ARM_PROFILE_A;
    const bool r = subtarget->profile == CCS_ARM_PROFILE_R;
    const bool m = subtarget->profile == CCS_ARM_PROFILE_M;

    switch (subtarget->arch) {
    case CCS_ARM_V4T:
    case CCS_ARM_V5TE:
        return a && (arm || thumb1);
    case CCS_ARM_V6:
        return (a && (arm || thumb1)) || (m && thumb1);
    case CCS_ARM_V6T2:
        return a && (arm || thumb2);
    case CCS_ARM_V7:
        return ((a || r) && (arm || thumb2)) || (m && thumb2);
    case CCS_ARM_V8:
        return ((a || r) && (arm || thumb2)) || (m && (thumb1 || thumb2));
    }
    return false;
}

ccs_status ccs__arm_check_subtarget(const ccs_arm_subtarget *subtarget)
{
    if (!subtarget || subtarget->flags & ~(uint32_t)CCS_ARM_BIG_ENDIAN ||
        USES_RESERVED(subtarget) || !core_exists(subtarget))
        return CCS_ERR_INVALID;
    return CCS_OK;
}

bool ccs__arm_is_label(const char *name)
{
    static const char allowed[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.$";
    return name[0] && !strchr("0123456789$", name[0]) && strcmp(name, ".") != 0 &&
           name[strspn(name, allowed)] == '\0';
}

const char *ccs__arm_core_register_name(unsigned number)
{
    static const char names[16][4] = {"r0", "r1", "r2",  "r3",  "r4",  "r5", "r6", "r7",
                                      "r8", "r9", "r10", "r11", "r12", "sp", "lr", "pc"};
    return names[number % 16];
}

const char *ccs__arm_condition_name(unsigned condition)
{
    static const char names[16][3] = {"eq", "ne", "cs", "cc", "mi", "pl", "vs", "vc",
                                      "hi", "ls", "ge", "lt", "gt", "le", "",   ""};
    return names[condition % 16];
}

bool ccs__arm_immediate(uint32_t value, uint32_t *bits)
{
    for (unsigned rotation = 0; rotation < 16; rotation++) {
        const uint32_t byte = rotate_right(value, 32 - 2 * rotation);
        if (byte <= 0xff) {
            *bits = rotation << 8 | byte;
            return true;
        }
    }
    return false;
}

bool ccs__thumb_immediate(uint32_t value, uint32_t *bits)
{
    static const uint32_t patterns[] = {0x00000001, 0x00010001, 0x01000100, 0x01010101};
    for (uint32_t i = 0; i < COUNT_OF(patterns); i++) {
        const uint32_t byte = value >> lowest_bit(patterns[i]) & 0xff;
        if (value == byte * patterns[i]) {
            *bits = thumb_imm12_bits(i << 8 | byte);
            return true;
        }
    }
    /* The byte's top bit is always set, so the encoding leaves it out. */
    for (unsigned rotation = 8; rotation < 32; rotation++) {
        const uint32_t byte = rotate_right(value, 32 - rotation);
        if (byte >= 0x80 && byte <= 0xff) {
            *bits = thumb_imm12_bits(rotation << 7 | (byte & 0x7f));
            return true;
        }
    }
    return false;
}

uint32_t ccs__thumb_long_branch_bits(int32_t offset)
{
    const uint32_t bits = (uint32_t)offset;
    const uint32_t sign = bits >> 24 & 1;
    const uint32_t j1 = (~bits >> 23 ^ sign) & 1;
    const uint32_t j2 = (~bits >> 22 ^ sign) & 1;
    return sign << 26 | (bits >> 12 & 0x3ff) << 16 | j1 << 13 | j2 << 11 | (bits >> 1 & 0x7ff);
}

void ccs__arm_put(ccs_code *code, const ccs_arm_subtarget *subtarget, uint32_t bits, unsigned size)
{
    const bool big_endian = arm_code_is_big_endian(subtarget);
    if (size == 4 && arm_is_thumb(subtarget)) {
        ccs__code_put(code, bits >> 16, 2, big_endian);
        size = 2;
    }
    ccs__code_put(code, bits, size, big_endian);
}

CCS_PRINTF(2, 0) static void print_line(ccs_code *code, const char *format, va_list arguments)
{
    ccs__code_vprint(code, format, arguments);
    ccs__code_print(code, "\n");
}

void ccs__arm_emit16(ccs_code *code, const ccs_arm_subtarget *subtarget, uint32_t bits,
                     const char *format, ...)
{
    ccs__arm_put(code, subtarget, bits, 2);
    va_list arguments;
    va_start(arguments, format);
    print_line(code, format, arguments);
    va_end(arguments);
}

void ccs__arm_emit32(ccs_code *code, const ccs_arm_subtarget *subtarget, uint32_t bits,
                     const char *format, ...)
{
    ccs__arm_put(code, subtarget, bits, 4);
    va_list arguments;
    va_start(arguments, format);
    print_line(code, format, arguments);
    va_end(arguments);
}
