#include "judge/failure.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "program/code.h"
#include "program/place.h"

static const char *text_or_empty(const char *text)
{
    return text ? text : "";
}

bool failure_may_have_fix(const struct group_result *result, const struct recipe *recipe)
{
    enum verdict verdict = result->report.verdict;
    const char *diagnosis = text_or_empty(result->report.diagnosis_code);
    return recipe && recipe_can_call(recipe) && !verdict_passes(verdict) &&
           verdict != VERDICT_UNSUPPORTED && verdict != VERDICT_JUDGE_ERROR &&
           verdict != VERDICT_WRONG_METHOD && verdict != VERDICT_FIXED_SIZE &&
           strcmp(diagnosis, mistake_code(MISTAKE_OTHER_PUZZLE)) != 0 &&
           strcmp(diagnosis, mistake_code(MISTAKE_EMPTY_SOLVER)) != 0;
}

const struct student_file *failure_find_file(const struct failure *failure, const char *name)
{
    for (size_t i = 0; i < failure->suspect.file_count; i++)
        if (strcmp(failure->files[i].name, name) == 0)
            return &failure->files[i];
    return NULL;
}

/* The command that lists functions is given the files that make the program, and no others. */
static bool is_listed(const struct program *listing, const char *uploaded_name)
{
    for (size_t i = 0; i < listing->run.count; i++) {
        const char *name = listing->run.items[i];
        text_skip_prefix(&name, "./");
        struct place place = place_of(listing, name, 1);
        if (place.line && strcmp(place.file, uploaded_name) == 0)
            return true;
    }
    return false;
}

static void add_file(struct failure *failure, const struct source_upload *upload)
{
    struct buffer text = {0};
    buffer_append(&text, upload->bytes, upload->length);
    if (!code_normalize(&text)) {
        buffer_deinit(&text);
        return;
    }
    failure->files[failure->suspect.file_count++] = (struct student_file){
        .name = memory_string(upload->name, strlen(upload->name)),
        .text = buffer_string(&text),
        .code =
            code_mask(buffer_string(&text), recipe_value(failure->suspect.recipe, RECIPE_COMMENTS)),
    };
}

static void add_files(struct failure *failure, struct program_request request)
{
    const struct source_uploads *uploads = &request.files;
    failure->suspect.files = failure->files =
        memory_new(uploads->count + 1, sizeof *failure->files);
    SCOPED(program) listing = {0};
    struct refusal unused;
    request.purpose = PROGRAM_OUTLINE;
    if (!failure->suspect.recipe || !program_init(&listing, &request, &unused))
        return;
    for (size_t i = 0; i < uploads->count; i++)
        if (is_listed(&listing, uploads->files[i].name))
            add_file(failure, &uploads->files[i]);
}

static void note_test(struct clues *evidence, const struct test_run *test)
{
    const struct execution *execution = &test->execution;
    evidence->symptom = execution->symptom;
    evidence->signal = execution->end.cause == END_SIGNALLED ? execution->end.code : 0;
    evidence->output = execution->opening.length ? execution->opening.data : "";
    evidence->errors = execution->errors.length ? execution->errors.data : "";
    evidence->puzzle = &test->report.puzzle;
    evidence->moves = test->log->opening;
    evidence->move_count = (size_t)count_min(test->log->count, MOVE_LOG_OPENING_MOVES);
}

static void note_outputs(struct failure *failure, const struct test_set *set)
{
    for (int i = 0; i < set->count; i++) {
        const struct test_run *test = set->tests[i];
        if (test->read_all && test->log->count <= MOVE_LOG_OPENING_MOVES)
            failure->outputs[failure->suspect.evidence.output_count++] =
                (struct diagnosis_evidence){&test->report.puzzle, test->log->opening,
                                            test->log->count};
    }
}

static void gather_evidence(struct failure *failure, const struct group_result *result,
                            const struct build *build)
{
    const struct report *report = &result->report;
    failure->suspect.evidence = (struct clues){
        .verdict = report->verdict,
        .reason = text_or_empty(report->reason),
        .diagnosis = text_or_empty(report->diagnosis_code),
        .file = "",
        .output = "",
        .errors = "",
        .compiler_output = build->compiler_output.length ? build->compiler_output.data : "",
        .outputs = failure->outputs,
        .fixed_size = result->fixed_size,
        .is_called = result->called.answer != NULL,
    };
    struct test_run *test = test_set_first_failure(&result->set);
    if (test) {
        buffer_string(&test->execution.opening);
        note_test(&failure->suspect.evidence, test);
    }
    note_outputs(failure, &result->set);
}

void failure_init(struct failure *failure, const struct program_request *request,
                  const struct group_result *result, const struct build *build)
{
    *failure = (struct failure){.suspect.recipe = build->program.recipe};
    add_files(failure, *request);
    gather_evidence(failure, result, build);
}

void failure_deinit(struct failure *failure)
{
    for (size_t i = 0; i < failure->suspect.file_count; i++) {
        free(failure->files[i].name);
        free(failure->files[i].text);
        free(failure->files[i].code);
    }
    free(failure->files);
}
