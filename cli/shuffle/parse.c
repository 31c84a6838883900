#include "shuffle/parse.h"

#include <ctype.h>
#include <glib.h>
#include <string.h>

enum { TOO_LARGE = 100000, LONGEST_QUOTE = 40 };

static const char blanks[] = " \t";

struct word {
    const char *start;
    size_t length;
};

static int quoted_length(struct word word)
{
    return word.length < LONGEST_QUOTE ? (int)word.length : LONGEST_QUOTE;
}

/* Takes the next word of a list, and the comma or blanks after it. `*more` says whether another
 * must follow. */
static struct word take_word(const char **text, bool *more)
{
    const char *start = *text + strspn(*text, blanks);
    const struct word word = {start, strcspn(start, ", \t")};
    const char *next = start + word.length;
    next += strspn(next, blanks);
    *more = *next != '\0';
    *text = next + (*next == ',');
    return word;
}

/* Takes decimal digits. A long number becomes TOO_LARGE or so, and does not wrap. */
static bool take_number(const char **text, unsigned *number)
{
    const char *start = *text;
    for (*number = 0; isdigit((unsigned char)**text); ++*text)
        if (*number < TOO_LARGE)
            *number = *number * 10 + (unsigned)(**text - '0');
    return *text != start;
}

char lane_letter(unsigned size)
{
    return "?bh?s???d"[size];
}

static char *parse_shape(struct word word, ccs_mask *mask)
{
    const char *next = word.start;
    mask->lane_size = 0;
    if (take_number(&next, &mask->lane_count) && next + 1 == word.start + word.length)
        for (unsigned size = 1; size <= 8; size *= 2)
            if (tolower((unsigned char)*next) == lane_letter(size))
                mask->lane_size = size;
    const unsigned size = mask->lane_count * mask->lane_size;
    if (size >= 8 && size <= CCS_MASK_MAX_SIZE && (size & (size - 1)) == 0)
        return NULL;
    return g_strdup_printf("'%.*s' is not a shape such as 4s or 16b: a count of b, h, s or d lanes "
                           "that fill 64, 128, 256, 512, 1024 or 2048 bits",
                           quoted_length(word), word.start);
}

static bool is_word(struct word word, const char *spelling)
{
    return word.length == strlen(spelling) &&
           g_ascii_strncasecmp(word.start, spelling, word.length) == 0;
}

static bool means_undefined(struct word word)
{
    return is_word(word, "u") || is_word(word, "-1") || is_word(word, "undef") ||
           is_word(word, "poison");
}

static char *parse_lane(struct word word, unsigned lane, unsigned count, int *element)
{
    *element = CCS_LANE_UNDEFINED;
    if (means_undefined(word))
        return NULL;
    if (is_word(word, "z") || is_word(word, "zero")) {
        *element = CCS_LANE_ZERO;
        return NULL;
    }
    if (word.length == 0)
        return g_strdup_printf("lane %u is empty; write u for an undefined lane", lane);
    const bool negative = *word.start == '-';
    const char *next = word.start + negative;
    unsigned number;
    if (!take_number(&next, &number) || next != word.start + word.length)
        return g_strdup_printf("lane %u is '%.*s', which is neither an index nor u or z", lane,
                               quoted_length(word), word.start);
    if (negative || number >= 2 * count)
        return g_strdup_printf("lane %u has index %.*s, which is out of range: 0 to %u, u or z",
                               lane, quoted_length(word), word.start, 2 * count - 1);
    *element = (int)number;
    return NULL;
}

/* Steps over the type of an LLVM mask, "<4 x i32>", and gives its count. */
static bool take_vector_type(const char **text, unsigned *count)
{
    const char *next = *text;
    if (*next++ != '<')
        return false;
    next += strspn(next, blanks);
    if (!take_number(&next, count))
        return false;
    for (const char *rest = "xi32>"; *rest; rest++) {
        next += strspn(next, blanks);
        if (*next++ != *rest)
            return false;
    }
    *text = next + strspn(next, blanks);
    return true;
}

static void drop_last(char *text, char last)
{
    g_strchomp(text);
    if (*text && text[strlen(text) - 1] == last)
        text[strlen(text) - 1] = '\0';
    g_strchomp(text);
}

/* The lanes alone, for g_free: no brackets, and no comma or semicolon after the last. */
static char *unwrap(const char *text)
{
    static const char opening[] = "{[(<", closing[] = "}])>";
    char *list = g_strdup(text);
    drop_last(list, ';');
    const char *bracket = *list ? strchr(opening, *list) : NULL;
    if (bracket && list[strlen(list) - 1] == closing[bracket - opening]) {
        *list = list[strlen(list) - 1] = ' ';
        drop_last(list, ',');
    }
    return list;
}

static char *parse_lanes(const char *text, int *lanes, const ccs_mask *mask)
{
    bool more = text[strspn(text, blanks)] != '\0';
    unsigned lane = 0;
    for (; more && lane < mask->lane_count; lane++) {
        struct word word = take_word(&text, &more);
        if (is_word(word, "i32") && more && text[-1] != ',')
            word = take_word(&text, &more);
        char *error = parse_lane(word, lane, mask->lane_count, &lanes[lane]);
        if (error)
            return error;
    }
    if (lane == mask->lane_count && !more)
        return NULL;
    return g_strdup_printf("lane %u is %s: the mask of a %u%c shuffle has %u lane%s", lane,
                           more ? "one too many" : "missing", mask->lane_count,
                           lane_letter(mask->lane_size), mask->lane_count,
                           mask->lane_count == 1 ? "" : "s");
}

char *parse_mask(const char *text, int lanes[CCS_MASK_MAX_SIZE], ccs_mask *mask)
{
    for (const char *next = text; *next; next++)
        if (iscntrl((unsigned char)*next) && *next != '\t')
            return g_strdup_printf("the request has the control character 0x%02x; "
                                   "lines must end in LF or CRLF",
                                   (unsigned)*next);
    bool more;
    mask->lanes = lanes;
    char *error = parse_shape(take_word(&text, &more), mask);
    if (error)
        return error;
    text += strspn(text, blanks);
    unsigned count;
    const bool typed = take_vector_type(&text, &count);
    if (typed && count != mask->lane_count)
        return g_strdup_printf("the mask's type has %u lanes, and the shape %u", count,
                               mask->lane_count);
    g_autofree char *list = unwrap(text);
    /* To LLVM, zeroinitializer is a mask of index 0, and not of zero lanes. */
    const struct word whole = {list, strlen(list)};
    const bool splat = is_word(whole, "zeroinitializer");
    if (!splat && !(typed && means_undefined(whole)))
        return parse_lanes(list, lanes, mask);
    for (unsigned lane = 0; lane < mask->lane_count; lane++)
        lanes[lane] = splat ? 0 : CCS_LANE_UNDEFINED;
    return NULL;
}

/* Takes a register's name. Returns its kind, which is 'v', 'x' or 'p', or 0 if there is none. */
static char take_register(const char **text, unsigned *number)
{
    const int letter = tolower((unsigned char)**text);
    const unsigned limit = letter == 'v' || letter == 'z' ? 32
                           : letter == 'x'                ? 31
                           : letter == 'p'                ? 16
                                                          : 0;
    if (limit == 0)
        return 0;
    ++*text;
    if (!take_number(text, number) || *number >= limit)
        return 0;
    return (char)(letter == 'z' ? 'v' : letter);
}

char *parse_vectors(const char *text, unsigned *numbers, unsigned count)
{
    bool more = true;
    unsigned taken = 0;
    for (; more && taken < count; taken++) {
        const struct word word = take_word(&text, &more);
        const char *next = word.start;
        if (take_register(&next, &numbers[taken]) != 'v' || next != word.start + word.length)
            return g_strdup_printf("'%.*s' is not one of v0 to v31", quoted_length(word),
                                   word.start);
    }
    if (more || taken < count)
        return g_strdup_printf("expected %s",
                               count == 1 ? "one register" : "two registers, as v0,v1");
    return NULL;
}

static bool add_range(struct word word, ccs_aarch64_shuffle_request *request)
{
    const char *next = word.start;
    unsigned first = 0, last;
    const char kind = take_register(&next, &first);
    last = first;
    if (kind && *next == '-') {
        next++;
        if (take_register(&next, &last) != kind)
            return false;
    }
    if (!kind || last < first || next != word.start + word.length)
        return false;
    uint32_t *set = kind == 'v'   ? &request->vector_scratch
                    : kind == 'x' ? &request->general_scratch
                                  : &request->predicate_scratch;
    for (unsigned number = first; number <= last; number++)
        *set |= UINT32_C(1) << number;
    return true;
}

char *parse_scratch(const char *text, ccs_aarch64_shuffle_request *request)
{
    request->vector_scratch = request->general_scratch = request->predicate_scratch = 0;
    for (bool more = strcmp(text, "none") != 0 && *text; more;) {
        const struct word word = take_word(&text, &more);
        if (!add_range(word, request))
            return g_strdup_printf(
                "'%.*s' is not a register or a rising range among v0-v31, x0-x30 "
                "and p0-p15",
                quoted_length(word), word.start);
    }
    return NULL;
}

char *parse_lengths(const char *text, ccs_sve_subtarget *sve)
{
    unsigned least, greatest;
    bool valid = take_number(&text, &least);
    greatest = least;
    if (valid && *text == '-') {
        text++;
        valid = take_number(&text, &greatest);
    }
    if (!valid || *text || least == 0 || least > greatest || greatest > 8 * CCS_MASK_MAX_SIZE ||
        (least | greatest) % 128 != 0)
        return g_strdup_printf("expected BITS or LEAST-GREATEST, in multiples of 128 up to 2048");
    sve->min_size = least / 8;
    sve->max_size = greatest / 8;
    return NULL;
}
