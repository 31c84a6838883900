#include "outline/plan.h"

#include "outline/analysis/reach.h"

/* The least core of each instruction set that has all that the outliner generates for it. */
static const ccs_arm_subtarget subtargets[SET_COUNT] = {
    [SET_ARM] = {.isa = CCS_ARM_ISA_ARM, .arch = CCS_ARM_V4T},
    [SET_THUMB2] = {.isa = CCS_ARM_ISA_THUMB2, .arch = CCS_ARM_V8, .profile = CCS_ARM_PROFILE_M},
    [SET_THUMB1] = {.isa = CCS_ARM_ISA_THUMB1, .arch = CCS_ARM_V4T},
    [SET_V6M] = {.isa = CCS_ARM_ISA_THUMB1, .arch = CCS_ARM_V6, .profile = CCS_ARM_PROFILE_M},
    [SET_V8M_BASELINE] = {.isa = CCS_ARM_ISA_THUMB1,
                          .arch = CCS_ARM_V8,
                          .profile = CCS_ARM_PROFILE_M},
};

/* Of a 16-bit b, backwards. A callee must leave some of it to its thunks. */
enum { SHORT_REACH = 2044, LARGEST_CALLEE = 1800 };

/* The blocks of all the functions that take part. */
struct input {
    GArray *blocks;
    GPtrArray *owners; /* the function of each */
    GHashTable *numbers;
    GHashTable *callees; /* by the number of their thunks' section */
};

/* From 1. */
static uint32_t number_of(GHashTable *numbers, const void *thing)
{
    if (!g_hash_table_contains(numbers, thing))
        g_hash_table_insert(numbers, (void *)thing,
                            GUINT_TO_POINTER(g_hash_table_size(numbers) + 1));
    return GPOINTER_TO_UINT(g_hash_table_lookup(numbers, thing));
}

/* The thunks that follow a function are a section to the library. */
static uint32_t number_callee(const struct input *input, const struct function *caller,
                              struct function *callee)
{
    if (!callee || callee->frozen || callee->group != caller->group || callee->section->full ||
        callee->is_crowded || callee->size > LARGEST_CALLEE)
        return 0;
    const uint32_t number = number_of(input->numbers, callee);
    g_hash_table_insert(input->callees, GUINT_TO_POINTER(number), callee);
    return number;
}

static void add_function(struct input *input, struct function *function)
{
    for (size_t i = 0; i < function->node_count; i++) {
        function->nodes[i].step_count = 0;
        function->instructions[i].callee_section =
            number_callee(input, function, function->nodes[i].callee);
    }
    for (size_t i = 0; i < function->blocks->len; i++) {
        ccs_arm_outline_block block = g_array_index(function->blocks, ccs_arm_outline_block, i);
        block.group = number_of(input->numbers, function->group);
        block.section = function->section->full ? 0 : number_of(input->numbers, function->section);
        g_array_append_val(input->blocks, block);
        g_ptr_array_add(input->owners, function);
    }
}

static void take_result(struct plan *plan, const struct input *input)
{
    const GPtrArray *owners = input->owners;
    for (size_t i = 0; i < owners->len; i++) {
        size_t count;
        const ccs_arm_outline_step *steps = ccs_arm_outlining_steps(plan->outlining, i, &count);
        for (size_t j = 0; j < count; j++) {
            struct node *node = node_of(g_ptr_array_index(owners, i), &steps[j]);
            if (!node->step_count++)
                node->steps = &steps[j];
        }
    }
    while (ccs_arm_outlining_body(plan->outlining, plan->body_count))
        plan->body_count++;
    plan->bodies = g_new0(struct body, plan->body_count);
    for (size_t i = 0; i < plan->body_count; i++) {
        plan->bodies[i].code = ccs_arm_outlining_body(plan->outlining, i);
        plan->bodies[i].function = g_ptr_array_index(owners, plan->bodies[i].code->block);
        plan->bodies[i].callee =
            g_hash_table_lookup(input->callees, GUINT_TO_POINTER(plan->bodies[i].code->section));
    }
}

static ccs_status outline_functions(const GPtrArray *functions, struct plan *plan)
{
    struct input input = {g_array_new(false, false, sizeof(ccs_arm_outline_block)),
                          g_ptr_array_new(), g_hash_table_new(NULL, NULL),
                          g_hash_table_new(NULL, NULL)};
    for (size_t i = 0; i < functions->len; i++)
        add_function(&input, g_ptr_array_index(functions, i));
    const ccs_status status = ccs_arm_outline(&plan->subtarget, (const void *)input.blocks->data,
                                              input.blocks->len, 0, NULL, &plan->outlining);
    if (status == CCS_OK)
        take_result(plan, &input);
    g_array_unref(input.blocks);
    g_ptr_array_unref(input.owners);
    g_hash_table_unref(input.numbers);
    g_hash_table_unref(input.callees);
    return status;
}

static GPtrArray *functions_taking_part(const GPtrArray *programs, enum instruction_set set)
{
    GPtrArray *functions = g_ptr_array_new();
    for (size_t i = 0; i < programs->len; i++) {
        const struct program *program = g_ptr_array_index(programs, i);
        for (size_t j = 0; j < program->functions->len; j++) {
            struct function *function = function_at(program, j);
            if (!function->frozen && instruction_set_of(function) == set)
                g_ptr_array_add(functions, function);
        }
    }
    return functions;
}

/* Returns whether there were any. */
static bool freeze_overreaching(const GPtrArray *functions)
{
    bool any = false;
    for (size_t i = 0; i < functions->len; i++) {
        struct function *function = g_ptr_array_index(functions, i);
        if (!stays_in_reach(function)) {
            freeze(function, "a literal or a label could go out of reach");
            any = true;
        }
    }
    return any;
}

/* Returns whether there were any. */
static bool find_crowded_callees(const struct plan *plan)
{
    g_autoptr(GHashTable) sizes = g_hash_table_new(NULL, NULL);
    bool any = false;
    for (size_t i = 0; i < plan->body_count; i++) {
        const struct body *body = &plan->bodies[i];
        if (!body->callee)
            continue;
        size_t size = GPOINTER_TO_SIZE(g_hash_table_lookup(sizes, body->callee));
        /* The assembler may take 2 bytes more for an instruction than was counted. */
        for (size_t j = 0; j < body->code->count; j++)
            size +=
                body->code->steps[j].size + (body->code->steps[j].op == CCS_ARM_STEP_KEEP ? 2 : 0);
        g_hash_table_insert(sizes, body->callee, GSIZE_TO_POINTER(size));
        if (body->callee->size + size > SHORT_REACH)
            any = body->callee->is_crowded = true;
    }
    return any;
}

ccs_status plan_outlining(const GPtrArray *programs, enum instruction_set set, struct plan *plan)
{
    for (;;) {
        g_autoptr(GPtrArray) functions = functions_taking_part(programs, set);
        *plan = (struct plan){.subtarget = subtargets[set]};
        const ccs_status status = outline_functions(functions, plan);
        if (status != CCS_OK)
            return status;
        const bool crowded = find_crowded_callees(plan);
        if (!freeze_overreaching(functions) && !crowded)
            return CCS_OK;
        release_outlining(plan);
    }
}

void release_outlining(struct plan *plan)
{
    ccs_arm_outlining_free(plan->outlining);
    g_free(plan->bodies);
}
