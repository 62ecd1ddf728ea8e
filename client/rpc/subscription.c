#include "rpc/subscription.h"

#include <limits.h>
#include <time.h>

#include "base/text.h"
#include "rpc/rpc.h"
#include "system/io.h"
#include "views/text/event_text.h"
#include "wire/value.h"

enum { RETRY_MS = 250, LONGEST_RUN = 256 };

static bool follows_all(const struct subscription *subscription)
{
    return value_flag(subscription->params, "all");
}

static void go_offline(struct subscription *subscription)
{
    rpc_free(subscription->invocation->rpc);
    subscription->invocation->rpc = NULL;
    if (subscription->online)
        subscription->lost_ms = io_now_ms();
    subscription->online = false;
    subscription->retry_ms = io_now_ms() + RETRY_MS;
}

static void queue_status(struct subscription *subscription, json_t *report)
{
    json_array_append_new(subscription->queue, event_text_from_report("status", report));
}

static bool queue_recent_sessions(struct subscription *subscription)
{
    json_int_t since = time(NULL) - SUBSCRIPTION_RECENT_SECONDS;
    json_auto_t *reports =
        invocation_call_pages(subscription->invocation, "session.list",
                              json_pack("{sb sI}", "all", true, "since", since), "sessions");
    size_t i;
    json_t *report;
    json_array_foreach (reports, i, report)
        queue_status(subscription, report);
    return reports != NULL;
}

static bool subscribe(struct subscription *subscription)
{
    json_auto_t *report = invocation_call(subscription->invocation, "session.watch",
                                          json_incref(subscription->params));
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

bool subscription_init(struct subscription *subscription, struct invocation *invocation,
                       json_t *params)
{
    *subscription =
        (struct subscription){.invocation = invocation, .params = params, .queue = json_array()};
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
    const struct error *error = &subscription->invocation->error;
    subscription->online = subscribe(subscription);
    if (subscription->online)
        return;
    subscription->failed = error_is(error, "no-such-session") || error_is(error, "forbidden");
    go_offline(subscription);
}

static json_t *receive(struct subscription *subscription)
{
    struct invocation *invocation = subscription->invocation;
    json_t *event = NULL;
    if (!rpc_next_event(invocation->rpc, 0, &event, &invocation->error) ||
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
    subscription->interrupted =
        subscription->run >= LONGEST_RUN && json_array_size(subscription->queue) == 0;
    json_t *event = subscription->interrupted ? NULL : take(subscription);
    subscription->run = event ? subscription->run + 1 : 0;
    return event;
}

int subscription_descriptor(const struct subscription *subscription)
{
    return subscription->online ? rpc_descriptor(subscription->invocation->rpc) : -1;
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
                             subscription->invocation->error.message);
}

json_t *subscription_call(struct subscription *subscription, const char *method, json_t *params)
{
    json_t *result = invocation_call(subscription->invocation, method, params);
    if (!result && error_is(&subscription->invocation->error, RPC_DISCONNECTED))
        go_offline(subscription);
    return result;
}
