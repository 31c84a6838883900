#include "targets/aarch64/shuffle/lowering.h"

#include "type/target.h"

#include <string.h>

extern const struct family ccs__aarch64_family;

static bool is_valid_request(const ccs_aarch64_shuffle_request *request)
{
    return (request->destination | request->inputs[0] | request->inputs[1]) < 32 &&
           request->general_scratch >> 31 == 0 && request->predicate_scratch >> 16 == 0 &&
           request->flags == 0 && !USES_RESERVED(request);
}

ccs_status ccs__shuffle_begin(struct lowering *lowering, const ccs_target *target,
                              const ccs_aarch64_shuffle_request *request,
                              ccs_aarch64_shuffle *shuffle)
{
    if (!target || !request || !shuffle || !is_valid_request(request))
        return CCS_ERR_INVALID;
    if (target->family != &ccs__aarch64_family)
        return CCS_ERR_UNSUPPORTED;
    *lowering = (struct lowering){
        .request = request,
        .shuffle = shuffle,
        .writable = request->vector_scratch | register_bit(request->destination),
        .big_endian = target->info.big_endian,
    };
    memset(shuffle, 0, offsetof(ccs_aarch64_shuffle, instructions));
    return ccs_mask_check(&request->mask, NULL);
}

unsigned ccs__shuffle_cost(const ccs_aarch64_shuffle *shuffle)
{
    unsigned cost = shuffle->instruction_count;
    for (unsigned i = 0; i < shuffle->instruction_count; i++)
        cost += refers_to_pool(shuffle->instructions[i].opcode);
    return cost;
}

static uint32_t *set_written_by(ccs_aarch64_shuffle *shuffle, ccs_aarch64_shuffle_opcode opcode)
{
    switch (opcode) {
    case CCS_NEON_UMOV:
    case CCS_SVE_ADR:
    case CCS_SVE_MOVZ:
        return &shuffle->generals_written;
    case CCS_SVE_PTRUE:
    case CCS_SVE_LDR_PREDICATE:
        return &shuffle->predicates_written;
    default:
        return &shuffle->vectors_written;
    }
}

void ccs__shuffle_finish(ccs_aarch64_shuffle *shuffle)
{
    shuffle->cost = shuffle->instruction_count;
    shuffle->vectors_written = shuffle->generals_written = shuffle->predicates_written = 0;
    for (unsigned i = 0; i < shuffle->instruction_count; i++) {
        const ccs_aarch64_shuffle_instruction *instruction = &shuffle->instructions[i];
        shuffle->cost += refers_to_pool(instruction->opcode);
        *set_written_by(shuffle, instruction->opcode) |= register_bit(instruction->d);
    }
}

int16_t ccs__shuffle_pool(const struct lowering *lowering, const uint8_t *bytes, unsigned size)
{
    ccs_aarch64_shuffle *shuffle = lowering->shuffle;
    const unsigned offset = (unsigned)align_up(shuffle->pool_size, size > 8 ? 16 : 8);
    memset(shuffle->pool + shuffle->pool_size, 0, offset - shuffle->pool_size);
    memcpy(shuffle->pool + offset, bytes, size);
    shuffle->pool_size = offset + size;
    return (int16_t)offset;
}

void ccs__shuffle_load(const struct lowering *lowering, unsigned d, const uint8_t *bytes,
                       unsigned size)
{
    /* LDR reads one integer, of at least 4 bytes, in the target's byte order. */
    const unsigned loaded = size <= 4 ? 4 : size <= 8 ? 8 : 16;
    uint8_t image[16] = {0};
    for (unsigned i = 0; i < size; i++)
        image[lowering->big_endian ? loaded - 1 - i : i] = bytes[i];
    append(lowering, CCS_NEON_LDR, loaded, d, 0, 0)->i = ccs__shuffle_pool(lowering, image, loaded);
}

static bool moves_in_pairs(const int *lanes, unsigned count)
{
    for (unsigned i = 0; i < count; i += 2) {
        const int low = lanes[i], high = lanes[i + 1];
        if (low == CCS_LANE_ZERO ? high >= 0 : high == CCS_LANE_ZERO && low >= 0)
            return false;
        if ((low >= 0 && low % 2 != 0) || (high >= 0 && high % 2 != 1) ||
            (low >= 0 && high >= 0 && high != low + 1))
            return false;
    }
    return true;
}

void ccs__shuffle_widen(const ccs_aarch64_shuffle_request *request, int *lanes, ccs_mask *wide)
{
    unsigned count = request->mask.lane_count, size = request->mask.lane_size;
    const bool one_input = request->inputs[0] == request->inputs[1];
    for (unsigned i = 0; i < count; i++) {
        const int element = request->mask.lanes[i];
        lanes[i] = one_input && element >= (int)count ? element - (int)count : element;
    }
    for (; size < 8 && count > 1 && moves_in_pairs(lanes, count); size *= 2) {
        count /= 2;
        for (unsigned i = 0; i < count; i++) {
            const int element =
                lanes[2 * i] != CCS_LANE_UNDEFINED ? lanes[2 * i] : lanes[2 * i + 1];
            lanes[i] = element >= 0 ? element / 2 : element;
        }
    }
    *wide = (ccs_mask){.lanes = lanes, .lane_count = count, .lane_size = size};
}

static void copy_sequence(ccs_aarch64_shuffle *to, const ccs_aarch64_shuffle *from)
{
    to->instruction_count = from->instruction_count;
    to->pool_size = from->pool_size;
    memcpy(to->instructions, from->instructions,
           from->instruction_count * sizeof from->instructions[0]);
    memcpy(to->pool, from->pool, from->pool_size);
}

void ccs__shuffle_enter(const struct lowering *lowering, struct contest *contest, bool succeeded)
{
    ccs_aarch64_shuffle *attempt = lowering->shuffle;
    const unsigned cost = ccs__shuffle_cost(attempt);
    if (succeeded && (cost < contest->cost ||
                      (cost == contest->cost && attempt->pool_size < contest->best.pool_size))) {
        copy_sequence(&contest->best, attempt);
        contest->cost = cost;
    }
    clear_shuffle(attempt);
}

ccs_status ccs__shuffle_award(const struct lowering *lowering, const struct contest *contest)
{
    if (contest->cost == NO_ENTRY)
        return CCS_ERR_NO_REGISTER;
    copy_sequence(lowering->shuffle, &contest->best);
    ccs__shuffle_finish(lowering->shuffle);
    return CCS_OK;
}
