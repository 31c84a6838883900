/* The values of `aligned` and _Alignas. */
#ifndef CLI_INPUT_SOURCE_TYPES_ALIGNMENT_H
#define CLI_INPUT_SOURCE_TYPES_ALIGNMENT_H

#include "attributes.h"

/* What is written on this very declaration, or 0. False if the value cannot be found. Of a
 * C++ member it reads only numbers. */
bool read_alignment(struct questions *questions, CXCursor declaration, uint32_t *align);

/* The operands that are not plain numbers, in one text for g_free. */
char *list_alignment_operands(CXCursor declaration);

/* To Clang an attribute within a declarator belongs to the declaration. To GCC it belongs to the
 * type so far, whose alignment it may also lower. */
enum attribute_owner {
    OWNED_BY_DECLARATION,
    OWNED_BY_TYPE,    /* as in `int *ATTRIBUTE p` */
    OWNED_BY_POINTEE, /* as in `int *ATTRIBUTE *p` */
    OWNER_UNKNOWN     /* a macro hides the declarator, or several attributes differ */
};

/* For GCC, of the attributes of one kind on a member or a typedef. */
enum attribute_owner find_attribute_owner(const struct unit *unit, CXCursor declaration,
                                          enum CXCursorKind kind);

#endif
