/* One way of placing a signature, for bench/run to count. The shapes are
 *   S1  int(int, int)
 *   S2  double(void *, int, double, float, long, double)
 *   S3  long(int, long, void *, double, signed char, short, long long, float, int, void *,
 *            unsigned, long)
 *   S4  V3(V3, V3, struct {long a, b;}, struct {long long v[5];}), V3 being three floats. */
#ifndef BENCH_SUBJECT_H
#define BENCH_SUBJECT_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

enum value_kind {
    KIND_CHAR,
    KIND_SHORT,
    KIND_INT,
    KIND_UNSIGNED,
    KIND_LONG,
    KIND_LONG_LONG,
    KIND_POINTER,
    KIND_FLOAT,
    KIND_DOUBLE,
    KIND_THREE_FLOATS,
    KIND_TWO_LONGS,
    KIND_FIVE_LONG_LONGS,
    KIND_COUNT
};

enum { MAX_ARGS = 12 };

struct shape {
    enum value_kind result;
    size_t arg_count;
    enum value_kind args[MAX_ARGS];
    const char *way; /* for ccstate: "whole", "variadic", "stepwise", "types" or "target" */
};

/* Builds whatever can be built beforehand, then places the shape `times` times. Returns false if
 * it cannot place this shape on this target. */
bool place_repeatedly(const char *triple, const struct shape *shape, long times);

/* Keeps the compiler from dropping or hoisting the work on `memory`. */
static inline void keep(const void *memory)
{
    __asm__ volatile("" : : "r"(memory) : "memory");
}

#ifdef __cplusplus
}
#endif

#endif
