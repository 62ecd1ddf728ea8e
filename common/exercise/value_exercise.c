#include "exercise/value_exercise.h"

#include <stdlib.h>

#include "base/memory.h"
#include "exercise/expected.h"

enum { OUTPUT_BYTES = 1 << 20 };

struct answer {
    struct answer_setup setup;
    struct buffer output;
};

bool value_exercise_is_defined(const struct plan *plan, const struct puzzle *puzzle,
                               struct error *error)
{
    if (plan->expect_from && plan->expected && !expected_find(plan, puzzle))
        return error_set(error, ERROR_USAGE,
                         "the teacher's program has not been run on this input");
    return !plan->expect || question_is_defined(plan->expect, puzzle, error);
}

static bool check(const struct plan *plan, struct error *error)
{
    struct labels labels;
    if (!labels_parse(&labels, plan->reader.labels, plan->puzzles[0].pegs, error) ||
        (plan->expect && !question_check_template(plan->expect, plan->steps, error)))
        return false;
    for (int i = 0; i < plan->test_count; i++)
        if (!value_exercise_is_defined(plan, &plan->puzzles[i], error))
            return false;
    return true;
}

static const char *input(const struct plan *plan, const struct puzzle *puzzle)
{
    if (!plan->steps)
        return moves_exercise.input(plan, puzzle);
    return plan_is_usual(plan, puzzle) ? "{disks} {step}" : "{disks} {step}\n{from}\n{to}";
}

static uint64_t output_limit(const struct puzzle *puzzle)
{
    (void)puzzle;
    return OUTPUT_BYTES;
}

/* One chain of calls is enough for a count. */
static uint64_t recursive_calls(const struct puzzle *puzzle)
{
    return (uint64_t)puzzle->disks;
}

void value_exercise_ask(struct question *question, const struct plan *plan,
                        const struct puzzle *puzzle, const struct search *search)
{
    struct placeholder_source source = {puzzle, search, plan->reader.labels};
    question_init(question, plan->expect, &source, plan->reader.exact);
    plan_input(plan, puzzle, &question->input);
    if (plan->expect_from) {
        struct slice answer = expected_answer(plan, puzzle);
        buffer_append(&question->expected, answer.bytes, answer.length);
    }
}

bool value_exercise_needs_search(const struct plan *plan, const struct puzzle *puzzle)
{
    return plan->expect && placeholder_kinds(plan->expect) & PLACEHOLDER_OPTIMUM &&
           !distance_to_goal(puzzle, NULL, &puzzle->start).proven;
}

static void *answer_new(const struct answer_setup *setup, struct error *error)
{
    if (!value_exercise_is_defined(setup->plan, setup->puzzle, error))
        return NULL;
    struct answer *answer = memory_new(1, sizeof *answer);
    answer->setup = *setup;
    return answer;
}

static bool answer_feed(void *context, const char *bytes, size_t length)
{
    struct answer *answer = context;
    buffer_append(&answer->output, bytes, length);
    return true;
}

static void answer_finish(void *context, struct report *report)
{
    struct answer *answer = context;
    const struct answer_setup *setup = &answer->setup;
    SCOPED(question) question;
    value_exercise_ask(&question, setup->plan, setup->puzzle, setup->search);
    question_judge(&question, slice_of_buffer(&answer->output), setup->place, report);
}

static void answer_free(void *context)
{
    struct answer *answer = context;
    if (answer)
        buffer_deinit(&answer->output);
    free(answer);
}

const struct exercise value_exercise = {
    .kind = EXERCISE_VALUE,
    .is_asked = plan_asks_for_value,
    .check = check,
    .input = input,
    .output_limit = output_limit,
    .recursive_calls = recursive_calls,
    .answer_new = answer_new,
    .answer_feed = answer_feed,
    .answer_finish = answer_finish,
    .answer_free = answer_free,
};
