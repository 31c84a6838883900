/* The command line that makes libclang read C as the target's compiler does. */
#ifndef CLI_INPUT_SOURCE_INVOCATION_H
#define CLI_INPUT_SOURCE_INVOCATION_H

#include "store.h"

#include <clang-c/Index.h>

/* Zero it first. */
struct invocation {
    struct word_list arguments;
    struct CXUnsavedFile *files; /* that exist in memory only */
    size_t file_count;
    size_t file_capacity;
    bool has_libc; /* the target's C library was found, or the user chose the headers */
    struct pool pool;
};

void build_invocation(struct invocation *invocation, const struct target_options *options,
                      const ccs_target_info *target, const struct word_list *preprocessor);

/* Both strings are borrowed. */
void add_memory_file(struct invocation *invocation, const char *path, const char *text);

/* A directory among the flags that would put another family's installed C library before the
 * target's, and so give its types the wrong sizes; or NULL. */
const char *find_foreign_libc(const struct word_list *preprocessor, const ccs_target_info *target);

void invocation_release(struct invocation *invocation);

#endif
