#include "exercise/value.h"

#include <stdlib.h>

#include "base/compare.h"
#include "base/memory.h"
#include "base/text.h"
#include "exercise/expected.h"
#include "exercise/placeholder.h"
#include "puzzle/solver.h"

enum { OUTPUT_BYTES = 1 << 20 };

struct answer {
    struct answer_setup setup;
    struct buffer output;
};

static bool is_asked(const struct plan *plan)
{
    return plan->expect || plan->expect_from;
}

static bool check_optimum(const struct puzzle *puzzle, struct error *error)
{
    return search_applies(puzzle) || distance_to_goal(puzzle, NULL, &puzzle->start).proven ||
           error_set(error, ERROR_USAGE,
                     "the fewest moves for this puzzle with %d disks on %d pegs are not proven, so "
                     "{optimum} has no value; use fewer disks, or give the answers by expect-from",
                     puzzle->disks, puzzle->pegs);
}

static bool check_step(const struct puzzle *puzzle, struct error *error)
{
    int disks = puzzle->disks;
    if (puzzle->pegs > 3)
        return error_set(error, ERROR_USAGE,
                         "step needs three pegs: with %d there are usually many shortest "
                         "solutions, so move %ju is not defined",
                         puzzle->pegs, (uintmax_t)puzzle->step);
    count_t moves = distance_to_goal(puzzle, NULL, &puzzle->start).moves;
    if (puzzle->step > moves)
        return error_set(error, ERROR_USAGE,
                         "step %ju is past the end: with %d disk%s the solution has %ju move%s; "
                         "use more disks or a smaller step",
                         (uintmax_t)puzzle->step, disks, text_plural((uint64_t)disks),
                         (uintmax_t)moves, text_plural((uint64_t)moves));
    return distance_is_unique(puzzle) ||
           error_set(error, ERROR_USAGE,
                     "with %d disk%s this puzzle has more than one shortest solution, so move %ju "
                     "is not defined",
                     disks, text_plural((uint64_t)disks), (uintmax_t)puzzle->step);
}

bool value_is_defined(const struct plan *plan, const struct puzzle *puzzle, struct error *error)
{
    if (plan->expect_from && plan->expected && !expected_find(plan, puzzle))
        return error_set(error, ERROR_USAGE, "the teacher's program has not answered this input");
    unsigned kinds = plan->expect ? placeholder_kinds(plan->expect) : 0;
    return (!(kinds & PLACEHOLDER_OPTIMUM) || check_optimum(puzzle, error)) &&
           (!(kinds & PLACEHOLDER_MOVE) || check_step(puzzle, error));
}

static bool check_template(const struct plan *plan, struct error *error)
{
    unsigned kinds = placeholder_kinds(plan->expect);
    if (!plan->expect[strspn(plan->expect, " \t\n")])
        return error_set(error, ERROR_USAGE, "expect is empty; give a text such as '{optimum}'");
    if (!placeholder_check("expect", plan->expect, ~0U, error))
        return false;
    if (!plan->steps && kinds & (PLACEHOLDER_MOVE | PLACEHOLDER_STEP))
        return error_set(error, ERROR_USAGE,
                         "expect '%s' is about one move, but there is no step to say which",
                         plan->expect);
    if (plan->steps && !(kinds & PLACEHOLDER_MOVE))
        return error_set(error, ERROR_USAGE,
                         "step is given, but expect does not ask about that move; use {disk}, "
                         "{source}, {target}, {heights} or {position}");
    return true;
}

static bool check(const struct plan *plan, struct error *error)
{
    struct labels labels;
    if (!labels_parse(&labels, plan->reader.labels, plan->puzzles[0].pegs, error) ||
        (plan->expect && !check_template(plan, error)))
        return false;
    for (int i = 0; i < plan->test_count; i++)
        if (!value_is_defined(plan, &plan->puzzles[i], error))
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

void value_expected(const struct plan *plan, const struct puzzle *puzzle,
                    const struct search *search, struct buffer *out)
{
    if (plan->expect_from) {
        const json_t *output = expected_find(plan, puzzle);
        buffer_append(out, json_string_value(output), json_string_length(output));
        return;
    }
    const char *template = plan->expect;
    bool counts = placeholder_kinds(template) & PLACEHOLDER_OPTIMUM;
    struct search *own = counts && !search ? solver_search(puzzle) : NULL;
    struct placeholder_source source = {puzzle, search ? search : own, plan->reader.labels};
    placeholder_fill(template, &source, out);
    search_free(own);
}

static void *answer_new(const struct answer_setup *setup, struct error *error)
{
    if (!value_is_defined(setup->plan, setup->puzzle, error))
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
    struct buffer expected = {0};
    struct difference difference;
    value_expected(setup->plan, setup->puzzle, setup->search, &expected);
    *report = (struct report){.verdict = VERDICT_CORRECT, .puzzle = *setup->puzzle};
    if (!(setup->plan->reader.exact ? compare_exact : compare_tokens)(
            (struct slice){expected.data, expected.length},
            (struct slice){answer->output.data, answer->output.length}, &difference)) {
        report->verdict = VERDICT_WRONG_ANSWER;
        report->reason = "wrong-value";
        compare_describe(&difference, report->message, sizeof report->message);
    }
    buffer_deinit(&expected);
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
    .is_asked = is_asked,
    .check = check,
    .input = input,
    .output_limit = output_limit,
    .recursive_calls = recursive_calls,
    .answer_new = answer_new,
    .answer_feed = answer_feed,
    .answer_finish = answer_finish,
    .answer_free = answer_free,
};
