#include "judge/group.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "judge/diagnose.h"
#include "judge/fixed_size.h"
#include "judge/test_json.h"
#include "wire/codec.h"

/* A group's verdict, message, diagnosis and notes are those of a report. */
static json_t *encode_group(const struct report *summary, int passed, int total)
{
    static const char *const keys[] = {"verdict", "message", "diagnosis", "notes"};
    json_auto_t *report = codec_encode_report(summary);
    json_t *group = json_object();
    for (size_t i = 0; i < LENGTH_OF(keys); i++)
        json_object_set(group, keys[i], json_object_get(report, keys[i]));
    json_object_update_new(group, json_pack("{si si sn s[] s[]}", "passed", passed, "total", total,
                                            "fixed_size", "accepted_by", "tests"));
    return group;
}

static void append(json_t *group, const char *list, json_t *item)
{
    json_array_append_new(json_object_get(group, list), item);
}

static int count_passed(const struct test_set *set)
{
    int passed = 0;
    for (int i = 0; i < set->count; i++)
        passed += verdict_passes(set->tests[i]->report.verdict);
    return passed;
}

/* The largest test speaks for a passing set, with the notes of the last that has any. */
static struct report summarize(const struct test_set *set)
{
    const struct test_run *failure = test_set_first_failure(set);
    if (failure)
        return failure->report;
    struct report summary = set->tests[set->count - 1]->report;
    for (int i = set->count - 1; i >= 0 && !summary.note_count; i--) {
        const struct report *report = &set->tests[i]->report;
        summary.note_count = report->note_count;
        memcpy(summary.notes, report->notes, sizeof summary.notes);
    }
    return summary;
}

static json_t *judge_as_tested(struct test_set *set, struct test_context *context)
{
    const struct plan *plan = context->plan;
    diagnose_tests(set, context->program);
    struct report summary = summarize(set);
    json_t *group = encode_group(&summary, count_passed(set), plan->test_count);
    if (!verdict_passes(summary.verdict) && test_set_passes_to_any(set, context))
        append(group, "accepted_by", json_string("to-any"));
    for (int i = 0; i < plan->test_count; i++)
        append(group, "tests",
               i < set->count
                   ? test_json_encode(set->tests[i], plan)
                   : test_json_skipped(&plan->puzzles[i], set->tests[set->count - 1], plan));
    return group;
}

static struct report summarize_fixed(const struct test_run *own, bool any_size)
{
    struct report summary = own->report;
    bool right = verdict_passes(summary.verdict);
    bool cut_short = test_run_passed_limit(own) && own->text_verdict == VERDICT_UNFINISHED;
    char size[32];
    text_format(size, sizeof size, "%s%d disks", cut_short ? "at least " : "",
                summary.puzzle.disks);
    if (right && !any_size)
        report_overrule(&summary, VERDICT_FIXED_SIZE, NULL, "solves %s whatever number it is given",
                        size);
    else
        report_add_note(&summary,
                        "The program ignores its input, so it was judged at its own "
                        "size: %s.",
                        size);
    if (!any_size && !summary.diagnosis_code) {
        summary.diagnosis_code = "fixed-size";
        text_format(summary.diagnosis_message, sizeof summary.diagnosis_message,
                    "the program always plays with %s; read the number from the input", size);
    }
    return summary;
}

/* The one test at the program's own size stands in for the plan's tests. */
static json_t *judge_at_own_size(struct test_set *own, int passed_as_tested,
                                 struct test_context *context)
{
    const struct plan *plan = context->plan;
    const struct test_run *test = own->tests[0];
    diagnose_tests(own, context->program);
    struct report summary = summarize_fixed(test, plan->any_size);
    bool right = verdict_passes(test->report.verdict);
    int passed = !right ? 0 : plan->any_size ? plan->test_count : passed_as_tested;
    json_t *group = encode_group(&summary, passed, plan->test_count);
    json_object_set_new(group, "fixed_size", json_integer(test->report.puzzle.disks));

    bool to_any = !right && test_set_passes_to_any(own, context);
    if (!plan->any_size && (right || to_any))
        append(group, "accepted_by", json_string("any-size"));
    if (to_any)
        append(group, "accepted_by", json_string("to-any"));
    append(group, "tests", test_json_encode(test, plan));
    return group;
}

json_t *group_judge(struct test_context *context)
{
    struct test_set set, own = {0};
    test_set_init(&set, context);
    if (test_set_first_failure(&set))
        own.tests[0] = fixed_size_judge(&set, context);
    own.count = own.tests[0] != NULL;
    json_auto_t *group = own.count ? judge_at_own_size(&own, count_passed(&set), context)
                                   : judge_as_tested(&set, context);
    if (context->program->note[0])
        append(group, "notes", json_string(context->program->note));
    test_json_fit(group, context->plan->test_count);
    test_set_deinit(&own);
    test_set_deinit(&set);
    return context->broken ? NULL : json_incref(group);
}

json_t *group_refuse(const struct program_fault *fault, int total)
{
    struct report summary = {.diagnosis_code = fault->diagnosis_code};
    report_overrule(&summary, fault->verdict, NULL, "%s", fault->message);
    memcpy(summary.diagnosis_message, summary.message, sizeof summary.message);
    return encode_group(&summary, 0, total);
}
