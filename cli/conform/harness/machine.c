#include "machine.h"

#include "runtime.h"

void machine_open(struct machine *machine, const ccs_target *target, const struct harness *harness,
                  bool scalable_vectors)
{
    const ccs_target_info *info = ccs_target_describe(target);
    *machine = (struct machine){.target = target, .info = info, .harness = harness};
    ccs_frame_describe(target, CCS_CONV_DEFAULT, &machine->frame);
    /* Twice the least length tells a z register from the v register in it. */
    if (scalable_vectors)
        machine->vector_length = info->scalable_size ? info->scalable_size : 32;
    for (ccs_reg reg = {0}; next_register(machine, &reg);) {
        const struct span span = locate_register(machine, reg);
        if (span.offset + span.size > machine->image_size)
            machine->image_size = span.offset + span.size;
    }
}

struct span locate_register(const struct machine *machine, ccs_reg reg)
{
    if (reg.reg_class == CCS_REG_NONE || reg.number >= 32)
        return (struct span){0, 0};
    if (reg.reg_class == CCS_REG_GENERAL) {
        const uint32_t size = machine->info->register_size;
        return (struct span){IMAGE_GENERAL + reg.number * size,
                             machine->harness->absent >> reg.number & 1 ? 0 : size};
    }
    struct span span = machine->harness->locate_float(machine, reg);
    span.offset += IMAGE_FLOAT;
    return span;
}

struct span locate_return_address(const struct machine *machine)
{
    const ccs_reg link = machine->frame.link_register;
    return link.reg_class ? locate_register(machine, link)
                          : (struct span){IMAGE_LINK, machine->info->register_size};
}

struct span span_bits(const struct machine *machine, struct span span, uint32_t shift,
                      uint32_t size)
{
    if (shift / 8 + size > span.size)
        return (struct span){0, 0};
    const uint32_t skipped = machine->info->big_endian ? span.size - shift / 8 - size : shift / 8;
    return (struct span){span.offset + skipped, size};
}

bool next_register(const struct machine *machine, ccs_reg *reg)
{
    while (ccs_reg_next(machine->target, reg))
        if (locate_register(machine, *reg).size)
            return true;
    return false;
}

void write_label(FILE *out, const char *function)
{
    fprintf(out, ".balign 4\n.globl %s\n.type %s, %%function\n%s:\n", function, function, function);
}

void write_switch(FILE *out, const struct machine *machine)
{
    const struct harness *harness = machine->harness;
    fputs(".text\n", out);
    harness->write_start(out, machine);
    write_label(out, "ccs_enter");
    harness->write_save(out, machine, "ccs_home");
    harness->write_load(out, machine, "ccs_memory", true);
    write_label(out, "ccs_leave");
    harness->write_save(out, machine, "ccs_memory");
    harness->write_load(out, machine, "ccs_home", false);
    fprintf(out,
            ".bss\n.globl ccs_memory, ccs_in, ccs_out\n.balign %d\n"
            "ccs_home: .space %d\nccs_memory: .space %d\nccs_in: .space %d\nccs_out: .space %d\n"
            ".section .note.GNU-stack, \"\", %%progbits\n",
            MAX_ALIGN, MEMORY_IN, MEMORY_IN, MEMORY_OUT - MEMORY_IN, MEMORY_SIZE - MEMORY_OUT);
}
