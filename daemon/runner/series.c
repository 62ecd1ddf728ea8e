/*
 * One move says little about a notation, and a program must not pass by having each of its
 * outputs read in whatever way suits it. So each test is first read by itself, the one that shows
 * most is chosen to learn from, and the others are then judged again by its reading.
 */
#include "series.h"

/* A solution of this length has used every peg in every role that a notation tells apart. */
enum { TELLING_MOVES = 7, WINDOW_MOVES = READING_WINDOW / 2 };

/* Moves beyond the optimum earn nothing: they may be one line repeated without end. */
static uint64_t information(const struct trial *trial)
{
    uint64_t moves = (uint64_t)count_min(
        count_min(trial->recording->count, trial->report.optimum.moves), WINDOW_MOVES);
    bool solved = verdict_is_solved(trial->text_verdict);
    return 2 * (moves + (solved && moves >= TELLING_MOVES ? WINDOW_MOVES : 0)) + solved;
}

static int most_informative(const struct series *series)
{
    int best = 0;
    for (int i = 1; i < series->count; i++)
        if (information(series->trials[i]) >= information(series->trials[best]))
            best = i;
    return best;
}

static struct reading *learn(const struct trial *trial, const struct plan *plan)
{
    const struct run *run = &trial->run;
    if (!run->opening.length)
        return NULL;
    return reading_learn(&run->given, &plan->reader, run->opening.data, run->opening.length,
                         !run->overflowed);
}

static bool hears_more(const struct trial *trial, const struct trial *teacher, struct bench *bench)
{
    struct reading *reading = learn(teacher, bench->plan);
    if (!reading)
        return false;
    struct trial *again =
        trial_again(bench, trial, &(struct question){trial->run.given, .reading = reading});
    bool more = again->recording->count > trial->recording->count &&
                again->text_verdict != VERDICT_UNREADABLE;
    trial_free(again);
    reading_free(reading);
    return more;
}

/* Wrong moves can mislead, as when all go to one peg. A small right answer may then do better. */
static int choose_teacher(const struct series *series, struct bench *bench)
{
    int best = most_informative(series);
    const struct trial *trial = series->trials[best];
    if (verdict_is_solved(trial->text_verdict) || trial_ran_away(trial))
        return best;
    for (int i = series->count - 1; i >= 0; i--)
        if (verdict_is_solved(series->trials[i]->text_verdict))
            return hears_more(trial, series->trials[i], bench) ? i : best;
    return best;
}

static void settle_reading(struct series *series, struct bench *bench)
{
    int teacher = choose_teacher(series, bench);
    series->reading = learn(series->trials[teacher], bench->plan);
    for (int i = 0; series->reading && i < series->count; i++) {
        struct trial *first = series->trials[i];
        if (i == teacher || (first->run.overflowed && trial_ran_away(first)))
            continue;
        struct question question = {first->run.given, .reading = series->reading};
        series->trials[i] = trial_again(bench, first, &question);
        trial_free(first);
    }
}

/* No larger test could show more than a solution that fills the window. */
static bool is_conclusive(const struct trial *trial)
{
    return trial->run.overflowed && verdict_is_solved(trial->text_verdict) &&
           trial->report.moves >= TELLING_MOVES;
}

static bool lacked_input(const struct trial *trial)
{
    return trial->heard_all && trial->run.symptom == SYMPTOM_END_OF_INPUT;
}

/*
 * A pause between moves stops a program after the same few moves, whatever the size. A last "press
 * Enter" comes after a whole answer, or after more moves when there are more disks.
 */
static bool prompts_last(const struct series *series)
{
    enum { MOST_MOVES_BEFORE_PAUSE = 2 };
    uint64_t earlier = 0;
    for (int i = 0; i < series->count; i++) {
        const struct trial *trial = series->trials[i];
        uint64_t count = trial->recording->count;
        if (!lacked_input(trial))
            continue;
        if (count > MOST_MOVES_BEFORE_PAUSE &&
            (count >= trial->report.optimum.moves || (earlier && count > earlier)))
            return true;
        earlier = count;
    }
    return false;
}

/* Otherwise the prompt would be blamed, and would hide what is wrong with the moves. */
static void excuse_last_prompt(struct series *series, struct bench *bench)
{
    bench->prompts_last = prompts_last(series);
    for (int i = 0; bench->prompts_last && i < series->count; i++) {
        struct trial *first = series->trials[i];
        if (!lacked_input(first) || first->report.verdict != VERDICT_CRASHED)
            continue;
        struct question question = {first->run.given, .reading = series->reading};
        series->trials[i] = trial_again(bench, first, &question);
        trial_free(first);
    }
}

void series_init(struct series *series, struct bench *bench)
{
    *series = (struct series){0};
    bool stopped;
    do {
        const struct puzzle *puzzle = &bench->plan->puzzles[series->count];
        struct question question = {*puzzle, .reading = series->reading};
        struct trial *trial = series->trials[series->count++] = trial_new(bench, puzzle, &question);
        stopped = series->count == bench->plan->test_count || trial_ran_away(trial);
        if (!series->reading && series->count > 1 && (stopped || is_conclusive(trial)))
            settle_reading(series, bench);
    } while (!stopped && !bench->broken);
    excuse_last_prompt(series, bench);
}

void series_deinit(struct series *series)
{
    for (int i = 0; i < series->count; i++)
        trial_free(series->trials[i]);
    reading_free(series->reading);
    *series = (struct series){0};
}

struct trial *series_first_failure(const struct series *series)
{
    for (int i = 0; i < series->count; i++)
        if (!verdict_passes(series->trials[i]->report.verdict))
            return series->trials[i];
    return NULL;
}

static bool may_pass_to_any(const struct trial *trial)
{
    const struct report *report = &trial->report;
    return !report->puzzle.any_goal && trial->heard_all && !trial_ran_away(trial) &&
           report->verdict != VERDICT_ILLEGAL && board_tower_peg(&report->position) >= 0 &&
           !board_equal(&report->position, &report->puzzle.start);
}

bool series_passes_to_any(const struct series *series, struct bench *bench)
{
    bool passes = true;
    for (int i = 0; passes && i < series->count; i++)
        passes = may_pass_to_any(series->trials[i]);
    for (int i = 0; passes && i < series->count; i++) {
        struct question question = {series->trials[i]->report.puzzle, .reading = series->reading};
        question.puzzle.any_goal = true;
        question.puzzle.goal = (struct board){0};
        struct trial *trial = trial_again(bench, series->trials[i], &question);
        passes = verdict_passes(trial->report.verdict);
        trial_free(trial);
    }
    return passes;
}
