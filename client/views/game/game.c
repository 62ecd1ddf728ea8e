/*
 * The board shown is always the daemon's: a key becomes a request, and the request's own event
 * changes the scene, just as a partner's does. Each request expects the revision that the player
 * saw, so it can be sent again after a broken connection and still takes effect at most once.
 */
#include "views/game/game.h"

#include <string.h>

#include "notation/typed.h"
#include "session_view.h"
#include "views/game/keys.h"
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

static const struct legend usual_legend[] = LEGEND("h"), legend_with_peg_h[] = LEGEND("i");

static bool has_peg_h(const struct game *game)
{
    return game->live.scene.stage.puzzle.pegs > 'h' - 'a';
}

void game_init(struct game *game, struct follower *follower)
{
    *game = (struct game){.live = {.follower = follower}};
    live_update(&game->live);
    struct scene *scene = &game->live.scene;
    scene->legend = has_peg_h(game) ? legend_with_peg_h : usual_legend;
    if (!scene->message.text[0])
        scene_say(scene, TONE_PLAIN,
                  "Type two pegs to move a disk, such as a b or 1 2, or use the arrows and space.");
}

void game_deinit(struct game *game)
{
    live_deinit(&game->live);
    buffer_deinit(&game->ahead);
    json_decref(game->params);
}

bool game_has_unsent(const struct game *game)
{
    return game->method || game->ahead.length > 0;
}

static void say_refusal(struct scene *scene, const char *why)
{
    scene_say(scene, TONE_BAD, "Refused: %s.", why);
}

static void say_failure(struct scene *scene, const struct error *error)
{
    if (error_is(error, "conflict"))
        scene_say(scene, TONE_FAIR, "The session changed meanwhile: look at the board, and go on.");
    else if (error_is(error, "nothing-to-undo"))
        scene_say(scene, TONE_FAIR, "There is no move to undo.");
    else
        scene_say(scene, TONE_FAIR, "Not done: %s.", error->message);
}

static void say_result(struct scene *scene, const json_t *result)
{
    if (value_has(result, "illegal"))
        say_refusal(scene, value_text(json_object_get(result, "illegal"), "message"));
    else if (value_has(result, "hint"))
        scene_say(scene, TONE_STRONG, "%s", value_text(json_object_get(result, "hint"), "message"));
}

static void send_request(struct game *game)
{
    struct follower *follower = game->live.follower;
    json_auto_t *result = follower_call(follower, game->method, json_incref(game->params));
    if (!follower->online)
        return;
    struct error error = follower->invocation->error;
    game->method = NULL;
    live_update(&game->live);
    if (result)
        say_result(&game->live.scene, result);
    else
        say_failure(&game->live.scene, &error);
}

/* `moves` may be NULL. */
static void request(struct game *game, const char *method, const char *moves)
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
static void play_move(struct game *game, struct move move, int held_over)
{
    struct flight *flight = &game->live.scene.stage.flight;
    char typed[TYPED_MOVE_SIZE];
    *flight = (struct flight){0};
    request(game, "session.move", typed_format(move, typed));
    if (flight->from == move.from && flight->to == move.to) {
        flight->from = held_over;
        flight->lifted = true;
    }
}

static void use_hand(struct game *game, int key)
{
    struct stage *stage = &game->live.scene.stage;
    struct move move;
    char why[REPORT_TEXT_SIZE];
    int over = stage->hand.over;
    enum hand_result result = hand_press(&stage->hand, key, &stage->puzzle, &stage->board, &move);
    if (result == HAND_MOVED)
        play_move(game, move, over);
    if (result == HAND_FUMBLED) {
        rules_explain(&stage->puzzle, &stage->board, move, NULL, why, sizeof why);
        say_refusal(&game->live.scene, why);
    }
}

static void ask_restart(struct game *game)
{
    game->confirming = true;
    scene_say(&game->live.scene, TONE_FAIR, "Forget the moves and start again? Type y for yes.");
}

static void confirm_restart(struct game *game, int key)
{
    game->confirming = false;
    game->live.scene.message = (struct remark){0};
    if (key == 'y')
        request(game, "session.reset", NULL);
}

static void press(struct game *game, int key)
{
    struct hand *hand = &game->live.scene.stage.hand;
    bool hints = key == 'i' || (key == 'h' && !has_peg_h(game));
    bool undoes = key == 'u' || (key == KEYS_BACKSPACE && !hand->holding);
    if (game->confirming)
        confirm_restart(game, key);
    else if (hints)
        request(game, "session.hint", NULL);
    else if (undoes)
        request(game, "session.undo", NULL);
    else if (key == 'r')
        ask_restart(game);
    else if (key == KEYS_ESCAPE || key == KEYS_BACKSPACE)
        hand->holding = false;
    else
        use_hand(game, key);
}

/* Returns as live_update() does. */
static bool work_off(struct game *game)
{
    const struct follower *follower = game->live.follower;
    if (!live_update(&game->live))
        return false;
    if (game->method && follower->online)
        send_request(game);
    while (game->ahead.length > 0 && follower->online && !game->live.ending) {
        int key;
        memcpy(&key, game->ahead.data, sizeof key);
        buffer_consume(&game->ahead, sizeof key);
        press(game, key);
    }
    return !game->live.ending && !follower->failed;
}

void game_run(struct game *game, const struct screen *screen)
{
    while (work_off(game)) {
        int key = live_show(&game->live, screen);
        if (key == KEYS_QUIT)
            return;
        if (!scene_press(&game->live.scene, key))
            buffer_append(&game->ahead, &key, sizeof key);
    }
}
