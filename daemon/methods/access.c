#include "methods/access.h"

#include <string.h>

#include "base/text.h"

static enum access access_of(const struct call *call, const struct session *session)
{
    return call->peer->staff || session->row.owner == call->peer->uid ? ACCESS_OWN : ACCESS_NONE;
}

static struct session *find_newest(struct call *call)
{
    json_auto_t *newest = session_rows_newest(call->service->store, call->peer->uid);
    struct session *session =
        newest ? sessions_find(call->service->sessions, call->peer->uid, value_text(newest, "name"))
               : NULL;
    if (!session)
        error_set(call->error, "no-such-session",
                  "you have no session: start one with 'hanoi new'");
    return session;
}

static struct session *find_named(struct call *call, const char *reference)
{
    uint32_t owner = call->peer->uid;
    const char *slash = strchr(reference, '/');
    char user[USER_NAME_SIZE];
    if (slash && !users_find(text_clean(user, sizeof user, reference, (size_t)(slash - reference)),
                             &owner, call->error))
        return NULL;
    return sessions_find(call->service->sessions, owner, slash ? slash + 1 : reference);
}

struct session *access_find_session(struct call *call, enum access needed)
{
    const char *reference = call_text(call, "session");
    if (!reference)
        return find_newest(call);
    struct session *session = find_named(call, reference);
    enum access granted = session ? access_of(call, session) : ACCESS_NONE;
    if (granted >= needed)
        return session;
    error_set(call->error, "no-such-session", "there is no session '%.200s'", reference);
    return NULL;
}

struct session *access_find_session_to_change(struct call *call)
{
    struct session *session = access_find_session(call, ACCESS_PLAY);
    if (!session || call_integer(call, "expect", session->row.revision) == session->row.revision)
        return session;
    error_set(call->error, "conflict", "the session has changed: it is at revision %ju, not %ju",
              (uintmax_t)session->row.revision, (uintmax_t)call_integer(call, "expect", 0));
    return NULL;
}

json_t *access_describe_session(const struct peer *peer, const struct session *session)
{
    const struct session_row *row = &session->row;
    char other[USER_NAME_SIZE];
    bool own = row->owner == peer->uid;
    const char *owner = own ? peer->name : users_name(row->owner, other);
    json_t *report = session_report(session);
    json_object_update_new(
        report,
        json_pack("{so ss sI sI}", "session",
                  own ? json_string(row->name) : json_sprintf("%s/%s", owner, row->name), "owner",
                  owner, "created", (json_int_t)row->created, "updated", (json_int_t)row->updated));
    return report;
}
