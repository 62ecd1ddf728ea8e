/*
 * Output that fits the reader's window is kept, and judged once the program has ended. Longer
 * output is judged as it comes, and only the window is kept.
 */
#include "trial.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "command.h"
#include "conduct.h"
#include "diagnosis/diagnosis.h"

enum {
    KEPT_ERRORS = 8 * 1024,
    LONGEST_HELD_LINE = 256,
    LEAST_STDERR_LIMIT = 16 << 20,
    LARGEST_OWN_SIZE = 13, /* sets the output limit while a program's size is unknown */
};

struct hearing {
    struct bench *bench;
    const struct question *question;
    struct trial *trial;
    struct transcript *transcript;
    bool satisfied;        /* the transcript wanted no more, and has given its report */
    struct buffer pending; /* the last line, held back until we know that it is whole */
    uint64_t bytes[ORDER_STDERR + 1];
};

void bench_deinit(struct bench *bench)
{
    for (size_t i = 0; i < LENGTH_OF(bench->searches); i++)
        search_free(bench->searches[i].search);
}

static const struct search *find_search(struct bench *bench, const struct puzzle *puzzle)
{
    struct search **search = &bench->searches[puzzle->disks].search;
    struct puzzle *searched = &bench->searches[puzzle->disks].puzzle;
    if (!*search || !search_is_shared(searched, puzzle)) {
        search_free(*search);
        *search = search_new(puzzle);
        *searched = *puzzle;
    }
    return *search;
}

static void hear_moves(void *context, const struct move *moves, const uint64_t *lines, size_t count)
{
    struct trial *trial = context;
    uint64_t digest = trial->digest;
    for (size_t i = 0; i < count; i++)
        digest = (digest ^ move_pack(moves[i])) * UINT64_C(0x100000001B3);
    trial->digest = digest;
    move_log_add(trial->recording, moves, lines, count);
}

static void open_transcript(struct hearing *hearing)
{
    const struct question *question = hearing->question;
    const struct puzzle *puzzle = &question->puzzle;
    struct bench *bench = hearing->bench;
    struct referee referee;
    referee_init(&referee, puzzle, question->infer_disks ? NULL : find_search(bench, puzzle));
    bool hear_all = question->infer_disks || !hearing->trial->run.overflowed;
    struct transcript_setup setup = {
        .referee = &referee,
        .infer_disks = question->infer_disks,
        .options = bench->plan->reader,
        .reading = question->reading,
        .listener = {hear_moves, hearing->trial},
        .moves_after_fault = hear_all ? UINT32_MAX : diagnosis_moves_wanted(puzzle),
    };
    hearing->transcript = transcript_new(&setup, &bench->error);
    bench->broken |= !hearing->transcript;
}

static void feed(struct hearing *hearing, const char *bytes, size_t length)
{
    if (!hearing->transcript || hearing->satisfied || !length)
        return;
    hearing->satisfied = !transcript_feed(hearing->transcript, bytes, length);
    if (hearing->satisfied)
        transcript_finish(hearing->transcript, &hearing->trial->report);
}

static void feed_lines(struct hearing *hearing, const char *bytes, size_t length)
{
    struct buffer *pending = &hearing->pending;
    buffer_append(pending, bytes, length);
    const char *end = memrchr(buffer_string(pending), '\n', pending->length);
    size_t whole = end ? (size_t)(end + 1 - pending->data) : 0;
    if (pending->length - whole > LONGEST_HELD_LINE)
        whole = pending->length;
    feed(hearing, pending->data, whole);
    buffer_consume(pending, whole);
}

static void begin_judging(struct hearing *hearing)
{
    const struct buffer *opening = &hearing->trial->run.opening;
    open_transcript(hearing);
    feed_lines(hearing, opening->data, opening->length);
}

/* After any verdict but `illegal` we listen on, since a limit or a crash would outrank it. */
static bool hear_stdout(struct hearing *hearing, const char *bytes, size_t length)
{
    struct run *run = &hearing->trial->run;
    if (!run->overflowed) {
        size_t room = READING_WINDOW - run->opening.length, taken = length < room ? length : room;
        buffer_append(&run->opening, bytes, taken);
        if (taken == length)
            return true;
        run->overflowed = true;
        begin_judging(hearing);
        bytes += taken;
        length -= taken;
    }
    feed_lines(hearing, bytes, length);
    return !hearing->satisfied || hearing->trial->report.verdict != VERDICT_ILLEGAL;
}

static bool hear_stderr(struct run *run, const char *bytes, size_t length)
{
    buffer_append(&run->errors, bytes, length);
    if (run->errors.length > KEPT_ERRORS)
        buffer_consume(&run->errors, run->errors.length - KEPT_ERRORS);
    return true;
}

static bool hear_output(void *context, int stream, const char *bytes, size_t length)
{
    struct hearing *hearing = context;
    struct run *run = &hearing->trial->run;
    uint64_t limit = run->output_limit;
    if (stream == ORDER_STDERR && limit < LEAST_STDERR_LIMIT)
        limit = LEAST_STDERR_LIMIT;
    size_t allowed = (size_t)count_min(length, limit - hearing->bytes[stream]);
    hearing->bytes[stream] += allowed;
    if (!(stream == ORDER_STDOUT ? hear_stdout(hearing, bytes, allowed)
                                 : hear_stderr(run, bytes, allowed)))
        return false;
    if (allowed < length) {
        run->flooded = true;
        run->output_limit = limit;
    }
    return !run->flooded;
}

static uint64_t output_limit(const struct plan *plan, const struct question *question)
{
    if (!question->infer_disks || question->puzzle.disks > LARGEST_OWN_SIZE)
        return plan_output_limit(plan, &question->puzzle);
    struct puzzle large = puzzle_resized(&question->puzzle, LARGEST_OWN_SIZE);
    return plan_output_limit(plan, &large);
}

static void run_program(struct hearing *hearing)
{
    struct bench *bench = hearing->bench;
    const struct plan *plan = bench->plan;
    struct run *run = &hearing->trial->run;
    char disks[16];
    struct buffer input = {0};
    plan_input(plan, &run->given, &input);
    run->output_limit = output_limit(plan, hearing->question);
    struct command command = {
        .kind = ORDER_TEST,
        .arguments = bench->program->run,
        .last_argument = text_format(disks, sizeof disks, "%d", run->given.disks),
        .environment = bench->program->environment,
        .input = &input,
        .limits = {plan->cpu_ms, plan->wall_ms, plan->memory_bytes},
        .hear = hear_output,
        .context = hearing,
    };
    if (!bench->broken && !command_run(&command, bench->sandbox, &bench->error))
        bench->broken = true;
    run->outcome = command.outcome;
    run->took_input = command.took_input;
    if (run->outcome.code)
        run->symptom = program_symptom(bench->program, buffer_string(&run->errors));
    buffer_deinit(&input);
}

/* A line that was cut off in the middle might read as a move that the program never made. */
static void conclude(struct hearing *hearing)
{
    struct trial *trial = hearing->trial;
    struct bench *bench = hearing->bench;
    if (!trial->run.overflowed)
        begin_judging(hearing);
    if (conduct_finished(&trial->run))
        feed(hearing, hearing->pending.data, hearing->pending.length);
    if (hearing->transcript && !hearing->satisfied)
        transcript_finish(hearing->transcript, &trial->report);
    trial->heard_all = conduct_finished(&trial->run) && !hearing->satisfied;
    trial->text_verdict = trial->report.verdict;
    if (bench->broken)
        report_overrule(&trial->report, VERDICT_JUDGE_ERROR, NULL, "%s", bench->error.message);
    else
        conduct_weigh(&trial->run, bench, &trial->report);
    transcript_free(hearing->transcript);
    buffer_deinit(&hearing->pending);
}

static struct hearing hearing_for(struct bench *bench, const struct question *question)
{
    struct trial *trial = memory_new(1, sizeof *trial);
    trial->recording = memory_new(1, sizeof *trial->recording);
    trial->report.puzzle = question->puzzle;
    return (struct hearing){.bench = bench, .question = question, .trial = trial};
}

struct trial *trial_new(struct bench *bench, const struct puzzle *given,
                        const struct question *question)
{
    struct hearing hearing = hearing_for(bench, question);
    hearing.trial->run.given = *given;
    if (!question->infer_disks)
        find_search(bench, &question->puzzle); /* now, and not while the program's clock runs */
    run_program(&hearing);
    conclude(&hearing);
    return hearing.trial;
}

static struct buffer copy_buffer(const struct buffer *original)
{
    struct buffer copy = {0};
    buffer_append(&copy, original->data, original->length);
    return copy;
}

struct trial *trial_again(struct bench *bench, const struct trial *earlier,
                          const struct question *question)
{
    if (earlier->run.overflowed)
        return trial_new(bench, &earlier->run.given, question);
    struct hearing hearing = hearing_for(bench, question);
    struct run *run = &hearing.trial->run;
    *run = earlier->run;
    run->opening = copy_buffer(&earlier->run.opening);
    run->errors = copy_buffer(&earlier->run.errors);
    conclude(&hearing);
    return hearing.trial;
}

void trial_free(struct trial *trial)
{
    if (!trial)
        return;
    buffer_deinit(&trial->run.opening);
    buffer_deinit(&trial->run.errors);
    free(trial->recording);
    free(trial);
}

bool trial_ran_away(const struct trial *trial)
{
    return conduct_passed_limit(&trial->run);
}
