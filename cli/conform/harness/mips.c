/* The switch works in $1. It uses absolute addresses, so it needs neither $25 nor $28. */
#include "machine.h"

enum { ABSENT = 1 << 0 | 1 << 1 | 3 << 26 };

static bool is_o32(const struct machine *machine)
{
    return machine->info->register_size == 4;
}

/* On o32 an odd register may be half of an even one, so only the even ones are named. */
static struct span locate_float(const struct machine *machine, ccs_reg reg)
{
    const uint32_t size = machine->info->float_size;
    if (reg.reg_class != CCS_REG_FLOAT || (size == 8 && is_o32(machine) && reg.number % 2))
        return (struct span){0, 0};
    return (struct span){reg.number * size, size};
}

static void write_address(FILE *out, const struct machine *machine, int reg, const char *symbol)
{
    if (machine->info->pointer_size == 4) {
        fprintf(out, "lui $%d, %%hi(%s)\naddiu $%d, %%lo(%s)\n", reg, symbol, reg, symbol);
        return;
    }
    fprintf(out, "lui $%d, %%highest(%s)\ndaddiu $%d, %%higher(%s)\n", reg, symbol, reg, symbol);
    fprintf(out, "dsll $%d, 16\ndaddiu $%d, %%hi(%s)\n", reg, reg, symbol);
    fprintf(out, "dsll $%d, 16\ndaddiu $%d, %%lo(%s)\n", reg, reg, symbol);
}

static void write_start(FILE *out, const struct machine *machine)
{
    const bool n64 = machine->info->pointer_size == 8;
    const int read_call = is_o32(machine) ? 4003 : n64 ? 5000 : 6000; /* write is the next */
    const int exit_call = is_o32(machine) ? 4001 : read_call + 58;
    fputs(".set nomips16\n.set nomicromips\n.set noreorder\n.set noat\n.set hardfloat\n", out);
    fputs(machine->info->float_size == 4 ? ".set oddspreg\n" : "", out);
    write_label(out, "__start");
    write_address(out, machine, 28, "_gp");
    write_address(out, machine, 25, "ccs_main");
    fprintf(out, "jalr $25\n%s $29, -32\nli $4, 0\nli $2, %d\nsyscall\n", n64 ? "daddiu" : "addiu",
            exit_call);
    write_label(out, "ccs_transfer");
    fprintf(out,
            "sltu $2, $0, $4\naddiu $2, %d\nsyscall\nbeqz $7, 1f\nnop\nli $2, -1\n"
            "1: jr $31\nnop\n",
            read_call);
}

/* `direction` is the first letter of a load or a store. */
static void write_moves(FILE *out, const struct machine *machine, const char *image, char direction)
{
    write_address(out, machine, 1, image);
    for (ccs_reg reg = {0}; next_register(machine, &reg);) {
        const struct span span = locate_register(machine, reg);
        fprintf(out, "%c%c%s%u, %u($1)\n", direction, span.size == 4 ? 'w' : 'd',
                reg.reg_class == CCS_REG_GENERAL ? " $" : "c1 $f", (unsigned)reg.number,
                (unsigned)span.offset);
    }
}

static void write_save(FILE *out, const struct machine *machine, const char *image)
{
    write_moves(out, machine, image, 's');
}

static void write_load(FILE *out, const struct machine *machine, const char *image, bool jump)
{
    write_moves(out, machine, image, 'l');
    fprintf(out, "%s $1, %d($1)\nnop\njr $%d\nnop\n", is_o32(machine) ? "lw" : "ld", IMAGE_PC,
            jump ? 1 : 31);
}

const struct family mips_family = {.name = "mips",
                                   .absent = ABSENT,
                                   .locate_float = locate_float,
                                   .write_start = write_start,
                                   .write_save = write_save,
                                   .write_load = write_load};
