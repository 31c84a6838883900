/* Where the functions that generate code put it. */
#ifndef CCSTATE_CODE_H
#define CCSTATE_CODE_H

#include "base.h"

/* Machine code and its GNU assembly, in two buffers that the caller owns. Generators append to
 * both, and leave both as they were when they fail for any cause but CCS_ERR_NO_ROOM.
 *
 * When a buffer is too small, the generator returns CCS_ERR_NO_ROOM and the sizes say what is
 * needed; text needs one byte more than `text_size`, for its NUL. With `bytes` NULL the code is
 * only measured. With `text` NULL no text is made or measured, which is much faster. */
typedef struct ccs_code {
    unsigned char *bytes;
    size_t bytes_capacity;
    size_t bytes_size;
    char *text; /* one instruction, label or directive a line, each ending in a newline */
    size_t text_capacity;
    size_t text_size;
    uint64_t reserved[4];
} ccs_code;

#endif
