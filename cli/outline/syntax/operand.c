#include "outline/syntax/operand.h"

#include "outline/syntax/source.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Each take_ function moves `*text` past what it recognises, and the space before that. */

static void skip_space(const char **text)
{
    *text += **text == ' ';
}

static bool take_text(const char **text, const char *wanted)
{
    skip_space(text);
    const size_t length = strlen(wanted);
    if (strncasecmp(*text, wanted, length) != 0)
        return false;
    *text += length;
    return true;
}

/* The number after one of `letters`, as in r12 or d8; or -1. */
static int numbered_register(const char *word, size_t length, const char *letters)
{
    if (length < 2 || length > 3 || !strchr(letters, *word) ||
        strspn(word + 1, "0123456789") < length - 1)
        return -1;
    return length == 2 ? word[1] - '0' : 10 * (word[1] - '0') + word[2] - '0';
}

int core_register(const char *word, size_t length)
{
    static const char names[][3] = {"sb", "sl", "fp", "ip", "sp", "lr", "pc"};
    const int number = numbered_register(word, length, "rR");
    if (number >= 0)
        return number <= REGISTER_PC ? number : -1;
    for (int i = 0; length == 2 && i < 7; i++)
        if (strncasecmp(word, names[i], 2) == 0)
            return 9 + i;
    return -1;
}

uint32_t named_registers(const char *text)
{
    uint32_t registers = 0;
    for (size_t length; (length = next_word(&text)); text += length) {
        const int reg = core_register(text, length);
        if (reg >= 0)
            registers |= UINT32_C(1) << reg;
    }
    return registers;
}

static int take_register(const char **text, struct operand *operand)
{
    skip_space(text);
    const size_t length = word_length(*text);
    const int reg = core_register(*text, length);
    if (reg >= 0) {
        *text += length;
        operand->registers |= UINT32_C(1) << reg;
    }
    return reg;
}

static bool take_number(const char **text, int64_t *value)
{
    const char *at = *text;
    take_text(&at, "#");
    const bool negative = take_text(&at, "-");
    if (!isdigit((unsigned char)*at))
        return false;
    char *end;
    const unsigned long long magnitude = strtoull(at, &end, 0);
    if (word_length(end))
        return false;
    /* Only NEON takes larger numbers, and their values do not matter here. */
    *value = magnitude > UINT32_MAX ? UINT32_MAX : (int64_t)magnitude;
    /* An offset of -0 subtracts, so it is no more to be changed than -1. */
    if (negative)
        *value = *value ? -*value : -1;
    *text = end;
    return true;
}

static bool take_float(const char **text)
{
    const char *at = *text;
    if (!take_text(&at, "#") || !isdigit((unsigned char)at[*at == '-']))
        return false;
    char *end;
    (void)strtod(at, &end);
    *text = end;
    return true;
}

static bool take_symbol(const char **text, struct operand *operand)
{
    skip_space(text);
    operand->symbol = *text;
    operand->symbol_length = word_length(*text);
    if (!operand->symbol_length || isdigit((unsigned char)**text) ||
        is_among(*text, operand->symbol_length, "."))
        return false;
    *text += operand->symbol_length;
    skip_space(text);
    return (!take_text(text, "+") && **text != '-') || take_number(text, &operand->value);
}

static bool take_address_half(const char **text)
{
    const char *at = *text;
    struct operand address;
    take_text(&at, "#");
    if (!take_text(&at, ":lower16:") && !take_text(&at, ":upper16:"))
        return false;
    const bool bracketed = take_text(&at, "(");
    if (!take_symbol(&at, &address) || (bracketed && !take_text(&at, ")")))
        return false;
    *text = at;
    return true;
}

static bool take_shift(const char **text, struct operand *operand)
{
    skip_space(text);
    const size_t length = word_length(*text);
    const char *at = *text + length;
    int64_t amount;
    if (!is_among(*text, length, "rrx RRX") &&
        !(is_among(*text, length, "lsl lsr asr asl ror LSL LSR ASR ASL ROR") &&
          (take_number(&at, &amount) || take_register(&at, operand) >= 0)))
        return false;
    *text = at;
    return true;
}

/* Where a vector register lies among the others, in bytes. */
struct extent {
    int start, end;
};

static bool take_vector(const char **text, bool *quad, struct extent *extent)
{
    skip_space(text);
    const size_t length = word_length(*text);
    const int number = numbered_register(*text, length, "sdqSDQ");
    if (number < 0)
        return false;
    const int letter = tolower((unsigned char)**text);
    const int size = letter == 's' ? 4 : letter == 'd' ? 8 : 16;
    *extent = (struct extent){number * size, (number + 1) * size};
    *quad |= letter == 'q';
    *text += length;
    int64_t lane;
    const char *at = *text;
    if (take_text(&at, "[") && (*at == ']' || take_number(&at, &lane)) && take_text(&at, "]"))
        *text = at;
    return true;
}

/* After the opening bracket. */
static bool take_memory(const char **text, struct operand *operand)
{
    const int base = take_register(text, operand);
    int64_t alignment;
    if (base < 0 || (take_text(text, ":") && !take_number(text, &alignment)))
        return false;
    operand->reg = (unsigned)base;
    if (take_text(text, ",") && !take_number(text, &operand->value)) {
        operand->indexed = true;
        operand->scaled = take_text(text, "-");
        if (take_register(text, operand) < 0)
            return false;
        if (take_text(text, ",")) {
            operand->scaled = true;
            if (!take_shift(text, operand))
                return false;
        }
    }
    if (!take_text(text, "]"))
        return false;
    operand->writeback = take_text(text, "!");
    return true;
}

/* After the opening brace. */
static char take_list(const char **text, struct operand *operand, bool *quad)
{
    struct extent lowest, highest;
    if (take_vector(text, quad, &lowest)) {
        highest = lowest;
        while (take_text(text, ",") || take_text(text, "-"))
            if (!take_vector(text, quad, &highest))
                return 0;
        operand->value = highest.end - lowest.start;
        return take_text(text, "}") ? OPERAND_VECTOR_LIST : 0;
    }
    do {
        const int first = take_register(text, operand);
        const int last = take_text(text, "-") ? take_register(text, operand) : first;
        if (first < 0 || last < first)
            return 0;
        operand->registers |= (UINT32_C(2) << last) - (UINT32_C(1) << first);
    } while (take_text(text, ","));
    operand->value = INT64_C(4) * __builtin_popcount(operand->registers);
    return take_text(text, "}") ? OPERAND_LIST : 0;
}

/* Returns the operand's kind, or 0. */
static char take_operand(const char **text, struct operand *operand, bool *quad)
{
    if (take_text(text, "["))
        return take_memory(text, operand) ? OPERAND_MEMORY : 0;
    if (take_text(text, "{"))
        return take_list(text, operand, quad);
    if (take_number(text, &operand->value))
        return OPERAND_NUMBER;
    if (take_float(text) || take_address_half(text))
        return OPERAND_CONSTANT;
    if (take_shift(text, operand))
        return OPERAND_SHIFT;
    struct extent extent;
    if (take_vector(text, quad, &extent))
        return OPERAND_VECTOR;
    const bool subtracted = take_text(text, "-");
    const int reg = take_register(text, operand);
    if (reg < 0)
        return !subtracted && take_symbol(text, operand) ? OPERAND_SYMBOL : 0;
    operand->reg = (unsigned)reg;
    operand->writeback = take_text(text, "!");
    return OPERAND_REGISTER;
}

bool parse_operands(const char *text, struct operands *operands)
{
    *operands = (struct operands){0};
    if (!*text)
        return true;
    do {
        if (operands->count == MOST_OPERANDS)
            return false;
        struct operand *operand = &operands->at[operands->count];
        const char kind = take_operand(&text, operand, &operands->quad);
        if (!kind)
            return false;
        operands->form[operands->count++] = kind;
        operands->registers |= operand->registers;
    } while (take_text(&text, ","));
    return !*text;
}

bool parse_destination(const char *text, struct operands *operands)
{
    *operands = (struct operands){.form = {OPERAND_SYMBOL}, .count = 1};
    if (!take_symbol(&text, &operands->at[0]))
        return false;
    take_text(&text, "(PLT)");
    return !*text && !operands->at[0].value;
}
