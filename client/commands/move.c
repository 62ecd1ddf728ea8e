#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "cli/move_line.h"
#include "cli/options.h"
#include "cli/session_view.h"
#include "cli/transcript_input.h"
#include "notation/typed.h"
#include "rpc/move_sender.h"
#include "rpc/remote_session.h"
#include "views/text/report_text.h"
#include "views/text/terminal.h"
#include "wire/codec.h"
#include "wire/protocol.h"
#include "wire/value.h"

/* What became of the moves, apart from the state that they left the session in. */
struct played {
    json_int_t applied;
    json_t *illegal; /* {reason, rule, message}, or NULL */
    uint64_t line;   /* of the refused move, or 0 */
    struct move refused;
    json_t *reading; /* the report on a transcript, or NULL */
};

static void played_deinit(struct played *played)
{
    json_decref(played->illegal);
    json_decref(played->reading);
}

/* Typed moves go as they are, in one request, so that they cannot conflict with a partner's. */
static bool play_typed(struct invocation *invocation, const json_t *before, const char *text,
                       struct played *played)
{
    json_t *params = remote_session_params(before);
    options_set_text(params, "moves", text);
    json_auto_t *result = rpc_call(&invocation->rpc, "session.move", params);

    played->applied = value_integer(result, "applied");
    if (value_has(result, "illegal")) {
        played->illegal = json_incref(json_object_get(result, "illegal"));
        struct typed typed = {text, text + strlen(text)};
        for (json_int_t i = 0; i <= played->applied; i++)
            typed_next(&typed, &played->refused, &invocation->error);
    }
    return result != NULL;
}

static bool play_arguments(struct invocation *invocation, const json_t *before,
                           struct played *played)
{
    SCOPED(buffer) text = {0};
    return play_typed(invocation, before, options_join_arguments(invocation, 0, &text), played);
}

struct stream {
    struct move_sender sender;
    struct transcript *transcript;
    bool guessing;
};

static void on_moves(void *context, const struct move *moves, const uint64_t *lines, size_t count)
{
    struct stream *stream = context;
    stream->guessing = transcript_is_guessing(stream->transcript);
    stream->sender.stopped |= stream->guessing;
    move_sender_add(&stream->sender, moves, lines, count);
}

static void on_pause(void *context)
{
    move_sender_flush(&((struct stream *)context)->sender);
}

static bool is_ambiguous(const struct report *report)
{
    return report->reason && strcmp(report->reason, "ambiguous") == 0;
}

static bool feed_stream(struct invocation *invocation, struct stream *stream, struct report *report)
{
    struct transcript_input input = {.transcript = stream->transcript,
                                     .on_pause = on_pause,
                                     .context = stream,
                                     .abandoned = &stream->sender.stopped};
    if (!transcript_input_run(&input, &invocation->error))
        return false;
    transcript_finish(stream->transcript, report);
    move_sender_flush(&stream->sender);
    if (stream->guessing && !is_ambiguous(report))
        report_overrule(report, VERDICT_UNREADABLE, "ambiguous",
                        "the text does not show which label is which peg: name them with --labels");
    if (stream->sender.failed && stream->sender.applied > 0)
        error_prefix(&invocation->error, "after %ju moves were stored",
                     (uintmax_t)stream->sender.applied);
    return !stream->sender.failed;
}

static bool play_stream(struct invocation *invocation, const json_t *before, struct played *played)
{
    struct stream stream = {0};
    if (!move_sender_init(&stream.sender, &invocation->rpc, before))
        return false;
    struct referee referee;
    referee_init(&referee, &stream.sender.puzzle, NULL);
    referee.board = stream.sender.board;
    referee.moves = (uint64_t)value_integer(before, "moves");
    struct transcript_setup setup = {.referee = &referee,
                                     .options = options_read_reader(invocation),
                                     .listener = {on_moves, &stream},
                                     .moves_heard_at_most = LIMIT_SESSION_MOVES + 1};
    stream.transcript = transcript_new(&setup, &invocation->error);

    struct report report;
    bool fed = stream.transcript && feed_stream(invocation, &stream, &report);
    if (fed)
        *played = (struct played){
            .applied = (json_int_t)stream.sender.applied,
            .illegal = is_ambiguous(&report) ? NULL : json_incref(stream.sender.illegal),
            .line = stream.sender.refused_line,
            .refused = stream.sender.refused,
            .reading = codec_encode_report(&report)};
    transcript_free(stream.transcript);
    move_sender_deinit(&stream.sender);
    return fed;
}

/* The session's report, overruled by whatever went wrong in this batch. */
static void merge_played(json_t *report, const struct played *played)
{
    json_object_update_new(
        report, json_pack("{sI sO?}", "applied", played->applied, "illegal", played->illegal));
    if (played->reading)
        json_object_update_new(
            report, value_pick(played->reading, "notation", "ignored", "notes", "review"));
    if (played->illegal) {
        json_object_update(report, played->illegal);
        json_object_update_new(report,
                               json_pack("{ss s{sI so}}", "verdict", verdict_name(VERDICT_ILLEGAL),
                                         "at", "move", value_integer(report, "moves") + 1, "line",
                                         value_nullable_integer((int64_t)played->line)));
    } else if (codec_decode_verdict(played->reading) == VERDICT_UNREADABLE) {
        json_object_update_new(report,
                               value_pick(played->reading, "verdict", "reason", "message", "at"));
    }
}

static void print_refusal(const json_t *report, const struct played *played,
                          const struct board_text *drawing)
{
    struct puzzle puzzle;
    struct board board;
    char message[REPORT_TEXT_SIZE];
    text_format(message, sizeof message, "%s", value_text(report, "message"));
    if (drawing->labels.names[0][0] && codec_decode_board(report, &puzzle, &board))
        rules_explain(&puzzle, &board, played->refused, 0, &drawing->labels, message,
                      sizeof message);

    terminal_print(stdout, TONE_BAD, "refused");
    printf(": %s\n", message);
}

static void print_refused_move(const json_t *report, const struct played *played)
{
    char typed[TYPED_MOVE_SIZE];
    printf("the refused move was %s", typed_format(played->refused, typed));
    if (played->line)
        printf(" on line %ju", (uintmax_t)played->line);
    printf("; the session now has %lld move%s\n", value_integer(report, "moves"),
           text_plural((uint64_t)value_integer(report, "moves")));
}

static void print_outcome(const json_t *report, const struct played *played,
                          const struct board_text *drawing)
{
    if (played->illegal)
        print_refusal(report, played, drawing);
    else
        report_text_print_verdict(report);
}

static void print_in_full(const json_t *report, const struct played *played,
                          const struct board_text *drawing)
{
    report_text_print_board(report, drawing);
    print_outcome(report, played, drawing);
    if (played->illegal)
        print_refused_move(report, played);
    report_text_print_details(report);
    report_text_print_lab(report);
}

/* Gives the exit code, and replaces `*session` by the session's report as it is now. */
static int reply(struct invocation *invocation, json_t **session, const struct played *played,
                 const struct board_text *drawing)
{
    json_t *report = rpc_call(&invocation->rpc, "session.status", remote_session_params(*session));
    if (!report)
        return COMMAND_FAILED;
    json_decref(*session);
    *session = report;
    merge_played(report, played);
    if (invocation->json)
        terminal_print_json(report);
    else if (invocation_has(invocation, "each-line"))
        print_outcome(report, played, drawing);
    else
        print_in_full(report, played, drawing);
    enum verdict verdict = codec_decode_verdict(report);
    bool refused = verdict == VERDICT_ILLEGAL || verdict == VERDICT_UNREADABLE;
    return refused ? verdict_exit_code(verdict) : EXIT_SUCCESS;
}

static int answer_line(struct invocation *invocation, json_t **session, struct move_line *line,
                       const struct board_text *drawing)
{
    SCOPED(played) played = {0};
    struct report unreadable;
    if (!move_line_parse(line, *session, &unreadable))
        played.reading = codec_encode_report(&unreadable);
    else if (line->typed.length > 0 &&
             !play_typed(invocation, *session, buffer_string(&line->typed), &played))
        return COMMAND_FAILED;
    played.line = line->number;
    return reply(invocation, session, &played, drawing);
}

static int answer_each_line(struct invocation *invocation, json_t **session,
                            const struct board_text *drawing)
{
    SCOPED(move_line) line = {0};
    if (!move_line_init(&line, options_read_reader(invocation), *session, &invocation->error))
        return COMMAND_FAILED;
    int highest = EXIT_SUCCESS;
    while (fflush(stdout) == 0 && move_line_read(&line, stdin)) {
        int status = answer_line(invocation, session, &line, drawing);
        if (status == COMMAND_FAILED)
            return status;
        highest = status > highest ? status : highest;
    }
    return highest;
}

static int run(struct invocation *invocation)
{
    bool streams = invocation->argument_count == 1 && strcmp(invocation->arguments[0], "-") == 0;
    bool each_line = invocation_has(invocation, "each-line");
    if (each_line && invocation->argument_count > 0 && !streams)
        return invocation_fail(invocation, ERROR_USAGE,
                               "--each-line reads its moves from stdin, not from arguments");
    if (!each_line && invocation->argument_count == 0)
        return invocation_fail(
            invocation, ERROR_USAGE,
            "move needs MOVE, such as AC; to read moves from stdin, give - or --each-line");
    struct board_text drawing;
    SCOPED(played) played = {0};
    json_auto_t *session = session_view_open(invocation, &drawing);
    if (session && each_line)
        return answer_each_line(invocation, &session, &drawing);
    if (!session || !(streams ? play_stream : play_arguments)(invocation, session, &played))
        return COMMAND_FAILED;
    return reply(invocation, &session, &played, &drawing);
}

static const struct option_spec options[] = {
    {"each-line", 0, NULL, "answer each line of stdin at once, and go on after a refusal"},
    {0},
};

const struct command move_command = {
    .name = "move",
    .section = SECTION_PLAYING,
    .arguments = "MOVE... | - | --each-line",
    .most_arguments = COMMAND_ANY_NUMBER,
    .summary = "Make moves in a session",
    .details = "Write a move as AC, 'A C', 'a->c' or '1 3'. 2:AC moves disk 2 from A to C.\n"
               "With -, it reads a solver's output from stdin, as 'hanoi check' does.\n"
               "At an illegal move it stops, makes no more moves, and exits with 12.\n"
               "--each-line is for bots: every line of stdin gets one line of reply.\n",
    .examples = "hanoi move AC AB CB\n"
                "echo 3 | python3 solver.py | hanoi move -\n"
                "echo '[1, 0, 2]' | hanoi move --each-line --notation json\n",
    .options = {options, options_session, session_view_options, plan_reader_options},
    .run = run,
};
