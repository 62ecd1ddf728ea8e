#include "server/identity.h"

#include <errno.h>
#include <grp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/memory.h"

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

bool identity_establish(struct peer *peer, int fd, const struct config *config, struct error *error)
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

    char name[USER_NAME_SIZE];
    users_name(credentials.uid, name);
    bool runs_us = credentials.uid == 0 || credentials.uid == geteuid();
    peer->uid = credentials.uid;
    peer->name = memory_string(name, strlen(name));
    peer->staff =
        runs_us || (config->shared && is_member(fd, &credentials, name, config->staff_group));
    return runs_us || config->shared || error_set(error, "forbidden", "this daemon is private");
}
