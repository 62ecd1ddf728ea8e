#include <stdlib.h>

#include "cli/options.h"
#include "cli/session_view.h"
#include "views/screen/play_screen.h"
#include "views/text/event_text.h"
#include "wire/value.h"

static json_t *start_session(struct invocation *invocation, const struct puzzle *puzzle)
{
    const char *name = invocation_value(invocation, "session");
    return invocation_call(invocation, "session.new", options_new_session_params(puzzle, name));
}

/* The report of the session to play, or NULL. */
static json_t *open_session(struct invocation *invocation, const struct puzzle *puzzle)
{
    if (options_any_given(invocation, options_disks) ||
        options_any_given(invocation, options_puzzle))
        return start_session(invocation, puzzle);
    json_t *params = options_session_params(invocation);
    bool named = value_has(params, "session");
    json_t *report = invocation_call(invocation, "session.status", params);
    if (!report && !named && error_is(&invocation->error, "no-such-session"))
        return start_session(invocation, puzzle);
    return report;
}

/* What stays on the terminal afterwards. */
static int conclude(struct invocation *invocation, const struct play_screen *game)
{
    const json_t *ending = game->live.ending;
    char deed[REPORT_TEXT_SIZE];
    if (ending)
        return invocation_fail(invocation, "no-such-session", "%s: %s",
                               value_text(ending, "session"),
                               event_text_describe(ending, deed, sizeof deed));
    if (game->live.subscription->failed)
        return COMMAND_FAILED;
    if (play_screen_has_unsent(game))
        return invocation_fail(invocation, "no-daemon",
                               "the daemon was away, so your last keys may not have been played");
    session_view_print(invocation, game->live.report, &(struct board_text){0});
    return EXIT_SUCCESS;
}

static int play(struct invocation *invocation, struct subscription *subscription)
{
    struct screen screen;
    struct play_screen game;
    if (!screen_open(&screen, &invocation->error))
        return COMMAND_FAILED;
    play_screen_init(&game, subscription);
    play_screen_run(&game, &screen);
    screen_close(&screen);
    int status = conclude(invocation, &game);
    play_screen_deinit(&game);
    return status;
}

static int run(struct invocation *invocation)
{
    struct puzzle puzzle;
    if (!options_read_puzzle(invocation, &puzzle, NULL) || !screen_check(&invocation->error))
        return COMMAND_FAILED;
    json_auto_t *report = open_session(invocation, &puzzle);
    if (!report)
        return COMMAND_FAILED;
    struct subscription subscription;
    int status = subscription_init(&subscription, invocation, session_view_params(report))
                     ? play(invocation, &subscription)
                     : COMMAND_FAILED;
    subscription_deinit(&subscription);
    return status;
}

const struct command play_command = {
    .name = "play",
    .summary = "Play on the full screen",
    .details = "With a puzzle's options it starts a new session, which -s may name. Without\n"
               "them it resumes one, or starts your first. A move is two pegs, such as a c or\n"
               "1 3; ? shows the other keys.\n",
    .examples = "hanoi play -n 5\n"
                "hanoi play\n"
                "hanoi play -s student1/warmup\n",
    .options = {options_disks, options_puzzle, options_session},
    .run = run,
};
