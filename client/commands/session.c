/* The commands that make, show, rewind and remove a session. */
#include <stdlib.h>

#include "base/text.h"
#include "cli/lab_session.h"
#include "cli/options.h"
#include "cli/session_view.h"
#include "rpc/remote_session.h"
#include "wire/codec.h"
#include "wire/protocol.h"

static json_t *start_session(struct invocation *invocation)
{
    const char *name = invocation_argument(invocation, 0);
    struct puzzle puzzle;
    if (!options_read_puzzle(invocation, &puzzle, NULL) ||
        (name && !protocol_check_name("a session", name, &invocation->error)))
        return NULL;
    return remote_session_create(&invocation->rpc, &puzzle, name);
}

static void print_name(const json_t *report)
{
    puts(value_text(report, "session"));
}

static int run_new(struct invocation *invocation)
{
    json_t *report = options_any_given(invocation, lab_session_options)
                         ? lab_session_open(invocation)
                         : start_session(invocation);
    return invocation_show(invocation, report, print_name);
}

const struct command new_command = {
    .name = "new",
    .section = SECTION_PLAYING,
    .arguments = "[NAME]",
    .most_arguments = 1,
    .summary = "Start a session (one saved puzzle) and print its name",
    .details = "Other commands use your newest session unless -s or $HANOI_SESSION names one.\n",
    .examples = "hanoi new -n 3\n"
                "hanoi new warmup -n 5 --to any\n"
                "hanoi new --assignment lab1\n"
                "export HANOI_SESSION=$(hanoi new --from CCA --to AAC)\n",
    .options = {puzzle_options, lab_session_options},
    .run = run_new,
};

static int run_status(struct invocation *invocation)
{
    struct board_text drawing;
    json_auto_t *report = session_view_open(invocation, &drawing);
    if (!report)
        return COMMAND_FAILED;
    session_view_print(invocation, report, &drawing);
    return verdict_exit_code(codec_decode_verdict(report));
}

const struct command status_command = {
    .name = "status",
    .section = SECTION_PLAYING,
    .summary = "Show a session's board and verdict",
    .details = "The exit code is 0 if the puzzle is solved in the fewest moves, 10 if it is\n"
               "solved in more moves, and 11 if it is not solved yet.\n",
    .examples = "hanoi status\n"
                "hanoi status -s warmup --style stacks\n",
    .options = {options_session, session_view_options},
    .run = run_status,
};

/* `count` is sent unless it is 0. */
static int rewind_session(struct invocation *invocation, const char *method, uint64_t count)
{
    struct board_text drawing;
    json_auto_t *before = session_view_open(invocation, &drawing);
    if (!before)
        return COMMAND_FAILED;
    json_t *params = remote_session_params(before);
    if (count > 0)
        json_object_set_new(params, "count", json_integer((json_int_t)count));
    json_auto_t *report = rpc_call(&invocation->rpc, method, params);
    if (!report)
        return COMMAND_FAILED;
    session_view_print(invocation, report, &drawing);
    return EXIT_SUCCESS;
}

static int run_undo(struct invocation *invocation)
{
    const char *given = invocation_argument(invocation, 0);
    uint64_t count = 1;
    if (given && (!text_to_number(given, INT64_MAX, &count) || count == 0))
        return invocation_fail(invocation, ERROR_USAGE,
                               "undo takes a number of moves, such as 1 or 3, not '%s'", given);
    return rewind_session(invocation, "session.undo", count);
}

const struct command undo_command = {
    .name = "undo",
    .section = SECTION_PLAYING,
    .arguments = "[N]",
    .most_arguments = 1,
    .summary = "Take back the last move, or the last N",
    .details = "A move that you take back no longer counts as a move. It counts as an undo.\n",
    .examples = "hanoi undo\n"
                "hanoi undo 3\n",
    .options = {options_session, session_view_options},
    .run = run_undo,
};

static int run_reset(struct invocation *invocation)
{
    return rewind_session(invocation, "session.reset", 0);
}

const struct command reset_command = {
    .name = "reset",
    .section = SECTION_PLAYING,
    .summary = "Start a session's puzzle again",
    .details = "The moves are deleted, and the counters go back to zero. In a lab, your hints\n"
               "and undos are still counted.\n",
    .examples = "hanoi reset -s warmup\n",
    .options = {options_session, session_view_options},
    .run = run_reset,
};

static void print_removed(const json_t *result)
{
    printf("removed %s\n", value_text(result, "session"));
}

static int run_rm(struct invocation *invocation)
{
    const char *name = invocation_argument(invocation, 0);
    if (name && invocation_has(invocation, "session"))
        return invocation_fail(invocation, ERROR_USAGE,
                               "name the session once, with or without -s");
    json_t *params = options_session_params(invocation);
    options_set_text(params, "session", name);
    return invocation_show(invocation, rpc_call(&invocation->rpc, "session.remove", params),
                           print_removed);
}

const struct command rm_command = {
    .name = "rm",
    .section = SECTION_PLAYING,
    .arguments = "[NAME]",
    .most_arguments = 1,
    .summary = "Remove a session and its moves",
    .details = "With no NAME, it removes the session in $HANOI_SESSION, or else your newest.\n",
    .examples = "hanoi rm warmup\n",
    .options = {options_session},
    .run = run_rm,
};
