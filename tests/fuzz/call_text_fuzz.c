/* Fuzzes the text of --call: what is accepted must stay inside the declaration made from it. */
#include "input/call_text.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static void check_operands(const struct call_text *call)
{
    long depth = 0;
    for (size_t i = 0; i < call->operands_length; i++) {
        const char byte = call->operands[i];
        depth += (byte == '(') - (byte == ')');
        if (depth < 0 || strchr("\"'#\\", byte))
            abort();
    }
    if (depth != 0 || call->operands[-1] != '(' || call->operands[call->operands_length] != ')')
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = calloc(size + 1, 1);
    if (!text)
        return 0;
    memcpy(text, data, size);
    struct call_text call;
    if (!split_call_text(text, &call))
        check_operands(&call);
    const char *word = find_word(text, text, "int");
    if (word && is_identifier_byte(word[strlen("int")]))
        abort();
    free(text);
    return 0;
}
