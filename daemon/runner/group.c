#include "group.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "fixed_size.h"
#include "record.h"
#include "suspicion.h"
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

static int count_passed(const struct series *series)
{
    int passed = 0;
    for (int i = 0; i < series->count; i++)
        passed += verdict_passes(series->trials[i]->report.verdict);
    return passed;
}

/* The largest test speaks for a passing series, with the notes of the last that has any. */
static struct report summarize(const struct series *series)
{
    const struct trial *failure = series_first_failure(series);
    if (failure)
        return failure->report;
    struct report summary = series->trials[series->count - 1]->report;
    for (int i = series->count - 1; i >= 0 && !summary.note_count; i--) {
        const struct report *report = &series->trials[i]->report;
        summary.note_count = report->note_count;
        memcpy(summary.notes, report->notes, sizeof summary.notes);
    }
    return summary;
}

static json_t *judge_as_tested(struct series *series, struct bench *bench)
{
    const struct plan *plan = bench->plan;
    suspicion_diagnose(series, bench->program);
    struct report summary = summarize(series);
    json_t *group = encode_group(&summary, count_passed(series), plan->test_count);
    if (!verdict_passes(summary.verdict) && series_passes_to_any(series, bench))
        append(group, "accepted_by", json_string("to-any"));
    for (int i = 0; i < plan->test_count; i++)
        append(group, "tests",
               i < series->count
                   ? record_trial(series->trials[i], plan)
                   : record_skipped(&plan->puzzles[i], series->trials[series->count - 1], plan));
    return group;
}

static struct report summarize_fixed(const struct trial *own, bool any_size)
{
    struct report summary = own->report;
    bool right = verdict_passes(summary.verdict);
    bool cut_short = trial_ran_away(own) && own->text_verdict == VERDICT_UNFINISHED;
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

/* The one trial at the program's own size stands in for the plan's tests. */
static json_t *judge_at_own_size(struct series *own, int passed_as_tested, struct bench *bench)
{
    const struct plan *plan = bench->plan;
    const struct trial *trial = own->trials[0];
    suspicion_diagnose(own, bench->program);
    struct report summary = summarize_fixed(trial, plan->any_size);
    bool right = verdict_passes(trial->report.verdict);
    int passed = !right ? 0 : plan->any_size ? plan->test_count : passed_as_tested;
    json_t *group = encode_group(&summary, passed, plan->test_count);
    json_object_set_new(group, "fixed_size", json_integer(trial->report.puzzle.disks));

    bool to_any = !right && series_passes_to_any(own, bench);
    if (!plan->any_size && (right || to_any))
        append(group, "accepted_by", json_string("any-size"));
    if (to_any)
        append(group, "accepted_by", json_string("to-any"));
    append(group, "tests", record_trial(trial, plan));
    return group;
}

json_t *group_judge(struct bench *bench)
{
    struct series series, own = {0};
    series_init(&series, bench);
    if (series_first_failure(&series))
        own.trials[0] = fixed_size_judge(&series, bench);
    own.count = own.trials[0] != NULL;
    json_auto_t *group = own.count ? judge_at_own_size(&own, count_passed(&series), bench)
                                   : judge_as_tested(&series, bench);
    if (bench->program->note[0])
        append(group, "notes", json_string(bench->program->note));
    record_fit(group, bench->plan->test_count);
    series_deinit(&own);
    series_deinit(&series);
    return bench->broken ? NULL : json_incref(group);
}

json_t *group_refuse(const struct program_fault *fault, int total)
{
    struct report summary = {.diagnosis_code = fault->diagnosis_code};
    report_overrule(&summary, fault->verdict, NULL, "%s", fault->message);
    memcpy(summary.diagnosis_message, summary.message, sizeof summary.message);
    return encode_group(&summary, 0, total);
}
