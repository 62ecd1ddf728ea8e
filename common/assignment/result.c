#include "assignment/result.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/setting.h"
#include "exercise/plan.h"
#include "wire/codec.h"
#include "wire/fields.h"
#include "wire/value.h"

/* The groups of a result that someone may see. */
struct result {
    const json_t *encoded;
    bool scored; /* its groups are an assignment's */
    bool shows_hidden;
    size_t group_count;
    struct result_group *groups;
    json_t *review;
};

double result_credit(const struct assignment_group *group, enum verdict verdict)
{
    if (verdict_passes(verdict))
        return 1;
    return verdict_is_solved(verdict) ? group->solved_share / 100 : 0;
}

static bool asks_for(const struct result_group *group, const char *flag)
{
    const char *setting = value_string(group->asked.settings, flag);
    bool is_set = false;
    struct error unused;
    return setting && setting_flag(flag, setting, &is_set, &unused) && is_set;
}

/* Such a program was judged once, at its own size, in place of the group's tests. */
static double credit_at_fixed_size(const struct result_group *group)
{
    if (asks_for(group, "any-size") || asks_for(group, "lenient"))
        return result_credit(&group->asked, group->verdict);
    return group->asked.scoring == SCORING_EACH ? (double)group->passed / group->asked.test_count
                                                : 0;
}

static double credit_of_tests(const struct result_group *group)
{
    double least = group->verdict_count > 0 ? 1 : 0, sum = 0;
    for (size_t i = 0; i < group->verdict_count; i++) {
        double credit = result_credit(&group->asked, group->verdicts[i]);
        least = credit < least ? credit : least;
        sum += credit;
    }
    return group->asked.scoring == SCORING_EACH ? sum / group->asked.test_count : least;
}

double result_score_group(const struct result_group *group)
{
    return group->asked.points *
           (group->fixed_size ? credit_at_fixed_size(group) : credit_of_tests(group));
}

static bool decode_tests(struct result_group *group, const json_t *tests, struct error *error)
{
    struct fields fields = {.noun = "a test's result", .error = error};
    group->verdict_count = json_array_size(tests);
    group->verdicts = memory_new(group->verdict_count, sizeof *group->verdicts);
    for (size_t i = 0; i < group->verdict_count; i++) {
        fields.object = json_array_get(tests, i);
        group->verdicts[i] = fields_verdict(&fields, "verdict");
    }
    return !fields.failed;
}

static bool decode_group(struct result_group *group, const json_t *encoded, bool scored,
                         struct error *error)
{
    struct fields fields = {.object = encoded, .noun = "a group's result", .error = error};
    *group = (struct result_group){
        .asked = {.hidden = fields_flag(&fields, "hidden"),
                  .test_count = (int)fields_integer(&fields, "total")},
        .verdict = fields_verdict(&fields, "verdict"),
        .encoded = encoded,
    };
    /* Where the runner itself failed, nothing was counted. */
    if (group->verdict != VERDICT_JUDGE_ERROR || value_has(encoded, "passed")) {
        group->passed = (int)fields_integer(&fields, "passed");
        group->fixed_size = fields_has(&fields, "fixed_size");
    }
    const json_t *tests = fields_array(&fields, "tests");
    return !fields.failed && decode_tests(group, tests, error) &&
           (!scored || assignment_group_decode(&group->asked, encoded, error));
}

static bool is_unjudged(enum verdict verdict)
{
    return verdict == VERDICT_JUDGE_ERROR || verdict == VERDICT_UNSUPPORTED;
}

static bool is_ambiguous(const struct result_group *group)
{
    size_t i;
    const json_t *test;
    json_array_foreach (json_object_get(group->encoded, "tests"), i, test)
        if (value_is(test, "reason", "ambiguous"))
            return group->verdict == VERDICT_UNREADABLE;
    return false;
}

static void review_other_option(const struct result_group *group, struct review *review)
{
    struct buffer options = {0};
    size_t i;
    const json_t *option;
    json_array_foreach (json_object_get(group->encoded, "accepted_by"), i, option) {
        const char *name = json_string_value(option);
        if (name && strcmp(name, "expect") == 0)
            buffer_printf(&options, "%s --expect '" PLAN_COUNT_TEMPLATE "'", i ? " or" : "");
        else if (name)
            buffer_printf(&options, " --%s",
                          strcmp(name, "to-any") == 0 ? "to any"
                          : strcmp(name, "call") == 0 ? "call auto"
                                                      : name);
    }
    if (options.length && group->asked.name[0])
        review_add(review, REVIEW_OTHER_OPTION, "It would pass the group '%s' with%s.",
                   group->asked.name, buffer_string(&options));
    else if (options.length)
        review_add(review, REVIEW_OTHER_OPTION, "It would pass with%s.", buffer_string(&options));
    buffer_deinit(&options);
}

/* Whatever follows from a group's other fields is worked out here, so that old results get it. */
static void review_group(const struct result_group *group, struct review *review)
{
    if (is_unjudged(group->verdict) || is_ambiguous(group))
        review_add(review, REVIEW_NOT_JUDGED, "It could not be judged: %s",
                   value_text(group->encoded, "message"));
    review_other_option(group, review);
    codec_decode_review(json_object_get(group->encoded, "review"), review);
}

static json_t *encode_review(const struct result_group *groups, size_t count)
{
    struct review review = {0};
    for (size_t i = 0; i < count; i++)
        review_group(&groups[i], &review);
    return codec_encode_review(&review);
}

static void result_deinit(struct result *result)
{
    for (size_t i = 0; i < result->group_count; i++) {
        assignment_group_deinit(&result->groups[i].asked);
        free(result->groups[i].verdicts);
    }
    free(result->groups);
    json_decref(result->review);
}

/* A job that still waits has no groups, and nor has the doctor's. */
static bool decode(struct result *result, const json_t *encoded, bool show_hidden,
                   struct error *error)
{
    const json_t *groups = json_object_get(encoded, "groups"), *group;
    *result = (struct result){
        .encoded = encoded,
        .shows_hidden = show_hidden,
        .scored = value_has(json_array_get(groups, 0), "name"),
        .groups = memory_new(json_array_size(groups), sizeof *result->groups),
    };
    size_t i;
    json_array_foreach (groups, i, group)
        if ((show_hidden || !value_flag(group, "hidden")) &&
            !decode_group(&result->groups[result->group_count++], group, result->scored, error))
            return false;
    result->review = encode_review(result->groups, result->group_count);
    return true;
}

/* Our own failure must show whatever else happened, and "optimal" must be true of every group. */
static int weight_of(enum verdict verdict)
{
    return verdict == VERDICT_JUDGE_ERROR ? 3
           : !verdict_passes(verdict)     ? 2
                                          : verdict != VERDICT_OPTIMAL;
}

/* The group whose verdict is the whole result's. There must be one. */
static const struct result_group *find_deciding(const struct result *result)
{
    size_t deciding = 0;
    for (size_t i = 1; i < result->group_count; i++)
        if (weight_of(result->groups[i].verdict) > weight_of(result->groups[deciding].verdict))
            deciding = i;
    return &result->groups[deciding];
}

/* NULL unless the edited program passed every group that is shown. */
static json_t *find_fix(const struct result *result)
{
    json_t *fix = NULL;
    for (size_t i = 0; i < result->group_count; i++) {
        const json_t *group = result->groups[i].encoded;
        if (value_flag(group, "refutes_fix"))
            return NULL;
        fix = fix ? fix : json_object_get(group, "fix");
    }
    return fix;
}

static struct result_summary summarize(const struct result *result)
{
    struct result_summary summary = {.has_verdict = result->group_count > 0,
                                     .review = result->review,
                                     .has_fix = find_fix(result) != NULL,
                                     .has_possible = result->scored};
    if (summary.has_verdict) {
        const struct result_group *deciding = find_deciding(result);
        summary.verdict = deciding->verdict;
        summary.diagnosis = json_object_get(deciding->encoded, "diagnosis");
    }
    summary.has_score = result->scored && !result_is_unjudged(&summary);
    for (size_t i = 0; i < result->group_count; i++) {
        const struct result_group *group = &result->groups[i];
        summary.passed += group->passed;
        summary.total += group->asked.test_count;
        summary.score += result_score_group(group);
        summary.possible += group->asked.points;
    }
    return summary;
}

bool result_is_our_failure(const struct result_summary *summary)
{
    return summary->has_verdict && summary->verdict == VERDICT_JUDGE_ERROR;
}

bool result_is_unjudged(const struct result_summary *summary)
{
    struct review review = {0};
    result_summary_review(summary, &review);
    return review_has(&review, REVIEW_NOT_JUDGED);
}

void result_summary_review(const struct result_summary *summary, struct review *review)
{
    codec_decode_review(summary->review, review);
    if (summary->has_verdict && is_unjudged(summary->verdict))
        review_add(review, REVIEW_NOT_JUDGED, "It could not be judged: %s",
                   verdict_name(summary->verdict));
}

json_t *result_summary_encode(const struct result_summary *summary)
{
    struct review review = {0};
    result_summary_review(summary, &review);
    return json_pack("{ss? sO? sb si si so? so? so}", "verdict",
                     summary->has_verdict ? verdict_name(summary->verdict) : NULL, "diagnosis",
                     summary->diagnosis, "has_fix", summary->has_fix, "passed", summary->passed,
                     "total", summary->total, "score",
                     summary->has_score ? value_amount(summary->score) : NULL, "possible",
                     summary->has_possible ? value_amount(summary->possible) : NULL, "review",
                     codec_encode_review(&review));
}

bool result_summary_decode(struct result_summary *summary, const json_t *encoded,
                           struct error *error)
{
    struct fields fields = {.object = encoded, .noun = "a result", .error = error};
    *summary = (struct result_summary){
        .has_verdict = fields_has(&fields, "verdict"),
        .diagnosis = fields_object_or_null(&fields, "diagnosis"),
        .review = json_object_get(encoded, "review"),
        .has_fix = value_flag(encoded, "has_fix"),
        .passed = (int)fields_integer(&fields, "passed"),
        .total = (int)fields_integer(&fields, "total"),
        .has_score = fields_has(&fields, "score"),
        .has_possible = fields_has(&fields, "possible"),
    };
    if (summary->has_verdict)
        summary->verdict = fields_verdict(&fields, "verdict");
    if (summary->has_score)
        summary->score = fields_number(&fields, "score");
    if (summary->has_possible)
        summary->possible = fields_number(&fields, "possible");
    return !fields.failed;
}

json_t *result_summarize(const json_t *encoded, struct error *error)
{
    SCOPED(result) all = {0}, visible = {0};
    if (!decode(&all, encoded, true, error) || !decode(&visible, encoded, false, error))
        return NULL;
    struct result_summary of_all = summarize(&all), of_visible = summarize(&visible);
    return json_pack("{so so}", "all", result_summary_encode(&of_all), "visible",
                     result_summary_encode(&of_visible));
}

static void add_tests(json_t *tests, const json_t *group)
{
    size_t i;
    json_t *test;
    json_array_foreach (json_object_get(group, "tests"), i, test) {
        json_t *copy = json_copy(test);
        if (value_has(group, "name"))
            json_object_set(copy, "group", json_object_get(group, "name"));
        if (!value_has(test, "review")) /* 1.0.0 stored none */
            json_object_set_new(copy, "review", json_array());
        json_array_append_new(tests, copy);
    }
}

/* Any group that could tell, if the deciding one could not. NULL if none could. */
static json_t *find_recursive(const struct result *result, const json_t *deciding)
{
    json_t *found = json_object_get(deciding, "recursive");
    for (size_t i = 0; !json_is_boolean(found) && i < result->group_count; i++)
        found = json_object_get(result->groups[i].encoded, "recursive");
    return found;
}

static json_t *find_compiler_output(const struct result *result)
{
    json_t *of_hidden = json_object_get(result->encoded, "hidden_compiler_output");
    return result->shows_hidden && json_is_string(of_hidden)
               ? of_hidden
               : json_object_get(result->encoded, "compiler_output");
}

static json_t *describe_fix(const struct result *result, const json_t *summary)
{
    json_t *fix = json_copy(find_fix(result));
    json_int_t tests = value_has(fix, "fixed_size") ? 1 : value_integer(summary, "total");
    json_object_set_new(fix, "tests", json_integer(tests));
    bool wants_fix = false;
    for (size_t i = 0; i < result->group_count; i++)
        wants_fix |= value_flag(result->groups[i].encoded, "wants_fix");
    return json_pack("{so? sb}", "fix", fix, "searching",
                     wants_fix && value_flag(result->encoded, "searching"));
}

static json_t *combine_groups(const struct result *result, const json_t *summary)
{
    json_t *tests = json_array(), *notes = json_array();
    for (size_t i = 0; i < result->group_count; i++) {
        add_tests(tests, result->groups[i].encoded);
        value_extend_distinct(notes, json_object_get(result->groups[i].encoded, "notes"));
    }
    const json_t *deciding = result->group_count > 0 ? find_deciding(result)->encoded : NULL;
    json_t *combined = value_pick(deciding, "verdict", "reason", "message", "diagnosis", "source");
    json_object_update_new(combined, value_pick(result->encoded, "language"));
    json_object_update_new(combined, value_pick(summary, "passed", "total", "review"));
    json_object_update_new(combined, value_pick(deciding, "fixed_size", "accepted_by", "called"));
    json_object_update_new(combined, json_pack("{so sO? sb so}", "notes", notes, "compiler_output",
                                               find_compiler_output(result), "sandbox_failed",
                                               value_flag(result->encoded, "sandbox_failed"),
                                               "tests", tests));
    json_object_update_new(combined,
                           json_pack("{sO?}", "recursive", find_recursive(result, deciding)));
    json_object_update_new(combined, describe_fix(result, summary));
    return combined;
}

static json_t *describe_group(const struct result_group *group)
{
    json_t *described = value_pick(group->encoded, "name", "hidden", "verdict", "passed", "total",
                                   "possible", "called", "fix");
    json_object_set_new(described, "score", value_amount(result_score_group(group)));
    json_object_set_new(described, "review", encode_review(group, 1));
    return described;
}

json_t *result_describe(const json_t *encoded, bool show_hidden, struct error *error)
{
    SCOPED(result) result = {0};
    if (!decode(&result, encoded, show_hidden, error))
        return NULL;
    struct result_summary summary = summarize(&result);
    json_auto_t *totals = result_summary_encode(&summary);
    json_t *described = combine_groups(&result, totals);
    if (!result.scored)
        return described;
    json_t *groups = json_array();
    for (size_t i = 0; i < result.group_count; i++)
        json_array_append_new(groups, describe_group(&result.groups[i]));
    json_object_update_new(described, value_pick(totals, "score", "possible"));
    json_object_set_new(described, "groups", groups);
    return described;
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
