#include "puzzle/distance.h"

#include <assert.h>

/*
 * With three pegs, a disk can only move while all smaller disks form a tower on the third peg.
 * So whatever the allowed moves are, a disk going from a to b has two sensible plans: straight
 * there, with the smaller ones parked on c; or by way of c, with them parked on b and then on a.
 * One pass from the smallest disk up keeps the cost of each kind of leg that those plans need.
 */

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

count_t distance_on_three_pegs(const struct puzzle *puzzle, const struct board *start,
                               const struct board *goal)
{
    int target = board_tower_peg(goal);
    if (target >= 0 && puzzle_allows_all(puzzle))
        return free_distance_to_tower(start, puzzle->disks, target);

    return measure(puzzle, start, goal, largest_misplaced(start, goal)).whole;
}

struct distance_plan distance_plan(const struct puzzle *puzzle, const struct board *start,
                                   const struct board *goal)
{
    int disk = largest_misplaced(start, goal);
    assert(disk > 0);
    int a = peg_of(start, disk), b = peg_of(goal, disk), c = 3 - a - b;
    struct legs smaller = measure(puzzle, start, goal, disk - 1);
    count_t best = carry(puzzle, &smaller, a, b, smaller.gather, smaller.scatter);
    if (puzzle_allows(puzzle, a, b) && smaller.gather[c] + 1 + smaller.scatter[c] == best)
        return (struct distance_plan){.disk = disk, .hops = 1, .pegs = {a, b}};
    return (struct distance_plan){.disk = disk, .hops = 2, .pegs = {a, c, b}};
}

/* The cost of carrying a disk by way of the third peg, with the smaller ones out of its way. */
static count_t detour(const struct puzzle *puzzle, const struct board *start,
                      const struct board *goal, struct distance_plan plan)
{
    int a = plan.pegs[0], b = plan.pegs[plan.hops], c = 3 - a - b;
    struct legs smaller = measure(puzzle, start, goal, plan.disk - 1);
    if (!puzzle_allows(puzzle, a, c) || !puzzle_allows(puzzle, c, b))
        return COUNT_UNKNOWN;
    return smaller.gather[b] + 1 + smaller.tower[b][a] + 1 + smaller.scatter[a];
}

/* `seen` has a bit for each size of tower whose way from one peg to another has been looked at. */
static bool is_only_way(const struct puzzle *puzzle, struct board board, struct board goal,
                        uint64_t seen[3][3])
{
    if (board_equal(&board, &goal))
        return true;
    struct distance_plan plan = distance_plan(puzzle, &board, &goal);
    board = board_smallest(&board, plan.disk);
    goal = board_smallest(&goal, plan.disk);
    int from = board_tower_peg(&board), to = board_tower_peg(&goal);
    if (from >= 0 && to >= 0) {
        if (seen[from][to] & board_disk_bit(plan.disk))
            return true;
        seen[from][to] |= board_disk_bit(plan.disk);
    }
    if (plan.hops == 1 &&
        detour(puzzle, &board, &goal, plan) == measure(puzzle, &board, &goal, plan.disk).whole)
        return false;
    for (int i = 0; i < plan.hops; i++) {
        struct board cleared = board;
        board_gather(&cleared, plan.disk - 1, 3 - plan.pegs[i] - plan.pegs[i + 1]);
        if (!is_only_way(puzzle, board, cleared, seen))
            return false;
        board = cleared;
        board_shift(&board, plan.pegs[i], plan.pegs[i + 1]);
    }
    return is_only_way(puzzle, board, goal, seen);
}

bool distance_is_unique(const struct puzzle *puzzle)
{
    const struct board *start = &puzzle->start;
    struct board goals[MAX_PEGS], nearest = distance_nearest_goal(puzzle, start);
    count_t fewest = distance_on_three_pegs(puzzle, start, &nearest);
    int ties = 0;
    for (int i = puzzle_goals(puzzle, goals); i-- > 0;)
        ties += distance_on_three_pegs(puzzle, start, &goals[i]) == fewest;
    uint64_t seen[3][3] = {0};
    return ties == 1 && is_only_way(puzzle, *start, nearest, seen);
}

/*
 * The Frame-Stewart method carries a tower when every move is allowed: park some small disks
 * using all the pegs, carry the rest with one peg fewer, and bring the small ones back.
 */
static bool frame_stewart_applies(const struct puzzle *puzzle, const struct board *board)
{
    return puzzle_allows_all(puzzle) && board_tower_peg(board) >= 0 &&
           (puzzle->any_goal || board_tower_peg(&puzzle->goal) >= 0);
}

/* Each further disk costs a power of two, and C(pegs - 3 + t, t) disks cost 2^t. */
static uint64_t frame_stewart_moves(int disks, int pegs)
{
    uint64_t moves = 0;
    for (int t = 0, group = 1; disks > 0; t++) {
        moves += (uint64_t)(group < disks ? group : disks) << t;
        disks -= group;
        group = group * (pegs - 2 + t) / (t + 1);
    }
    return moves;
}

int distance_disks_to_park(int disks, int pegs)
{
    uint64_t best = frame_stewart_moves(disks, pegs);
    int parked = disks - 1;
    while (pegs > 3 && parked > 0 &&
           2 * frame_stewart_moves(parked, pegs) + frame_stewart_moves(disks - parked, pegs - 1) !=
               best)
        parked--;
    return parked;
}

static bool frame_stewart_is_proven(int disks, int pegs)
{
    /* Four pegs: Bousch 2014. Five pegs to 20 disks: Hinz and Petr 2016, by computer. */
    return pegs <= 4 || (pegs == 5 && disks <= 20);
}

struct board distance_nearest_goal(const struct puzzle *puzzle, const struct board *board)
{
    struct board goals[MAX_PEGS];
    int count = puzzle_goals(puzzle, goals), best = 0;
    for (int i = 1; i < count && puzzle->pegs == 3; i++)
        if (distance_on_three_pegs(puzzle, board, &goals[i]) <
            distance_on_three_pegs(puzzle, board, &goals[best]))
            best = i;
    return goals[best];
}

struct distance distance_to_goal(const struct puzzle *puzzle, const struct search *search,
                                 const struct board *board)
{
    if (puzzle->pegs == 3) {
        struct board goal = distance_nearest_goal(puzzle, board);
        return (struct distance){distance_on_three_pegs(puzzle, board, &goal), true};
    }
    if (search)
        return (struct distance){search_distance(search, board), true};
    if (puzzle_is_goal(puzzle, board))
        return (struct distance){0, true};
    if (frame_stewart_applies(puzzle, board))
        return (struct distance){frame_stewart_moves(puzzle->disks, puzzle->pegs),
                                 frame_stewart_is_proven(puzzle->disks, puzzle->pegs)};
    return (struct distance){COUNT_UNKNOWN, false};
}

bool distance_is_always_proven(const struct puzzle *puzzle, const struct search *search)
{
    return puzzle->pegs == 3 || search;
}

bool distance_next_move(const struct puzzle *puzzle, const struct search *search,
                        const struct board *board, struct move *move)
{
    count_t here = distance_to_goal(puzzle, search, board).moves;
    for (int pair = 0; pair < puzzle->pegs * puzzle->pegs; pair++) {
        *move = (struct move){.from = (uint8_t)(pair / puzzle->pegs),
                              .to = (uint8_t)(pair % puzzle->pegs)};
        if (rules_check(puzzle, board, *move))
            continue;
        struct board next = *board;
        move->disk = (uint8_t)board_top(board, move->from);
        board_shift(&next, move->from, move->to);
        if (distance_to_goal(puzzle, search, &next).moves < here)
            return true;
    }
    return false;
}
