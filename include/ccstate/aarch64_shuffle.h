/* Lowers a vector shuffle to NEON or SVE instructions. Nothing here allocates or keeps a pointer.
 * See ccs_aarch64_shuffle_neon(3). */
#ifndef CCSTATE_AARCH64_SHUFFLE_H
#define CCSTATE_AARCH64_SHUFFLE_H

#include "aarch64_mask.h"
#include "code.h"
#include "target.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Registers go by their hardware numbers, and bit N of a set stands for register N. */
typedef struct ccs_aarch64_shuffle_request {
    ccs_mask mask;
    unsigned destination; /* may be either input */
    unsigned inputs[2];   /* may be one register twice */
    /* What may be overwritten besides the destination. An input is kept unless it is in the set. */
    uint32_t vector_scratch;
    uint32_t general_scratch;   /* of x0 to x30 */
    uint32_t predicate_scratch; /* of p0 to p15; only p0 to p7 are of use, and only to SVE */
    uint32_t flags;             /* none yet */
    uint64_t reserved[4];
} ccs_aarch64_shuffle_request;

enum {
    CCS_SVE_HAS_SVE2 = 1 << 0,
    CCS_SVE_HAS_SVE2P1 = 1 << 1 /* implies SVE2 */
};

/* The processors on which SVE code must work. Their register sizes are in bytes, and are multiples
 * of 16 up to 256. */
typedef struct ccs_sve_subtarget {
    unsigned min_size;
    unsigned max_size;
    uint32_t flags;
    uint32_t reserved[5];
} ccs_sve_subtarget;

/* Each comment gives the operands, as members of ccs_aarch64_shuffle_instruction. An instruction
 * marked * reads d as well as writing it. */
typedef enum ccs_aarch64_shuffle_opcode {
    CCS_NEON_MOV,   /* d, n */
    CCS_NEON_DUP,   /* d, n[i] */
    CCS_NEON_REV16, /* d, n */
    CCS_NEON_REV32,
    CCS_NEON_REV64,
    CCS_NEON_EXT,  /* d, n, m, #i */
    CCS_NEON_ZIP1, /* d, n, m */
    CCS_NEON_ZIP2,
    CCS_NEON_UZP1,
    CCS_NEON_UZP2,
    CCS_NEON_TRN1,
    CCS_NEON_TRN2,
    CCS_NEON_INS,         /* d[i], n[j] * */
    CCS_NEON_INS_GENERAL, /* d[i], general n * */
    CCS_NEON_UMOV,        /* general d, n[i] */
    CCS_NEON_SLI,         /* d, n, #i * */
    CCS_NEON_SRI,         /* d, n, #i * */
    CCS_NEON_SHRN,        /* d, n, #i; here and in the next two, the lane size is that of d */
    CCS_NEON_SHRN2,       /* d, n, #i * */
    CCS_NEON_XTN2,        /* d, n * */
    CCS_NEON_BSL,         /* d, n, m * */
    CCS_NEON_BIT,         /* d, n, m * */
    CCS_NEON_BIF,         /* d, n, m * */
    CCS_NEON_TBL,         /* d, {n}, m */
    CCS_NEON_TBL_PAIR,    /* d, {n, n + 1}, m */
    CCS_NEON_TBX,         /* d, {n}, m * */
    CCS_NEON_MOVI,        /* d, #i, lsl #j */
    CCS_NEON_MOVI_BYTES,  /* d, the 64-bit lane whose byte K is 0xff if i has bit K and else 0 */
    CCS_NEON_LDR,         /* d, the one lane at byte i of the pool */

    CCS_SVE_MOV,     /* d, n */
    CCS_SVE_MOVPRFX, /* d, n; must stay directly before the next instruction */
    CCS_SVE_ORR,     /* d, n, m */
    CCS_SVE_DUP,     /* d, n[i] */
    CCS_SVE_DUPQ,    /* d, n[i] */
    CCS_SVE_REV,     /* d, n */
    CCS_SVE_REVB,    /* d, g/m, n, with every lane of g active */
    CCS_SVE_REVH,
    CCS_SVE_REVW,
    CCS_SVE_REVD,
    CCS_SVE_ZIP1, /* d, n, m */
    CCS_SVE_ZIP2,
    CCS_SVE_UZP1,
    CCS_SVE_UZP2,
    CCS_SVE_TRN1,
    CCS_SVE_TRN2,
    CCS_SVE_EXT,           /* d, d, n, #i * */
    CCS_SVE_EXT_PAIR,      /* d, {n, n + 1}, #i */
    CCS_SVE_SPLICE,        /* d, g, d, n * */
    CCS_SVE_SPLICE_PAIR,   /* d, g, {n, n + 1} */
    CCS_SVE_INSR,          /* d, lane 0 of n * */
    CCS_SVE_SEL,           /* d, g, n, m */
    CCS_SVE_TBL,           /* d, {n}, m */
    CCS_SVE_TBL_PAIR,      /* d, {n, n + 1}, m */
    CCS_SVE_TBX,           /* d, n, m * */
    CCS_SVE_INDEX,         /* d, #i, #j */
    CCS_SVE_INDEX_GENERAL, /* d, general n, #j */
    CCS_SVE_DUP_IMMEDIATE, /* d, #i */
    CCS_SVE_ADD,           /* d, d, #i * */
    CCS_SVE_PTRUE,         /* predicate d, its first i lanes, or all if i is 0 */
    CCS_SVE_LD1B,          /* d, g/z, [general n] */
    CCS_SVE_LD1SB,         /* d, g/z, [general n] */
    CCS_SVE_LDR,           /* d, [general n] */
    CCS_SVE_LDR_PREDICATE, /* predicate d, [general n] */
    CCS_SVE_ADR,           /* general d, byte i of the pool */
    CCS_SVE_MOVZ,          /* general d, #i */

    /* Only a mask with a zero lane gets these. */
    CCS_NEON_INS_ZERO,   /* d[i], the zero register * */
    CCS_NEON_DUP_SCALAR, /* the lowest lane of d, n[i] */
    CCS_NEON_SHL,        /* d, n, #i */
    CCS_NEON_USHR,
    CCS_NEON_USHLL, /* d, n, #i; here and in the next three, the lane size is that of n */
    CCS_NEON_USHLL2,
    CCS_NEON_SHLL,
    CCS_NEON_SHLL2,
    CCS_NEON_AND, /* d, n, m */
    CCS_NEON_BIC, /* d, #0xff, lsl #i * */

    CCS_SVE_LSL, /* d, n, #i */
    CCS_SVE_LSR,
    CCS_SVE_UUNPKLO, /* d, n; the lane size is that of d */
    CCS_SVE_UUNPKHI,
    CCS_SVE_INSR_ZERO, /* d, the zero register * */
    CCS_SVE_AND_BYTES, /* d, d, the lane with j bytes of 0xff from byte i on, wrapping round * */
    CCS_SVE_CPY_ZERO   /* d, g/m, #0 * */
} ccs_aarch64_shuffle_opcode;

/* Members that the opcode has no use for are 0. */
typedef struct ccs_aarch64_shuffle_instruction {
    ccs_aarch64_shuffle_opcode opcode;
    uint8_t lane_size;   /* in bytes */
    uint8_t vector_size; /* NEON: 8 or 16 bytes */
    uint8_t d, n, m, g;  /* registers */
    int16_t i, j;        /* immediates, as assembly writes them */
    uint16_t reserved;
} ccs_aarch64_shuffle_instruction;

/* No release will change these. */
enum { CCS_AARCH64_SHUFFLE_MAX_INSTRUCTIONS = 48, CCS_AARCH64_SHUFFLE_MAX_POOL = 512 };

/* A straight run of instructions, and the constants that they load. None changes the condition
 * flags or writes to memory. The bytes of the destination above the vector are left undefined. */
typedef struct ccs_aarch64_shuffle {
    unsigned instruction_count;
    unsigned pool_size; /* in bytes */
    unsigned cost; /* instructions, with each that refers to the pool counted twice, as for ADRP */
    uint32_t vectors_written; /* the destination among them, unless there is nothing to do */
    uint32_t generals_written;
    uint32_t predicates_written;
    uint64_t reserved[4];
    ccs_aarch64_shuffle_instruction instructions[CCS_AARCH64_SHUFFLE_MAX_INSTRUCTIONS];
    unsigned char pool[CCS_AARCH64_SHUFFLE_MAX_POOL]; /* as it lies in the target's memory */
} ccs_aarch64_shuffle;

/* Lowers a shuffle of 8 or 16 bytes to NEON. On failure `*shuffle` means nothing:
 *   CCS_ERR_BAD_MASK        ccs_mask_check refuses the mask, or the vector has another size
 *   CCS_ERR_UNSUPPORTED     the target is not AArch64
 *   CCS_ERR_NO_REGISTER     there is no scratch, and the destination is an input of which all 16
 *                           bytes are needed */
CCS_API ccs_status ccs_aarch64_shuffle_neon(const ccs_target *target,
                                            const ccs_aarch64_shuffle_request *request,
                                            ccs_aarch64_shuffle *shuffle);

/* Lowers a shuffle of vectors that lie in the low bytes of SVE registers, whatever is above them.
 * It fails as the NEON form does, with CCS_ERR_BAD_MASK for a vector above `min_size`. One scratch
 * register of each kind, apart from the inputs and the destination, rules out CCS_ERR_NO_REGISTER.
 */
CCS_API ccs_status ccs_aarch64_shuffle_sve(const ccs_target *target, const ccs_sve_subtarget *sve,
                                           const ccs_aarch64_shuffle_request *request,
                                           ccs_aarch64_shuffle *shuffle);

/* Appends the instructions to `code`. The pool is to lie `pool_offset` bytes after the first of
 * them, on a 16-byte boundary. The text calls it `pool_label`, which is copied as it stands, or
 * gives its distance if that is NULL. Without a pool, neither matters.
 *   CCS_ERR_OUT_OF_RANGE  the offset is not a multiple of 4, or the pool is over 1 MiB away
 *   CCS_ERR_INVALID       a count, opcode, size or register in `shuffle` does not exist */
CCS_API ccs_status ccs_aarch64_shuffle_emit(const ccs_aarch64_shuffle *shuffle, int64_t pool_offset,
                                            const char *pool_label, ccs_code *code);

#ifdef __cplusplus
}
#endif

#endif
