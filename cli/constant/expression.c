#include "constant/expression.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

#define MAX_DEPTH 64

static const char malformed[] = "is not an integer", too_large[] = "does not fit in 32 bits";

struct type {
    unsigned width; /* in bits; long has 32 */
    bool is_unsigned;
};

struct value {
    uint64_t bits; /* extended as its type says */
    struct type type;
};

struct parser {
    const char *next;
    const char *refusal; /* the first */
    unsigned depth;
};

static const struct type int_type = {32, false};

static struct value refuse(struct parser *parser, const char *refusal)
{
    if (!parser->refusal)
        parser->refusal = refusal;
    parser->next = "";
    return (struct value){0, int_type};
}

/* Converts to the type, and then applies the integer promotions. */
static struct value convert(uint64_t bits, struct type type)
{
    const uint64_t sign = UINT64_C(1) << (type.width - 1);
    bits &= 2 * sign - 1;
    return (struct value){type.is_unsigned ? bits : (bits ^ sign) - sign,
                          type.width < 32 ? int_type : type};
}

static bool fits_32_bits(struct value value)
{
    return value.bits <= UINT32_MAX || (!value.type.is_unsigned && ~value.bits <= INT32_MAX);
}

static void skip_blanks(struct parser *parser)
{
    for (;;) {
        parser->next += strspn(parser->next, " \t");
        if (parser->next[0] == '/' && parser->next[1] == '/')
            parser->next = "";
        if (parser->next[0] != '/' || parser->next[1] != '*')
            return;
        const char *end = strstr(parser->next + 2, "*/");
        if (end)
            parser->next = end + 2;
        else
            refuse(parser, malformed);
    }
}

static bool take(struct parser *parser, const char *token)
{
    skip_blanks(parser);
    const size_t length = strlen(token);
    if (strncmp(parser->next, token, length) != 0 ||
        (g_ascii_isalpha(*token) &&
         (g_ascii_isalnum(parser->next[length]) || parser->next[length] == '_')))
        return false;
    parser->next += length;
    return true;
}

static bool take_suffix_letter(struct parser *parser, char letter)
{
    const bool taken = g_ascii_tolower(*parser->next) == letter;
    parser->next += taken;
    return taken;
}

/* C11 6.4.4.1: a constant has the first type that its suffix allows and that holds it. */
static struct value literal(struct parser *parser)
{
    const char *at = parser->next;
    const int prefix = *at == '0' ? g_ascii_tolower(at[1]) : '\0';
    const int base = prefix == 'x' ? 16 : prefix == 'b' ? 2 : *at == '0' ? 8 : 10;
    const char *digits = at += base == 16 || base == 2 ? 2 : 0;
    uint64_t bits = 0;
    for (int digit; (digit = g_ascii_xdigit_value(*at)) >= 0 && digit < base;) {
        if (__builtin_mul_overflow(bits, (uint64_t)base, &bits) ||
            __builtin_add_overflow(bits, (uint64_t)digit, &bits))
            return refuse(parser, too_large);
        at += at[1] == '\'' && g_ascii_isxdigit(at[2]) ? 2 : 1;
    }
    if (at == digits)
        return refuse(parser, malformed);
    parser->next = at;
    bool is_unsigned = take_suffix_letter(parser, 'u');
    const bool is_long = take_suffix_letter(parser, 'l');
    const bool is_long_long = is_long && take_suffix_letter(parser, 'l');
    is_unsigned = is_unsigned || take_suffix_letter(parser, 'u');
    if (!is_long_long && bits <= (is_unsigned || base != 10 ? UINT32_MAX : INT32_MAX))
        return (struct value){bits, {32, is_unsigned || bits > INT32_MAX}};
    return (struct value){bits, {64, is_unsigned || bits > INT64_MAX}};
}

static bool take_typedef(struct parser *parser, struct type *type)
{
    static const struct {
        const char *name;
        struct type type;
    } typedefs[] = {{"int8_t", {8, false}},    {"uint8_t", {8, true}},   {"int16_t", {16, false}},
                    {"uint16_t", {16, true}},  {"int32_t", {32, false}}, {"uint32_t", {32, true}},
                    {"int64_t", {64, false}},  {"uint64_t", {64, true}}, {"intptr_t", {32, false}},
                    {"uintptr_t", {32, true}}, {"size_t", {32, true}}};
    for (size_t i = 0; i < G_N_ELEMENTS(typedefs); i++) {
        if (take(parser, typedefs[i].name)) {
            *type = typedefs[i].type;
            return true;
        }
    }
    return false;
}

/* The type of a cast. Plain char is no such type, as its sign depends on the platform. */
static bool take_type(struct parser *parser, struct type *type)
{
    if (take_typedef(parser, type))
        return true;
    *type = (struct type){32, take(parser, "unsigned")};
    const bool has_sign = type->is_unsigned || take(parser, "signed");
    if (has_sign && take(parser, "char")) {
        type->width = 8;
        return true;
    }
    const bool is_short = take(parser, "short"), is_long = !is_short && take(parser, "long");
    type->width = is_short ? 16 : is_long && take(parser, "long") ? 64 : 32;
    return take(parser, "int") || has_sign || is_short || is_long;
}

/* A signed result may spill into the sign bit, as 1 << 31 does, and no further. */
static struct value signed_result(struct parser *parser, char symbol, int64_t left, int64_t right,
                                  struct type type)
{
    int64_t result = 0;
    bool overflows = false;
    if (symbol == '+')
        overflows = __builtin_add_overflow(left, right, &result);
    else if (symbol == '-')
        overflows = __builtin_sub_overflow(left, right, &result);
    else if (symbol == '*')
        overflows = __builtin_mul_overflow(left, right, &result);
    else if (symbol == '<')
        overflows = __builtin_mul_overflow(left, UINT64_C(1) << right, &result);
    else if (symbol == '>')
        result = left < 0 ? ~(~left >> right) : left >> right;
    else if (left == INT64_MIN && right == -1)
        overflows = true;
    else
        result = symbol == '/' ? left / right : left % right;
    if (overflows || (type.width == 32 && !fits_32_bits((struct value){(uint64_t)result, type})))
        return refuse(parser, too_large);
    return convert((uint64_t)result, type);
}

static uint64_t unsigned_result(char symbol, uint64_t left, uint64_t right)
{
    switch (symbol) {
    case '|':
        return left | right;
    case '^':
        return left ^ right;
    case '&':
        return left & right;
    case '<':
        return left << right;
    case '>':
        return left >> right;
    case '+':
        return left + right;
    case '-':
        return left - right;
    case '*':
        return left * right;
    case '/':
        return left / right;
    default:
        return left % right;
    }
}

/* `symbol` is the operator's first character. */
static struct value apply(struct parser *parser, char symbol, struct value left, struct value right)
{
    struct type type = left.type;
    if (symbol == '<' || symbol == '>') {
        if (right.bits >= type.width)
            return refuse(parser, "has a shift count out of range");
    } else {
        /* The usual arithmetic conversions. */
        if (right.type.width > type.width ||
            (right.type.width == type.width && right.type.is_unsigned))
            type = right.type;
        left = convert(left.bits, type);
        right = convert(right.bits, type);
    }
    if ((symbol == '/' || symbol == '%') && right.bits == 0)
        return refuse(parser, "divides by zero");
    if (type.is_unsigned || strchr("|^&", symbol))
        return convert(unsigned_result(symbol, left.bits, right.bits), type);
    return signed_result(parser, symbol, (int64_t)left.bits, (int64_t)right.bits, type);
}

static struct value binary(struct parser *parser, size_t level);
static struct value unary(struct parser *parser);

static struct value closed(struct parser *parser, struct value value)
{
    return take(parser, ")") ? value : refuse(parser, malformed);
}

static struct value operand(struct parser *parser)
{
    if (take(parser, "+"))
        return unary(parser);
    if (take(parser, "-"))
        return apply(parser, '-', (struct value){0, int_type}, unary(parser));
    if (take(parser, "~")) {
        const struct value value = unary(parser);
        return convert(~value.bits, value.type);
    }
    if (take(parser, "UINT32_C"))
        return apply(parser, '+', (struct value){0, {32, true}}, unary(parser));
    if (take(parser, "INT32_C"))
        return unary(parser);
    if (!take(parser, "("))
        return literal(parser);
    struct type type;
    if (!take_type(parser, &type))
        return closed(parser, binary(parser, 0));
    return take(parser, ")") ? convert(unary(parser).bits, type) : refuse(parser, malformed);
}

static struct value unary(struct parser *parser)
{
    if (parser->depth == MAX_DEPTH)
        return refuse(parser, "is nested more than " G_STRINGIFY(MAX_DEPTH) " deep");
    parser->depth++;
    const struct value value = operand(parser);
    parser->depth--;
    return value;
}

/* The operators of this level of precedence, and of those that bind more tightly. */
static struct value binary(struct parser *parser, size_t level)
{
    static const char *const levels[][4] = {{"|"},        {"^"},      {"&"},
                                            {"<<", ">>"}, {"+", "-"}, {"*", "/", "%"}};
    if (level == G_N_ELEMENTS(levels))
        return unary(parser);
    struct value left = binary(parser, level + 1);
    for (;;) {
        const char *const *token = levels[level];
        while (*token && !take(parser, *token))
            token++;
        if (!*token)
            return left;
        left = apply(parser, **token, left, binary(parser, level + 1));
    }
}

const char *parse_constant(const char *text, uint32_t *value)
{
    for (const char *at = text; *at; at++)
        if (g_ascii_iscntrl(*at) && *at != '\t')
            return "is followed by a control character";
    struct parser parser = {.next = text};
    const struct value result = binary(&parser, 0);
    if (take(&parser, ";") || take(&parser, ","))
        skip_blanks(&parser);
    if (*parser.next)
        refuse(&parser, malformed);
    if (!fits_32_bits(result))
        refuse(&parser, too_large);
    *value = (uint32_t)result.bits;
    return parser.refusal;
}
