#include "exercise/plan_tests.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "puzzle/options.h"

#define DEFAULT_SIZES "1-8"

static bool take_number(const char **at, uint64_t most, uint64_t *number)
{
    *at += strspn(*at, " ");
    size_t length = strspn(*at, "0123456789");
    char *digits = memory_string(*at, length);
    bool found = text_to_number(digits, most, number) && *number >= 1;
    free(digits);
    *at += length + strspn(*at + length, " ");
    return found;
}

/* Passes over "3" or "1-4", and the comma after it. */
static bool take_range(const char **at, uint64_t most, uint64_t *first, uint64_t *last)
{
    if (!take_number(at, most, first))
        return false;
    *last = *first;
    if (text_skip_prefix(at, "-") && (!take_number(at, most, last) || *last < *first))
        return false;
    return !**at || (text_skip_prefix(at, ",") && **at);
}

/* "1-4,8" as a bit for each size. */
static bool parse_sizes(const char *text, uint64_t *sizes, struct error *error)
{
    const char *at = text;
    for (uint64_t first, last; take_range(&at, MAX_DISKS, &first, &last);) {
        *sizes |= board_disk_mask((int)last) & ~board_disk_mask((int)first - 1);
        if (!*at)
            return true;
    }
    return error_set(error, ERROR_USAGE,
                     "disks takes sizes from 1 to %d, such as 5, 1-8 or 3,10-12, not '%s'",
                     MAX_DISKS, text);
}

/* Keeps the tests in order of size and step, each once. False if there is no room. */
static bool add_step(struct plan *plan, struct puzzle puzzle, uint64_t step)
{
    struct puzzle *end = plan->puzzles + plan->test_count, *at = plan->puzzles;
    while (at < end && (at->disks < puzzle.disks || at->step < step))
        at++;
    if (at < end && at->step == step)
        return true;
    if (plan->test_count == MAX_TESTS)
        return false;
    memmove(at + 1, at, (size_t)(end - at) * sizeof *at);
    puzzle.step = step;
    *at = puzzle;
    plan->test_count++;
    return true;
}

/* Adds the tests of the next larger size. */
static bool add_tests(struct plan *plan, const struct puzzle_spec *spec, struct error *error)
{
    struct puzzle puzzle;
    if (!puzzle_init(&puzzle, spec, error))
        return false;
    if (!plan->steps)
        return add_step(plan, puzzle, 0);
    const char *at = plan->steps;
    for (uint64_t first, last; take_range(&at, UINT64_MAX, &first, &last);) {
        for (uint64_t i = 0; i <= last - first; i++)
            if (!add_step(plan, puzzle, first + i))
                return error_set(error, ERROR_USAGE,
                                 "there is a test for each size and step, and the most is %d; give "
                                 "fewer sizes or fewer steps",
                                 MAX_TESTS);
        if (!*at)
            return true;
    }
    return error_set(error, ERROR_USAGE,
                     "step takes numbers from 1 to %ju, such as 4, 1-7 or 1,10-12, not '%s'",
                     (uintmax_t)UINT64_MAX, plan->steps);
}

bool plan_tests_read(struct plan *plan, struct error *error)
{
    const char *disks = plan_text(plan->settings, "disks");
    uint64_t sizes = 0;
    if (!parse_sizes(disks ? disks : DEFAULT_SIZES, &sizes, error))
        return false;
    struct puzzle_spec spec = {0};
    for (const struct option_spec *option = PUZZLE_OPTIONS_BUT_DISKS; option->name; option++)
        if (!puzzle_options_parse(&spec, option, plan_text(plan->settings, option->name), error))
            return false;
    plan->scrambled = spec.scrambled;
    if (plan->lenient && !spec.to && !spec.scrambled)
        spec.to = "any";
    if (!disks && puzzle_spec_has_size(&(struct puzzle_spec){.from = spec.from, .to = spec.to}))
        return add_tests(plan, &spec, error);
    for (; sizes; sizes &= sizes - 1) {
        spec.disks = __builtin_ctzll(sizes) + 1;
        if (!add_tests(plan, &spec, error))
            return false;
    }
    return true;
}
