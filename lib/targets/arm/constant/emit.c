/* Chooses between a sequence and a literal load, and the registers that either needs. */
#include <ccstate/arm_constant.h>
#include <ccstate/arm_flags.h>

#include "targets/arm/constant/search.h"

#include <inttypes.h>

enum {
    KNOWN_FLAGS =
        CCS_ARM_CONSTANT_FOR_SIZE | CCS_ARM_CONSTANT_FLAGS_LIVE | CCS_ARM_CONSTANT_EXECUTE_ONLY,
    LOW_REGISTERS = 0x00ff,
    DATA_REGISTERS = 0x5fff,
    LOAD_SPEED = 3,
    LITERAL_SIZE = 4,
    NO_REGISTER = 16
};

static const ccs_arm_constant_options default_options = {0};

struct plan {
    struct sequence sequence; /* unless the cost has a pool */
    ccs_arm_cost cost;        /* all zeros until a way is found */
    unsigned reg;             /* where the value is built */
    unsigned flag_keeper;     /* where the flags wait meanwhile, or NO_REGISTER */
};

static int compare_numbers(uint32_t first, uint32_t second)
{
    return (first > second) - (first < second);
}

static int compare_costs(const ccs_arm_cost *first, const ccs_arm_cost *second, uint32_t flags)
{
    const int size = compare_numbers(first->size, second->size);
    const int speed = compare_numbers(first->speed, second->speed);
    if (flags & CCS_ARM_CONSTANT_FOR_SIZE)
        return size ? size : speed;
    return speed ? speed : size;
}

static void add_instructions(ccs_arm_cost *cost, unsigned count, unsigned size)
{
    cost->speed += count;
    cost->instructions += count;
    cost->size += count * size;
}

static bool has_narrow_forms(const ccs_arm_subtarget *subtarget, unsigned reg)
{
    return arm_is_thumb(subtarget) && reg < 8;
}

/* Thumb's 32-bit load is left out: movw and movt take no more room. */
static void consider_literal(const ccs_arm_subtarget *subtarget, struct plan *plan)
{
    const bool narrow = has_narrow_forms(subtarget, plan->reg);
    if (narrow || !arm_is_thumb(subtarget))
        plan->cost = (ccs_arm_cost){.speed = LOAD_SPEED,
                                    .size = (narrow ? 2 : 4) + LITERAL_SIZE,
                                    .instructions = 1,
                                    .pool_size = LITERAL_SIZE};
}

/* A sequence wins a tie with a literal, which may need padding and goes through the data cache. */
static bool improves(const ccs_arm_cost *cost, const struct plan *plan, uint32_t flags)
{
    return !plan->cost.size || compare_costs(cost, &plan->cost, flags) <= 0;
}

/* Tries every mix of narrow and wide instructions that would improve the plan, shortest first. */
static void consider_sequences(const ccs_arm_subtarget *subtarget, uint32_t flags, uint32_t value,
                               struct plan *plan)
{
    const bool has_narrow = has_narrow_forms(subtarget, plan->reg);
    const unsigned most_wide = arm_has_movw(subtarget) ? 2 : arm_is_thumb(subtarget) ? 0 : 4;
    for (unsigned length = 1; length <= MAX_STEPS; length++) {
        const unsigned least_wide = has_narrow ? 0 : length;
        for (unsigned wide = least_wide; wide <= length && wide <= most_wide; wide++) {
            const struct shape shape = {length - wide, wide, flags & CCS_ARM_CONSTANT_FLAGS_LIVE};
            ccs_arm_cost cost = {0};
            add_instructions(&cost, shape.narrow, 2);
            add_instructions(&cost, shape.wide, 4);
            if (!improves(&cost, plan, flags)) {
                if (wide == least_wide)
                    return;
                break;
            }
            struct sequence sequence;
            if (ccs__arm_find_sequence(subtarget, shape, value, &sequence)) {
                plan->sequence = sequence;
                plan->cost = cost;
            }
        }
    }
}

/* Thumb-1 without movw computes in low registers only, and sets the flags whenever it does. */
static ccs_status plan_thumb1(const ccs_arm_subtarget *subtarget,
                              const ccs_arm_constant_options *options, uint32_t value,
                              struct plan *plan)
{
    const uint32_t flags = options->flags;
    const bool keep_flags = flags & CCS_ARM_CONSTANT_FLAGS_LIVE;
    const bool save_flags = keep_flags && flags & CCS_ARM_CONSTANT_EXECUTE_ONLY;
    if (save_flags && !arm_has_flag_copies(subtarget))
        return CCS_ERR_NO_INSTRUCTION;

    uint32_t spare = options->scratch | 1U << options->destination;
    if (!(spare & LOW_REGISTERS))
        return CCS_ERR_NO_REGISTER;
    if (!has_narrow_forms(subtarget, plan->reg))
        plan->reg = lowest_bit(spare);
    spare &= ~(1U << plan->reg);
    if (save_flags && !spare)
        return CCS_ERR_NO_REGISTER;

    if (!(flags & CCS_ARM_CONSTANT_EXECUTE_ONLY))
        consider_literal(subtarget, plan);
    if (!keep_flags || save_flags)
        consider_sequences(subtarget, flags & ~(uint32_t)CCS_ARM_CONSTANT_FLAGS_LIVE, value, plan);
    if (save_flags) {
        plan->flag_keeper = lowest_bit(spare);
        add_instructions(&plan->cost, 2, 4);
    }
    if (plan->reg != options->destination)
        add_instructions(&plan->cost, 1, 2);
    return CCS_OK;
}

static ccs_status make_plan(const ccs_arm_subtarget *subtarget,
                            const ccs_arm_constant_options *options, uint32_t value,
                            struct plan *plan)
{
    if (ccs__arm_check_subtarget(subtarget) != CCS_OK || options->flags & ~(uint32_t)KNOWN_FLAGS ||
        USES_RESERVED(options) || !arm_is_data_register(options->destination) ||
        options->scratch & ~(uint32_t)DATA_REGISTERS)
        return CCS_ERR_INVALID;
    *plan = (struct plan){.reg = options->destination, .flag_keeper = NO_REGISTER};
    if (arm_is_thumb(subtarget) && !arm_has_movw(subtarget))
        return plan_thumb1(subtarget, options, value, plan);
    if (!(options->flags & CCS_ARM_CONSTANT_EXECUTE_ONLY))
        consider_literal(subtarget, plan);
    consider_sequences(subtarget, options->flags, value, plan);
    return CCS_OK;
}

ccs_status ccs_arm_constant_cost(const ccs_arm_subtarget *subtarget,
                                 const ccs_arm_constant_options *options, uint32_t value,
                                 ccs_arm_cost *cost)
{
    if (!cost)
        return CCS_ERR_INVALID;
    struct plan plan;
    const ccs_status status =
        make_plan(subtarget, options ? options : &default_options, value, &plan);
    if (status == CCS_OK)
        *cost = plan.cost;
    return status;
}

ccs_status ccs_arm_compare_constants(const ccs_arm_subtarget *subtarget,
                                     const ccs_arm_constant_options *options, uint32_t first,
                                     uint32_t second, int *order)
{
    if (!order)
        return CCS_ERR_INVALID;
    ccs_arm_cost first_cost, second_cost;
    ccs_status status = ccs_arm_constant_cost(subtarget, options, first, &first_cost);
    if (status == CCS_OK)
        status = ccs_arm_constant_cost(subtarget, options, second, &second_cost);
    if (status == CCS_OK)
        *order = compare_costs(&first_cost, &second_cost, options ? options->flags : 0);
    return status;
}

/* The first word after the code and a `bx lr`. */
static int32_t nearest_pool(const ccs_arm_subtarget *subtarget, const ccs_arm_cost *cost)
{
    return (int32_t)align_up(cost->size - cost->pool_size + (arm_is_thumb(subtarget) ? 2 : 4), 4);
}

static ccs_status emit_load(ccs_code *code, const ccs_arm_subtarget *subtarget,
                            const struct plan *plan, const char *label)
{
    const int64_t offset = plan->cost.pool_offset;
    const bool thumb = arm_is_thumb(subtarget);
    const int64_t code_size = plan->cost.size - plan->cost.pool_size;
    if (offset % (thumb ? 2 : 4) != 0 || (offset > -LITERAL_SIZE && offset < code_size))
        return CCS_ERR_INVALID;

    /* Thumb rounds the PC down to a word. The literal is aligned, so its offset says by how much.
     */
    const int64_t distance = thumb ? offset - (offset % 4 ? 2 : 4) : offset - 8;
    if (thumb ? distance < 0 || distance > 1020 : distance < -4095 || distance > 4095)
        return CCS_ERR_OUT_OF_RANGE;

    const uint32_t magnitude = (uint32_t)(distance < 0 ? -distance : distance);
    if (thumb)
        ccs__arm_put(code, subtarget, 0x4800 | plan->reg << 8 | magnitude / 4, 2);
    else
        ccs__arm_put(code, subtarget,
                     0xe51f0000 | (distance < 0 ? 0 : 1U << 23) | plan->reg << 12 | magnitude, 4);
    ccs__code_print(code, "ldr %s, ", ccs__arm_core_register_name(plan->reg));
    if (label)
        ccs__code_print(code, "%s\n", label);
    else
        ccs__code_print(code, "[pc, #%ld]\n", (long)distance);
    return CCS_OK;
}

/* The plan has checked the flag copies, and the caller checks for room at the end. */
static void emit_sequence(ccs_code *code, const ccs_arm_subtarget *subtarget,
                          const struct plan *plan)
{
    if (plan->flag_keeper != NO_REGISTER)
        (void)ccs_arm_emit_read_flags(subtarget, plan->flag_keeper, code);
    for (unsigned i = 0; i < plan->sequence.length; i++)
        ccs__arm_emit_step(code, subtarget, &plan->sequence.steps[i], plan->reg);
    if (plan->flag_keeper != NO_REGISTER)
        (void)ccs_arm_emit_write_flags(subtarget, plan->flag_keeper, code);
}

ccs_status ccs_arm_emit_constant(const ccs_arm_subtarget *subtarget,
                                 const ccs_arm_constant_options *options, uint32_t value,
                                 ccs_arm_cost *cost, ccs_code *code)
{
    options = options ? options : &default_options;
    if (!code_is_valid(code) || (!cost && !(options->flags & CCS_ARM_CONSTANT_EXECUTE_ONLY)) ||
        (options->pool_label && !ccs__arm_is_label(options->pool_label)))
        return CCS_ERR_INVALID;
    struct plan plan;
    ccs_status status = make_plan(subtarget, options, value, &plan);
    if (status != CCS_OK)
        return status;

    if (plan.cost.pool_size) {
        plan.cost.pool_offset =
            options->pool_offset ? options->pool_offset : nearest_pool(subtarget, &plan.cost);
        status = emit_load(code, subtarget, &plan, options->pool_label);
        if (status != CCS_OK)
            return status;
    } else {
        emit_sequence(code, subtarget, &plan);
    }
    if (plan.reg != options->destination)
        ccs__arm_emit16(code, subtarget, 0x4680 | plan.reg << 3 | (options->destination & 7),
                        "mov %s, %s", ccs__arm_core_register_name(options->destination),
                        ccs__arm_core_register_name(plan.reg));
    if (cost)
        *cost = plan.cost;
    return ccs__code_finish(code);
}

ccs_status ccs_arm_emit_literal(const ccs_arm_subtarget *subtarget, uint32_t value, ccs_code *code)
{
    if (ccs__arm_check_subtarget(subtarget) != CCS_OK || !code_is_valid(code))
        return CCS_ERR_INVALID;
    ccs__code_put(code, value, LITERAL_SIZE, arm_data_is_big_endian(subtarget));
    ccs__code_print(code, ".word 0x%08" PRIx32 "\n", value);
    return ccs__code_finish(code);
}
