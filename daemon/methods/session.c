/* The methods that make, show and remove sessions. Those that play are in move.c. */
#include "host/log.h"
#include "methods/access.h"
#include "methods/methods.h"
#include "puzzle/options.h"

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
    uint64_t most = service->config->quota.sessions;
    if (!peer->staff &&
        service_count(service, accounts_get(&service->accounts, peer->uid))->sessions >= most)
        return call_fail(call, "limit",
                         "you have reached the limit of %ju sessions: remove one "
                         "with 'hanoi rm'",
                         (uintmax_t)most);

    const struct search *search;
    if (!search_cache_get(service->searches, &puzzle, &search))
        return CALL_DEFERRED;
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
    json_t *reports = json_array();
    for (size_t i = 0; i < count; i++) {
        const struct session *session =
            session_cache_find(service->sessions, page[i].owner, page[i].name);
        if (session)
            json_array_append_new(reports, session_describe(session, call->peer));
    }
    json_t *next = count == LIMIT_PAGE_ROWS ? json_integer(page[count - 1].id) : NULL;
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
    {0},
};
