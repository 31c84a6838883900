/* Prototypes that press on a stub's own limits, which random ones seldom reach. */
#ifndef TESTS_STUB_EDGES_H
#define TESTS_STUB_EDGES_H

#include "conform/cases/ctype.h"

/* NULL past the last. */
const struct prototype *edge_prototype(struct arena *pool, size_t index);

#endif
