#include "fixed_size.h"

/* The same single move for every input is a recursion that is missing, not a choice of size. */
enum { SMALLEST_OWN_SIZE = 2 };

/* Scrambled tests may by chance start with a tower, but not all with the same. */
static bool is_resizable(const struct plan *plan)
{
    int start = board_tower_peg(&plan->puzzles[0].start);
    for (int i = 0; i < plan->test_count; i++) {
        const struct puzzle *puzzle = &plan->puzzles[i];
        if (board_tower_peg(&puzzle->start) != start ||
            (!puzzle->any_goal && board_tower_peg(&puzzle->goal) < 0))
            return false;
    }
    return start >= 0;
}

static bool open_alike(const struct trial *a, const struct trial *b)
{
    uint64_t count = (uint64_t)count_min(count_min(a->recording->count, b->recording->count),
                                         MOVE_LOG_OPENING_MOVES);
    for (uint64_t i = 0; i < count; i++)
        if (move_pack(a->recording->opening[i]) != move_pack(b->recording->opening[i]))
            return false;
    return true;
}

static bool move_alike(const struct trial *a, const struct trial *b)
{
    if (!a->heard_all && !b->heard_all && trial_ran_away(a) && trial_ran_away(b))
        return open_alike(a, b) && b->recording->count > 0;
    return a->recording->count == b->recording->count && a->digest == b->digest;
}

/* A cheap first look. Boards of another size than the test's yield no moves, so none is no sign. */
static bool is_suspect(const struct series *series)
{
    const struct trial *first = series->trials[0];
    if (!first->run.opening.length)
        return false;
    if (trial_ran_away(first) && first->report.verdict != VERDICT_ILLEGAL)
        return false;
    for (int i = 1; i < series->count; i++) {
        const struct trial *other = series->trials[i];
        bool counted = first->heard_all && other->heard_all && first->recording->count &&
                       other->recording->count;
        if (counted ? !move_alike(first, other) : !open_alike(first, other))
            return false;
    }
    return true;
}

/* A wrong program seldom gets as far as its largest disk, but the length of its output tells. */
static int own_size(const struct trial *sized)
{
    uint64_t count = sized->recording->count;
    if (!count)
        return 0;
    bool full_length = sized->heard_all && (count & (count + 1)) == 0;
    if (sized->report.verdict == VERDICT_ILLEGAL && puzzle_is_classic(&sized->run.given) &&
        full_length)
        return __builtin_popcountll(count);
    return sized->report.puzzle.disks;
}

static bool matches(struct trial *other, const struct trial *sized)
{
    bool alike = move_alike(sized, other);
    trial_free(other);
    return alike;
}

/* The inputs must lie on both sides of the size, or a program that clamps its input would pass. */
static bool ignores_input(const struct series *series, struct bench *bench,
                          const struct trial *sized, int size)
{
    const struct trial *last = series->trials[series->count - 1];
    struct question question = {sized->run.given, .infer_disks = true};
    int least = sized->run.given.disks, most = last->run.given.disks;
    if (least == size && most == size)
        return false;
    if (least != most && !matches(trial_again(bench, last, &question), sized))
        return false;
    if ((least < size && size < most) || size == MAX_DISKS)
        return true;
    struct puzzle probe = puzzle_resized(&sized->run.given, least >= size ? size - 1 : size + 1);
    return matches(trial_new(bench, &probe, &question), sized);
}

struct trial *fixed_size_judge(const struct series *series, struct bench *bench)
{
    if (!is_resizable(bench->plan) || !is_suspect(series))
        return NULL;
    const struct trial *first = series->trials[0];
    struct trial *sized =
        trial_again(bench, first, &(struct question){first->run.given, .infer_disks = true});
    int size = own_size(sized);
    struct trial *own = NULL;
    bool endless_fault = trial_ran_away(sized) && sized->report.verdict == VERDICT_ILLEGAL;
    if (size >= SMALLEST_OWN_SIZE && !endless_fault && ignores_input(series, bench, sized, size)) {
        if (trial_ran_away(sized) && sized->text_verdict == VERDICT_UNFINISHED)
            return sized;
        struct question question = {.puzzle = puzzle_resized(&first->run.given, size)};
        own = trial_again(bench, sized, &question);
    }
    trial_free(sized);
    return own;
}
