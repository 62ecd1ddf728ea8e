#include "judge/diagnose.h"

#include <string.h>

#include "base/memory.h"
#include "diagnosis/diagnosis.h"
#include "diagnosis/mistake.h"

enum { PROMPT_BYTES = 512 }; /* room for a whole menu */

static bool has_reason(const struct report *report, const char *reason)
{
    return report->reason && strcmp(report->reason, reason) == 0;
}

static bool holds_for_all(const struct test_set *set, bool (*holds)(const struct test_run *))
{
    for (int i = 0; i < set->count; i++)
        if (!holds(set->tests[i]))
            return false;
    return true;
}

static bool is_silent(const struct test_run *test)
{
    return has_reason(&test->report, "no-moves");
}

static bool is_right_but_for_peg(const struct test_run *test)
{
    return verdict_passes(test->report.verdict) || has_reason(&test->report, "wrong-peg");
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

static enum mistake find_want_of_input(const struct test_set *set, const struct test_run *failure)
{
    if (failure->report.verdict == VERDICT_CRASHED &&
        failure->execution.symptom == SYMPTOM_END_OF_INPUT)
        return MISTAKE_ASKS_FOR_MORE;
    if (holds_for_all(set, solves_again_and_again))
        return MISTAKE_STARTS_AGAIN;
    if (prompts_without_end(failure))
        return MISTAKE_ASKS_WITHOUT_END;
    return MISTAKE_NONE;
}

static bool is_evidence(const struct test_run *test)
{
    const struct report *report = &test->report;
    return test->read_all && test->log->count <= MOVE_LOG_OPENING_MOVES &&
           report->verdict != VERDICT_CRASHED && !test_run_passed_limit(test) &&
           (report->verdict != VERDICT_UNREADABLE || is_silent(test));
}

static void find_mistake(const struct test_set *set, struct report *report)
{
    struct diagnosis_evidence outputs[MAX_DISKS];
    size_t count = 0;
    for (int i = 0; i < set->count; i++) {
        const struct test_run *test = set->tests[i];
        if (is_evidence(test))
            outputs[count++] = (struct diagnosis_evidence){&test->report.puzzle, test->log->opening,
                                                           test->log->count};
    }
    diagnosis_of_program(outputs, count, report);
}

void diagnose_tests(struct test_set *set, const struct test_context *context)
{
    struct test_run *failure = test_set_first_failure(set);
    if (!failure)
        return;
    struct report *report = &failure->report;
    enum mistake want = find_want_of_input(set, failure);
    if (want) {
        mistake_report(want, NULL, report);
    } else if (holds_for_all(set, is_silent)) {
        if (!context->call && !context->program->has_entry)
            mistake_report(MISTAKE_ONLY_DEFINES, NULL, report);
    } else if (holds_for_all(set, is_right_but_for_peg)) {
        diagnosis_add(report, failure->log, false);
    } else if (is_evidence(failure)) {
        find_mistake(set, report);
    }
}
