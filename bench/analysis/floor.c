/* The least that can be done: AAPCS64 for scalars alone, with one 16-byte record each. */
#include "subject.h"

#include <stdint.h>

struct scalar {
    uint32_t size;
    uint32_t is_float;
};

struct place {
    uint32_t size;
    uint32_t is_float;
    int32_t reg;
    uint32_t stack;
};

__attribute__((noinline)) static uint32_t place(const struct scalar *values, size_t count,
                                                struct place *places)
{
    int32_t next[2] = {0, 0};
    uint32_t stack = 0;
    places[0] = (struct place){values[0].size, values[0].is_float, 0, 0};
    for (size_t i = 1; i < count; i++) {
        const struct scalar value = values[i];
        if (next[value.is_float] < 8) {
            places[i] = (struct place){value.size, value.is_float, next[value.is_float]++, 0};
        } else {
            places[i] = (struct place){value.size, value.is_float, -1, stack};
            stack += 8;
        }
    }
    return stack;
}

bool place_repeatedly(const char *triple, const struct shape *shape, long times)
{
    static const struct scalar scalars[] = {{1, 0}, {2, 0}, {4, 0}, {4, 0}, {8, 0},
                                            {8, 0}, {8, 0}, {4, 1}, {8, 1}};
    (void)triple;
    struct scalar values[1 + MAX_ARGS];
    for (size_t i = 0; i <= shape->arg_count; i++) {
        const enum value_kind kind = i ? shape->args[i - 1] : shape->result;
        if (kind >= KIND_THREE_FLOATS)
            return false;
        values[i] = scalars[kind];
    }
    struct place places[1 + MAX_ARGS];
    for (long i = 0; i < times; i++) {
        place(values, 1 + shape->arg_count, places);
        keep(places);
    }
    return true;
}
