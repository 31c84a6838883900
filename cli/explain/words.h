/* How values and places are put into words. Every `char *` result comes from malloc. */
#ifndef CLI_EXPLAIN_WORDS_H
#define CLI_EXPLAIN_WORDS_H

#include "placement.h"

/* "GCC 12" or "Clang 22". */
const char *compiler_title(const ccs_target *target);

/* The triple and the flags, as the user gave them. */
char *target_title(const struct target_options *options);

/* As the attribute spells it; "default" for the target's own. */
const char *convention_name(ccs_convention convention);

/* Its name, "#2" if it has none, or "result". */
char *value_label(const struct placed_value *value);

/* The label, then whose value it is unless `owner` is NULL. */
char *owned_label(const struct placed_value *value, const char *owner);

/* That label and the value's warning; NULL if it has none. */
char *warning_text(const struct placed_value *value, const char *owner);

/* "x0", or on MIPS "a4 ($8)". */
char *register_label(const ccs_target *target, ccs_reg reg);

/* A register's label, or "sp+16". */
char *place_label(const ccs_target *target, const ccs_piece *piece);

/* "8..15", or "" if the piece is the whole value or its address. */
char *bytes_label(const ccs_value *value, const ccs_piece *piece);

/* The members that the piece carries, such as ".x .y"; or "". */
char *members_label(const struct placed_value *value, const ccs_piece *piece);

/* What else must be known of the piece, such as its extension; or "". */
char *piece_note(const struct placed_value *value, const ccs_piece *piece);

/* The rules that placed the value, as sentences. */
char *reason_text(const struct placed_value *value);

/* Frees both, and returns them joined by `separator` if neither is empty. */
char *join(char *first, const char *separator, char *second);

#endif
