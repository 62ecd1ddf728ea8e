/*
 * One move says little about a notation, and a program must not pass by having each of its
 * outputs read in whatever way suits it. So each test is first read by itself, the run that shows
 * most is chosen to learn from, and the tests are then judged again by its reading. That run may
 * be from an earlier group, or an unscored one that is made because all the tests are small.
 *
 * Reading a text by itself is costly, so the usual case is tried first: the last test is right.
 */
#include "judge/learn.h"

#include <string.h>

/* A solution of this length has used every peg in every role that a notation tells apart. */
enum { TELLING_MOVES = 7, WINDOW_MOVES = READING_WINDOW / 2 };

static bool have_same_towers(const struct puzzle *one, const struct puzzle *other)
{
    return board_tower_peg(&one->start) == board_tower_peg(&other->start) &&
           one->any_goal == other->any_goal &&
           (one->any_goal || board_tower_peg(&one->goal) == board_tower_peg(&other->goal));
}

/* The reader's options may differ, since each group learns from the text with its own. */
bool learn_can_share(const struct plan *one, const struct plan *other)
{
    const struct puzzle *a = &one->puzzles[0], *b = &other->puzzles[0];
    return one->exercise == other->exercise && a->pegs == b->pegs &&
           memcmp(a->allowed, b->allowed, sizeof a->allowed) == 0 &&
           strcmp(one->input ? one->input : "", other->input ? other->input : "") == 0 &&
           one->scrambled == other->scrambled && (one->scrambled || have_same_towers(a, b));
}

static bool is_telling(const struct test_run *test)
{
    return verdict_is_solved(test->text_verdict) && test->report.moves >= TELLING_MOVES;
}

bool learn_is_conclusive(const struct test_run *test)
{
    return test->execution.overflowed && is_telling(test);
}

/* Moves beyond the optimum earn nothing: they may be one line repeated without end. */
static uint64_t information(const struct test_run *test)
{
    uint64_t moves =
        (uint64_t)count_min(count_min(test->log->count, test->report.optimum.moves), WINDOW_MOVES);
    return 2 * (moves + (is_telling(test) ? WINDOW_MOVES : 0)) +
           verdict_is_solved(test->text_verdict);
}

static struct reading *learn(const struct test_run *test, const struct plan *plan)
{
    const struct execution *execution = &test->execution;
    if (!execution->opening.length)
        return NULL;
    return reading_learn(&execution->given, &plan->reader, execution->opening.data,
                         execution->opening.length, !execution->overflowed);
}

static struct test_run *read_by(const struct reading *reading, const struct test_run *test,
                                struct test_context *context)
{
    return test_run_again(context, test,
                          &(struct judge_options){test->execution.given, .reading = reading});
}

/* How many moves a test has by the reading of `sample`; none if it is then unreadable. */
static uint64_t count_moves_by(const struct test_run *sample, const struct test_run *test,
                               struct test_context *context)
{
    struct reading *reading = learn(sample, context->plan);
    if (!reading)
        return 0;
    struct test_run *again = read_by(reading, test, context);
    uint64_t count = again->text_verdict == VERDICT_UNREADABLE ? 0 : again->log->count;
    test_run_free(again);
    reading_free(reading);
    return count;
}

/* Wrong moves can mislead, as when all go to one peg. A small right answer may then do better. */
static const struct test_run *choose_own_sample(const struct test_set *set,
                                                struct test_context *context)
{
    const struct test_run *best = set->tests[0];
    for (int i = 1; i < set->count; i++)
        if (information(set->tests[i]) >= information(best))
            best = set->tests[i];
    if (verdict_is_solved(best->text_verdict) || test_run_exceeded_limit(best))
        return best;
    for (int i = set->count - 1; i >= 0; i--) {
        const struct test_run *test = set->tests[i];
        if (verdict_is_solved(test->text_verdict))
            return count_moves_by(test, best, context) > best->log->count ? test : best;
    }
    return best;
}

/* A program may show more or less beside its moves as the size grows, such as boards. */
static const struct test_run *choose_sample(const struct test_set *set,
                                            struct test_context *context)
{
    const struct test_run *own = choose_own_sample(set, context), *best = own, *run;
    for (int i = set->count; (run = test_set_known_run(set, i)); i++)
        if (verdict_is_solved(run->text_verdict) && information(run) > information(best))
            best = run;
    return best != own && is_telling(own) && !count_moves_by(best, own, context) ? own : best;
}

/*
 * It has enough disks to use every peg: an even number if the last test's is odd, and the reverse.
 */
static void run_unscored(struct test_set *set, struct test_context *context)
{
    struct puzzle puzzle = set->tests[set->count - 1]->execution.given;
    int disks = puzzle.pegs + 2;
    disks += disks % 2 == puzzle.disks % 2;
    if (context->plan->scrambled) {
        puzzle.start = board_tower(puzzle.disks, 0);
        if (!puzzle.any_goal)
            puzzle.goal = board_tower(puzzle.disks, puzzle.pegs - 1);
    }
    if (set->unscored || !puzzle_is_resizable(&puzzle))
        return;
    puzzle = puzzle_resized(&puzzle, disks);
    set->unscored = test_run_new(context, &puzzle, &(struct judge_options){puzzle});
}

/* With no more disks than pegs, a disk's number may be taken for a peg's. */
static bool needs_larger_run(const struct test_set *set)
{
    const struct test_run *run, *last = set->tests[set->count - 1];
    for (int i = 0; (run = test_set_known_run(set, i)); i++)
        if (run->execution.given.disks > run->execution.given.pegs)
            return false;
    return last->execution.opening.length && !test_run_exceeded_limit(last);
}

static const struct test_run *find_other_parity(const struct test_set *set, int disks)
{
    const struct test_run *run;
    for (int i = 0; (run = test_set_known_run(set, i)); i++)
        if ((run->execution.given.disks + disks) % 2)
            return run;
    return NULL;
}

/* The number of moves with which two runs begin alike, if they then differ. Otherwise -1. */
static int count_alike(const struct reading *reading, const struct test_run *one,
                       const struct test_run *other, struct test_context *context)
{
    struct test_run *a = read_by(reading, one, context), *b = read_by(reading, other, context);
    int known = (int)count_min(count_min(a->log->count, b->log->count), TELLING_MOVES), alike = 0;
    while (alike < known && move_pack(a->log->opening[alike]) == move_pack(b->log->opening[alike]))
        alike++;
    test_run_free(a);
    test_run_free(b);
    return alike < known ? alike : -1;
}

/* A title is the same for every size, but the first move for an odd one is not that for an even. */
static void settle_title(struct test_set *set, const struct test_run *sample,
                         struct test_context *context)
{
    int disks = sample->execution.given.disks;
    if (!find_other_parity(set, disks))
        run_unscored(set, context);
    const struct test_run *other = find_other_parity(set, disks);
    struct reading *as_move = learn(sample, context->plan);
    reading_settle_title(as_move, false);
    int alike = other ? count_alike(as_move, sample, other, context) : -1;
    reading_free(as_move);
    if (alike == 0 || alike == 1)
        reading_settle_title(set->reading, alike == 1);
}

/* If the largest of all runs is telling, it would be chosen whatever the others show. */
static bool learn_from_last(struct test_set *set, struct test_context *context)
{
    int last = set->count - 1;
    if (!set->tests[last]->deferred || context->plan->scrambled || set->earlier ||
        needs_larger_run(set))
        return false;
    struct reading *reading = learn(set->tests[last], context->plan);
    if (!reading)
        return false;
    struct test_run *read = read_by(reading, set->tests[last], context);
    if (!read->read_all || !is_telling(read) || reading_doubts_title(reading)) {
        test_run_free(read);
        reading_free(reading);
        return false;
    }
    test_run_free(set->tests[last]);
    set->tests[last] = read;
    set->reading = reading;
    for (int i = 0; i < last; i++)
        test_set_judge_again(set, i, context);
    return true;
}

void learn_reading(struct test_set *set, struct test_context *context)
{
    if (learn_from_last(set, context))
        return;
    for (int i = 0; i < set->count; i++)
        if (set->tests[i]->deferred)
            test_set_judge_again(set, i, context);
    if (needs_larger_run(set))
        run_unscored(set, context);
    const struct test_run *sample = choose_sample(set, context);
    set->reading = learn(sample, context->plan);
    if (!set->reading)
        return;
    bool doubted = reading_doubts_title(set->reading);
    if (doubted)
        settle_title(set, sample, context);
    for (int i = 0; i < set->count; i++) {
        const struct test_run *test = set->tests[i];
        if ((test != sample || doubted) &&
            !(test->execution.overflowed && test_run_exceeded_limit(test)))
            test_set_judge_again(set, i, context);
    }
}
