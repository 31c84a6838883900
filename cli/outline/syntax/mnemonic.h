/* The mnemonics that the outliner understands. */
#ifndef CLI_OUTLINE_MNEMONIC_H
#define CLI_OUTLINE_MNEMONIC_H

#include "outline/syntax/operand.h"

/* Which operands an instruction writes, and where it goes. */
enum mnemonic_family {
    FAMILY_UNARY,      /* writes its first operand */
    FAMILY_BINARY,     /* also reads it, if there is only one more */
    FAMILY_MODIFY,     /* always reads it */
    FAMILY_COMPARE,    /* writes only flags */
    FAMILY_LONG,       /* writes its first two operands */
    FAMILY_ACCUMULATE, /* also reads them */
    FAMILY_LOAD,
    FAMILY_STORE,
    FAMILY_LOAD_MULTIPLE,
    FAMILY_STORE_MULTIPLE,
    FAMILY_POP,
    FAMILY_PUSH,
    FAMILY_VECTOR,      /* has only vector operands and constants */
    FAMILY_VECTOR_MOVE, /* writes the core registers that come first */
    FAMILY_ADDRESS,
    FAMILY_BRANCH,
    FAMILY_COMPARE_BRANCH,
    FAMILY_TABLE_BRANCH,
    FAMILY_CALL,
    FAMILY_EXCHANGE,
    FAMILY_CALL_EXCHANGE,
    FAMILY_READ_SYSTEM
};

struct mnemonic {
    char base[12]; /* without s, condition and qualifiers */
    enum mnemonic_family family;
    uint32_t sets;  /* the flags that it certainly writes */
    uint32_t tests; /* the flags of its condition */
    bool has_s;
    bool wide;   /* .w */
    bool narrow; /* .n */
    bool half;   /* .16 */
};

/* False if it is not in the table. */
bool parse_mnemonic(const char *name, struct mnemonic *mnemonic);

/* The flags that a condition such as "eq" tests; 0 if it is none. */
uint32_t condition_flags(const char *condition);

/* How many instructions an `it` governs; 0 for any other mnemonic. */
unsigned it_length(const char *name);

/* The sizes of a Thumb instruction, as a set. */
enum { NARROW = 2, WIDE = 4 };

#endif
