/* Follows the .cfi directives of one function. */
#ifndef CLI_OUTLINE_CFI_H
#define CLI_OUTLINE_CFI_H

#include "outline/syntax/source.h"

#include <glib.h>
#include <stdint.h>

enum { MOST_SAVED_REGISTERS = 48 };

struct cfi_frame {
    long cfa_register, cfa_offset;
    struct saved_register {
        long number; /* DWARF's */
        long offset; /* from the CFA */
    } saved[MOST_SAVED_REGISTERS];
    size_t saved_count;
};

struct cfi {
    struct cfi_frame frame;
    GArray *remembered; /* of struct cfi_frame */
};

/* The state on entry to a function. Unref `remembered` at its end. */
struct cfi cfi_on_entry(void);

/* False if the directive is not understood. */
bool follow_cfi(struct cfi *cfi, const struct statement *directive);

/* The directives that lead from the state on entry to this one. The caller frees them. */
char *describe_frame(const struct cfi_frame *frame);

/* CCS_ARM_INSTRUCTION_LR_SPILLED and CCS_ARM_INSTRUCTION_FRAME_POINTER. */
uint32_t frame_flags(const struct cfi_frame *frame);

#endif
