#include "job_json.h"

#include "base/memory.h"
#include "base/text.h"
#include "cells.h"
#include "exercise/cases.h"
#include "exercise/exercise.h"
#include "quote.h"
#include "submission/filename.h"
#include "wire/codec.h"

/* 128 tests and the compiler's output must stay below 1 MiB. */
enum { BYTES_PER_TEST = 7680, SHOWN_ERRORS = 2000, SHOWN_INPUT = 1000 };

static struct source_uploads decode_files(const json_t *files)
{
    size_t count = json_array_size(files);
    struct source_uploads uploads = {memory_new(count + 1, sizeof *uploads.files), count};
    for (size_t i = 0; i < count; i++) {
        const json_t *file = json_array_get(files, i);
        uploads.files[i] = (struct source_upload){
            .name = value_text(file, "name"),
            .bytes = value_text(file, "data"),
            .length = json_string_length(json_object_get(file, "data")),
            .executable = value_flag(file, "executable"),
        };
    }
    return uploads;
}

/* Moves the programs of `expect-from` out of the files that run with a student's. */
static struct source_uploads take_expect_from(struct source_uploads *with)
{
    struct source_uploads taken = {memory_new(with->count + 1, sizeof *taken.files), 0};
    size_t count = with->count;
    with->count = 0;
    for (size_t i = 0; i < count; i++) {
        struct source_uploads *list =
            text_starts_with(with->files[i].name, FILENAME_EXPECTED) ? &taken : with;
        list->files[list->count++] = with->files[i];
    }
    return taken;
}

static struct string_list decode_names(const json_t *names)
{
    struct string_list list = {0};
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        string_list_add(&list, name ? name : "");
    }
    return list;
}

bool job_json_is_confined(const json_t *request)
{
    return !json_is_false(json_object_get(request, "sandbox"));
}

static uint64_t decode_fix_ms(const json_t *request, const struct plan *plan)
{
    uint64_t asked =
        plan->fix_time ? plan->fix_ms : (uint64_t)value_integer(request, "default_fix_ms");
    return (uint64_t)count_min(asked, (uint64_t)value_integer(request, "most_fix_ms"));
}

bool job_json_decode(struct job *job, const json_t *request, struct error *error)
{
    const json_t *groups = json_object_get(request, "groups");
    job_init(job, json_array_size(groups));
    job->confined = job_json_is_confined(request);
    job->request.files = decode_files(json_object_get(request, "files"));
    job->request.with = decode_files(json_object_get(request, "with"));
    job->expect_from = take_expect_from(&job->request.with);
    job->request.languages = decode_names(json_object_get(request, "languages"));
    bool planned = job->group_count > 0 || error_set(error, ERROR_USAGE, "no tests given");
    for (size_t i = 0; i < job->group_count; i++) {
        const json_t *group = json_array_get(groups, i);
        job->groups[i].hidden = value_flag(group, "hidden");
        planned &= plan_init(&job->groups[i].plan, json_object_get(group, "settings"), error);
        job->groups[i].plan.expected = json_object_get(request, "expected");
        job->groups[i].fix_ms = decode_fix_ms(request, &job->groups[i].plan);
    }
    return planned;
}

static json_t *encode_errors(const struct buffer *errors)
{
    if (!errors->length)
        return json_null();
    size_t start = errors->length > SHOWN_ERRORS ? errors->length - SHOWN_ERRORS : 0;
    for (int i = 0; start && i < 3 && text_is_continuation(errors->data[start]); i++)
        start++;
    return value_clean_text(errors->data + start, errors->length - start);
}

static json_t *encode_input(const struct plan *plan, const struct puzzle *puzzle)
{
    char shown[SHOWN_INPUT];
    struct buffer input = {0};
    if (plan->cases)
        cases_input(plan, plan->puzzles, plan->test_count, &input);
    else
        plan_input(plan, puzzle, &input);
    text_clean_lines(shown, sizeof shown, buffer_string(&input), input.length);
    buffer_deinit(&input);
    return json_string(shown);
}

/* The optimum of a skipped test would give its answer away, like that of any other. */
static void add_value(json_t *object, const struct test_run *test, const struct plan *plan)
{
    const struct report *report = &test->report;
    uint64_t step = test->execution.given.step;
    bool is_value = plan->exercise->kind == EXERCISE_VALUE;
    json_object_set_new(object, "exercise", json_string(is_value ? "value" : "moves"));
    json_object_set_new(object, "step", step ? json_sprintf("%ju", (uintmax_t)step) : json_null());
    json_object_set_new(object, "expected", value_nullable_text(report->expected));
    json_object_set_new(object, "found", value_nullable_text(report->found));
    static const char *const of_moves[] = {"optimum", "remaining", "proven", "excerpt"};
    for (size_t i = 0; is_value && i < LENGTH_OF(of_moves); i++)
        json_object_set_new(object, of_moves[i], json_null());
}

static json_t *encode_test(const struct test_run *test, const struct plan *plan, bool is_called)
{
    const struct execution *execution = &test->execution;
    json_t *object = codec_encode_report(&test->report);
    json_object_set_new(object, "cpu_ms", json_integer((json_int_t)execution->end.cpu_ms));
    json_object_set_new(object, "memory_kib", json_integer((json_int_t)execution->end.memory_kib));
    json_object_set_new(object, "stderr", encode_errors(&execution->errors));
    json_object_set_new(object, "input",
                        is_called ? json_string("") : encode_input(plan, &execution->given));
    json_object_set_new(object, "excerpt",
                        test->skipped ? json_null()
                                      : codec_encode_excerpt(test->log, &test->report));
    json_object_set_new(object, "output", quote_output(test, plan));
    json_object_set_new(object, "skipped", json_boolean(test->skipped));
    add_value(object, test, plan);
    return object;
}

static size_t packed_size(const json_t *value)
{
    struct buffer packed = {0};
    value_write(&packed, value);
    size_t size = packed.length;
    buffer_deinit(&packed);
    return size;
}

/* Drops details until a group fits the room for its tests, whatever other groups take. */
static void fit_group(json_t *group, const struct group_result *result)
{
    static const struct {
        const char *key;
        bool of_failures;
    } details[] = {
        {"excerpt", false}, {"stderr", false}, {"excerpt", true}, {"stderr", true},
        {"output", true},   {"input", true},   {"ignored", true},
    };
    const json_t *tests = json_object_get(group, "tests");
    size_t room = (size_t)result->total * BYTES_PER_TEST, size = packed_size(group);
    for (size_t d = 0; d < LENGTH_OF(details); d++) {
        for (size_t i = json_array_size(tests); i-- > 0 && size > room;) {
            json_t *test = json_array_get(tests, i);
            if (!details[d].of_failures && !verdict_passes(result->set.tests[i]->report.verdict))
                continue;
            size -= packed_size(json_object_get(test, details[d].key)) - 1;
            json_object_set_new(test, details[d].key, json_null());
        }
    }
}

/* A group's verdict, reason, message, diagnosis, notes and review are those of a report. */
static json_t *encode_verdict(const struct group_result *result)
{
    json_auto_t *report = codec_encode_report(&result->report);
    json_t *group =
        value_pick(report, "verdict", "reason", "message", "diagnosis", "notes", "review");
    if (result->note[0])
        json_array_append_new(json_object_get(group, "notes"), json_string(result->note));
    return group;
}

static json_t *encode_accepted_by(const struct group_result *result)
{
    json_t *options = json_array();
    if (result->accepted_by.any_size)
        json_array_append_new(options, json_string("any-size"));
    if (result->accepted_by.to_any)
        json_array_append_new(options, json_string("to-any"));
    if (result->accepted_by.call)
        json_array_append_new(options, json_string("call"));
    if (result->accepted_by.expect)
        json_array_append_new(options, json_string("expect"));
    return options;
}

static json_t *encode_called(const struct call_description *called)
{
    if (!called->answer)
        return json_null();
    return json_pack("{ss ss ss ss}", "function", called->function, "call", called->call, "answer",
                     called->answer, "example", called->example);
}

static json_t *encode_group(const struct group_result *result, const struct plan *plan,
                            const struct source_uploads *files)
{
    json_t *group = encode_verdict(result), *tests = json_array();
    for (int i = 0; i < result->set.count; i++)
        json_array_append_new(tests,
                              encode_test(result->set.tests[i], plan, result->called.answer));
    json_object_set_new(group, "passed", json_integer(result->passed));
    json_object_set_new(group, "total", json_integer(result->total));
    json_object_set_new(group, "fixed_size", value_nullable_integer(result->fixed_size));
    json_object_set_new(group, "recursive",
                        result->recursive == RECURSION_UNKNOWN
                            ? json_null()
                            : json_boolean(result->recursive == RECURSION_YES));
    json_object_set_new(group, "accepted_by", encode_accepted_by(result));
    json_object_set_new(group, "called", encode_called(&result->called));
    json_object_set_new(
        group, "source",
        quote_source(files, result->report.diagnosis_file, result->report.diagnosis_line));
    json_object_set_new(group, "tests", tests);
    fit_group(group, result);
    return group;
}

static void add_compiler_output(json_t *result, const char *key, const struct build *build,
                                const struct source_uploads *files)
{
    const struct buffer *output = &build->compiler_output;
    json_object_set_new(
        result, key, output->length ? value_clean_text(output->data, output->length) : json_null());
    cells_place_text(result, key, files, &build->program);
}

json_t *job_json_encode(const struct job *job)
{
    const struct recipe *recipe = job->shown->program.recipe;
    json_t *groups = json_array();
    const struct source_uploads *files = &job->request.files;
    for (size_t i = 0; i < job->group_count; i++) {
        json_t *group = encode_group(&job->groups[i].result, &job->groups[i].plan, files);
        cells_place_group(group, files, &job->shown->program);
        json_array_append_new(groups, group);
    }
    json_t *result =
        json_pack("{ss? so sb}", "language", recipe ? recipe->name : NULL, "groups", groups,
                  "sandbox_failed", job->shown->sandbox_failed || job->conversions.sandbox_failed);
    add_compiler_output(result, "compiler_output", job->shown_visible, files);
    /* A compiler may quote the call that a hidden group makes. */
    if (job->shown != job->shown_visible)
        add_compiler_output(result, "hidden_compiler_output", job->shown, files);
    return result;
}
