/*
 * With three pegs, a disk can only move while all smaller disks form a tower on the third peg.
 * So whatever the allowed moves are, a disk going from a to b has two sensible plans: straight
 * there, with the smaller ones parked on c; or by way of c, with them parked on b and then on a.
 * One pass from the smallest disk up keeps the cost of each kind of leg that those plans need.
 */
#include "puzzle/three_pegs.h"

#include <assert.h>

/* Costs for the disks considered so far. */
struct legs {
    count_t tower[3][3]; /* from a tower to a tower */
    count_t gather[3];   /* from the start to a tower */
    count_t scatter[3];  /* from a tower to the goal */
    count_t whole;       /* from the start to the goal */
};

/* `before` and `after` are what the smaller disks pay to reach, and to leave, a tower on a peg. */
static count_t carry(const struct puzzle *puzzle, const struct legs *smaller, int a, int b,
                     const count_t before[3], const count_t after[3])
{
    int c = 3 - a - b;
    count_t best = COUNT_UNKNOWN;
    if (puzzle_allows(puzzle, a, b))
        best = before[c] + 1 + after[c];
    if (puzzle_allows(puzzle, a, c) && puzzle_allows(puzzle, c, b))
        best = count_min(best, before[b] + 1 + smaller->tower[b][a] + 1 + after[a]);
    return best;
}

static struct legs add_disk(const struct puzzle *puzzle, const struct legs *smaller, int from,
                            int to)
{
    struct legs legs = *smaller;
    for (int b = 0; b < 3; b++) {
        const count_t to_b[3] = {smaller->tower[0][b], smaller->tower[1][b], smaller->tower[2][b]};
        for (int a = 0; a < 3; a++)
            if (a != b)
                legs.tower[a][b] = carry(puzzle, smaller, a, b, smaller->tower[a], to_b);
        if (b != from)
            legs.gather[b] = carry(puzzle, smaller, from, b, smaller->gather, to_b);
        if (b != to)
            legs.scatter[b] = carry(puzzle, smaller, b, to, smaller->tower[b], smaller->scatter);
    }
    if (from != to)
        legs.whole = carry(puzzle, smaller, from, to, smaller->gather, smaller->scatter);
    return legs;
}

static int peg_of(const struct board *board, int disk)
{
    return (int)((board->pegs[1] >> (disk - 1) & 1) + 2 * (board->pegs[2] >> (disk - 1) & 1));
}

static struct legs measure(const struct puzzle *puzzle, const struct board *start,
                           const struct board *goal, int disks)
{
    struct legs legs = {0};
    for (int disk = 1; disk <= disks; disk++)
        legs = add_disk(puzzle, &legs, peg_of(start, disk), peg_of(goal, disk));
    return legs;
}

static int largest_misplaced(const struct board *start, const struct board *goal)
{
    uint64_t misplaced = (start->pegs[0] ^ goal->pegs[0]) | (start->pegs[1] ^ goal->pegs[1]);
    return misplaced ? MAX_DISKS - __builtin_clzll(misplaced) : 0;
}

/* The usual case, asked at every move of a session: no detour pays, so each disk is one bit. */
static count_t free_distance_to_tower(const struct board *start, int disks, int target)
{
    uint64_t moves = 0;
    for (int disk = disks; disk >= 1; disk--) {
        int peg = peg_of(start, disk);
        moves = moves << 1 | (peg != target);
        target = peg != target ? 3 - peg - target : target;
    }
    return moves;
}

count_t three_pegs_distance(const struct puzzle *puzzle, const struct board *start,
                            const struct board *goal)
{
    int target = board_tower_peg(goal);
    if (target >= 0 && puzzle_allows_all(puzzle))
        return free_distance_to_tower(start, puzzle->disks, target);

    return measure(puzzle, start, goal, largest_misplaced(start, goal)).whole;
}

struct three_pegs_plan three_pegs_plan(const struct puzzle *puzzle, const struct board *start,
                                       const struct board *goal)
{
    int disk = largest_misplaced(start, goal);
    assert(disk > 0);
    int a = peg_of(start, disk), b = peg_of(goal, disk), c = 3 - a - b;
    struct legs smaller = measure(puzzle, start, goal, disk - 1);
    count_t best = carry(puzzle, &smaller, a, b, smaller.gather, smaller.scatter);
    if (puzzle_allows(puzzle, a, b) && smaller.gather[c] + 1 + smaller.scatter[c] == best)
        return (struct three_pegs_plan){.disk = disk, .hops = 1, .pegs = {a, b}};
    return (struct three_pegs_plan){.disk = disk, .hops = 2, .pegs = {a, c, b}};
}
