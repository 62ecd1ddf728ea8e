/*
 * The board shown is always the daemon's: a key becomes a request, and the request's own event
 * changes the page, just as a partner's does. Each request expects the revision that the player
 * saw, so it can be sent again after a broken connection and still takes effect at most once.
 */
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/text.h"
#include "cli/lab_session.h"
#include "cli/options.h"
#include "cli/session_view.h"
#include "notation/typed.h"
#include "rpc/remote_session.h"
#include "views/screen/keyboard.h"
#include "views/text/event_text.h"
#include "views/text/lab_text.h"
#include "views/text/score_text.h"
#include "wire/codec.h"

/* A player at a session: what each key does. */
struct game {
    struct session_view session;
    bool confirming;           /* a restart */
    struct buffer typed_ahead; /* keys, as ints, that wait for the daemon to come back */

    /* The request whose answer has not come. */
    const char *method; /* NULL if there is none */
    json_t *params;

    json_int_t announced_finish; /* in a lab, the revision whose finish was last shown, or 0 */
    json_t *next; /* the session of the lab's next puzzle, once the player asks for it */
};

#define KEY_HELP(hint_key)                                                                  \
    {                                                                                       \
        {"a c", "move", "Move a disk from peg A to peg C."},                                \
            {"1 3", NULL, "The same, with the pegs as numbers."},                           \
            {"arrows", "point", "Point at a peg."},                                         \
            {"space", NULL, "Pick up the disk there, or put it down."},                     \
            {"Esc", NULL, "Put the disk back."}, {"u", "undo", "Take back the last move."}, \
            {hint_key, "hint", "Ask for the best next move, and why. Hints are counted."},  \
            {"r", "restart", "Start the puzzle again."}, {"?", "help", "Show this help."},  \
            {"q", "quit", "Leave. Every move is saved, and 'hanoi play' continues."}, {0},  \
    }

static const struct key_help usual_key_help[] = KEY_HELP("h"),
                             key_help_with_peg_h[] = KEY_HELP("i");

static bool has_peg_h(const struct game *game)
{
    return game->session.page.view.puzzle.pegs > 'h' - 'a';
}

/* NULL unless this is the player's own puzzle of a lab. */
static const json_t *lab_of(const struct game *game)
{
    return lab_text_is_own(game->session.report) ? json_object_get(game->session.report, "lab")
                                                 : NULL;
}

static void game_init(struct game *game, struct subscription *subscription)
{
    *game = (struct game){.session = {.subscription = subscription}};
    session_view_update(&game->session);
    struct puzzle_page *page = &game->session.page;
    page->key_help = has_peg_h(game) ? key_help_with_peg_h : usual_key_help;
    if (!page->message.text[0])
        puzzle_page_say(
            page, TONE_PLAIN,
            "Type two pegs to move a disk, such as a b or 1 2, or use the arrows and space.%s",
            lab_of(game) && !value_flag(lab_of(game), "hints_allowed")
                ? " This puzzle has no hints."
                : "");
}

static void game_deinit(struct game *game)
{
    session_view_deinit(&game->session);
    buffer_deinit(&game->typed_ahead);
    json_decref(game->params);
    json_decref(game->next);
}

/* True if the player left before the daemon had confirmed all that was typed. */
static bool game_has_unsent(const struct game *game)
{
    return game->method || game->typed_ahead.length > 0;
}

static void say_refusal(struct puzzle_page *page, const char *why)
{
    puzzle_page_say(page, TONE_BAD, "Refused: %s", why);
}

static void say_failure(struct puzzle_page *page, const struct error *error)
{
    if (error_is(error, "conflict"))
        puzzle_page_say(page, TONE_FAIR, "The board has just changed. Look at it, and try again.");
    else if (error_is(error, "nothing-to-undo"))
        puzzle_page_say(page, TONE_FAIR, "There is no move to undo.");
    else
        puzzle_page_say(page, TONE_FAIR, "Not done: %s.", error->message);
}

static void say_result(struct puzzle_page *page, const json_t *result)
{
    if (value_has(result, "illegal"))
        say_refusal(page, value_text(json_object_get(result, "illegal"), "message"));
    else if (value_has(result, "hint"))
        puzzle_page_say(page, TONE_STRONG, "%s",
                        value_text(json_object_get(result, "hint"), "message"));
}

static void send_request(struct game *game)
{
    struct subscription *subscription = game->session.subscription;
    json_auto_t *result = subscription_call(subscription, game->method, json_incref(game->params));
    if (!subscription->online)
        return;
    struct error error = *subscription->rpc->error;
    game->method = NULL;
    session_view_update(&game->session);
    if (result)
        say_result(&game->session.page, result);
    else
        say_failure(&game->session.page, &error);
}

/* `moves` may be NULL. */
static void request(struct game *game, const char *method, const char *moves)
{
    json_decref(game->params);
    game->method = method;
    game->params = remote_session_params(game->session.report);
    json_object_set(game->params, "expect", json_object_get(game->session.report, "revision"));
    if (moves)
        json_object_set_new(game->params, "moves", json_string(moves));
    send_request(game);
}

/* The animation starts where the player held it. */
static void play_move(struct game *game, struct move move, int held_over)
{
    struct animation *animation = &game->session.page.view.animation;
    char typed[TYPED_MOVE_SIZE];
    *animation = (struct animation){0};
    request(game, "session.move", typed_format(move, typed));
    if (animation->from == move.from && animation->to == move.to) {
        animation->from = held_over;
        animation->lifted = true;
    }
}

static void use_move_input(struct game *game, int key)
{
    struct board_screen *view = &game->session.page.view;
    struct move move;
    char why[REPORT_TEXT_SIZE];
    int over = view->input.over;
    enum move_input_result result =
        move_input_press(&view->input, key, &view->puzzle, &view->board, &move);
    if (result == MOVE_INPUT_MOVED)
        play_move(game, move, over);
    if (result == MOVE_INPUT_ILLEGAL) {
        rules_explain(&view->puzzle, &view->board, move, 0, NULL, why, sizeof why);
        say_refusal(&game->session.page, why);
    }
}

static void ask_restart(struct game *game)
{
    game->confirming = true;
    puzzle_page_say(&game->session.page, TONE_FAIR,
                    "Forget the moves and start again? Type y for yes.");
}

static void confirm_restart(struct game *game, int key)
{
    game->confirming = false;
    game->session.page.message = (struct remark){0};
    if (key == 'y')
        request(game, "session.reset", NULL);
}

static json_t *call_lab(struct game *game, const char *method)
{
    return subscription_call(game->session.subscription, method,
                             value_pick(lab_of(game), "assignment"));
}

static bool is_lab_solved(const struct game *game)
{
    return lab_of(game) && verdict_is_solved(codec_decode_verdict(game->session.report));
}

static void say_finish(struct game *game)
{
    const json_t *report = game->session.report;
    json_auto_t *progress = call_lab(game, "lab.get");
    if (!progress)
        return;
    char score[SCORE_TEXT_SIZE];
    enum verdict verdict = codec_decode_verdict(report);
    game->announced_finish = value_integer(report, "revision");
    puzzle_page_say(&game->session.page, terminal_tone_of(verdict), "Done: %s. Points: %s%s. %s%s",
                    value_text(report, "message"), score_text_describe_score(progress, score),
                    value_flag(progress, "late") ? " (late)" : "",
                    value_has(progress, "next") ? "Press Enter for the next puzzle."
                                                : "You have finished every puzzle; q leaves.",
                    verdict_passes(verdict) ? "" : " Or press r to try for fewer moves.");
}

static void ask_next_puzzle(struct game *game)
{
    json_auto_t *started = call_lab(game, "lab.start");
    if (!started)
        say_failure(&game->session.page, game->session.subscription->rpc->error);
    else if (value_has(started, "session"))
        game->next = json_incref(json_object_get(started, "session"));
}

static void press(struct game *game, int key)
{
    struct move_input *input = &game->session.page.view.input;
    bool hints = key == 'i' || (key == 'h' && !has_peg_h(game));
    bool undoes = key == 'u' || (key == KEYBOARD_BACKSPACE && !input->holding);
    if (game->confirming)
        confirm_restart(game, key);
    else if (is_lab_solved(game) && (key == KEYBOARD_ENTER || key == 'n'))
        ask_next_puzzle(game);
    else if (hints)
        request(game, "session.hint", NULL);
    else if (undoes)
        request(game, "session.undo", NULL);
    else if (key == 'r')
        ask_restart(game);
    else if (key == KEYBOARD_ESCAPE || key == KEYBOARD_BACKSPACE)
        input->holding = false;
    else
        use_move_input(game, key);
}

/* Returns as session_view_update() does. */
static bool catch_up(struct game *game)
{
    const struct subscription *subscription = game->session.subscription;
    if (!session_view_update(&game->session))
        return false;
    if (game->method && subscription->online)
        send_request(game);
    while (game->typed_ahead.length > 0 && subscription->online && !game->session.ending &&
           !game->next) {
        int key;
        memcpy(&key, game->typed_ahead.data, sizeof key);
        buffer_consume(&game->typed_ahead, sizeof key);
        press(game, key);
    }
    if (is_lab_solved(game) && subscription->online &&
        game->announced_finish != value_integer(game->session.report, "revision"))
        say_finish(game);
    return !game->session.ending && !subscription->failed && !game->next;
}

/* Until the player leaves or asks for another puzzle, or the session can be followed no further. */
static void game_run(struct game *game, const struct screen *screen)
{
    while (catch_up(game)) {
        int key = session_view_show(&game->session, screen);
        if (key == KEYBOARD_QUIT)
            return;
        if (!puzzle_page_press(&game->session.page, key))
            buffer_append(&game->typed_ahead, &key, sizeof key);
    }
}

/* The report of the session to play, or NULL. */
static json_t *open_session(struct invocation *invocation, const struct puzzle *puzzle)
{
    const char *name = invocation_value(invocation, "session");
    if (options_any_given(invocation, lab_session_options))
        return lab_session_open(invocation);
    if (options_any_given(invocation, puzzle_options))
        return remote_session_create(&invocation->rpc, puzzle, name);
    json_t *params = options_session_params(invocation);
    bool named = value_has(params, "session");
    json_t *report = rpc_call(&invocation->rpc, "session.status", params);
    if (!report && !named && error_is(&invocation->error, "no-such-session"))
        return remote_session_create(&invocation->rpc, puzzle, name);
    return report;
}

static int show_progress(struct invocation *invocation, const char *assignment)
{
    json_t *params = json_pack("{ss}", "assignment", assignment);
    return invocation_show(invocation, rpc_call(&invocation->rpc, "lab.get", params),
                           lab_text_print_progress);
}

/* What stays on the terminal afterwards. */
static int print_ending(struct invocation *invocation, const struct game *game)
{
    const json_t *ending = game->session.ending;
    char action[REPORT_TEXT_SIZE];
    if (ending)
        return invocation_fail(invocation, "no-such-session", "%s: %s",
                               value_text(ending, "session"),
                               event_text_describe(ending, action, sizeof action));
    if (game->session.subscription->failed)
        return COMMAND_FAILED;
    if (game_has_unsent(game))
        return invocation_fail(
            invocation, "no-daemon",
            "the connection to the daemon was lost, so your last moves may not have been made");
    if (lab_of(game) && !invocation->json && game->session.subscription->online)
        return show_progress(invocation, value_text(lab_of(game), "assignment"));
    session_view_print(invocation, game->session.report, &(struct board_text){0});
    return EXIT_SUCCESS;
}

/* A new connection leaves the old session's events behind. Keys typed ahead are for the new one. */
static bool go_to_next_puzzle(struct game *game)
{
    struct subscription *subscription = game->session.subscription;
    struct rpc *rpc = subscription->rpc;
    subscription_deinit(subscription);
    rpc_disconnect(rpc);
    subscription->failed = !subscription_init(subscription, rpc, remote_session_params(game->next));
    if (subscription->failed)
        return false;
    struct buffer typed_ahead = game->typed_ahead;
    game->typed_ahead = (struct buffer){0};
    game_deinit(game);
    game_init(game, subscription);
    game->typed_ahead = typed_ahead;
    return true;
}

static int play(struct invocation *invocation, struct subscription *subscription)
{
    struct screen screen;
    struct game game;
    if (!screen_open(&screen, &invocation->error))
        return COMMAND_FAILED;
    game_init(&game, subscription);
    do
        game_run(&game, &screen);
    while (game.next && go_to_next_puzzle(&game));
    screen_close(&screen);
    int status = print_ending(invocation, &game);
    game_deinit(&game);
    return status;
}

static int run(struct invocation *invocation)
{
    struct puzzle puzzle;
    if (!options_read_puzzle(invocation, &puzzle, NULL) || !screen_check(&invocation->error))
        return COMMAND_FAILED;
    json_auto_t *report = open_session(invocation, &puzzle);
    if (!report && error_is(&invocation->error, LAB_SESSION_ALL_FINISHED))
        return show_progress(invocation, invocation_value(invocation, "assignment"));
    if (!report)
        return COMMAND_FAILED;
    struct subscription subscription;
    int status = subscription_init(&subscription, &invocation->rpc, remote_session_params(report))
                     ? play(invocation, &subscription)
                     : COMMAND_FAILED;
    subscription_deinit(&subscription);
    return status;
}

const struct command play_command = {
    .name = "play",
    .section = SECTION_PLAYING,
    .summary = "Solve a puzzle with the keyboard, on the full screen",
    .details = "With a puzzle option, such as -n, it starts a new session; -s gives it a name.\n"
               "With none, it continues a session, or starts your first. To move a disk, type\n"
               "two pegs, such as a c or 1 3. Press ? to see the other keys. In a lab, press\n"
               "Enter to go to the next puzzle.\n",
    .examples = "hanoi play -n 5\n"
                "hanoi play\n"
                "hanoi play --assignment lab1\n"
                "hanoi play -s student1/warmup\n",
    .options = {puzzle_options, options_session, lab_session_options},
    .run = run,
};
