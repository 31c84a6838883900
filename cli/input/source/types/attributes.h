/* The attributes that change a layout or a call. libclang shows that one is there but not its
 * value, which comes from the printed declaration or from parsing the input again. */
#ifndef CLI_INPUT_SOURCE_TYPES_ATTRIBUTES_H
#define CLI_INPUT_SOURCE_TYPES_ATTRIBUTES_H

#include "input/source/parse/questions.h"

/* What a declaration has, including what it inherits from an earlier one. */
struct attribute_marks {
    bool aligned;
    bool packed;
    bool from_pragma; /* perhaps #pragma pack */
    bool other;
};

struct attribute_marks attribute_marks(CXCursor declaration);

/* Whether a printed declaration has this attribute, or an annotation that stands for it. */
bool prints_attribute(const char *printed, const char *name);

/* Whether the declaration itself has it. */
bool has_written_attribute(CXCursor declaration, const char *name);

/* True of an anonymous member under GCC, which heeds only _Alignas before one. */
bool ignores_gnu_attributes(const struct invocation *invocation, CXCursor declaration);

/* Why libclang gives the declared type another size than the compiler does, or NULL. */
const char *find_misreading(const struct unit *unit, CXCursor declaration);

#endif
