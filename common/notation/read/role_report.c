#include "notation/read/role_report.h"

#include <inttypes.h>

#include "notation/weights.h"
#include "puzzle/advice.h"

static bool is_guess(const struct reader_rule *rule)
{
    return rule && rule->evidence == EVIDENCE_GUESSED;
}

/* A text that starts with legal moves from a tower cannot be right the other way round. */
static bool may_be_reversed(const struct report *report, const struct board *start)
{
    struct move reversed = {.from = report->refused.to, .to = report->refused.from};
    if (report->moves == 0)
        return rules_check(&report->puzzle, start, reversed) == FAULT_NONE;
    return board_tower_peg(start) < 0 && report->moves < FEW_MOVES;
}

/* "1 -3" in every move has only a dash. */
static bool has_negative_peg(const struct grammar *grammar)
{
    for (int i = 0; i < grammar->count && grammar->names.number_count; i++)
        if (grammar->patterns[i].has_signed_peg &&
            (grammar->count > 1 || grammar->patterns[i].plain_count > 1))
            return true;
    return false;
}

/* Rows of three numbers are a guess at boards, until one of them has led to a legal move. */
static bool may_be_no_grid(const struct reading *reading, const struct report *report)
{
    return !report->moves && notation_is_boards(&reading->notation) &&
           reading->layout.style == LAYOUT_FILLED;
}

/* One move cannot show whether "disk A" is a name, or a variable that was not filled in. */
static bool may_be_lettered(const struct reading *reading, const struct report *report)
{
    return report->puzzle.disks == 1 && reading->grammar.count == 1 &&
           reading->grammar.patterns->unfilled == UNFILLED_LETTER;
}

/* What the text leaves open and how to settle it, or NULL if the illegal move is certain. */
static const char *doubt_about_fault(const struct reading *reading,
                                     const struct reader_settings *settings,
                                     const struct board *start, const struct report *report)
{
    const struct roles *roles = reading->roles;
    if (roles->peg_may_be_disk)
        return "whether a number in it is a disk or a peg. Each move must name both of its pegs";
    if (is_guess(roles->direction) && may_be_reversed(report, start))
        return "which peg is the source" ADVICE_SOURCE_PEG ", as in '{from} {to}' or "
               "'{to} {from}' with the words of the text";
    if (is_guess(roles->columns))
        return "which values are the source and the target" ADVICE_COLUMNS ", as in "
               "'{disk} {from} {to}' with the words of the text";
    if (reading->grammar.names.is_partial)
        return "which words are the pegs" ADVICE_PEG_WORDS;
    if (has_negative_peg(&reading->grammar))
        return "which peg a negative number means" ADVICE_PEG_NUMBERS;
    if (may_be_lettered(reading, report))
        return "which disk its letter means. Print the disk's number";
    if (!settings->has_notation && may_be_no_grid(reading, report))
        return "whether its rows of numbers are boards or moves" ADVICE_GRID ", or the "
               "shape of a move, as in '{from} {to} {disk}'";
    return NULL;
}

void role_report_check_guesses(const struct matcher *matcher,
                               const struct reader_settings *settings, const struct board *start,
                               struct report *report)
{
    uint64_t line = report->at_line, move = report->at_move;
    const char *doubt = report->verdict == VERDICT_ILLEGAL
                            ? doubt_about_fault(matcher->reading, settings, start, report)
                            : NULL;
    if (doubt) {
        report_overrule(report, VERDICT_UNREADABLE, "ambiguous",
                        "line %" PRIu64 " may be an illegal move, but the text does not say %s",
                        line, doubt);
        report->at_line = line;
        report->at_move = move;
    } else if (matcher->sink.misfit_line && verdict_is_solved(report->verdict)) {
        report_overrule(report, VERDICT_UNREADABLE, "ambiguous",
                        "the pegs are right, but the number on line %" PRIu64 " is not the disk "
                        "that moves" ADVICE_DISK_NUMBER " '%s'; if not, put {number} "
                        "for {disk} there",
                        matcher->sink.misfit_line, report->notation);
        report->at_line = matcher->sink.misfit_line;
    }
}

static void doubt_numbering(const struct disk_numbers *disks, struct report *report)
{
    struct buffer list = {0};
    disk_numbers_format(disks, &list);
    if (verdict_is_solved(report->verdict))
        report_add_doubt(report, REVIEW_ODD_DISKS,
                         "From the smallest to the largest, the disks are numbered %s.",
                         buffer_string(&list));
    else
        report_add_note(report, "The text numbers the disks %s. Here the smallest is disk 1.",
                        buffer_string(&list));
    buffer_deinit(&list);
}

static void doubt_disks(const struct reading *reading, struct report *report)
{
    if (reading->grammar.has_lettered_disks)
        report_add_doubt(report, REVIEW_ODD_DISKS,
                         "The disks have letters and no numbers, so they were not checked.");
    for (int i = 0; i < reading->notation.wording_count; i++)
        if (reading->roles[i].unchecked && !review_has(&report->review, REVIEW_ODD_DISKS))
            report_add_doubt(report, REVIEW_ODD_DISKS, "Only the pegs were checked, because %s.",
                             reading->roles[i].unchecked->description);
}

static void doubt_pegs(const struct grammar *grammar, struct report *report)
{
    const struct names *names = &grammar->names;
    if (has_negative_peg(grammar))
        report_add_doubt(report, REVIEW_ODD_PEGS,
                         "A peg has a negative number, which was read without its sign.");
    else if (names->number_count && names->numbers[0] > 1)
        report_add_doubt(report, REVIEW_ODD_PEGS,
                         "The pegs are numbered from %" PRIu32 " to %" PRIu32
                         ", and were taken in that order.",
                         names->numbers[0], names->numbers[names->number_count - 1]);
}

void role_report_add_doubts(const struct matcher *matcher, const struct reader_settings *settings,
                            struct report *report)
{
    if (!disk_numbers_are_usual(&matcher->disk_numbers))
        doubt_numbering(&matcher->disk_numbers, report);
    if (!verdict_is_solved(report->verdict))
        return;
    doubt_disks(matcher->reading, report);
    if (!settings->has_labels || has_negative_peg(&matcher->reading->grammar))
        doubt_pegs(&matcher->reading->grammar, report);
}
