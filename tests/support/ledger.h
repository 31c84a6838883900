/* An allocator that keeps count, and can fail one call. */
#ifndef TESTS_SUPPORT_LEDGER_H
#define TESTS_SUPPORT_LEDGER_H

#include <ccstate/base.h>

#include <stdlib.h>

struct ledger {
    size_t calls;
    size_t failing_call; /* from 1; 0 for none */
    size_t bytes;        /* not yet released */
};

static inline void *ledger_allocate(void *context, size_t size)
{
    struct ledger *ledger = context;
    if (++ledger->calls == ledger->failing_call)
        return NULL;
    ledger->bytes += size;
    return malloc(size);
}

static inline void ledger_release(void *context, void *memory, size_t size)
{
    ((struct ledger *)context)->bytes -= size;
    free(memory);
}

#define ALLOCATOR_OF(ledger) (&(ccs_allocator){ledger_allocate, ledger_release, (ledger)})

#endif
