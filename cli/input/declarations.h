/* The model of declarations: what a reader makes of its input for one target, and all that the
 * subcommands see of it. */
#ifndef CLI_INPUT_DECLARATIONS_H
#define CLI_INPUT_DECLARATIONS_H

#include <ccstate/call.h>

#include <glib.h>

struct c_function;
struct c_type;

struct c_member {
    const char *name; /* "" if it has none; of a base class, the name of the class */
    const struct c_type *type;
};

/* A type with what a ccs_type forgets: names, and what a pointer points to. Typedefs, qualifiers
 * and _Atomic are seen through. Each record has one node, so the graph may have cycles. */
struct c_type {
    const char *spelling;
    const ccs_type *layout; /* NULL for void, a function, an opaque type, or with an `error` */
    const char *error;      /* why a complete type has no layout */

    /* The element of an array, or what a pointer or reference refers to. The latter is NULL unless
     * the reader was asked to follow pointers. */
    const struct c_type *target;

    const struct c_member *members; /* of a record: one for each field of `layout` */
    size_t member_count;

    /* Of a class, if pointers are followed: the function in each slot of its primary virtual table.
     * The two of a destructor are all NULL. */
    const struct c_member *virtuals;
    size_t virtual_count;

    const struct c_function *function; /* of a function type; its name is "" */
};

/* An argument or a result. */
struct c_value {
    const char *name;     /* "" if it has none */
    const char *spelling; /* of the type, for people */

    /* An unqualified type that travels the same way, for `__typeof__(CODE)` in code that follows
     * the prelude. Every plain pointer is "void *". NULL for a record that has no name. */
    const char *code;

    const struct c_type *type;
};

enum c_function_kind {
    C_FUNCTION,
    C_TYPEDEF, /* of a function, or of a pointer to one */
    C_MEMBER   /* that points to a function; its name is RECORD.MEMBER */
};

struct c_function {
    enum c_function_kind kind;
    const char *name;      /* qualified, in C++, where overloads share it */
    const char *link_name; /* the symbol, less Apple's underscore; NULL if it is no C_FUNCTION */
    const char *symbol_version; /* of an ELF symbol, or NULL */

    /* A C identifier for generated code, which no other declaration has: in C the name, with `_`
     * for each dot. The reports of --call share it with the declaration. */
    const char *identifier;

    const char *file; /* of the declaration; "--call" or "--function" if there is none */
    unsigned line;
    bool is_static;       /* it has internal linkage */
    bool is_undescribed;  /* a binary has its symbol and no DWARF for it; `error` says so */
    const char *call;     /* the text of --call, or NULL for the declaration itself */
    unsigned call_number; /* N for the Nth --call of this name, from 1; otherwise 0 */

    /* Why no stub can stand for it, such as an attribute that changes the processor's state on
     * entry; or NULL. The places of its values are right all the same. */
    const char *stub_error;

    /* Why there is no signature, without file and line; it has not been printed. If it is set,
     * the members below mean nothing. ccs_analyze may still refuse a signature. */
    const char *error;

    ccs_signature signature; /* variadic operands are promoted, here and in `args` */
    struct c_value result;
    const struct c_value *args; /* `signature.arg_count` of them */
    bool no_prototype;          /* declared as `int f();` */
};

enum c_origin { C_FROM_SOURCE, C_FROM_DWARF };

struct declarations {
    const struct c_function *functions; /* in order of declaration, then each --call in order */
    size_t count;
    enum c_origin origin;
    bool is_cxx;

    /* Source that declares all of the input again, from any directory: #include lines, and the
     * text of - and -e, whose own `#include "x.h"` needs -iquote for the current one. NULL if
     * the input is not source. */
    const char *prelude;

    /* For readers. */
    ccs_types *types;
    GArray *list;          /* holds `functions` */
    GPtrArray *blocks;     /* from declarations_keep */
    GStringChunk *strings; /* from declarations_intern */
};

/* The target must outlive the declarations. */
void declarations_init(struct declarations *declarations, const ccs_target *target);

/* One that is all zero may be released too. */
void declarations_release(struct declarations *declarations);

/* Appends a copy, which may move `functions`. */
void declarations_append(struct declarations *declarations, const struct c_function *function);

/* What these return lives as long as the declarations. */
void *declarations_keep(struct declarations *declarations, void *block); /* from g_malloc */
void *declarations_allocate(struct declarations *declarations, size_t count, size_t size);
const char *declarations_intern(struct declarations *declarations, const char *text);
const char *declarations_format(struct declarations *declarations, const char *format, ...)
    G_GNUC_PRINTF(2, 3);

/* For g_free: what follows ccs_call_ in the name of its stub. */
char *stub_name(const struct c_function *function);

/* Prints "ccstate: FILE:LINE: NAME: MESSAGE". */
void complain_about(const struct c_function *function, const char *message);

#endif
