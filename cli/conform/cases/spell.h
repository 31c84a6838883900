/* Types and prototypes as C text. */
#ifndef CLI_CONFORM_CASES_SPELL_H
#define CLI_CONFORM_CASES_SPELL_H

#include "ctype.h"

#include <stdio.h>

/* The types of one prototype that need a typedef, each after its parts. Type `i` is named
 * PREFIX, `T` and `i`; member `i` of a record is named `m` and `i`. */
struct spelling {
    const struct prototype *prototype;
    const char *prefix;
    bool for_people; /* the user's types keep their names, and nothing is there to be compiled */
    const struct ctype **types;
    size_t count;
};

struct spelling spelling_open(const struct prototype *prototype, const char *prefix);
void spelling_release(struct spelling *spelling);

/* Writes the typedefs: for people on one line, and for a compiler with #pragma, as some lack
 * _Pragma. SVE types need those of arm_sve.h, or write_sve_names. */
void write_typedefs(FILE *out, const struct spelling *spelling);
void write_sve_names(FILE *out);

/* Writes a name that may be followed by a declarator. `type` is part of the prototype. */
void write_type(FILE *out, const struct spelling *spelling, const struct ctype *type);

enum parameters { PARAMETERS_UNNAMED, PARAMETERS_NAMED /* a0, a1... */, PARAMETERS_OMITTED };

/* Writes `ATTRIBUTE RESULT PREFIXNAME(PARAMETERS)`. */
void write_function(FILE *out, const struct spelling *spelling, const char *name,
                    enum parameters parameters);

/* The attribute's name, without its argument; NULL for the default convention. */
const char *convention_attribute(ccs_convention convention);

/* The declarations of a function `f` on one line. The caller frees it. */
char *describe_prototype(const struct prototype *prototype);

/* The name that a part of the prototype has there. The caller frees it. */
char *describe_type(const struct prototype *prototype, const struct ctype *type);

/* `f(TYPE, ...)` if the declaration does not give every operand, else NULL. The caller frees it. */
char *describe_call(const struct prototype *prototype);

#endif
