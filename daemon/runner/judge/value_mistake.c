/* A mistake is named only if it explains every wrong value, since one may fit by chance. */
#include "judge/value_mistake.h"

#include "base/memory.h"
#include "diagnosis/wrong_number.h"
#include "exercise/value_exercise.h"

static bool is_wrong(const struct test_run *test)
{
    const struct report *report = &test->report;
    return report->verdict == VERDICT_WRONG_ANSWER && report->found[0] &&
           report_has_reason(report, "wrong-value") && strcmp(report->found, report->expected) != 0;
}

static bool is_answer_for(const struct test_run *test, const struct puzzle *puzzle,
                          const struct plan *plan)
{
    struct error unused;
    if (!plan->expect || !value_exercise_is_defined(plan, puzzle, &unused) ||
        value_exercise_needs_search(plan, puzzle))
        return false;
    SCOPED(question) question;
    value_exercise_ask(&question, plan, puzzle, NULL);
    return strcmp(buffer_string(&question.answers), test->report.found) == 0;
}

static bool is_for_other_size(const struct test_run *test, const struct plan *plan, int more)
{
    const struct puzzle *given = &test->execution.given;
    int disks = given->disks + more;
    if (disks < 1 || disks > MAX_DISKS)
        return disks > MAX_DISKS ? plan->test_count > 1 : strcmp(test->report.found, "0") == 0;
    if (!puzzle_is_resizable(given))
        return false;
    struct puzzle other = puzzle_resized(given, disks);
    return is_answer_for(test, &other, plan);
}

/* Before the first move and after the last, a program that counts wrongly may say anything. */
static bool is_for_other_step(const struct test_run *test, const struct plan *plan, int more)
{
    struct puzzle other = test->execution.given;
    struct error unused;
    other.step += (uint64_t)more;
    if (!other.step || !value_exercise_is_defined(plan, &other, &unused))
        return plan->steps && plan->test_count > 1;
    return plan->steps && is_answer_for(test, &other, plan);
}

static bool is_off_by(const struct test_run *test, const struct plan *plan, int more)
{
    (void)plan;
    return wrong_number_is_off_by(test->report.expected, test->report.found) == more;
}

static bool is_for_usual_puzzle(const struct test_run *test, const struct plan *plan, int more)
{
    (void)more;
    struct puzzle usual;
    struct error unused;
    puzzle_init(&usual, &(struct puzzle_spec){.disks = test->execution.given.disks}, &unused);
    usual.step = test->execution.given.step;
    return is_answer_for(test, &usual, plan);
}

static const struct cause {
    bool (*fits)(const struct test_run *test, const struct plan *plan, int more);
    int more;
    enum mistake mistake;
    const char *word;
} causes[] = {
    {is_off_by, 1, MISTAKE_VALUE_OFF_BY_ONE, "large"},
    {is_off_by, -1, MISTAKE_VALUE_OFF_BY_ONE, "small"},
    {is_for_usual_puzzle, 0, MISTAKE_USUAL_PUZZLE, NULL},
    {is_for_other_step, 1, MISTAKE_OTHER_STEP, "after"},
    {is_for_other_step, -1, MISTAKE_OTHER_STEP, "before"},
    {is_for_other_size, 1, MISTAKE_OTHER_SIZE, "more"},
    {is_for_other_size, -1, MISTAKE_OTHER_SIZE, "fewer"},
};

static bool explains_all(const struct cause *cause, const struct test_set *set,
                         const struct plan *plan)
{
    for (int i = 0; i < set->count; i++)
        if (is_wrong(set->tests[i]) && !cause->fits(set->tests[i], plan, cause->more))
            return false;
    return true;
}

static bool never_varies(const struct test_set *set)
{
    enum { FEWEST_TESTS = 3 };
    bool should_vary = false;
    for (int i = 1; i < set->count; i++) {
        const struct report *first = &set->tests[0]->report, *report = &set->tests[i]->report;
        if (strcmp(report->found, first->found) != 0)
            return false;
        should_vary |= strcmp(report->expected, first->expected) != 0;
    }
    return should_vary && set->count >= FEWEST_TESTS;
}

/* If no test passed, an error of one is no overflow, unless a double cannot hold the number. */
static enum mistake find_limit(const struct test_set *set, const struct report *failure)
{
    enum { DIGITS_OF_DOUBLE = 16 };
    if (!test_set_count_passed(set) && strlen(failure->expected) <= DIGITS_OF_DOUBLE &&
        wrong_number_is_off_by(failure->expected, failure->found))
        return MISTAKE_NONE;
    return wrong_number_find_limit(failure->expected, failure->found);
}

static enum mistake find_mistake(const struct test_set *set, const struct test_run *failure,
                                 const struct plan *plan, const char **word)
{
    if (failure->report.verdict == VERDICT_CRASHED &&
        failure->execution.symptom == SYMPTOM_END_OF_INPUT)
        return MISTAKE_ASKS_FOR_MORE;
    if (failure->execution.input_end == INPUT_WANTED && (!is_wrong(failure) || never_varies(set)))
        return MISTAKE_ASKS_FOR_MORE;
    if (failure->execution.input_end && test_run_exceeded_limit(failure))
        return MISTAKE_ASKS_WITHOUT_END;
    if (!is_wrong(failure))
        return MISTAKE_NONE;
    enum mistake limit = find_limit(set, &failure->report);
    if (limit)
        return limit;
    if (never_varies(set))
        return MISTAKE_SAME_VALUE;
    for (size_t i = 0; i < LENGTH_OF(causes); i++) {
        *word = causes[i].word;
        if (explains_all(&causes[i], set, plan))
            return causes[i].mistake;
    }
    return MISTAKE_NONE;
}

void value_mistake_diagnose(struct test_set *set, const struct test_context *context)
{
    struct test_run *failure = test_set_first_failure(set);
    if (!failure)
        return;
    if (failure->report.verdict == VERDICT_CRASHED)
        test_set_forget_excuses(set);
    const char *word = NULL;
    set->mistake = find_mistake(set, failure, context->plan, &word);
    if (set->mistake)
        mistake_report(set->mistake, &word, &failure->report);
}
