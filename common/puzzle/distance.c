#include "puzzle/distance.h"

#include "puzzle/frame_stewart.h"
#include "puzzle/three_pegs.h"

static count_t nearest_goal(const struct puzzle *puzzle, const struct board *board)
{
    struct board goals[MAX_PEGS];
    count_t best = COUNT_UNKNOWN;
    for (int i = puzzle_goals(puzzle, goals) - 1; i >= 0; i--)
        best = count_min(best, three_pegs_distance(puzzle, board, &goals[i]));
    return best;
}

struct distance distance_to_goal(const struct puzzle *puzzle, const struct search *search,
                                 const struct board *board)
{
    if (puzzle->pegs == 3)
        return (struct distance){nearest_goal(puzzle, board), true};
    if (search)
        return (struct distance){search_distance(search, board), true};
    if (puzzle_is_goal(puzzle, board))
        return (struct distance){0, true};
    if (frame_stewart_applies(puzzle, board))
        return (struct distance){frame_stewart_moves(puzzle->disks, puzzle->pegs),
                                 frame_stewart_is_proven(puzzle->disks, puzzle->pegs)};
    return (struct distance){COUNT_UNKNOWN, false};
}

bool distance_is_total(const struct puzzle *puzzle, const struct search *search)
{
    return puzzle->pegs == 3 || search;
}
