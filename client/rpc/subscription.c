#include "rpc/subscription.h"

#include <limits.h>
#include <time.h>

#include "base/text.h"
#include "system/io.h"
#include "wire/value.h"

enum { RETRY_MS = 250, MOST_EVENTS_IN_A_ROW = 256 };

static bool follows_all(const struct subscription *subscription)
{
    return value_flag(subscription->params, "all");
}

static void go_offline(struct subscription *subscription)
{
    rpc_disconnect(subscription->rpc);
    if (subscription->online)
        subscription->lost_ms = io_now_ms();
    subscription->online = false;
    subscription->retry_ms = io_now_ms() + RETRY_MS;
}

static void queue_status(struct subscription *subscription, json_t *report)
{
    json_array_append_new(subscription->queue, subscription_make_event("status", report));
}

static bool queue_recent_sessions(struct subscription *subscription)
{
    json_int_t since = time(NULL) - SUBSCRIPTION_RECENT_SECONDS;
    json_auto_t *reports =
        rpc_call_pages(subscription->rpc, "session.list",
                       json_pack("{sb sI}", "all", true, "since", since), "sessions");
    size_t i;
    json_t *report;
    json_array_foreach (reports, i, report)
        queue_status(subscription, report);
    return reports != NULL;
}

static bool subscribe(struct subscription *subscription)
{
    json_auto_t *report =
        rpc_call(subscription->rpc, "session.watch", json_incref(subscription->params));
    if (!report)
        return false;
    if (follows_all(subscription)) {
        if (subscription->lost_ms)
            json_array_append_new(subscription->queue,
                                  json_pack("{ss sn}", "event", "lagged", "by"));
        return queue_recent_sessions(subscription);
    }
    /* By the time that we next connect, the newest session may be another. */
    json_object_set(subscription->params, "session", json_object_get(report, "session"));
    queue_status(subscription, report);
    return true;
}

bool subscription_init(struct subscription *subscription, struct rpc *rpc, json_t *params)
{
    *subscription = (struct subscription){.rpc = rpc, .params = params, .queue = json_array()};
    subscription->online = subscribe(subscription);
    return subscription->online;
}

void subscription_deinit(struct subscription *subscription)
{
    json_decref(subscription->params);
    json_decref(subscription->queue);
}

static void reconnect(struct subscription *subscription)
{
    const struct error *error = subscription->rpc->error;
    subscription->online = subscribe(subscription);
    if (subscription->online)
        return;
    subscription->failed = error_is(error, "no-such-session") || error_is(error, "forbidden");
    go_offline(subscription);
}

static json_t *receive(struct subscription *subscription)
{
    json_t *event = NULL;
    if (!rpc_next_event(subscription->rpc, 0, &event) ||
        (value_is(event, "event", "lagged") && !queue_recent_sessions(subscription)))
        go_offline(subscription);
    return event;
}

static json_t *take(struct subscription *subscription)
{
    if (!subscription->online && !subscription->failed && io_now_ms() >= subscription->retry_ms)
        reconnect(subscription);
    json_t *event = json_incref(json_array_get(subscription->queue, 0));
    if (event)
        json_array_remove(subscription->queue, 0);
    return event || !subscription->online ? event : receive(subscription);
}

json_t *subscription_next(struct subscription *subscription)
{
    subscription->interrupted = subscription->events_in_a_row >= MOST_EVENTS_IN_A_ROW &&
                                json_array_size(subscription->queue) == 0;
    json_t *event = subscription->interrupted ? NULL : take(subscription);
    subscription->events_in_a_row = event ? subscription->events_in_a_row + 1 : 0;
    return event;
}

int subscription_descriptor(const struct subscription *subscription)
{
    return subscription->online ? rpc_descriptor(subscription->rpc) : -1;
}

int subscription_timeout_ms(const struct subscription *subscription)
{
    if (subscription->interrupted)
        return 0;
    return subscription->online ? INT_MAX : RETRY_MS;
}

const char *subscription_outage(const struct subscription *subscription,
                                char text[SUBSCRIPTION_OUTAGE_SIZE])
{
    return subscription->online
               ? NULL
               : text_format(text, SUBSCRIPTION_OUTAGE_SIZE, "Waiting for the daemon: %s.",
                             subscription->rpc->error->message);
}

json_t *subscription_call(struct subscription *subscription, const char *method, json_t *params)
{
    json_t *result = rpc_call(subscription->rpc, method, params);
    if (!result && error_is(subscription->rpc->error, RPC_DISCONNECTED))
        go_offline(subscription);
    return result;
}

json_t *subscription_make_event(const char *name, json_t *report)
{
    json_t *event = json_pack("{ss sn sn sn}", "event", name, "by", "played", "illegal");
    json_object_update_missing(event, report);
    return event;
}

bool subscription_is_last_event(const json_t *event)
{
    return value_is(event, "event", "removed") || value_is(event, "event", "revoked");
}
