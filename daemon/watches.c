#include "watches.h"

#include <string.h>

#include "notation/typed.h"
#include "wire/message.h"

enum { LAG_BYTES = 32 << 10, LISTED_MOVES = 64 };

static struct watcher_list *list_for(struct watches *watches, int64_t session)
{
    return session ? &watches->by_session[session % WATCH_BUCKETS] : &watches->everything;
}

static void enlist(struct watcher_list *list, struct peer *peer)
{
    if (peer->watch.active)
        LIST_REMOVE(peer, watch.link);
    peer->watch.active = true;
    LIST_INSERT_HEAD(list, peer, watch.link);
}

void watches_add(struct watches *watches, struct peer *peer, const struct session *session)
{
    watches_remove(peer);
    if (session) {
        peer->watch.session = session->row.id;
        peer->watch.owner = session->row.owner;
        memcpy(peer->watch.name, session->row.name, sizeof peer->watch.name);
    }
    enlist(list_for(watches, peer->watch.session), peer);
}

void watches_remove(struct peer *peer)
{
    if (peer->watch.active)
        LIST_REMOVE(peer, watch.link);
    peer->watch = (struct watch){0};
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
    peer->watch.lagging |= peer->output.length > LAG_BYTES;
    return !peer->watch.lagging;
}

void watches_tell(struct watches *watches, const struct session *session, const struct event *event)
{
    struct peer *peer;
    LIST_FOREACH (peer, list_for(watches, session->row.id), watch.link)
        if (peer->watch.session == session->row.id && keeps_up(peer))
            notify(peer, event->name, event->by, describe(peer, session, event));
    LIST_FOREACH (peer, &watches->everything, watch.link)
        if (keeps_up(peer))
            notify(peer, event->name, event->by, describe(peer, session, event));
}

static void notify_briefly(struct peer *peer, const char *event, const struct peer *by,
                           const struct session *session)
{
    notify(peer, event, by, json_pack("{so}", "session", session_name_for(session, peer)));
}

/* Everyone's if `user` is NULL. */
static void end(struct watches *watches, const struct session *session, const uint32_t *user,
                const char *event, const struct peer *by)
{
    for (struct peer *peer = LIST_FIRST(list_for(watches, session->row.id)), *next; peer;
         peer = next) {
        next = LIST_NEXT(peer, watch.link);
        if (peer->watch.session != session->row.id || (user && (peer->uid != *user || peer->staff)))
            continue;
        notify_briefly(peer, event, by, session);
        peer->watch.lagging = false;
        enlist(&watches->ending, peer);
    }
}

void watches_end_all(struct watches *watches, const struct session *session, const struct peer *by)
{
    end(watches, session, NULL, "removed", by);
    struct peer *peer;
    LIST_FOREACH (peer, &watches->everything, watch.link)
        if (keeps_up(peer))
            notify_briefly(peer, "removed", by, session);
}

void watches_revoke(struct watches *watches, const struct session *session, uint32_t user,
                    const struct peer *by)
{
    end(watches, session, &user, "revoked", by);
}

void watches_catch_up(struct peer *peer, const struct session *session)
{
    peer->watch.lagging = false;
    if (session)
        notify(peer, "status", NULL, describe(peer, session, &(struct event){0}));
    else
        notify(peer, "lagged", NULL, json_object());
}

void watches_end_turn(struct watches *watches, bool committed)
{
    for (struct peer *peer; (peer = LIST_FIRST(&watches->ending));) {
        if (committed)
            watches_remove(peer);
        else
            enlist(list_for(watches, peer->watch.session), peer);
    }
}
