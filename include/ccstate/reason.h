/* Why a value went where it did. ccs_analyze does none of this work. */
#ifndef CCSTATE_REASON_H
#define CCSTATE_REASON_H

#include "call.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ccs_rule_info {
    const char *name;   /* stable across releases, such as "homogeneous-aggregate" */
    const char *text;   /* one plain sentence */
    const char *clause; /* such as "AAPCS64 C.2", or the compiler whose quirk this is; or NULL */
} ccs_rule_info;

/* Static facts about a rule or a warning of the target's family. NULL for 0 or past the last. */
CCS_API const ccs_rule_info *ccs_rule_describe(const ccs_target *target, ccs_rule rule);

typedef struct ccs_reason {
    ccs_rule class_rule;  /* why the type is cut as it is, or goes by address */
    ccs_rule place_rule;  /* why the parts went where they did; 0 if there are none */
    ccs_rule warning;     /* as in the ccs_value */
    uint32_t needed;      /* registers that the value asked for */
    uint32_t found;       /* registers of that kind that were free */
    ccs_reg_class wanted; /* that kind; CCS_REG_NONE if it asked for none */
    ccs_reg free[2];      /* the first of those that were free */
    uint64_t reserved;
} ccs_reason;

/* Gives the reasons for what ccs_analyze gives. `args` has room for `arg_count` reasons. */
CCS_API ccs_status ccs_explain(const ccs_target *target, const ccs_signature *signature,
                               ccs_reason *result, ccs_reason *args);

/* Writes the reason, less its warning, as sentences with their clauses. `*length` is the text's
 * length without its NUL, even after CCS_ERR_NO_ROOM. */
CCS_API ccs_status ccs_reason_text(const ccs_target *target, const ccs_reason *reason, char *text,
                                   size_t capacity, size_t *length);

#ifdef __cplusplus
}
#endif

#endif
