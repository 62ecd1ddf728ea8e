#include "notation/read/solutions.h"

/* A program that repeats itself for ever must still be refused. */
enum { MOST_SOLUTIONS = 64, MOST_OF_ONE_DISK = 4, SIZES_IN_TURN = 3 };

void solutions_init(struct solutions *solutions, const struct referee *referee, bool size_is_given,
                    bool sizes_may_differ)
{
    const struct puzzle *puzzle = &referee->puzzle;
    bool towers = board_tower_peg(&puzzle->start) >= 0 &&
                  (puzzle->any_goal || board_tower_peg(&puzzle->goal) >= 0);
    bool differ = !size_is_given || (sizes_may_differ && towers && puzzle->pegs == 3);
    *solutions = (struct solutions){.given = *puzzle,
                                    .search = size_is_given ? referee->search : NULL,
                                    .played = differ ? puzzle_resized(puzzle, MAX_DISKS) : *puzzle,
                                    .sizes_differ = differ,
                                    .size_is_given = size_is_given};
}

int solutions_solved_size(const struct solutions *solutions, const struct board *board)
{
    const struct puzzle *puzzle = &solutions->played;
    if (!solutions->sizes_differ)
        return puzzle_is_goal(puzzle, board) ? puzzle->disks : 0;
    struct board moved = *board;
    moved.pegs[board_tower_peg(&puzzle->start)] = 0;
    int peg = board_tower_peg(&moved);
    if (peg < 0 || !(puzzle->any_goal || puzzle->goal.pegs[peg]))
        return 0;
    int disks = board_height(&moved, peg);
    return moved.pegs[peg] == board_disk_mask(disks) ? disks : 0;
}

static void referee_of(const struct solutions *solutions, const struct solution *solution,
                       struct referee *referee)
{
    if (solution->disks == solutions->given.disks) {
        referee_init(referee, &solutions->given, solutions->search);
    } else {
        struct puzzle puzzle = puzzle_resized(&solutions->given, solution->disks);
        referee_init(referee, &puzzle, NULL);
    }
    referee->board = board_smallest(&solution->end, solution->disks);
    referee->moves = solution->moves;
}

static bool is_better_shown(const struct solutions *solutions, const struct solution *solution)
{
    const struct solution *shown = &solutions->shown;
    if (shown->is_too_long || solution->is_too_long)
        return !shown->is_too_long;
    return solutions->size_is_given ? solution->disks == solutions->given.disks && !shown->disks
                                    : solution->disks > shown->disks;
}

/* Ends the current solution if it is whole, and starts the next at `line`. */
static bool close_current(struct solutions *solutions, uint64_t line)
{
    struct solution *current = &solutions->current;
    struct referee referee;
    current->disks = solutions_solved_size(solutions, &current->end);
    if (!current->disks || !current->moves)
        return false;
    referee_of(solutions, current, &referee);
    current->is_too_long = referee_verdict(&referee) == VERDICT_SUBOPTIMAL;
    if (is_better_shown(solutions, current))
        solutions->shown = *current;
    solutions->sizes |= board_disk_bit(current->disks);
    solutions->one_disk_count += current->disks == 1;
    if (solutions->count++ == 0)
        solutions->second_line = line;
    *current = (struct solution){.line = line, .end = solutions->played.start};
    return solutions->count <= MOST_SOLUTIONS && solutions->one_disk_count <= MOST_OF_ONE_DISK;
}

static bool make_move(struct solutions *solutions, struct move move, uint64_t line)
{
    if (!rules_play(&solutions->played, &solutions->current.end, &move, 1))
        return false;
    solutions->current.moves++;
    solutions->last = move;
    solutions->last_line = line;
    return true;
}

/* On a taller tower, the first move of the next solution may have passed for a larger disk's. */
static bool start_next(struct solutions *solutions, uint64_t line)
{
    if (solutions_solved_size(solutions, &solutions->current.end) || !solutions->sizes_differ)
        return close_current(solutions, line);
    if (!solutions->current.moves || !solutions->played.start.pegs[solutions->last.from])
        return false;
    board_shift(&solutions->current.end, solutions->last.to, solutions->last.from);
    solutions->current.moves--;
    return close_current(solutions, solutions->last_line) &&
           make_move(solutions, solutions->last, solutions->last_line);
}

void solutions_begin(struct solutions *solutions, const struct referee *referee, struct move last,
                     uint64_t last_line, uint64_t next_line)
{
    solutions->current = (struct solution){.moves = referee->moves, .end = referee->board};
    solutions->last = last;
    solutions->last_line = last_line;
    solutions->is_following = start_next(solutions, next_line);
}

void solutions_play(struct solutions *solutions, const struct move *moves, const uint64_t *lines,
                    size_t count)
{
    for (size_t i = 0; i < count && solutions->is_following; i++)
        solutions->is_following =
            make_move(solutions, moves[i], lines[i]) ||
            (start_next(solutions, lines[i]) && make_move(solutions, moves[i], lines[i]));
}

/* One move too many is a solution for one disk, so that size counts only beside others. */
static bool has_credible_sizes(const struct solutions *solutions)
{
    if (solutions->size_is_given && !(solutions->sizes & board_disk_bit(solutions->given.disks)))
        return false;
    if (solutions->one_disk_count == solutions->count)
        return solutions->size_is_given;
    int sizes = __builtin_popcountll(solutions->sizes);
    return !solutions->one_disk_count || (solutions->one_disk_count == 1 && sizes >= SIZES_IN_TURN);
}

bool solutions_finish(struct solutions *solutions, struct referee *referee)
{
    solutions->is_following =
        solutions->is_following && close_current(solutions, 0) && has_credible_sizes(solutions);
    if (!solutions->is_following)
        return false;
    uint64_t first_wasted = solutions->shown.line ? 0 : referee->first_wasted;
    referee_of(solutions, &solutions->shown, referee);
    referee->first_wasted = solutions->shown.is_too_long ? first_wasted : 0;
    return true;
}
