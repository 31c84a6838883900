#include "constant/parse.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool is_integer_suffix(const char *text)
{
    static const char *const suffixes[] = {"", "u", "l", "ul", "lu", "ll", "ull", "llu"};
    for (size_t i = 0; i < sizeof suffixes / sizeof *suffixes; i++)
        if (strcasecmp(text, suffixes[i]) == 0)
            return true;
    return false;
}

const char *parse_constant(const char *text, uint32_t *value)
{
    for (const char *at = text; *at; at++)
        if (iscntrl((unsigned char)*at))
            return "is followed by a control character";

    const bool negative = text[0] == '-';
    const char *digits = text + (negative || text[0] == '+');
    const bool binary = strncasecmp(digits, "0b", 2) == 0;
    digits += binary ? 2 : 0;

    char *end;
    const unsigned long long magnitude = strtoull(digits, &end, binary ? 2 : 0);
    if (!isdigit((unsigned char)digits[0]) || !is_integer_suffix(end) ||
        (binary && digits + strspn(digits, "01") != end))
        return "is not an integer";
    if (magnitude > (negative ? 1ULL << 31 : UINT32_MAX))
        return "does not fit in 32 bits";
    *value = (uint32_t)(negative ? -magnitude : magnitude);
    return NULL;
}

static uint32_t register_bit(const char *name, size_t length)
{
    static const struct {
        const char *name;
        unsigned number;
    } registers[] = {{"r0", 0},   {"r1", 1},   {"r2", 2},   {"r3", 3},   {"r4", 4},
                     {"r5", 5},   {"r6", 6},   {"r7", 7},   {"r8", 8},   {"r9", 9},
                     {"r10", 10}, {"r11", 11}, {"r12", 12}, {"r14", 14}, {"sb", 9},
                     {"sl", 10},  {"fp", 11},  {"ip", 12},  {"lr", 14}};
    for (size_t i = 0; i < sizeof registers / sizeof *registers; i++)
        if (strlen(registers[i].name) == length && !strncasecmp(name, registers[i].name, length))
            return 1U << registers[i].number;
    return 0;
}

const char *parse_arm_registers(const char *text, uint32_t *set)
{
    *set = 0;
    do {
        text += strspn(text, " ");
        const size_t length = strcspn(text, ", ");
        const uint32_t bit = register_bit(text, length);
        text += length + strspn(text + length, " ");
        if (!bit || (*text && *text != ','))
            return "the registers are r0 to r12 and lr";
        *set |= bit;
    } while (*text++);
    return NULL;
}
