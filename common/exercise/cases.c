#include "exercise/cases.h"

#include "base/compare.h"
#include "base/memory.h"
#include "exercise/exercise.h"
#include "exercise/placeholder.h"

enum { MOST_MOVES = CASES_OUTPUT_BYTES / 64 };

static bool looks_like_end(const struct plan *plan, const struct puzzle *puzzle)
{
    SCOPED(buffer) input = {0};
    struct difference difference;
    plan_input(plan, puzzle, &input);
    return compare_tokens(slice_of(plan->cases_end), slice_of_buffer(&input), &difference) ||
           difference.expected_ended;
}

static bool check_end(const struct plan *plan, struct error *error)
{
    if (placeholder_kinds(plan->cases_end))
        return error_set(error, ERROR_USAGE, "the last line '%s' cannot have a placeholder",
                         plan->cases_end);
    for (int i = 0; i < plan->test_count; i++)
        if (looks_like_end(plan, &plan->puzzles[i]))
            return error_set(error, ERROR_USAGE,
                             "case %d begins with '%s', which would end the input; choose another "
                             "last line",
                             i + 1, plan->cases_end);
    return true;
}

static bool check_moves(const struct plan *plan, struct error *error)
{
    count_t moves = 0;
    for (const struct puzzle *at = plan->puzzles; at < plan->puzzles + plan->test_count; at++)
        moves += count_min(distance_to_goal(at, NULL, &at->start).moves, MOST_MOVES + 1);
    return moves <= MOST_MOVES ||
           error_set(error, ERROR_USAGE,
                     "with cases, the tests may need at most %d moves in all; use fewer disks",
                     MOST_MOVES);
}

bool cases_check(const struct plan *plan, struct error *error)
{
    if (!plan->cases)
        return !plan->expect || !(placeholder_kinds(plan->expect) & PLACEHOLDER_CASE) ||
               error_set(error, ERROR_USAGE, "expect has {case}, but cases is not given");
    return (plan->cases_mode != CASES_UNTIL || check_end(plan, error)) &&
           (plan->exercise->kind != EXERCISE_MOVES || check_moves(plan, error));
}

void cases_input(const struct plan *plan, const struct puzzle *puzzles, int count,
                 struct buffer *out)
{
    if (plan->cases_mode == CASES_COUNT)
        buffer_printf(out, "%d\n", count);
    for (int i = 0; i < count; i++)
        plan_input(plan, &puzzles[i], out);
    if (plan->cases_mode != CASES_UNTIL)
        return;
    placeholder_fill(plan->cases_end, &(struct placeholder_source){.puzzle = plan->puzzles}, out);
    if (out->data[out->length - 1] != '\n')
        buffer_append_string(out, "\n");
}

uint64_t cases_output_limit(const struct plan *plan)
{
    count_t bytes = plan->output_bytes;
    for (int i = 0; !plan->output_bytes && i < plan->test_count; i++)
        bytes += plan->exercise->output_limit(&plan->puzzles[i]);
    return (uint64_t)count_min(bytes, CASES_OUTPUT_BYTES);
}
