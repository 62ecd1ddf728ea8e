/*
 * On a board in memory, each move waits for the last to be stored. But most moves are made by the
 * two smallest disks, which have only nine positions, and a machine of ten states fits in a word:
 * six bits for each state say where the next one's bits are, so that a step is a single shift.
 * The moves that leave the state alone belong to larger disks, and only those reach the board.
 */
#include "puzzle/batch_check.h"

#include <string.h>

enum { SMALL_DISKS = 2, REFUSED = 9, STATE_BITS = 6, STATE_MASK = (1 << STATE_BITS) - 1 };
enum { SIDE = 4 }; /* of the table of routes: three pegs, rounded up to a power of two */

/* A state is three times the peg of disk 1, plus the peg of disk 2. */
static int next_state(int state, int from, int to)
{
    int first = state / 3, second = state % 3;
    if (first == from || first == to)
        return first == from ? 3 * to + second : REFUSED;
    if (second == from || second == to)
        return second == from ? 3 * first + to : REFUSED;
    return state;
}

static uint64_t steps_of(const struct puzzle *puzzle, int from, int to)
{
    bool allowed = from < 3 && puzzle_allows(puzzle, from, to);
    uint64_t steps = (uint64_t)REFUSED * STATE_BITS << REFUSED * STATE_BITS;
#pragma GCC unroll 9
    for (int state = 0; state < REFUSED; state++)
        steps |= (uint64_t)(allowed ? next_state(state, from, to) : REFUSED) * STATE_BITS
                 << state * STATE_BITS;
    return steps;
}

static uint32_t word_of(const struct move *move)
{
    uint32_t word;
    _Static_assert(sizeof word == sizeof *move, "a move is one word");
    memcpy(&word, move, sizeof word);
    return word;
}

/* Runs the machine from `*state`, and returns how many moves it passed on to `large`. */
static size_t play_small_disks(const struct puzzle *puzzle, int *state, const struct move *moves,
                               size_t count, struct move *large)
{
    uint64_t routes[SIDE * SIDE], shift = (uint64_t)*state * STATE_BITS;
    for (int route = 0; route < SIDE * SIDE; route++)
        routes[route] = steps_of(puzzle, route / SIDE, route % SIDE);
    uint32_t seen = 0;
    size_t passed = 0;
#pragma GCC unroll 4
    for (const struct move *move = moves; move < moves + count; move++) {
        uint64_t next =
            routes[(move->from * SIDE + move->to) % (SIDE * SIDE)] >> shift & STATE_MASK;
        seen |= word_of(move);
        large[passed] = *move;
        passed += next == shift;
        shift = next;
    }
    bool plain = !(seen & ~word_of(&(struct move){.from = SIDE - 1, .to = SIDE - 1}));
    *state = plain ? (int)(shift / STATE_BITS) : REFUSED;
    return passed;
}

bool batch_check_play(const struct puzzle *puzzle, struct board *board, const struct move *moves,
                      size_t count)
{
    if (puzzle->pegs != 3 || puzzle->disks < SMALL_DISKS || count < BATCH_CHECK_FEWEST ||
        count > BATCH_CHECK_MOST || moves->disk)
        return false;
    struct move large[BATCH_CHECK_MOST];
    int state = 3 * board_peg_of(board, 1) + board_peg_of(board, 2);
    size_t passed = play_small_disks(puzzle, &state, moves, count, large);
    if (state == REFUSED)
        return false;

    struct board after = *board;
    for (int peg = 0; peg < 3; peg++)
        after.pegs[peg] &= ~board_disk_mask(SMALL_DISKS);
    if (rules_play(puzzle, &after, large, passed) < passed)
        return false;
    after.pegs[state / 3] |= board_disk_bit(1);
    after.pegs[state % 3] |= board_disk_bit(2);
    *board = after;
    return true;
}
