#include "outline/bodies.h"

#include <string.h>

/* 96 bits of SHA-256. */
enum { DIGEST_LENGTH = 24, PUSHED_BYTES = 8 };

/* Indents each line, and puts a tab after its first word, as compilers do. */
static void print_lines(GString *text, const char *lines)
{
    while (*lines) {
        const size_t word = strcspn(lines, " \n"), length = strcspn(lines, "\n");
        g_string_append_printf(text, "\t%.*s", (int)word, lines);
        if (word < length)
            g_string_append_printf(text, "\t%.*s", (int)(length - word - 1), lines + word + 1);
        g_string_append_c(text, '\n');
        lines += length + (lines[length] == '\n');
    }
}

void print_step(GString *text, const struct plan *plan, const struct function *function,
                const ccs_arm_outline_step *step)
{
    const char *label = goes_to_body(step) ? plan->bodies[step->body].name : "";
    if (step->op == CCS_ARM_STEP_CALL_AS_JUMP)
        label = node_of(function, step)->statement->operands;
    g_autofree char *lines = NULL;
    ccs_status status = CCS_ERR_NO_ROOM;
    for (size_t room = 256; status == CCS_ERR_NO_ROOM; room *= 2) {
        lines = g_realloc(lines, room);
        ccs_code code = {.text = lines, .text_capacity = room};
        status = ccs_arm_outline_emit(&plan->subtarget, step, label, 0, &code);
    }
    g_assert(status == CCS_OK); /* the step is the library's own, and has its texts */
    print_lines(text, lines);
}

/* A tail runs in the frame of the function that jumped to it, and describes that frame. */
void print_steps_of_body(GString *text, const struct plan *plan, const struct body *body)
{
    const struct function *function = body->function;
    const bool is_tail = body->code->variant == CCS_ARM_OUTLINE_TAIL_CALL;
    const char *frame = NULL;
    for (size_t i = 0; i < body->code->count; i++) {
        const ccs_arm_outline_step *step = &body->code->steps[i];
        if (is_tail && step->instruction && node_of(function, step)->frame != frame) {
            print_lines(text, frame ? ".cfi_restore_state\n" : "");
            print_lines(text, ".cfi_remember_state\n");
            frame = node_of(function, step)->frame;
            print_lines(text, frame ? frame : "");
        }
        print_step(text, plan, function, step);
        if (is_tail && step->op == CCS_ARM_STEP_BEGIN && function->unwind & CCS_ARM_BLOCK_EHABI)
            print_lines(text, function->table);
    }
}

uint32_t stack_of_steps(const struct plan *plan, const ccs_arm_outline_step *steps, size_t count)
{
    uint32_t pushed = 0, most = 0;
    for (const ccs_arm_outline_step *step = steps; step < steps + count; step++) {
        if (step->op == CCS_ARM_STEP_PUSH_LR || step->op == CCS_ARM_STEP_POP_LR)
            pushed = step->op == CCS_ARM_STEP_PUSH_LR ? PUSHED_BYTES : 0;
        most = MAX(most, pushed + (goes_to_body(step) ? plan->bodies[step->body].stack : 0));
    }
    return most;
}

/* Equal names mean equal code, as the text has the names of the bodies that it calls. */
static void name_by_content(const struct plan *plan, struct body *body)
{
    g_autoptr(GString) text = g_string_new(body->function->group);
    print_steps_of_body(text, plan, body);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, -1);
    body->name = intern(body->function->program, BODY_PREFIX "x%.*s", DIGEST_LENGTH, digest);
}

/* Visits the bodies that it reaches first. Each is shorter, or from an earlier round. */
static void visit_body(const struct plan *plan, struct body *body)
{
    if (body->visited)
        return;
    body->visited = true;
    const ccs_arm_outline_body *code = body->code;
    body->is_folded = body->function->program->settings->fold && !code->section;
    for (const ccs_arm_outline_step *step = code->steps; step < code->steps + code->count; step++) {
        if (goes_to_body(step)) {
            visit_body(plan, &plan->bodies[step->body]);
            body->is_folded &= plan->bodies[step->body].is_folded;
        } else if (step->instruction) {
            body->is_folded &= !node_of(body->function, step)->is_local;
        }
    }
    body->stack = stack_of_steps(plan, code->steps, code->count);
    if (code->falls_through) {
        visit_body(plan, body + 1);
        body->stack = MAX(body->stack, body[1].stack);
    }
    if (body->is_folded)
        name_by_content(plan, body);
}

/* The file may have bodies from an earlier run, or from Clang. */
static void find_first_free_number(void *name, void *symbol, void *data)
{
    (void)symbol;
    size_t *first = data;
    if (!starts_with(name, BODY_PREFIX))
        return;
    const guint64 number = g_ascii_strtoull((char *)name + strlen(BODY_PREFIX), NULL, 10);
    if (number >= *first && number < SIZE_MAX / 2)
        *first = (size_t)number + 1;
}

void name_bodies(struct plan plans[SET_COUNT], const GPtrArray *programs)
{
    for (size_t i = 0; i < programs->len; i++) {
        struct program *program = g_ptr_array_index(programs, i);
        g_hash_table_foreach(program->symbols, find_first_free_number, &program->next_body);
    }
    for (const struct plan *plan = plans; plan < plans + SET_COUNT; plan++)
        for (size_t i = 0; i < plan->body_count; i++) {
            struct body *body = &plan->bodies[i];
            struct program *program = body->function->program;
            visit_body(plan, body);
            if (!body->is_folded)
                body->name = intern(program, BODY_PREFIX "%zu", program->next_body++);
        }
}
