#include "judge/move_mistake.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "diagnosis/diagnosis.h"
#include "program/code.h"

enum { PROMPT_BYTES = 512 }; /* room for a whole menu */

static bool holds_for_all(const struct test_set *set, bool (*holds)(const struct test_run *))
{
    for (int i = 0; i < set->count; i++)
        if (!holds(set->tests[i]))
            return false;
    return true;
}

static bool is_silent(const struct test_run *test)
{
    return report_has_reason(&test->report, "no-moves");
}

static bool has_one_move_at_most(const struct test_run *test)
{
    return test->log->count <= 1 && test->report.verdict == test->text_verdict;
}

static bool is_right_but_for_peg(const struct test_run *test)
{
    return verdict_passes(test->report.verdict) || report_has_reason(&test->report, "wrong-peg");
}

/* As a loop does whose scanf() fails and leaves the last number in place. */
static bool solves_again_and_again(const struct test_run *test)
{
    const struct report *report = &test->report;
    const struct move_log *log = test->log;
    if (report->verdict != VERDICT_ILLEGAL || test->read_all || !test->execution.took_input ||
        !report->moves || !puzzle_is_goal(&report->puzzle, &report->position))
        return false;
    uint64_t known = (uint64_t)count_min(log->count, MOVE_LOG_OPENING_MOVES);
    for (uint64_t i = report->moves; i < known; i++)
        if (move_pack(log->opening[i]) != move_pack(log->opening[i - report->moves]))
            return false;
    return move_pack(report->refused) == move_pack(log->opening[0]);
}

static bool prompts_without_end(const struct test_run *test)
{
    static const char *const marks[] = {":", "?", "：", "？"};
    const struct buffer *text = &test->execution.opening;
    if (test->report.verdict != VERDICT_OUTPUT_LIMIT || !test->execution.took_input ||
        test->log->count > test->report.optimum.moves || text->length < PROMPT_BYTES)
        return false;
    const char *latest = text->data + text->length - PROMPT_BYTES;
    for (size_t i = 0; i < LENGTH_OF(marks); i++)
        if (memmem(latest, PROMPT_BYTES, marks[i], strlen(marks[i])))
            return true;
    return false;
}

static bool is_evidence(const struct test_run *test)
{
    const struct report *report = &test->report;
    return test->read_all && test->log->count <= MOVE_LOG_OPENING_MOVES &&
           !report_has_reason(report, "wrong-format") && report->verdict != VERDICT_CRASHED &&
           !test_run_exceeded_limit(test) &&
           (report->verdict != VERDICT_UNREADABLE || is_silent(test));
}

static enum mistake find_wrong_recursion(const struct test_set *set, struct report *report)
{
    struct diagnosis_evidence outputs[MAX_TESTS];
    size_t count = 0;
    for (int i = 0; i < set->count; i++) {
        const struct test_run *test = set->tests[i];
        if (is_evidence(test))
            outputs[count++] = (struct diagnosis_evidence){&test->report.puzzle, test->log->opening,
                                                           test->log->count};
    }
    return diagnosis_of_program(outputs, count, report);
}

/* Whether a test's first moves, as many as that puzzle needs, solve it. */
static bool opens_with_solution(const struct test_run *test, const struct puzzle *puzzle)
{
    count_t moves = distance_to_goal(puzzle, NULL, &puzzle->start).moves;
    struct board board = puzzle->start;
    return moves <= count_min(test->log->count, MOVE_LOG_OPENING_MOVES) &&
           rules_play(puzzle, &board, test->log->opening, (size_t)moves) == moves &&
           puzzle_is_goal(puzzle, &board);
}

static bool solves_with_rule(const struct test_run *test, const char *allow)
{
    struct puzzle_texts texts;
    struct puzzle_spec spec = puzzle_describe(&test->report.puzzle, &texts);
    struct puzzle other;
    struct error unused;
    spec.allow = allow;
    return puzzle_init(&other, &spec, &unused) &&
           distance_to_goal(&other, NULL, &other.start).moves == test->log->count &&
           opens_with_solution(test, &other);
}

/* How a disk moves in the puzzle that the program does solve, or NULL. */
static const char *find_other_puzzle(const struct test_set *set, const struct test_run *failure)
{
    static const struct {
        const char *allow, *words;
    } others[] = {
        {"all", "may go from any peg to any other"},
        {"adjacent", "may only go to the peg next to it"},
        {"cyclic", "may only go round the pegs in one direction"},
        {"AC,CB,BA", "may only go round the pegs in one direction"},
    };
    if (failure->report.puzzle.pegs != MIN_PEGS || failure->report.verdict == VERDICT_UNREADABLE ||
        test_set_largest_run(set)->report.puzzle.disks < 2)
        return NULL;
    for (size_t other = 0; other < LENGTH_OF(others); other++) {
        bool solves = true;
        for (int i = 0; solves && i < set->count; i++)
            solves = set->tests[i]->log->count > MOVE_LOG_OPENING_MOVES ||
                     solves_with_rule(set->tests[i], others[other].allow);
        if (solves)
            return others[other].words;
    }
    return NULL;
}

/* It carries the tower to the spare peg in the shortest way, whatever it does after that. */
static bool heads_for_spare(const struct test_run *test)
{
    struct puzzle other = test->report.puzzle;
    if (!puzzle_is_classic(&other) || other.any_goal)
        return false;
    int spare = 3 - board_tower_peg(&other.start) - board_tower_peg(&other.goal);
    other.goal = board_tower(other.disks, spare);
    return opens_with_solution(test, &other);
}

static bool goes_on_from_spare(const struct test_run *test)
{
    return heads_for_spare(test) && test->log->count > test->report.optimum.moves;
}

static bool fails_by_parity(const struct test_set *set, const struct test_run *failure)
{
    for (int i = 0; i < set->count; i++) {
        const struct test_run *test = set->tests[i];
        bool is_alike = (test->report.puzzle.disks + failure->report.puzzle.disks) % 2 == 0;
        if (is_alike ? !heads_for_spare(test) : !verdict_passes(test->report.verdict))
            return false;
    }
    return set->count > 2 && test_set_count_passed(set) > 0;
}

/* Each board but a last one then shows two moves at once, one of them the smallest disk's. */
static bool skips_smallest_disk(const struct test_run *test)
{
    uint64_t larger = (uint64_t)count_min(test->report.optimum.moves / 2, MOVE_LOG_OPENING_MOVES);
    if (!puzzle_is_classic(&test->report.puzzle) || larger < 2 || !is_evidence(test) ||
        test->log->count - larger > 1)
        return false;
    for (uint64_t i = 0; i < larger; i++)
        if (!test->log->opening[i].several || test->log->opening[i].disk != 1)
            return false;
    return true;
}

static bool prints_optimum(const struct test_run *test)
{
    char digits[COUNT_TEXT_SIZE];
    const struct buffer *text = &test->execution.opening;
    const char *count = count_format(test->report.optimum.moves, digits);
    char *copy = memory_string(text->length ? text->data : "", text->length);
    bool found = code_has_word(copy, count);
    free(copy);
    return found;
}

/* Moves that we cannot read would still take room: more of it with more disks, if any are given. */
static bool has_no_room_for_moves(const struct test_set *set)
{
    enum { BYTES_PER_MOVE = 2, LEAST_MORE_MOVES = 24, SHORT_TEXT = 60 };
    const struct test_run *first = set->tests[0], *last = test_set_largest_run(set);
    size_t least = first->execution.opening.length, most = last->execution.opening.length;
    count_t more = last->report.optimum.moves - first->report.optimum.moves;
    if (most == least || more < LEAST_MORE_MOVES)
        return most > 0 &&
               most < count_min(SHORT_TEXT, BYTES_PER_MOVE * last->report.optimum.moves);
    return most > least && most - least < BYTES_PER_MOVE * more;
}

/* A few lines about the count grow only by its digits, however many moves it stands for. */
static bool is_sentence_long(const struct test_set *set)
{
    enum { LONGEST_TEXT = 240, WORDING_BYTES = 4 };
    const struct test_run *last = test_set_largest_run(set);
    const struct buffer *text = &last->execution.opening;
    char digits[COUNT_TEXT_SIZE];
    size_t growth = WORDING_BYTES + 2 * strlen(count_format(last->report.optimum.moves, digits));
    count_t lines = 0;
    for (size_t i = 0; i < text->length; i++)
        lines += text->data[i] == '\n';
    return text->length <= LONGEST_TEXT && lines < last->report.optimum.moves &&
           text->length <= set->tests[0]->execution.opening.length + growth;
}

static bool prints_size_and_count(const struct test_run *test)
{
    char digits[COUNT_TEXT_SIZE], line[2 * COUNT_TEXT_SIZE];
    const struct buffer *text = &test->execution.opening;
    text_format(line, sizeof line, "%d %s", test->report.puzzle.disks,
                count_format(test->report.optimum.moves, digits));
    return text->length == strlen(line) + 1 && memcmp(text->data, line, strlen(line)) == 0;
}

/* A line such as "2 3" or "5 31" may have been read as a move. */
static bool prints_only_count(const struct test_set *set)
{
    const struct test_run *largest = test_set_largest_run(set);
    return (is_silent(largest) || prints_size_and_count(largest)) &&
           holds_for_all(set, prints_optimum) &&
           (has_no_room_for_moves(set) || is_sentence_long(set));
}

/* What the reader made of such a text, and its advice on notations, would only mislead. */
static void refuse_counts(struct test_set *set)
{
    for (int i = 0; i < set->count; i++)
        if (!verdict_passes(set->tests[i]->report.verdict))
            report_overrule(&set->tests[i]->report, VERDICT_UNREADABLE, "no-moves",
                            "The number of moves is right, but the moves are missing.");
}

static enum mistake explain_silence(const struct test_set *set, const struct test_context *context)
{
    if (!context->call && !context->program->has_entry)
        return MISTAKE_ONLY_DEFINES;
    if (prints_only_count(set))
        return MISTAKE_COUNT_ONLY;
    return has_no_room_for_moves(set) ? MISTAKE_SHOWS_NO_MOVES : MISTAKE_NONE;
}

static bool spins_at_end_of_input(const struct test_run *test)
{
    enum verdict verdict = test->report.verdict;
    return test->execution.input_end && test->log->count <= test->report.optimum.moves &&
           (verdict == VERDICT_TIME_LIMIT || verdict == VERDICT_OUTPUT_LIMIT);
}

/* A whole list of wrong moves, or of counts, is not explained by a question that follows it. */
static bool goes_on_unanswered(const struct test_set *set, const struct test_run *test)
{
    return test->execution.input_end == INPUT_WANTED &&
           (!test->read_all || (!test->log->count && !prints_only_count(set)));
}

static enum mistake find_lack_of_input(const struct test_set *set, const struct test_run *failure)
{
    if (failure->report.verdict == VERDICT_CRASHED &&
        failure->execution.symptom == SYMPTOM_END_OF_INPUT)
        return MISTAKE_ASKS_FOR_MORE;
    if (holds_for_all(set, solves_again_and_again))
        return MISTAKE_STARTS_AGAIN;
    if (prompts_without_end(failure) || spins_at_end_of_input(failure))
        return MISTAKE_ASKS_WITHOUT_END;
    return goes_on_unanswered(set, failure) ? MISTAKE_ASKS_FOR_MORE : MISTAKE_NONE;
}

/* `word` is for the mistake's sentence. */
static enum mistake find_plain_mistake(const struct test_set *set, const struct test_run *failure,
                                       const struct test_context *context, const char **word)
{
    enum mistake lack = find_lack_of_input(set, failure);
    if (lack)
        return lack;
    if (holds_for_all(set, is_silent))
        return explain_silence(set, context);
    if (holds_for_all(set, has_one_move_at_most) && prints_only_count(set))
        return MISTAKE_COUNT_ONLY;
    if (fails_by_parity(set, failure)) {
        *word = failure->report.puzzle.disks % 2 ? "odd" : "even";
        return MISTAKE_PARITY;
    }
    if (holds_for_all(set, is_right_but_for_peg))
        return MISTAKE_WRONG_PEG;
    if (!is_evidence(failure))
        return MISTAKE_NONE;
    if (skips_smallest_disk(test_set_largest_run(set)))
        return MISTAKE_BASE_CASE_NOT_DRAWN;
    if (failure->report.verdict != VERDICT_WRONG_ANSWER &&
        (*word = find_other_puzzle(set, failure)))
        return MISTAKE_OTHER_PUZZLE;
    return set->count > 2 && holds_for_all(set, goes_on_from_spare) ? MISTAKE_WRONG_WAY
                                                                    : MISTAKE_NONE;
}

void move_mistake_diagnose(struct test_set *set, const struct test_context *context)
{
    struct test_run *failure = test_set_first_failure(set);
    if (!failure || report_is_about_format(&failure->report))
        return;
    if (failure->report.verdict == VERDICT_CRASHED)
        test_set_forget_excuses(set);
    const char *word = NULL;
    set->mistake = find_plain_mistake(set, failure, context, &word);
    if (set->mistake == MISTAKE_COUNT_ONLY)
        refuse_counts(set);
    if (set->mistake)
        mistake_report(set->mistake, &word, &failure->report);
    else if (is_evidence(failure))
        set->mistake = find_wrong_recursion(set, &failure->report);
}
