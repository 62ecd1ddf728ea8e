#include <poll.h>
#include <stdlib.h>
#include <time.h>

#include "cli/options.h"
#include "cli/session_view.h"
#include "system/io.h"
#include "views/screen/class_screen.h"
#include "views/screen/keyboard.h"
#include "views/text/event_text.h"
#include "views/text/terminal.h"
#include "wire/value.h"

/* With no screen to say that the daemon is away, a script must not wait for ever. */
enum { LONGEST_OUTAGE_MS = 30000, REVIEW_MS = 1000 };

struct watch {
    struct invocation *invocation;
    struct subscription subscription;
    bool all;
    struct class_status status; /* stays empty unless `all` */
};

static bool show_session(struct watch *watch, const struct screen *screen, json_t **ending)
{
    static const struct key_help key_help[] = {
        {"?", "help", "Show this help."}, {"q", "quit", "Stop watching."}, {0}};
    struct session_view live = {.subscription = &watch->subscription, .page.key_help = key_help};
    for (int key;
         session_view_update(&live) && (key = session_view_show(&live, screen)) != KEYBOARD_QUIT;)
        puzzle_page_press(&live.page, key);
    *ending = json_incref(live.ending);
    session_view_deinit(&live);
    return !watch->subscription.failed;
}

static bool show_class(struct watch *watch, const struct screen *screen)
{
    struct subscription *subscription = &watch->subscription;
    struct class_screen table = {0};
    char warning[SUBSCRIPTION_OUTAGE_SIZE];
    for (int key = KEYBOARD_NONE; key != KEYBOARD_QUIT && !subscription->failed;
         class_screen_press(&table, key)) {
        for (json_t *event; (event = subscription_next(subscription)); json_decref(event))
            class_status_add_event(&watch->status, event);
        class_status_update(&watch->status, time(NULL));
        class_screen_draw(&table, &watch->status, screen,
                          subscription_outage(subscription, warning));
        key = keyboard_wait(screen, subscription_descriptor(subscription),
                            subscription_timeout_ms(subscription));
    }
    return !subscription->failed;
}

static bool show(struct watch *watch)
{
    struct screen screen;
    json_auto_t *ending = NULL;
    if (!screen_open(&screen, &watch->invocation->error))
        return false;
    bool fine = watch->all ? show_class(watch, &screen) : show_session(watch, &screen, &ending);
    screen_close(&screen);
    if (ending)
        event_text_print(ending);
    return fine;
}

static void print_event(const struct watch *watch, const json_t *event)
{
    (watch->invocation->json ? terminal_print_json : event_text_print)(event);
}

static void print_newly_stuck(struct watch *watch)
{
    class_status_update(&watch->status, time(NULL));
    for (size_t i = 0; i < watch->status.count; i++) {
        if (!watch->status.members[i].newly_stuck)
            continue;
        json_auto_t *event = subscription_make_event("stuck", watch->status.members[i].report);
        print_event(watch, event);
    }
}

/* Returns false after the last one. */
static bool print_events(struct watch *watch)
{
    bool more = true;
    for (json_t *event; more && (event = subscription_next(&watch->subscription));
         json_decref(event)) {
        print_event(watch, event);
        if (watch->all)
            class_status_add_event(&watch->status, event);
        else
            more = !subscription_is_last_event(event);
    }
    print_newly_stuck(watch);
    return more && !ferror(stdout);
}

static bool print(struct watch *watch)
{
    const struct subscription *subscription = &watch->subscription;
    while (print_events(watch)) {
        if (subscription->failed ||
            (!subscription->online && io_now_ms() - subscription->lost_ms > LONGEST_OUTAGE_MS))
            return false;
        int timeout_ms = subscription_timeout_ms(subscription);
        poll(&(struct pollfd){.fd = subscription_descriptor(subscription), .events = POLLIN}, 1,
             timeout_ms < REVIEW_MS ? timeout_ms : REVIEW_MS);
    }
    return true;
}

static bool read_options(struct watch *watch)
{
    struct invocation *invocation = watch->invocation;
    uint64_t seconds = CLASS_STATUS_USUAL_STUCK_SECONDS;
    watch->all = invocation_has(invocation, "all");
    if (watch->all && invocation_has(invocation, "session"))
        return error_set(&invocation->error, ERROR_USAGE, "watch takes --all or -s, not both");
    if (!watch->all && invocation_has(invocation, "stuck-after"))
        return error_set(&invocation->error, ERROR_USAGE, "--stuck-after goes with --all");
    bool fine =
        invocation_number(invocation, "stuck-after", 1, SUBSCRIPTION_RECENT_SECONDS, &seconds);
    watch->status.stuck_seconds = (json_int_t)seconds;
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
    bool fine = subscription_init(&watch.subscription, &invocation->rpc, params) &&
                (has_screen ? show(&watch) : print(&watch));
    subscription_deinit(&watch.subscription);
    class_status_deinit(&watch.status);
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
