#include "follower.h"

#include <limits.h>
#include <time.h>

#include "base/text.h"
#include "remote.h"
#include "system/io.h"
#include "views/event.h"
#include "wire/value.h"

enum { RETRY_MS = 250, LONGEST_RUN = 256 };

static bool follows_all(const struct follower *follower)
{
    return value_flag(follower->params, "all");
}

static void go_offline(struct follower *follower)
{
    remote_free(follower->invocation->remote);
    follower->invocation->remote = NULL;
    if (follower->online)
        follower->lost_ms = io_now_ms();
    follower->online = false;
    follower->retry_ms = io_now_ms() + RETRY_MS;
}

static void queue_status(struct follower *follower, json_t *report)
{
    json_array_append_new(follower->queue, event_from_report("status", report));
}

static bool queue_recent_sessions(struct follower *follower)
{
    json_int_t since = time(NULL) - FOLLOWER_RECENT_SECONDS;
    json_auto_t *reports =
        invocation_call_pages(follower->invocation, "session.list",
                              json_pack("{sb sI}", "all", true, "since", since), "sessions");
    size_t i;
    json_t *report;
    json_array_foreach (reports, i, report)
        queue_status(follower, report);
    return reports != NULL;
}

static bool subscribe(struct follower *follower)
{
    json_auto_t *report =
        invocation_call(follower->invocation, "session.watch", json_incref(follower->params));
    if (!report)
        return false;
    if (follows_all(follower)) {
        if (follower->lost_ms)
            json_array_append_new(follower->queue, json_pack("{ss sn}", "event", "lagged", "by"));
        return queue_recent_sessions(follower);
    }
    /* By the time that we next connect, the newest session may be another. */
    json_object_set(follower->params, "session", json_object_get(report, "session"));
    queue_status(follower, report);
    return true;
}

bool follower_init(struct follower *follower, struct invocation *invocation, json_t *params)
{
    *follower =
        (struct follower){.invocation = invocation, .params = params, .queue = json_array()};
    follower->online = subscribe(follower);
    return follower->online;
}

void follower_deinit(struct follower *follower)
{
    json_decref(follower->params);
    json_decref(follower->queue);
}

static void reconnect(struct follower *follower)
{
    const struct error *error = &follower->invocation->error;
    follower->online = subscribe(follower);
    if (follower->online)
        return;
    follower->failed = error_is(error, "no-such-session") || error_is(error, "forbidden");
    go_offline(follower);
}

static json_t *receive(struct follower *follower)
{
    struct invocation *invocation = follower->invocation;
    json_t *event = NULL;
    if (!remote_next_event(invocation->remote, 0, &event, &invocation->error) ||
        (value_is(event, "event", "lagged") && !queue_recent_sessions(follower)))
        go_offline(follower);
    return event;
}

static json_t *take(struct follower *follower)
{
    if (!follower->online && !follower->failed && io_now_ms() >= follower->retry_ms)
        reconnect(follower);
    json_t *event = json_incref(json_array_get(follower->queue, 0));
    if (event)
        json_array_remove(follower->queue, 0);
    return event || !follower->online ? event : receive(follower);
}

json_t *follower_next(struct follower *follower)
{
    follower->interrupted = follower->run >= LONGEST_RUN && json_array_size(follower->queue) == 0;
    json_t *event = follower->interrupted ? NULL : take(follower);
    follower->run = event ? follower->run + 1 : 0;
    return event;
}

int follower_descriptor(const struct follower *follower)
{
    return follower->online ? remote_descriptor(follower->invocation->remote) : -1;
}

int follower_patience_ms(const struct follower *follower)
{
    if (follower->interrupted)
        return 0;
    return follower->online ? INT_MAX : RETRY_MS;
}

const char *follower_outage(const struct follower *follower, char text[FOLLOWER_OUTAGE_SIZE])
{
    return follower->online ? NULL
                            : text_format(text, FOLLOWER_OUTAGE_SIZE, "Waiting for the daemon: %s.",
                                          follower->invocation->error.message);
}

json_t *follower_call(struct follower *follower, const char *method, json_t *params)
{
    json_t *result = invocation_call(follower->invocation, method, params);
    if (!result && error_is(&follower->invocation->error, REMOTE_DISCONNECTED))
        go_offline(follower);
    return result;
}
