/* The target's registers, as an image in memory, and the assembly that switches between images. */
#ifndef CLI_CONFORM_HARNESS_MACHINE_H
#define CLI_CONFORM_HARNESS_MACHINE_H

#include <ccstate/register.h>

#include <stdio.h>

/* Each register lies in the image as one integer in the target's byte order. */
enum { IMAGE_PC = 0, IMAGE_GENERAL = 16, IMAGE_FLOAT = IMAGE_GENERAL + 32 * 8 };

struct machine {
    const ccs_target *target;
    const ccs_target_info *info;
    const struct family *family;
    uint32_t vector_length; /* of a scalable vector, in bytes; 0 if none is in use */
    uint32_t image_size;
};

struct span {
    uint32_t offset;
    uint32_t size;
};

struct family {
    const char *name;
    uint32_t absent; /* bit N: general register N is fixed, or the switch itself needs it */

    /* From IMAGE_FLOAT; of size 0 if the image lacks the register. */
    struct span (*locate_float)(const struct machine *machine, ccs_reg reg);

    /* Directives, then _start and `long ccs_transfer(long file, void *bytes, long size)`, which
     * reads file 0 and writes any other. */
    void (*write_start)(FILE *out, const struct machine *machine);

    void (*write_save)(FILE *out, const struct machine *machine, const char *image);

    /* Loads every register, then jumps to the image's pc, or else returns. */
    void (*write_load)(FILE *out, const struct machine *machine, const char *image, bool jump);
};

extern const struct family aarch64_family, arm_family, mips_family;

/* False if the target's family has no harness. */
bool machine_open(struct machine *machine, const ccs_target *target, bool scalable_vectors);

/* Of size 0 if the image lacks the register. */
struct span locate_register(const struct machine *machine, ccs_reg reg);

/* The `size` bytes of a span whose lowest bit is bit `shift`. */
struct span span_bits(const struct machine *machine, struct span span, uint32_t shift,
                      uint32_t size);

/* Steps through the registers of the image, starting from all zero; false past the last. */
bool next_register(const struct machine *machine, ccs_reg *reg);

void write_label(FILE *out, const char *function);

/* The assembly half of the test program. */
void write_switch(FILE *out, const struct machine *machine);

#endif
