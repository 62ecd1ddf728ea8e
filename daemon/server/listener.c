#include "server/listener.h"

#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "host/lock.h"
#include "system/paths.h"

static bool remove_stale(const struct sockaddr_un *address, struct error *error)
{
    const char *path = address->sun_path;
    struct stat status;
    if (lstat(path, &status) < 0)
        return true;
    if (!S_ISSOCK(status.st_mode))
        return error_set(error, "in-use", "%s exists and is not a socket", path);
    /* A socket that systemd holds has no lock file. */
    int probe = paths_connect(address);
    if (probe >= 0) {
        close(probe);
        return error_set(error, "in-use", "something is already listening on the socket %s", path);
    }
    return unlink(path) == 0 || error_from_errno(error, "cannot remove the old socket %s", path);
}

bool listener_reserve(struct listener *listener, const char *path, struct error *error)
{
    if (!paths_socket_address(&listener->address, path, error))
        return false;
    char *lock_path = memory_printf("%s.lock", path);
    char *guarded = memory_printf("the socket %s", path);
    listener->lock = lock_take(lock_path, guarded, error);
    free(lock_path);
    free(guarded);
    return listener->lock >= 0 && remove_stale(&listener->address, error);
}

bool listener_adopt(struct listener *listener, int fd, struct error *error)
{
    int listening = 0;
    listener->fd = fd;
    getsockopt(fd, SOL_SOCKET, SO_ACCEPTCONN, &listening, &(socklen_t){sizeof listening});
    getsockname(fd, (struct sockaddr *)&listener->address,
                &(socklen_t){sizeof listener->address - 1});
    return (listening && listener->address.sun_family == AF_UNIX) ||
           error_set(error, "system", "the socket from systemd must be a listening Unix socket");
}

bool listener_open(struct listener *listener, bool shared, struct error *error)
{
    if (listener->fd >= 0)
        return true;
    const struct sockaddr *address = (const struct sockaddr *)&listener->address;
    listener->fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    mode_t usual = umask(shared ? 0111 : 0177);
    listener->bound =
        listener->fd >= 0 && bind(listener->fd, address, sizeof listener->address) == 0;
    umask(usual);
    if (!listener->bound || listen(listener->fd, SOMAXCONN) < 0)
        return error_from_errno(error, "cannot listen on %s", listener->address.sun_path);
    return true;
}

void listener_close(struct listener *listener)
{
    if (listener->bound)
        unlink(listener->address.sun_path);
    if (listener->fd >= 0)
        close(listener->fd);
    if (listener->lock >= 0)
        close(listener->lock);
    *listener = LISTENER_INIT;
}
