/*
 * Each suspect is the textbook recursion with one mistake. One is named only if it prints exactly
 * what the program printed, and no suspect of another kind does: a wrong hint is worse than none.
 */
#include "diagnosis/diagnosis.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "diagnosis/recursion.h"

enum { MOST_DISKS = 15 }; /* one disk more still fits a recording */

static const char *const role_names[] = {"source", "target", "spare"};

struct inquiry {
    const struct diagnosis_evidence *outputs;
    size_t count;
    const char *code;
    bool ambiguous;
    char message[REPORT_TEXT_SIZE];
};

static bool explains_all(const struct inquiry *inquiry, const struct recursion *suspect)
{
    for (size_t i = 0; i < inquiry->count; i++)
        if (!recursion_prints(suspect, &inquiry->outputs[i]))
            return false;
    return true;
}

PRINTF_LIKE(4)
static void accuse(struct inquiry *inquiry, const struct recursion *suspect, const char *code,
                   const char *format, ...)
{
    if (!explains_all(inquiry, suspect))
        return;
    if (inquiry->code) {
        inquiry->ambiguous |= strcmp(inquiry->code, code) != 0;
        return;
    }
    inquiry->code = code;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(inquiry->message, sizeof inquiry->message, format, arguments);
    va_end(arguments);
}

/* The six orders come first, then the lists that repeat a peg. */
static bool nth_roles(int n, enum role roles[3])
{
    for (int repeats = 0; repeats < 2; repeats++) {
        for (int code = 0; code < 27; code++) {
            roles[0] = (enum role)(code / 9);
            roles[1] = (enum role)(code / 3 % 3);
            roles[2] = (enum role)(code % 3);
            bool distinct = roles[0] != roles[1] && roles[1] != roles[2] && roles[0] != roles[2];
            if (distinct != repeats && n-- == 0)
                return true;
        }
    }
    return false;
}

enum { ORDERS = 6 };

static void suspect_call(struct inquiry *inquiry, int which)
{
    const enum role *right = recursion_correct.calls[which];
    struct recursion suspect = recursion_correct;
    enum role *wrong = suspect.calls[which];
    for (int n = 0; nth_roles(n, wrong); n++)
        accuse(inquiry, &suspect, which == 0 ? "first-call" : "second-call",
               "the %s recursive call has its pegs wrong: it moves the smaller disks from %s to %s "
               "using %s, but should move them from %s to %s using %s",
               which == 0 ? "first" : "second", role_names[wrong[0]], role_names[wrong[1]],
               role_names[wrong[2]], role_names[right[0]], role_names[right[1]],
               role_names[right[2]]);

    suspect = recursion_correct;
    suspect.steps_down[which] = 0;
    accuse(inquiry, &suspect, "missing-call", "the recursive call %s is missing",
           which == 0 ? "before the move, which clears the smaller disks away,"
                      : "after the move, which brings the smaller disks back,");
}

static void suspect_printing(struct inquiry *inquiry)
{
    for (int pair = 0; pair < 9; pair++) {
        const enum role wrong[2] = {(enum role)(pair / 3), (enum role)(pair % 3)};
        const char *from = role_names[wrong[0]], *to = role_names[wrong[1]];
        struct recursion base = recursion_correct, step = recursion_correct;
        memcpy(base.base_printed, wrong, sizeof wrong);
        memcpy(step.printed, wrong, sizeof wrong);
        struct recursion both = step;
        memcpy(both.base_printed, wrong, sizeof wrong);

        accuse(inquiry, &both, "printed-pegs",
               "each move is printed as from %s to %s; it should be from source to target", from,
               to);
        accuse(
            inquiry, &step, "printed-pegs",
            "the move between the recursive calls is printed as from %s to %s; it should be from "
            "source to target",
            from, to);
        accuse(inquiry, &base, "base-case",
               "the base case prints its move as from %s to %s; it should be from source to target",
               from, to);
    }
}

static void suspect_one_mistake(struct inquiry *inquiry)
{
    suspect_call(inquiry, 0);
    suspect_call(inquiry, 1);
    suspect_printing(inquiry);

    struct recursion suspect = recursion_correct;
    suspect.base_prints = 0;
    accuse(inquiry, &suspect, "base-case",
           "the smallest disk never moves: the recursion stops one level early, as when the base "
           "case for one disk returns without printing");
    suspect.base_prints = 2;
    accuse(inquiry, &suspect, "base-case",
           "the base case prints its move and then carries on: it should return");
}

/* These can print the same as one of those above, which is then the likelier. */
static void suspect_rarer_mistakes(struct inquiry *inquiry)
{
    struct recursion suspect = recursion_correct;
    for (suspect.extra_disks = -1; suspect.extra_disks <= 1; suspect.extra_disks += 2)
        accuse(inquiry, &suspect, "off-by-one",
               "this is a perfect solution for one disk %s than was asked: check the number that "
               "the recursion starts with, and the one that it stops at",
               suspect.extra_disks < 0 ? "fewer" : "more");

    suspect = recursion_correct;
    for (int which = 1; which <= 3; which++) {
        suspect.steps_down[0] = 1 + (which & 1);
        suspect.steps_down[1] = 1 + (which >> 1);
        accuse(inquiry, &suspect, "off-by-one",
               "a recursive call gets n - 2 disks instead of n - 1");
    }

    suspect = recursion_correct;
    for (int n = 0; n < ORDERS && nth_roles(n, suspect.outer); n++)
        accuse(inquiry, &suspect, "wrong-peg",
               "the recursion is right, but it is started with the pegs in the wrong order: it "
               "carries the tower from the %s peg to the %s peg",
               role_names[suspect.outer[0]], role_names[suspect.outer[1]]);
}

static void suspect_both_calls(struct inquiry *inquiry)
{
    struct recursion suspect = recursion_correct;
    for (int n = 0; n < ORDERS * ORDERS; n++) {
        nth_roles(n / ORDERS, suspect.calls[0]);
        nth_roles(n % ORDERS, suspect.calls[1]);
        accuse(
            inquiry, &suspect, "first-call",
            "both recursive calls have their pegs wrong: the first should move the smaller disks "
            "from source to spare, and the second from spare to target");
    }
}

uint64_t diagnosis_moves_wanted(const struct puzzle *puzzle)
{
    return puzzle_is_classic(puzzle) && puzzle->disks <= MOST_DISKS ? UINT64_C(2) << puzzle->disks
                                                                    : 0;
}

const char *diagnosis_of_program(const struct diagnosis_evidence *outputs, size_t count,
                                 char message[REPORT_TEXT_SIZE])
{
    struct inquiry inquiry = {.outputs = outputs, .count = count};
    size_t moves = 0;
    for (size_t i = 0; i < count; i++) {
        if (!puzzle_is_classic(outputs[i].puzzle))
            return NULL;
        moves += outputs[i].count;
    }
    if (moves < 2 || explains_all(&inquiry, &recursion_correct))
        return NULL;

    suspect_one_mistake(&inquiry);
    if (!inquiry.code)
        suspect_rarer_mistakes(&inquiry);
    if (!inquiry.code)
        suspect_both_calls(&inquiry);
    if (!inquiry.code || inquiry.ambiguous)
        return NULL;
    memcpy(message, inquiry.message, REPORT_TEXT_SIZE);
    return inquiry.code;
}

void diagnosis_add(struct report *report, const struct move_log *recording, bool whole)
{
    if (report->reason && strcmp(report->reason, "wrong-peg") == 0) {
        report->diagnosis_code = "wrong-peg";
        text_format(report->diagnosis_message, sizeof report->diagnosis_message,
                    "the tower is carried to the wrong peg: check the order of the pegs where the "
                    "solver is first called, or accept any peg with --to any");
        return;
    }
    bool failed = report->verdict == VERDICT_ILLEGAL || report->verdict == VERDICT_UNFINISHED;
    if (!failed || !whole || report->disks_inferred || recording->count > MOVE_LOG_OPENING_MOVES)
        return;
    struct diagnosis_evidence output = {&report->puzzle, recording->opening, recording->count};
    report->diagnosis_code = diagnosis_of_program(&output, 1, report->diagnosis_message);
}
