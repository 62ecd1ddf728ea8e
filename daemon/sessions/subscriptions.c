#include "sessions/subscriptions.h"

#include <string.h>

#include "notation/typed.h"
#include "wire/message.h"

enum { LAG_BYTES = 32 << 10, LISTED_MOVES = 64 };

static struct subscriber_list *list_for(struct subscriptions *subscriptions, int64_t session)
{
    return session ? &subscriptions->by_session[session % SUBSCRIPTION_BUCKETS]
                   : &subscriptions->everything;
}

static void enlist(struct subscriber_list *list, struct peer *peer)
{
    if (peer->subscription.active)
        LIST_REMOVE(peer, subscription.link);
    peer->subscription.active = true;
    LIST_INSERT_HEAD(list, peer, subscription.link);
}

void subscriptions_add(struct subscriptions *subscriptions, struct peer *peer,
                       const struct session *session)
{
    subscriptions_remove(peer);
    if (session) {
        peer->subscription.session = session->row.id;
        peer->subscription.owner = session->row.owner;
        memcpy(peer->subscription.name, session->row.name, sizeof peer->subscription.name);
    }
    enlist(list_for(subscriptions, peer->subscription.session), peer);
}

void subscriptions_remove(struct peer *peer)
{
    if (peer->subscription.active)
        LIST_REMOVE(peer, subscription.link);
    peer->subscription = (struct subscription){0};
}

/* Takes over `fields`. */
static void notify(struct peer *peer, const char *event, const struct peer *by, json_t *fields)
{
    json_auto_t *params = json_pack("{ss ss?}", "event", event, "by", by ? by->name : NULL);
    json_object_update_new(params, fields);
    message_write_notification(&peer->output, "session.event", params);
    peer->on_output(peer);
}

static json_t *describe(const struct peer *peer, const struct session *session,
                        const struct event *event)
{
    char played[3 * LISTED_MOVES];
    bool listed = event->played_count > 0 && event->played_count <= LISTED_MOVES;
    if (listed)
        typed_format_all(event->played, event->played_count, played);
    json_t *report = session_describe(session, peer);
    json_object_update_new(report, json_pack("{ss? sO?}", "played", listed ? played : NULL,
                                             "illegal", event->illegal));
    return report;
}

static bool keeps_up(struct peer *peer)
{
    peer->subscription.lagging |= peer->output.length > LAG_BYTES;
    return !peer->subscription.lagging;
}

void subscriptions_notify(struct subscriptions *subscriptions, const struct session *session,
                          const struct event *event)
{
    struct peer *peer;
    LIST_FOREACH (peer, list_for(subscriptions, session->row.id), subscription.link)
        if (peer->subscription.session == session->row.id && keeps_up(peer))
            notify(peer, event->name, event->by, describe(peer, session, event));
    LIST_FOREACH (peer, &subscriptions->everything, subscription.link)
        if (keeps_up(peer))
            notify(peer, event->name, event->by, describe(peer, session, event));
}

static void notify_briefly(struct peer *peer, const char *event, const struct peer *by,
                           const struct session *session)
{
    notify(peer, event, by, json_pack("{so}", "session", session_name_for(session, peer)));
}

/* Everyone's if `user` is NULL. */
static void end(struct subscriptions *subscriptions, const struct session *session,
                const uint32_t *user, const char *event, const struct peer *by)
{
    for (struct peer *peer = LIST_FIRST(list_for(subscriptions, session->row.id)), *next; peer;
         peer = next) {
        next = LIST_NEXT(peer, subscription.link);
        if (peer->subscription.session != session->row.id ||
            (user && (peer->uid != *user || peer->staff)))
            continue;
        notify_briefly(peer, event, by, session);
        peer->subscription.lagging = false;
        enlist(&subscriptions->ending, peer);
    }
}

void subscriptions_end_all(struct subscriptions *subscriptions, const struct session *session,
                           const struct peer *by)
{
    end(subscriptions, session, NULL, "removed", by);
    struct peer *peer;
    LIST_FOREACH (peer, &subscriptions->everything, subscription.link)
        if (keeps_up(peer))
            notify_briefly(peer, "removed", by, session);
}

void subscriptions_revoke(struct subscriptions *subscriptions, const struct session *session,
                          uint32_t user, const struct peer *by)
{
    end(subscriptions, session, &user, "revoked", by);
}

void subscriptions_catch_up(struct peer *peer, const struct session *session)
{
    peer->subscription.lagging = false;
    if (session)
        notify(peer, "status", NULL, describe(peer, session, &(struct event){0}));
    else
        notify(peer, "lagged", NULL, json_object());
}

void subscriptions_end_turn(struct subscriptions *subscriptions, bool committed)
{
    for (struct peer *peer; (peer = LIST_FIRST(&subscriptions->ending));) {
        if (committed)
            subscriptions_remove(peer);
        else
            enlist(list_for(subscriptions, peer->subscription.session), peer);
    }
}
