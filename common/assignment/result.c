#include "assignment/result.h"

#include "assignment/assignment.h"
#include "assignment/score.h"
#include "wire/codec.h"

static void add_tests(json_t *tests, const json_t *group)
{
    size_t i;
    json_t *test;
    json_array_foreach (json_object_get(group, "tests"), i, test) {
        json_t *copy = json_copy(test);
        if (value_has(group, "name"))
            json_object_set(copy, "group", json_object_get(group, "name"));
        json_array_append_new(tests, copy);
    }
}

/* Our own failure must show whatever else happened, and "optimal" must be true of every group. */
static int weight_of(const json_t *group)
{
    enum verdict verdict = codec_decode_verdict(group);
    return verdict == VERDICT_JUDGE_ERROR ? 3
           : !verdict_passes(verdict)     ? 2
                                          : verdict != VERDICT_OPTIMAL;
}

static json_t *combine_groups(const json_t *result, bool show_hidden)
{
    json_t *tests = json_array(), *notes = json_array();
    const json_t *group, *telling = NULL;
    json_int_t passed = 0, total = 0;
    size_t i;
    json_array_foreach (json_object_get(result, "groups"), i, group) {
        if (value_flag(group, "hidden") && !show_hidden)
            continue;
        if (!telling || weight_of(group) > weight_of(telling))
            telling = group;
        passed += value_integer(group, "passed");
        total += value_integer(group, "total");
        add_tests(tests, group);
        value_extend_distinct(notes, json_object_get(group, "notes"));
    }
    return json_pack("{sO? sO? sO? sO? sI sI sO? sO? so sO? sb so}", "verdict",
                     json_object_get(telling, "verdict"), "message",
                     json_object_get(telling, "message"), "diagnosis",
                     json_object_get(telling, "diagnosis"), "language",
                     json_object_get(result, "language"), "passed", passed, "total", total,
                     "fixed_size", json_object_get(telling, "fixed_size"), "accepted_by",
                     json_object_get(telling, "accepted_by"), "notes", notes, "compiler_output",
                     json_object_get(result, "compiler_output"), "sandbox_failed",
                     value_flag(result, "sandbox_failed"), "tests", tests);
}

static void add_scores(json_t *outcome, const json_t *groups, bool show_hidden)
{
    json_t *scored = json_array();
    bool failed = value_is(outcome, "verdict", verdict_name(VERDICT_JUDGE_ERROR));
    double score = 0;
    size_t i;
    const json_t *group;
    json_array_foreach (groups, i, group) {
        if (value_flag(group, "hidden") && !show_hidden)
            continue;
        json_t *row = value_pick(group, "name", "hidden", "verdict", "passed", "total", "possible");
        json_object_set_new(row, "score", value_amount(score_of_group(group)));
        json_array_append_new(scored, row);
        score += score_of_group(group);
    }
    json_object_update_new(
        outcome,
        json_pack("{so? so so}", "score", failed ? NULL : value_amount(score), "possible",
                  value_amount(assignment_possible(groups, show_hidden)), "groups", scored));
}

json_t *result_describe(const json_t *result, bool show_hidden)
{
    const json_t *groups = json_object_get(result, "groups");
    json_t *outcome = combine_groups(result, show_hidden);
    if (value_has(json_array_get(groups, 0), "possible"))
        add_scores(outcome, groups, show_hidden);
    return outcome;
}

static json_t *summarize(const json_t *result, bool show_hidden)
{
    json_auto_t *outcome = result_describe(result, show_hidden);
    return value_pick(outcome, "verdict", "diagnosis", "passed", "total", "score", "possible");
}

json_t *result_summarize(const json_t *result)
{
    return json_pack("{so so}", "all", summarize(result, true), "visible",
                     summarize(result, false));
}

json_t *result_of_failure(const json_t *request, const char *message)
{
    json_t *groups = json_array();
    for (size_t i = 0; i < json_array_size(json_object_get(request, "groups")); i++)
        json_array_append_new(groups, json_pack("{ss ss s[] s[]}", "verdict",
                                                verdict_name(VERDICT_JUDGE_ERROR), "message",
                                                message, "accepted_by", "tests"));
    return json_pack("{so ss}", "groups", groups, "failure", message);
}
