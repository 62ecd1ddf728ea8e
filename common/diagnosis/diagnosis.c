/*
 * Each candidate is the textbook recursion with one mistake. One is named only if it prints exactly
 * what the program printed, and no candidate of another kind does: a wrong hint is worse than none.
 */
#include "diagnosis/diagnosis.h"

#include <string.h>

#include "base/memory.h"

enum { MOST_DISKS = 15 }; /* one disk more still fits a log */

enum role { SOURCE, TARGET, SPARE };

static const char *const role_names[] = {"source", "target", "spare"};

/* The textbook solver, with a field for each thing that students get wrong. */
struct recursion {
    enum role outer[3];    /* the pegs that the program starts with */
    int extra_disks;       /* added to the number that it was given */
    enum role calls[2][3]; /* what each recursive call passes as source, target and spare */
    int steps_down[2];     /* how many fewer disks each call gets; 0 if it is missing */
    enum role printed[2];
    enum role base_printed[2];
    int base_prints; /* how many times the smallest disk's move is printed */
    bool prints[3];  /* a larger disk's move: before the calls, between them, after them */
};

static const struct recursion recursion_correct = {
    .outer = {SOURCE, TARGET, SPARE},
    .calls = {{SOURCE, SPARE, TARGET}, {SPARE, TARGET, SOURCE}},
    .steps_down = {1, 1},
    .printed = {SOURCE, TARGET},
    .base_printed = {SOURCE, TARGET},
    .base_prints = 1,
    .prints = {false, true, false},
};

struct comparison {
    const struct recursion *recursion;
    const struct diagnosis_evidence *output;
    size_t matched;
};

static bool print(struct comparison *comparison, int disk, const int pegs[3],
                  const enum role roles[2])
{
    if (comparison->matched == comparison->output->count)
        return false;
    struct move move = comparison->output->moves[comparison->matched++];
    return move.from == pegs[roles[0]] && move.to == pegs[roles[1]] && !move.several &&
           (!move.disk || move.disk == disk);
}

static bool solve(struct comparison *comparison, int disks, const int pegs[3]);

static bool call(struct comparison *comparison, int disks, const int pegs[3],
                 const enum role roles[3])
{
    return solve(comparison, disks, (int[]){pegs[roles[0]], pegs[roles[1]], pegs[roles[2]]});
}

static bool recurse(struct comparison *comparison, int which, int disks, const int pegs[3])
{
    int down = comparison->recursion->steps_down[which];
    return down == 0 || call(comparison, disks - down, pegs, comparison->recursion->calls[which]);
}

static bool solve(struct comparison *comparison, int disks, const int pegs[3])
{
    const struct recursion *recursion = comparison->recursion;
    for (int i = 0; disks == 1 && i < recursion->base_prints; i++)
        if (!print(comparison, 1, pegs, recursion->base_printed))
            return false;
    for (int place = 0; disks > 1 && place < 3; place++)
        if ((recursion->prints[place] && !print(comparison, disks, pegs, recursion->printed)) ||
            (place < 2 && !recurse(comparison, place, disks, pegs)))
            return false;
    return true;
}

/* True if the recursion prints exactly these moves, with these disks where they say any. */
static bool recursion_prints(const struct recursion *recursion,
                             const struct diagnosis_evidence *output, int target)
{
    int source = board_tower_peg(&output->puzzle->start);
    struct comparison comparison = {.recursion = recursion, .output = output};
    return source != target &&
           call(&comparison, output->puzzle->disks + recursion->extra_disks,
                (int[]){source, target, 3 - source - target}, recursion->outer) &&
           comparison.matched == output->count;
}

struct mistake_search {
    const struct diagnosis_evidence *outputs;
    size_t count;
    int target;
    enum mistake found; /* the first that explains the outputs */
    char message[REPORT_TEXT_SIZE];
    bool ambiguous;
};

static bool explains_all(const struct mistake_search *search, const struct recursion *candidate)
{
    for (size_t i = 0; i < search->count; i++)
        if (!recursion_prints(candidate, &search->outputs[i], search->target))
            return false;
    return true;
}

static void consider(struct mistake_search *search, const struct recursion *candidate,
                     enum mistake mistake, const char *const *words)
{
    if (!explains_all(search, candidate))
        return;
    if (search->found) {
        search->ambiguous |= strcmp(mistake_code(search->found), mistake_code(mistake)) != 0;
        return;
    }
    search->found = mistake;
    mistake_describe(mistake, words, search->message);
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

static void consider_call(struct mistake_search *search, int which, enum mistake wrong_pegs,
                          enum mistake missing)
{
    struct recursion candidate = recursion_correct;
    enum role *wrong = candidate.calls[which];
    for (int n = 0; nth_roles(n, wrong); n++) {
        const char *words[] = {role_names[wrong[0]], role_names[wrong[1]], role_names[wrong[2]]};
        consider(search, &candidate, wrong_pegs, words);
    }
    candidate = recursion_correct;
    candidate.steps_down[which] = 0;
    consider(search, &candidate, missing, NULL);
}

static void consider_printing(struct mistake_search *search)
{
    for (int pair = 0; pair < 9; pair++) {
        const enum role wrong[2] = {(enum role)(pair / 3), (enum role)(pair % 3)};
        const char *words[] = {role_names[wrong[0]], role_names[wrong[1]]};
        struct recursion base = recursion_correct, step = recursion_correct;
        memcpy(base.base_printed, wrong, sizeof wrong);
        memcpy(step.printed, wrong, sizeof wrong);
        struct recursion both = step;
        memcpy(both.base_printed, wrong, sizeof wrong);

        consider(search, &both, MISTAKE_EVERY_MOVE_PEGS, words);
        consider(search, &step, MISTAKE_MIDDLE_MOVE_PEGS, words);
        consider(search, &base, MISTAKE_BASE_CASE_PEGS, words);
    }
}

static void consider_order(struct mistake_search *search)
{
    for (int place = 0; place <= 2; place += 2) {
        const char *words[] = {place ? "after" : "before"};
        struct recursion candidate = recursion_correct;
        candidate.prints[place] = true;
        for (candidate.base_prints = 2; candidate.base_prints > 0; candidate.base_prints--)
            consider(search, &candidate, MISTAKE_MOVE_TWICE, words);
        candidate.base_prints = 1;
        candidate.prints[1] = false;
        consider(search, &candidate, MISTAKE_MOVE_MISPLACED, words);
    }
}

static void consider_one_mistake(struct mistake_search *search)
{
    consider_call(search, 0, MISTAKE_FIRST_CALL, MISTAKE_NO_FIRST_CALL);
    consider_call(search, 1, MISTAKE_SECOND_CALL, MISTAKE_NO_SECOND_CALL);
    consider_printing(search);
    consider_order(search);

    struct recursion candidate = recursion_correct;
    candidate.base_prints = 0;
    consider(search, &candidate, MISTAKE_BASE_CASE_SILENT, NULL);
    candidate.base_prints = 2;
    consider(search, &candidate, MISTAKE_BASE_CASE_GOES_ON, NULL);
}

/* These can print the same as one of those above, which is then the likelier. */
static void consider_rarer_mistakes(struct mistake_search *search)
{
    struct recursion candidate = recursion_correct;
    for (candidate.extra_disks = -1; candidate.extra_disks <= 1; candidate.extra_disks += 2) {
        const char *words[] = {candidate.extra_disks < 0 ? "fewer" : "more"};
        consider(search, &candidate, MISTAKE_ONE_DISK_OFF, words);
    }

    candidate = recursion_correct;
    for (int which = 1; which <= 3; which++) {
        candidate.steps_down[0] = 1 + (which & 1);
        candidate.steps_down[1] = 1 + (which >> 1);
        consider(search, &candidate, MISTAKE_TWO_DISKS_DOWN, NULL);
    }

    candidate = recursion_correct;
    for (int n = 0; n < ORDERS && nth_roles(n, candidate.outer); n++) {
        const char *words[] = {role_names[candidate.outer[0]], role_names[candidate.outer[1]]};
        consider(search, &candidate, MISTAKE_STARTING_PEGS, words);
    }
}

static void consider_both_calls(struct mistake_search *search)
{
    struct recursion candidate = recursion_correct;
    for (int n = 0; n < ORDERS * ORDERS; n++) {
        nth_roles(n / ORDERS, candidate.calls[0]);
        nth_roles(n % ORDERS, candidate.calls[1]);
        consider(search, &candidate, MISTAKE_BOTH_CALLS, NULL);
    }
}

uint64_t diagnosis_moves_wanted(const struct puzzle *puzzle)
{
    return puzzle_is_classic(puzzle) && puzzle->disks <= MOST_DISKS ? UINT64_C(2) << puzzle->disks
                                                                    : 0;
}

static void consider_all(struct mistake_search *search)
{
    consider_one_mistake(search);
    if (!search->found)
        consider_rarer_mistakes(search);
    if (!search->found)
        consider_both_calls(search);
}

/*
 * The goal comes first, or the last peg where any will do. Then the tower may head for the other.
 */
static void consider_targets(struct mistake_search *search)
{
    const struct puzzle *puzzle = search->outputs[0].puzzle;
    struct board goals[MAX_PEGS];
    puzzle_goals(puzzle, goals);
    int likeliest = board_tower_peg(&goals[0]);
    const int targets[] = {likeliest, 3 - board_tower_peg(&puzzle->start) - likeliest};
    for (size_t i = 0; i < LENGTH_OF(targets) && !search->found; i++) {
        search->target = targets[i];
        if (explains_all(search, &recursion_correct))
            return;
        consider_all(search);
    }
}

enum mistake diagnosis_of_program(const struct diagnosis_evidence *outputs, size_t count,
                                  struct report *report)
{
    struct mistake_search search = {.outputs = outputs, .count = count};
    size_t moves = 0;
    for (size_t i = 0; i < count; i++) {
        if (!puzzle_is_classic(outputs[i].puzzle))
            return MISTAKE_NONE;
        moves += outputs[i].count;
    }
    if (moves >= 2)
        consider_targets(&search);
    if (!search.found || search.ambiguous)
        return MISTAKE_NONE;
    report->diagnosis_code = mistake_code(search.found);
    memcpy(report->diagnosis_message, search.message, sizeof search.message);
    return search.found;
}

void diagnosis_add(struct report *report, const struct move_log *log, bool whole)
{
    if (report_has_reason(report, "wrong-peg")) {
        mistake_report(MISTAKE_WRONG_PEG, NULL, report);
        return;
    }
    bool failed = report->verdict == VERDICT_ILLEGAL || report->verdict == VERDICT_UNFINISHED;
    if (!failed || !whole || report->disks_inferred || log->count > MOVE_LOG_OPENING_MOVES)
        return;
    struct diagnosis_evidence output = {&report->puzzle, log->opening, log->count};
    diagnosis_of_program(&output, 1, report);
}
