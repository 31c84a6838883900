#include "edges.h"

#include "conform/cases/dice.h"

#include <string.h>

/* `count` values of a scalar kind in a struct; with a count of 0, the scalar itself. A vector is of
 * floats, and fills the widest register. */
struct shape {
    ccs_kind kind;
    uint32_t count;
    uint32_t align; /* 1 packs the struct */
};

static const struct edge {
    struct shape result;
    size_t arg_count;
    struct shape args[8]; /* repeated until there are enough */
} edges[] = {
    /* More wide vectors than there are registers for. It must come first. */
    {{CCS_VECTOR, 0, 0}, 14, {{CCS_VECTOR, 0, 0}, {CCS_DOUBLE, 0, 0}, {CCS_VECTOR, 1, 0}}},
    {{CCS_VOID, 0, 0}, 0, {{0}}},
    /* Odd sizes, in registers and then on the stack. */
    {{CCS_CHAR, 3, 0}, 12, {{CCS_CHAR, 3, 0}, {CCS_CHAR, 5, 0}, {CCS_CHAR, 7, 0}}},
    {{CCS_CHAR, 15, 0}, 9, {{CCS_CHAR, 15, 0}, {CCS_SHORT, 3, 0}, {CCS_CHAR, 9, 0}}},
    /* Misaligned for the registers that they travel in. */
    {{CCS_DOUBLE, 2, 1}, 6, {{CCS_DOUBLE, 1, 1}, {CCS_FLOAT, 3, 1}, {CCS_LLONG, 2, 1}}},
    /* Copied in loops, with a tail, by each unit. */
    {{CCS_CHAR, 67, 0},
     4,
     {{CCS_CHAR, 131, 0}, {CCS_SHORT, 67, 0}, {CCS_INT, 35, 0}, {CCS_LLONG, 19, 0}}},
    /* Aligned beyond the stack, and beyond a page. */
    {{CCS_INT, 1, 64},
     4,
     {{CCS_CHAR, 0, 0}, {CCS_INT, 9, 32}, {CCS_CHAR, 17, 0}, {CCS_INT, 1, 256}}},
    {{CCS_INT, 0, 0}, 2, {{CCS_SHORT, 0, 0}, {CCS_INT, 1, 8192}}},
    /* Frames that put what follows out of each load's reach in turn. */
    {{CCS_SHORT, 0, 0},
     4,
     {{CCS_INT, 280, 0}, {CCS_SCHAR, 0, 0}, {CCS_CHAR, 3, 0}, {CCS_FLOAT, 0, 0}}},
    {{CCS_CHAR, 3, 0},
     4,
     {{CCS_CHAR, 4999, 0}, {CCS_SHORT, 0, 0}, {CCS_CHAR, 7, 0}, {CCS_DOUBLE, 2, 1}}},
    /* So many that their addresses are out of reach too. */
    {{CCS_FLOAT, 4, 0},
     70,
     {{CCS_SCHAR, 0, 0},
      {CCS_USHORT, 0, 0},
      {CCS_UINT, 0, 0},
      {CCS_SHORT, 0, 0},
      {CCS_FLOAT, 0, 0},
      {CCS_POINTER, 0, 0},
      {CCS_CHAR, 33, 0}}},
    /* The largest frame, which must come last. */
    {{CCS_INT, 2000, 0},
     5,
     {{CCS_INT, 17001, 0}, {CCS_SCHAR, 0, 0}, {CCS_CHAR, 21, 0}, {CCS_DOUBLE, 0, 0}}},
};

/* Clang 22 for MIPS makes each word of a struct a parameter, and is very slow on the last. */
static size_t edge_count(const ccs_target *target)
{
    const ccs_target_info *info = ccs_target_describe(target);
    const bool is_slow = info->compiler == CCS_COMPILER_CLANG && strcmp(info->family, "mips") == 0;
    return COUNT_OF(edges) - is_slow;
}

static const struct ctype *make_shape(struct arena *pool, struct shape shape)
{
    const uint32_t lanes = ccs_target_describe(pool->target)->vector_size / 4;
    const struct ctype *scalar =
        shape.kind == CCS_VECTOR
            ? make_derived(pool, CCS_VECTOR, make_scalar(pool, CCS_FLOAT), lanes)
            : make_scalar(pool, shape.kind);
    if (shape.count == 0)
        return scalar;
    struct member members[4];
    const bool is_array = shape.count > COUNT_OF(members);
    for (size_t i = 0; i < COUNT_OF(members); i++)
        members[i] = (struct member){.type = scalar};
    if (is_array)
        members[0].type = make_derived(pool, CCS_ARRAY, scalar, shape.count);
    return make_type(pool, (struct ctype){.kind = CCS_STRUCT,
                                          .members = members,
                                          .count = is_array ? 1 : shape.count,
                                          .flags = shape.align == 1 ? CCS_RECORD_PACKED : 0,
                                          .align = shape.align == 1 ? 0 : shape.align});
}

const struct prototype *edge_prototype(struct arena *pool, size_t index)
{
    index += ccs_target_describe(pool->target)->vector_size <= 16;
    if (index >= edge_count(pool->target))
        return NULL;
    const struct edge *edge = &edges[index];
    const struct ctype **args = arena_allocate(pool, edge->arg_count + 1, sizeof *args);
    size_t period = 0;
    for (; edge->args[period].kind != CCS_VOID; period++)
        args[period] = make_shape(pool, edge->args[period]);
    for (size_t i = period; i < edge->arg_count; i++)
        args[i] = args[i - period];
    return make_prototype(pool, (struct prototype){.result = make_shape(pool, edge->result),
                                                   .args = args,
                                                   .arg_count = edge->arg_count,
                                                   .named_count = edge->arg_count,
                                                   .seed = index});
}
