/* Targets, prototypes and places as short texts, for the tables of the core's tests. */
#ifndef TESTS_CORE_H
#define TESTS_CORE_H

#include "support/shorthands.h"

#include <string.h>

enum { MAX_ARGS = 32, MAX_PIECES = 512 };

#define ck_assert_status(call, wanted) ck_assert_int_eq((call), (wanted))

/* For loops: unlike ck_assert, it costs no system call when it holds. */
#define require(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition))                                                                          \
            ck_abort_msg(__VA_ARGS__);                                                             \
    } while (0)

/* `words` is a triple, then any of "gcc", "clang", "version=N" and compiler flags. */
ccs_status try_target(const char *words, const ccs_allocator *allocator, ccs_target **target);

/* A target with a set of types, and the prototype that was read last. */
struct fixture {
    ccs_target *target;
    ccs_types *types;
    ccs_signature signature;
    const ccs_type *args[MAX_ARGS];
};

void set_up(struct fixture *fixture, const char *target);
void tear_down(struct fixture *fixture);

/* A type is a scalar's name or one of these, with a space between words:
 *     { T T }   union{ T T }   packed{ T T }   class{ T T }
 *     complex T   atomic T   sve T   vector N T   array N T   aligned N T
 * A class is non-trivial for the purposes of calls. */
const ccs_type *read_type(const struct fixture *fixture, const char *text);

/* The result's type, then the arguments', with "..." after the named ones. "N* T" repeats. */
const ccs_signature *read_prototype(struct fixture *fixture, const char *text);

struct placed {
    ccs_call call;
    ccs_value args[MAX_ARGS];
    ccs_piece pieces[MAX_PIECES];
};

ccs_status place(const ccs_target *target, const ccs_signature *signature, struct placed *placed);

/* Such as "x0,x1 &x2 - sp+8": commas part pieces, & marks an address and - a value that does not
 * travel. The text lasts until the next call. */
const char *places(const ccs_target *target, const ccs_value *values, size_t count);

bool same_value(const ccs_value *first, const ccs_value *second);
bool same_summary(const ccs_summary *first, const ccs_summary *second);
bool same_call(const ccs_call *first, const ccs_call *second);

#endif
