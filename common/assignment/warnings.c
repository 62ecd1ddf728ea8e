#include "assignment/assignment.h"
#include "assignment/moment.h"
#include "assignment/plan.h"
#include "puzzle/distance.h"
#include "wire/value.h"

#define warn(warnings, ...) json_array_append_new(warnings, json_sprintf(__VA_ARGS__))

static bool has_known_optimum(const struct puzzle *puzzle)
{
    return search_applies(puzzle) ||
           distance_to_goal(puzzle, NULL, &puzzle->start).moves != COUNT_UNKNOWN;
}

/* Returns the group's sizes, as a bit for each. */
static uint64_t examine_group(const json_t *group, json_t *warnings)
{
    struct plan plan;
    struct error error;
    uint64_t sizes = 0;
    if (!plan_init(&plan, json_object_get(group, "settings"), &error))
        return 0;
    for (int i = 0; i < plan.test_count; i++)
        sizes |= board_disk_bit(plan.puzzles[i].disks);
    const struct puzzle *largest = &plan.puzzles[plan.test_count - 1];
    if (!has_known_optimum(largest))
        warn(warnings,
             "In [test %s] the optimum for %d disks is beyond our search, so an answer can earn "
             "only the solved-share.",
             value_text(group, "name"), largest->disks);
    return sizes;
}

json_t *assignment_warnings(const json_t *assignment, int64_t now)
{
    json_t *warnings = json_array();
    uint64_t sizes = 0;
    bool any_hidden = false;
    size_t i;
    const json_t *group;
    json_array_foreach (json_object_get(assignment, "groups"), i, group) {
        sizes |= examine_group(group, warnings);
        any_hidden |= value_flag(group, "hidden");
    }
    char due[MOMENT_SIZE];
    if (__builtin_popcountll(sizes) == 1)
        warn(warnings, "Only one size is tested, so a program that prints a stored answer passes.");
    if (value_has(assignment, "due") && value_integer(assignment, "due") < now)
        warn(warnings, "The deadline, %s, has already passed.",
             moment_format(value_integer(assignment, "due"), due));
    if (!value_has(assignment, "due") && any_hidden)
        warn(warnings, "There is no deadline, so students will never see the hidden tests.");
    return warnings;
}
