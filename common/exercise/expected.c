#include "exercise/expected.h"

#include <stdlib.h>

#include "base/memory.h"

void expected_input(const struct plan *plan, const struct puzzle *puzzle, struct buffer *out)
{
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
