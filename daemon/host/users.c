#include "host/users.h"

#include <errno.h>
#include <grp.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "host/clock.h"

/* A new account, or a change in the staff group, shows once an answer is FRESH_MS old. */
enum { BUCKETS = 1024, FRESH_MS = 2000 };

struct answer {
    bool failed; /* we could not ask */
    bool found;
    uint32_t uid;
    char name[USER_NAME_SIZE];
    bool listed; /* as a member of the staff group */
    bool has_staff_gid;
    gid_t staff_gid;
};

/* A question: about a name, or about `uid` if the name is empty. */
struct entry {
    SLIST_ENTRY(entry) bucket_link;
    SLIST_ENTRY(entry) task_link;
    char name[USER_NAME_SIZE];
    uint32_t uid;
    bool asking;
    bool answered;
    uint64_t stale_at;
    struct answer answer;
    struct answer coming; /* the task's, while asking */
};

SLIST_HEAD(entries, entry);

struct users {
    const struct config *config;
    const struct executor *executor;
    bool *woken;
    struct entries buckets[BUCKETS];
    struct entries waiting; /* for the next task */
    struct entries running;
};

struct users *users_new(const struct config *config, const struct executor *executor, bool *woken)
{
    struct users *users = memory_new(1, sizeof *users);
    users->config = config;
    users->executor = executor;
    users->woken = woken;
    return users;
}

static bool is_fresh(const struct entry *entry)
{
    return entry->answered && clock_steady_ms() < entry->stale_at;
}

/* Anyone can ask about any name, so those answers do not stay. */
static void drop_entries(struct users *users, bool all)
{
    for (size_t i = 0; i < BUCKETS; i++) {
        struct entry **place = &SLIST_FIRST(&users->buckets[i]);
        for (struct entry *entry; (entry = *place);) {
            if (all || (entry->name[0] && !entry->asking && !is_fresh(entry))) {
                *place = SLIST_NEXT(entry, bucket_link);
                free(entry);
            } else {
                place = &SLIST_NEXT(entry, bucket_link);
            }
        }
    }
}

void users_free(struct users *users)
{
    drop_entries(users, true);
    free(users);
}

/* A look-up that cannot open its files finds nobody, and work would be filed under a number. */
static bool has_descriptor(void)
{
    int spare = dup(STDERR_FILENO);
    return spare < 0 ? errno != EMFILE : close(spare) == 0;
}

static struct answer look_up(const struct entry *entry)
{
    bool able = has_descriptor();
    uint64_t uid = entry->uid;
    const struct passwd *account = entry->name[0] ? getpwnam(entry->name) : NULL;
    bool numbered = !entry->name[0] || text_to_number(entry->name, UINT32_MAX - 1, &uid);
    if (!account && numbered)
        account = getpwuid((uid_t)uid);

    struct answer answer = {.failed = !able || (!account && !has_descriptor()),
                            .found = account || numbered,
                            .uid = account ? account->pw_uid : (uint32_t)uid};
    if (account)
        text_format(answer.name, sizeof answer.name, "%s", account->pw_name);
    else
        text_format(answer.name, sizeof answer.name, "%u", answer.uid);
    return answer;
}

static void note_group(struct answer *answer, const struct group *staff)
{
    answer->has_staff_gid = true;
    answer->staff_gid = staff->gr_gid;
    for (char *const *member = staff->gr_mem; *member; member++)
        answer->listed |= strcmp(*member, answer->name) == 0;
}

/* One task runs at a time, so libc's static results are its own, and other threads stay free. */
static void run_task(void *context)
{
    struct users *users = context;
    const struct group *staff = users->config->shared && users->config->staff_group
                                    ? getgrnam(users->config->staff_group)
                                    : NULL;
    struct entry *entry;
    SLIST_FOREACH(entry, &users->running, task_link)
    {
        entry->coming = look_up(entry);
        if (staff)
            note_group(&entry->coming, staff);
    }
}

static void start_task(struct users *users);

static void finish_task(void *context)
{
    struct users *users = context;
    struct entry *entry;
    SLIST_FOREACH(entry, &users->running, task_link)
    {
        entry->answer = entry->coming;
        entry->answered = true;
        entry->asking = false;
        entry->stale_at = clock_steady_ms() + FRESH_MS;
    }
    SLIST_INIT(&users->running);
    drop_entries(users, false);
    *users->woken = true;
    start_task(users);
}

static void start_task(struct users *users)
{
    if (!SLIST_EMPTY(&users->running) || SLIST_EMPTY(&users->waiting))
        return;
    users->running = users->waiting;
    SLIST_INIT(&users->waiting);
    struct task task = {.run = run_task, .finish = finish_task, .context = users};
    users->executor->start_task(users->executor->context, task);
}

static struct entry *entry_for(struct users *users, const char *name, uint32_t uid)
{
    struct entries *bucket = &users->buckets[(text_hash(name) + uid) % BUCKETS];
    struct entry *entry;
    SLIST_FOREACH(entry, bucket, bucket_link)
    if (entry->uid == uid && strcmp(entry->name, name) == 0)
        return entry;
    entry = memory_new(1, sizeof *entry);
    entry->uid = uid;
    memcpy(entry->name, name, strlen(name));
    SLIST_INSERT_HEAD(bucket, entry, bucket_link);
    return entry;
}

static void ask(struct users *users, struct entry *entry)
{
    if (entry->asking)
        return;
    entry->asking = true;
    SLIST_INSERT_HEAD(&users->waiting, entry, task_link);
    start_task(users);
}

/* NULL, with `error`, while there is none to go by. */
static const struct answer *answer_of(struct users *users, struct entry *entry, bool may_be_old,
                                      struct error *error)
{
    if (entry->answered && entry->answer.failed) {
        entry->answered = false;
        error_set(error, "busy", "the daemon is busy: it cannot open any more files");
        return NULL;
    }
    if (may_be_old ? entry->answered : is_fresh(entry))
        return &entry->answer;
    ask(users, entry);
    error_set(error, USERS_PENDING, "a user is being looked up");
    return NULL;
}

bool users_name(struct users *users, uint32_t uid, char name[USER_NAME_SIZE], struct error *error)
{
    const struct answer *answer = answer_of(users, entry_for(users, "", uid), true, error);
    if (answer)
        memcpy(name, answer->name, USER_NAME_SIZE);
    return answer != NULL;
}

bool users_find(struct users *users, const char *name, struct user *user, struct error *error)
{
    const struct answer *answer = &(struct answer){0};
    if (name[0] && strlen(name) < USER_NAME_SIZE)
        answer = answer_of(users, entry_for(users, name, 0), false, error);
    if (!answer)
        return false;
    *user = (struct user){.uid = answer->uid};
    memcpy(user->name, answer->name, USER_NAME_SIZE);
    return answer->found ||
           error_set(error, "no-such-user", "there is no user '%s' on this machine", name);
}

/* The groups that the peer's process had when it connected. */
static bool holds_group(int fd, gid_t wanted)
{
    socklen_t size = 0;
    if (getsockopt(fd, SOL_SOCKET, SO_PEERGROUPS, NULL, &size) == 0 || errno != ERANGE)
        return false;
    gid_t *groups = memory_new(size, 1);
    bool held = false;
    if (getsockopt(fd, SOL_SOCKET, SO_PEERGROUPS, groups, &size) == 0)
        for (size_t i = 0; i < size / sizeof *groups; i++)
            held |= groups[i] == wanted;
    free(groups);
    return held;
}

/* The group's list counts too, so that a new member need not log in again. */
static bool is_member(int fd, const struct ucred *credentials, const struct answer *answer)
{
    return answer->has_staff_gid && (answer->listed || credentials->gid == answer->staff_gid ||
                                     holds_group(fd, answer->staff_gid));
}

bool users_identify(struct users *users, int fd, struct user *user, struct error *error)
{
    struct ucred credentials;
    socklen_t size = sizeof credentials;
    if (getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &credentials, &size) < 0)
        return error_from_errno(error, "cannot tell who is connecting");
    user->uid = credentials.uid;
    bool runs_us = user->uid == 0 || user->uid == geteuid();
    if (!runs_us && !users->config->shared)
        return error_set(error, "forbidden",
                         "this daemon is private: it serves only the user who started it");

    const struct answer *answer = answer_of(users, entry_for(users, "", user->uid), runs_us, error);
    if (!answer)
        return false;
    memcpy(user->name, answer->name, USER_NAME_SIZE);
    user->staff = runs_us || is_member(fd, &credentials, answer);
    return true;
}
