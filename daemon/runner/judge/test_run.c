/*
 * Output that fits the reader's window is kept, and judged once the program has ended. Longer
 * output is judged as it comes, and only the window is kept.
 */
#include "judge/test_run.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "exercise/cases.h"
#include "exercise/value_exercise.h"
#include "judge/exit_verdict.h"
#include "languages/recipe.h"
#include "sandbox/process.h"

enum {
    KEPT_ERRORS = 8 * 1024,
    LONGEST_HELD_LINE = 256,
    LEAST_STDERR_LIMIT = 16 << 20,
    LARGEST_OWN_SIZE = 13, /* sets the output limit while a program's size is unknown */
};

struct capture {
    struct test_context *context;
    const struct judge_options *options;
    struct test_run *test;
    const struct exercise *exercise;
    void *answer;
    bool settled; /* the answer was settled before its end, and has given its report */
    bool is_past_banner;
    struct buffer pending;   /* the last line, held back until we know that it is whole */
    struct buffer *recorded; /* gets stdout in place of an answer, or is NULL */
    uint64_t bytes[PROCESS_STDERR + 1];
};

void test_context_deinit(struct test_context *context)
{
    for (size_t i = 0; i < LENGTH_OF(context->searches); i++)
        search_free(context->searches[i].search);
}

const struct search *test_context_search(struct test_context *context, const struct puzzle *puzzle)
{
    if (context->plan->exercise->kind == EXERCISE_VALUE &&
        !value_exercise_needs_search(context->plan, puzzle))
        return NULL;
    struct search **search = &context->searches[puzzle->disks].search;
    struct puzzle *searched = &context->searches[puzzle->disks].puzzle;
    if (!*search || !search_is_shared(searched, puzzle)) {
        search_free(*search);
        *search = search_new(puzzle);
        *searched = *puzzle;
    }
    return *search;
}

static void capture_moves(void *context, const struct move *moves, const uint64_t *lines,
                          size_t count)
{
    struct test_run *test = context;
    uint64_t digest = test->digest;
    for (size_t i = 0; i < count; i++)
        digest = (digest ^ move_pack(moves[i])) * UINT64_C(0x100000001B3);
    test->digest = digest;
    for (uint64_t at = test->log->count, i = 0; i < count && at < LENGTH_OF(test->move_lines);)
        test->move_lines[at++] = lines[i++];
    move_log_add(test->log, moves, lines, count);
}

static void open_answer(struct capture *capture)
{
    const struct judge_options *options = capture->options;
    struct test_context *context = capture->context;
    struct answer_setup setup = {
        .plan = context->plan,
        .puzzle = &options->puzzle,
        .search = options->infer_disks ? NULL : test_context_search(context, &options->puzzle),
        .reading = options->reading,
        .place = &context->place,
        .infer_disks = options->infer_disks,
        .read_all = options->infer_disks || !capture->test->execution.overflowed,
        .listener = {capture_moves, capture->test},
    };
    capture->answer = capture->exercise->answer_new(&setup, &context->error);
    context->broken |= !capture->answer;
}

static void feed(struct capture *capture, const char *bytes, size_t length)
{
    if (!capture->answer || capture->settled || !length)
        return;
    capture->settled = !capture->exercise->answer_feed(capture->answer, bytes, length);
    if (capture->settled)
        capture->exercise->answer_finish(capture->answer, &capture->test->report);
}

static void feed_lines(struct capture *capture, const char *bytes, size_t length)
{
    struct buffer *pending = &capture->pending;
    buffer_append(pending, bytes, length);
    const char *end = memrchr(buffer_string(pending), '\n', pending->length);
    size_t whole = end ? (size_t)(end + 1 - pending->data) : 0;
    if (pending->length - whole > LONGEST_HELD_LINE)
        whole = pending->length;
    feed(capture, pending->data, whole);
    buffer_consume(pending, whole);
}

static void begin_judging(struct capture *capture)
{
    const struct buffer *opening = &capture->test->execution.opening;
    open_answer(capture);
    feed_lines(capture, opening->data, opening->length);
}

/* After any verdict but `illegal` we listen on, since a limit or a crash would outrank it. */
static bool capture_stdout(struct capture *capture, const char *bytes, size_t length)
{
    struct execution *execution = &capture->test->execution;
    if (capture->recorded) {
        buffer_append(capture->recorded, bytes, length);
        return true;
    }
    if (!execution->overflowed) {
        size_t room = READING_WINDOW - execution->opening.length,
               taken = length < room ? length : room;
        buffer_append(&execution->opening, bytes, taken);
        if (taken == length)
            return true;
        execution->overflowed = true;
        begin_judging(capture);
        bytes += taken;
        length -= taken;
    }
    feed_lines(capture, bytes, length);
    return !capture->settled || capture->test->report.verdict != VERDICT_ILLEGAL;
}

static bool capture_end(struct buffer *end, const char *bytes, size_t length)
{
    buffer_append(end, bytes, length);
    if (end->length > KEPT_ERRORS)
        buffer_consume(end, end->length - KEPT_ERRORS);
    return true;
}

/* How many of these bytes of stdout are a runtime's banner, which ends with a zero byte. */
static size_t measure_banner(struct capture *capture, const char *bytes, size_t length)
{
    if (capture->is_past_banner)
        return 0;
    bool has_banner = recipe_has_word(capture->context->program->recipe, RECIPE_BANNER, "yes");
    const char *end = has_banner ? memchr(bytes, '\0', length) : NULL;
    capture->is_past_banner = !has_banner || end;
    if (end)
        return (size_t)(end + 1 - bytes);
    return has_banner ? length : 0;
}

static bool capture_output(void *context, int stream, const char *bytes, size_t length)
{
    struct capture *capture = context;
    struct execution *execution = &capture->test->execution;
    if (stream == PROCESS_REPORT)
        return capture_end(capture->context->probe_report, bytes, length);
    uint64_t limit = execution->output_limit;
    if (stream == PROCESS_STDERR && limit < LEAST_STDERR_LIMIT)
        limit = LEAST_STDERR_LIMIT;
    size_t allowed = (size_t)count_min(length, limit - capture->bytes[stream]);
    capture->bytes[stream] += allowed;
    size_t banner = stream == PROCESS_STDOUT ? measure_banner(capture, bytes, allowed) : 0;
    if (!(stream == PROCESS_STDOUT ? capture_stdout(capture, bytes + banner, allowed - banner)
                                   : capture_end(&execution->errors, bytes, allowed)))
        return false;
    if (allowed < length) {
        execution->over_output_limit = true;
        execution->output_limit = limit;
    }
    return !execution->over_output_limit;
}

static uint64_t output_limit(const struct plan *plan, const struct judge_options *options)
{
    if (!options->infer_disks || options->puzzle.disks > LARGEST_OWN_SIZE)
        return plan_output_limit(plan, &options->puzzle);
    struct puzzle large = puzzle_resized(&options->puzzle, LARGEST_OWN_SIZE);
    return plan_output_limit(plan, &large);
}

static struct string_list command_for(const struct test_context *context,
                                      const struct puzzle *puzzle)
{
    struct string_list command = {0};
    for (size_t i = 0; i < context->program->run.count; i++)
        string_list_add(&command, context->program->run.items[i]);
    if (context->call)
        call_add_words(context->call, puzzle, &command);
    else if (context->plan->args || !context->run_mode || !context->run_mode->refuses_arguments)
        plan_arguments(context->plan, puzzle, &command);
    return command;
}

static struct process_files files_for(const struct test_context *context)
{
    struct process_files files = {0};
    if (context->run_mode && !context->run_mode->keeps_own_file)
        text_format(files.input, sizeof files.input, "%s", context->program->input_file);
    if (context->run_mode && context->run_mode->writes_file)
        text_format(files.output, sizeof files.output, "%s", context->program->output_file);
    return files;
}

/* Takes our shims' lines out of `errors`, and finds the symptom there. */
static void read_errors(struct execution *execution, const struct program *program)
{
    execution->input_end = inspect_take_input_end(&execution->errors);
    inspect_take_addresses(&execution->errors, execution->crash_addresses);
    if (execution->errors.length)
        execution->symptom =
            program_symptom(program, buffer_string(&execution->errors), execution->end.code != 0);
}

static void run_program(struct capture *capture, const struct puzzle *puzzles, int count)
{
    struct test_context *context = capture->context;
    const struct plan *plan = context->plan;
    struct execution *execution = &capture->test->execution;
    SCOPED(string_list) command = command_for(context, puzzles);
    struct buffer input = {0};
    if (!context->call)
        cases_input(plan, puzzles, count, &input);
    struct process process = {
        .kind = INIT_TEST,
        .arguments = command.items,
        .environment = context->program->environment.items,
        .input = &input,
        .files = files_for(context),
        .limits = {plan->cpu_ms, plan->wall_ms, plan->memory_bytes},
        .has_report = context->probe_report != NULL,
        .on_output = capture_output,
        .context = capture,
    };
    if (!context->broken && !process_run(&process, context->sandbox, &context->error))
        context->broken = true;
    execution->end = process.end;
    execution->took_input = process.took_input;
    read_errors(execution, context->program);
    buffer_deinit(&input);
}

static void weigh_part(const struct case_part *part, struct report *report)
{
    enum { LONGEST_QUOTE = 80 };
    char line[LONGEST_QUOTE];
    if (part->extra.length)
        report_overrule(report, VERDICT_WRONG_ANSWER, "extra-case",
                        "This is the last case, but your program went on to answer another: `%s`.",
                        text_clean(line, sizeof line, part->extra.bytes, part->extra.length));
    else if (part->answer.bytes && review_has(&report->review, REVIEW_SEVERAL_SOLUTIONS))
        report_overrule(report, VERDICT_WRONG_ANSWER, "extra-case",
                        "Your program printed more than one solution for this case.");
    else if (part->is_missing && !verdict_passes(report->verdict))
        report_overrule(report, VERDICT_WRONG_ANSWER, "missing-case",
                        "Your program's output ends before the answer to this case.");
}

/* A line that was cut off in the middle might read as a move that the program never made. */
static void conclude(struct capture *capture)
{
    struct test_run *test = capture->test;
    struct test_context *context = capture->context;
    if (!test->execution.overflowed)
        begin_judging(capture);
    if (exit_verdict_finished(&test->execution))
        feed(capture, capture->pending.data, capture->pending.length);
    if (capture->answer && !capture->settled)
        capture->exercise->answer_finish(capture->answer, &test->report);
    test->read_all = exit_verdict_finished(&test->execution) && !capture->settled;
    weigh_part(&test->execution.part, &test->report);
    test->text_verdict = test->report.verdict;
    if (context->broken)
        report_overrule(&test->report, VERDICT_JUDGE_ERROR, NULL, "%s", context->error.message);
    else
        exit_verdict_weigh(&test->execution, context, &test->report);
    capture->exercise->answer_free(capture->answer);
    buffer_deinit(&capture->pending);
}

static struct capture capture_for(struct test_context *context, const struct judge_options *options)
{
    struct test_run *test = memory_new(1, sizeof *test);
    test->log = memory_new(1, sizeof *test->log);
    test->report.puzzle = options->puzzle;
    return (struct capture){
        .context = context, .exercise = context->plan->exercise, .options = options, .test = test};
}

struct test_run *test_run_new(struct test_context *context, const struct puzzle *given,
                              const struct judge_options *options)
{
    struct capture capture = capture_for(context, options);
    struct execution *execution = &capture.test->execution;
    execution->given = *given;
    execution->output_limit = output_limit(context->plan, options);
    if (!options->infer_disks) /* now, and not while the program's clock runs */
        test_context_search(context, &options->puzzle);
    run_program(&capture, given, 1);
    capture.test->deferred = options->defer && !execution->overflowed;
    if (!capture.test->deferred)
        conclude(&capture);
    return capture.test;
}

void recording_deinit(struct recording *recording)
{
    buffer_deinit(&recording->execution.errors);
    buffer_deinit(&recording->output);
}

struct recording test_run_record(struct test_context *context, const struct puzzle *puzzles,
                                 int count, uint64_t most_bytes)
{
    struct test_run test = {.execution.output_limit = most_bytes};
    struct buffer output = {0};
    struct capture capture = {.context = context, .test = &test, .recorded = &output};
    run_program(&capture, puzzles, count);
    buffer_string(&output);
    return (struct recording){test.execution, output};
}

static struct buffer copy_buffer(const struct buffer *original)
{
    struct buffer copy = {0};
    buffer_append(&copy, original->data, original->length);
    buffer_string(&copy);
    return copy;
}

struct test_run *test_run_of_case(struct test_context *context, const struct execution *execution,
                                  const struct judge_options *options)
{
    struct capture capture = capture_for(context, options);
    struct execution *own = &capture.test->execution;
    *own = *execution;
    own->opening = (struct buffer){0};
    own->overflowed = false;
    own->errors = copy_buffer(&execution->errors);
    struct slice answer = execution->part.answer;
    for (size_t at = 0; at < answer.length; at += READING_WINDOW)
        capture_stdout(&capture, answer.bytes + at,
                       (size_t)count_min(answer.length - at, READING_WINDOW));
    conclude(&capture);
    return capture.test;
}

struct test_run *test_run_again(struct test_context *context, const struct test_run *earlier,
                                const struct judge_options *options)
{
    if (earlier->execution.part.answer.bytes)
        return test_run_of_case(context, &earlier->execution, options);
    if (earlier->execution.overflowed)
        return test_run_new(context, &earlier->execution.given, options);
    struct capture capture = capture_for(context, options);
    struct execution *execution = &capture.test->execution;
    *execution = earlier->execution;
    execution->opening = copy_buffer(&earlier->execution.opening);
    execution->errors = copy_buffer(&earlier->execution.errors);
    conclude(&capture);
    return capture.test;
}

struct test_run *test_run_skip(const struct puzzle *puzzle, const struct test_run *smaller)
{
    struct test_run *test = memory_new(1, sizeof *test);
    test->execution.given = *puzzle;
    test->skipped = true;
    struct referee referee;
    referee_init(&referee, puzzle, NULL);
    referee_report(&referee, NULL, &test->report);
    int disks = smaller->execution.given.disks;
    if (smaller->execution.part.answer.bytes)
        report_overrule(&test->report, smaller->report.verdict, NULL,
                        "skipped, since the program did not get past case %d",
                        smaller->execution.given.case_number);
    else
        report_overrule(&test->report, smaller->report.verdict, NULL,
                        "skipped, since the program already exceeded a limit with %d disk%s", disks,
                        text_plural((uint64_t)disks));
    return test;
}

void test_run_free(struct test_run *test)
{
    if (!test)
        return;
    buffer_deinit(&test->execution.opening);
    buffer_deinit(&test->execution.errors);
    free(test->log);
    free(test);
}

bool test_run_exceeded_limit(const struct test_run *test)
{
    return exit_verdict_exceeded_limit(&test->execution);
}
