#include "outline/syntax/cfi.h"

#include "outline/syntax/operand.h"

#include <ccstate/arm_outline.h>

#include <stdlib.h>
#include <string.h>

enum { DWARF_RA_AUTH_CODE = 143, DWARF_D0 = 256, LARGEST_OFFSET = 1 << 30 };

struct cfi cfi_on_entry(void)
{
    return (struct cfi){.frame.cfa_register = REGISTER_SP,
                        .remembered = g_array_new(false, false, sizeof(struct cfi_frame))};
}

/* Reads a number or a register's name, and the comma after it. */
static bool take_value(const char **text, long *value)
{
    const char *at = *text;
    const size_t length = word_length(at);
    char *end = NULL;
    if (core_register(at, length) >= 0)
        *value = core_register(at, length);
    else if (is_among(at, length, "ra_auth_code"))
        *value = DWARF_RA_AUTH_CODE;
    else
        *value = strtol(at + (*at == 'd'), &end, 0);
    *text = end ? end : at + length;
    if (*text <= at + (*at == 'd') || *value < -LARGEST_OFFSET || *value > LARGEST_OFFSET)
        return false;
    *value += *at == 'd' ? DWARF_D0 : 0;
    *text += strspn(*text, " ,");
    return true;
}

static void restore_register(struct cfi_frame *frame, long number)
{
    size_t kept = 0;
    for (size_t i = 0; i < frame->saved_count; i++)
        if (frame->saved[i].number != number)
            frame->saved[kept++] = frame->saved[i];
    frame->saved_count = kept;
}

static bool save_register(struct cfi_frame *frame, long number, long offset)
{
    restore_register(frame, number);
    if (frame->saved_count == MOST_SAVED_REGISTERS)
        return false;
    frame->saved[frame->saved_count++] = (struct saved_register){number, offset};
    return true;
}

static bool follow_one_value(struct cfi_frame *frame, const char *name, long value)
{
    if (is_one_of(name, "def_cfa_offset"))
        frame->cfa_offset = value;
    else if (is_one_of(name, "adjust_cfa_offset"))
        frame->cfa_offset += value;
    else if (is_one_of(name, "def_cfa_register"))
        frame->cfa_register = value;
    else if (is_one_of(name, "restore same_value"))
        restore_register(frame, value);
    else
        return false;
    return labs(frame->cfa_offset) < LARGEST_OFFSET;
}

static bool follow_two_values(struct cfi_frame *frame, const char *name, long number, long offset)
{
    if (is_one_of(name, "def_cfa"))
        return follow_one_value(frame, "def_cfa_register", number) &&
               follow_one_value(frame, "def_cfa_offset", offset);
    if (is_one_of(name, "rel_offset"))
        return save_register(frame, number, offset - frame->cfa_offset);
    return is_one_of(name, "offset") && save_register(frame, number, offset);
}

bool follow_cfi(struct cfi *cfi, const struct statement *directive)
{
    const char *name = directive->name + strlen(".cfi_"), *operands = directive->operands;
    if (is_one_of(name, "startproc endproc"))
        return !*operands;
    if (is_one_of(name, "sections personality lsda"))
        return true;
    if (is_one_of(name, "remember_state")) {
        g_array_append_val(cfi->remembered, cfi->frame);
        return true;
    }
    if (is_one_of(name, "restore_state") && cfi->remembered->len) {
        cfi->frame = g_array_index(cfi->remembered, struct cfi_frame, cfi->remembered->len - 1);
        g_array_set_size(cfi->remembered, cfi->remembered->len - 1);
        return true;
    }
    long first, second;
    if (!take_value(&operands, &first))
        return false;
    if (!*operands)
        return follow_one_value(&cfi->frame, name, first);
    return take_value(&operands, &second) && !*operands &&
           follow_two_values(&cfi->frame, name, first, second);
}

char *describe_frame(const struct cfi_frame *frame)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, ".cfi_def_cfa %ld, %ld\n", frame->cfa_register, frame->cfa_offset);
    for (size_t i = 0; i < frame->saved_count; i++)
        g_string_append_printf(text, ".cfi_offset %ld, %ld\n", frame->saved[i].number,
                               frame->saved[i].offset);
    return g_string_free(text, false);
}

uint32_t frame_flags(const struct cfi_frame *frame)
{
    uint32_t flags = frame->cfa_register == REGISTER_SP ? 0 : CCS_ARM_INSTRUCTION_FRAME_POINTER;
    for (size_t i = 0; i < frame->saved_count; i++)
        if (frame->saved[i].number == REGISTER_LR)
            flags |= CCS_ARM_INSTRUCTION_LR_SPILLED;
    return flags;
}
