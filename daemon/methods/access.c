#include "methods/access.h"

#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "store/upload_rows.h"

static enum access access_of(const struct call *call, const struct session *session)
{
    if (call->peer->staff || session->row.owner == call->peer->uid)
        return ACCESS_OWN;
    return session_rows_access(call->service->store, session->row.id, call->peer->uid);
}

static struct session *find_newest(struct call *call)
{
    struct session_key newest;
    struct session *session = NULL;
    if (session_rows_newest(call->service->store, call->peer->uid, &newest))
        session = session_cache_find(call->service->sessions, newest.owner, newest.name);
    if (!session)
        error_set(call->error, "no-such-session",
                  "you have no session: start one with 'hanoi new'");
    return session;
}

static struct session *find_named(struct call *call, const char *reference, enum access needed)
{
    struct user owner = {.uid = call->peer->uid};
    const char *slash = strchr(reference, '/');
    char name[USER_NAME_SIZE];
    if (slash)
        text_clean(name, sizeof name, reference, (size_t)(slash - reference));
    bool known = !slash || users_find(call->service->users, name, &owner, call->error);
    if (!known && !error_is(call->error, "no-such-user"))
        return NULL;
    struct session *session = known ? session_cache_find(call->service->sessions, owner.uid,
                                                         slash ? slash + 1 : reference)
                                    : NULL;
    enum access granted = session ? access_of(call, session) : ACCESS_NONE;
    if (granted >= needed)
        return session;
    if (granted == ACCESS_NONE)
        error_set(call->error, "no-such-session",
                  "there is no session '%.200s'; 'hanoi list' shows the ones that you can use",
                  reference);
    else
        error_set(call->error, "forbidden", "you may only %s the session '%s'",
                  granted == ACCESS_WATCH ? "watch" : "play in", reference);
    return NULL;
}

struct session *access_find_session(struct call *call, enum access needed)
{
    const char *reference = call_text(call, "session");
    struct session *session = reference ? find_named(call, reference, needed) : find_newest(call);
    bool named = session && accounts_name(session->account, call->service->users, call->error);
    return named ? session : NULL;
}

static bool check_lab_player(struct call *call, const struct session *session)
{
    const struct lab_place *lab = &session->lab;
    if (session->row.owner != call->peer->uid)
        return error_set(call->error, "forbidden",
                         "this session is part of the lab %s, so only %s may play in it",
                         lab->assignment, session->account->name);
    return lab->place > 0 || error_set(call->error, "puzzle-changed",
                                       "the teacher has changed or removed the puzzle '%s'; go on "
                                       "with 'hanoi play --assignment %s'",
                                       lab->puzzle, lab->assignment);
}

struct session *access_find_session_to_change(struct call *call)
{
    struct session *session = access_find_session(call, ACCESS_PLAY);
    if (!session || (session->row.lab_start && !check_lab_player(call, session)))
        return NULL;
    if (call_integer(call, "expect", session->row.revision) == session->row.revision)
        return session;
    error_set(call->error, "conflict", "the session has changed: it is at revision %ju, not %ju",
              (uintmax_t)session->row.revision, (uintmax_t)call_integer(call, "expect", 0));
    return NULL;
}

bool access_check_staff(struct call *call, const char *action)
{
    const char *group = call->service->config->staff_group;
    return call->peer->staff ||
           error_set(call->error, "forbidden", "only staff may %s%s%s", action,
                     group ? "; you are not in the group " : "", group ? group : "");
}

bool access_check_sandbox_choice(struct call *call)
{
    if (call_flag(call, "no_sandbox") &&
        (call->service->config->shared || call->peer->uid != geteuid()))
        return error_set(call->error, "forbidden",
                         "only the owner of a private daemon may judge without the sandbox");
    return true;
}

bool access_read_upload(struct call *call, const char *name, int64_t *upload)
{
    *upload = (int64_t)call_integer(call, name, 0);
    return !call_has(call, name) ||
           upload_rows_is_held(call->service->store, *upload, call->peer->holder) ||
           error_set(call->error, "no-such-upload", "this connection holds no upload %ju",
                     (uintmax_t)*upload);
}
