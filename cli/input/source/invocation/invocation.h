/* One way to run libclang: its command line, and the files that exist in memory only. */
#ifndef CLI_INPUT_SOURCE_INVOCATION_INVOCATION_H
#define CLI_INPUT_SOURCE_INVOCATION_INVOCATION_H

#include "input/source/cursors.h"
#include "targets/dialect.h"

/* In the current directory, where `#include "x.h"` in -e should look. */
#define MAIN_FILE "./.ccstate.c"

/* No such folder exists: it holds files in memory. */
#define MEMORY_DIRECTORY CLANG_RESOURCE_DIR "/ccstate"

struct invocation {
    const struct target_options *options;
    const ccs_target *target;
    const ccs_target_info *info;
    const struct source_dialect *dialect;
    bool for_gcc;
    bool is_cxx;

    CXIndex index;
    struct word_list arguments;
    GHashTable *files;               /* from a path to its text */
    struct word_list system_folders; /* that were chosen for the target */
    bool has_libc;                   /* one of them holds it, or the user chose the headers */
};

/* It has no arguments yet. */
void invocation_init(struct invocation *invocation, const struct target_options *options,
                     const ccs_target *target, bool is_cxx);

void invocation_release(struct invocation *invocation);

/* Takes over the text. It hides a file of that name on disk. */
void add_memory_file(struct invocation *invocation, const char *path, char *text);

/* Parses `text` as the main file. `flags` are added this once, and may be NULL. Returns NULL if
 * libclang does not accept the command line. */
CXTranslationUnit run_invocation(struct invocation *invocation, const char *text,
                                 const struct word_list *flags, unsigned parse_options);

/* The major version of the compiler that is followed. */
unsigned compiler_version(const struct invocation *invocation);

/* Whether the target has Microsoft's C++ ABI and record layout, which MinGW does not. */
bool is_microsoft(const struct invocation *invocation);

/* Whether GCC has this attribute for the target's family alone. */
bool is_family_attribute(const struct invocation *invocation, const char *name);

#endif
