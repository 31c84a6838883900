/* Reads shapes, masks, registers and vector lengths. On failure each function returns what is
 * wrong, for the caller to print and g_free; on success, NULL. */
#ifndef CLI_SHUFFLE_PARSE_H
#define CLI_SHUFFLE_PARSE_H

#include <ccstate/aarch64_shuffle.h>

/* A shape and a mask, such as "4s 0,4,u,z", "4s {0, 4, 1, 5}" or "2d <2 x i32> <i32 0, i32
 * poison>". `mask` is left pointing at `lanes`. */
char *parse_mask(const char *text, int lanes[CCS_MASK_MAX_SIZE], ccs_mask *mask);

/* Exactly `count` vector registers, such as "v0,v1". */
char *parse_vectors(const char *text, unsigned *numbers, unsigned count);

/* "none", or registers and ranges such as "v2-v7,x9,p0". Sets the request's three sets. */
char *parse_scratch(const char *text, ccs_aarch64_shuffle_request *request);

/* Bits, as "256" or "256-2048". Sets the sizes. */
char *parse_lengths(const char *text, ccs_sve_subtarget *sve);

/* The letter of a lane of `size` bytes. */
char lane_letter(unsigned size);

#endif
