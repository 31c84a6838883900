/* Memory for one LLVM signature. The first failure is kept, and later steps go on with stand-ins,
 * so that a family's rules need no checks. */
#ifndef CCS_LLVM_BUILDER_H
#define CCS_LLVM_BUILDER_H

#include <ccstate/llvm.h>

#include "type/arena.h"

enum { LLVM_STEP_LIMIT = 1 << 20, LLVM_DEPTH_LIMIT = 256 };

struct pointer_list {
    const void **items;
    size_t count, capacity;
};

struct builder {
    struct arena arena;
    ccs_status status;
    size_t step_count;
    uint32_t vector_align_limit;
};

void ccs__llvm_fail(struct builder *builder, ccs_status status);

/* Counts a type that is made or visited, `depth` deep in another. False after any failure. */
bool ccs__llvm_step(struct builder *builder, unsigned depth);

/* Zeroed; NULL after any failure. */
void *ccs__llvm_allocate(struct builder *builder, size_t count, size_t size);

void ccs__llvm_append(struct builder *builder, struct pointer_list *list, const void *item);

/* These give "" after any failure. */
const char *ccs__llvm_format(struct builder *builder, const char *format, ...) CCS_PRINTF(2, 3);
const char *ccs__llvm_join(struct builder *builder, const struct pointer_list *texts);

#endif
