#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/options.h"
#include "cli/transcript_input.h"
#include "rpc/remote_session.h"
#include "submission/filename.h"
#include "views/screen/replay_screen.h"
#include "views/text/result_text.h"
#include "wire/codec.h"
#include "wire/protocol.h"

enum { SESSION_ATTEMPTS = 5 };

static bool add_history(void *timeline, const struct move *moves, size_t count)
{
    timeline_add(timeline, moves, count);
    return true;
}

static bool fetch_session(struct timeline *timeline, struct invocation *invocation)
{
    struct board position;
    json_decref(timeline->report);
    timeline->packed.length = 0;
    timeline->report =
        rpc_call(&invocation->rpc, "session.status", options_session_params(invocation));
    return timeline->report &&
           remote_session_board(timeline->report, &timeline->puzzle, &position,
                                &invocation->error) &&
           remote_session_history(
               &invocation->rpc, timeline->report,
               &(struct solver_listener){.on_moves = add_history, .context = timeline});
}

/* Someone may be playing it as we read. */
static bool load_session(struct timeline *timeline, struct invocation *invocation)
{
    for (int attempt = 1; !fetch_session(timeline, invocation); attempt++)
        if (attempt == SESSION_ATTEMPTS || !error_is(&invocation->error, "conflict"))
            return false;
    text_format(timeline->name, sizeof timeline->name, "%s",
                value_text(timeline->report, "session"));
    timeline_finish(timeline, &timeline->puzzle.start, 0);
    return options_read_labels(invocation, timeline->puzzle.pegs, &timeline->labels);
}

struct loading {
    struct timeline *timeline;
    bool too_long;
};

static void add_transcript(void *context, const struct move *moves, const uint64_t *lines,
                           size_t count)
{
    (void)lines;
    struct loading *loading = context;
    timeline_add(loading->timeline, moves, count);
    loading->too_long = loading->timeline->packed.length > LIMIT_SESSION_MOVES;
}

static bool read_transcript(struct timeline *timeline, struct invocation *invocation, bool sized,
                            struct report *report)
{
    struct referee referee;
    struct loading loading = {.timeline = timeline};
    referee_init(&referee, &timeline->puzzle, timeline->search);
    struct transcript_setup setup = {.referee = &referee,
                                     .infer_disks = !sized,
                                     .options = options_read_reader(invocation),
                                     .listener = {add_transcript, &loading},
                                     .moves_heard_at_most = LIMIT_SESSION_MOVES + 1};
    struct transcript_input input = {.path = invocation_argument(invocation, 0),
                                     .transcript = transcript_new(&setup, &invocation->error),
                                     .abandoned = &loading.too_long};
    bool read = input.transcript && transcript_input_run(&input, &invocation->error);
    if (read)
        transcript_finish(input.transcript, report);
    transcript_free(input.transcript);
    if (loading.too_long)
        return error_set(&invocation->error, "limit",
                         "a replay holds at most %d moves; 'hanoi check' has no such limit",
                         LIMIT_SESSION_MOVES);
    return read;
}

static bool load_transcript(struct timeline *timeline, struct invocation *invocation)
{
    const char *path = invocation_argument(invocation, 0);
    struct report report = {0};
    bool sized;
    if (!options_read_puzzle(invocation, &timeline->puzzle, &sized) ||
        !options_read_labels(invocation, timeline->puzzle.pegs, &timeline->labels))
        return false;
    timeline->search = sized ? search_new(&timeline->puzzle) : NULL;
    if (!read_transcript(timeline, invocation, sized, &report))
        return false;
    if (report.verdict == VERDICT_UNREADABLE && report.moves == 0)
        return error_set(&invocation->error, "unreadable", "%s: %s", path, report.message);

    text_format(timeline->name, sizeof timeline->name, "%s",
                strcmp(path, "-") == 0 ? "stdin" : filename_base(path));
    timeline->report = codec_encode_report(&report);
    timeline->puzzle = report.puzzle;
    timeline->ends_in_fault = report.verdict == VERDICT_ILLEGAL;
    timeline->refused = report.refused;
    timeline->packed.length = (size_t)count_min(timeline->packed.length, report.moves);
    timeline_finish(timeline, &timeline->puzzle.start, 0);
    return true;
}

/* Of the tests with so many disks, or of all for 0: the first to fail, else the last kept whole. */
static json_t *choose_test(const json_t *result, uint64_t disks)
{
    size_t i;
    json_t *test, *chosen = NULL;
    json_array_foreach (json_object_get(result, "tests"), i, test) {
        if (value_flag(test, "skipped") ||
            (disks && (uint64_t)value_integer(test, "disks") != disks))
            continue;
        if (!verdict_passes(codec_decode_verdict(test)))
            return test;
        if (!chosen ||
            (value_has(test, "excerpt") && value_integer(test, "moves") <= EXCERPT_MOVES))
            chosen = test;
    }
    return chosen;
}

static bool read_excerpt(struct timeline *timeline, struct error *error)
{
    struct excerpt excerpt;
    if (!codec_decode_board(timeline->report, &timeline->puzzle, &timeline->board) ||
        !codec_decode_excerpt(timeline->report, &excerpt))
        return error_set(error, "no-such-test", "the moves of that test were not kept");
    timeline_add(timeline, excerpt.moves, excerpt.count);
    timeline->ends_in_fault = codec_decode_refused(timeline->report, &timeline->refused);
    timeline_finish(timeline, &excerpt.start, excerpt.skipped);
    return true;
}

static bool refuse_result(const json_t *result, uint64_t disks, struct error *error)
{
    json_int_t id = value_integer(result, "id");
    if (disks)
        return error_set(error, "no-such-test",
                         "result %lld ran no test with %ju disk%s; see 'hanoi results %lld'", id,
                         (uintmax_t)disks, text_plural(disks), id);
    return error_set(error, "no-such-test", "result %lld ran no test: %s", id,
                     value_text(result, "message"));
}

static bool load_result(struct timeline *timeline, struct invocation *invocation)
{
    uint64_t id = 0, disks = 0;
    if (!invocation_number(invocation, "result", 1, INT64_MAX, &id) ||
        !invocation_number(invocation, "disks", 1, MAX_DISKS, &disks))
        return false;
    json_auto_t *result = rpc_call(&invocation->rpc, "job.get",
                                   json_pack("{sI sb}", "id", (json_int_t)id, "wait", true));
    if (!result)
        return false;
    if (!result_text_shows_details(result))
        return error_set(&invocation->error, "forbidden",
                         "this assignment shows only the verdict, so there is nothing to replay");
    timeline->report = json_incref(choose_test(result, disks));
    if (!timeline->report)
        return refuse_result(result, disks, &invocation->error);
    if (!value_has(timeline->report, "diagnosis") &&
        timeline->report == result_text_first_failure(result))
        json_object_set(timeline->report, "diagnosis", json_object_get(result, "diagnosis"));
    text_format(timeline->name, sizeof timeline->name, "%s", value_text(result, "path"));
    return read_excerpt(timeline, &invocation->error) &&
           options_read_labels(invocation, timeline->puzzle.pegs, &timeline->labels);
}

static json_t *report_on_moves(const struct timeline *timeline)
{
    struct referee referee;
    struct report report;
    referee_init(&referee, &timeline->puzzle, timeline->search);
    for (size_t i = 0; i < timeline->packed.length; i++) {
        struct move move = move_unpack((uint8_t)timeline->packed.data[i]);
        referee_play(&referee, &move, 1);
    }
    referee_report(&referee, &timeline->labels, &report);
    return codec_encode_report(&report);
}

static bool load_finish(struct timeline *timeline, struct invocation *invocation)
{
    uint64_t id = 0;
    if (!invocation_number(invocation, "finish", 1, INT64_MAX, &id))
        return false;
    json_auto_t *finish =
        rpc_call(&invocation->rpc, "finish.get", json_pack("{sI}", "id", (json_int_t)id));
    if (!finish)
        return false;
    if (!codec_decode_puzzle(finish, &timeline->puzzle))
        return error_set(&invocation->error, "protocol", "the finish came without its puzzle");
    if (!options_read_labels(invocation, timeline->puzzle.pegs, &timeline->labels))
        return false;
    text_format(timeline->name, sizeof timeline->name, "%s, %s, %s", value_text(finish, "user"),
                value_text(finish, "assignment"), value_text(finish, "name"));
    buffer_append(&timeline->packed, value_text(finish, "packed"),
                  json_string_length(json_object_get(finish, "packed")));
    timeline->search = search_new(&timeline->puzzle);
    timeline->report = report_on_moves(timeline);
    timeline_finish(timeline, &timeline->puzzle.start, 0);
    return true;
}

/* A referee cannot play it out: there may be 3^64 moves. */
static json_t *report_on_solution(const struct puzzle *puzzle, struct distance length)
{
    char digits[COUNT_TEXT_SIZE];
    struct report report = {
        .puzzle = *puzzle, .position = puzzle->start, .optimum = length, .remaining = length};
    report_overrule(&report, length.proven ? VERDICT_OPTIMAL : VERDICT_BEST_KNOWN, NULL,
                    "solved in %s move%s", count_format(length.moves, digits),
                    length.moves == 1 ? "" : "s");
    return codec_encode_report(&report);
}

static bool load_solution(struct timeline *timeline, struct invocation *invocation)
{
    struct distance length;
    if (!options_read_puzzle(invocation, &timeline->puzzle, NULL) ||
        !options_read_labels(invocation, timeline->puzzle.pegs, &timeline->labels))
        return false;
    timeline->search = solver_search(&timeline->puzzle);
    if (!solver_measure(&timeline->puzzle, timeline->search, &length, &invocation->error))
        return false;
    text_format(timeline->name, sizeof timeline->name, "solution");
    timeline->report = report_on_solution(&timeline->puzzle, length);
    timeline->is_solution = true;
    timeline->last = length.moves;
    timeline_seek(timeline, 0);
    return true;
}

static bool check_choice(struct invocation *invocation)
{
    struct error *error = &invocation->error;
    bool file = invocation->argument_count > 0, result = invocation_has(invocation, "result"),
         solution = invocation_has(invocation, "solution"),
         finish = invocation_has(invocation, "finish");
    bool has_puzzle = options_any_given(invocation, PUZZLE_OPTIONS_BUT_DISKS) ||
                      (invocation_has(invocation, "disks") && !result);
    if (file + result + solution + finish + invocation_has(invocation, "session") > 1)
        return error_set(error, ERROR_USAGE,
                         "replay takes one of FILE, -s, --result, --finish and --solution");
    if (has_puzzle && !file && !solution)
        return error_set(
            error, ERROR_USAGE,
            "a %s has its own puzzle; puzzle options work only with a FILE or --solution",
            result   ? "result"
            : finish ? "finish"
                     : "session");
    if (options_any_given(invocation, plan_reader_options) && !file)
        return error_set(error, ERROR_USAGE,
                         "--notation, --encoding, --strict and --last are for a FILE");
    return true;
}

static bool load(struct timeline *timeline, struct invocation *invocation)
{
    if (invocation->argument_count > 0)
        return load_transcript(timeline, invocation);
    if (invocation_has(invocation, "result"))
        return load_result(timeline, invocation);
    if (invocation_has(invocation, "finish"))
        return load_finish(timeline, invocation);
    if (invocation_has(invocation, "solution"))
        return load_solution(timeline, invocation);
    return load_session(timeline, invocation);
}

static int run(struct invocation *invocation)
{
    uint64_t speed = REPLAY_SCREEN_USUAL_SPEED;
    struct timeline timeline = {0};
    struct screen screen;
    bool ready = check_choice(invocation) &&
                 invocation_number(invocation, "speed", 1, REPLAY_SCREEN_TOP_SPEED, &speed) &&
                 screen_check(&invocation->error) && load(&timeline, invocation) &&
                 screen_open(&screen, &invocation->error);
    if (ready) {
        replay_screen_run(&timeline, &screen, (int)speed, invocation_has(invocation, "paused"));
        screen_close(&screen);
    }
    timeline_deinit(&timeline);
    return ready ? EXIT_SUCCESS : COMMAND_FAILED;
}

static const struct option_spec options[] = {
    {"result", 0, "ID",
     "show the first failed test of a judged program, or with -n the test with that many disks"},
    {"finish", 0, "ID", "show a finished puzzle of a lab; 'hanoi grades' lists the IDs"},
    {"solution", 0, NULL, "show an optimal solution of the puzzle"},
    {"speed", 0, "N", "moves per second, 1 to 4096 (default: 2)"},
    {"paused", 0, NULL, "start paused"},
    {0},
};

const struct command replay_command = {
    .name = "replay",
    .section = SECTION_PLAYING,
    .arguments = "[FILE]",
    .most_arguments = 1,
    .summary = "Animate a session, a solver's output, a judged test or a solution",
    .details = "FILE is a solver's output, as for 'hanoi check'; - means stdin. Space pauses,\n"
               "the arrow keys go one move back or forward, + and - change the speed, and m\n"
               "jumps to the first mistake. A FILE and --solution need no daemon.\n",
    .examples = "hanoi replay -s warmup\n"
                "hanoi replay -n 4 output.txt\n"
                "hanoi replay --result 12\n"
                "hanoi replay --solution -n 6 --pegs 4\n",
    .options = {options, options_session, puzzle_options, plan_label_options, plan_reader_options},
    .run = run,
};
