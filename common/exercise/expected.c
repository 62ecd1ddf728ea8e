#include "exercise/expected.h"

#include <stdlib.h>

#include "base/memory.h"
#include "exercise/case_split.h"
#include "exercise/cases.h"
#include "exercise/placeholder.h"

/* A run that ends after a case shows where that case's answer ends in the run with them all. */
void expected_input(const struct plan *plan, const struct puzzle *puzzle, struct buffer *out)
{
    if (plan->cases)
        cases_input(plan, plan->puzzles, puzzle->case_number, out);
    else
        plan_input(plan, puzzle, out);
}

/* A program gets the size and the step as arguments, so they are part of its input. */
static char *key_of(const struct plan *plan, const struct puzzle *puzzle)
{
    struct buffer key = {0};
    buffer_printf(&key, "%s\n%d %ju\n", plan->expect_from, puzzle->disks, (uintmax_t)puzzle->step);
    if (plan_wants_function(plan)) /* the teacher's may be called too, with pegs by their labels */
        buffer_printf(&key, "%s\n%s\n", plan->call ? plan->call : "auto",
                      plan->reader.labels ? plan->reader.labels : "");
    if (plan->args) {
        buffer_append_string(&key, "args ");
        placeholder_fill(plan->args, &(struct placeholder_source){.puzzle = puzzle}, &key);
        buffer_append_string(&key, "\n");
    }
    SCOPED(buffer) input = {0};
    expected_input(plan, puzzle, &input);
    buffer_append(&key, input.data, input.length);
    return buffer_string(&key);
}

const json_t *expected_find(const struct plan *plan, const struct puzzle *puzzle)
{
    char *key = key_of(plan, puzzle);
    const json_t *output = json_object_get(plan->expected, key);
    free(key);
    return json_object_get(output, "data");
}

static struct slice output_for(const struct plan *plan, const struct puzzle *puzzle)
{
    const json_t *output = expected_find(plan, puzzle);
    return (struct slice){output ? json_string_value(output) : "", json_string_length(output)};
}

struct slice expected_answer(const struct plan *plan, const struct puzzle *puzzle)
{
    if (!plan->cases)
        return output_for(plan, puzzle);
    struct slice all = output_for(plan, plan_last_puzzle(plan));
    size_t start = 0, end = 0;
    for (int i = 0; i < puzzle->case_number; i++) {
        size_t cut = case_split_compare(all, output_for(plan, &plan->puzzles[i])).end;
        start = end;
        if (cut > start)
            end = case_split_by_model(all, start, false,
                                      (struct slice){all.bytes + start, cut - start});
    }
    return (struct slice){all.bytes + start, end - start};
}

json_t *expected_keys(const json_t *settings)
{
    json_t *keys = json_array();
    struct plan plan;
    struct error unused;
    if (!json_object_get(settings, "expect-from") || !plan_init(&plan, settings, &unused))
        return keys;
    for (int i = 0; i < plan.test_count; i++) {
        char *key = key_of(&plan, &plan.puzzles[i]);
        json_array_append_new(keys, json_string(key));
        free(key);
    }
    return keys;
}

size_t expected_count_bytes(const json_t *outputs)
{
    size_t bytes = 0;
    const char *key;
    const json_t *output;
    json_object_foreach ((json_t *)outputs, key, output)
        bytes += json_string_length(json_object_get(output, "data"));
    return bytes;
}
