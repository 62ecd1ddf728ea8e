#include "puzzle/hint.h"

#include "base/text.h"
#include "puzzle/solver.h"

static void hint_three_pegs(struct hint *hint, const struct puzzle *puzzle,
                            const struct board *board, const struct labels *labels)
{
    struct puzzle rest = *puzzle;
    struct board after;
    rest.start = *board;
    rest.goal = distance_nearest_goal(puzzle, board);
    rest.any_goal = false;
    solver_seek(&rest, NULL, 1, &hint->move, &after);

    struct distance_plan plan = distance_plan(puzzle, board, &rest.goal);
    char aim[REPORT_TEXT_SIZE], detour[2 * LABEL_SIZE] = "", smaller[32] = "disk 1";
    if (plan.hops == 2)
        text_format(detour, sizeof detour, " by way of %s", labels_name(labels, plan.pegs[1]));
    text_format(aim, sizeof aim, "Disk %d is the largest out of place. It must go to %s%s",
                plan.disk, labels_name(labels, plan.pegs[plan.hops]), detour);
    if (plan.disk > 2)
        text_format(smaller, sizeof smaller, "disks 1 %s %d", plan.disk == 3 ? "and" : "to",
                    plan.disk - 1);
    if (hint->move.disk == plan.disk)
        text_format(hint->why, sizeof hint->why, "%s, and the way is clear.", aim);
    else
        text_format(hint->why, sizeof hint->why, "%s, so first get %s onto %s.", aim, smaller,
                    labels_name(labels, 3 - plan.pegs[0] - plan.pegs[1]));
}

struct position_finder {
    const struct board *wanted;
    struct board board;
    struct move *next;
    bool found;
};

static bool find_position(void *context, const struct move *moves, size_t count)
{
    struct position_finder *finder = context;
    for (size_t i = 0; i < count && !finder->found; i++) {
        finder->found = board_equal(&finder->board, finder->wanted);
        *finder->next = moves[i];
        board_shift(&finder->board, moves[i].from, moves[i].to);
    }
    return !finder->found;
}

/* Beyond the search we know one way only, and can help as long as the player keeps to it. */
static bool hint_frame_stewart(struct hint *hint, const struct puzzle *puzzle,
                               const struct board *board, struct error *error)
{
    struct distance length;
    if (!solver_measure(puzzle, NULL, &length, error))
        return false;
    struct position_finder finder = {.wanted = board, .board = puzzle->start, .next = &hint->move};
    solver_run(puzzle, NULL,
               &(struct solver_listener){.on_moves = find_position, .context = &finder});
    text_format(hint->why, sizeof hint->why,
                "It is the next move of the Frame-Stewart solution, which is %s.",
                length.proven ? "a shortest one" : "the best known");
    return finder.found ||
           error_set(error, SOLVER_BEYOND_SEARCH,
                     "this position is not on the way of the Frame-Stewart solution, and the "
                     "puzzle's %d^%d positions are too many to search (the limit is 2^24)",
                     puzzle->pegs, puzzle->disks);
}

bool hint_find(struct hint *hint, const struct puzzle *puzzle, const struct search *search,
               const struct board *board, const struct labels *labels, struct error *error)
{
    if (puzzle_is_goal(puzzle, board))
        return error_set(error, "solved", "the puzzle is solved, so there is no move to suggest");
    if (puzzle->pegs == 3) {
        hint_three_pegs(hint, puzzle, board, labels);
        return true;
    }
    if (!search)
        return hint_frame_stewart(hint, puzzle, board, error);
    unsigned left = search_distance(search, board) - 1;
    text_format(hint->why, sizeof hint->why,
                "It leaves %u move%s to go, and a search of every position finds none that leaves "
                "fewer.",
                left, text_plural(left));
    return distance_next_move(puzzle, search, board, &hint->move);
}
