/* The parameters of a subprogram or a function type. */
#ifndef CLI_INPUT_DWARF_PROTOTYPE_H
#define CLI_INPUT_DWARF_PROTOTYPE_H

#include "index.h"

#include <ccstate/call.h>

struct dwarf_parameter {
    Dwarf_Die declared; /* has the name and the type */
    Dwarf_Die placed;   /* has the location in the subprogram's code; its `addr` may be NULL */
};

struct dwarf_prototype {
    Dwarf_Die die;
    Dwarf_Die result;        /* has the type of the result, or none for void */
    const struct unit *unit; /* that was compiled from its source; may be NULL */
    GArray *parameters;
    uint32_t flags; /* of a ccs_signature */
    ccs_convention convention;
    bool is_old_style; /* C without a prototype, whose arguments are promoted */
    bool is_structor;  /* a constructor, or a destructor that does not delete */
    const char *error;
};

struct dwarf_prototype read_dwarf_prototype(const struct dwarf_index *index, Dwarf_Die die);
void dwarf_prototype_release(struct dwarf_prototype *prototype);

#endif
