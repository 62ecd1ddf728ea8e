#include "notation/read/reader_report.h"

#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "notation/read/role_report.h"
#include "notation/weights.h"
#include "puzzle/advice.h"

static void describe_reading(const struct matcher *matcher, struct report *report)
{
    const struct other_text *other_text = &matcher->other_text;
    struct buffer notation = {0};
    if (matcher->reading->found)
        notation_format(&matcher->reading->notation, report->puzzle.pegs, &notation);
    text_clean(report->notation, sizeof report->notation, buffer_string(&notation),
               notation.length);
    buffer_deinit(&notation);
    report->ignored_lines = other_text->ignored_lines;
    text_format(report->ignored_sample, sizeof report->ignored_sample, "%s",
                other_text->first_ignored.text);
}

static void refuse_no_moves(const struct matcher *matcher, const struct reader_settings *settings,
                            struct report *report)
{
    const struct quote *first = &matcher->other_text.first_ignored;
    if (matcher->jump_line)
        report_overrule(report, VERDICT_UNREADABLE, "no-moves",
                        "no moves found: the text shows the board at line %" PRIu64
                        ", but not the moves that lead to it",
                        matcher->jump_line);
    else if (!matcher->last_line)
        report_overrule(report, VERDICT_UNREADABLE, "no-moves",
                        "no moves found: the text is empty");
    else if (!first->line)
        report_overrule(report, VERDICT_UNREADABLE, "no-moves", "no moves found in the text");
    else
        report_overrule(report, VERDICT_UNREADABLE, "no-moves",
                        "no moves found; line %" PRIu64 " is \"%s\"%s", first->line, first->text,
                        settings->has_notation || settings->has_labels ? ADVICE_CHECK_NOTATION
                                                                       : ADVICE_GIVE_NOTATION);
}

static void refuse_stray(const struct matcher *matcher, struct report *report)
{
    const struct quote *stray = &matcher->other_text.stray;
    if (!stray->text[0])
        report_overrule(report, VERDICT_UNREADABLE, "stray-text",
                        "the board at line %" PRIu64 " does not show each disk once, in order",
                        stray->line);
    else if (matcher->line.strict)
        report_overrule(report, VERDICT_UNREADABLE, "stray-text",
                        "line %" PRIu64 " has \"%s\", which is not a move, and --strict allows "
                        "nothing else",
                        stray->line, stray->text);
    else
        report_overrule(report, VERDICT_UNREADABLE, "stray-text",
                        "line %" PRIu64 " has \"%s\", which may be a move but is not written like "
                        "the others" ADVICE_ADD_WORDING,
                        stray->line, stray->text);
    report->at_move = report->moves + 1;
    report->at_line = stray->line;
}

/* Without its first move, a right solution fails within a few moves. */
static bool may_lack_first_move(const struct matcher *matcher, const struct report *report)
{
    return matcher->other_text.title.line && report->verdict == VERDICT_ILLEGAL && report->moves &&
           report->moves < (uint64_t)report->puzzle.pegs;
}

static void refuse_title(const struct quote *title, struct report *report)
{
    report_overrule(report, VERDICT_UNREADABLE, "ambiguous",
                    "line %" PRIu64
                    ", \"%s\", may be a title, or it may hold the first move. If it "
                    "is a title, the first move is missing. If not, print that move on a new line",
                    title->line, title->text);
    report->at_line = title->line;
}

/* From a tower, with every move allowed, the other pegs differ only in which is the goal. */
static bool guess_matters(const struct report *report, const struct board *start)
{
    int first = board_tower_peg(start), last = board_tower_peg(&report->position);
    const struct puzzle *puzzle = &report->puzzle;
    if (first < 0 || !puzzle_allows_all(puzzle))
        return true;
    if (report->verdict == VERDICT_ILLEGAL || puzzle->any_goal)
        return false;
    return board_tower_peg(&puzzle->goal) < 0 || (last >= 0 && last != first);
}

static void add_guessed_names(const struct labels *labels, const struct board *start,
                              struct report *report)
{
    struct buffer list = {0};
    for (int peg = 0; peg < report->puzzle.pegs; peg++)
        buffer_printf(&list, "%s%s", peg ? "," : "", labels_name(labels, peg));
    if (guess_matters(report, start))
        report_overrule(report, VERDICT_UNREADABLE, "ambiguous",
                        "the verdict depends on which peg each name means" ADVICE_PEG_ORDER " %s",
                        buffer_string(&list));
    else
        report_add_note(
            report, "The first move was taken to leave the start peg" ADVICE_GUESSED_LABELS " %s.",
            buffer_string(&list));
    buffer_deinit(&list);
}

static void check_count(const struct matcher *matcher, struct report *report)
{
    const struct quote *count = &matcher->other_text.count;
    uint64_t moves = move_sink_total(&matcher->sink);
    if (!count->line) {
        report_overrule(report, VERDICT_UNREADABLE, "wrong-count",
                        "the number of moves must come first" ADVICE_NO_COUNT);
    } else if (matcher->other_text.count_value != moves) {
        report_overrule(report, VERDICT_UNREADABLE, "wrong-count",
                        "line %" PRIu64 " announces %s moves, but there are %" PRIu64, count->line,
                        count->text, moves);
        report->at_line = count->line;
    }
}

static void check_totals(const struct matcher *matcher, struct report *report)
{
    uint64_t moves = move_sink_total(&matcher->sink);
    const struct total *total =
        totals_find_wrong(&matcher->other_text.totals, moves, report->puzzle.disks);
    if (total)
        report_add_doubt(report, REVIEW_WRONG_TOTAL,
                         "Line %" PRIu64 " says \"%s\", but the text has %" PRIu64 " move%s.",
                         total->line, total->text, moves, text_plural(moves));
}

/* A total that is right where it must be may still be contradicted somewhere else. */
static void check_asked_total(const struct matcher *matcher, struct report *report)
{
    if (verdict_is_solved(report->verdict))
        asked_total_judge(&matcher->asked_total, move_sink_total(&matcher->sink), report);
    if (verdict_is_solved(report->verdict) && !matcher->sink.has_several)
        check_totals(matcher, report);
}

static void doubt_solutions(const struct move_sink *sink, struct report *report)
{
    const struct solutions *solutions = &sink->solutions;
    if (sink->has_several && solutions->shown.is_too_long && solutions->shown.line)
        report_add_doubt(
            report, REVIEW_SEVERAL_SOLUTIONS,
            "The text has %d solutions. The one that is too long starts at line %" PRIu64 ".",
            solutions->count, solutions->shown.line);
    else if (sink->has_several)
        report_add_doubt(
            report, REVIEW_SEVERAL_SOLUTIONS,
            "The text has %d solutions, and each was judged. The second starts at line %" PRIu64
            ".",
            solutions->count, solutions->second_line);
    else if (report->verdict == VERDICT_ILLEGAL && solutions->count &&
             puzzle_is_goal(&report->puzzle, &report->position) && report->moves > 1 &&
             move_sink_total(sink) - report->moves >= FEW_MOVES)
        report_add_doubt(report, REVIEW_SEVERAL_SOLUTIONS,
                         "A second solution may start at line %" PRIu64 ", but it is not right.",
                         solutions->second_line);
}

/* What could make a wrong text look solved. */
static void doubt_other_text(const struct matcher *matcher, struct report *report)
{
    const struct other_text *other_text = &matcher->other_text;
    const struct side_boards *boards = &matcher->side_boards;
    const struct quote *passed =
        other_text->suspect.line ? &other_text->suspect : &other_text->doubted;
    if (passed->line)
        report_add_doubt(report, REVIEW_STRAY_MOVE,
                         "Line %" PRIu64 ", \"%s\", was not taken for a move.", passed->line,
                         passed->text);
    if (other_text->unsure_move == 1 || other_text->unsure_move == report->moves)
        report_add_doubt(report, REVIEW_STRAY_MOVE,
                         "Line %" PRIu64 ", \"%s\", was taken for a move, but it may be a %s.",
                         other_text->unsure.line, other_text->unsure.text,
                         other_text->unsure_move == 1 ? "title" : "footer");
    if (boards->wrong_line && boards->differences.disks == report->puzzle.disks &&
        !matcher->sink.has_several)
        report_add_doubt(report, REVIEW_BOARDS_DISAGREE,
                         "The board at line %" PRIu64 " is not where the moves put the disks.",
                         boards->wrong_line);
}

static void add_notes(const struct matcher *matcher, struct report *report)
{
    doubt_solutions(&matcher->sink, report);
    if (verdict_is_solved(report->verdict) && report->moves)
        doubt_other_text(matcher, report);
}

static void add_inferred_size(struct report *report)
{
    char message[REPORT_TEXT_SIZE];
    int disks = report->puzzle.disks;
    memcpy(message, report->message, sizeof message);
    text_format(report->message, sizeof report->message, "%s (%d disk%s, taken from the text)",
                message, disks, text_plural((uint64_t)disks));
    report->disks_inferred = true;
}

void reader_report_write(const struct matcher *matcher, const struct reader_settings *settings,
                         const struct board *start, struct report *report)
{
    const struct move_sink *sink = &matcher->sink;
    const struct names *names = &matcher->reading->grammar.names;
    struct labels labels = settings->labels;
    if (!settings->has_labels)
        names_to_labels(names, &labels, sink->referee.puzzle.pegs);
    referee_report(&sink->referee, &labels, report);
    describe_reading(matcher, report);

    bool nothing_to_do = puzzle_is_goal(&report->puzzle, start) && !sink->infer_size;
    bool has_other_text = matcher->other_text.ignored_lines > matcher->asked_total.count;
    if (sink->contradicted)
        report_overrule(report, VERDICT_UNREADABLE, "ambiguous",
                        "later text changes the meaning of moves that were already "
                        "taken" ADVICE_NOTATION_OR_LABELS);
    else if (may_lack_first_move(matcher, report))
        refuse_title(&matcher->other_text.title, report);
    else if (report->verdict == VERDICT_ILLEGAL)
        report->at_line = sink->fault_line;
    else if (matcher->other_text.stray.line)
        refuse_stray(matcher, report);
    else if (!move_sink_total(sink) && !(nothing_to_do && !has_other_text))
        refuse_no_moves(matcher, settings, report);
    else if (matcher->reading->notation.form == NOTATION_COUNTED && !settings->total)
        check_count(matcher, report);
    else if (!sink->has_several && !settings->total)
        check_totals(matcher, report);

    role_report_check_guesses(matcher, settings, start, report);
    if (names_are_guessed(names) && report->verdict != VERDICT_UNREADABLE)
        add_guessed_names(&labels, start, report);
    role_report_add_doubts(matcher, settings, report);
    add_notes(matcher, report);
    if (settings->total)
        check_asked_total(matcher, report);
    if (sink->infer_size && move_sink_total(sink))
        add_inferred_size(report);
}
