/* What all families share of triples and compiler flags. */
#ifndef CCS_OPTIONS_TRIPLE_H
#define CCS_OPTIONS_TRIPLE_H

#include "type/target.h"

#include <string.h>

enum { TRIPLE_WORD_SIZE = 32 };

/* "armv7l-unknown-linux-gnueabihf" is {"armv7l", CCS_PLATFORM_LINUX, "linux", "gnu", "eabihf"}. */
struct triple {
    char architecture[TRIPLE_WORD_SIZE];
    char vendor[TRIPLE_WORD_SIZE]; /* may be "" */
    ccs_platform platform;
    const char *system;
    const char *libc;      /* may be ""; on Windows "msvc", or "gnu" for MinGW */
    const char *abi;       /* may be "" */
    ccs_compiler compiler; /* the platform's own */
};

/* CCS_ERR_UNMODELLED_ABI for a real architecture, system or environment that no family has. */
ccs_status ccs__parse_triple(const char *text, struct triple *triple);

/* Sets `info.triple`, from the family's plain names for the architecture and the ABI. */
void ccs__name_target(ccs_target *target, const struct triple *triple, const char *architecture,
                      const char *abi);

/* Returns CCS_ERR_UNKNOWN_FLAG for a flag that is not the family's own. */
typedef ccs_status flag_fn(void *choices, const char *flag);

/* Applies each flag in turn: through `take_flag`, or else as one that every family has. */
ccs_status ccs__apply_flags(ccs_target *target, const ccs_target_options *options,
                            flag_fn *take_flag, void *choices);

/* Sets or clears CCS_CODE_ flags. */
static inline void set_code_flags(ccs_target_info *info, uint64_t flags, bool is_set)
{
    info->code_flags = is_set ? info->code_flags | flags : info->code_flags & ~flags;
}

/* Takes the value of Arm's -mbranch-protection=. */
ccs_status ccs__take_branch_protection(ccs_target_info *info, const char *value);

/* Takes -fcf-protection, with or without a value. CCS_ERR_UNKNOWN_FLAG for any other flag. */
ccs_status ccs__take_cf_protection(ccs_target_info *info, const char *flag);

/* Takes the decimal number of a register that -ffixed- names. `allowed` has a bit for each register
 * on which the convention does not depend. */
ccs_status ccs__fix_register(ccs_target_info *info, const char *number, uint64_t allowed);

/* Copies `text` up to its next `+` or its end, and returns that place; NULL if it is too long. */
const char *ccs__take_word(const char *text, char word[TRIPLE_WORD_SIZE]);

static inline bool same_text(const char *first, const char *second)
{
    return strcmp(first, second) == 0;
}

/* What follows the prefix, or NULL if the text does not start with it. */
static inline const char *after_prefix(const char *text, const char *prefix)
{
    const size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

/* Whether `word` matches one of the blank-separated `patterns`; a last `*` matches any ending. */
bool ccs__matches(const char *patterns, const char *word);

#endif
