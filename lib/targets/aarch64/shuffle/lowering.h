/* What the NEON and SVE lowerings share: the request, and the sequence as it grows. */
#ifndef CCS_AARCH64_SHUFFLE_LOWERING_H
#define CCS_AARCH64_SHUFFLE_LOWERING_H

#include <ccstate/aarch64_shuffle.h>

#include "base/compiler.h"

/* Functions that choose a register return this when there is none. */
enum { NO_REGISTER = 32 };

/* Sets of inputs. */
enum { FIRST_INPUT = 1, SECOND_INPUT = 2, BOTH_INPUTS = 3 };

struct lowering {
    const ccs_aarch64_shuffle_request *request;
    ccs_aarch64_shuffle *shuffle;
    uint32_t writable; /* the vector scratch and the destination */
    bool big_endian;
};

/* Checks the arguments, and leaves `shuffle` empty. */
ccs_status ccs__shuffle_begin(struct lowering *lowering, const ccs_target *target,
                              const ccs_aarch64_shuffle_request *request,
                              ccs_aarch64_shuffle *shuffle);

/* Works out the cost and the registers written. */
void ccs__shuffle_finish(ccs_aarch64_shuffle *shuffle);

unsigned ccs__shuffle_cost(const ccs_aarch64_shuffle *shuffle);

/* Puts bytes in the pool as they stand, and returns their offset. */
int16_t ccs__shuffle_pool(const struct lowering *lowering, const uint8_t *bytes, unsigned size);

/* Loads up to 16 bytes from the pool into a vector register, bytes[0] lowest. */
void ccs__shuffle_load(const struct lowering *lowering, unsigned d, const uint8_t *bytes,
                       unsigned size);

/* Doubles the lane size for as long as lanes move in aligned pairs, up to 8 bytes. The lanes of
 * `*wide` are put in `lanes`, which has room for those of `mask`. If both inputs are one register,
 * they all refer to the first. */
void ccs__shuffle_widen(const ccs_aarch64_shuffle_request *request, int *lanes, ccs_mask *wide);

/* The empty set for NO_REGISTER. */
static inline uint32_t register_bit(unsigned number)
{
    return (uint32_t)(UINT64_C(1) << number);
}

/* The register that follows in a list such as {v31, v0}. */
static inline unsigned next_register(unsigned number)
{
    return (number + 1) % 32;
}

/* The registers of a set of inputs. */
static inline uint32_t input_registers(const struct lowering *lowering, unsigned inputs)
{
    const unsigned *numbers = lowering->request->inputs;
    return (inputs & FIRST_INPUT ? register_bit(numbers[0]) : 0) |
           (inputs & SECOND_INPUT ? register_bit(numbers[1]) : 0);
}

/* Prefers the destination, which is overwritten anyway, and then spares the inputs. */
static inline unsigned pick_register(const struct lowering *lowering, uint32_t choices)
{
    if (choices & register_bit(lowering->request->destination))
        return lowering->request->destination;
    const uint32_t idle = choices & ~input_registers(lowering, BOTH_INPUTS);
    return choices ? lowest_bit(idle ? idle : choices) : NO_REGISTER;
}

static inline bool is_neon(ccs_aarch64_shuffle_opcode opcode)
{
    return opcode < CCS_SVE_MOV || (opcode >= CCS_NEON_INS_ZERO && opcode < CCS_SVE_LSL);
}

/* Returns the new instruction, so that the caller can set its other members. */
static inline ccs_aarch64_shuffle_instruction *append(const struct lowering *lowering,
                                                      ccs_aarch64_shuffle_opcode opcode,
                                                      unsigned lane_size, unsigned d, unsigned n,
                                                      unsigned m)
{
    ccs_aarch64_shuffle *shuffle = lowering->shuffle;
    ccs_aarch64_shuffle_instruction *instruction =
        &shuffle->instructions[shuffle->instruction_count++];
    *instruction = (ccs_aarch64_shuffle_instruction){.opcode = opcode,
                                                     .lane_size = (uint8_t)lane_size,
                                                     .vector_size = is_neon(opcode) ? 16 : 0,
                                                     .d = (uint8_t)d,
                                                     .n = (uint8_t)n,
                                                     .m = (uint8_t)m};
    return instruction;
}

static inline bool refers_to_pool(ccs_aarch64_shuffle_opcode opcode)
{
    return opcode == CCS_NEON_LDR || opcode == CCS_SVE_ADR;
}

static inline void clear_shuffle(ccs_aarch64_shuffle *shuffle)
{
    shuffle->instruction_count = 0;
    shuffle->pool_size = 0;
}

/* The best of several attempts. Each is built in the lowering's own shuffle. */
struct contest {
    ccs_aarch64_shuffle best;
    unsigned cost; /* of `best`; NO_ENTRY before the first */
};

enum { NO_ENTRY = 1000 };

/* Keeps the attempt if it succeeded and has the lowest cost so far, or as low a cost and a smaller
 * pool. Either way the lowering's shuffle is emptied for the next. */
void ccs__shuffle_enter(const struct lowering *lowering, struct contest *contest, bool succeeded);

/* Whether an attempt of this cost could be kept. */
static inline bool could_win(const struct contest *contest, unsigned cost)
{
    return cost < contest->cost || (cost == contest->cost && contest->best.pool_size > 0);
}

/* Makes the best attempt the result. CCS_ERR_NO_REGISTER if none succeeded. */
ccs_status ccs__shuffle_award(const struct lowering *lowering, const struct contest *contest);

#endif
