#include "judge/fixed_size.h"

#include "base/text.h"
#include "diagnosis/mistake.h"

/* The same single move for every input is a recursion that is missing, not a choice of size. */
enum { SMALLEST_OWN_SIZE = 2 };

/* Scrambled tests may by chance start with a tower, but not all with the same. */
static bool is_resizable(const struct plan *plan)
{
    int start = board_tower_peg(&plan->puzzles[0].start);
    for (int i = 0; i < plan->test_count; i++) {
        const struct puzzle *puzzle = &plan->puzzles[i];
        if (board_tower_peg(&puzzle->start) != start || !puzzle_is_resizable(puzzle))
            return false;
    }
    return true;
}

static bool move_alike(const struct test_run *a, const struct test_run *b)
{
    if (!a->read_all && !b->read_all && test_run_exceeded_limit(a) && test_run_exceeded_limit(b))
        return move_log_opens_alike(a->log, b->log) && b->log->count > 0;
    return a->log->count == b->log->count && a->digest == b->digest;
}

/* A cheap first look. Boards of another size than the test's yield no moves, so none is no sign. */
static bool may_ignore_input(const struct test_set *set)
{
    const struct test_run *first = set->tests[0];
    if (!first->execution.opening.length)
        return false;
    if (test_run_exceeded_limit(first) && first->report.verdict != VERDICT_ILLEGAL)
        return false;
    for (int i = 1; i < set->count; i++) {
        const struct test_run *other = set->tests[i];
        bool counted = first->read_all && other->read_all && first->log->count && other->log->count;
        if (counted ? !move_alike(first, other) : !move_log_opens_alike(first->log, other->log))
            return false;
    }
    return true;
}

/* A wrong program seldom gets as far as its largest disk, but the length of its output tells. */
static int own_size(const struct test_run *sized)
{
    uint64_t count = sized->log->count;
    if (!count)
        return 0;
    bool full_length = sized->read_all && (count & (count + 1)) == 0;
    if (sized->report.verdict == VERDICT_ILLEGAL && puzzle_is_classic(&sized->execution.given) &&
        full_length)
        return __builtin_popcountll(count);
    return sized->report.puzzle.disks;
}

static bool matches(struct test_run *other, const struct test_run *sized)
{
    bool alike = move_alike(sized, other);
    test_run_free(other);
    return alike;
}

/* The inputs must lie on both sides of the size, or a program that clamps its input would pass. */
static bool ignores_input(const struct test_set *set, struct test_context *context,
                          const struct test_run *sized, int size)
{
    const struct test_run *last = set->tests[set->count - 1];
    struct judge_options options = {sized->execution.given, .infer_disks = true};
    int least = sized->execution.given.disks, most = last->execution.given.disks;
    if (least == size && most == size)
        return false;
    if (least != most && !matches(test_run_again(context, last, &options), sized))
        return false;
    if ((least < size && size < most) || size == MAX_DISKS)
        return true;
    struct puzzle probe =
        puzzle_resized(&sized->execution.given, least >= size ? size - 1 : size + 1);
    return matches(test_run_new(context, &probe, &options), sized);
}

struct test_run *fixed_size_judge(const struct test_set *set, struct test_context *context)
{
    if (set->cases || !is_resizable(context->plan) || !may_ignore_input(set))
        return NULL;
    const struct test_run *first = set->tests[0];
    struct test_run *sized = test_run_again(
        context, first, &(struct judge_options){first->execution.given, .infer_disks = true});
    int size = own_size(sized);
    struct test_run *own = NULL;
    bool endless_fault = test_run_exceeded_limit(sized) && sized->report.verdict == VERDICT_ILLEGAL;
    if (size >= SMALLEST_OWN_SIZE && !endless_fault && ignores_input(set, context, sized, size)) {
        if (test_run_exceeded_limit(sized) && sized->text_verdict == VERDICT_UNFINISHED)
            return sized;
        struct judge_options options = {.puzzle = puzzle_resized(&first->execution.given, size)};
        own = test_run_again(context, sized, &options);
    }
    test_run_free(sized);
    return own;
}

struct report fixed_size_report(const struct test_run *own, bool any_size,
                                enum stored_answer stored)
{
    struct report summary = own->report;
    bool right = verdict_passes(summary.verdict);
    bool cut_short = test_run_exceeded_limit(own) && own->text_verdict == VERDICT_UNFINISHED;
    char size[32];
    text_format(size, sizeof size, "%s%d disks", cut_short ? "at least " : "",
                summary.puzzle.disks);
    if (right && any_size && stored)
        review_add(&summary.review, REVIEW_STORED_ANSWER,
                   "The moves %s written out in the program's source.",
                   stored == STORED_YES ? "are" : "may be");
    if (right && stored == STORED_YES)
        report_overrule(
            &summary, VERDICT_FIXED_SIZE, NULL,
            "The program prints a stored answer for %s. It does not work out the moves.", size);
    else if (right && !any_size)
        report_overrule(&summary, VERDICT_FIXED_SIZE, NULL,
                        "The program always solves %s, whatever number it is given.", size);
    else
        report_add_note(&summary,
                        "The program ignores its input, so it was judged at its own "
                        "size: %s.",
                        size);
    if (summary.verdict == VERDICT_FIXED_SIZE ||
        (cut_short && !any_size && !summary.diagnosis_code))
        mistake_report(MISTAKE_FIXED_SIZE, (const char *[]){size}, &summary);
    return summary;
}
