#include "code/buffer.h"

#include <stdio.h>

void ccs__code_put(ccs_code *code, uint64_t value, unsigned size, bool big_endian)
{
    const size_t at = code->bytes_size;
    code->bytes_size += size;
    if (!code->bytes || code->bytes_size > code->bytes_capacity)
        return;
    for (unsigned i = 0; i < size; i++)
        code->bytes[at + i] = (unsigned char)(value >> 8 * (big_endian ? size - 1 - i : i));
}

static size_t text_room(const ccs_code *code)
{
    const bool writable = code->text && code->text_size < code->text_capacity;
    return writable ? code->text_capacity - code->text_size : 0;
}

void ccs__code_vprint(ccs_code *code, const char *format, va_list arguments)
{
    if (!code->text)
        return;
    const size_t room = text_room(code);
    const int length =
        vsnprintf(room ? code->text + code->text_size : NULL, room, format, arguments);
    if (length > 0)
        code->text_size += (size_t)length;
}

void ccs__code_print(ccs_code *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    ccs__code_vprint(code, format, arguments);
    va_end(arguments);
}

void ccs__code_rewind(ccs_code *code, const ccs_code *saved)
{
    *code = *saved;
    (void)ccs__code_finish(code);
}

ccs_status ccs__code_finish(ccs_code *code)
{
    if (text_room(code))
        code->text[code->text_size] = '\0';
    else if (code->text)
        return CCS_ERR_NO_ROOM;
    return code->bytes && code->bytes_size > code->bytes_capacity ? CCS_ERR_NO_ROOM : CCS_OK;
}
