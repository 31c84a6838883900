/* A type as the subject of a sentence, with the facts that rules turn on. */
#ifndef CLI_EXPLAIN_SUBJECT_H
#define CLI_EXPLAIN_SUBJECT_H

#include "placement.h"

/* Such as "This 12-byte struct of 3 floats", for g_free. A scalar is "It". */
char *describe_subject(const ccs_type *type);

#endif
