#include "puzzle/distance.h"

#include "puzzle/frame_stewart.h"
#include "puzzle/three_pegs.h"

struct board distance_nearest_goal(const struct puzzle *puzzle, const struct board *board)
{
    struct board goals[MAX_PEGS];
    int count = puzzle_goals(puzzle, goals), best = 0;
    for (int i = 1; i < count && puzzle->pegs == 3; i++)
        if (three_pegs_distance(puzzle, board, &goals[i]) <
            three_pegs_distance(puzzle, board, &goals[best]))
            best = i;
    return goals[best];
}

struct distance distance_to_goal(const struct puzzle *puzzle, const struct search *search,
                                 const struct board *board)
{
    if (puzzle->pegs == 3) {
        struct board goal = distance_nearest_goal(puzzle, board);
        return (struct distance){three_pegs_distance(puzzle, board, &goal), true};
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

bool distance_is_total(const struct puzzle *puzzle, const struct search *search)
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
