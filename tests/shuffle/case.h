/* What write_cases tells run_cases about one shuffle. The two may differ in byte order, so every
 * number is an array of bytes, lowest first. */
#ifndef TESTS_SHUFFLE_CASE_H
#define TESTS_SHUFFLE_CASE_H

#include <stdint.h>

enum { CASE_UNDEFINED = 0xffff, CASE_ZERO = 0xfffe };

struct shuffle_case {
    uint8_t code_offset[4];
    uint8_t min_size[2], max_size[2]; /* of the registers on which it must work */
    uint8_t needs_sve2p1;
    uint8_t destination, inputs[2];
    uint8_t vectors_written[4], generals_written[4], predicates_written[4];
    uint8_t lane_size, lane_count[2];
    uint8_t lanes[][2];
};

#endif
