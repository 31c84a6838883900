/* An assembly file as the outliner sees it: sections, symbols, and functions made of nodes.
 *
 * syntax/ takes statements apart, read/ builds the program from them, and analysis/ decides what
 * may move. plan.c runs the library on that, and print.c writes the result. A function that holds
 * anything whose place may matter is frozen: none of it changes. */
#ifndef CLI_OUTLINE_PROGRAM_H
#define CLI_OUTLINE_PROGRAM_H

#include "outline/syntax/decode.h"
#include "outline/syntax/source.h"

#include <glib.h>

/* LLVM's outliner uses the same names. Such functions keep to no calling convention. */
#define BODY_PREFIX "OUTLINED_FUNCTION_"

enum { ADDRESS_REGISTERS = 0xfff | CCS_ARM_SET_IP | CCS_ARM_SET_LR };

/* What the processor has, of what the outliner needs. */
struct processor {
    bool known;
    bool microcontroller;
    enum instruction_set thumb;
};

/* What the command line says. */
struct settings {
    struct processor assumed;  /* until the file names a processor */
    struct processor fallback; /* for a processor whose name is not known */
    bool same_section;
    bool hot;                  /* loops and hot functions are outlined too */
    bool fold;                 /* equal bodies of different files become one */
    bool no_function_sections; /* every section but .text was named by the programmer */
    bool position_independent;
    GHashTable *named_sections; /* those that the source spells out; NULL if it is not known */
};

/* The assembler's state, which must be the same for a body as for its functions. */
struct mode {
    struct processor processor;
    const char *architecture, *fpu; /* interned */
    bool thumb;
    bool unified;
};

struct section {
    const char *name, *flags, *type; /* the fields of its .section directive, interned */
    const char *more;                /* what follows them: a group, or a unique number */
    size_t statement_count;
    bool full;   /* what follows its functions must not move away, or may be far away */
    bool shares; /* its code may go to other sections */
};

struct symbol {
    const char *name;
    bool is_function, is_global, is_weak, is_hidden, is_defined, is_macro;
    bool is_indirect;          /* a GNU indirect function */
    bool is_used;              /* by anything but debug information */
    bool is_address_taken;     /* by anything but that and branches */
    bool is_entry;             /* it names the start of `function` */
    struct function *function; /* the one that it lies in */
    size_t node;
    const char *alias; /* the expression that it is set to */
};

enum node_kind { NODE_INSTRUCTION, NODE_DATA, NODE_ALIGN };

/* A statement that takes room in a function. */
struct node {
    enum node_kind kind;
    const struct statement *statement;
    const struct statement *place; /* whose text it replaces: another, if its run is reordered */
    uint32_t run_length;           /* of the reordered nodes that start here */
    struct function *callee;       /* of a call whose thunks may follow that function */
    struct decoded decoded;
    bool labelled;      /* something may jump to it */
    bool address_taken; /* also a computed jump */
    bool starts_block;  /* or it must keep an address of its own */
    bool stays_inside;  /* `target` is the node of decoded.symbol */
    bool pinned;        /* it must not move, whatever it does */
    bool no_push;       /* it must not run under a push */
    bool is_local;      /* it names a symbol of this file's own */
    size_t target;
    size_t origin;        /* of an offset in a table, which reaches from there to `target` */
    uint32_t least, most; /* bytes */
    const char *frame;    /* the CFI directives that describe the frame here, interned */
    const ccs_arm_outline_step *steps; /* what the plan has in its place */
    size_t step_count;
};

/* What a callee may do with its return address, from least to most. */
enum return_address_use { RETURNS_TO_IT, MAY_READ_IT, READS_IT };

struct function {
    struct program *program;
    const struct symbol *symbol;
    struct section *section;
    struct mode mode;
    size_t number;                         /* in its program */
    size_t first_statement, end_statement; /* through .size, .cfi_endproc and .fnend */
    struct node *nodes;
    ccs_arm_instruction *instructions; /* one for each node */
    size_t node_count;
    GArray *blocks;    /* of ccs_arm_outline_block */
    uint32_t unwind;   /* CCS_ARM_BLOCK_ flags */
    const char *table; /* its EHABI directives, interned */
    const char *line;  /* the operands of one of its .loc directives */
    const char *group; /* interned; equal for functions that may share bodies */
    bool is_opaque;    /* it has inline assembly or an instruction that is not understood */
    bool declares_no_stack, has_frame_pointer; /* as GCC remarks */
    bool takes_no_stack;                       /* of its caller */
    bool jumps_away;                           /* by a tail call through a register */
    enum return_address_use return_address;
    size_t size;        /* at most */
    bool is_crowded;    /* the thunks that would follow it are too many to reach it */
    const char *frozen; /* why, or NULL */
};

struct program {
    const char *file;
    const struct settings *settings;
    struct source source;
    GStringChunk *texts; /* shared by programs that are outlined together */
    GHashTable *symbols, *sections;
    GPtrArray *functions;
    struct section **statement_sections;
    uint32_t protection; /* CCS_ARM_BLOCK_BTI and CCS_ARM_BLOCK_SIGN */
    const char *cfi_sections;
    size_t next_body;             /* the number in the name of its next local body */
    unsigned long last_line_file; /* the highest number of a .file directive */
    bool has_file_digests;
    bool has_macros;
    bool has_static_chains; /* GCC's nested functions, which take an argument in r12 */
    bool has_speculation_barriers;
    bool is_for_size;
    bool is_position_independent; /* so another module may replace its global functions */
};

/* The program takes over the source. */
struct program *program_new(const char *file, const struct source *source,
                            const struct settings *settings, GStringChunk *texts);
void program_free(struct program *program);

/* Equal texts give the same pointer, which lasts as long as `texts`. */
const char *intern(const struct program *program, const char *format, ...) G_GNUC_PRINTF(2, 3);

struct symbol *add_symbol(struct program *program, const char *name, size_t length);

/* NULL if the file neither defines nor declares it. */
struct symbol *lookup_symbol(const struct program *program, const char *name, size_t length);

/* The same, but gives a symbol of which nothing is known in place of NULL. */
const struct symbol *find_symbol(const struct program *program, const char *name, size_t length);

static inline struct function *function_at(const struct program *program, size_t number)
{
    return g_ptr_array_index(program->functions, number);
}

static inline enum instruction_set instruction_set_of(const struct function *function)
{
    return function->mode.thumb ? function->mode.processor.thumb : SET_ARM;
}

static inline void freeze(struct function *function, const char *why)
{
    if (!function->frozen)
        function->frozen = why;
}

static inline bool is_call(const struct node *node)
{
    return node->decoded.flow == FLOW_CALL || node->decoded.flow == FLOW_CALL_REGISTER;
}

static inline bool is_kept(const struct node *node)
{
    return node->step_count == 1 && node->steps->op == CCS_ARM_STEP_KEEP;
}

#endif
