/* How values and places are put into words. Every `char *` result is for g_free. */
#ifndef CLI_EXPLAIN_WORDS_H
#define CLI_EXPLAIN_WORDS_H

#include "options/target.h"
#include "placement.h"

/* Such as "GCC 12". */
char *compiler_title(const ccs_target *target);

/* The triple and the flags, as the user gave them. */
char *target_title(const struct target_options *options);

/* The first line of a report: the target, what was assumed of it, and the kind of input. */
char *report_title(const struct target_options *options, const ccs_target *target,
                   const struct declarations *declarations);

/* Its name, "#2" if it has none, or "result". */
char *value_label(const struct placed_value *value);

/* The label, then whose value it is unless `owner` is NULL. */
char *owned_label(const struct placed_value *value, const char *owner);

/* That label and the value's warning; NULL if it has none. */
char *warning_text(const struct placed_value *value, const char *owner);

/* "" for no register. */
char *register_name(const ccs_target *target, ccs_reg reg);

/* "x0", or on MIPS "a4 ($8)". */
char *register_label(const ccs_target *target, ccs_reg reg);

/* A register's label, or "sp+16". */
char *place_label(const ccs_target *target, const ccs_piece *piece);

/* Those of all its pieces, as "x7 and sp+0"; or "none". */
char *places_label(const struct placed_value *value);

/* "8..15", or "" if the piece is the whole value or its address. */
char *bytes_label(const ccs_value *value, const ccs_piece *piece);

/* The members that the piece carries, such as ".x .y"; or "". */
char *members_label(const struct placed_value *value, const ccs_piece *piece);

/* What else must be known of the piece, such as its extension; or "". */
char *piece_note(const struct placed_value *value, const ccs_piece *piece);

/* Frees both, and returns them joined by `separator` if neither is empty. */
char *join(char *first, const char *separator, char *second);

#endif
