/* What a C++ class's own member functions mean for calls. */
#ifndef CLI_INPUT_DWARF_CLASSES_H
#define CLI_INPUT_DWARF_CLASSES_H

#include "die.h"

/* Itanium C++ ABI 1.1, "non-trivial for the purposes of calls". Clang states the answer. For GCC it
 * leaves out the bases and members, any of which may make the class so. */
bool is_nontrivial_class(Dwarf_Die *record);

/* `T(const T &, int = 0)` is a copy constructor, and DWARF leaves out the default. */
bool may_copy_by_default_arguments(Dwarf_Die *record);

/* A class may declare a special member both defaulted and not, and DWARF leaves out the `requires`
 * clauses that choose one. */
bool has_constrained_members(Dwarf_Die *record);

/* Template arguments do not count. */
bool is_constructor_name(const char *name, Dwarf_Die *record);

#endif
