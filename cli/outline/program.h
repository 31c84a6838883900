/* An assembly file as the outliner sees it: sections, symbols, and functions made of nodes.
 *
 * structure.c finds the functions, function.c reads each into nodes, blocks.c cuts those into
 * blocks for the library, plan.c runs it until reach.c is content, and print.c writes the result.
 * A function that holds anything whose place may matter is frozen: none of it changes. */
#ifndef CLI_OUTLINE_PROGRAM_H
#define CLI_OUTLINE_PROGRAM_H

#include "outline/decode.h"
#include "outline/names.h"
#include "outline/source.h"

#include <stdio.h>

/* LLVM's outliner uses the same names. Such functions keep to no calling convention. */
#define BODY_PREFIX "OUTLINED_FUNCTION_"

enum { ADDRESS_REGISTERS = 0xfff | CCS_ARM_SET_IP | CCS_ARM_SET_LR };

/* What the processor has, of what the outliner needs. */
struct processor {
    bool known;
    bool thumb2;
    bool microcontroller;
};

/* The assembler's state, which must be the same for a body as for its functions. */
struct mode {
    struct processor processor;
    uint32_t architecture; /* the directives that chose it, in `texts` */
    uint32_t fpu;
    bool thumb;
    bool unified;
};

struct section {
    const char *name;      /* in `section_names`, with its group if it has one */
    const char *directive; /* the operands of a .section that enters it */
    uint32_t flags;        /* as written there, in `texts` */
    size_t statement_count;
    bool ordinary; /* flags that a new section can copy; no group */
    bool full;     /* what follows its functions must not move away, or may be far away */
};

struct symbol {
    bool is_function, is_global, is_weak, is_defined, is_macro;
    bool is_used;      /* by anything but debug information */
    uint32_t function; /* the one that it lies in, from 1 */
    bool is_entry;     /* it names the start of that function */
    size_t node;
};

enum node_kind { NODE_INSTRUCTION, NODE_DATA, NODE_ALIGN };

/* A statement that takes room in a function. */
struct node {
    enum node_kind kind;
    size_t statement;
    struct decoded decoded;
    bool labelled;     /* something may jump to it */
    bool starts_block; /* or it must keep an address of its own */
    bool stays_inside; /* `target` is the node of decoded.symbol */
    size_t target;
    size_t origin;        /* of an offset in a table, which reaches from there to `target` */
    uint32_t least, most; /* bytes */
    uint32_t frame;       /* the CFI directives that describe the frame here, in `texts` */
    const ccs_arm_outline_step *steps; /* what the plan has in its place */
    size_t step_count;
};

struct function {
    uint32_t symbol;
    uint32_t section;
    struct mode mode;
    size_t first_statement, end_statement; /* through .size, .cfi_endproc and .fnend */
    size_t first_node, end_node;
    size_t first_block, end_block;
    uint32_t unwind;  /* CCS_ARM_BLOCK_ flags */
    uint32_t table;   /* its EHABI directives, in `texts` */
    const char *line; /* the operands of one of its .loc directives */
    uint32_t group;
    bool is_opaque;      /* it has inline assembly or an instruction that is not understood */
    bool takes_no_stack; /* of its caller */
    const char *frozen;  /* why, or NULL */
};

struct program {
    const struct source *source;
    struct names texts;
    struct names section_names, symbol_names;
    struct section *sections; /* these two are indexed by the number of the name */
    struct symbol *symbols;
    size_t section_capacity, symbol_capacity;
    uint32_t *statement_sections;
    struct function *functions;
    size_t function_count, function_capacity;
    struct node *nodes;
    ccs_arm_instruction *instructions; /* one for each node */
    size_t node_count;
    ccs_arm_outline_block *blocks;
    size_t block_count, block_capacity;
    uint32_t protection; /* CCS_ARM_BLOCK_BTI and CCS_ARM_BLOCK_SIGN */
    bool has_macros;
    bool has_static_chains; /* GCC's nested functions, which take an argument in r12 */
};

/* The library's result for one instruction set. */
struct plan {
    ccs_arm_subtarget subtarget;
    ccs_arm_outlining *outlining;
    size_t *functions; /* of each block that the library was given */
    size_t body_count;
};

enum { PLAN_COUNT = 2 }; /* ARM, then Thumb-2 */

static inline void freeze(struct function *function, const char *why)
{
    if (!function->frozen)
        function->frozen = why;
}

static inline bool is_call(const struct node *node)
{
    return node->decoded.flow == FLOW_CALL || node->decoded.flow == FLOW_CALL_REGISTER;
}

/* symbols.c */

/* Notes the labels, and what the file says about them. */
void read_symbols(struct program *program);

/* Symbol 0, of which nothing is known, stands for any that the file does not mention. */
struct symbol *find_symbol(const struct program *program, const char *name, size_t length);

/* sections.c */

struct section_stack {
    uint32_t current, previous;
    uint32_t before_handler_data;
    uint32_t *pushed; /* in pairs */
    size_t count, capacity;
};

void enter_first_section(struct program *program, struct section_stack *stack);

/* False if the directive has nothing to do with sections. */
bool follow_section(struct program *program, struct section_stack *stack,
                    const struct statement *directive);

/* Whether the linker is free to put the function's code with that of other sections. */
bool is_in_ordinary_text(const struct program *program, const struct function *function);

/* mode.c */

struct processor processor_of(const ccs_arm_subtarget *subtarget);

/* `fallback` stands for a processor whose name is unknown. */
void follow_mode(struct program *program, struct mode *mode, struct processor fallback,
                 const struct statement *directive);

/* structure.c. `assumed` holds until the file names a processor. */
void read_program(const struct source *source, struct processor assumed, struct processor fallback,
                  struct program *program);
void program_release(struct program *program);

/* function.c */
void read_function(struct program *program, struct function *function);

/* roles.c: says which nodes may move, once every function has been read. */
void assign_roles(struct program *program, struct function *function);

/* blocks.c */
void add_blocks(struct program *program, struct function *function, bool same_section);

/* reach.c: whether everything still reaches its label once the function's steps are in place. */
bool stays_in_reach(const struct program *program, const struct function *function);

/* plan.c. Release the plans whatever it returns. */
ccs_status make_plans(struct program *program, bool same_section, struct plan plans[PLAN_COUNT]);
void plans_release(struct plan plans[PLAN_COUNT]);

/* print.c */
ccs_status print_program(const struct program *program, const struct plan plans[PLAN_COUNT],
                         FILE *stream);

#endif
