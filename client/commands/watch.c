#include <poll.h>
#include <stdlib.h>
#include <time.h>

#include "base/memory.h"
#include "cli/options.h"
#include "cli/session_view.h"
#include "rpc/class_list.h"
#include "system/io.h"
#include "views/screen/class_screen.h"
#include "views/screen/keyboard.h"
#include "views/text/event_text.h"
#include "views/text/terminal.h"
#include "wire/value.h"

/* With no screen to say that the daemon is away, a script must not wait for ever. */
enum { LONGEST_OUTAGE_MS = 30000, UPDATE_MS = 1000 };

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
    struct session_view view = {.subscription = &watch->subscription, .page.key_help = key_help};
    for (int key;
         session_view_update(&view) && (key = session_view_show(&view, screen)) != KEYBOARD_QUIT;)
        puzzle_page_press(&view.page, key);
    *ending = json_incref(view.ending);
    session_view_deinit(&view);
    return !watch->subscription.failed;
}

static void take_events(struct watch *watch)
{
    for (json_t *event; (event = subscription_next(&watch->subscription)); json_decref(event))
        class_status_add_event(&watch->status, event);
    class_status_update(&watch->status, time(NULL));
}

/* It follows the user from one session to the next, for as long as they have one. */
static void show_member(struct watch *watch, const struct screen *screen, const char *user)
{
    static const struct key_help key_help[] = {{"q", "back to the room", ""}, {0}};
    struct session_view view = {.subscription = &watch->subscription, .page.key_help = key_help};
    for (int key = KEYBOARD_NONE; key != KEYBOARD_QUIT && key != KEYBOARD_ESCAPE;
         key = session_view_show(&view, screen)) {
        take_events(watch);
        const struct class_member *member = class_status_find(&watch->status, user);
        if (!member || !value_has(member->report, "session") || watch->subscription.failed)
            break;
        if (member->report != view.report)
            session_view_take_event(&view, member->report);
    }
    session_view_deinit(&view);
}

static bool show_class(struct watch *watch, const struct screen *screen)
{
    struct subscription *subscription = &watch->subscription;
    struct class_screen table = {0};
    char warning[SUBSCRIPTION_OUTAGE_SIZE];
    for (int key = KEYBOARD_NONE; key != KEYBOARD_QUIT && !subscription->failed;) {
        take_events(watch);
        class_screen_draw(&table, &watch->status, screen,
                          subscription_outage(subscription, warning));
        key = keyboard_wait(screen, subscription_descriptor(subscription),
                            subscription_timeout_ms(subscription));
        class_screen_press(&table, &watch->status, key);
        if (key == KEYBOARD_ENTER)
            show_member(watch, screen, table.chosen);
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

static void print_who_needs_help(struct watch *watch)
{
    class_status_update(&watch->status, time(NULL));
    for (size_t i = 0; i < watch->status.count; i++) {
        const struct class_member *member = &watch->status.members[i];
        if (!member->has_changed || member->activity > ACTIVITY_NOT_STARTED)
            continue;
        json_auto_t *event = subscription_make_event(
            member->activity == ACTIVITY_STUCK ? "stuck" : "not-started", member->report);
        print_event(watch, event);
    }
}

/* Returns false after the last one. */
static bool print_events(struct watch *watch)
{
    bool more = true;
    for (json_t *event; more && (event = subscription_next(&watch->subscription));
         json_decref(event)) {
        if (class_status_wants(&watch->status, event))
            print_event(watch, event);
        if (watch->all)
            class_status_add_event(&watch->status, event);
        else
            more = !subscription_is_last_event(event);
    }
    print_who_needs_help(watch);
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
             timeout_ms < UPDATE_MS ? timeout_ms : UPDATE_MS);
    }
    return true;
}

static bool expect_group(struct watch *watch)
{
    const char *name = invocation_value(watch->invocation, "group");
    SCOPED(string_list) users = {0};
    if (name && !class_list_read_group(name, &users, &watch->invocation->error))
        return false;
    for (size_t i = 0; i < users.count; i++)
        class_status_expect(&watch->status, users.items[i], NULL);
    return true;
}

/* The lab's record knows those who played long ago, or who have removed their sessions. */
static bool expect_students(struct watch *watch)
{
    struct invocation *invocation = watch->invocation;
    const char *name = invocation_value(invocation, "assignment"), *user;
    watch->status.assignment = name;
    if (!name)
        return true;
    json_t *params = json_object(), *grade;
    options_set_text(params, "assignment", name);
    json_auto_t *lab = rpc_call(&invocation->rpc, "lab.get", params);
    json_auto_t *grades = lab ? class_list_fetch_grades(&invocation->rpc, name, NULL) : NULL;
    json_object_foreach (grades, user, grade)
        class_status_expect(&watch->status, user, grade);
    return grades != NULL;
}

static const struct option_spec class_options[] = {
    {"stuck-after", 0, "SECONDS",
     "show a student as stuck after this long without getting closer to the goal (default: 120)"},
    {"assignment", 0, "NAME", "show only this lab, and everyone who has begun it"},
    {"group", 0, "GROUP", "also list the members of this Unix group who have not started"},
    {0},
};

static bool read_options(struct watch *watch)
{
    struct invocation *invocation = watch->invocation;
    uint64_t seconds = CLASS_STATUS_USUAL_STUCK_SECONDS;
    watch->all = invocation_has(invocation, "all");
    if (watch->all && invocation_has(invocation, "session"))
        return error_set(&invocation->error, ERROR_USAGE, "watch takes --all or -s, not both");
    if (!watch->all && options_any_given(invocation, class_options))
        return error_set(&invocation->error, ERROR_USAGE,
                         "--stuck-after, --assignment and --group work only with --all");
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
                expect_group(&watch) && expect_students(&watch) &&
                (has_screen ? show(&watch) : print(&watch));
    subscription_deinit(&watch.subscription);
    class_status_deinit(&watch.status);
    return fine ? EXIT_SUCCESS : COMMAND_FAILED;
}

static const struct option_spec options[] = {
    {"all", 0, NULL, "show what everyone is playing, and who is stuck (staff)"},
    {0},
};

const struct command watch_command = {
    .name = "watch",
    .section = SECTION_PLAYING,
    .summary = "Watch one session, or the whole class, as they play",
    .details = "In a terminal it uses the full screen. In a pipe, or with --json, it prints a\n"
               "line for each event. It ends when the session is removed or is no longer shared\n"
               "with you.\n",
    .examples = "hanoi watch -s student1/warmup\n"
                "hanoi watch --json | jq -r .played\n"
                "hanoi watch --all --assignment lab1 --group students\n",
    .options = {options_session, options, class_options},
    .run = run,
};
