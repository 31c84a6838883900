/* What the library says about one case, and where the test program keeps the case's values. */
#ifndef CLI_CONFORM_HARNESS_PLAN_H
#define CLI_CONFORM_HARNESS_PLAN_H

#include "conform/cases/spell.h"
#include "machine.h"

enum {
    WIDE_SIZE = 8,   /* a consumer stores a narrow integer as a long long */
    CROWD_WORDS = 32 /* a crowded case keeps this many pointers and doubles alive, 8 bytes apart */
};

/* An argument or the result. */
struct slot {
    const ccs_type *type;
    const ccs_value *value;
    uint32_t offset; /* in each area of the memory */
    uint32_t size;
    bool widened;
};

/* A number that the compiled code gives, or with a `bit_field` an image of its record in which
 * that field is all ones. */
struct layout_fact {
    enum { FACT_SIZE, FACT_ALIGN, FACT_OFFSET, FACT_BITS } kind;
    const struct ctype *type;
    size_t member;
};

struct plan {
    const struct machine *machine;
    const struct prototype *prototype;
    ccs_call call;
    ccs_frame frame;
    struct slot *slots; /* the arguments, then the result */
    uint32_t crowd_offset;
    uint32_t data_size;
    uint8_t *mask; /* of the bits of the data that are not padding */
    uint8_t *kept; /* of the bytes of the image that the callee gives back */
    uint8_t *kept_by_caller;

    /* The places of a call are the image, followed by this much of the stack. */
    uint32_t stack_window;
    uint32_t stack_align;
    uint8_t x87_results; /* how many values the callee leaves on the x87 stack */

    struct layout_fact *facts;
    size_t fact_count;
};

static inline ccs_kind kind_of(const struct plan *plan, size_t index)
{
    return underlying(plan->slots[index].type)->kind;
}

/* Returns NULL, or why the case cannot be tested. */
const char *make_plan(struct arena *arena, const struct machine *machine,
                      const struct prototype *prototype, struct plan *plan);

/* Where a piece lies in the places; of size 0 if they lack it. */
struct span locate_piece(const struct plan *plan, const ccs_piece *piece);

/* Where its first byte lies in the value. */
uint32_t piece_start(const struct plan *plan, const ccs_piece *piece);

/* The bytes that its extension fills, given where the piece lies. */
struct span locate_extension(const struct plan *plan, const ccs_piece *piece, struct span place);

/* What fills them, given the piece's bytes. */
uint8_t extension_byte(const struct plan *plan, ccs_extend extend, const uint8_t *bytes,
                       size_t size);

/* Where a register holds a pointer. */
struct span locate_pointer(const struct machine *machine, ccs_reg reg);

#endif
