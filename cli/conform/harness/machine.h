/* The target's registers, as an image in memory, and the assembly that switches between images. */
#ifndef CLI_CONFORM_HARNESS_MACHINE_H
#define CLI_CONFORM_HARNESS_MACHINE_H

#include "conform/cases/feature.h"

#include <ccstate/frame.h>

#include <stdio.h>

/* The image starts with where to jump, the return address of a family that has no link register,
 * and a byte that counts the values on the x87 stack. Then each register lies in it as one integer
 * in the target's byte order. */
enum {
    IMAGE_PC = 0,
    IMAGE_LINK = 8,
    IMAGE_X87_DEPTH = 16,
    IMAGE_GENERAL = 32,
    IMAGE_FLOAT = IMAGE_GENERAL + 32 * 8
};

struct machine {
    const ccs_target *target;
    const ccs_target_info *info;
    const struct harness *harness;
    ccs_frame frame;        /* of the default convention */
    uint32_t vector_length; /* of a scalable vector, in bytes; 0 if none is in use */
    uint32_t image_size;
};

struct span {
    uint32_t offset;
    uint32_t size;
};

struct plan;
struct finding;

/* What cli/targets gives for each family. */
struct harness {
    uint32_t absent; /* bit N: general register N is fixed, or the switch itself needs it */

    /* From IMAGE_FLOAT; of size 0 if the image lacks the register. */
    struct span (*locate_float)(const struct machine *machine, ccs_reg reg);

    /* Directives, then _start and `long ccs_transfer(long file, void *bytes, long size)`, which
     * reads file 0 and writes any other. */
    void (*write_start)(FILE *out, const struct machine *machine);

    /* Stores every register. The stack pointer is stored as it was before the call. */
    void (*write_save)(FILE *out, const struct machine *machine, const char *image);

    /* Loads every register, then jumps to the image's pc, or else returns. */
    void (*write_load)(FILE *out, const struct machine *machine, const char *image, bool jump);

    /* C that comes before the rest of the runtime: functions that compilers call on this family. It
     * may redefine CALLED, the attributes of each function that the cases call. May be NULL. */
    void (*write_runtime)(FILE *out, const struct machine *machine);

    /* If the family has Apple or Windows targets: the triple for which their code is assembled, and
     * the directives that it then needs. */
    const char *linux_triple;
    const char *elf_directives;

    /* The features that the target has and the harness cannot test. May be NULL. */
    feature_set (*untestable)(const ccs_target_info *info);

    /* The name of the fault in the compiler's code generator that explains the finding, or NULL.
     * These belong to some optimisation levels only, so the library does not warn of them. May be
     * NULL. */
    const char *(*find_fault)(const struct plan *plan, const struct finding *finding);
};

void machine_open(struct machine *machine, const ccs_target *target, const struct harness *harness,
                  bool scalable_vectors);

/* Of size 0 if the image lacks the register. */
struct span locate_register(const struct machine *machine, ccs_reg reg);

/* The link register, or else IMAGE_LINK. */
struct span locate_return_address(const struct machine *machine);

/* The `size` bytes of a span whose lowest bit is bit `shift`. */
struct span span_bits(const struct machine *machine, struct span span, uint32_t shift,
                      uint32_t size);

/* Steps through the registers of the image, starting from all zero; false past the last. */
bool next_register(const struct machine *machine, ccs_reg *reg);

void write_label(FILE *out, const char *function);

/* The assembly half of the test program. */
void write_switch(FILE *out, const struct machine *machine);

#endif
