/* What the families' va_lists are built from. Where an operand lies is never stated here: it is
 * read off the analysis, by placing the operand after arguments that are chosen to show it. */
#ifndef CCS_CC_VARARGS_H
#define CCS_CC_VARARGS_H

#include <ccstate/state.h>
#include <ccstate/varargs.h>

/* Only a vector that travels lane by lane has many pieces. A va_arg has a copy for each piece on
 * the stack, one for each register, and a dozen other steps. */
enum { VA_MAX_PIECES = 64, VA_MAX_STEPS = VA_MAX_PIECES + 24 };
enum { VA_MAX_SAVES = 16, VA_MAX_FIELDS = 5 };

/* The argument registers of one class that may hold operands. */
struct va_bank {
    ccs_reg first;
    uint32_t count;
    uint32_t slot_size;     /* of one in the save area */
    const uint8_t *numbers; /* in order of use; NULL if they count up from `first` */
};

struct va_entry {
    ccs_va_area area;
    ccs_va_save saves[VA_MAX_SAVES];
    ccs_va_value start[VA_MAX_FIELDS];
};

/* What va_arg is to fetch. */
struct va_operand {
    const ccs_type *type; /* NULL for a lowered value */
    ccs_lowered lowered;
    ccs_part parts[VA_MAX_PIECES];
};

/* Takes a copy of a backend's value, as an operand that matches `...`. */
ccs_status ccs__va_take_lowered(const ccs_target *target, const ccs_lowered *lowered,
                                bool is_contiguous, struct va_operand *operand);

struct va_program {
    ccs_va_plan plan;
    uint64_t size; /* of the operand */
    uint32_t align;
    bool is_realigned; /* a typedef raises its alignment, which a caller's copy may not have */
    ccs_va_step steps[VA_MAX_STEPS];
};

/* One shape of va_list. Each function fills in a zeroed result. */
struct va_model {
    ccs_va_list list;
    struct va_bank general;
    ccs_status (*enter)(const ccs_target *target, const struct va_model *model,
                        const ccs_summary *summary, struct va_entry *entry);
    ccs_status (*fetch)(const ccs_target *target, const struct va_operand *operand,
                        struct va_program *program);
    uint32_t entry_offset; /* as in a ccs_frame */

    /* What a field's value is always a multiple of, where that is more than a general register. */
    uint8_t field_aligns[VA_MAX_FIELDS];
};

typedef const struct va_model *va_model_fn(const ccs_target *target);

/* Writes as much of the program's SSA form as there is room for, and gives its whole length. */
size_t ccs__va_write_ssa(const ccs_target *target, const struct va_model *model,
                         const struct va_program *program, ccs_va_instruction *instructions,
                         size_t capacity);

/* For a va_list that is one pointer, which walks from the saved `general` registers straight on
 * into the stack arguments. */
ccs_status ccs__va_enter_contiguous(const ccs_target *target, const struct va_model *model,
                                    const ccs_summary *summary, struct va_entry *entry);
ccs_status ccs__va_fetch_contiguous(const ccs_target *target, const struct va_operand *operand,
                                    struct va_program *program);

/* For other shapes. */

/* Adds a save, from `offset` on, for each register of the bank that follows the named arguments.
 * Gives the bytes that they take. */
uint32_t ccs__va_save_bank(const ccs_target *target, const struct va_bank *bank,
                           const ccs_summary *summary, uint32_t offset, struct va_entry *entry);

/* An operand as analysis placed it, and the call before and after. It cannot be copied. */
struct va_probe {
    ccs_value value;
    ccs_piece pieces[VA_MAX_PIECES];
    ccs_summary before;
    ccs_summary after;
};

static inline bool is_in_registers(const struct va_probe *probe)
{
    return probe->value.piece_count && probe->pieces[0].reg.reg_class;
}

/* Places the operand after one int. */
ccs_status ccs__va_probe_registers(const ccs_target *target, const struct va_operand *operand,
                                   struct va_probe *probe);

/* How many of the bank's registers are gone, up to the last one in `set`. */
uint32_t ccs__va_registers_taken(const ccs_target *target, const struct va_bank *bank,
                                 const ccs_regset *set);

void ccs__va_add_step(struct va_program *program, ccs_va_step step);

/* The bytes of the probe's piece lie `place` bytes from `at`. */
void ccs__va_add_piece(struct va_program *program, const struct va_probe *probe, uint32_t index,
                       int32_t place);

/* Ends a path, which is where the branches so far lead past. */
void ccs__va_end_path(struct va_program *program, const struct va_probe *probe);

/* Both of those: the bytes of the probe's piece N lie `places[N]` bytes from `at`. */
void ccs__va_add_copies(struct va_program *program, const struct va_probe *probe,
                        const int32_t *places);

/* Adds the whole path that takes an operand from the stack, at which `field` points. */
ccs_status ccs__va_add_stack_path(const ccs_target *target, const struct va_operand *operand,
                                  uint32_t field, struct va_program *program);

#endif
