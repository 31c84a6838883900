/* Pending moves, indexed by their destinations, which lie apart. It is a splay tree whose links are
 * the `reserved` members of the moves' two places, so it needs no memory. */
#ifndef CCS_CODE_WRITERS_H
#define CCS_CODE_WRITERS_H

#include "code/place.h"

#define NO_MOVE UINT32_MAX

struct writers {
    ccs_move *moves; /* their places have their spans */
    uint32_t root;
};

static inline struct span source_of(const ccs_move *move)
{
    return read_span(move->from, move->size);
}

static inline struct span destination_of(const ccs_move *move)
{
    return written_span(move->to, move->size);
}

/* The move that writes the lowest part of `span` that any does; NO_MOVE if none does. */
uint32_t ccs__first_writer(struct writers *writers, struct span span);

/* The move's destination overlaps no other in the index. */
void ccs__add_writer(struct writers *writers, uint32_t move);
void ccs__remove_writer(struct writers *writers, uint32_t move);

#endif
