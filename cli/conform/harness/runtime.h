/* The C half of the test program. It knows no convention: it obeys a script on its standard input,
 * and what it writes back is judged on the host. */
#ifndef CLI_CONFORM_HARNESS_RUNTIME_H
#define CLI_CONFORM_HARNESS_RUNTIME_H

#include "machine.h"

enum {
    MAX_ALIGN = 4096,
    MAX_DATA = 65536, /* all the values of one call */

    /* The program's memory starts with the image of the registers. Each area has room for a
     * compiler that makes the values larger than the library does. */
    AREA_SIZE = 2 * MAX_DATA,
    MEMORY_IN = 16384,                       /* compiled code reads values here, */
    MEMORY_OUT = MEMORY_IN + AREA_SIZE,      /* and writes them here */
    MEMORY_COPIES = MEMORY_OUT + AREA_SIZE,  /* values that the script passes by address */
    MEMORY_JUNK = MEMORY_COPIES + AREA_SIZE, /* where a wild pointer is taken to point */
    MEMORY_STACK = MEMORY_JUNK + 8 * AREA_SIZE,
    MEMORY_SIZE = MEMORY_STACK + 3 * AREA_SIZE
};

/* One byte, then an operand N of four bytes, the lowest first. The program has a cursor, and holds
 * one pointer. */
enum operation {
    OP_AT = 1,        /* the cursor goes to byte N of the memory */
    OP_AT_OBJECT,     /* or to ccs_objects[N] */
    OP_FOLLOW,        /* or to N bytes after where the pointer at the cursor points */
    OP_PUT,           /* N bytes of the script are copied to the cursor, */
    OP_GET,           /* or from the cursor to standard output */
    OP_HOLD_ADDRESS,  /* of byte N of the memory */
    OP_HOLD_FUNCTION, /* ccs_functions[N] */
    OP_LOAD,          /* holds the pointer at the cursor */
    OP_STORE,         /* puts the held pointer at the cursor */
    OP_ENTER          /* runs the image, until the code calls or returns to ccs_leave */
};

void write_runtime(FILE *out, const struct machine *machine);

#endif
