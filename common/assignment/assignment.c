#include "assignment/assignment.h"

#include <stdlib.h>
#include <string.h>

#include "assignment/lab.h"
#include "base/memory.h"
#include "exercise/plan.h"
#include "wire/codec.h"
#include "wire/fields.h"
#include "wire/value.h"

const char *const assignment_scoring_names[] = {"all", "each", NULL};
const char *const assignment_counting_names[] = {"best", "last", NULL};
static const char *const period_names[] = {
    [LATE_PER_HOUR] = "hour", [LATE_PER_DAY] = "day", [LATE_ONCE] = NULL};

void assignment_group_deinit(struct assignment_group *group)
{
    json_decref(group->settings);
}

void assignment_deinit(struct assignment *assignment)
{
    for (size_t i = 0; i < assignment->group_count; i++)
        assignment_group_deinit(&assignment->groups[i]);
    free(assignment->groups);
    free(assignment->title);
    free(assignment->description);
    json_decref(assignment->languages);
    json_decref(assignment->with);
    *assignment = (struct assignment){0};
}

json_t *assignment_group_encode(const struct assignment_group *group)
{
    json_t *encoded =
        json_pack("{ss so sb sb ss so sO si sI}", "name", group->name, "possible",
                  value_amount(group->points), "hidden", group->hidden, "personal", group->personal,
                  "scoring", assignment_scoring_names[group->scoring], "solved_share",
                  value_amount(group->solved_share), "settings", group->settings, "total",
                  group->test_count, "seconds", (json_int_t)group->seconds);
    if (group->is_puzzle)
        json_object_update_new(encoded, json_pack("{sb sI}", "hints", group->hints, "fingerprint",
                                                  (json_int_t)group->fingerprint));
    return encoded;
}

bool assignment_group_decode(struct assignment_group *group, const json_t *encoded,
                             struct error *error)
{
    struct fields fields = {.object = encoded, .noun = "a group of tests", .error = error};
    *group = (struct assignment_group){
        .points = fields_number(&fields, "possible"),
        .hidden = fields_flag(&fields, "hidden"),
        .personal = fields_flag(&fields, "personal"),
        .scoring = (enum scoring)fields_choice(&fields, "scoring", assignment_scoring_names),
        .solved_share = fields_number(&fields, "solved_share"),
        .settings = json_incref(fields_object(&fields, "settings")),
        .test_count = (int)fields_integer(&fields, "total"),
        .seconds = fields_integer(&fields, "seconds"),
        .is_puzzle = value_has(encoded, "fingerprint"),
    };
    if (group->is_puzzle) {
        group->hints = fields_flag(&fields, "hints");
        group->fingerprint = fields_integer(&fields, "fingerprint");
    }
    snprintf(group->name, sizeof group->name, "%s", fields_text(&fields, "name"));
    return !fields.failed;
}

json_t *assignment_encode(const struct assignment *assignment)
{
    json_t *groups = json_array();
    for (size_t i = 0; i < assignment->group_count; i++)
        json_array_append_new(groups, assignment_group_encode(&assignment->groups[i]));
    json_t *late_until = assignment->late_until ? json_integer(assignment->late_until) : NULL;
    return json_pack(
        "{ss ss? ss* so* so so? ss? so ss ss sO? sO? so so}", "name", assignment->name, "title",
        assignment->title, "description", assignment->description, "late_until", late_until, "due",
        value_nullable_integer(assignment->due), "late_penalty",
        assignment->takes_late_work ? value_amount(assignment->late_penalty) : NULL, "late_period",
        period_names[assignment->late_period], "attempts",
        value_nullable_integer(assignment->attempts), "count",
        assignment_counting_names[assignment->counting], "reveal", reveal_names[assignment->reveal],
        "languages", assignment->languages, "with", assignment->with, "possible",
        value_amount(assignment_possible(assignment, true)), "groups", groups);
}

static bool decode_groups(struct assignment *assignment, const json_t *groups, struct error *error)
{
    assignment->group_count = json_array_size(groups);
    assignment->groups = memory_new(assignment->group_count, sizeof *assignment->groups);
    for (size_t i = 0; i < assignment->group_count; i++)
        if (!assignment_group_decode(&assignment->groups[i], json_array_get(groups, i), error))
            return false;
    assignment->is_lab = assignment->group_count > 0 && assignment->groups[0].is_puzzle;
    return true;
}

bool assignment_decode(struct assignment *assignment, const json_t *encoded, struct error *error)
{
    struct fields fields = {.object = encoded, .noun = "an assignment", .error = error};
    const char *title = fields_text_or_null(&fields, "title");
    *assignment = (struct assignment){
        .title = title ? memory_strdup(title) : NULL,
        .due = fields_integer_or_null(&fields, "due"),
        .takes_late_work = fields_has(&fields, "late_penalty"),
        .late_period = LATE_ONCE,
        .attempts = fields_integer_or_null(&fields, "attempts"),
        .counting = (enum counting)fields_choice(&fields, "count", assignment_counting_names),
        .reveal = REVEAL_HINT,
        .with = json_incref(fields_array(&fields, "with")),
    };
    snprintf(assignment->name, sizeof assignment->name, "%s", fields_text(&fields, "name"));
    if (assignment->takes_late_work)
        assignment->late_penalty = fields_number(&fields, "late_penalty");
    /* These may be missing, since 1.0.0 had none of them. */
    if (json_object_get(encoded, "reveal"))
        assignment->reveal = (enum reveal)fields_choice(&fields, "reveal", reveal_names);
    if (json_object_get(encoded, "description"))
        assignment->description = memory_strdup(fields_text(&fields, "description"));
    if (json_object_get(encoded, "late_until"))
        assignment->late_until = fields_integer(&fields, "late_until");
    if (fields_has(&fields, "late_period"))
        assignment->late_period =
            (enum late_period)fields_choice(&fields, "late_period", period_names);
    if (fields_has(&fields, "languages"))
        assignment->languages = json_incref(fields_array(&fields, "languages"));
    const json_t *groups = fields_array(&fields, "groups");
    return !fields.failed && decode_groups(assignment, groups, error);
}

struct assignment_group assignment_group_copy(const struct assignment_group *group)
{
    struct assignment_group copy = *group;
    copy.settings = json_copy(group->settings);
    return copy;
}

bool assignment_group_plan(struct assignment_group *group, struct error *error)
{
    struct plan plan;
    if (group->is_puzzle)
        return lab_plan_group(group, error);
    if (!plan_init(&plan, group->settings, error))
        return false;
    group->test_count = plan.test_count;
    group->seconds = (int64_t)plan_seconds(&plan);
    return true;
}

static json_t *describe_puzzle(const struct puzzle *puzzle)
{
    struct referee referee;
    struct report report;
    referee_init(&referee, puzzle, NULL);
    referee_report(&referee, NULL, &report);
    json_auto_t *encoded = codec_encode_report(&report);
    return value_pick(encoded, "disks", "puzzle", "optimum");
}

static json_t *describe_test(const struct plan *plan, const struct puzzle *puzzle)
{
    struct buffer input = {0};
    plan_input(plan, puzzle, &input);
    json_t *test = describe_puzzle(puzzle);
    if (plan->expect || plan->expect_from) /* it may be the answer */
        json_object_set_new(test, "optimum", json_null());
    if (puzzle->step)
        json_object_set_new(test, "step", json_sprintf("%ju", (uintmax_t)puzzle->step));
    json_object_set_new(test, "input", value_clean_text(buffer_string(&input), input.length));
    buffer_deinit(&input);
    return test;
}

json_t *assignment_group_describe_tests(const struct assignment_group *group)
{
    json_t *tests = json_array();
    struct plan plan;
    struct puzzle puzzle;
    struct error unused;
    if (group->is_puzzle && lab_read_puzzle(group, &puzzle, &unused))
        json_array_append_new(tests, describe_puzzle(&puzzle));
    else if (plan_init(&plan, group->settings, &unused))
        for (int i = 0; i < plan.test_count; i++)
            json_array_append_new(tests, describe_test(&plan, &plan.puzzles[i]));
    return tests;
}

double assignment_possible(const struct assignment *assignment, bool with_hidden)
{
    double possible = 0;
    for (size_t i = 0; i < assignment->group_count; i++)
        if (with_hidden || !assignment->groups[i].hidden)
            possible += assignment->groups[i].points;
    return possible;
}
