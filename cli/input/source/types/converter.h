/* What is known of the types of one tree, as they go from libclang's to the library's. */
#ifndef CLI_INPUT_SOURCE_TYPES_CONVERTER_H
#define CLI_INPUT_SOURCE_TYPES_CONVERTER_H

#include "input/declarations.h"
#include "input/source/parse/questions.h"

/* A field of a converted record. */
struct member {
    const char *name;
    CXType type;
    CXCursor declaration; /* null for a base class */
};

struct converted {
    const ccs_type *type; /* NULL if there is an `error` */
    const char *error;    /* names the innermost type at fault */
    const struct member *members;
    size_t weight; /* how many fields libclang walks to find an offset in it; capped */
    bool is_class; /* it is, or holds, more than C can declare */
    bool is_empty_class;
    bool passing_unknown; /* a class that is fit only to be a member */
};

struct converter {
    struct questions *questions;
    struct unit *unit;
    const struct invocation *invocation;
    struct declarations *storage;
    GHashTable *done;      /* from a CXType to a struct converted */
    GHashTable *spellings; /* from a CXType to a string */
    GHashTable *aliases;   /* from a typedef to where its chain ends */
    GHashTable *misjudged; /* the declarations whose constants GCC may evaluate otherwise */
    bool has_old_bitint;
    bool has_long_chain; /* of typedefs */

    /* Each is NULL until it is needed, as most take another parse. */
    GHashTable *packs;
    GHashTable *retyped;
    GHashTable *transparent_declarations;
    GHashTable *dropped_transparency;
};

void converter_init(struct converter *converter, struct questions *questions,
                    struct declarations *storage);
void converter_release(struct converter *converter);

/* NULL if the type has not been converted. */
const struct converted *find_converted(const struct converter *converter, CXType type);

/* For people: an unnamed record's position is left out. It lives in the storage. */
const char *spell_type(struct converter *converter, CXType type);

struct converted refuse_type(struct converter *converter, CXType type, const char *cause);

/* Whether the compiler lays out every type as libclang does. Before 19, Clang gives a wide _BitInt
 * another alignment. */
bool libclang_is_judge(const struct converter *converter);

/* The outcome of one of the library's builders. Where libclang is the judge, and for scalars, it
 * must agree with libclang's size and alignment. */
struct converted accept_type(struct converter *converter, CXType type, ccs_status status,
                             const ccs_type *built);

bool is_transparent_type(const ccs_type *type);

#endif
