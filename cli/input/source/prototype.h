/* A function's type, with the declarations that say more about it. */
#ifndef CLI_INPUT_SOURCE_PROTOTYPE_H
#define CLI_INPUT_SOURCE_PROTOTYPE_H

#include "types/converter.h"

struct prototype {
    CXType type;          /* of the function, as written */
    CXCursor declaration; /* of the function, or of what has this type; perhaps null */
    GArray *typed;        /* the cursors of its parameters, if any were written */
    GArray *named;        /* the same, from the declaration that names most of them */
    CXCursor owner;       /* the class whose method it is, or a null cursor */
};

/* The type that travels, and how it was written. Only the canonical function type has decayed
 * arrays and the promotions of a K&R definition; only the written one has aligned typedefs. */
struct parameter {
    CXType type;
    const char *spelling;
    CXCursor declaration; /* perhaps null */
};

/* `named` is another declaration of the same function, or the same one. */
struct prototype prototype_of_function(struct converter *converter, CXCursor typed, CXCursor named);

/* `type` is, or leads to, a function type; `declaration` has that type, or is null. */
struct prototype prototype_of_type(struct converter *converter, CXType type, CXCursor declaration);

void prototype_release(struct prototype *prototype);

/* Whether it is a function type, or leads to one through pointers, references and arrays. */
bool leads_to_function(CXType type);

bool is_function_type(CXType type);

/* Looks through typedefs, and sets `*declaration` to the last of them. */
CXType strip_sugar(struct converter *converter, CXType type, CXCursor *declaration);

size_t count_parameters(const struct prototype *prototype);
struct parameter parameter_at(struct converter *converter, const struct prototype *prototype,
                              size_t index);
struct parameter result_of(struct converter *converter, const struct prototype *prototype);

/* For g_free; "" if it has none. */
char *parameter_name(const struct prototype *prototype, size_t index);

#endif
