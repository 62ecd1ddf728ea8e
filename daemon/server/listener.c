#include "server/listener.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/memory.h"
#include "host/lock.h"
#include "system/paths.h"
#include "wire/codec.h"
#include "wire/message.h"

static bool check_unused(const struct sockaddr_un *address, struct error *error)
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
    return true;
}

/* /run is empty after each boot. */
static bool make_directory(const char *path, bool shared, struct error *error)
{
    mode_t usual = umask(0);
    bool made = paths_make_parents(path, shared ? 0755 : 0700, error);
    umask(usual);
    return made;
}

bool listener_reserve(struct listener *listener, const char *path, bool shared, struct error *error)
{
    listener->shared = shared;
    if (!paths_socket_address(&listener->address, path, error) ||
        !make_directory(path, shared, error))
        return false;
    char *lock_path = memory_printf("%s.lock", path);
    char *guarded = memory_printf("the socket %s", path);
    listener->lock = lock_take(lock_path, guarded, error);
    free(lock_path);
    free(guarded);
    return listener->lock >= 0 && check_unused(&listener->address, error);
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

bool listener_open(struct listener *listener, struct error *error)
{
    if (listener->fd >= 0)
        return true;
    const char *path = listener->address.sun_path;
    const struct sockaddr *address = (const struct sockaddr *)&listener->address;
    if (unlink(path) < 0 && errno != ENOENT)
        return error_from_errno(error, "cannot remove the old socket %s", path);
    listener->fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    mode_t usual = umask(listener->shared ? 0111 : 0177);
    listener->bound = listener->fd >= 0 &&
                      bind(listener->fd, address, sizeof listener->address) == 0 &&
                      lstat(path, &listener->file) == 0;
    umask(usual);
    if (!listener->bound || listen(listener->fd, SOMAXCONN) < 0)
        return error_from_errno(error, "cannot listen on %s", path);
    return true;
}

enum listener_file listener_check_file(const struct listener *listener)
{
    struct stat now;
    if (!listener->bound)
        return LISTENER_FILE_OURS;
    if (lstat(listener->address.sun_path, &now) < 0)
        return errno == ENOENT ? LISTENER_FILE_REMOVED : LISTENER_FILE_OURS;
    bool same = now.st_dev == listener->file.st_dev && now.st_ino == listener->file.st_ino;
    return same ? LISTENER_FILE_OURS : LISTENER_FILE_REPLACED;
}

void listener_close(struct listener *listener)
{
    if (listener->bound && !listener->shared && listener_check_file(listener) == LISTENER_FILE_OURS)
        unlink(listener->address.sun_path);
    if (listener->fd >= 0)
        close(listener->fd);
    if (listener->lock >= 0)
        close(listener->lock);
    *listener = LISTENER_INIT;
}

void listener_refuse_waiting(int fd, const struct error *cause)
{
    struct error error;
    error_set(&error, "no-daemon", "the daemon could not start: %s", cause->message);
    json_auto_t *encoded = codec_encode_error(&error);
    SCOPED(buffer) message = {0};
    message_write_notification(&message, "error", encoded);
    struct pollfd waiting = {.fd = fd, .events = POLLIN};
    for (int count = 0; count < SOMAXCONN && poll(&waiting, 1, 0) > 0; count++) {
        int client = accept4(fd, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);
        if (client < 0)
            return;
        send(client, message.data, message.length, MSG_NOSIGNAL);
        close(client);
    }
}
