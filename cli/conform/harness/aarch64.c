/* The switch works in x16 and x17, which a veneer may change on the way to any function. */
#include "machine.h"

enum { ABSENT = 3 << 16, PREDICATES = 16 };

static struct span locate_float(const struct machine *machine, ccs_reg reg)
{
    const uint32_t length = machine->vector_length;
    if (reg.reg_class == CCS_REG_FLOAT)
        return (struct span){reg.number * (length ? length : 16), 16};
    if (reg.reg_class == CCS_REG_SCALABLE)
        return (struct span){reg.number * length, length};
    if (reg.reg_class == CCS_REG_PREDICATE && reg.number < PREDICATES)
        return (struct span){32 * length + reg.number * length / 8, length / 8};
    return (struct span){0, 0};
}

static void write_start(FILE *out, const struct machine *machine)
{
    write_label(out, "_start");
    if (machine->vector_length) /* prctl(PR_SVE_SET_VL), and give up unless that is granted */
        fprintf(out,
                ".arch armv8.2-a+sve\nmov x0, #50\nmov x1, #%u\nmov x8, #167\nsvc #0\n"
                "rdvl x0, #1\ncmp x0, x1\nb.ne 1f\n",
                (unsigned)machine->vector_length);
    fputs("bl ccs_main\n1: mov x0, #0\nmov x8, #93\nsvc #0\n", out);
    write_label(out, "ccs_transfer");
    fputs("cmp x0, #0\nmov x8, #63\ncinc x8, x8, ne\nsvc #0\nret\n", out);
}

static void write_moves(FILE *out, const struct machine *machine, const char *image,
                        const char *move)
{
    fprintf(out, "adrp x16, %s\nadd x16, x16, :lo12:%s\nadd x17, x16, #%d\n", image, image,
            IMAGE_FLOAT);
    for (int n = 0; n < 31; n++)
        if (!((unsigned)ABSENT >> n & 1))
            fprintf(out, "%s x%d, [x16, #%d]\n", move, n, IMAGE_GENERAL + 8 * n);
    if (!machine->vector_length) {
        for (int n = 0; n < 32; n++)
            fprintf(out, "%s q%d, [x17, #%d]\n", move, n, 16 * n);
        return;
    }
    for (int n = 0; n < 32; n++)
        fprintf(out, "%s z%d, [x17, #%d, mul vl]\n", move, n, n);
    fputs("addvl x17, x17, #16\naddvl x17, x17, #16\n", out);
    for (int n = 0; n < PREDICATES; n++)
        fprintf(out, "%s p%d, [x17, #%d, mul vl]\n", move, n, n);
}

static void write_save(FILE *out, const struct machine *machine, const char *image)
{
    write_moves(out, machine, image, "str");
    fprintf(out, "mov x17, sp\nstr x17, [x16, #%d]\n", IMAGE_GENERAL + 8 * 31);
}

static void write_load(FILE *out, const struct machine *machine, const char *image, bool jump)
{
    write_moves(out, machine, image, "ldr");
    fprintf(out, "ldr x17, [x16, #%d]\nmov sp, x17\n", IMAGE_GENERAL + 8 * 31);
    fputs(jump ? "ldr x17, [x16]\nbr x17\n" : "ret\n", out);
}

const struct family aarch64_family = {.name = "aarch64",
                                      .absent = ABSENT,
                                      .locate_float = locate_float,
                                      .write_start = write_start,
                                      .write_save = write_save,
                                      .write_load = write_load};
