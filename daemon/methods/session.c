/* The methods that make, show, share and remove sessions. Those that play are in move.c. */
#include <string.h>

#include "host/log.h"
#include "methods/access.h"
#include "methods/methods.h"
#include "puzzle/options.h"

/* Finding a session's place in its lab looks at each of the lab's puzzles. */
enum { LAB_PUZZLES_PER_PAGE = 4096 };

static bool read_option(struct call *call, const struct option_spec *option,
                        struct puzzle_spec *spec)
{
    if (!puzzle_options_is_number(option))
        return puzzle_options_parse(spec, option, call_text(call, option->name), call->error);
    uint64_t given = call_integer(call, option->name, 0);
    return !call_has(call, option->name) || puzzle_options_set_number(spec, option, given) ||
           error_set(call->error, ERROR_USAGE, "'%s' must be from %ju to %ju, not %ju",
                     option->name, (uintmax_t)option->least, (uintmax_t)option->most,
                     (uintmax_t)given);
}

static bool read_puzzle(struct call *call, struct puzzle *puzzle)
{
    struct puzzle_spec spec = {0};
    for (const struct option_spec *option = puzzle_options; option->name; option++)
        if (!read_option(call, option, &spec))
            return false;
    return puzzle_init(puzzle, &spec, call->error);
}

bool session_prepare_new(struct call *call, const struct puzzle *puzzle,
                         const struct search **search)
{
    struct service *service = call->service;
    struct account *account = accounts_get(&service->accounts, call->peer->uid);
    if (!accounts_name(account, service->users, call->error))
        return false;
    uint64_t most = service->config->quota.sessions;
    if (!call->peer->staff && service_count_usage(service, account)->sessions >= most)
        return error_set(call->error, "limit",
                         "you have reached the limit of %ju sessions: remove one with 'hanoi rm'",
                         (uintmax_t)most);
    return search_cache_get(service->searches, puzzle, search) ||
           error_set(call->error, CALL_PENDING, "the puzzle is being searched");
}

static enum call_status create(struct call *call)
{
    struct service *service = call->service;
    struct peer *peer = call->peer;
    const char *name = call_text(call, "name");
    struct puzzle puzzle;
    if (!read_puzzle(call, &puzzle) ||
        (name && !protocol_check_name("a session", name, call->error)))
        return CALL_FAILED;
    if (name && session_cache_find(service->sessions, peer->uid, name))
        return call_fail(call, "exists",
                         "you already have a session '%s': reset it, remove it or "
                         "choose another name",
                         name);
    const struct search *search = NULL;
    if (!session_prepare_new(call, &puzzle, &search))
        return CALL_FAILED;
    struct session *session =
        session_cache_create(service->sessions, peer->uid, name, &puzzle, search);
    subscriptions_notify(&service->subscriptions, session,
                         &(struct event){.name = "new", .by = peer});
    return call_reply(call, session_describe(session, peer));
}

static enum call_status status(struct call *call)
{
    struct session *session = access_find_session(call, ACCESS_WATCH);
    return session ? call_reply(call, session_describe(session, call->peer)) : CALL_FAILED;
}

static enum call_status history(struct call *call)
{
    struct session *session = access_find_session(call, ACCESS_WATCH);
    if (!session)
        return CALL_FAILED;
    uint64_t moves = session->row.referee.moves;
    uint64_t skip = (uint64_t)count_min(call_integer(call, "after", 0), moves);
    size_t count = (size_t)count_min(moves - skip, LIMIT_PAGE_BYTES);
    uint64_t end = skip + count;
    struct buffer packed = {0};
    session_read_moves(session, call->service->store, skip, count, &packed);
    json_t *page = json_pack("{so sI sI so}", "packed",
                             json_stringn_nocheck(buffer_string(&packed), packed.length), "moves",
                             (json_int_t)moves, "revision", (json_int_t)session->row.revision,
                             "next", end < moves ? json_integer((json_int_t)end) : json_null());
    buffer_deinit(&packed);
    return call_reply(call, page);
}

/* Asks about all at once, so that the call waits only once. */
static bool name_owners(struct call *call, const struct session_key *keys, size_t count)
{
    struct service *service = call->service;
    bool named = true;
    for (size_t i = 0; i < count; i++)
        named &= accounts_name(accounts_get(&service->accounts, keys[i].owner), service->users,
                               call->error);
    return named;
}

static enum call_status list(struct call *call)
{
    struct service *service = call->service;
    int64_t since = (int64_t)call_integer(call, "since", 0),
            after = (int64_t)call_integer(call, "after", 0);
    bool all = call_flag(call, "all");
    if (all && !access_check_staff(call, "list everyone's sessions"))
        return CALL_FAILED;
    session_cache_flush(service->sessions);
    struct session_key page[LIMIT_PAGE_ROWS];
    size_t count = all ? session_rows_list_all(service->store, since, after, page)
                       : session_rows_list(service->store, call->peer->uid, since, after, page);
    if (!name_owners(call, page, count))
        return CALL_FAILED;
    json_t *reports = json_array();
    size_t done = 0;
    for (int64_t puzzles = 0; done < count && puzzles < LAB_PUZZLES_PER_PAGE; done++) {
        const struct session *session =
            session_cache_find(service->sessions, page[done].owner, page[done].name);
        if (!session)
            continue;
        json_array_append_new(reports, session_describe(session, call->peer));
        puzzles += session->lab.total;
    }
    json_t *next = done < count || done == LIMIT_PAGE_ROWS ? json_integer(page[done - 1].id) : NULL;
    return call_reply(call, json_pack("{so so?}", "sessions", reports, "next", next));
}

static enum call_status discard(struct call *call)
{
    struct session *session = access_find_session(call, ACCESS_OWN);
    if (!session)
        return CALL_FAILED;
    json_t *name = session_name_for(session, call->peer);
    log_line("%s removed the session %s", call->peer->name, json_string_value(name));
    subscriptions_end_all(&call->service->subscriptions, session, call->peer);
    session_cache_remove(call->service->sessions, session);
    return call_reply(call, json_pack("{so sb}", "session", name, "removed", true));
}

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
    struct user found;
    /* The reply will need the name, and by then it is too late to wait for it. */
    if (!read_access(call, &access) ||
        !users_find(call->service->users, name, &found, call->error) ||
        !users_name(call->service->users, found.uid, found.name, call->error))
        return false;
    uint32_t user = found.uid;
    if (user == session->row.owner)
        return error_set(call->error, ERROR_USAGE, "%s owns the session already", name);
    if (access == ACCESS_PLAY && session->row.lab_start)
        return error_set(call->error, "forbidden",
                         "this session is part of the lab %s, so others may only watch it",
                         session->lab.assignment);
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

/* NULL unless all their names are known. */
static json_t *encode_shares(struct call *call, const struct session *session)
{
    struct share shares[LIMIT_SESSION_SHARES];
    size_t count = session_rows_shares(call->service->store, session->row.id, shares);
    json_auto_t *encoded = json_array();
    for (size_t i = 0; i < count; i++) {
        char name[USER_NAME_SIZE];
        if (users_name(call->service->users, shares[i].user, name, call->error))
            json_array_append_new(encoded, json_pack("{ss ss}", "user", name, "access",
                                                     access_names[shares[i].access]));
    }
    return json_array_size(encoded) == count ? json_incref(encoded) : NULL;
}

static enum call_status share(struct call *call)
{
    if (call_has(call, "access") && !call_has(call, "user"))
        return call_fail(call, ERROR_USAGE, "'access' needs a 'user'");
    struct session *session = access_find_session(call, ACCESS_OWN);
    json_auto_t *before = session ? encode_shares(call, session) : NULL;
    if (!before || (call_has(call, "user") && !change_share(call, session)))
        return CALL_FAILED;

    return call_reply(call, json_pack("{so so}", "session", session_name_for(session, call->peer),
                                      "shares", encode_shares(call, session)));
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

const struct method session_methods[] = {
    {
        .name = "session.new",
        .handle = create,
        .parameters = {OPTIONAL("name", TEXT)},
        .takes_puzzle = true,
    },
    {.name = "session.status", .handle = status, .parameters = {SESSION_PARAMETER}},
    {
        .name = "session.history",
        .handle = history,
        .parameters = {SESSION_PARAMETER, OPTIONAL("after", INTEGER)},
    },
    {
        .name = "session.list",
        .handle = list,
        .parameters = {OPTIONAL("all", FLAG), OPTIONAL("since", INTEGER),
                       OPTIONAL("after", INTEGER)},
    },
    {.name = "session.remove", .handle = discard, .parameters = {SESSION_PARAMETER}},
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
