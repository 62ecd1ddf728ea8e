#include <poll.h>
#include <stdlib.h>
#include <time.h>

#include "options.h"
#include "system/io.h"
#include "views/event.h"
#include "views/game/keys.h"
#include "views/game/live.h"
#include "views/json.h"
#include "views/room.h"
#include "wire/value.h"

/* With no screen to say that the daemon is away, a script must not wait for ever. */
enum { LONGEST_OUTAGE_MS = 30000, REVIEW_MS = 1000 };

struct watch {
    struct invocation *invocation;
    struct follower follower;
    bool all;
    struct seating seating; /* stays empty unless `all` */
};

static bool show_session(struct watch *watch, const struct screen *screen, json_t **ending)
{
    static const struct legend legend[] = {
        {"?", "help", "Show this help."}, {"q", "quit", "Stop watching."}, {0}};
    struct live live = {.follower = &watch->follower, .scene.legend = legend};
    for (int key; live_update(&live) && (key = live_show(&live, screen)) != KEYS_QUIT;)
        scene_press(&live.scene, key);
    *ending = json_incref(live.ending);
    live_deinit(&live);
    return !watch->follower.failed;
}

static bool show_room(struct watch *watch, const struct screen *screen)
{
    struct follower *follower = &watch->follower;
    struct room room = {0};
    char warning[FOLLOWER_OUTAGE_SIZE];
    for (int key = KEYS_NONE; key != KEYS_QUIT && !follower->failed; room_press(&room, key)) {
        for (json_t *event; (event = follower_next(follower)); json_decref(event))
            seating_hear(&watch->seating, event);
        seating_review(&watch->seating, time(NULL));
        room_draw(&room, &watch->seating, screen, follower_outage(follower, warning));
        key = keys_wait(screen, follower_descriptor(follower), follower_patience_ms(follower));
    }
    return !follower->failed;
}

static bool show(struct watch *watch)
{
    struct screen screen;
    json_auto_t *ending = NULL;
    if (!screen_open(&screen, &watch->invocation->error))
        return false;
    bool fine = watch->all ? show_room(watch, &screen) : show_session(watch, &screen, &ending);
    screen_close(&screen);
    if (ending)
        event_print(ending);
    return fine;
}

static void print_event(const struct watch *watch, const json_t *event)
{
    (watch->invocation->json ? json_print_line : event_print)(event);
}

static void print_newly_stuck(struct watch *watch)
{
    seating_review(&watch->seating, time(NULL));
    for (size_t i = 0; i < watch->seating.count; i++) {
        if (!watch->seating.seats[i].newly_stuck)
            continue;
        json_auto_t *event = event_from_report("stuck", watch->seating.seats[i].report);
        print_event(watch, event);
    }
}

/* Returns false after the last one. */
static bool print_events(struct watch *watch)
{
    bool more = true;
    for (json_t *event; more && (event = follower_next(&watch->follower)); json_decref(event)) {
        print_event(watch, event);
        if (watch->all)
            seating_hear(&watch->seating, event);
        else
            more = !event_is_last(event);
    }
    print_newly_stuck(watch);
    return more && !ferror(stdout);
}

static bool print(struct watch *watch)
{
    const struct follower *follower = &watch->follower;
    while (print_events(watch)) {
        if (follower->failed ||
            (!follower->online && io_now_ms() - follower->lost_ms > LONGEST_OUTAGE_MS))
            return false;
        int patience_ms = follower_patience_ms(follower);
        poll(&(struct pollfd){.fd = follower_descriptor(follower), .events = POLLIN}, 1,
             patience_ms < REVIEW_MS ? patience_ms : REVIEW_MS);
    }
    return true;
}

static bool read_options(struct watch *watch)
{
    struct invocation *invocation = watch->invocation;
    uint64_t seconds = SEATING_USUAL_STUCK_SECONDS;
    watch->all = invocation_has(invocation, "all");
    if (watch->all && invocation_has(invocation, "session"))
        return error_set(&invocation->error, ERROR_USAGE, "watch takes --all or -s, not both");
    if (!watch->all && invocation_has(invocation, "stuck-after"))
        return error_set(&invocation->error, ERROR_USAGE, "--stuck-after goes with --all");
    bool fine = invocation_number(invocation, "stuck-after", 1, FOLLOWER_RECENT_SECONDS, &seconds);
    watch->seating.stuck_seconds = (json_int_t)seconds;
    return fine;
}

static int run(struct invocation *invocation)
{
    struct watch watch = {.invocation = invocation};
    if (!read_options(&watch))
        return COMMAND_FAILED;
    struct error ignored;
    bool has_screen = !invocation->json && screen_check(&ignored);
    json_t *params =
        watch.all ? json_pack("{sb}", "all", true) : options_session_params(invocation);
    bool fine = follower_init(&watch.follower, invocation, params) &&
                (has_screen ? show(&watch) : print(&watch));
    follower_deinit(&watch.follower);
    seating_deinit(&watch.seating);
    return fine ? EXIT_SUCCESS : COMMAND_FAILED;
}

static const struct option_spec options[] = {
    {"all", 0, NULL, "show who is on what, and who is stuck (staff)"},
    {"stuck-after", 0, "SECONDS", "how long without coming nearer the goal is stuck (120)"},
    {0},
};

const struct command watch_command = {
    .name = "watch",
    .summary = "Follow a session live, or the whole room",
    .details = "On a terminal it fills the screen. Piped, or with --json, it prints a line for\n"
               "each event. It ends when the session is removed or no longer shared with you.\n",
    .examples = "hanoi watch -s student1/warmup\n"
                "hanoi watch --json | jq -r .played\n"
                "hanoi watch --all\n",
    .options = {options_session, options},
    .run = run,
};
