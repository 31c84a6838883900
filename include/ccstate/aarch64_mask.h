/* Shuffle masks, and which AArch64 instruction performs one. See ccs_mask_check(3). */
#ifndef CCSTATE_AARCH64_MASK_H
#define CCSTATE_AARCH64_MASK_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    CCS_LANE_UNDEFINED = -1, /* any value will do */
    CCS_LANE_ZERO = -2,
    CCS_MASK_MAX_SIZE = 256 /* bytes in the longest vector that AArch64 allows */
};

/* Lane i of the result takes element lanes[i] of two inputs laid end to end, each with `lane_count`
 * lanes. Lane 0 is the least significant in its register, in either byte order. The caller owns
 * `lanes`, and no function keeps it. */
typedef struct ccs_mask {
    const int *lanes;    /* 0 to 2 * lane_count - 1, CCS_LANE_UNDEFINED or CCS_LANE_ZERO */
    unsigned lane_count; /* a power of two */
    unsigned lane_size;  /* 1, 2, 4 or 8 bytes */
    uint64_t reserved[2];
} ccs_mask;

/* CCS_ERR_BAD_MASK if the shape is impossible or an index is out of range. `*bad_lane`, which may
 * be NULL, is then the first lane at fault, or `lane_count` if the shape is. */
CCS_API ccs_status ccs_mask_check(const ccs_mask *mask, unsigned *bad_lane);

/* The operands with which an instruction performs a mask. Members that it has no use for are 0. */
typedef struct ccs_aarch64_mask_match {
    unsigned first;        /* which input, 0 or 1, is the first operand */
    unsigned second;       /* and which is the second */
    unsigned which_result; /* 0 for ZIP1, UZP1 and TRN1; 1 for ZIP2, UZP2 and TRN2 */
    unsigned from_lane;    /* EXT: the first lane taken. DUP and INS: the lane read */
    unsigned to_lane;      /* INS: the lane written */
    unsigned reserved[3];
} ccs_aarch64_mask_match;

/* In all of these an undefined lane matches anything. A mask with a zero lane, or one that
 * ccs_mask_check refuses, matches nothing. `match` may be NULL, and is written only if the answer
 * is true. Of several matches, one whose first operand is input 0 wins, and then the lowest
 * `which_result` or lane. */

/* Each input is one operand, in either order. */
CCS_API bool ccs_aarch64_mask_is_zip(const ccs_mask *mask, ccs_aarch64_mask_match *match);
CCS_API bool ccs_aarch64_mask_is_uzp(const ccs_mask *mask, ccs_aarch64_mask_match *match);
CCS_API bool ccs_aarch64_mask_is_trn(const ccs_mask *mask, ccs_aarch64_mask_match *match);
CCS_API bool ccs_aarch64_mask_is_ext(const ccs_mask *mask, ccs_aarch64_mask_match *match);

/* One input is both operands: the forms that LLVM calls v_undef. */
CCS_API bool ccs_aarch64_mask_is_zip_single(const ccs_mask *mask, ccs_aarch64_mask_match *match);
CCS_API bool ccs_aarch64_mask_is_uzp_single(const ccs_mask *mask, ccs_aarch64_mask_match *match);
CCS_API bool ccs_aarch64_mask_is_trn_single(const ccs_mask *mask, ccs_aarch64_mask_match *match);
CCS_API bool ccs_aarch64_mask_is_ext_single(const ccs_mask *mask, ccs_aarch64_mask_match *match);

/* The lanes of `first`, reversed within each block of `block_size` bytes: 2, 4 and 8 for REV16,
 * REV32 and REV64, or any power of two above the lane size and up to the whole vector. */
CCS_API bool ccs_aarch64_mask_is_rev(const ccs_mask *mask, unsigned block_size,
                                     ccs_aarch64_mask_match *match);

/* One group of `group_size` bytes of `first`, repeated. The size is a power of two from the lane
 * size up to the whole vector, and `from_lane` counts groups. */
CCS_API bool ccs_aarch64_mask_is_dup(const ccs_mask *mask, unsigned group_size,
                                     ccs_aarch64_mask_match *match);

/* `first` with exactly one lane replaced, by a lane of `second`, which may be the same input. */
CCS_API bool ccs_aarch64_mask_is_ins(const ccs_mask *mask, ccs_aarch64_mask_match *match);

/* The low half of `first`, then the low half of the other input. */
CCS_API bool ccs_aarch64_mask_is_concat(const ccs_mask *mask, ccs_aarch64_mask_match *match);

#ifdef __cplusplus
}
#endif

#endif
