#include "puzzle/referee.h"

#include <assert.h>
#include <inttypes.h>

#include "base/text.h"
#include "puzzle/batch_check.h"

void referee_init(struct referee *referee, const struct puzzle *puzzle, const struct search *search)
{
    *referee = (struct referee){
        .puzzle = *puzzle,
        .search = search,
        .optimum = distance_to_goal(puzzle, search, &puzzle->start),
        .board = puzzle->start,
    };
}

static bool is_off_route(const struct referee *referee, const struct board *board, uint64_t moves)
{
    return moves + distance_to_goal(&referee->puzzle, referee->search, board).moves >
           referee->optimum.moves;
}

/*
 * A move shortens the way by at most one, so once off every shortest route, always off. That is
 * why one look at the end of a batch is enough, and only a batch that strayed is walked again.
 */
static void find_first_wasted(struct referee *referee, const struct board *end,
                              const struct move *moves, size_t count)
{
    if (referee->first_wasted || !distance_is_always_proven(&referee->puzzle, referee->search) ||
        !is_off_route(referee, end, referee->moves + count))
        return;
    struct board board = referee->board;
    for (size_t i = 0; i < count && !referee->first_wasted; i++) {
        board_shift(&board, moves[i].from, moves[i].to);
        if (is_off_route(referee, &board, referee->moves + i + 1))
            referee->first_wasted = referee->moves + i + 1;
    }
}

size_t referee_play(struct referee *referee, const struct move *moves, size_t count)
{
    struct board board = referee->board;
    size_t played = batch_check_play(&referee->puzzle, &board, moves, count)
                        ? count
                        : rules_play(&referee->puzzle, &board, moves, count);

    referee->fault = FAULT_NONE;
    if (played < count) {
        referee->refused = moves[played];
        referee->fault = rules_check(&referee->puzzle, &board, moves[played]);
    }
    find_first_wasted(referee, &board, moves, played);
    referee->board = board;
    referee->moves += played;
    return played;
}

bool referee_transfer(struct referee *referee, int disks, int from, int to)
{
    uint64_t tower = board_disk_mask(disks), moves = referee->moves + tower;
    struct board board = referee->board;
    assert(referee->puzzle.pegs == 3 && puzzle_allows_all(&referee->puzzle));
    assert((board.pegs[from] & tower) == tower && from != to);
    board_gather(&board, disks, to);
    if (!referee->first_wasted && is_off_route(referee, &board, moves))
        return false;
    referee->board = board;
    referee->moves = moves;
    return true;
}

void referee_rewind(struct referee *referee, const struct board *earlier, uint64_t count)
{
    assert(referee->moves >= count);
    referee->board = *earlier;
    referee->moves -= count;
    if (referee->first_wasted > referee->moves)
        referee->first_wasted = 0;
    referee->fault = FAULT_NONE;
}

enum verdict referee_verdict(const struct referee *referee)
{
    if (referee->fault)
        return VERDICT_ILLEGAL;
    if (!puzzle_is_goal(&referee->puzzle, &referee->board))
        return VERDICT_UNFINISHED;
    if (referee->optimum.moves == COUNT_UNKNOWN)
        return VERDICT_SOLVED;
    if (referee->moves > referee->optimum.moves)
        return VERDICT_SUBOPTIMAL;
    return referee->optimum.proven ? VERDICT_OPTIMAL : VERDICT_BEST_KNOWN;
}

static void describe_unfinished(struct report *report, const struct labels *labels)
{
    int peg = board_tower_peg(&report->position), goal = board_tower_peg(&report->puzzle.goal);
    uint64_t moves = report->moves;
    char digits[COUNT_TEXT_SIZE], to_go[2 * COUNT_TEXT_SIZE] = "";
    if (report->remaining.proven)
        text_format(to_go, sizeof to_go, "; %s to go",
                    count_format(report->remaining.moves, digits));

    if (peg >= 0 && goal >= 0 && !board_equal(&report->position, &report->puzzle.start)) {
        report->reason = "wrong-peg";
        text_format(report->message, sizeof report->message,
                    "the tower is on peg %s after %" PRIu64 " move%s, but the goal is peg %s",
                    labels_name(labels, peg), moves, text_plural(moves), labels_name(labels, goal));
    } else {
        text_format(report->message, sizeof report->message,
                    "not solved after %" PRIu64 " move%s%s", moves, text_plural(moves), to_go);
    }
}

static void describe_solved(struct report *report)
{
    char digits[COUNT_TEXT_SIZE], comparison[128] = "";
    const char *optimum = count_format(report->optimum.moves, digits);
    if (report->verdict == VERDICT_SOLVED)
        text_format(comparison, sizeof comparison, "; the puzzle is too large to find the minimum");
    else if (!report->optimum.proven)
        text_format(comparison, sizeof comparison, "; the best known count is %s", optimum);
    else if (report->verdict == VERDICT_SUBOPTIMAL)
        text_format(comparison, sizeof comparison, "; the minimum is %s", optimum);

    text_format(report->message, sizeof report->message, "solved%s in %" PRIu64 " move%s%s",
                report->verdict == VERDICT_OPTIMAL ? " optimally" : "", report->moves,
                text_plural(report->moves), comparison);
    if (report->verdict == VERDICT_BEST_KNOWN && report->moves < report->optimum.moves)
        report_add_note(report, "This beats the best known count of %s moves.", optimum);
}

void referee_report(const struct referee *referee, const struct labels *labels,
                    struct report *report)
{
    referee_report_knowing(referee,
                           distance_to_goal(&referee->puzzle, referee->search, &referee->board),
                           labels, report);
}

void referee_report_knowing(const struct referee *referee, struct distance remaining,
                            const struct labels *labels, struct report *report)
{
    *report = (struct report){
        .verdict = referee_verdict(referee),
        .puzzle = referee->puzzle,
        .position = referee->board,
        .moves = referee->moves,
        .optimum = referee->optimum,
        .remaining = remaining,
        .first_wasted = referee->first_wasted,
    };
    if (labels)
        report->labels = *labels;
    if (report->verdict == VERDICT_ILLEGAL) {
        report->reason = rules_reason(referee->fault);
        report->rule = rules_number(referee->fault);
        report->at_move = referee->moves + 1;
        report->refused = referee->refused;
        rules_explain(&referee->puzzle, &referee->board, referee->refused, report->at_move, labels,
                      report->message, sizeof report->message);
    } else if (report->verdict == VERDICT_UNFINISHED) {
        describe_unfinished(report, labels);
    } else {
        describe_solved(report);
    }
}
