#include <stdlib.h>

#include "cli/options.h"
#include "commands/replay_load.h"
#include "views/screen/replay_screen.h"

static bool check_choice(struct invocation *invocation)
{
    struct error *error = &invocation->error;
    bool file = invocation->argument_count > 0, result = invocation_has(invocation, "result"),
         solution = invocation_has(invocation, "solution");
    bool has_puzzle = options_any_given(invocation, options_puzzle) ||
                      (invocation_has(invocation, "disks") && !result);
    if (file + result + solution + invocation_has(invocation, "session") > 1)
        return error_set(error, ERROR_USAGE,
                         "replay takes one of FILE, -s, --result and --solution");
    if (has_puzzle && !file && !solution)
        return error_set(error, ERROR_USAGE,
                         "a %s has its own puzzle; these options are for a FILE or --solution",
                         result ? "result" : "session");
    if (options_any_given(invocation, options_reader) && !file)
        return error_set(error, ERROR_USAGE, "--notation, --encoding and --strict are for a FILE");
    return true;
}

static bool load(struct timeline *timeline, struct invocation *invocation)
{
    if (invocation->argument_count > 0)
        return replay_load_transcript(timeline, invocation);
    if (invocation_has(invocation, "result"))
        return replay_load_result(timeline, invocation);
    if (invocation_has(invocation, "solution"))
        return replay_load_solution(timeline, invocation);
    return replay_load_session(timeline, invocation);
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
    {"result", 0, "ID", "a judged program's first failing test, or that with -n disks"},
    {"solution", 0, NULL, "an optimal solution of the puzzle"},
    {"speed", 0, "N", "moves a second, 1 to 4096 (2)"},
    {"paused", 0, NULL, "wait at the start"},
    {0},
};

const struct command replay_command = {
    .name = "replay",
    .arguments = "[FILE]",
    .most_arguments = 1,
    .summary = "Animate a session, a solver's output, a judged test or a solution",
    .details = "FILE, or - for stdin, is read as by check. Space pauses, the arrows step, + and\n"
               "- set the speed, and m jumps to the first mistake. A FILE and --solution need\n"
               "no daemon.\n",
    .examples = "hanoi replay -s warmup\n"
                "hanoi replay -n 4 output.txt\n"
                "hanoi replay --result 12\n"
                "hanoi replay --solution -n 6 --pegs 4\n",
    .options = {options, options_session, options_disks, options_puzzle, options_labels,
                options_reader},
    .run = run,
};
