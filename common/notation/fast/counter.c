#include "notation/fast/counter.h"

#include <string.h>

#include "puzzle/board.h"

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

/* Moves `*at` to the start of the next run of digits, and returns its end. */
static const char *next_run(const char **at, const char *end)
{
    const char *start = *at;
    while (start < end && !is_digit(*start))
        start++;
    *at = start;
    while (start < end && is_digit(*start))
        start++;
    return start;
}

int counter_find(const char *line, size_t length, uint32_t step)
{
    const char *end = line + length;
    int found = 0, times = 0;
    for (int place = 1; line < end; place++) {
        uint64_t value = 0;
        for (const char *run_end = next_run(&line, end); line < run_end; line++)
            value = value > step ? value : value * 10 + (uint64_t)(*line - '0');
        found = value == step ? place : found;
        times += value == step;
    }
    return times == 1 && step > MAX_DISKS ? found : 0;
}

size_t counter_blank(const char *line, size_t length, int place, char *out)
{
    const char *end = line + length, *start = line, *rest = line;
    for (; place > 0; place--) {
        start = rest;
        rest = next_run(&start, end);
    }
    if (start == rest)
        return 0;
    size_t before = (size_t)(start - line), after = (size_t)(end - rest);
    memcpy(out, line, before);
    out[before] = '0';
    memcpy(out + before + 1, rest, after);
    return before + 1 + after;
}
