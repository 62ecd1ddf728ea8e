#include "puzzle/solver.h"

#include <assert.h>
#include <stdlib.h>

#include "base/memory.h"

/* Short transfers of a whole tower recur without end, so each is worked out once. */
enum { REMEMBERED_DISKS = 12, REMEMBERED_MOVES = 4096 };

struct transfer {
    struct move *moves;
    size_t count;
};

struct walk {
    const struct puzzle *puzzle;
    const struct solver_listener *listener;
    struct board board;
    count_t skip; /* moves to pass over in silence */
    bool stopped;
    struct transfer (*transfers)[3][3]; /* by disks, source and target; NULL to do without */
};

struct search *solver_search(const struct puzzle *puzzle)
{
    return distance_to_goal(puzzle, NULL, &puzzle->start).proven ? NULL : search_new(puzzle);
}

bool solver_measure(const struct puzzle *puzzle, const struct search *search,
                    struct distance *length, struct error *error)
{
    *length = distance_to_goal(puzzle, search, &puzzle->start);
    return length->moves != COUNT_UNKNOWN ||
           error_set(error, SOLVER_BEYOND_SEARCH,
                     "no formula covers this puzzle, and its %d^%d positions are too many to "
                     "search (the limit is 2^24)",
                     puzzle->pegs, puzzle->disks);
}

bool solver_is_recursive(const struct puzzle *puzzle, const struct search *search)
{
    return !search || distance_to_goal(puzzle, NULL, &puzzle->start).moves ==
                          search_distance(search, &puzzle->start);
}

static void make_move(struct walk *walk, int from, int to)
{
    if (walk->stopped)
        return;
    struct move move = {
        .from = (uint8_t)from, .to = (uint8_t)to, .disk = (uint8_t)board_top(&walk->board, from)};
    board_shift(&walk->board, from, to);
    if (walk->skip > 0)
        walk->skip--;
    else
        walk->stopped = !walk->listener->on_moves(walk->listener->context, &move, 1);
}

static void enter(const struct walk *walk, const struct solver_call *call)
{
    if (walk->listener->enter)
        walk->listener->enter(walk->listener->context, call);
}

static void leave(const struct walk *walk)
{
    if (walk->listener->leave)
        walk->listener->leave(walk->listener->context);
}

static void reach(struct walk *walk, const struct board *goal);

static bool remember(void *context, const struct move *moves, size_t count)
{
    struct transfer *transfer = context;
    for (size_t i = 0; i < count; i++)
        transfer->moves[transfer->count++] = moves[i];
    return true;
}

static bool replay_transfer(struct walk *walk, const struct solver_call *call,
                            const struct board *goal)
{
    if (!walk->transfers || call->largest > REMEMBERED_DISKS || call->source < 0 ||
        call->target < 0)
        return false;
    struct transfer *transfer = &walk->transfers[call->largest][call->source][call->target];
    if (!transfer->moves) {
        count_t length = distance_on_three_pegs(walk->puzzle, &walk->board, goal);
        if (length > REMEMBERED_MOVES)
            return false;
        transfer->moves = memory_new((size_t)length, sizeof *transfer->moves);
        struct solver_listener recorder = {.on_moves = remember, .context = transfer};
        reach(&(struct walk){.puzzle = walk->puzzle, .listener = &recorder, .board = walk->board},
              goal);
    }
    walk->stopped =
        !walk->listener->on_moves(walk->listener->context, transfer->moves, transfer->count);
    walk->board = *goal;
    return true;
}

static bool skip_call(struct walk *walk, const struct board *goal)
{
    count_t length = walk->skip ? distance_on_three_pegs(walk->puzzle, &walk->board, goal) : 1;
    if (length > walk->skip)
        return false;
    walk->skip -= length;
    walk->board = *goal;
    return true;
}

static struct solver_call call_between(const struct board *start, const struct board *goal,
                                       int disks)
{
    struct board from = board_smallest(start, disks), to = board_smallest(goal, disks);
    struct solver_call call = {1, disks, board_tower_peg(&from), board_tower_peg(&to), 0};
    if (call.source >= 0 && call.target >= 0)
        call.spares = 1U << (3 - call.source - call.target);
    return call;
}

/* Three pegs, between any two boards. */
static void reach(struct walk *walk, const struct board *goal)
{
    if (walk->stopped || board_equal(&walk->board, goal) || skip_call(walk, goal))
        return;
    struct distance_plan plan = distance_plan(walk->puzzle, &walk->board, goal);
    struct solver_call call = call_between(&walk->board, goal, plan.disk);
    if (replay_transfer(walk, &call, goal))
        return;

    enter(walk, &call);
    for (int i = 0; i < plan.hops; i++) {
        struct board cleared = walk->board;
        board_gather(&cleared, plan.disk - 1, 3 - plan.pegs[i] - plan.pegs[i + 1]);
        reach(walk, &cleared);
        make_move(walk, plan.pegs[i], plan.pegs[i + 1]);
    }
    reach(walk, goal);
    leave(walk);
}

/* More pegs, tower to tower, by Frame and Stewart. */
static void carry(struct walk *walk, struct solver_call call)
{
    if (walk->stopped || call.largest < call.smallest)
        return;
    enter(walk, &call);
    if (call.largest == call.smallest) {
        make_move(walk, call.source, call.target);
    } else {
        int park = __builtin_ctz(call.spares), disks = call.largest - call.smallest + 1;
        int last =
            call.smallest - 1 + distance_disks_to_park(disks, 2 + __builtin_popcount(call.spares));
        unsigned rest = call.spares & ~(1U << park);
        carry(walk, (struct solver_call){call.smallest, last, call.source, park,
                                         rest | 1U << call.target});
        carry(walk, (struct solver_call){last + 1, call.largest, call.source, call.target, rest});
        carry(walk, (struct solver_call){call.smallest, last, park, call.target,
                                         rest | 1U << call.source});
    }
    leave(walk);
}

/* Anything else: downhill in the search's table. */
static void descend(struct walk *walk, const struct search *search)
{
    struct move move;
    while (!walk->stopped && distance_next_move(walk->puzzle, search, &walk->board, &move))
        make_move(walk, move.from, move.to);
}

static void solve(struct walk *walk, const struct search *search)
{
    const struct puzzle *puzzle = walk->puzzle;
    struct board goal = distance_nearest_goal(puzzle, &puzzle->start);
    int source = board_tower_peg(&puzzle->start), target = board_tower_peg(&goal);
    if (puzzle->pegs == 3)
        reach(walk, &goal);
    else if (!solver_is_recursive(puzzle, search))
        descend(walk, search);
    else if (source >= 0 && target >= 0 && source != target)
        carry(walk,
              (struct solver_call){1, puzzle->disks, source, target,
                                   ((1U << puzzle->pegs) - 1) & ~(1U << source | 1U << target)});
}

void solver_run(const struct puzzle *puzzle, const struct search *search,
                const struct solver_listener *listener)
{
    struct transfer transfers[REMEMBERED_DISKS + 1][3][3] = {0};
    solve(&(struct walk){.puzzle = puzzle,
                         .listener = listener,
                         .board = puzzle->start,
                         .transfers = listener->enter ? NULL : transfers},
          search);
    for (int disks = 0; disks <= REMEMBERED_DISKS; disks++)
        for (int pair = 0; pair < 9; pair++)
            free(transfers[disks][pair / 3][pair % 3].moves);
}

static bool keep_first(void *context, const struct move *moves, size_t count)
{
    (void)count;
    *(struct move *)context = moves[0];
    return false;
}

void solver_seek(const struct puzzle *puzzle, const struct search *search, count_t step,
                 struct move *move, struct board *board)
{
    struct solver_listener listener = {.on_moves = keep_first, .context = move};
    struct walk walk = {
        .puzzle = puzzle, .listener = &listener, .board = puzzle->start, .skip = step - 1};
    solve(&walk, search);
    *board = walk.board;
}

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

/*
 * The classic rule: move the smallest disk one peg on, always the same way round; then make the
 * only other legal move; and so on until there is none.
 */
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
