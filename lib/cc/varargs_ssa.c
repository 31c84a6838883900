/* From the steps of a va_arg to instructions in SSA form that yield the operand's address. */
#include "cc/varargs.h"

#include "base/compiler.h"
#include "type/target.h"

/* The first instruction, and the second if any path copies. */
enum { LIST, TEMPORARY };

struct writer {
    const ccs_target *target;
    const struct va_model *model;
    const struct va_program *program;
    ccs_va_instruction *instructions;
    size_t capacity;
    uint32_t count;
};

/* What an instruction gives. */
struct operand {
    uint32_t index;
    bool is_address;
};

static struct operand write_instruction(struct writer *writer, ccs_va_instruction instruction)
{
    if (writer->count < writer->capacity)
        writer->instructions[writer->count] = instruction;
    return (struct operand){writer->count++, instruction.is_address};
}

static struct operand constant(struct writer *writer, int64_t number)
{
    return write_instruction(writer, (ccs_va_instruction){CCS_VA_SSA_CONSTANT, .constant = number});
}

static struct operand combine(struct writer *writer, ccs_va_opcode opcode, struct operand left,
                              struct operand right)
{
    return write_instruction(writer, (ccs_va_instruction){opcode, left.index, right.index,
                                                          .is_address = left.is_address});
}

static struct operand plus(struct writer *writer, struct operand base, int64_t offset)
{
    return offset ? combine(writer, CCS_VA_SSA_ADD, base, constant(writer, offset)) : base;
}

static struct operand load(struct writer *writer, struct operand from, uint32_t size,
                           bool is_address)
{
    return write_instruction(writer, (ccs_va_instruction){CCS_VA_SSA_LOAD, from.index,
                                                          .is_address = is_address, .size = size});
}

static void write_effect(struct writer *writer, ccs_va_opcode opcode, struct operand left,
                         struct operand right, uint64_t size)
{
    write_instruction(writer, (ccs_va_instruction){opcode, left.index, right.index, .size = size});
}

/* Whether the path's operand can be used where it lies: in one piece, with its padding inside its
 * slots, and aligned as its type asks. */
static bool lies_in_place(const struct writer *writer, const ccs_va_step *step)
{
    const struct va_program *program = writer->program;
    const uint32_t word = writer->target->info.register_size;
    uint32_t align = 1;
    int64_t slots_size = 0;
    for (; step->op != CCS_VA_COPY; step++) {
        const uint32_t field_align = greater(writer->model->field_aligns[step->field], word);
        if (step->op == CCS_VA_DONE)
            return false;
        /* GCC aligns a caller's copy no further than the stack. Only a known size can be moved. */
        if (step->op == CCS_VA_FOLLOW)
            return (program->align <= 2 * word && !program->is_realigned) ||
                   program->plan.scalable || !program->size;
        if (step->op == CCS_VA_LOAD)
            align = field_align;
        else if (step->op == CCS_VA_ADD)
            align = lesser(align, field_align);
        else if (step->op == CCS_VA_ALIGN)
            align = (uint32_t)step->amount;
        else if (step->op == CCS_VA_STORE)
            slots_size = step->amount;
    }
    return step[1].op == CCS_VA_DONE && !step->offset &&
           step->amount + (int64_t)program->size <= slots_size &&
           (align | (uint32_t)step->amount) % program->align == 0;
}

/* Writes the path that starts at `step`, and gives the step after it. */
static const ccs_va_step *write_path(struct writer *writer, const ccs_va_step *step)
{
    const struct operand list = {LIST, true}, temporary = {TEMPORARY, true};
    const bool is_in_place = lies_in_place(writer, step);
    struct operand at = {0}, result = temporary, addresses[VA_MAX_FIELDS] = {{0}};
    for (; step->op != CCS_VA_DONE; step++) {
        const ccs_va_field *field = &writer->model->list.fields[step->field];
        struct operand *address = &addresses[step->field];
        if (!address->is_address && (step->op == CCS_VA_LOAD || step->op == CCS_VA_ADD))
            *address = plus(writer, list, field->offset);
        switch (step->op) {
        case CCS_VA_LOAD:
            at = load(writer, *address, field->size, field->kind == CCS_POINTER);
            break;
        case CCS_VA_ADD:
            at = combine(writer, CCS_VA_SSA_ADD, load(writer, *address, field->size, true), at);
            break;
        case CCS_VA_ALIGN:
            at = plus(writer, at, step->amount - 1);
            at = combine(writer, CCS_VA_SSA_AND, at, constant(writer, -step->amount));
            break;
        case CCS_VA_STORE:
            write_effect(writer, CCS_VA_SSA_STORE, *address, plus(writer, at, step->amount),
                         field->size);
            break;
        case CCS_VA_BRANCH:
            write_effect(writer, CCS_VA_SSA_BRANCH, at, constant(writer, step->amount), 0);
            break;
        case CCS_VA_FOLLOW:
            at = load(writer, plus(writer, at, step->amount), writer->target->info.pointer_size,
                      true);
            break;
        default: {
            const struct operand source = plus(writer, at, step->amount);
            if (is_in_place)
                result = source;
            else
                write_effect(writer, CCS_VA_SSA_COPY,
                             plus(writer, temporary, (int64_t)step->offset), source, step->size);
        }
        }
    }
    write_instruction(writer, (ccs_va_instruction){CCS_VA_SSA_RESULT, .left = result.index});
    return step + 1;
}

size_t ccs__va_write_ssa(const ccs_target *target, const struct va_model *model,
                         const struct va_program *program, ccs_va_instruction *instructions,
                         size_t capacity)
{
    struct writer writer = {target, model, program, instructions, capacity, 0};
    const ccs_va_step *const first = program->steps, *const end = first + program->plan.step_count;
    bool copies = false;
    for (const ccs_va_step *step = first; step != end; step++)
        if (step == first || step[-1].op == CCS_VA_DONE)
            copies |= !lies_in_place(&writer, step);

    write_instruction(&writer, (ccs_va_instruction){CCS_VA_SSA_LIST, .is_address = true});
    if (copies)
        write_instruction(&writer,
                          (ccs_va_instruction){CCS_VA_SSA_TEMPORARY, .is_address = true,
                                               .constant = program->align, .size = program->size});
    for (const ccs_va_step *step = first; step != end;)
        step = write_path(&writer, step);
    return writer.count;
}
