/* What the generators of cases write to: a listing, its machine code, and the player's records. */
#ifndef TESTS_ARM_PASSES_CASES_H
#define TESTS_ARM_PASSES_CASES_H

#include "cores.h"
#include "player.h"

#include <stdio.h>

struct cases {
    ccs_arm_subtarget subtarget;
    uint64_t seed;
    FILE *listing, *image, *records;
    uint32_t size; /* of the image */
    uint32_t line; /* the last of the listing */
};

/* Ends the program unless the status is CCS_OK. */
void require(ccs_status status, const char *what);

/* Adds to the listing and the image. */
void list_code(struct cases *cases, const ccs_code *code);

/* Instructions that cases need around the code under test. */
enum filler { FILL_RETURN, FILL_TRAP, FILL_COUNT, FILL_JUMP_TO_R8, FILL_JUMP_TO_R9, FILL_ZEROS };

/* Appends one instruction of the least size. */
void append_filler(const struct cases *cases, ccs_code *code, enum filler filler);

/* Has the player copy code into its arena. */
void put_code(struct cases *cases, uint32_t offset, const ccs_code *code);

/* A run from a random state that expects nothing to change. */
struct run new_run(struct cases *cases, uint32_t offset);
void put_run(struct cases *cases, const struct run *run);

static inline unsigned state_index(unsigned reg)
{
    return reg == 14 ? STATE_LR : reg;
}

void add_constant_cases(struct cases *cases, uint32_t value);
void add_literal_cases(struct cases *cases);
void add_flag_cases(struct cases *cases);
void add_range_cases(struct cases *cases);
void add_function_case(struct cases *cases, unsigned number);

#endif
