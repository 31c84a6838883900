/* Appending to a ccs_code. Nothing here fails: a generator asks ccs__code_finish at its end. */
#ifndef CCS_CODE_BUFFER_H
#define CCS_CODE_BUFFER_H

#include <ccstate/code.h>

#include "base/compiler.h"

#include <stdarg.h>

static inline bool code_is_valid(const ccs_code *code)
{
    return code && !USES_RESERVED(code);
}

/* Appends the low `size` bytes of `value` to the machine code. */
void ccs__code_put(ccs_code *code, uint64_t value, unsigned size, bool big_endian);

/* Appends to the text. The format supplies the newline. */
void ccs__code_print(ccs_code *code, const char *format, ...) CCS_PRINTF(2, 3);
void ccs__code_vprint(ccs_code *code, const char *format, va_list arguments) CCS_PRINTF(2, 0);

/* Drops what was appended since `saved` was copied from `code`. */
void ccs__code_rewind(ccs_code *code, const ccs_code *saved);

/* Terminates the text, and says whether everything fitted. */
ccs_status ccs__code_finish(ccs_code *code);

#endif
