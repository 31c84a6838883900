/* Cases for constants and flag copies. Each checks every register, not only the one that it sets.
 */
#include "cases.h"
#include "support/random.h"

#include <ccstate/arm_constant.h>
#include <ccstate/arm_flags.h>

static unsigned random_register(struct cases *cases)
{
    const unsigned reg = random_below(&cases->seed, 14);
    return reg == 13 ? 14 : reg;
}

/* The arena mirrors the image here, so that both align a literal alike. */
static void add_code(struct cases *cases, const ccs_code *code)
{
    put_code(cases, cases->size % (ARENA_SIZE / 2), code);
    list_code(cases, code);
}

static void pad_to(struct cases *cases, uint32_t size)
{
    while (cases->size < size) {
        struct snippet trap;
        append_filler(cases, empty(&trap), FILL_TRAP);
        add_code(cases, &trap.code);
    }
}

static void add_literal(struct cases *cases, uint32_t value, const char *label)
{
    struct snippet literal;
    require(ccs_arm_emit_literal(&cases->subtarget, value, empty(&literal)), "literal");
    if (label)
        fprintf(cases->listing, "%s: ", label);
    add_code(cases, &literal.code);
}

static void add_constant(struct cases *cases, const ccs_arm_constant_options *options,
                         uint32_t value)
{
    struct snippet snippet;
    ccs_arm_cost cost;
    require(ccs_arm_emit_constant(&cases->subtarget, options, value, &cost, empty(&snippet)),
            "constant");
    append_filler(cases, &snippet.code, FILL_RETURN);

    const uint32_t start = cases->size + (cost.pool_offset < 0 ? (uint32_t)-cost.pool_offset : 0);
    if (cost.pool_offset < 0)
        add_literal(cases, value, options->pool_label);
    pad_to(cases, start);
    add_code(cases, &snippet.code);
    struct run run = new_run(cases, start % (ARENA_SIZE / 2));
    if (cost.pool_offset > 0) {
        pad_to(cases, start + (uint32_t)cost.pool_offset);
        add_literal(cases, value, options->pool_label);
    }
    pad_to(cases, (cases->size + 3) & ~3U);

    for (unsigned reg = 0; reg <= 14; reg++)
        if (options->scratch >> reg & 1 && reg != options->destination)
            run.compared[state_index(reg)] = 0;
    if (!(options->flags & CCS_ARM_CONSTANT_FLAGS_LIVE))
        run.compared[STATE_FLAGS] = 0;
    run.after[state_index(options->destination)] = value;
    put_run(cases, &run);
}

static bool is_plain_thumb1(const ccs_arm_subtarget *subtarget)
{
    return is_thumb(subtarget) && subtarget->arch < CCS_ARM_V6T2;
}

static bool lacks_flag_copies(const ccs_arm_subtarget *subtarget)
{
    return is_plain_thumb1(subtarget) && subtarget->profile != CCS_ARM_PROFILE_M;
}

void add_constant_cases(struct cases *cases, uint32_t value)
{
    enum { SIZE = CCS_ARM_CONSTANT_FOR_SIZE, NO_POOL = CCS_ARM_CONSTANT_EXECUTE_ONLY };
    static const uint32_t modes[] = {0, SIZE, NO_POOL, SIZE | NO_POOL};
    for (size_t i = 0; i < COUNT_OF(modes); i++)
        add_constant(cases, &(ccs_arm_constant_options){.flags = modes[i]}, value);

    ccs_arm_constant_options options = {.flags = random_below(&cases->seed, 8)};
    options.destination = random_register(cases);
    if (lacks_flag_copies(&cases->subtarget) && options.flags & NO_POOL)
        options.flags &= ~(uint32_t)CCS_ARM_CONSTANT_FLAGS_LIVE;
    ccs_arm_cost cost;
    while (is_plain_thumb1(&cases->subtarget) &&
           ccs_arm_constant_cost(&cases->subtarget, &options, value, &cost) == CCS_ERR_NO_REGISTER)
        options.scratch |= 1U << random_register(cases);
    add_constant(cases, &options, value);
}

/* Loads at both ends of their ranges, from both halves of a word. */
void add_literal_cases(struct cases *cases)
{
    const uint32_t value = 0x9e3779b9;
    const ccs_arm_subtarget *subtarget = &cases->subtarget;
    static const struct {
        bool thumb;
        uint32_t destination;
        int32_t offset;
    } loads[] = {{true, 7, 1024},  {true, 1, 1022},    {true, 2, 6},   {true, 3, 1020},
                 {false, 9, 4100}, {false, 14, -4084}, {false, 0, -4}, {false, 0, 8}};
    for (size_t i = 0; i < COUNT_OF(loads); i++) {
        if (loads[i].thumb != is_thumb(subtarget))
            continue;
        char label[32];
        snprintf(label, sizeof label, ".Lliteral%zu", i);
        if (loads[i].offset % 4)
            pad_to(cases, cases->size + 2);
        const ccs_arm_constant_options options = {.flags = CCS_ARM_CONSTANT_FOR_SIZE,
                                                  .destination = loads[i].destination,
                                                  .pool_offset = loads[i].offset,
                                                  .pool_label = i % 2 ? label : NULL};
        add_constant(cases, &options, value);
    }
}

void add_flag_cases(struct cases *cases)
{
    for (unsigned reg = 0; reg <= 14 && !lacks_flag_copies(&cases->subtarget); reg++) {
        for (unsigned write = 0; write < 2 && reg != 13; write++) {
            struct snippet snippet;
            require((write ? ccs_arm_emit_write_flags
                           : ccs_arm_emit_read_flags)(&cases->subtarget, reg, empty(&snippet)),
                    "flag copy");
            append_filler(cases, &snippet.code, FILL_RETURN);
            const uint32_t start = cases->size;
            add_code(cases, &snippet.code);

            struct run run = new_run(cases, start);
            const unsigned from = write ? state_index(reg) : STATE_FLAGS;
            const unsigned to = write ? STATE_FLAGS : state_index(reg);
            run.after[to] = run.before[from];
            run.compared[to] = run.compared[STATE_FLAGS];
            put_run(cases, &run);
        }
    }
}
