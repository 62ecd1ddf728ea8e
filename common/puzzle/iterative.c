/*
 * The classic rule: move the smallest disk one peg on, always the same way round; then make the
 * only other legal move; and so on until there is none.
 */
#include <assert.h>

#include "puzzle/solver.h"

enum { BATCH_MOVES = 4096 };

struct stack {
    uint64_t disks; /* all but the smallest */
    uint8_t peg;
};

static struct move move_between(struct stack *a, struct stack *b)
{
    uint64_t both = a->disks | b->disks, top = both & -both;
    bool from_a = a->disks & top;
    a->disks ^= top;
    b->disks ^= top;
    return (struct move){.from = from_a ? a->peg : b->peg,
                         .to = from_a ? b->peg : a->peg,
                         .disk = (uint8_t)(__builtin_ctzll(top) + 1)};
}

void solver_run_iterative(const struct puzzle *puzzle, const struct solver_listener *listener)
{
    assert(puzzle_is_classic(puzzle));
    struct board goal = distance_nearest_goal(puzzle, &puzzle->start);
    int source = board_tower_peg(&puzzle->start), target = board_tower_peg(&goal);
    int first = puzzle->disks % 2 ? target : 3 - source - target;

    /* The pegs in the order in which the smallest disk visits them, from where it is now. */
    struct stack here = {board_disk_mask(puzzle->disks) - 1, (uint8_t)source};
    struct stack next = {0, (uint8_t)first}, last = {0, (uint8_t)(3 - source - first)};
    struct move moves[BATCH_MOVES];
    for (size_t count = 0;;) {
        moves[count++] = (struct move){.from = here.peg, .to = next.peg, .disk = 1};
        if (!here.disks && !last.disks) {
            listener->on_moves(listener->context, moves, count);
            return;
        }
        moves[count++] = move_between(&here, &last);
        struct stack left = here;
        here = next;
        next = last;
        last = left;
        if (count == BATCH_MOVES) {
            if (!listener->on_moves(listener->context, moves, count))
                return;
            count = 0;
        }
    }
}
