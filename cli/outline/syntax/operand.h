/* The operands of an ARM or Thumb instruction, in unified syntax. */
#ifndef CLI_OUTLINE_OPERAND_H
#define CLI_OUTLINE_OPERAND_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { REGISTER_SP = 13, REGISTER_LR = 14, REGISTER_PC = 15, MOST_OPERANDS = 6 };

/* Each kind is a letter, so that a form is a string: `add r0, r1, #4` is "rrn". */
enum operand_kind {
    OPERAND_REGISTER = 'r',
    OPERAND_NUMBER = 'n',
    OPERAND_CONSTANT = 'c', /* a float, or half of an absolute address */
    OPERAND_SHIFT = 's',
    OPERAND_MEMORY = 'm',
    OPERAND_LIST = 'l',
    OPERAND_VECTOR = 'v', /* a VFP or NEON register or lane */
    OPERAND_VECTOR_LIST = 'w',
    OPERAND_SYMBOL = 'y'
};

struct operand {
    uint32_t registers; /* all the core registers in it */
    unsigned reg;       /* the register, or the base of an address */
    int64_t value;      /* the number, the offset of an address or a symbol, or a list's bytes */
    bool writeback;
    bool indexed; /* an address with a second register */
    bool scaled;  /* which is shifted or subtracted */
    const char *symbol;
    size_t symbol_length;
};

struct operands {
    struct operand at[MOST_OPERANDS];
    char form[MOST_OPERANDS + 1];
    size_t count;
    uint32_t registers;
    bool quad; /* it names a Q register */
};

/* False if any of it is not understood. */
bool parse_operands(const char *text, struct operands *operands);

/* For the operand of b and bl, which may be spelled like a register. */
bool parse_destination(const char *text, struct operands *operands);

/* The core register that the word names, or -1. */
int core_register(const char *word, size_t length);

/* The set of core registers that any text names. */
uint32_t named_registers(const char *text);

#endif
