#include "assignment/warnings.h"

#include <string.h>

#include "assignment/datetime.h"
#include "assignment/lab.h"
#include "base/memory.h"
#include "exercise/placeholder.h"
#include "exercise/plan.h"
#include "puzzle/distance.h"
#include "wire/value.h"

#define warn(warnings, ...) json_array_append_new(warnings, json_sprintf(__VA_ARGS__))

static bool has_known_optimum(const struct puzzle *puzzle)
{
    return search_applies(puzzle) ||
           distance_to_goal(puzzle, NULL, &puzzle->start).moves != COUNT_UNKNOWN;
}

static void check_positions(const struct assignment_group *group, const struct plan *plan,
                            json_t *warnings)
{
    const char *name = group->name;
    if (value_has(group->settings, "random")) {
        if (plan->input && !strstr(plan->input, "{from") &&
            !(plan->args && strstr(plan->args, "{from")))
            warn(warnings, "In [test %s] the start is random, but the input has no {from}.", name);
    } else if (puzzle_is_goal(&plan->puzzles[0], &plan->puzzles[0].start)) {
        warn(warnings,
             "In [test %s] the start is the goal, so a program that prints nothing passes.", name);
    }
}

/* Students are shown `expect` as part of their task. */
static void check_expect(const struct assignment_group *group, const struct plan *plan,
                         json_t *warnings)
{
    if (plan->expect && !group->hidden && !(placeholder_kinds(plan->expect) & PLACEHOLDER_ANSWERS))
        warn(warnings,
             "In [test %s] students can read the answer, because they are shown 'expect'. Use a "
             "placeholder such as {optimum}, or expect-from, or hide the group.",
             group->name);
}

/* What a program must know. With `any` it may choose its goal, and so agree with another test. */
static json_t *describe_rules(const struct puzzle *puzzle, const char *group)
{
    char allow[ALLOW_TEXT_SIZE], start[POSITION_SIZE], goal[POSITION_SIZE];
    return json_pack("{ss s[iss] ss?}", "group", group, "rules", puzzle->pegs,
                     puzzle_format_allow(puzzle, allow), board_format(&puzzle->start, start),
                     "goal", puzzle->any_goal ? NULL : puzzle_format_goal(puzzle, goal));
}

static bool disagree(const json_t *one, const json_t *other)
{
    return !json_equal(json_object_get(one, "rules"), json_object_get(other, "rules")) ||
           (value_has(one, "goal") && value_has(other, "goal") &&
            !value_is(one, "goal", value_text(other, "goal")));
}

/* `seen` has the rules of the earlier tests, under all that a program is given for each. */
static void check_inputs(const char *group, const struct plan *plan, json_t *seen, json_t *warnings)
{
    bool warned = false;
    for (int i = 0; i < plan->test_count && !warned; i++) {
        struct buffer given = {0};
        buffer_printf(&given, "%d\n", plan->puzzles[i].disks);
        plan_input(plan, &plan->puzzles[i], &given);
        json_auto_t *rules = describe_rules(&plan->puzzles[i], group);
        const json_t *earlier = json_object_get(seen, buffer_string(&given));
        warned = earlier && disagree(earlier, rules);
        if (warned)
            warn(warnings,
                 "At size %d, [test %s] and [test %s] give a program the same input for different "
                 "puzzles; change the sizes, or tell them apart with 'input'.",
                 plan->puzzles[i].disks, value_text(earlier, "group"), group);
        else if (!value_has(earlier, "goal"))
            json_object_set(seen, buffer_string(&given), rules);
        buffer_deinit(&given);
    }
}

/* With `expect-from`, the size that matters may stand in the input. */
static void count_sizes(const struct plan *plan, json_t *sizes)
{
    for (int i = 0; i < plan->test_count; i++) {
        SCOPED(buffer) size = {0};
        buffer_printf(&size, "%d\n", plan->puzzles[i].disks);
        if (plan->expect_from)
            plan_input(plan, &plan->puzzles[i], &size);
        value_count(sizes, buffer_string(&size));
    }
}

static void check_group(const struct assignment_group *group, json_t *sizes, json_t *seen,
                        json_t *warnings)
{
    struct plan plan;
    struct error error;
    if (!plan_init(&plan, group->settings, &error))
        return;
    count_sizes(&plan, sizes);
    if (plan.expect_from) /* the rules are the teacher's own */
        return;
    const struct puzzle *largest = plan_last_puzzle(&plan);
    if (!has_known_optimum(largest))
        warn(warnings,
             "In [test %s] the puzzle with %d disks is too large to find the fewest moves, so an "
             "answer can earn only the solved-share.",
             group->name, largest->disks);
    check_positions(group, &plan, warnings);
    check_expect(group, &plan, warnings);
    if (!group->personal && plan.call_mode != CALL_AUTO && plan.call_mode != CALL_SIGNATURE)
        check_inputs(group->name, &plan, seen, warnings);
}

static void check_puzzle(const struct assignment_group *group, json_t *warnings)
{
    struct puzzle puzzle;
    struct error unused;
    if (lab_read_puzzle(group, &puzzle, &unused) && !has_known_optimum(&puzzle))
        warn(warnings,
             "In [puzzle %s] the puzzle is too large to find the fewest moves, so a solution can "
             "earn only the solved-share.",
             group->name);
}

json_t *warnings_find(const struct assignment *assignment, int64_t now)
{
    json_t *warnings = json_array();
    json_auto_t *seen = json_object(), *sizes = json_object();
    bool any_hidden = false;
    for (size_t i = 0; i < assignment->group_count; i++) {
        if (assignment->is_lab)
            check_puzzle(&assignment->groups[i], warnings);
        else
            check_group(&assignment->groups[i], sizes, seen, warnings);
        any_hidden |= assignment->groups[i].hidden;
    }
    char due[DATETIME_SIZE];
    if (json_object_size(sizes) == 1)
        warn(warnings, "Only one size is tested, so a program that prints a stored answer passes.");
    if (assignment->due && assignment->due < now)
        warn(warnings, "The deadline, %s, has already passed.",
             datetime_format(assignment->due, due));
    if (!assignment->due && any_hidden)
        warn(warnings, "There is no deadline, so students will never see the hidden tests.");
    return warnings;
}
