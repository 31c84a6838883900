/* Runs on AArch64, with no libc, the cases of write_cases that suit this vector length. All
 * registers start as garbage, and those that a case does not claim to write must survive. */
#include "shuffle/case.h"

#include <stdbool.h>
#include <stddef.h>

#define NUMBER(field) number((field), sizeof(field))

enum { GENERAL_COUNT = 18, ROUNDS = 2 };

/* run_cases.S knows this layout. The vectors and predicates are packed, at the current length. */
struct machine {
    uint64_t generals[GENERAL_COUNT];
    uint64_t flags, padding;
    uint8_t predicates[16 * 32];
    uint64_t vectors[32 * 32];
};

extern const uint8_t case_code[], case_list[], case_list_end[];
void execute(const struct machine *before, struct machine *after, const uint8_t *code);
size_t vector_length(void);
bool has_sve2p1(void);
void write_output(const char *text, size_t size);

static uint32_t number(const uint8_t *field, size_t size)
{
    uint32_t value = 0;
    while (size--)
        value = value << 8 | field[size];
    return value;
}

static void say(const char *text, size_t value)
{
    char digits[24];
    size_t length = 0, at = sizeof digits;
    while (text[length])
        length++;
    digits[--at] = '\n';
    do
        digits[--at] = (char)('0' + value % 10);
    while (value /= 10);
    write_output(text, length);
    write_output(digits + at, sizeof digits - at);
}

static void scramble(struct machine *machine, uint64_t *seed)
{
    for (size_t at = 0; at < sizeof *machine; at++) {
        *seed = *seed * UINT64_C(6364136223846793005) + 1;
        ((uint8_t *)machine)[at] = (uint8_t)(*seed >> 56);
    }
    machine->flags &= UINT64_C(0xf0000000);
}

static bool same(const void *a, const void *b, size_t size)
{
    for (size_t at = 0; at < size; at++)
        if (((const uint8_t *)a)[at] != ((const uint8_t *)b)[at])
            return false;
    return true;
}

static bool lanes_are_right(const struct shuffle_case *test, const struct machine *before,
                            const struct machine *after, size_t length)
{
    static const uint8_t zeros[8];
    const size_t count = NUMBER(test->lane_count), size = test->lane_size;
    const uint8_t *inputs = (const uint8_t *)before->vectors;
    const uint8_t *result = (const uint8_t *)after->vectors + test->destination * length;
    for (size_t lane = 0; lane < count; lane++) {
        const size_t element = NUMBER(test->lanes[lane]);
        if (element == CASE_UNDEFINED)
            continue;
        const uint8_t *wanted =
            element == CASE_ZERO
                ? zeros
                : inputs + test->inputs[element / count] * length + element % count * size;
        if (!same(result + lane * size, wanted, size))
            return false;
    }
    return true;
}

static bool rest_survives(const struct shuffle_case *test, const struct machine *before,
                          const struct machine *after, size_t length)
{
    const uint32_t vectors = NUMBER(test->vectors_written);
    const uint32_t generals = NUMBER(test->generals_written);
    const uint32_t predicates = NUMBER(test->predicates_written);
    const size_t words = length / 8;
    for (size_t i = 0; i < 32; i++)
        for (size_t at = i * words; at < (i + 1) * words && !(vectors >> i & 1); at++)
            if (before->vectors[at] != after->vectors[at])
                return false;
    for (size_t i = 0; i < GENERAL_COUNT; i++)
        if (!(generals >> i & 1) && before->generals[i] != after->generals[i])
            return false;
    for (size_t i = 0; i < 16; i++)
        if (!(predicates >> i & 1) &&
            !same(before->predicates + i * words, after->predicates + i * words, words))
            return false;
    return before->flags == after->flags;
}

int main(void)
{
    static struct machine before[ROUNDS], after;
    const size_t length = vector_length();
    uint64_t seed = 1;
    for (size_t round = 0; round < ROUNDS; round++)
        scramble(&before[round], &seed);
    size_t index = 0, passed = 0, left_out = 0;
    for (const uint8_t *next = case_list; next < case_list_end; index++) {
        const struct shuffle_case *test = (const struct shuffle_case *)next;
        next = test->lanes[NUMBER(test->lane_count)];
        if (length < NUMBER(test->min_size) || length > NUMBER(test->max_size))
            continue;
        if (test->needs_sve2p1 && !has_sve2p1()) {
            left_out++;
            continue;
        }
        for (size_t round = 0; round < ROUNDS; round++) {
            execute(&before[round], &after, case_code + NUMBER(test->code_offset));
            const bool right = lanes_are_right(test, &before[round], &after, length);
            if (!right || !rest_survives(test, &before[round], &after, length)) {
                say(right ? "a register is lost in case " : "a lane is wrong in case ", index);
                return 1;
            }
        }
        passed++;
    }
    say("bits in a register: ", 8 * length);
    say("cases passed: ", passed);
    say("cases with DUPQ, which this emulator lacks: ", left_out);
    return passed == 0;
}
