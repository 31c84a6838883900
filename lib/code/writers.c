#include "code/writers.h"

enum side { BELOW, ABOVE, HERE };

static uint32_t *child(const struct writers *writers, uint32_t move, enum side side)
{
    ccs_move *node = &writers->moves[move];
    return side == BELOW ? &node->to.reserved : &node->from.reserved;
}

static enum side opposite(enum side side)
{
    return side == BELOW ? ABOVE : BELOW;
}

static enum side side_of(const struct writers *writers, uint32_t move, int64_t point)
{
    const struct span span = destination_of(&writers->moves[move]);
    return point < span.start ? BELOW : point >= span.end ? ABOVE : HERE;
}

/* Returns the tree's new root: the move that writes `point`, or else one next to it. */
static uint32_t splay(const struct writers *writers, uint32_t root, int64_t point)
{
    /* What has been passed on each side, and where in that the next such subtree goes. */
    uint32_t passed[2] = {NO_MOVE, NO_MOVE};
    uint32_t *hooks[2] = {&passed[BELOW], &passed[ABOVE]};
    for (enum side side; (side = side_of(writers, root, point)) != HERE;) {
        const uint32_t next = *child(writers, root, side);
        if (next != NO_MOVE && side_of(writers, next, point) == side) {
            *child(writers, root, side) = *child(writers, next, opposite(side));
            *child(writers, next, opposite(side)) = root;
            root = next;
        }
        uint32_t *link = child(writers, root, side);
        if (*link == NO_MOVE)
            break;
        *hooks[opposite(side)] = root;
        hooks[opposite(side)] = link;
        root = *link;
    }
    for (enum side side = BELOW; side <= ABOVE; side++) {
        *hooks[side] = *child(writers, root, side);
        *child(writers, root, side) = passed[side];
    }
    return root;
}

uint32_t ccs__first_writer(struct writers *writers, struct span span)
{
    if (writers->root == NO_MOVE || span.start >= span.end)
        return NO_MOVE;
    uint32_t found = writers->root = splay(writers, writers->root, span.start);
    if (side_of(writers, found, span.start) == ABOVE) {
        uint32_t *above = child(writers, found, ABOVE);
        if (*above == NO_MOVE)
            return NO_MOVE;
        found = *above = splay(writers, *above, span.start);
    }
    return spans_overlap(span, destination_of(&writers->moves[found])) ? found : NO_MOVE;
}

void ccs__add_writer(struct writers *writers, uint32_t move)
{
    *child(writers, move, BELOW) = *child(writers, move, ABOVE) = NO_MOVE;
    if (writers->root != NO_MOVE) {
        const int64_t point = destination_of(&writers->moves[move]).start;
        const uint32_t neighbour = splay(writers, writers->root, point);
        const enum side side = side_of(writers, neighbour, point);
        *child(writers, move, side) = *child(writers, neighbour, side);
        *child(writers, move, opposite(side)) = neighbour;
        *child(writers, neighbour, side) = NO_MOVE;
    }
    writers->root = move;
}

void ccs__remove_writer(struct writers *writers, uint32_t move)
{
    const int64_t point = destination_of(&writers->moves[move]).start;
    (void)splay(writers, writers->root, point);
    const uint32_t below = *child(writers, move, BELOW), above = *child(writers, move, ABOVE);
    writers->root = below == NO_MOVE ? above : splay(writers, below, point);
    if (below != NO_MOVE)
        *child(writers, writers->root, ABOVE) = above;
}
