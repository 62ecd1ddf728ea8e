#include "host/users.h"

#include <errno.h>
#include <grp.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"

char *users_name(uint32_t uid, char name[USER_NAME_SIZE])
{
    const struct passwd *account = getpwuid(uid);
    if (account)
        return text_format(name, USER_NAME_SIZE, "%s", account->pw_name);
    return text_format(name, USER_NAME_SIZE, "%u", uid);
}

bool users_find(const char *name, uint32_t *uid, struct error *error)
{
    const struct passwd *account = getpwnam(name);
    uint64_t number = account ? account->pw_uid : 0;
    if (!account && !text_to_number(name, UINT32_MAX - 1, &number))
        return error_set(error, "no-such-user", "there is no user '%s' on this machine", name);
    *uid = (uint32_t)number;
    return true;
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

static bool is_member(int fd, const struct ucred *credentials, const char *user, const char *name)
{
    const struct group *group = getgrnam(name);
    if (!group)
        return false;
    /* The list counts too, so that a new member need not log in again. */
    for (char *const *member = group->gr_mem; *member; member++)
        if (strcmp(*member, user) == 0)
            return true;
    return credentials->gid == group->gr_gid || holds_group(fd, group->gr_gid);
}

bool users_identify(int fd, const struct config *config, struct user *user, struct error *error)
{
    struct ucred credentials;
    socklen_t size = sizeof credentials;
    if (getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &credentials, &size) < 0)
        return error_from_errno(error, "cannot tell who is connecting");

    /* A look-up that cannot open its files finds nobody, and work would be filed under a number. */
    int spare = dup(fd);
    if (spare < 0)
        return error_set(error, "busy", "the daemon is busy: it has no descriptors left");
    close(spare);

    bool runs_us = credentials.uid == 0 || credentials.uid == geteuid();
    user->uid = credentials.uid;
    users_name(user->uid, user->name);
    user->staff =
        runs_us || (config->shared && is_member(fd, &credentials, user->name, config->staff_group));
    return runs_us || config->shared || error_set(error, "forbidden", "this daemon is private");
}
