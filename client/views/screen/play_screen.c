/*
 * The board shown is always the daemon's: a key becomes a request, and the request's own event
 * changes the scene, just as a partner's does. Each request expects the revision that the player
 * saw, so it can be sent again after a broken connection and still takes effect at most once.
 */
#include "views/screen/play_screen.h"

#include <string.h>

#include "cli/session_view.h"
#include "notation/typed.h"
#include "views/screen/keyboard.h"
#include "wire/value.h"

#define LEGEND(hint_key)                                                                    \
    {                                                                                       \
        {"a c", "move", "Move a disk from peg A to peg C."},                                \
            {"1 3", NULL, "The same, with the pegs as numbers."},                           \
            {"arrows", "point", "Point at a peg."},                                         \
            {"space", NULL, "Pick up the disk there, or put it down."},                     \
            {"Esc", NULL, "Put the disk back."}, {"u", "undo", "Take back the last move."}, \
            {hint_key, "hint", "Ask for the best next move, and why. Hints are counted."},  \
            {"r", "restart", "Start the puzzle again."}, {"?", "help", "Show this help."},  \
            {"q", "quit", "Leave. Every move is saved, and 'hanoi play' resumes."}, {0},    \
    }

static const struct key_help usual_key_help[] = LEGEND("h"), legend_with_peg_h[] = LEGEND("i");

static bool has_peg_h(const struct play_screen *game)
{
    return game->live.page.view.puzzle.pegs > 'h' - 'a';
}

void play_screen_init(struct play_screen *game, struct subscription *subscription)
{
    *game = (struct play_screen){.live = {.subscription = subscription}};
    session_page_update(&game->live);
    struct puzzle_page *page = &game->live.page;
    page->key_help = has_peg_h(game) ? legend_with_peg_h : usual_key_help;
    if (!page->message.text[0])
        puzzle_page_say(
            page, TONE_PLAIN,
            "Type two pegs to move a disk, such as a b or 1 2, or use the arrows and space.");
}

void play_screen_deinit(struct play_screen *game)
{
    session_page_deinit(&game->live);
    buffer_deinit(&game->ahead);
    json_decref(game->params);
}

bool play_screen_has_unsent(const struct play_screen *game)
{
    return game->method || game->ahead.length > 0;
}

static void say_refusal(struct puzzle_page *page, const char *why)
{
    puzzle_page_say(page, TONE_BAD, "Refused: %s.", why);
}

static void say_failure(struct puzzle_page *page, const struct error *error)
{
    if (error_is(error, "conflict"))
        puzzle_page_say(page, TONE_FAIR,
                        "The session changed meanwhile: look at the board, and go on.");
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

static void send_request(struct play_screen *game)
{
    struct subscription *subscription = game->live.subscription;
    json_auto_t *result = subscription_call(subscription, game->method, json_incref(game->params));
    if (!subscription->online)
        return;
    struct error error = subscription->invocation->error;
    game->method = NULL;
    session_page_update(&game->live);
    if (result)
        say_result(&game->live.page, result);
    else
        say_failure(&game->live.page, &error);
}

/* `moves` may be NULL. */
static void request(struct play_screen *game, const char *method, const char *moves)
{
    json_decref(game->params);
    game->method = method;
    game->params = session_view_params(game->live.report);
    json_object_set(game->params, "expect", json_object_get(game->live.report, "revision"));
    if (moves)
        json_object_set_new(game->params, "moves", json_string(moves));
    send_request(game);
}

/* The disk sets off from where the hand held it. */
static void play_move(struct play_screen *game, struct move move, int held_over)
{
    struct animation *animation = &game->live.page.view.animation;
    char typed[TYPED_MOVE_SIZE];
    *animation = (struct animation){0};
    request(game, "session.move", typed_format(move, typed));
    if (animation->from == move.from && animation->to == move.to) {
        animation->from = held_over;
        animation->lifted = true;
    }
}

static void use_move_input(struct play_screen *game, int key)
{
    struct board_screen *view = &game->live.page.view;
    struct move move;
    char why[REPORT_TEXT_SIZE];
    int over = view->input.over;
    enum move_input_result result =
        move_input_press(&view->input, key, &view->puzzle, &view->board, &move);
    if (result == MOVE_INPUT_MOVED)
        play_move(game, move, over);
    if (result == MOVE_INPUT_ILLEGAL) {
        rules_explain(&view->puzzle, &view->board, move, NULL, why, sizeof why);
        say_refusal(&game->live.page, why);
    }
}

static void ask_restart(struct play_screen *game)
{
    game->confirming = true;
    puzzle_page_say(&game->live.page, TONE_FAIR,
                    "Forget the moves and start again? Type y for yes.");
}

static void confirm_restart(struct play_screen *game, int key)
{
    game->confirming = false;
    game->live.page.message = (struct remark){0};
    if (key == 'y')
        request(game, "session.reset", NULL);
}

static void press(struct play_screen *game, int key)
{
    struct move_input *input = &game->live.page.view.input;
    bool hints = key == 'i' || (key == 'h' && !has_peg_h(game));
    bool undoes = key == 'u' || (key == KEYBOARD_BACKSPACE && !input->holding);
    if (game->confirming)
        confirm_restart(game, key);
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

/* Returns as session_page_update() does. */
static bool work_off(struct play_screen *game)
{
    const struct subscription *subscription = game->live.subscription;
    if (!session_page_update(&game->live))
        return false;
    if (game->method && subscription->online)
        send_request(game);
    while (game->ahead.length > 0 && subscription->online && !game->live.ending) {
        int key;
        memcpy(&key, game->ahead.data, sizeof key);
        buffer_consume(&game->ahead, sizeof key);
        press(game, key);
    }
    return !game->live.ending && !subscription->failed;
}

void play_screen_run(struct play_screen *game, const struct screen *screen)
{
    while (work_off(game)) {
        int key = session_page_show(&game->live, screen);
        if (key == KEYBOARD_QUIT)
            return;
        if (!puzzle_page_press(&game->live.page, key))
            buffer_append(&game->ahead, &key, sizeof key);
    }
}
