/* What every generator of ARM and Thumb code needs: features, names, immediates and byte order.
 * The text is in unified syntax, for a file that has said `.syntax unified` and `.arm` or
 * `.thumb`. */
#ifndef CCS_ARM_ENCODE_H
#define CCS_ARM_ENCODE_H

#include <ccstate/arm.h>

#include "code/buffer.h"

enum { ARM_IP = 12, ARM_SP = 13, ARM_LR = 14, ARM_PC = 15 };

/* The condition field of an instruction that always runs. */
enum { ARM_ALWAYS = 14 };

/* CCS_ERR_INVALID for NULL, an unknown flag and a core that does not exist. The rest of this
 * header takes subtargets that have passed. */
ccs_status ccs__arm_check_subtarget(const ccs_arm_subtarget *subtarget);

static inline bool arm_is_thumb(const ccs_arm_subtarget *subtarget)
{
    return subtarget->isa != CCS_ARM_ISA_ARM;
}

/* v8-M Baseline: Thumb-1 with movw, movt, b.w, cbz and cbnz. */
static inline bool arm_is_v8m_baseline(const ccs_arm_subtarget *subtarget)
{
    return subtarget->isa == CCS_ARM_ISA_THUMB1 && subtarget->arch == CCS_ARM_V8;
}

/* rev, rev16, revsh, the extensions, and a Thumb mov between low registers. */
static inline bool arm_has_v6(const ccs_arm_subtarget *subtarget)
{
    return subtarget->arch >= CCS_ARM_V6;
}

/* movw and movt. */
static inline bool arm_has_movw(const ccs_arm_subtarget *subtarget)
{
    return subtarget->arch >= CCS_ARM_V6T2;
}

/* b.w, cbz and cbnz. */
static inline bool arm_has_thumb2_branches(const ccs_arm_subtarget *subtarget)
{
    return subtarget->isa == CCS_ARM_ISA_THUMB2 || arm_is_v8m_baseline(subtarget);
}

/* mrs and msr. */
static inline bool arm_has_flag_copies(const ccs_arm_subtarget *subtarget)
{
    return subtarget->isa != CCS_ARM_ISA_THUMB1 || subtarget->profile == CCS_ARM_PROFILE_M;
}

static inline bool arm_data_is_big_endian(const ccs_arm_subtarget *subtarget)
{
    return subtarget->flags & CCS_ARM_BIG_ENDIAN;
}

/* BE-32. Under BE-8, from v6 on, instructions are little-endian in the linked image. */
static inline bool arm_code_is_big_endian(const ccs_arm_subtarget *subtarget)
{
    return arm_data_is_big_endian(subtarget) && subtarget->arch < CCS_ARM_V6;
}

/* Any core register but sp and pc. */
static inline bool arm_is_data_register(unsigned number)
{
    return number <= ARM_IP || number == ARM_LR;
}

/* Whether every assembler reads `name` as one symbol, without quotes. */
bool ccs__arm_is_label(const char *name);

/* "r0" to "r12", "sp", "lr" and "pc". */
const char *ccs__arm_core_register_name(unsigned number);

/* The suffix for a condition field: "eq" to "le", and "" for ARM_ALWAYS. */
const char *ccs__arm_condition_name(unsigned condition);

/* `count` is taken modulo 32. */
static inline uint32_t rotate_right(uint32_t value, unsigned count)
{
    return value >> (count & 31) | value << (-count & 31);
}

static inline bool is_shifted_byte(uint32_t value)
{
    return value <= UINT64_C(0xff) * (value & -value);
}

/* Whether `value` is a byte rotated right by an even count. */
static inline bool arm_is_immediate(uint32_t value)
{
    /* A byte that wraps round the ends of the word does not once the halves are swapped. */
    const uint32_t straight = value >> 16 && value & 0x3f ? rotate_right(value, 16) : value;
    return !straight || straight >> (lowest_bit(straight) & ~1U) <= 0xff;
}

/* The same, and if so `*bits` is its field, in place, with the least rotation, as assemblers
 * choose. */
bool ccs__arm_immediate(uint32_t value, uint32_t *bits);

/* Whether `value` is a Thumb-2 modified immediate. If so, `*bits` is its field, in place. */
bool ccs__thumb_immediate(uint32_t value, uint32_t *bits);

/* Spreads 12 bits over the i:imm3:imm8 fields of a 32-bit Thumb instruction, as addw needs. */
static inline uint32_t thumb_imm12_bits(uint32_t value)
{
    return (value & 0x800) << 15 | (value & 0x700) << 4 | (value & 0xff);
}

/* The immediate fields of movw and movt, in place, for the subtarget's instruction set. */
static inline uint32_t arm_imm16_bits(const ccs_arm_subtarget *subtarget, uint32_t value)
{
    return (value & 0xf000) << 4 |
           (arm_is_thumb(subtarget) ? thumb_imm12_bits(value) : value & 0xfff);
}

/* The offset fields of Thumb b.w and bl, in place. `offset` counts from the instruction + 4. */
uint32_t ccs__thumb_long_branch_bits(int32_t offset);

/* Each appends one instruction, and its text as a line: the format has no indent or newline. A
 * 32-bit Thumb instruction has its first halfword in the top of `bits`. */
void ccs__arm_emit16(ccs_code *code, const ccs_arm_subtarget *subtarget, uint32_t bits,
                     const char *format, ...) CCS_PRINTF(4, 5);
void ccs__arm_emit32(ccs_code *code, const ccs_arm_subtarget *subtarget, uint32_t bits,
                     const char *format, ...) CCS_PRINTF(4, 5);

/* Appends an instruction of 2 or 4 bytes without text. */
void ccs__arm_put(ccs_code *code, const ccs_arm_subtarget *subtarget, uint32_t bits, unsigned size);

#endif
