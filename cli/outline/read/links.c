#include "outline/read/links.h"

#include "outline/syntax/mnemonic.h"

#include <ctype.h>
#include <string.h>

static bool lies_inside(const struct function *function, const struct symbol *symbol)
{
    return symbol->function == function && !symbol->is_entry;
}

/* As in `b #20`. */
static bool branches_by_number(const struct statement *statement)
{
    struct mnemonic mnemonic;
    return parse_mnemonic(statement->name, &mnemonic) && strchr(statement->operands, '#') &&
           (mnemonic.family == FAMILY_BRANCH || mnemonic.family == FAMILY_COMPARE_BRANCH);
}

/* Text that is not understood could depend on a distance that is about to change. */
static void check_unknown(struct function *function, const struct statement *statement)
{
    bool depends = branches_by_number(statement);
    size_t length;
    for (const char *word = statement->operands; (length = next_word(&word)); word += length) {
        const bool numbered_label = isdigit((unsigned char)*word) &&
                                    length == strspn(word, "0123456789") + 1 &&
                                    strchr("bf", word[length - 1]);
        depends |= core_register(word, length) == REGISTER_PC || is_among(word, length, ".") ||
                   (numbered_label && !statement->inline_assembly) ||
                   lies_inside(function, find_symbol(function->program, word, length));
    }
    if (depends)
        freeze(function, "an instruction that is not understood depends on its address");
}

/* A table of bytes or halfwords holds distances, as in `.byte (.L5-.L2)/2`. */
static void link_data(struct function *function, struct node *node, bool is_signed)
{
    const struct statement *statement = node->statement;
    if (!is_one_of(statement->name, ".byte .short .2byte .hword"))
        return;
    size_t ends[2], count = 0, length;
    for (const char *word = statement->operands; (length = next_word(&word)); word += length) {
        const struct symbol *symbol = find_symbol(function->program, word, length);
        if (lies_inside(function, symbol) && count++ < 2)
            ends[count - 1] = symbol->node;
    }
    if (count == 2 && strstr(statement->operands, ")/2")) {
        node->stays_inside = true;
        node->target = ends[0];
        node->origin = ends[1];
        node->decoded.reach.bytes = 2 * ((node->most == 1 ? 0xffU : 0xffffU) >> is_signed);
    } else if (count) {
        freeze(function, "it has a table that is not understood");
    }
}

static void link_symbol(struct function *function, struct node *node)
{
    const struct decoded *decoded = &node->decoded;
    const struct symbol *symbol =
        find_symbol(function->program, decoded->symbol, decoded->symbol_length);
    node->stays_inside = lies_inside(function, symbol);
    node->target = symbol->node;
    if (is_among(decoded->symbol, decoded->symbol_length, "__morestack"))
        freeze(function, "__morestack resumes it at a fixed distance from the call");
    if (node->stays_inside) {
        if (decoded->flow == FLOW_CALL)
            freeze(function, "it calls one of its own labels");
    } else if (decoded->reach.bytes) {
        freeze(function, "it needs a label outside it to be near");
        function->section->full = true;
        if (symbol->function && symbol->function != function)
            freeze(symbol->function, "another function needs it to be near");
    } else if (!symbol->is_function && (symbol->function || starts_with(decoded->symbol, ".L"))) {
        freeze(function, "it branches into other code");
    }
}

/* Position-independent code adds a distance in a register to the PC, at a label. */
static bool adds_pc_at_label(const struct node *node)
{
    return node->labelled && node->decoded.uses & ADDRESS_REGISTERS &&
           !strchr(node->statement->operands, '#');
}

/* Clang's Thumb-1 switch is aligned, and reads its table four instructions on:
 * `add r0, pc; ldrb r0, [r0, #4]; lsls r0, r0, #1; add pc, r0`. */
static bool pin_table_read(const struct function *function, struct node *node)
{
    if (node == function->nodes || node[-1].kind != NODE_ALIGN ||
        function->nodes + function->node_count - node < 4 || node[3].decoded.flow != FLOW_TABLE ||
        !is_one_of(node[1].statement->name, "ldrb ldrh"))
        return false;
    node[1].pinned = node[2].pinned = true;
    return true;
}

void link_function(struct function *function)
{
    bool table_is_signed = false;
    for (size_t i = 0; i < function->node_count; i++) {
        struct node *node = &function->nodes[i];
        const struct decoded *decoded = &node->decoded;
        if (node->kind == NODE_DATA)
            link_data(function, node, table_is_signed);
        else if (decoded->flow == FLOW_UNKNOWN)
            check_unknown(function, node->statement);
        else if (decoded->flow == FLOW_TABLE)
            table_is_signed = starts_with(node->statement->operands, "__gnu_thumb1_case_s");
        else if (decoded->symbol)
            link_symbol(function, node);
        else if (decoded->uses & CCS_ARM_SET_PC && !adds_pc_at_label(node) &&
                 !pin_table_read(function, node))
            freeze(function, "it reads the PC");
    }
}
