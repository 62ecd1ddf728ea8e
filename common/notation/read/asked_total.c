/*
 * Here a total is known to be wanted, so any number that could be one is kept. Of those in the
 * right place, the ones with the strongest sign are the program's answer, and all must be right.
 */
#include "notation/read/asked_total.h"

#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "notation/scan/words.h"

/* The second in a row of the numbers 1, 2, 3, each after its move, shows that they count along. */
static bool is_counter(struct asked_total *asked, const struct total *total)
{
    if (total->value != total->moves_before || asked->counted == total->moves_before)
        return false;
    bool follows = asked->counted && asked->counted + 1 == total->moves_before;
    asked->counted = total->moves_before;
    return follows;
}

/* "Enter n:" surely waits for a number, but "Number of disks:" may as well show one. */
static bool is_prompt(struct span text)
{
    if (words_start(lexicon_number, text))
        text.at = glyph_skip(text);
    return words_in(lexicon_prompt, text);
}

/* When the list is full, a weaker sign makes room. */
static void keep(struct total_list *list, const struct total *total)
{
    if (list->count && list->items[0].moves_before != total->moves_before)
        list->count = 0;
    size_t place = list->count;
    for (size_t i = 0; list->count == TOTALS_KEPT && i < list->count; i++)
        if (list->items[i].sign < total->sign)
            place = i;
    if (place < TOTALS_KEPT)
        list->items[place] = *total;
    list->count += list->count < TOTALS_KEPT;
}

bool asked_total_note(struct asked_total *asked, struct span text, uint64_t moves_before,
                      bool beside_move)
{
    struct total total = {0};
    if (!totals_read_loosely(text, &total) || (beside_move && total.sign != TOTAL_NAMED) ||
        (moves_before && total.sign == TOTAL_AFTER_DISKS))
        return false;
    total.moves_before = moves_before;
    if (is_counter(asked, &total))
        return false;
    if (total.sign == TOTAL_AFTER_DISKS && is_prompt(text))
        total.sign = TOTAL_LABELLED;
    total.line = text.at->line;
    glyph_quote(total.text, sizeof total.text, text);
    struct total_list *list = moves_before ? &asked->latest : &asked->before;
    keep(list, &total);
    total.may_be_size = true;
    if (totals_find_rival(text, total.value, &total.value))
        keep(list, &total);
    asked->count++;
    return true;
}

/* The value of a very large number is not kept, but its text is. */
static bool is_right(const struct total *total, uint64_t moves)
{
    char digits[COUNT_TEXT_SIZE];
    return total->value < GLYPH_LARGE_NUMBER
               ? total->value == moves
               : moves >= GLYPH_LARGE_NUMBER && strstr(total->text, count_format(moves, digits));
}

/* An echo of the size, or the counter that a program shows before its first move. */
static bool is_other_number(const struct asked_total *asked, const struct total *total,
                            const struct report *report)
{
    bool counts_along =
        asked->counted > 1 || asked->count > asked->before.count + asked->latest.count;
    return !is_right(total, report->moves) &&
           ((counts_along && !total->moves_before && total->value <= 1) ||
            (total->may_be_size && total->value == (uint32_t)report->puzzle.disks));
}

/* The total that a list gives: a wrong one if it gives several. NULL if it gives none. */
static const struct total *choose(const struct asked_total *asked, const struct total_list *list,
                                  const struct report *report)
{
    const struct total *best = NULL;
    for (const struct total *total = list->items; total < list->items + list->count; total++)
        if (!is_other_number(asked, total, report) &&
            (!best || total->sign > best->sign ||
             (total->sign == best->sign && is_right(best, report->moves))))
            best = total;
    return best;
}

static const char *place_words(const struct asked_total *asked)
{
    return asked->place == TOTAL_FIRST ? "before the first move" : "after the last move";
}

static void refuse_absent(const struct asked_total *asked, struct report *report)
{
    const struct total *other = choose(asked, &asked->latest, report);
    if (asked->place == TOTAL_LAST && !(other && is_right(other, report->moves)))
        other = choose(asked, &asked->before, report);
    if (other && other->sign >= TOTAL_LABELLED && is_right(other, report->moves)) {
        report_overrule(report, VERDICT_WRONG_ANSWER, "wrong-total",
                        "The number of moves is on line %" PRIu64 ", but it must be printed %s.",
                        other->line, place_words(asked));
        report->at_line = other->line;
    } else {
        report_overrule(report, VERDICT_WRONG_ANSWER, "wrong-total",
                        "The number of moves, %" PRIu64 ", is missing. Print it %s.", report->moves,
                        place_words(asked));
    }
}

void asked_total_judge(const struct asked_total *asked, uint64_t moves, struct report *report)
{
    bool is_first = asked->place == TOTAL_FIRST || !moves;
    const struct total *total = choose(asked, is_first ? &asked->before : &asked->latest, report);
    if (total && total->moves_before != (is_first ? 0 : moves))
        total = NULL;
    if (total && is_right(total, report->moves)) {
        if (total->sign == TOTAL_AFTER_DISKS && total->value == (uint32_t)report->puzzle.disks)
            report_add_doubt(report, REVIEW_WRONG_TOTAL,
                             "Line %" PRIu64 ", \"%s\", was taken for the number of moves, but it "
                             "may be the number of disks.",
                             total->line, total->text);
    } else if (total && total->sign != TOTAL_AMONG_WORDS) {
        report_overrule(report, VERDICT_WRONG_ANSWER, "wrong-total",
                        "Line %" PRIu64 " says \"%s\", but the number of moves is %" PRIu64 ".",
                        total->line, total->text, report->moves);
        report->at_line = total->line;
    } else {
        refuse_absent(asked, report);
    }
}
