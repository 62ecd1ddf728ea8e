/* The methods that let others into a session. */
#include <string.h>

#include "host/log.h"
#include "methods/access.h"
#include "methods/methods.h"

static const char *const access_names[] = {
    [ACCESS_NONE] = "none", [ACCESS_WATCH] = "watch", [ACCESS_PLAY] = "play"};

static bool read_access(struct call *call, enum access *access)
{
    const char *name = call_text(call, "access");
    for (*access = ACCESS_NONE; name && *access < ACCESS_OWN; ++*access)
        if (strcmp(name, access_names[*access]) == 0)
            return true;
    error_set(call->error, ERROR_USAGE, "with 'user', 'access' must be watch, play or none");
    return false;
}

static bool change_share(struct call *call, const struct session *session)
{
    struct store *store = call->service->store;
    const char *name = call_text(call, "user");
    enum access access;
    uint32_t user;
    if (!read_access(call, &access) || !users_find(name, &user, call->error))
        return false;
    if (user == session->row.owner)
        return error_set(call->error, ERROR_USAGE, "%s owns the session already", name);
    struct share shares[LIMIT_SESSION_SHARES];
    if (access && !session_rows_access(store, session->row.id, user) &&
        session_rows_shares(store, session->row.id, shares) == LIMIT_SESSION_SHARES)
        return error_set(call->error, "limit", "a session may be shared with at most %d users",
                         LIMIT_SESSION_SHARES);

    session_rows_share(store, session->row.id, (struct share){user, access});
    if (access == ACCESS_NONE)
        subscriptions_revoke(&call->service->subscriptions, session, user, call->peer);
    log_line("%s set %s's access to the session %s to %s", call->peer->name, name,
             session->row.name, access_names[access]);
    return true;
}

static json_t *encode_shares(struct store *store, const struct session *session)
{
    struct share shares[LIMIT_SESSION_SHARES];
    size_t count = session_rows_shares(store, session->row.id, shares);
    json_t *encoded = json_array();
    for (size_t i = 0; i < count; i++) {
        char name[USER_NAME_SIZE];
        json_array_append_new(encoded,
                              json_pack("{ss ss}", "user", users_name(shares[i].user, name),
                                        "access", access_names[shares[i].access]));
    }
    return encoded;
}

static enum call_status share(struct call *call)
{
    if (call_has(call, "access") && !call_has(call, "user"))
        return call_fail(call, ERROR_USAGE, "'access' needs a 'user'");
    struct session *session = access_find_session(call, ACCESS_OWN);
    if (!session || (call_has(call, "user") && !change_share(call, session)))
        return CALL_FAILED;

    return call_reply(call, json_pack("{so so}", "session", session_name_for(session, call->peer),
                                      "shares", encode_shares(call->service->store, session)));
}

static enum call_status watch(struct call *call)
{
    bool all = call_flag(call, "all");
    if (all && !access_check_staff(call, "watch every session"))
        return CALL_FAILED;
    struct session *session = all ? NULL : access_find_session(call, ACCESS_WATCH);
    if (!all && !session)
        return CALL_FAILED;
    subscriptions_add(&call->service->subscriptions, call->peer, session);
    return call_reply(call, session ? session_describe(session, call->peer) : json_object());
}

const struct method share_methods[] = {
    {
        .name = "session.share",
        .handle = share,
        .parameters = {SESSION_PARAMETER, OPTIONAL("user", TEXT), OPTIONAL("access", TEXT)},
    },
    {.name = "session.watch",
     .handle = watch,
     .parameters = {SESSION_PARAMETER, OPTIONAL("all", FLAG)}},
    {0},
};
